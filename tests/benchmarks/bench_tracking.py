"""What revisions and diffs cost in huge scenes, and what values add to a write.

Times are CPU time of a headless Blender's main thread. One scene has 100,000 empties in 100 collections; the other
has 1,000 empties with 3,000 keys each. The calls of `get_dcc_context` are the first four after the scene is built, and
the slowest counts. A script adds the object. Its time is without that of the operator itself, which Blender needs
seconds for among 100,000 objects, and without the recovery checkpoint. Memory is what Python allocates for the first
revision. A write without values is the same `edit_scene` with the function that gives them replaced.
"""

import time
from pathlib import Path

import pytest

from tests.support.blender import headless_blender

from . import Row, at_most, at_most_times, side_by_side

OBJECTS = """
for group in range(100):
    collection = bpy.data.collections.new(f"c{group:03}")
    for n in range(1000):
        collection.objects.link(bpy.data.objects.new(f"e{group:03}{n:03}", None))
    bpy.context.scene.collection.children.link(collection)
"""
KEYS = """
import array
points = array.array("f", [value for frame in range(1000) for value in (frame, frame % 7)])
for n in range(1000):
    each = bpy.data.objects.new(f"k{n:04}", None)
    bpy.context.collection.objects.link(each)
    each.animation_data_create().action = action = bpy.data.actions.new(f"a{n:04}")
    for axis in range(3):
        keys = action.fcurves.new("location", index=axis).keyframe_points
        keys.add(1000)
        keys.foreach_set("co", points)
"""
TIMED = "import time; started = time.thread_time(); {}; (time.thread_time() - started) * 1000"
TIMED_OPERATOR = "bpy.ops.object.empty_add(); bpy.context.view_layer.update()"
MEMORY = """
import tracemalloc
from sceneport_agent.changes.tracker import Tracker
from sceneport_agent.hosts.blender.changes.watcher import BlenderWatcher
watcher = BlenderWatcher()
tracker = Tracker(watcher)
tracemalloc.start()
tracker.current_revision()
size = tracemalloc.get_traced_memory()[0] / 1e6
tracemalloc.stop()
tracker.forget()
watcher.notifications.stop()
size
"""
VALUES = """
from sceneport_agent.changes import delta
delta.real = getattr(delta, "real", delta.value_changes)
delta.value_changes = delta.real if {} else lambda before, after: []
"""


def run():
    with headless_blender() as blender:
        yield values(blender)
    for name, build in (("3 million keys", KEYS), ("100,000 objects", OBJECTS)):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("SCENEPORT_RECOVERY", "off")
            with headless_blender() as blender:
                yield from huge_scene(blender, name, build)


def read(blender, code):
    return blender.dcc.execute_dcc_script(code, read_only=True, timeout=600)["result"]


def cpu_time(blender, call):
    stat = Path(f"/proc/{blender.process.pid}/task/{blender.process.pid}/schedstat")
    started = int(stat.read_text().split()[0])
    call()
    return (int(stat.read_text().split()[0]) - started) / 1e6


def huge_scene(blender, name, build):
    read(blender, f"{build}\nbpy.context.view_layer.update()")
    pushes = [read(blender, TIMED.format("bpy.ops.ed.undo_push()")) for _ in range(5)][2:]
    if build is OBJECTS:
        yield Row(f"memory of tracking, {name}", [read(blender, MEMORY)], target=at_most(70), unit="MB")
    calls = []
    for _ in range(4):
        calls.append(cpu_time(blender, blender.dcc.get_dcc_context))
        time.sleep(0.3)  # so that each call reads a slice
    yield Row(f"slowest `get_dcc_context`, {name}", [max(calls)], "undo push", pushes, at_most_times(5))
    answers = []
    script = TIMED.format(TIMED_OPERATOR)
    wholes = [
        cpu_time(blender, lambda: answers.append(blender.dcc.execute_dcc_script(script, timeout=600))) for _ in range(3)
    ]
    ours = [whole - answer["result"] for whole, answer in zip(wholes, answers, strict=True)]
    yield Row(f"adding one object, {name}", ours, "undo push", pushes, at_most_times(10))


def values(blender):
    turns = iter(range(1, 10**6))

    def edits(with_values):
        read(blender, VALUES.format(with_values))

        def edit():
            turn = next(turns)
            move = {"op": "transform", "name": "Cube", "location": [turn, 0, 0], "rotation": [0, 0, turn]}
            blender.dcc.edit_scene([move, {"op": "set", "name": "Light", "attribute": "energy", "value": turn}])

        edit()
        return cpu_time(blender, lambda: [edit() for _ in range(20)]) / 20

    with_values, without = side_by_side(lambda: edits(True), lambda: edits(False), rounds=5)
    return Row("`edit_scene` with values", with_values, "without them", without, at_most_times(1.2))
