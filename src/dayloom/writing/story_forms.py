"""A weak model's part in a story: for each beat, it finishes one sentence that code has begun.

Only told how a storyline should go, it solves every problem on the second day.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import count
from typing import Any, NamedTuple

from dayloom.i18n import Language
from dayloom.life.chance import draw
from dayloom.life.story.beats import Beat
from dayloom.life.story.values import LONGEST_NAME, LONGEST_TEXT, StoryPerson
from dayloom.life.words import contains_word
from dayloom.writing.answers import object_schema, phrase
from dayloom.writing.briefs import DirectionBrief, StoryBrief
from dayloom.writing.notes.days import find_days
from dayloom.writing.own_script import text_schema, was_cut, words_pattern
from dayloom.writing.wording import TEMPLATES

_PLAIN = re.compile(r"[A-Za-z0-9一-鿿가-힣 ,，'-]+")
"""What needs no escape in any server's patterns."""
_BEFORE_A_DAY = re.compile(r"(?: by| until)? $")
_AFTER_A_DAY = re.compile(r"^(?:'s|的|(?:은|는|에는?|도|까지|부터)\b)")
_TITLE = "(Dr|Mrs?|Ms|Prof|St)[.] "
"""Its full stop does not end the sentence."""
_LONGEST_IN_SCRIPT = 50
_KNOWN_FACE = 0.3


class Form(NamedTuple):
    key: str
    beat: Beat
    opening: str
    """Empty where the user has said what happens."""
    stranger: bool
    """The model makes someone up."""
    name: str
    """The stranger's, with which the opening begins. If it is empty, the model names them, and the opening follows."""
    people: tuple[StoryPerson, ...]


@cache
def _openings(language: Language) -> dict[str, Any]:
    every = tomllib.loads((TEMPLATES / "story_openings.toml").read_text(encoding="utf-8"))
    return dict(every.get(language) or every["en"])


def forms(brief: DirectionBrief, told: StoryBrief) -> Iterator[Form]:
    story, name, book = told.story, brief.card.nickname or brief.card.name, _openings(brief.language)
    for number, beat in zip(count(1), told.beats):
        key, line, how = f"event_{number}", beat.storyline, "well" if beat.goes_well else "badly"
        given = ""
        if line:
            people = tuple(one for one in story.people if one.name in line.people)
            openings = book[f"ends_{how}" if beat.ends else f"goes_{how}"]
        else:
            familiar = draw(told.seed, brief.now.date(), "who") < _KNOWN_FACE
            busy = {name for other in story.storylines for name in other.people}
            people = tuple(one for one in story.people if familiar and one.name not in busy)[:1]
            given = "" if people or beat.wish else _new_name(brief, told, key)
            openings = [("{other}" + book["between"]) * bool(people or given) + each for each in book[f"begins_{how}"]]
        other = people[0].name if people else given or book["someone"]
        filled = [each.format(name=name, other=other) for each in openings]
        # Of those least used lately, any.
        filled.sort(
            key=lambda each: (sum(each in e.text for e in story.events), draw(told.seed, brief.now.date(), each))
        )
        yield Form(key, beat, "" if beat.wish else filled[0], not (line or people), given, people)


def _new_name(brief: DirectionBrief, told: StoryBrief, key: str) -> str:
    """Empty for a language in which a weak model can think of one."""
    taken = " ".join((brief.user_name, brief.card.name, *(one.name for one in told.story.people)))
    names: list[str] = _openings(brief.language).get("names", [])
    return min(names, key=lambda name: (name in taken, draw(told.seed, brief.now.date(), key, name)), default="")


def form_schema(form: Form, brief: DirectionBrief) -> dict[str, object]:
    happens, text = text_schema(_sentence_pattern(form, brief.language)), text_schema(words_pattern(brief.language, 16))
    if form.beat.storyline:
        return object_schema(happens=happens)
    stranger = {"who": text} if form.name else {"name": text, "who": text}
    return object_schema(**(stranger if form.stranger else {}), happens=happens, line=text)


def _sentence_pattern(form: Form, language: Language) -> str | None:
    if not _PLAIN.fullmatch(form.opening):
        return None
    if language == "en":
        return f"{form.opening} [a-zA-Z]([a-zA-Z0-9 ,'-]|{_TITLE})+[.]"
    rest = words_pattern(language, _LONGEST_IN_SCRIPT)
    return rest and f"{form.opening} ?{rest}[。.]"


def filled_in(form: Form, item: Mapping[str, object], brief: DirectionBrief) -> Mapping[str, object]:
    """With the stranger's name in front, and with no "today" or "tomorrow": it is told on another day."""
    name, text = form.name or phrase(item.get("name"), LONGEST_NAME), phrase(item.get("happens"), LONGEST_TEXT)
    if was_cut(text.removeprefix(form.opening).lstrip(), _LONGEST_IN_SCRIPT):
        return {}  # It went round in circles. The next days' events would copy it, and a check-in would quote it.
    for words in sorted(find_days(text, brief.now), key=lambda words: -words.start):
        if words.day >= brief.now.date() and words.kind in ("relative", "week"):
            text = _BEFORE_A_DAY.sub("", text[: words.start]) + _AFTER_A_DAY.sub("", text[words.end :])
    if form.stranger and name and text and (text[:1].islower() or (form.opening and not contains_word(text, name))):
        text = f"{name}{_openings(brief.language)['between']}{text}"
    return {**item, "name": name if contains_word(text, name) else "", "happens": text}
