"""Usage and a model's own settings, over HTTP."""

from tests.web.helpers import converse, new_chat, new_user, ok, refusal


def test_each_user_sees_only_their_own_calls_and_sets_their_own_limit(server, api):
    other = new_user(server, monthly_token_limit=1)
    converse(api, new_chat(api))
    mine, theirs = (ok(client.get("/usage", params={"days": 7})) for client in (api, other))
    assert (len(mine["days"]), mine["models"][0]["name"], mine["total"]["cost"]) == (7, "environment", None)
    assert mine["total"]["unpriced_calls"] == mine["total"]["calls"] > 0
    assert (theirs["total"]["calls"], theirs["month"]["limit_reached"]) == (0, False)
    ok(api.patch("/me", json={"monthly_token_limit": 1}))
    assert ok(api.get("/usage"))["month"]["limit_reached"]
    assert refusal(api.get("/usage", params={"days": 91}), 422)["field"] == "days"
    assert refusal(api.patch("/me", json={"monthly_cost_limit": -1}), 422)["field"] == "monthly_cost_limit"


def test_an_edit_to_the_environments_model_is_refused_rather_than_lost(server, web_model):
    edit = {"name": "environment", "replaces": "environment", "base_url": web_model.url, "model_identifier": "m"}
    assert "DAYLOOM_MODEL__" in refusal(server.api.post("/models", json=edit | {"top_p": 0.5}), 409)["message"]
