"""SillyTavern's chat files: JSON Lines, a header and then a message on each line. One JSON array will do too."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain

from dayloom.errors import InputError, TooLargeError
from dayloom.formats.chat_dates import read_date
from dayloom.formats.documents import Fields, check_json, json_bytes, parse_json
from dayloom.formats.limits import MAX_CHAT_BYTES, MAX_CHAT_MESSAGES, MIB, Source, check_count, count_in, opened
from dayloom.formats.pacing import paced
from dayloom.formats.remarks import Remark, remark_on
from dayloom.formats.text import decoded, opening
from dayloom.i18n import Text

_HEADER_KEYS = {"user_name", "character_name", "chat_metadata"}
_EXTRAS = ("image", "media", "file", "files", "reasoning")
_MOST_DAMAGED = 100
_MOST_SWIPES = 500_000
"""In a whole file."""
_LINE = Text.within("a line of a chat file", "it")


@dataclass(frozen=True, slots=True)
class LogLine:
    speaker: str
    is_user: bool
    text: str
    at: datetime | None
    hidden: bool = False
    """Shown to the user, and kept from prompts."""
    swipes_before: tuple[str, ...] = ()
    """Its other wordings, on each side of `text`."""
    swipes_after: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ChatLog:
    character_name: str
    """From the header, which need not say."""
    lines: tuple[LogLine, ...]
    remarks: tuple[Remark, ...] = ()


def is_chat(source: Source) -> bool:
    with suppress(InputError):
        start = opening(opened(source, MAX_CHAT_BYTES, Text("The chat")).read(MIB))
        if start.startswith("["):
            return '"mes"' in start
        first = parse_json(start.partition("\n")[0], "")
        return isinstance(first, dict) and ("mes" in first or bool(_HEADER_KEYS & first.keys() and "name" not in first))
    return False


def read_chat(source: Source, zone: str) -> ChatLog:
    """Times without an offset were written on the user's clock, so they are read in `zone`.

    A damaged line costs only itself, unless there is nothing else.
    """
    reader = _LogReader(zone)
    damaged: dict[int, InputError] = {}
    for index, (number, record) in enumerate(paced(_records(source))):
        check_count(index, MAX_CHAT_MESSAGES, Text("messages"))
        try:
            reader.read(number, Fields(parse_json(record, _LINE) if isinstance(record, str) else record, _LINE))
        except InputError as error:
            damaged[number] = type(error)(Text("Line {number}: {error}", number=number, error=error), field=error.field)
            if isinstance(error, TooLargeError):
                raise damaged[number] from None
            if len(damaged) > _MOST_DAMAGED:
                break
    if damaged and (not reader.lines or len(damaged) > _MOST_DAMAGED):
        raise damaged[min(damaged)]
    remarks = (
        *remark_on("chat_lines_skipped", damaged),
        *remark_on("chat_dates_unread", reader.undated),
        *remark_on("chat_parts_dropped", sorted(reader.dropped)),
    )
    return ChatLog("" if reader.character_name == "unused" else reader.character_name, tuple(reader.lines), remarks)


def write_chat(user_name: str, character_name: str, lines: Iterable[LogLine], created: datetime) -> bytes:
    header = {
        "user_name": user_name,
        "character_name": character_name,
        "create_date": _stamp(created),
        "chat_metadata": {"dayloom": {"ai": True, "notice": "The characters in this chat are AI."}},
    }
    messages = (
        {
            "name": line.speaker,
            "is_user": line.is_user,
            "is_system": line.hidden,
            "send_date": _stamp(line.at or created),
            "mes": line.text,
            "extra": {} if line.is_user else {"ai": True},
            **_swipe_fields(line, _stamp(line.at or created)),
        }
        for line in lines
    )
    return b"\n".join(map(json_bytes, paced(chain([header], messages))))


def _swipe_fields(line: LogLine, sent: str) -> dict[str, object]:
    """SillyTavern takes a message's `extra` from `swipe_info` when another swipe is chosen."""
    swipes = [*line.swipes_before, line.text, *line.swipes_after]
    info = [{"send_date": sent, "extra": {} if line.is_user else {"ai": True}}] * len(swipes)
    return {"swipes": swipes, "swipe_id": len(line.swipes_before), "swipe_info": info} if len(swipes) > 1 else {}


def _records(source: Source) -> Iterator[tuple[int, object]]:
    """The text of each line, or the items of an array, with their numbers."""
    file = opened(source, MAX_CHAT_BYTES, Text("The chat"))
    is_array = opening(file.read(4096)).startswith("[")
    check_count(count_in(file, b'"mes"'), MAX_CHAT_MESSAGES, Text("messages"))
    if is_array:
        check_json(file)
    text = decoded(file.read(), Text("The chat"), may_be_cut=True)
    if not text or text.isspace():
        raise InputError(Text("The file is empty."))
    if is_array:
        yield from enumerate(parse_json(text, Text("The chat")), 1)
        return
    number, end = 1, 0
    for found in re.finditer(r"\S[^\r\n]*", text):  # Not splitlines: JSON leaves U+2028 raw inside a message.
        number += text.count("\n", end, found.start())
        end = found.end()
        if not found[0].startswith(("```", "//", "#")):
            yield number, found[0].rstrip(", \t")


class _LogReader:
    def __init__(self, zone: str) -> None:
        self._zone = zone
        self.character_name = ""
        self.lines: list[LogLine] = []
        self.undated: list[int] = []
        self.dropped: set[str] = set()
        self._swipes_read = 0

    def read(self, number: int, fields: Fields) -> None:
        if "mes" in fields.rest:
            self._read_message(number, fields)
        elif _HEADER_KEYS & fields.rest.keys():
            self.character_name = fields.text("character_name").strip()
            if isinstance(metadata := fields.take("chat_metadata"), dict):
                self.dropped.update(key for key in ("note_prompt", "world_info", "scenario") if metadata.get(key))
        else:
            raise InputError(Text('it is neither the header of a chat nor a message: it has no "mes".'))

    def _read_message(self, number: int, fields: Fields) -> None:
        message, date = fields.take("mes"), fields.take("send_date")
        before, text, after = _around_chosen(_text(message), self._swipes(fields), fields.take("swipe_id"))
        line = LogLine(
            speaker=" ".join(fields.text("name").split()),
            is_user=fields.flag("is_user"),
            text=text,
            at=read_date(date, self._zone) if date else None,
            hidden=fields.flag("is_system"),
            swipes_before=before,
            swipes_after=after,
        )
        if isinstance(extra := fields.rest.get("extra"), dict):
            self.dropped.update(key for key in _EXTRAS if extra.get(key))
        if text.strip():
            self.lines.append(line)
            if date and not line.at:
                self.undated.append(number)

    def _swipes(self, fields: Fields) -> list[str]:
        """Damaged ones, or too many, do not cost the message."""
        swipes = fields.take("swipes") or []
        if isinstance(swipes, list) and self._swipes_read + len(swipes) <= _MOST_SWIPES:
            self._swipes_read += len(swipes)
            with suppress(InputError):
                return list(map(_text, swipes))
        self.dropped.add("swipes")
        return []


def _text(message: object) -> str:
    """Chub's exports wrap it."""
    return Fields(message if isinstance(message, dict) else {"message": message}, "mes").text("message")


def _around_chosen(text: str, swipes: list[str], swipe_id: object) -> tuple[tuple[str, ...], str, tuple[str, ...]]:
    """`mes` is what the user last saw, so it wins over the swipe that it stands for. Empty swipes are failed ones."""
    named = re.fullmatch(r"([0-9]{1,9})(?:\.0)?", str(swipe_id).strip())
    chosen = int(named[1]) if named else len(swipes)
    if text.strip() in ("", "...") and not "".join(swipes[chosen : chosen + 1]).strip():  # Saved while one was awaited.
        text = next((swipe for swipe in reversed(swipes) if swipe.strip()), text)
    text = text if text.strip() else "".join(swipes[chosen : chosen + 1])
    if swipes[chosen : chosen + 1] != [text] and text in swipes:
        chosen = swipes.index(text)
    return tuple(filter(str.strip, swipes[:chosen])), text, tuple(filter(str.strip, swipes[chosen + 1 :]))


def _stamp(instant: datetime) -> str:
    return instant.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
