"""Adding to an answer why the open scene may not behave as its author saw it."""

from __future__ import annotations

from typing import Any, Mapping

from ..hosts.interfaces.host import Host

_OVERVIEWS = ("get_dcc_status", "get_dcc_context", "get_dcc_scene_info")
_OF_EVALUATED_VALUES = (
    *("query_scene", "describe_object", "query_dcc", "capture_viewport"),
    *("edit_scene", "execute_dcc_command", "execute_dcc_script"),
)


def with_scene_warnings(host: Host, operation: str, answer: Mapping[str, Any]) -> Mapping[str, Any]:
    """Call it on the main thread. Only the overviews tell of mere suspicions, which most old files would raise."""
    if operation not in _OVERVIEWS + _OF_EVALUATED_VALUES:
        return answer
    warnings = host.scene_warnings(suspicions=operation in _OVERVIEWS)
    return {**answer, "warnings": [*answer.get("warnings", ()), *warnings]} if warnings else answer
