"""Each chat is told once, what they say is true, and nothing private reaches a room (rules 11.4, 11.5)."""

import pytest

from dayloom.engine.character.queries import summary
from dayloom.engine.chat.commands import delete_message
from dayloom.engine.chat.deleting import delete_chat
from dayloom.engine.chat.drafting import regenerate
from dayloom.engine.chat.sending import record_reply
from dayloom.engine.story.commands import cancel_trip
from tests.engine.story.samples import ELEMENT, begin, day, event, happened, next_day, prompt_for, so_far
from tests.world import NIGHTS, every_day

WORKING = every_day(NIGHTS, ("09:00-17:00", "kneading", "dnd"))
LISBON = {"doing": "staying in Lisbon", "from": "2027-01-05", "until": "2027-01-06"}
IN_THE_ROOM = {"person": "lin", "name": "Lin"}


def subjects(world, chat):
    return [message.subject.text for message in world.messages(chat, "check_in") if message.subject]


async def test_each_chat_has_it_as_a_subject_once(world):
    mira, chat = await begin(world, day(event(part="morning")), autonomous=True)
    world.say(other := world.add_chat(mira))
    assert world.outlook(chat).next.subject.kind == "activity"
    for _ in range(3):
        await world.wait(hours=11)
        world.say(chat)
    assert subjects(world, chat) == subjects(world, other) == [ELEMENT]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Any news?", True),
        ("what's new", True),
        ("How was your day?", True),
        ("별일 없어?", True),
        ("最近怎么样？", True),
        ("Tell Devraj hello from me", True),
        ("I hope that the ovens behave", True),
        ("Is the element all right?", True),
        ("hey", False),
        ("I had pasta for lunch. Do you like pasta?", False),
    ],
)
async def test_a_reply_has_it_only_when_asked(world, text, told):
    _, chat = await begin(world, day(event(part="morning")))
    await world.wait(hours=5)
    assert (ELEMENT in await prompt_for(world, chat, text)) == told


async def test_what_a_reply_told_is_no_longer_news_but_for_that_reply(world):
    await world.wait(hours=5)
    _, chat = await begin(world, day(event(part="morning")), autonomous=True)
    await prompt_for(world, chat, "Any news?")
    await regenerate(world.engine, world.user, chat, world.messages(chat, "reply")[-1].id)
    assert ELEMENT in world.calls("reply")[-1].prompt.text
    assert ELEMENT not in await prompt_for(world, chat, "Any news?")
    assert f"{ELEMENT} (Sam has heard this)" in await prompt_for(world, chat, "And the oven?")
    assert world.outlook(chat).next.subject.kind == "activity"


async def test_asking_what_is_new_gets_it_though_the_words_name_an_old_story(world):
    _, chat = await begin(world, day(event(part="morning"), event("the stray", "A cat moved in", people=())))
    await world.wait(hours=10)
    assert "A cat" not in await prompt_for(world, chat, "And the oven?")
    assert "A cat" not in await prompt_for(world, chat, "Poor oven.")
    assert "A cat moved in" in await prompt_for(world, chat, "Anything new, apart from the oven?")


async def test_news_comes_with_what_led_up_to_it(world):
    _, chat = await begin(world, day(event(part="morning"), event(happens="A new one came")))
    await world.wait(hours=10)
    prompt = await prompt_for(world, chat, "Any news?")
    assert ELEMENT in prompt and "A new one came" in prompt


async def test_a_reply_that_a_program_wrote_tells_it_too(world):
    await world.wait(hours=5)
    mira, chat = await begin(world, day(event(part="morning")), autonomous=True)
    world.say(chat, "Any news?")
    with world.work() as work:
        record_reply(work, chat, mira, "The element is gone.")
    assert world.outlook(chat).next.subject.kind == "activity"


async def test_after_three_days_it_is_not_news_but_can_be_recalled(world):
    _, chat = await begin(world, day(event()))
    for _ in range(4):
        await next_day(world, chat)
    assert ELEMENT not in await prompt_for(world, chat, "Any news?")
    assert ELEMENT in await prompt_for(world, chat, "What was wrong with the heating element?")
    assert ELEMENT in await prompt_for(world, chat, "What did you do last Monday?")


async def going_to_lisbon(world, schedule=WORKING):
    world.script["reply"] = ["I'm off to Lisbon soon.", *(f"Reply {'abcdefgh'[n] * 9}." for n in range(8))]
    world.script["notes"] = [{"away": LISBON, "facts": [{"about": "self", "text": "Mira will be in Lisbon."}]}, {}]
    there = day(event("the trip", "A hat was lost on a tram", "evening")) | {"theme": "Lisbon at last"}
    mira, chat = await begin(world, day(), there, schedule=schedule)
    await world.wait(hours=2)
    return mira, chat


def presence(world, mira):
    with world.reading() as reading:
        shown = summary(reading, reading.character(mira)).presence
    return shown.status, shown.activity


@pytest.mark.parametrize("schedule", [WORKING, None])
async def test_a_trip_shows_in_their_status_and_in_no_room(world, schedule):
    mira, chat = await going_to_lisbon(world, schedule)
    assert "staying in Lisbon" in await next_day(world, chat)
    assert presence(world, mira) == ("online", "staying in Lisbon")
    room = world.add_chat(mira, room=True)
    prompt = await prompt_for(world, room, "Mira, what are you doing? Any plans? How was your day?", **IN_THE_ROOM)
    assert "Lin" in prompt and "Lisbon" not in prompt


async def test_a_trip_can_be_called_off_and_is_then_forgotten(world):
    mira, chat = await going_to_lisbon(world)
    await next_day(world, chat)
    with world.work() as work:
        cancel_trip(work, mira, so_far(world, mira).trips[0].id)
    assert presence(world, mira) == ("dnd", "kneading")
    assert "Lisbon at last" not in await prompt_for(world, chat, "hey")
    assert "Lisbon" not in await next_day(world, chat)
    assert happened(world, mira) == []


@pytest.mark.parametrize("forget", [True, False])
async def test_a_trip_is_forgotten_with_its_chat_or_can_still_be_called_off(world, forget):
    mira, chat = await going_to_lisbon(world)
    with world.work() as work:
        delete_chat(work, chat, forget=forget)
    if not forget:
        with world.work() as work:
            cancel_trip(work, mira, so_far(world, mira).trips[0].id)
    assert "Lisbon" not in await next_day(world, world.add_chat(mira))


async def test_a_trip_goes_with_the_message_that_told_of_it(world):
    mira, chat = await going_to_lisbon(world)
    with world.work() as work:
        delete_message(work, chat, world.messages(chat, "reply")[0].id)
    assert so_far(world, mira).trips == []


async def test_with_a_room_a_private_plan_binds_only_its_day_and_that_day_stays_private(world):
    world.script["reply"] = ["My sister Zofia is coming on Wednesday.", *(f"Reply {c * 9}." for c in "abcdefgh")]
    world.script["notes"] = [{"facts": [{"about": "self", "text": "Mira's sister Zofia comes on Wednesday."}]}, {}]
    visit = day(event("the visit", "Zofia brought plums", "morning", ["Zofia"])) | {"theme": "Zofia comes"}
    mira, chat = await begin(world, day(), day(event()), visit)
    room = world.add_chat(mira, room=True)
    assert "Zofia" not in await next_day(world, chat)
    assert "For today: Mira's sister Zofia" in await next_day(world, chat)
    await world.wait(hours=5)
    prompt = await prompt_for(world, room, "Mira, any news?", **IN_THE_ROOM)
    assert ELEMENT in prompt and "Zofia" not in prompt
    assert "Zofia" not in await prompt_for(world, room, "Mira, how was the visit? Any plums?", **IN_THE_ROOM)
    assert "Zofia brought plums" in await prompt_for(world, chat, "Any news?")
    assert "Zofia" not in await next_day(world, chat)
    assert len(happened(world, mira)) == 2
