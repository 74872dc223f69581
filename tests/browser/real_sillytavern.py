"""The extension in a real SillyTavern, by the steps of docs/sillytavern.md. It takes minutes, so it is run by name:

npm install --prefix /tmp/tavern sillytavern
SILLYTAVERN=/tmp/tavern ./test tests/browser/real_sillytavern.py
"""

import json
import os
import socket
import subprocess
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from dayloom.life.threads import with_thread
from tests.fakes.streaming_model import Stream, StreamingModel
from tests.needs import missing, program
from tests.server import until

FOLLOW_UP = "So? How did the interview go?"
OFFLINE = {
    "browserLaunch": {"enabled": False},
    "extensions": {"enabled": True, "autoUpdate": False, "models": {"autoDownload": False}},
    "enableDownloadableTokenizers": False,
    "enableServerPluginsAutoUpdate": False,
    "whitelistDockerHosts": False,
}


@pytest.fixture
def tavern(tmp_path):
    """Its address. It has no data but what it ships with."""
    installed = Path(os.environ.get("SILLYTAVERN") or missing("SillyTavern"))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    data, config = tmp_path / "tavern", tmp_path / "tavern.yaml"
    config.write_text(json.dumps(OFFLINE | {"port": port, "dataRoot": str(data)}))
    data.mkdir()
    (installed / "webpack").mkdir(exist_ok=True)  # Its first start compiles its libraries.
    (data / "_webpack").symlink_to(installed / "webpack")
    command = [program("node"), "server.js", "--configPath", config, "--dataRoot", data]
    with (tmp_path / "tavern.log").open("w") as log:
        process = subprocess.Popen(command, cwd=installed / "node_modules/sillytavern", stdout=log, stderr=log)
    try:
        until(lambda: process.poll() is not None or "is listening" in (tmp_path / "tavern.log").read_text(), 240)
        settings = data / "default-user/settings.json"
        # As it comes, it greets a newcomer and calls a public service.
        settings.write_text(json.dumps(json.loads(settings.read_bytes()) | {"firstRun": False, "main_api": "openai"}))
        httpx.get(url := f"http://127.0.0.1:{port}", trust_env=False).raise_for_status()
        yield url
    finally:
        process.terminate()
        process.wait()


class Tavern:
    def __init__(self, context, url):
        self.page = context.new_page()
        self.page.goto(url)
        self.page.wait_for_function("window.SillyTavern?.getContext().characters.length > 0")
        expect(self.page.locator("#preloader")).to_have_count(0)

    @property
    def lines(self):
        return self.page.evaluate("SillyTavern.getContext().chat.map(line => line.mes)")

    def toggle_extensions(self):
        self.page.locator("#extensions-settings-button .drawer-toggle").click()

    def open_chat(self):
        self.page.locator("#rightNavHolder .drawer-toggle").click()
        self.page.locator(".character_select", has_text="Seraphina").click()
        expect(self.page.locator("#chat .mes").first).to_contain_text("Seraphina")
        self.page.locator("#rightNavHolder .drawer-toggle").click()

    def shows(self, text):
        expect(self.page.locator("#chat .last_mes .mes_text")).to_contain_text(text)
        expect(self.page.locator("body")).not_to_have_attribute("data-generating", "true")

    def has_received(self, text):
        """So far. It draws a stream only now and then."""
        self.page.wait_for_function("text => SillyTavern.getContext().streamingProcessor?.result === text", arg=text)

    def say(self, text):
        self.page.locator("#send_textarea").fill(text)
        self.page.locator("#send_but").click()

    def run(self, command):
        return self.page.evaluate(
            "c => SillyTavern.getContext().executeSlashCommandsWithOptions(c).then(r => r.pipe)", command
        )


def first_run(page, model):
    page.get_by_label("Your name").fill("Sam")
    page.get_by_role("button", name="Next").click()
    page.get_by_role("radio", name="Other").check()
    page.get_by_label("Address", exact=True).fill(model.url)
    page.get_by_label("Model", exact=True).fill("fake-model")
    page.get_by_role("button", name="Use this model").click()
    expect(page.get_by_role("button", name="Add ").first).to_be_visible()
    page.goto(f"{page.url.partition('#')[0]}#/settings/apps")
    return page


@pytest.mark.timeout(900)
def test_from_installing_to_a_follow_up(tavern, launch, visit, browser, tmp_path):
    replies = []

    def answer(call):
        if "[Note for" in call.text:
            return replies.pop(0)
        if "Write that message" in call.text:
            return "As promised."
        return FOLLOW_UP if "Text Sam first" in call.text else "A summary." if "Sum up" in call.text else "{}"

    with StreamingModel(answer) as model, browser.new_context(viewport={"width": 1300, "height": 850}) as context:
        context.set_default_timeout(60_000)
        context.route(lambda url: not url.startswith("http://127.0.0.1:"), lambda route: route.abort())
        server = launch(onboarded=False, env={"DAYLOOM_PACING__JITTER": "0"})
        settings = first_run(visit(server.url), model)
        server.api.patch("/me", json={"quiet_hours": None}).raise_for_status()
        st = Tavern(context, tavern)

        st.toggle_extensions()
        st.page.locator("#third_party_extension_button").click()
        st.page.locator("dialog[open] .popup-input").fill(
            settings.get_by_label("Extension's address", exact=True).input_value()
        )
        st.page.locator("dialog[open] .popup-button-ok").click()
        st.page.get_by_text("Yes, install it").click()

        settings.get_by_label("SillyTavern's address").fill(tavern)
        settings.get_by_role("button", name="Make a key").click()
        panel = st.page.locator("#dayloom")
        panel.locator(".inline-drawer-toggle").click()
        for label in ("Dayloom's address", "Key"):
            panel.get_by_label(label).fill(settings.get_by_label(label, exact=True).input_value())
        panel.get_by_role("button", name="Connect").click()
        expect(panel).to_contain_text("Connected.")
        expect(settings.get_by_text("Connected. First request")).to_be_visible()
        settings.close()

        st.toggle_extensions()
        st.open_chat()
        st.toggle_extensions()
        panel.get_by_role("button", name="Give Seraphina a life").click()
        expect(panel.get_by_role("button", name="Send the card again")).to_be_visible()
        panel.scroll_into_view_if_needed()
        st.page.screenshot(path=tmp_path / "panel.png")
        st.toggle_extensions()
        (character,) = server.api.get("/characters").json()
        server.api.put(f"/characters/{character['id']}/status", json={"status": "online"})  # At whatever hour.

        def recorded():
            chat = server.api.get("/chats").json()[0]["id"]
            return server.api.get(f"/chats/{chat}/messages").json()["items"]

        def in_step():
            assert [line["text"].split() for line in recorded()] == [line.split() for line in st.lines]

        replies.append(Stream(["<think>Hm.</think>Good", " luck. [quiet: ", 'until="now"]'], hold_after=1))
        st.say("My interview is at ten.")
        st.has_received("Good")
        model.release()
        st.shows("Good luck.")
        sent = next(call.body for call in model.calls if "[Note for" in call.text)
        (tmp_path / "request.json").write_text(json.dumps(sent, indent=1))

        replies.append("You will shine.")
        st.page.locator("#chat .last_mes .swipe_right").click()
        st.shows("You will shine.")
        assert recorded()[-1]["alternatives"] == ["Good luck.", "You will shine."]

        st.page.locator('#chat .mes[mesid="1"] .mes_edit').click()
        st.page.locator("#curEditTextarea").fill("My interview is at eleven.")
        st.page.locator('#chat .mes[mesid="1"] .mes_edit_done').click()
        replies.extend([Stream(["Wear the blue", " one."], hold_after=1), " coat."])
        st.say("What should I wear?")
        st.has_received("Wear the blue")
        st.page.locator("#mes_stop").click()
        st.shows("Wear the blue")
        st.run("/continue await=true")
        st.shows("coat.")
        assert st.run("/gen Sum up the chat") == "A summary."
        assert len(st.lines) == 5
        in_step()
        st.page.wait_for_timeout(2000)  # SillyTavern saves after a pause.
        st.page.close()

        chat_id = recorded()[0]["chat_id"]
        with server.work(server.api.get("/me").json()["id"]) as work:  # Four hours pass, with the interview in them.
            chat, then = work.chat(chat_id), work.now - timedelta(hours=4)
            work.save_chat(replace(chat, silence=replace(chat.silence, user_wrote_at=then, since=then)))
            work.save_chat(with_thread(work.scene(chat_id), "the interview", at=then + timedelta(hours=1)))
        until(lambda: recorded()[-1]["reason"] == "follow_up", 120)

        for _ in ("on return", "and once more"):
            st.page.close()
            st = Tavern(context, tavern)
            st.open_chat()
            st.shows(FOLLOW_UP)
            expect(st.page.locator("#dayloom-status")).to_contain_text("Online")
            assert st.lines.count(FOLLOW_UP) == 1
        st.page.screenshot(path=tmp_path / "follow-up.png")
        replies.append('I knew it! [promise: at="in 1 minute", about="a word"]')
        st.say("I got it. Text me in a minute, would you?")
        st.shows("I knew it!")
        assert [call.text for call in model.calls if "[Note for" in call.text][-1].count(FOLLOW_UP) == 1
        expect(st.page.locator("#chat .last_mes")).to_contain_text("As promised.", timeout=180_000)
        in_step()
