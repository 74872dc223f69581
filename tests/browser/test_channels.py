"""From the settings page to an answer in a room, with each platform's real client library and a loopback server."""

import asyncio
import re
import threading

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PROFILE
from tests.channels import plug_ins
from tests.fakes.model_server import ModelServer
from tests.fakes.platforms.base import GUEST, NAMES, OWNER, ROOM, File
from tests.fakes.platforms.discord import DiscordServer, point_server_at
from tests.fakes.platforms.onebot import OneBotServer
from tests.fakes.platforms.telegram import TelegramServer
from tests.server import Server, until
from tests.web.helpers import QUICK, new_character, ok, picture

pytestmark = pytest.mark.browser

PLATFORMS = {"QQ": OneBotServer, "Telegram": TelegramServer, "Discord": DiscordServer}
ADDRESS_LABELS = {"QQ": "Address", "Telegram": "Bot API server"}


@pytest.fixture
def platform(name):
    """On a thread of its own, since Playwright has this one's event loop."""
    loop, platform = asyncio.new_event_loop(), PLATFORMS[name]()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    platform.do = lambda step: asyncio.run_coroutine_threadsafe(step, loop).result()
    platform.do(platform.__aenter__())
    yield platform
    platform.do(platform.__aexit__())
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


@pytest.fixture
def own_server(name, platform, tmp_path):
    with ModelServer("**Hello** there!") as model:
        server = Server(tmp_path, env=model.env | QUICK)
        if name == "Discord":
            point_server_at(platform.port, server)
        with server:
            ok(server.api.patch("/me", json=PROFILE))
            yield server


@pytest.mark.parametrize("name", PLATFORMS)
def test_from_the_settings_page_to_an_answer_in_a_room(name, platform, own_server, visit):
    new_character(own_server.api, "Mira")
    page = visit(f"{own_server.url}/#/settings/channels")
    page.get_by_role("button", name=name).click()
    if name in ADDRESS_LABELS:
        page.get_by_label(ADDRESS_LABELS[name]).fill(platform.account["address"])
    page.get_by_label("Token").fill("1:mistyped")
    page.get_by_role("button", name="Connect", exact=True).click()
    card = page.get_by_role("region", name=f"Mira on {name}")
    expect(card).to_contain_text("The token does not match")

    card.get_by_role("button", name="Change token").click()
    page.get_by_label("Token").fill(platform.token)
    page.get_by_role("button", name="Save").click()
    card.get_by_role("button", name="Get a code").click()
    expect(card).to_contain_text("mira_bot")
    platform.do(platform.say(card.locator("code").inner_text()))
    expect(card.get_by_role("listitem").filter(has_text=NAMES[OWNER])).to_contain_text("You")
    expect(card.locator("code")).to_have_count(0)
    until(lambda: platform.texts(OWNER))

    platform.do(platform.say("too early", sender=GUEST, room=True, mention=True))
    card.get_by_role("button", name="Allow Book club").click()
    expect(card.get_by_role("button", name="Settings for Book club")).to_be_visible()
    photo = File("document", picture(), "IMG_1.png")
    platform.do(platform.say("good evening", sender=GUEST, room=True, mention=True, files=[photo]))
    until(lambda: platform.texts(ROOM))
    assert platform.texts(ROOM) == ["Hello there!"]

    assert own_server.stop() == 0
    platform.socket = None
    own_server.start()
    until(lambda: platform.socket is not None or name == "Telegram")  # Telegram keeps what comes meanwhile.
    platform.do(platform.say("still there?", sender=GUEST, room=True, mention=True))
    until(lambda: platform.texts(ROOM)[1:])
    expect(card.get_by_role("status").first).to_have_text("Connected")
    card.get_by_role("link", name="Book club").click()
    expect(page.get_by_text("still there?").first).to_be_visible()
    expect(page.get_by_text("good evening")).to_be_visible()
    expect(page.locator(".file-picture img")).to_have_js_property("naturalWidth", 8)
    expect(page.get_by_text("too early")).to_have_count(0)
    assert (platform.texts(ROOM), len(platform.texts(OWNER))) == (["Hello there!"] * 2, 1)
    assert "Traceback" not in own_server.log
    assert platform.token not in own_server.log + page.evaluate("JSON.stringify(localStorage)")


@pytest.mark.parametrize("name", ["Telegram"])
def test_looking_after_a_bot(platform, server, visit, check_accessibility):
    new_character(server.api, "Mira")
    page = visit(f"{server.url}/#/settings/channels")
    page.get_by_role("button", name="Telegram").click()
    page.get_by_label("Bot API server").fill(platform.account["address"])
    page.get_by_label("Token").fill("not a token")
    page.get_by_role("button", name="Connect", exact=True).click()
    expect(page.get_by_text("Paste just the token")).to_be_visible()
    page.reload()
    page.get_by_role("button", name="Telegram").click()
    expect(page.get_by_label("Bot API server")).to_have_value(platform.account["address"])
    expect(page.get_by_label("Token")).to_have_value("")
    page.get_by_label("Token").fill(platform.token)
    page.get_by_role("button", name="Connect", exact=True).click()

    # A code that is posted in a room is spent, though it links nobody.
    card = page.get_by_role("region", name="Mira on Telegram")
    card.get_by_role("button", name="Get a code").click()
    platform.do(platform.say(card.locator("code").inner_text(), room=True))
    platform.do(platform.say("hello", sender=GUEST, room=True))
    expect(card.locator("code")).to_have_count(0)

    card.get_by_role("button", name="Allow Book club").click()
    card.get_by_role("button", name="Settings for Book club").click()
    page.get_by_label("Joins other talk").select_option(label="Never")
    page.get_by_role("switch", name="A real @ wakes them").click()
    room = ok(server.api.get("/channels"))[0]["places"][-1]["chat_id"]
    until(lambda: ok(server.api.get(f"/chats/{room}")).items() >= {"reply_rate": 0, "wake": "never"}.items())
    page.keyboard.press("Escape")

    platform.faults.extend(["refuse", "refuse"])
    platform.do(platform.say("hi", sender=GUEST, room=True, mention=True))
    expect(card).to_contain_text("bot was blocked by the user")
    check_accessibility(page)
    card.get_by_role("link", name="Book club").click()
    page.locator("a.field-error").click()
    card.get_by_role("button", name="Dismiss").click()
    expect(card).not_to_contain_text("Not delivered")
    card.get_by_role("link", name="Book club").click()
    expect(page.locator("span.field-error")).to_be_visible()
    page.go_back()

    platform.do(platform.say("hi again", sender=GUEST, room=True, mention=True))
    card.get_by_role("button", name="Send again").click()
    until(lambda: platform.texts(ROOM))
    expect(card).not_to_contain_text("Not delivered")


def test_a_plug_in_gets_a_form_like_any_other_platform(launch, visit, check_accessibility, tmp_path):
    server = launch(env=plug_ins.environment(plug_ins.install(tmp_path)))
    new_character(server.api, "Mira")
    page = visit(f"{server.url}/#/settings/channels")
    page.get_by_role("button", name="Webhook").click()
    expect(page.get_by_label("Signing secret")).to_have_value(re.compile(r"whsec_.{32}"))
    page.get_by_role("button", name="Cancel").click()

    with plug_ins.running_relay() as relay:
        page.get_by_role("button", name="Relay JSON lines over TCP").click()
        expect(page.get_by_text("Start your relay")).to_be_visible()
        page.get_by_label("Key").fill("mistyped")
        page.get_by_label("Address").fill("tcp://127.0.0.1")
        page.get_by_role("button", name="Connect", exact=True).click()
        expect(page.get_by_text("Name the relay's port")).to_be_visible()
        check_accessibility(page)
        page.get_by_label("Address").fill(relay.address)
        page.get_by_role("button", name="Connect", exact=True).click()
        card = page.get_by_role("region", name="Mira on Relay")
        card.get_by_role("button", name="Change token").click()
        page.get_by_label("Key").fill(relay.token)
        page.get_by_role("button", name="Save").click()
        expect(card).to_contain_text("mira_bot")
