"""`dayloom serve`."""

import asyncio
import os
from contextlib import nullcontext

from dayloom import serving
from dayloom.cli.options import DEFAULT_DATA, DEFAULT_PORT, Browser, DataFolder, Port
from dayloom.data_folder import sole_server
from dayloom.runners.temporal import temporal_address
from dayloom.runtime import Runtime, open_runtime
from dayloom.store.scratch import clear_abandoned
from dayloom.web.chat_model import choose_starter


def serve(
    *,
    port: Port = DEFAULT_PORT,
    host: str = "127.0.0.1",
    browser: Browser = True,
    starter: bool = False,
    data: DataFolder = DEFAULT_DATA,
) -> None:
    """Run the messenger and the API.

    Parameters
    ----------
    host
        Any address but loopback needs a password, in DAYLOOM_PASSWORD.
    starter
        Chat with the starter model that suits this machine, after downloading it once (6.2 GB, or 3.4 GB on a machine
        with under 8 GB of memory). It is basic, and speaks neither Korean nor Chinese well.
    """
    password, temporal = os.environ.get("DAYLOOM_PASSWORD", ""), temporal_address(os.environ)
    with open_runtime(data) as runtime, nullcontext() if temporal else sole_server(data):
        clear_abandoned(data)
        if starter:
            choose_starter(runtime.config, runtime.models.starters.default(runtime.config.settings))
            asyncio.run(_install_starter(runtime))
        serving.run(runtime, host=host, port=port, password=password, browser=browser, temporal=temporal)


async def _install_starter(runtime: Runtime) -> None:
    from rich.console import Console
    from rich.progress import Progress

    starter = runtime.models.starter
    install = asyncio.create_task(starter.install())
    with Progress(console=Console(stderr=True), transient=True) as progress:
        bar = progress.add_task("Starter model", total=None)
        while not install.done():
            state = starter.state
            what = f"{state.runtime or starter.recipe.title}: {state.phase}"
            progress.update(bar, description=what, completed=state.done, total=state.total)
            await asyncio.wait([install], timeout=0.2)
    await install
