"""Creating the tables, and migrating those of an earlier release."""

import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, func, inspect, select

from dayloom.errors import DayloomError
from dayloom.store import app_chats, outbox, push, recall_tables, stories  # noqa: F401  They declare tables.
from dayloom.store.tables import metadata

VERSION = "0009"
"""The newest file in migrations/. A test holds that they give the tables that are declared."""

_version = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))
_MIGRATION_LOCK = 0xDA1100


def bring_up_to_date(writing: Callable[[], AbstractContextManager[Connection]], file: Path | None) -> None:
    """Alembic takes long to import, so it is left alone unless there is something to migrate."""
    with writing() as db:
        if file is None:
            db.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        if not inspect(db).has_table(_version.name):
            metadata.create_all(db, checkfirst=False)
            _version.create(db)
            db.execute(_version.insert().values(version_num=VERSION))
        elif (found := db.scalar(select(_version)) or "") > VERSION:
            raise DayloomError(f"This data was written by a newer Dayloom (format {found}). Upgrade to open it.")
        elif found != VERSION:
            if file:
                _copy(file, file.with_name(f"{file.name}.{found}.backup"))
            migrate(db)


def migrate(db: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", "dayloom.store:migrations")
    command.upgrade(config, "head")


def _copy(file: Path, backup: Path) -> None:
    from dayloom.store.scratch import publish, scratch_folder

    with scratch_folder(file.parent) as scratch:
        made = scratch / "dayloom.db"
        with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(made)) as target:
            source.backup(target)
        publish(made, backup)
