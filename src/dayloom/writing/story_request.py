"""The part of a direction's prompt that asks for the day's story (11.1, 11.2, 11.5, 11.6)."""

from collections.abc import Iterator, Sequence
from typing import get_args

from dayloom.life.chance import draw
from dayloom.life.story.beats import MOST_MEANWHILE, MOST_TODAY
from dayloom.life.story.changes import EVENTS_SHOWN
from dayloom.life.story.values import EventPart, StoryEvent
from dayloom.writing.answers import list_schema, object_schema
from dayloom.writing.briefs import DirectionBrief, StoryBrief
from dayloom.writing.budget import Budget, shorten
from dayloom.writing.character import not_of_the_user
from dayloom.writing.known import one_line
from dayloom.writing.macros import expand
from dayloom.writing.story_forms import Form, form_schema, forms
from dayloom.writing.wording import render

_LONGEST_LORE, _LONGEST_SEED = 600, 300
_FROM_LORE = 0.6
_AREAS = ("work", "home", "family", "a pastime", "food", "an animal", "a neighbour", "an outing", "money")
"""Left to itself, a weak model finds every storyline in the card's first line."""
_TEXT = {"type": "string"}


def story_parts(brief: DirectionBrief, budget: Budget) -> dict[str, str]:
    """Texts that may be shortened. A weak model is shown only what today's beats need, and writes of all it sees."""
    parts = dict.fromkeys(("lore", "people", "storylines", "ended", "beats"), "")
    if (told := brief.story) is None:
        return parts
    story, lore = told.story, _lore(brief, told, budget)
    if budget.small:
        return parts | {"beats": "\n".join(_form(brief, told, form, lore) for form in forms(brief, told))}
    storylines = (
        render("story", "storyline", line=line, events=_dated(story.events_in(line.id), brief), today=brief.now.date())
        for line in story.storylines
    )
    return parts | {
        "beats": "\n".join(render("story", "beat", beat=beat) for beat in told.beats),
        "lore": "\n".join(f"- {text}" for text in lore),
        "people": "\n".join(f"- {one.name}{': ' * bool(one.who)}{one.who}" for one in reversed(story.people)),
        "storylines": "\n".join(storylines),
        "ended": "; ".join(line.name for line in story.ended),
    }


def _form(brief: DirectionBrief, told: StoryBrief, form: Form, lore: Sequence[str]) -> str:
    line, from_lore = form.beat.storyline, lore and draw(told.seed, brief.now.date(), "lore") < _FROM_LORE
    area = _AREAS[int(draw(told.seed, brief.now.date(), "area") * len(_AREAS))]
    return render(
        "story",
        "form",
        form=form,
        name=brief.card.name,
        language=brief.language,
        events=told.story.events_in(line.id)[-EVENTS_SHOWN:] if line else (),
        source=shorten(lore[0], _LONGEST_SEED) if from_lore else area,
    )


def _dated(events: Sequence[StoryEvent], brief: DirectionBrief) -> list[tuple[object, str]]:
    return [(event.at.astimezone(brief.now.tzinfo).date(), event.text) for event in events[-EVENTS_SHOWN:]]


def _lore(brief: DirectionBrief, story: StoryBrief, budget: Budget) -> list[str]:
    """As much as could fit, in an order that changes daily, so that all of a large book gets its turn."""
    shuffled = sorted(enumerate(story.lore), key=lambda entry: draw(story.seed, brief.now.date(), entry[0]))

    def texts() -> Iterator[str]:
        room = budget.most_characters
        for _, text in shuffled:
            start = text[: 2 * _LONGEST_LORE]
            # A weak model would make the user the storyline's stranger, and the event would be dropped.
            start = not_of_the_user(start) if budget.small else start
            filled = expand(start, card=brief.card, user_name=brief.user_name, now=brief.now, seed=0)
            yield (line := shorten(one_line(filled), _LONGEST_LORE))
            if (room := room - len(line)) < 0:
                return

    return list(filter(None, texts()))


def story_schema(brief: DirectionBrief, *, small: bool) -> dict[str, object]:
    """It comes after the rest of the direction, which so cannot be written from it."""
    if (story := brief.story) is None:
        return {}
    if small:
        return {form.key: form_schema(form, brief) for form in forms(brief, story)}
    whole = {"type": "integer"}
    event = object_schema(
        line=_TEXT,
        people=list_schema(object_schema(name=_TEXT, who=_TEXT), 0, 4),
        happens=_TEXT,
        part={"type": "string", "enum": list(get_args(EventPart))},
        mood=whole,
        ends={"type": "boolean"},
        **({"as_asked": {"type": "boolean"}} if story.story.next else {}),
        **({"days_ago": whole} if story.days_away else {}),
    )
    return {"story": list_schema(event, 0, MOST_TODAY + MOST_MEANWHILE * bool(story.days_away))}
