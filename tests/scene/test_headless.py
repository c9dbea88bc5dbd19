import json
import subprocess
import sys

import psutil
import pytest

import sceneport
from sceneport_agent import platforms
from sceneport_agent.transport.records import live_records
from tests.support.blender import running
from tests.support.mcp_client import refused
from tests.support.programs import require_program
from tests.support.waiting import wait_until


@pytest.fixture(autouse=True)
def blender_program():
    require_program("blender")


def test_launch_and_close(assistant, blender):
    client = assistant()
    launched = client.launch_dcc()
    assert client.get_dcc_context()["instance"] == launched["instance"] != blender.record.id
    client.execute_dcc_command(command="bpy.ops.object.empty_add")
    with refused("denied", "not launched"):
        client.close_dcc(instance=blender.record.id)
    with refused("conflict", "unsaved"):
        client.close_dcc(instance=launched["instance"])
    client.close_dcc(instance=launched["instance"], discard=True)
    assert not psutil.pid_exists(launched["pid"])
    with refused("instance_gone"):  # and not a silent move to the artist's scene
        client.get_dcc_context()


def test_a_scene_is_opened_and_a_bad_one_explained(serve, tmp_path):
    path = tmp_path / "ショット 1.blend"
    with sceneport.launch("blender") as dcc:
        dcc.execute_dcc_command("bpy.ops.wm.save_as_mainfile", filepath=str(path))
    assert live_records() == []
    assistant = serve("--launch", "blender", "--scene", str(path))
    context = assistant.get_dcc_context()
    assert (context["scene_path"], context["modified"]) == (str(path), False)
    assistant.close_dcc(instance=context["instance"])
    with refused("not_found", "missing.blend"):
        assistant.launch_dcc(scene=str(tmp_path / "missing.blend"))
    path.write_text("not a scene")
    with refused("host_error", "format is not supported"):
        assistant.launch_dcc(scene=str(path))


@pytest.mark.parametrize("end", ["close stdin", "kill"])
def test_what_the_proxy_launched_ends_with_it(end):
    command = [sys.executable, "-m", "sceneport", "serve", "--launch", "blender"]
    with running(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as proxy, proxy.stdin:
        wait_until(live_records)
        children = [child.pid for child in psutil.Process(proxy.pid).children(recursive=True)]
        proxy.kill() if end == "kill" else proxy.stdin.close()
        assert proxy.wait(60) == (-9 if end == "kill" else 0)
        wait_until(lambda: not any(map(platforms.is_alive, children)), "the children to end")


def test_call_can_launch_its_own_host():
    command = [sys.executable, "-m", "sceneport", "call", "get_dcc_timeline", "--launch", "blender"]
    assert json.loads(subprocess.check_output(command))["end_frame"] == 250
    assert live_records() == []
