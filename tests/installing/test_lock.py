"""constraints.txt is the one lock. These fail when `scripts/lock` needs to be run."""

import runpy
import subprocess
import sysconfig
import tomllib
from importlib.metadata import requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from dayloom.extras import FASTER_WHISPER, LLAMA_CPP, PYAV

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def applying(lines, extra=""):
    return [each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate({"extra": extra})]


def pins(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    return {canonicalize_name(each.name): str(each.specifier).removeprefix("==") for each in applying(lines)}


def needed(*extras):
    """Every requirement that an install with these extras comes to, on this platform."""
    found, waiting = set(), [Requirement(f"dayloom[{','.join(extras)}]")]
    while waiting:
        if (one := waiting.pop()) not in found:
            found.add(one)
            for extra in ("", *one.extras):
                own = PROJECT["optional-dependencies"].get(extra, PROJECT["dependencies"])
                waiting += applying(own if one.name == "dayloom" else requires(one.name) or (), extra)
    return [each for each in found if each.name != "dayloom"]


def names(*extras):
    return {canonicalize_name(each.name) for each in needed(*extras)}


def test_the_lock_pins_all_that_is_needed_to_a_version_that_is_allowed():
    locked = pins(ROOT / "constraints.txt")
    assert names("dev") == locked.keys()
    assert [each for each in needed("dev") if locked[canonicalize_name(each.name)] not in each.specifier] == []


@pytest.mark.parametrize(("extra", "beside"), [(LLAMA_CPP, ()), (PYAV, ()), (FASTER_WHISPER, ("voice",))])
def test_an_extra_lists_just_what_it_adds_at_the_locked_versions(extra, beside):
    locked = pins(ROOT / "constraints.txt")
    added = names(extra.requirements.stem) - names(*beside)
    assert pins(extra.requirements) == {name: locked[name] for name in added}


def test_the_install_script_sends_uv_to_pips_mirror(mirror, tmp_path, monkeypatch):
    script = runpy.run_path(str(ROOT / "scripts" / "install.py"))
    config = f"[global]\nindex-url = {mirror.url}/wrong\n[install]\nindex-url = {mirror.url}\n"
    (tmp_path / "pip.conf").write_text(config + "extra-index-url =\nfind-links =\n", encoding="utf-8")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    monkeypatch.setenv("PIP_TRUSTED_HOST", "one.example\n two.example")
    settings = script["uv_settings"](pips := script["pip_settings"](), {})
    assert (settings["UV_DEFAULT_INDEX"], settings["UV_INSECURE_HOST"]) == (mirror.url, "one.example two.example")
    assert script["uv_settings"](pips, {"UV_INDEX_URL": "https://own.example"}) == {}

    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    uv = Path(sysconfig.get_path("scripts"), "uv")
    subprocess.run([uv, "pip", "install", "--no-cache", "--target", "site", "heavy"], cwd=tmp_path, check=True)
    assert (tmp_path / "site" / "heavy.py").exists()
