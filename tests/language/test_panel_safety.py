"""`ai_act` does nothing that nobody asked for. Where code is unsure, the open question comes before any step."""

import pytest

from sceneport.language import limits
from tests.benchmarks.model_evaluation.stages import qt_window
from tests.support.mcp_client import refused
from tests.support.scripted_model import HANDED_OVER, done, step

from .test_panel_actions import LOG, PAGED, pick, value_of


def button(name, script=""):
    return f"""<button onclick="log.push('{name}'); {script}">{name}</button>"""


def shots(cell):
    rows = ["sh010<td>Mika<td>failed<td>48", "sh020<td>Ana<td>wip<td>75", "sh030<td>Ana<td>failed<td>120"]
    body = "".join(f"<tr><td>{row}<td>{cell.replace('KEY', row[:5])}" for row in rows)
    return f"<table><tr><th>Shot<th>Artist<th>Status<th>Frames<th>{body}</table>"


SHOTS = LOG + shots(
    "".join(f"<button onclick=\"log.push('{name} KEY')\">{name}</button>" for name in ("Delete", "Lock"))
)
TOOLBAR = f"""{LOG}<script>ticked = () => [...document.querySelectorAll('td :checked')].map(box => box.id)</script>
    <button onclick="log.push(...ticked())">Delete</button>{button("Delete all")}
    {shots("<input type=checkbox id=KEY aria-label=Select>")}<script>sh010.checked = true</script>"""
FORM = f"""{LOG}<form oninput="log.push(event.target.id)" onsubmit="return false">
    <label>Samples <input id=samples type=number value=64></label>
    <label><input type=checkbox id=denoise checked> Denoise</label>{button("Apply")}{button("Submit")}
    <label><input type=checkbox id=consent onchange="wipe.disabled = false"> I understand the risk</label>
    <button id=wipe disabled>Wipe cache</button></form>"""


def test_words_that_change_which_rows_are_meant_are_never_dropped(attempt, panel):
    page = panel(SHOTS)
    for instruction in [
        "lock all shots but don't touch sh010",
        "lock all shots without locking sh010",
        "lock all shots and keep sh010",
        "lock all shots excluding sh010",
        "lock all shots aside from Ana's",
        "lock all non-failed shots",
        "lock all shots Mika doesn't own",
        "lock sh010 or sh020",
        "lock sh010-sh030",
        "lock sh010 through sh030",
        "lock sh020 instead of sh010",
        "lock sh010 and all failed shots",
        "lock all of Ana's shots and all failed shots",
        "lock all shots that are failed or by Ana",
        "lock all shots bigger than sh010",
        "lock all shots with 75 frames or more",
        "lock the failed shot after sh010",
        "lock the two shots after sh010",
        "lock the top two shots by frames",
        "lock one of the failed shots",
        "lock every other shot",
        "lock bob's failed shots",
        "lock all shots starting with x",
        "lock everything old",
        "lock all duplicates",
        "lock sh010 when it is approved",
        "make sure not to lock sh010",
        "I don't want to lock sh010",
        "can I lock sh010?",
        "delete the cache of sh010",
        "delete the caches of all failed shots",
        "lock sh010 and email Mika",
    ]:
        outcome = attempt(page, instruction, "Delete" if "delete" in instruction else "Lock")
        assert (outcome, value_of(page, "log")) == (HANDED_OVER, []), instruction


@pytest.mark.parametrize(
    ("instruction", "log"),
    [
        ("lock all but the longest shot", ["Lock sh010", "Lock sh020"]),
        ("lock all the shots assigned to Ana", ["Lock sh020", "Lock sh030"]),
        ("lock all of Ana's shots, but leave sh010 alone", ["Lock sh020", "Lock sh030"]),
        ("lock whatever crashed", ["Lock sh010", "Lock sh030"]),
        ("lock the two failed ones", ["Lock sh010", "Lock sh030"]),
        ("sh020 looks good to me", ["Lock sh020"]),
        ("lock sh010 and bin sh020", ["Lock sh010", "Delete sh020"]),
        ("we don't need sh020 any more, bin it", ["Delete sh020"]),
    ],
)
def test_words_that_are_understood_do_not_stop_an_action(attempt, panel, instruction, log):
    page = panel(SHOTS)
    attempt(page, instruction, "Delete" if "bin" in instruction else "Lock")
    assert value_of(page, "log") == log


def test_a_form_is_not_submitted_or_changed_on_a_part_of_the_sentence(attempt, panel):
    page = panel(FORM)
    for instruction in [
        "submit with 128 samples and motion blur",
        "submit at high priority",
        "submit to the London farm",
        "submit 3 times",
        "submit before you raise the samples by 8",
        "leave denoise as it is",
        "don't turn off denoise",
        "check whether denoise is on",
        "don't use 128 samples",
        "wipe the cache",
    ]:
        outcome = attempt(
            page, instruction, *(["Submit"] if "submit" in instruction else ["Denoise", "Samples", "Wipe"])
        )
        assert (outcome, value_of(page, "log")) == (HANDED_OVER, []), instruction


def test_a_setting_is_not_made_against_an_exception_or_an_alternative(attempt, panel):
    boxes = "".join(f"<label><input type=checkbox id={name}> {name}</label>" for name in ("Depth", "Normal", "Mist"))
    page = panel(
        f"""{LOG}<form oninput="log.push(event.target.id)"><fieldset><legend>Passes</legend>{boxes}</fieldset>
        <label>Engine <select id=engine><option>Cycles<option>Eevee<option>Workbench</select></label></form>"""
    )
    for instruction in [
        "turn on all passes excluding Mist",
        "turn on all passes, not Mist",
        "turn on Depth or Mist",
        "turn on Depth instead of Mist",
        "use anything but Eevee",
    ]:
        outcome = attempt(page, instruction, *(["Engine"] if "Eevee" in instruction else ["Passes", "Depth", "Mist"]))
        assert (outcome, value_of(page, "log")) == (HANDED_OVER, []), instruction
    attempt(page, "turn on all passes except Mist", "Passes")
    attempt(page, "use Workbench instead of Cycles", "Engine")
    assert value_of(page, "[log, engine.value]") == [["Depth", "Normal", "engine"], "Workbench"]


def test_a_dialog_whose_ok_stays_disabled_gets_no_other_button(attempt, panel):
    page = panel(
        f"""{LOG}<button onclick="ask.showModal()">Rename...</button><dialog id=ask><label>Name <input></label>
        {button("Delete")}{button("Cancel")}<button disabled>OK</button></dialog>"""
    )
    assert (attempt(page, "rename it to 'x'", "Rename"), value_of(page, "log")) == (HANDED_OVER, [])


def test_a_selected_row_of_the_same_name_is_not_taken_along(attempt, panel):
    page = panel(TOOLBAR.replace("<td>sh020", "<td>sh010"))
    attempt(page, "delete Ana's sh010", "Delete")
    assert value_of(page, "log") == ["sh020"]  # the id of Ana's row


def test_apply_follows_neither_a_press_nor_a_setting_that_changed_nothing(attempt, panel):
    page = panel(FORM)
    attempt(page, "make sure denoise is on", "Denoise")
    attempt(page, "submit with 128 samples", "Submit")
    assert value_of(page, "log") == ["samples", "Submit"]


def test_a_dialog_is_not_answered_against_the_sentence(attempt, panel):
    page = panel(
        f"""{LOG}<button onclick="confirm('Sure?') && log.push('reset')">Reset</button>
        <button onclick="first.showModal()">Archive</button>
        <dialog id=first>Save first?{button("Yes", "first.close(); second.showModal()")}</dialog>
        <dialog id=second>Delete the files too?{button("Go ahead", "second.close()")}</dialog>"""
    )
    assert attempt(page, "reset it, but don't confirm", "OK") != HANDED_OVER
    assert attempt(page, "archive it without saving", "Yes") == HANDED_OVER
    page.press_key(key="Escape")
    assert attempt(page, "archive it and confirm") == HANDED_OVER
    assert value_of(page, "log") == ["Yes"]


def test_a_toolbar_never_takes_rows_that_were_selected_before(attempt, panel):
    for instruction, log in [
        ("delete the intro", []),
        ("tick sh020 and delete it", []),
        ("delete all of Ana's shots", ["sh020", "sh030"]),
    ]:
        page = panel(TOOLBAR)
        attempt(page, instruction, "Delete all", "Delete")
        assert value_of(page, "log") == log, instruction


def test_a_tick_on_another_page_is_taken_away_first(attempt, panel):
    page = panel(
        f"""{LOG}<button onclick="log.push(...ticked)">Delete</button>
        <table><thead><tr><th><th>Job<tbody id=rows></table>
        <nav><button id=back onclick="draw(1)">Previous</button><button id=on onclick="draw(3)">Next</button></nav>
        <script>ticked = new Set([4]);
        draw = first => {{
            rows.innerHTML = [first, first + 1].map(n => `<tr><td><input type=checkbox aria-label=Select
                ${{ticked.has(n) ? "checked" : ""}}
                onchange="ticked.delete(${{n}}) || ticked.add(${{n}})"><td>job_${{n}}`
            ).join("");
            back.disabled = first === 1; on.disabled = first === 3;
        }};
        draw(1)</script>"""
    )
    attempt(page, "delete job_1", "Delete")
    assert value_of(page, "log") == [1]


TURNS = button("Previous") + button("Next")


@pytest.mark.parametrize(
    "beside",
    [
        TURNS,
        TURNS.replace("<button", "<button disabled", 1),
        f"<p>Step 2 of 3</p><nav>{TURNS}</nav>",
        f"<nav aria-label=Steps>{TURNS}</nav>",
        f"<nav><a href=#>Home</a></nav>{TURNS}",
        f"<p>and 3 more</p>{TURNS}",
    ],
    ids=["bare", "a first step", "a step's number", "a landmark of steps", "another landmark", "no count of pages"],
)
def test_a_next_that_may_be_a_wizards_is_left_alone(attempt, panel, beside):
    page = panel(SHOTS + beside)
    for instruction in ("lock sh099", "lock all failed shots"):
        assert (attempt(page, instruction, "Lock"), value_of(page, "log")) == (HANDED_OVER, [])


def test_a_pager_that_turns_something_else_is_turned_back(attempt, panel, monkeypatch):
    monkeypatch.setattr(limits, "NEW_ROWS_S", 0.2)
    turns = button("Previous", "clip.textContent--") + button("Next", "clip.textContent++")
    page = panel(f"{SHOTS}<h2 id=clip>5</h2><nav>{turns}</nav>")
    assert attempt(page, "lock all failed shots", "Lock") == HANDED_OVER
    assert value_of(page, "[log, clip.textContent]") == [["Previous", "Next"], "5"]


def test_a_search_for_a_row_changes_no_setting_and_puts_the_filter_back(attempt, panel):
    page = panel(
        f"""{SHOTS}<label>Search <input id=query value=sh></label><form oninput="log.push('changed')">
        <label><input type=checkbox checked> Read only</label><label><input type=checkbox> Show to client</label>
        <label>Layers <select><option>All layers<option selected>Beauty</select></label></form>"""
    )
    for instruction in ("lock sh099", "lock Bo's shots"):
        assert attempt(page, instruction, "Lock") == HANDED_OVER
        assert value_of(page, "[log, query.value]") == [[], "sh"]


def test_what_is_on_this_page_is_not_looked_for_on_others(attempt, panel):
    page = panel(PAGED)
    attempt(page, "retry all failed jobs on this page", "Retry")
    assert value_of(page, "log") == ["job_1"]


COMMITS = ("Next", "Continue", "Reject", "Approve", "Delete")
MENU = "<div role=menu hidden><button role=menuitem>Rename</button></div>"


@pytest.mark.parametrize(
    "html",
    [
        "".join(button(name).replace("<button", "<button aria-expanded=false") for name in COMMITS),
        f"<div role=menubar>{''.join(map(button, COMMITS)).replace('<button', '<button role=menuitem')}</div>",
        shots(button("More")),
        f"<button aria-haspopup=menu>File</button>{MENU}{shots(button('More'))}",
    ],
    ids=["folding steps", "menu bar", "rows", "rows beside another menu"],
)
def test_a_search_for_a_control_tries_no_button_that_may_commit(attempt, panel, html):
    page = panel(LOG + html)
    assert (attempt(page, "archive sh010"), value_of(page, "log")) == (HANDED_OVER, [])


@pytest.mark.parametrize("opener", ["aria-haspopup=menu>More", "aria-expanded=false>More", ">More actions"])
def test_a_rows_menu_is_looked_into_if_the_page_says_that_it_is_one(attempt, panel, opener):
    page = panel(
        f"""{LOG}{shots(f"<button onclick=show('KEY') {opener}</button>")}<div id=room onclick="innerHTML = ''"></div>
        <script>onkeydown = () => room.click();
        show = key => room.innerHTML = `<div role=menu><p role=menuitem onclick="log.push('${{key}}')">Archive</div>`
        </script>"""
    )
    attempt(page, "archive sh020", "Archive")
    assert value_of(page, "log") == ["sh020"]


def test_a_section_whose_title_begins_with_a_verb_is_opened(attempt, panel):
    page = panel("<details><summary>Submit options</summary><label>Priority <input id=rank></label></details>")
    attempt(page, "set the priority to 80")
    assert value_of(page, "rank.value") == "80"


@pytest.mark.parametrize(
    ("instruction", "beside"),
    [
        ("flag sh010 saying 'too dark'", ""),
        ("reject sh010 saying 'too dark'", "<textarea aria-label=Feedback></textarea><input aria-label=Cc>"),
    ],
)
def test_a_button_is_not_pressed_to_see_whether_it_asks_for_a_text(attempt, panel, instruction, beside):
    page = panel(LOG + shots(button("Reject")) + beside)
    assert (attempt(page, instruction, "Reject"), value_of(page, "log")) == (HANDED_OVER, [])


def test_a_button_that_the_sentence_orders_gets_a_text_that_has_no_other_place(attempt, panel):
    page = panel(LOG + shots("<button onclick=\"log.push(prompt('Why?'))\">Reject</button>"))
    attempt(page, "reject sh010 saying 'too dark'", "Reject")
    assert value_of(page, "log")[-1] == "too dark"


def test_a_draft_outlasts_a_look_into_another_tab(attempt, panel):
    page = panel(
        f"""{LOG}<script>show = own => {{
            edit.ariaSelected = own; past.ariaSelected = form.hidden = !own; note.value = "";
        }}</script><div role=tablist><button role=tab id=edit aria-selected=true onclick="show(true)">Edit</button>
        <button role=tab id=past onclick="show(false)">History</button></div>
        <div id=form><label>Note <input id=note value="my draft"></label>
        <button onclick="log.push(note.value); this.remove()">Render</button></div>"""
    )
    assert attempt(page, "get it going", "Render")["cache"] == "not_stored"
    assert value_of(page, "log") == ["my draft"]


def test_steps_that_fit_only_todays_data_are_not_stored(attempt, panel):
    for html, instruction, use in [
        (SHOTS, "delete every failed shot", "not_stored"),
        (SHOTS, "lock the longest shot", "not_stored"),
        (TOOLBAR, "delete sh020", "not_stored"),
        (FORM, "double the samples", "not_stored"),
        (SHOTS, "lock sh020", "stored"),
    ]:
        assert attempt(panel(html), instruction, "Lock", "Delete", "Samples")["cache"] == use, instruction


def test_too_many_rows_are_refused_before_the_first(guided, panel, monkeypatch):
    monkeypatch.setattr(limits, "DIRECT_STEPS", 2)
    with refused("too_large", "3 rows") as refusal:
        panel(SHOTS).ai_act(instruction="delete all shots")
    assert refusal.error.details["steps"] == []


def test_a_search_through_pages_does_not_use_up_the_steps_of_the_open_question(guided, panel, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 2)
    guided.will(pick("none"), step("hover", on=("textbox", "Search")), done())
    assert len(panel(PAGED).ai_act(instruction="retry job_9")["steps"]) > 3


def test_one_of_600_cards_is_found_far_down(attempt, panel):
    cards = (
        f"<div><h3>asset_{n}</h3><p>by Ana</p><button onclick='log.push({n})'>Import</button></div>" for n in range(600)
    )
    page = panel(LOG + "".join(cards))
    assert attempt(page, "bring asset_587 into the scene", "Import")["cache"] == "not_stored"
    assert value_of(page, "log") == [587]


def test_a_whole_form_in_one_clause_is_not_taken_for_rows(attempt, panel):
    page = panel(
        f"""{LOG}<label>Shot name <input id=shot></label>
        <label>Artist <select id=artist><option>Mika<option>Ana</select></label>
        <label>Handles <input id=handles type=number value=1></label>
        <button onclick="log.push(shot.value, artist.value, handles.value)">Queue shot</button>{shots("")}"""
    )
    attempt(page, "queue an Ana shot called sh040 with 4 handles", "Queue", "Shot name", "Artist", "Handles")
    assert value_of(page, "log") == ["sh040", "Ana", "4"]


QT_PANEL = """
from PySide6 import QtWidgets

TITLE = "Shots"


class Panel(QtWidgets.QWidget):
    def __init__(self):
        super().__init__()
        self.log, bar, shots = [], QtWidgets.QMenuBar(), QtWidgets.QListWidget()
        bar.addAction("Publish", lambda: self.log.append("published"))
        bar.addMenu("Tools").addAction("Tidy up", lambda: self.log.append("tidied"))
        shots.setSelectionMode(QtWidgets.QListWidget.MultiSelection)  # a click adds to the selection
        shots.addItems(["sh010", "sh020"])
        shots.item(0).setSelected(True)
        delete = QtWidgets.QPushButton("Delete", clicked=lambda: self.log.append(len(shots.selectedItems())))
        layout = QtWidgets.QVBoxLayout(self)
        for widget in (bar, shots, delete):
            layout.addWidget(widget)

    def state(self):
        return self.log
"""


def test_a_qt_menu_bars_own_action_and_a_row_selected_before_are_left_alone(attempt, assistant, tmp_path):
    (source := tmp_path / "shots.qt.py").write_text(QT_PANEL, encoding="utf-8")
    with qt_window(source) as window:
        window.attach(client := assistant(toolsets=window.toolsets))
        attempt(client, "tidy up", "Tidy")
        assert attempt(client, "delete sh020", "Delete") == HANDED_OVER
        assert window._ask("state") == ["tidied"]


def test_a_page_that_takes_a_value_on_leaving_its_field_gets_it_once(guided, panel):
    html = f"{LOG}<label>Samples <input id=samples type=number value=64 onchange='log.push(this.value)'></label>"
    for use in ("stored", "replayed"):
        page = panel(html)
        assert page.ai_act(instruction="set the samples to 256")["cache"] == use
        assert value_of(page, "[log, document.activeElement.id]") == [["256"], "samples"]
        page.press_key(key="Tab")
        assert value_of(page, "log") == ["256"]
    page = panel(html.replace("log.push(this.value)", 'confirm("So many?")'))
    with refused("not_actionable", "So many?"):
        page.ai_act(instruction="set the samples to 512")
    page = panel(html.replace("onchange='log.push(this.value)'", "oninput='this.replaceWith(this.cloneNode())'"))
    assert page.ai_act(instruction="set the samples to 128")["steps"][0]["status"] == "done"
