"""The runner for several machines. PostgreSQL holds every fact; Temporal only decides when and where a turn runs.

- signals.py tells Temporal of each timer that a commit sets.
- workflows.py sleeps until that time, and has a worker run the turn.
- activities.py is that turn, and the sweep that finds timers whose signal was lost.
- relay.py tells the other processes of a commit.
- runner.py starts all of it. This file imports none of it, so that it works without the `cluster` extra.
"""

from collections.abc import Mapping
from importlib.util import find_spec

from dayloom.errors import InputError


def temporal_address(environ: Mapping[str, str]) -> str | None:
    """None where this machine works alone. Half a cluster is refused, since it would seem to work."""
    address, url = (environ.get(name, "").strip() for name in ("DAYLOOM_TEMPORAL", "DAYLOOM_DATABASE_URL"))
    if not address and not url:
        return None
    if not address:
        raise InputError("DAYLOOM_DATABASE_URL needs DAYLOOM_TEMPORAL too, such as localhost:7233. Set both or none.")
    if not url.startswith("postgres"):
        raise InputError(
            "DAYLOOM_TEMPORAL needs DAYLOOM_DATABASE_URL too, such as postgresql://dayloom@localhost/dayloom. "
            "Set both or none."
        )
    host, _, port = address.rpartition(":")
    if not (host and port.isdecimal()) or "/" in host:
        raise InputError("DAYLOOM_TEMPORAL must be a host and a port, such as localhost:7233.")
    if find_spec("temporalio") is None:
        from dayloom.extras.installing import install_command

        raise InputError(f"DAYLOOM_TEMPORAL needs the cluster extra. Run: {install_command('dayloom[cluster]')}")
    return address
