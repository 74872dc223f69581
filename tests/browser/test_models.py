import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser.steps import add_chat, stored_messages
from tests.fakes.model_server import ModelServer, Reply
from tests.server import until

pytestmark = pytest.mark.browser


def fill_in(page, address, model):
    page.get_by_role("button", name="Add a model").click()
    page.get_by_role("radio", name="Ollama").check()
    page.get_by_label("Address", exact=True).fill(address)
    page.get_by_label("Model", exact=True).fill(model)


def save(page, place):
    page.get_by_role("button", name="Use this model").click()
    expect(page.get_by_role("dialog", name="Add a model")).to_be_hidden()
    expect(page.get_by_text(place)).to_be_visible()


def test_models_are_added_edited_and_removed_and_none_disturbs_another(launch, visit, check_accessibility):
    server = launch()
    with ModelServer("From here.", key="sk-here") as here, ModelServer("From there.") as there:
        page = visit(f"{server.url}/#/settings/models")
        test = page.get_by_role("button", name="Test", exact=True)

        # A test speaks only for the values that it was sent.
        fill_in(page, here.url.removeprefix("http://"), "typo")
        page.get_by_label("API key").fill("sk-here")
        here.script(Reply("Late.", hang=True))
        with page.expect_response("**/models/test"):
            test.click()
            until(lambda: page.title() and here.calls)
            page.get_by_label("Model", exact=True).fill("a")
            here.release()
        check_accessibility(page)
        expect(page.get_by_text("It works.")).to_be_hidden()
        test.click()
        expect(page.get_by_text("It works.")).to_be_visible()
        save(page, "ollama/a")

        fill_in(page, here.url.removeprefix("http://"), "b")
        expect(page.get_by_text("Leave it empty to use the saved key.")).to_be_visible()
        save(page, "1. ollama/b")
        expect(page.get_by_text("2. ollama/a")).to_be_visible()

        fill_in(page, there.url, "c")
        page.get_by_role("switch", name="Make it the chat model").click()
        save(page, "3. ollama-2/c")

        page.get_by_role("button", name="Edit ollama/a").click()
        page.get_by_label("Model", exact=True).fill("d")
        page.reload()
        page.get_by_role("button", name="Edit ollama/a").click()
        expect(page.get_by_label("Model", exact=True)).to_have_value("d")
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text("2. ollama/d")).to_be_visible()

        page.get_by_role("button", name="Remove ollama/b").first.click()
        expect(page.get_by_text("ollama/d writes the replies")).to_be_visible()
        expect(page.get_by_text("Its key stays")).to_be_visible()
        meanwhile = {"name": "ollama", "base_url": there.url, "model_identifier": "e"}
        server.api.post("/models", json=meanwhile).raise_for_status()
        page.get_by_role("button", name="Remove", exact=True).click()
        expect(page.get_by_text("1. ollama/d")).to_be_visible()
        expect(page.get_by_text("3. ollama-2/e")).to_be_visible()

        here.default = Reply("Down.", status=500)
        chat = add_chat(server)
        server.api.post(f"/chats/{chat['id']}/messages", json={"text": "Hi"}).raise_for_status()
        until(lambda: any(text == "From there." for _, text in stored_messages(server, chat)))
        assert here.calls[-1].body["model"] == "d"

    providers = tomllib.loads((server.data / "config.toml").read_text(encoding="utf-8"))["api_providers"]
    assert [(each["base_url"], each.get("api_key", "")) for each in providers] == [
        (here.url.removeprefix("http://"), "sk-here"),
        (there.url, ""),
    ]
