"""An error names what really happened, and an answer says when the scene is not as its author saw it."""

import json
import os
import shutil
import socket
import sys

import pytest

from sceneport.install import staged_agent
from sceneport_agent.transport.records import record_path
from tests.support.blender import headless_blender, running
from tests.support.mcp_client import refused
from tests.support.programs import require_program

DRIVEN_BY_A_SCRIPT = """
text = bpy.data.texts.new('rig.py')
text.write('import bpy\\nbpy.app.driver_namespace["lift"] = lambda: 5')
text.use_module = True
bpy.data.objects['Cube'].driver_add('location', 2).driver.expression = 'lift()'
"""
MADE_WITH_AN_ADD_ON = """
class Toon(bpy.types.ShaderNodeCustomGroup):
    bl_idname = bl_label = 'StudioToon'
class Graph(bpy.types.NodeTree):
    bl_idname, bl_label, bl_icon = 'StudioGraph', 'Graph', 'NODETREE'
class Farm(bpy.types.PropertyGroup):
    __annotations__ = {'pool': bpy.props.IntProperty()}
for each in (Toon, Graph, Farm): bpy.utils.register_class(each)
bpy.types.Scene.farm = bpy.props.PointerProperty(type=Farm)
bpy.context.scene.farm.pool = 3
bpy.data.materials['Material'].node_tree.nodes.new('StudioToon')
bpy.data.node_groups.new('Layout', 'StudioGraph').use_fake_user = True
"""


def saved_copy(path):
    return f"bpy.ops.wm.save_as_mainfile(filepath={str(path)!r}, copy=True)\n"


def test_a_files_scripts_stay_off_and_answers_say_so(blender, assistant, tmp_path):
    blender.read(DRIVEN_BY_A_SCRIPT + saved_copy(tmp_path / "rig.blend"))
    client = assistant(access="code")
    assert "lift()" in client.launch_dcc(scene=str(tmp_path / "rig.blend"))["warnings"][0]
    client.restore_checkpoint(checkpoint_id=client.save_checkpoint()["checkpoint_id"])
    cube = client.describe_object(name="Cube")
    assert cube["location"][2] == 0
    for answer in (cube, client.get_dcc_context(), client.query_scene(), client.edit_scene(operations=[])):
        assert "does not trust" in answer["warnings"][0]
    client.execute_dcc_script(code="bpy.ops.wm.read_homefile(use_factory_startup=True)", read_only=True)
    assert "warnings" not in client.get_dcc_context()


def test_answers_tell_of_missing_add_ons(each_release, tmp_path):
    assert "warnings" not in each_release.dcc.get_dcc_context()
    with headless_blender() as author:
        author.read(MADE_WITH_AN_ADD_ON + saved_copy(tmp_path / "toon.blend"))
    each_release.dcc.open_dcc_scene(str(tmp_path / "toon.blend"))
    nodes, settings = each_release.dcc.get_dcc_context()["warnings"]
    assert "'Material', 'Layout' come from a missing add-on" in nodes
    assert "'farm'" in settings
    assert each_release.dcc.query_scene()["warnings"] == [nodes]


def test_a_host_that_the_client_closed_did_not_crash(assistant):
    require_program("blender")
    client = assistant()
    instance = client.launch_dcc()["instance"]
    client.close_dcc(instance=instance)
    for named in ({}, {"instance": instance}):
        with refused("instance_gone", "closed with close_dcc", "launch_dcc"):
            client.get_dcc_context(**named)


def test_a_file_that_is_no_scene_is_named(assistant, tmp_path):
    require_program("blender")
    (tmp_path / "chair.max").write_bytes(bytes(100))
    with refused("invalid_argument", "chair.max is not a Blender scene", "import") as caught:
        assistant().launch_dcc(scene=str(tmp_path / "chair.max"))
    assert "Traceback" not in str(caught.error.to_dict())


@pytest.mark.parametrize("was_used", [True, False])
def test_a_call_after_an_uninstall(was_used):
    with headless_blender() as blender:
        if was_used:
            blender.dcc.get_dcc_status()
        shutil.rmtree(staged_agent())
        for call in (blender.dcc.capture_viewport, lambda: blender.dcc.search_dcc_api("cube")):
            with refused("unsupported", "uninstalled"):
                call()


@pytest.mark.parametrize("taken", ["the port", "the port and the pid"])
def test_a_silent_stranger_on_a_records_port_is_no_busy_host(assistant, taken):
    with (
        socket.create_server(("127.0.0.1", 0)) as stranger,
        running([sys.executable, "-c", "import time; time.sleep(60)"]) as other,
    ):
        path, pid = record_path("blender-old"), other.pid if taken == "the port" else os.getpid()
        record = {"format": 1, "id": path.stem, "dcc_type": "blender", "protocol": 1, "pid": pid}
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({**record, "agent_port": stranger.getsockname()[1]}))
        if taken != "the port":
            os.utime(path, (0, 0))  # from before a reboot
        client = assistant()
        with refused("instance_gone", "another program now has its port"):
            client.get_dcc_context()
        assert client.list_dcc_instances()["instances"] == []
