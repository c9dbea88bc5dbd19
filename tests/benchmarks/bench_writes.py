"""Transactions: an edit, a cancel, and a long list.

The Python client drives a headless Blender. Each scene is that many cubes on one mesh. An edit moves one of them, back
to back, with nobody else at work; its floor is the same move and one `undo_push`, timed inside Blender. A cancel runs
from sending `cancel_job` to the moment at which the exception reaches `while True`. The long lists run in the scene of
10,000 objects, or, where they create objects, in the factory scene.
"""

import time
from concurrent.futures import ThreadPoolExecutor

from sceneport_agent.transactions import audit
from tests.support.blender import headless_blender
from tests.support.waiting import wait_until

from . import Row, at_most, at_most_times, side_by_side
from .rows import Target
from .sampling import milliseconds

FILL = """
mesh, link = bpy.data.meshes["Cube"], bpy.context.collection.objects.link
for n in range({count}):
    link(bpy.data.objects.new(f"o{{n:05}}", mesh))
"""
OWN_EDIT = """
import time
started = time.perf_counter()
bpy.data.objects["Cube"].location.x += 1
bpy.ops.ed.undo_push()
(time.perf_counter() - started) * 1000
"""
SPIN = "import time\ntry:\n    print('go')\n    while True: pass\nfinally:\n    print(time.time())"
PUSH_AND_A_HALF = Target("at most 1.5× + 3 ms", lambda ours, floor: ours <= 1.5 * floor + 3)


def run():
    with headless_blender() as blender:
        yield cancel(blender)
        for count in (100, 10_000):
            blender.dcc.open_dcc_scene()
            blender.read(FILL.format(count=count))
            yield from one_object(blender, count)
        yield long_list(
            blender, "moves", lambda n, turn: {"op": "transform", "name": f"o{n:05}", "location": [turn] * 3}
        )
        yield long_list(blender, "creates", lambda n, _: {"op": "create", "type": "empty", "name": f"e{n:05}"}, True)


def one_object(blender, count):
    turns = iter(range(1, 10**6))

    def edit():
        return blender.dcc.edit_scene([{"op": "transform", "name": "Cube", "location": [next(turns), 0, 0]}])

    def script():
        return blender.dcc.execute_dcc_script("bpy.data.objects['Cube'].location.x += 1")

    edits, scripts, floor = side_by_side(
        lambda: milliseconds(edit),
        lambda: milliseconds(script),
        lambda: blender.read(OWN_EDIT),
        rounds=3,
        burst=40 if count < 1000 else 10,
    )
    yield Row(f"one-object `edit_scene`, {count:,} objects", edits, "move and undo push", floor, PUSH_AND_A_HALF)
    yield Row(f"the same as a script, {count:,} objects", scripts, "move and undo push", floor, PUSH_AND_A_HALF)


def cancel(blender):
    def once():
        with ThreadPoolExecutor(1) as pool:
            pool.submit(blender.dcc.execute_dcc_script, SPIN)
            (entry,) = wait_until(lambda: [each for each in audit.read_entries(1) if each["outcome"] == "running"])
            wait_until(lambda: blender.dcc.get_job(entry["job_id"], timeout=0.01).get("output"))
            sent = time.time()
            stopped = float(blender.dcc.cancel_job(entry["job_id"])["output"].split()[1])
        return (stopped - sent) * 1000

    return Row("cancel of a Python loop", [once() for _ in range(20)], target=at_most(100))


def long_list(blender, what, operation, from_empty=False):
    turns = iter(range(1, 100))

    def measure(count):
        if from_empty:
            blender.dcc.open_dcc_scene()
        turn = next(turns)
        operations = [operation(n, turn) for n in range(count)]
        return milliseconds(lambda: blender.dcc.edit_scene(operations))

    long, short = side_by_side(lambda: measure(10_000), lambda: measure(1_000), rounds=3, warm_up=0)
    return Row(f"`edit_scene` of 10,000 {what}", long, f"1,000 {what}", short, at_most_times(15))
