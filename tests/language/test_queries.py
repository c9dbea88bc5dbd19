import pytest

from sceneport.language import limits
from sceneport.language.guidance.verdicts import EXAM
from tests.support.mcp_client import refused
from tests.support.scripted_model import CutOff, result, verdict

TRIES = limits.CORRECTIONS + 1
ASSETS = {"samples": ["Cube", "Hero"], "count": 2}
LISTING = {"type": "object", "properties": {"count": {"$ref": "#/$defs/n"}}, "$defs": {"n": {"type": "integer"}}}


def test_a_query_is_held_to_its_shape_however_that_is_written(model, panel):
    page = panel(access="read")
    for asked in [
        {"demand": "the assets", "schema": "{ samples: string[], count: number }"},
        {"demand": "the assets", "schema": '{"samples": ["string"], "count": "number"}'},
        {"demand": "the assets", "schema": LISTING},
        {"demand": "{ samples: string[], count: number }, the assets"},
    ]:
        model.will(result({**ASSETS, "count": "two"}), result(ASSETS))
        assert page.ai_query(**asked)["result"] == ASSETS
        assert "result.count: 'two' is not of type" in model.requests[-1].text
    assert model.requests[4].body["response_format"]["json_schema"]["schema"]["$defs"] == LISTING["$defs"]


def test_a_query_that_is_not_answered_fails(model, panel):
    page = panel()
    for reply in [result("many"), {"count": 2}, '{"result": NaN}', '{"result": 1e999}', result(2, found="no")]:
        model.will(*[reply] * TRIES)
        with refused("model_error") as refusal:
            page.ai_query(demand="how many assets", schema="number")
        assert refusal.error.details["usage"]["model_calls"] == TRIES
    model.will(result(0, found=False))
    with refused("not_found", "the weather") as refusal:
        page.ai_query(demand="the weather", schema="number")
    assert refusal.error.details["usage"] == {"model_calls": 1, "prompt_tokens": 100, "completion_tokens": 10}


def test_an_assertion_is_asked_every_time(model, panel, home):
    page = panel()
    model.will(verdict(True, "Hero is listed."), verdict(False, "No hero."))
    assert page.ai_assert(assertion="a hero is listed").items() >= {"passed": True, "reason": "Hero is listed."}.items()
    with refused("assertion_failed", "a hero is listed", "No hero."):
        page.ai_assert(assertion="a hero is listed")
    assert not (home / "plans.json").exists()


def test_a_model_that_passes_a_plainly_false_statement_passes_nothing(model, panel):
    page = panel()
    model.control = verdict(True)
    model.will(verdict(True), verdict(True))
    for _ in range(2):
        with refused("model_error", "plainly false"):
            page.ai_assert(assertion="a hero is listed")
        model.control = verdict(False)  # one lapse is enough


def test_the_false_statement_is_put_until_it_is_answered_and_then_no_more(model, panel):
    page = panel()
    model.control = "Hard to say."
    model.will(*[verdict(True)] * 3)
    with refused("model_error", "of no use"):
        page.ai_assert(assertion="a hero is listed")
    model.control = verdict(False)
    assert [page.ai_assert(assertion="a hero is listed")["usage"]["model_calls"] for _ in range(2)] == [2, 1]


def test_only_a_whole_and_plain_yes_passes(model, panel):
    page = panel()
    whole = '{"reason": "", "passed": true}'
    for reply in [
        "true",
        verdict("true"),
        verdict(1),
        {"passed": True},
        whole[:-1],
        '{"passed": false, ' + whole[1:],
        verdict(True, "\ud83d"),
        CutOff(whole),
        f"{whole} {whole}",
        f"<think>{whole}",
        f"{whole} No: {whole[:5]}",
        " " * 200_000,
    ]:
        model.will(*[reply] * TRIES)
        with refused("model_error"):
            page.ai_assert(assertion="a hero is listed")


def test_a_no_is_asked_again_if_the_page_has_changed_meanwhile(model, panel):
    page = panel("<p id=note>Loading</p>")

    def slow_no(request):
        page.evaluate(script="note.textContent = 'Ready'")
        return verdict(False)

    model.will(slow_no, lambda request: verdict("Ready" in request.text.partition("Statement")[0]))
    assert page.ai_assert(assertion="it has loaded")["passed"]


def test_none_is_not_judged_on_a_part_of_the_page_unless_the_caller_chose_it(model, panel, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_CHARS", 200)
    page = panel("<p>filler</p>" * 50 + "<p id=last>It broke</p>")
    model.will(verdict(True), {"verdicts": list(EXAM.values())})
    with refused("assertion_failed", "Undecided", "selector"):
        page.ai_assert(assertion="no error is shown")
    with refused("too_large", "selector"):
        page.ai_query(demand="all messages", schema="string[]")
    model.will(lambda request: verdict("filler" not in request.text and "broke" in request.text))
    page.ai_assert(assertion="it went wrong", selector="#last")


def test_a_panel_that_has_closed_proves_nothing(model, blender, panel, chromium):
    page = panel()
    chromium.close_tabs()
    with refused("instance_gone"):
        page.ai_assert(assertion="no error is shown")


@pytest.mark.parametrize("toolsets", [None, "scene,language"])
def test_a_scene_alone_can_be_judged(model, blender, assistant, toolsets):
    blender.dcc.edit_scene([{"op": "transform", "name": "Cube", "location": [7, 0, 0]}])
    model.will(lambda request: verdict('"location":[7' in request.text and '"dcc_type":"blender"' in request.text))
    client = assistant(toolsets=toolsets)
    assert client.ai_assert(assertion="the cube is at x = 7")["passed"]
    with refused("no_instance"):
        client.ai_assert(assertion="no error is shown", selector="#status")


def test_sizes_in_different_units_are_compared_by_rule(guided, panel):
    page = panel("""<h1>Cache Manager</h1><table><tr><th>Name<th>Size
        <tr><td>wings<td>4.2 GB<tr><td>smoke<td>38 GB<tr><td>crowd<td>900 MB</table>""")
    for demand, name in [
        ("Which cache takes up the most disk space?", "smoke"),
        ("which row is the smallest", "crowd"),
        ("the name of the largest cache", "smoke"),
    ]:
        assert page.ai_query(demand=demand, schema="string")["result"] == name
    assert not guided.requests


@pytest.mark.parametrize(
    ("title", "size", "noun"),
    [("Size", "1024 MB", "row"), ("Size", "unknown", "row"), ("Free", "5 MB", "row"), ("Size", "5 MB", "owner")],
    ids=["a tie", "a size is missing", "another amount", "another thing"],
)
def test_a_doubt_about_the_largest_row_is_left_to_the_model(guided, panel, title, size, noun):
    page = panel(f"<table><tr><th>Name<th>{title}<tr><td>wings<td>1 GB<tr><td>smoke<td>{size}</table>")
    guided.will(result("asked"))
    assert page.ai_query(demand=f"which {noun} uses the most space", schema="string")["result"] == "asked"
