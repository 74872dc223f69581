from playwright.sync_api import expect

from tests.browser.steps import PHONE


def test_a_key_is_made_and_its_first_request_is_seen(server, visit, check_accessibility, tmp_path):
    page = visit(f"{server.url}/#/settings/apps")
    expect(page.get_by_label("Dayloom's address", exact=True)).to_have_value(f"{server.url}/v1")
    page.get_by_label("SillyTavern's address").fill("*")
    page.get_by_role("button", name="Make a key").click()
    expect(page.get_by_role("alert")).to_contain_text("the address of one site")
    page.get_by_label("SillyTavern's address").fill("localhost:8000/")
    page.reload()
    page.get_by_role("button", name="Make a key").click()
    key = page.get_by_label("Key", exact=True).input_value()
    expect(page.get_by_text("Waiting for its first request")).to_be_visible()

    server.client(key).get(f"{server.url}/v1/models", headers={"Origin": "http://localhost:8000"}).raise_for_status()
    expect(page.get_by_text("Connected. First request")).to_be_visible()
    check_accessibility(page)
    page.screenshot(path=tmp_path / "desktop.png")

    phone = visit(f"{server.url}/#/settings/apps", **PHONE, color_scheme="dark")
    expect(phone.get_by_text("SillyTavern · http://localhost:8000")).to_be_visible()
    assert phone.locator(".settings-pane").evaluate("pane => pane.scrollWidth <= pane.clientWidth")
    phone.screenshot(path=tmp_path / "phone.png")
    phone.get_by_text("Another app", exact=True).click()
    phone.get_by_role("button", name="Make a key").click()
    expect(phone.get_by_label("Key", exact=True)).not_to_have_value(key)
    assert [token["origin"] for token in server.api.get("/me/tokens").json()] == ["http://localhost:8000", None]
