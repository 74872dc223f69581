"""Real Chromium on a real server, with a fake model behind it.

`page` is the messenger of a user who is past the first run, and `server.api` sets up whatever a test needs. A test
that changes config.toml, or stops the server, starts its own with `launch`. Any console error fails the test.
"""

import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.fakes.model_server import ModelServer
from tests.needs import missing
from tests.server import Server

AXE = Path(__file__).parents[2] / "ui/node_modules/axe-core/axe.min.js"
CHROMIUMS = ("chromium", "google-chrome")
PROFILE = {"name": "Sam", "language": "en", "zone": "UTC", "quiet_hours": None, "onboarded": True}
QUICK_REPLIES = {"DAYLOOM_PACING__GATHER_SECONDS": "0"}
# Chromium draws its address bar as two web pages in every window, even unseen: half the cost of opening one.
# The option replaces Playwright's own, so the later lines repeat what matters of that.
FEATURES_OFF = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,"
    "PaintHolding,HttpsUpgrades,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose"
)
BEEPING_MICROPHONE = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def chromiums():
    """The programs to look for. The headless shell takes a third less processor time."""
    return ("chromium-headless-shell", *CHROMIUMS)


# Not for the session: Playwright's event loop would still be running when async tests start theirs.
@pytest.fixture(scope="module")
def browser(chromiums):
    with sync_playwright() as playwright:
        found = next(filter(None, map(shutil.which, (*chromiums, playwright.chromium.executable_path))), None)
        chromium = playwright.chromium.launch(
            executable_path=found or missing("Chromium"),
            args=[f"--disable-features={FEATURES_OFF}", *BEEPING_MICROPHONE],
        )
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def _shared(tmp_path_factory):
    with ModelServer() as model, Server(tmp_path_factory.mktemp("browser"), env=model.env | QUICK_REPLIES) as server:
        yield model, server


@pytest.fixture
def model(_shared):
    model, _ = _shared
    model.default = "Hello!"
    model.calls.clear()
    yield model
    model.release()


@pytest.fixture
def server(_shared, model):
    _, server = _shared
    server.api.patch("/me", json=PROFILE).raise_for_status()
    yield server
    server.api.delete("/me").raise_for_status()


@pytest.fixture
def launch(tmp_path):
    """Starts a server of the test's own, with no model unless `env` names one."""
    with ExitStack() as running:

        def start(*arguments, onboarded=True, env=None, **options):
            server = running.enter_context(Server(tmp_path, *arguments, env=QUICK_REPLIES | (env or {}), **options))
            if onboarded:
                server.api.patch("/me", json=PROFILE).raise_for_status()
            return server

        yield start


@pytest.fixture
def visit(browser):
    """Opens an address in a new window. Options are those of a Playwright context, such as `viewport`."""
    contexts, errors = [], []

    def note(message):
        # Chromium logs each refused request, which tests of bad input make on purpose.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            errors.append(message.text)

    def open_window(url, **options):
        defaults = {"locale": "en-GB", "timezone_id": "UTC", "reduced_motion": "reduce"}
        context = browser.new_context(**defaults | options)
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.on("console", note)
        context.on("weberror", lambda failure: errors.append(failure.error.stack))
        page = context.new_page()
        page.goto(url)
        return page

    yield open_window
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(server, visit):
    return visit(server.url)


@pytest.fixture
def check_accessibility():
    """Fails on any serious or critical finding of axe-core in what the page shows now."""
    if not AXE.exists():
        missing("axe-core")

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8"))
        violations = page.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then(run => run.violations)")
        serious = [found for found in violations if found["impact"] in ("serious", "critical")]
        assert [
            (found["id"], node["html"], node["failureSummary"]) for found in serious for node in found["nodes"]
        ] == []

    return check
