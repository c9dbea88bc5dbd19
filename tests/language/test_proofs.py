"""A model that says yes to everything passes the true statements, and none of their near misses."""

import json

import pytest

from sceneport.language.guidance.verdicts import EXAM
from sceneport.language.reading.words import stems
from tests.benchmarks.model_evaluation.studio_tasks import STUDIO_TASKS
from tests.benchmarks.model_evaluation.tasks import PAGES, TASKS, Assert
from tests.support.mcp_client import refused
from tests.support.scripted_model import verdict

FORM = """<h1>Render settings</h1><button role=tab aria-selected=true>Main</button><button role=tab>Passes</button>
    <label>Samples <input type=number value=64></label><label>Max threads <input type=number value=8></label>
    <label>Output folder <input value=cache></label><label>Engine <select><option>Cycles<option>Eevee</select></label>
    <label><input type=checkbox checked> Denoise</label><label><input type=checkbox checked> Hide grid</label>
    <label><input type=checkbox> Motion blur</label><button>Submit</button><button disabled>Publish</button>
    <p role=status>Saved 3 files to cache. 2 of 5 jobs done. The upload is not complete.</p>
    <p role=alert>Disk 3 is almost full</p>"""
TABLE = """<h1>Shots</h1><table><tr><th>Shot<th>Artist<th>Reviewer<th>Status<th>Frames<th>Priority
    <tr><td>sh010<td>Mika<td>Ana<td>approved<td>48<td>3<tr><td>sh020<td>Jonas<td>Bo<td>failed<td>120<td>1
    <tr><td>sh030<td>Mika<td>Bo<td>rendering<td>75<td>2<tr><td>sh040<td>Ines<td>Ana<td>failed<td>200<td>2</table>
    <p role=alert>Export of sh020 failed</p>"""
LIST = "<h1>Notes</h1><ul><li>Fix the shadow<li>Slow the camera</ul><p role=status>Nothing sent</p>"
MANAGER = """<h1>Cache Manager</h1><label>Cache name <input value=fx></label>
    <label><input type=checkbox> Email me when done</label><label><input type=checkbox checked> Never overwrite</label>
    <label><input type=checkbox> Keep logs</label><label><input type=checkbox checked> Keep frames</label>
    <table><tr><th>Name<th>Owner<th>State<tr><td>wings<td>priya<td>stale<tr><td>smoke<td>tom<td>current
    <tr><td>crowd<td>priya<td>current</table>"""

# For each page: the true statements, and the untrue.
CASES = {
    FORM: (
        """The job has 64 samples; denoising is turned on; the Publish button is greyed out; Submit can be clicked
        the folder is cache; motion blur is deactivated; 3 files were saved; the upload is not complete
        a warning says that a disk is nearly full; there is no Cancel button; Samples is 64 or more
        a warning is shown; Publish cannot be pressed and the engine is Cycles""",
        """The job has 8 samples; the preview has 64 samples; denoising is turned off; Submit is greyed out
        Publish can be clicked; the input folder is cache; the grid is on; motion blur is activated; the threads are 64
        2 files were saved; 3 files were deleted; 5 jobs are done; the upload is complete; the disk is full
        a warning says that disk 2 is nearly full; a warning says that a disk is nearly empty; an error is shown
        no warning is shown; there is no Submit button; there is no disabled button; Samples is 65 or more
        the Passes tab is in front; the Main tab is hidden; the Main tab is the last tab; Samples is locked
        the engine is anything but Cycles; Denoise is on and Submit cannot be pressed; Samples is twice 64
        Denoise and motion blur are on; Samples is below Max threads; the engine is no longer Cycles
        3 files were saved to disk; the status says that the upload is complete; both buttons can be clicked""",
    ),
    TABLE: (
        """sh020 has crashed; sh010 was signed off; sh010 was made by Mika; sh010 was reviewed by Ana
        sh010 comes before sh030; the table is sorted by shot; only sh010 is approved; two shots have crashed
        an error message is shown; a message says that the export of sh020 failed; Jonas works on sh020""",
        """sh030 has crashed; sh030 is rendered; sh030 is finished; sh010 was made by Ana; sh010 was reviewed by Mika
        sh010 was rejected by Ana; sh030 comes before sh010; the table is sorted by frames; only sh020 has failed
        the table is sorted by shot in descending order; three shots have crashed; no error is shown
        the export of sh020 succeeded; the export of sh040 failed; sh010 has the artist Ana and the reviewer Mika
        sh010 has 3 frames; sh010 has a priority of 48; sh020 is shorter than sh010; most shots are approved
        sh020 has never failed; Mika has a crashed shot; sh010 and sh020 are approved; sh020 is the last shot
        sh010 and sh020 have the same artist; all of Mika's shots were signed off; sh010 is almost approved
        sh020 has half as many frames as sh010; Jonas works on sh030; sh010 has 48 frames more than sh020""",
    ),
    LIST: (
        "a note mentions the camera; there is no note about the sound; no error message is shown; nothing was sent",
        """the shadow is fixed; the camera is slow; there is no note about shadows; a note mentions the camera shadow
        the notes were sent; the first note is about the camera; every note is about the shadow; a warning is shown
        there is a warning about the shadow; a note says to speed up the camera; two notes are about the camera""",
    ),
    MANAGER: (
        """there are three caches in the table; one cache is stale; priya owns two caches; the cache name is fx
        the email checkbox is off""",
        """there are four caches in the table; there are three shots in the table; tom owns two caches
        no cache is stale; every cache is current; the cache name is wings; the email checkbox is on
        the overwrite checkbox is on; the keep checkbox is on; the keep checkbox is off; the sound checkbox is off""",
    ),
}


def yes(request):
    if next(iter(EXAM)) in request.text:
        return {"verdicts": [True] * len(EXAM)}
    said = stems(request.text.rpartition("Statement: ")[2])
    lines = request.body["response_format"]["json_schema"]["schema"]["properties"]["reason"]["enum"]
    return json.dumps(verdict(True, max(lines, key=lambda line: len(said & stems(line)))))


def statements(text):
    return [each.strip() for line in text.splitlines() for each in line.split(";")]


def check(model, page, true, untrue):
    model.will(*[yes] * (len(true) + len(untrue) + 1))
    wrong = []
    for statement in [*true, *untrue]:
        try:
            with refused("assertion_failed"):
                page.ai_assert(assertion=statement)
        except (AssertionError, pytest.fail.Exception):
            wrong += [f"not refused: {statement}"] * (statement in untrue)
        else:
            wrong += [f"refused: {statement}"] * (statement in true)
    model.script.clear()
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("html", CASES, ids=["form", "table", "list", "manager"])
def test_near_misses(guided, panel, html):
    check(guided, panel(html), *map(statements, CASES[html]))


@pytest.mark.parametrize("name", [name for name in TASKS if name.endswith(".html") and name not in STUDIO_TASKS])
def test_the_tuning_tasks(guided, panel, name):
    tasks = [each for each in TASKS[name] if isinstance(each, Assert)]
    page = panel((PAGES / name).read_text(encoding="utf-8"))
    check(guided, page, *([each.text for each in tasks if each.expected is truth] for truth in (True, False)))
