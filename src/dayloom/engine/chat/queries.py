"""Chats: how each stands, and what comes next in it."""

from collections.abc import Iterator

from dayloom.engine.character.queries import summary
from dayloom.engine.chat import views
from dayloom.engine.chat.history import message_view
from dayloom.engine.core import views as core_views
from dayloom.engine.core.work import Reading
from dayloom.i18n import unpack
from dayloom.life.chat import Scene, WriteFailure
from dayloom.life.forecast import outlook_among
from dayloom.life.outlook import Outlook
from dayloom.life.pace import daily_limit
from dayloom.life.replies import next_reply
from dayloom.life.verdicts import Due
from dayloom.life.walltime import LONG_AGO, NEVER, local_day
from dayloom.store import chats, listings
from dayloom.writing.outlook import describe_outlook


def list_chats(reading: Reading) -> list[views.Chat]:
    """The one with the latest message first."""
    avatars = listings.avatar_versions(reading.db, reading.user.id)
    found = [_view(reading, chat.id, avatars) for chat in chats.all_of(reading.db, reading.user.id)]
    return sorted(found, key=lambda chat: (chat.last_message.at if chat.last_message else LONG_AGO, chat.id))[::-1]


def chat_view(reading: Reading, chat_id: int) -> views.Chat:
    return _view(reading, chat_id, listings.avatar_versions(reading.db, reading.user.id))


def _view(reading: Reading, chat_id: int, avatars: dict[int, str]) -> views.Chat:
    scene = reading.scene(chat_id)
    chat, options = scene.chat, scene.chat.options
    owed = {seat.character: seat.owed for seat in chat.seats if seat.owed}
    verdicts = [next_reply(scene, scene.member(character), reply) for character, reply in owed.items()]
    replies = [verdict for verdict in verdicts if isinstance(verdict, Due)]
    failure = next((reply.stalled for reply in owed.values() if reply.stalled), None)
    latest = listings.latest(reading.db, chat_id)
    return views.Chat(
        id=chat_id,
        kind=chat.kind,
        title=options.title or ", ".join(member.name for member in scene.cast),
        characters=[summary(reading, member, avatars, schedules=options.schedules) for member in scene.cast],
        unread=listings.unread(reading.db, chat_id, chat.messages),
        last_message=latest and message_view(reading.settings, latest),
        typing=[reply.character for reply in replies if reply.at <= scene.now and not owed[reply.character].stalled],
        reply_owed=bool(owed),
        reply_at=min((reply.at for reply in replies), default=None),
        failure=_failure_view(failure),
        muted=scene.now < chat.muted_until,
        autonomous=options.autonomous,
        cap=options.cap,
        schedules=options.schedules,
        schedule_updates=options.schedule_updates,
        exchanges=options.exchanges,
        wake=options.wake,
        life_updates=options.life_updates,
        reply_rate=options.reply_rate,
        own_pipeline=options.own_pipeline,
        external=chat.external,
    )


def _failure_view(failure: WriteFailure | None) -> views.Failure | None:
    if failure is None:
        return None
    return views.Failure(cause=failure.cause, message=unpack(failure.detail), retry_at=failure.retry_at)


def foreseen_in(reading: Reading, chat_id: int) -> Outlook:
    def others() -> Iterator[Scene]:
        yield from (reading.scene(chat.id) for chat in chats.all_of(reading.db, reading.user.id) if chat.silence)

    return outlook_among(reading.scene(chat_id), others())


def outlook_view(reading: Reading, chat_id: int) -> views.Outlook:
    scene = reading.scene(chat_id)
    user, foreseen = scene.user, foreseen_in(reading, chat_id)
    due = foreseen.next
    hold = due.held_by if due else foreseen.quiet
    names = {member.id: member.name for member in scene.cast}
    return views.Outlook(
        next=due.kind if due else None,
        character_id=due.character if due else hold.character if hold else None,
        at=due.at if due else None,
        reason=due.reason if due else None,
        subject=(due and due.subject and due.subject.text) or None,
        held_by=hold.rule if hold else None,
        held_until=hold.until if hold and hold.until != NEVER else None,
        check_ins=core_views.Usage(
            used=scene.chat.check_ins.on(local_day(scene.now, user.zone)),
            limit=max(daily_limit(member.tuning, scene.chat.options.cap) for member in scene.cast),
        ),
        text=describe_outlook(
            foreseen,
            names=names,
            zone=user.zone,
            language=user.preferences.language,
            now=scene.now,
            own_pipeline=scene.chat.options.own_pipeline,
        ),
        failure=_failure_view(scene.chat.silence.failure if scene.chat.silence else None),
    )
