"""A program that gives a check-in's words over HTTP (5.20)."""

import asyncio
from dataclasses import replace
from datetime import timedelta

import pytest

from dayloom.engine.chat.own_pipeline import answer_check_in, record_reply_once, wanted_check_ins
from dayloom.engine.chat.queries import outlook_view
from dayloom.engine.delivery.accounts import add_account
from dayloom.engine.delivery.contract import Account
from dayloom.engine.turns import take_turn
from dayloom.errors import ConflictError, InputError
from dayloom.life.chat import Thread
from dayloom.life.promises import with_promise
from dayloom.store import channels
from dayloom.store.timers import Subject
from tests.world import every_day


class Program:
    """One chat, in which a check-in is due at 10:00."""

    def __init__(self, world):
        self.world = world
        self.mira = world.add_character(
            schedule=every_day(("00:00-24:00", "reading", "online"), inactivityThresholdMinutes=120)
        )
        self.chat = world.add_chat(self.mira, own_pipeline=True)
        world.say(self.chat)

    async def due(self):
        return await wanted_check_ins(self.world.engine, self.world.user)

    def answer(self, due, text="How is your morning?"):
        return answer_check_in(self.world.engine, self.world.user, self.chat, due.id, text)

    def sent(self):
        return [message.text for message in self.world.messages(self.chat, "check_in")]

    def promise(self, about, **wait):
        with self.world.work() as work:
            work.save_chat(
                with_promise(work.chat(self.chat), self.mira, work.now + timedelta(**wait), about, made_in=0)
            )


@pytest.fixture
def program(world):
    return Program(world)


async def test_the_words_are_sent_once_across_restarts_and_no_model_writes(world, program):
    world.restart_after_every_turn = True
    world.prefer(monthly_token_limit=0)  # They cost no call, so no limit on calls holds them.
    await world.wait(minutes=119)
    assert await program.due() == []
    await world.wait(minutes=5)
    [due] = await program.due()
    assert (due.character, due.reason, f"{due.expires_at:%H:%M}") == ("Mira", "check_in", "10:10")
    assert "10:04" in due.hints
    await world.restart()
    first = program.answer(due, "Mira: How is your morning?")
    assert program.answer(due, "Other words").id == first.id
    await world.wait(hours=1)
    assert program.answer(due).id == first.id
    assert (program.sent(), await program.due(), world.calls()) == (["How is your morning?"], [], [])
    assert f"{world.outlook(program.chat).next.at:%H:%M}" == "14:04"


async def test_silence_is_a_failed_try_and_a_late_answer_sends_nothing(world, program):
    seen = {}
    for _ in range(4 * 12):
        await world.wait(minutes=5)
        seen |= {due.id: due for due in await program.due()}
    assert [f"{due.expires_at:%H:%M}" for due in seen.values()] == ["10:10", "10:25", "10:45"]
    for due in seen.values():
        with pytest.raises(ConflictError):
            program.answer(due)
    await world.wait(days=5)
    assert (program.sent(), world.outlook(program.chat).quiet.rule) == ([], "check_ins_failed")


async def test_the_outlook_blames_no_model_for_a_silent_program(world, program):
    for wait in ({"minutes": 131}, {"days": 5}):
        await world.wait(**wait)
        with world.reading() as reading:
            assert outlook_view(reading, program.chat).text.startswith("Your program gave no words")


@pytest.mark.parametrize("meanwhile", ["writes", "mutes", "do_not_disturb", "program_replies", "pipeline_off"])
async def test_the_rules_are_applied_again(world, program, meanwhile):
    await world.wait(hours=2)
    [due] = await program.due()
    if meanwhile == "do_not_disturb":
        world.prefer(status="dnd")
    elif meanwhile in ("writes", "mutes"):
        world.say(program.chat, "Back!" if meanwhile == "writes" else "/mute")
    else:
        with world.work() as work:
            chat = work.chat(program.chat)
            if meanwhile == "program_replies":
                record_reply_once(work, chat.id, program.mira, "Sorry, I missed that.", None)
            else:
                work.save_chat(replace(chat, options=replace(chat.options, own_pipeline=False)))
    with pytest.raises(ConflictError):
        program.answer(due)
    assert (program.sent(), await program.due()) == ([], [])


async def test_words_about_a_dismissed_thread_are_not_sent(world, program):
    with world.work() as work:
        thread = Thread(1, "the interview", work.now, at=work.now + timedelta(minutes=10))
        work.save_chat(replace(work.chat(program.chat), threads=(thread,), threads_made=1))
    while not (wanted := await program.due()):
        await world.wait(minutes=5)
    assert (wanted[0].reason, wanted[0].subject) == ("follow_up", "the interview")
    with world.work() as work:
        work.save_chat(replace(work.chat(program.chat), threads=()))
    with pytest.raises(ConflictError):
        program.answer(wanted[0], "How did the interview go?")
    assert program.sent() == []


async def test_unfit_words_can_be_replaced_and_no_words_let_it_go(world, program):
    await world.wait(hours=2)
    [due] = await program.due()
    with pytest.raises(InputError, match="press"):
        program.answer(due, "Why are you ignoring me? Answer me!")
    assert await program.due() == [due]
    assert program.answer(due, " ") is None
    with pytest.raises(ConflictError):
        program.answer(due)
    assert (program.sent(), f"{world.outlook(program.chat).next.at:%H:%M}") == ([], "14:00")


async def test_a_promise_goes_ahead_of_an_open_check_in_and_outlasts_talk_and_a_silent_program(world, program):
    program.promise("the oven", minutes=123)
    await world.wait(minutes=123)
    [due] = await program.due()
    assert (due.reason, due.subject) == ("promise", "the oven")
    world.say(program.chat, "Still here")
    assert program.answer(due, "The oven!").reason == "promise"
    program.promise("the washing", minutes=5)
    await world.wait(hours=1)
    assert [message.reason for message in world.messages(program.chat, "notice")] == ["promise_failed"]


async def test_a_webhook_is_told_each_minute_until_it_hears_and_once_by_rival_turns(world, program):
    told = []

    async def announce(account, key, event):
        told.append((f"{world.clock.now():%H:%M}", key, event["type"]))
        return len(told) == 3

    with world.work() as work:
        hook = add_account(work, Account("own", "token"), program.mira)
        channels.change_account(work.db, hook, character_id=None)
    world.engine.announce = announce
    await world.wait(hours=2)
    await asyncio.gather(*(take_turn(world.engine, Subject("chat", program.chat, world.user)) for _ in range(2)))
    await world.wait(minutes=9)
    [due] = await program.due()
    assert told == [(at, due.id, "check_in.due") for at in ("10:00", "10:01", "10:02")]
