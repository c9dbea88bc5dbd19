"""A studio never upgrades everything at once: each half of the release works with today's other half."""

import pytest

from tests.release.released import VERSION
from tests.support.mcp_client import refused
from tests.support.waiting import wait_until

BALL = {"op": "create", "type": "sphere", "name": "Ball", "location": [0, 0, 2]}
MOVE_CUBE = {"op": "transform", "name": "Cube", "location": [3, 0, 0]}
FACTORY_SCENE = {"names": ["Camera", "Cube", "Light"], "cube_x": 0}
EDITED_SCENE = {"names": ["Ball", "Camera", "Cube", "Light"], "cube_x": 3}
LOOK = "{'names': sorted(bpy.data.objects.keys()), 'cube_x': bpy.data.objects['Cube'].location.x}"


def do_a_days_work(client, witness):
    """`witness` is a second client, which checks that the answers are true."""

    def scene():
        return witness.execute_dcc_script(LOOK, read_only=True)["result"]

    context = client.get_dcc_context()
    assert (context["dcc_type"], context["selected_objects"]) == ("blender", ["Cube"])
    assert client.get_dcc_scene_info()["object_count"] == 3
    assert [each["name"] for each in client.query_scene(type="mesh")["items"]] == ["Cube"]

    preview = client.edit_scene(operations=[BALL, MOVE_CUBE], dry_run=True)
    assert (preview["changes"]["created"], scene()) == (["Ball"], FACTORY_SCENE)
    edited = client.edit_scene(operations=[BALL, MOVE_CUBE])
    assert (edited["changes"], scene()) == (preview["changes"], EDITED_SCENE)
    assert (client.undo_dcc()["not_restored"], scene()) == ([], FACTORY_SCENE)

    with refused("not_found", "Cueb", "Cube") as refusal:
        client.edit_scene(operations=[BALL, {**MOVE_CUBE, "name": "Cueb"}])
    assert (refusal.error.rolled_back, scene()) == (True, FACTORY_SCENE)

    checkpoint = client.save_checkpoint(label="Before the ball")["checkpoint_id"]
    assert client.execute_dcc_command(command="bpy.ops.mesh.primitive_cone_add")["changes"]["created"] == ["Cone"]
    assert checkpoint in [each["checkpoint_id"] for each in client.get_dcc_history()["checkpoints"]]
    client.restore_checkpoint(checkpoint_id=checkpoint)
    assert scene() == FACTORY_SCENE


@pytest.mark.parametrize("build", ["window", "wheel", "lts"])
def test_the_released_client_works_with_todays_agent(request, release, build):
    blender = request.getfixturevalue(build)
    with release.client() as client:
        do_a_days_work(client, blender.dcc)


def test_the_released_server_works_with_todays_agent(release, blender, serve):
    do_a_days_work(serve(env=release.environ), blender.dcc)


def test_todays_client_works_with_the_released_agent(released_agent):
    do_a_days_work(released_agent, released_agent)


def test_todays_server_works_with_the_released_agent(released_agent, assistant):
    client = assistant()
    wait_until(lambda: [each["status"] for each in client.list_dcc_instances()["instances"]] == ["ready"])
    do_a_days_work(client, released_agent)


def test_the_released_client_still_passes_arguments_by_position_and_to_commands(release, blender):
    with release.client() as client:
        client.edit_scene([BALL])
        client.set_dcc_selection(["Ball"])
        assert client.get_dcc_context()["selected_objects"] == ["Ball"]
        client.execute_dcc_command("bpy.ops.mesh.primitive_cone_add", depth=3)
        assert client.execute_dcc_script("bpy.data.objects['Cone'].dimensions.z", timeout=60)["result"] == 3


def test_a_slip_of_the_released_client_is_not_blamed_on_its_version(release, blender):
    with release.client() as client:
        with refused("invalid_argument", "dryrun"):
            client.edit_scene([BALL], dryrun=True)
        with refused("invalid_argument", "locaton", "location"):
            client.edit_scene([{"op": "transform", "name": "Cube", "locaton": [1, 0, 0]}])
        with refused("not_found", "edit_scene"):
            client.edit_scen([BALL])
    assert blender.read(LOOK) == FACTORY_SCENE


@pytest.mark.parametrize("through", ["client", "server"])
def test_asking_the_released_agent_for_something_newer_says_how_to_upgrade(released_agent, assistant, through):
    client = released_agent if through == "client" else assistant()
    reorder = {"op": "reorder", "kind": "modifier", "owner": "Cube", "name": "Bevel", "index": 0}
    with refused("version_mismatch", "reorder", VERSION, "sceneport install"):
        client.edit_scene(operations=[BALL, reorder])
    assert released_agent.execute_dcc_script(LOOK, read_only=True)["result"] == FACTORY_SCENE


def test_an_operation_that_the_released_agent_lacks_says_how_to_upgrade(released_agent):
    with refused("version_mismatch", "get_help", VERSION, "sceneport install"):
        released_agent.get_help()
