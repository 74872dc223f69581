"""Every operation in the OpenAPI document and under /v1, called by one user with the ids of another."""

import io
import re
import zipfile
from dataclasses import replace
from datetime import timedelta
from functools import cache
from itertools import product

import pytest

from dayloom.formats.media import CleanFile
from dayloom.life.chat import Silence, Standing
from dayloom.life.story.values import StoryEvent
from dayloom.store import attachments, memories, stickers
from dayloom.store.database import FILE_NAME
from dayloom.web.v1.app import router as v1
from tests.cluster.harness import Cluster
from tests.fakes.postgres import shared_postgres
from tests.server import until
from tests.web.helpers import converse, messages, new_character, new_chat, new_user, ok, picture, upload

SECRET = "zq-private-zq"
OPEN_TO_ALL = {"sign_in", "sign_out", "check_health"}
SERVER_WIDE = ("/users", "/settings", "/models", "/metrics")
DIALLING = ("/channels", "/push")
# Each story numbers its own, so the character's id alone says whose they are.
NUMBERED_IN_A_STORY = {"person", "storyline", "event"}
READS = ("/search", "/usage", "/check-ins", "/chats", "/characters", "/me/tokens")
"""Those that name no id, and must show their owner the secret."""
FILES = {
    "set_avatar": picture("blue"),
    "add_sticker": picture("blue"),
    "add_world_file": {"entries": {"0": {"key": ["k"], "content": "c"}}},
    "import_chat": b'{"user_name": "u"}\n{"name": "M", "is_user": false, "mes": "hi", "send_date": 1700000000000}\n',
}


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.cluster)])
def either_server(request, tmp_path, web_model):
    if request.param == "sqlite":
        yield request.getfixturevalue("server")
        return
    with Cluster(tmp_path, shared_postgres().new_database(), web_model) as cluster:
        yield cluster.serve("server")


def belongings(server, api, word):
    me = ok(api.patch("/me", json={"name": word, "persona": word, "note": word}))["id"]
    character = new_character(api, word, description=word)
    ok(api.put(f"/characters/{character}/avatar", files=upload(picture())))
    chat = new_chat(api, character, title=word, autonomous=False)
    ids = {"user": me, "character": character, "chat": chat}
    ids["token"] = ok(api.post("/me/tokens", json={"name": word}))["id"]
    ok(api.post(f"/chats/{chat}/threads", json={"about": word}))  # Each chat numbers its own, so this is 1 in all.
    ids["person"] = ok(api.post(f"/characters/{character}/story/people", json={"name": word}))["id"]
    ids["storyline"] = ok(api.post(f"/characters/{character}/story/storylines", json={"name": word}))["id"]
    with server.work(me) as work:
        file = CleanFile("image/webp", word.encode())
        ids["attachment"], ids["unsent"] = (attachments.add(work.db, me, file, work.now) for _ in range(2))
        ids["sticker"] = stickers.add(work.db, me, character, word, file).id
        work.save_chat(replace(work.chat(chat), standing=Standing(word, work.now)))
        event = StoryEvent(9, ids["storyline"], word, word, work.now)
        member, ids["event"] = work.character(character), event.id
        work.save_character(replace(member, story=replace(member.story, events=(event,), made=event.id)))
        ids["memory"] = memories.add(work.db, me, memories.StoredMemory("fact", character, chat, work.now, word)).id
        ids["batch"] = memories.add_batch(work.db, me, chat, 1, 2, work.now)
        memories.save_batch(work.db, replace(memories.batch(work.db, me, ids["batch"]), error=word, next_due=None))
    sent = ok(api.post(f"/chats/{chat}/messages", json={"text": word, "attachments": [ids["attachment"]]}))["id"]
    ok(api.put(f"/chats/{chat}/messages/{sent}/attachments/{ids['attachment']}/caption", json={"text": word}))
    return ids | {"message": sent}


def with_waiting_words(server, api, ids):
    """A check-in that waits for their program, and a message that waits for their app."""
    chat = new_chat(api, ids["character"], own_pipeline=True)
    with server.work(ids["user"]) as work:
        then = work.now - timedelta(hours=2)
        work.save_chat(replace(work.chat(chat), silence=Silence(then, then)))
    ok(api.patch("/me", json={"status": "idle"}))
    (asked,) = until(lambda: ok(api.get("/check-ins")))
    said = {"model": f"@{ids['character']}", "messages": [{"role": "user", "content": SECRET}]}
    ok(api.post(f"{server.url}/v1/chat/completions", json=said))
    (app,) = {each["id"] for each in ok(api.get("/chats"))} - {chat, ids["chat"]}
    return asked, converse(api, app, SECRET)["id"]


def everything(api):
    with zipfile.ZipFile(io.BytesIO(api.get("/me/export").content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@cache
def described(server):
    return ok(server.api.get("/openapi.json"))


def operations(server):
    document = described(server)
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
            return ids["attachment" if name.endswith("_id") else "unsent"]
        case "string" if name in ("q", "search"):
            return SECRET
    return {"date": "2027-01-04", "date-time": "2027-01-04T00:00:00Z"}.get(schema.get("format"), "x")


def kind_of(name):
    return re.sub("(_ids?|s)$", "", name)


def request_for(path, operation, schemas, ids, body_ids):
    values = {"path": {}, "query": {}}
    for parameter in operation.get("parameters", ()):
        if parameter["in"] in values and (parameter.get("required") or kind_of(parameter["name"]) in ids):
            known = ids if parameter["in"] == "path" else body_ids
            values[parameter["in"]][parameter["name"]] = example(parameter["schema"], schemas, known, parameter["name"])
    request = {"url": path.format(**values["path"]), "params": values["query"]}
    for kind, content in operation.get("requestBody", {}).get("content", {}).items():
        body = example(content["schema"], schemas, body_ids)
        if kind == "application/json":
            request["json"] = body
        else:
            body.pop("file")
            request |= {"data": body, "files": upload(FILES.get(operation["operationId"], {"name": "Card"}))}
    return request


def call(api, method, request):
    with api.stream(method, **request) as response:
        if response.headers.get("content-type", "").startswith("text/event-stream"):
            return response.status_code, next(response.iter_text())
        return response.status_code, response.read().decode(errors="replace")


def test_no_route_reads_or_changes_what_is_anothers(either_server):
    server, victim = either_server, new_user(either_server)
    theirs = belongings(server, victim, SECRET)
    until(lambda: messages(victim, theirs["chat"], "reply"))
    asked, unseen = with_waiting_words(server, victim, theirs)
    for path in READS:
        assert SECRET in victim.get(path, params={"q": SECRET}).text, path
    assert SECRET in victim.get(f"{server.url}/v1/dayloom/character", params={"model": SECRET}).text
    before = everything(victim)
    assert sum(SECRET.encode() in content for content in before.values()) >= 10

    # What sets the owner apart is no matter of SQL, so one database is enough for them.
    on_sqlite = (server.data / FILE_NAME).exists()
    for intruder in (new_user(server), *[server.api] * on_sqlite):
        own = belongings(server, intruder, "mine")
        words = {"id": asked["id"], "text": "Out of the oven!"}
        answers = (intruder.post(f"/chats/{chat}/check-in", json=words) for chat in (asked["chat_id"], own["chat"]))
        assert [answer.status_code for answer in answers] == [404, 409]
        walk_v1(server, intruder, theirs, own, unseen)
        walk(server, intruder, theirs, own)
        assert SECRET.encode() not in b"".join(everything(intruder).values())
    assert everything(victim) == before


def walk_v1(server, intruder, theirs, own, unseen):
    def requests(model):
        said = {"model": model, "messages": [{"role": "user", "content": "What do you know?"}]}
        yield "GET", "/v1/models/{model:path}", {}
        yield "POST", "/v1/chat/completions", {"json": said}
        yield "POST", "/v1/chat/completions", {"json": said | {"stream": True, "dayloom": {"background": True}}}
        yield "GET", "/v1/dayloom/character", {"params": {"model": model}}
        yield "POST", "/v1/dayloom/character", {"params": {"model": model}, "json": {"name": "mine"}}
        yield "POST", "/v1/dayloom/shown", {"json": {"model": model, "chat": "c", "ids": [unseen]}}

    walked = {("GET", "/v1/models")} | {(method, path) for method, path, _ in requests("")}
    assert walked == {(method, route.path) for route in v1.routes for method in route.methods}
    assert SECRET not in str(ok(intruder.get(f"{server.url}/v1/models")))
    stranger = server.client("dl_not-a-token")
    for method, path, request in (("GET", "/v1/models", {}), *requests(SECRET)):
        assert stranger.request(method, server.url + path, **request).status_code == 401, path
    for model in (f"@{theirs['character']}", SECRET, mine := f"@{own['character']}"):
        for method, path, request in requests(model):
            response = intruder.request(method, server.url + path.replace("{model:path}", model), **request)
            assert response.is_success if model == mine else response.status_code == 404, (path, response.text)
            assert model == SECRET or SECRET not in response.text, path


def walk(server, intruder, theirs, own):
    intruder_is_owner = intruder is server.api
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
            # The ids in its body and query are theirs, our own, or left out: a refusal of one may hide the others.
            requests = (request_for(path, operation, schemas, ids, body_ids) for body_ids in (theirs, own, {}))
            for request in {repr(request): request for request in requests}.values():
                status, text = call(intruder, method, request)
                assert SECRET not in text, name
                assert status in (403, 404) if theirs in owners else status != 500, (name, status, text)
                walked += 1
    assert walked > 200


def test_every_route_refuses_an_unknown_token(server):
    stranger = server.client("dl_not-a-token")
    for method, path, operation, schemas in operations(server):
        status, _ = call(stranger, method, request_for(path, operation, schemas, {}, {}))
        assert status == 401, operation["operationId"]


def test_what_is_server_wide_is_the_owners_alone(server, api):
    for method, path, operation, schemas in operations(server):
        if path.startswith(SERVER_WIDE):
            assert call(api, method, request_for(path, operation, schemas, {}, {}))[0] == 403, operation["operationId"]
