"""Where the artist is: file, selection and time."""

from __future__ import annotations

import math
from typing import cast

from ..access import Access
from ..declarations.fields import optional, required
from ..declarations.values import NUMBER, TEXT, list_of, one_of
from ..dispatch.call import Call
from ..dispatch.registry import operation
from ..errors import SceneportError
from ..hosts.interfaces.host import unkeyed_warning
from ..query.names import resolve_objects
from ..results.context import Context, Frame, Selection, Status, Timeline
from ..rules import rulebook


@operation(Access.READ, is_tool=False, example='dcc.get_dcc_status()["warnings"]')
def get_dcc_status(call: Call) -> Status:
    """The cheapest proof that the main thread takes calls, with what went wrong when the agent started."""
    return {"scene_path": call.host.scene_path(), "warnings": list(call.start_warnings)}


@operation(Access.READ, example='dcc.get_dcc_context()["selected_objects"]')
def get_dcc_context(call: Call) -> Context:
    """Start here: host, file, selection, frame.

    It also gives the mode and the revision.
    """
    host = call.host
    selection = _selection(host.selection())
    context: Context = {
        "instance": call.instance.record.id,
        "dcc_type": host.dcc_type,
        "dcc_version": host.version,
        "scene_path": host.scene_path(),
        "project_path": host.project_path(),
        "modified": call.scene_file.is_modified(),
        "mode": host.mode(),
        "selected_objects": selection["selected_objects"],
        "selected_count": selection["selected_count"],
        "current_frame": host.timeline().current_frame,
        "revision": call.tracker.current_revision(),
    }
    try:
        rules = rulebook.in_force()
        if rules:
            context["rules"] = dict(rules.as_written)
    except SceneportError as error:
        context["rules"] = {"error": error.message}
    return context


@operation(Access.READ, example='dcc.get_dcc_timeline()["fps"]')
def get_dcc_timeline(call: Call) -> Timeline:
    """Frame, range and fps."""
    return cast(Timeline, dict(call.host.timeline()._asdict()))


@operation(Access.EDIT, example="dcc.set_dcc_frame(24)", planner_fields=("frame",))
def set_dcc_frame(call: Call, frame: float = required(NUMBER, "Go here. It may be a fraction.")) -> Frame:
    """Move the playhead."""
    call.transactions.wait_for_artist()
    host = call.host
    if math.isclose(frame, host.timeline().current_frame, abs_tol=1e-6):  # going there again would drop an unkeyed pose
        return {"current_frame": host.timeline().current_frame}
    unkeyed = host.unkeyed_values()
    host.set_frame(frame)
    answer = Frame(current_frame=host.timeline().current_frame)
    if unkeyed:
        answer["warnings"] = [unkeyed_warning(unkeyed)]
    return answer


@operation(Access.EDIT, example='dcc.set_dcc_selection(["Cube", "Light"])', planner_fields=("objects", "mode"))
def set_dcc_selection(
    call: Call,
    objects: list[str] = required(list_of(TEXT), "Their names. The last becomes the active object."),
    mode: str = optional(one_of("replace", "add", "remove"), "How.", "replace"),
) -> Selection:
    """Select objects.

    One unknown name changes nothing.
    """
    call.transactions.wait_for_artist()
    named = dict.fromkeys(resolve_objects(call.host, objects))
    kept = [] if mode == "replace" else [name for name in call.host.selection() if name not in named]
    call.host.select(kept if mode == "remove" else [*kept, *named])
    return _selection(call.host.selection())


def _selection(names: list[str]) -> Selection:
    return {"selected_objects": names, "selected_count": len(names)}
