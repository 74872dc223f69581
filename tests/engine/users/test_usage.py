"""The sums on the Usage page, and the monthly limit (9.7)."""

from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from dayloom.engine.chat.queries import outlook_view
from dayloom.engine.core.calls import log_call
from dayloom.engine.users.commands import add_user
from dayloom.engine.users.usage import usage_report
from dayloom.errors import ModelError
from dayloom.life.user import Preferences
from dayloom.store.journal import CallRecord
from dayloom.writing.prompt import Answer, WastedError
from tests.world import MODEL, every_day

PRICED = MODEL | {"models": [MODEL["models"][0] | {"input_price": 2, "cached_input_price": 1, "output_price": 10}]}


def report(world, days=30):
    with world.reading() as reading:
        return usage_report(reading, days)


def log(world, at=None, user=None, **fields):
    with world.engine.work(user or world.user) as work:
        usual = CallRecord(None, at or work.now, "reply", 1, "m", 1000, 100)
        log_call(work, replace(usual, **fields))


def charge(world, **fields):
    """Every answer from now on carries these."""
    complete = world.engine.model.complete

    async def charged(prompt, *, urgent):
        return replace(await complete(prompt, urgent=urgent), **fields)

    world.engine.model.complete = charged


def test_sums_go_by_the_users_own_days_and_leave_out_other_users(world):
    world.prefer(zone="Asia/Kathmandu")  # Its midnight is 18:15 UTC.
    mira, gone = world.add_character("Mira"), world.add_character("Theo")
    log(world, datetime(2027, 1, 3, 18, 14, tzinfo=UTC), character_id=mira, cached_tokens=600, cost=0.5)
    log(world, datetime(2027, 1, 3, 18, 15, tzinfo=UTC), character_id=mira, task="vision", model="other")
    log(world, character_id=gone, model="", input_tokens=0, output_tokens=0, error="timeout")
    log(world, datetime(2026, 12, 31, 18, 14, tzinfo=UTC), cost=7)
    log(world, user=add_user(world.engine, Preferences()), cost=100)
    with world.work() as work:
        work.delete_character(gone)

    found = report(world, 3)
    assert [(day.day, day.calls, day.cost, day.unpriced_calls) for day in found.days] == [
        (date(2027, 1, 2), 0, None, 0),
        (date(2027, 1, 3), 1, 0.5, 0),
        (date(2027, 1, 4), 2, None, 1),
    ]
    tokens = {"input_tokens": 2000, "cached_tokens": 600, "output_tokens": 200}
    assert dict(found.total) == tokens | {"calls": 3, "failed": 1, "cost": 0.5, "unpriced_calls": 1}
    assert [(each.character_id, each.name, each.calls) for each in found.characters] == [
        (mira, "Mira", 2),
        (None, "", 1),
    ]
    assert [(each.name, each.calls) for each in found.tasks] == [("reply", 2), ("vision", 1)]
    assert [(each.name, each.cost) for each in found.models] == [("m", 0.5), ("other", None), ("", None)]
    assert (found.month.tokens, found.month.cost) == (2200, 0.5)
    assert found.month.ends_at == datetime(2027, 1, 31, 18, 15, tzinfo=UTC)
    assert report(world, 90).total.cost == 7.5


def test_a_price_given_later_fills_in_the_calls_that_had_none_and_counts_toward_the_limit(world):
    world.prefer(monthly_cost_limit=0.502)
    log(world, cost=0.5)
    log(world, cached_tokens=600)
    log(world, input_tokens=0, output_tokens=0)  # Its server counted nothing, which is not the same as free.
    assert not report(world).month.limit_reached
    world.set(**PRICED)
    found = report(world)
    assert (found.total.cost, found.total.unpriced_calls) == (pytest.approx(0.5 + 0.0008 + 0.0006 + 0.001), 1)
    assert found.month.limit_reached


async def test_tokens_that_bought_no_answer_are_counted(world):
    async def thinks_only(prompt, *, urgent):
        raise WastedError(ModelError("empty", "No text."), (Answer("", True, 10, 4000, "m", cost=0.25),))

    world.engine.model.complete = thinks_only
    world.say(world.add_chat(world.add_character()))
    await world.wait(seconds=30)
    total = report(world).total
    assert total.calls == total.failed > 0
    assert (total.output_tokens, total.cost) == (4000 * total.calls, 0.25 * total.calls)


@pytest.mark.parametrize("limit", [{"monthly_token_limit": 1000}, {"monthly_cost_limit": 0.1}])
async def test_the_limit_stops_what_nobody_asked_for_until_the_new_month(world, limit):
    charge(world, input_tokens=1000, cost=0.1)
    world.set(conversation={"summarize_trigger_messages": 2})
    world.prefer(zone="America/New_York", **limit)
    chat = world.add_chat(world.add_character(life="improvised"))
    world.say(chat, "My interview is tomorrow at ten")
    await world.wait(minutes=5)
    before = len(world.calls())
    with world.reading() as reading:
        outlook = outlook_view(reading, chat)
    assert outlook.held_by == "monthly_limit"
    assert outlook.text.startswith("Your monthly limit on model use holds check-ins until 00:00 on 2027-02-01.")

    world.say(chat, "I want to kill myself")
    await world.wait(days=2)
    world.say(chat, "Better now, thanks")
    await world.run_until(datetime(2027, 2, 1, 4, 59, tzinfo=UTC))
    assert [call.prompt.task for call in world.calls()[before:]] == ["reply", "reply"]
    assert len(world.messages(chat, "reply")) == 3

    charge(world, input_tokens=1, cost=0)
    await world.wait(days=1)
    assert {call.prompt.task for call in world.calls()[before:]} >= {"check_in", "notes", "episode"}


async def test_a_limit_counts_the_month_so_far_and_raising_it_takes_everything_up(world):
    world.set(conversation={"summarize_trigger_messages": 2})
    log(world)
    world.prefer(monthly_token_limit=1100)
    chats = [world.add_chat(world.add_character(schedule=every_day()), autonomous=on) for on in (True, False)]
    for chat in chats:
        world.say(chat, "I got a kitten called Miso")
    await world.wait(hours=6)
    assert {call.prompt.task for call in world.calls()} == {"reply"}
    world.prefer(monthly_token_limit=10**9)
    await world.wait(hours=1)
    assert world.messages(chats[0], "check_in")
    assert len(world.calls("notes")) == 2 <= len(world.calls("episode"))


def test_with_no_limit_no_tally_is_kept(world):
    with world.work() as work:
        before = work.user
        log_call(work, CallRecord(None, work.now, "reply", 1, "m", 1000, 100))
        assert work.user is before
