"""Taking up what had given up on the model, once it has changed or been seen to work (4.4, 5.14, 6.7, 9.5)."""

from collections.abc import Callable
from dataclasses import replace

from dayloom.engine.core.work import Work
from dayloom.life.chat import Tries
from dayloom.life.files import CAPTIONED_LATE_FOR
from dayloom.life.stalling import STOPPED, tried_afresh
from dayloom.life.walltime import LONG_AGO
from dayloom.store import attachments, characters, chats, memories


def after_new_models(work: Work) -> None:
    work.user = replace(work.user, usage=replace(work.user.usage, model_failed=False))
    _take_up(work, lambda cause: cause != STOPPED.cause)
    retry_captions(work)


def after_accepted_key(work: Work) -> None:
    """Only what the key stopped. With one task's key still bad, retrying an unusable reply here would never end."""
    _take_up(work, lambda cause: cause == "refused_key")


def after_lifted_limit(work: Work) -> None:
    """What was put off until next month is due now (9.7). No failure is mended by that."""
    _resume(work, lambda cause: False)


def _take_up(work: Work, mended: Callable[[str], bool]) -> None:
    usage = replace(work.user.usage, key_refused=False, check_ins_paused_until=LONG_AGO)
    work.user = replace(work.user, usage=usage)
    _resume(work, mended)


def _resume(work: Work, mended: Callable[[str], bool]) -> None:
    # Each is read again through `work`, which may hold a newer one than the database does.
    for stored in characters.all_of(work.db, work.user):
        life = work.character(stored.id).life
        if life.entry and (life.failures or life.entry.source == "fallback"):
            with work.timeline(stored.id) as timeline:
                timeline.forget_failures()
    for chat in [work.chat(stored.id) for stored in chats.all_of(work.db, work.user.id)]:
        if (afresh := tried_afresh(chat, mended)) != chat:
            work.save_chat(afresh)
        if chat.notes.unread or chat.notes.reworded:
            work.save_chat(replace(afresh, notes=replace(chat.notes, tries=Tries())))
        for batch in memories.waiting_batches(work.db, chat.id):
            retry_batch(work, batch.id)


def retry_captions(work: Work) -> None:
    for file in attachments.want_captions_again(work.db, work.user.id, work.now - CAPTIONED_LATE_FOR, work.now):
        work.set_timer("caption", file, work.now)


def retry_batch(work: Work, batch_id: int) -> None:
    batch = memories.batch(work.db, work.user.id, batch_id)
    memories.save_batch(work.db, replace(batch, failures=0, error=None, next_due=work.now))
    work.set_timer("episode", batch.id, work.now)
    work.touch()
