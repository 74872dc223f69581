"""A picture, upright, in sRGB, no larger than a screen shows it, and with none of its metadata."""

import io
import struct
from contextlib import suppress
from math import sqrt

from pi_heif import register_heif_opener
from PIL import ExifTags, Image, ImageCms, ImageSequence, UnidentifiedImageError

from dayloom.errors import InputError, TooLargeError
from dayloom.formats.media import UNREADABLE, CleanFile
from dayloom.i18n import Text

MAX_PHOTO_PIXELS = 210_000_000
"""For what cameras write. The largest sensors in phones have 200 million."""
MAX_OTHER_PIXELS = 64_000_000
MAX_SIDE = 65_535
KEPT_PIXELS = 2048 * 1536
STICKER_PIXELS = 512 * 512
MODEL_SIDE = 1024

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF")
_FROM_CAMERAS = ("JPEG", "MPO", "HEIF")
_LONGEST_WEBP_SIDE = 16_383
_FRAME_PIXELS, _MOST_FRAMES, _ANIMATION_PIXELS = 480 * 480, 300, 150_000_000
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""By EXIF's orientation."""

register_heif_opener()


def clean_picture(data: bytes, pixels: int = KEPT_PIXELS) -> CleanFile | None:
    """None if it is no picture."""
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            _check_size(image)
            frames = _frames(image) if _is_short_animation(image) else [_still(image, pixels)]
    except UnidentifiedImageError:
        return None
    except Image.DecompressionBombError:
        raise _too_many_pixels(MAX_PHOTO_PIXELS) from None
    except TooLargeError:
        raise
    except (OSError, ValueError, SyntaxError, EOFError, IndexError, RuntimeError, struct.error):
        raise InputError(UNREADABLE) from None
    return CleanFile("image/webp", _as_webp(frames), _for_a_model(frames[len(frames) // 2]), *frames[0].size)


def _check_size(image: Image.Image) -> None:
    limit = MAX_PHOTO_PIXELS if image.format in _FROM_CAMERAS else MAX_OTHER_PIXELS
    if image.width * image.height > limit:
        raise _too_many_pixels(limit)
    if max(image.size) > MAX_SIDE:
        raise TooLargeError(Text("The picture is more than {limit:,} pixels wide or high.", limit=MAX_SIDE))


def _too_many_pixels(limit: int) -> TooLargeError:
    return TooLargeError(Text("The picture has more than {limit} million pixels.", limit=limit // 1_000_000))


def _is_short_animation(image: Image.Image) -> bool:
    """A longer one is kept as its first frame. A camera's further frames are depth and gain maps."""
    count = 1 if image.format in _FROM_CAMERAS else getattr(image, "n_frames", 1)
    return 1 < count <= _MOST_FRAMES and count * image.width * image.height <= _ANIMATION_PIXELS


def _frames(image: Image.Image) -> list[Image.Image]:
    size, frames = _fitted(image, _FRAME_PIXELS), []
    for frame in ImageSequence.Iterator(image):
        _check_size(frame)  # A GIF's frame may be larger than the file said.
        frames.append(frame.convert("RGBA").resize(size))
    return frames


def _still(image: Image.Image, pixels: int) -> Image.Image:
    size = _fitted(image, pixels)
    image.draft(None, size)  # A JPEG is then decoded at a fraction of its size.
    image.load()
    if image.mode == "I;16":  # Converting would clip it to white.
        image = image.point(lambda value: value / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    picture = (image if image.mode == mode else image.convert(mode)).resize(size, reducing_gap=2)
    picture = _upright(picture)
    if profile := picture.info.get("icc_profile"):  # Phones shoot in Display P3, which looks washed out as sRGB.
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(picture, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    return picture


def _upright(picture: Image.Image) -> Image.Image:
    """Not by Pillow's `exif_transpose`, which writes all the tags back, and fails on any that a camera got wrong."""
    with suppress(SyntaxError, ValueError, LookupError, struct.error):
        return picture.transpose(_TURNS[picture.getexif()[ExifTags.Base.Orientation]])
    return picture


def _fitted(image: Image.Image, pixels: int) -> tuple[int, int]:
    """By area, so that a long screenshot stays legible."""
    scale = min(1, sqrt(pixels / (image.width * image.height)), _LONGEST_WEBP_SIDE / max(image.size))
    return max(1, round(image.width * scale)), max(1, round(image.height * scale))


def _as_webp(frames: list[Image.Image]) -> bytes:
    durations = [round(frame.info.get("duration") or 100) for frame in frames]
    for frame in frames:
        frame.info = {}
    first, *rest = frames
    first.save(file := io.BytesIO(), "WEBP", quality=82, method=2, append_images=rest, duration=durations)
    return file.getvalue()


def _for_a_model(picture: Image.Image) -> bytes:
    """A JPEG, which every service reads. llama.cpp does not read WebP."""
    flat = Image.new("RGB", picture.size, "white")
    flat.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    flat.thumbnail((MODEL_SIDE, MODEL_SIDE))
    flat.save(file := io.BytesIO(), "JPEG", quality=80)
    return file.getvalue()
