"""Adding a message to a chat."""

from dataclasses import replace

from dayloom.engine.core.work import Work
from dayloom.engine.delivery.queueing import enqueue, enqueue_reaction
from dayloom.engine.delivery.queueing import offers as offers
from dayloom.engine.memory.indexing import after_posting
from dayloom.formats.parts import CharacterReaction, attachments_in
from dayloom.life.notes import with_unread
from dayloom.store import attachments, memories, messages, prompts
from dayloom.store.messages import Message
from dayloom.writing.notices import notice
from dayloom.writing.prompt import Prompt


def post(work: Work, chat_id: int, message: Message, prompt: Prompt | None = None) -> Message:
    chat, outgoing = work.chat(chat_id), message.kind != "user"
    message = replace(
        message,
        chat_id=chat_id,
        number=chat.messages + 1,
        has_prompt=prompt is not None,
        delivery="pending" if chat.external and outgoing else None,
    )
    message = messages.add(work.db, work.user.id, message)
    if files := attachments_in(message.parts):
        attachments.attach(work.db, work.user.id, files, message.id)
    if prompt:
        keep_prompt(work, message.id, prompt)
    if outgoing:
        enqueue(work, message, external=chat.external)
    memorable = message.kind != "notice" and len(message.unseen_by) < len(chat.seats)
    notes = with_unread(chat.notes, message.number, None if outgoing else work.now) if memorable else chat.notes
    chat = replace(chat, messages=message.number, unremembered=chat.unremembered + memorable, notes=notes)
    if chat.unremembered >= work.settings.conversation.summarize_trigger_messages:
        batch = memories.add_batch(work.db, work.user.id, chat_id, chat.remembered_up_to + 1, chat.messages, work.now)
        work.set_timer("episode", batch, work.now)
        chat = replace(chat, remembered_up_to=chat.messages, unremembered=0)
    work.save_chat(chat)
    after_posting(work, message)
    work.announce(message)
    return message


def post_notice(work: Work, chat_id: int, reason: str, *, key: str | None = None, **values: object) -> Message:
    """The product speaks, in the user's language. The reason picks the words."""
    text = notice(reason, work.user.preferences.language, **values)
    return post(work, chat_id, Message("notice", text, work.now, reason=reason, key=key))


def post_reaction(work: Work, message: Message, reaction: CharacterReaction) -> None:
    messages.set_reaction(work.db, message, reaction.character_id, reaction.emoji)
    enqueue_reaction(work, message, reaction.emoji, work.character(reaction.character_id).name)


def keep_prompt(work: Work, message_id: int, prompt: Prompt) -> None:
    turns = [("system", prompt.system), *((turn.role, turn.text) for turn in prompt.turns)]
    prompts.add(work.db, work.user.id, message_id, turns, prompt.recalled)
