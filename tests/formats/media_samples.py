"""Files as phones write them. Every picture is red on the left and blue on the right, before it is turned."""

import io
from pathlib import Path

import av
import numpy as np
from PIL import Image

SECRET = "SECRET"
SIDEWAYS_HEIC = (Path(__file__).with_name("samples") / "sideways.heic").read_bytes()
"""As `sideways`. The library that reads HEIC cannot write it."""


def halves(size=(128, 64)):
    image = Image.new("RGB", size, "red")
    image.paste("blue", (size[0] // 2, 0, *size))
    return image


def saved(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def sideways(format):
    """Taken with the phone upright, and marked with its maker and its place."""
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: SECRET})
    exif.get_ifd(0x8825).update({1: "N", 2: (51.0, 30.0, 0.0)})
    return saved(halves(), format, exif=exif, comment=SECRET, xmp=SECRET.encode())


def recording(container="ogg", codec="libopus", seconds=1, rate=48_000, options=None):
    with av.open(file := io.BytesIO(), "w", container, options=options or {}) as target:
        target.metadata["title"] = SECRET
        stream = target.add_stream(codec, rate, layout="mono")
        tone = (np.sin(np.arange(rate * seconds) / 10) * 9000).astype("int16")[None]
        frame = av.AudioFrame.from_ndarray(tone, layout="mono")
        frame.sample_rate = rate
        target.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()
