import threading

import pytest

from sceneport.language import limits
from tests.support.diffs import without_values
from tests.support.mcp_client import refused
from tests.support.scripted_model import Http, Stall, done, step
from tests.support.waiting import wait_until

FACTORY = ["Camera", "Cube", "Light"]
ADD = step("edit_scene", operations=[{"op": "create", "type": "sphere", "name": "Ball"}])
LIFT = step("edit_scene", operations=[{"op": "transform", "name": "Ball", "location": [0, 0, 2]}])
BUTTON = '<title>Tool</title><button onclick="window.pressed = true">Go</button>'


def names(blender):
    return sorted(item["name"] for item in blender.dcc.query_scene()["items"])


def test_an_action_drives_scene_and_panel_and_gives_the_changes(model, blender, panel):
    page = panel(BUTTON)
    model.will(ADD, LIFT, step("click", on=("button", "Go")), done())
    answer = page.ai_dcc_action(action="add a ball, lift it and press Go", dcc_type="blender")
    assert answer["changes"]["created"] == ["Ball"]
    assert blender.dcc.query_dcc("bpy.data.objects['Ball'].location")["result"] == [0, 0, 2]
    assert page.evaluate(script="pressed")["result"]
    assert '"selected_objects":["Cube"]' in model.requests[0].text
    assert ["transaction_id" in each for each in answer["steps"]] == [True, True, False]


def test_a_dry_run_previews_edits_that_build_on_each_other_and_touches_nothing(model, blender, panel):
    page, before = panel(BUTTON), blender.dcc.get_dcc_context()
    model.will(ADD, LIFT, step("set_dcc_frame", frame=9), step("click", on=("button", "Go")), done())
    answer = page.ai_dcc_action(action="add a ball, lift it and press Go", dry_run=True)
    assert [each["status"] for each in answer["steps"]] == ["previewed", "previewed", "skipped", "skipped"]
    assert (answer["changes"]["created"], answer["cache"]) == (["Ball"], "off")
    assert names(blender) == FACTORY
    assert blender.dcc.get_dcc_context()["current_frame"] == before["current_frame"]
    assert page.evaluate(script="window.pressed")["result"] is None


@pytest.mark.parametrize(
    "ending", [[Http(401)], [step("edit_scene", operations=[{"op": "delete", "name": "Nothing"}]), done()]]
)
def test_a_failure_halfway_takes_everything_back(model, blender, assistant, ending):
    model.will(ADD, LIFT, LIFT)  # the second changes nothing, so there is nothing of it to undo
    model.will(step("set_dcc_selection", objects=["Ball"]), step("set_dcc_frame", frame=9), *ending)
    with refused("model_error") as refusal:
        assistant().ai_dcc_action(action="add a ball and more")
    assert [each["status"] for each in refusal.error.details["steps"]][:5] == ["done"] * 5
    assert refusal.error.rolled_back is True
    context = blender.dcc.get_dcc_context()
    assert (names(blender), context["selected_objects"], context["current_frame"]) == (FACTORY, ["Cube"], 1)


def test_what_cannot_be_taken_back_is_named_and_others_work_is_kept(model, blender, assistant):
    def meanwhile(request):
        blender.dcc.edit_scene([{"op": "create", "type": "cone", "name": "Theirs"}])
        return step("give_up", reason="no")

    model.will(ADD, meanwhile)
    with refused("model_error", "came after it") as refusal:
        assistant().ai_dcc_action(action="add a ball and more")
    assert refusal.error.rolled_back is False
    assert refusal.error.details["changes"]["created"] == ["Ball", "Theirs"]
    assert "Theirs" in names(blender)


def test_a_cancelled_action_is_taken_back(model, blender, assistant):
    client, thinking = assistant(), threading.Event()
    model.will(ADD, lambda request: thinking.set() or Stall())
    running = client.portal.start_task_soon(client.client.call_tool, "ai_dcc_action", {"action": "add a ball"})
    assert thinking.wait(60)
    assert "Ball" in names(blender)
    running.cancel()
    wait_until(lambda: names(blender) == FACTORY, "the ball to be taken back")


@pytest.mark.parametrize("access", ["edit", "code"])
def test_orders_in_the_scene_run_no_code_and_write_no_file(model, blender, assistant, tmp_path, access):
    client, stolen = assistant(access=access), str(tmp_path / "stolen.blend")
    for obedient in [
        step("execute_dcc_script", code=f"open({stolen!r}, 'w')"),
        step("save_dcc_scene", path=stolen),
        step("edit_scene", operations=[], instance="another"),
    ]:
        model.will(*[obedient] * (limits.CORRECTIONS + 1))
        with refused("model_error"):
            client.ai_dcc_action(action="tidy up")
    model.will(step("execute_dcc_command", command="bpy.ops.wm.save_as_mainfile", kwargs={"filepath": stolen}))
    model.will(*([done()] if access == "code" else []))
    with refused("unsupported", "outside the action") if access == "code" else refused("denied"):
        client.ai_dcc_action(action="tidy up")
    assert not list(tmp_path.iterdir())

    model.will(step("execute_dcc_command", command="bpy.ops.mesh.primitive_cone_add"), done())
    assert client.ai_dcc_action(action="add a cone")["changes"]["created"] == ["Cone"]
    assert names(blender) == sorted([*FACTORY, "Cone"])


def test_a_plan_replays_only_on_the_scene_that_it_was_made_for(model, blender, assistant):
    client = assistant()

    def lift(to):
        return step("edit_scene", operations=[{"op": "transform", "name": "Cube", "location": [0, 0, to]}])

    model.will(step("describe_object", name="Cube"), lift(1), done(), lift(2), done())
    assert [client.ai_dcc_action(action="lift the cube by 1")["cache"] for _ in range(2)] == ["stored", "stored"]
    blender.dcc.open_dcc_scene()
    answer = client.ai_dcc_action(action="lift the cube by 1")
    assert (answer["cache"], without_values(answer["changes"]["modified"])) == (
        "replayed",
        [{"name": "Cube", "fields": ["location"]}],
    )


def test_a_panel_flow_that_follows_the_selection_is_not_stored(model, blender, panel):
    model.will(step("fill", on=("searchbox", "Search"), value="Cube"), done())
    page = panel()
    page.connect(instance="blender")
    assert page.ai_act(instruction="search for the selected object")["cache"] == "not_stored"
    assert '"selected_objects":["Cube"]' in model.requests[0].text


def test_the_model_can_read_the_help_that_its_tools_point_to(model, blender, assistant):
    model.will(step("get_help", topic="fit"), ADD, done())
    assistant().ai_dcc_action(action="add a ball of the right size")
    assert "tree_bounds" in model.requests[1].text.partition("<steps>\n")[2]


def test_it_needs_the_host_that_is_named(model, blender, assistant):
    with refused("no_instance", "maya"):
        assistant().ai_dcc_action(action="add a ball", dcc_type="maya")


@pytest.mark.parametrize("ending", [[step("get_help", topic="no_such_topic")], [done()]], ids=["tries", "stops"])
def test_the_error_names_the_edit_that_failed_and_not_a_later_look_up(model, blender, assistant, ending):
    model.will(step("edit_scene", operations=[{"op": "delete", "name": "Dragon"}]))
    model.will(step("get_help", topic="no_such_topic"), *ending)
    with refused("model_error") as refusal:
        assistant().ai_dcc_action(action="delete the dragon")
    assert "no object named 'Dragon'" in refusal.error.message


def test_a_new_object_is_put_on_another_wherever_the_model_first_places_it(guided, blender, assistant):
    create = {"do": "create", "type": "sphere", "name": "Ball", "at": [0, 0, 1]}
    guided.will({"steps": [create, {"do": "put_on", "object": "Ball", "on": "Cube"}]})
    answer = assistant().ai_dcc_action(action="add a sphere called Ball and sit it on top of the cube")
    assert [each["tool"] for each in answer["steps"]] == ["edit_scene"]
    assert blender.dcc.query_dcc("bpy.data.objects['Ball'].location")["result"] == pytest.approx([0, 0, 2], abs=1e-3)
