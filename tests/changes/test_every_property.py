"""Every writable property of every kind of data moves the revision, shows in the diff, and comes back with an undo.

With SCENEPORT_FULL_SWEEP=1 each change is undone by itself, which takes minutes. Otherwise each family's are undone
together.
"""

import os
from pathlib import Path

import pytest

# The fewest properties that each family must change, so that a sweep which finds nothing fails.
FAMILIES = {
    "settings": 1000,
    "kinds": 700,
    "meshes": 15,
    "modifiers": 1100,
    "constraints": 250,
    "physics": 550,
    "animation": 200,
    "nodes": 400,
}
SWEEP = """
import runpy
sweep, specimens = (runpy.run_path({folder!r} + name) for name in ("/sweep.py", "/specimens.py"))
sweep["sweep"](specimens[{family!r}], {family!r} == "settings", {undo_each})
"""


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("release", ["blender", "newest"])
def test_every_property_is_seen_and_undone(request, release, family):
    undo_each = bool(os.environ.get("SCENEPORT_FULL_SWEEP"))
    code = SWEEP.format(folder=str(Path(__file__).parent), family=family, undo_each=undo_each)
    dcc = request.getfixturevalue(release).dcc
    found = dcc.execute_dcc_script(code, read_only=True, timeout=600)["result"]
    assert (found["unseen"], found["not_undone"]) == ([], [])
    assert len(found["changed"]) >= FAMILIES[family]
