"""`dayloom pet`."""

import os
import sys
from importlib.util import find_spec

from dayloom.cli.options import DEFAULT_PORT
from dayloom.errors import DayloomError
from dayloom.extras.installing import install_command


def pet(character: str = "", /, *, url: str = f"http://127.0.0.1:{DEFAULT_PORT}") -> None:
    """Put a character on your desktop.

    Parameters
    ----------
    character
        Their name, part of it, or their id. The default is whoever was there last, or else whom you last talked to.
    url
        Of a running Dayloom. If that has a password, put an API token in DAYLOOM_TOKEN.
    """
    if find_spec("PySide6") is None:
        raise DayloomError(f"The desktop pet is an extra. Install it with: {install_command('dayloom[pet]')}")
    if sys.platform == "linux":
        # Qt would abort the process rather than raise.
        if not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
            raise DayloomError("The pet needs a desktop, and there is no DISPLAY here.")
        # Wayland lets no window choose its place or stay on top. XWayland does.
        os.environ.setdefault("QT_QPA_PLATFORM", "xcb;wayland")
    try:
        from dayloom.pet.app import run
    except ImportError as error:
        raise DayloomError(f"Qt could not be loaded: {error}. See docs/desktop.md for what it needs.") from None
    run(url, os.environ.get("DAYLOOM_TOKEN", "").strip(), character)
