"""The sums of usage, and two answers to one check-in at once, on PostgreSQL."""

import asyncio

import pytest

from tests.engine.chat.test_own_pipeline import Program
from tests.engine.users.test_usage import test_sums_go_by_the_users_own_days_and_leave_out_other_users  # noqa: F401
from tests.fakes.postgres import postgres_url, world_on_postgres  # noqa: F401

pytestmark = pytest.mark.cluster


async def test_answers_that_come_at_once_send_one_message(world):
    program = Program(world)
    await world.wait(hours=2)
    [due] = await program.due()
    answers = await asyncio.gather(*(asyncio.to_thread(program.answer, due, f"Try {n}.") for n in range(4)))
    assert len({message.id for message in answers}) == len(program.sent()) == 1
