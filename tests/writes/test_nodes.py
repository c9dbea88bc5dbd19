import itertools

import pytest

from sceneport_agent.errors import SceneportError
from tests.support.waiting import wait_until

MATERIAL = "bpy.data.materials['Material'].node_tree"
GROUP = "bpy.data.node_groups['G']"
SHADER = "Principled BSDF"
WIDTH = "bpy.data.objects['Cube'].evaluated_get(bpy.context.evaluated_depsgraph_get()).dimensions[:]"


def node(name, type, owner="Material", **settings):
    settings = {key.replace("__", "."): value for key, value in settings.items()}
    return {"op": "create", "kind": "node", "owner": owner, "name": name, "type": type, "settings": settings}


def wire(source, name, input=None, output=None, owner="Material"):
    return {"op": "wire", "owner": owner, "name": name, "source": source, "input": input, "output": output}


def change(name, attribute, value, owner="Material", kind="node", op="set", **more):
    return {"op": op, "kind": kind, "owner": owner, "name": name, "attribute": attribute, "value": value, **more}


def links(blender, tree=MATERIAL):
    ends = "(l.from_node.name, l.from_socket.identifier, l.to_node.name, l.to_socket.identifier)"
    return set(map(tuple, blender.read(f"[{ends} for l in {tree}.links]")))


def refusal(blender, *operations):
    with pytest.raises(SceneportError) as caught:
        blender.dcc.edit_scene(list(operations))
    return caught.value


def group_on_cube():
    return [
        {"op": "create", "kind": "node_group", "name": "G", "type": "geometry"},
        {
            "op": "create",
            "kind": "modifier",
            "owner": "Cube",
            "name": "M",
            "type": "nodes",
            "settings": {"node_group": "G"},
        },
        node("Move", "transform", "G"),
        wire("Group Input", "Move", owner="G"),
        wire("Move", "Group Output", owner="G"),
    ]


def test_a_shader_graph_is_built_read_and_undone(each_release):
    dcc, before = each_release.dcc, links(each_release)
    operations = [
        node("Noise", "NOISE texture", inputs__scale=7, detail=3),
        node("Ramp", "ColorRamp", color_ramp=[[0.9, "#ffffff"], [0.1, [1, 0, 0]], {"position": 0.5, "color": "#000"}]),
        node("Mix", "MixRGB", blend_type="multiply", inputs__Color2="#ff0000", inputs__Fac=0.25),
        node("Sum", "ShaderNodeMath", **{"inputs.1": 4, "inputs[0].default_value": 2}),
        node("Number", "value", outputs__Value=0.75),
        node("Curve", "float curve", curve=[[0, 1], [0.5, 0.25], [1, 2]]),
        wire("Noise", "Ramp"),
        wire("Ramp", "Mix"),
        wire("Mix", SHADER, "base color"),
        wire("Ramp", SHADER, "Roughness"),
        wire("Number", "Sum", "Value_001", 0),
        change(SHADER, "inputs.Clearcoat", 0.5),
        change(SHADER, "inputs.Transmission Weight", 0.25),
        change("Noise", "inputs.Scale", 9, op="keyframe", frame=5),
        {"op": "duplicate", "kind": "node", "owner": "Material", "name": "Ramp", "new_name": "Copy"},
        {"op": "rename", "kind": "node", "owner": "Material", "name": "Noise", "new_name": 'a "script"'},
    ]
    previewed = dcc.edit_scene(operations, dry_run=True)
    assert links(each_release) == before
    done = dcc.edit_scene(operations)
    assert not done.get("warnings")
    assert [each["name"] for each in done["changes"]["other"] if each["kind"] == "material"] == ["Material"]
    assert previewed["result"] == done["result"]
    assert links(each_release) - before == {
        ('a "script"', "Fac", "Ramp", "Fac"),
        ('a "script"', "Fac", "Copy", "Fac"),
        ("Ramp", "Color", "Mix", "A_Color"),
        ("Mix", "Result_Color", SHADER, "Base Color"),
        ("Ramp", "Color", SHADER, "Roughness"),
        ("Number", "Value", "Sum", "Value_001"),
    }
    nodes = f"{MATERIAL}.nodes"
    stops = each_release.read(f"[(round(e.position, 3), e.color[:3]) for e in {nodes}['Copy'].color_ramp.elements]")
    assert stops == [[0.1, [1, 0, 0]], [0.5, [0, 0, 0]], [0.9, [1, 1, 1]]]
    assert each_release.read(f"[p.location[:] for p in {nodes}['Curve'].mapping.curves[0].points]") == [
        [0, 1],
        [0.5, 0.25],
        [1, 2],
    ]
    assert each_release.read(f"{nodes}['Mix'].inputs[7].default_value[:]") == [1, 0, 0, 1]
    assert each_release.read(f"{MATERIAL}.animation_data.action.frame_range[0]") == 5

    described = dcc.describe_object("Material", kind="material")
    by_name = {each["name"]: each for each in described["nodes"]}
    assert by_name["Mix"]["inputs"] == {"Factor": 0.25, "A": {"from": "Ramp"}, "B": [1, 0, 0, 1]}
    assert by_name["Mix"]["settings"]["blend_type"] == "MULTIPLY"
    assert by_name["Number"]["settings"] == {"outputs.Value": 0.75}
    assert {"from_node": "Number", "from_socket": "Value", "to_node": "Sum", "to_socket": "Value_001"} in described[
        "links"
    ]
    assert [each["name"] for each in dcc.query_scene(kind="node", type="color ramp")["items"]] == ["Copy", "Ramp"]
    assert len(dcc.describe_object("Ramp", kind="node", owner="Material")["links"]) == 3

    # What is read can be written back.
    dcc.edit_scene([change("Copy", key, value) for key, value in by_name["Ramp"]["settings"].items()])
    hidden = dcc.edit_scene([change(SHADER, "inputs.Roughness", 0.1), wire("", SHADER, "Base Color")])
    assert "Ramp" in hidden["warnings"][0]
    assert ("Mix", "Result_Color", SHADER, "Base Color") not in links(each_release)
    while links(each_release) != before:
        dcc.undo_dcc()
    assert each_release.read(f"len({nodes})") == 2


def test_a_wrong_call_is_told_what_would_work_and_leaves_nothing(each_release):
    start = [node("Noise", "noise"), node("Sum", "math"), wire("Noise", "Sum")]
    for wrong, code, told in [
        (node("X", "noize texture"), "invalid_argument", "Noise Texture"),
        (node("X", "set position"), "invalid_argument", "shader graph"),
        (node("X", "script"), "denied", "runs code"),
        (node("X", "file output", "Scene"), "denied", "writes files"),
        (node("X", "noise", inputs__Scal=1), "not_found", "Scale"),
        (node("X", "noise", inputs__W=1), "conflict", "noise_dimensions"),
        (node("X", "mix", inputs__A=[1, 0, 0]), "invalid_argument", "data_type"),
        (node("X", "ramp", color_ramp=[[2, "#fff"]]), "invalid_argument", "0 to 1"),
        (node("X", "math", operation="times"), "invalid_argument", "MULTIPLY"),
        (change("Material Output", "inputs.Surface", 1), "invalid_argument", "wire"),
        (wire("Sum", "Noise", "Scale"), "conflict", "loop"),
        (wire("Sum", "Sum", 1), "conflict", "loop"),
        (wire(SHADER, "Sum", 1), "invalid_argument", "shader"),
        (wire("Noise", SHADER, "BSDF"), "not_found", "`source`"),
        (wire("Noise", "Sum", 9), "not_found", "Value_001"),
    ]:
        error = refusal(each_release, *start, wrong)
        assert (error.code, told in f"{error.message} {error.hint}") == (code, True), (wrong, error)
    assert each_release.read(f"len({MATERIAL}.nodes), len(bpy.data.node_groups)") == [2, 0]


def test_the_artists_file_output_cannot_be_redirected(blender):
    blender.artist("s = bpy.context.scene; s.use_nodes = True; s.node_tree.nodes.new('CompositorNodeOutputFile')")
    copy = {"op": "duplicate", "kind": "node", "owner": "Scene", "name": "File Output"}
    for each in (
        change("File Output", "base_path", "//x", "Scene"),
        wire("Render Layers", "File Output", owner="Scene"),
        copy,
    ):
        assert refusal(blender, each).code == "denied"
    blender.dcc.edit_scene([change("File Output", "mute", True, "Scene")])


def test_a_new_group_input_reaches_existing_modifiers_and_drives_the_result(each_release):
    dcc = each_release.dcc
    dcc.edit_scene(group_on_cube())
    dcc.edit_scene(
        [
            node("Paint", "set material", "G"),
            node("Points", "distribute points on faces", "G"),
            node("Tint", "mix color", "G"),
            wire("Group Input", "Move", "Scale", "Size", "G"),
            wire("Group Input", "Paint", "Material", owner="G"),
            wire("Group Input", "Points", "Density", "Amount", "G"),
            wire("Group Input", "Points", "Selection", "On", "G"),
            wire("Group Input", "Tint", "A", "Shade", "G"),
        ]
    )
    assert each_release.read(WIDTH) == [2, 2, 2]
    inputs = dcc.describe_object("G", kind="node_group")["interface"]["inputs"]
    assert inputs[3] == {"name": "Amount", "type": "float", "default_value": 10, "min_value": 0}

    values = {
        "Size": [1, 2, 3],
        "Material": "Material",
        "Amount": {"attribute": "Grass"},
        "On": False,
        "Shade": [1, 0, 0, 1],
    }
    done = dcc.edit_scene([change("M", f"inputs.{key}", value, "Cube", "modifier") for key, value in values.items()])
    assert [each["name"] for each in done["changes"]["modified"]] == ["Cube"]
    assert each_release.read(WIDTH) == [2, 4, 6]
    assert dcc.describe_object("Cube")["modifiers"][0]["inputs"] == values
    dcc.undo_dcc()
    assert each_release.read(WIDTH) == [2, 2, 2]

    keys = [change("M", "inputs.Size", size, "Cube", "modifier", "keyframe", frame=at) for at, size in ((1, 1), (9, 3))]
    assert not dcc.edit_scene(keys).get("warnings")
    dcc.set_dcc_frame(9)
    assert each_release.read(WIDTH) == [6, 6, 6]
    dcc.edit_scene([{"op": "duplicate", "kind": "modifier", "owner": "Cube", "name": "M", "new_name": "Again"}])
    assert each_release.read(WIDTH) == [18, 18, 18]
    assert "Amount" in refusal(each_release, change("M", "inputs.Amont", 1, "Cube", "modifier")).hint
    field = dcc.edit_scene([node("Where", "position", "G"), wire("Where", "Move", "Translation", owner="G")])
    assert "field" in field["warnings"][0]


def test_a_shader_group_gains_sockets_and_is_used_by_its_name(each_release):
    each_release.dcc.edit_scene(
        [
            {"op": "create", "kind": "node_group", "name": "G", "type": "Shader"},
            node("Noise", "noise", "G"),
            wire("Noise", "Group Output", "Pattern", "Color", "G"),
            node("Used", "G"),
            wire("Used", SHADER, "Base Color"),
            wire("Group Input", "Noise", "Scale", "Size", "G"),
            change("Group Input", "outputs.Size.max_value", 20, "G"),
        ]
    )
    used = f"{MATERIAL}.nodes['Used']"
    assert each_release.read(f"{used}.inputs['Size'].default_value, {used}.outputs['Pattern'].is_linked") == [5, True]
    assert each_release.dcc.describe_object("G", kind="node_group")["interface"]["inputs"][0]["max_value"] == 20
    assert refusal(each_release, node("Itself", "G", "G")).code == "invalid_argument"


def test_the_compositor_and_the_world_take_the_same_calls_on_every_release(each_release):
    done = each_release.dcc.edit_scene(
        [
            node("Glow", "glare", "Scene", glare_type="FOG_GLOW", inputs__Threshold=2),
            node("Twice", "CompositorNodeMath", "Scene"),
            wire("Render Layers", "Glow", owner="Scene"),
            wire("Glow", "Composite", owner="Scene"),
            change("Glow", "threshold", 3, "Scene", op="keyframe"),
            node("Sky", "sky", "World"),
            wire("Sky", "Background", owner="World"),
        ]
    )
    assert {"scene", "world"} <= {each["kind"] for each in done["changes"]["other"]}
    tree = "(getattr(bpy.context.scene, 'node_tree', None) or bpy.data.node_groups[0])"
    assert {(each[0], each[2].replace("Group Output", "Composite")) for each in links(each_release, tree)} == {
        ("Render Layers", "Glow"),
        ("Glow", "Composite"),
    }
    glow = f"{tree}.nodes['Glow']"
    assert each_release.read(f"getattr({glow}, 'threshold', 0) or {glow}.inputs['Threshold'].default_value") == 3
    assert len(each_release.dcc.describe_object("Scene", kind="scene")["links"]) == 2
    assert ("Sky", "Color", "Background", "Color") in links(each_release, "bpy.data.worlds['World'].node_tree")


@pytest.mark.parametrize("each_release", ["wheel", "newest"], indirect=True)
def test_zones_and_menus(each_release):
    dcc = each_release.dcc
    dcc.edit_scene(
        [
            *group_on_cube(),
            node("Loop", "repeat zone", "G", inputs__Iterations=3),
            node("Count", "integer", "G", outputs__Integer=4),
            change("Move", "inputs.Scale", 2, "G"),
            wire("Group Input", "Loop Input", owner="G"),
            wire("Count", "Loop Input", "Carried", owner="G"),
            wire("Loop Input", "Move", owner="G"),
            wire("Move", "Loop Output", owner="G"),
            wire("Loop Output", "Group Output", owner="G"),
            wire("Group Input", "Move", "Mode", owner="G"),
        ]
    )
    assert each_release.read(WIDTH) == [16, 16, 16]
    assert each_release.read(f"{GROUP}.nodes['Loop Output'].repeat_items.keys()") == ["Geometry", "Carried"]
    assert dcc.describe_object("Cube")["modifiers"][0]["inputs"] == {"Mode": "Components"}
    dcc.edit_scene([change("M", "inputs.Mode", "matrix", "Cube", "modifier")])
    assert each_release.read(WIDTH) == [2, 2, 2]
    assert "half of a zone" in dcc.edit_scene([node("A", "GeometryNodeSimulationInput", "G")])["warnings"][0]
    assert not dcc.edit_scene([node("B", "GeometryNodeSimulationOutput", "G")]).get("warnings")
    assert refusal(each_release, node("X", "import obj", "G")).code == "denied"


def test_new_nodes_are_drawn_in_columns_without_overlap_and_the_artists_stay(window):
    places = f"{{n.name: (*n.location, n.width, n.dimensions.y) for n in {MATERIAL}.nodes}}"
    before = window.read(places)
    types = [
        "texture coordinate",
        "mapping",
        "voronoi",
        "image",
        "ramp",
        "rgb curves",
        "mix color",
        "bump",
        "glass",
        "mix shader",
        "rgb",
    ]
    window.dcc.edit_scene([node(each, each) for each in types])
    window.dcc.edit_scene(
        [
            *itertools.starmap(
                wire, itertools.pairwise(["texture coordinate", "mapping", "voronoi", "ramp", "mix color", SHADER])
            ),
            *itertools.starmap(wire, itertools.pairwise(["mapping", "image", "rgb curves", "mix color"])),
            wire("voronoi", "bump", "Height"),
            wire("bump", SHADER),
            wire(SHADER, "mix shader"),
            wire("glass", "mix shader"),
            wire("mix shader", "Material Output"),
        ]
    )
    window.artist(
        "area = max(bpy.context.window_manager.windows[0].screen.areas, key=lambda each: each.width * each.height)\n"
        "area.ui_type = 'ShaderNodeTree'",
        push=False,
    )
    try:
        wait_until(lambda: all(each[3] for each in window.read(places).values()), "the nodes to be drawn")
        after = window.read(places)
    finally:
        window.artist(
            "for area in bpy.context.window_manager.windows[0].screen.areas:\n"
            "    if area.type == 'NODE_EDITOR': area.ui_type = 'VIEW_3D'",
            push=False,
        )
    assert after[SHADER][:2] == before[SHADER][:2]
    for source, _, target, _ in links(window):
        assert after[source][0] + after[source][2] < after[target][0]
    for (x, y, width, height), (other_x, other_y, other_width, other_height) in itertools.combinations(
        after.values(), 2
    ):
        assert x + width < other_x or other_x + other_width < x or y - height > other_y or other_y - other_height > y
