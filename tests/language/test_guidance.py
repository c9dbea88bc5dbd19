import json

import pytest

from sceneport.language.guidance.scene_edits import Draft
from sceneport.language.guidance.scene_verbs import VERBS
from sceneport.language.guidance.verdicts import EXAM, NO_LINE
from tests.support.mcp_client import refused
from tests.support.scripted_model import result, step, verdict

CARELESS, CAREFUL = {"verdicts": [True] * len(EXAM)}, {"verdicts": list(EXAM.values())}
LOG = "<title>Tool</title><script>log = []; onclick = event => event.target.id && log.push(event.target.id)</script>"
FORM = f"""{LOG}<label>Samples <input id=samples type=number value=64></label>
    <button id=submit onclick="note.textContent = 'Queued'">Submit</button><button id=idle>Idle</button>
    <p id=note role=status>Nothing queued</p>"""
SHOTS = "<table><tr><th>Shot<th>Status<tr><td>sh010<td>final<tr><td>sh020<td>wip</table>"


def assets(count, table="<table>"):
    rows = (
        f"<tr><td>asset_{n}<td>{'wip' if n % 400 else 'final'}<td><button id=a{n}>Open</button>" for n in range(count)
    )
    return f"{LOG}<h1>Assets</h1>{table}<tr><th>Name<th>Status<th>{''.join(rows)}</table>"


def steps(*each):
    return {"steps": list(each)}


def value_of(page, script):
    return page.evaluate(script=script)["result"]


def test_a_plain_sentence_needs_no_model_and_its_plan_replays(guided, panel):
    for use in ("stored", "replayed"):
        page = panel(FORM)
        answer = page.ai_act(instruction="set the samples to 256 and submit")
        assert (answer["cache"], answer["usage"]["model_calls"]) == (use, 0)
        assert value_of(page, "[samples.value, note.textContent]") == ["256", "Queued"]


def test_the_steps_with_no_model_can_be_switched_off(guided, panel, monkeypatch):
    monkeypatch.setenv("SCENEPORT_DIRECT_STEPS", "off")
    page = panel(FORM)
    guided.will({"pick": "Samples: 256"}, verdict(True), result(256))
    page.ai_act(instruction="set the samples to 256")
    assert value_of(page, "[samples.value, note.textContent]") == ["256", "Nothing queued"]  # nobody asked to submit
    with refused("assertion_failed", "Samples (field): 256"):
        page.ai_assert(assertion="samples is 64")
    assert page.ai_query(demand="the samples", schema="number")["usage"]["model_calls"] == 1


def test_a_long_page_is_answered_from_a_short_excerpt(guided, panel):
    page = panel(assets(1000))
    assert page.ai_assert(assertion="the heading says Assets")["passed"]
    assert page.ai_query(demand="the names of the final assets", schema="string[]")["result"][-1] == "asset_800"
    with refused("assertion_failed", "asset_900"):
        page.ai_assert(assertion="no row is named asset_900")
    guided.will({"pick": "Open"}, lambda asked: result("Status = wip" in asked.text))
    page.ai_act(instruction="have a look at asset_901")
    assert page.ai_query(demand="is asset_901 unfinished?", schema="boolean")["result"]
    assert value_of(page, "log") == ["a901"]
    assert max(len(request.text) for request in guided.requests) < 1500


def test_a_partial_view_proves_what_it_shows_and_nothing_about_the_rest(guided, panel):
    page = panel(assets(19, "<table role=grid aria-rowcount=5000>"))
    for statement in [
        "no row is named asset_4000",
        "there are 19 assets",
        "the broken asset is absent",
        "エラーはない",
    ]:
        with refused("assertion_failed", "only a part") as refusal:
            page.ai_assert(assertion=statement)
        assert refusal.error.details["undecided"]
    assert page.ai_assert(assertion="asset_3 is wip")["passed"]
    guided.will(result(["asset_0"]))
    assert "only a part" in page.ai_query(demand="the final assets", schema="string[]")["warnings"][0]


def test_a_careless_models_yes_needs_a_line_that_bears_it_out(guided, panel):
    page = panel(FORM)
    guided.will(verdict(True, "Samples (field): 64"))
    assert page.ai_assert(assertion="it renders with 64 samples")["passed"]
    for number, (statement, line) in enumerate(
        [
            ("it renders with 128 samples", "Samples (field): 64"),
            ("a job has been queued", "status: Nothing queued"),
            ("an error is shown", NO_LINE),
            ("the Cancel button works", "Submit (button): enabled"),
            ("the Submit button is greyed out", "Submit (button): enabled"),
            ("it renders 64 samples with Eevee", "Samples (field): 64"),
            ("all buttons are green", "Submit (button): enabled"),
        ]
    ):
        guided.will(verdict(True, line), *([] if number else [CARELESS]))
        with refused("assertion_failed"):
            page.ai_assert(assertion=statement)


def test_finding_no_line_does_not_refute_an_absence(guided, panel):
    page = panel(SHOTS)
    for statement, line, is_undecided in [
        ("no failed shot is shown", NO_LINE, True),
        ("there isn't a broken shot", NO_LINE, True),
        ("the spinner is gone", NO_LINE, True),
        ("a failed shot is shown", NO_LINE, False),
        ("no unfinished shot is shown", "row: Shot = sh020, Status = wip", False),
    ]:
        guided.will(verdict(False, line))
        with refused("assertion_failed") as refusal:
            page.ai_assert(assertion=statement)
        assert refusal.error.details.get("undecided", False) == is_undecided, statement


def test_a_value_in_other_words_passes_only_if_the_code_knows_them(guided, panel):
    page, line = panel(SHOTS), "row: Shot = sh020, Status = wip"
    guided.will(verdict(True, line), verdict(True, line), CARELESS)
    assert page.ai_assert(assertion="sh020 is in progress")["reason"] == line
    with refused("assertion_failed", line) as refusal:
        page.ai_assert(assertion="sh020 is finished")
    assert refusal.error.details["undecided"]


def test_a_careless_models_yes_about_a_scene_is_undecided(guided, blender, assistant):
    guided.will(verdict(True), CARELESS)
    with refused("assertion_failed", "Undecided", "query_scene"):
        assistant().ai_assert(assertion="the scene has a teapot")


def test_a_careful_model_may_judge_what_the_rules_cannot(guided, panel):
    guided.will(verdict(True, NO_LINE), CAREFUL, lambda asked: verdict("uid=" in asked.text, "It is a small form."))
    assert panel(FORM).ai_assert(assertion="all of it looks tidy")["reason"] == "It is a small form."


def test_a_setting_is_found_on_another_tab(guided, panel):
    page = panel(
        """<button role=tab aria-selected=true>Main</button>
        <button role=tab onclick="more.hidden = false">More</button>
        <label id=more hidden>Threads <input id=n></label>"""
    )
    page.ai_act(instruction="set the threads to 4")
    assert value_of(page, "n.value") == "4"


def test_a_scene_action_is_one_question_and_one_undo_step(guided, blender, assistant):
    guided.will(
        steps(
            {"do": "create", "type": "cone", "name": "Hat", "at": [4, 0, 1]},
            {"do": "move_by", "objects": ["Hat", "Cube"], "direction": "up", "distance": 2},
            {"do": "color", "objects": ["Hat"], "color": "red"},
        )
    )
    answer = assistant().ai_dcc_action(action="add a red cone named Hat at 4, 0, 1 and raise it and the cube by 2")
    assert [each["tool"] for each in answer["steps"]] == ["edit_scene"]
    assert blender.read("[list(bpy.data.objects[name].location) for name in ('Hat', 'Cube')]") == [[4, 0, 3], [0, 0, 2]]
    assert "delete" not in json.dumps(guided.requests[0].body)


@pytest.mark.parametrize("distance", [3, 0])
def test_a_scene_step_with_a_number_that_was_not_given_does_not_run(guided, blender, assistant, distance):
    guided.will(steps({"do": "move_by", "objects": ["Cube"], "direction": "up", "distance": distance}))
    guided.will(step("give_up", reason="no"))
    with refused("model_error") as refusal:
        assistant().ai_dcc_action(action="raise the cube by 2")
    assert refusal.error.details["steps"] == []


def test_a_scene_answer_that_leaves_a_part_of_the_sentence_out_does_not_run(guided, blender, assistant):
    blender.dcc.edit_scene([{"op": "create", "type": "cone", "name": "Hat"}])
    client = assistant()
    for action, chosen in [
        ("hide the cube and the hat", {"do": "hide", "objects": ["Cube"]}),
        ("hide the cube and delete the light", {"do": "hide", "objects": ["Cube", "Light"]}),
        ("delete everything except the hat", {"do": "delete", "objects": ["Cube", "Hat"]}),
    ]:
        guided.will(steps(chosen), step("give_up", reason="no"))
        with refused("model_error") as refusal:
            client.ai_dcc_action(action=action)
        assert refusal.error.details["steps"] == []


def test_every_verbs_example_is_an_edit_that_blender_takes(blender):
    things = {"Jar": "cube", "Jar_A": "cube", "Jar_B": "cube", "Shelf": "plane", "Bulb": "point", "Cam": "camera"}
    setup = [{"op": "create", "type": kind, "name": name} for name, kind in things.items()]
    setup.append({"op": "transform", "name": "Shelf", "location": [0, 0, -2]})
    setup.append({"op": "create", "kind": "material", "name": "Clay"})
    at_rest = {"location": [0, 0, 0], "rotation": [0, 0, 0], "scale": [1, 1, 1]}
    for verb in VERBS.values():
        draft = Draft({name: {**at_rest, "type": kind} for name, kind in things.items()}, ["Clay"], [], ["Scene"], "z")
        ops = list(verb.ops(draft, **verb.members))
        assert ops or draft.context_steps
        blender.dcc.edit_scene([*setup, *ops], dry_run=True)
