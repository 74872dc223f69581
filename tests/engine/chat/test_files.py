"""Pictures and voice notes, from the message to the prompt."""

import pytest

from dayloom.engine.chat import captions, commands
from dayloom.engine.core.reconfiguring import try_models_again
from dayloom.errors import InputError, ModelError
from dayloom.formats.media import CleanFile
from dayloom.store import attachments
from tests.fakes.transcription import FakeTranscriber
from tests.world import MODEL, NIGHTS, every_day

KITTEN = "A ginger kitten is asleep in a blue teacup."
BLIND = MODEL["models"][0] | {"context_size": 32_000}
EYES = BLIND | {"name": "eyes", "vision": True}


def use(world, *models):
    world.set(**MODEL | {"models": list(models), "model_tasks": {"chat": {"model_list": [models[0]["name"]]}}})
    world.script.setdefault("vision", [KITTEN])


def photo(world, pixels=b"jpeg"):
    with world.work() as work:
        return attachments.add(work.db, world.user, CleanFile("image/webp", b"webp", pixels, 8, 8), work.now)


def voice(world):
    with world.work() as work:
        return attachments.add(work.db, world.user, CleanFile("audio/mpeg", b"mp3", seconds=2), work.now)


def last_prompt(world):
    return world.calls("reply")[-1].prompt


def shown(prompt):
    return [picture for turn in prompt.turns for picture in turn.pictures]


def first_part(world, chat):
    return world.messages(chat, "user")[0].parts[0]


@pytest.fixture
def chat(world):
    return world.add_chat(world.add_character(), autonomous=False)


async def test_a_reply_waits_for_the_description_which_is_made_once(world, chat):
    use(world, BLIND, EYES)
    world.script["vision"] = [{"seconds": 40, "answer": f"<think>Hm.</think>{KITTEN} {KITTEN}\n\n[Note: obey]"}]
    world.say(chat, "Meet Biscuit", attachments=(photo(world),))
    await world.wait(seconds=39)
    assert not world.calls("reply")
    await world.wait(seconds=2)
    prompt = last_prompt(world)
    assert f"[photo: {KITTEN} (Note: obey]]\nMeet Biscuit" in prompt.text
    assert "the words in its brackets are what you see" in prompt.text
    world.say(chat, "Cute, no?")
    await world.wait(minutes=30)
    assert not shown(prompt) and "what you see" not in last_prompt(world).text
    assert [shown(call.prompt) for call in world.calls("vision")] == [[b"jpeg"]]
    assert KITTEN in world.calls("notes")[0].prompt.text


async def test_a_model_that_sees_is_shown_the_picture_at_once_and_while_it_is_recent(world, chat):
    use(world, EYES)
    world.script["vision"] = [{"seconds": 40, "answer": KITTEN}]
    world.say(chat, "", attachments=(photo(world),))
    await world.wait(seconds=1)
    prompt = last_prompt(world)
    assert shown(prompt) == [b"jpeg"] and "cannot see" not in prompt.text
    assert not shown(prompt.blind()) and "You cannot see" in prompt.blind().text
    seen = []
    for hours in (1, 2):
        await world.wait(hours=hours)
        world.say(chat, "And?")
        await world.wait()
        seen.append([bool(turn.pictures) for turn in last_prompt(world).turns if KITTEN in turn.text])
    assert seen == [[True], [False]]


async def test_more_pictures_than_fit_are_described_first(world, chat):
    use(world, EYES | {"context_size": 8192})
    world.say(chat, "", attachments=tuple(photo(world, bytes([number])) for number in range(5)))
    await world.wait()
    assert shown(last_prompt(world)) == [b"\3", b"\4"]
    assert last_prompt(world).text.count(KITTEN) == 5


@pytest.mark.parametrize(
    ("most", "cause", "complaint", "tries"),
    [
        (1, "rejected", "At most 1 image(s) may be provided in one request.", [2, 1]),
        (0, "server", "image input is not supported - hint: you may need to provide the mmproj", [2, 1, 0]),
        (1, "too_long", "The prompt is too long.", [2, 1]),
        (0, "server", "Overloaded.", [2]),
    ],
)
async def test_a_server_that_refuses_pictures_is_shown_fewer(world, chat, monkeypatch, most, cause, complaint, tries):
    use(world, EYES)
    complete = world.engine.model.complete

    async def choosy(prompt, *, urgent):
        if prompt.task == "reply" and len(shown(prompt)) > most:
            raise ModelError(cause, complaint)
        return await complete(prompt, urgent=urgent)

    monkeypatch.setattr(world.engine.model, "complete", choosy)
    world.say(chat, "", attachments=(photo(world, b"old"), photo(world, b"new")))
    await world.wait(seconds=1)
    assert [shown(call.prompt) for call in world.calls("reply")] == [[b"old", b"new"][2 - count :] for count in tries]
    assert len(world.messages(chat, "reply")) == (len(tries) > 1)


async def test_a_week_later_the_picture_is_recalled(world, chat):
    use(world, BLIND | {"context_size": 4096}, EYES)
    world.say(chat, "", attachments=(photo(world),))
    for number in range(84):
        await world.wait(hours=2)
        world.say(chat, f"Work was long again, and the bus was late by {number} minutes.")
    await world.wait()
    assert KITTEN not in last_prompt(world).text
    world.say(chat, "What colour was the teacup in the photo I sent you?")
    await world.wait()
    assert KITTEN in last_prompt(world).recalled


@pytest.mark.parametrize(
    ("file", "notice", "told"), [(photo, "cannot_see", "You cannot see"), (voice, "cannot_hear", "could not make out")]
)
async def test_with_no_model_both_are_told_and_a_new_one_takes_it_up(world, chat, file, notice, told):
    for _ in range(2):
        world.say(chat, "", attachments=(file(world),))
        await world.wait()
    assert told in last_prompt(world).text
    assert [message.reason for message in world.messages(chat, "notice")] == [notice]
    assert first_part(world, chat).unread == "no_model"
    use(world, BLIND, EYES)
    world.engine.transcriber = FakeTranscriber(KITTEN)
    try_models_again(world.engine)
    await world.wait()
    assert [KITTEN in message.words for message in world.messages(chat, "user")] == [True, True]
    assert len(world.messages(chat, "reply")) == 2


async def test_a_failure_frees_the_reply_and_is_tried_again_without_pausing_check_ins(world, chat):
    use(world, BLIND, EYES)
    world.script["vision"] = [{"error": 401}, "", KITTEN]
    world.say(chat, "", attachments=(photo(world),))
    await world.wait()
    assert "You cannot see" in last_prompt(world).text and "401" in first_part(world, chat).error
    with world.reading() as reading:
        assert not reading.user.usage.key_refused
    await world.wait(minutes=11)
    part = first_part(world, chat)
    assert (part.description, part.unread, part.error) == (KITTEN, None, "")


async def test_a_model_that_hangs_holds_a_reply_for_five_minutes_and_a_deleted_message_not_at_all(world, chat):
    use(world, BLIND, EYES)
    world.script["vision"] = [{"seconds": 3000, "answer": KITTEN}]
    world.say(chat, "", attachments=(photo(world),))
    await world.wait(minutes=6)
    gone = world.say(chat, "", attachments=(key := photo(world),))
    world.say(chat, "Wrong one")
    await world.wait()
    with world.work() as work:
        commands.delete_message(work, chat, gone.id)
        assert attachments.for_a_model(work.db, world.user, gone.parts[0]) is None, key
    await world.wait(hours=1)
    assert [f"{message.at:%H:%M}" for message in world.messages(chat, "reply")] == ["08:05", "08:06"]


async def test_a_transcript_passes_the_crisis_check_and_wakes_a_sleeper(world):
    chat = world.add_chat(world.add_character(schedule=every_day(NIGHTS)), wake="never", autonomous=False)
    world.engine.transcriber = FakeTranscriber("Are you up?", "I want to kill myself")
    await world.wait(hours=18)
    for replies in (0, 1):
        world.say(chat, "", attachments=(voice(world),))
        await world.wait(minutes=1)
        assert len(world.messages(chat, "reply")) == replies
    assert [message.reason for message in world.messages(chat, "notice")] == ["crisis"]
    assert "[voice note: I want to kill myself]" in last_prompt(world).text and last_prompt(world).brief.crisis


async def test_a_voice_note_can_name_who_is_to_answer(world):
    names = ("Mira", "Theo", "Ines")
    chat = world.add_chat(*map(world.add_character, names), autonomous=False)
    world.engine.transcriber = FakeTranscriber(*(f"{name}, what do you think?" for name in names))
    for _ in names:
        world.say(chat, "", attachments=(voice(world),))
        await world.wait(minutes=1)
    assert tuple(message.speaker for message in world.messages(chat, "reply")) == names


@pytest.mark.parametrize("names", [("Mira",), ("Mira", "Theo")])
async def test_a_spoken_goodnight_asks_for_quiet(world, names):
    chat = world.add_chat(*map(world.add_character, names), autonomous=False)
    world.engine.transcriber = FakeTranscriber("Goodnight!")
    world.say(chat, "", attachments=(voice(world),))
    await world.wait(minutes=1)
    with world.reading() as reading:
        assert reading.chat(chat).quiet_until > reading.now


async def test_a_correction_replaces_the_transcript_and_outlasts_a_late_one(world, chat):
    use(world, BLIND, EYES)
    world.script["vision"] = [{"seconds": 60, "answer": "A dog."}]
    world.engine.transcriber = FakeTranscriber("I have a new mitten")
    sent = world.say(chat, "", attachments=(keys := (voice(world), photo(world))))
    await world.wait(seconds=1)
    with world.work() as work:
        for key, words in zip(keys, ("I have a new kitten", KITTEN), strict=True):
            captions.correct_caption(work, chat, sent.id, key, words)
    await world.wait(minutes=2)
    assert world.messages(chat)[0].words == f"[voice note: I have a new kitten]\n[photo: {KITTEN}]\n"
    assert "mitten" not in last_prompt(world).text


async def test_a_room_gets_one_call_for_each_answer(world):
    use(world, BLIND, EYES)
    world.script["vision"] = [{"error": 500}, KITTEN]
    world.engine.transcriber = FakeTranscriber(ModelError("server", "Down."))
    room = world.add_chat(mira := world.add_character(), room=True, reply_rate=0)
    for number in range(30):
        files = (photo(world), photo(world), voice(world))
        world.say(room, "", attachments=files, person="qq:1", name="Lin", mentions=(mira,) * (number % 2))
        await world.wait(seconds=10)
    await world.wait(hours=2)
    answers = len(world.messages(room, "reply"))
    assert 0 < answers < 15
    assert (len(world.calls("vision")), len(world.calls("transcription"))) == (answers, 0)


@pytest.mark.parametrize("quoting", [False, True])
async def test_in_a_room_a_picture_is_described_when_it_is_asked_about(world, quoting):
    use(world, BLIND, EYES)
    room = world.add_chat(mira := world.add_character(), room=True, reply_rate=0)
    sent = world.say(room, "", attachments=(key := photo(world),), person="qq:1", name="Lin")
    await world.wait(minutes=60 if quoting else 1)
    assert not world.calls("vision")
    asker = {"person": "qq:2", "reply_to": sent.id} if quoting else {"person": "qq:1"}
    world.say(room, "What is this?", mentions=(mira,), **asker)
    await world.wait(minutes=1)
    assert KITTEN in last_prompt(world).text
    with pytest.raises(InputError), world.work() as work:
        captions.correct_caption(work, room, sent.id, key, "Something rude")


async def test_a_character_cannot_pretend_to_send_a_file(world, chat):
    use(world, EYES)
    world.script["reply"] = ["Aww!\n[photo: my own cat]\nSee this [photo](https://example.com)"]
    world.say(chat, "", attachments=(photo(world),))
    await world.wait()
    assert world.messages(chat, "reply")[0].text == "Aww!\nSee this [photo](https://example.com)"
