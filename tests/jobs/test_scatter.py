"""Rocks scattered by geometry nodes, and graphs from other people's files. Each job takes at most 12 calls."""

import shutil
from pathlib import Path

import pytest

SCENES = Path(__file__).resolve().parents[3] / "shared" / "scenes"
ROCKS = """
instances = bpy.context.evaluated_depsgraph_get().object_instances
[each.matrix_world.translation[:] for each in instances if each.is_instance]
"""


def node(name, type, settings=None):
    return {"op": "create", "kind": "node", "owner": "Scatter", "name": name, "type": type, "settings": settings}


def wire(source, name, **sockets):
    return {"op": "wire", "owner": "Scatter", "source": source, "name": name, **sockets}


def test_500_rocks_with_the_density_as_an_input(each_release, assistant):
    model = assistant()
    assert "Group Input" in model.get_help(topic="geometry_nodes")["text"]
    matches = model.search_dcc_api(query="distribute points on faces")["matches"]
    assert "Density: float" in matches[0]["signature"]
    corners = [[-5, -5, 0], [5, -5, 0], [5, 5, 0], [-5, 5, 0]]
    built = model.edit_scene(
        operations=[
            {"op": "create", "type": "mesh", "name": "Ground", "vertices": corners, "faces": [[0, 1, 2, 3]]},
            {"op": "create", "kind": "material", "name": "Granite", "color": "#77716a"},
            {"op": "create", "kind": "node_group", "name": "Scatter", "type": "geometry"},
            node("Points", matches[0]["name"]),
            node("Rock", "ico sphere", {"inputs.Radius": 0.15}),
            node("Paint", "set material", {"inputs.Material": "Granite"}),
            node("Size", "random value", {"data_type": "vector", "inputs.Min": 0.4, "inputs.Max": [1.4, 1.2, 0.8]}),
            node("Place", "instance on points"),
            node("Join", "join geometry"),
            wire("Group Input", "Points"),
            wire("Group Input", "Points", input="Density", output="Density"),
            wire("Rock", "Paint"),
            wire("Points", "Place"),
            wire("Paint", "Place", input="Instance"),
            wire("Points", "Place", input="Rotation"),
            wire("Size", "Place", input="Scale"),
            wire("Place", "Join"),
            wire("Group Input", "Join"),
            wire("Join", "Group Output"),
            {
                "op": "create",
                "kind": "modifier",
                "owner": "Ground",
                "name": "Rocks",
                "type": "geometry nodes",
                "settings": {"node_group": "Scatter", "inputs.Density": 5},
            },
        ]
    )
    assert not built.get("warnings")
    rocks = each_release.read(ROCKS)
    assert len(rocks) == pytest.approx(500, abs=2)
    assert all(max(abs(x), abs(y)) <= 5 and z == 0 for x, y, z in rocks)
    assert model.describe_object(name="Ground")["modifiers"][0]["inputs"] == {"Density": 5}

    thinner = {"op": "set", "kind": "modifier", "owner": "Ground", "name": "Rocks", "settings": {"inputs.Density": 1}}
    model.edit_scene(operations=[thinner])
    assert len(each_release.read(ROCKS)) == pytest.approx(100, abs=2)
    model.undo_dcc()
    assert each_release.read(ROCKS) == rocks


def opened(blender, name, folder):
    if not SCENES.is_dir():
        pytest.skip("the public scenes are not here")
    blender.dcc.open_dcc_scene(shutil.copy(SCENES / name, folder))


def test_nested_shader_groups_are_explained_and_changed(wheel, assistant, tmp_path):
    opened(wheel, "22_node_groups.blend", tmp_path)
    model = assistant()
    graph, path = model.describe_object(kind="material", name="nested"), []
    while not any(each["type"] == "ShaderNodeBsdfPrincipled" for each in graph["nodes"]):
        (last,) = [link["from_node"] for link in graph["links"] if link["to_node"].endswith(" Output")]
        path += [each["group"] for each in graph["nodes"] if each["name"] == last]
        graph = model.describe_object(kind="node_group", name=path[-1])
        assert len(graph["links"]) == wheel.read(
            f"sum(l.to_socket.enabled for l in bpy.data.node_groups[{path[-1]!r}].links)"
        )
    assert path == ["NodeGroup.003", "NodeGroup.004", "NodeGroup.001"]

    shader = {"op": "wire", "owner": path[-1], "name": "Principled BSDF", "input": "Roughness", "source": "Wear"}
    model.edit_scene(
        operations=[
            {"op": "create", "kind": "node", "owner": path[-1], "name": "Wear", "type": "noise"},
            shader,
            {"op": "set", "kind": "node", "owner": "nested", "name": "Group", "settings": {"inputs.Metallic": 1}},
        ]
    )
    roughness = "bpy.data.node_groups['NodeGroup.001'].nodes['Principled BSDF'].inputs['Roughness']"
    assert wheel.read(f"{roughness}.links[0].from_node.type") == "TEX_NOISE"
    assert wheel.read("bpy.data.materials['nested'].node_tree.nodes['Group'].inputs['Metallic'].default_value") == 1


def test_a_density_deep_in_a_geometry_graph_becomes_an_input(wheel, assistant, tmp_path):
    opened(wheel, "22_simple_GN.blend", tmp_path)
    model, before = assistant(), len(wheel.read(ROCKS))
    (modifier,) = model.describe_object(name="Cube")["modifiers"]
    outer = model.describe_object(kind="node_group", name=modifier["settings"]["node_group"]["name"])
    uses = [each for each in outer["nodes"] if "group" in each]
    inner = model.describe_object(kind="node_group", name=uses[0]["group"])
    (points,) = [each for each in inner["nodes"] if each["inputs"].get("Density") == 5]

    expose = {"op": "wire", "input": "Density", "source": "Group Input", "output": "Density"}
    model.edit_scene(operations=[{**expose, "owner": inner["name"], "name": points["name"]}])
    assert len(wheel.read(ROCKS)) == before > 0
    model.edit_scene(operations=[{**expose, "owner": outer["name"], "name": each["name"]} for each in uses])
    assert len(wheel.read(ROCKS)) == before
    denser = {
        "op": "set",
        "kind": "modifier",
        "owner": "Cube",
        "name": modifier["name"],
        "settings": {"inputs.Density": 20},
    }
    model.edit_scene(operations=[denser])
    assert len(wheel.read(ROCKS)) == pytest.approx(4 * before, rel=0.1)
