"""Programs written for 0.1.0 still run. examples/ holds that release's own: never edit them."""

import subprocess
import sys
from pathlib import Path

from tests.fakes.model_server import ModelServer
from tests.server import clean_environment


def start(name, folder, env=None):
    command = [sys.executable, "-u", Path(__file__).with_name("examples") / f"{name}.py"]
    return subprocess.Popen(
        command, cwd=folder, env=clean_environment() | (env or {}), stdout=subprocess.PIPE, text=True
    )


def output_of(name, folder):
    with start(name, folder) as program:
        printed = program.stdout.read()
    assert program.returncode == 0
    return printed


def test_the_quick_start(tmp_path):
    with ModelServer("Rising nicely.") as model, start("quick_start", tmp_path, model.env) as program:
        try:
            assert program.stdout.readline() == "Mira: Rising nicely.\n"
            assert "Mira" in program.stdout.readline()
        finally:
            program.kill()


def test_a_programs_own_pipeline(tmp_path):
    printed = output_of("own_pipeline", tmp_path)
    assert "bakery shift" in printed
    assert "(after_busy) Done for the day!" in printed


def test_a_programs_own_model_and_channel(tmp_path):
    assert output_of("own_model_and_channel", tmp_path).endswith("Mira: HELLO THERE!\n")
