"""Where the artist is: file, selection and time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..access import Access
from ..query.names import resolve_objects
from .registry import Call, operation

if TYPE_CHECKING:
    from typing import Literal


@operation(Access.READ)
def get_dcc_status(call: Call) -> dict[str, Any]:
    """The cheapest proof that the main thread takes calls."""
    return {"scene_path": call.host.scene_path(), "warnings": list(call.agent.warnings)}


@operation(Access.READ)
def get_dcc_context(call: Call) -> dict[str, Any]:
    host = call.host
    return {
        "instance": call.agent.record.id,
        "dcc_type": host.dcc_type,
        "dcc_version": host.version,
        "scene_path": host.scene_path(),
        "project_path": host.project_path(),
        "modified": call.agent.transactions.scene_is_modified(),
        "mode": host.mode(),
        **_selection(host.selection()),
        "current_frame": host.timeline().current_frame,
        "revision": call.agent.tracker.current_revision(),
    }


@operation(Access.READ)
def get_dcc_timeline(call: Call) -> dict[str, Any]:
    return dict(call.host.timeline()._asdict())


@operation(Access.EDIT)
def set_dcc_frame(call: Call, frame: float) -> dict[str, Any]:
    call.agent.transactions.wait_for_artist()
    call.host.set_frame(frame)
    return {"current_frame": call.host.timeline().current_frame}


@operation(Access.EDIT)
def set_dcc_selection(
    call: Call, objects: list[str], mode: Literal["replace", "add", "remove"] = "replace"
) -> dict[str, Any]:
    call.agent.transactions.wait_for_artist()
    named = dict.fromkeys(resolve_objects(call.host, objects))
    kept = [] if mode == "replace" else [name for name in call.host.selection() if name not in named]
    call.host.select(kept if mode == "remove" else [*kept, *named])
    return _selection(call.host.selection())


def _selection(names: list[str]) -> dict[str, Any]:
    return {"selected_objects": names, "selected_count": len(names)}
