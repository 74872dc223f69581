"""A turn: load a subject, let the rules decide, ask the model outside any transaction, then commit.

At commit the rules are applied again to what is stored by then, and an answer that is no longer wanted is dropped.
So running a turn twice is harmless, and the server, the cluster and the simulator all run the same one.
"""

from contextlib import suppress

from dayloom.engine.character.turn import character_turn
from dayloom.engine.chat.captions import caption_turn
from dayloom.engine.chat.turn import chat_turn
from dayloom.engine.core.engine import Engine
from dayloom.engine.memory.episodes import episode_turn
from dayloom.engine.memory.indexing import index_turn
from dayloom.engine.memory.turn import notes_turn
from dayloom.errors import NotFoundError
from dayloom.store.timers import Subject


async def _renewal_turn(engine: Engine, subject: Subject, urgent: bool) -> None:
    from dayloom.engine.schedules.renewing import renewal_turn  # It is rare, and brings all of the week's writing.

    await renewal_turn(engine, subject, urgent)


_TURNS = {
    "character": character_turn,
    "chat": chat_turn,
    "notes": notes_turn,
    "episode": episode_turn,
    "renewal": _renewal_turn,
    "index": index_turn,
    "caption": caption_turn,
}


async def take_turn(engine: Engine, subject: Subject, *, urgent: bool = False) -> None:
    with suppress(NotFoundError):  # It was deleted meanwhile, and its timer with it.
        await _TURNS[subject.kind](engine, subject, urgent)
