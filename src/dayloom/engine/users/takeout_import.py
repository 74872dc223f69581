"""An export, brought back beside whatever the user has. All of it arrives at once, or none (store/holding.py)."""

import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import SEEK_END, BufferedReader
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pydantic import ValidationError
from sqlalchemy import Table
from sqlalchemy.exc import DataError, IntegrityError

from dayloom.engine.core.engine import Engine
from dayloom.engine.core.recovery import retry_batch, retry_captions
from dayloom.engine.core.spending import count_again
from dayloom.engine.core.work import Work
from dayloom.engine.memory.indexing import index_soon
from dayloom.engine.users.commands import set_preferences
from dayloom.engine.users.takeout import MARK, MAX_EXPORT_BYTES
from dayloom.errors import InputError, NotFoundError
from dayloom.formats.limits import MAX_ARCHIVE_FILES, MAX_VALUES, MIB, check_count, check_size, count_in
from dayloom.formats.zones import read_zone
from dayloom.i18n import Text, joined
from dayloom.i18n.validation import describe_fault
from dayloom.life.chat import Chat
from dayloom.life.user import Preferences
from dayloom.store import belongings, chats, holding, quotes
from dayloom.store.documents import load
from dayloom.store.exported import Renumbering, Row
from dayloom.store.schema import VERSION

MAX_UNPACKED_BYTES = 4096 * MIB
MAX_LINE_BYTES = 64 * MIB
MAX_ROWS = 2_000_000
"""In one table."""
MAX_SUBJECTS = 2000
"""Characters, and chats. They are all handed over in one transaction."""
_ROWS_AT_ONCE, _BYTES_AT_ONCE = 250, 2 * MIB
_NOT_AN_EXPORT = Text("This is not a Dayloom export, or it is damaged. Choose the ZIP file that Export my data gave.")


def import_takeout(engine: Engine, user: int, file: IO[bytes]) -> Counter[str]:
    """Gives how many rows each table gained."""
    with _opened(file) as archive:
        importing = _Import(engine, user, archive)
        preferences = importing.preferences()
        with engine.database.writing() as db:
            holder = holding.begin(db, user, engine.clock.now())
        try:
            for table in belongings.tables()[1:]:
                if table.name not in belongings.NOT_IMPORTED:
                    importing.copy(table, holder)
            importing.point_quotes()
            with engine.work(user) as work:
                holding.keep(work.db, holder, work.now)
                set_preferences(work, replace(preferences, onboarded=True))
                holding.hand_over(work.db, holder, user)
                importing.bring_to_life(work)
                count_again(work, was_reached=False)  # Their log has grown.
        except BaseException as error:
            with engine.database.writing() as db:
                holding.drop(db, holder)
            # Rows that are each sound may still make no sense together.
            senseless = (IntegrityError, DataError, NotFoundError, LookupError, ArithmeticError, StopIteration)
            if isinstance(error, senseless):
                raise InputError(Text("The export's files do not fit together. Nothing was imported.")) from None
            raise
    return importing.added


@contextmanager
def _opened(file: IO[bytes]) -> Iterator[ZipFile]:
    check_size(file.seek(0, SEEK_END), MAX_EXPORT_BYTES, Text("The export"))
    file.seek(0)
    # Counted before ZipFile lists them in memory.
    check_count(count_in(file, b"PK\x01\x02"), MAX_ARCHIVE_FILES, Text("files in the archive"))
    try:
        with ZipFile(file) as archive:
            check_size(sum(member.file_size for member in archive.infolist()), MAX_UNPACKED_BYTES, Text("Unpacked, it"))
            if archive.comment.startswith(MARK) and archive.comment > MARK + VERSION.encode():
                raise InputError(Text("This export was made by a newer Dayloom. Upgrade to import it."))
            yield archive
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError):
        raise InputError(_NOT_AN_EXPORT) from None


class _Import:
    def __init__(self, engine: Engine, user: int, archive: ZipFile) -> None:
        self._engine, self._user, self._archive = engine, user, archive
        # By the last part of the name: unpacking an export and zipping its folder again adds a level.
        self._files = {member.filename.rpartition("/")[2]: member for member in archive.infolist()}
        self._renumbering = Renumbering()
        self._chats: list[int] = []
        self.added: Counter[str] = Counter()

    def preferences(self) -> Preferences:
        if not all(f"{table}.jsonl" in self._files for table in ("users", "characters", "cards", "chats", "messages")):
            raise InputError(_NOT_AN_EXPORT)
        for rows in self._batches(belongings.tables()[0]):
            preferences = load(Preferences, rows[0]["preferences"])
            return replace(preferences, zone=read_zone(preferences.zone))
        raise InputError(_NOT_AN_EXPORT)

    def copy(self, table: Table, holder: int) -> None:
        for rows in self._batches(table):
            self.added[table.name] += len(rows)
            most = MAX_SUBJECTS if table.name in ("characters", "chats") else MAX_ROWS
            check_count(self.added[table.name], most, Text("lines in {table}.jsonl", table=table.name))
            old_ids = [row.pop("id") for row in rows if "id" in row]
            with self._engine.database.writing() as db:
                holding.keep(db, holder, self._engine.clock.now())
                ids = holding.add(db, table, rows, user=self._user, holder=holder)
                if table.name == "chats":
                    for id, row in zip(ids, rows, strict=True):
                        chats.save_state(db, _unlinked(replace(load(Chat, row["state"]), id=id)))
                        self._chats += [] if row["deleted"] else [id]
            self._renumbering.ids[table.name].update(zip(old_ids, ids, strict=True))

    def point_quotes(self) -> None:
        """Only now do all messages have their ids."""
        for chat in self._chats:
            done: int | None = 0
            while done is not None:
                with self._engine.database.writing() as db:
                    ids = self._renumbering.ids["messages"]
                    done = quotes.after_import(db, chat, ids, after=done, most=_ROWS_AT_ONCE)

    def bring_to_life(self, work: Work) -> None:
        """Saving each sets its timers, and tells the browsers."""
        if self.added["cards"] != self.added["characters"]:
            raise NotFoundError(Text("A character has no card."))
        for id in self._renumbering.ids["characters"].values():
            work.refresh_character(id)
            read_zone(work.character(id).zone)
        for id in self._chats:
            work.refresh_chat(id)
        for id in self._renumbering.ids["chats"].values():
            index_soon(work, id)
        for id in self._renumbering.ids["batches"].values():
            retry_batch(work, id)
        retry_captions(work)
        self.added["chats"] = len(self._chats)

    def _batches(self, table: Table) -> Iterator[list[Row]]:
        """None from a table that an earlier release lacked."""
        if (member := self._files.get(f"{table.name}.jsonl")) is None:
            return
        read, rows, size = self._renumbering.reader(table), [], 0
        for number, line in enumerate(self._lines(member), 1):
            try:
                rows.append(read(line))
            except (InputError, ValueError, RecursionError) as error:
                raise InputError(
                    Text(
                        "{table}.jsonl, line {number}: {error}. Nothing was imported.",
                        table=table.name,
                        number=number,
                        error=_fault(error),
                    )
                ) from None
            size += len(line)
            if len(rows) == _ROWS_AT_ONCE or size >= _BYTES_AT_ONCE:
                yield rows
                rows, size = [], 0
        if rows:
            yield rows

    def _lines(self, member: ZipInfo) -> Iterator[bytes]:
        # Other methods are unpacked with no bound on memory. The first flag is that of a password.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.flag_bits & 1 or member.header_offset < 0:
            raise InputError(_NOT_AN_EXPORT)
        with BufferedReader(cast(Any, self._archive.open(member))) as file:
            while line := file.readline(MAX_LINE_BYTES + 1):
                check_size(len(line), MAX_LINE_BYTES, Text("A line of the export"))
                if len(line) > MAX_VALUES:
                    check_count(sum(map(line.count, b"[{,")), 2 * MAX_VALUES, Text("values in a line of the export"))
                yield line


def _unlinked(chat: Chat) -> Chat:
    """As when its bot is removed: no check-in is paid for that could not arrive."""
    return replace(chat, options=replace(chat.options, autonomous=False)) if chat.external else chat


def _fault(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return joined(" ", filter(None, (".".join(map(str, first["loc"]))[:100], describe_fault(first))))
    if isinstance(error, InputError) and len(str(error)) <= 200 and not str(error).endswith("."):
        return str(error)
    return Text.within("invalid value", "{english}", english=str(error)[:200].rstrip("."))
