"""Schedule AI, from the editor, Chat Settings and the manager."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.schedule_steps import (
    DAY,
    DESKTOP,
    answer,
    block,
    button,
    in_minutes,
    open_day,
    open_editor,
    open_tab,
    reopen_editor,
    save,
    save_week,
    saved,
    saved_day,
)
from tests.browser.steps import add_character, add_chat, address
from tests.fakes.model_server import Reply
from tests.server import until

pytestmark = pytest.mark.browser


def test_generate_a_week_a_day_and_a_summary(visit, server, model, check_accessibility):
    mira = add_character(server)
    editor = open_editor(visit, server, mira)
    model.script(answer(), answer("wedding cake"), "Mira bakes all week.")
    editor.get_by_label("Week guidance").fill("She works at a bakery.")
    button(editor, "Rewrite week").click()
    expect(block(editor, "Monday, 09:00–17:00, bakery shift, Busy")).to_be_visible()
    assert "She works at a bakery." in model.calls[0].text
    assert not saved(server, mira)["exists"]
    check_accessibility(editor.page)

    friday = open_day(editor, "Friday")
    friday.get_by_label("Guide Friday").fill("A big order.")
    button(friday, "Regenerate Friday").click()
    expect(block(editor, "wedding cake")).to_have_count(1)
    assert "A big order." in model.calls[1].text

    open_tab(editor, "Routine profile")
    button(editor, "Generate summary").click()
    expect(editor.get_by_role("textbox", name="Summary")).to_have_value("Mira bakes all week.")
    expect(button(editor, "Refresh summary")).to_be_visible()
    expect(editor.get_by_text("Summary may be stale")).to_be_hidden()
    open_day(editor, "Sunday").get_by_label("Activity").first.fill("brunch")
    open_tab(editor, "Routine profile")
    expect(editor.get_by_text("Summary may be stale")).to_be_visible()
    save(editor)
    assert saved_day(server, mira, 0) == in_minutes(DAY)


def test_a_failure_keeps_the_draft_and_an_unreadable_answer_can_be_mended(visit, server, model, check_accessibility):
    mira = add_character(server)
    save_week(server, mira)
    editor = open_editor(visit, server, mira)
    model.script(Reply("The oven is on fire.", status=400), '{"Monday": []}', "Sorry, no.")
    open_tab(editor, "Schedule AI")
    editor.get_by_role("radio", name="Adjust").check()
    expect(button(editor, "Adjust week")).to_be_disabled()
    editor.get_by_label("Week guidance").fill("A new job.")
    button(editor, "Adjust week").click()
    expect(editor.get_by_role("alert")).to_contain_text("The oven is on fire.")
    expect(block(editor, "bakery shift")).to_have_count(7)
    assert len(model.calls) == 1
    button(editor, "Adjust week").click()
    expect(editor.get_by_text("Nothing was changed.")).to_be_visible()

    editor.get_by_role("radio", name="Vary").check()
    button(editor, "Vary week").click()
    box = editor.get_by_role("dialog", name="Edit generated schedule JSON")
    expect(box.get_by_role("textbox")).to_have_value("Sorry, no.")
    button(box, "Apply to draft").click()
    expect(box.get_by_role("alert")).to_be_visible()
    check_accessibility(editor.page)
    box.get_by_role("textbox").fill(json.dumps({"Monday": json.loads(answer("florist"))["Monday"]}))
    button(box, "Apply to draft").click()
    expect(box).to_be_hidden()
    expect(block(editor, "Monday, 09:00–17:00, florist")).to_be_visible()
    expect(block(editor, "bakery shift")).to_have_count(6)
    button(editor, "Cancel").click()
    expect(editor).to_be_hidden()

    # A day at a time: Stop drops them all, and a bad day costs only itself.
    editor = reopen_editor(editor.page, server, add_character(server, "Jun"))
    model.calls.clear()
    model.script(answer(), answer(), Reply(hang=True))
    editor.get_by_label("One request per day").check()
    button(editor, "Rewrite week").click()
    expect(editor.get_by_text("Writing Wednesday… 3 of 7")).to_be_visible()
    model.wait_for(lambda: len(model.calls) == 3)
    button(editor, "Stop").click()
    model.wait_for(lambda: model.calls[2].disconnected)
    expect(editor.get_by_text("Stopped. The draft is as it was.")).to_be_visible()
    expect(block(editor, "Monday")).to_have_count(0)

    model.calls.clear()
    model.script(answer(), "Sorry, no.", *[answer()] * 4, Reply("The oven is on fire.", status=400), answer())
    button(editor, "Rewrite week").click()
    box = editor.get_by_role("dialog", name="Edit generated schedule JSON")
    box.get_by_role("textbox").fill(answer("florist"))
    button(box, "Apply to draft").click()
    expect(editor.get_by_role("alert")).to_contain_text("The days before Sunday are in the draft")
    expect(block(editor, "Tuesday, 09:00–17:00, florist")).to_be_visible()
    expect(block(editor, "bakery shift")).to_have_count(4)
    button(editor, "Go on from Sunday").click()
    expect(editor.get_by_text("The draft is updated.")).to_be_visible()
    expect(editor.get_by_text("Every hour is covered")).to_be_visible()
    assert len(model.calls) == 8

    model.script(Reply(hang=True))
    button(editor, "Rewrite week").click()
    model.wait_for(lambda: len(model.calls) == 9)
    button(editor, "Cancel").click()
    model.wait_for(lambda: model.calls[8].disconnected)


def test_with_no_model_a_template_makes_the_week(visit, launch):
    server = launch()
    mira = add_character(server)
    editor = open_editor(visit, server, mira)
    expect(editor.get_by_text("Schedule AI needs a model")).to_be_visible()
    button(editor, "Night shift").click()
    expect(editor.get_by_text("Every hour is covered")).to_be_visible()
    save(editor)
    templates = {template["key"]: template["days"] for template in server.api.get("/schedules/templates").json()}
    assert saved(server, mira)["draft"]["days"] == templates["night_shift"]


def test_chat_settings_generate_the_missing_schedules(visit, server, model):
    mira, jun = add_character(server), add_character(server, "Jun")
    page = visit(address(server, add_chat(server, mira, jun, autonomous=False)) + "/settings", **DESKTOP)
    members = page.get_by_role("group", name="Edit schedules")
    expect(members.get_by_role("button")).to_have_text(["MiraCreate schedule", "JunCreate schedule"])
    save_week(server, mira, days=3)
    expect(members.get_by_role("button")).to_have_text(["Mira3 days scheduled", "JunCreate schedule"])

    page.get_by_label("Schedule generation preferences").fill("Nobody works past five.")
    page.keyboard.press("Tab")
    until(lambda: server.api.get("/me").json()["schedule_preferences"])
    model.script(Reply(answer(), hang=True))
    button(page, "Generate").click()
    expect(page.get_by_text("Writing Jun's week… 1 of 1")).to_be_visible()
    model.wait_for(lambda: model.calls)
    model.release()
    expect(button(page, "Regenerate")).to_be_visible()
    expect(members.get_by_role("button")).to_have_text(["Mira3 days scheduled", "Jun7 days scheduled"])
    assert "Nobody works past five." in model.calls[0].text

    members.get_by_role("button", name="Jun").click()
    editor = page.get_by_role("dialog", name="Edit Jun's Schedule")
    expect(editor.get_by_role("region", name="Preview")).to_contain_text("Autonomous Messages is off in the chat")
    page.keyboard.press("Escape")
    expect(members.get_by_role("button", name="Jun")).to_be_focused()


def test_the_manager(visit, server, model, check_accessibility):
    bakers = [add_character(server, name) for name in ("Baker Zoé", "Baker Ann", "Baker Bo")]
    for number in range(40):
        add_character(server, f"Extra {number:02}")
    save_week(server, bakers[0], [("00:00", "00:00", "kneading", "dnd")])
    page = visit(f"{server.url}/#/schedules", **DESKTOP)
    manager = page.get_by_role("dialog", name="Character Schedule Manager")
    expect(manager.get_by_text("43 characters")).to_be_visible()
    assert manager.get_by_role("listitem").count() < 43
    manager.get_by_role("listitem").first.hover()
    page.mouse.wheel(0, 5000)
    expect(manager.get_by_text("Extra 39", exact=True)).to_be_in_viewport()

    manager.get_by_role("searchbox").fill("ZOE")
    expect(manager.get_by_role("listitem")).to_contain_text("Busy · kneading")
    manager.get_by_role("switch", name="Renew weekly: Baker Zoé").click()
    until(lambda: [row for row in server.api.get("/schedules").json() if row["renew_weekly"]])

    manager.get_by_role("searchbox").fill("baker")
    manager.get_by_label("Select all").check()
    expect(manager.get_by_role("switch", name="Renew weekly: Baker Ann")).to_be_disabled()
    button(manager, "Stop renewing").click()
    expect(manager.get_by_role("switch", checked=True)).to_have_count(0)

    model.script(answer(), "Sorry, no.", Reply(hang=True))
    button(manager, "Generate").click()
    button(page.get_by_role("dialog", name="Replace 1 schedule?"), "Regenerate").click()
    expect(manager.get_by_text("Writing Baker Zoé's week… 3 of 3")).to_be_visible()
    model.wait_for(lambda: len(model.calls) == 3)
    page.mouse.click(5, 5)
    expect(page.get_by_text("Schedules are still being written")).to_be_visible()
    page.goto(f"{server.url}/#/schedules")
    expect(manager.get_by_text("Writing Baker Zoé's week… 3 of 3")).to_be_visible()
    assert not model.calls[2].disconnected
    button(manager, "Stop").click()
    model.wait_for(lambda: model.calls[2].disconnected)
    expect(manager.get_by_role("alert")).to_contain_text("1 of 3 generated")
    expect(manager.get_by_role("alert")).to_contain_text("Baker Bo:")
    manager.get_by_role("searchbox").fill("baker")
    manager.get_by_label("Select all").check()
    button(manager, "Renew weekly").click()
    expect(manager.get_by_role("switch", checked=True)).to_have_count(2)
    check_accessibility(page)

    button(manager, "Edit Baker Ann's schedule").click()
    button(page.get_by_role("dialog", name="Edit Baker Ann's Schedule"), "Cancel").click()
    button(manager, "Remove").click()
    button(page.get_by_role("dialog", name="Remove 2 schedules?"), "Remove").click()
    expect(manager.get_by_text("No schedule")).to_have_count(3)
    expect(manager.get_by_role("switch", checked=True)).to_have_count(0)
    assert not any(saved(server, baker)["exists"] for baker in bakers)


def test_an_editor_closes_when_its_character_is_deleted_elsewhere(visit, server):
    mira, jun, ann = (add_character(server, name) for name in ("Mira", "Jun", "Ann"))
    page = visit(address(server, add_chat(server, mira, jun, ann)) + "/settings", **DESKTOP)
    page.get_by_role("group", name="Edit schedules").get_by_role("button", name="Jun").click()
    expect(editor := page.get_by_role("dialog", name="Edit Jun's Schedule")).to_be_visible()
    server.api.delete(f"/characters/{jun['id']}").raise_for_status()
    expect(editor).to_be_hidden()

    page.goto(f"{server.url}/#/schedules")
    button(page, "Edit Ann's schedule").click()
    expect(editor := page.get_by_role("dialog", name="Edit Ann's Schedule")).to_be_visible()
    server.api.delete(f"/characters/{ann['id']}").raise_for_status()
    expect(editor).to_be_hidden()
