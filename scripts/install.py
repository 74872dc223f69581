"""Makes .venv hold Dayloom with these extras, at the locked versions. Does nothing if it already does.

    python scripts/install.py discord,qq,telegram

It installs with uv, which it fetches with pip where it is missing, and with pip itself where uv fails. It must start
on Python 3.8 with nothing installed, since uv can go on to find a newer one.
"""

from __future__ import annotations

import ast
import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = Path(".venv")
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
NEW_ENOUGH = sys.version_info >= (3, 11)
# uv reads none of pip's settings. These say how to reach a mirror.
UV_NAMES = {
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_INDEX",
    "find-links": "UV_FIND_LINKS",
    "no-index": "UV_OFFLINE",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
    "proxy": "ALL_PROXY",
}
# Compiling only Dayloom, and what every start and model call import, takes far less time and room than compiling all.
COMPILE = """
import compileall, sys
sys.dont_write_bytecode = False
compileall.compile_dir("src", quiet=1)
import dayloom.cli.serve, dayloom.web.api, dayloom.models.client
"""


def main(extras: str) -> None:
    os.chdir(ROOT)
    inputs = os.fsencode(ROOT) + Path("pyproject.toml").read_bytes() + Path("constraints.txt").read_bytes()
    stamp, wanted = VENV / f"installed-{extras}", hashlib.sha256(inputs).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    # pip too, for plug-ins and the other extras.
    packages = ["--constraint", "constraints.txt", "--editable", f".[{extras}]", "pip"]
    if extras == "dev":  # The tests start hundreds of processes, which may not be allowed to keep what they compile.
        os.environ["UV_COMPILE_BYTECODE"] = "1"
    if not (install_with_uv(packages) or install_with_pip(packages)):
        sys.exit("Dayloom could not be installed. Mend what is said above, and run this again.")
    say("[3/3] Preparing the first start")
    if not succeeds(PYTHON, "-c", COMPILE):
        sys.exit("Dayloom was installed, but does not start. Delete .venv, and run this again.")
    stamp.write_text(wanted)


def install_with_uv(packages: list[str]) -> bool:
    # Not the system's folder for temporary files, where programs are often not allowed to run.
    with tempfile.TemporaryDirectory(prefix=".uv-", dir=ROOT) as scratch:
        say("[1/3] Getting uv, the installer")
        uv = shutil.which("uv") or fetch_uv(scratch)
        if uv is None:
            return False
        say("[2/3] Installing Dayloom into .venv, once")
        env = {**uv_settings(pip_settings(), os.environ), **os.environ}
        python = sys.executable if NEW_ENOUGH else ">=3.11"
        made = PYTHON.exists() or succeeds(uv, "venv", "--quiet", "--clear", "--python", python, VENV, env=env)
        return made and succeeds(uv, "pip", "install", "--python", PYTHON, *packages, env=env)


def install_with_pip(packages: list[str]) -> bool:
    if not (PYTHON.exists() or NEW_ENOUGH):
        sys.exit("Dayloom needs Python 3.11 or newer, or uv, which can fetch one.")
    say("[2/3] Installing with pip instead. This takes a minute or two, once")
    made = PYTHON.exists() or succeeds(sys.executable, "-m", "venv", "--clear", VENV)
    has_pip = made and (succeeds(PYTHON, "-m", "pip", "--version") or succeeds(PYTHON, "-m", "ensurepip"))
    return has_pip and succeeds(PYTHON, "-m", "pip", "install", *packages)


def fetch_uv(folder: str) -> str | None:
    pinned = re.search(r"(?m)^uv==\S+", Path("constraints.txt").read_text())[0]
    options = ["--quiet", "--disable-pip-version-check", "--only-binary=:all:", "--target", folder]
    env = {**os.environ, "PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0", "PIP_ROOT_USER_ACTION": "ignore"}
    if pip() and succeeds(*pip(), "install", *options, pinned, env=env):
        return shutil.which("uv", path=os.pathsep.join(str(Path(folder, name)) for name in ("bin", "Scripts")))
    return None


def pip() -> list[str]:
    """Where it is not installed, it runs from the wheel that Python keeps for making environments."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    wheels = sysconfig.get_config_var("WHEEL_PKG_DIR") or Path(sysconfig.get_path("stdlib"), "ensurepip", "_bundled")
    wheel = next(Path(wheels).glob("pip-*.whl"), None)
    return [sys.executable, str(wheel / "pip")] if wheel else []


def pip_settings() -> dict[str, str]:
    """As `pip install` sees them: the environment over [install], and that over [global]."""
    listed = subprocess.run([*pip(), "config", "list"], capture_output=True, text=True).stdout if pip() else ""
    return {
        name: ast.literal_eval(value)
        for section in ("global", "install", ":env:")
        for name, value in re.findall(rf"(?m)^{section}\.([\w-]+)=(.*)$", listed)
    }


def uv_settings(pips: dict[str, str], environ: Mapping[str, str]) -> dict[str, str]:
    """The variables that send uv where pip would go. Nothing, for someone who has told uv where to go."""
    if {"UV_DEFAULT_INDEX", "UV_INDEX_URL"} & set(environ):
        return {}
    settings = {UV_NAMES[name]: value.strip() for name, value in pips.items() if name in UV_NAMES and value.strip()}
    for name, separator in (("UV_INDEX", " "), ("UV_INSECURE_HOST", " "), ("UV_FIND_LINKS", ",")):
        if name in settings:
            settings[name] = separator.join(settings[name].split())
    if "UV_INDEX" in settings:
        settings["UV_INDEX_STRATEGY"] = "unsafe-best-match"  # pip's way: all indexes are alike. The pins still hold.
    return settings


def succeeds(*command: str | Path, env: dict[str, str] | None = None) -> bool:
    # Standard output is left to the command that ./run goes on to.
    return subprocess.run(list(map(str, command)), env=env, stdout=sys.stderr).returncode == 0


def say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except KeyboardInterrupt:
        sys.exit(130)
