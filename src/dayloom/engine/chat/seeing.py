"""Which pictures a prompt shows, and what it must say of the files that the model cannot make out (12.3)."""

import re
from collections.abc import Sequence

from dayloom.engine.core.work import Reading
from dayloom.errors import ModelError
from dayloom.formats.parts import PicturePart, caption_of, files_in
from dayloom.life import files
from dayloom.store import attachments
from dayloom.store.messages import Said, read_parts
from dayloom.writing.briefs import MessageBrief, RecentFile
from dayloom.writing.message import most_pictures

_ABOUT_PICTURES = re.compile(r"\bimage|\bvision\b|multi-?modal|mmproj", re.IGNORECASE)
_PASSING = ("rate_limited", "timeout", "unreachable", "refused_key")


def recent_files(reading: Reading, said: Sequence[Said], character_id: int, reason: str) -> tuple[RecentFile, ...]:
    """Oldest first. Of too many pictures, the latest are shown."""
    latest = said[: -files.RECENT_LINES - 1 : -1]
    if not any(line.parts for line in latest):
        return ()
    found, answered, most_shown = [], False, most_pictures(reading.settings, reason)
    for line in latest:
        answered = answered or line.character_id == character_id
        if not line.parts or not files.is_recent(line.at, answered=answered, now=reading.now):
            continue
        for part in reversed(files_in(read_parts(line.parts))):
            shows = isinstance(part, PicturePart) and part.unread != "skipped" and most_shown > 0
            picture = attachments.for_a_model(reading.db, reading.user.id, part) if shows else None
            most_shown -= picture is not None
            of_sticker = isinstance(part, PicturePart) and part.of_sticker
            found.append(
                RecentFile(
                    line.number, "sticker" if of_sticker else part.type, bool(caption_of(part)), answered, picture
                )
            )
    return tuple(reversed(found))


def with_fewer_pictures(brief: MessageBrief, error: ModelError) -> MessageBrief | None:
    """Only the latest, and then none, if they may be why the server refused. Many take only one, or only a few.

    Or the chat would stall for as long as they are recent, which unanswered ones stay.
    """
    shown = [file for file in brief.files if file.picture]
    if not shown or error.cause in _PASSING or not (error.cause == "too_long" or _ABOUT_PICTURES.search(str(error))):
        return None
    return brief.without_pictures(but=shown[-1] if len(shown) > 1 else None)
