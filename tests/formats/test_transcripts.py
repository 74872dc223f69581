import json
from types import SimpleNamespace

import pytest

from dayloom.engine.character.cards import create_character
from dayloom.engine.chat.deleting import delete_character
from dayloom.engine.chat.incoming import Incoming
from dayloom.engine.chat.receiving import receive
from dayloom.engine.chat.transcripts import export_chat, import_log
from dayloom.engine.users.commands import add_user
from dayloom.errors import InputError, NotFoundError
from dayloom.life.outlook import outlook
from dayloom.life.user import Preferences
from dayloom.store import chats, messages, tables


def import_chat(*arguments):
    return import_log(*arguments).id


def log(*lines):
    return "\n".join(json.dumps(line) for line in ({"character_name": "unused"}, *lines)).encode()


def line(name, text, **more):
    return {"name": name, "is_user": name == "You", "mes": text, **more}


def stored(engine, user, chat):
    with engine.reading(user) as reading:
        return reading.chat(chat), messages.all_in(reading.db, chat)


@pytest.fixture
def mira(engine, user):
    return create_character(engine, user, name="Mira", aliases=["미라"])


def test_an_import_is_history_until_the_user_writes(engine, user, mira):
    data = log(line("MIRA", "Hi {{user}}"), line("You", "/mute", send_date="2027-1-6@20h00m00s"))
    id = import_chat(engine, user, data)
    chat, said = stored(engine, user, id)
    assert [(m.kind, m.text, m.character_id, m.at.hour) for m in said] == [
        ("greeting", "Hi Sam", mira, 11),
        ("user", "/mute", None, 11),
    ]
    with engine.reading(user) as reading:
        assert not outlook(reading.scene(id)).coming
    assert (chat.silence, chat.seats[0].owed) == (None, None)
    with engine.work(user) as work:
        assert receive(work, id, Incoming(text="back again")).number == 3
    assert stored(engine, user, id)[0].seats[0].owed


def test_a_group_is_made_of_those_who_speak(engine, user, mira):
    theo, _ = (create_character(engine, user, name=name) for name in ("Theo", "Silent"))
    data = log(line("Theo", "a"), line("Narrator", "b"), line("미라", "c", is_system=True))
    chat, said = stored(engine, user, import_chat(engine, user, data))
    assert (chat.kind, chat.members) == ("group", (theo, mira))
    assert [(m.speaker, m.character_id, m.hidden) for m in said] == [
        ("Theo", theo, False),
        ("Narrator", None, False),
        ("Mira", mira, True),
    ]


def test_a_chat_with_a_stranger_needs_a_character(engine, user, mira):
    data = log(line("Old name", "hi"))
    with pytest.raises(InputError, match="Old name"):
        import_chat(engine, user, data)
    with engine.reading(user) as reading:
        assert chats.all_of(reading.db, user) == []
    assert stored(engine, user, import_chat(engine, user, data, [mira]))[1][0].character_id == mira


def test_nothing_lies_in_the_future_and_nothing_long_is_lost(engine, user, mira):
    data = log(line("Mira", "hi"), line("You", "x" * 32_001, send_date="2099-01-01T00:00:00Z"))
    _, said = stored(engine, user, import_chat(engine, user, data))
    assert [(len(m.text), m.at) for m in said[1:]] == [(32_000, engine.clock.now()), (1, engine.clock.now())]


def test_only_the_end_of_a_long_chat_awaits_memory(engine, user, mira):
    chat, said = stored(engine, user, import_chat(engine, user, log(*[line("Mira", "hi")] * 2500)))
    assert (said[-1].number, chat.messages, chat.remembered_up_to, chat.unremembered) == (2500, 2500, 2453, 47)


def test_an_export_imports_as_the_same_chat_and_is_its_owners_alone(engine, user, mira):
    id = import_chat(engine, user, log(line("Mira", "안녕\n!"), line("You", "aside", is_system=True)))
    data = export_chat(engine, user, id)
    assert [json.loads(text)["mes"] for text in data.splitlines()[1:]] == ["안녕\n!", "aside"]
    assert export_chat(engine, user, import_chat(engine, user, data)) == data
    stranger = add_user(engine, Preferences())
    with pytest.raises(NotFoundError):
        export_chat(engine, stranger, id)
    with pytest.raises(NotFoundError):
        import_chat(engine, stranger, data, [mira])


def test_a_file_is_imported_once_unless_its_characters_are_chosen(engine, user, mira):
    data = log(line("Mira", "hi"))
    first, again, chosen = (import_log(engine, user, data, members) for members in (None, None, [mira]))
    assert first.id == again.id != chosen.id
    assert [remark.code for remark in again.remarks] == ["already_imported"]


def between_batches(monkeypatch, action):
    monkeypatch.setattr("dayloom.engine.chat.transcripts.time", SimpleNamespace(sleep=lambda _: action()))


def test_others_can_write_during_an_import_and_see_no_half_of_it(engine, user, mira, monkeypatch):
    seen = []

    def look():
        with engine.work(user) as work:
            seen.append(chats.all_of(work.db, user))

    between_batches(monkeypatch, look)
    _, said = stored(engine, user, import_chat(engine, user, log(*[line("Mira", "hi")] * 1200)))
    assert (seen, len(said)) == ([[], []], 1200)


def test_an_import_that_fails_half_way_leaves_nothing(engine, user, mira, monkeypatch):
    def delete_her():
        with engine.work(user) as work:
            delete_character(work, mira)

    between_batches(monkeypatch, delete_her)
    with pytest.raises(NotFoundError):
        import_chat(engine, user, log(*[line("Mira", "hi")] * 600))
    with engine.reading(user) as reading:
        assert [reading.db.execute(table.select()).all() for table in (tables.chats, tables.messages)] == [[], []]
