"""Whisper on this machine's CPU."""

import asyncio
from base64 import b64encode
from pathlib import Path

from dayloom.errors import ModelError
from dayloom.i18n import Text
from dayloom.models.local.child import Child

_SENTENCE_SECONDS = 300


async def hear(folder: Path, recording: bytes, language: str) -> str:
    """A long recording may take long, as long as its sentences keep coming."""
    sound, heard = b64encode(recording).decode(), ""
    try:
        child = await Child.start("dayloom.models.local.listen", path=str(folder), recording=sound, language=language)
    except OSError as error:
        raise _stopped(str(error)) from None
    try:
        while report := await asyncio.wait_for(child.read(), _SENTENCE_SECONDS):
            if "problem" in report:
                raise ModelError("no_model", report["problem"])
            if "finished" in report:
                return heard.strip()
            heard += report.get("text", "")
        raise _stopped(await child.last_words())
    except TimeoutError:
        raise ModelError("timeout", Text("Whisper took too long on this machine.")) from None
    finally:
        await child.stop()


def _stopped(reason: str) -> ModelError:
    return ModelError("server", Text("Whisper stopped unexpectedly ({reason}).", reason=reason))
