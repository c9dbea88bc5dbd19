"""Checks that write nothing. A check's docstring is its promise, as the report shows it."""

import base64
import struct

from sceneport_agent import SceneportError

from .fixture import CheckFailed, Fixture, Skipped, expect, refusal


def context(fixture: Fixture) -> None:
    """The context names the host, and holds still."""
    found = fixture.dcc.get_dcc_context()
    expect(found["dcc_type"], fixture.dcc.record.dcc_type, "dcc_type")
    expect(found["dcc_version"][:1].isdigit(), True, "a version number")
    expect(found["selected_count"], len(found["selected_objects"]), "selected_count")
    expect(fixture.dcc.get_dcc_context(), found, "a second reading")


def timeline(fixture: Fixture) -> None:
    """The frame can be set, and does not move the revision."""
    before, revision = fixture.dcc.get_dcc_timeline(), fixture.dcc.get_dcc_context()["revision"]
    if before["playing"] or not before["fps"]:
        raise Skipped("The timeline is playing, or there is none.")
    frame = round(before["current_frame"]) + 1
    expect(fixture.dcc.set_dcc_frame(frame)["current_frame"], frame, "the frame")
    expect(fixture.dcc.get_dcc_timeline(), {**before, "current_frame": frame}, "the timeline")
    expect(fixture.dcc.get_dcc_context()["revision"], revision, "the revision")


def unknown_names(fixture: Fixture) -> None:
    """An unknown object or command is `not_found`, and changes nothing."""
    selected = fixture.dcc.get_dcc_context()["selected_objects"]
    refusal("not_found", fixture.dcc.set_dcc_selection, [fixture.name("missing")])
    refusal("not_found", fixture.dcc.execute_dcc_command, f"{fixture.samples.reading}_missing")
    expect(fixture.dcc.get_dcc_context()["selected_objects"], selected, "the selection")


def access(fixture: Fixture) -> None:
    """A reading command runs at the read level, and an unknown effect needs the code level."""
    with fixture.at_level("read") as reader, fixture.at_level("edit") as editor:
        expect(reader.query_dcc(fixture.samples.reading)["result"] is None, False, "no result")
        refusal("denied", editor.execute_dcc_command, fixture.samples.irreversible)


def scripts(fixture: Fixture) -> None:
    """A script runs on the main thread, and gives its value, its output and its own traceback."""
    code = "import threading\nprint('日本語')\nthreading.current_thread() is threading.main_thread()"
    ran = fixture.dcc.execute_dcc_script(code, read_only=True)
    expect((ran["result"], ran["output"]), (True, "日本語\n"), "result and output")
    error = refusal("host_error", fixture.dcc.execute_dcc_script, "x = 1\nx / 0", read_only=True)
    expect("x / 0" in error.details["traceback"], True, "the line in the traceback")


def scene_info(fixture: Fixture) -> None:
    """The summary has units and an up axis, and every kind of item can be listed."""
    info = fixture.dcc.get_dcc_scene_info()
    expect(info["up_axis"] in ("y", "z") and bool(info["units"]), True, "units and up axis")
    expect(fixture.dcc.query_scene(limit=1)["total"], info["object_count"], "the number of objects")
    for kind in ("material", "image", "collection"):
        for item in fixture.dcc.query_scene(kind, limit=1)["items"]:
            expect(fixture.dcc.describe_object(item["name"], kind)["name"], item["name"], f"the {kind} described")


def api_search(fixture: Fixture) -> None:
    """The host's own API can be searched."""
    matches = fixture.dcc.search_dcc_api("sphere")["matches"]
    if not any("sphere" in each["name"].lower() and each["signature"] for each in matches):
        raise CheckFailed(f"no match for 'sphere' among {[each['name'] for each in matches]}")


def pictures(fixture: Fixture) -> None:
    """A picture has the size asked for, and leaves the scene, its flag and the selection alone."""
    before = fixture.dcc.get_dcc_context()
    for view in ("viewport", "perspective"):
        try:
            picture = fixture.dcc.capture_viewport(view, max_size=128)
        except SceneportError as error:
            if error.code == "unsupported" and fixture.dcc.record.headless and not fixture.samples.draws_headless:
                raise Skipped(error.message) from None
            error.message = f"The {view} view: {error.message}"
            raise
        data = base64.b64decode(picture["image"]["base64"])
        if data.startswith(b"\x89PNG"):
            expect(
                struct.unpack(">2I", data[16:24]), (picture["width"], picture["height"]), f"the {view} picture's size"
            )
    expect(fixture.dcc.get_dcc_context(), before, "the context afterwards")


def start_up(fixture: Fixture) -> None:
    """The host ran sceneport's start-up file."""
    fixture.require_window()
    if not fixture.ask("import sys\n'sceneport_startup' in sys.modules"):
        raise Skipped("The agent was started by hand. If it is installed too, the start-up file did not run.")


CHECKS = (context, timeline, unknown_names, access, scripts, scene_info, api_search, pictures)
