"""`ai_act` with the rules and the guided questions on: the model only picks, and code does and checks the rest."""

import pytest

from tests.support.mcp_client import refused
from tests.support.scripted_model import done, offered, step

LOG = "<title>Tool</title><script>log = []</script>"
FORM = f"""{LOG}<label>Samples <input id=samples type=number value=64></label>
    <label>Engine <select id=engine><option>Cycles<option>Eevee<option>Workbench</select></label>
    <label><input type=checkbox id=grid> Hide grid</label>
    <button onclick="note.textContent = 'Queued'">Submit</button><button>Idle</button><button>Delete</button>
    <p id=note role=status>Nothing queued</p>"""
SHOTS = f"""{LOG}<table><tr><th>Shot<th>Status<th>
    <tr><td>sh010<td>final<td><button onclick="ask.showModal()">Delete</button>
    <tr><td>sh020<td>wip<td><button onclick="confirm('Delete sh020?') && log.push('gone')">Delete</button></table>
    <dialog id=ask><p>Sure?</p><button onclick="log.push('yes'); ask.close()">Go ahead</button>
    <button onclick="ask.close()">Keep</button></dialog>"""
PLACES = f"""{LOG}<script>show = name => {{
        for (const each of [main, more]) each.hidden = each.id !== name;
        for (const tab of bar.children) tab.ariaSelected = tab.textContent.toLowerCase() === name;
    }}</script>
    <form oninput="apply.disabled = false; wording.disabled = !mark.checked" onsubmit="return false">
    <div role=tablist id=bar><button role=tab aria-selected=true onclick="show('main')">Main</button>
    <button role=tab onclick="show('more')">More</button></div>
    <div id=main><label><input type=checkbox id=slate checked> Slate</label></div>
    <div id=more hidden><details><summary>Overlays</summary><label><input type=checkbox id=mark> Watermark</label>
    <label>Watermark text <input id=wording disabled></label></details></div>
    <button id=apply disabled onclick="log.push('applied'); this.disabled = true">Apply</button></form>"""
PAGED = f"""{LOG}<label>Search <input id=query value=job oninput="page = 0; draw()"></label>
    <table><thead><tr><th>Job<th>State<th>Cache<th><tbody id=rows></table>
    <nav><button id=back onclick="page--; draw()">Previous</button>
    <button id=on onclick="page++; draw()">Next</button></nav>
    <div role=menu id=menu hidden onclick="menu.hidden = true">
    <button role=menuitem onclick="log.push(current + '>' + prompt('New name?'))">Rename</button></div>
    <script>page = 0;
    jobs = [["job_1", "failed", "900 MB"], ["job_2", "done", "20 MB"], ["job_3", "done", "1.5 GB"],
        ["job_4", "failed", "3 KB"], ["test_5", "done", "1 MB"]];
    onkeydown = () => menu.hidden = true;
    function draw() {{
        const shown = jobs.filter(([name]) => name.includes(query.value));
        rows.innerHTML = shown.slice(2 * page, 2 * page + 2).map(job => `<tr><td>${{job.join("<td>")}}<td>
            <button onclick="log.push('${{job[0]}}')">Retry</button>
            <button onclick="current = '${{job[0]}}'; menu.hidden = false">More</button>`).join("");
        back.disabled = !page; on.disabled = 2 * page + 2 >= shown.length;
    }}
    draw()</script>"""
TOOLBAR = f"""{LOG}<script>ticked = () => [...document.querySelectorAll('td :checked')].map(box => box.id)</script>
    <button onclick="ask.showModal()">Assign...</button><button onclick="log.push(...ticked())">Publish</button>
    <table><tr><th><th>Asset<th>Owner
    <tr><td><input type=checkbox id=cup aria-label=Select checked><td>cup<td>Ana
    <tr><td><input type=checkbox id=jar aria-label=Select><td>jar<td>Bo
    <tr><td><input type=checkbox id=pot aria-label=Select><td>pot<td>Bo</table>
    <dialog id=ask><label>New owner <input id=owner></label><button onclick="ask.close()">Cancel</button>
    <button onclick="log.push(ticked() + '>' + owner.value); ask.close()">OK</button></dialog>"""


def pick(label):
    def reply(request):
        assert label == "none" or label in offered(request), offered(request)
        return {"pick": label}

    return reply


def value_of(page, script):
    return page.evaluate(script=script)["result"]


def test_the_model_picks_the_control_and_then_the_option_and_the_plan_replays(guided, panel):
    guided.will(pick("Engine: Eevee or Workbench"), pick("Engine: Eevee"))
    for use in ("stored", "replayed"):
        page = panel(FORM)
        assert page.ai_act(instruction="go for real-time rendering")["cache"] == use
        assert value_of(page, "engine.value") == "Eevee"
    assert offered(guided.requests[0]) == ["Engine: Eevee or Workbench", "Hide grid: on", "Submit", "Idle"]


def test_with_the_rules_off_the_model_is_asked_but_code_does_the_arithmetic(guided, panel, monkeypatch):
    monkeypatch.setenv("SCENEPORT_DIRECT_STEPS", "off")
    page = panel(FORM)
    guided.will(pick("Samples: double"), pick("Hide grid: on"))
    page.ai_act(instruction="double the samples and turn the grid off, but do not submit")
    assert value_of(page, "[samples.value, grid.checked, note.textContent]") == ["128", True, "Nothing queued"]


def test_a_model_that_picks_none_goes_on_step_by_step(guided, panel):
    guided.will(pick("none"), step("hover", on=("button", "Idle")), done())
    steps = panel(FORM).ai_act(instruction="set the samples to 8, then try it out")["steps"]
    assert [each["tool"] for each in steps] == ["fill", "hover"]
    assert "1. fill" in guided.requests[1].text


def test_a_guess_that_changes_nothing_is_not_done(guided, panel):
    guided.will(pick("Idle"), step("give_up", reason="It did nothing."))
    with refused("model_error", "It did nothing."):
        panel(FORM).ai_act(instruction="start the render")


def test_a_control_that_is_not_there_is_never_used(guided, panel):
    guided.will(*[{"pick": "Cancel"}] * 3)
    with refused("model_error", "Cancel") as refusal:
        panel(FORM).ai_act(instruction="stop the render")
    assert refusal.error.details["steps"] == []


def test_a_pick_that_leaves_a_name_unused_is_asked_again_and_never_runs(guided, panel):
    guided.will(pick("Hide grid: on"), pick("Submit"), pick("none"), step("give_up", reason="no"))
    with refused("model_error") as refusal:
        panel(FORM).ai_act(instruction="use Arnold")
    assert "Hide grid: on" not in offered(guided.requests[1])
    assert refusal.error.details["steps"] == []


def test_no_row_stands_in_for_one_that_is_not_there(guided, panel):
    for html, instruction in [(SHOTS, "delete sh030"), (TOOLBAR, "publish vase_2")]:
        guided.will(pick(instruction.split()[0].title()), step("give_up", reason="It is not there."))
        with refused("model_error", "It is not there.") as refusal:
            panel(html).ai_act(instruction=instruction)
        assert refusal.error.details["steps"] == []


def test_a_question_of_the_page_is_answered_before_the_action_is_done(guided, panel):
    page = panel(SHOTS)
    guided.will(pick("Go ahead"), pick("OK"))
    for instruction in ("delete sh010", "delete sh020", "delete sh020 and confirm", "delete sh010 and confirm"):
        page.ai_act(instruction=instruction)
    assert value_of(page, "log") == ["yes", "gone", "gone", "yes"]
    assert "Sure?" in guided.requests[0].text and "Keep" not in guided.requests[0].text


def test_each_of_several_rows_gets_its_confirmation_unless_the_sentence_holds_back(guided, panel):
    page = panel(SHOTS)
    guided.will(pick("Delete"), pick("Go ahead"), pick("OK"))
    page.ai_act(instruction="throw away all the shots")
    page.ai_act(instruction="delete sh010, but do not confirm")
    assert value_of(page, "[log, ask.open]") == [["yes", "gone"], True]


def test_a_setting_does_not_finish_a_sentence_that_asks_for_a_launch(guided, panel):
    page = panel(FORM)
    guided.will(pick("Samples: 128"), pick("Submit"))
    page.ai_act(instruction="queue it at 128 samples")
    assert value_of(page, "[samples.value, note.textContent]") == ["128", "Queued"]


@pytest.mark.parametrize("instruction", ["Setze Samples auf 256 und sende es ab", "if the grid is lost, submit"])
def test_what_code_cannot_take_apart_goes_to_the_open_question(guided, panel, instruction):
    guided.will(step("give_up", reason="no"))
    with refused("model_error") as refusal:
        panel(FORM).ai_act(instruction=instruction)
    assert refusal.error.details["steps"] == []


def test_a_prompt_gets_the_text_in_quotes(guided, panel):
    page = panel("""<button onclick="document.title = prompt('New name?') ?? document.title">Rename</button>""")
    guided.will(pick("Rename"))
    page.ai_act(instruction="call it 'Act 2'")
    assert value_of(page, "document.title") == "Act 2"


def test_a_control_is_reached_through_a_tab_a_section_and_the_box_that_enables_it(guided, panel):
    page = panel(PLACES)
    page.ai_act(instruction="set the watermark text to 'Draft'")
    assert value_of(page, "[mark.checked, wording.value, log]") == [True, "Draft", []]


def test_a_wish_is_applied_after_the_way_back_to_its_tab(guided, panel):
    page = panel(PLACES)
    guided.will(pick("Slate: off"))
    page.ai_act(instruction="drop the title card")
    assert offered(guided.requests[0]) == ["Slate: off", "Watermark: on"]
    assert value_of(page, "[slate.checked, log]") == [False, ["applied"]]


@pytest.mark.parametrize(
    ("instruction", "picks", "log"),
    [
        ("retry every failed job", [], ["job_1", "job_4"]),
        ("give the heaviest job another go", ["Retry"], ["job_3"]),
        ("retry the jobs that went wrong", ["Retry", "State: failed"], ["job_1", "job_4"]),
        ("retry test_5", [], ["test_5"]),
        ("rename job_3 to 'fog'", ["Rename"], ["job_3>null", "job_3>fog"]),
    ],
)
def test_rows_are_found_on_other_pages_and_behind_a_filter(guided, panel, instruction, picks, log):
    page = panel(PAGED)
    guided.will(*map(pick, picks))
    page.ai_act(instruction=instruction)
    assert value_of(page, "log") == log


def test_a_toolbar_acts_on_just_the_rows_that_are_meant(guided, panel):
    page = panel(TOOLBAR)
    guided.will(pick("Assign..."))
    page.ai_act(instruction="publish Bo's assets")
    page.ai_act(instruction="hand the jar over to Cy")
    assert value_of(page, "[log, ask.open]") == [["jar", "pot", "jar>Cy"], False]


def test_cards_with_no_list_role_are_told_apart_by_their_text(guided, panel):
    cards = (
        f"<div><h3>asset_{n}</h3><p>by Ana</p><button onclick='log.push({n})'>Import</button></div>" for n in range(40)
    )
    page = panel(f"{LOG}<h1>Library</h1>{''.join(cards)}")
    for number in (0, 33):
        page.ai_act(instruction=f"import asset_{number}")
    assert value_of(page, "log") == [0, 33]


def test_a_header_is_clicked_until_the_rows_are_in_the_order_asked_for(guided, panel):
    page = panel(
        """<table><thead><tr><th>File<th><button onclick="rows.append(rows.firstChild)">Size</button>
        <tbody id=rows><tr><td>big<td>1 GB<tr><td>small<td>20 MB</table>"""
    )
    guided.will(pick("Size: sort by it"))
    assert len(page.ai_act(instruction="sort them with the largest on top")["steps"]) == 2
    assert value_of(page, "rows.rows[0].cells[0].textContent") == "big"
