"""Finds in a text the kinds of phrase that templates/phrases.toml lists."""

import re
import tomllib
from functools import cache
from typing import Literal

import regex

from dayloom.life.words import fold
from dayloom.writing.wording import TEMPLATES

Phrase = Literal[
    "asks_what_now",
    "asks_about_day",
    "asks_for_news",
    "asks_time",
    "asks_what_to_eat",
    "a_food_allergy",
    "asks_about_plans",
    "clock_time",
    "goodnight",
    "asks_for_quiet",
    "leaving",
    "pressure",
    "blunt_pressure",
    "third_person",
    "reproach",
    "plea",
    "thinking_heading",
    "thinking_opener",
    "thinking_of_user",
    "thinking_of_reply",
    "addresses_someone",
    "asks_to_recall",
    "of_oneself",
    "gives_order",
    "speaks_of_absence",
    "called_off",
    "told_as_past",
    "has_begun",
    "a_new_circumstance",
    "tells_of_change",
    "a_grievance",
    "in_jest",
    "makes_up",
    "looks_ahead",
    "moved",
    "same_time",
    "weather",
    "habit",
    "a_trait",
    "a_circumstance",
    "an_introduction",
    "names_the_talk",
    "only_maybe",
    "only_a_wish",
    "of_the_listener",
    "of_another",
    "takes_part",
    "names_another",
    "the_user",
    "grave",
    "goes_away",
    "until",
]

_SPACES = re.compile(r"[^\S\n]+")


def mentions(text: str, phrase: Phrase) -> bool:
    plain = _SPACES.sub(" ", fold(text).replace("’", "'"))
    return _pattern(phrase).search(plain) is not None


@cache
def _pattern(phrase: Phrase) -> regex.Pattern[str]:
    """`re` cannot look behind over a varying length, which finding a clause's subject needs."""
    book = tomllib.loads((TEMPLATES / "phrases.toml").read_text(encoding="utf-8"))

    def source(name: str) -> str:
        written = book["words"].get(name) or "|".join(map(_words_first, book["phrases"][name]))
        return re.sub(r"<(\w+)>", lambda inner: f"(?:{source(inner[1])})", written)

    return regex.compile(source(phrase), regex.MULTILINE)


def _words_first(phrase: str) -> str:
    """Looking back for the subject is slow, so it is done only where the words are."""
    return f"(?={phrase.removeprefix('<of_you>')}){phrase}" if phrase.startswith("<of_you>") else phrase
