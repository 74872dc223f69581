"""What the SillyTavern extension needs of the server. tests/browser/real_sillytavern.py runs the extension itself."""

import json
import re
import subprocess

from dayloom.web.extension_repository import EXTENSION
from tests.needs import program
from tests.web.helpers import ok


def test_git_clones_it_as_sillytavern_does(server, tmp_path):
    address = f"{server.url}/sillytavern/dayloom.git"
    subprocess.run(
        [program("git"), "-c", "http.proxy=", "clone", "-q", "--depth", "1", address], cwd=tmp_path, check=True
    )
    cloned = {file.name: file.read_bytes() for file in (tmp_path / "dayloom").iterdir() if file.is_file()}
    assert cloned == {file.name: file.read_bytes() for file in EXTENSION.iterdir()}


def test_all_that_it_says_is_translated():
    source = "".join(file.read_text(encoding="utf-8") for file in EXTENSION.glob("*.js"))
    said = set(re.findall(r'(?:say\(|data-say=)"([^"]+)"', source))
    for name in json.loads((EXTENSION / "manifest.json").read_bytes())["i18n"].values():
        known = {key.removeprefix("Dayloom: ") for key in json.loads((EXTENSION / name).read_bytes())}
        assert said <= known
        assert [text for text in known if f'"{text}"' not in source] == []


def test_a_card_that_is_sent_again_changes_the_same_character(server, api):
    def send(description, **query):
        card = {"name": "Mira", "description": description, "first_mes": "Hi"}
        return ok(api.post(f"{server.url}/v1/dayloom/character", params=query, json=card))["model"]

    model = send("A baker.")
    assert send("A baker.") == send("A sailor.", model=model) == model
    (only,) = ok(api.get("/characters"))
    assert ok(api.get(f"/characters/{only['id']}"))["description"] == "A sailor."
