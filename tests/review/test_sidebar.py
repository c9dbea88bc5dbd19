"""The artist's side of a review, with real clicks in a window."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from sceneport_agent import Client, SceneportError
from sceneport_agent.access import Access, Caller
from sceneport_agent.transport.pool import ConnectionPool
from sceneport_agent.transport.request import Request
from tests.review.sidebar import ROW, VIEW, Sidebar
from tests.support.blender import blender_window, virtual_screen
from tests.support.homes import temporary_home
from tests.support.mcp_client import refused
from tests.support.waiting import wait_until

NAMES = "sorted(bpy.data.objects.keys())"
FACTORY = ["Camera", "Cube", "Light"]
HEIGHT = "bpy.data.objects['Cube'].scale.z"
TALLER = {"op": "transform", "name": "Cube", "scale": [1, 1, 2]}
BALL = {"op": "create", "type": "sphere", "name": "Ball"}
SCRIPT = {"code": f"long = '{'0123456789' * 9}'\nbpy.data.objects['Light'].name = 'Key'"}


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sidebar")
    with ExitStack() as stack:
        with temporary_home(folder):
            window = stack.enter_context(blender_window(stack.enter_context(virtual_screen("1280x1000")), folder))
        sidebar = Sidebar(window, folder)
        sidebar.open()
        yield sidebar
    assert "Traceback" not in next(folder.glob("artist-*/log")).read_text()


@pytest.fixture
def sidebar(opened):
    opened.window.artist("bpy.ops.wm.read_homefile(load_ui=False)", push=False)
    return opened


@pytest.fixture
def dcc(sidebar):
    with Client(sidebar.window.record, access="edit", name="照明 assistant") as client:
        yield client


def status(dcc, kind):
    return dcc.get_dcc_history()[kind][0]["status"]


def test_the_ticked_part_of_a_proposal_lands_from_edit_mode_as_one_undo_step(sidebar, dcc):
    window = sidebar.window
    images = window.read("bpy.data.images.keys()")
    dcc.propose_edit([BALL, TALLER], "A ball, and taller")
    sidebar.shows("A ball, and taller Proposed by 照明 assistant Before After")
    sidebar.shows("Create sphere Ball Transform Cube: scale (1, 1, 2)")
    apply, _ = sidebar.answers()
    sidebar.click_at(apply[0] + ROW // 2, apply[1] - ROW * 7 // 4)  # the tick of the last step, which takes two lines
    assert window.read("[bpy.data.is_dirty, bpy.data.images.keys()]") == [False, images]

    sidebar.press_in_view("Tab")
    wait_until(lambda: dcc.get_dcc_context()["mode"] == "edit")
    sidebar.click(apply)
    wait_until(lambda: status(dcc, "proposals") == "applied")
    assert (window.read(NAMES), window.read(HEIGHT)) == (["Ball", *FACTORY], 1)
    sidebar.shows("Part of A ball, and taller")
    sidebar.press_in_view("ctrl+z")
    wait_until(lambda: window.read(NAMES) == FACTORY)
    sidebar.shows("By you, undone")


def test_a_conflict_is_told_in_words_and_the_proposal_can_be_discarded(sidebar, dcc):
    dcc.propose_edit([TALLER] * 20)
    sidebar.shows("All 20 steps")
    sidebar.window.artist(f"{HEIGHT} = 5")
    sidebar.click(sidebar.answers()[0])
    sidebar.shows("Since the proposal was made, 'Cube' changed.")
    sidebar.click(sidebar.answers()[1])
    wait_until(lambda: status(dcc, "proposals") == "discarded")
    assert sidebar.window.read(HEIGHT) == 5


def test_a_proposal_can_be_discarded_while_paused_and_under_a_read_ceiling(sidebar, dcc):
    policy = "from sceneport_agent import access, lifecycle; agent = lifecycle.current(); policy = agent.policy; "
    dcc.propose_edit([TALLER])
    sidebar.shows("Transform Cube")
    box = sidebar.region("UI")
    sidebar.window.artist(f"{policy}policy.paused, policy.ceiling = True, access.Access.READ", push=False)
    try:
        sidebar.shows("Resume sceneport first.")
        sidebar.xdotool("mousemove", box[0] - ROW, box[1] + ROW)  # so that the new line is on the screen too
        sidebar.click(sidebar.answers(box)[-1])
    finally:
        sidebar.window.artist(f"{policy}policy.paused, policy.ceiling = False, access.Access.CODE", push=False)
    wait_until(lambda: status(dcc, "proposals") == "discarded")


def test_requests_are_shown_whole_and_only_a_click_answers_them(sidebar, dcc):
    window = sidebar.window
    first, second = (
        dcc.request_approval("execute_dcc_script", each, "To name\u202e it", timeout=2)["approval_id"]
        for each in (SCRIPT, {"code": "bpy.data.objects['Cube'].name = 'Never'"})
    )
    sidebar.shows(r"照明 assistant asks to run this once Its reason: To name\u202e it")
    sidebar.shows("execute_dcc_script code: | " + SCRIPT["code"].replace("\n", " | "))

    pressing = {"item": first, "approve": True}
    with refused("denied", "code access"):
        dcc.execute_dcc_command("bpy.ops.sceneport.answer", [], pressing)
    with pytest.raises(SceneportError, match=r"sceneport\.answer"):
        dcc.edit_scene([{"op": "command", "command": "bpy.ops.sceneport.answer", "kwargs": pressing}])
    with refused("host_error", "Only the person"):
        window.dcc.execute_dcc_command("bpy.ops.sceneport.answer", [], pressing)
    with pytest.raises(AssertionError, match="Only the person"):  # a timer, outside any job
        window.artist(f"bpy.ops.sceneport.answer('INVOKE_DEFAULT', **{pressing})", push=False)
    assert dcc.get_approval(first, timeout=2)["status"] == "pending"

    sidebar.click(sidebar.answers()[0])
    assert dcc.get_approval(first, timeout=60)["status"] == "done"
    sidebar.shows("'Never'")
    sidebar.shows("照明 assistant (edit)")
    sidebar.click(sidebar.answers()[1])
    assert dcc.get_approval(second, timeout=60)["status"] == "declined"
    assert window.read(NAMES) == ["Camera", "Cube", "Key"]


def test_with_the_sidebar_closed_a_note_in_the_header_leads_to_what_waits(sidebar, dcc):
    header = sidebar.region("HEADER")
    usual = sidebar.buttons(header, menus=True)
    sidebar.window.artist(f"{VIEW}.spaces[0].show_region_ui = False", push=False)
    dcc.propose_edit([{"op": "delete", "where": {"type": "mesh"}}])
    note = wait_until(lambda: [each for each in sidebar.buttons(header, menus=True) if each not in usual])[0]

    def apply():
        writes = len(dcc.get_dcc_history()["transactions"])
        sidebar.click(note)
        sidebar.click(sidebar.answers(sidebar.region("WINDOW"))[0])
        wait_until(lambda: len(dcc.get_dcc_history()["transactions"]) > writes)
        sidebar.press_in_view("Escape")
        sidebar.press_in_view("Escape")

    sidebar.window.artist("bpy.ops.mesh.primitive_cone_add()")
    apply()
    assert (status(dcc, "proposals"), sidebar.window.read(NAMES)) == ("pending", ["Camera", "Cone", "Cube", "Light"])
    sidebar.window.artist("bpy.data.objects.remove(bpy.data.objects['Cone'])")
    apply()
    assert (status(dcc, "proposals"), sidebar.window.read(NAMES)) == ("applied", ["Camera", "Light"])
    sidebar.open()


def test_a_render_shows_how_far_it_is_and_can_be_cancelled(sidebar, dcc, tmp_path):
    folder = tmp_path / "frames"
    folder.mkdir()
    settings = {"resolution": [64, 48], "samples": 64, "engine": "cycles", "timeout": 150}
    with ThreadPoolExecutor() as threads:
        rendering = threads.submit(dcc.render, str(folder / "f.png"), list(range(1, 501)), **settings)
        sidebar.shows("Render for 照明 assistant")
        sidebar.shows("of 500 done")
        sidebar.click(max(sidebar.buttons(sidebar.region("UI")), key=lambda each: each[2] - each[0]))
        assert rendering.exception().code == "cancelled"
    assert not list(folder.iterdir())


def test_an_edit_is_reverted_unless_the_artist_has_built_on_it(sidebar, dcc):
    window = sidebar.window
    dcc.edit_scene([BALL], label="Add a ball")
    dcc.edit_scene([TALLER], label="Taller")
    window.artist(f"{HEIGHT} = 5")
    sidebar.shows("Taller Cube: scale")
    sidebar.click(sidebar.small_buttons()[0])
    sidebar.shows("'Taller' cannot be reverted")
    sidebar.click(sidebar.small_buttons()[1])
    sidebar.shows("By 照明 assistant, reverted")
    assert (window.read(NAMES), window.read(HEIGHT)) == (FACTORY, 5)


def test_clients_show_their_real_access_and_nothing_is_drawn_while_nothing_changes(sidebar, dcc):
    record = sidebar.window.record
    with closing(ConnectionPool(record, Caller("listing", "listing", Access.READ))) as probe:
        probe.call(Request("get_dcc_context", {}, (), 60))
        dcc.get_dcc_context()
        sidebar.window.artist("bpy.ops.sceneport.set_ceiling(level='read')", push=False)
        sidebar.shows("照明 assistant (read)")
        assert "listing" not in "".join(sidebar.drawn()["lines"])
    sidebar.window.artist("bpy.ops.sceneport.set_ceiling(level='code')", push=False)
    sidebar.shows("照明 assistant (edit)")

    def stays_undrawn():
        count = sidebar.drawn()["count"]
        time.sleep(1)
        return sidebar.drawn()["count"] == count

    wait_until(stays_undrawn, "a second without drawing")
