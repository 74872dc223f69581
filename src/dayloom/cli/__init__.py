"""The `dayloom` command. A subcommand's module is imported only when it is run."""

import gc
import sys

from cyclopts import App

from dayloom.errors import DayloomError


def _version() -> str:
    from importlib.metadata import version

    return version("dayloom")


app = App(name="dayloom", version=_version, help="AI chat characters with a life of their own, who text you first.")
app.command("dayloom.cli.serve:serve", name="serve", help="Run the messenger and the API.")
app.command("dayloom.cli.demo:demo", name="demo", help="Watch a day go by in minutes, on a scratch folder.")
app.command("dayloom.cli.importing:import_files", name="import", help="Import cards, world files and chats.")
app.command("dayloom.cli.schedule:app", name="schedule", help="Check, import, export or generate a weekly routine.")
app.command("dayloom.cli.simulate:simulate", name="simulate", help="Run a scenario on a virtual clock.")
app.command("dayloom.cli.scorecard:scorecard", name="scorecard", help="Simulate a cast, and report how they lived.")
app.command("dayloom.cli.bench:bench", name="bench", help="Measure the engine on this machine.")
app.command("dayloom.cli.backup:backup", name="backup", help="Write the database to a file.")
app.command("dayloom.cli.backup:restore", name="restore", help="Replace all data with a backup.")
app.command("dayloom.cli.doctor:doctor", name="doctor", help="Check the set-up.")
app.command("dayloom.cli.worker:worker", name="worker", help="Take turns for a cluster on PostgreSQL and Temporal.")
app.command("dayloom.cli.service:app", name="service", help="Start Dayloom at login, or stop doing so.")
app.command("dayloom.cli.pet:pet", name="pet", help="Put a character on your desktop.")
app.command("dayloom.cli.token:token", name="token", help="Make an API token for the owner.")


def main() -> None:
    # At the default of 700, the collector runs hundreds of times over modules that are only being loaded.
    gc.set_threshold(50_000)
    try:
        app()
    except DayloomError as error:
        sys.exit(f"dayloom: {error}")
