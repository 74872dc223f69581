import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import bubble, say
from tests.fakes.model_server import ModelServer
from tests.server import until

pytestmark = pytest.mark.browser


def test_a_newcomer_picks_a_model_and_gets_a_reply(launch, visit, check_accessibility):
    server = launch(onboarded=False)
    page = visit(server.url, locale="ko-KR", timezone_id="Asia/Seoul")
    expect(page.get_by_role("heading", name="Dayloom에 오신 걸 환영해요")).to_be_visible()
    page.get_by_role("radio", name="English").check()
    page.get_by_label("Your name").fill("Sam")
    page.get_by_label("From").fill("22:30")
    expect(page.get_by_label("Time zone")).to_have_value("Asia/Seoul")
    page.get_by_label("Time zone").select_option("Asia/Tokyo")
    check_accessibility(page)
    page.reload()
    expect(page.get_by_label("Your name")).to_have_value("Sam")
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("button", name="Choose later")).to_be_visible()
    page.reload()
    page.get_by_role("button", name="Back").click()
    expect(page.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    page.get_by_role("button", name="Next").click()

    with ModelServer("Nice to meet you.", key="sk-right") as model:
        expect(page.get_by_text("Basic · Best in English")).to_be_visible()
        page.get_by_role("radio", name="Other").check()
        page.get_by_label("Address").fill(model.url)
        page.get_by_label("API key").fill("sk-wrong")
        page.get_by_label("Model", exact=True).fill("fake-model")
        assert model.calls == []
        page.get_by_role("button", name="Test").click()
        expect(page.get_by_role("alert")).to_contain_text("key")
        page.get_by_label("API key").fill("sk-right")
        page.get_by_role("button", name="Test").click()
        expect(page.get_by_text("It works.")).to_be_visible()
        page.get_by_role("button", name="Use this model").click()

        page.get_by_role("button", name="Add ").first.click()
        say(page, "/status online")
        say(page, "Hello!")
        expect(bubble(page, "Nice to meet you.")).to_be_visible()

        model.key = "sk-rotated"
        say(page, "Still there?")
        page.get_by_role("button", name="Change the key").click()
        expect(page.get_by_role("heading", name="Your models")).to_be_visible()

    me = server.api.get("/me").json()
    assert (me["name"], me["language"], me["zone"], me["quiet_hours"]) == ("Sam", "en", "Asia/Tokyo", "22:30-08:00")


def test_the_starter_shows_its_progress_and_can_be_retried(launch, visit):
    server = launch()
    page = visit(server.url)
    expect(page.get_by_text("No model is set up")).to_be_visible()
    # Only the download is played here: tests/models installs a real one.
    state = {"phase": "downloading", "done": 1_000_000_000, "total": 3_400_000_000, "cause": None, "message": ""}
    page.get_by_role("button", name="Choose a model").click()
    page.get_by_role("button", name="Add a model").click()
    page.route(re.compile("/models/starter($|[?])"), lambda route: route.fulfill(json=state))
    page.get_by_role("button", name="Use the starter model").click()
    expect(page.get_by_role("dialog", name="Add a model")).to_be_hidden()
    page.keyboard.press("Escape")
    expect(page.get_by_role("progressbar", name="1.0 GB of 3.4 GB")).to_have_count(1)

    state |= {"phase": "failed", "cause": "disk_full", "message": "The disk is full."}
    expect(page.get_by_role("alert")).to_contain_text("The disk is full.")
    state |= {"phase": "converting"}
    page.get_by_role("button", name="Retry").click()
    expect(page.get_by_role("progressbar", name="Preparing the starter model")).to_be_visible()


def test_a_password_guards_the_messenger(launch, visit):
    page = visit(launch(onboarded=False, env={"DAYLOOM_PASSWORD": "correct horse battery"}).url)
    page.get_by_label("Password").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That is not the password.")
    page.get_by_label("Password").fill("correct horse battery")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Welcome to Dayloom")).to_be_visible()
    page.get_by_label("Your name").fill("Sam")

    page.context.clear_cookies()
    page.reload()
    expect(page.get_by_label("Password")).to_be_visible()
    until(lambda: page.evaluate("localStorage.length") == 0)
    page.reload()
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_label("Password").fill("correct horse battery")
    other.keyboard.press("Enter")
    expect(page.get_by_label("Your name")).to_have_value("Sam")
    other.close()
    page.get_by_label("Your name").press("Enter")
    expect(page.get_by_role("button", name="Choose later")).to_be_visible()
    page.go_back()
    page.get_by_label("Your name").press("Enter")
    page.get_by_role("button", name="Choose later").click()
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("button", name="Data and access").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Password")).to_be_visible()
