"""The command tags that a character may put in a message (3.3, 5.15, 5.18, 9.3, 12.4). The rules check their ranges."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from difflib import get_close_matches

from dayloom.formats.schedule import read_status
from dayloom.formats.times import read_duration
from dayloom.formats.when import When, read_when
from dayloom.life.character import Character
from dayloom.life.chat import Chat
from dayloom.life.routine import Status
from dayloom.life.words import fold
from dayloom.writing.briefs import TagName
from dayloom.writing.budget import shorten


@dataclass(frozen=True, slots=True)
class ScheduleUpdate:
    status: Status | None
    activity: str
    duration: timedelta


@dataclass(frozen=True, slots=True)
class PromiseTag:
    at: When | None
    """None if it cannot be read, which the person must be told."""
    about: str


@dataclass(frozen=True, slots=True)
class QuietTag:
    until: When
    """A length of zero ("now") lifts the quiet."""


@dataclass(frozen=True, slots=True)
class CrisisTag:
    """The model sees a risk of self-harm in what it answers."""


@dataclass(frozen=True, slots=True)
class ReactTag:
    emoji: str


@dataclass(frozen=True, slots=True)
class StickerTag:
    description: str
    """Exactly as their set has it."""


Tag = ScheduleUpdate | PromiseTag | QuietTag | CrisisTag | ReactTag | StickerTag

_DEFAULT_DURATION = timedelta(hours=1)
_LONGEST_TEXT = 120
# A tag that was never closed runs to the end of its line.
_TAG = re.compile(
    r"[ \t]?`?[\[【]\s{0,4}(schedule\\?[_ -]?update|promise|quiet)(?:\s{0,4}[:：]|(?=\s\w{1,12}=))"
    r"""((?:"[^"\n]{0,400}"|='.{0,400}?'(?!\w)|,\s{1,8}|[^\]】\n])*+)(?:[\]】]`?)?""",
    re.IGNORECASE,
)
_FIELD = re.compile(
    r"\b([a-z]{2,12})\s{0,4}[=:]\s{0,4}"
    r"""(?:["“]([^"”]{0,400})["”]|['‘](.{0,400}?)['’](?!\w)|((?:(?! \w{2,12}=)[^,，]){0,400}))""",
    re.IGNORECASE,
)
_CRISIS = re.compile(
    r"[ \t]?(?:`|\*\*)?[\[【]\s{0,4}crisis\s{0,4}(?:[:：][^\]】\n]{0,200})?(?:[\]】](?:`|\*\*)?|$)", re.IGNORECASE
)
_GESTURE = re.compile(
    r"[ \t]?`?[\[【]\s{0,4}(?:(?P<react>react(?:ion)?)|sticker)\s{0,4}[:：]"
    r"(?P<words>[^\]】\n]{0,200}+)(?:[\]】]`?(?!\()|$)",
    re.IGNORECASE,
)
_EMOJI = r"(?=\p{Extended_Pictographic}|\p{Regional_Indicator})\X"


def offered_tags(chat: Chat, member: Character, reason: str) -> tuple[TagName, ...]:
    """A status holds in every chat, so only the owner's own may set it. Only a reply makes a promise (3.3, 5.15)."""
    steers = chat.users_own and chat.options.schedule_updates and not member.life.user_override
    replies = reason == "reply"
    commits = replies and chat.kind != "room"
    allowed: dict[TagName, bool] = {"schedule_update": steers, "promise": commits, "quiet": commits, "crisis": replies}
    return tuple(tag for tag, is_allowed in allowed.items() if is_allowed)


def take_tags(text: str, allowed: tuple[str, ...], stickers: Sequence[str] = ()) -> tuple[str, tuple[Tag, ...]]:
    """The text without any tag, and those tags that are allowed and can be read."""
    text, flagged = _CRISIS.subn("", text)
    tags: list[Tag] = [CrisisTag()] if flagged and "crisis" in allowed else []
    tags += _gestures(text, allowed, stickers)
    text = _GESTURE.sub("", text)
    for found in _TAG.finditer(text):
        name = found[1].lower() if found[1][0] not in "sSſ" else "schedule_update"
        fields = {key.lower(): "".join(value).strip() for key, *value in _FIELD.findall(found[2])}
        if name in allowed and (tag := _read(name, fields)):
            tags.append(tag)
    rest = _TAG.sub("", text)
    # Taking one out can bring the halves of another together. Nothing after that is a message.
    joined = _TAG.search(rest) or _CRISIS.search(rest) or _GESTURE.search(rest)
    return rest[: joined.start()] if joined else rest, tuple(dict.fromkeys(tags))


def _gestures(text: str, allowed: tuple[str, ...], stickers: Sequence[str]) -> list[Tag]:
    """Only the first of each kind counts, so a model that loops costs nothing."""
    first: dict[str, str] = {}
    for found in _GESTURE.finditer(text):
        first.setdefault("react" if found["react"] else "sticker", found["words"])
    reaction = _reaction(first["react"]) if "react" in first and "react" in allowed else None
    sticker = _sticker(first["sticker"], stickers) if "sticker" in first and "sticker" in allowed else None
    return [tag for tag in (reaction, sticker) if tag]


def _reaction(words: str) -> ReactTag | None:
    import regex  # Few replies need it.

    emoji = regex.search(_EMOJI, words)
    return ReactTag(emoji[0]) if emoji and len(emoji[0]) <= 16 else None


def _sticker(words: str, stickers: Sequence[str]) -> StickerTag | None:
    by_words = {fold(each): each for each in stickers}
    closest = get_close_matches(fold(words).strip(' "“”'), by_words, n=1, cutoff=0.75)
    return StickerTag(by_words[closest[0]]) if closest else None


def _read(name: str, fields: dict[str, str]) -> Tag | None:
    if name == "promise":
        at = read_when(fields.get("at") or fields.get("in", ""))
        return PromiseTag(at, shorten(fields.get("about", ""), _LONGEST_TEXT))
    if name == "quiet":
        until = read_when(fields.get("until") or fields.get("for", ""))
        return None if until is None else QuietTag(until)
    status = read_status(fields.get("status", ""))
    activity = shorten(fields.get("activity", ""), _LONGEST_TEXT)
    duration = read_duration(fields.get("duration", "")) or _DEFAULT_DURATION
    return ScheduleUpdate(status, activity, duration) if status or activity else None
