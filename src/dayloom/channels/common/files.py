"""Which of the files that people attach are worth fetching. What a file is, is told from its content afterwards."""

from dayloom.formats.parts import FilePart, PicturePart, VoicePart

_PICTURES = {"jpg", "jpeg", "png", "webp", "gif", "heic", "heif"}
_RECORDINGS = {"ogg", "oga", "opus", "m4a", "mp3", "aac", "wav", "flac", "amr"}


def part_for(attachment: str, name: str | None, media_type: str | None = None) -> FilePart | None:
    """None for a document, a video or anything else that could not be read."""
    ending = (name or "").rpartition(".")[2].lower()
    family, _, kind = (media_type or "").partition(";")[0].partition("/")
    if ending in _PICTURES or (family == "image" and kind in _PICTURES):
        return PicturePart(attachment)
    return VoicePart(attachment) if ending in _RECORDINGS or family == "audio" else None
