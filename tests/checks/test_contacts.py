from tests.checks.scenes import TOOLS, fixes, found

STAGE = (
    TOOLS
    + """
bpy.data.objects.remove(bpy.data.objects['Cube'])
def add(shape, name, at, **options):
    getattr(bpy.ops.mesh, f'primitive_{shape}_add')(location=at, **options); bpy.context.object.name = name
    return bpy.context.object
add('plane', 'Floor', (0, 0, 0), size=200)
"""
)
TOUCHING = """
cube('Base', (0, 0, 1)); cube('Top', (0, 0, 3)); cube('Beside', (2, 0, 1)); cube('Picture', (0, 1.25, 3), size=0.5)
add('torus', 'Ring', (10, 0, 0.25)); cube('In the ring', (10, 0, 0.25), size=0.5)
cube('Room', (20, 0, 3), size=6); cube('Chair', (20, 0, 0.5), size=1)
add('plane', 'Wall', (30, 0, 1), rotation=(1.5707963, 0, 0)); add('plane', 'Rug', (34, 0, 0))
cube('Beam', (40, 0, 1)).scale = (3, 0.1, 1); cube('Crossbeam', (40, 0, 3)).scale = (0.1, 3, 1)
add('uv_sphere', 'Ball', (50, 0, 1))
"""


def names(blender, check, **options):
    return sorted(each["name"] for each in found(blender, check, **options))


def test_what_only_touches_neither_intersects_nor_floats(each_release):
    each_release.artist(STAGE + TOUCHING)
    assert found(each_release, "intersecting", "floating") == []


def test_intersecting(each_release):
    each_release.artist(
        STAGE + "cube('A', (0, 0, 1)); cube('B', (1, 0, 1)); cube('Sunk', (10, 0, 0.99))\n"
        "cube('Twin 1', (20, 0, 1)); cube('Twin 2', (20, 0, 1)); cube('Hidden', (20, 1, 1)).hide_viewport = True\n"
        "cube('Row', (30, 0, 1)).modifiers.new('Array', 'ARRAY').count = 3; cube('At its end', (35, 0.5, 1.5))"
    )
    assert names(each_release, "intersecting") == ["A", "At its end", "B", "Floor", "Row", "Sunk", "Twin 1", "Twin 2"]
    (finding,) = found(each_release, "intersecting", where={"name": "A"})
    assert finding["message"] == "It passes through 'B'."


def test_floating_things_are_dropped_from_the_lowest_up(blender):
    blender.artist(
        STAGE + "cube('A high', (0, 0, 9)); cube('B low', (0, 0, 1.01))\n"
        "cube('Tray', (10, 0, 3)); cube('Cup', (10, 0, 4.5), size=1)\n"
        "add('plane', 'Cellar', (150, 0, -5), size=20); cube('Over the cellar', (150, 0, 0))"
    )
    findings = found(blender, "floating")
    assert {each["name"]: bool(each["fix"]) for each in findings} == {
        "A high": True,
        "B low": True,
        "Over the cellar": True,
        "Tray": False,
    }
    blender.dcc.edit_scene(fixes(findings))
    assert names(blender, "floating") == ["Tray"]
    assert names(blender, "intersecting") == []
