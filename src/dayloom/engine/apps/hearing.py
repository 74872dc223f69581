"""A request has come from another app: its history is recorded, and the answer is briefed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from dayloom.engine.apps.app_chat import AppChat, held_line
from dayloom.engine.apps.naming import character_named
from dayloom.engine.chat.briefing import message_brief
from dayloom.engine.chat.commands import delete_message
from dayloom.engine.chat.incoming import MAX_MESSAGE, Incoming
from dayloom.engine.chat.obeying import open_crisis
from dayloom.engine.chat.posting import post
from dayloom.engine.chat.receiving import receive
from dayloom.engine.chat.rewording import choose_alternative, reword
from dayloom.engine.chat.slash_commands import command_in
from dayloom.engine.core.work import Work
from dayloom.engine.memory.indexing import index_soon
from dayloom.engine.users.commands import mark_active
from dayloom.formats.app_talk import find_talk
from dayloom.formats.completions import BACKGROUND_MODEL, CompletionRequest
from dayloom.life import replies
from dayloom.life.app_history import MOST_LINES, Alignment, AppLine, AppTalk, HeldLine, last_from_user, line_up
from dayloom.life.character import Character
from dayloom.life.presence import presence_in
from dayloom.life.user import THE_USER
from dayloom.life.walltime import local
from dayloom.store import characters, messages
from dayloom.store.journal import LoggedDecision
from dayloom.store.messages import Message
from dayloom.writing.briefs import HistoryLine, MessageBrief
from dayloom.writing.notices import notice

_UNSEEN_FOR, _MOST_UNSEEN_SHOWN = 16, 8
"""A message that the app never got stays in the note for so many more, since the talk may go on about it."""


@dataclass(frozen=True, slots=True)
class AwaitedReply:
    brief: MessageBrief
    unseen: tuple[HistoryLine, ...]
    strand: int
    follows: tuple[HeldLine, ...]
    """The strand up to the reply."""
    replaces: HeldLine | None
    stem: str
    read_up_to: int
    told: datetime


@dataclass(frozen=True, slots=True)
class Heard:
    character_id: int | None
    reply: AwaitedReply | None = None
    """None if the answer is no part of the talk."""
    notices: tuple[str, ...] = ()
    """They open the answer."""
    needs_model: bool = True


def hear(work: Work, request: CompletionRequest) -> Heard:
    member = None if request.model == BACKGROUND_MODEL else character_named(work, request.model)
    if member is None or request.background:
        # An app may send real talk this way, as from a group. It then states the last line, to have it checked.
        last = (line.content for line in (request.hints.history or [])[-1:] if line.role == "user")
        at_risk = any(work.crisis_check(text[:MAX_MESSAGE]) for text in last)
        return Heard(
            member.id if member else None, notices=(notice("crisis", work.user.preferences.language),) * at_risk
        )
    found = find_talk(request, (member.name, work.user.preferences.name))
    app = AppChat.find(work, member.id)
    # An instruction that closes every prompt is the app's habit. One that comes only now is a task.
    if found.is_task or (found.unprompted and (app is None or found.closing != app.record.closing)):
        return Heard(member.id)
    app = app or AppChat.add(work, member.id)
    talk = found.talk
    if talk.lines and _is_command(work, app, talk.lines[-1]):
        said = receive(work, app.id, Incoming(talk.lines[-1].text))
        app.save(work)
        return Heard(member.id, notices=(said.text,) if said else (), needs_model=False)
    app.record = replace(app.record, closing=found.closing)
    talk = replace(talk, lines=tuple(line for line in talk.lines if not _is_command(work, app, line)))
    in_prompt = sum(message["role"] in ("user", "assistant") for message in request.messages[-2 * MOST_LINES :])
    heard = _record(work, app, member, talk, min(in_prompt, len(talk.lines)))
    app.save(work)
    return heard


def _is_command(work: Work, app: AppChat, line: AppLine) -> bool:
    if line.role != "user" or not line.text.startswith(("/", "／")):
        return False
    return bool(command_in(line.text, work.chat(app.id), THE_USER)) and not work.crisis_check(line.text)


def _record(work: Work, app: AppChat, member: Character, talk: AppTalk, in_prompt: int) -> Heard:
    """The prompt may hold only the last lines of a history that the app has stated."""
    before = work.chat(app.id).messages
    found = line_up(app.record, talk, _Texts(work, app))
    for number in found.deleted:
        if message := app.message(work, number):
            delete_message(work, app.id, message.id)
    for number, text in found.edited:
        _reword(work, app, number, text)
    lines = list(found.strand.lines)
    unseen = _adopt(app, app.unseen(work), lines)
    if not before:
        _keep_as_history(work, app, member, found.older, lines)
    for at, line in found.added:
        if not lines[at].number:
            lines[at] = lines[at]._replace(number=_add(work, app, member, line))
    app.record = replace(app.record, asides=found.asides).with_strand(replace(found.strand, lines=tuple(lines)))

    asked = [talk.lines[at].text for at in last_from_user(talk.lines)] if _user_spoke_last(talk, found) else []
    at_risk = any(map(work.crisis_check, asked))
    if asked and not any(line.role == "user" for _, line in found.added):
        _come_back(work, app, at_risk=at_risk)
    _rouse(work, app, member)
    reply = _awaited(work, app, member, talk.lines[len(talk.lines) - in_prompt :], found, lines, unseen)
    waiting = [message for message in unseen if message.kind == "notice"]
    app.have_been_seen(message.number for message in waiting)
    # A swipe hides the answer that had the notice of a crisis, so the new one has it too.
    crisis = [notice("crisis", work.user.preferences.language)] * at_risk
    new = app.notices_since(work, before) if work.chat(app.id).crises else []
    return Heard(member.id, reply, tuple(dict.fromkeys([*crisis, *(message.text for message in (*new, *waiting))])))


def _user_spoke_last(talk: AppTalk, found: Alignment) -> bool:
    return bool(talk.lines) and talk.lines[-1].role == "user" and not found.stem


class _Texts(Mapping[int, str]):
    """Read when asked for, which for a plain new message is never."""

    def __init__(self, work: Work, app: AppChat) -> None:
        self._work, self._app = work, app
        self._read: dict[int, str] = {}

    def __getitem__(self, number: int) -> str:
        if number not in self._read:
            message = self._app.message(self._work, number)
            self._read[number] = message.text if message else ""
        return self._read[number]

    def __iter__(self) -> Iterator[int]:
        return iter(self._read)

    def __len__(self) -> int:
        return len(self._read)


def _reword(work: Work, app: AppChat, number: int, text: str) -> None:
    """The user may have swiped back to an earlier wording, whose promises then hold again."""
    if (message := app.message(work, number)) is None:
        return
    wordings = message.alternatives.texts(message.text) if message.alternatives else ()
    same = [at for at, wording in enumerate(wordings) if wording.split() == text.split()]
    if same:
        choose_alternative(work, app.id, message.id, same[-1])
    else:
        reword(work, message, replace(message, text=text))


def _adopt(app: AppChat, unseen: Sequence[Message], lines: list[HeldLine]) -> list[Message]:
    """An app may have got a check-in by itself, from a webhook say. Gives those that are still unseen."""
    left = []
    for message in unseen:
        held = held_line(message)
        same = (at for at in reversed(range(len(lines))) if lines[at] == HeldLine(held.role, held.mark))
        if message.character_id and (at := next(same, None)) is not None:
            lines[at] = held
            app.have_been_seen([message.number])
        else:
            left.append(message)
    return left


def _keep_as_history(
    work: Work, app: AppChat, member: Character, older: Sequence[tuple[int, AppLine]], lines: list[HeldLine]
) -> None:
    """As an imported chat: it can be recalled, but is not noted, since nobody knows which day its "tomorrow" was."""
    chat, examples = work.chat(app.id), characters.card(work.db, member.id).mes_example
    kept: list[Message] = []
    for at, line in older:
        if f": {line.text}\n" in f"{examples}\n":
            continue
        number = len(kept) + 1
        if line.role == "user":
            message = Message("user", line.text, work.now, work.user.preferences.name, person=THE_USER)
        else:
            message = Message("reply" if kept else "greeting", line.text, work.now, member.name, member.id)
        kept.append(replace(message, chat_id=app.id, number=number))
        lines[at] = lines[at]._replace(number=number)
    if kept:
        messages.add_many(work.db, work.user.id, kept)
        work.save_chat(replace(chat, messages=len(kept), remembered_up_to=len(kept)))
        index_soon(work, app.id)


def _add(work: Work, app: AppChat, member: Character, line: AppLine) -> int:
    if line.role == "assistant":
        return post(work, app.id, Message("reply", line.text, work.now, member.name, member.id)).number
    message = receive(work, app.id, Incoming(line.text, always_wakes=True, answered_elsewhere=True))
    return message.number if message else 0


def _come_back(work: Work, app: AppChat, *, at_risk: bool) -> None:
    """A swipe or an edit adds no message, but the person is here, so it is no time to check on them."""
    mark_active(work)
    if at_risk:
        open_crisis(work, app.id, THE_USER)
    work.save_chat(replies.after_message(work.scene(app.id), THE_USER, crisis=at_risk))


def _rouse(work: Work, app: AppChat, member: Character) -> None:
    """The app is waiting, so a sleeper is woken even for a swipe."""
    scene = work.scene(app.id)
    member = scene.member(member.id)
    if presence_in(scene, member).asleep and replies.wakes(scene, member, THE_USER, mentioned=False, pet=True):
        work.log_decision(LoggedDecision(member.id, work.now, "woken", "message", chat_id=app.id))
        with work.timeline(member.id) as timeline:
            timeline.contact(heard=True)


def _awaited(
    work: Work,
    app: AppChat,
    member: Character,
    in_prompt: Sequence[AppLine],
    found: Alignment,
    lines: Sequence[HeldLine],
    unseen: Sequence[Message],
) -> AwaitedReply:
    latest, zone = work.chat(app.id).messages, work.user.zone
    up_to = found.replaces.number - 1 if found.replaces and found.replaces.number and not found.stem else latest
    shown = [line.number for line in lines[-len(in_prompt) - bool(found.replaces) :] if line.number]
    brief = message_brief(work, app.id, member.id, "reply", up_to=up_to, shown_from=min(shown, default=latest + 1))
    known = {line.text for line in in_prompt}
    missed = [one for one in unseen if one.kind != "notice" and latest - _UNSEEN_FOR < one.number <= up_to]
    known.update(one.text for one in missed)
    return AwaitedReply(
        replace(
            brief,
            recalled=tuple(one for one in brief.recalled if one.text not in known),
            tags=tuple(tag for tag in brief.tags if tag in ("schedule_update", "promise", "quiet", "crisis")),
        ),
        tuple(
            HistoryLine(one.number, one.speaker, one.words, one.kind != "user", at=local(one.at, zone))
            for one in missed[-_MOST_UNSEEN_SHOWN:]
        ),
        found.strand.serial,
        tuple(lines[:-1] if found.replaces else lines),
        found.replaces,
        found.stem,
        latest,
        work.now,
    )
