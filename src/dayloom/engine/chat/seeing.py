"""Which pictures a prompt shows, and what it must say of the files that the model cannot make out (12.3)."""

from collections.abc import Sequence

from dayloom.engine.core.work import Reading
from dayloom.formats.parts import PicturePart, caption_of, files_in
from dayloom.life import files
from dayloom.store import attachments
from dayloom.store.messages import Said, read_parts
from dayloom.writing.briefs import RecentFile
from dayloom.writing.message import most_pictures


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
            found.append(RecentFile(line.number, part.type, bool(caption_of(part)), answered, picture))
    return tuple(reversed(found))
