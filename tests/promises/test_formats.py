"""What an earlier release stored opens, whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from pydantic import TypeAdapter
from sqlalchemy import MetaData, create_engine, func, select

from dayloom.data_folder import open_config
from dayloom.engine.character.queries import avatar, details, routine_today
from dayloom.engine.chat.history import prompt_of
from dayloom.engine.chat.queries import list_chats
from dayloom.engine.core.reconfiguring import try_models_again
from dayloom.engine.delivery.push import list_devices
from dayloom.engine.diary import pages as diary
from dayloom.engine.users.queries import profile
from dayloom.engine.users.sign_in import list_tokens
from dayloom.errors import DayloomError
from dayloom.life.user import UserState
from dayloom.store import channels, exported
from dayloom.store.database import FILE_NAME, Database
from dayloom.store.recall_tables import DERIVED, is_declared
from dayloom.store.schema import VERSION, migrate
from dayloom.store.tables import metadata
from dayloom.testing import ScriptedModel, Simulated
from tests.fakes.postgres import postgres_url  # noqa: F401
from tests.promises.snapshots import facts
from tests.promises.write_format import write
from tests.world import MONDAY

FORMATS = sorted(Path(__file__).with_name("formats").iterdir())
KEPT = metadata.tables.keys() - DERIVED
DOCUMENTS = exported.DOCUMENTS | {"users.usage": UserState}


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def folder(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "data")


@pytest.fixture
def stored(folder):
    """Asks the sample as it was before the upgrade."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as file, closing(sqlite3.connect(":memory:")) as copy:
        file.backup(copy)
        file.close()
        yield lambda query: copy.execute(query).fetchall()


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.cluster)])
def either_database(request, folder, stored, monkeypatch):
    """PostgreSQL gets the sample's rows in that release's tables. Its upgrade must change none of them."""
    monkeypatch.delenv("DAYLOOM_DATABASE_URL", raising=False)
    if request.param == "sqlite":
        return
    url, old = request.getfixturevalue("postgres_url"), MetaData()
    pool, sample = create_engine(url.replace("://", "+psycopg://")), create_engine(f"sqlite:///{folder / FILE_NAME}")

    def rows(db):
        return {table.name: set(db.execute(table.select())) for table in old.sorted_tables}

    with pool.begin() as db, sample.connect() as source:
        config = Config(attributes={"connection": db})
        config.set_main_option("script_location", "dayloom.store:migrations")
        command.upgrade(config, MigrationContext.configure(source).get_current_revision())
        old.reflect(source, only=lambda name, _: name in KEPT)
        for table in old.sorted_tables:
            db.execute(table.insert(), [row._asdict() for row in source.execute(table.select())])
        for table, last in stored("SELECT name, seq FROM sqlite_sequence WHERE seq"):
            if table in old.tables:
                db.execute(select(func.setval(func.pg_get_serial_sequence(table, "id"), last)))
        before = rows(db)
    pool.dispose()
    sample.dispose()
    for database in (Database(url), Database.in_folder(folder)):
        with closing(database), database.reading() as db:
            assert rows(db) == before
            assert compare_metadata(MigrationContext.configure(db, opts={"include_name": is_declared}), metadata) == []
    monkeypatch.setenv("DAYLOOM_DATABASE_URL", url)


def test_every_record_is_there_and_reads_back_whole(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master") if name in KEPT]
        counts = {name: db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in tables}
    assert all(counts.values()), "The sample must hold every kind of record."

    with closing(Database.in_folder(folder)) as database, database.reading() as db:
        assert counts == {name: db.scalar(select(func.count()).select_from(metadata.tables[name])) for name in tables}
        for name, kind in DOCUMENTS.items():
            (table, column), adapter = name.split("."), TypeAdapter(kind)
            for stored in filter(None, db.scalars(select(metadata.tables[table].c[column]))):
                again = adapter.dump_json(adapter.validate_json(stored))
                assert facts(json.loads(stored, parse_int=float)) <= facts(json.loads(again, parse_int=float))
    assert open_config(folder).settings.schedule.fallback_theme == "An unhurried day."


def assert_is_all_shown(reading, stored):
    """What the messenger's pages would show, of all that a program cannot ask for."""
    assert profile(reading).persona == "A gardener."
    assert [token.name for token in list_tokens(reading)] == ["sample"]
    assert [device.name for device in list_devices(reading)] == ["Phone"]
    assert [bot.token for bot in channels.find_accounts(reading.db, platform="telegram")] == ["1:sample"]
    assert {(chat.id,) for chat in list_chats(reading)} == set(stored("SELECT chat_id FROM messages"))
    assert details(reading, 1).name == "Mira" and avatar(reading, 1) and routine_today(reading, 1)
    for id, chat in stored("SELECT id, chat_id FROM messages WHERE has_prompt"):
        assert prompt_of(reading, chat, id).turns[0].role == "system"
    themes = stored(
        "SELECT json_extract(direction, '$.theme') FROM directions WHERE character_id = 1 ORDER BY day DESC"
    )
    pages = diary.read(reading, 1).pages
    assert [(page.direction.theme,) for page in pages] == themes
    assert "Sam told me about the quokka." in [
        one.text for page in pages for at in page.passages for one in at.episodes
    ]


async def test_everything_is_found_in_it_and_life_goes_on(folder, stored, either_database):
    model = ScriptedModel({"reply": ["Still here."]})
    async with Simulated(folder, start=MONDAY + timedelta(days=1, hours=13), model=model) as loom:
        with loom._engine.reading(1) as reading:
            assert_is_all_shown(reading, stored)
        for (chat,) in stored("SELECT DISTINCT chat_id FROM messages"):
            shown = [(one.id, one.kind, one.speaker, one.text) for one in await loom.messages(chat)]
            assert shown == stored(f"SELECT id, kind, speaker, text FROM messages WHERE chat_id = {chat} ORDER BY id")
        assert {(one.text,) for one in await loom.memory(1).find()} == set(stored("SELECT text FROM memories"))
        relationship = await loom.memory(1).relationship()
        assert [promise.about for promise in relationship.promises] == ["the interview"]
        assert relationship.closeness > 0
        assert [((await loom.usage()).total.calls,)] == stored("SELECT count(*) FROM calls")

        try_models_again(loom._engine)
        await loom.advance(timedelta())  # Time to index what an earlier release did not.
        episodes = await loom.memory(1).find(kind="episode")
        assert len(episodes) >= 2, "The one that was made, and the batch that had failed."
        for words in ("quokka", "loud", "좋아요", "好的", "jun"):
            found = {(one.id,) for one in (await loom.search(words)).items}
            assert found == set(stored(f"SELECT id FROM messages WHERE text LIKE '%{words}%' AND kind != 'notice'"))
            assert found

        await loom.advance(timedelta(hours=6))
        messages = await loom.messages(1)
        assert "Still here." in [message.text for message in messages]
        assert "promise" in [message.reason for message in messages]
        await loom.say(1, "Remember the quokka?")
        assert "Sam has a pet quokka." in await loom.hints(1, 1)


async def test_the_next_sample_will_have_a_row_in_every_table(tmp_path):
    await write(tmp_path / "sample")
    with closing(sqlite3.connect(tmp_path / "sample" / FILE_NAME)) as db:
        assert {name for name in KEPT if not db.execute(f"SELECT 1 FROM {name}").fetchone()} == set()


def test_the_migrations_give_the_declared_tables(tmp_path):
    with create_engine(f"sqlite:///{tmp_path / 'migrated.db'}").begin() as db:
        migrate(db)
        context = MigrationContext.configure(db, opts={"include_name": is_declared})
        assert context.get_current_revision() == VERSION == FORMATS[-1].name
        assert compare_metadata(context, metadata) == []


def test_data_from_a_newer_release_is_refused(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(DayloomError, match="newer"):
        Database.in_folder(folder)
