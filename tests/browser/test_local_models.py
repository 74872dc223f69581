"""Settings > Models: finding a server, the two starters, and what writes down voice notes."""

import socket
import tomllib

import pytest
from playwright.sync_api import expect

from tests.fakes.model_server import ModelServer
from tests.fakes.transcription import TranscriptionServer

pytestmark = pytest.mark.browser


def test_a_model_is_found_and_voice_notes_are_set_up(launch, visit, check_accessibility, tmp_path):
    # The hub takes the connection and never answers, so that Whisper's download stays under way.
    with ModelServer() as ollama, TranscriptionServer() as service, socket.create_server(("127.0.0.1", 0)) as hub:
        ollama.models = ["gemma3:4b", "qwen3:8b"]
        env = {"DAYLOOM_FIND_PORTS": f"ollama={ollama.port}", "HF_ENDPOINT": f"http://127.0.0.1:{hub.getsockname()[1]}"}
        server = launch(env=env | dict.fromkeys(("XDG_CACHE_HOME", "HOME"), str(tmp_path)))
        page = visit(f"{server.url}/#/settings/models")

        def button(name):
            return page.get_by_role("button", name=name, exact=True)

        def saved():
            return tomllib.loads((server.data / "config.toml").read_text(encoding="utf-8"))

        button("Add a model").click()
        page.get_by_text("Smaller", exact=True).click()
        expect(page.get_by_text("Downloads SmolLM2-1.7B-Instruct (3.4 GB)")).to_be_visible()
        button("Look for models on this computer").press("Enter")
        page.get_by_text("qwen3:8b").click()
        expect(page.get_by_label("Address", exact=True)).to_have_value(ollama.url)
        check_accessibility(page)
        button("Use this model").click()
        expect(page.get_by_role("dialog", name="Add a model")).to_be_hidden()
        expect(page.get_by_text("ollama/qwen3:8b")).to_be_visible()

        page.get_by_label("Transcription service").select_option(label="Another (OpenAI-compatible)")
        page.get_by_label("Address for transcription").fill(service.url)
        page.get_by_label("Transcription model").fill("ears")
        page.reload()
        page.get_by_label("Key for transcription").fill("sk-voice")
        button("Transcribe with this service").click()
        page.get_by_label("Language spoken").select_option(label="Korean")
        button("Test with a recording").press("Enter")
        expect(page.get_by_text("it heard: Hello!")).to_be_visible()
        assert (service.uploads[0].key, service.uploads[0].fields["model"]) == ("sk-voice", "ears")
        button("Turn off").click()
        button("Remove").click()

        button("Use Whisper on this computer").click()
        page.reload()
        expect(page.get_by_role("progressbar", name="Downloading Whisper: 0 MB of 967 MB")).to_be_visible()
        check_accessibility(page)
        with hub.accept()[0]:
            button("Stop").click()
            expect(button("Use Whisper on this computer")).to_be_visible()
        assert [provider["name"] for provider in saved()["api_providers"]] == ["ollama"]

        # In place of the download, which tests/models makes for real.
        (model := next(tmp_path.glob("**/dayloom/models")) / "whisper-small-int8.ct2").mkdir()
        button("Use Whisper on this computer").click()
        button("Test with a recording").click()
        expect(page.get_by_role("alert")).to_contain_text("Whisper stopped unexpectedly")
        button("Remove Whisper").click()
        button("Remove").click()
        expect(page.get_by_text("Downloads Whisper (967 MB)")).to_be_visible()
        assert (model.exists(), saved()["transcription"].get("model", "")) == (False, "")
        assert saved()["transcription"]["language"] == "ko"
