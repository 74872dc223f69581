"""What comes back into a prompt from before its history (10.4), and from where it may come (8.7)."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import cache, partial
from itertools import islice, takewhile

from dayloom.engine.core.work import Reading
from dayloom.engine.memory.cues import Cues, read_cues
from dayloom.engine.memory.matching import Place, Scores, Source, match
from dayloom.formats.parts import quote_in
from dayloom.formats.terms import terms
from dayloom.life.chat import Chat
from dayloom.life.presence import named
from dayloom.life.walltime import at_minute, local, local_day
from dayloom.store import chats, days, word_index, word_search
from dayloom.store.messages import Said, read_parts
from dayloom.writing.budget import Budget
from dayloom.writing.prompt import ModelLimits
from dayloom.writing.recalled import Recalled

MOST_MEMORIES, MOST_DAYS = 6, 3
LONGEST_QUOTE = 600
_CUE_LINES, _SAME_TALK = 3, timedelta(hours=1)
_MEMORY_WORTH = 1.5
"""A memory says in one line what took several messages."""
_SPEAKER_MEANT = 2.0
_LEAST_SHARE = 0.12
"""Of the best score. What falls below it would only distract."""

_Ranked = list[tuple[float, Recalled]]


def recall(
    reading: Reading,
    chat: Chat,
    character_id: int,
    history: Sequence[Said],
    *,
    about: str = "",
    known: Container[int] = (),
) -> tuple[Recalled, ...]:
    """What bears on the end of `history`, or on what a check-in is `about`. Best first, and more than will fit.

    It may hold older lines of `history`, in case the prompt has no room for those there. `known` are the ids of
    memories that the prompt has anyway.
    """
    recollection = Recollection(reading, chat, character_id, history, about)
    answering = not about and bool(history) and history[-1].person is not None
    if not ((sources := recollection.sources) or answering) or (cues := recollection.cues()) is None:
        return ()
    lived = tuple(islice(_days_lived(reading, chat, character_id, cues), MOST_DAYS)) if answering else ()
    if not sources:
        return lived
    scores = match(reading.db, sources, cues, zone=reading.user.zone, seen_by=character_id)
    return *lived, *recollection.best(scores, known)


class Recollection:
    """What recall by words and by meaning share: where to look, what for, and reading what was found."""

    def __init__(self, reading: Reading, chat: Chat, character_id: int, history: Sequence[Said], about: str) -> None:
        self._reading, self.character_id = reading, character_id
        self._room = Budget.of(ModelLimits.of_first(reading.settings, "reply"), answer=0).prompt
        self.cues = cache(partial(_cues, reading, chat, character_id, history, about))
        self.sources = _sources(reading, chat, character_id, _before_the_shown(history, self._room))

    def best(self, scores: Scores, known: Container[int] = ()) -> list[Recalled]:
        if (cues := self.cues()) is None:
            return []
        most = min(max(self._room // 120, 16), 200)
        ranked = _memories(self._reading, self.character_id, scores.memories, known)
        ranked += _messages(self._reading, self.character_id, scores.messages, cues, most)
        ranked.sort(key=lambda pair: -pair[0])
        return [one for score, one in ranked if score >= ranked[0][0] * _LEAST_SHARE]


def _cues(reading: Reading, chat: Chat, character_id: int, history: Sequence[Said], about: str) -> Cues | None:
    # A check-in with a subject is not about whatever was said last.
    recent = () if about else history[: -_CUE_LINES - 1 : -1]
    last = [line for line in recent if history[-1].at - line.at < _SAME_TALK]
    newest_first = [_with_quote(line) for line in last]
    unanswered = sum(1 for _ in takewhile(lambda line: line.character_id != character_id, last))
    count = unanswered or _CUE_LINES
    # These two are in nearly every memory of the user's, so naming them brings nothing to mind.
    names = f"{reading.user.preferences.name} {reading.character(character_id).name}" if chat.users_own else ""
    latest = "\n".join((about, *newest_first[:count]))
    return read_cues(latest, newest_first[count:], local_day(reading.now, reading.user.zone), ignoring=terms(names))


def _with_quote(line: Said) -> str:
    """In "and this one?" it is the quote that says what is meant."""
    quote = quote_in(read_parts(line.parts))
    return f"{line.text}\n{quote.text[:LONGEST_QUOTE]}" if quote else line.text


def _before_the_shown(history: Sequence[Said], room: int) -> int:
    """The last number before those lines that are sure to fit the prompt, in whatever language."""
    room = room // 4
    for line in reversed(history[:-1]):
        if (room := room - len(line.text) - 10) < 0:
            return line.number
    return max(min((line.number for line in history), default=0) - 1, 0)


def _sources(reading: Reading, chat: Chat, character_id: int, last: int) -> list[Source]:
    """The user's own chats with a character share what was said. A room or a guest has only its own."""
    ends = {chat.id: last}
    if chat.users_own:
        others = sorted(chats.with_member(reading.db, character_id, deleted_too=True), key=lambda other: -other.id)
        ends |= {other.id: other.messages for other in others if other.users_own and other.id != chat.id}
    indexes = word_index.of_member(reading.db, character_id)
    return [
        Source(id, end, index.salt, index.words_up_to) if (index := indexes.get(id)) else Source(id, end)
        for id, end in ends.items()
        if end or id in indexes
    ]


def _best(scores: Mapping[Place, float], most: int) -> list[Place]:
    """Of equals, the newer."""
    return sorted(scores, key=lambda place: (scores[place], place), reverse=True)[:most]


def _memories(reading: Reading, character_id: int, scores: Mapping[Place, float], known: Container[int]) -> _Ranked:
    best = _best({place: score for place, score in scores.items() if place[1] not in known}, MOST_MEMORIES)
    found = {one.id: one for one in word_search.memories_with(reading.db, [id for _, id in best])} if best else {}
    ranked = []
    for chat_id, id in best:
        if memory := found.get(id):
            own = memory.character_id == character_id and not memory.told_by
            teller = "" if own else memory.told_by or reading.character(memory.character_id).name
            one = Recalled(memory.kind, local(memory.at, reading.user.zone), memory.text, teller, chat_id, memory_id=id)
            ranked.append((scores[chat_id, id] * _MEMORY_WORTH, one))
    return ranked


def _messages(reading: Reading, character_id: int, scores: Mapping[Place, float], cues: Cues, most: int) -> _Ranked:
    numbers = defaultdict(list)
    for chat_id, number in _best(scores, most * 3 // 2):
        numbers[chat_id].append(number)
    lines = [
        line
        for chat_id, some in numbers.items()
        for line in word_search.numbered_messages(reading.db, chat_id, some, seen_by=character_id)
    ]
    own_name = reading.character(character_id).name
    speakers = {line.speaker for line in lines}
    meant = {name for name in speakers if name != own_name and not cues.names.isdisjoint(terms(name))}
    if cues.whose:
        meant |= {line.speaker for line in lines if (line.character_id == character_id) == (cues.whose == "own")}
    elif not cues.names.isdisjoint(terms(own_name)):  # Beside "my", their name is only how they are addressed.
        meant.add(own_name)
    by_place = {line[:2]: line for line in lines}
    final = {at: scores[at] * (_SPEAKER_MEANT if line.speaker in meant else 1) for at, line in by_place.items()}
    ranked = []
    for place in _best(final, most):
        line = by_place[place]
        at, text = local(line.at, reading.user.zone), _quote(line.text, cues)
        ranked.append((final[place], Recalled("message", at, text, line.speaker, *place)))
    return ranked


def _quote(text: str, cues: Cues) -> str:
    """Of a long message, the stretch with most of the words in it."""
    if len(text) <= LONGEST_QUOTE:
        return text
    lower = text.lower()
    # A stem's last letter may be one that the word does not have: "happi".
    found = sorted(at for term in cues.weights if (at := lower.find(term[:-1] if len(term) > 4 else term)) >= 0)
    first = max(found, key=lambda at: sum(at <= other < at + LONGEST_QUOTE // 2 for other in found), default=0)
    start = min(max(first - LONGEST_QUOTE // 3, 0), len(text) - LONGEST_QUOTE)
    end = start + LONGEST_QUOTE
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


def _days_lived(reading: Reading, chat: Chat, character_id: int, cues: Cues) -> Iterator[Recalled]:
    """Only when they are asked about those days: a model recites whatever it is told of its life (8.4)."""
    if not cues.asks or cues.whose == "theirs":
        return
    for first, last in cues.days:
        if (length := (last - first).days + 1) <= 7:
            for offset in range(length):
                yield from _day_lived(reading, chat, character_id, last - timedelta(offset))


def _day_lived(reading: Reading, chat: Chat, character_id: int, day: date) -> Iterator[Recalled]:
    member = reading.character(character_id)
    start, end = at_minute(day, 0, member.zone), at_minute(day + timedelta(1), 0, member.zone)
    lived = (*days.lived_between(reading.db, character_id, start, end), *reading.projected(character_id).lived)
    awake = (one.entry for one in lived if one.entry.kind != "sleep" and start <= one.entry.start < end)
    told = (entry for entry in awake if chat.users_own or not entry.private)
    if done := dict.fromkeys(filter(None, (named(member, entry, schedules=chat.options.schedules) for entry in told))):
        yield Recalled("day", local(start, member.zone), "; ".join(done)[:LONGEST_QUOTE])
