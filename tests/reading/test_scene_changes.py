from tests.support.diffs import without_values
from tests.support.mcp_client import refused
from tests.support.reused import RESET

MOVE = "bpy.data.objects['{}'].location.x += 1"

# All inside the host, so that a slow call cannot shift the period. The gaps are what is under test.
TWO_MOVES = f"""
import time, sceneport_agent
dcc = sceneport_agent.connect()
dcc.get_dcc_context()
{MOVE.format("Cube")}
bpy.context.view_layer.update()
between = time.time()
time.sleep(1)
{MOVE.format("Light")}
dcc.get_scene_changes(seconds=time.time() - between)
"""


def modified(answer):
    return [each["name"] for each in answer["changes"]["modified"]]


def test_changes_since_a_revision_are_the_net_work_of_everyone(any_blender, assistant):
    model = assistant()
    start = model.get_dcc_context()["revision"]
    assert model.get_scene_changes(since=start)["revision"] == start
    any_blender.artist("bpy.data.objects['Cube'].name = 'Crate'\n" + MOVE.format("Light"))
    model.edit_scene(operations=[{"op": "create", "type": "empty", "name": name} for name in ("Kept", "Passing")])
    any_blender.artist("bpy.data.objects.remove(bpy.data.objects['Passing'])")

    answer = model.get_scene_changes(since=start)
    changes = answer["changes"]
    assert (changes["created"], changes["deleted"]) == (["Kept"], [])
    assert changes["renamed"] == [{"from": "Cube", "to": "Crate"}]
    assert without_values(changes["modified"]) == [{"name": "Light", "fields": ["location"]}]
    assert (answer["authors"][0], len(answer["authors"])) == ("artist", 2)
    assert answer["revision"] == model.get_dcc_context()["revision"]
    artists = model.get_scene_changes(since=start, artist_only=True)["changes"]
    assert (artists["created"], artists["deleted"]) == ([], ["Passing"])


def test_a_revision_of_another_file_is_stale(blender):
    revision = blender.dcc.get_dcc_context()["revision"]
    blender.read(RESET)
    for since in (revision, "nonsense"):
        with refused("stale"):
            blender.dcc.get_scene_changes(since)
    for arguments in ({}, {"since": revision, "seconds": 5}, {"seconds": -1}):
        with refused("invalid_argument"):
            blender.dcc.get_scene_changes(**arguments)


def test_a_change_is_dated_by_when_it_happened_not_by_when_it_was_noticed(blender):
    answer = blender.read(TWO_MOVES)
    assert (modified(answer), answer["changes"]["complete"]) == (["Light"], True)
    assert "may_reach_back_seconds" not in answer


def test_a_change_that_cannot_be_dated_is_shown_and_flagged(blender):
    blender.dcc.get_dcc_context()
    blender.artist("bpy.data.objects.remove(bpy.data.objects['Cube'])")
    answer = blender.dcc.get_scene_changes(seconds=0.0001)
    assert answer["changes"]["deleted"] == ["Cube"]
    assert answer["may_reach_back_seconds"] >= 0


def test_the_time_before_the_first_call_is_known_only_roughly(window, assistant):
    window.artist(MOVE.format("Light") + "\nbpy.context.view_layer.update()")
    answer = assistant(access="read").get_scene_changes(seconds=60)
    assert (modified(answer), answer["changes"]["complete"]) == ([], False)
    assert answer["watched_seconds"] < 60
    assert [(each["name"], each["what"]) for each in answer["touched_earlier"]] == [("Light", ["transform"])]
