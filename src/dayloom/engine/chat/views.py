"""What these queries answer with. These are the shapes of the HTTP API too, so a field once added is promised."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from dayloom.engine.character.views import CharacterSummary
from dayloom.engine.core.views import Usage, View
from dayloom.formats.parts import CharacterReaction, MessagePart
from dayloom.formats.remarks import Remark
from dayloom.i18n import Translated
from dayloom.life.chat import ChatKind
from dayloom.life.verdicts import Rule
from dayloom.store.messages import Delivery, MessageKind

Wake = Literal["always", "never"]


class Bubble(View):
    text: str
    pause: float
    """Seconds of typing to show before it."""


class Message(View):
    id: int
    chat_id: int
    kind: MessageKind
    ai: bool
    """Written by a character."""
    character_id: int | None
    speaker: str
    text: str
    bubbles: list[Bubble]
    at: datetime
    reason: str | None
    """Why a check-in or a notice was sent."""
    reaction: str | None
    """The user's."""
    has_prompt: bool
    delivery: Delivery | None
    """To another platform."""
    hidden: bool = False
    """Shown, but never in a prompt, as it was in the chat that it was imported from."""
    key: str | None = None
    """The `Idempotency-Key` that it was sent with."""
    subject: str | None = None
    """What a check-in is about."""
    parts: list[MessagePart] = Field(default_factory=list)
    """What it holds beside its text: a quote, pictures, voice notes, a sticker."""
    attachments: list[str] = Field(default_factory=list)
    """The ids of the files among its parts."""
    reply_to: int | None = None
    """The id of the message that it quotes."""
    reactions: list[CharacterReaction] = Field(default_factory=list)
    """Those of characters, to a person's message."""
    alternatives: list[str] = Field(default_factory=list)
    """All its wordings, oldest first. `text` is one of them."""
    chosen: int = 0
    """The place of `text` in `alternatives`, from 0."""


class Messages(View):
    items: list[Message]
    """Oldest first."""
    more: bool
    """There are others beyond these, in the direction that was asked for."""


class PromptTurn(View):
    role: Literal["system", "user", "assistant"]
    text: str
    recalled: list[str] = []  # noqa: RUF012
    """The stretches of `text` that were recalled from further back."""


class MessagePrompt(View):
    turns: list[PromptTurn]


class Failure(View):
    cause: str
    """Why the model gave no answer; `empty`, `repeat` or `pressure` for one that could not be sent; or `stopped`."""
    message: Translated
    retry_at: datetime | None = None
    """When it is tried again by itself. Null: only on Retry, a new message or a change of the model settings."""


class Chat(View):
    id: int
    kind: ChatKind
    title: str
    """The one that was set, else the members' names."""
    characters: list[CharacterSummary]
    unread: int
    last_message: Message | None
    typing: list[int]
    """The characters who are writing a reply."""
    reply_owed: bool
    reply_at: datetime | None
    """When the next owed reply is due; null if it has no time, as under an Offline override."""
    failure: Failure | None
    """Why an owed reply has stalled."""
    muted: bool
    autonomous: bool
    cap: int | None
    schedules: bool
    schedule_updates: bool
    exchanges: bool
    wake: Wake
    life_updates: bool
    reply_rate: int | None
    """In a room, how often they join other talk; 0 is never, and null follows the settings."""
    own_pipeline: bool
    """A program gives the words of its replies and check-ins, and Dayloom writes none."""
    external: bool
    """It lives on another platform."""
    remarks: list[Remark] = Field(default_factory=list)
    """Only in the answer to an import: what was left out, or is kept but has no effect."""


class Outlook(View):
    next: Literal["reply", "check_in", "exchange"] | None
    """What comes next if the user stays silent."""
    character_id: int | None
    at: datetime | None
    reason: str | None
    """Why it would be sent: `reply`, `exchange`, `promise`, `follow_up`, `plan`, `check_in` or a moment."""
    subject: str | None = None
    """What a check-in would be about."""
    held_by: Rule | None
    """The last rule that it waits for or, with nothing coming, the rule that keeps the chat quiet."""
    held_until: datetime | None
    check_ins: Usage
    """Today's, in this chat."""
    text: str
    """All this in plain words, in the user's language and zone."""
    failure: Failure | None = None
    """Why the last check-in could not be written."""
