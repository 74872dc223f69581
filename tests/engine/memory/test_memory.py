import pytest

from dayloom.engine.core import recovery
from dayloom.engine.memory import editing
from dayloom.engine.users import commands as user_commands
from dayloom.errors import InputError, NotFoundError
from dayloom.life.user import Preferences
from tests.engine.diary.samples import diary_of, episode, memories_of, remember

EPISODES = {
    "en": {
        "cat": episode("Sam showed me their kitten, Biscuit.", ["cat", "kitten"]),
        "job": episode("Sam was nervous about an interview at the hospital.", ["interview", "job"]),
        "run": episode("Sam told me they had been running by the river and studied maps.", ["marathon"]),
        "food": episode("We talked about the café where Sam had crêpes.", ["lunch"]),
    },
    "zh": {
        "cat": episode("小林说他养了一只橘猫，叫团子。", ["橘猫", "团子"]),
        "job": episode("小林要去医院面试，有点紧张。", ["面试", "医院"]),
        "run": episode("我们聊了小林每天跑步、骑自行车的习惯。", ["马拉松"]),
        "food": episode("小林想去成都吃火锅，他还喜欢喝茶。", ["旅行"]),
    },
    "ko": {
        "cat": episode("민수가 고양이를 키우고 개도 있다고 했어요.", ["고양이"]),
        "job": episode("민수는 병원에서 면접이 있어서 긴장했어요.", ["면접", "병원"]),
        "run": episode("민수가 아침마다 한강에서 달리기를 한다고 했어요.", ["마라톤"]),
        "food": episode("민수는 사과를 좋아하고 빵은 안 먹었어요.", ["과일"]),
    },
}
QUESTIONS = {
    "en": {
        "how are the cats?": ["cat"],
        "I have two INTERVIEWS tomorrow": ["job"],
        "going for a run": ["run"],
        "I should study": ["run"],
        "that cafe again?": ["food"],
        "hi Mira, it's Sam. Remember what we talked about?": [],
        "it is raining": [],
    },
    "zh": {
        "你还记得我的猫吗？": ["cat"],
        "我家猫生病了": ["cat"],
        "明天就要面试了": ["job"],
        "今天没去跑步": ["run"],
        "成都好玩吗": ["food"],
        "给我来点茶吧": ["food"],
        "你的车呢": ["run"],
        "中午吃了面条": [],
        "我们今天聊什么": [],
        "外面下雨了": [],
    },
    "ko": {
        "우리 고양이가 아파요": ["cat"],
        "개가 짖어요": ["cat"],
        "내일 면접이야": ["job"],
        "한강 갈까?": ["run"],
        "사과 사 왔어": ["food"],
        "빵을 샀어요": ["food"],
        "오늘 비가 왔어요": [],
        "어제 영화를 봤다고 했어요": [],
    },
}


async def recalled(world, chat, text):
    """The memories in the prompt of the reply to this text, once earlier lines are too far back to be cues."""
    world.script["reply"] = ["Oh."]
    for line in ("ok", text):
        world.say(chat, line)
        await world.wait(minutes=1)
    prompt = world.calls("reply")[-1].prompt
    found = [f"{one.speaker}: {one.text}".removeprefix(": ") for one in prompt.brief.recalled if one.memory_id]
    assert all(line in prompt.text for line in found)
    return found


@pytest.mark.parametrize("language", EPISODES)
async def test_what_is_said_brings_back_the_right_episode_and_no_other(world, chat, language):
    await remember(world, chat, *EPISODES[language].values())
    subjects = {one["summary"]: subject for subject, one in EPISODES[language].items()}
    found = {text: [subjects[line] for line in await recalled(world, chat, text)] for text in QUESTIONS[language]}
    assert found == QUESTIONS[language]


async def test_a_subject_that_comes_up_often_is_still_recalled_and_a_rare_one_goes_first(world, chat):
    await remember(world, chat, episode("Sam lost a glove."), *(episode(f"Sam's sister, part {n}.") for n in range(8)))
    found = await recalled(world, chat, "my sister found the glove")
    assert found == ["Sam lost a glove.", *(f"Sam's sister, part {n}." for n in range(7, 2, -1))]


async def test_a_correction_changes_what_is_recalled_and_by_what(world, mira, chat):
    await remember(world, chat, episode("Sam has a cat called Biscuit.", ["cats", "Biscuit", "pets"]))
    [wrong] = memories_of(world, mira).items
    with world.work() as work:
        corrected = editing.correct(work, wrong.id, text=" Sam has a dog\ncalled Biscuit. ")
    assert corrected.cues == ("Biscuit", "pets")
    assert await recalled(world, chat, "the cat") == []
    assert await recalled(world, chat, "the dog") == ["Sam has a dog called Biscuit."]

    with world.work() as work:
        editing.correct(work, wrong.id, cues=["walkies", " ", "walkies"])
    assert await recalled(world, chat, "pets") == []
    assert await recalled(world, chat, "walkies!") == ["Sam has a dog called Biscuit."]


async def test_what_is_deleted_leaves_recall_and_the_diary(world, mira, chat):
    await remember(world, chat, episode("We talked about bees. It rained.", facts=["Sam keeps bees."]))
    [fact] = memories_of(world, mira, kind="fact").items
    with world.work() as work:
        editing.forget(work, fact.id)
    assert await recalled(world, chat, "bees in the rain") == ["It rained."]
    assert diary_of(world, mira).pages[0].facts == []


@pytest.mark.parametrize("change", [{"text": " \n"}, {"text": "a" * 2001}, {"cues": ["a" * 81]}])
async def test_a_bad_correction_changes_nothing(world, mira, chat, change):
    await remember(world, chat, episode("We talked about bees."))
    before = memories_of(world, mira)
    with pytest.raises(InputError), world.work() as work:
        editing.correct(work, before.items[0].id, **change)
    assert memories_of(world, mira) == before


async def test_another_user_finds_none_of_it(world, mira, chat):
    await remember(world, chat, episode("We talked about bees."), {"error": 500})
    [kept] = memories_of(world, mira).items
    with world.reading() as reading:
        [batch] = editing.failed_batches(reading, mira)
    other = user_commands.add_user(world.engine, Preferences("Kim"))
    for attempt in (
        lambda work: editing.listing(work, mira),
        lambda work: editing.correct(work, kept.id, text="Mine now."),
        lambda work: editing.forget(work, kept.id),
        lambda work: recovery.retry_batch(work, batch.id),
    ):
        with pytest.raises(NotFoundError), world.engine.work(other) as work:
            attempt(work)


async def test_the_listing_pages_filters_and_searches(world, mira, chat):
    await remember(world, chat, *(episode(f"Talk {n}.", [f"cue{n}"], [f"Fact {n}."]) for n in range(3)))
    first = memories_of(world, mira, most=4)
    rest = memories_of(world, mira, before=first.items[-1].id)
    assert ([one.text for one in rest.items], first.more, rest.more) == (["Fact 0.", "Talk 0."], True, False)
    assert [one.text for one in memories_of(world, mira, kind="fact", search="fact 1").items] == ["Fact 1."]
    assert [one.text for one in memories_of(world, mira, search="CUE2").items] == ["Talk 2."]


async def test_a_groups_memory_is_every_members_and_names_its_teller(world, mira):
    theo = world.add_character("Theo")
    await remember(
        world, world.add_chat(mira, theo, autonomous=False), episode("We planned a picnic."), mentions=(mira,)
    )
    [shared] = memories_of(world, theo).items
    assert (shared.teller, shared.chat) == ("Mira", "Mira, Theo")
    assert await recalled(world, world.add_chat(theo), "picnic") == ["Mira: We planned a picnic."]


async def test_a_batch_that_keeps_failing_is_shown_blocks_nothing_and_can_be_retried(world, mira, chat):
    def failed():
        with world.reading() as reading:
            return editing.failed_batches(reading, mira)

    await remember(world, chat, "no JSON here")
    assert failed()[0].retry_at is not None
    await world.wait(hours=1)
    [batch] = failed()
    assert (batch.messages, batch.text, batch.retry_at) == (2, "the model's answer could not be used", None)

    await remember(world, chat, episode("The next talk."))
    world.script["episode"] = [episode("The first talk.")]
    with world.work() as work:
        recovery.retry_batch(work, batch.id)
    await world.wait()
    assert failed() == []
    assert {one.text for one in memories_of(world, mira).items} == {"The first talk.", "The next talk."}
