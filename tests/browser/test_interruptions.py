"""Back, a reload, a second tab and a cut connection, in the parts that every screen shares."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    PHONE,
    add_character,
    add_chat,
    address,
    bubble,
    choose_action,
    choose_files,
    composer,
    stored_messages,
)
from tests.formats.media_samples import halves, saved
from tests.server import until

pytestmark = pytest.mark.browser

PICTURE = {"name": "cat.png", "mimeType": "image/png", "buffer": saved(halves((60, 40)), "PNG")}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.press("Enter")


def test_back_closes_one_thing_at_a_time(server, visit):
    chat = add_chat(server, add_character(server, first_mes="Morning."))
    page = visit(server.url, **PHONE)
    dialogs, row = page.get_by_role("dialog"), page.get_by_role("link", name="Mira")
    row.tap()
    press(page, "Chat Settings")
    page.get_by_role("link", name="Change these").press("Enter")
    page.reload()
    expect(dialogs).to_have_count(2)
    page.go_back()
    press(page, "Delete chat")
    page.go_back()
    expect(dialogs).to_have_accessible_name("Chat Settings")
    page.keyboard.press("Escape")
    expect(page).to_have_url(address(server, chat))

    # A question goes with what it is about, and Back passes over a dialog that has closed.
    bubble(page, "Morning.").tap()
    choose_action(page, "Morning.", "Delete")
    greeting = page.locator("[data-message]").get_attribute("data-message")
    server.api.delete(f"/chats/{chat['id']}/messages/{greeting}").raise_for_status()
    expect(dialogs).to_have_count(0)
    composer(page).fill("Look")
    page.go_back()
    expect(row).to_contain_text("Draft: Look")

    row.tap()
    uploads = []
    page.route("**/attachments", lambda route: uploads.append(route))
    with page.expect_request("**/attachments"):
        choose_files(page, "Attach a picture", [PICTURE])
    press(page, "Send")
    press(page, "Back")
    expect(row).to_be_visible()
    assert page.evaluate("navigation.currentEntry.index") == 0
    uploads[0].continue_()
    expect(row).not_to_contain_text("Draft")
    until(lambda: ("user", "Look") in stored_messages(server, chat))


def test_a_cut_connection_loses_and_doubles_nothing(server, page):
    add_character(server)
    press(page, "New chat")
    page.get_by_role("checkbox", name="Mira").check()
    press(page, "Next")
    page.route("**/chats", lambda route: route.abort() if route.request.method == "GET" else route.continue_())
    press(page, "Start chat")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    page.unroute("**/chats")
    press(page, "Start chat")
    expect(composer(page)).to_be_visible()
    assert len(server.api.get("/chats").json()) == 1

    page.route("**/attachments/*", lambda route: route.abort())
    with page.expect_event("requestfailed", lambda request: "/attachments/" in request.url):
        choose_files(page, "Attach a picture", [PICTURE])
    page.context.set_offline(True)
    page.unroute("**/attachments/*")
    press(page, "Character Schedule Manager")
    expect(page.get_by_text("The connection to Dayloom is lost")).to_be_visible()
    expect(page.get_by_role("dialog")).to_contain_text("not answering")
    page.context.set_offline(False)
    expect(page.get_by_role("dialog", name="Character Schedule Manager")).to_be_visible()
    expect(page.locator(".tray img")).to_have_js_property("naturalWidth", 60)

    page.go_back()
    page.get_by_role("link", name="Dayloom").click()
    page.context.set_offline(True)
    row = page.get_by_role("navigation", name="Chats").get_by_role("link")
    row.click()
    composer(page).fill("On the train")
    press(page, "Send")
    expect(bubble(page, "On the train")).to_be_visible()
    expect(row).to_contain_text("Your message was not sent")
