"""A recording as a mono MP3, which every browser plays and every transcription service takes."""

import io
from collections.abc import Iterator

import av
from av.container import InputContainer

from dayloom.errors import InputError, TooLargeError
from dayloom.formats.limits import MAX_RECORDING_SECONDS
from dayloom.formats.media import UNREADABLE, CleanFile
from dayloom.i18n import Text

_RATE, _BIT_RATE = 24_000, 40_000
_MOST_BROKEN = 0.1
# FFmpeg also knows playlists, which name other files and addresses to open.
_ONLY_SOUND_FILES = {"format_whitelist": "ogg,matroska,mov,mp3,aac,wav,flac,amr", "protocol_whitelist": "none"}


def clean_recording(data: bytes) -> CleanFile:
    seconds, file = 0.0, io.BytesIO()
    try:
        with (
            av.open(io.BytesIO(data), "r", options=_ONLY_SOUND_FILES, metadata_errors="ignore") as source,
            av.open(file, "w", "mp3", options={"id3v2_version": "0"}) as target,
        ):
            stream = target.add_stream("libmp3lame", _RATE, {"compression_level": "7"}, layout="mono")
            stream.bit_rate = _BIT_RATE
            for frame in _sound(source):
                # Counted too, since a browser's recording does not state its length and another file may lie.
                _check_length(seconds := seconds + frame.samples / frame.sample_rate)
                frame.pts = None
                target.mux(stream.encode(frame))
            target.mux(stream.encode(None))
    except InputError:
        raise
    except (av.FFmpegError, OSError, ValueError):
        raise InputError(UNREADABLE) from None
    if not seconds:
        raise InputError(UNREADABLE)
    return CleanFile("audio/mpeg", file.getvalue(), seconds=round(seconds, 2))


def _sound(source: InputContainer) -> Iterator[av.AudioFrame]:
    if not source.streams.audio:
        raise InputError(UNREADABLE)
    if any(av.stream.Disposition.attached_pic not in stream.disposition for stream in source.streams.video):
        raise InputError(Text("A video cannot be sent. Send a picture or a voice note."))
    _check_length((source.duration or 0) / av.time_base)
    whole = broken = 0
    for packet in source.demux(source.streams.audio[0]):
        try:
            frames, whole = packet.decode(), whole + 1
        except av.InvalidDataError:  # An MP3's padding, lyrics or second tag comes as a packet or two.
            frames, broken = [], broken + 1
        yield from frames
    if broken > whole * _MOST_BROKEN:
        raise InputError(UNREADABLE)


def _check_length(seconds: float) -> None:
    if seconds > MAX_RECORDING_SECONDS:
        limit = MAX_RECORDING_SECONDS // 60
        raise TooLargeError(Text("A recording may be at most {limit} minutes long.", limit=limit))
