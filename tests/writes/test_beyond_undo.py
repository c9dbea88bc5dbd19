"""Work that neither undo nor a checkpoint holds: unsaved paint, brushes and palettes."""

import pytest

from sceneport_agent import Client
from tests.support.mcp_client import refused

PURGE = "bpy.ops.outliner.orphans_purge"
PAINT = "bpy.data.images.new('Paint', 4, 4).pixels[0] = 1"


@pytest.mark.parametrize(
    ("make", "named", "is_kept"),
    [
        (PAINT, "unsaved paint of 'Paint'", "bpy.data.images['Paint'].pixels[0] == 1"),
        ("bpy.data.brushes.new('Mine').use_fake_user = False", "brush 'Mine'", "'Mine' in bpy.data.brushes"),
    ],
    ids=["paint", "brush"],
)
def test_a_purge_that_could_not_be_taken_back_is_refused(each_release, make, named, is_kept):
    each_release.dcc.execute_dcc_command(PURGE, dry_run=True)
    each_release.artist(make)
    with refused("denied", named, "no dry run"):
        each_release.dcc.execute_dcc_command(PURGE, dry_run=True)
    with Client(each_release.record, access="edit") as dcc:
        with refused("denied", named):
            dcc.execute_dcc_command(PURGE)
        with refused("denied", named):
            dcc.edit_scene([{"op": "command", "command": PURGE}])
    assert each_release.read(is_kept) is True


def test_a_command_on_a_palette_has_no_dry_run(blender):
    with refused("unsupported", "not known to be undoable"):
        blender.dcc.execute_dcc_command("bpy.ops.palette.color_delete", dry_run=True)


def test_a_failure_does_not_promise_that_a_checkpoint_holds_the_paint(blender):
    blender.artist(PAINT)
    with refused("host_error", "NOT rolled back") as refusal:
        blender.dcc.execute_dcc_script("bpy.data.images.remove(bpy.data.images['Paint']); 1 / 0")
    assert "lacks what could not be saved: The image 'Paint' has unsaved paint" in refusal.error.hint
