"""In a window, a check gives the main thread back."""

from concurrent.futures import ThreadPoolExecutor

from tests.checks.scenes import TOOLS, found, pairs

CROWD = (
    TOOLS
    + """
for index in range(600): cube(f'Box{index:04}', size=1 + index / 1000, uvs=False).hide_viewport = True
bpy.ops.mesh.primitive_grid_add(x_subdivisions=150, y_subdivisions=150); bpy.context.object.data.polygons[7].flip()
"""
)
# As soon as the check has paused, the artist deletes all the boxes.
MEDDLER = """
import sys
def meddle():
    if not any(job.operation == 'check_scene' for job in sys._sceneport_agent.jobs.running()):
        return 0.001
    boxes = [each for each in bpy.data.objects if each.name.startswith('Box')]
    bpy.data.batch_remove([*boxes, *(each.data for each in boxes)])
bpy.app.timers.register(meddle)
"""


def test_the_artist_can_delete_what_is_being_checked(window):
    window.artist(CROWD)
    window.artist(MEDDLER, push=False)
    assert pairs(found(window, "missing_uvs", "flipped_normals")) == {("flipped_normals", "Grid")}


def test_two_checks_at_once_agree(window):
    window.artist(CROWD)
    with ThreadPoolExecutor() as threads:
        one, other = threads.map(lambda _: window.dcc.check_scene(limit=1000), range(2))
    assert one == other
    assert one["counts"]["missing_uvs"] == 600
