"""Searching messages, before the index has them and after."""

import json
import unicodedata
from datetime import UTC, datetime, timedelta

import pytest

from dayloom.engine.chat.commands import delete_message, edit_message
from dayloom.engine.chat.deleting import delete_chat
from dayloom.engine.chat.searching import search
from dayloom.engine.chat.transcripts import import_log
from dayloom.engine.users.commands import add_user
from dayloom.errors import InputError, NotFoundError
from dayloom.formats.parts import PicturePart, VoicePart
from dayloom.life.user import Preferences
from dayloom.store import word_index
from dayloom.store.word_index import message_tokens
from tests.world import MONDAY

SAID = [
    "Thank you, the Kittens ran off!",
    "you should thank the vet :)",
    "Vitamin D at the Café on Straße 7 ❤️",
    "I don’t know, Theo 👍🏽",
    "internationalisation",
    "international",
    "ha " + "😂" * 3000,
    "我的小猫今天去医院了",
    "新iPhone手机很好",
    unicodedata.normalize("NFD", "고양이를 병원에 데려갔어 ㅋㅋㅋ"),
]
MARKED = {
    "kitt": ["Kittens"],
    "KITTEN?": ["Kittens"],
    "running": ["ran"],
    "itten": [],
    "you thank": ["you thank", "Thank you"],
    '"thank you"': ["Thank you"],
    '"the"': ["the", "the", "the"],
    "theo": ["Theo"],
    "vitamin d": ["Vitamin D"],
    "v": [],
    "cafe strasse ７": ["Café Straße 7"],
    "don't": ["don’t"],
    "internationalis": ["internationalisation"],
    "❤": ["❤️"],
    "👍": ["👍"],
    ":)": [":)"],
    "猫": ["猫"],
    "了": ["了"],
    "我的": ["我的"],
    "医院 小猫": ["小猫 医院"],
    "小医院": [],
    "iphone手机": ["iPhone手机"],
    "고양이가": ["고양이"],
    "양": ["양"],
    "ㅋㅋ": ["ㅋㅋㅋ"],
    "kittens vet": [],
    "😂" * 30 + "ha": [],
    'a" OR * NEAR(\\ & !:* \0': [],
    " \ufe0f ": [],
}


def found(world, typed, **options):
    with world.reading() as reading:
        return search(reading, typed, **options)


def marks(world, typed):
    return [" ".join(piece.text for piece in item.excerpt if piece.found) for item in found(world, typed).items]


async def indexed(world, chat):
    await world.wait(minutes=11)
    with world.reading() as reading:
        assert word_index.get(reading.db, chat).words_up_to == reading.chat(chat).messages


@pytest.fixture
def chat(world):
    return world.add_chat(world.add_character(), autonomous=False)


async def test_what_a_search_finds_and_marks_is_the_same_with_the_index_and_before_it(world, chat):
    for text in SAID:
        world.say(chat, text, answered_elsewhere=True)
    assert {typed: marks(world, typed) for typed in MARKED} == MARKED
    await indexed(world, chat)
    assert {typed: marks(world, typed) for typed in MARKED} == MARKED


async def test_it_follows_parts_edits_and_deletions_and_keeps_to_the_users_own(world, chat):
    parts = PicturePart(description="a grey quokka"), VoicePart(transcript="call the vet")
    photo = world.say(chat, "look", parts=parts, answered_elsewhere=True)
    long = world.say(chat, "so " * 500 + "needle\n" + "on " * 500, reply_to=photo.id, answered_elsewhere=True)
    await indexed(world, chat)
    (item,) = found(world, "quokka vet").items
    assert (item.text, item.holds) == ("look", ["picture", "voice"])
    assert "".join(piece.text for piece in item.excerpt) == "a grey quokka · call the vet · look"
    excerpt = "".join(piece.text for piece in found(world, "needle").items[0].excerpt)
    assert excerpt.startswith("…so") and excerpt.endswith("…") and excerpt.index("needle on") < 30 < len(excerpt) < 150

    with world.work() as work:
        edit_message(work, chat, long.id, "haystack")
        delete_message(work, chat, photo.id)
    assert [marks(world, typed) for typed in ("needle", "hays", "quokka")] == [[], ["haystack"], []]
    with world.engine.reading(add_user(world.engine, Preferences("Ana"))) as reading:
        assert search(reading, "haystack").items == []
        with pytest.raises(NotFoundError):
            search(reading, "haystack", chat_id=chat)
    with world.work() as work:
        delete_chat(work, chat)
    assert marks(world, "haystack") == []


async def test_pages_run_through_all_chats_by_time_whatever_is_written_meanwhile(world):
    mira = world.add_character()

    def imported(minutes):
        lines = ({"mes": f"tea {at}", "send_date": (MONDAY + timedelta(minutes=at)).isoformat()} for at in minutes)
        return import_log(world.engine, world.user, "\n".join(map(json.dumps, lines)).encode(), [mira]).id

    odd = imported(range(1, 60, 2))
    await indexed(world, odd)
    imported(range(0, 60, 2))
    page = found(world, "tea", limit=7)
    items = page.items
    world.say(odd, "more tea", answered_elsewhere=True)
    while page.more:
        items += (page := found(world, "tea", limit=7, cursor=page.cursor)).items
        await world.wait()
    assert [item.text for item in items] == [f"tea {at}" for at in range(59, -1, -1)]
    assert [item.text for item in found(world, "tea", chat_id=odd, limit=3).items] == ["more tea", "tea 59", "tea 57"]
    with pytest.raises(InputError, match="cursor"):
        found(world, "tea", cursor="7")


@pytest.mark.parametrize("text", ["\N{VARIATION SELECTOR-16}", "\N{COMBINING ACUTE ACCENT}"])
def test_a_message_with_nothing_to_find_has_no_empty_token(text):
    assert all(message_tokens("salt", text, datetime(2027, 1, 4, tzinfo=UTC)).split(" "))
