"""Export, import and erasure. They go by the declared tables, and these tests hold every table to that."""

import io
import json
import re
from datetime import timedelta
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from dayloom.engine.chat.deleting import delete_character
from dayloom.engine.core.upkeep import clear_leftovers
from dayloom.engine.users import commands as user_commands
from dayloom.engine.users import sign_in, takeout_import
from dayloom.engine.users.takeout import erase_user, write_takeout
from dayloom.engine.users.takeout_import import import_takeout
from dayloom.errors import InputError, TooLargeError
from dayloom.life.user import Preferences
from dayloom.store import backup, belongings, exported, holding, timers
from dayloom.store import chats as chat_rows
from dayloom.store.tables import Id, chats, metadata
from tests.store.samples import fill, rows
from tests.world import TestWorld

PLAIN_JSON = {"users.usage", "cards.schedule"}


def export(world, user=None):
    with world.engine.reading(user or world.user) as reading:
        write_takeout(reading, file := io.BytesIO())
    with ZipFile(file) as archive:
        lines = {name: archive.read(name).splitlines() for name in archive.namelist()}
    return file, {name.removesuffix(".jsonl"): list(map(json.loads, found)) for name, found in lines.items()}


def zipped(tables, folder=""):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, found in tables.items():
            archive.writestr(f"{folder}{name}.jsonl", "\n".join(map(json.dumps, found)))
    return file


def comparable(tables):
    """With each id as its row's place in its table, and without what an import sets anew."""
    places = {name: {row.get("id"): at for at, row in enumerate(found)} for name, found in tables.items()}

    def plain(table, row):
        row = row | {name: places[to.name].get(row[name]) for name, to in belongings.pointers(table).items()}
        if table is chats:
            state = re.sub(r'(?<="character":)\d+', lambda id: str(places["characters"][int(id[0])]), row["state"])
            row["state"] = json.loads(state) | {"id": None}
            row["state"]["options"]["autonomous"] &= not row["state"]["external"]
            row["state"]["silence"] = row["state"]["silence"] and row["state"]["silence"] | {"opened_at": None}
        row |= {"delivery": "unknown"} if row.get("delivery") == "pending" else {}
        return row | dict.fromkeys(("id", "revision", "next_due", "at_rest"))

    imported = [table for table in belongings.tables()[1:] if table.name not in belongings.NOT_IMPORTED]
    return {table.name: [plain(table, row) for row in tables[table.name]] for table in imported}


@pytest.mark.parametrize("table", belongings.tables()[1:], ids=str)
def test_a_table_goes_with_its_user_and_says_what_it_points_to(table):
    keys = [key for key in table.foreign_keys if not key.parent.nullable]
    assert any(key.ondelete == "CASCADE" for key in keys), "Erasing would leave its rows."
    pointers = belongings.pointers(table)
    # A quote points within its own table, so an import sets it afterwards.
    assert {column.name for column in table.c if column.type is Id} - {"id", "reply_to"} <= pointers.keys()
    assert all(pointers[key.parent.name] is key.column.table for key in table.foreign_keys)
    if table.name not in belongings.NOT_IMPORTED:
        assert not [column for column in table.c if column.name.endswith(belongings.SECRET_COLUMNS)]
        assert not {target.name for target in pointers.values()} & belongings.NOT_IMPORTED


async def test_an_export_comes_back_whole_under_other_ids_and_life_goes_on(world):
    gone, jun = world.add_character("Theo"), world.add_character("Jun")
    world.say(group := world.add_chat(gone, jun), "@Theo hello")
    await fill(world)
    with world.work() as work:
        delete_character(work, gone)
    world.say(group, "Still there?")
    file, before = export(world)
    assert before.keys() == metadata.tables.keys() - belongings.NOT_EXPORTED
    assert [name for name, found in before.items() if not found] == [], "samples.fill must give every table a row."
    documents = {f"{t}.{name}" for t in before for name, value in before[t][0].items() if str(value)[:2] == '{"'}
    assert documents <= exported.DOCUMENTS.keys() | PLAIN_JSON, "Its ids would be neither checked nor renumbered."

    other = user_commands.add_user(world.engine, Preferences("Ana"))
    added = import_takeout(world.engine, other, file)
    assert (added["characters"], added["chats"]) == (2, 3)
    _, after = export(world, other)
    assert comparable(after) == comparable(before)
    assert json.loads(after["users"][0]["preferences"]) == json.loads(before["users"][0]["preferences"]) | {
        "onboarded": True
    }
    assert export(world)[1] == before

    erase_user(world.engine, world.user)
    world.user, group = other, after["chats"][0]["id"]
    await world.restart()
    await world.wait(minutes=5)
    assert (world.messages(group)[-1].speaker, rows(world.engine.database)["batches"]) == ("Jun", set())


async def test_an_export_of_the_first_format_is_read_even_if_it_was_zipped_again(world):
    await fill(world)
    _, tables = export(world)
    del tables["talk_times"]
    added = {
        "users": "data_id",
        "chats": "deleted notes_due",
        "messages": "subject barred",
        "memories": "told_by first last sources about weight pinned by_user lineage replaced_at",
    }
    for table, columns in added.items():
        for row in tables[table]:
            for column in columns.split():
                del row[column]
    assert import_takeout(world.engine, world.user, zipped(tables, "export/"))["messages"] == len(tables["messages"])
    assert len(export(world)[1]["messages"]) == 2 * len(tables["messages"])


async def test_a_bad_export_is_refused_with_its_cause_and_leaves_nothing(world, monkeypatch):
    await fill(world)
    (file, tables), before = export(world), rows(world.engine.database)

    def changed(table, **values):
        return zipped(tables | {table: [*tables[table][:-1], tables[table][-1] | values]})

    strangers = tables["chats"][0]["state"].replace('"character":1', '"character":7')
    for bad, cause in (
        (io.BytesIO(b"{}"), "not a Dayloom export"),
        (io.BytesIO(file.getvalue()[:-200]), "not a Dayloom export"),
        (zipped({"notes": []}), "not a Dayloom export"),
        (changed("messages", number="many"), r"messages.jsonl, line \d+: number"),
        (changed("messages", chat_id=99), "chat_id 99 is not in chats.jsonl"),
        (changed("characters", life='{"plan": 1}'), "characters.jsonl, line 1: plan"),
        (changed("characters", profile='{"name": "Mira", "zone": "Mars"}'), "time zone"),
        (changed("characters", life='{"watched_until": "2027-01-05T00:00:00"}'), "watched_until needs an offset"),
        (changed("characters", life='{"watched_until": "9999-12-31T23:00:00Z"}'), "a year from"),
        (changed("characters", story=f'{{"made": {10**30}}}'), "made is too large"),
        (changed("decisions", what="danced"), r"decisions.jsonl, line \d+: what"),
        (changed("cards", avatar="AAAA"), "picture"),
        (changed("chats", state=strangers, deleted=False), "do not fit together"),
        (zipped(tables | {"messages": tables["messages"] * 2}), "do not fit together"),
        (zipped(tables | {"cards": []}), "do not fit together"),
    ):
        with pytest.raises(InputError, match=cause):
            import_takeout(world.engine, world.user, bad)
    for limit in ("MAX_EXPORT_BYTES", "MAX_UNPACKED_BYTES", "MAX_LINE_BYTES", "MAX_ROWS", "MAX_SUBJECTS"):
        with monkeypatch.context() as patch, pytest.raises(TooLargeError):
            patch.setattr(takeout_import, limit, 2)
            import_takeout(world.engine, world.user, file)
    assert rows(world.engine.database) == before


async def test_an_import_that_was_cut_off_is_seen_by_nobody_and_cleared_away(world, monkeypatch):
    await fill(world)
    (file, tables), before = export(world), rows(world.engine.database)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(holding, "drop", lambda *_: 1 / 0)
        import_takeout(world.engine, world.user, file)
    assert len(rows(world.engine.database)["messages"]) == 2 * len(before["messages"])
    with world.engine.database.writing() as db:
        unfilled = chat_rows.add(db, world.user, [1])
    assert export(world)[1] == tables
    with world.engine.database.writing() as db:
        timers.mark_everything_due(db, world.clock.now())
        assert {timer.subject.user for timer in timers.earliest(db, 99)} == {world.user}
    world.clock.move_to(world.clock.now() + timedelta(hours=2))
    assert clear_leftovers(world.engine, clear_leftovers(world.engine, set())) == {unfilled}
    assert {name: len(found) for name, found in rows(world.engine.database).items()} == {
        name: len(found) for name, found in before.items()
    }


@pytest.mark.parametrize("is_owner", [True, False])
async def test_erasing_leaves_nothing_readable_in_the_folder_while_it_is_open(tmp_path, is_owner):
    world = TestWorld(tmp_path)
    backup.back_up(world.engine.database, copy := backup.safety_copy_in(tmp_path, world.clock.now()))
    if not is_owner:
        world.user = user_commands.add_user(world.engine, Preferences())
    chat = world.add_chat(world.add_character(description="zebrafish"))
    for length in range(1, 400, 9):
        world.say(chat, "zebrafish " * length)
    await world.wait(hours=1)

    def readable():
        return any(b"zebrafish" in file.read_bytes() for file in tmp_path.glob("dayloom.db*") if "shm" not in file.name)

    with world.reading() as reading:
        data_id = sign_in.data_id(reading)
    assert readable()
    erase_user(world.engine, world.user, tmp_path)
    assert (readable(), copy.exists()) == (False, not is_owner)
    with world.engine.reading(user_commands.ensure_owner(world.engine)) as reading:
        assert sign_in.data_id(reading) not in ("", data_id)
    await world.close()
