"""The day's direction: asking for it, and checking the answer (6.1-6.3)."""

from dataclasses import dataclass
from functools import partial

from dayloom.formats.settings import Settings
from dayloom.i18n import Language, Text
from dayloom.life.story.values import StoryEvent
from dayloom.writing.answers import list_schema, object_schema, phrase, phrases, read_object
from dayloom.writing.briefs import DirectionBrief
from dayloom.writing.budget import Budget
from dayloom.writing.character import sketch, without_the_user
from dayloom.writing.festivals import festivals
from dayloom.writing.known import one_line
from dayloom.writing.notices import notice
from dayloom.writing.own_script import text_schema, words_pattern
from dayloom.writing.phrasebook import mentions
from dayloom.writing.prompt import Answer, ModelLimits, Prompt, Turn, UnusableAnswerError
from dayloom.writing.story_events import read_events
from dayloom.writing.story_request import story_parts, story_schema
from dayloom.writing.wording import part_of_day, render

LONGEST_THEME = 72
FEWEST_INTENTIONS, MOST_INTENTIONS = 3, 5
_FEW_FACTS = 2
_LONGEST_PROMPT = 6000
"""Tokens. A large lorebook would otherwise be paid for in full every day."""


@dataclass(frozen=True, slots=True)
class Proposal:
    theme: str
    intentions: tuple[str, ...]
    rhythm: str
    events: tuple[StoryEvent, ...] = ()


def direction_prompt(brief: DirectionBrief, settings: Settings) -> Prompt:
    limits = ModelLimits.of(settings, "direction")
    beats = len(brief.story.beats) if brief.story else 0
    budget = Budget.of(limits, 220 + 110 * beats if limits.small else 1000 + 600 * bool(beats))
    # Told of the user, a weak model has them in every plan and event.
    card = without_the_user(brief.card, budget) if limits.small else brief.card
    system = sketch("direction", card, brief.now, budget, brief.user_name)
    today = brief.now.date()
    met = brief.met_at.astimezone(brief.now.tzinfo).date() if brief.met_at else today
    write = partial(
        render,
        "direction",
        "request",
        brief=brief,
        name=brief.card.name,
        small=limits.small,
        festivals=festivals(today, brief.country),
        days_known=(today - met).days,
        years_known=today.year - met.year if (today.month, today.day) == (met.month, met.day) else 0,
    )
    waking = [each for each in brief.routine if each.activity and each.kind != "sleep"]
    # The routine goes without its times, which a model would copy into the answer.
    routine = (f"{each.activity} ({part_of_day(each.start)})" for each in waking)
    # A weak model makes the whole day of whatever it is told.
    facts = [fact for at, fact in enumerate(brief.facts) if not limits.small or fact.about_today or at < _FEW_FACTS]
    parts = {
        "routine": "; ".join(dict.fromkeys(routine)),
        "carried": "\n".join(render("direction", "carried", intention=each) for each in brief.carried),
        "facts": "\n".join(render("direction", "fact", fact=fact, text=one_line(fact.text)) for fact in facts),
        **story_parts(brief, budget),
    }
    request = budget.fill(write, parts, min(budget.prompt, _LONGEST_PROMPT) - budget.tokens(system), favour="beats")
    text = text_schema(words_pattern(brief.language, 24) if limits.small else None)
    most = FEWEST_INTENTIONS if limits.small else MOST_INTENTIONS
    story = story_schema(brief, small=limits.small)
    schema = object_schema(theme=text, intentions=list_schema(text, FEWEST_INTENTIONS, most), rhythm=text, **story)
    return Prompt("direction", system, (Turn("user", request),), budget.answer, 0.8, schema, brief=brief)


def read_direction(answer: Answer, brief: DirectionBrief | None = None) -> Proposal:
    """What is merely too long is shortened. A story that is missing or unusable leaves the day without an event."""
    data = read_object(answer)
    if not (theme := phrase(data.get("theme"), LONGEST_THEME)):
        raise UnusableAnswerError(Text("The direction has no theme."))
    intentions = phrases(data.get("intentions"), 120)[:MOST_INTENTIONS]
    if len(intentions) < FEWEST_INTENTIONS:
        raise UnusableAnswerError(Text("The direction has fewer than {limit} intentions.", limit=FEWEST_INTENTIONS))
    if not (rhythm := phrase(data.get("rhythm"), 200)):
        raise UnusableAnswerError(Text("The direction has no rhythm."))
    if any(mentions(text, "clock_time") for text in (theme, *intentions, rhythm)):
        raise UnusableAnswerError(Text("The direction names a clock time."))
    return Proposal(theme, intentions, rhythm, read_events(data, brief, (theme, *intentions, rhythm)) if brief else ())


def fallback_direction(language: Language, theme: str | None) -> Proposal:
    intentions = tuple(notice("fallback_intentions", language).split("\n"))
    return Proposal(theme or notice("fallback_theme", language), intentions, notice("fallback_rhythm", language))
