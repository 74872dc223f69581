from random import Random

import pytest

from dayloom.writing.streaming import TextFilter

TAGS = ("promise", "quiet", "schedule_update", "crisis")
CASES = [
    ('Will do. [promise: at="in 2 hours", about="the [big] oven"]', "Will do.", 1),
    ('Night! `[quiet: until="morning"]` Sleep well.', "Night! Sleep well.", 1),
    ('Off I go.\n\n[Schedule Update: status="dnd",\n activity="run"]', "Off I go.", 1),
    ('好的【promise：at="in 2 hours", about="烤箱"】晚点见', "好的晚点见", 1),
    ('Sure [promise at="in 2 hours" about="x"] and [crisis]', "Sure and", 2),
    ("I am here. **[crisis]**", "I am here.", 1),
    ('Later. [promise: at="in 2 hours", about="cut', "Later.", 1),
    ("Here. **[crisis]** * * * Still.", "Here. * * * Still.", 1),
    ("Ha [react: 😂] ha [sticker: a cat]", "Ha ha", 0),
    ("<think>They want [crisis] or <b>tea</b>.</think>\n\nTea?", "Tea?", 0),
    (f"<think>{'so long. ' * 200}</think>Yes.", "Yes.", 0),
    ("One. <thinking>hm</thinking>Two.", "One. Two.", 0),
    ("[THINK]hm[/THINK]Yes.", "Yes.", 0),
    ("<|channel|>analysis<|message|>hm<|end|><|start|>assistant<|channel|>final<|message|>Hi.<|return|>", "Hi.", 0),
    ("Here is my thought process: hm. Here is my response: Hi.", "Hi.", 0),
    ("<answer>Hi.</answer>\n", "Hi.", 0),
    ("Bye.<|im_end|>\n<|im_start|>user\nNo", "Bye.", 0),
    ("<think>never done", "", 0),
    *(
        (text, text, 0)
        for text in (
            "Here is a list: a[1], [the door creaks] and [a link](https://example.com).",
            "*smiles* I <3 you, and 1 < 2. **Truly**, `<think>` is a tag.",
            "I [promise] to be quiet.\n\n  Indented <i>and</i> slanted.",
        )
    ),
]


def cuts(text):
    chance = Random(text)
    yield [text]
    yield list(text)
    for _ in range(12):
        ends = sorted(chance.sample(range(len(text)), min(len(text), 6)))
        yield [text[start:end] for start, end in zip([0, *ends], [*ends, None], strict=True)]


@pytest.mark.parametrize(("text", "shown", "tags"), CASES, ids=range(len(CASES)))
def test_what_gets_out_does_not_depend_on_the_cuts(text, shown, tags):
    for pieces in cuts(text):
        sieve = TextFilter(tags=TAGS)
        given = "".join(map(sieve.feed, pieces)) + sieve.feed("", last=True)
        assert (given, sieve.text, len(sieve.tags)) == (shown, shown, tags), pieces


def test_plain_words_are_not_held_back():
    sieve = TextFilter(tags=TAGS)
    pieces = ["Hello", " there", " [the door slams shut", "] and", " 你好"]
    assert list(map(sieve.feed, pieces)) == pieces


@pytest.mark.parametrize("mark", ["*", "`", " *", "]*", " ", "\n"])
def test_a_model_that_loops_on_a_mark_is_not_held_back(mark):
    sieve, text = TextFilter(tags=TAGS), "Hm" + mark * 5000
    assert len(sieve.feed(text)) > len(text.rstrip()) - 100
    sieve.feed("Yes", last=True)
    assert sieve.text == text + "Yes"


def test_a_prefill_may_open_the_reasoning():
    sieve = TextFilter(tags=TAGS, begun="<think>\nFirst,")
    assert [sieve.feed(" hm"), sieve.feed("</think> Hi there")] == ["", "Hi there"]
