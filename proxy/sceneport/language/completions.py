"""Reading a chat completion, in the forms that different endpoints give it."""

from __future__ import annotations

import json
import math
import re
from typing import Any, NamedTuple

from sceneport_agent import SceneportError

QUOTED_CHARS = 200

_AT_LEAST_A_TOKEN = re.compile(r"[^\W\d_]+|\d{1,3}")
_SMALLEST_CONTEXT = 500  # a lower count is a placeholder, or leaves out what the server had cached
_KEPT_TOKENS = 8  # Ollama cuts a prompt to its context or to half of it, give or take a few tokens
_MARKER_TOKENS = 16  # that end an answer or frame it, and are counted though they are no text
_THOUGHT_STARTS = re.compile(r"\s*(<(think|thinking|thought)>|\[THINK\])")
_THOUGHT_ENDS = re.compile(r"</(think|thinking|thought)>|\[/THINK\]|<\|channel\|>final")
_ENDINGS = {"model_length": "length", "refusal": "content_filter"}  # in OpenAI's words


class Unusable(Exception):
    """What is wrong with an answer, in words that let the model put it right."""


class Completion(NamedTuple):
    text: str  # without the model's thoughts
    ending: str | None
    refusal: str | None
    has_thought: bool
    max_tokens: int  # that it was allowed
    prompt_tokens: int = 0
    completion_tokens: int = 0
    is_from_ollama: bool = False

    @classmethod
    def read(cls, body: str, max_tokens: int) -> Completion:
        try:
            completion = json.loads(body)
            choice, counts = completion["choices"][0], completion.get("usage") or {}
            ending = (choice.get("finish_reason") or "").partition(":")[0]  # Gemini adds which filter it was
            message = (choice.get("message") or {}) if ending and "text" not in choice else choice["message"]
            whole = _text_of(message.get("content"))
            thoughts = str(message.get("reasoning_content") or message.get("reasoning") or "").strip()
            text = _without_thoughts(whole)
            if not whole.strip() and ending == "stop" and thoughts.startswith("{") and thoughts.endswith("}"):
                text = thoughts  # LM Studio holds a reasoning model's thoughts to the schema, and then stops
            has_begun = text.lstrip().startswith(("{", "```"))
            return cls(
                text,
                _ENDINGS.get(ending, ending),
                message.get("refusal") or _text_of(message.get("content"), "refusal") or None,
                bool(thoughts) or text != whole or not has_begun or _has_hidden_tokens(counts, whole),
                max_tokens,
                int(counts.get("prompt_tokens") or 0),
                int(counts.get("completion_tokens") or 0),
                completion.get("system_fingerprint") == "fp_ollama",
            )
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            cause = f"The endpoint's answer is no chat completion: {body[:QUOTED_CHARS]!r}"
            raise SceneportError("model_error", cause, "Check MIDSCENE_MODEL_BASE_URL.") from None

    def read_less_than(self, prompt: str) -> bool:
        """Whether the endpoint counted fewer tokens than any tokenizer makes of the prompt."""
        return _SMALLEST_CONTEXT <= self.prompt_tokens < 0.9 * len(_AT_LEAST_A_TOKEN.findall(prompt))

    @property
    def fills_a_likely_context(self) -> bool:
        """Any round number is likely for Ollama, whose users choose one."""
        sizes = [2**power for power in range(10, 18)]
        if self.is_from_ollama:
            sizes += [max(1, round(self.prompt_tokens / step)) * step for step in (500, 512)]
        return any(abs(self.prompt_tokens - size) <= _KEPT_TOKENS for size in sizes)


def _has_hidden_tokens(counts: dict[str, Any], text: str) -> bool:
    """Hosted models keep their thoughts back, but count them. Gemini does so only in the total."""
    beyond_the_prompt = (counts.get("total_tokens") or 0) - (counts.get("prompt_tokens") or 0)
    spent = max(counts.get("completion_tokens") or 0, beyond_the_prompt)
    reasoning = (counts.get("completion_tokens_details") or {}).get("reasoning_tokens")
    return bool(reasoning or spent > len(text.encode(errors="replace")) + _MARKER_TOKENS)


def _text_of(content: Any, kind: str = "text") -> str:
    if isinstance(content, list):
        return "".join(part[kind] for part in content if part.get("type", "text") == kind)
    return content if isinstance(content, str) and kind == "text" else ""


def _without_thoughts(text: str) -> str:
    """Some chat templates write the opening tag themselves, so that the answer has only the closing one."""
    end = _THOUGHT_ENDS.search(text)
    before, after = (text[: end.start()], text[end.end() :]) if end else (text, "")
    if _THOUGHT_STARTS.match(text):
        return after
    is_in_a_string = bool(re.match(r"\s*(```\w*\s*)?\{", before)) and len(re.findall(r'(?<!\\)"', before)) % 2 == 1
    return after if end and not is_in_a_string else text


def object_in(text: str) -> dict[str, Any]:
    """A code fence or a sentence may surround it. A second object may not: which one would count?"""
    start, end = text.find("{"), text.rfind("}") + 1
    try:
        whole = "" if start < 0 or "{" in text[end:] else text[start:end]
        answer: dict[str, Any] = json.loads(
            whole, parse_constant=_finite, parse_float=_finite, object_pairs_hook=_each_once
        )
        json.dumps(answer, ensure_ascii=False).encode()  # half of an emoji's escape is no text
    except (ValueError, RecursionError):
        raise Unusable("It is not one whole JSON object.") from None
    return answer


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _each_once(members: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuses a key that appears twice, so that `"passed":false` and then `"passed":true` is not read as a pass."""
    if len(unique := dict(members)) < len(members):
        raise Unusable("It gives a member twice.")
    return unique
