"""What particular providers answer, in the form that their source or their users' reports give."""

import json

import httpx
import pytest

from sceneport.language import limits
from sceneport.language.guidance.verdicts import EXAM
from tests.support.mcp_client import refused
from tests.support.scripted_model import KEY, CutOff, Http, complaint, completion, done, result, step, verdict

YES = json.dumps(verdict(True))
BUTTON = "<button>Go</button>"


def answer(status=200, **body):
    return Http(status, json.dumps(body))


def choice(content, ending, **body):
    return answer(choices=[{"message": {"content": content}, "finish_reason": ending}], **body)


def through_openrouter(said):
    raw = json.dumps({"type": "error", "error": {"message": said}})
    return answer(400, error={"message": "Provider returned error", "code": 400, "metadata": {"raw": raw}})


def formats(model):
    return [request.body.get("response_format", {}).get("type") for request in model.requests]


def budgets(model):
    return [request.body["max_tokens"] for request in model.requests]


def test_a_cause_that_no_plainer_request_would_mend_is_named_at_once(model, check):
    gemini_filter = answer(choices=[{"finish_reason": "content_filter: PROHIBITED_CONTENT", "index": 0}])
    for reply, words in [
        (Http(400, '[{"error": {"message": "Missing or invalid Authorization header."}}]'), "MODEL_API_KEY"),
        (answer(401, detail="Invalid API Key"), "MODEL_API_KEY"),
        (complaint(400, "Your credit balance is too low to access the Anthropic API."), "Add credit"),
        (complaint(402, "Insufficient Balance"), "Add credit"),
        (answer(400, object="error", message="Invalid model: mistral-huge"), "Check MIDSCENE_MODEL_NAME."),
        (complaint(400, "Model Not Exist"), "Check MIDSCENE_MODEL_NAME."),
        (complaint(400, "x/y is not a valid model ID"), "Check MIDSCENE_MODEL_NAME."),
        (complaint(400, "The prompt triggered Azure OpenAI's content management policy."), "other words"),
        (gemini_filter, "content filter"),
        (through_openrouter("prompt is too long: 217779 tokens > 200000 maximum"), "larger context"),
        (complaint(400, "The input token count (34000) exceeds the maximum number of tokens"), "larger context"),
        (answer(400, error="The model is loaded with context length of only 4096 tokens"), "larger context"),
        (answer(error={"message": "Insufficient credits", "code": 402}), "Add credit"),
    ]:
        model.will(reply)
        with refused("model_error", words):
            check()


def test_a_providers_failure_inside_a_200_is_retried(model, check):
    halfway = {"message": {"content": YES[:9]}, "finish_reason": "error"}
    model.will(answer(error={"message": "Upstream timed out", "code": 504}), answer(choices=[halfway]), verdict(True))
    assert check()["passed"]
    assert len({request.text for request in model.requests}) == 1


def test_thoughts_are_set_aside_however_they_are_marked(model, check):
    for reply in [
        f"[THINK]Is it {{a cube}}?[/THINK]{YES}",
        f"<thought>Is it {{a cube}}?</thought>{YES}",
        f"<|channel|>analysis<|message|>{{hm}}<|end|><|start|>assistant<|channel|>final<|message|>{YES}",
        f"```json\n{json.dumps(verdict(True, 'It says </think>.'))}\n```",
        completion("", reasoning_content=YES),
    ]:
        model.will(reply)
        assert check()["passed"]
    model.will(*[completion("", reasoning_content=f"Might it be {YES}")] * (limits.CORRECTIONS + 1))
    with refused("model_error", "of no use"):
        check()


@pytest.mark.parametrize(
    "spent",
    [
        choice(YES[:9], "length", usage={"completion_tokens_details": {"reasoning_tokens": 4090}}),
        choice(YES[:9], "length", usage={"prompt_tokens": 100, "completion_tokens": 3, "total_tokens": 4196}),
        choice(YES[:9], "length", usage={"prompt_tokens": 100, "completion_tokens": 4096}),
        answer(choices=[{"finish_reason": "length", "index": 0}]),
        choice("[THINK]Let me", "model_length"),
        CutOff("Okay, so the user wants"),
        complaint(400, "Could not finish the message because max_tokens or model output limit was reached."),
    ],
    ids=["openai", "gemini", "anthropic", "no message", "mistral", "no opening tag", "as an error"],
)
def test_reasoning_that_is_not_shown_as_such_gets_more_room_too(model, check, spent):
    model.will(spent, verdict(True))
    check()
    assert budgets(model) == [limits.REPLY_TOKENS, limits.REASONING_TOKENS]


def test_a_larger_budget_keeps_to_what_the_endpoint_allows(model, check):
    too_large = complaint(400, "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]")
    model.refuses = lambda request: request.body["max_tokens"] > 8192 and too_large
    model.will(CutOff("<think>Hm"), CutOff("<think>Hm"))
    with refused("model_error", "its 8,192 tokens on reasoning"):
        check()
    assert budgets(model) == [4096, 16_384, 8192]


@pytest.mark.parametrize(
    "said",
    [
        "'max_tokens' or 'max_completion_tokens' is too large: 4096. This model's maximum context length is 4096",
        "The context length is 4096 tokens. You requested 4396 tokens (300 in the messages, 4096 in the completion)",
    ],
)
def test_a_context_with_no_room_for_the_usual_answer_gets_a_shorter_one(model, check, assistant, monkeypatch, said):
    model.refuses = lambda request: request.body["max_tokens"] > 3000 and answer(400, object="error", message=said)
    model.will(verdict(True))
    check()
    assert (budgets(model), formats(model)) == ([4096, 2048], ["json_schema"] * 2)
    monkeypatch.setenv("SCENEPORT_MODEL_MAX_TOKENS", "4000")
    with refused("model_error", "Lower SCENEPORT_MODEL_MAX_TOKENS"):
        assistant().ai_assert(assertion="there is a cube")


def test_ollama_cutting_to_a_context_of_the_users_choice_is_noticed(model, check):
    for count in (5999, 3002, 6146):  # one below the context, or just over its half
        model.will(*[choice(YES, "stop", usage={"prompt_tokens": count}, system_fingerprint="fp_ollama")] * 2)
        with refused("model_error", "dropped the rest"):
            check()


def test_a_refused_temperature_costs_no_later_schema(model, panel):
    def refuses(request):
        if "temperature" in request.body:
            return complaint(400, "'temperature' does not support 0 with this model. Only the default (1) value is.")
        is_strict = request.body["response_format"].get("json_schema", {}).get("strict")
        return is_strict and "Task:" in request.text and complaint(400, "Invalid schema: 'required' lacks 'button'.")

    model.refuses = refuses
    model.will(step("click", on=("button", "Go")), done())
    panel(BUTTON).ai_act(instruction="press Go")
    assert formats(model) == ["json_schema"] * 3


def test_a_refused_schema_costs_later_calls_neither_bounds_nor_the_screenshot(model, panel, monkeypatch):
    monkeypatch.delenv("SCENEPORT_MODEL_IMAGES")
    monkeypatch.setattr(limits, "PICTURE_S", 60)
    page = panel(BUTTON)
    for refusals in ([complaint(400, "Invalid schema: 'maxLength' is not permitted.")], [complaint(400, "No.")] * 2):
        model.will(*refusals, verdict(True), verdict(True))
        page.ai_assert(assertion="there is a button"), page.ai_assert(assertion="there is a button")
        assert "maxLength" in json.dumps(model.requests[-1].body)
        assert model.requests[-1].images


def test_anthropic_keeps_its_strict_mode_after_a_schema_that_it_cannot_take(model, panel):
    def refuses(request):
        named = request.body.get("response_format", {}).get("json_schema")
        if not named:
            return "response_format" in request.body and complaint(400, "response_format.type: Input should be …")
        if not named.get("strict"):
            return complaint(400, "response_format.json_schema.strict: Field required")
        if "multipleOf" in json.dumps(named):
            return complaint(400, "For 'number' type, property 'multipleOf' is not supported")
        return "{}" in json.dumps(named) and complaint(400, "Empty schema ({}) that accepts any JSON is not supported.")

    model.refuses, page = refuses, panel(BUTTON)
    model.will(f"```json\n{json.dumps(result('Go'))}\n```", result(2))
    assert page.ai_query(demand="the button")["result"] == "Go"
    page.ai_query(demand="the count", schema={"type": "number", "multipleOf": 2})
    assert formats(model) == ["json_schema", "json_schema", "json_object", None, "json_schema"]


@pytest.mark.parametrize(
    "said",
    [
        "This response_format type is unavailable now",
        "response_format value as json_schema is enabled only for api versions 2024-08-01-preview and later",
    ],
)
def test_an_endpoint_with_only_json_mode_gets_it_with_the_word_that_it_wants(guided, check, said):
    def refuses(request):
        if request.body["response_format"]["type"] == "json_schema":
            return complaint(400, said)
        return "json" not in request.text.lower() and complaint(400, "Prompt must contain the word 'json'")

    guided.refuses = refuses
    guided.will(verdict(True), {"verdicts": list(EXAM.values())})
    check()
    assert formats(guided) == ["json_schema", "json_object", "json_object"]


@pytest.mark.parametrize("said", ["Developer instruction is not enabled for models/gemma", "System role not supported"])
def test_a_model_without_a_system_role_gets_the_rules_from_the_user(model, check, said):
    model.refuses = lambda request: request.body["messages"][0]["role"] == "system" and complaint(400, said)
    model.will(verdict(True), verdict(True))
    check(), check()
    first, *later = model.requests
    assert [each.body["messages"][0] for each in later] == [{**first.body["messages"][0], "role": "user"}] * 2


def test_a_field_that_mistral_rejects_is_told_from_the_input_that_it_quotes(model, check):
    fault = {"loc": ["body", "temperature"], "msg": "Extra inputs are not permitted", "input": "json schema"}
    model.will(answer(422, object="error", message={"detail": [fault]}), verdict(True))
    check()
    assert model.requests[1].body.keys() == model.requests[0].body.keys() - {"temperature"}


def test_a_name_of_openai_and_a_key_are_enough(model, check, assistant, monkeypatch):
    sent = []

    async def in_place_of_the_network(transport, request):
        sent.append((str(request.url), request.headers["Authorization"]))
        return httpx.Response(200, text=completion(json.dumps(verdict(False))).body)

    monkeypatch.setattr(httpx.AsyncHTTPTransport, "handle_async_request", in_place_of_the_network)
    monkeypatch.setenv("MIDSCENE_MODEL_NAME", "gpt-4o")
    for variable in ("MIDSCENE_MODEL_BASE_URL", "OPENAI_BASE_URL"):
        monkeypatch.delenv(variable, raising=False)
    with refused("assertion_failed"):
        check()
    monkeypatch.delenv("MIDSCENE_MODEL_API_KEY")
    with refused("model_error", "MIDSCENE_MODEL_API_KEY is not set"):
        assistant().ai_assert(assertion="there is a cube")
    assert sent == [("https://api.openai.com/v1/chat/completions", f"Bearer {KEY}")]
