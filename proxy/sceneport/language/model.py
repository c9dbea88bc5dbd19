"""Asking the model a question, and getting one JSON object back."""

from __future__ import annotations

import json
import math
import re
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import anyio
from typing_extensions import TypedDict

from sceneport_agent import SceneportError

from ..core.session import Session, SessionPart
from ..core.settings import load
from . import limits
from .dialect import Dialect, Question
from .settings import ModelSettings

if TYPE_CHECKING:
    from .endpoint import Endpoint

T = TypeVar("T")

WEAK_MODEL_HINT = "Say it in plainer words or smaller steps, or use a stronger model."

_CONTEXT_FULL = re.compile(r"context[ _](length|size|window)", re.IGNORECASE)
_QUOTED_CHARS = 200


class Usage(TypedDict):
    model_calls: int
    prompt_tokens: int
    completion_tokens: int


class Unusable(Exception):
    """What is wrong with an answer, in words that let the model put it right."""


class Model(SessionPart):
    """One client's connection to the endpoint, and what it has learned about it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.settings = load(ModelSettings)
        self.dialect = Dialect(images=self.settings.images == "auto")
        self.passes_anything: bool | None = None  # until it has been tried
        self._endpoint: Endpoint | None = None

    async def close(self) -> None:
        if self._endpoint:
            await self._endpoint.close()

    def require(self) -> None:
        for variable, value in [("NAME", self.settings.name), ("BASE_URL", self.settings.base_url)]:
            if not value:
                raise SceneportError(
                    "model_error",
                    f"This needs a model, and MIDSCENE_MODEL_{variable} is not set.",
                    "Set MIDSCENE_MODEL_NAME and MIDSCENE_MODEL_BASE_URL to any OpenAI-compatible endpoint.",
                )

    async def complete(self, question: Question) -> str:
        from .endpoint import Endpoint, Refusal  # httpx is slow to import

        self._endpoint = self._endpoint or Endpoint(self.settings)
        dialect = self.dialect
        while True:
            try:
                body = await self._endpoint.complete(dialect.request(self.settings, question))
            except Refusal as refusal:
                if refusal.status == 413 or _CONTEXT_FULL.search(refusal.said):
                    refusal.hint = "Give the model a larger context, or pass `selector` to show it less of the page."
                    raise
                if not refusal.is_about_the_request or (plainer := dialect.plainer(refusal.said, question)) is None:
                    raise
                dialect = plainer
            else:
                self.dialect = dialect  # only now: a refusal with another cause must not cost later calls anything
                return body


class Conversation:
    """One tool call's use of the model: its clock, its cost, and the mistakes that it may still make."""

    def __init__(self, session: Session, timeout: float | None) -> None:
        self._session = session
        self._timeout = session.profile.wait(timeout or limits.CALL_S)
        self._deadline = time.monotonic() + self._timeout
        self.mistakes = 0
        self.usage: Usage = {"model_calls": 0, "prompt_tokens": 0, "completion_tokens": 0}

    def __enter__(self) -> Conversation:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, SceneportError) and self.usage["model_calls"]:  # a failure has its cost too
            error.details["usage"] = self.usage

    @property
    def model(self) -> Model:
        return self._session.part(Model)

    def may_retry(self) -> bool:
        self.mistakes += 1
        return self.mistakes <= limits.CORRECTIONS

    def require_time_left(self) -> None:
        if time.monotonic() > self._deadline:
            raise self._too_late()

    def _too_late(self) -> SceneportError:
        cause = f"The call had not finished after {self._timeout:g} s."
        return SceneportError("timeout", cause, "Pass a longer timeout, or ask for less at once.")

    async def ask(self, question: Question, read: Callable[[dict[str, Any]], T]) -> T:
        """`read` takes the answer apart. If it raises Unusable, the model is told why and asked again."""
        asked = question
        while True:
            text = ""
            try:
                text = await self._reply(asked)
                return read(_object_in(text))
            except Unusable as fault:
                if not self.may_retry():
                    cause = f"The model's answer is of no use: {fault}"
                    raise SceneportError("model_error", cause, WEAK_MODEL_HINT) from None
                note = f"Your answer {text[:_QUOTED_CHARS]} was of no use: {fault} Answer again."
                asked = question._replace(text=f"{question.text}\n\n{note}")

    async def _reply(self, question: Question) -> str:
        self.model.require()
        try:
            with anyio.fail_after(self._deadline - time.monotonic()):
                body = await self.model.complete(question)
        except TimeoutError:
            raise self._too_late() from None
        self.usage["model_calls"] += 1
        try:
            completion = json.loads(body)
            choice = completion["choices"][0]
            text, ending = choice["message"].get("content"), choice.get("finish_reason")
            counts = completion.get("usage") or {}
            self.usage["prompt_tokens"] += int(counts.get("prompt_tokens") or 0)
            self.usage["completion_tokens"] += int(counts.get("completion_tokens") or 0)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            cause = f"The endpoint's answer is no chat completion: {body[:_QUOTED_CHARS]!r}"
            raise SceneportError("model_error", cause, "Check MIDSCENE_MODEL_BASE_URL.") from None
        if ending in ("length", "content_filter"):
            raise Unusable(f"It was cut off ({ending}).")
        return text if isinstance(text, str) else ""


def _object_in(text: str) -> dict[str, Any]:
    """Thoughts, a code fence or a sentence may surround it. A second object may not: which one would count?"""
    if text.lstrip().startswith("<think>"):
        text = text.partition("</think>")[2]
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
