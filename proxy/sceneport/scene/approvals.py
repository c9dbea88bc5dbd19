"""request_approval for a client that can ask the person itself."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import anyio
import anyio.to_thread

from sceneport_agent import Client, SceneportError
from sceneport_agent.limits import APPROVAL_S, DEFAULT_TIMEOUT_S
from sceneport_agent.transport.records import Record

from ..core.tools import Answer, Call, Handler, Question
from ..instances import Instances

_GLANCE_S = 0.25


def asking_in_the_client(in_the_host: Handler) -> Handler:
    """Where the client cannot ask, or the person dismisses its form, the request waits in the host instead."""

    async def run(call: Call, given: Any) -> Mapping[str, Any] | Answer:
        if call.person is None:
            return await in_the_host(call, given)
        profile, started = call.session.profile, anyio.current_time()
        instances = call.session.part(Instances)
        asked = given.model_dump(include={"tool", "arguments", "reason"})
        earlier = call.person.subject_answered(asked)
        if earlier:
            record, approval_id = instances.find(earlier["instance"]), earlier["approval_id"]
            approved = call.person.answer()
        else:
            record = await instances.record(given.instance)
            request = await instances.ask("open_approval", asked, instance=record)
            approval_id, approved = request["approval_id"], None
            subject = {"instance": record.id, "approval_id": approval_id}
            with anyio.move_on_after(profile.wait(given.timeout or APPROVAL_S)):
                approved = await call.person.confirm(Question(_message(record, request), subject, asked))
        if approved is not None:
            await anyio.to_thread.run_sync(_pass_on, record, approval_id, approved)
        wait = (given.timeout or DEFAULT_TIMEOUT_S) if approved else _GLANCE_S
        wait = profile.wait(wait, spent=anyio.current_time() - started)
        return await instances.ask("get_approval", {"approval_id": approval_id}, instance=record, timeout=wait)

    return run


def _message(record: Record, request: Mapping[str, Any]) -> str:
    scene = request["scene_path"] or "an unsaved scene"
    return "\n".join(
        [
            f"Allow this one call in {record.dcc_type.title()} ({scene})? It can run code and change files.",
            f"The assistant's reason: {request['reason']}",
            "",
            *request["call"],
        ]
    )


def _pass_on(record: Record, approval_id: str, approved: bool) -> None:
    """On a connection of the person's own, since the assistant's may not answer."""
    try:
        with Client(record, name="the MCP client's form") as person:
            person.call("answer_approval", approval_id, approved, by="the MCP client")
    except SceneportError as error:
        if error.code != "conflict":  # it was answered elsewhere first, and that answer stands
            raise
