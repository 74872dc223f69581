"""Characters as the models that an app can choose: "Mira@3"."""

import re

from dayloom.engine.core.work import Reading
from dayloom.errors import NotFoundError
from dayloom.i18n import Text
from dayloom.life.character import Character
from dayloom.life.words import fold
from dayloom.store import characters

_NUMBERED = re.compile(r".*@([0-9]{1,9})", re.DOTALL)


class NoSuchModelError(NotFoundError):
    def __init__(self, model: str) -> None:
        super().__init__(
            Text("No character of yours is named {model}. Choose one from the list of models.", model=repr(model[:100]))
        )


def model_id(character: Character) -> str:
    return f"{character.name}@{character.id}"


def character_named(reading: Reading, model: str) -> Character:
    """The number decides, so that an app's setting outlives a new name. A bare name will do if only one has it."""
    if numbered := _NUMBERED.fullmatch(model):
        try:
            return reading.character(int(numbered[1]))
        except NotFoundError:
            raise NoSuchModelError(model) from None
    named = [one for one in characters.all_of(reading.db, reading.user) if fold(one.name) == fold(model.strip())]
    if len(named) != 1:
        raise NoSuchModelError(model)
    return named[0]
