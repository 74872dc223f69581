"""What the prompts about a character's life take from the card."""

from datetime import datetime
from functools import partial

from dayloom.formats.card import Card
from dayloom.writing.budget import Budget
from dayloom.writing.macros import expand
from dayloom.writing.sentences import sentences
from dayloom.writing.wording import render

_SMALL_SKETCH = 300
_SKETCH = 2000


def not_of_the_user(text: str) -> str:
    return "".join(one for one in sentences(text) if "{{user}}" not in one.lower())


def without_the_user(card: Card, budget: Budget) -> Card:
    """Less the sentences that speak of them, unless that is all of them."""

    def less(text: str) -> str:
        return not_of_the_user(text[: budget.most_characters]) or text

    return card.model_copy(update={"description": less(card.description), "personality": less(card.personality)})


def sketch(template: str, card: Card, now: datetime, budget: Budget, user_name: str = "a friend") -> str:
    """The template's system text, which says who the character is."""
    parts = {
        name: expand(text[: budget.most_characters], card=card, user_name=user_name, now=now, seed=0).strip()
        for name, text in (("description", card.description), ("personality", card.personality))
    }
    limit = min(_SMALL_SKETCH if budget.small else _SKETCH, budget.prompt // 4)
    return budget.fill(partial(render, template, "system", name=card.name), parts, limit, favour="description")
