"""An action that the page answers with an error says so, and builds nothing on it."""

import pytest

from sceneport.language import limits
from tests.benchmarks.model_evaluation.stages import qt_window
from tests.support.mcp_client import refused
from tests.support.scripted_model import done, step

from .test_panel_actions import LOG, value_of

FORM = f"""{LOG}<form id=form onsubmit="event.preventDefault(); answer()">
    <label>Samples <input id=samples type=number value=64></label><button>Submit</button></form>
    <button onclick="log.push('deleted')">Delete</button><button onclick="log.push('previewed')">Preview</button>
    <p role=alert>Could not reach the licence server, 2 tries</p>
    <p id=note role=status>Ready</p><div id=room></div><dialog id=box></dialog>"""
ALERT = "room.innerHTML = '<p role=alert>Too few samples</p>'"
SUBMIT = 'step 2 (click button "Submit")'


@pytest.fixture(autouse=True)
def patient_looks(monkeypatch):
    """An action gives up its last look at a page if a busy machine makes that slow."""
    monkeypatch.setattr(limits, "SETTLE_S", 30)


def form(script):
    return f"{FORM}<script>answer = () => {{ {script} }}</script>"


def quoted(answer):
    return [each.partition(" with: ")[2] for each in answer.get("warnings", ()) if each.startswith("The page answered")]


def test_a_new_error_is_quoted_and_nothing_else_is(guided, panel):
    page = panel(FORM)
    for script, errors in [
        (ALERT, ["Too few samples"]),
        ("note.textContent = 'Submit failed'", ["Submit failed"]),
        ("room.textContent = 'Samples must be at least 1'", ["Samples must be at least 1"]),
        ("samples.ariaInvalid = true", ["Samples is invalid"]),
        ("alert('Please choose a camera')", ["Please choose a camera"]),
        ("box.innerHTML = '<h2>Error</h2>Disk full<button>OK</button>'; box.showModal()", ["Error: Disk full"]),
        ("room.innerHTML = '<div role=alert>Check:<ul><li>Name is required</ul></div>'", ["Check: Name is required"]),
        ("room.innerHTML = '<p role=alert>sh010 is already in the queue</p>'", ["sh010 is already in the queue"]),
        ("alert('You have already sent sh010')", ["You have already sent sh010"]),
        ("note.textContent = 'Duplicate name'", ["Duplicate name"]),
        ("note.textContent = 'Queued 3 shots, 1 was already there'", []),
        ("room.innerHTML = '<p role=alert>Already up to date</p>'", []),
        ("room.innerHTML = '<p role=alert>Queued. This cannot be undone</p>'", []),
        ("note.textContent = 'Queued with 0 errors'", []),
        ("note.textContent = 'Retried 2 failed jobs. 5 done, 1 failed'", []),
        ("note.textContent = 'Marked sh010 as failed'", []),
        ("room.innerHTML = '<table><tr><td>sh010<td><output>Render failed</output></table>'", []),
        ("room.innerHTML = '<h3>sh010</h3><p>failed<p>wrong lens'", []),
        ("room.innerHTML = '<p role=alert>The path must be absolute</p><input aria-invalid=true>'", []),
        ("document.querySelector('[role=alert]').textContent = 'Could not reach the licence server, 3 tries'", []),
        ("alert('Queued')", []),
    ]:
        page.evaluate(script=f"document.body.innerHTML = `{FORM}`; answer = () => {{ {script} }}; 0")
        assert quoted(page.ai_act(instruction="set the samples to 0 and submit", cache=False)) == errors, script


def test_the_browsers_own_validation_is_noticed_also_in_a_replay(guided, panel):
    html = form("form.reset(); samples.focus()").replace("value=64", "min=1 required")
    for use in ("stored", "replayed"):
        answer = panel(html).ai_act(instruction="set the samples to 0 and submit")
        warning = f"The page answered {SUBMIT} with: Samples is invalid, so the browser did not send the form"
        assert (answer["cache"], answer["warnings"]) == (use, [warning])
    assert "warnings" not in panel(html).ai_act(instruction="set the samples to 8 and submit")


def test_a_value_counts_as_invalid_until_it_is_put_right(guided, panel):
    page = panel(
        """<form onchange="start.ariaInvalid = +start.value > +end.value">
        <label>Start <input id=start type=number value=1></label>
        <label>End <input id=end type=number value=10></label></form>"""
    )
    assert quoted(page.ai_act(instruction="set the start to 20 and the end to 30")) == []
    assert quoted(page.ai_act(instruction="set the start to 40")) == ["Start is invalid"]


def test_an_error_can_be_provoked_and_checked_and_holds_no_password(model, panel):
    page = panel(
        """<input id=word type=password aria-label=Password><p id=note role=alert></p>
        <button onclick="note.textContent = word.value + ' is wrong'">Log in</button>"""
    )
    model.will(
        step("fill", on=("textbox", "Password"), value="hunter2"), step("click", on=("button", "Log in")), done()
    )
    answer = page.ai_act(instruction="log in with 'hunter2'")
    assert (answer["cache"], quoted(answer)) == ("stored", ["<hidden> is wrong"])


@pytest.mark.parametrize(
    ("html", "error"),
    [
        (form(ALERT), "Too few samples"),
        (form("").replace("value=64", "oninput='this.ariaInvalid = true'"), "Samples is invalid"),
    ],
    ids=["at the press", "at the value"],
)
def test_the_rules_press_no_other_button_after_a_refusal(guided, panel, html, error):
    page = panel(html)
    guided.will(done())
    answer = page.ai_act(instruction="set the samples to 0, submit and click Preview")
    assert (answer["cache"], quoted(answer), value_of(page, "log")) == ("not_stored", [error], [])


def test_no_plan_of_the_rules_would_delete_after_a_refusal(guided, panel):
    page = panel(form(""))
    assert page.ai_act(instruction="submit and click Preview")["cache"] == "stored"
    [warning] = page.ai_act(instruction="submit and click Delete")["warnings"]
    assert warning.startswith("The plan was not stored: Delete follows another press")
    assert value_of(page, "log") == ["previewed", "deleted"]

    page = panel(form(ALERT))
    guided.will(step("give_up", reason="It was refused."))
    with refused("model_error", "It was refused.") as refusal:
        page.ai_act(instruction="submit and click Delete")
    assert (quoted(refusal.error.details), value_of(page, "log")) == (["Too few samples"], [])


def test_a_plan_that_goes_on_after_an_error_is_stored_and_replays(guided, panel):
    guided.will(step("click", on=("button", "Delete")), done())
    for use in ("stored", "replayed"):
        page = panel(form(ALERT))
        answer = page.ai_act(instruction="submit and click Delete")
        assert (answer["cache"], quoted(answer), value_of(page, "log")) == (use, ["Too few samples"], ["deleted"])


def test_a_plan_of_keys_alone_has_its_error_quoted(model, panel):
    model.will(step("press_key", key="Enter"), done())
    for use in ("stored", "replayed"):
        page = panel(f"{form(ALERT)}<script>samples.focus()</script>")
        answer = page.ai_act(instruction="send it")
        assert (answer["cache"], quoted(answer)) == (use, ["Too few samples"])


def test_a_page_about_failures_gives_no_warning_and_needs_no_model(guided, panel):
    page = panel(FORM)
    for name, before, after in [
        ("Run", "<div role=log>", "<div role=log><p>Error: out of memory"),
        ("Run", "<p>Started<p>Frame 1 done", "<p>Started<p>Frame 1 done<p>Error: out of memory"),
        ("Run", "<pre>Error: out of memory</pre>", "<pre>Error: out of memory\nTrying again</pre>"),
        ("Run", "<output>Frame 1 failed.</output>", "<output>Frame 1 failed. Frame 2 done.</output>"),
        ("Run", "<output>Failed: 0</output>", "<output>Done: 4, failed: 1</output>"),
        ("Run", "<ul><li>sh010</ul>", "<ul><li>sh010<li>sh020 <b role=alert>Render failed</b></ul>"),
        ("Refresh", "<output>Idle</output>", "<output>sh010 failed at frame 12</output>"),
        ("Show log", "", "<pre>Error: out of memory</pre>"),
        ("Jobs", "<h1>Home</h1>", "<h1>Jobs</h1><p role=alert>3 jobs failed overnight"),
        ("sh010", "", "<p>Render failed<p>Ana, 48 frames"),
    ]:
        html = f"<button id=go>{name}</button><button>Preview</button><div id=room>{before}</div>"
        page.evaluate(script=f"document.body.innerHTML = `{html}`; go.onclick = () => room.innerHTML = `{after}`; 0")
        answer = page.ai_act(instruction=f"click '{name}' and click Preview", cache=False)
        assert (len(answer["steps"]), quoted(answer)) == (2, []), after


def test_an_error_in_one_row_does_not_stop_the_others(guided, panel):
    retry = "<button onclick=\"log.push(1); if (log.length < 2) nextSibling.innerHTML = '<b role=alert>Denied</b>'\">"
    rows = "".join(f"<tr><td>{name}<td>failed<td>{retry}Retry</button><span></span>" for name in ("sh010", "sh020"))
    page = panel(f"{LOG}<table><tr><th>Job<th>State<th>{rows}</table>")
    assert (quoted(page.ai_act(instruction="retry every failed job")), value_of(page, "log")) == (["Denied"], [1, 1])


def test_a_sentence_may_close_the_error_and_try_again(guided, panel):
    box = "box.innerHTML = 'Too few samples <button onclick=box.close()>OK</button>'; box.showModal()"
    for use in ("stored", "replayed"):
        page = panel(form(f"if (samples.value < 1) {{ {box} }} else log.push(samples.value)"))
        answer = page.ai_act(instruction="set the samples to 0, submit, click OK, set the samples to 8 and submit")
        assert (answer["cache"], quoted(answer), value_of(page, "log")) == (use, ["Too few samples"], ["8"])


QT_PANEL = """
from PySide6 import QtWidgets

TITLE = "Farm"


class Panel(QtWidgets.QWidget):
    def __init__(self):
        super().__init__()
        layout, box = QtWidgets.QVBoxLayout(self), QtWidgets.QMessageBox
        for name, show, text in [
            ("Submit", box.warning, "Samples must be at least 1."),
            ("Publish", box.warning, "The farm is closed."),
            ("Save", box.information, "Version 3 is on disk."),
        ]:
            layout.addWidget(button := QtWidgets.QPushButton(name))
            button.clicked.connect(lambda _=False, show=show, text=text: show(self, TITLE, text))

    def state(self):
        return bool(QtWidgets.QApplication.activeModalWidget())
"""


def test_a_qt_warning_is_quoted_and_stays_open_for_a_check(guided, assistant, tmp_path):
    (source := tmp_path / "farm.qt.py").write_text(QT_PANEL, encoding="utf-8")
    with qt_window(source) as window:
        window.attach(client := assistant(toolsets=window.toolsets))
        assert quoted(client.ai_act(instruction="click Publish and click OK")) == ["Farm: The farm is closed."]
        assert quoted(client.ai_act(instruction="click Save and click OK")) == []
        for use in ("stored", "replayed"):
            answer = client.ai_act(instruction="submit")
            assert (answer["cache"], quoted(answer)) == (use, ["Farm: Samples must be at least 1."])
            assert window._ask("state")
            assert "warnings" not in client.ai_act(instruction="click OK")
