"""The gate of a room, beyond what the worked examples show (rules 7.7 and 9.3)."""

import pytest

from dayloom.engine.chat.commands import edit_message
from dayloom.engine.chat.drafting import regenerate
from dayloom.engine.chat.incoming import Incoming
from dayloom.engine.chat.receiving import receive_from_user
from dayloom.errors import InputError
from tests.world import NIGHTS, every_day


@pytest.fixture
def room(world):
    return world.add_chat(world.add_character(schedule=every_day(NIGHTS, talkativeness=0)), room=True)


async def answers(world, room, count, text="hi", **incoming):
    """How many of this many lines, ten seconds apart, are answered."""
    before = len(world.messages(room, "reply"))
    for _ in range(count):
        world.say(room, text, **{"person": "lin", "name": "Lin"} | incoming)
        await world.wait(seconds=10)
    return len(world.messages(room, "reply")) - before


async def test_pokes_are_answered_three_times_in_five_minutes(world, room):
    assert await answers(world, room, 6, kind="poke") == 3
    await world.wait(minutes=5)
    assert await answers(world, room, 1, kind="poke") == 1


async def test_a_bot_is_answered_twice_in_a_row(world, room):
    assert await answers(world, room, 5, "Mira?", person="bot", bot=True) == 2
    assert await answers(world, room, 1) == 0
    assert await answers(world, room, 5, "Mira?", person="bot", bot=True) == 2


async def test_the_owner_has_no_limit_of_their_own_but_the_room_has(world, room):
    world.set(group_chat={"max_answers_per_day": 12})
    assert await answers(world, room, 14, "Mira?", person="") == 12


async def test_talk_that_goes_unanswered_costs_no_call(world, room):
    assert await answers(world, room, 60) == 0
    assert not world.calls()


async def test_a_crisis_opens_the_gate_for_that_person_alone(world, room):
    await world.wait(hours=18)
    assert await answers(world, room, 2, "I want to kill myself") == 2
    assert await answers(world, room, 1, "please keep talking") == 1
    assert await answers(world, room, 1, person="kim") == 0
    assert [notice.reason for notice in world.messages(room, "notice")] == ["crisis"]


@pytest.mark.parametrize(("own", "setting", "joins"), [(0, 3, [0]), (0, 0, [0]), (1, 0, [1]), (None, 0, range(4, 50))])
async def test_a_rooms_own_zero_is_never_and_the_settings_is_no_limit(world, own, setting, joins):
    world.set(group_chat={"max_replies_in_window": setting})
    room = world.add_chat(world.add_character(schedule=every_day(talkativeness=100)), room=True, reply_rate=own)
    assert await answers(world, room, 50, person="") in joins
    assert await answers(world, room, 1, "Mira?") == 1


@pytest.mark.parametrize("kind", [{"room": True}, {"guest": "lin"}])
async def test_the_owner_cannot_write_in_other_peoples_chats_from_outside(world, kind):
    mira = world.add_character()
    chat = world.add_chat(mira, **kind)
    world.say(chat, person="lin", mentions=(mira,))
    await world.wait()
    before = world.messages(chat)
    for attempt in (
        lambda work: receive_from_user(work, chat, Incoming("hello")),
        lambda work: receive_from_user(work, chat, Incoming("👍", "reaction")),
        lambda work: edit_message(work, chat, before[0].id, "words in their mouth"),
    ):
        with pytest.raises(InputError, match="other people"), world.work() as work:
            attempt(work)
    with pytest.raises(InputError, match="other people"):
        await regenerate(world.engine, world.user, chat, before[-1].id)
    assert world.messages(chat) == before
