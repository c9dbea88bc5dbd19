"""The sceneport:// resources."""

from collections.abc import Mapping
from typing import Any

import anyio.to_thread

from sceneport_agent.transactions import audit
from sceneport_agent.transport.records import Record

from ..core import gate
from ..core.tools import Call, Resource
from ..instances import Instances
from ..instances.listing import visible_records

_AUDIT_ENTRIES = 50
_POLL_TIMEOUT_S = 2.0


async def _instances(call: Call) -> Mapping[str, Any]:
    return (await gate.invoke(call, "list_dcc_instances")).data


async def _instances_version(call: Call) -> object:
    """From the records alone, so that watching disturbs no host."""
    return [(record.id, record.scene_path) for record in visible_records(call.session.settings.only_dcc)]


async def _scene(call: Call, instance: str) -> Mapping[str, Any]:
    instances, record = await _without_connecting(call, instance)
    context = await instances.ask("get_dcc_context", instance=record)
    return {**context, **await instances.ask("get_dcc_scene_info", instance=record)}


async def _scene_version(call: Call, instance: str) -> object:
    instances, record = await _without_connecting(call, instance)
    return await instances.ask("get_scene_revision", instance=record, timeout=_POLL_TIMEOUT_S)


async def _without_connecting(call: Call, instance: str) -> tuple[Instances, Record]:
    """A client reads and watches resources behind its model's back, so that must never move the model's work."""
    instances = call.session.part(Instances)
    await instances.settled()
    return instances, instances.find(instance)


async def _audit(call: Call) -> Mapping[str, Any]:
    """Newest first, so that a cut answer loses the oldest."""
    return {"entries": (await anyio.to_thread.run_sync(audit.read_entries, _AUDIT_ENTRIES))[::-1]}


RESOURCES = [
    Resource("sceneport://instances", "The running hosts.", _instances, version=_instances_version),
    Resource(
        "sceneport://scene/{instance}",
        "A host's context and scene summary. Subscribe to hear when its revision moves.",
        _scene,
        version=_scene_version,
    ),
    Resource("sceneport://audit", "The latest writes by any client, newest first.", _audit),
]
