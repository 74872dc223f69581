"""What a person types into the search of their messages, and where a text has it.

Every typed word must occur, in any order. Recall leaves common words out (formats/terms.py); here none is.

    kitt            the start of a word
    kittens         or another form of it: kitten
    d               one letter is a whole word
    猫  고양이가      anywhere in a run of Chinese or Korean, and without a Korean particle
    🐈  :)          an emoji; punctuation only if it is typed by itself
    "thank you"     these words, whole and in this order
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from dayloom.formats.terms import HAN, HANGUL, beginnings_of, korean_stem, plain, stem_of

LONGEST_KEY = 8
"""Letters. Longer words that begin alike are told apart when their messages are read."""

_LETTER = f"[^\\W_{HAN}{HANGUL}]"
_UNITS = re.compile(f"([{HAN}{HANGUL}]+)|({_LETTER}+)|(\\S)")
_TYPED = re.compile(r'["“”]([^"“”]+)["“”]|(\S+)')
_STYLES = re.compile("[\ufe0e\ufe0f]")
"""They only choose how an emoji is drawn."""

Span = tuple[int, int]


class Lookup(NamedTuple):
    """What the index must have of a message for it to be worth reading."""

    key: str
    begins: bool = False
    """A longer key that begins so will do."""
    stem: str | None = None
    """So will this term of recall's."""


@dataclass(frozen=True, slots=True)
class SoughtWord:
    pattern: re.Pattern[str]
    lookups: tuple[Lookup, ...]

    def spans(self, folded: str) -> Iterator[Span]:
        for found in self.pattern.finditer(folded):
            if not found.lastgroup or stem_of(found[0]) == self.lookups[0].stem:
                yield found.span()


def searchable(text: str) -> str:
    return text.lower() if text.isascii() else _STYLES.sub("", plain(text))


def search_keys(text: str) -> set[str]:
    """Each word and symbol; and where no space divides words, each character with the next."""
    keys = set()
    for run, word, symbol in _UNITS.findall(searchable(text)):
        keys.update([run[at : at + 2] for at in range(len(run))] if run else [word[:LONGEST_KEY] or symbol])
    return keys


def read_search(typed: str) -> list[SoughtWord]:
    pieces = dict.fromkeys(_TYPED.findall(searchable(typed)))
    return [_sought(piece, exact=bool(phrase)) for phrase, word in pieces if (piece := (phrase or word).strip())]


def has_all(text: str, sought: Sequence[SoughtWord]) -> bool:
    folded = searchable(text)
    return all(next(word.spans(folded), None) for word in sought)


def spans_in(text: str, sought: Sequence[SoughtWord]) -> list[Span]:
    """In order, and in `text` itself, which must be in NFC. They may overlap."""
    folded = searchable(text)
    spans = sorted(span for word in sought for span in word.spans(folded))
    if text.isascii():
        return spans
    # Folding may give a character several, or none.
    origins = [at for at, character in enumerate(text) for _ in range(_folded_length(character))]
    origins += [len(text)] * (len(folded) - len(origins) + 1)
    return [(origins[start], max(origins[end], origins[end - 1] + 1)) for start, end in spans]


@lru_cache(maxsize=4096)
def _folded_length(character: str) -> int:
    return len(searchable(character))


def _sought(piece: str, *, exact: bool) -> SoughtWord:
    units = _UNITS.findall(piece)
    if all(symbol for *_, symbol in units):
        return SoughtWord(re.compile(re.escape(piece)), tuple(Lookup(symbol) for *_, symbol in units))
    # "kitten?" asks for the kitten. Of the symbols beside a word, only emoji count.
    telling = [unit for unit in units if not unit[2] or unicodedata.category(unit[2]) == "So"]
    run, word, _ = telling[0]
    if len(telling) == 1 and not exact:
        if run and len(stem := korean_stem(run)) > 1:
            return SoughtWord(re.compile(f"{stem}(?:{run[len(stem) :]})?"), tuple(_in_run(stem)))
        if len(word) > 1:
            return _in_any_form(word)
    return _in_a_row(telling, open_ended=not exact)


def _in_any_form(word: str) -> SoughtWord:
    stem = stem_of(word)
    others = f"|(?P<other_form>(?:{'|'.join(beginnings_of(stem))}){_LETTER}*)" if stem else ""
    pattern = re.compile(f"(?<!{_LETTER})(?:{word}{_LETTER}*{others})")
    return SoughtWord(pattern, (Lookup(word[:LONGEST_KEY], begins=True, stem=stem),))


def _in_a_row(units: Sequence[tuple[str, str, str]], *, open_ended: bool) -> SoughtWord:
    pattern, lookups = "", list[Lookup]()
    for place, (run, word, symbol) in enumerate(units, 1):
        begins, unit = open_ended and place == len(units) and len(word) > 1, re.escape(run or word or symbol)
        # The gap ends at the next unit and never gives way, or a row of one emoji would be tried in every division.
        pattern += rf"(?:(?!{unit})[\W_]){{0,8}}+" if pattern else ""
        pattern += f"(?<!{_LETTER}){unit}" + (f"{_LETTER}*" if begins else f"(?!{_LETTER})") if word else unit
        lookups += _in_run(run) if run else [Lookup(word[:LONGEST_KEY] or symbol, begins)]
    return SoughtWord(re.compile(pattern), tuple(lookups))


def _in_run(run: str) -> list[Lookup]:
    return [Lookup(run[at : at + 2]) for at in range(len(run) - 1)] or [Lookup(run, begins=True)]
