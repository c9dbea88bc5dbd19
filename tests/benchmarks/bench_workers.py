"""Proposals, renders and exports in a worker, on the installed Blender without a window.

The main thread's time is its CPU time, read in the host before and after the call, on a scene of 10,000 objects that
has just been changed. A render is the default scene at 640 by 360 with 16 samples in Cycles, and an export is the large
scene as OBJ. Plain `blender -b` opens the same saved file and does the same. A cold worker has to start first, and a
warm one has not. Each is one run.
"""

import subprocess
import tempfile
import threading
import time
from pathlib import Path

from tests.support.blender import headless_blender
from tests.support.programs import require_program

from .rows import Row, at_most_times

OBJECTS = 10_000
FILL = f"""
mesh = bpy.data.meshes['Cube']
for number in range({OBJECTS}):
    block = bpy.data.objects.new(f'Box {{number:05}}', mesh)
    block.location = number % 100 * 3, number // 100 * 3, 0
    bpy.context.collection.objects.link(block)
"""
CYCLES = """
scene = bpy.context.scene
scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = 'CYCLES', 16, False
scene.render.resolution_x, scene.render.resolution_y = 640, 360
"""
CLOCK = """
import sceneport_agent, time
class Clock:
    def now(self):
        return time.thread_time() * 1000
sceneport_agent.expose_api(Clock(), 'clock')
0
"""
SAVE_COPY = """
import time
started = time.thread_time()
bpy.ops.wm.save_as_mainfile(filepath={path!r}, copy=True)
(time.thread_time() - started) * 1000
"""
MOVE = [{"op": "transform", "name": "Box 00007", "location": [0, 0, 9]}]


def wall_time(action):
    started = time.perf_counter()
    action()
    return [(time.perf_counter() - started) * 1000]


def main_thread_time(blender, action):
    """The clock is read through a panel method, since a script would make the host look at the whole scene."""

    def clock():
        return blender.dcc.call("call_panel_api", "clock.now")["result"]

    before = clock()
    action()
    return [clock() - before]


def plain(scene, code):
    command = [require_program("blender"), "-b", "--factory-startup", scene, "--python-expr", f"import bpy; {code}"]
    return wall_time(lambda: subprocess.run(command, check=True, capture_output=True))


def proposals_and_exports(folder):
    with headless_blender() as blender:
        dcc = blender.dcc
        blender.artist(FILL)
        blender.read(CLOCK)
        dcc.save_dcc_scene(str(folder / "large.blend"))
        cold = wall_time(lambda: dcc.export_file(str(folder / "cold.obj")))
        warm = wall_time(lambda: dcc.export_file(str(folder / "warm.obj")))
        theirs = plain(folder / "large.blend", f"bpy.ops.wm.obj_export(filepath={str(folder / 'plain.obj')!r})")
        copy = [blender.read(SAVE_COPY.format(path=str(folder / "copy.blend"))) for _ in range(3)]
        dry_run = main_thread_time(blender, lambda: dcc.edit_scene(MOVE, dry_run=True))
        dcc.edit_scene([{"op": "transform", "name": "Box 00001", "location": [0, 0, 1]}])
        first = main_thread_time(blender, lambda: dcc.propose_edit(MOVE))
        second = main_thread_time(blender, lambda: dcc.propose_edit(MOVE))
    yield Row("a proposal holds the main thread", first, "writing a copy", copy, at_most_times(1.5))
    yield Row("a proposal holds the main thread", first, "a dry run", dry_run, at_most_times(0.2))
    yield Row("a second one, on the unchanged scene", second, "writing a copy", copy, at_most_times(0.2))
    yield Row("an export, cold", cold, "blender -b", theirs, at_most_times(1.2))
    yield Row("an export, warm", warm, "blender -b", theirs, at_most_times(1.2))


def renders(folder):
    with headless_blender() as blender:
        dcc = blender.dcc
        blender.artist(CYCLES)
        dcc.save_dcc_scene(str(folder / "small.blend"))
        cold = wall_time(lambda: dcc.render(str(folder / "cold.png")))
        warm = wall_time(lambda: dcc.render(str(folder / "warm.png")))
        picture = str(folder / "plain.png")
        code = f"bpy.context.scene.render.filepath = {picture!r}; bpy.ops.render.render(write_still=True)"
        theirs = plain(folder / "small.blend", code)
        idle = [wall_time(dcc.get_dcc_context)[0] for _ in range(300)]
        rendering = threading.Thread(target=dcc.render, args=[str(folder / "long.png")], kwargs={"samples": 64})
        rendering.start()
        during = []
        while rendering.is_alive():
            during += wall_time(dcc.get_dcc_context)
    yield Row("a render, cold", cold, "blender -b", theirs, at_most_times(1.2))
    yield Row("a render, warm", warm, "blender -b", theirs, at_most_times(1.2))
    yield Row("get_dcc_context during a render", during, "when idle", idle, at_most_times(3))


def run():
    with tempfile.TemporaryDirectory() as folder:
        yield from proposals_and_exports(Path(folder))
        yield from renders(Path(folder))
