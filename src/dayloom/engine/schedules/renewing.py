"""The turn that renews a routine each week (2.6): the same life, in another week's shape."""

from dataclasses import replace
from functools import partial

from dayloom.engine.core.engine import Engine
from dayloom.engine.core.work import Work
from dayloom.engine.schedules import editing
from dayloom.engine.schedules.generating import WeekJob, generated, week_job
from dayloom.engine.schedules.views import Draft
from dayloom.errors import ModelError
from dayloom.i18n import Text, pack
from dayloom.life.renewal import renewal_due
from dayloom.life.user import background_pause
from dayloom.life.walltime import local_day
from dayloom.store.timers import Subject

_PAUSES = {
    "key_refused": Text("The model refused its key, so calls that nobody asked for are paused."),
    "monthly_limit": Text("Your monthly limit on model use was reached."),
    "call_budget": Text("The day's budget of calls that nobody asked for was spent."),
}


async def renewal_turn(engine: Engine, subject: Subject, urgent: bool) -> None:
    if not (job := await engine.do(subject.user, partial(_decide, character_id=subject.id), urgent=urgent)):
        return
    outcome: Draft | ModelError
    try:
        outcome = await generated(engine, job)
    except ModelError as error:
        outcome = error
    await engine.do(subject.user, partial(_commit, character_id=subject.id, outcome=outcome))


def _decide(work: Work, character_id: int) -> WeekJob | None:
    if not _still_due(work, character_id):
        return None
    if pause := background_pause(work.user, work.settings, work.now):
        _fail(work, character_id, _PAUSES[pause])
        return None
    before = editing.saved(work, character_id)
    job = week_job(work, character_id, before.draft, action="vary")
    return replace(job, asked_for=False)


def _commit(work: Work, character_id: int, outcome: Draft | ModelError) -> None:
    if not _still_due(work, character_id):
        return
    if isinstance(outcome, ModelError):
        _fail(work, character_id, str(outcome))
        return
    stored = editing.saved(work, character_id)
    # A week that was saved meanwhile counts as the renewal. So only the tuning can be newer, and it is kept.
    editing.save(work, character_id, stored.draft.model_copy(update={"days": outcome.days}), stored.version)


def _still_due(work: Work, character_id: int) -> bool:
    """If it is not, the timer is set again."""
    character = work.character(character_id)
    due = renewal_due(character, work.settings, work.now)
    if due is None or due > work.now:
        work.save_character(character)
        return False
    return True


def _fail(work: Work, character_id: int, why: str) -> None:
    character = work.character(character_id)
    renewal = replace(character.renewal, failed_on=local_day(work.now, character.zone), error=pack(why))
    work.save_character(replace(character, renewal=renewal))
