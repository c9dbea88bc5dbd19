"""A statement about all or none never passes on a part of a list, though a careful model would say yes to it."""

import json

import pytest

from sceneport.language import limits
from sceneport.language.guidance.verdicts import EXAM
from tests.support.mcp_client import refused
from tests.support.scripted_model import result, verdict

from .job_lists import jobs, virtual

ROWS = "".join(f"<tr style='height: 20px'><td>asset_{n}<td>approved" for n in range(14))
TABLE = f"<h1>Assets</h1><table id=t><thead><tr><th>Name<th>Status<tbody>{ROWS}</table>"
VIRTUAL = f"<div style='height: 200px; overflow: auto'><div style='height: 100000px'>{TABLE}</div></div>"
DECLARED = TABLE.replace("id=t", "id=t role=grid aria-rowcount=5000")
PAGED = f"{TABLE}<button disabled>Previous</button><button>Next</button>"
HIDDEN_ROW = "<table><tr><td>asset_4000<td>failed</table>"
PARTS = [
    VIRTUAL,
    DECLARED,
    PAGED,
    f"{TABLE}<p>Page 40 of 40",
    f"<p>1\u201314 of 1,200</p>{TABLE}",
    f"{TABLE}<nav><ul><li><a href=#>1</a><li><a href=# aria-label='Go to page 2'>2</a></ul></nav>",
    f"{TABLE}<button>Load 20 more</button>",
    f"{TABLE}<details><summary>Archived</summary>{HIDDEN_ROW}</details>",
    f"{TABLE}<button aria-expanded=false aria-controls=old>Archived</button><div id=old hidden>{HIDDEN_ROW}</div>",
    TABLE.replace("id=t", "id=t role=treegrid").replace("<tr style", "<tr aria-expanded=false style", 1),
    TABLE.replace("id=t", "id=t aria-busy=true"),
]
NO_MORE = "<button disabled>Load more</button>"
WHOLE = [
    f"{TABLE}{NO_MORE}<progress value=3 max=9></progress>",
    TABLE.replace("approved", "approved<td><progress></progress>") + NO_MORE,
    f"{TABLE}<button disabled>Previous</button> Page 1 of 1, 1 to 14 of 14 <button disabled>Next</button>",
    f"{TABLE}<button>Back</button><button>Next</button><button>Show more options</button><p>Frames 1-24 of 250",
    f"{TABLE}<details><summary>Help</summary><ul><li>Click a row</ul></details><p>14 of 200 match the filter",
    f"<ul role=tree><li role=treeitem aria-expanded=false>Props</ul>{TABLE}",
    TABLE.replace("approved", "approved<td><button>Show more</button>"),
    TABLE.replace("approved", "approved<td><button aria-expanded=false aria-haspopup=menu>Actions</button>"),
]


@pytest.fixture
def agreeable(guided):
    def agrees(request):
        if "Asked for" in request.text:
            return result(14)
        return {"verdicts": list(EXAM.values())} if "Judge each" in request.text else verdict(True)

    guided.refuses = agrees
    return guided


def undecided(client, statement, *words, **more):
    with refused("assertion_failed", "Undecided", *words):
        client.ai_assert(assertion=statement, **more)


@pytest.mark.parametrize("html", PARTS, ids=range(len(PARTS)))
def test_a_part_of_a_list_proves_only_what_it_shows(agreeable, panel, html):
    page = panel(html)
    for selector in (None, "#t tbody"):
        undecided(page, "no row is named asset_4000", "only a part", selector=selector)
    undecided(page, "all assets are approved")
    assert page.ai_assert(assertion="asset_3 is approved")["passed"]
    assert "only a part" in page.ai_query(demand="how many assets", schema="number")["warnings"][0]


@pytest.mark.parametrize("html", WHOLE, ids=range(len(WHOLE)))
def test_what_only_looks_like_a_sign_of_more_rows_is_none(guided, panel, html):
    page = panel(html)
    assert page.ai_assert(assertion="all assets are approved")["passed"]
    assert "warnings" not in page.ai_query(demand="how many assets", schema="number")


def test_a_pager_is_known_in_each_form_that_libraries_give_it(guided, panel):
    page = panel(f"{TABLE}<div id=foot></div>")
    for foot in [
        "<ul><li>1<li title='Next Page'><button><img alt=right></button></ul>",
        "<nav aria-label=Pagination><a href=#>1</a> <a href=#>2</a></nav>",
        "<span>1</span> to <span>14</span> of <span>8,618</span>",
        "<button>&lt;</button> 1 / 12 <button>&gt;</button>",
        "Showing 14 of 200 <button>Next</button>",
        "Showing the first 14 results",
        "… and 186 more",
        "Loading more…",
        "<button>Show all (200)</button>",
        "<a href=#>Next</a>",
        "<a href=#>Previous</a>",
        "<button disabled>Newer</button><button>Older</button>",
        "<button disabled>\u2190</button><button>\u2192</button>",
        "<button disabled>Previous</button><button>Next</button>"
        + "<h2>Nodes</h2><table><tr><td>n1</table><button>Previous</button><button>Next</button>" * 2,
    ]:
        page.evaluate(script=f"foot.innerHTML = {json.dumps(foot)}")
        undecided(page, "no row is named asset_4000")


def test_all_and_none_need_the_whole_list_in_any_words(agreeable, panel):
    page = panel(DECLARED)
    for statement in [
        "asset_4000 is gone",
        "asset_4000 has vanished",
        "the list is devoid of failures",
        "the assets are approved",
        "the status is always approved",
        "asset_3 is the best",
        "asset_3 is listed once",
        "the table ends with asset_13",
    ]:
        undecided(page, statement)
    assert page.ai_assert(assertion="asset_3 is fit for use")["passed"]


def test_a_statement_may_speak_of_the_page_that_is_shown(agreeable, panel):
    page = panel(f"{PAGED}<p role=status>Saved 3 files")
    for statement in [
        "14 rows are shown",
        "no row on this page is named asset_4000",
        "all assets on this page are approved",
        "3 files were saved",
    ]:
        assert page.ai_assert(assertion=statement)["passed"]
    assert "warnings" not in page.ai_query(demand="how many assets are shown", schema="number")


def test_a_failure_beside_a_pager_says_what_helps(guided, panel):
    for html, is_paged in [(PAGED, True), (DECLARED, False)]:
        page = panel(html)
        with refused("assertion_failed") as refusal:
            page.ai_assert(assertion="all assets are approved")
        assert ("`on this page`" in refusal.error.hint) == is_paged
        guided.will(*[{"result": "", "found": False}] * 2)  # to the excerpt, and to the whole page
        with refused("not_found") as refusal:
            page.ai_query(demand="the status of asset_4000", schema="string")
        assert ("other pages" in refusal.error.hint) == is_paged


def test_a_word_such_as_shown_or_first_need_not_speak_of_the_page(agreeable, panel):
    page = panel(PAGED.replace("<th>Status", "<th>Status<th>View").replace("approved", "approved<td>visible"))
    for statement in [
        "all assets are visible",
        "every asset shows approved",
        "no asset of the show Dune has failed",
        "no asset failed on the first try",
        "no asset is named 'first pass'",
        "asset_3 is shown and all assets are approved",
    ]:
        undecided(page, statement)
    for statement in ["the table shows 14 rows", "the first row is asset_0"]:
        assert page.ai_assert(assertion=statement)["passed"]


def test_a_pager_above_its_list_is_not_taken_for_that_of_a_larger_one(agreeable, panel):
    nodes = "<h2>Nodes</h2><table>" + "<tr><td>idle" * 30 + "</table>"
    pager = "<button disabled>Previous</button><button>Next</button>"
    undecided(panel(TABLE.replace("</h1>", f"</h1>{pager}") + nodes), "all assets are approved")


def test_a_list_that_is_still_loading_proves_no_absence(agreeable, panel):
    undecided(panel("<table><tr><th>Name<tr><td>Loading…</table>"), "no row is named asset_4000", "Loading")


def test_a_button_that_is_disabled_while_rows_load_is_no_end(guided, panel):
    page = panel(f"{TABLE}<div id=foot></div>")
    for foot in [
        f"{NO_MORE}<p role=status>Loading…",
        f"{NO_MORE}<progress></progress>",
        f"{NO_MORE}<img alt=Loading width=9 height=9>",
        "<button disabled aria-busy=true>Load more</button>",
        "<p>14 assets</p><button disabled>Loading more assets...</button>",
        "<button disabled>Previous</button><button disabled>Next</button><progress></progress>",
        "Loading…",
    ]:
        page.evaluate(script=f"foot.innerHTML = {json.dumps(foot)}")
        undecided(page, "all assets are approved", "only a part")
        assert page.ai_assert(assertion="asset_3 is approved")["passed"]


def test_a_table_that_is_scrolled_to_its_end_lacks_the_rows_above(agreeable, panel):
    page = panel(virtual(jobs(40, [1])))
    page.scroll(selector="#view", to="bottom")
    page.wait_for(text="job_39")
    undecided(page, "all jobs are done", "rows 33-40 of about 40")


def test_cards_and_long_texts_are_partial_too(agreeable, panel, monkeypatch):
    cards = "".join(f"<div><h3>asset_{n}</h3><p>fine</div>" for n in range(60))
    page = panel(f"{cards}<button>Show more</button>")
    undecided(page, "there is no note about asset_4000")
    undecided(page, "asset_4000 has vanished")
    undecided(panel(f"<pre>{'All is well. ' * 200}ERROR</pre>"), "the log is free of errors")
    monkeypatch.setattr(limits, "PAGE_CHARS", 500)
    page = panel(cards)
    undecided(page, "the cards are free of errors", "whole page")
    assert "only the lines" in page.ai_query(demand="the highest number", schema="number")["warnings"][0]


def test_a_large_scene_is_a_partial_view(agreeable, blender, assistant, monkeypatch):
    client = assistant()
    assert client.ai_assert(assertion="no object is named Lamp")["passed"]
    monkeypatch.setattr(limits, "OBJECTS_SHOWN", 2)
    for statement in ["no object is named Light", "Cube is the highest object", "there are 2 meshes"]:
        undecided(client, statement, "2 of the scene's 3 objects", "query_scene")
    for statement in ["Cube is not at x = 7", "the frame is 1", "the scene has 3 objects"]:
        assert client.ai_assert(assertion=statement)["passed"]
    assert "only 2" in client.ai_query(demand="how many meshes", schema="number")["warnings"][0]
