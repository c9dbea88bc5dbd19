"""Checks that write. They touch only what they make, and it is undone after each."""

from pathlib import Path

from sceneport_agent import SceneportError

from .fixture import Answer, Fixture, Skipped, expect, refusal, rounded

_WORKER_S = 300

# The agent's package has another name inside a Blender extension.
_FAILING_SCRIPT = """\
import sys
agent = sys.modules[type(sys._sceneport_agent).__module__.rpartition(".")[0]]
agent.connect().edit_scene([{operation!r}])
raise RuntimeError("on purpose")
"""


def dry_run(fixture: Fixture) -> None:
    """A dry run shows the diff, and leaves nothing."""
    fixture.require_undo()
    revision = fixture.dcc.get_dcc_context()["revision"]
    preview = fixture.dcc.call("edit_scene", [fixture.cube("a")], dry_run=True)
    expect(preview["result"][0][0] in preview["changes"]["created"], True, "the cube in the diff")
    expect((fixture.ours(), preview["revision"]), ([], revision), "what is left, and the revision")


def shapes(fixture: Fixture) -> None:
    """Every common type can be made, at the common size."""
    solids = ("cube", "sphere", "cylinder", "cone", "plane")
    triangle = {"vertices": [[0, 0, 0], [2, 0, 0], [0, 2, 0]], "faces": [[0, 1, 2]]}
    others = ("empty", "camera", "light")
    fixture.edit(
        *(fixture.cube(each, type=each) for each in (*solids, *others)), fixture.cube("mesh", type="mesh", **triangle)
    )
    for each in (*solids, "mesh"):
        found = fixture.dcc.describe_object(fixture.name(each))
        width = found["bounds"]["max"][0] - found["bounds"]["min"][0]
        expect((found["type"], abs(width - 2) < 0.1), ("mesh", True), f"the {each}'s type, and its width of {width}")
    expect((found["vertex_count"], found["face_count"]), (3, 1), "the mesh's counts")
    expect([fixture.dcc.describe_object(fixture.name(each))["type"] for each in others], list(others), "the types")


def diffs(fixture: Fixture) -> None:
    """A diff sees moves, visibility, keys and renames, and undo takes each back."""
    [[name]] = fixture.edit(fixture.cube("a"))["result"]
    edits: dict[str, Answer] = {
        "location": {"op": "transform", "location": [1, 2, 3]},
        "rotation": {"op": "transform", "rotation": [0, 90, 0]},
        "visible": {"op": "set", "attribute": "visible", "value": False},
        "keys": {"op": "keyframe", "attribute": "scale", "value": [2, 2, 2], "frame": 5},
    }
    for field, operation in edits.items():
        modified = fixture.edit({**operation, "name": name})["changes"]["modified"]
        expect(
            any(each["name"] == name and field in each["fields"] for each in modified), True, f"{field} in {modified}"
        )
        expect(fixture.undo()["not_restored"], [], f"what the undo of {field} left")
    renamed = fixture.edit({"op": "rename", "name": name, "new_name": fixture.name("b")})
    expect(
        {"from": name, "to": renamed["result"][0][0]} in renamed["changes"]["renamed"], True, "the rename in the diff"
    )


def hierarchy(fixture: Fixture) -> None:
    """Parenting keeps the world position, a copy stands alone, and a deleted parent leaves its child."""
    top, child = fixture.name("top"), fixture.name("child")
    fixture.edit(fixture.cube("top", type="empty", location=[5, 0, 0]), fixture.cube("child", location=[1, 0, 0]))
    [[under]] = fixture.edit({"op": "parent", "name": child, "parent": top})["result"]
    expect([each["name"] for each in fixture.dcc.query_scene(parent=top)["items"]], [under], "the children")
    expect(rounded(fixture.dcc.describe_object(child)["bounds"]["max"]), [2, 1, 1], "the child's corner")
    fixture.edit({"op": "duplicate", "name": child, "new_name": fixture.name("copy")}, {"op": "delete", "name": top})
    for name in (child, fixture.name("copy")):
        found = fixture.dcc.describe_object(name)
        expect((found["parent"], rounded(found["location"])), (None, [1, 0, 0]), f"the parent and place of {name}")
    expect(fixture.undo()["not_restored"], [], "what the undo of a deletion left")


def materials(fixture: Fixture) -> None:
    """A material can be made, assigned, and found by its users."""
    paint = {"op": "create", "kind": "material", "name": fixture.name("paint"), "color": [1, 0, 0.5]}
    [material], [cube] = fixture.edit(paint, fixture.cube("a", material=paint["name"]))["result"]
    expect([each["name"] for each in fixture.dcc.query_scene(material=material)["items"]], [cube], "its users")
    expect(rounded(fixture.dcc.describe_object(material, "material")["color"][:3]), [1, 0, 0.5], "its colour")


def selection(fixture: Fixture) -> None:
    """Selection takes short names, gives unique ones, and does not stand in the way of undo."""
    [a], [b] = fixture.edit(fixture.cube("a"), fixture.cube("b"))["result"]
    expect(fixture.dcc.set_dcc_selection([fixture.name("b")])["selected_objects"], [b], "the selection")
    expect(fixture.dcc.set_dcc_selection([a], "add")["selected_objects"], [b, a], "the selection, added to")
    expect(fixture.dcc.set_dcc_selection([])["selected_objects"], [], "the empty selection")
    fixture.undo()
    expect(fixture.ours(), [], "what the undo left")


def rollback(fixture: Fixture) -> None:
    """A list or a script that fails halfway leaves nothing."""
    fixture.require_undo()
    error = refusal(
        "not_found", fixture.dcc.edit_scene, [fixture.cube("a"), {"op": "delete", "name": fixture.name("none")}]
    )
    expect((error.rolled_back, fixture.ours()), (True, []), "rolled_back, and what is left")
    error = refusal("host_error", fixture.dcc.execute_dcc_script, _FAILING_SCRIPT.format(operation=fixture.cube("b")))
    expect(("on purpose" in error.message, error.rolled_back), (True, True), f"the rollback after {error.message!r}")


def empty_failure(fixture: Fixture) -> None:
    """A write that changes nothing and fails does not undo the action before it."""
    [made] = fixture.edit(fixture.cube("a"))["result"]
    refusal("host_error", fixture.dcc.execute_dcc_script, "raise RuntimeError")
    expect(fixture.ours(), made, "the earlier edit")
    expect(fixture.undo()["not_restored"], [], "what its undo left")


def commands(fixture: Fixture) -> None:
    """One of the host's own commands runs at the edit level, as a transaction."""
    fixture.require_undo()
    command, *args = fixture.samples.creating
    with fixture.at_level("edit") as editor:
        expect(
            editor.execute_dcc_command(command, args, dry_run=True)["changes"]["counts"]["created"], 1, "objects made"
        )


def files(fixture: Fixture) -> None:
    """A checkpoint keeps the scene's name, and a restore neither renames nor writes the scene's file."""
    with fixture.own_scenes() as folder:
        path = Path(fixture.dcc.save_dcc_scene(str(Path(folder, f"scene{_suffix(fixture)}")))["scene_path"] or "")
        saved, checkpoint = path.read_bytes(), fixture.dcc.save_checkpoint("sceneport verify")["checkpoint_id"]
        expect(Path(fixture.dcc.get_dcc_context()["scene_path"] or ""), path, "the path after a checkpoint")
        fixture.edit(fixture.cube("a"))
        expect(Path(fixture.dcc.restore_checkpoint(checkpoint)["scene_path"] or ""), path, "the path after a restore")
        expect((fixture.ours(), path.read_bytes() == saved), ([], True), "what is left, and the file being untouched")


def proposals(fixture: Fixture) -> None:
    """A worker tries an edit on a copy, and the edit then does the same in the scene."""
    with fixture.own_scenes():
        fixture.edit(fixture.cube("a"))
        move = {"op": "transform", "name": fixture.name("a"), "location": [1, 2, 3]}
        try:
            proposal = fixture.dcc.call("propose_edit", [move, fixture.cube("b")], timeout=_WORKER_S)
        except SceneportError as error:
            if error.code == "unsupported":  # as where a studio forbids workers
                raise Skipped(error.message) from None
            raise
        fixture.dcc.apply_proposal(proposal["proposal_id"])
        expect(rounded(fixture.dcc.describe_object(fixture.name("a"))["location"]), [1, 2, 3], "the cube's place")


def _suffix(fixture: Fixture) -> str:
    """It can depend on the licence, so the host is asked."""
    return str(
        fixture.dcc.execute_dcc_script("import sys\nsys._sceneport_agent.host.files.suffixes[0]", True)["result"]
    )


def leaves_no_trace(fixture: Fixture) -> None:
    """After all of the above, the scene, the selection and the frame are as they were."""
    now = fixture.dcc.get_dcc_context()
    for key in ("scene_path", "selected_objects", "current_frame"):
        expect(now[key], fixture.start[key], key)
    counts = fixture.dcc.get_scene_changes(fixture.start["revision"])["changes"]["counts"]
    expect({key: count for key, count in counts.items() if count}, {}, "the changes since the start")


CHECKS = (
    dry_run,
    shapes,
    diffs,
    hierarchy,
    materials,
    selection,
    rollback,
    empty_failure,
    commands,
    files,
)
