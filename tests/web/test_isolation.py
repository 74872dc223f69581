"""Every operation in the OpenAPI document, called by one user with the ids of another."""

import io
import re
import zipfile
from dataclasses import replace
from itertools import product

import pytest

from dayloom.formats.media import CleanFile
from dayloom.life.chat import Standing
from dayloom.store import memories, stickers
from dayloom.web.v1.app import router as v1_router
from tests.server import until
from tests.web.helpers import converse, new_character, new_chat, new_user, ok, picture, upload

SECRET = "zq-private-zq"
OPEN_TO_ALL = {"sign_in", "sign_out", "check_health"}
SERVER_WIDE = ("/users", "/settings", "/models", "/metrics")
DIALLING = ("/channels", "/push")
# Each story numbers its own, so the character's id alone says whose they are.
NUMBERED_IN_A_STORY = {"person", "storyline"}
FILES = {
    "set_avatar": picture("blue"),
    "add_sticker": picture("blue"),
    "add_world_file": {"entries": {"0": {"key": ["k"], "content": "c"}}},
    "import_chat": b'{"user_name": "u"}\n{"name": "M", "is_user": false, "mes": "hi", "send_date": 1700000000000}\n',
}


def belongings(server, api, word):
    me = ok(api.patch("/me", json={"name": word, "persona": word, "note": word}))
    character = new_character(api, word, description=word)
    ok(api.put(f"/characters/{character}/avatar", files=upload(picture())))
    chat = new_chat(api, character, title=word)
    message = converse(api, chat, word)["id"]
    token = ok(api.post("/me/tokens", json={"name": word}))["id"]
    ok(api.post(f"/chats/{chat}/threads", json={"about": word}))  # Each chat numbers its own, so this is 1 in all.
    person = ok(api.post(f"/characters/{character}/story/people", json={"name": word}))["id"]
    storyline = ok(api.post(f"/characters/{character}/story/storylines", json={"name": word}))["id"]
    with server.work(me["id"]) as work:
        work.save_chat(replace(work.chat(chat), standing=Standing(word, work.now)))
        memory = memories.add(work.db, me["id"], memories.StoredMemory("fact", character, chat, work.now, word)).id
        sticker = stickers.add(work.db, me["id"], character, word, CleanFile("image/webp", word.encode())).id
        batch = memories.add_batch(work.db, me["id"], chat, 1, 2, work.now)
        memories.save_batch(work.db, replace(memories.batch(work.db, me["id"], batch), error=word, next_due=None))
    ids = {
        "user": me["id"],
        "character": character,
        "chat": chat,
        "message": message,
        "token": token,
        "sticker": sticker,
    }
    attachment = ok(api.post("/attachments", files=upload(picture())))["id"]
    return ids | {"memory": memory, "batch": batch, "person": person, "storyline": storyline, "attachment": attachment}


def everything(api):
    with zipfile.ZipFile(io.BytesIO(api.get("/me/export").content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def operations(server):
    document = ok(server.api.get("/openapi.json"))
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            if operation["operationId"] not in OPEN_TO_ALL:
                yield method, path.removeprefix("/api/v1"), operation, document["components"]["schemas"]


def example(schema, schemas, ids, name=""):
    """The least that a schema accepts, with the given ids wherever a field's name asks for one."""
    schema = schemas[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return example(choices[0], schemas, ids, name)
    if "enum" in schema or "const" in schema:
        return schema.get("enum", [schema.get("const")])[0]
    match schema.get("type"):
        case "object":
            fields = schema.get("properties", {})
            wanted = [key for key in fields if key in schema.get("required", ()) or kind_of(key) in ids]
            return {key: example(fields[key], schemas, ids, key) for key in wanted}
        case "array":
            return [example(schema["items"], schemas, ids, name)] * schema.get("minItems", int(kind_of(name) in ids))
        case "integer" | "number":
            return ids.get(kind_of(name), int(schema.get("minimum", 1)))
        case "boolean":
            return True
        case "string" if kind_of(name) == "attachment" and ids:
            return ids["attachment"]
    return {"date": "2027-01-04", "date-time": "2027-01-04T00:00:00Z"}.get(schema.get("format"), "x")


def kind_of(name):
    return re.sub("(_ids?|s)$", "", name)


def call(api, method, path, operation, schemas, ids, body_ids):
    values = {"path": {}, "query": {}}
    for parameter in operation.get("parameters", ()):
        if parameter["in"] in values and (parameter.get("required") or kind_of(parameter["name"]) in ids):
            known = ids if parameter["in"] == "path" else body_ids
            values[parameter["in"]][parameter["name"]] = example(parameter["schema"], schemas, known, parameter["name"])
    request = {"params": values["query"]}
    for kind, content in operation.get("requestBody", {}).get("content", {}).items():
        body = example(content["schema"], schemas, body_ids)
        if kind == "application/json":
            request["json"] = body
        else:
            body.pop("file")
            request |= {"data": body, "files": upload(FILES.get(operation["operationId"], {"name": "Card"}))}
    with api.stream(method, path.format(**values["path"]), **request) as response:
        if response.headers.get("content-type", "").startswith("text/event-stream"):
            return response.status_code, next(response.iter_text())
        return response.status_code, response.read().decode(errors="replace")


@pytest.mark.parametrize("intruder_is_owner", [False, True])
def test_no_route_reads_or_changes_what_is_anothers(server, intruder_is_owner):
    victim = new_user(server)
    theirs = belongings(server, victim, SECRET)
    until(lambda: not ok(victim.get(f"/chats/{theirs['chat']}"))["typing"])
    before = everything(victim)
    assert sum(SECRET.encode() in content for content in before.values()) >= 3

    intruder = server.api if intruder_is_owner else new_user(server)
    own = belongings(server, intruder, "mine")
    walked = 0
    # What deletes goes last, so that the intruder's own ids stay good for the rest.
    for method, path, operation, schemas in sorted(operations(server), key=lambda found: found[0] == "delete"):
        name = operation["operationId"]
        # A new channel or device would be dialled. Their own tests walk those routes, against fakes.
        if name == "delete_me" or (method in ("post", "put") and path.startswith(DIALLING)):
            continue
        if intruder_is_owner and path.startswith(SERVER_WIDE):
            continue
        kinds = [kind for kind in map(kind_of, re.findall("{(.*?)}", path)) if kind in own.keys() - NUMBERED_IN_A_STORY]
        assert kinds or "_id}" not in path or path.startswith(DIALLING), f"give `belongings` an id for {path}"
        for owners in product((theirs, own), repeat=len(kinds)):
            if method == "delete" and kinds and theirs not in owners:
                continue
            ids = own | {kind: owner[kind] for kind, owner in zip(kinds, owners, strict=True)}
            status, text = call(intruder, method, path, operation, schemas, ids, body_ids=theirs)
            assert SECRET not in text, name
            assert status in (403, 404) if theirs in owners else status != 500, (name, status, text)
            walked += 1

    assert walked > 60
    assert SECRET.encode() not in b"".join(everything(intruder).values())
    assert everything(victim) == before


def test_every_route_refuses_an_unknown_token(server):
    stranger = server.client("dl_not-a-token")
    for method, path, operation, schemas in operations(server):
        status, _ = call(stranger, method, path, operation, schemas, {}, {})
        assert status == 401, operation["operationId"]


def test_what_is_server_wide_is_the_owners_alone(server, api):
    for method, path, operation, schemas in operations(server):
        if path.startswith(SERVER_WIDE):
            assert call(api, method, path, operation, schemas, {}, {})[0] == 403, operation["operationId"]


@pytest.mark.parametrize("intruder_is_owner", [False, True])
def test_nor_does_any_route_for_other_apps(server, intruder_is_owner):
    victim, intruder = new_user(server), server.api if intruder_is_owner else new_user(server)
    model, talk = f"{SECRET}@{new_character(victim, SECRET)}", [{"role": "user", "content": SECRET}]
    ok(victim.post(f"{server.url}/v1/chat/completions", json={"model": model, "messages": talk}))
    before, stranger = ok(victim.get("/chats"))[0]["last_message"], server.client("dl_not-a-token")

    for name in ("x" + model.removeprefix(SECRET), SECRET.upper()):
        body = {"model": name, "messages": [{"role": "user", "content": "mine"}]}
        requests = {
            ("GET", "/v1/models"): {},
            ("GET", "/v1/models/{model:path}"): {},
            ("POST", "/v1/chat/completions"): {"json": body},
            ("GET", "/v1/dayloom/character"): {"params": {"model": name}},
            ("POST", "/v1/dayloom/character"): {"params": {"model": name}, "json": {"name": "Card"}},
            ("POST", "/v1/dayloom/shown"): {"json": {"model": name, "chat": "a", "ids": [before["id"]]}},
        }
        assert set(requests) == {(method, route.path) for route in v1_router.routes for method in route.methods}
        for (method, path), request in requests.items():
            url = server.url + path.replace("{model:path}", name)
            answer = intruder.request(method, url, **request)
            assert (answer.status_code, SECRET in answer.text) == (200 if path == "/v1/models" else 404, False), path
            assert stranger.request(method, url, **request).status_code == 401, path
    assert [(chat["title"], chat["last_message"]) for chat in ok(victim.get("/chats"))] == [(SECRET, before)]
