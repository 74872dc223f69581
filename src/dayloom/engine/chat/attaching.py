"""How a file comes in, from a browser, a program or a platform. It then waits for a message to name it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from dayloom.engine.core.engine import Engine
from dayloom.engine.core.work import Work
from dayloom.formats.limits import Source
from dayloom.formats.media import CleanFile, clean_file
from dayloom.store import attachments

MOST_UNSENT = 100
"""For one user. Beyond it the oldest go."""

# Files queue here, so that they take none of the threads that replies need, and only so much memory.
_DECODERS = ThreadPoolExecutor(2, "dayloom-decoding")


async def clean(source: Source) -> CleanFile:
    """Raises InputError for what is damaged, past a limit, or neither a picture nor a recording."""
    return await asyncio.get_running_loop().run_in_executor(_DECODERS, clean_file, source)


async def add_attachment(engine: Engine, user: int, source: Source) -> str:
    """Gives the id for `Incoming.attachments`."""
    file = await clean(source)

    def keep(work: Work) -> str:
        attachments.trim_unsent(work.db, user, MOST_UNSENT - 1)
        return attachments.add(work.db, user, file, work.now)

    return await engine.do(user, keep, urgent=True)
