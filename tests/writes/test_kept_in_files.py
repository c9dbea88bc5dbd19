"""Checkpoints and saves keep data that has no user, and the file's own settings."""

from pathlib import Path

import pytest

from sceneport_agent.hosts.blender import blend_format
from sceneport_agent.transactions import checkpoints

MAKE_SPARES = """
data = bpy.data
for blocks in (data.actions, data.materials, data.worlds, data.cameras, data.armatures, data.palettes, data.masks,
               data.particles, data.lattices, data.metaballs, data.speakers, data.volumes, data.linestyles):
    blocks.new(name='Spare').use_fake_user = False
data.images.new('Spare', 1, 1), data.node_groups.new('Spare', 'ShaderNodeTree'), data.textures.new('Spare', 'WOOD')
data.curves.new('Spare', 'CURVE'), data.lights.new('Spare', 'SUN')
data.collections.new('Spare').objects.link(data.objects.new('Spare', data.meshes.new('Spare')))
data.objects['Spare'].shape_key_add()
data.materials.new('Spare kept').use_fake_user = True
"""
SPARES = """
lists = [each.identifier for each in bpy.data.bl_rna.properties if each.type == 'COLLECTION']
{f'{name}/{block.name}': [block.users, block.use_fake_user]
 for name in lists for block in getattr(bpy.data, name) if block.name.startswith('Spare')}
"""


def is_compressed(path):
    return not Path(path).read_bytes().startswith(b"BLENDER")


def test_unused_data_outlives_a_restore_and_a_save_with_its_flags(each_release, tmp_path):
    dcc = each_release.dcc
    dcc.save_dcc_scene(str(tmp_path / "shot.blend"))
    first = dcc.save_checkpoint()["checkpoint_id"]
    each_release.artist(MAKE_SPARES)
    spares, revision = each_release.read(SPARES), dcc.get_dcc_context()["revision"]
    assert spares["actions/Spare"] == [0, False]
    assert dcc.save_checkpoint()["not_saved"] == []
    assert (each_release.read(SPARES), dcc.get_dcc_context()["revision"]) == (spares, revision)

    replaced = dcc.restore_checkpoint(first)["replaced_checkpoint_id"]
    assert each_release.read(SPARES) == {}
    assert dcc.restore_checkpoint(replaced)["not_restored"] == []
    assert each_release.read(SPARES) == spares

    dcc.open_dcc_scene(dcc.save_dcc_scene()["scene_path"])
    assert each_release.read(SPARES) == spares
    assert each_release.read("[each.name for each in bpy.data.lattices]") == ["Spare"]


@pytest.mark.parametrize("compress", [True, False])
def test_the_files_settings_outlive_a_restore(each_release, tmp_path, compress):
    dcc, path = each_release.dcc, str(tmp_path / "shot.blend")
    each_release.read(
        f"bpy.data.use_autopack = True; bpy.ops.wm.save_as_mainfile(filepath={path!r}, compress={compress})"
    )
    dcc.open_dcc_scene(path)
    dcc.restore_checkpoint(dcc.save_checkpoint()["checkpoint_id"])
    each_release.read("bpy.ops.wm.save_mainfile()")  # as the artist would
    assert (is_compressed(path), each_release.read("bpy.data.use_autopack")) == (compress, True)
    assert is_compressed(dcc.save_dcc_scene(str(tmp_path / "next.blend"))["scene_path"]) == compress


@pytest.mark.parametrize(
    "damage", [(b"BLENDER", b"BLENDOR"), (b"subvstr[4]", b"subvstr[8]"), (b"SDNANAME", b"SDNAXXXX")]
)
def test_a_file_of_an_unknown_layout_is_left_as_it_is(blender, tmp_path, damage):
    path = tmp_path / "copy.blend"
    blender.read(f"bpy.ops.wm.save_as_mainfile(filepath={str(path)!r}, copy=True, compress=False)")
    path.write_bytes(strange := path.read_bytes().replace(*damage))
    assert not blend_format.mark_as_auto_save(path, "/show/shot.blend")
    assert path.read_bytes() == strange


def test_a_checkpoint_that_cannot_be_named_comes_back_unnamed_and_says_so(blender, tmp_path):
    blender.dcc.save_dcc_scene(str(tmp_path / "shot.blend"))
    saved = checkpoints.find(blender.dcc.save_checkpoint()["checkpoint_id"], "blender")
    contents = saved.path.read_bytes()
    text_at = contents.index(b"GLOB") + 24  # the subversion as text, which Blender itself ignores
    saved.path.write_bytes(contents[:text_at] + b"9999" + contents[text_at + 4 :])
    restored = blender.dcc.restore_checkpoint(saved.id)
    assert (restored["scene_path"], blender.read("len(bpy.data.objects)")) == (None, 3)
    assert "came back unnamed" in restored["not_restored"][0]
