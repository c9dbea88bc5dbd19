"""An assistant furnishes a room at real sizes, so that everything rests on something."""

import pytest

# For each top-level object: its height, its lowest z, what it touches when lowered 2 mm, and when raised 2 mm.
JUDGE = """
from mathutils import Vector
from mathutils.bvhtree import BVHTree

def shape(root, lift=0):
    points, faces = [], []
    for part in (each for each in (root, *root.children) if each.type == 'MESH'):
        faces += [[len(points) + index for index in face.vertices] for face in part.data.polygons]
        points += [part.matrix_world @ vertex.co + Vector((0, 0, lift)) for vertex in part.data.vertices]
    return BVHTree.FromPolygons(points, faces), [point.z for point in points]

roots = [each for each in bpy.data.objects if not each.parent and each.type in ('MESH', 'EMPTY')]
def touched(root, lift):
    return sorted(each.name for each in roots if each != root and shape(root, lift)[0].overlap(shape(each)[0]))

{root.name: [max(shape(root)[1]) - min(shape(root)[1]), min(shape(root)[1]),
 touched(root, -0.002), touched(root, 0.002)]
 for root in roots}
"""


def part(name, parent, location, scale, type="cube"):
    return {"op": "create", "type": type, "name": name, "parent": parent, "location": location, "scale": scale}


def on_legs(name, half_x, half_y, height):
    corners = [(x, y) for x in (-half_x, half_x) for y in (-half_y, half_y)]
    return [
        {"op": "create", "type": "empty", "name": name},
        part(f"{name} top", name, [0, 0, height], [half_x + 0.05, half_y + 0.05, 0.02]),
        *(
            part(f"{name} leg {index}", name, [x, y, height / 2], [0.03, 0.03, height / 2])
            for index, (x, y) in enumerate(corners)
        ),
    ]


def furnish(model):
    model.edit_scene(
        operations=[
            {"op": "delete", "name": "Cube"},
            part("Floor", None, [0, 0, -0.05], [2.5, 2, 0.05]),
            part("Wall", None, [0, 2.05, 1.25], [2.5, 0.05, 1.25]),
            part("Rug", None, [0, 0, 0], [1.4, 1.1, 0.005]),
            part("Cupboard", None, [-1.6, 1.75, 0], [0.5, 0.25, 0.9]),
            *on_legs("Table", 1, 0.5, 1),
            *on_legs("Chair", 0.2, 0.2, 0.5),
            part("Chair back", "Chair", [0, 0.23, 0.75], [0.25, 0.02, 0.25]),
            part("Bowl", None, [0.3, 0, 0], [0.15, 0.15, 0.04], "cylinder"),
            {"op": "edit_mesh", "name": "Bowl", "action": "inset", "faces": {"facing": "+z"}},
            {"op": "edit_mesh", "name": "Bowl", "action": "extrude", "settings": {"distance": -0.07}},
            part("Orange", None, [0.3, 0, 2], [1, 1, 1], "sphere"),
            *(part(f"Book {index}", None, [-0.4, 0, 1], [0.1, 0.14, 0.02]) for index in range(3)),
        ]
    )
    model.edit_scene(
        operations=[
            {"op": "fit", "name": "Table", "size": 0.75, "axis": "z"},
            {"op": "fit", "name": "Chair", "size": 0.9},
            {"op": "fit", "name": "Orange", "size": 0.09},
            {"op": "transform", "name": "Chair", "location": [0, -0.45, 0]},
            {"op": "aim", "name": "Chair", "target": [0, 0, 0]},
            {"op": "transform", "name": "Book 1", "rotation": [0, 0, 25]},
            {"op": "drop", "name": "Rug"},
            {"op": "drop", "name": "Cupboard"},
            {"op": "drop", "name": "Table"},
            {"op": "drop", "name": "Chair"},
            {"op": "drop", "name": "Bowl", "onto": "Table"},
            {"op": "drop", "name": "Orange"},
            {"op": "drop", "where": {"name": "Book *"}},
            {"op": "transform", "name": "Camera", "location": [3, -3.2, 2.4]},
            {"op": "aim", "name": "Camera", "target": "Table"},
        ]
    )
    return model.query_scene(parent="", fields=["tree_bounds"])["items"]


def test_everything_in_a_room_has_its_size_and_rests_on_something(each_release, assistant):
    rows = {row["name"]: row["tree_bounds"] for row in furnish(assistant())}
    judged = each_release.read(JUDGE)
    expected = {
        "Rug": (0.01, 0, "Floor"),
        "Cupboard": (1.8, 0, "Floor"),
        "Table": (0.75, 0.01, "Rug"),
        "Chair": (0.9, 0.01, "Rug"),
        "Bowl": (0.08, 0.76, "Table"),
        "Orange": (0.09, 0.77, "Bowl"),
    }
    for name, (height, bottom, support) in expected.items():
        assert judged[name][:2] == pytest.approx([height, bottom], abs=1e-4), name
        assert rows[name]["min"][2] == pytest.approx(bottom, abs=1e-4)
        assert support in judged[name][2]
        assert support not in judged[name][3]
    assert sorted(judged[f"Book {index}"][1] for index in range(3)) == pytest.approx([0.76, 0.8, 0.84], abs=1e-4)
