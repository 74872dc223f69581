"""Makes text fit a model's context, without knowing its tokenizer."""

import math
import string
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from dayloom.writing.prompt import ModelLimits

SMALL_PROMPT = 1800
"""The most that a weak model is given: it reads slowly, and loses the thread of more."""

PICTURE_TOKENS = 1100
"""About the most that the large services count for a picture of the size that we show them."""

_CHARACTERS_PER_TOKEN = 3.5
_LETTERS = (string.ascii_letters + " ").encode()
_ASCII = bytes(range(128))
_CHAT_FORMAT = 16
_GAP = " … "


@dataclass(frozen=True, slots=True)
class Budget:
    prompt: int
    """Tokens for the prompt."""
    answer: int
    small: bool

    @staticmethod
    def of(limits: ModelLimits, answer: int) -> "Budget":
        answer = min(answer, limits.context_size // 3)
        room = limits.context_size - answer - _CHAT_FORMAT
        return Budget(min(room, SMALL_PROMPT) if limits.small else room, answer, limits.small)

    @property
    def most_characters(self) -> int:
        """No longer text can fit, so there is no need to look at more."""
        return math.ceil(self.prompt * _CHARACTERS_PER_TOKEN)

    def tokens(self, text: str) -> int:
        """An estimate that errs high on prose. Weak models know little but English, and spell the rest byte by byte."""
        data = text.encode(errors="replace")
        others = data.translate(None, _LETTERS)
        foreign = len(others.translate(None, _ASCII))
        saved = 0 if self.small else foreign // 2
        return math.ceil((len(data) - len(others)) / _CHARACTERS_PER_TOKEN) + len(others) - saved

    def head(self, text: str, limit: int) -> str:
        """As much of the start as fits."""
        return self._cut(text, limit, lambda length: shorten(text, length))

    def ends(self, text: str, limit: int) -> str:
        """Both ends of a message: the question is as often after a long paste as before it."""
        return self._cut(text, limit, lambda length: text[: length // 2] + _GAP + text[len(text) - length // 2 :])

    def fill(
        self,
        write: Callable[..., str],
        parts: Mapping[str, str],
        limit: int,
        favour: str = "",
        cuts: Mapping[str, Callable[[int], str]] | None = None,
    ) -> str:
        """`write(**parts)`, the longest parts being shortened until it fits. The favoured one gets a triple share.

        A part loses its end, unless `cuts` has a way of its own to fit it into so many tokens.
        """
        text = write(**parts)
        if (excess := self.tokens(text) - limit) <= 0:
            return text
        sizes = {name: self.tokens(part) for name, part in parts.items() if part}
        weights = {name: 3 if name == favour else 1 for name in sizes}
        room, fitted = sum(sizes.values()) - excess - len(sizes), dict(parts)
        for name in sorted(sizes, key=lambda name: sizes[name] / weights[name]):
            share = room * weights[name] // sum(weights.values())
            fitted[name] = cuts[name](share) if cuts and name in cuts else self.head(parts[name], share)
            room -= self.tokens(fitted[name])
            del weights[name]
        return write(**fitted)

    def _cut(self, text: str, limit: int, cut: Callable[[int], str]) -> str:
        kept, length = text, len(text)
        while (size := self.tokens(kept)) > limit:
            length = min(length * limit // size, length * 19 // 20)
            if length < 2:
                return ""
            kept = cut(length)
        return kept


def shorten(text: str, length: int) -> str:
    """At most so many characters, ending at a whole word where there is one nearby."""
    if len(text) <= length:
        return text
    space = text.rfind(" ", length * 2 // 3, length)
    return text[: space if space > 0 else length - 1].rstrip(" ,;:") + "…"
