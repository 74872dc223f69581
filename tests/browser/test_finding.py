"""Quotes, swipes and search: by keyboard on a desktop, and by touch on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PHONE, add_character, add_chat, address, bubble, choose_action, composer, json_file, say
from tests.server import until

pytestmark = pytest.mark.browser


@pytest.fixture
def long_chat(server):
    """900 lines, of which 40 near the start are about a kitten."""
    texts = [f"The kitten, day {n}." if 100 <= n < 140 else f"line {n}." for n in range(900)]
    texts[300] = "我的猫 <b>고양이를</b> 🐈"
    lines = ({"name": "Mira", "is_user": n % 2 == 0, "mes": text} for n, text in enumerate(texts))
    file, form = json_file("old.jsonl", *lines), {"characters": add_character(server)["id"]}
    return server.api.post("/chats/import", files={"file": (file["name"], file["buffer"])}, data=form).json()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def search_box(page):
    return page.get_by_role("searchbox", name="Search messages")


def test_search_and_a_quote_by_keyboard(server, model, visit, long_chat, check_accessibility):
    page = visit(address(server, long_chat))
    button(page, "Search this chat").press("Enter")
    expect(search_box(page)).to_be_focused()
    page.keyboard.type("kitt")
    results = page.locator(".search-result")
    expect(results.locator("mark")).to_have_text(["kitten"] * 30)
    page.reload()
    button(page, "Show older results").press("Enter")
    expect(results).to_have_count(40)
    check_accessibility(page)
    # SHOT search
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(bubble(page, "day 109.")).to_be_in_viewport()
    assert page.locator(".bubble").count() == 60
    page.go_back()
    expect(results.filter(has_text="day 109.")).to_be_focused()
    page.keyboard.press("Enter")

    # It goes on in both directions, and what is being read stays where it is.
    scroller, last = page.locator(".thread-scroller"), bubble(page, "day 138.")
    expect(bubble(page, "day 109.")).to_be_in_viewport()
    scroller.evaluate("list => list.scrollTo(0, 0)")
    expect(page.locator(".bubble")).to_have_count(260)
    expect(last).to_be_in_viewport()
    scroller.evaluate("list => list.scrollTo(0, -list.scrollHeight)")
    expect(bubble(page, "line 0.")).to_be_attached()

    page.reload()
    expect(page.locator("[aria-current] .message-body")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("menuitem", name="Reply")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.type("How old was she?")
    page.reload()
    expect(page.locator(".reply-bar")).to_contain_text("Replying to MiraThe kitten, day 109.")
    check_accessibility(page)
    # SHOT bar
    composer(page).press("Enter")
    expect(bubble(page, "Hello!")).to_be_in_viewport()
    expect(page.locator(".reply-bar")).to_have_count(0)
    assert any('"The kitten, day 109."]\nHow old was she?' in call.text for call in model.calls)
    # SHOT quote
    page.get_by_role("button", name="In reply to Mira").press("Enter")
    expect(bubble(page, "day 109.")).to_be_in_viewport()
    page.go_back()
    expect(bubble(page, "How old was she?")).to_be_in_viewport()

    choose_action(page, "Hello!", "Reply")
    page.keyboard.press("Escape")
    expect(page.locator(".reply-bar")).to_have_count(0)


def test_search_and_a_quote_on_a_phone_with_a_cut_connection(server, visit, long_chat):
    page = visit(server.url, **PHONE, color_scheme="dark")
    page.get_by_role("searchbox", name="Search chats").fill("고양이가 猫")
    # SHOT phone-list
    page.context.set_offline(True)
    page.get_by_role("button", name="Search messages for").tap()
    expect(button(page, "Retry")).to_be_visible()
    page.context.set_offline(False)
    # The stream of events may come back first, and retry it by itself.
    button(page, "Retry").evaluate_all("buttons => buttons.forEach(button => button.click())")
    result = page.locator(".search-result")
    expect(result.locator("mark")).to_have_text(["猫", "고양이"])
    expect(result).to_contain_text("<b>")
    # SHOT phone-search
    result.tap()
    bubble(page, "🐈").tap()
    choose_action(page, "🐈", "Reply")
    composer(page).fill("This one")
    # SHOT phone-bar
    button(page, "Jump to the latest message").tap()
    expect(bubble(page, "line 899.")).to_be_in_viewport()

    page.context.set_offline(True)
    button(page, "Send").tap()
    expect(page.locator(".own .quote")).to_contain_text("🐈")
    button(page, "Edit").tap()
    expect(page.locator(".reply-bar")).to_contain_text("🐈")
    page.context.set_offline(False)
    button(page, "Send").tap()
    expect(bubble(page, "Hello!")).to_be_visible()
    # SHOT phone-quote

    messages = f"/chats/{long_chat['id']}/messages"
    *_, sent, hello = server.api.get(messages).json()["items"]
    bubble(page, "Hello!").tap()
    choose_action(page, "Hello!", "Reply")
    for id in (sent["reply_to"], hello["id"]):
        server.api.delete(f"{messages}/{id}").raise_for_status()
    expect(page.locator(".reply-bar")).to_have_count(0)
    expect(page.locator(".quote")).to_have_text("In reply toThis message is no longer available")


def test_wordings_by_keyboard_and_by_a_swipe_on_two_screens(server, model, visit, check_accessibility):
    chat = add_chat(server)
    page, phone = visit(address(server, chat)), visit(address(server, chat), **PHONE)
    model.default = "One."
    say(page, "Well?")
    for old, new in (("One.", "Two."), ("Two.", "Three.")):
        expect(bubble(page, old)).to_be_visible()
        model.default = new
        choose_action(page, old, "Regenerate")
    wordings = page.get_by_role("group", name="Wordings")
    expect(wordings).to_contain_text("3 / 3")
    button(page, "Previous wording").press("Enter")
    page.keyboard.press("ArrowLeft")
    expect(wordings).to_contain_text("1 / 3")
    expect(button(page, "Previous wording")).to_be_focused()
    check_accessibility(page)
    # SHOT swipes

    choose_action(page, "One.", "Edit")
    page.get_by_role("dialog").get_by_role("textbox").fill("One!")
    box, touch = bubble(phone, "One.").bounding_box(), phone.context.new_cdp_session(phone)
    for kind, across in (("touchStart", 200), ("touchMove", 100), ("touchMove", 0), ("touchEnd", None)):
        points = [] if across is None else [{"x": box["x"] + across, "y": box["y"] + 10}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(bubble(phone, "Two.")).to_be_visible()
    # PHONESHOT phone-swipes
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_contain_text("Another wording")
    button(phone, "Previous wording").tap()
    expect(bubble(phone, "One.")).to_be_visible()
    button(page, "Save").click()
    until(lambda: server.api.get("/chats").json()[0]["last_message"]["alternatives"] == ["One!", "Two.", "Three."])
