import random

import pytest

from tests.support.mcp_client import refused

BOX = """
graph = bpy.context.evaluated_depsgraph_get()
block = bpy.data.objects[{!r}].evaluated_get(graph)
axes = list(zip(*[block.matrix_world @ vertex.co for vertex in block.data.vertices]))
[list(map(min, axes)), list(map(max, axes))]
"""
# How far an object's own axis is from pointing at a place, and how far its x axis is from level.
MISS = """
from mathutils import Vector
world = bpy.data.objects[{!r}].matrix_world
turn = world.to_3x3()
[((turn @ Vector({})).normalized() - (Vector({}) - world.translation).normalized()).length, turn.col[0].normalized().z]
"""


def make(name, location, scale=(1, 1, 1), type="cube", **more):
    return {"op": "create", "type": type, "name": name, "location": list(location), "scale": list(scale), **more}


def drop(name, onto=None):
    return {"op": "drop", "onto": onto, **({"where": {"name": name}} if "*" in name else {"name": name})}


def bottom(blender, name):
    return blender.read(BOX.format(name))[0][2]


FLOOR = [make("Floor", (0, 0, 0.1), (9, 9, 1), "plane")]
TABLE = [
    *FLOOR,
    make("Table", (0, 0, 0), type="empty"),
    make("Top", (0, 0, 0.78), (1, 0.5, 0.02), parent="Table"),
    *(make(f"Leg{x}", (x, 0, 0.43), (0.05, 0.4, 0.33), parent="Table") for x in (-0.9, 0.9)),
]
BOWL = [
    make("Bowl", (0, 0, 1)),
    {"op": "edit_mesh", "name": "Bowl", "action": "inset", "faces": {"facing": "+z"}, "settings": {"thickness": 0.2}},
    {"op": "edit_mesh", "name": "Bowl", "action": "extrude", "settings": {"distance": -1.7}},
]
SMALL = (0.05, 0.05, 0.05)
CHAIR = [
    make("It", (0, -0.4, 0.2), (0.2, 0.2, 0.2)),
    make("Back", (0, -0.9, 2), (1, 0.1, 2), parent="It"),
]
RAIL = [make("Rail", (0, 0, 1), (3, 0.1, 0.1))]
# The scene, with the object "It"; what it is dropped onto; and the height of its lowest point afterwards.
DROPS = {
    "turned sphere on the ground": ([make("It", (0, 0, -4), type="sphere", rotation=[45, 35, 0])], None, 0),
    "cup from above": ([*TABLE, make("It", (0.3, 0, 3), SMALL)], None, 0.8),
    "cup sunk in the top": ([*TABLE, make("It", (0.3, 0, 0.79), SMALL, "cylinder")], None, 0.8),
    "cup from the floor": ([*TABLE, make("It", (0.3, 0, 0), SMALL)], "Table", 0.8),
    "cup through the table": ([*TABLE, make("It", (0.3, 0, 3), SMALL)], "Floor", 0.1),
    "chair under the table": ([*TABLE, *CHAIR], None, 0.1),
    "ball in a bowl": ([*BOWL, make("It", (0, 0, 5), (0.5, 0.5, 0.5), "sphere")], None, 0.3),
    "ball already in the bowl": ([*BOWL, make("It", (0, 0, 0.4), (0.5, 0.5, 0.5), "sphere")], "Bowl", 0.3),
    "inside a block": ([make("Block", (0, 0, 0)), make("It", (0, 0, 0), SMALL)], "Block", 1),
    "board on a spike": ([make("Spike", (0.2, 0.1, 1), type="cone"), make("It", (0, 0, 5), (3, 3, 0.1))], None, 2),
    "plank across a rail": ([*RAIL, make("It", (0.7, 0.4, 4), (0.1, 3, 0.1))], None, 1.1),
    "plank sunk in a rail": ([*RAIL, make("It", (0.7, 0.4, 1.05), (0.1, 3, 0.1))], None, 1.1),
    "on its twin": ([make("Twin", (0, 0, 1)), make("It", (0, 0, 9))], None, 2),
    "beside its twin": ([make("Twin", (2, 0, 1)), make("It", (0, 0, 9))], None, 0),
    "partly in a wall": (
        [*FLOOR, make("Wall", (1, 0, 1.6), (0.1, 3, 1.5)), make("It", (0.5, 0, 1), (0.5,) * 3)],
        None,
        0.1,
    ),
    "between shelves": (
        [
            make("Case", (0, 0, 1), (1, 1, 0.02)),
            make("Upper", (0, 0, 25), parent="Case"),
            make("It", (0, 0, 1.2), SMALL),
        ],
        "Case",
        1.02,
    ),
    "under a turned parent": (
        [make("Rig", (1, 2, 3), (2, 3, 4), "empty", rotation=[30, 40, 50]), make("It", (0, 0, 1), parent="Rig")],
        None,
        0,
    ),
    "past what is hidden": (
        [
            make("Ghost", (0, 0, 1)),
            {"op": "set", "name": "Ghost", "attribute": "visible", "value": False},
            make("It", (0, 0, 5)),
        ],
        None,
        0,
    ),
    "on a modifier's result": (
        [
            make("Pile", (0, 0, 1)),
            {"op": "create", "kind": "modifier", "owner": "Pile", "type": "array", "settings": {"count": 3}},
            make("It", (4, 0, 5), SMALL),
        ],
        None,
        2,
    ),
}


@pytest.mark.parametrize("case", DROPS)
def test_drop_goes_by_surfaces_and_a_second_drop_changes_nothing(each_release, case):
    scene, onto, height = DROPS[case]
    each_release.dcc.edit_scene([{"op": "delete", "name": "Cube"}, *scene])
    before = each_release.read(BOX.format("It"))
    each_release.dcc.edit_scene([drop("It", onto)])
    assert each_release.read(BOX.format("It"))[0] == pytest.approx([*before[0][:2], height], abs=2e-4)
    assert not each_release.dcc.edit_scene([drop("It", onto)])["changes"]["modified"]


@pytest.mark.parametrize("heights", [(9, 3, 20, 6), (0, 0, 0, 0), (0.5, -0.5, 1.5, 1)])
@pytest.mark.parametrize("onto", [None, "Cube"])
def test_objects_dropped_together_stack_in_their_order(blender, heights, onto):
    boxes = [make(f"Box{index}", (0, 0, height + 1), (0.5, 0.5, 0.5)) for index, height in enumerate(heights)]
    blender.dcc.edit_scene([*boxes, drop("Box*", onto)])
    lowest_first = sorted(range(4), key=heights.__getitem__)
    assert [bottom(blender, f"Box{index}") for index in lowest_first] == pytest.approx([1, 2, 3, 4], abs=1e-4)


def test_each_drop_of_a_list_sees_the_edits_before_it(each_release):
    each_release.dcc.edit_scene(
        [
            *(make(name, (0, 0, height)) for name, height in (("A", 5), ("B", 9), ("C", 14))),
            *map(drop, ["Cube", "A", "B"]),
            {"op": "delete", "name": "B"},
            drop("C"),
            drop("A"),
        ]
    )
    assert [bottom(each_release, name) for name in ("Cube", "A", "C")] == pytest.approx([0, 2, 4], abs=1e-4)


def test_instances_hold_things_up_and_are_dropped_whole(each_release):
    each_release.artist("""
kit = bpy.data.collections.new('Kit'); kit.objects.link(bpy.data.objects['Cube'])
bpy.ops.object.collection_instance_add(collection='Kit', location=(5, 0, 7))""")
    each_release.dcc.edit_scene([drop("Kit"), make("It", (5, 0, 9), SMALL), drop("It")])
    assert bottom(each_release, "It") == pytest.approx(2, abs=1e-4)


@pytest.mark.parametrize("mode", ["XYZ", "ZXY", "QUATERNION", "AXIS_ANGLE"])
def test_aim_points_a_camera_under_a_turned_parent_and_keeps_it_level(each_release, mode):
    each_release.artist(
        f"camera = bpy.data.objects['Camera']; camera.rotation_mode = {mode!r}; camera.delta_rotation_euler.x = 1"
    )
    each_release.dcc.edit_scene(
        [
            make("Rig", (1, 2, 3), (2, 2, 2), "empty", rotation=[30, 40, 50]),
            {"op": "parent", "name": "Camera", "parent": "Rig"},
            make("Hat", (0, 0, 4), parent="Cube"),
            {"op": "aim", "name": "Camera", "target": "Cube"},
        ]
    )
    assert each_release.read(MISS.format("Camera", (0, 0, -1), (0, 0, 2))) == pytest.approx([0, 0], abs=1e-4)
    assert each_release.read("bpy.data.objects['Camera'].matrix_world.col[1].z") > 0


def test_aim_takes_a_point_straight_below_and_turns_a_mesh_by_its_front(blender):
    blender.dcc.edit_scene(
        [
            make("Spot", (1, 1, 5), type="spot_light", rotation=[10, 20, 30]),
            make("Arrow", (4, 0, 0), type="cone"),
            {"op": "aim", "name": "Spot", "target": [1, 1, 0]},
            {"op": "aim", "name": "Cube", "target": [3, 3, 0]},
            {"op": "aim", "name": "Arrow", "target": "Spot", "axis": "+z"},
        ]
    )
    for name, axis, place in (
        ("Spot", (0, 0, -1), (1, 1, 0)),
        ("Cube", (0, -1, 0), (3, 3, 0)),
        ("Arrow", (0, 0, 1), (1, 1, 5)),
    ):
        assert blender.read(MISS.format(name, axis, place)) == pytest.approx([0, 0], abs=1e-4)


def test_fit_scales_a_family_once_and_evenly(each_release):
    each_release.dcc.edit_scene(
        [make("Cube top", (0, 0, 2), parent="Cube"), {"op": "fit", "where": {"name": "Cube*"}, "size": 1}]
    )
    assert each_release.read(BOX.format("Cube top")) == [[-0.25, -0.25, 0.25], [0.25, 0.25, 0.75]]
    each_release.dcc.edit_scene([{"op": "fit", "name": "Cube", "size": 3, "axis": "X"}])
    assert each_release.read(BOX.format("Cube")) == [[-1.5] * 3, [1.5] * 3]


@pytest.mark.parametrize(
    ("operations", "words"),
    [
        ([make("Far", (9, 0, 3)), drop("Far", "Cube")], ["not over", "x -1 to 1"]),
        ([drop("Cube", "Cube")], ["moves with"]),
        ([drop("Cube", "Light")], ["no surface"]),
        ([{"op": "fit", "name": "Light", "size": 1}], ["no size"]),
        ([*FLOOR, {"op": "fit", "name": "Floor", "size": 1, "axis": "z"}], ["along z"]),
        ([{"op": "fit", "name": "Cube", "size": 0}], ["above 0"]),
        ([{"op": "aim", "name": "Cube", "target": [0, 0, 0]}], ["location"]),
    ],
)
def test_what_cannot_be_placed_is_refused_with_the_reason(blender, operations, words):
    with refused("invalid_argument", *words):
        blender.dcc.edit_scene(operations)


def test_what_lands_inside_a_solid_is_reported(blender):
    answer = blender.dcc.edit_scene([*TABLE, make("Under", (0.3, 0, 0.5), SMALL), drop("Under")])
    assert "inside 'Cube'" in answer["warnings"][0]
    assert not blender.dcc.edit_scene([{"op": "delete", "name": "Cube"}, drop("Under")]).get("warnings")


def test_drops_onto_one_object_pass_each_other(blender):
    blender.dcc.edit_scene(
        [make("A", (0, 0, 5)), make("B", (0, 0, 9)), drop("A", "Cube"), drop("B", "Cube"), drop("Cube")]
    )
    assert [bottom(blender, name) for name in "AB"] == pytest.approx([1, 1], abs=1e-4)


def test_a_random_heap_touches_everywhere_and_intersects_nowhere(each_release):
    chance = random.Random(7)
    things = [
        make(
            f"Thing{index}",
            (chance.uniform(-1.5, 1.5), chance.uniform(-1.5, 1.5), 4 + 4 * index),
            [chance.uniform(0.1, 1) for _ in "xyz"],
            chance.choice(["cube", "cone", "cylinder", "sphere", "plane"]),
            rotation=[chance.uniform(0, 180) for _ in "xyz"],
        )
        for index in range(30)
    ]
    each_release.dcc.edit_scene([*FLOOR, *things, drop("Thing*")])
    wrong = each_release.read("""
from mathutils import Vector
from mathutils.bvhtree import BVHTree
def tree(block, lift=0):
    points = [block.matrix_world @ vertex.co + Vector((0, 0, lift)) for vertex in block.data.vertices]
    return BVHTree.FromPolygons(points, [face.vertices[:] for face in block.data.polygons])
order = [bpy.data.objects[name] for name in ('Floor', 'Cube', *(f'Thing{index}' for index in range(30)))]
def touches(place, lift):
    return any(tree(order[place], lift).overlap(tree(earlier)) for earlier in order[:place])
[order[place].name for place in range(2, 32) if touches(place, 0.002) or not touches(place, -0.002)]""")
    assert wrong == []
