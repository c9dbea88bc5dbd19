"""Asking the model a question, and getting one JSON object back."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import anyio
from typing_extensions import TypedDict

from sceneport_agent import SceneportError

from ..core.session import Session, SessionPart
from ..core.settings import load
from . import limits
from .completions import QUOTED_CHARS, Completion, Unusable, object_in
from .dialect import Dialect, Question
from .refusals import LARGER_CONTEXT, OTHER_WORDS, Refusal
from .settings import ModelSettings

if TYPE_CHECKING:
    from .endpoint import Endpoint

T = TypeVar("T")

WEAK_MODEL_HINT = "Say it in plainer words or smaller steps, or use a stronger model."

_PADDING = "\n" + "- 0 " * 16


class Usage(TypedDict):
    model_calls: int
    prompt_tokens: int
    completion_tokens: int


class Model(SessionPart):
    """One client's connection to the endpoint, and what it has learned about it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.settings = load(ModelSettings)
        self.dialect = Dialect(images=self.settings.images == "auto")
        self.max_tokens = self.settings.max_tokens or limits.REPLY_TOKENS
        self.passes_anything: bool | None = None  # until it has been tried
        self.is_careful: bool | None = None  # likewise
        self._endpoint: Endpoint | None = None

    async def close(self) -> None:
        if self._endpoint:
            await self._endpoint.close()

    def require(self) -> None:
        settings = self.settings
        lacks_key = settings.means_openai and not settings.base_url
        for variable, value in [("NAME", settings.name), ("API_KEY" if lacks_key else "BASE_URL", settings.endpoint)]:
            if not value:
                raise SceneportError(
                    "model_error",
                    f"This needs a model, and MIDSCENE_MODEL_{variable} is not set.",
                    "Set MIDSCENE_MODEL_NAME and MIDSCENE_MODEL_BASE_URL to any OpenAI-compatible endpoint. "
                    "For llama-server on this machine, they are `local` and http://127.0.0.1:8080/v1.",
                )

    async def complete(self, question: Question, max_tokens: int) -> Completion:
        from .endpoint import Endpoint  # httpx is slow to import

        self._endpoint = self._endpoint or Endpoint(self.settings)
        dialect, refused = self.dialect, list[tuple[Dialect, str]]()
        while True:
            try:
                body = await self._endpoint.complete(dialect.request(self.settings.name, max_tokens, question))
            except Refusal as refusal:
                if refusal.cause == "answer_used_up":  # OpenAI may send this in place of an empty answer
                    return Completion("", "length", None, has_thought=True, max_tokens=max_tokens)
                may_shorten = self.settings.max_tokens is None and max_tokens > limits.SHORTEST_REPLY_TOKENS
                if refusal.cause == "answer_too_long" and may_shorten:
                    max_tokens //= 2
                elif refusal.is_about_the_request and (plainer := dialect.plainer(refusal.said, question)):
                    refused.append((dialect, refusal.said))
                    dialect = plainer
                else:
                    raise
            else:  # only now: a refusal with another cause must not cost later calls anything
                self.dialect = self.dialect.after(dialect, refused)
                return Completion.read(body, max_tokens)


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
                return read(object_in(text))
            except Unusable as fault:
                if not self.may_retry():
                    cause = f"The model's answer is of no use: {fault}"
                    hint = f"Raise SCENEPORT_MODEL_MAX_TOKENS. {WEAK_MODEL_HINT}" if not text else WEAK_MODEL_HINT
                    raise SceneportError("model_error", cause, hint) from None
                note = f"Your answer {text[:QUOTED_CHARS]} was of no use: {fault} Answer again."
                asked = question._replace(text=f"{question.text}\n\n{note}")

    async def _reply(self, question: Question) -> str:
        model = self.model
        model.require()
        reply = await self._complete(question, model.max_tokens)
        await self._require_whole_prompt(question, reply)
        if reply.ending == "length" and reply.has_thought:  # asking again in the same way would end the same way
            if model.settings.max_tokens is None and reply.max_tokens == model.max_tokens < limits.REASONING_TOKENS:
                reply = await self._complete(question, limits.REASONING_TOKENS)
                model.max_tokens = limits.REASONING_TOKENS
            if reply.ending == "length":
                cause = f"The model used up its {reply.max_tokens:,} tokens on reasoning, before it had answered."
                hint = "Raise SCENEPORT_MODEL_MAX_TOKENS, or have the endpoint reason less."
                raise SceneportError("model_error", cause, hint)
        if reply.refusal or reply.ending == "content_filter":
            cause = f"The model refused to answer: {str(reply.refusal or 'its content filter stopped it.')[:500]}"
            raise SceneportError("model_error", cause, OTHER_WORDS)
        if reply.ending == "length":
            raise Unusable(f"It was cut off after {reply.max_tokens:,} tokens.")
        return reply.text

    async def _require_whole_prompt(self, question: Question, reply: Completion) -> None:
        """Ollama drops the start of a prompt that is too long, and answers as if nothing were wrong."""
        is_cut = reply.read_less_than(question.whole_text)
        if not is_cut and reply.fills_a_likely_context:  # by chance, if a longer prompt counts as longer
            longer = await self._complete(question._replace(text=question.text + _PADDING), self.model.max_tokens)
            is_cut = longer.prompt_tokens <= reply.prompt_tokens
        if is_cut:
            cause = f"The endpoint read only {reply.prompt_tokens:,} tokens of the prompt, and dropped the rest."
            raise SceneportError("model_error", cause, LARGER_CONTEXT)

    async def _complete(self, question: Question, max_tokens: int) -> Completion:
        try:
            with anyio.fail_after(self._deadline - time.monotonic()):
                reply = await self.model.complete(question, max_tokens)
        except TimeoutError:
            raise self._too_late() from None
        self.usage["model_calls"] += 1
        self.usage["prompt_tokens"] += reply.prompt_tokens
        self.usage["completion_tokens"] += reply.completion_tokens
        return reply
