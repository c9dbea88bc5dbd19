import pytest

from tests.reading.scenes import HOUSE, build, names
from tests.support.mcp_client import refused
from tests.support.reused import RESET

FILTERS = [
    ({}, ["Door", "Kitchen", "Lamp", "Pan", "Table", "Table leg"]),
    ({"name": "Table*"}, ["Table", "Table leg"]),
    ({"name": "[DL]???"}, ["Door", "Lamp"]),
    ({"type": "light"}, ["Lamp"]),
    ({"type": "EMPTY"}, ["Kitchen"]),
    ({"type": "armature"}, []),
    ({"parent": "Kitchen"}, ["Pan", "Table"]),
    ({"parent": ""}, ["Door", "Kitchen", "Lamp"]),
    ({"under": "Kitchen"}, ["Pan", "Table", "Table leg"]),
    ({"material": "Wood", "under": "Kitchen"}, ["Table", "Table leg"]),
    ({"collection": "Rooms"}, ["Kitchen", "Pan", "Table", "Table leg"]),
    ({"collection": "Furniture"}, ["Table"]),
    ({"collection": "Furn*", "material": "Wo?d*"}, ["Table"]),
    ({"having": ["child_count > 0"]}, ["Kitchen", "Table"]),
    ({"having": ["selected == true"]}, ["Pan"]),
    ({"selected": True}, ["Pan"]),
    ({"selected": False, "type": "mesh"}, ["Door", "Table", "Table leg"]),
    ({"having": ["scale != 1"]}, ["Table"]),
    ({"having": ["location == [0.1, 0, 0]"]}, ["Door"]),
    ({"having": ["location > 2", "face_count >= 6"]}, ["Table leg"]),
    ({"having": ["materials == Metal"]}, ["Pan"]),
    ({"having": ["face_count != 6"]}, []),
    ({"kind": "material", "name": "W*"}, ["Wood"]),
    ({"kind": "collection", "parent": "Rooms"}, ["Furniture"]),
]

BAD_QUERIES = [
    ({"fields": ["locaton"]}, "invalid_argument", "'location'"),
    ({"type": "meshes"}, "invalid_argument", "'mesh'"),
    ({"parent": "Kitchn"}, "not_found", "'Kitchen'"),
    ({"material": "wood"}, "not_found", "'Wood'"),
    ({"scene": "Scen"}, "not_found", "'Scene'"),
    ({"kind": "materials"}, "invalid_argument", "'material'"),
    ({"kind": "image", "selected": True}, "invalid_argument", "does not apply"),
    ({"having": ["__import__('os')"]}, "invalid_argument", "not a condition"),
    ({"having": ["scale > big"]}, "invalid_argument", "needs a number"),
    ({"sort": "bounds"}, "invalid_argument", "no order"),
    ({"limit": 1001}, "invalid_argument", "1,000"),
    ({"limit": 0}, "invalid_argument", "out of range"),
    ({"cursor": "12"}, "invalid_argument", "not a cursor"),
    ({"cursor": "椅子"}, "invalid_argument", "not a cursor"),
]


def test_filters(house):
    house.dcc.set_dcc_selection(["Pan"])
    for query, expected in FILTERS:
        page = house.dcc.query_scene(**query)
        assert (names(page), page["total"], page["next_cursor"]) == (expected, len(expected), None), query


def test_bad_queries_say_what_would_work(blender):
    build(blender, HOUSE)
    for query, code, words in BAD_QUERIES:
        with refused(code, words):
            blender.dcc.query_scene(**query)


def test_fields(house, assistant):
    fields = ["location", "rotation", "scale", "bounds", "visible", "materials", "vertex_count", "face_count", "path"]
    door, leg, pan = (assistant().query_scene(name=name, fields=fields)["items"][0] for name in ("Door", "*leg", "Pan"))
    assert (door["location"], pan["rotation"]) == ([0.1, 0, 0], [0, 0, 90])
    assert leg == {
        "name": "Table leg",
        "type": "mesh",
        "parent": "Table",
        "path": "/Kitchen/Table/Table leg",
        "location": [0, 0, 3],
        "rotation": [0, 0, 0],
        "scale": [1, 1, 1],
        "visible": True,
        "materials": ["Wood"],
        "bounds": {"min": [8, -1, 2], "max": [12, 1, 4]},
        "vertex_count": 8,
        "face_count": 6,
    }
    [wood] = house.dcc.query_scene("material", "Wood", fields=["users", "color"])["items"]
    assert (wood["users"], wood["user_count"], wood["color"]) == (["Door", "Table", "Table leg"], 3, [0.5, 0.25, 0])


@pytest.mark.parametrize("sort", ["name", "-name", "face_count", "-face_count", "location"])
def test_pages_hold_each_item_once_while_the_artist_edits(blender, sort):
    build(
        blender,
        "for i in range(40): new(f'Part{i:02}', strip('s', i % 4 + 1) if i % 5 else None, location=(i % 3, 0, 0))",
    )
    expected = names(blender.dcc.query_scene(name="Part*", sort=sort))
    seen, cursor = [], None
    while cursor or not seen:
        page = blender.dcc.query_scene(name="Part*", sort=sort, limit=7, cursor=cursor)
        seen, cursor = seen + names(page), page["next_cursor"]
        blender.artist(f"bpy.data.objects.remove(bpy.data.objects['{seen[-1]}'])")
    assert seen == expected
    assert len(seen) == 40


def test_a_cursor_belongs_to_its_query_and_its_file(blender):
    cursor = blender.dcc.query_scene(limit=1)["next_cursor"]
    assert names(blender.dcc.query_scene(cursor=cursor, fields=["scale"])) == ["Cube", "Light"]
    with refused("invalid_argument", "another query"):
        blender.dcc.query_scene(type="mesh", cursor=cursor)
    blender.read(RESET)
    with refused("stale"):
        blender.dcc.query_scene(cursor=cursor)


def test_a_page_too_large_for_a_model_comes_shorter_and_skips_nothing(blender, assistant):
    build(blender, "for i in range(1000): new(f'椅子_{i:04}_' + 'x' * (i % 40), location=(i / 7, i / 3, 0))")
    query = {"type": "empty", "fields": ["location", "bounds"], "limit": 1000}
    model, items, pages, cursor = assistant(), [], 0, None
    while cursor or not items:
        page = model.query_scene(**query, cursor=cursor)
        assert "truncated" not in page
        items, pages, cursor = items + page["items"], pages + 1, page["next_cursor"]
    assert items == blender.dcc.query_scene(**query)["items"]
    assert (len(items), pages) == (1000, 4)


def test_a_long_list_of_users_is_counted(blender):
    build(blender, "mesh = box('b', paint('Common', (1, 1, 1)))\nfor i in range(120): new(f'b{i}', mesh)")
    [row] = blender.dcc.query_scene("material", "Common", fields=["users"])["items"]
    assert (len(row["users"]), row["user_count"]) == (50, 120)


def test_numbers_that_json_lacks(blender, assistant):
    blender.artist("bpy.data.objects['Cube']['weight'] = float('nan')")
    assert assistant().describe_object(name="Cube")["attributes"] == {"weight": "NaN"}


def test_a_wrong_field_is_answered_with_every_right_one(blender):
    with refused("invalid_argument", "location", "uv_maps", "user_count", "describe_object"):
        blender.dcc.query_scene(fields=["weight"])
    with refused("not_found", "Wood*"):
        blender.dcc.query_scene(material="Wood*")


def test_fields_that_an_artist_would_guess_are_read_and_set(headless):
    dcc = headless.dcc
    for kind, name, field, value in (
        ("object", "Cube", "dimensions", [1, 2, 3]),
        ("object", "Cube", "renderable", False),
        ("collection", "Collection", "renderable", False),
        ("scene", "Scene", "frame_end", 48),
        ("collection", "Collection", "excluded", True),
    ):
        before = dcc.describe_object(name, kind)[field]
        done = dcc.edit_scene([{"op": "set", "kind": kind, "name": name, "attribute": field, "value": value}])
        assert any(done["changes"]["counts"].values())
        assert dcc.query_scene(kind, name, fields=[field])["items"][0][field] == value
        dcc.undo_dcc()
        assert dcc.describe_object(name, kind)[field] == before != value
