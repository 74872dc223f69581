"""Messages, a page at a time."""

from dayloom.engine.chat import views
from dayloom.engine.core.work import Reading
from dayloom.formats.parts import attachments_in, quote_in
from dayloom.formats.settings import Settings
from dayloom.store import listings, messages, prompts
from dayloom.store.messages import Message
from dayloom.writing.bubbles import bubbles


def message_view(settings: Settings, message: Message) -> views.Message:
    ai = message.kind not in ("user", "notice")
    split = bubbles(message.text, typing=settings.pacing.typing) if ai else ()
    return views.Message(
        id=message.id,
        chat_id=message.chat_id,
        kind=message.kind,
        ai=ai,
        character_id=message.character_id,
        speaker=message.speaker,
        text=message.text,
        bubbles=[views.Bubble(text=part.text, pause=part.pause) for part in split]
        or [views.Bubble(text=message.text, pause=0)],
        at=message.at,
        reason=None if message.kind == "reply" else message.reason,
        reaction=message.reaction,
        has_prompt=message.has_prompt,
        delivery=message.delivery,
        hidden=message.hidden,
        key=None if message.person else message.key,
        subject=message.subject.text if message.subject else None,
        parts=list(message.parts),
        attachments=attachments_in(message.parts),
        reply_to=quote.message_id if (quote := quote_in(message.parts)) else None,
        reactions=list(message.reactions),
        alternatives=message.alternatives.texts(message.text) if message.alternatives else [message.text],
        chosen=message.alternatives.chosen if message.alternatives else 0,
    )


def page(reading: Reading, chat_id: int, *, before: int | None, after: int | None, limit: int) -> views.Messages:
    found = listings.page(reading.db, reading.chat(chat_id).id, before=before, after=after, most=limit + 1)
    in_order = sorted(found[:limit], key=lambda message: message.number)
    return views.Messages(
        items=[message_view(reading.settings, message) for message in in_order], more=len(found) > limit
    )


def prompt_of(reading: Reading, chat_id: int, message_id: int) -> views.MessagePrompt:
    message = messages.get(reading.db, reading.chat(chat_id).id, message_id)
    kept = prompts.get(reading.db, message.id)
    turns = [{"role": role, "text": text, "recalled": recalled} for role, text, *recalled in kept]
    return views.MessagePrompt.model_validate({"turns": turns})
