"""A child process that runs Whisper over one recording. It then ends, so that an idle Dayloom holds no model."""

import io
import os
from base64 import b64decode
from collections.abc import Iterator

from dayloom.errors import DayloomError, InputError
from dayloom.i18n import Text
from dayloom.models.local.child import Parent
from dayloom.models.local.recipe import WHISPER

# Whisper writes Chinese in either script, and with little punctuation, unless it is shown how.
_STYLE = {"zh": "你好，这是我发给你的语音。"}


def sentences_in(recording: bytes, folder: str, language: str) -> Iterator[str]:
    from faster_whisper import WhisperModel, decode_audio
    from faster_whisper.vad import get_speech_timestamps

    sound = decode_audio(io.BytesIO(recording))
    # Given silence or noise, Whisper makes up a line such as "Thanks for watching". So it is given only speech.
    if not get_speech_timestamps(sound):
        return
    model = WhisperModel(folder, device="cpu", compute_type="int8", cpu_threads=min(os.cpu_count() or 1, 4))
    language = language or model.detect_language(sound, vad_filter=True)[0]
    if language not in model.supported_languages:
        raise InputError(Text("Whisper knows no language with the code {code}.", code=language))
    # Not shown its own earlier words, it cannot fall into repeating them.
    segments, _ = model.transcribe(
        sound, language, vad_filter=True, condition_on_previous_text=False, hotwords=_STYLE.get(language)
    )
    for segment in segments:
        yield segment.text


def main() -> None:
    parent = Parent()
    order = parent.order
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")  # Threads that spin while they wait slow a busy machine down.
    try:
        parent.load(*WHISPER.runtime)
        for text in sentences_in(b64decode(order["recording"]), order["path"], order["language"]):
            parent.report(text=text)
    except DayloomError as error:
        parent.report(problem=str(error))
    else:
        parent.report(finished=True)


if __name__ == "__main__":
    main()
