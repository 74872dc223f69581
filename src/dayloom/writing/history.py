"""A chat's messages as the alternating turns of a prompt, with their times (10.1) and trimmed in blocks (9.1)."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import accumulate, groupby
from operator import itemgetter
from typing import Literal, NamedTuple

from dayloom.writing.briefs import HistoryLine
from dayloom.writing.budget import Budget
from dayloom.writing.prompt import Turn
from dayloom.writing.quoting import quote_mark
from dayloom.writing.wording import full_date, minutes_between

Said = tuple[Literal["user", "assistant"], str, tuple[bytes, ...]]
"""A role, a text, and the pictures that go with it."""

TURN_TOKENS = 6
_BLOCKS = (40, 20, 10, 5)
_MARKED_GAP_MINUTES = 60
_MARK_TOKENS = 26
_QUOTE_SHARE = 10
_STAGE_DIRECTION = re.compile(r"\*[^*\s]+(?: [^*\s]+){2,}\* ?")
_AS_THE_APP = re.compile(r"\[(?=Note|In reply to|[A-Z][a-z]+day \d\d? [A-Z][a-z]+ \d{4}, \d\d:\d\d\])")
_SILENT_OPENING = "…"
"""Stands before a greeting, since some servers refuse a chat that the assistant begins."""


class ShownHistory(NamedTuple):
    said: list[Said]
    numbers: set[int]
    """Of the messages in it."""


def spoken(line: HistoryLine, *, named: bool) -> str:
    """Where several speak, each line is named, and indented after its first so that nobody can pose as another."""
    # Only the app writes notes, times and quotes.
    text = _AS_THE_APP.sub("(", line.text)
    return f"{line.speaker}: " + text.replace("\n", "\n  ") if named else text


def time_marks(lines: Sequence[HistoryLine]) -> list[str]:
    """For each line, the time to show above it, if any. They are absolute, so that they never change."""
    return [_mark(line.at) if marked else "" for line, marked in zip(lines, _marked(lines), strict=True)]


def recent(
    lines: Sequence[HistoryLine], budget: Budget, room: int, pictures: Mapping[int, tuple[bytes, ...]], *, named: bool
) -> ShownHistory:
    """The latest lines that fit the room, each with the pictures that have its number."""
    texts = [spoken(line, named=named and not line.own) for line in lines]
    if budget.small:
        texts = [_unstaged(text) if line.own else text for line, text in zip(lines, texts, strict=True)]
    # The room for a quote must not change from one message to the next, or the start of the prompt would.
    texts = [
        quote_mark(line.quote, budget, budget.prompt // _QUOTE_SHARE) + text if line.quote and not line.own else text
        for line, text in zip(lines, texts, strict=True)
    ]
    room -= _MARK_TOKENS  # Whichever line comes first has one.
    longest, sizes = room * 2 // 3, [budget.tokens(text) for text in texts]
    costs = [
        min(size, longest) + TURN_TOKENS + _MARK_TOKENS * marked
        for size, marked in zip(sizes, _marked(lines), strict=True)
    ]
    start = _start(lines, fitting=max(1, sum(total <= room for total in accumulate(reversed(costs)))))
    lines, said = lines[start:], list[Said]()
    for line, mark, text, size in zip(lines, time_marks(lines), texts[start:], sizes[start:], strict=True):
        # A time is never in the character's own turn: a model writes as it sees itself write.
        if mark:
            said.append(("user", mark, ()))
        if text := budget.ends(text, longest) if size > longest else text:
            said.append(("assistant" if line.own else "user", text, pictures.get(line.number, ())))
    return ShownHistory(said, {line.number for line in lines})


def as_turns(said: list[Said]) -> tuple[Turn, ...]:
    """Neighbours who share a role share a turn."""
    if said[0][0] == "assistant":
        said = [("user", _SILENT_OPENING, ()), *said]
    turns = []
    for role, run in groupby(said, itemgetter(0)):
        _, texts, pictures = zip(*run, strict=True)
        turns.append(Turn(role, "\n".join(texts), sum(pictures, ())))
    return tuple(turns)


def _marked(lines: Sequence[HistoryLine]) -> Iterator[bool]:
    """The first of each day, and any after a gap."""
    last = None
    for line in lines:
        at = line.at
        yield at is not None and (
            last is None or at.date() != last.date() or minutes_between(last, at) >= _MARKED_GAP_MINUTES
        )
        last = at


def _mark(at: datetime | None) -> str:
    return f"[{full_date(at)}, {at:%H:%M}]" if at else ""


def _unstaged(text: str) -> str:
    """Shown a card's narrated greeting, a weak model narrates ever after, whatever it is told."""
    said, directions = _STAGE_DIRECTION.subn("", text)
    return (said.replace('"', "").strip(" ,\n") or text) if directions else text


def _start(lines: Sequence[HistoryLine], fitting: int) -> int:
    """A round number, so that the start stays put for many messages."""
    first = len(lines) - fitting
    if first <= 0:
        return 0
    for block in _BLOCKS:
        # A round number is worth at most two thirds of what would fit.
        for at in range(first, first + fitting * 2 // 3):
            if lines[at].number // block > lines[at - 1].number // block:
                return at
    return first
