"""The child of `clean_file`. It reads a file, and writes a line of JSON and then the bytes that it made."""

import json
import os
import re
import sys
from dataclasses import asdict

from PIL import Image

from dayloom.errors import InputError, InstallError, TooLargeError
from dayloom.extras import PYAV
from dayloom.formats.media import UNREADABLE, CleanFile
from dayloom.formats.media.pictures import KEPT_PIXELS, MAX_PHOTO_PIXELS, STICKER_PIXELS, clean_picture
from dayloom.i18n import Text, pack

# How Ogg, Matroska, MP4, MP3 or AAC, WAV, FLAC and AMR begin.
_LIKE_SOUND = re.compile(rb"OggS|\x1aE\xdf\xa3|....ftyp|ID3|\xff[\xe0-\xff]|RIFF....WAVE|fLaC|#!AMR", re.DOTALL)


def _clean(data: bytes, *, sticker: bool) -> CleanFile:
    if picture := clean_picture(data, STICKER_PIXELS if sticker else KEPT_PIXELS):
        return picture
    if sticker:
        raise InputError(Text("A sticker must be a picture: JPEG, PNG, WebP, GIF or HEIC."))
    if not (PYAV.present or _LIKE_SOUND.match(data)):  # Nothing is installed for the sake of any other file.
        raise InputError(UNREADABLE)
    PYAV.load()
    from dayloom.formats.media.recordings import clean_recording

    return clean_recording(data)


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)
    Image.MAX_IMAGE_PIXELS = MAX_PHOTO_PIXELS // 2  # Pillow refuses from twice this, and by default below our limit.
    try:
        facts = asdict(_clean(sys.stdin.buffer.read(), sticker=sys.argv[1] == "sticker"))
        facts["size"], content = len(facts["data"]), facts.pop("data") + (facts.pop("small") or b"")
    except (InputError, InstallError) as error:
        facts, content = {"refusal": pack(str(error)), "too_large": isinstance(error, TooLargeError)}, b""
    sys.stdout.buffer.write(json.dumps(facts).encode() + b"\n" + content)


if __name__ == "__main__":
    main()
