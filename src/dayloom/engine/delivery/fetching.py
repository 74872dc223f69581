"""Gets the files of a platform's message before it is stored, within bounds on what other people can make us do."""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from math import inf

from dayloom.engine.chat.attaching import clean
from dayloom.engine.chat.incoming import MAX_FILES
from dayloom.engine.core.engine import Engine
from dayloom.engine.delivery.contract import MAX_FETCH_BYTES, Channel, Event, FetchError
from dayloom.errors import InputError
from dayloom.formats.limits import check_size
from dayloom.formats.media import CleanFile, clean_file
from dayloom.formats.parts import FilePart, PicturePart, StickerPart, VoicePart
from dayloom.i18n import Text

FETCH_SECONDS = 90.0
"""For all the files of one message, decoding included. Later messages of its place wait meanwhile."""
LAST_SECONDS = 1.0
"""For all files together, once the channel is told to stop."""
FILES_AT_ONCE = 2
RATION, RATION_WINDOW = 20, timedelta(minutes=10)

# Apart from the user's own decoders, so that no room stands in the way of their uploads.
_OTHERS_DECODER = ThreadPoolExecutor(1, "dayloom-decoding-others")
_TOO_SLOW = Text("The file took too long to fetch.")
_TOO_MANY = Text("Too many files came at once, so this one was not fetched.")

log = logging.getLogger(__name__)

Fetched = dict[int, CleanFile | FilePart]
"""By their place in `Event.parts`: each file, or the part that says why there is none."""


@dataclass(frozen=True, slots=True)
class Admission:
    """Of a new message from someone who is let in."""

    place_id: int
    owner: bool
    addressed: bool
    """It is meant for the character. Those have a ration of their own, which a room's chatter cannot use up."""


def names_files(event: Event) -> bool:
    return event.kind == "message" and any(getattr(part, "attachment", None) for part in event.parts)


def _is_telling(sticker: StickerPart, event: Event, admission: Admission) -> bool:
    """Whether its picture is worth a call. Rooms are full of stickers."""
    return not event.place.room or (admission.addressed and not sticker.description)


class Fetcher:
    """For one account. A restart forgets how much of each ration is spent."""

    def __init__(self, engine: Engine, scrub: Callable[[object], str]) -> None:
        self._engine, self._scrub = engine, scrub
        self._spent: defaultdict[Admission, deque[datetime]] = defaultdict(lambda: deque(maxlen=RATION))
        self._limits: set[asyncio.Timeout] = set()
        self._ends_at = inf

    @contextmanager
    def winding_up(self) -> Iterator[None]:
        """Meanwhile files soon run out of time, so that a channel which is stopping can still store their messages."""
        self._ends_at = asyncio.get_running_loop().time() + LAST_SECONDS
        for limit in self._limits:
            if not limit.expired():
                limit.reschedule(min(limit.when() or inf, self._ends_at))
        try:
            yield
        finally:
            self._ends_at = inf

    async def fetch(self, channel: Channel, event: Event, admission: Admission) -> Fetched:
        fetched: Fetched = {}
        turn = asyncio.Semaphore(FILES_AT_ONCE)

        async def get(index: int, attachment: str, blank: FilePart) -> None:
            async with turn:
                fetched[index] = await self._file(channel, attachment, blank, owner=admission.owner)

        with suppress(TimeoutError):
            async with self._time_limit(), asyncio.TaskGroup() as group:
                for count, (index, attachment) in enumerate(self._wanted(event, admission).items()):
                    blank = VoicePart() if isinstance(event.parts[index], VoicePart) else PicturePart()
                    if count < MAX_FILES and self._may_have(admission):
                        fetched[index] = replace(blank, unread="unavailable", error=_TOO_SLOW)
                        group.create_task(get(index, attachment, blank))
                    else:
                        fetched[index] = replace(blank, unread="unavailable", error=_TOO_MANY)
        return fetched

    @asynccontextmanager
    async def _time_limit(self) -> AsyncIterator[None]:
        async with asyncio.timeout_at(min(asyncio.get_running_loop().time() + FETCH_SECONDS, self._ends_at)) as limit:
            self._limits.add(limit)
            try:
                yield
            finally:
                self._limits.remove(limit)

    def _wanted(self, event: Event, admission: Admission) -> dict[int, str]:
        """A sticker's picture needs a model that sees. Without one, its name must do."""
        sees, wanted = bool(self._engine.settings.models_for("vision")), {}
        for index, part in enumerate(event.parts):
            if isinstance(part, StickerPart) and not (sees and _is_telling(part, event, admission)):
                continue
            if isinstance(part, FilePart | StickerPart) and part.attachment:
                wanted[index] = part.attachment
        return wanted

    def _may_have(self, admission: Admission) -> bool:
        if admission.owner:
            return True
        spent, now = self._spent[admission], self._engine.clock.now()
        if len(spent) == RATION and abs(now - spent[0]) < RATION_WINDOW:
            return False
        spent.append(now)
        return True

    async def _file(self, channel: Channel, attachment: str, blank: FilePart, *, owner: bool) -> CleanFile | FilePart:
        try:
            data = await channel.fetch_file(attachment)
            check_size(len(data), MAX_FETCH_BYTES, Text("The file"))
            if owner:
                return await clean(data)
            return await asyncio.get_running_loop().run_in_executor(_OTHERS_DECODER, clean_file, data)
        except (FetchError, InputError) as error:
            why = self._scrub(error)
        except Exception as error:
            # Its words may quote the file's address, and that a token.
            log.error("A channel could not fetch a file: %s", type(error).__name__)
            why = Text("The platform did not hand over the file.")
        return replace(blank, unread="unavailable", error=why)
