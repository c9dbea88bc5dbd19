import pytest

from sceneport_agent.transport.records import live_records
from tests.support.mcp_client import refused

ACTOR = "/Game/Maps/Main.Main:PersistentLevel"


@pytest.mark.parametrize(
    ("host", "module", "given", "selected", "ambiguous"),
    [
        ("nuke", "nuke", ["Grade1", "Blur1", "Read1"], ["Group1.Grade1", "Blur1", "Read1"], None),
        ("unreal", "unreal", ["Floor", f"{ACTOR}.Chair_2"], [f"{ACTOR}.Floor_0", f"{ACTOR}.Chair_2"], "Chair"),
        ("max", "pymxs", ["Box#3", "Floor"], ["Box#3", "Floor"], "Box"),
    ],
)
def test_selection_and_honest_writes(open_host, assistant, host, module, given, selected, ambiguous):
    artist, _ = open_host(host)
    ai = assistant(access="code")
    assert ai.set_dcc_selection(objects=given)["selected_objects"] == selected
    if ambiguous:
        with refused("invalid_argument", "fits 2"):
            ai.set_dcc_selection(objects=[ambiguous])
    done = ai.execute_dcc_script(code=f"{module}.__name__", label="Mine")
    assert (done["result"], done["undoable"], done["changes"]["complete"]) == (module, False, False)
    with refused("host_error", "NOT rolled back"):
        ai.execute_dcc_script(code="1 / 0")
    assert artist.do(f"{module}._steps") == ["Mine", "script"]
    for tool, arguments in {
        "execute_dcc_script": {"code": "1", "dry_run": True},
        "edit_scene": {"operations": []},
        "query_scene": {},
        "save_checkpoint": {},
        "capture_viewport": {},
    }.items():
        with refused("unsupported"):
            ai.call(tool, **arguments)


def test_playing_in_the_editor_is_not_another_level(open_host):
    artist, dcc = open_host("unreal")
    before = dcc.get_dcc_context()
    artist.do("setattr(unreal._editor, 'is_playing', True)")
    assert dcc.get_dcc_context() == before


def test_nuke_is_listed_with_the_script_that_it_has_after_a_save_or_a_close(open_host, tmp_path):
    artist, dcc = open_host("nuke")
    path = str(tmp_path / "comp.nk")
    for action, expected in ((f"nuke.scriptSaveAs({path!r})", path), ("nuke.scriptClose()", None)):
        artist.do(action)
        dcc.get_dcc_context()
        assert [each.scene_path for each in live_records()] == [expected]
