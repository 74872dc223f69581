"""The Memory page, the chat that it links to, and reading an old chat."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from dayloom.life.chat import Standing
from dayloom.store import memories
from dayloom.store.memories import StoredMemory
from tests.browser.steps import PHONE, add_character, bubble, choose_action, choose_files, composer, json_file, say
from tests.engine.diary.samples import episode
from tests.fakes.model_server import Reply
from tests.server import until

pytestmark = pytest.mark.browser

LINES = {20: "I live in Leeds.", 40: "I have moved to Porto.", 60: "My kitten is called Biscuit."}


def old_chat(length, padding=""):
    lines = (
        {"name": "Mira" if number % 2 else "Sam", "is_user": number % 2 == 0, "send_date": "2024-03-01T10:00:00Z"}
        | {"mes": LINES.get(number, f"line {number}.{padding}")}
        for number in range(1, length + 1)
    )
    return json_file("old.jsonl", {"user_name": "Sam", "character_name": "Mira"}, *lines)


@pytest.fixture
def mira(server):
    """She has a chat too long for a prompt, a fact that replaced another, and something unsettled."""
    character, file = add_character(server)["id"], old_chat(350, " And so on, at some length." * 6)
    upload = {"files": {"file": (file["name"], file["buffer"])}, "data": {"characters": character}}
    chat, user = server.api.post("/chats/import", **upload).json()["id"], server.api.get("/me").json()["id"]
    server.api.patch(f"/chats/{chat}", json={"autonomous": True}).raise_for_status()
    with server.work(user) as work:
        fact = StoredMemory("fact", character, chat, work.now, "", about="person", lineage="home")
        memories.add(work.db, user, replace(fact, text="Sam lives in Leeds.", sources=(20,), replaced_at=work.now))
        memories.add(work.db, user, replace(fact, text="Sam lives in Porto.", sources=(40,)))
        work.save_chat(replace(work.chat(chat), standing=Standing("Still hurt by the quarrel", work.now, (300,))))
    return character


def section(page, name):
    return page.get_by_role("region", name=name)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def test_a_fact_leads_to_its_message_and_facts_are_added_pinned_and_deleted(server, mira, visit, check_accessibility):
    page = visit(f"{server.url}/#/characters/{mira}/memory", color_scheme="dark", **PHONE)
    you, dialog = section(page, "About you"), page.get_by_role("dialog")
    you.get_by_text("Replaced an earlier fact").click()
    expect(you.locator("s")).to_have_text("Sam lives in Leeds.")
    check_accessibility(page)
    assert page.locator(".page").evaluate("page => page.scrollWidth <= page.clientWidth")

    you.get_by_role("link", name="Open the message").first.click()
    expect(page.locator("[aria-current] .bubble")).to_have_text("I have moved to Porto.")
    page.reload()
    expect(bubble(page, "I have moved to Porto.")).to_be_in_viewport()
    expect(page.locator(".bubble")).to_have_count(60)
    press(page, "Show later messages")
    expect(page.locator(".bubble")).to_have_count(260)
    expect(bubble(page, "line 70.")).to_be_in_viewport()
    composer(page).fill("Back to today")
    press(page, "Send")
    expect(bubble(page, "Hello!")).to_be_in_viewport()
    page.go_back()

    press(you, "Add")
    page.get_by_label("What they remember").fill("Sam is allergic to <b>peanuts</b>.")
    page.reload()
    press(you, "Add")
    press(dialog, "Save")
    rows = you.locator(".shelf-text")
    expect(rows).to_have_text(["Sam is allergic to <b>peanuts</b>.", "Sam lives in Porto."])
    porto = you.get_by_role("listitem").filter(has_text="Porto")
    press(porto, "Pin")
    expect(rows.first).to_have_text("Sam lives in Porto.")
    press(porto, "Delete")
    expect(dialog).to_contain_text("The fact that it replaced goes with it.")
    press(dialog, "Delete")
    expect(rows).to_have_count(1)


def test_what_is_coming_up_reaches_the_outlook_and_a_prompt_marks_what_was_recalled(
    server, mira, visit, check_accessibility
):
    [chat] = server.api.get("/chats").json()
    until(lambda: server.api.get(f"/characters/{mira}/recall").json()["by_words"] == 350)
    page = visit(f"{server.url}/#/chats/{chat['id']}")
    say(page, "What is my kitten called?")
    choose_action(page, "Hello!", "Show prompt")
    expect(page.locator("mark")).to_contain_text("My kitten is called Biscuit.")
    page.keyboard.press("Escape")

    page.goto(f"{server.url}/#/characters/{mira}/memory")
    coming, between, dialog = section(page, "Coming up"), section(page, "Between you"), page.get_by_role("dialog")
    between.get_by_role("slider").fill("75")
    press(between, "Save")
    expect(between).to_contain_text("Close · 75")
    press(between, "Correct")
    page.get_by_label("How things stand").fill("A little hurt")
    press(dialog, "Save")
    expect(between.get_by_role("listitem")).to_contain_text("A little hurt")
    press(between, "Delete")
    press(dialog, "Delete")
    expect(between).to_contain_text("Nothing is unsettled")

    press(coming, "Add")
    page.get_by_label("What it is").fill("the interview")
    page.get_by_label("Day", exact=True).fill("2020-01-01")
    press(dialog, "Save")
    expect(dialog.get_by_role("alert")).to_contain_text("still to come")
    check_accessibility(page)
    soon = datetime.now(UTC) + timedelta(minutes=10)
    page.get_by_label("Day", exact=True).fill(f"{soon:%Y-%m-%d}")
    page.get_by_label("Time", exact=True).fill(f"{soon:%H:%M}")
    press(dialog, "Save")
    expect(coming).to_contain_text(f"{soon + timedelta(hours=2):%H:%M} or after")
    expect(dialog).to_be_hidden()  # Or Back would only close it.
    page.go_back()
    expect(page.locator(".outlook")).to_contain_text("Mira will ask about the interview")


def test_reading_is_offered_after_an_import_with_its_cost_and_can_be_stopped(server, model, page):
    mira = add_character(server)["id"]
    page.get_by_role("button", name="New chat").first.click()
    page.get_by_role("checkbox", name="Mira").check()
    press(page, "Next")
    choose_files(page, "Import a SillyTavern chat", old_chat(100))
    press(page, "Read them…")
    expect(page.get_by_role("dialog")).to_contain_text("It takes 5 model calls.")
    answer = json.dumps(episode("Sam moved to Porto."))
    model.default = Reply(answer, hang=True)
    press(page, "Start reading")
    expect(page.get_by_role("progressbar", name="0 of 5 calls")).to_be_visible()
    press(page, "Stop")

    page.goto(f"{server.url}/#/characters/{mira}/memory")
    model.default = answer
    model.release()
    press(page, "Carry on…")
    press(page, "Start reading")
    expect(section(page, "Episodes")).to_contain_text("Sam moved to Porto.")
    expect(page.get_by_role("button", name="Stop")).to_be_hidden()
