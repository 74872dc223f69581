"""Searching one chat, or all of a user's. formats/searching.py says what matches.

Each chat gives its matches from the newest back, and those are merged by their times. So a page costs about the same
however many matches there are, and a chat that was imported today takes its place by when it was written.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import datetime
from heapq import merge
from itertools import islice
from typing import Literal

from dayloom.engine.core.views import View
from dayloom.engine.core.work import Reading
from dayloom.errors import InputError
from dayloom.formats.parts import in_words
from dayloom.formats.searching import SoughtWord, has_all, read_search, spans_in
from dayloom.formats.text import storable
from dayloom.i18n import Text
from dayloom.store import message_search
from dayloom.store.message_search import Candidate
from dayloom.store.messages import MessageKind, read_parts

LONGEST_SEARCH = 200
LARGEST_PAGE = 200
_MOST_LOOKUPS = 12
"""More would narrow the search no further."""
_EXCERPT, _LEAD = 140, 24
_CURSOR = re.compile(r"([0-9]{1,18})-([0-9]{1,18})")
_LABEL = re.compile(r"^\[[a-z ]+:? ?(.*)\]\n$", re.DOTALL)


class ExcerptPiece(View):
    text: str
    found: bool
    """It is one of the words that were sought."""


class FoundMessage(View):
    id: int
    chat_id: int
    kind: MessageKind
    character_id: int | None
    speaker: str
    at: datetime
    text: str
    holds: list[Literal["picture", "voice", "sticker"]]
    """The kinds of its parts. Their descriptions and transcripts are searched too."""
    excerpt: list[ExcerptPiece]
    """One line from around the first match."""


class FoundMessages(View):
    items: list[FoundMessage]
    """Newest first."""
    more: bool
    cursor: str | None
    """Gives the next page, if there is one."""


def search(
    reading: Reading, typed: str, *, chat_id: int | None = None, cursor: str = "", limit: int = 30
) -> FoundMessages:
    if len(typed) > LONGEST_SEARCH:
        raise InputError(Text("A search may be at most {limit} characters.", limit=LONGEST_SEARCH), field="q")
    only, reached = None if chat_id is None else reading.chat(chat_id).id, _read_cursor(cursor)
    if not (sought := read_search(storable(typed))):
        return FoundMessages(items=[], more=False, cursor=None)
    lookups = list(dict.fromkeys(lookup for word in sought for lookup in word.lookups))[:_MOST_LOOKUPS]
    likely = message_search.candidates(reading.db, reading.user.id, only, lookups, before=reached, wanted=limit)
    matches = ((message for message in chat if has_all(message.text, sought)) for chat in likely)
    newest_first = merge(*matches, key=lambda message: (message.at, message.id), reverse=True)
    found = list(islice(newest_first, limit + 1))
    page, more = found[:limit], len(found) > limit
    reached |= {message.chat_id: message.id for message in page}
    return FoundMessages(
        items=[_view(message, sought) for message in page],
        more=more,
        cursor="_".join(f"{chat}-{id}" for chat, id in reached.items()) if more else None,
    )


def _read_cursor(cursor: str) -> dict[int, int]:
    """By chat, the last message that has been given. New and deleted messages shift nothing."""
    places = [_CURSOR.fullmatch(place) for place in cursor.split("_")] if cursor else []
    if not all(places):
        raise InputError(Text("This is not a cursor that a search gave."), field="cursor")
    return {int(place[1]): int(place[2]) for place in places if place}


def _view(message: Candidate, sought: Sequence[SoughtWord]) -> FoundMessage:
    parts = [part for part in read_parts(message.parts) if part.type != "quote"]
    text = message.text.removeprefix(in_words(parts))
    # The labels of parts are for a model, and in English.
    shown = " · ".join(filter(None, (*(_LABEL.sub(r"\1", in_words([part])) for part in parts), text)))
    return FoundMessage(
        id=message.id,
        chat_id=message.chat_id,
        kind=message.kind,
        character_id=message.character_id,
        speaker=message.speaker,
        at=message.at,
        text=text,
        holds=list(dict.fromkeys(part.type for part in parts)),
        excerpt=[ExcerptPiece(text=piece, found=found) for piece, found in _excerpt(shown, sought) if piece],
    )


def _excerpt(text: str, sought: Sequence[SoughtWord]) -> Iterator[tuple[str, bool]]:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    spans = spans_in(text, sought)
    first = spans[0][0] if spans else 0
    # A narrow screen shows only the start of it, so the match comes early. It begins with a whole word if it can.
    at = max(0, first - _LEAD)
    at = at and (text.find(" ", at, first) + 1 or at)
    end = at + _EXCERPT
    yield "…" * (at > 0), False
    for start, stop in spans:
        if start < end and stop > at:
            yield text[at:start], False
            yield text[max(at, start) : min(stop, end)], True
            at = stop
    yield text[at:end] + "…" * (end < len(text)), False
