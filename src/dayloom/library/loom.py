"""The library's one class."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, TypeVar, Unpack

from dayloom.channels.registry import installed
from dayloom.engine.character import cards
from dayloom.engine.character import queries as character_queries
from dayloom.engine.character import views as character_views
from dayloom.engine.character.commands import set_schedule
from dayloom.engine.chat import commands as chat_commands
from dayloom.engine.chat import history as message_queries
from dayloom.engine.chat import queries as chat_queries
from dayloom.engine.chat import views as chat_views
from dayloom.engine.chat.attaching import add_attachment
from dayloom.engine.chat.drafting import regenerate
from dayloom.engine.chat.incoming import Incoming, check_file_count
from dayloom.engine.chat.own_pipeline import reply_hints
from dayloom.engine.chat.receiving import receive_from_user
from dayloom.engine.chat.rewording import choose_alternative
from dayloom.engine.chat.searching import FoundMessages, search
from dayloom.engine.chat.sending import record_reply
from dayloom.engine.core.work import Reading, Work
from dayloom.engine.delivery.accounts import add_account
from dayloom.engine.delivery.contract import Account
from dayloom.engine.delivery.linking import new_link_code
from dayloom.engine.users import commands as user_commands
from dayloom.engine.users.usage import UsageReport, usage_report
from dayloom.errors import InputError
from dayloom.formats.schedule import schedule_from
from dayloom.library.host import Host
from dayloom.library.memory import CharacterMemory
from dayloom.library.story import CharacterStory
from dayloom.library.user_changes import UserChanges, applied
from dayloom.life.chat import Options
from dayloom.life.tuning import Tuning
from dayloom.life.user import Preferences
from dayloom.store import attachments, timers
from dayloom.store.timers import SubjectKind

T = TypeVar("T")


class Dayloom(Host):
    """An engine on a data folder. Characters send their messages for as long as it is open.

    Users, characters and chats are known by integer ids, which last. Where `user` is left out, it is the folder's
    first user, who always exists.
    """

    async def add_user(self, **preferences: Unpack[UserChanges]) -> int:
        return await asyncio.to_thread(user_commands.add_user, self._engine, applied(Preferences(), preferences))

    async def update_user(self, user: int | None = None, **changes: Unpack[UserChanges]) -> None:
        await self._as_user(
            user, lambda work: user_commands.set_preferences(work, applied(work.user.preferences, changes))
        )

    async def add_character(
        self,
        name: str,
        description: str = "",
        *,
        schedule: Mapping[str, Any] | None = None,
        talkativeness: int = 50,
        life: Literal["improvised", "routine"] = "improvised",
        zone: str | None = None,
        user: int | None = None,
    ) -> int:
        """`schedule` is as in a schedule file."""
        week = None if schedule is None else schedule_from(dict(schedule), default=Tuning(talkativeness))
        values = {"description": description, "talkativeness": talkativeness, "life": life, "zone": zone}
        owner = user or self._owner
        character = await asyncio.to_thread(cards.create_character, self._engine, owner, name=name, **values)
        if week:
            await self._as_user(owner, lambda work: set_schedule(work, character, week))
        return character

    async def import_card(self, data: bytes, *, user: int | None = None) -> int:
        """A character from the bytes of a card, in any format."""
        return await asyncio.to_thread(cards.import_character, self._engine, user or self._owner, data)

    async def add_chat(self, character: int, *others: int, check_ins: bool = True, life_updates: bool = False) -> int:
        """Between these characters and the user whose they are."""
        options = Options(autonomous=check_ins, life_updates=life_updates)
        return await self._change(
            "character", character, lambda w: chat_commands.add_chat(w, (character, *others), options).id
        )

    async def add_bot(self, character: int, platform: str, *, token: str = "", address: str = "") -> str:
        """Put a character on a chat platform. Gives the code that the user sends the bot, as `/link CODE`."""
        platforms = await asyncio.to_thread(installed)  # The first call imports the plug-ins.

        def add(work: Work) -> str:
            account = add_account(work, Account(platform, token, address), character, platforms=platforms)
            return new_link_code(work, account).code

        return await self._change("character", character, add)

    async def say(
        self,
        chat: int,
        text: str,
        *,
        key: str | None = None,
        attachments: Sequence[bytes] = (),
        reply_to: int | None = None,
    ) -> None:
        """The user writes, or gives a command such as /mute. Saying it again with the same key changes nothing.

        `attachments` are the contents of pictures and recordings. With any, the text may be empty.
        `reply_to` is the id of a message in this chat, to quote it.
        """
        check_file_count(len(attachments))
        files: tuple[str, ...] = ()
        if attachments:
            user = await asyncio.to_thread(self._whose, "chat", chat)
            files = tuple([await add_attachment(self._engine, user, data) for data in attachments])
        incoming = Incoming(
            text, key=key, answered_elsewhere=self._write_check_in is not None, attachments=files, reply_to=reply_to
        )
        await self._change("chat", chat, lambda work: receive_from_user(work, chat, incoming))

    async def attachment(self, chat: int, id: str) -> bytes:
        """A file that a part of one of this chat's messages names: a WebP picture, or an MP3."""
        return await self._read("chat", chat, lambda reading: attachments.content(reading.db, reading.user.id, id)[1])

    async def react(self, chat: int, emoji: str) -> None:
        """The user reacts to the latest message from a character."""
        await self._change("chat", chat, lambda work: receive_from_user(work, chat, Incoming(emoji, "reaction")))

    async def record_reply(self, chat: int, character: int, text: str) -> None:
        """A character has answered through your own pipeline."""
        await self._change("chat", chat, lambda work: record_reply(work, chat, character, text))

    async def messages(self, chat: int, *, after: int | None = None, limit: int = 50) -> Sequence[chat_views.Message]:
        """The latest, or the first after the message with this id; oldest first."""
        if limit < 1:
            raise InputError("limit must be 1 or more.", field="limit")
        return await self._read(
            "chat", chat, lambda r: message_queries.page(r, chat, before=None, after=after, limit=limit).items
        )

    async def regenerate(self, chat: int, message: int) -> chat_views.Message:
        """The model writes a character's message again. Its earlier wordings stay among its `alternatives`."""
        user = await asyncio.to_thread(self._whose, "chat", chat)
        return message_queries.message_view(self._engine.settings, await regenerate(self._engine, user, chat, message))

    async def choose_alternative(self, chat: int, message: int, index: int) -> chat_views.Message:
        """Only the chosen wording is in prompts, memory and search, and only its promises stand."""
        chosen = await self._change("chat", chat, lambda work: choose_alternative(work, chat, message, index))
        return message_queries.message_view(self._engine.settings, chosen)

    async def search(
        self, words: str, *, chat: int | None = None, user: int | None = None, cursor: str = "", limit: int = 30
    ) -> FoundMessages:
        """The newest messages with all these words, in one chat or in all of a user's."""
        if limit < 1:
            raise InputError("limit must be 1 or more.", field="limit")

        def read() -> FoundMessages:
            with self._engine.reading(user or (self._whose("chat", chat) if chat else self._owner)) as reading:
                return search(reading, words, chat_id=chat, cursor=cursor, limit=limit)

        return await asyncio.to_thread(read)

    async def presence(self, character: int) -> character_views.Presence:
        return await self._read(
            "character", character, lambda r: character_queries.summary(r, r.character(character), {}).presence
        )

    async def outlook(self, chat: int) -> chat_views.Outlook:
        """Who will write next, when and why; or what keeps the chat quiet."""
        return await self._read("chat", chat, lambda reading: chat_queries.outlook_view(reading, chat))

    async def hints(self, chat: int, character: int) -> str:
        """The time of day, how they feel and what they recall, in words for the prompt of your own reply."""
        user = await asyncio.to_thread(self._whose, "chat", chat)
        return (await reply_hints(self._engine, user, chat, character)).hints

    async def usage(self, days: int = 30, *, user: int | None = None) -> UsageReport:
        """Calls, tokens and money, by day, character, task and model."""

        def read() -> UsageReport:
            with self._engine.reading(user or self._owner) as reading:
                return usage_report(reading, days)

        return await asyncio.to_thread(read)

    def memory(self, character: int) -> CharacterMemory:
        """What they remember, to read and to change."""
        read, change = partial(self._read, "character", character), partial(self._change, "character", character)
        return CharacterMemory(character, read, change)

    def story(self, character: int) -> CharacterStory:
        """Their people, storylines and trips, to read and to change."""
        read, change = partial(self._read, "character", character), partial(self._change, "character", character)
        return CharacterStory(character, read, change)

    async def _as_user(self, user: int | None, action: Callable[[Work], T]) -> T:
        return await self._engine.do(user or self._owner, action, urgent=True)

    async def _change(self, kind: SubjectKind, id: int, action: Callable[[Work], T]) -> T:
        return await self._as_user(await asyncio.to_thread(self._whose, kind, id), action)

    async def _read(self, kind: SubjectKind, id: int, query: Callable[[Reading], T]) -> T:
        def read() -> T:
            with self._engine.reading(self._whose(kind, id)) as reading:
                return query(reading)

        return await asyncio.to_thread(read)

    def _whose(self, kind: SubjectKind, id: int) -> int:
        with self._engine.database.reading() as db:
            return timers.subject(db, kind, id).user
