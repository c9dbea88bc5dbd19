"""Saving an assistant's edits, and running them over a show."""

import json

import pytest

from sceneport import run_batch
from sceneport_agent import Client, SceneportError
from tests.batch.show import COUNT_AN_EDIT
from tests.support.command_line import sceneport

LIFT = {"op": "transform", "where": {"type": "mesh"}, "location": [0, 0, 1]}


def moved(x):
    return {"op": "transform", "name": "Light", "location": [x, 0, 0]}


def recipe(show, *operations):
    path = show.root / "fix.json"
    path.write_text(json.dumps({"format": 1, "steps": [{"operations": [each]} for each in operations]}), "utf-8-sig")
    return path


def operations_in(path):
    return [each for step in json.loads(path.read_bytes())["steps"] for each in step["operations"]]


def test_a_recipe_has_the_callers_edits_that_still_stand(blender, tmp_path):
    path = tmp_path / "fix.json"
    with Client(blender.record) as dcc, Client(blender.record, access="edit") as other:
        first = dcc.edit_scene([LIFT], label="Lift")["transaction_id"]
        dcc.edit_scene([moved(1)], dry_run=True)
        undone = dcc.edit_scene([moved(2)])["transaction_id"]
        dcc.undo_dcc()
        dcc.revert_dcc(dcc.edit_scene([moved(3)])["transaction_id"])
        dcc.revert_dcc(dcc.revert_dcc(dcc.edit_scene([moved(4)])["transaction_id"])["transaction_id"])
        other.edit_scene([moved(5)])
        dcc.execute_dcc_script("bpy.context.scene.render.fps = 25", label="Rate")
        other.apply_proposal(dcc.propose_edit([moved(6), moved(7)])["proposal_id"], only=[1])

        saved = dcc.save_recipe(str(path))
        assert operations_in(path) == [LIFT, moved(4), moved(7)]
        assert "'Rate'" in saved["warnings"][0]
        assert dcc.save_recipe(str(path), [first])["operation_count"] == 1
        for client, arguments, said in (
            (dcc, (str(path), [undone]), "it was undone"),
            (dcc, (str(tmp_path / "fix.py"),), "not the name of a recipe"),
            (other, (str(tmp_path / "new.json"), [first]), "denied"),
            (other, (str(path),), "exists"),
        ):
            with pytest.raises(SceneportError, match=said):
                client.save_recipe(*arguments)
    assert operations_in(path) == [LIFT]


def test_a_preview_shows_the_odd_file_and_saving_leaves_alone_what_does_not_change(show, blender):
    *_, odd, fixed = show.shots("a", "b", "odd", "fixed")
    show.read(odd, "bpy.ops.mesh.primitive_cone_add(); bpy.ops.wm.save_mainfile(); None")
    show.read(fixed, "bpy.data.objects['Cube'].location.z = 1; bpy.ops.wm.save_mainfile(); None")
    before = {path: path.read_bytes() for path in show.folder.glob("*.blend")}
    path = recipe(show, LIFT)

    printed = sceneport("batch", path, show.folder, "--report", show.report, "--workers", 1).stdout
    assert "2 files: 1 object modified (location)" in printed
    assert f"1 file:  2 objects modified (location)\n{'':16}{odd}\n" in printed
    assert show.rows()["a"]["changes"]["modified"][0]["values"] == {"location": {"from": [0, 0, 0], "to": [0, 0, 1]}}
    assert before == {path: path.read_bytes() for path in before}

    run_batch(path, show.folder, workers=1, report=show.report, save=True)
    assert show.column("saved") == {"a": True, "b": True, "odd": True, "fixed": False}
    assert fixed.read_bytes() == before[fixed]
    assert show.read(odd, "bpy.data.objects['Cone'].location.z") == 1
    assert run_batch(path, show.folder, report=show.report, save=True, resume=True).resumed == 4


def test_a_recipe_is_data_and_a_mistake_names_its_step(show):
    show.shots("a")
    with pytest.raises(SceneportError, match=r"Step 2 .*no op 'explode'"):
        run_batch(recipe(show, LIFT, {"op": "explode"}), show.folder, report=show.report)
    needs_code = {"op": "command", "name": "Cube", "command": "bpy.ops.wm.save_mainfile"}
    run_batch(recipe(show, LIFT, needs_code), show.folder, workers=1, report=show.report, save=True)
    row = show.rows()["a"]
    assert (row["status"], row["changes"], show.listing()) == ("failed", None, ["a.blend"])
    assert row["error"]["message"].startswith("Step 2, operations[0]")


def test_rules_hold_in_a_batch(show, monkeypatch):
    show.shots("a", "b")
    (show.root / "rules.json").write_text('{"format": 1, "locked": [{"name": "Cube"}]}')
    monkeypatch.setenv("SCENEPORT_RULES", str(show.root / "rules.json"))
    show.run("bpy.data.objects['Cube' if shot == 'a' else 'Light'].location.z = 9", save=True)
    assert show.rows()["a"]["error"]["code"] == "rule_violation"
    assert show.column("saved") == {"a": False, "b": True}


def test_resuming_under_another_report_edits_no_file_twice(show):
    first, restored, _ = show.shots("a", "restored", "c")
    code = COUNT_AN_EDIT + "{'skip_save': shot == 'clean'}"
    show.run(code, [first, restored], save=True)
    restored.write_bytes(show.scene)
    (clean,) = show.shots("clean")
    summary = show.run(code, save=True, resume=True, report=show.root / "other.jsonl")
    assert (summary.resumed, summary.ok, clean.read_bytes()) == (1, True, show.scene)
    assert [(group.outcome, group.count) for group in summary.groups] == [
        ('{"skip_save": false}', 3),
        ('{"skip_save": true}', 1),
    ]
    assert show.edits() == {"a": 1, "restored": 1, "c": 1, "clean": 0}
