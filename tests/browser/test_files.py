"""Pictures, voice notes, stickers and reactions in the messenger."""

import base64

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PHONE, add_character, add_chat, address, bubble, choose_files, composer
from tests.fakes.model_server import ModelServer
from tests.fakes.transcription import TranscriptionServer
from tests.formats.media_samples import halves, saved

pytestmark = pytest.mark.browser

PNG = saved(halves((600, 400)), "PNG")
KITTEN = "A kitten in a teacup."
HAND_OVER = """(target, [type, field, data]) => {
    const files = new DataTransfer();
    const bytes = Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0));
    files.items.add(new File([bytes], "image.png", { type: "image/png" }));
    const Kind = type === "paste" ? ClipboardEvent : DragEvent;
    target.dispatchEvent(new Kind(type, { [field]: files, bubbles: true, cancelable: true }));
}"""


def file(name, data=PNG):
    return {"name": name, "mimeType": "image/png", "buffer": data}


def press(page, name):
    page.get_by_role("button", name=name).press("Enter")


@pytest.fixture
def hearing():
    with TranscriptionServer("Meet my mitten") as service:
        yield service


@pytest.fixture
def seeing():
    with ModelServer(lambda call: KITTEN if "Describe this" in call.text else "So small! [react: 😍]") as model:
        yield model


def test_pictures_and_voice_notes(launch, visit, seeing, hearing, check_accessibility):
    server = launch(env=seeing.env | hearing.env | {"DAYLOOM_MODEL__VISION": "true"})
    for device in ({}, PHONE):
        page = visit(address(server, add_chat(server)), **device)
        tray = page.get_by_role("list", name="Attached files")
        composer(page).fill("Look")
        choose_files(page, "Attach a picture", [file("cat.png"), file("fake.png", b"<html>")])
        expect(page.get_by_text("fake.png: This file is damaged")).to_be_visible()
        how = ("paste", "clipboardData") if device else ("drop", "dataTransfer")
        composer(page).evaluate(HAND_OVER, [*how, base64.b64encode(PNG).decode()])
        expect(tray.get_by_role("img")).to_have_count(2)
        expect(page.get_by_role("dialog")).to_be_hidden()  # It is not taken for a card as well.
        page.reload()
        tray.get_by_role("button", name="Remove this picture").first.press("Enter")
        expect(composer(page)).to_have_value("Look")
        composer(page).focus()
        press(page, "Send")
        expect(page.get_by_role("img", name=KITTEN)).to_have_count(1)
        expect(page.get_by_role("img", name="Mira reacted with 😍")).to_be_visible()
        assert any("Look" in call.text and "image/jpeg" in str(call.body) for call in seeing.calls)

        press(page, "Record a voice note")
        expect(page.get_by_role("timer")).not_to_have_text("0:00")
        if not device:
            page.route("**/attachments", lambda route: route.abort(), times=1)
            page.keyboard.press("Enter")
            tray.get_by_role("button", name="Retry").press("Enter")
        press(page, "Send")  # While it is still on its way, or still being recorded.
        expect(page.get_by_role("paragraph").filter(has_text="Meet my mitten").last).to_be_visible()
        assert page.locator(".file-card audio").evaluate("(audio) => audio.play().then(() => audio.duration)") > 0.5
        press(page, "Correct the transcript")
        page.get_by_role("textbox", name="Transcript").fill("Meet my kitten")
        press(page, "Save")
        expect(page.locator(".file-card")).to_contain_text("Meet my kitten")
        check_accessibility(page)


def test_the_picker_is_opened_as_ios_needs_it(server, visit):
    page = visit(address(server, add_chat(server)))
    for on_ios in (False, True):
        page.evaluate("(answer) => { CSS.supports = () => answer }", on_ios)
        with page.expect_file_chooser() as chooser:
            press(page, "Attach a picture")
        in_page, accept = chooser.value.element.evaluate("(input) => [input.isConnected, input.accept]")
        assert in_page and (accept == "") == on_ios
        chooser.value.set_files([file("cat.png")])
        expect(page.locator("input[type=file]")).to_have_count(0)


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_stickers_and_a_picture_that_nobody_can_see(server, model, visit, device, check_accessibility):
    chat = add_chat(server, mira := add_character(server))
    page = visit(f"{server.url}/#/characters/{mira['id']}/stickers", **device)
    choose_files(page, "Add stickers", [file("puzzled_cat.png")])
    words = page.get_by_role("textbox", name="When it fits")
    expect(words).to_have_value("puzzled cat")
    words.fill("At a loss")
    words.press("Enter")
    expect(page.get_by_role("img", name="At a loss")).to_be_visible()
    check_accessibility(page)

    model.default = "I cannot see it. [sticker: At a loss]"
    page.goto(address(server, chat))
    choose_files(page, "Attach a picture", [file("cat.png")])
    expect(page.get_by_role("button", name="Remove this picture")).to_be_visible()
    page.route("**/messages", lambda route: route.abort(), times=1)
    composer(page).fill("Look")
    press(page, "Send")
    page.get_by_role("alert").get_by_role("button", name="Edit").press("Enter")
    press(page, "Send")
    expect(page.get_by_role("img", name="Sticker: At a loss")).to_be_visible()
    expect(bubble(page, "Look")).to_have_count(1)
    expect(page.get_by_text("Not seen: no model sees pictures.")).to_be_visible()
    expect(page.get_by_text("Mira cannot see pictures")).to_be_visible()
    check_accessibility(page)
