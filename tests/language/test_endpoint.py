import email.utils
import json
import logging
import socket
import time

import pytest

from sceneport.language import limits
from sceneport.language.settings import ModelSettings
from tests.support.mcp_client import refused
from tests.support.scripted_model import (
    KEY,
    CutOff,
    HangUp,
    Http,
    Stall,
    complaint,
    completion,
    done,
    result,
    step,
    verdict,
)

TRIES = limits.RETRIES + 1
YES = json.dumps(verdict(True))


def test_the_request_is_an_ordinary_chat_completion(model, check, monkeypatch):
    monkeypatch.setenv("MIDSCENE_MODEL_BASE_URL", model.environment["MIDSCENE_MODEL_BASE_URL"] + "/?api-version=1")
    monkeypatch.setenv("MIDSCENE_MODEL_API_KEY", f" {KEY}\r\n")
    monkeypatch.setenv("SCENEPORT_MODEL_MAX_TOKENS", "64")
    model.will(verdict(True))
    check()
    [request] = model.requests
    assert request.body["max_tokens"] == 64
    assert (request.path, request.headers["Authorization"]) == ("/v1/chat/completions?api-version=1", f"Bearer {KEY}")
    assert (request.body["model"], request.body["response_format"]["type"]) == ("scripted", "json_schema")


def test_the_key_is_in_no_error_and_no_log(model, check, caplog):
    caplog.set_level(logging.DEBUG)
    for replies, words in [
        ([complaint(401, f"Incorrect key {KEY[:12]}***")], "MIDSCENE_MODEL_API_KEY"),
        ([complaint(500, f"Bearer {KEY} broke us")] * TRIES, "500: Bearer <key> broke us"),
        ([Http(200, f"<html>{'x' * 180}{KEY}</html>")], "no chat completion"),
        ([Http(307, "", (("Location", "/elsewhere"),))], "307"),
    ]:
        model.will(*replies)
        with refused("model_error", words) as refusal:
            check()
        assert KEY[:12] not in json.dumps(refusal.error.to_dict())
        assert not model.script
    assert KEY[:12] not in caplog.text


@pytest.mark.parametrize("key", ["ab/cd+efgh", "xt"])
def test_an_escaped_or_short_key_is_hidden_too(model, check, monkeypatch, key):
    monkeypatch.setenv("MIDSCENE_MODEL_API_KEY", key)
    model.will(Http(402, json.dumps({"error": f"next time, pay for {key}"}).replace("/", "\\/")))
    with refused("model_error", "next time, pay for <key>"):
        check()


def test_passing_trouble_is_retried_after_the_time_asked_for(model, check):
    asked_at = []

    def at(reply):
        return lambda request: asked_at.append(time.monotonic()) or reply

    model.will(at(Http(429, "", (("Retry-After", "0.5"),))), at(HangUp()), verdict(True))
    assert check()["passed"]
    assert asked_at[1] - asked_at[0] >= 0.5


@pytest.mark.parametrize("as_date", [False, True])
def test_a_long_wait_is_reported_and_not_sat_out(model, check, as_date):
    wait = email.utils.formatdate(time.time() + 3600, usegmt=True) if as_date else "3600"
    model.will(Http(429, "slow down", (("Retry-After", wait),)))
    with refused("model_error", "429", "asks to wait 3"):
        check()


def test_an_answer_that_trickles_for_ever_has_an_end(model, check, monkeypatch):
    monkeypatch.setenv("SCENEPORT_MODEL_TIMEOUT", "2")
    model.will(Stall())
    with refused("model_error", "within 2 s", "SCENEPORT_MODEL_TIMEOUT"):
        check()
    model.refuses = lambda request: Stall()
    with refused("timeout", "after 0.3 s"):
        check(timeout=0.3)


def test_a_proxy_that_cannot_be_used_is_named_but_not_quoted(model, check, monkeypatch):
    monkeypatch.setenv("MIDSCENE_MODEL_BASE_URL", f"http://127.1:{model.server_port}/v1")  # not known to be local
    monkeypatch.setenv("all_proxy", f"socks://me:hunter2@127.0.0.1:{model.server_port}")
    with refused("model_error", "ALL_PROXY") as refusal:
        check()
    assert "hunter2" not in str(refusal.error)


def test_a_server_that_is_not_running(check, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("MIDSCENE_MODEL_BASE_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}/v1")
        with refused("model_error", "cannot be reached", "Start the model's server"):
            check()


def test_broken_and_oversized_answers(model, check, monkeypatch):
    model.will(*[HangUp()] * TRIES)
    with refused("model_error", "no whole answer"):
        check()
    monkeypatch.setattr(limits, "REPLY_BYTES", 1000)
    model.will("x" * 2000)
    with refused("model_error", "more than 1,000 bytes"):
        check()


@pytest.mark.parametrize("said", ["response_format is not supported", "Unknown field: response_format"])
def test_an_endpoint_without_structured_output_is_asked_in_words_from_then_on(model, check, said):
    model.refuses = lambda request: "response_format" in request.body and complaint(400, said)
    model.will(verdict(True), verdict(True))
    check(), check()
    formats = [request.body.get("response_format", {}).get("type") for request in model.requests]
    assert formats == ["json_schema", "json_object", None, None]


def test_a_reasoning_model_gets_the_parameters_that_it_takes(model, check):
    def refuses(request):
        if "max_tokens" in request.body:
            return complaint(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
        return "temperature" in request.body and complaint(400, "'temperature' does not support 0")

    model.refuses = refuses
    model.will(verdict(True))
    check()
    assert {"max_completion_tokens", "response_format"} <= model.requests[-1].body.keys()


def test_a_refusal_with_another_cause_is_reported_and_changes_nothing(model, check):
    model.will(*[complaint(400, "no such model")] * 3, complaint(400, "exceeds the available context size"))
    with refused("model_error", "no such model"):
        check()
    with refused("model_error", "larger context", "-c 16384"):
        check()
    assert model.requests[-1].body["response_format"]["type"] == "json_schema"


@pytest.mark.parametrize(
    "refusal", [complaint(500, "image input is not supported"), complaint(404, "No endpoints support image input")]
)
def test_a_screenshot_is_sent_until_the_model_turns_out_to_take_only_text(model, panel, monkeypatch, refusal):
    monkeypatch.delenv("SCENEPORT_MODEL_IMAGES")
    monkeypatch.setattr(limits, "PICTURE_S", 60)
    page = panel()
    model.will(verdict(True), refusal, verdict(True), verdict(True))
    for _ in range(3):
        page.ai_assert(assertion="a hero is listed")
    assert [len(request.images) for request in model.requests] == [1, 1, 0, 0]
    assert model.requests[0].images[0].startswith("data:image/png;base64,iVBOR")


@pytest.mark.parametrize(
    ("variable", "value", "code"),
    [
        ("MIDSCENE_MODEL_BASE_URL", "", "model_error"),
        ("MIDSCENE_MODEL_BASE_URL", "localhost:8080", "invalid_argument"),
        ("MIDSCENE_MODEL_BASE_URL", "http://me:hunter2@127.0.0.1/v1", "invalid_argument"),
        ("MIDSCENE_MODEL_API_KEY", "hunter2\nmore", "invalid_argument"),
        ("SCENEPORT_MODEL_TIMEOUT", "soon", "invalid_argument"),
    ],
)
def test_a_bad_setting_is_named_but_not_quoted(model, check, monkeypatch, variable, value, code):
    monkeypatch.setenv(variable, value)
    with refused(code, variable) as refusal:
        check()
    assert "hunter2" not in str(refusal.error)
    assert not model.requests


def formats(model):
    return [request.body.get("response_format", {}).get("type") for request in model.requests]


@pytest.mark.parametrize(
    "said", ["Invalid schema for response_format 'answer': 'oneOf' is not supported", "Bad request"]
)
def test_a_schema_that_is_refused_costs_only_its_own_call(model, check, said):
    model.will(complaint(400, said), complaint(400, "response_format.type: Input should be 'json_schema'"))
    model.will(verdict(True), verdict(True))
    check(), check()
    assert formats(model) == ["json_schema", "json_object", None, "json_schema"]


def test_an_endpoint_that_wants_strict_mode_gets_every_schema_in_it(model, panel):
    def refuses(request):
        named = request.body["response_format"]["json_schema"]
        if not named.get("strict"):
            return complaint(400, "response_format.json_schema.strict: Field required")
        return "maxLength" in json.dumps(named) and complaint(400, "For 'string' type, maxLength is not supported")

    model.refuses, page = refuses, panel("<button>Go</button>")
    model.will(step("click", on=("button", "Go")), done(), verdict(True), result({"minimum": 1}))
    page.ai_act(instruction="press Go")
    page.ai_assert(assertion="there is a button")
    page.ai_query(demand="the range", schema={"type": "object", "properties": {"minimum": {"type": "integer"}}})
    assert formats(model) == ["json_schema"] * 5
    asked = model.requests[-1].body["response_format"]["json_schema"]["schema"]["properties"]["result"]
    assert (list(asked["properties"]), asked["additionalProperties"]) == (["minimum"], False)


def test_strict_mode_is_asked_for_where_the_schema_allows_it(model, panel):
    page = panel()
    model.will(result({"a": 1}), result({"a": 1}))
    for shape in ("{a: number}", "{a?: number}"):
        page.ai_query(demand="a", schema=shape)
    assert [each.body["response_format"]["json_schema"].get("strict") for each in model.requests] == [True, None]


def test_a_prompt_that_the_endpoint_has_cut_is_noticed(model, panel):
    page = panel("<p>one more line of many words</p>" * 400)
    cut, at_the_limit = completion(YES, prompt_tokens=2050), completion(YES, prompt_tokens=4096)
    for replies in ([cut], [at_the_limit, at_the_limit]):
        model.will(*replies)
        with refused("model_error", "dropped the rest", "OLLAMA_CONTEXT_LENGTH"):
            page.ai_assert(assertion="there are words")
    model.will(at_the_limit, completion(YES, prompt_tokens=4140))  # it was that long by chance
    assert page.ai_assert(assertion="there are words")["passed"]


@pytest.mark.parametrize("spent", [CutOff("<think>Hm"), completion(None, "length", reasoning_content="Hm")])
def test_reasoning_that_uses_up_the_answer_gets_more_room_once(model, check, spent):
    model.will(spent, verdict(True), spent)
    check()
    with refused("model_error", "reasoning", "SCENEPORT_MODEL_MAX_TOKENS"):
        check()
    assert [each.body["max_tokens"] for each in model.requests] == [limits.REPLY_TOKENS, *[limits.REASONING_TOKENS] * 2]


def test_a_length_that_the_user_has_set_is_kept(model, check, monkeypatch):
    monkeypatch.setenv("SCENEPORT_MODEL_MAX_TOKENS", "64")
    model.will(CutOff(""))
    with refused("model_error", "64 tokens", "SCENEPORT_MODEL_MAX_TOKENS"):
        check()


@pytest.mark.parametrize("said", ["API key not valid. Please pass a valid API key.", f"Incorrect API key: {KEY[:6]}**"])
def test_a_wrong_key_that_is_answered_with_400_is_named_at_once(model, check, said):
    model.will(Http(400, json.dumps([{"error": {"code": 400, "message": said, "status": "INVALID_ARGUMENT"}}])))
    with refused("model_error", "MIDSCENE_MODEL_API_KEY") as refusal:
        check()
    assert KEY[:6] not in str(refusal.error)


def test_an_answer_is_read_in_each_form_that_endpoints_give_it(model, check):
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": "{hm}"}]}
    for reply in [
        completion([thought, {"type": "text", "text": YES[:9]}, {"type": "text", "text": YES[9:]}]),
        f'Maybe {{"passed": false}}? No.</think>{YES}',
        verdict(True, "The page says </think> twice."),
    ]:
        model.will(reply)
        assert check()["passed"]
    for reply in [
        completion(None, refusal="I cannot help."),
        completion([{"type": "refusal", "refusal": "I cannot."}]),
    ]:
        model.will(reply)
        with refused("model_error", "refused to answer: I cannot"):
            check()


def test_only_a_name_of_openai_with_a_key_needs_no_base_url(monkeypatch, home):
    def endpoint(name, key="sk-1"):
        monkeypatch.setenv("MIDSCENE_MODEL_NAME", name)
        monkeypatch.setenv("MIDSCENE_MODEL_API_KEY", key)
        return ModelSettings().endpoint

    assert {*map(endpoint, ["gpt-4o", "gpt-5.1-mini", "o3", "o4-mini", "ft:gpt-4o:x::1"])} == {
        "https://api.openai.com/v1"
    }
    assert {*map(endpoint, ["gpt-oss-20b", "gpt-4o:latest", "openai/gpt-4o", "olmo2", "qwen3", "gpt-j"])} == {""}
    assert {*map(endpoint, ["gpt-4all", "gpt-35-turbo", "o1x", "claude-haiku-4-5"])} == {""}
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:2/v1")
    assert endpoint("gpt-4o") == ""
    monkeypatch.delenv("OPENAI_BASE_URL")
    assert endpoint("gpt-4o", key="") == ""
    monkeypatch.setenv("MIDSCENE_MODEL_BASE_URL", "http://127.0.0.1:1/v1")
    assert endpoint("gpt-4o") == "http://127.0.0.1:1/v1"
