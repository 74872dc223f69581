"""`dayloom pet` on a real X server, worked by pointer and keyboard and judged by its pixels."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from ctypes.util import find_library

import pytest
from PIL import ImageGrab

from dayloom.cli import pet as command
from dayloom.errors import DayloomError
from tests.needs import library, missing, program
from tests.server import until
from tests.web.helpers import messages, ok

NIGHTCAP, AVATAR, PAPER, DROWSE = (88, 83, 179), (0, 192, 0), (255, 250, 241), (217, 241, 251)


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def display(monkeypatch):
    program("Xvfb")
    program("xdotool")
    library("PySide6.QtWidgets", "Qt")
    if not find_library("xcb-cursor"):
        missing("Qt")
    with running("Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-noreset", stdout=subprocess.PIPE) as xvfb:
        monkeypatch.setenv("DISPLAY", f":{int(xvfb.stdout.readline())}")
        monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
        yield


def xdotool(script):
    return subprocess.run(["xdotool", *script.split()], capture_output=True, text=True).stdout


def area(colour):
    """How many pixels of the screen have about this colour."""
    counted = ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).getcolors(800 * 600)
    return sum(count for count, found in counted if all(abs(a - b) <= 3 for a, b in zip(found, colour, strict=True)))


def test_a_sleeper_is_dragged_woken_and_sent_away(display, server, api, sleeper):
    arguments = (sys.executable, "-m", "dayloom", "pet", "--url", server.url)
    with running(*arguments, stderr=subprocess.PIPE, text=True) as pet:
        until(lambda: area(NIGHTCAP) > 50 and area(AVATAR) > 200)
        (chat,) = ok(api.get("/chats"))
        assert chat["unread"] == 1
        assert area(PAPER) < 3000, "the greeting must wait until they wake"
        ok(api.patch(f"/chats/{chat['id']}", json={"wake": "never"}))

        window = xdotool("search --onlyvisible --name Mira").strip()
        xdotool(f"mousemove --window {window} 70 110 mousedown 1 mousemove 400 420 mousemove 270 410 mouseup 1")
        until(lambda: "Position: 200,300" in xdotool(f"getwindowgeometry {window}"))

        xdotool("click 1")
        until(lambda: area(PAPER) > 8000)
        xdotool("key w a k e y Return")
        assert until(lambda: messages(api, chat["id"], "reply"))[0]["text"] == "Mm, morning."
        assert messages(api, chat["id"], "user")[0]["text"] == "wakey"
        xdotool("key Escape")
        until(lambda: area(DROWSE) > 50 and area(PAPER) < 3000)

        xdotool(f"mousemove --window {window} 90 80 click 3")
        until(lambda: len(xdotool(f"search --onlyvisible --pid {pet.pid}").split()) == 2)
        xdotool("key Up Return")
        assert pet.wait(30) == 0
        assert "Traceback" not in pet.stderr.read()

    with running(*arguments):
        window = until(lambda: xdotool("search --onlyvisible --name Mira")).split()[0]
        assert "Position: 200,300" in xdotool(f"getwindowgeometry {window}")


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "PySide6", None)
    with pytest.raises(DayloomError, match=rf"{re.escape(sys.executable)}.* 'dayloom\[pet\]'$"):
        command.pet()
