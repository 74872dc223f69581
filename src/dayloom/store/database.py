"""Connections and transactions."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import URL, Connection, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from dayloom.errors import InputError
from dayloom.store.failures import StorageError, trouble_in
from dayloom.store.schema import bring_up_to_date

FILE_NAME = "dayloom.db"

# PostgreSQL ends the session of a process that has frozen or vanished, which frees its locks for the others.
IDLE_WRITER_SECONDS = 10
IDLE_HOLDER_SECONDS = 20
_NOTICE_A_LOST_SERVER = {
    "connect_timeout": "10",
    "tcp_user_timeout": "20000",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
}
LOCK_WAIT_MS = 30_000
_SMALLEST_FILE = 512
_QUICK_TO_REWRITE = 32 * 2**20


class Database:
    def __init__(self, url: str | URL, *, durable: bool = True) -> None:
        """`durable=False` is for scratch data: a commit then survives a crash of ours, but not a power cut."""
        url = _checked(url)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.file = Path(url.database) if self.is_sqlite and url.database else None
        is_new = self.file is not None and _is_new(self.file)
        sizes = {"max_overflow": 40} if self.is_sqlite else {"pool_size": 10, "max_overflow": 10}
        # Parameters hold messages and tokens, and errors are logged.
        self.pool = create_engine(url, hide_parameters=True, pool_pre_ping=not self.is_sqlite, **sizes)
        self._sole_writer = threading.Lock()
        self._queued: set[int] = set()
        self._writers: WeakValueDictionary[int, threading.Lock] = WeakValueDictionary()
        self._durable = durable
        if self.is_sqlite:
            event.listen(self.pool, "connect", self._prepare_sqlite)
        try:
            bring_up_to_date(self.writing, self.file)
        except (DBAPIError, sqlite3.Error) as error:
            self.close()
            if self.file and is_new and self.file.is_file() and self.file.stat().st_size < _SMALLEST_FILE:
                self.file.unlink()  # Or the next start would take it for data that was lost.
            if (trouble := trouble_in(error)) and trouble != "away":
                raise StorageError(trouble).at(url.database or "") from None
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise StorageError("away", f"The database {url.database} cannot be opened: {cause}") from None
        except BaseException:
            self.close()
            raise

    @classmethod
    def in_folder(cls, folder: Path, *, durable: bool = True) -> "Database":
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        return cls(URL.create("sqlite", database=str(folder / FILE_NAME)), durable=durable)

    def _prepare_sqlite(self, connection: sqlite3.Connection, _record: object) -> None:
        connection.isolation_level = None
        synchronous = "FULL" if self._durable else "OFF"
        safety = (f"synchronous={synchronous}", "foreign_keys=ON", "secure_delete=ON")
        for pragma in (f"busy_timeout={LOCK_WAIT_MS}", "journal_mode=WAL", *safety):
            connection.execute(f"PRAGMA {pragma}")

    @contextmanager
    def writing(self, user: int | None = None) -> Iterator[Connection]:
        """Commits on the way out, unless something was raised. Do not nest it. Name the user whom it will lock."""
        with self._turnstile(user), self.pool.begin() as db:
            if self.is_sqlite:
                _on_sqlite(db, "BEGIN IMMEDIATE")
            else:
                db.exec_driver_sql(f"SET LOCAL idle_in_transaction_session_timeout = '{IDLE_WRITER_SECONDS}s'")
            yield db

    def _turnstile(self, user: int | None) -> AbstractContextManager[Any]:
        if self.is_sqlite:
            return self._as_sole_writer()
        # Were they to queue in PostgreSQL, each thread of a frozen process would get the lock in turn, and sit on it.
        return nullcontext() if user is None else self._writers.setdefault(user, threading.Lock())

    @contextmanager
    def _as_sole_writer(self) -> Iterator[None]:
        """Queueing here is much quicker than SQLite's own sleep and retry."""
        self._queued.add(thread := threading.get_ident())
        with self._sole_writer:
            self._queued.remove(thread)
            yield

    @property
    def writer_is_waiting(self) -> bool:
        """Whether a thread of this process waits for SQLite's one write transaction."""
        return bool(self._queued)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view, which waits for no writer."""
        with self.pool.connect() as db:
            if self.is_sqlite:
                _on_sqlite(db, "BEGIN")  # The pool rolls it back.
            else:
                db.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield db

    @contextmanager
    def session(self) -> Iterator[Connection]:
        """A connection outside the pool and any transaction. What it holds or listens to ends with it."""
        with self.pool.connect().execution_options(isolation_level="AUTOCOMMIT") as db:
            db.detach()
            try:
                yield db
            finally:
                db.invalidate()  # A plain close would first roll back, which fails if the session was lost.

    @contextmanager
    def exclusive(self, name: str) -> Iterator[Callable[[], bool] | None]:
        """Take a right that one process may hold. Gives None if another has it, or else a check that it still holds.

        The right lapses unless it is checked every IDLE_HOLDER_SECONDS.
        """
        if self.is_sqlite:
            yield lambda: True
            return
        with self.session() as db:
            db.exec_driver_sql(f"SET idle_session_timeout = '{IDLE_HOLDER_SECONDS}s'")
            granted = db.scalar(select(func.pg_try_advisory_lock(func.hashtextextended(name, 0))))
            yield (lambda: _answers(db)) if granted else None

    def empty_log(self, tries: int = 25) -> bool:
        """SQLite's log keeps old pages, and so deleted text. False if a long read still needs it."""
        if not self.is_sqlite:
            return True
        with self.session() as db:
            db.exec_driver_sql("PRAGMA busy_timeout=200")  # Writers wait for as long as this does.
            for _ in range(tries):
                with self._as_sole_writer():
                    if not db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]:
                        return True
                time.sleep(0.05)
        return False

    def rewrite(self, *, only_if_quick: bool) -> None:
        """Deleted rows are overwritten, but SQLite may have left copies of them when it moved them between pages."""
        if self.is_sqlite:
            with self._as_sole_writer(), self.session() as db:
                used = "SELECT (page_count - freelist_count) * page_size"
                sizes = "pragma_page_count, pragma_freelist_count, pragma_page_size"
                if not only_if_quick or db.exec_driver_sql(f"{used} FROM {sizes}").scalar_one() <= _QUICK_TO_REWRITE:
                    db.exec_driver_sql("VACUUM")

    def close(self) -> None:
        self.pool.dispose()


def _is_new(file: Path) -> bool:
    """SQLite takes an emptied file for a new database, and deletes its log. That would hide the loss."""
    for _ in range(5):
        if not file.is_file():
            return True
        if file.stat().st_size >= _SMALLEST_FILE:
            return False
        time.sleep(0.1)  # Another process may be making it just now.
    raise StorageError(
        "damaged",
        f"{file} is empty, so its data is gone. Put a backup in its place with `dayloom restore`, "
        "or delete the file to start afresh.",
    )


def _on_sqlite(db: Connection, sql: str) -> None:
    """Straight to the driver, for the reason given in prepared.py."""
    driver: Any = db.connection.dbapi_connection
    try:
        driver.execute(sql)
    except sqlite3.Error as error:
        raise DBAPIError.instance(sql, None, error, sqlite3.Error) from error


def _checked(given: str | URL) -> URL:
    """The errors do not quote it, since it may hold a password."""
    try:
        url = make_url(given.strip() if isinstance(given, str) else given)
    except (ArgumentError, ValueError):
        url = None
    if url and url.drivername == "sqlite":
        return url
    if not url or url.get_backend_name() not in ("postgres", "postgresql") or "@" in (url.host or ""):
        raise InputError(
            "DAYLOOM_DATABASE_URL must look like postgresql://user:password@host:5432/database, "
            "with %40 for an @ in the password."
        )
    if find_spec("psycopg") is None:
        from dayloom.extras.installing import install_command

        raise InputError(f"PostgreSQL needs the cluster extra. Run: {install_command('dayloom[cluster]')}")
    return url.set(drivername="postgresql+psycopg", query={**_NOTICE_A_LOST_SERVER, **url.query})


def _answers(db: Connection) -> bool:
    try:
        return db.scalar(select(1)) == 1
    except SQLAlchemyError:
        return False
