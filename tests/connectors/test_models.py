"""Both adapters over real HTTP, Claude's through Anthropic's SDK."""

import json
import logging
import subprocess
import sys
import traceback
from decimal import Decimal

import pytest

from connectors.models import DEFAULT_CLAUDE, Completion, ModelGarbled, ModelUnavailable, deadline, open_model
from tests.connectors.model_server import KEY, Reply, model_server

SCHEMA = {"type": "object", "properties": {"a": {"type": "string"}}, "required": ["a"], "additionalProperties": False}

both_vendors = pytest.mark.parametrize("vendor", ["anthropic", "openai"])


def complete(model, seconds=20):
    return model.complete(system="Point.", user="၅ သိန်း", schema=SCHEMA, max_tokens=100, deadline_seconds=seconds)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(deadline, "RETRY_PAUSES", (0, 0))
    with model_server() as server:
        yield server


@both_vendors
def test_both_vendors_get_the_same_request_and_give_the_same_completion(server, monkeypatch, vendor):
    server.replies.append('{"a": "b", "score": 0.1}')
    model = server.open(monkeypatch, vendor, "small:1b")
    assert complete(model) == Completion({"a": "b", "score": Decimal("0.1")}, 120, 30)
    (request,) = server.requests
    assert (request.system, request.user, request.schema) == ("Point.", "၅ သိန်း", SCHEMA)
    assert request.headers["authorization"] == f"Bearer {KEY}"
    assert (request.body["model"], model.name) == ("small:1b", f"{vendor}:small:1b")


def test_claude_caches_the_prompt_and_thinks_as_little_as_each_model_allows(server, monkeypatch):
    server.replies += [{}, {}]
    complete(server.open(monkeypatch, "anthropic", "claude-haiku-5-5"))
    complete(server.open(monkeypatch, "anthropic", "claude-sonnet-5-6"))
    haiku, sonnet = (request.body for request in server.requests)
    assert haiku["system"][0]["cache_control"] == {"type": "ephemeral"}
    assert (haiku["thinking"], haiku["max_tokens"]) == ({"type": "disabled"}, 100)
    assert "effort" not in haiku["output_config"]
    assert "thinking" not in sonnet
    assert (sonnet["output_config"]["effort"], sonnet["max_tokens"]) == ("low", 4196)


def test_only_models_that_take_a_temperature_get_one(server, monkeypatch):
    server.replies += [{}, {}]
    complete(server.open(monkeypatch, "openai", "llama"))
    complete(server.open(monkeypatch, "openai", "gpt-5-mini"))
    assert [request.body.get("temperature") for request in server.requests] == [0, None]


@pytest.mark.parametrize(
    ("vendor", "stop", "says"),
    [
        ("anthropic", "max_tokens", "cut off"),
        ("anthropic", "refusal", "declined"),
        ("anthropic", "model_context_window_exceeded", "too long"),
        ("anthropic", "schema_enforcement_failed", "did not finish"),
        ("anthropic", "a_future_reason", "did not finish"),
        ("openai", "length", "cut off"),
        ("openai", "content_filter", "declined"),
    ],
)
def test_valid_json_is_thrown_away_after_a_bad_stop(server, monkeypatch, vendor, stop, says):
    server.replies.append(Reply({"a": "b"}, stop=stop))
    with pytest.raises(ModelGarbled, match=says):
        complete(server.open(monkeypatch, vendor))


def test_an_openai_refusal_is_named(server, monkeypatch):
    choice = {"message": {"content": None, "refusal": "No."}, "finish_reason": "stop"}
    server.replies.append(Reply(body=json.dumps({"choices": [choice]})))
    with pytest.raises(ModelGarbled, match="declined"):
        complete(server.open(monkeypatch, "openai"))


@both_vendors
def test_garbage_is_garbled_and_not_retried(server, monkeypatch, vendor):
    texts = ["", "Sure!", "[1]", '{"a": ', '{"a": NaN}', "[" * 100_000]
    bodies = ["", "<html>", "{}", "[]", "null", '{"choices": [], "stop_reason": "end_turn"}']
    server.replies += texts + [Reply(body=body) for body in bodies]
    model = server.open(monkeypatch, vendor)
    for sent in range(1, len(texts + bodies) + 1):
        with pytest.raises(ModelGarbled):
            complete(model)
        assert len(server.requests) == sent


@both_vendors
def test_passing_failures_are_retried(server, monkeypatch, vendor):
    server.replies += [Reply(status=529), Reply(status=429, headers={"retry-after": "3600"}), {"a": "b"}]
    assert complete(server.open(monkeypatch, vendor)).data == {"a": "b"}


@both_vendors
@pytest.mark.parametrize(
    ("status", "says", "calls"), [(400, "refused", 1), (401, "API key", 1), (404, "name", 1), (500, "down", 3)]
)
def test_failures_say_what_to_do_and_keep_the_key_secret(server, monkeypatch, caplog, vendor, status, says, calls):
    caplog.set_level(logging.INFO)
    server.replies += [Reply(status=status)] * 5
    with pytest.raises(ModelUnavailable, match=says) as caught:
        complete(server.open(monkeypatch, vendor))
    assert len(server.requests) == calls
    assert KEY not in "".join(traceback.format_exception(caught.value)) + caplog.text


@both_vendors
def test_the_deadline_ends_a_reply_that_trickles_forever(server, monkeypatch, vendor):
    server.replies.append(Reply(stall=True))
    with pytest.raises(ModelUnavailable, match="in time"):
        complete(server.open(monkeypatch, vendor), seconds=0.3)


@both_vendors
def test_a_stopped_server_is_unavailable(monkeypatch, vendor):
    monkeypatch.setattr(deadline, "RETRY_PAUSES", (0, 0))
    with model_server() as server:
        model = server.open(monkeypatch, vendor)
    with pytest.raises(ModelUnavailable, match="can't be reached"):
        complete(model)


def test_the_default_is_claude_only_when_a_key_is_set(server, monkeypatch):
    assert open_model(None) is None
    server.open(monkeypatch)
    assert open_model(None).name == f"anthropic:{DEFAULT_CLAUDE}"
    assert open_model("none") is None


def test_a_local_server_needs_no_key(server, monkeypatch):
    server.replies.append({})
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/v1/")
    complete(open_model("openai:local"))
    assert "authorization" not in server.requests[0].headers


@pytest.mark.parametrize(
    ("spec", "variables", "says"),
    [
        *((spec, {}, "Use none, anthropic:NAME") for spec in ("", "claude", "anthropic:", "other:x", "none:x")),
        ("anthropic:x", {}, "Set ANTHROPIC_API_KEY"),
        ("openai:x", {}, "needs OPENAI_API_KEY"),
        ("openai:x", {"OPENAI_API_KEY": "dummy\n"}, "stray character"),
        ("openai:x", {"OPENAI_BASE_URL": "localhost:8080"}, "starts with http"),
    ],
)
def test_a_bad_setup_says_how_to_mend_it(monkeypatch, spec, variables, says):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(ValueError, match=says):
        open_model(spec)


def test_the_sdk_is_not_imported_until_claude_is_chosen():
    code = "import sys, connectors.models as m; m.open_model(None); print('anthropic' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
