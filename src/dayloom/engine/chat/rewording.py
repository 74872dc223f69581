"""Giving a message other words: by an edit, by a new wording, or by going back to an earlier one (4.6)."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from dayloom.engine.chat.gestures import swap_reaction
from dayloom.engine.chat.incoming import check_users_own
from dayloom.engine.chat.obeying import commitments_of, obey, obey_again, take_back
from dayloom.engine.chat.posting import keep_prompt
from dayloom.engine.core.work import Work
from dayloom.engine.memory.indexing import after_rewording
from dayloom.engine.memory.withdrawing import withdraw
from dayloom.errors import InputError
from dayloom.formats.parts import StickerPart
from dayloom.i18n import Text
from dayloom.life.alternatives import Alternative, Alternatives, Commitments
from dayloom.store import messages, prompts, quotes
from dayloom.store.messages import Message
from dayloom.writing.prompt import Prompt
from dayloom.writing.tags import QuietTag, Tag


def reword(work: Work, old: Message, new: Message) -> Message:
    """Stores its new text and parts. Nothing keeps the old ones: not memory, the index or a quote."""
    work.refresh_chat(old.chat_id)
    if new.words != old.words:
        withdraw(work, old, reworded=True)
    if new.parts != old.parts:
        messages.set_parts(work.db, old.id, new.parts)
    if new.words != old.words:
        messages.change(work.db, old.id, text=new.text)
        after_rewording(work, new)
        quotes.after_rewording(work.db, new)
    return new


def add_alternative(
    work: Work, old: Message, text: str, tags: Sequence[Tag], *, told: datetime, prompt: Prompt | None = None
) -> Message:
    """A character's message gets a new wording, which is chosen. Its `tags` are obeyed in place of the old one's."""
    check_changeable(work, old.chat_id)
    quiet_until = commitments_of(work, old).quiet_until
    alternatives = (old.alternatives or Alternatives()).adding(_set_aside(work, old))
    prompts.drop_before(work.db, old.id, alternatives.dropped)
    if prompt:
        keep_prompt(work, old.id, prompt)
    message = _put(work, old, Alternative(text), alternatives, has_prompt=prompt is not None)
    # The person asked for the quiet, so a wording that only forgets the tag must not end it.
    if not any(isinstance(tag, QuietTag) for tag in tags):
        obey_again(work, message, Commitments(quiet_until=quiet_until))
    obey(work, message, tags, told=told)
    return message


def choose_alternative(work: Work, chat_id: int, message_id: int, index: int) -> Message:
    check_changeable(work, chat_id)
    old = messages.get(work.db, chat_id, message_id)
    before = old.alternatives or Alternatives()
    if not 0 <= index < len(before.texts(old.text)):
        raise InputError(Text("This message has no wording {index}.", index=index), field="index")
    if index == before.chosen:
        return old
    alternatives, chosen = before.choosing(index, _set_aside(work, old))
    has_prompt = prompts.bring_back(work.db, old.id, alternatives.serial)
    message = _put(work, old, chosen, alternatives, has_prompt=has_prompt)
    if chosen.reacted_with:
        swap_reaction(work, message, chosen.reacted_with)
    if chosen.commitments:
        obey_again(work, message, chosen.commitments)
    return message


def check_changeable(work: Work, chat_id: int) -> None:
    check_users_own(chat := work.chat(chat_id))
    if chat.external:
        raise InputError(
            Text("This message has gone to another platform, and cannot be taken back."), field="message_id"
        )


def _set_aside(work: Work, message: Message) -> Alternative:
    """The user's reaction was to these words, and goes with them. So do its own gestures."""
    prompts.set_aside(work.db, message.id, (message.alternatives or Alternatives()).serial)
    sticker = next(((p.description, p.attachment) for p in message.parts if isinstance(p, StickerPart)), None)
    return Alternative(
        message.text, message.reaction, take_back(work, message), sticker, swap_reaction(work, message, None)
    )


def _put(work: Work, old: Message, chosen: Alternative, others: Alternatives, *, has_prompt: bool) -> Message:
    messages.set_alternatives(work.db, old.id, others, reaction=chosen.reaction, has_prompt=has_prompt)
    new = replace(old, text=chosen.text, reaction=chosen.reaction, alternatives=others, has_prompt=has_prompt)
    return reword(work, old, replace(new, parts=(StickerPart(*chosen.sticker),) if chosen.sticker else ()))
