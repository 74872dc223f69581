"""Transcription by a service."""

import pytest

from dayloom.cli.doctor import doctor
from dayloom.errors import ModelError
from dayloom.formats.environment import overridden
from dayloom.formats.settings import Settings
from dayloom.models.transcription import ConfiguredTranscriber
from tests.fakes.transcription import MODEL, TranscriptionServer, Upload

RECORDING = bytes(range(256)) + b"\r\n"


@pytest.fixture
def service():
    with TranscriptionServer(" 고양이를 입양했어.\n 小猫 ") as service:
        yield service


async def transcribe(environ, saved=None):
    settings = overridden(Settings.model_validate(saved or {}), environ).settings
    return await ConfiguredTranscriber(lambda: settings).transcribe(RECORDING)


async def test_the_environment_alone_sets_it_up(service):
    extra = {"DAYLOOM_TRANSCRIPTION_API_KEY": "own", "DAYLOOM_TRANSCRIPTION__LANGUAGE": "ko"}
    answer = await transcribe(service.env | extra)
    assert (answer.text, answer.model) == ("고양이를 입양했어. 小猫", MODEL)
    fields = {"model": MODEL, "response_format": "json", "language": "ko"}
    assert service.uploads == [Upload("/v1/audio/transcriptions", "own", "recording.mp3", RECORDING, fields)]


async def test_the_chat_key_stays_with_the_chat_server(service):
    chat = {"DAYLOOM_MODEL_URL": "https://chat.example/v1", "DAYLOOM_API_KEY": "for-chat"}
    await transcribe(chat | {"DAYLOOM_TRANSCRIPTION_URL": f"{service.url}/audio/transcriptions"})
    assert [(one.key, one.fields["model"]) for one in service.uploads] == [("", "whisper-1")]


async def test_silence_is_an_empty_text(service):
    service.answer = ""
    assert (await transcribe(service.env)).text == ""


@pytest.mark.parametrize("environ", [{}, {"DAYLOOM_TRANSCRIPTION__MODEL": "whisper-1"}])
async def test_without_a_model_and_its_provider_nothing_is_sent(environ):
    with pytest.raises(ModelError) as raised:
        await transcribe(environ)
    assert raised.value.cause == "no_model"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((401, {"error": {"message": "Incorrect key: secret-key"}}), "refused_key"),
        ((404, {"detail": "Not Found"}), "not_found"),
        ((429, {}), "rate_limited"),
        ((200, {"text": None}), "server"),
        ((200, ["words"]), "server"),
    ],
)
async def test_a_failure_has_its_cause_and_no_key(service, answer, cause):
    service.answer = answer
    with pytest.raises(ModelError) as raised:
        await transcribe(service.env | {"DAYLOOM_TRANSCRIPTION_API_KEY": "secret-key"})
    assert raised.value.cause == cause
    assert "secret-key" not in str(raised.value)


async def test_it_waits_as_long_as_the_provider_allows(service):
    service.free.clear()
    saved = {
        "api_providers": [{"name": "slow", "base_url": service.url, "timeout": 0.05}],
        "transcription": {"model": MODEL, "api_provider": "slow"},
    }
    with pytest.raises(ModelError) as raised:
        await transcribe({}, saved)
    assert raised.value.cause == "timeout"


@pytest.mark.parametrize(
    ("answer", "line"), [("A test.", "ok   A test recording"), ("", "FAIL Voice notes: It heard no")]
)
def test_doctor_tries_it(service, answer, line, tmp_path, monkeypatch, capsys):
    service.answer = answer
    for name, value in service.env.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit):
        doctor(data=tmp_path)
    assert line in capsys.readouterr().out
