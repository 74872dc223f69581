"""Whisper's smallest size: downloaded, converted and run as a user's is."""

import io
import random
import wave
from dataclasses import replace
from importlib.util import find_spec

import psutil
import pytest

from dayloom.errors import InstallError, ModelError
from dayloom.formats.config import settings_from
from dayloom.formats.media.recordings import clean_recording
from dayloom.models.local.model import LocalModel
from dayloom.models.local.recipe import WHISPER, Weights
from dayloom.models.transcription import _SAMPLE, ConfiguredTranscriber
from tests.needs import missing

pytestmark = pytest.mark.real_model

TINY = replace(
    WHISPER,
    repository="openai/whisper-tiny",
    revision="169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    weights=(Weights("7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395", 151_061_672),),
)


def silence_then_hiss():
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 16_000, 0, "NONE", ""))
        sound.writeframes(bytes(64_000) + random.Random(0).randbytes(64_000))
    return clean_recording(file.getvalue()).data


async def test_it_installs_itself_hears_speech_invents_nothing_and_leaves_no_process(tmp_path):
    if not find_spec("faster_whisper"):  # Not imported here, where its ONNX Runtime would report to Microsoft.
        missing("faster-whisper")
    chosen = {"model": "built-in"}
    transcriber = ConfiguredTranscriber(
        lambda: settings_from({"transcription": chosen}), built_in=LocalModel(TINY, tmp_path)
    )
    with pytest.raises(ModelError, match="being installed"):
        await transcriber.transcribe(_SAMPLE.read_bytes())
    try:
        await transcriber.built_in.install()
    except InstallError as error:
        if error.cause == "unreachable":
            missing("whisper-tiny")
        raise

    answer = await transcriber.transcribe(_SAMPLE.read_bytes())
    assert ("this is a test" in answer.text.lower(), answer.model) == (True, "whisper-tiny")
    assert (await transcriber.transcribe(silence_then_hiss())).text == ""
    chosen["language"] = "Korean"
    with pytest.raises(ModelError, match="no language with the code korean"):
        await transcriber.transcribe(_SAMPLE.read_bytes())
    assert not [child for child in psutil.Process().children() if "dayloom.models.local.listen" in child.cmdline()]

    await transcriber.built_in.remove()
    assert [path.suffix for path in tmp_path.iterdir() if path.suffix != ".lock"] == []
