"""What an endpoint takes. No API tells, so a request asks for everything, and then for less after each refusal."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ..core.tools import Image
from .settings import ModelSettings


class Question(NamedTuple):
    rules: str
    text: str
    schema: dict[str, Any]  # of the answer. The rules describe it too, for endpoints that cannot enforce it
    picture: Image | None = None


@dataclass(frozen=True)
class Dialect:
    images: bool = True
    structure: str | None = "json_schema"
    temperature: bool = True
    length_key: str = "max_tokens"

    def request(self, model: ModelSettings, question: Question) -> dict[str, Any]:
        content: Any = question.text
        if self.images and (picture := question.picture):
            image = {"url": f"data:{picture.mime_type};base64,{picture.base64}"}
            content = [{"type": "text", "text": content}, {"type": "image_url", "image_url": image}]
        messages = [{"role": "system", "content": question.rules}, {"role": "user", "content": content}]
        request = {"model": model.name, "messages": messages, self.length_key: model.max_tokens}
        if self.temperature:
            request["temperature"] = 0
        if self.structure:
            schema = {"json_schema": {"name": "answer", "schema": question.schema}}
            request["response_format"] = {"type": self.structure, **(schema if self.structure in schema else {})}
        return request

    def plainer(self, complaint: str, question: Question) -> Dialect | None:
        """A simpler dialect, without the feature that the endpoint complains of, or else the likeliest one.

        None if none is left.
        """
        looser = replace(self, structure="json_object" if self.structure == "json_schema" else None)
        text_only = replace(self, images=False) if question.picture else self
        remedies = [
            (("image", "vision", "multimodal"), text_only),
            (("response_format", "schema", "grammar", "json"), looser),
            (("temperature",), replace(self, temperature=False)),
            (("max_completion_tokens",), replace(self, length_key="max_completion_tokens")),
        ]
        named = [remedy for words, remedy in remedies if any(word in complaint.lower() for word in words)]
        return next((remedy for remedy in [*named, text_only, looser] if remedy != self), None)
