"""How things stand between them (10.8). It never rests on the person's absence."""

from collections.abc import Mapping

from dayloom.life.vitals import MOST_MOOD
from dayloom.writing.answers import phrase
from dayloom.writing.notes.absolute import with_dates
from dayloom.writing.notes.facts import as_quoted
from dayloom.writing.notes.naming import bare
from dayloom.writing.notes.prompt import NOTHING_BETWEEN
from dayloom.writing.notes.quotes import Quoted
from dayloom.writing.notes.values import Between, NotesBrief
from dayloom.writing.phrasebook import mentions
from dayloom.writing.sentences import sentences

_LONGEST_LINE = 160
_HURT_MOOD = -4


def noted_between(item: Mapping[str, object], quoted: Quoted, brief: NotesBrief) -> Between | str | None:
    line, mood = phrase(item.get("line"), _LONGEST_LINE), item.get("mood")
    if item.get("kind") == NOTHING_BETWEEN:
        return None
    if mentions(line, "speaks_of_absence"):
        return "how things stand rests on an absence"
    if mentions(line, "gives_order") or mentions(quoted.sentence, "gives_order"):
        return "how things stand is an order"
    if bare(line) == bare(brief.between):
        return None
    move = max(-MOST_MOOD, min(MOST_MOOD, mood)) if isinstance(mood, int) else 0
    return Between(with_dates(line, [quoted.said], brief.zone), move, (quoted.said.number,))


def overheard_between(brief: NotesBrief) -> Between | None:
    """For a weak model, which is not asked: a plain grievance, in the person's own words, until they make up."""
    found = None
    for said in brief.messages if not brief.room else ():
        if said.by != "person":
            continue
        if hurt := grievance_in(said.text):
            found = Between(as_quoted(said, hurt, brief.language, _LONGEST_LINE), _HURT_MOOD, (said.number,))
        elif (found or brief.between) and mentions(said.text, "makes_up"):
            found = Between("", 0, (said.number,))
    return found


def grievance_in(text: str) -> str:
    """The sentence that plainly says it, if one does."""
    return "" if mentions(text, "in_jest") else next(filter(_is_grievance, sentences(text)), "")


def _is_grievance(sentence: str) -> bool:
    unfit = mentions(sentence, "speaks_of_absence") or mentions(sentence, "gives_order")
    return mentions(sentence, "a_grievance") and not unfit
