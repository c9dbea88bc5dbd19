"""What an endpoint takes. No API tells, so a request asks for everything, and then for less after each refusal."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from ..core.tools import Image

_BOUNDS = (
    *("minLength", "maxLength", "minItems", "maxItems", "uniqueItems"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "default"),
)
_NAMED_SCHEMAS = ("properties", "$defs", "definitions")
_NO_SCHEMAS_AT_ALL = re.compile(
    r"(response_format|json_schema)\W*( type)?( is)? (not supported|unsupported|unavailable|enabled only)"
    r"|(not support|unsupported parameter|unknown (parameter|field))\W+(response_format|json_schema)(?![.\w])",
    re.IGNORECASE,
)
_ONLY_STRICT = re.compile(r"strict\W+(field required|input should be|is required|must be)", re.IGNORECASE)
_OF_IMAGES = re.compile(r"image|\bvision|multi-?modal", re.IGNORECASE)


class Question(NamedTuple):
    rules: str
    text: str
    schema: dict[str, Any]  # of the answer. The rules describe it too, for endpoints that cannot enforce it
    picture: Image | None = None
    examples: Sequence[tuple[str, str]] = ()  # questions with their answers, which teach a small model more than rules

    @property
    def whole_text(self) -> str:
        return "\n".join([self.rules, *(text for example in self.examples for text in example), self.text])


@dataclass(frozen=True)
class Dialect:
    images: bool = True
    # "strict" is for an endpoint that takes a schema only in strict mode, which allows fewer keywords.
    structure: Literal["json_schema", "strict", "json_object"] | None = "json_schema"
    temperature: bool = True
    system_role: bool = True
    length_key: str = "max_tokens"

    def request(self, model: str, max_tokens: int, question: Question) -> dict[str, Any]:
        content: Any = question.text
        if self.images and (picture := question.picture):
            image = {"url": f"data:{picture.mime_type};base64,{picture.base64}"}
            content = [{"type": "text", "text": content}, {"type": "image_url", "image_url": image}]
        rules = question.rules
        if self.structure == "json_object" and "json" not in rules.lower():  # that mode is refused without the word
            rules += "\nAnswer in JSON."
        messages = [{"role": "system", "content": rules}] if self.system_role else []
        for asked, answered in [*([] if self.system_role else [(rules, "Understood.")]), *question.examples]:
            messages += [{"role": "user", "content": asked}, {"role": "assistant", "content": answered}]
        messages.append({"role": "user", "content": content})
        request = {"model": model, "messages": messages, self.length_key: max_tokens}
        if self.temperature:
            request["temperature"] = 0
        if self.structure == "json_object":
            request["response_format"] = {"type": "json_object"}
        elif self.structure:
            schema = _for_strict_mode(question.schema) if self.structure == "strict" else question.schema
            strict = {"strict": True} if self.structure == "strict" or _is_closed(schema) else {}
            named = {"name": "answer", "schema": schema, **strict}
            request["response_format"] = {"type": "json_schema", "json_schema": named}
        return request

    def plainer(self, complaint: str, question: Question) -> Dialect | None:
        """A simpler dialect, without the feature that the endpoint complains of, or else the likeliest one.

        None if none is left.
        """
        looser = replace(self, structure=None if self.structure in ("json_object", None) else "json_object")
        text_only = replace(self, images=False) if question.picture else self
        strict = replace(self, structure="strict") if self.structure == "json_schema" else self
        remedies = [
            (_OF_IMAGES.pattern, text_only),
            ("temperature", replace(self, temperature=False)),
            ("max_completion_tokens", replace(self, length_key="max_completion_tokens")),
            (r"system (role|message)|support 'system'|developer instruction", replace(self, system_role=False)),
            ("|".join([r"\bstrict", "additionalProperties", *_BOUNDS]), strict),
            ("response_format|schema|grammar|json", looser),
        ]
        named = [remedy for words, remedy in remedies if re.search(words, complaint, re.IGNORECASE)]
        return next((remedy for remedy in [*named, text_only, looser] if remedy != self), None)

    def after(self, accepted: Dialect, refused: Sequence[tuple[Dialect, str]]) -> Dialect:
        """The dialect for later questions, given those that were refused for this one, each with the complaint.

        Each question has its own schema, so one that was refused says nothing of theirs. Nor does a wrong guess last.
        """
        of_schemas = [said for tried, said in refused if tried.structure in ("json_schema", "strict")]
        structure = self.structure
        if any(map(_ONLY_STRICT.search, of_schemas)):
            structure = "strict"
        elif structure == "json_object" or any(map(_NO_SCHEMAS_AT_ALL.search, of_schemas)):
            structure = accepted.structure
        was_the_image = any(_OF_IMAGES.search(said) for _, said in refused) or bool(refused and refused[-1][0].images)
        return replace(accepted, structure=structure, images=self.images and (accepted.images or not was_the_image))


def _parts(schema: Any) -> Iterator[dict[str, Any]]:
    if isinstance(schema, dict):
        yield schema
        named = [each for key in _NAMED_SCHEMAS for each in schema.get(key, {}).values()]
        for part in [*named, *schema.get("anyOf", ()), *([schema["items"]] if "items" in schema else [])]:
            yield from _parts(part)


def _is_closed(schema: dict[str, Any]) -> bool:
    """Whether OpenAI's strict mode takes it: every value has a type, and every object requires just its members."""
    return all(
        part.get("additionalProperties") is False and set(part.get("required", ())) == set(part.get("properties", ()))
        if part.get("type") == "object"
        else bool(part.keys() & {"type", "anyOf", "$ref"}) and (part.get("type") != "array" or "items" in part)
        for part in _parts(schema)
    )


def _for_strict_mode(schema: Any) -> Any:
    """Without bounds, which are checked in the answer anyway, and with no members but those that it lists."""
    if not isinstance(schema, dict):
        return schema
    kept = {key: value for key, value in schema.items() if key not in _BOUNDS}
    for key in kept.keys() & _NAMED_SCHEMAS:
        kept[key] = {name: _for_strict_mode(each) for name, each in kept[key].items()}
    if "anyOf" in kept:
        kept["anyOf"] = [_for_strict_mode(each) for each in kept["anyOf"]]
    if "items" in kept:
        kept["items"] = _for_strict_mode(kept["items"])
    return {"additionalProperties": False, **kept} if "properties" in kept else kept
