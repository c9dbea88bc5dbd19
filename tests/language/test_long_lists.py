"""On a list that shows only some of its rows, `ai_act` takes each row that is meant once, or else takes none."""

import pytest

from sceneport.language import limits
from tests.support.mcp_client import refused
from tests.support.scripted_model import HANDED_OVER

from .job_lists import BARE_BUTTONS, BUTTONS, DELETING, REUSING, SLOW, TICKING, growing, jobs, paged, virtual
from .test_panel_actions import value_of

RETRY = "retry every failed job"
FAILED = [1, 4, 7]
JOBS = jobs(9, FAILED)
FAR_APART = [1, 8, 9, 23]
MANY = jobs(24, FAR_APART)
TWINS = [*JOBS[:4], JOBS[1], *JOBS[5:]]
NAMESAKES = [*JOBS[:8], ("job_1", "done")]

EMPTIED = f"{SLOW}; leave = () => {{ rows.innerHTML = '<tr><td>Loading…'; on.disabled = back.disabled = true }}"
CARDS = """grid.outerHTML = "<div id=rows></div>";
    row = job => `<h3>${job.name}</h3><p>${job.state}</p><button onclick="act(${job.id})">Retry</button>`"""
DECLARED = """grid.ariaRowCount = jobs.length + 1; plain = row;
    row = job => plain(job).replace("<tr", `<tr aria-rowindex=${job.id + 2}`)"""
NO_DEAD_BUTTONS = "mark = () => { back.hidden = !page; on.hidden = page === pages() - 1 }"
TOOLBAR = """grid.tHead.innerHTML = "<tr><th><th>Job<th>State";
    grid.insertAdjacentHTML("beforebegin", "<button onclick='log.push(...ticked)'>Retry</button>");
    row = job => `<tr><td><input type=checkbox aria-label=Select ${ticked.has(job.id) ? "checked" : ""}
        onchange="ticked.delete(${job.id}) || ticked.add(${job.id})"><td>${job.name}<td>${job.state}`;"""
SECOND_PAGER = """copy = document.createElement("nav"); grid.before(copy); own = mark;
    mark = () => { own(); copy.innerHTML = (back.outerHTML + on.outerHTML).replaceAll("id=", "class=") }"""
NODES = f"""<h2>Nodes</h2><table><tr><th>Node<tr><td>node_1</table>
    <button disabled>Previous</button><button onclick="log.push('nodes')">Next</button><h2>Jobs</h2>{BUTTONS}"""
ONLY_FOR_FAILED = """plain = row;
    row = job => plain(job).replace("<button", job.state === "failed" ? "<button" : "<button disabled")"""
SPINNER = "on.after(document.createElement('progress'))"
PREVIOUS = "<button onclick='log.push(-1)'>Previous</button>"

LISTS = {
    "slow pages": (paged(JOBS, SLOW), FAILED),
    "pages that are emptied while they load": (paged(JOBS, EMPTIED), FAILED),
    "a slow Load more": (growing(JOBS, f"{SLOW}; leave = () => on.hidden = true"), FAILED),
    "a row count beside the buttons": (paged(JOBS, pager=f"{BARE_BUTTONS}<p>1-3 of 9"), FAILED),
    "buttons that speak of pages": (paged(JOBS, pager=BARE_BUTTONS.replace("</", " page</")), FAILED),
    "numbered pages": (paged(JOBS, pager=f"{BARE_BUTTONS}<button>1</button><button>2</button>"), FAILED),
    "cells that change as more is loaded": (growing(JOBS, TICKING), FAILED),
    "cards and a Load 3 more": (growing(JOBS, CARDS, "Load 3 more"), FAILED),
    "a name that is on two pages": (paged(NAMESAKES), FAILED),
    "twins that are both in sight": (growing(TWINS), FAILED),
    "rows that move up": (paged(JOBS, DELETING), FAILED),
    "a pager with no dead button": (paged(JOBS, NO_DEAD_BUTTONS, f"{BARE_BUTTONS}<p>9 jobs, page 1 of 3"), FAILED),
    "the second of two pagers": (paged(JOBS, "back.before(grid)", NODES), FAILED),
    "a pager above and below": (paged(JOBS, SECOND_PAGER), FAILED),
    "a toolbar": (paged(JOBS, f"{TOOLBAR} ticked.add(5)"), FAILED),
    "a window": (virtual(MANY), FAR_APART),
    "a window whose cells change": (virtual(MANY, TICKING), FAR_APART),
    "a window that declares its size": (virtual(MANY, DECLARED), FAR_APART),
    "a window that reuses its rows": (virtual(jobs(40, [12, 38]), REUSING), [12, 38]),
}
OUT_OF_REACH = {
    "twins on two pages": paged(TWINS),
    "a bare Next": paged(JOBS, NO_DEAD_BUTTONS, BARE_BUTTONS),
    "a bare Previous and Next": paged(JOBS, pager=BARE_BUTTONS),
    "a window with a bare Next": f"{virtual(MANY)}<button>Next</button>",
    "a Load more that is at work": growing(JOBS, f"on.disabled = true; {SPINNER}"),
    "a Load more that fails beside a form": growing(JOBS, "later = () => on.after('No answer')") + PREVIOUS,
    "a page that never comes": paged(JOBS, "later = work => page < 2 && work()"),
    "more that never comes": growing(JOBS, "later = work => loaded < 6 && work()"),
    "a window that stops drawing": virtual(MANY, "later = work => view.scrollTop < 300 && work()"),
    "fewer rows than are declared": paged(JOBS, "grid.ariaRowCount = 50"),
    "a selection that a new page clears": paged(JOBS, f"{TOOLBAR} leave = () => ticked.clear()"),
}


@pytest.mark.parametrize(("html", "log"), LISTS.values(), ids=LISTS)
def test_each_row_that_is_meant_is_taken_once(attempt, panel, monkeypatch, html, log):
    monkeypatch.setattr(limits, "NEW_ROWS_S", 30)
    page = panel(html)
    assert attempt(page, RETRY, "Retry") != HANDED_OVER
    assert value_of(page, "log") == log


@pytest.mark.parametrize("html", OUT_OF_REACH.values(), ids=OUT_OF_REACH)
def test_no_row_is_taken_unless_all_can_be(attempt, panel, monkeypatch, html):
    monkeypatch.setattr(limits, "NEW_ROWS_S", 0.2)
    page = panel(html)
    assert (attempt(page, RETRY, "Retry"), value_of(page, "log")) == (HANDED_OVER, [])


def test_a_pager_that_never_disables_its_buttons_ends_where_nothing_changes(attempt, panel, monkeypatch):
    monkeypatch.setattr(limits, "NEW_ROWS_S", 0.2)
    page = panel(paged(JOBS, "mark = () => {}"))
    attempt(page, RETRY, "Retry")
    assert value_of(page, "log") == FAILED


@pytest.mark.parametrize("script", ["", ONLY_FOR_FAILED], ids=["enabled buttons", "disabled buttons"])
def test_a_word_that_only_other_pages_have_needs_no_model(guided, panel, script):
    page = panel(paged(jobs(9, [4, 7]), script))
    assert page.ai_act(instruction=RETRY)["cache"] == "not_stored"
    assert value_of(page, "log") == [4, 7]


def test_a_word_that_no_page_has_is_left_to_the_model(attempt, panel):
    page = panel(paged(jobs(9, [1, 4]), ONLY_FOR_FAILED))
    attempt(page, "retry every wonky job", "Retry", "State: failed")
    assert value_of(page, "log") == [1, 4]


def test_no_word_is_looked_for_beyond_the_page_that_is_meant(attempt, panel):
    page = panel(paged(jobs(9, [4, 7]), ONLY_FOR_FAILED))
    assert (attempt(page, f"{RETRY} on this page"), value_of(page, "[page, log]")) == (HANDED_OVER, [0, []])


def test_a_deletion_on_another_page_is_stored(guided, panel):
    for use in ("stored", "replayed"):
        page = panel(paged(JOBS, DELETING).replace("Retry", "Delete"))
        answer = page.ai_act(instruction="delete job_7")
        assert (answer["cache"], answer.get("warnings"), value_of(page, "log")) == (use, None, [7])


def test_a_named_row_is_not_lost_as_its_list_scrolls_to_it(guided, panel):
    for use in ("stored", "replayed"):
        page = panel(virtual(jobs(40, []), REUSING))
        assert page.ai_act(instruction="retry job_12")["cache"] == use
        assert value_of(page, "log") == [12]


def test_a_click_is_refused_if_scrolling_puts_another_row_into_its_element(panel):
    page = panel(virtual(jobs(40, []), REUSING))
    with refused("stale", "another row"):
        page.click(selector="#rows tr:nth-child(13) button")
    assert value_of(page, "log") == []


def test_a_toolbar_does_not_take_a_ticked_namesake_on_another_page(attempt, panel):
    page = panel(paged([*jobs(8, [1]), ("job_1", "done")], f"{TOOLBAR} ticked.add(8)"))
    attempt(page, RETRY, "Retry")
    assert value_of(page, "log") == [1]


def test_the_steps_between_pages_count_before_the_first_row_is_changed(guided, panel, monkeypatch):
    monkeypatch.setattr(limits, "DIRECT_STEPS", 8)
    page = panel(paged(JOBS))
    with refused("too_large", "3 rows", "4 steps"):
        page.ai_act(instruction=RETRY)
    assert value_of(page, "log") == []
    monkeypatch.setattr(limits, "DIRECT_STEPS", 9)
    assert len(panel(paged(JOBS)).ai_act(instruction=RETRY)["steps"]) == 9


def test_a_condition_about_all_rows_is_not_decided_by_one_page(attempt, panel):
    publish = f"{BUTTONS}<button onclick='log.push(0)'>Publish</button>"
    for rows, log in [(jobs(9, [7]), []), (jobs(3, []), [0])]:
        page = panel(paged(rows, pager=publish))
        attempt(page, "if all jobs are done, click Publish")
        assert value_of(page, "log") == log
