"""Comparing two files, and what a studio's rules add to an edit.

Each object has a mesh of its own. The second file has a hundredth of them moved, and in one case as many renamed. The
floor of a comparison is opening both files in a warm Blender. The rules lock a collection with a tenth of them,
and use every other rule too. SCENEPORT_BENCH_OBJECTS sets other sizes, such as 100,1000.
"""

import itertools
import json
import os
import tempfile
from pathlib import Path

from tests.support.blender import headless_blender

from . import Row, at_most_times, side_by_side
from .sampling import milliseconds

COUNTS = [int(each) for each in os.environ.get("SCENEPORT_BENCH_OBJECTS", "1000,10000").split(",")]
RULES = {
    "format": 1,
    "locked": [{"name": "Camera"}, {"collection": "Published"}],
    "names": {"mesh": "geo_*"},
    "max_deleted": 50,
    "max_faces": 2_000_000,
}
FILES = """
def save(name):
    bpy.ops.wm.save_as_mainfile(filepath=f"{{folder}}/{{name}}.blend", copy=True)
folder, published = {folder!r}, bpy.data.collections.new("Published")
bpy.context.scene.collection.children.link(published)
made = []
for number in range({count}):
    mesh = bpy.data.meshes.new(f"mesh_{{number:05}}")
    mesh.from_pydata([(0, 0, 0), (1, 0, 0), (1, 1, number), (0, 1, 0)], [], [(0, 1, 2, 3)])
    made.append(bpy.data.objects.new(f"geo_{{number:05}}", mesh))
    (published if number % 10 == 9 else bpy.data.collections["Collection"]).objects.link(made[-1])
save("first")
for each in made[::100]:
    each.location.z = 1
save("moved")
for each in made[1::100]:
    each.name += "_new"
save("renamed")
"""


def run():
    for count in COUNTS:
        with tempfile.TemporaryDirectory() as folder, headless_blender() as blender:
            blender.read(FILES.format(folder=folder, count=count))
            yield edit_under_rules(blender, Path(folder), count)
            yield from comparisons(blender.dcc, Path(folder), count)


def comparisons(dcc, folder, count):
    first, moved, renamed = (str(folder / f"{name}.blend") for name in ("first", "moved", "renamed"))
    plain, with_renames, floor = side_by_side(
        lambda: milliseconds(lambda: dcc.compare_scenes(first, moved)),
        lambda: milliseconds(lambda: dcc.compare_scenes(first, renamed)),
        lambda: milliseconds(lambda: [dcc.open_dcc_scene(each) for each in (first, moved)]),
        rounds=3 if count <= 1000 else 1,
        warm_up=1 if count <= 1000 else 0,
    )
    for work, ours in (("Compare two files", plain), ("Compare two files with renames", with_renames)):
        yield Row(f"{work}, {count:,} objects", ours, "opening both", floor, at_most_times(1.5))


def edit_under_rules(blender, folder, count):
    (folder / "rules.json").write_text(json.dumps(RULES))
    heights = itertools.count()

    def move():
        blender.dcc.edit_scene([{"op": "transform", "name": "geo_00000", "location": [0, 0, next(heights)]}])

    def moves(rules):
        blender.read(f"import os; os.environ['SCENEPORT_RULES'] = {rules!r}")
        move()  # the first write after a script looks at the whole scene, with or without rules
        return [milliseconds(move) for _ in range(8)]

    ours, floor = side_by_side(lambda: moves(str(folder / "rules.json")), lambda: moves(""), rounds=3)
    ours, floor = (list(itertools.chain(*each)) for each in (ours, floor))
    return Row(f"Move one object under rules, {count:,} objects", ours, "without rules", floor, at_most_times(1.1))
