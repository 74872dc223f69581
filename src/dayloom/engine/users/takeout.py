"""Everything of one user, to take away or to erase."""

import logging
import zlib
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from pydantic_core import to_json
from sqlalchemy.exc import DBAPIError

from dayloom.engine.core.engine import Engine
from dayloom.engine.core.work import Reading
from dayloom.store import accounts, backup, belongings, documents
from dayloom.store.schema import VERSION

MAX_EXPORT_BYTES = 2048 * 2**20
"""The largest that can be imported again."""
MARK = b"Dayloom format "
log = logging.getLogger(__name__)


def write_takeout(reading: Reading, file: IO[bytes]) -> None:
    """A ZIP with a JSON Lines file for each table, written a row at a time. Pictures are base64."""
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.comment = MARK + VERSION.encode()
        for table, rows in belongings.everything_of(reading.db, reading.user.id):
            with archive.open(f"{table}.jsonl", "w", force_zip64=True) as lines:
                for row in rows:
                    lines.write(to_json(_readable(table, row), bytes_mode="base64") + b"\n")


def _readable(table: str, row: dict[str, Any]) -> dict[str, Any]:
    match table:
        case "prompts" | "other_prompts":
            return row | {"turns": zlib.decompress(row["turns"]).decode()}
        case "messages":
            return row | {"ai": row["kind"] not in ("user", "notice")}
        case "characters":
            return row | {"ai": True}
    return row


def erase_user(engine: Engine, user: int, folder: Path | None = None) -> None:
    """For the owner, the safety copies in the data `folder` go too. Nobody else may take those from the owner."""
    with engine.database.writing() as db:
        is_owner = accounts.erase(db, user)
    documents.forget()
    if is_owner and folder:
        backup.remove_safety_copies(folder)
    try:
        engine.database.rewrite(only_if_quick=not is_owner)
        engine.database.empty_log()
    except DBAPIError as error:
        log.error("The data is erased, but scraps of it may be left in the database's files: %s", error.orig)
