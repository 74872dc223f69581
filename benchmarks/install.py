"""How long a first install takes, and how large it is: `./run`'s way beside pip's, on Linux or macOS.

Each gets a fresh clone of HEAD and empty caches, and uv is hidden, so that fetching it counts. It needs only Python.
"""

import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
EXTRAS = "discord,qq,telegram"
WAYS = {
    "run": ([], [sys.executable, "scripts/install.py", EXTRAS]),
    "pip": (
        [sys.executable, "-m", "venv", ".venv"],
        [".venv/bin/pip", "install", "-c", "constraints.txt", f".[{EXTRAS}]"],
    ),
}


def processor_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def measure(untimed: list[str], install: list[str]) -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        clone = Path(scratch, "clone")
        path = os.pathsep.join(folder for folder in os.get_exec_path() if not Path(folder, "uv").exists())
        env = os.environ | {"PATH": path, "PIP_CACHE_DIR": f"{scratch}/pip", "UV_CACHE_DIR": f"{scratch}/uv"}
        subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
        if untimed:
            subprocess.run(untimed, cwd=clone, check=True)
        began, used = time.perf_counter(), processor_seconds()
        subprocess.run(install, cwd=clone, env=env, check=True, capture_output=True)
        figures = {"seconds": time.perf_counter() - began, "processor_seconds": processor_seconds() - used}
        kibibytes = int(subprocess.check_output(["du", "-sk", ".venv"], cwd=clone).split()[0])
        return figures | {"venv_mb": kibibytes * 1024 / 1e6}


if __name__ == "__main__":
    ways = {name: measure(*way) for name, way in WAYS.items()}
    rounded = {name: {key: round(value, 1) for key, value in figures.items()} for name, figures in ways.items()}
    print(json.dumps(rounded | {"share_of_pip": round(ways["run"]["seconds"] / ways["pip"]["seconds"], 2)}, indent=2))
