"""Pictures and recordings as people send them. Each is decoded and encoded anew, so only pixels or sound are kept.

That happens in a process of its own, at a low priority: a large photo takes a second and hundreds of megabytes, and
the decoders are C code that reads strangers' files.
"""

import json
import subprocess
import sys
from dataclasses import dataclass
from typing import Literal

from dayloom.errors import InputError, TooLargeError
from dayloom.extras import PYAV
from dayloom.formats.limits import MAX_FILE_BYTES, Source, opened
from dayloom.i18n import Text, unpack

MediaType = Literal["image/webp", "audio/mpeg"]

UNREADABLE = Text(
    "This file is damaged, or is neither a picture (JPEG, PNG, WebP, GIF, HEIC) nor a recording (Opus, M4A, MP3, WAV)."
)
_DECODING_SECONDS = 120
_INSTALLING_SECONDS = 900


@dataclass(frozen=True, slots=True)
class CleanFile:
    media_type: MediaType
    data: bytes
    small: bytes | None = None
    """A picture as a model is shown it: a still JPEG."""
    width: int = 0
    height: int = 0
    seconds: float = 0


def clean_file(source: Source, *, sticker: bool = False) -> CleanFile:
    """It blocks until the child has ended. What a file is, is told from its content alone."""
    data = opened(source, MAX_FILE_BYTES, Text("The file")).read()
    # -P: a file in the working directory must not shadow a library.
    command = [sys.executable, "-P", "-m", __name__, "sticker" if sticker else "file"]
    seconds = _DECODING_SECONDS if PYAV.present else _INSTALLING_SECONDS
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=seconds, check=True)
    except subprocess.TimeoutExpired:
        raise TooLargeError(Text("The file took too long to decode."), field="file") from None
    except subprocess.CalledProcessError:
        raise InputError(UNREADABLE, field="file") from None
    report, _, content = child.stdout.partition(b"\n")
    facts = json.loads(report)
    if "refusal" in facts:
        raise (TooLargeError if facts["too_large"] else InputError)(unpack(facts["refusal"]), field="file")
    size = facts.pop("size")
    return CleanFile(data=content[:size], small=content[size:] or None, **facts)
