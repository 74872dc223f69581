"""A worker that was frozen comes back with an answer in hand, to a turn that another has long since taken."""

from datetime import timedelta

import pytest

from dayloom.engine.chat.transcripts import import_log
from dayloom.engine.memory import old_chats
from dayloom.engine.turns import take_turn
from dayloom.formats.chat_log import LogLine, write_chat
from dayloom.store import timers
from tests.engine.diary.samples import episode, memories_of
from tests.engine.memory.samples import do, fact, noted, profile, threads_of
from tests.engine.story.samples import day, event, happened
from tests.store.samples import upload
from tests.world import MODEL, MONDAY


def overtake(world, kind, task):
    """During the first call for this task, another worker takes all the turns of this kind that are due."""
    complete = world.model.complete

    def due():
        with world.reading() as reading:
            found = timers.earliest(reading.db, 1)
            return next((one.subject for one in found if one.subject.kind == kind and one.due <= reading.now), None)

    async def frozen(prompt, *, urgent):
        if prompt.task == task:
            world.model.complete = complete
            while subject := due():
                await take_turn(world.engine, subject)
        return await complete(prompt, urgent=urgent)

    world.model.complete = frozen


@pytest.fixture
def mira(world):
    return world.add_character()


@pytest.fixture
def chat(world, mira):
    return world.add_chat(mira, autonomous=False)


def notes(known, about):
    return fact(known) | {"threads": [{"about": about, "at": "2027-01-07T14:00"}]}


@pytest.mark.parametrize("late", [notes("Sam looks after hives.", "the talk at Lumen"), {"error": 500}])
async def test_notes(world, mira, chat, late):
    world.script["notes"] = [notes("Sam keeps bees.", "the interview"), late]
    overtake(world, "notes", "notes")
    world.say(chat, "I keep bees, and have hives. My interview, a talk at Lumen, is on Thursday at 2pm.")
    await world.wait(minutes=30)
    assert len(world.calls("notes")) == 2
    assert profile(world, chat) == ["Sam keeps bees."]
    assert [thread.about for thread in threads_of(world, mira)] == ["the interview"]
    with world.reading() as reading:
        assert not reading.chat(chat).notes.tries.failed


@pytest.mark.parametrize("task", ["notes", "episode"])
async def test_an_old_chat(world, mira, task):
    began = MONDAY - timedelta(days=30)
    lines = [LogLine(("Sam", "Mira")[n % 2], n % 2 == 0, f"line {n}", began + timedelta(hours=n)) for n in range(100)]
    old = import_log(world.engine, world.user, write_chat("Sam", "Mira", lines, began), [mira]).id
    overtake(world, "notes", task)
    do(world, old_chats.start, old)
    await world.wait()
    assert (len(noted(world)), len(memories_of(world, mira).items)) == (3 + (task == "notes"), 2)
    with world.reading() as reading:
        view = old_chats.old_chat_view(reading, old)
    assert (view.state, view.calls_made, view.messages) == ("read", 5, 0)


async def test_an_episode(world, mira, chat):
    world.set(conversation={"summarize_trigger_messages": 4})
    world.script["episode"] = [episode("The first.", ["one"]), episode("The late one.", ["two"])]
    overtake(world, "episode", "episode")
    for text in ("one", "two"):
        world.say(chat, text)
        await world.wait(minutes=1)
    assert [memory.text for memory in memories_of(world, mira).items] == ["The first."]


async def test_a_days_events(world, mira, chat):
    world.script["direction"] = [day(event(happens="The flue fell in")), day(event("the bike", "The chain held"))]
    overtake(world, "character", "direction")
    world.say(chat)
    await world.wait(hours=10)
    assert (len(world.calls("direction")), happened(world, mira)) == (2, [("Mon 17:00", "The flue fell in")])


@pytest.mark.parametrize("late", ["A dog.", {"error": 500}])
async def test_a_caption(world, chat, late):
    world.set(**MODEL | {"models": [MODEL["models"][0] | {"vision": True}]})
    world.script["vision"] = ["A kitten.", late]
    overtake(world, "caption", "vision")
    world.say(chat, "", attachments=(upload(world),))
    await world.wait(minutes=5)
    (part,) = world.messages(chat)[0].parts
    assert (len(world.calls("vision")), part.description, part.unread) == (2, "A kitten.", None)
