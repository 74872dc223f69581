"""Lining up the history that another app sends with what was recorded of it, so that nothing is recorded twice.

An app sends its whole history with each request, and no ids. So Dayloom keeps a *strand* for each of the app's chats:
the history as it was last seen, with the number of the message that each line became. A request is compared with the
strand that it has most in common with, and the differences are read so:

    where                 the strand has more             the request has more
    before all matches    trimmed by the app              older than our record, or examples
    between two           deleted, or edited              an injected note, or the edit
    after the last        swiped, retried or taken back   new talk

Deleting is the one thing that a later request cannot put right, so it needs good evidence. Without it the request
starts a strand of its own, as a new chat or a branch does, and the old one stays.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

AppRole = Literal["user", "assistant"]

MOST_LINES, MOST_STRANDS = 100, 8
MOST_DELETED = 10
"""Going back further is more likely a branch, or a stretch that is hidden from the prompt."""
MOST_MISSED = 20
_RECENT = 20
_MOST_ASIDES = 16
_COMPARED_LENGTH = 300
_ALIKE, _NEARLY_SAME, _TELLING_LENGTH = 0.6, 0.75, 15


class AppLine(NamedTuple):
    role: AppRole
    text: str

    @property
    def mark(self) -> int:
        """Apps tidy white space as they please."""
        return zlib.crc32(" ".join((self.role, *self.text.split())).encode())


class HeldLine(NamedTuple):
    """A line that the app holds. Its mark is of the app's words, so an edit or a deletion in Dayloom stays made."""

    role: AppRole
    mark: int
    number: int = 0
    """Of its message. 0 if it has none, or if that belongs to another strand."""
    ours: bool = False
    """Dayloom wrote it. Unlike a greeting or an example, it is in one chat only."""


@dataclass(frozen=True, slots=True)
class Strand:
    name: str = ""
    """The app's own for the chat, if it tells us."""
    lines: tuple[HeldLine, ...] = ()
    serial: int = 0


@dataclass(frozen=True, slots=True)
class AppRecord:
    """What the apps have of one chat."""

    strands: tuple[Strand, ...] = ()
    """The one that was used last comes first."""
    asides: tuple[int, ...] = ()
    """The marks of notes that an app sends in the user's role. They give themselves away by following the end."""
    closing: int = 0
    """The mark of the instruction that ended the last request for a reply."""
    unseen: tuple[int, ...] = ()
    """The numbers of messages that came by another way, such as check-ins, and that no app has had."""
    looked_up_to: int = 0

    def with_strand(self, strand: Strand) -> "AppRecord":
        others = (other for other in self.strands if other.serial != strand.serial)
        return replace(self, strands=(replace(strand, lines=strand.lines[-MOST_LINES:]), *others)[:MOST_STRANDS])

    def new_strand(self, name: str) -> Strand:
        return Strand(name, serial=max((strand.serial for strand in self.strands), default=0) + 1)


@dataclass(frozen=True, slots=True)
class AppTalk:
    lines: tuple[AppLine, ...]
    name: str = ""
    begun: str = ""
    """The app's words in the character's role that the answer is to follow: a prefill, or a reply to continue."""
    continues: bool = False
    """The app says that `begun` is a reply."""


@dataclass(slots=True)
class Alignment:
    strand: Strand
    """As the request has it. The lines that are `added` have no number yet."""
    asides: tuple[int, ...]
    edited: list[tuple[int, str]] = field(default_factory=list)
    deleted: list[int] = field(default_factory=list)
    added: list[tuple[int, AppLine]] = field(default_factory=list)
    """Each with its place in the strand."""
    older: list[tuple[int, AppLine]] = field(default_factory=list)
    """Said at some time before, in a chat that is new to us."""
    replaces: HeldLine | None = None
    """The reply whose place the answer takes. It is the strand's last line, and stays if no answer comes."""
    stem: str = ""
    """The words that the answer continues."""


_Pairs = list[tuple[int, int]]
"""Places in a strand and in a request that hold the same line, in order."""


def line_up(record: AppRecord, talk: AppTalk, texts: Mapping[int, str]) -> Alignment:
    """`texts` gives the words of messages by number, and is asked only of lines that differ."""
    lines = talk.lines[-MOST_LINES:]
    marked = [(line, line.mark) for line in lines]
    asides = (*record.asides, *_floating(record, lines, [mark for _, mark in marked]))[-_MOST_ASIDES:]
    marked = [pair for pair in marked if pair[1] not in asides] or marked
    lines, seen = tuple(line for line, _ in marked), [HeldLine(line.role, mark) for line, mark in marked]
    strands = [replace(s, lines=tuple(held for held in s.lines if held.mark not in asides)) for s in record.strands]
    strand, pairs = _closest(strands, talk.name, lines, seen, texts)
    if strand is None:
        found = _afresh(record, talk, lines, seen, asides)
    else:
        found = _Comparison(strand, talk, lines, seen, texts).read(pairs, record, asides)
    if asides != record.asides:
        found.deleted += (held.number for held in record.strands[0].lines if held.mark in asides and held.number)
    return found


def last_from_user(lines: Sequence[AppLine | HeldLine]) -> range:
    """The places of the user's last run of lines."""
    end = len(lines) - sum(1 for _ in takewhile(lambda line: line.role != "user", reversed(lines)))
    return range(end - sum(1 for _ in takewhile(lambda line: line.role == "user", reversed(lines[:end]))), end)


def _floating(record: AppRecord, lines: Sequence[AppLine], marks: Sequence[int]) -> Iterator[int]:
    """It stood beside the user's last words, has left them, and stands beside the new ones."""
    held = record.strands[0].lines if record.strands else ()
    before, now = {held[at].mark for at in last_from_user(held)}, last_from_user(lines)
    if len(now) > 1 and not before.isdisjoint(marks[: now.start]):
        moved = [marks[at] for at in now if marks[at] in before and marks.count(marks[at]) == 1]
        yield from (mark for mark in moved if len(moved) < len(now) and mark not in record.asides)


def _closest(
    strands: Sequence[Strand], name: str, lines: Sequence[AppLine], seen: Sequence[HeldLine], texts: Mapping[int, str]
) -> tuple[Strand | None, _Pairs]:
    named = [strand for strand in strands if name and strand.name == name]
    best: tuple[Strand | None, _Pairs] = None, []
    for strand in named or strands:
        if best[0] and len({held.mark for held in strand.lines} & {held.mark for held in seen}) < 2:
            continue
        pairs = _pairs(strand.lines, seen)
        sure = any(strand.lines[at].ours for at, _ in pairs)
        likely = strand is strands[0] and strand.name in ("", name) and _asked_again(strand.lines, pairs, lines, texts)
        if (sure or likely or (named and pairs)) and (best[0] is None or len(pairs) > len(best[1])):
            best = strand, pairs
    return best


def _pairs(held: Sequence[HeldLine], seen: Sequence[HeldLine]) -> _Pairs:
    """The longest stretch first, so that one "ok" is told from another by its neighbours. Of equals, the latest."""
    backward = SequenceMatcher(None, [h.mark for h in held[::-1]], [s.mark for s in seen[::-1]], autojunk=False)
    blocks = backward.get_matching_blocks()
    return [(len(held) - 1 - a - k, len(seen) - 1 - b - k) for a, b, size in blocks for k in range(size)][::-1]


def _asked_again(held: Sequence[HeldLine], pairs: _Pairs, lines: Sequence[AppLine], texts: Mapping[int, str]) -> bool:
    """With no reply of ours to know it by, only the very last thing that was asked can be told from a new chat."""
    asked = last_from_user(held)
    if pairs and pairs[-1][0] - pairs[0][0] != len(pairs) - 1:
        return False
    if not asked or any(at in asked for at, _ in pairs):
        return bool(pairs)
    at, to = (pairs[-1][0] + 1, pairs[-1][1] + 1) if pairs else (0, 0)
    if at != asked.start or to != len(lines) - 1 or lines[to].role != "user" or len(lines[to].text) < _TELLING_LENGTH:
        return False
    return _likeness(texts.get(held[at].number, ""), lines[to].text) >= _NEARLY_SAME


def _afresh(
    record: AppRecord, talk: AppTalk, lines: Sequence[AppLine], seen: Sequence[HeldLine], asides: tuple[int, ...]
) -> Alignment:
    strand = next((s for s in record.strands if talk.name and s.name == talk.name), record.new_strand(talk.name))
    new = last_from_user(lines)
    start, placed = new.start if new.stop == len(lines) else len(lines), list(enumerate(lines))
    return Alignment(
        replace(strand, lines=tuple(seen)),
        asides,
        added=placed[start:][-MOST_MISSED:],
        older=placed[:start],
        stem=talk.begun if talk.continues else "",
    )


@dataclass(slots=True)
class _Comparison:
    strand: Strand
    talk: AppTalk
    lines: Sequence[AppLine]
    seen: list[HeldLine]
    """The request's lines. Each gets what the strand knows of it, as that is found."""
    texts: Mapping[int, str]

    def read(self, pairs: _Pairs, record: AppRecord, asides: tuple[int, ...]) -> Alignment:
        held, name = self.strand.lines, self.talk.name
        end, new_from = (pairs[-1][0] + 1, pairs[-1][1] + 1) if pairs else (0, 0)
        told_so = bool(name) and self.strand.name == name
        if not told_so and (self.strand.name or len(held) - end > MOST_DELETED):  # A branch.
            held = tuple(line._replace(number=0) for line in held[:end])
            self.strand = replace(record.new_strand(name), lines=held)
        found = Alignment(self.strand, asides)
        for at, to in pairs:
            self.seen[to] = held[at]
        trimmed = self._before(*pairs[0], found) if pairs else ()
        anchored = told_so
        for (at, to), (next_at, next_to) in pairwise(pairs):
            # Some apps keep the first lines of a chat and trim behind them.
            anchored = anchored or held[at].ours
            left = self._between(held[at + 1 : next_at], range(to + 1, next_to), found)
            if anchored and len(left) <= MOST_DELETED and (told_so or len(self.seen) - next_to <= _RECENT):
                found.deleted += (line.number for line in left if line.number)
        added = self._after(held[end:], new_from, found)
        found.added = [(len(trimmed) + to, self.lines[to]) for to in added[-MOST_MISSED:]]
        lines = (*trimmed, *self.seen, *([found.replaces] if found.replaces else ()))
        found.strand = replace(self.strand, name=name, lines=lines)
        return found

    def _before(self, at: int, to: int, found: Alignment) -> Sequence[HeldLine]:
        """Gives those that were trimmed, which come back when later ones are deleted."""
        held = self.strand.lines
        while at and to and self._is_alike(held[at - 1], self.lines[to - 1]):
            at, to = at - 1, to - 1
            if self.lines[to].text in self.texts.get(held[at].number, ""):  # Cut to fit, not edited.
                self.seen[to] = held[at]
            else:
                self._edit(held[at], to, found)
        return () if to else held[:at]

    def _between(self, held: Sequence[HeldLine], places: range, found: Alignment) -> list[HeldLine]:
        """Gives those that are gone."""
        in_step = [line.role for line in held] == [self.lines[to].role for to in places]
        gone, free = [], list(places[-_RECENT:])
        if len(held) > _RECENT:
            return list(held)
        for line in held:
            to = next((to for to in free if in_step or self._is_alike(line, self.lines[to])), None)
            if to is None:
                gone.append(line)
            else:
                self._edit(line, to, found)
                free = free[free.index(to) + 1 :]
        return gone

    def _after(self, held: Sequence[HeldLine], to: int, found: Alignment) -> range:
        """Gives the places of what is new."""
        left, same_question = list(held), True
        while left and to < len(self.lines) and left[0].role == (line := self.lines[to]).role:
            # Another wording of a reply is that reply. Other words of the user's are a new message, with a new time.
            if line.role == "user" and not self._is_alike(left[0], line):
                break
            self._edit(left.pop(0), to, found)
            to, same_question = to + 1, line.role != "user"
        talk, reply = self.talk, left[0] if left and left[0].role == "assistant" and to == len(self.lines) else None
        if talk.continues or (reply and talk.begun and self._is_alike(reply, AppLine("assistant", talk.begun))):
            found.stem = talk.begun
        if reply and (same_question or found.stem):
            found.replaces = left.pop(0)
        found.deleted += (line.number for line in left if line.number)
        return range(to, len(self.lines))

    def _edit(self, held: HeldLine, to: int, found: Alignment) -> None:
        self.seen[to] = held._replace(mark=self.seen[to].mark)
        if held.number:
            found.edited.append((held.number, self.lines[to].text))

    def _is_alike(self, held: HeldLine, line: AppLine) -> bool:
        if held.role != line.role:
            return False
        return held.mark == line.mark or _likeness(self.texts.get(held.number, ""), line.text) >= _ALIKE


def _likeness(one: str, other: str) -> float:
    one, other = one.strip(), other.strip()
    if min(len(one), len(other)) >= _TELLING_LENGTH and (one in other or other in one):
        return 1
    return SequenceMatcher(None, one[:_COMPARED_LENGTH], other[:_COMPARED_LENGTH], autojunk=False).ratio()
