import pytest

from tests.support.mcp_client import refused

STACK = "[(each.name, each.type) for each in bpy.data.objects[{!r}].modifiers]"


def modifier(op, name, owner="Cube", **fields):
    return {"op": op, "kind": "modifier", "owner": owner, "name": name, **fields}


def names_in_stack(blender, owner="Cube"):
    return [name for name, _ in blender.read(STACK.format(owner))]


def test_a_stack_is_built_read_reordered_applied_and_undone(any_blender, assistant):
    client = assistant()
    built = client.edit_scene(
        operations=[
            modifier("create", 'Edge "soft"', type="Bevel", settings={"width": 0.25}),
            modifier("create", None, type="subdivision"),
            modifier("create", "Row", type="ArrayModifier"),
            modifier("set", "Row", settings={"count": 3, "offset_object": "Light", "relative_offset_displace[0]": 2}),
            modifier("set", "Subdivision Surface", attribute="visible", value=False),
            modifier("keyframe", 'Edge "soft"', attribute="width", frame=1),
            modifier("reorder", "Row", index=0),
            modifier("rename", "Subdivision Surface", new_name="Smooth"),
        ]
    )
    assert any_blender.read(STACK.format("Cube")) == [["Row", "ARRAY"], ['Edge "soft"', "BEVEL"], ["Smooth", "SUBSURF"]]
    assert "modifiers" in built["changes"]["modified"][0]["fields"]
    page = client.query_scene(kind="modifier", owner="Cube", sort="index", fields=["visible"])
    assert [(each["name"], each["owner"], each["visible"]) for each in page["items"]] == [
        ("Row", "Cube", True),
        ('Edge "soft"', "Cube", True),
        ("Smooth", "Cube", False),
    ]
    row = client.describe_object(kind="modifier", owner="Cube", name="Row")
    assert (row["type"], row["settings"]["count"], row["settings"]["relative_offset_displace"]) == (
        "array",
        3,
        [2, 0, 0],
    )

    finish = [modifier("apply", "Row"), modifier("delete", "Smooth")]
    faces = "len(bpy.data.objects['Cube'].data.polygons)"
    previewed = client.edit_scene(operations=finish, dry_run=True)
    assert (any_blender.read(faces), len(names_in_stack(any_blender))) == (6, 3)
    done = client.edit_scene(operations=finish)
    assert (done["result"], done["changes"]) == ([["Row"], ["Smooth"]], previewed["changes"])
    assert (any_blender.read(faces), names_in_stack(any_blender)) == (18, ['Edge "soft"'])
    client.undo_dcc()
    assert (any_blender.read(faces), len(names_in_stack(any_blender))) == (6, 3)


def test_a_filter_reaches_the_modifiers_of_every_owner_and_pages_skip_none(blender):
    dcc = blender.dcc
    owners = [f"Box{number}" for number in range(5)]
    dcc.edit_scene(
        [{"op": "create", "type": "cube", "name": owner} for owner in owners]
        + [modifier("create", kind, owner, type=kind) for owner in owners for kind in ("subsurf", "bevel")]
    )
    seen, cursor = [], None
    for _ in range(3):
        page = dcc.query_scene(kind="modifier", type="Subdivision Surface", limit=2, cursor=cursor)
        seen, cursor = seen + [each["owner"] for each in page["items"]], page["next_cursor"]
    assert (seen, cursor) == (owners, None)
    dcc.edit_scene([{"op": "delete", "kind": "modifier", "where": {"type": "subdivision"}, "owner": "Box0"}])
    dcc.edit_scene([{"op": "reorder", "kind": "modifier", "where": {"name": "bevel"}, "index": 0}])
    assert [names_in_stack(blender, owner) for owner in owners] == [["bevel"]] + [["bevel", "subsurf"]] * 4


@pytest.mark.parametrize("blender", ["program", "wheel"], indirect=True)
def test_applying_leaves_other_users_of_the_mesh_alone_and_works_on_a_hidden_object(blender):
    blender.artist("twin = bpy.data.objects['Cube'].copy(); twin.name = 'Twin'; twin.hide_viewport = True")
    blender.artist("bpy.context.collection.objects.link(bpy.data.objects['Twin'])")
    edits = [modifier("create", name, "Twin", type=name) for name in ("mirror", "triangulate")]
    done = blender.dcc.edit_scene([*edits, modifier("apply", "triangulate", "Twin")])
    assert blender.read("[len(bpy.data.objects[name].data.polygons) for name in ('Cube', 'Twin')]") == [6, 12]
    assert ["not first" in done["warnings"][0], "copy of its own" in done["warnings"][1]] == [True, True]


@pytest.mark.parametrize(
    ("edit", "code", "words"),
    [
        (modifier("create", None, type="bevle"), "invalid_argument", "'bevel'"),
        (modifier("create", None, "Light", type="bevel"), "invalid_argument", "cannot have"),
        (modifier("create", "Bevel", type="array"), "conflict", "taken"),
        (modifier("set", "Bevel", attribute="widht", value=1), "not_found", "'width'"),
        (modifier("set", "Bevl", attribute="width", value=1), "not_found", "'Bevel'"),
        (modifier("delete", "Bevel", "Cueb"), "not_found", "'Cube'"),
        (modifier("delete", "Bevel", None), "invalid_argument", "'owner'"),
        (modifier("reorder", "Bevel", index=1), "invalid_argument", "past its end"),
        (modifier("transform", "Bevel", location=[0, 0, 0]), "invalid_argument", "does not apply"),
        (modifier("apply", "Bevel"), "conflict", "shape keys"),
        ({"op": "delete", "kind": "object", "name": "Light", "owner": "Cube"}, "invalid_argument", "no owner"),
    ],
)
def test_a_wrong_edit_says_what_would_work_and_leaves_nothing(blender, edit, code, words):
    blender.artist("bpy.data.objects['Cube'].shape_key_add()")
    with refused(code, words, "operations[1]"):
        blender.dcc.edit_scene([modifier("create", "Bevel", type="bevel"), edit])
    assert names_in_stack(blender) == []
