"""One request from another app, from its arrival to the last piece of its answer."""

import asyncio
from dataclasses import replace
from functools import partial

from dayloom.engine.apps.hearing import Heard, hear
from dayloom.engine.apps.keeping import GivenReply, keep
from dayloom.engine.apps.outgoing import OutgoingAnswer, SendPiece
from dayloom.engine.core.calls import Calls
from dayloom.engine.core.engine import Engine
from dayloom.engine.core.work import Work
from dayloom.engine.memory.meaning import with_meaning
from dayloom.errors import ModelError
from dayloom.formats.completions import CompletionRequest, text_of
from dayloom.i18n import translate
from dayloom.writing.answers import NO_MESSAGE, OUT_OF_TOKENS
from dayloom.writing.app_prompt import app_note, asking_for_words, relayed_prompt, with_note, with_room_for_note
from dayloom.writing.pressure import in_place_of_pressure, invites_pressure, presses
from dayloom.writing.prompt import Prompt
from dayloom.writing.relay import Relay
from dayloom.writing.streaming import TextFilter
from dayloom.writing.tags import CrisisTag


async def answer(engine: Engine, user: int, request: CompletionRequest, send: SendPiece) -> None:
    """Cancel it when the app hangs up. It may raise ModelError after some pieces have been sent."""
    heard = await engine.do(user, partial(hear, request=request), urgent=True)
    continues = bool(heard.reply and heard.reply.stem)
    new_filter = partial(_new_filter, request, heard)
    out = OutgoingAnswer(request, send, new_filter, now=engine.clock.now(), notices=heard.notices, continues=continues)
    if not heard.needs_model:
        await out.finish()
        return
    prompt = await _prompt(engine, user, request, heard, out)
    calls, failure, whole = Calls(engine, heard.character_id, asked_for=True), None, False
    flags: list[CrisisTag] = []
    try:
        failure = await _ask(calls, prompt, out, request)
        # A weak model may answer the note with its tags alone. Nothing has gone out, so there can be a second draft.
        if failure and out.is_empty and out.tags and not out.cut_off and prompt.relay:
            flags = [tag for tag in out.tags if isinstance(tag, CrisisTag)]  # A risk that was seen stays seen (9.3).
            out.start_again()
            failure = await _ask(calls, replace(prompt, relay=asking_for_words(prompt.relay)), out, request)
        whole = failure is None
    finally:
        texts = out.texts if whole or request.stream else ()
        given = GivenReply(texts, (*out.tags, *flags), prompt, whole, hung_up=not (whole or failure))

        def record(work: Work) -> list[str]:
            return keep(work, heard.reply, given) if heard.reply else []

        notices = await asyncio.shield(calls.commit(user, record))
    if failure and not (heard.notices or notices):
        raise failure
    # A notice of a crisis must reach the person even if the model does not, and few apps show an error's words.
    await out.finish([*notices, translate(str(failure))] if failure else notices)


async def _prompt(engine: Engine, user: int, request: CompletionRequest, heard: Heard, out: OutgoingAnswer) -> Prompt:
    relay = Relay(request.messages, request.fields, request.stream, out.take)
    if heard.reply is None:
        return relayed_prompt(relay, request.max_tokens)
    brief = await with_meaning(engine, user, heard.reply.brief, None)
    note = app_note(brief, heard.reply.unseen, engine.settings)
    relay.messages, relay.note_at = with_note(request.messages, note.text)
    relay.may_be_empty = bool(heard.reply.stem)
    return replace(relayed_prompt(relay, request.max_tokens, brief), recalled=note.recalled)


async def _ask(calls: Calls, prompt: Prompt, out: OutgoingAnswer, request: CompletionRequest) -> ModelError | None:
    relay, outcome = prompt.relay, await calls.ask(prompt)
    assert relay
    if isinstance(outcome, ModelError) and outcome.cause == "too_long" and (shorter := with_room_for_note(relay)):
        relay, outcome = shorter, await calls.ask(replace(prompt, relay=shorter))
    if isinstance(outcome, ModelError):
        return outcome
    if not relay.began:  # A stand-in, or a program's own model, has answered in its usual way.
        said = {"delta" if request.stream else "message": {"content": outcome.text}}
        await out.take({"choices": [said | {"index": 0, "finish_reason": "length" if outcome.cut_off else "stop"}]})
    if relay.broke:
        return relay.broke
    await out.close(in_place_of_pressure)
    if out.is_empty and not relay.may_be_empty:
        return ModelError("empty", OUT_OF_TOKENS if out.cut_off else NO_MESSAGE)
    return None


def _new_filter(request: CompletionRequest, heard: Heard) -> TextFilter:
    last = request.messages[-1]
    begun = text_of(last) if last["role"] == "assistant" else ""
    if heard.reply is None:
        return TextFilter(tags=None, begun=begun)
    brief = heard.reply.brief
    # Checking a sentence means waiting for its end, so a stream is checked only when there is an absence to blame.
    checked = not brief.crisis and (not request.stream or invites_pressure(brief))
    drops = partial(presses, brief=brief) if checked else None
    return TextFilter(tags=brief.tags, begun=begun, goes_on=bool(heard.reply.stem), drops=drops)
