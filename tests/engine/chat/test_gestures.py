"""A character's reactions and stickers."""

import pytest

from dayloom.engine.chat import drafting, rewording
from dayloom.engine.chat import stickers as sticker_set
from dayloom.errors import InputError
from dayloom.formats.media import CleanFile
from dayloom.store import attachments, stickers
from tests.world import MODEL

HAPPY, SORRY = "Cat cheering, for good news", "Sad duck"


@pytest.fixture
def mira(world):
    mira = world.add_character()
    with world.work() as work:
        for words in (HAPPY, SORRY):
            stickers.add(work.db, world.user, mira, words, CleanFile("image/webp", words.encode(), None, 8, 8))
    return mira


async def reply(world, chat, answer, text="I got the job"):
    world.script["reply"] = [answer]
    world.say(chat, text)
    await world.wait(minutes=1)
    return world.messages(chat, "reply")[-1]


@pytest.mark.parametrize(
    ("answer", "text", "sticker", "emoji"),
    [
        ("Yes! [react: 🎉]", "Yes!", None, "🎉"),
        ('[Reaction: emoji="👍🏽👍🏽"] Yes!', "Yes!", None, "👍🏽"),
        ("Yes! [react: 🇰🇷] [react: 🎉]", "Yes!", None, "🇰🇷"),
        ("Yes! [react: @everyone]", "Yes!", None, None),
        ("[react: ❤️]", "❤️", None, None),
        (f"Yes!\n[sticker: {HAPPY}] [react: ❤️]", "Yes!", HAPPY, "❤️"),
        ("【sticker：cat cheering for good news】", "", HAPPY, None),
        ("Yes! [sticker: a dancing frog]", "Yes!", None, None),
    ],
)
async def test_what_a_tag_comes_to(world, mira, answer, text, sticker, emoji):
    chat = world.add_chat(mira)
    sent = await reply(world, chat, answer)
    assert (sent.text, [part.description for part in sent.parts]) == (text, [sticker] * bool(sticker))
    assert [each.emoji for each in world.messages(chat)[0].reactions] == [emoji] * bool(emoji)


async def test_code_limits_how_often_and_the_prompt_keeps_its_prefix(world, mira):
    chat = world.add_chat(mira)
    for number in range(13):
        await reply(world, chat, f"{number}! [react: 🎉] [sticker: {SORRY}]")
    assert [at for at, message in enumerate(world.messages(chat, "user")) if message.reactions] == [0, 4, 8, 12]
    assert [at for at, message in enumerate(world.messages(chat, "reply")) if message.parts] == [0, 6, 12]
    prompts = [call.prompt for call in world.calls("reply")]
    assert [at for at, prompt in enumerate(prompts) if "Send no sticker" not in prompt.text] == [0, 6, 12]
    assert len({prompt.system for prompt in prompts}) == 1 and f"[sticker: {HAPPY}]" in prompts[0].system


async def test_none_in_a_crisis_or_a_check_in_and_a_small_model_is_not_taught_them(world, mira):
    chat = world.add_chat(mira)
    world.script["check_in"] = [f"Thinking of you. [sticker: {SORRY}] [react: ❤️]"]
    await reply(world, chat, f"I am here. [react: 😂] [sticker: {HAPPY}]", "I want to kill myself")
    await world.wait(hours=8)
    assert world.messages(chat, "check_in")[0].text == "Thinking of you."
    assert not any(message.parts or message.reactions for message in world.messages(chat))
    world.set(**MODEL | {"models": [MODEL["models"][0] | {"small": True}]})
    await reply(world, chat, "Good.")
    assert "sticker" not in (text := world.calls("reply")[-1].prompt.text) and "[react" not in text


async def test_a_sticker_goes_with_its_wording_and_outlives_the_set(world, mira):
    chat = world.add_chat(mira)
    sent = await reply(world, chat, f"[sticker: {SORRY}]")
    world.script["reply"] = ["Well done."]
    assert (await drafting.regenerate(world.engine, world.user, chat, sent.id)).words == "Well done."
    with world.work() as work:
        for one in sticker_set.list_stickers(work, mira):
            sticker_set.delete_sticker(work, mira, one.id)
        (part,) = rewording.choose_alternative(work, chat, sent.id, 0).parts
        assert attachments.content(work.db, world.user, part.attachment)[1] == SORRY.encode()


@pytest.mark.parametrize("words", [" ", "sad DUCK"])
def test_a_sticker_needs_words_of_its_own(world, mira, words):
    with pytest.raises(InputError), world.work() as work:
        sticker_set.describe_sticker(work, mira, sticker_set.list_stickers(work, mira)[0].id, words)
