"""How much a file may hold, and ways to tell before it is in memory. docs/cards.md states each figure."""

import hashlib
import io
from typing import IO

from dayloom.errors import TooLargeError
from dayloom.i18n import Text

MIB = 1024 * 1024

MAX_CARD_BYTES = 32 * MIB
MAX_ARCHIVE_BYTES = 256 * MIB
MAX_CHAT_BYTES = 64 * MIB
MAX_FILE_BYTES = 64 * MIB
MAX_RECORDING_SECONDS = 15 * 60
MAX_YAML_BYTES = MIB
MAX_CONFIG_BYTES = MIB
MAX_NESTING = 64
MAX_VALUES = 1_000_000
MAX_YAML_VALUES = 20_000
MAX_PIXELS = 32_000_000
MAX_PICTURE_SIDE = 16_384
MAX_PNG_CHUNKS = 100_000
MAX_ARCHIVE_FILES = 10_000
MAX_LORE_ENTRIES = 20_000
MAX_LIST_ITEMS = 10_000
MAX_CHAT_MESSAGES = 200_000
MAX_PATTERN = 1000
PATTERN_SECONDS = 0.05
PATTERNS_SECONDS = 0.4

Source = bytes | IO[bytes]
"""A file's content, or the open file, which must be able to seek."""


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise TooLargeError(Text("{what} is larger than {limit} MiB.", what=what, limit=limit // MIB))


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise TooLargeError(Text("There are more than {limit:,} {what}.", limit=limit, what=what))


def check_picture(width: int, height: int) -> None:
    """Each row costs memory of its own, so a thin picture can be too large with few pixels."""
    if width * height > MAX_PIXELS:
        raise TooLargeError(Text("The picture has more than {limit} million pixels.", limit=MAX_PIXELS // 1_000_000))
    if max(width, height) > MAX_PICTURE_SIDE:
        raise TooLargeError(Text("The picture is more than {limit:,} pixels wide or high.", limit=MAX_PICTURE_SIDE))


def opened(source: Source, limit: int, what: str) -> IO[bytes]:
    """At its start, if it is within the limit."""
    file = io.BytesIO(source) if isinstance(source, bytes) else source
    check_size(file.seek(0, io.SEEK_END), limit, what)
    file.seek(0)
    return file


def count_in(file: IO[bytes], *marks: bytes) -> int:
    """A block at a time."""
    file.seek(0)
    count, before = 0, b""
    while block := file.read(MIB):
        count += sum((before[len(before) - len(mark) + 1 :] + block).count(mark) for mark in marks)
        before = block
    file.seek(0)
    return count


def digest_of(source: Source) -> str:
    """By which a file is known when it comes again."""
    file, digest = opened(source, MAX_ARCHIVE_BYTES, Text("The file")), hashlib.sha256()
    while block := file.read(MIB):
        digest.update(block)
    return digest.hexdigest()[:32]
