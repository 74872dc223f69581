"""Deleting a chat or a character, and taking one's data out and back."""

import pytest
from playwright.sync_api import expect

from dayloom.engine.chat.commands import add_chat as open_chat
from dayloom.engine.delivery.accounts import add_account, edit_account
from dayloom.engine.delivery.contract import Account
from dayloom.life.chat import Options
from dayloom.store import memories
from tests.browser.conftest import PROFILE
from tests.browser.steps import PHONE, add_character, add_chat, address, bubble, choose_files, json_file, say

pytestmark = pytest.mark.browser


def test_the_delete_dialogs_say_what_goes_and_what_stays(server, visit, check_accessibility):
    mira, jun = add_character(server), add_character(server, "Jun")
    kept, forgotten = add_chat(server, jun), add_chat(server, jun)
    add_chat(server, mira, title="Ours")
    add_chat(server, mira, jun, title="Book club")
    with server.work(server.api.get("/me").json()["id"]) as work:
        edit_account(work, add_account(work, Account("telegram", "1:sample"), mira["id"]), enabled=False)
        open_chat(work, [mira["id"]], Options(title="Lobby"), room=True)
        for chat, text in ((kept, "Sam has a cat."), (forgotten, "Sam has a boat.")):
            memories.add(work.db, work.user.id, memories.StoredMemory("fact", jun["id"], chat["id"], work.now, text))

    page = visit(f"{server.url}/#/characters/{mira['id']}", **PHONE)
    page.get_by_role("button", name="More").click()
    page.get_by_role("menuitem", name="Delete").click()
    dialog = page.get_by_role("dialog", name="Delete Mira?")
    expect(dialog.get_by_text("deleted, with every message")).to_contain_text("Lobby")
    expect(dialog.get_by_text("bot connections are deleted")).to_contain_text("Telegram")
    dialog.get_by_label("Who takes over").select_option(label="Jun")
    expect(dialog).to_contain_text("and voice note: “Ours”.")
    expect(dialog.get_by_text("go on without them")).to_contain_text("Lobby")
    check_accessibility(page)
    dialog.get_by_role("button", name="Delete").click()
    expect(dialog).to_be_hidden()
    assert [bot["character_id"] for bot in server.api.get("/channels").json()] == [jun["id"]]

    for chat in (kept, forgotten):
        page.goto(address(server, chat))
        page.get_by_role("button", name="Chat Settings").click()
        page.get_by_role("button", name="Delete chat").click()
        dialog = page.get_by_role("dialog", name="Delete chat")
        if chat is forgotten:
            dialog.get_by_role("switch").click()
        expect(dialog).to_contain_text("wrote or corrected go too" if chat is forgotten else "memories of it stay")
        dialog.get_by_role("button", name="Delete").click()
        expect(dialog).to_be_hidden()
    left = server.api.get(f"/characters/{jun['id']}/memories", params={"kind": "fact"}).json()["items"]
    assert [memory["text"] for memory in left] == ["Sam has a cat."]


def test_an_export_is_imported_after_everything_was_deleted(server, visit, check_accessibility):
    page = visit(address(server, add_chat(server)))
    say(page, "I have a quokka.")
    expect(bubble(page, "Hello!")).to_be_visible()
    page.goto(f"{server.url}/#/settings/data")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export my data").click()
    page.get_by_role("button", name="Delete my data").click()
    expect(page.get_by_role("dialog", name="Delete my data")).to_contain_text(
        "Your model keys and server settings stay"
    )
    page.get_by_role("button", name="Delete everything").click()
    expect(page.get_by_role("heading", name="Welcome to Dayloom")).to_be_visible()
    assert not any(b"quokka" in file.read_bytes() for file in server.data.iterdir() if file.is_file())

    server.api.patch("/me", json=PROFILE | {"name": "Somebody"}).raise_for_status()
    page = visit(f"{server.url}/#/settings/data")
    for file, outcome in ((json_file("card.zip", {}), "not a Dayloom export"), (download.value.path(), "Messages: 2.")):
        choose_files(page, "Import an export", file)
        expect(page.get_by_role("button", name="Import", exact=True)).to_be_visible()
        check_accessibility(page)
        page.get_by_role("button", name="Import", exact=True).click()
        expect(page.get_by_text(outcome)).to_be_visible()
    assert server.api.get("/me").json()["name"] == "Sam"
    page.goto(address(server, server.api.get("/chats").json()[0]))
    expect(bubble(page, "I have a quokka.")).to_be_visible()
