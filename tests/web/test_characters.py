import pytest
from pydantic import ValidationError

from dayloom.web.routes.characters import CharacterPatch
from tests.web.helpers import new_character, new_chat, ok, picture, refusal, upload


def test_an_edited_character_survives_export_and_import(api):
    character = new_character(api, "미라")
    edits = {"description": "Bakes.", "first_mes": "Hi", "tags": ["bread"], "talkativeness": 70}
    ok(api.patch(f"/characters/{character}", json=edits | {"lore": [{"keys": ["rye"], "content": "Dark."}]}))
    for kind in ("png", "json"):
        file = api.get(f"/characters/{character}/export", params={"format": kind})
        assert file.headers["content-disposition"].endswith(f"%EB%AF%B8%EB%9D%BC.{kind}")
        copy = ok(api.post("/characters/import", files=upload(file.content)))
        assert {name: copy[name] for name in edits} == edits
        assert (copy["name"], copy["ai"], copy["lore"][0]["content"]) == ("미라", True, "Dark.")


def test_a_character_follows_the_users_zone_until_given_one(api):
    character = new_character(api)
    ok(api.patch("/me", json={"zone": "Asia/Seoul"}))
    assert ok(api.get(f"/characters/{character}"))["zone"] == "Asia/Seoul"
    assert ok(api.patch(f"/characters/{character}", json={"own_zone": "Europe/Oslo"}))["zone"] == "Europe/Oslo"
    assert ok(api.patch(f"/characters/{character}", json={"own_zone": None}))["zone"] == "Asia/Seoul"


@pytest.mark.parametrize(
    ("field", "value"), [("own_zone", "Mars/Base"), ("country", "Peru"), ("name", " "), ("nme", "")]
)
def test_a_bad_field_is_named(api, field, value):
    assert refusal(api.patch(f"/characters/{new_character(api)}", json={field: value}), 422)["field"] == field


def test_a_new_picture_has_a_new_address(server, api):
    path = f"/characters/{new_character(api)}/avatar"
    red, blue = (ok(api.put(path, files=upload(picture(colour))))["avatar"] for colour in ("red", "blue"))
    assert red != blue
    assert api.get(server.url + blue).headers["content-type"] == "image/webp"
    ok(api.delete(path))
    refusal(api.get(path), 404)


def test_the_cast_on_offer_is_that_of_the_users_language(api):
    for language, names in {"ko": "해원 도현 혜숙", "zh": "小满 老关 青禾", "en": "Mira Theo Inés"}.items():
        ok(api.patch("/me", json={"language": language}))
        assert [one["name"] for one in ok(api.get("/characters/shipped"))] == names.split()
        assert ok(api.post("/characters/shipped/mira"))["name"] == "Mira"
        assert ok(api.post("/characters/shipped/laoguan"))["zone"] == "Asia/Shanghai"


def test_a_shipped_character_has_a_whole_day(server, api):
    shipped = ok(api.get("/characters/shipped"))
    character = ok(api.post(f"/characters/shipped/{shipped[0]['key']}"))
    assert (character["name"], character["has_routine"]) == (shipped[0]["name"], True)
    assert api.get(server.url + shipped[0]["avatar"]).headers["content-type"] == "image/webp"
    day = ok(api.get(f"/characters/{character['id']}/day"))
    assert [span["start"] for span in day[1:]] == [span["end"] for span in day[:-1]]
    assert any(span["asleep"] for span in day)


def test_a_world_file_adds_to_the_lore(api):
    world = {"entries": {"0": {"key": ["mill"], "content": "It burned."}}}
    assert ok(api.post(f"/characters/{new_character(api)}/lore", files=upload(world)))["lore"][0]["keys"] == ["mill"]


def test_deleting_a_character_takes_their_direct_chat_and_leaves_the_group(api):
    mira, jun, ada = (new_character(api, name) for name in ("Mira", "Jun", "Ada"))
    new_chat(api, mira)
    new_chat(api, mira, jun, ada)
    ok(api.delete(f"/characters/{mira}"))
    assert [chat["title"] for chat in ok(api.get("/chats"))] == ["Jun, Ada"]


def test_a_file_that_is_no_card_or_too_large_is_refused(api):
    refusal(api.post("/characters/import", files=upload(b"\x00\x01")), 422)
    assert "32 MiB" in refusal(api.post("/characters/import", files=upload(bytes(32 * 2**20 + 1))), 413)["message"]
    assert ok(api.get("/characters")) == []


def test_a_file_makes_one_character_unless_a_copy_is_asked_for(api):
    card = upload(b'{"name": "Mira", "description": "{{getvar::x}}"}')
    first = ok(api.post("/characters/import", files=card))
    assert [(one["code"], one["items"]) for one in first["remarks"]] == [("macros_unknown", ["{{getvar}}"])]
    ok(api.patch(f"/characters/{first['id']}", json={"description": "Edited."}))
    again = ok(api.post("/characters/import", files=card))
    assert (again["id"], again["description"]) == (first["id"], "Edited.")
    assert [one["code"] for one in again["remarks"]] == ["already_imported"]
    assert ok(api.post("/characters/import?copy=true", files=card))["id"] != first["id"]
    assert ok(api.post("/characters/import", files=upload(b'{"name": "Mira"}')))["id"] != first["id"]


def test_a_character_sent_again_with_the_same_key_is_made_once(api):
    def create(**headers):
        return ok(api.post("/characters", json={"name": "Mira"}, headers=headers))["id"]

    plain, keyed = create(), create(**{"Idempotency-Key": "a"})
    ok(api.patch(f"/characters/{keyed}", json={"description": "Edited."}))
    assert create(**{"Idempotency-Key": "a"}) == keyed
    assert len({plain, keyed, create(), create(**{"Idempotency-Key": "b"})}) == 4


def test_a_chat_among_the_cards_is_called_one(api):
    for chat in (b'{"user_name": "Sam"}\n{"mes": "hi"}', b'[{"user_name": "Sam"}, {"mes": "hi"}]'):
        assert refusal(api.post("/characters/import", files=upload(chat)), 422)["field"] == "chat"


@pytest.mark.parametrize("field", ["tags", "aliases", "alternate_greetings", "lore"])
def test_a_list_of_bad_items_gives_one_error(field):
    with pytest.raises(ValidationError) as refused:
        CharacterPatch.model_validate({field: [0] * 30_000})
    assert refused.value.error_count() == 1
