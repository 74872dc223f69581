"""Installs a list of packages into a folder, with whichever installer this Python has."""

import errno
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from importlib.util import find_spec
from pathlib import Path

from filelock import FileLock, Timeout

from dayloom.errors import InstallCause, InstallError
from dayloom.i18n import Text

_LOOK_SECONDS = 0.25


def install(title: str, requirements: Path, folder: Path, progress: Callable[[int], None]) -> None:
    """`folder` appears whole or not at all. All else beside it is from older pins or broken installs, and goes."""
    installer = _installer()

    def failure(cause: InstallCause, reason: str) -> InstallError:
        message = Text(
            "{name} could not be installed ({reason}). Try again with a connection, or as someone who may change"
            " Dayloom's install, run: {command}",
            name=title,
            reason=reason,
            command=install_command("-r", str(requirements)),
        )
        return InstallError(cause, message)

    if installer is None:
        raise failure("unsupported", Text("this Python has neither pip nor uv"))
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with _turn(FileLock(folder.parent.parent / "installing.lock"), lambda: progress(0)):
            if folder.exists():
                return
            for leftover in folder.parent.iterdir():
                shutil.rmtree(leftover, ignore_errors=True)
            with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
                if complaint := _run(installer, requirements, Path(scratch), progress):
                    raise failure("disk_full" if "No space left" in complaint else "unreachable", complaint)
                Path(scratch, "packages").rename(folder)
    except OSError as error:
        raise failure("disk_full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "broken", str(error)) from None


def install_command(*arguments: str) -> str:
    """What to type to install into Dayloom's own environment. After ./run, a bare `pip` is the system's."""
    words = [*(_installer() or [sys.executable, "-m", "pip", "install"]), *arguments]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _turn(lock: FileLock, waiting: Callable[[], None]) -> AbstractContextManager[object]:
    """One install at a time, among all of this user's Daylooms."""
    while True:
        waiting()
        with suppress(Timeout):
            return lock.acquire(timeout=1)


def _installer() -> list[str] | None:
    """Whichever made this environment is the one that knows the user's mirror."""
    if find_spec("pip"):
        return [sys.executable, "-P", "-m", "pip", "install"]
    # A service starts with a bare PATH.
    places = [*os.get_exec_path(), sysconfig.get_path("scripts"), os.path.expanduser("~/.local/bin")]  # noqa: PTH111
    if uv := os.environ.get("UV") or shutil.which("uv", path=os.pathsep.join(places)):
        return [uv, "pip", "install", "--python", sys.executable]
    # pip runs straight from the wheel that Python keeps for making environments.
    wheels = sysconfig.get_config_var("WHEEL_PKG_DIR") or Path(sysconfig.get_path("stdlib"), "ensurepip", "_bundled")
    wheel = next(Path(wheels).glob("pip-*.whl"), None)
    return [sys.executable, str(wheel / "pip"), "install"] if wheel else None


def _run(installer: list[str], requirements: Path, scratch: Path, progress: Callable[[int], None]) -> str:
    """Gives what went wrong, if anything.

    Neither installer reports progress to a program. So all that it writes is sent to `scratch`, and weighed there.
    """
    command = [*installer, "--no-deps", "--only-binary=:all:", "--target", str(scratch / "packages")]
    settings = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch))
    settings |= dict.fromkeys(("UV_NO_CACHE", "UV_COMPILE_BYTECODE", "PIP_DISABLE_PIP_VERSION_CHECK", "NO_COLOR"), "1")
    settings["PIP_USER"] = "0"
    with (
        (scratch / "log").open("w+", encoding="utf-8", errors="replace") as log,
        subprocess.Popen(
            [*command, "--quiet", "-r", requirements.name],  # By name, since uv splits a path at its spaces.
            cwd=requirements.parent,
            env={"PIP_RETRIES": "2", **os.environ, **settings},  # Offline, its usual five take half a minute.
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        ) as process,
    ):
        written = 0
        while process.poll() is None:
            with suppress(OSError):  # Files move while they are counted.
                progress(written := max(written, sum(each.lstat().st_size for each in scratch.rglob("*"))))
            with suppress(subprocess.TimeoutExpired):
                process.wait(_LOOK_SECONDS)
        if process.returncode == 0:
            return ""
        log.seek(0)
        lines = [line.strip() for line in log if line.strip()]
    return lines[-1][:300] if lines else Text("exit code {code}", code=process.returncode)
