"""A form outlasts what happens around it: a change made elsewhere, an answer that is lost, a reload."""

import pytest
from playwright.sync_api import expect

from tests.browser.schedule_steps import button, open_editor, open_tab, save_week
from tests.browser.steps import add_character, kept_in_browser
from tests.web.helpers import ok

pytestmark = pytest.mark.browser


def lose_an_answer(page, path):
    """The next write to this path is stored, and the page is told that the connection broke."""

    def lose(route):
        if route.request.method == "GET":
            return route.fallback()
        route.fetch()
        route.abort()
        return page.unroute(f"**/api/v1{path}")

    page.route(f"**/api/v1{path}", lose)


def test_a_lost_answer_makes_nothing_twice_and_leaves_no_false_alarm(server, visit):
    page = visit(f"{server.url}/#/characters/new")
    page.get_by_label("Name", exact=True).fill("Mira")
    lose_an_answer(page, "/characters")
    button(page, "Save").click()
    expect(page.get_by_text("not answering")).to_be_visible()
    page.reload()
    button(page, "Save").click()
    expect(page.get_by_role("heading", name="Mira")).to_be_visible()
    (mira,) = ok(server.api.get("/characters"))

    page.get_by_label("Personality").fill("Shy.")
    lose_an_answer(page, f"/characters/{mira['id']}")
    button(page, "Save").click()
    page.wait_for_function("() => !JSON.stringify(localStorage).includes('Shy.')")
    ok(server.api.patch(f"/characters/{mira['id']}", json={"personality": "Bold."}))
    expect(page.get_by_label("Personality")).to_have_value("Bold.")
    expect(page.get_by_text("not answering")).to_be_hidden()


def test_an_open_dialog_follows_a_change_made_elsewhere(server, visit):
    story = f"/characters/{add_character(server)['id']}/story"
    person = ok(server.api.post(f"{story}/people", json={"name": "Odile", "who": "a neighbour"}))
    page = visit(f"{server.url}/#{story}")
    button(page.get_by_role("region", name="People"), "Edit").click()
    page.get_by_label("Name", exact=True).fill("Odette")
    ok(server.api.put(f"{story}/people/{person['id']}", json={"name": "Odile", "who": "her landlady"}))
    expect(page.get_by_label("Who they are")).to_have_value("her landlady")
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert [(one["name"], one["who"]) for one in ok(server.api.get(story))["people"]] == [("Odette", "her landlady")]

    page.goto(f"{server.url}/#/settings/data")
    page.get_by_label("Name of a new token").fill("Script")
    page.get_by_label("Name of a new token").press("Enter")
    expect(page.locator("input[readonly]")).to_be_visible()
    ok(server.api.delete(f"/me/tokens/{ok(server.api.get('/me/tokens'))[0]['id']}"))
    expect(page.locator("input[readonly]")).to_be_hidden()
    expect(button(page, "Revoke Script")).to_be_hidden()


def test_guidance_and_a_mended_answer_outlast_a_reload_but_not_cancel(server, model, visit):
    mira = add_character(server)
    save_week(server, mira)
    editor = open_editor(visit, server, mira)
    open_tab(editor, "Schedule AI")
    editor.get_by_label("Week guidance").fill("Night shifts")
    model.default = "No idea."
    editor.get_by_role("tabpanel").locator("button.primary").click()
    editor.locator(".schedule-answer").fill("Half mended")

    editor.page.reload()
    expect(editor.locator(".schedule-answer")).to_have_value("Half mended")
    button(editor.get_by_role("dialog"), "Cancel").click()
    open_tab(editor, "Schedule AI")
    expect(editor.get_by_label("Week guidance")).to_have_value("Night shifts")

    open_tab(editor, "Routine profile")
    editor.get_by_label("Summary").fill("Bakes.")
    lose_an_answer(editor.page, f"/characters/{mira['id']}/schedule")
    button(editor, "Save schedule").click()
    expect(editor.get_by_text("Unsaved draft")).to_be_hidden()
    expect(editor.get_by_role("alert")).to_be_hidden()
    button(editor, "Cancel").click()
    assert "schedule" not in kept_in_browser(editor.page)
