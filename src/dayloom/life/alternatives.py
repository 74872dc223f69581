"""The wordings of one message, of which one is chosen (4.6).

The chosen one is the message itself, so whatever reads messages sees only that. The others are set aside here, each
with what it had committed its writer to.
"""

from dataclasses import dataclass, replace
from datetime import datetime

from dayloom.life.character import OwnOverride

MOST_ALTERNATIVES = 100
"""With the chosen one. Beyond it the oldest go."""


@dataclass(frozen=True, slots=True)
class Commitments:
    """What still stood of a wording's tags when it was set aside: not a promise that was kept, or cancelled."""

    promises: tuple[tuple[datetime, str], ...] = ()
    """When, and about what."""
    quiet_until: datetime | None = None
    status: OwnOverride | None = None


@dataclass(frozen=True, slots=True)
class Alternative:
    text: str
    reaction: str | None = None
    commitments: Commitments | None = None
    sticker: tuple[str, str | None] | None = None
    """Its words, and the id of its file."""
    reacted_with: str | None = None
    """The emoji that it put on the message that it answers."""


@dataclass(frozen=True, slots=True)
class Alternatives:
    before: tuple[Alternative, ...] = ()
    after: tuple[Alternative, ...] = ()
    dropped: int = 0

    @property
    def chosen(self) -> int:
        return len(self.before)

    @property
    def serial(self) -> int:
        """The place of the chosen one among all that there ever were."""
        return self.dropped + self.chosen

    def texts(self, chosen: str) -> list[str]:
        return [*(one.text for one in self.before), chosen, *(one.text for one in self.after)]

    def choosing(self, index: int, leaving: Alternative) -> tuple["Alternatives", Alternative]:
        """What is set aside now, and what becomes the message."""
        every = (*self.before, leaving, *self.after)
        return replace(self, before=every[:index], after=every[index + 1 :]), every[index]

    def adding(self, leaving: Alternative) -> "Alternatives":
        """A new one comes last, and is chosen."""
        every = (*self.before, leaving, *self.after)
        excess = max(0, len(every) + 1 - MOST_ALTERNATIVES)
        return Alternatives(every[excess:], (), self.dropped + excess)
