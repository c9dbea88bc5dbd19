"""Asking the person a yes-or-no question through the MCP client.

Before revision 2026-07-28 the server sends a request and waits. From then on, the tool call ends with the question,
and the client repeats the call with the answer and with a state that we signed.
"""

from __future__ import annotations

import hmac
import json
import os
from collections.abc import Mapping
from typing import Any

from mcp import MCPError, types
from mcp.server import ServerRequestContext

from sceneport_agent import SceneportError

from ..core.tools import AwaitingPerson, Question

_ASKS_BY_RESULT_FROM = "2026-07-28"
_KEY = os.urandom(32)
_FORM = {
    "type": "object",
    "properties": {"approve": {"type": "boolean", "title": "Approve", "description": "Run this call once."}},
    "required": ["approve"],
}


class Elicitation:
    """The `Person` of one tool call."""

    def __init__(self, context: ServerRequestContext[Any, Any], params: types.CallToolRequestParams) -> None:
        self._context = context
        self._params = params

    async def confirm(self, question: Question) -> bool | None:
        session = self._context.session
        if session.protocol_version >= _ASKS_BY_RESULT_FROM:
            raise AwaitingPerson(question)
        try:
            return _verdict(await session.elicit_form(question.message, _FORM, self._context.request_id))
        except MCPError:
            return None

    def subject_answered(self, arguments: Mapping[str, Any]) -> Mapping[str, Any] | None:
        if self._params.request_state is None:
            return None
        signature, _, subject = self._params.request_state.partition(" ")
        if not hmac.compare_digest(signature.encode(), _signature(subject, arguments).encode()):
            cause = "This answer is not to a question about these arguments, so nothing was run."
            raise SceneportError("denied", cause, "Call request_approval anew.")
        answered: dict[str, Any] = json.loads(subject)
        return answered

    def answer(self) -> bool | None:
        response = (self._params.input_responses or {}).get("approval")
        return _verdict(response) if isinstance(response, types.ElicitResult) else None


def person_behind(context: ServerRequestContext[Any, Any], params: types.CallToolRequestParams) -> Elicitation | None:
    """None if the client shows no forms. One that names no mode shows them."""
    session = context.session
    offered = session.client_capabilities.elicitation if session.client_capabilities else None
    has_forms = offered is not None and (offered.form is not None or offered.url is None)
    can_be_asked = session.protocol_version >= _ASKS_BY_RESULT_FROM or session.can_send_request
    return Elicitation(context, params) if has_forms and can_be_asked else None


def as_result(question: Question) -> types.InputRequiredResult:
    subject = json.dumps(question.subject)
    form = types.ElicitRequest(params=types.ElicitRequestFormParams(message=question.message, requested_schema=_FORM))
    state = f"{_signature(subject, question.arguments)} {subject}"
    return types.InputRequiredResult(input_requests={"approval": form}, request_state=state)


def _signature(subject: str, arguments: Mapping[str, Any]) -> str:
    return hmac.new(_KEY, json.dumps([subject, arguments], sort_keys=True).encode(), "sha256").hexdigest()


def _verdict(result: types.ElicitResult) -> bool | None:
    """None where the form was only dismissed."""
    if result.action == "cancel":
        return None
    return result.action == "accept" and (result.content or {}).get("approve") is True
