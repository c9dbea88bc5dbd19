"""The scene at a glance."""

from __future__ import annotations

import functools
from typing import Any, cast

from ..access import Access
from ..dispatch.call import Call
from ..dispatch.registry import operation
from ..errors import SceneportError
from ..hosts.interfaces.host import Host
from ..query import outside_files
from ..query.rows import counted
from ..results.reading import SceneInfo


@operation(Access.READ, example='dcc.get_dcc_scene_info()["counts_by_type"]')
def get_dcc_scene_info(call: Call) -> SceneInfo:
    """Counts, units, missing files."""
    info = call.host.scene_info()
    return cast(SceneInfo, {"object_count": sum(info["counts_by_type"].values()), **info, **_files(call.host)})


def _files(host: Host) -> dict[str, Any]:
    try:
        uses = list(host.inspector.files())
    except SceneportError as error:
        if error.code != "unsupported":
            raise
        return {}  # empty lists would claim that nothing is missing
    exists = functools.lru_cache(None)(outside_files.exists)
    missing = [use for use in uses if not exists(use.path)]
    return {
        "linked_files": [
            {"name": use.name, "path": use.path, "missing": not exists(use.path)} for use in uses if use.linked
        ],
        "missing_file_count": len(missing),
        "missing_files": [
            {"kind": use.kind, "name": use.name, "path": use.path, **counted("users", use.users())} for use in missing
        ],
    }
