"""Random writes in the production scene, each taken back. Blender's undo is where it is most apt to crash.

SHAKE_SEEDS sets the length of a run.
"""

import os
import random
from pathlib import Path

import pytest

from sceneport_agent import SceneportError

SEEDS = int(os.environ.get("SHAKE_SEEDS", 8))
RUNS = [
    (build, seed) for build, share in (("program", 1), ("wheel", 1), ("window", 8)) for seed in range(SEEDS // share)
]
BUILD = Path(__file__).with_name("production_scene.py").read_text()
OUTLINE = "{each.name: [each.parent, each.data, each.modifiers.keys(), each.users] for each in bpy.data.objects}"
OTHER_SCENE = """
window = bpy.context.window_manager.windows[0]
window.scene = next(each for each in bpy.data.scenes if each != window.scene)
"""
LISTS = {"object": "objects", "mesh": "meshes", "material": "materials", "collection": "collections"}
OPERATIONS = (
    {"op": "delete"},
    {"op": "delete", "children": True},
    {"op": "duplicate", "children": True},
    {"op": "parent", "parent": "Light"},
    {"op": "rename", "pattern": "$", "replacement": "_v2"},
    {"op": "set", "attribute": "visible", "value": False},
    {"op": "keyframe", "attribute": "scale", "frame": 3},
    {"op": "assign_material", "material": "Spare"},
)
SCRIPTS = (
    "for each in chosen: bpy.data.objects.remove(each)",
    "bpy.data.batch_remove({each.data for each in chosen if each.data})",
    "bpy.data.batch_remove(chosen); bpy.data.orphans_purge(do_recursive=True)",
    "for each in chosen: each.modifiers.clear(); each.constraints.clear(); each.animation_data_clear()",
)
REFUSALS = ("invalid_argument", "conflict", "not_found", "unsupported")


def a_write(blender, chance):
    kind = chance.choice(["object"] * 6 + list(LISTS))
    names = blender.read(f"[each.name_full for each in bpy.data.{LISTS[kind]}]")
    chosen = chance.sample(names, min(len(names), chance.choice([1, 1, 3, 99])))
    if kind == "object" and chance.random() < 0.3:
        code = f"chosen = [bpy.data.objects[name] for name in {chosen!r}]\n{chance.choice(SCRIPTS)}"
        return blender.dcc.execute_dcc_script, code
    operation = chance.choice(OPERATIONS if kind == "object" else OPERATIONS[:3])
    return blender.dcc.edit_scene, [{"kind": kind, "name": name, **operation} for name in chosen]


@pytest.mark.parametrize(("any_blender", "seed"), RUNS, indirect=["any_blender"])
def test_every_write_is_taken_back_and_blender_lives(any_blender, seed):
    blender, chance, taken_back = any_blender, random.Random(seed), 0
    blender.artist(BUILD)
    outline, frames = blender.read(OUTLINE), iter(chance.sample(range(2, 30), 12))
    for _ in range(12):
        dice = chance.random()
        if dice < 0.15:
            blender.artist(OTHER_SCENE, push=False)
        if dice < 0.5:
            blender.dcc.set_dcc_frame(next(frames))
        send, what = a_write(blender, chance)
        try:
            if send(what, dry_run=chance.random() < 0.5)["undoable"]:
                assert blender.dcc.undo_dcc()["not_restored"] == [], what
            taken_back += 1
        except SceneportError as error:
            assert (error.code in REFUSALS, error.rolled_back) == (True, True), f"{what}: {error.to_dict()}"
        assert blender.read(OUTLINE) == outline, what
    assert taken_back
