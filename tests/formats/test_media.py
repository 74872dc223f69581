"""Decoding, here in this process. tests/web/test_attachments.py goes through the child."""

import io
import struct
import zlib
from random import Random

import pytest
from PIL import Image

from dayloom.errors import InputError, TooLargeError
from dayloom.formats.media import recordings
from dayloom.formats.media.pictures import clean_picture
from dayloom.formats.media.recordings import clean_recording
from tests.formats.media_samples import SECRET, SIDEWAYS_HEIC, halves, recording, saved, sideways


def opened(data):
    return Image.open(io.BytesIO(data))


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIC"])
def test_a_photo_keeps_its_rotation_and_loses_its_metadata(format):
    data = SIDEWAYS_HEIC if format == "HEIC" else sideways(format)
    assert SECRET.encode() in data
    file = clean_picture(data)
    for kept in (file.data, file.small):
        image = opened(kept)
        assert (image.size, dict(image.getexif())) == ((64, 128), {})
        assert image.getpixel((32, 10))[0] > 200 and image.getpixel((32, 118))[2] > 200
        assert SECRET.encode() not in kept


@pytest.mark.parametrize("tag", [(0x011A, 2, 3, b"72"), (0x0128, 2, 2, b"2"), (0x0213, 4, 1, b"\0\0\1")])
def test_a_tag_of_the_wrong_type_costs_neither_the_photo_nor_its_rotation(tag):
    tags = b"".join(struct.pack("<HHI4s", *each) for each in ((0x0112, 3, 1, b"\6"), tag))
    file = clean_picture(saved(halves(), "JPEG", exif=b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)))
    assert (file.width, file.height) == (64, 128)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_unreadable_metadata_does_not_cost_the_picture(format):
    assert clean_picture(saved(halves(), format, exif=b"Exif\0\0" + b"junk" * 4)).width == 128


def test_a_large_photo_is_scaled_down_and_further_for_a_model():
    file = clean_picture(saved(halves((4032, 3024)), "JPEG"))
    assert (file.width, file.height, opened(file.small).size) == (2048, 1536, (1024, 768))


def test_a_gif_still_moves_and_transparency_is_white_to_a_model():
    gif = clean_picture(saved(halves(), "GIF", save_all=True, append_images=[halves().rotate(180)], duration=80))
    assert opened(gif.data).n_frames == 2
    clear = clean_picture(saved(Image.new("RGBA", (8, 8)), "PNG"))
    assert opened(clear.data).mode == "RGBA" and opened(clear.small).getpixel((0, 0)) == (255, 255, 255)


@pytest.mark.parametrize("size", [(9000, 9000), (1, 70_000)])
def test_too_many_pixels_are_refused_from_the_header(size):
    png = bytearray(saved(halves(), "PNG"))
    png[16:24] = struct.pack(">II", *size)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    with pytest.raises(TooLargeError, match="pixels"):
        clean_picture(bytes(png))


@pytest.mark.parametrize(
    "kind",
    [
        ("ogg", "libopus"),
        ("webm", "libopus", 1, 48_000, {"live": "1"}),  # As Chromium records: it states no length.
        ("ipod", "aac"),
        ("mp4", "aac", 1, 48_000, {"movflags": "frag_keyframe+empty_moov"}),  # As Safari records.
        ("mp3", "libmp3lame"),
        ("wav", "pcm_s16le"),
    ],
)
def test_a_recording_becomes_an_mp3_with_no_tags(kind):
    file = clean_recording(recording(*kind))
    assert (file.media_type, file.seconds) == ("audio/mpeg", pytest.approx(1, abs=0.1))
    assert SECRET.encode() not in file.data


@pytest.mark.parametrize("kind", [("ipod", "aac"), ("mp3", "libmp3lame"), ("wav", "pcm_s16le")])
def test_a_title_in_a_legacy_encoding_does_not_cost_the_recording(kind):
    titled = recording(*kind).replace(SECRET.encode(), "新录音".encode("gbk"))
    assert clean_recording(titled).seconds == pytest.approx(1, abs=0.1)


def test_what_trails_an_mp3_is_passed_over_but_noise_for_sound_is_refused():
    mp3, m4a = recording("mp3", "libmp3lame"), recording("ipod", "aac")
    for tail, seconds in ((bytes(2000), 1), (b"LYRICSBEGININD0000210000021LYRICS200TAG" + bytes(125), 1), (mp3, 2)):
        assert clean_recording(mp3 + tail).seconds == pytest.approx(seconds, abs=0.2)
    half = m4a.index(b"moov") // 2
    with pytest.raises(InputError, match="damaged"):
        clean_recording(m4a[:half] + bytes(half - 8) + m4a[2 * half - 8 :])


@pytest.mark.parametrize("kind", [("ogg",), ("webm",)])
def test_a_long_recording_is_refused_whether_or_not_it_says_so(monkeypatch, kind):
    monkeypatch.setattr(recordings, "MAX_RECORDING_SECONDS", 1)
    with pytest.raises(TooLargeError):
        clean_recording(recording(*kind, seconds=2, options={"live": "1"} if kind == ("webm",) else {}))


def test_a_playlist_cannot_name_a_file_to_read(tmp_path):
    (tmp_path / "private.mp3").write_bytes(recording("mp3", "libmp3lame"))
    for playlist in ("#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{}\n", "ffconcat version 1.0\nfile {}\n"):
        with pytest.raises(InputError):
            clean_recording(playlist.format(tmp_path / "private.mp3").encode())


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_damaged_file_is_read_or_refused_and_nothing_else():
    chance, refused = Random(14), 0
    pictures = [*map(sideways, ("JPEG", "PNG", "WEBP")), saved(halves(), "GIF"), SIDEWAYS_HEIC]
    for whole in [*pictures, recording(), recording("ipod", "aac")]:
        for _ in range(12):
            data = bytearray(whole[: chance.choice([len(whole), chance.randrange(len(whole))])] or b"\0")
            for _ in range(3):
                data[chance.randrange(min(len(data), 600))] = chance.randrange(256)
            try:
                assert (clean_picture(bytes(data)) or clean_recording(bytes(data))).data
            except InputError:
                refused += 1
    assert 20 < refused < 84
