"""Chats in and out, in SillyTavern's form."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import groupby, islice
from typing import Literal

from sqlalchemy.exc import SQLAlchemyError

from dayloom.engine.character.cards import Imported
from dayloom.engine.chat.commands import MAX_MEMBERS, mark_read
from dayloom.engine.chat.incoming import MAX_MESSAGE
from dayloom.engine.core.engine import Engine
from dayloom.engine.core.work import Work
from dayloom.engine.memory.indexing import index_soon
from dayloom.errors import InputError
from dayloom.formats.card import MAX_NAME
from dayloom.formats.chat_log import LogLine, read_chat, write_chat
from dayloom.formats.limits import Source, digest_of
from dayloom.formats.pacing import paced
from dayloom.formats.remarks import Remark, remark, remark_on
from dayloom.i18n import Text, listed
from dayloom.life.alternatives import MOST_ALTERNATIVES, Alternative, Alternatives
from dayloom.life.character import Character
from dayloom.life.chat import Chat, Seat
from dayloom.life.user import THE_USER, User
from dayloom.life.vitals import affinity_after_reply
from dayloom.life.walltime import local
from dayloom.life.words import fold
from dayloom.store import characters, chats, messages
from dayloom.store.messages import Message
from dayloom.writing.macros import expand

_MESSAGES_AT_A_TIME = 500
_CHARACTERS_AT_A_TIME = 500_000
_PAUSE_SECONDS = 0.005
"""A writer in another process does not queue for SQLite. It tries now and then, and must find it free."""


def import_log(engine: Engine, user: int, source: Source, members: Sequence[int] | None = None) -> Imported:
    """A new chat with `members`. With none, it is with those whom the file names, and is made only once.

    It is only history: it starts no silence (5.1), owes no reply and costs no model call.
    The messages go in a few at a time, so that nobody's reply waits for them, and the chat appears once it is whole.
    """
    with engine.reading(user) as reading:
        zone = reading.user.zone
    log, key = read_chat(source, zone), f"import:{digest_of(source)}"
    names = list(dict.fromkeys(line.speaker for line in log.lines if not line.is_user))
    with engine.work(user) as work:
        speakers = _speakers(work, names, log.character_name, members)
        cast = members or [character.id for character in speakers.values()]
        if not members and (earlier := _imported_before(work, cast[0], key)):
            return Imported(earlier, (remark("already_imported"),))
        chat = _reserved(work, cast)
        lines = _with_greeting_expanded(work, log.lines, speakers, chat.seed)
    try:
        count = _fill(engine, user, _history(work.user, work.now, chat.id, lines, speakers), key)
        with engine.work(user) as work:
            recent = min(count, work.settings.conversation.summarize_trigger_messages - 1)
            work.save_chat(replace(chat, messages=count, remembered_up_to=count - recent, unremembered=recent))
            _grow_closer(work, chat, lines, speakers)
            mark_read(work, chat.id)
            index_soon(work, chat.id)
    except BaseException:
        with suppress(SQLAlchemyError), engine.database.writing(user) as db:
            chats.delete(db, chat.id)
        raise
    return Imported(chat.id, (*log.remarks, *_on_swipes_dropped(lines)))


def export_chat(engine: Engine, user: int, chat_id: int) -> bytes:
    with engine.reading(user) as reading:
        scene = reading.scene(chat_id)
        said = [message for message in messages.all_in(reading.db, chat_id) if message.kind != "notice"]
    lines = map(_line, said)
    return write_chat(scene.user.preferences.name, scene.cast[0].name, lines, said[0].at if said else scene.now)


def _line(message: Message) -> LogLine:
    """The file holds no picture or recording, so each is there in words."""
    others = message.alternatives or Alternatives()
    before, after = (tuple(one.text for one in side) for side in (others.before, others.after))
    return LogLine(
        message.speaker,
        message.kind == "user",
        message.words.strip() if message.parts else message.text,
        message.at,
        message.hidden,
        before,
        after,
    )


def _alternatives(line: LogLine) -> Alternatives | None:
    """The newest that a message can hold. One that is split into several has none."""
    if len(line.text) > MAX_MESSAGE or not (line.swipes_before or line.swipes_after):
        return None
    before, after = (
        [text for text in side if len(text) <= MAX_MESSAGE] for side in (line.swipes_before, line.swipes_after)
    )
    after = after[1 - MOST_ALTERNATIVES :]
    before = before[max(0, len(before) + len(after) + 1 - MOST_ALTERNATIVES) :]
    return Alternatives(tuple(map(Alternative, before)), tuple(map(Alternative, after)))


def _on_swipes_dropped(lines: Iterable[LogLine]) -> Iterable[Remark]:
    def loses_some(line: LogLine) -> bool:
        kept = _alternatives(line) or Alternatives()
        return len(kept.before + kept.after) < len(line.swipes_before + line.swipes_after)

    swiped = ((place, line) for place, line in enumerate(lines, 1) if line.swipes_before or line.swipes_after)
    return remark_on("chat_swipes_dropped", [place for place, line in swiped if loses_some(line)])


def _reserved(work: Work, members: Sequence[int]) -> Chat:
    """Nobody sees it until it is saved."""
    seats = tuple(map(Seat, members := list(dict.fromkeys(members))))
    if len(seats) > MAX_MEMBERS:
        raise InputError(Text("A chat needs from 1 to {limit} characters.", limit=MAX_MEMBERS), field="characters")
    kind: Literal["direct", "group"] = "direct" if len(seats) == 1 else "group"
    return Chat(id=chats.add(work.db, work.user.id, members), kind=kind, seats=seats, seed=work.new_seed())


def _grow_closer(work: Work, chat: Chat, lines: Sequence[LogLine], speakers: dict[str, Character]) -> None:
    """Each reply counts as it would have here (10.8). Lines in a row are one reply, and a greeting is none."""
    replies: Counter[int] = Counter()
    for by_user, run in islice(groupby(lines, lambda line: line.is_user), 1, None):
        if not by_user:
            replies.update({speakers[line.speaker].id for line in run if line.speaker in speakers})
    weight = 1 if chat.kind == "direct" else work.settings.group_chat.persona_weight
    for id in replies.keys() & set(chat.members):
        affinity = affinity_after_reply(characters.affinity(work.db, id, THE_USER), weight * replies[id])
        characters.save_affinity(work.db, work.user.id, id, THE_USER, affinity)


def _imported_before(work: Work, member: int, key: str) -> int | None:
    return next(
        (chat.id for chat in chats.with_member(work.db, member) if messages.with_key(work.db, chat.id, key)), None
    )


def _fill(engine: Engine, user: int, history: Iterable[Message], key: str) -> int:
    """Gives the number of messages. The first carries the key."""
    count = 0
    for batch in _batches(history):
        if count:
            time.sleep(_PAUSE_SECONDS)
        else:
            batch[0] = replace(batch[0], key=key)
        with engine.database.writing(user) as db:
            messages.add_many(db, user, batch)
        count += len(batch)
    return count


def _batches(history: Iterable[Message]) -> Iterator[list[Message]]:
    batch, size = [], 0
    for message in paced(history):
        batch.append(message)
        size += sum(map(len, message.alternatives.texts(message.text))) if message.alternatives else len(message.text)
        if len(batch) >= _MESSAGES_AT_A_TIME or size >= _CHARACTERS_AT_A_TIME:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _speakers(
    work: Work, names: list[str], named_in_header: str, members: Sequence[int] | None
) -> dict[str, Character]:
    """Who each name in the file is. A name that is nobody's, such as a narrator's, stays only a name."""
    cast = [work.character(id) for id in members] if members else characters.all_of(work.db, work.user)
    # A name wins over an alias, and of two namesakes the newer wins.
    known = {fold(alias): member for member in cast for alias in member.profile.aliases}
    known |= {fold(member.name): member for member in cast}
    if found := {name: known[fold(name)] for name in names if fold(name) in known}:
        return found
    # They may have been renamed since, here or there.
    if only := cast[0] if members and len(cast) == 1 else known.get(fold(named_in_header)):
        return dict.fromkeys(names or [only.name], only)
    if not members:
        who = listed(name[:MAX_NAME] for name in names[:5] if name) or named_in_header or Text("nobody")
        raise InputError(
            Text("This chat is with {who}. Import their card first, or choose a character.", who=who),
            field="characters",
        )
    return {}


def _with_greeting_expanded(
    work: Work, lines: Sequence[LogLine], speakers: dict[str, Character], seed: int
) -> Sequence[LogLine]:
    """SillyTavern may save the first message with its macros still in it."""
    if not lines or lines[0].is_user or not (speaker := speakers.get(lines[0].speaker)):
        return lines
    card, now = characters.card(work.db, speaker.id), local(lines[0].at or work.now, speaker.zone)
    fill, first = partial(expand, card=card, user_name=work.user.preferences.name, now=now, seed=seed), lines[0]
    before, after = (tuple(map(fill, side[-MOST_ALTERNATIVES:])) for side in (first.swipes_before, first.swipes_after))
    return replace(first, text=fill(first.text), swipes_before=before, swipes_after=after), *lines[1:]


def _history(
    user: User, now: datetime, chat_id: int, lines: Sequence[LogLine], speakers: dict[str, Character]
) -> Iterator[Message]:
    at, number = next((line.at for line in lines if line.at), now), 0
    for line in lines:
        at = min(line.at or at, now)
        character = None if line.is_user else speakers.get(line.speaker)
        name = user.preferences.name if line.is_user else character.name if character else line.speaker
        for start in range(0, len(line.text), MAX_MESSAGE):
            number += 1
            yield Message(
                kind="user" if line.is_user else "greeting" if number == 1 else "reply",
                text=line.text[start : start + MAX_MESSAGE],
                at=at,
                speaker=name[:MAX_NAME],
                character_id=character.id if character else None,
                person=THE_USER if line.is_user else None,
                hidden=line.hidden,
                chat_id=chat_id,
                number=number,
                alternatives=_alternatives(line),
            )
