import io
import zipfile

from PIL import Image

from dayloom.engine.core.upkeep import prune_logs
from dayloom.errors import NotFoundError
from dayloom.store import attachments
from tests.formats.media_samples import SIDEWAYS_HEIC, recording
from tests.server import until
from tests.store.samples import upload as stored_picture
from tests.web.helpers import messages, new_character, new_chat, new_user, ok, picture, refusal, upload


def test_a_file_from_its_upload_to_its_deletion(server, api):
    chat, other = new_chat(api), new_user(server)
    ids = [ok(api.post("/attachments", files=upload(data)))["id"] for data in (SIDEWAYS_HEIC, recording())]
    refusal(other.post(f"/chats/{new_chat(other)}/messages", json={"attachments": ids}), 404)
    path, once = f"/chats/{chat}/messages", {"Idempotency-Key": "k"}
    sent, again = (ok(api.post(path, json={"attachments": ids}, headers=once)) for _ in range(2))
    assert (sent["text"], sent["attachments"], again["id"]) == ("", ids, sent["id"])
    refusal(api.post(path, json={"attachments": ids}), 404)

    served = api.get(f"/attachments/{ids[0]}")
    assert Image.open(io.BytesIO(served.content)).size == (64, 128)
    assert (served.headers["content-type"], served.headers["x-content-type-options"]) == ("image/webp", "nosniff")
    stretch = api.get(f"/attachments/{ids[1]}", headers={"Range": "bytes=10-19"})
    assert (stretch.status_code, len(stretch.content)) == (206, 10)

    until(lambda: messages(api, chat, "reply"))
    assert [part["unread"] for part in messages(api, chat, "user")[0]["parts"]] == ["no_model", "no_model"]
    caption = f"{path}/{sent['id']}/attachments/{ids[1]}/caption"
    assert ok(api.put(caption, json={"text": "The quokka\nescaped"}))["parts"][1]["transcript"] == "The quokka escaped"
    refusal(api.post(caption), 409)

    # The copy has the same ids for its files, and is a message of its own all the same.
    export = api.get("/me/export").content
    assert zipfile.ZipFile(io.BytesIO(export)).read("attachments.jsonl").count(b"\n") == 2
    ok(api.post("/me/import", files=upload(export)))
    (copy,) = {each["id"] for each in ok(api.get("/chats"))} - {chat}
    ok(api.put(caption, json={"text": "It came back"}))
    assert messages(api, copy, "user")[0]["parts"][1]["transcript"] == "The quokka escaped"
    ok(api.delete(f"{path}/{sent['id']}"))
    assert api.get(f"/attachments/{ids[0]}").content == served.content
    ok(api.delete(f"/chats/{copy}"))
    assert [api.get(f"/attachments/{id}").status_code for id in ids] == [404, 404]


def test_what_is_no_picture_or_recording_is_refused_by_its_content(api):
    page = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'
    for data in (page, picture()[:45]):
        error = refusal(api.post("/attachments", files={"file": ("cat.png", data, "image/png")}), 422)
        assert "damaged, or is neither a picture" in error["message"]
    refusal(api.post(f"/chats/{new_chat(api)}/messages", json={"attachments": ["a"] * 21}), 422)


def test_a_set_of_stickers(api):
    path = f"/characters/{new_character(api)}/stickers"
    Image.new("RGB", (1024, 1024)).save(large := io.BytesIO(), "PNG")
    sticker = ok(api.post(path, files=upload(large.getvalue()), data={"description": " Tired [very]\ncat "}))
    assert sticker["description"] == "Tired (very) cat"
    assert Image.open(io.BytesIO(api.get(f"{path}/{sticker['id']}").content)).size == (512, 512)
    assert (
        "must be a picture" in refusal(api.post(path, files=upload(b"OggS"), data={"description": "x"}), 422)["message"]
    )
    assert ok(api.get(path)) == [sticker]


async def test_a_file_that_was_never_sent_is_cleared_away(world):
    sent, forgotten = stored_picture(world), stored_picture(world)
    world.say(world.add_chat(world.add_character(), autonomous=False), attachments=(sent,))
    await world.wait(hours=25)
    fresh = stored_picture(world)
    await prune_logs(world.engine)

    def is_kept(key):
        with world.reading() as reading:
            try:
                return bool(attachments.content(reading.db, world.user, key))
            except NotFoundError:
                return False

    assert [is_kept(key) for key in (sent, forgotten, fresh)] == [True, False, True]
