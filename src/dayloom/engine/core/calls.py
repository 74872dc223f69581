"""Asking the model, and accounting for it (9.5)."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

from dayloom.engine.core.engine import Engine
from dayloom.engine.core.events import Call
from dayloom.engine.core.recovery import after_accepted_key
from dayloom.engine.core.work import Work
from dayloom.errors import ModelError
from dayloom.i18n import Text
from dayloom.life.user import after_refused_key, after_spending
from dayloom.life.walltime import local_day
from dayloom.store import journal
from dayloom.store.journal import CallRecord
from dayloom.writing.prompt import Answer, Prompt, UnusableAnswerError, WastedError

T = TypeVar("T")
_TRANSCRIPTION = Prompt("transcription", "", (), max_tokens=0, temperature=0)
"""Stands in the log for a call that has no prompt."""
log = logging.getLogger(__name__)


class Calls:
    """The calls of one turn. They are made outside any transaction, and logged with the turn's commit."""

    def __init__(self, engine: Engine, character_id: int | None, *, asked_for: bool, waited_for: bool = True) -> None:
        """A call that somebody asked for spends no budget, and goes first unless they are not waiting for it."""
        self._engine, self._character_id, self._asked_for = engine, character_id, asked_for
        self._urgent = asked_for and waited_for
        self._made: list[Call] = []

    async def ask(self, prompt: Prompt) -> Answer | ModelError:
        return await self._call(prompt, lambda: self._engine.model.complete(prompt, urgent=self._urgent))

    async def transcribe(self, recording: bytes) -> Answer | ModelError:
        if (transcriber := self._engine.transcriber) is None:
            return ModelError("no_model", Text("Nothing is set up to transcribe voice notes."))
        return await self._call(_TRANSCRIPTION, lambda: transcriber.transcribe(recording))

    async def _call(self, prompt: Prompt, call: Callable[[], Awaitable[Answer]]) -> Answer | ModelError:
        clock = self._engine.clock
        began = clock.now()
        outcome: Answer | ModelError | None = None
        try:
            outcome = await call()
        except ModelError as error:
            outcome = error
        except Exception as error:  # Someone's own model may raise anything.
            log.exception("The model raised an error of its own")
            outcome = ModelError("server", Text("The model raised {kind}.", kind=type(error).__name__))
        finally:
            self._made.append(Call(self._character_id, prompt, began, (clock.now() - began).total_seconds(), outcome))
        return outcome

    async def ask_for(self, prompt: Prompt, read: Callable[[Answer], T]) -> T | ModelError | UnusableAnswerError:
        answer = await self.ask(prompt)
        try:
            return answer if isinstance(answer, ModelError) else read(answer)
        except UnusableAnswerError as error:
            return error

    async def commit(self, user_id: int, action: Callable[[Work], T]) -> T:
        """Log the calls and apply their result, together. The budget is charged last, so it cannot void the result."""

        def logged(work: Work) -> T:
            for call in self._made:
                work.announce(call)
            result = action(work)
            for call in self._made:
                self._account(work, call)
            return result

        return await self._engine.save(user_id, logged, urgent=self._urgent)

    def _account(self, work: Work, call: Call) -> None:
        outcome = call.outcome
        cause = outcome.cause if isinstance(outcome, ModelError) else None
        for record in _records(call) if cause != "no_model" else ():
            log_call(work, record)
        usage = work.user.usage
        if cause:
            usage = replace(usage, model_failed=True)
        # The key for pictures or voice notes may be another service's, and says nothing of the one for messages.
        speaks_for_key = call.prompt.task not in ("vision", "transcription")
        if cause == "refused_key" and speaks_for_key:
            usage = after_refused_key(usage, work.now, for_a_message=call.prompt.task in ("reply", "check_in"))
        if cause != "no_model" and not self._asked_for:
            usage = replace(usage, background_calls=usage.background_calls.add(local_day(work.now, work.user.zone)))
        if usage is not work.user.usage:
            work.user = replace(work.user, usage=usage)
        if usage.key_refused and isinstance(outcome, Answer) and speaks_for_key:
            after_accepted_key(work)


def log_call(work: Work, record: CallRecord) -> None:
    """Every call goes through here, or the monthly limit would miss it (9.7)."""
    journal.add_call(work.db, work.user.id, record)
    work.user = after_spending(work.user, work.now, record.input_tokens + record.output_tokens, record.cost or 0)


def _records(call: Call) -> list[CallRecord]:
    """One for each model that was paid, or else one for the failure."""
    made, outcome = (call.character_id, call.at, call.prompt.task, call.seconds), call.outcome

    def record(answer: Answer, error: str | None) -> CallRecord:
        tokens = (answer.input_tokens, answer.output_tokens)
        return CallRecord(*made, answer.model, *tokens, error, answer.cached_tokens, answer.cost)

    if isinstance(outcome, Answer):
        return [*(record(wasted, "empty") for wasted in outcome.wasted), record(outcome, None)]
    if isinstance(outcome, WastedError):
        return [record(wasted, outcome.cause) for wasted in outcome.wasted]
    return [CallRecord(*made, error=outcome.cause if outcome else "cancelled")]


def cause_of(failure: ModelError | UnusableAnswerError) -> str:
    return failure.cause if isinstance(failure, ModelError) else "unusable"
