"""A model's samplers and prices, and the Usage page that they feed."""

import tomllib
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from dayloom.engine.core.calls import log_call
from dayloom.store.journal import CallRecord
from tests.browser.steps import PHONE, add_character, add_chat, address, say
from tests.fakes.model_server import ModelServer, Reply

pytestmark = pytest.mark.browser


def fits(page, selector):
    return page.locator(selector).last.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_refused_sampler_is_named_by_test_and_mended_in_the_form(launch, visit, check_accessibility):
    server = launch()
    refuses = lambda call: Reply("Unknown parameter: 'top_k'.", status=400) if "top_k" in call.body else "Hi!"  # noqa: E731
    with ModelServer(refuses) as model:
        chosen = {"name": "home", "base_url": model.url, "model_identifier": "m"}
        server.api.put("/models/chat", json=chosen).raise_for_status()
        page = visit(f"{server.url}/#/settings/models")
        page.get_by_role("button", name="Edit home/m").click()
        page.get_by_text("Samplers", exact=True).press("Enter")
        page.get_by_label("Top K").press_sequentially("40")
        page.keyboard.press("Tab")
        page.keyboard.type("0.05")
        page.get_by_label("Stop strings").fill("\\nSam:\nEND")
        page.get_by_label("Extra fields").fill('{"messages": []}')
        page.reload()
        page.get_by_role("button", name="Edit home/m").click()
        expect(page.get_by_label("Min P")).to_have_value("0.05")
        test = page.get_by_role("button", name="Test", exact=True)
        test.click()
        expect(page.get_by_role("alert")).to_contain_text("cannot set messages")
        page.get_by_label("Extra fields").fill('{"seed": 7}')
        test.click()
        expect(page.get_by_role("alert")).to_contain_text("refused top_k")
        check_accessibility(page)
        page.get_by_label("Top K").press("Enter")
        expect(page.get_by_role("dialog", name="Edit home/m")).to_be_hidden()

        # A program that knows nothing of samplers loses none.
        server.api.put("/models/chat", json=chosen).raise_for_status()
        phone = visit(f"{server.url}/#/settings/models", **PHONE)
        phone.get_by_role("button", name="Edit home/m").tap()
        expect(phone.get_by_label("Stop strings")).to_have_value("\\nSam:\nEND")
        phone.get_by_label("Top K").fill("")
        phone.get_by_text("Prices", exact=True).tap()
        phone.get_by_label("Input", exact=True).fill("0.5")
        phone.get_by_label("Output", exact=True).fill("2")
        assert fits(phone, ".dialog-body")
        phone.get_by_role("button", name="Save").tap()
        expect(phone.get_by_role("dialog", name="Edit home/m")).to_be_hidden()
        page.goto(address(server, add_chat(server)))
        say(page, "hi")
        expect(page.locator(".bubble", has_text="Hi!")).to_be_visible()
        wanted = {"min_p": 0.05, "stop": ["\nSam:", "END"]}
        assert any(call.body.items() >= (wanted | {"seed": 7}).items() for call in model.calls)
    [saved] = tomllib.loads((server.data / "config.toml").read_text())["models"]
    assert saved.items() >= (wanted | {"input_price": 0.5}).items() and "top_k" not in saved
    assert server.api.get("/usage").json()["total"]["cost"] > 0


def test_the_usage_page_and_its_limit(server, visit, check_accessibility):
    mira = add_character(server)
    chat = add_chat(server, mira)
    page = visit(f"{server.url}/#/settings/usage")
    expect(page.get_by_text("No model calls in this period")).to_be_visible()
    with server.work(server.api.get("/me").json()["id"]) as work:
        for days, task, model, cost in (
            (0, "reply", "big", 1.5),
            (3, "vision", "big", 0.25),
            (20, "notes", "<b>", None),
        ):
            at = work.now - timedelta(days=days)
            log_call(work, CallRecord(mira["id"], at, task, 1, model, 8000, 500, None, 6000, cost))
        work.touch()
    expect(page.get_by_role("definition")).to_have_text(["3", "25,500", "75%", "US$1.75+"])
    expect(page.get_by_text("1 call has no price")).to_be_visible()
    expect(page.get_by_role("img", name="Bar chart. Tokens, by: Day.")).to_be_visible()

    page.get_by_role("radio", name="Day", exact=True).press("ArrowLeft")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("img", name="Cost, by: Model. Most: big, US$1.75")).to_be_visible()
    expect(page.get_by_role("row", name="<b>").get_by_role("cell").last).to_have_text("No price")
    check_accessibility(page)

    phone = visit(f"{server.url}/#/settings/usage", color_scheme="dark", **PHONE)
    phone.get_by_role("radio", name="7 days").tap()
    phone.get_by_role("radio", name="Task").tap()
    phone.reload()
    expect(phone.get_by_role("rowheader")).to_have_text(["Replies", "Pictures", "Total"])
    assert fits(phone, ".settings-pane") and fits(phone, ".usage-table")
    phone.get_by_label("US dollars a month").fill("1.5")
    phone.keyboard.press("Enter")
    for each in (phone, page):
        expect(each.get_by_text("Your monthly limit is reached.")).to_be_visible()
    check_accessibility(phone)

    page.goto(address(server, chat))
    say(page, "Still there?")
    expect(page.locator(".bubble", has_text="Hello!")).to_be_visible()
    expect(page.get_by_text("Your monthly limit on model use holds check-ins")).to_be_attached()
    phone.get_by_label("US dollars a month").fill("")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("Your monthly limit is reached.")).to_be_hidden()
    expect(page.get_by_text("Your monthly limit on model use holds check-ins")).to_have_count(0)
