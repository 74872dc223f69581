"""Today, the diary and memory, on two days that the engine has really lived."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from dayloom.clock.virtual import VirtualClock
from dayloom.engine.users.commands import set_preferences
from tests.browser.steps import PHONE
from tests.engine.diary.samples import BAKER, direction, episode, remember, step
from tests.fakes.model_server import ModelServer, Reply
from tests.server import Server, until
from tests.world import TestWorld

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)> *bread*"


async def live_until_now(folder):
    """In a zone where it is now mid-afternoon. Mira is character 1, Theo dormant and Ines never written to."""
    now = datetime.now(UTC)
    zone = f"Etc/GMT{(now.hour - 15 + 12) % 24 - 12:+d}"
    today = now.astimezone(ZoneInfo(zone)).replace(hour=0, minute=0, second=0, microsecond=0)

    def at(days, hours):
        return (today + timedelta(days=days, hours=hours)).astimezone(UTC)

    world = TestWorld(folder)
    await world.close()
    world.clock = VirtualClock(at(-2, 9))
    await world.restart()
    with world.work() as work:
        set_preferences(work, replace(work.user.preferences, zone=zone, onboarded=True))
    mira, theo = (world.add_character(name, BAKER, "improvised") for name in ("Mira", "Theo"))
    world.add_character("Ines", BAKER)
    chat, room = world.add_chat(mira, autonomous=False), world.add_chat(mira, room=True, title="Bakers")
    world.say(world.add_chat(theo, autonomous=False))
    world.script["direction"] = [direction("Flour everywhere")]
    await remember(world, chat, episode("Sam showed me their cat.", ["cat"], ["Sam's cat is Biscuit.", MARKUP]))
    await remember(world, chat, episode("我们聊了成都的熊猫。"), "not JSON")

    for day, hour in ((-1, 8), (0, 2)):
        await world.run_until(at(day, hour))
        world.say(room, "Mira?", person="7", name="Kim")
    world.script["activity"] = [[step("shaping rye loaves", advances=1)] * 8]
    promise = f'[promise: at="{today + timedelta(days=1):%Y-%m-%d} {{}}", about="{{}}"]'.format
    world.script["reply"] = [f"Yes. {promise('09:00', 'the interview')} {promise('11:00', 'the train')}"]
    await world.run_until(at(0, 6))
    world.say(chat)
    await world.run_until(now)
    await world.close()
    return today.date()


@pytest.fixture(scope="module")
def lived(tmp_path_factory):
    folder = tmp_path_factory.mktemp("life")
    # Playwright's event loop has this thread.
    with ThreadPoolExecutor() as thread:
        today = thread.submit(asyncio.run, live_until_now(folder / "data")).result()
    with ModelServer() as model, Server(folder, env=model.env) as server:
        yield server, model, today


@pytest.fixture
def open_page(lived, visit):
    return lambda path, **options: visit(f"{lived[0].url}/#/characters/{path}", **options)


def panel(page, name):
    return page.get_by_role("region", name=name)


def test_today_shows_the_day_and_follows_it_live(lived, open_page, check_accessibility):
    server, _, _ = lived
    page = open_page("1")
    expect(panel(page, "Today's theme")).to_contain_text("Flour everywhere")
    expect(panel(page, "Today's theme").get_by_role("img", name="Advanced", exact=True)).to_have_count(1)
    expect(panel(page, "Right now")).to_contain_text("Slept")
    expect(panel(page, "The day so far")).to_contain_text("shaping rye loaves")
    expect(panel(page, "The day so far")).to_contain_text("Routine: baking rye")
    expect(panel(page, "The day so far").locator("canvas")).to_be_visible()
    expect(panel(page, "Decisions")).to_contain_text("Message dropped: asleep")
    expect(panel(page, "Model calls")).to_contain_text("of 200 background calls")
    check_accessibility(page)

    page.get_by_role("button", name="Cancel the promise: the interview").click()
    expect(panel(page, "Promises")).not_to_contain_text("the interview")
    expect(panel(page, "Promises")).to_contain_text("the train")

    replies = panel(page, "Model calls").get_by_role("row", name="Replies").get_by_role("cell").first
    expect(replies).to_have_text("1")
    server.api.post("/chats/1/messages", json={"text": "hello"}).raise_for_status()
    expect(replies).to_have_text("2")


def test_opening_today_rouses_a_dormant_character_without_waiting_for_the_model(lived, open_page):
    server, model, _ = lived
    assert server.api.get("/characters/2/today").json()["state"] == "dormant"
    model.script(Reply(hang=True))
    page = open_page("2")
    until(lambda: server.api.get("/characters/2/today").json()["state"] == "catching_up")
    expect(page.get_by_text("Catching up.")).to_be_visible()
    expect(panel(page, "The day so far")).to_contain_text("lunch at the café")
    model.release()
    expect(page.get_by_text("Catching up.")).to_be_hidden()


def test_each_page_says_why_it_is_empty(open_page, check_accessibility):
    page = open_page("3")
    expect(page.get_by_text("Their days begin with your first message")).to_be_visible()
    check_accessibility(page)
    for tab, text in (("Diary", "The pages are still blank"), ("Memory", "Nothing yet. Ines notes what matters")):
        page.get_by_role("link", name=tab, exact=True).click()
        expect(page.get_by_text(text)).to_be_visible()


def test_the_diary_is_read_searched_and_exported_on_a_phone(lived, open_page, check_accessibility):
    _, _, today = lived
    page = open_page("1/diary", color_scheme="dark", **PHONE)
    days = page.get_by_role("article")
    expect(days).to_have_count(3)
    expect(days.nth(1)).to_contain_text("I woke at 07:00, after eight hours of sleep.")
    expect(days.last).to_contain_text(MARKUP)

    yesterday = today - timedelta(days=1)
    page.get_by_role("button", name="Calendar").click()
    if yesterday.month != today.month:
        page.get_by_role("button", name="Previous month").click()
    check_accessibility(page)
    page.get_by_role("button", name=str(yesterday.day), exact=True).click()
    expect(days).to_have_count(2)

    page.get_by_role("searchbox", name="Search the diary").fill("熊猫")
    expect(page.locator("mark")).to_have_text("熊猫")
    expect(days).to_have_count(1)
    page.wait_for_function("() => JSON.stringify(history.state).includes('熊猫')")
    page.reload()
    expect(page.locator("mark")).to_have_text("熊猫")
    assert page.evaluate("[...document.querySelectorAll('.page')].every(one => one.scrollWidth <= one.clientWidth)")

    with page.expect_download() as download:
        page.get_by_role("button", name="Export as Markdown").click()
    assert download.value.suggested_filename == "Mira.diary.md"
    assert "> 我们聊了成都的熊猫。" in download.value.path().read_text(encoding="utf-8")


def test_a_day_in_the_korean_calendar_is_named_as_it_is_shown(lived, open_page, check_accessibility):
    server, _, today = lived
    server.api.patch("/me", json={"language": "ko"}).raise_for_status()
    try:
        page = open_page("1/diary")
        day = page.get_by_role("button", name=str(today.day), exact=True)
        expect(day).to_have_accessible_description(re.compile(f"{today.month}월 {today.day}일"))
        check_accessibility(page)
    finally:
        server.api.patch("/me", json={"language": "en"}).raise_for_status()


def test_a_memory_is_corrected_and_deleted_and_a_failed_batch_retried(lived, open_page, check_accessibility):
    _, model, _ = lived
    page = open_page("1/memory")
    rows = panel(page, "Episodes").get_by_role("listitem")
    expect(panel(page, "Coming up")).to_contain_text("Promised to write")
    expect(page.get_by_text("the model's answer could not be used")).to_be_visible()
    check_accessibility(page)
    model.default = json.dumps(episode("We talked about boats."))
    page.get_by_role("button", name="Retry").click()
    expect(rows.first).to_contain_text("We talked about boats.")
    expect(page.get_by_role("button", name="Retry")).to_be_hidden()

    rows = panel(page, "About you").get_by_role("listitem")
    page.get_by_role("searchbox", name="Search memories").fill("cat")
    expect(rows).to_have_count(1)
    rows.get_by_role("button", name="Correct").click()
    page.get_by_label("What they remember").fill(" ")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("A memory needs some text")
    check_accessibility(page)
    page.get_by_label("What they remember").fill("Sam's cat is Pepper.")
    page.get_by_role("button", name="Save").click()
    expect(rows).to_contain_text("Sam's cat is Pepper.")

    rows.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(panel(page, "About you")).to_contain_text("Nothing matches that search.")
