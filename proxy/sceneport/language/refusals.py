"""An endpoint's error, and its cause. Providers share no codes, so the cause is told from their words."""

from __future__ import annotations

import contextlib
import json
import re
from typing import Any, Literal

from sceneport_agent import SceneportError

Cause = Literal["key", "credit", "model", "filter", "answer_used_up", "answer_too_long", "context"]

LARGER_CONTEXT = (
    "Give the model a larger context, such as -c 16384 for llama-server or OLLAMA_CONTEXT_LENGTH=16384 for Ollama. "
    "ai_query and ai_assert also take a `selector`, which shows it less of the page."
)
OTHER_WORDS = "Say it in other words. ai_query and ai_assert also take a `selector`."

_SAID_CHARS = 500
_FEATURE = re.compile(r"image|multimodal|response_format|schema|grammar|system role", re.IGNORECASE)
_WORDS: dict[Cause, str] = {  # the first that fits counts
    "key": r"(incorrect|valid|missing)[ _](api[ _-]?key|authorization)|api[ _-]?key[ _](not valid|invalid|expired)",
    "credit": r"credit balance|insufficient[ _](balance|credits|quota)",
    "model": r"invalid model\b(?! output)|not a valid model|model (\S+ )?(not found|not exist|does not exist)",
    "filter": r"content management policy|content[ _]filter|usage policy",
    "answer_used_up": r"output limit was reached",
    "answer_too_long": (
        r"max_(completion_)?tokens\W*( is)? (too large|must be (less|at most|<))|valid range of max_tokens"
        r"|max_tokens(: |=)\d+ (>|cannot be greater)|\d+ (in the (completion|output)|output tokens)"
    ),
    "context": r"context[ _](length|size|window)|prompt is too long|input token count|maximum model length",
}
_BY_STATUS: dict[int, Cause] = {401: "key", 402: "credit", 413: "context"}
_HINTS: dict[Cause | int, str] = {
    "key": "Check MIDSCENE_MODEL_API_KEY.",
    "credit": "Add credit to the account that MIDSCENE_MODEL_API_KEY belongs to.",
    "model": "Check MIDSCENE_MODEL_NAME.",
    "filter": OTHER_WORDS,
    "answer_too_long": f"Lower SCENEPORT_MODEL_MAX_TOKENS. {LARGER_CONTEXT}",
    "context": LARGER_CONTEXT,
    403: "Check MIDSCENE_MODEL_API_KEY, and that it may use this model.",
    404: "Check MIDSCENE_MODEL_NAME, and MIDSCENE_MODEL_BASE_URL, which mostly ends in /v1.",
    429: "Try again later, or raise the account's limit.",
}


class Refusal(SceneportError):
    """The endpoint answered with an error."""

    def __init__(self, address: str, status: int, body: str, retry_after: float | None) -> None:
        said = "" if status in (401, 403) else _complaint(body)  # a refusal of the key may quote a part of it
        self.cause = _cause(status, said)
        if self.cause == "key" and said:
            said = "The API key is not valid."
        wait = f" It asks to wait {retry_after:.0f} s." if retry_after else ""
        message = f"{address} answered {status}{f': {said}' if said else '.'}{wait}"
        hint = _HINTS.get(self.cause or status, "See the endpoint's own log, and check MIDSCENE_MODEL_BASE_URL.")
        super().__init__("model_error", message, hint, http_status=status)
        self.status, self.said, self.retry_after = status, said, retry_after

    @property
    def is_about_the_request(self) -> bool:
        """Whether a simpler request might be accepted. Some servers answer 404 or 500 to a feature that they lack."""
        if self.cause:
            return False
        return self.status in (400, 415, 422, 501) or (self.status in (404, 500) and bool(_FEATURE.search(self.said)))

    @property
    def may_pass(self) -> bool:
        return (self.status in (408, 429) or self.status >= 500) and not (self.cause or self.is_about_the_request)


def status_inside(body: str) -> int | None:
    """OpenRouter answers 200 before its provider has, and then puts that one's failure in the body."""
    with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        answer = json.loads(body)
        choice = (answer.get("choices") or [{}])[0]
        code = (answer.get("error") or choice.get("error") or {}).get("code")
        if isinstance(code, int) and 400 <= code < 600:
            return code
        return 502 if choice.get("finish_reason") == "error" else None
    return None


def _cause(status: int, said: str) -> Cause | None:
    if status in _BY_STATUS or status not in (400, 422, 500):
        return _BY_STATUS.get(status)
    return next((cause for cause, words in _WORDS.items() if re.search(words, said, re.IGNORECASE)), None)


def _complaint(body: str) -> str:
    with contextlib.suppress(ValueError, RecursionError):
        body = _message_in(json.loads(body)) or body
    return " ".join(body.split())[:_SAID_CHARS]


def _message_in(error: Any) -> str:
    if isinstance(error, list):  # Gemini's errors, and the faults that Mistral and vLLM find in a request
        return " ".join(map(_message_in, error))
    if not isinstance(error, dict):
        return error if isinstance(error, str) else ""
    if isinstance(metadata := error.get("metadata"), dict) and isinstance(metadata.get("raw"), str):
        return _complaint(metadata["raw"])  # OpenRouter's own message is only "Provider returned error"
    if "msg" in error and isinstance(error.get("loc"), list):
        return f"{'.'.join(map(str, error['loc']))}: {error['msg']}"
    inner = (_message_in(error.get(key)) for key in ("message", "error", "detail", "choices"))
    return max(inner, key=len)  # one of them may only name the status
