"""Plans that the released server has stored replay in today's, with no model."""

import pytest

from tests.support.reused import RESET
from tests.support.scripted_model import done, scripted_model, step

PAGE = """<title>Tool</title><script>log = []; onclick = event => log.push(event.target.id)</script>
    <div style="height: 40px; overflow: auto"><p>Left<p><button>Go</button><p>Right<p><button id=right>Go</button></div>
    <table><tr><th>Shot<th>Do<tr><td>sh1<td><button>Open</button><tr><td>sh2<td><button id=sh2>Open</button></table>
    <select id=engine aria-label=Engine><option>Cycles<option>Eevee</select><input type=checkbox id=box aria-label=Fast>
    <div role=combobox tabindex=0>Pick one</div><button>Reset</button><button id=second>Reset</button>
    <input id=word type=password aria-label=Word>"""
IN_THE_PANEL = {
    "go right and open sh2": [step("click", on=("button", "Go", 1)), step("click", on=("button", "Open", 1))],
    "render quickly": [
        step("fill", on=("combobox", "Engine"), value="Eevee"),
        step("wait_for", text="Pick one"),
        step("click", on=("checkbox", "Fast")),
    ],
    "start again": [step("click", on=("button", "Reset", 1))],
    "log in with 'hunter2'": [step("fill", on=("textbox", "Word"), value="hunter2")],
}
IN_THE_SCENE = [
    step("query_scene", type="mesh"),
    step("describe_object", name="Cube"),
    step("search_dcc_api", query="add a cone"),
    step("execute_dcc_command", command="bpy.ops.mesh.primitive_cone_add"),
    step("edit_scene", operations=[{"op": "transform", "name": "Cone", "location": [0, 0, 2]}]),
    step("set_dcc_selection", objects=["Light"]),
    step("set_dcc_frame", frame=9),
]


@pytest.fixture
def model():
    with scripted_model() as endpoint:
        yield endpoint


@pytest.fixture
def plans(tmp_path, home, monkeypatch):
    monkeypatch.setenv("SCENEPORT_PLAN_CACHE", str(tmp_path / "plans.json"))
    return tmp_path / "plans.json"


@pytest.fixture
def released_server(release, model, serve, plans):
    return serve(env={**release.environ, **model.environment, "SCENEPORT_MODEL_IMAGES": "off"})


def test_a_panels_plans(model, released_server, chromium, site, panel, plans):
    page_id = chromium.open(site.page(PAGE))
    released_server.connect(port=chromium.port)
    released_server.select_page(page_id=page_id)
    for instruction, steps in IN_THE_PANEL.items():
        model.will(*steps, done())
        assert released_server.ai_act(instruction=instruction)["cache"] == "stored"
    stored = plans.read_text("utf-8")

    today = panel(PAGE, toolsets="panels,language")
    assert {today.ai_act(instruction=each)["cache"] for each in IN_THE_PANEL} == {"replayed"}
    outcome = today.evaluate(script="[log, engine.value, word.value]")["result"]
    assert outcome == [["right", "sh2", "box", "second"], "Eevee", "hunter2"]
    assert plans.read_text("utf-8") == stored

    assert today.ai_act(instruction="untick Fast")["cache"] == "stored"
    assert plans.read_text("utf-8").startswith(stored.removesuffix("\n  ]\n}\n"))
    assert released_server.ai_act(instruction="untick Fast")["cache"] == "replayed"


def test_a_scenes_plan(model, blender, released_server, assistant, plans):
    model.will(*IN_THE_SCENE, done())
    assert released_server.ai_dcc_action(action="put a cone on the cube")["cache"] == "stored"
    stored = plans.read_bytes()
    blender.dcc.execute_dcc_script(RESET, read_only=True)

    answer = assistant(toolsets="scene,language").ai_dcc_action(action="put a cone on the cube")
    assert (answer["cache"], answer["usage"]["model_calls"]) == ("replayed", 0)
    assert blender.dcc.query_dcc("bpy.data.objects['Cone'].location")["result"] == [0, 0, 2]
    assert blender.dcc.get_dcc_context()["current_frame"] == 9
    assert plans.read_bytes() == stored
