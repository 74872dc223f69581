"""Finding out whether a model sees. Some servers refuse a picture, and some drop it and let the model guess."""

import io
import re
import secrets
from dataclasses import dataclass

from dayloom.writing.answers import without_reasoning
from dayloom.writing.prompt import Answer, Prompt, Turn

# Not red or blue, which are what a model guesses.
_COLOURS = {"green": (0, 170, 0), "yellow": (255, 230, 0), "purple": (130, 0, 190), "orange": (255, 130, 0)}
_ROUNDS = 2
"""A blind model would have to guess twice."""


@dataclass(frozen=True, slots=True)
class SightTest:
    colour: str

    @property
    def prompt(self) -> Prompt:
        from PIL import Image

        Image.new("RGB", (224, 224), _COLOURS[self.colour]).save(file := io.BytesIO(), "JPEG")
        question = Turn("user", "What colour is this picture? Answer in one English word.", (file.getvalue(),))
        return Prompt("test", "", (question,), max_tokens=32, temperature=0)

    def passed_by(self, answer: Answer) -> bool:
        words = re.findall("[a-z]+", without_reasoning(answer.text).lower())
        return _COLOURS.keys() & words == {self.colour}


def sight_tests() -> list[SightTest]:
    return [SightTest(colour) for colour in secrets.SystemRandom().sample(list(_COLOURS), _ROUNDS)]
