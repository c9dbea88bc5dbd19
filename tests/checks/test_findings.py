import pytest

from sceneport_agent import SceneportError
from tests.checks.scenes import CONFIRM, PLANT, PLANTED, TOOLS, fixes, found, pairs, public_scenes

LOOK = """
def look(block):
    points = sorted([round(part, 4) for part in block.matrix_world @ vertex.co] for vertex in block.data.vertices)
    slots = [block.material_slots[face.material_index] for face in block.data.polygons if block.material_slots]
    shaders = [slot.material.node_tree.nodes['Principled BSDF'] for slot in slots]
    return points, [shader.inputs['Roughness'].default_value for shader in shaders]
[look(bpy.data.objects[name]) for name in ('x scaled', 'x one', 'x two', 'x two too')]
"""


def test_every_planted_fault_is_found_and_nothing_else(each_release):
    before = pairs(found(each_release))
    each_release.artist(PLANT)
    revision = each_release.dcc.get_dcc_context()["revision"]
    answer = each_release.dcc.check_scene()
    assert pairs(answer["findings"]) - before == PLANTED
    assert answer["counts"]["flipped_normals"] == 2
    assert answer["counts"]["rules"] == 0
    assert answer["skipped"] == {}
    assert "floating" not in answer["counts"]
    assert each_release.dcc.get_dcc_context()["revision"] == revision


@pytest.mark.parametrize("order", [list, reversed])
def test_all_fixes_run_as_one_list_and_keep_the_look(each_release, order):
    each_release.artist(PLANT)
    findings, look = found(each_release), each_release.read(LOOK)
    each_release.dcc.edit_scene(fixes(order(findings)))
    assert pairs(found(each_release)) == pairs(each for each in findings if not each["fix"])
    assert {each["check"] for each in findings if not each["fix"]} == {
        *("non_manifold", "missing_files", "unweighted_vertices", "broken_drivers")
    }
    assert each_release.read(LOOK) == look
    assert each_release.read("bpy.data.objects['x two'].data.users") == 2
    each_release.dcc.undo_dcc()
    assert found(each_release) == findings


def test_the_public_scenes(newest):
    seen = 0
    for file in public_scenes():
        newest.read(f"bpy.ops.wm.open_mainfile(filepath={str(file)!r}, use_scripts=False)")
        own = found(newest)
        claims = [(each["check"], each["kind"], each["name"]) for each in own]
        assert newest.read(CONFIRM + f"[each for each in {claims!r} if not confirmed(*each)]") == [], file
        seen += len(own)
        newest.artist("bpy.context.object and bpy.context.mode != 'OBJECT' and bpy.ops.object.mode_set()\n" + PLANT)
        findings = found(newest)
        assert pairs(findings) - pairs(own) == PLANTED, file
        newest.dcc.edit_scene(fixes(findings))
        assert not pairs(found(newest)) & pairs(each for each in findings if each["fix"]), file
    assert seen


@pytest.mark.parametrize(
    ("change", "is_duplicate"),
    [
        ("node.location.x += 50; node.label = 'Tidy'; node.select = False", True),
        ("node.inputs['Metallic'].default_value = 0.001", False),
        ("ramp.color_ramp.elements[0].color[0] = 0.5", False),
        ("other.node_tree.links.new(ramp.outputs[0], node.inputs[0])", False),
        ("other.use_backface_culling = True", False),
        ("node.inputs['Metallic'].keyframe_insert('default_value')", False),
    ],
)
def test_materials_are_compared_by_content(blender, change, is_duplicate):
    blender.artist(
        TOOLS + "first = material('Wood'); first.node_tree.nodes.new('ShaderNodeValToRGB').name = 'Ramp'\n"
        "other = first.copy(); node, ramp = other.node_tree.nodes['Principled BSDF'], other.node_tree.nodes['Ramp']\n"
        + change
    )
    assert [each["name"] for each in found(blender, "duplicate_materials")] == ["Wood.001"] * is_duplicate


def test_a_merge_reaches_node_graphs_and_what_is_in_use_is_not_unused(blender):
    blender.artist(
        TOOLS + "used, spare = material('A'), material('Spare', 0.5); cube('One').data.materials.append(used)\n"
        "image = texture(spare, 'Map'); used.node_tree.nodes.new('ShaderNodeTexImage').image = image\n"
        "group = bpy.data.node_groups.new('Paint', 'GeometryNodeTree'); group.use_fake_user = True\n"
        "group.nodes.new('GeometryNodeSetMaterial').inputs['Material'].default_value = used.copy()"
    )
    blender.dcc.edit_scene(fixes(found(blender)))
    assert blender.read("bpy.data.node_groups['Paint'].nodes[0].inputs['Material'].default_value.name") == "A"
    assert blender.read("['Map' in bpy.data.images, 'Spare' in bpy.data.materials]") == [True, False]


UNSAFE = """
def scaled(name):
    made = cube(name); made.scale = (2, 1, 1)
    return made
place('Sharer', scaled('Shared').data)
scaled('Bevelled').modifiers.new('Bevel', 'BEVEL')
scaled('Keyed').keyframe_insert('scale')
cube('Follower').constraints.new('COPY_SCALE').target = scaled('Followed')
mapped = material('Mapped'); nodes = mapped.node_tree.nodes
mapped.node_tree.links.new(nodes.new('ShaderNodeTexCoord').outputs['Object'], nodes['Principled BSDF'].inputs[0])
scaled('Mapped').data.materials.append(mapped)
cube('Skinned', edit=lambda bm: bm.verts.new((3, 3, 3))).modifiers.new('Skin', 'SKIN')
slots = cube('Unpainted').data.materials; slots.append(None); slots.append(mapped)
"""


def test_a_fix_that_would_do_harm_is_null_and_says_why(blender):
    blender.artist(TOOLS + UNSAFE)
    findings = found(blender, "unapplied_scale", "loose_geometry", "empty_material_slots")
    names = {"Shared", "Bevelled", "Keyed", "Followed", "Mapped", "Skinned", "Unpainted"}
    assert {each["name"] for each in findings} == names
    assert all(each["fix"] is None and "no fix, because" in each["message"] for each in findings)


def test_weights_and_drivers_that_work_are_no_findings(blender):
    blender.artist(
        TOOLS + "bpy.ops.object.armature_add(); rig = bpy.context.object; skin = cube('Skin')\n"
        "skin.modifiers.new('Armature', 'ARMATURE').object = rig\n"
        "skin.vertex_groups.new(name='Bone').add(range(7), 1, 'ADD')\n"
        "skin.vertex_groups.new(name='Hair').add([7], 1, 'ADD')\n"
        "for axis, path in enumerate(['location.x', 'nonsense']):\n"
        "    driver = skin.driver_add('location', axis).driver; driver.type = 'SUM'\n"
        "    target = driver.variables.new().targets[0]; target.id, target.data_path = rig, path"
    )
    weights, driver = found(blender, "unweighted_vertices", "broken_drivers")
    assert weights["message"] == "No bone moves 1 vertex: 7."
    assert "location[1]" in driver["message"]


def test_where_and_pages(blender):
    blender.artist(PLANT)
    answer = blender.dcc.check_scene(where={"name": "x t*"})
    expected = {"x gone", "x varnish", "x two", "x two too"}
    assert {each["name"] for each in answer["findings"]} == expected
    assert list(answer["skipped"]) == ["unused_data"]
    paged, page = [], {"next_cursor": None}
    while not paged or page["next_cursor"]:
        page = blender.dcc.check_scene(limit=5, cursor=page["next_cursor"])
        paged += page["findings"]
    assert paged == found(blender)


def test_a_wrong_name_is_answered_with_the_right_ones(blender):
    with pytest.raises(SceneportError, match=r"(?s)Did you mean 'ngons'.*floating"):
        blender.dcc.check_scene(["ngon"])


def test_an_assistant_gets_pages_that_fit(blender, assistant):
    blender.artist(TOOLS + "mesh = cube('A', uvs=False).data\nfor index in range(400): place(f'A{index}', mesh)")
    page = assistant(access="read").call("check_scene", checks=["missing_uvs"], limit=1000)
    assert 1 < len(page["findings"]) < page["total"] == 401
    assert page["next_cursor"]


def test_what_only_an_unused_collection_holds_goes_with_it(each_release):
    each_release.artist(
        TOOLS + "old = cube('Old', uvs=False); old.data.materials.append(material('Rust'))\n"
        "bpy.context.scene.collection.objects.unlink(old); bpy.data.collections.new('Attic').objects.link(old)"
    )
    findings = found(each_release)
    assert pairs(findings) >= {("unused_data", name) for name in ("Attic", "Old", "Rust")}
    each_release.dcc.edit_scene(fixes(findings))
    assert found(each_release) == []
    assert each_release.read("bpy.data.meshes.keys()") == ["Cube"]


def test_linked_data_is_reported_without_a_fix(blender, tmp_path):
    library = str(tmp_path / "props.blend")
    blender.artist(
        TOOLS + "prop = cube('Prop', edit=flip); prop.scale.x = 2; prop.data.materials.append(None)\n"
        f"bpy.data.libraries.write({library!r}, {{prop}}); bpy.data.batch_remove([prop, prop.data])\n"
        f"with bpy.data.libraries.load({library!r}, link=True) as (_, wanted): wanted.objects = ['Prop']\n"
        "bpy.context.scene.collection.objects.link(wanted.objects[0])"
    )
    findings = found(blender, where={"name": "Prop*"})
    assert [each["check"] for each in findings] == ["flipped_normals", "unapplied_scale", "empty_material_slots"]
    assert all(each["fix"] is None and "library" in each["message"] for each in findings)


def test_edit_mode_is_read_as_it_is_and_left_on(blender):
    blender.artist(
        "import bmesh; bpy.context.object.modifiers.new('Rig', 'ARMATURE').object = "
        "bpy.data.objects.new('Rig', bpy.data.armatures.new('Rig'))\n"
        "bpy.ops.object.mode_set(mode='EDIT'); bmesh.from_edit_mesh(bpy.context.object.data).verts.new((3, 3, 3))"
    )
    loose, unweighted = found(blender, "loose_geometry", "unweighted_vertices")
    assert "1 loose" in loose["message"]
    assert "9 vertices" in unweighted["message"]
    assert blender.read("bpy.context.mode") == "EDIT_MESH"
