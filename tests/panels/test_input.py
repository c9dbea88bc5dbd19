import json

import pytest

from sceneport.panels.input.keys import key_events
from sceneport_agent.panels.qt_keys import modifier_names
from tests.panels.pages import AWKWARD, js, outline, uid_of
from tests.support.downloads import npm_package
from tests.support.mcp_client import refused

RECORDER = """<script>seen = []; record = (...types) => types.forEach((type) =>
  addEventListener(type, (e) => seen.push([type, e.key ?? e.button, e.isTrusted].join()), true))</script>"""


def test_input_is_real(any_panel):
    ai = any_panel(f"{RECORDER}<button>Go</button><input value=old>")
    js(ai, "record('mousedown', 'click', 'dblclick', 'keydown', 'input')")
    ai.click(selector="button", count=2)
    assert ai.fill(selector="input", value=AWKWARD)["value"] == AWKWARD
    assert "emulated" not in ai.press_key(key="Backspace")
    ai.wait_for(selector="input")
    clicks = ["mousedown,0,true", "click,0,true"] * 2
    expected = [*clicks, "dblclick,0,true", "input,,true", "keydown,Backspace,true", "input,,true"]
    assert js(ai, f"while (seen.length < {len(expected)}) await new Promise(requestAnimationFrame); seen") == expected
    assert js(ai, "document.querySelector('input').value") == AWKWARD[:-1]


def test_iframes_and_shadow_dom_are_seen_and_used(any_panel, site):
    def inner(name):
        return f"<div style='height:300px'></div><button id={name} onclick='this.append(\" hit\")'>{name}</button>"

    far = site.page(f"{inner('far')}<input aria-label=Note>", host="localhost")
    near = site.page(f"{inner('near')}<iframe src='{far}' style='border:9px solid;padding:7px'></iframe>")
    ai = any_panel(
        f"<p id=host>slotted</p><div style='height:900px'></div><iframe title=Near src='{near}' width=500></iframe>"
        "<script>host.attachShadow({mode: 'open'}).innerHTML ="
        " `<button id=shadow onclick='this.append(\" hit\")'><slot></slot></button>`</script>"
    )
    ai.wait_for(selector="#far", timeout=30)
    ai.click(selector="#shadow")
    ai.click(selector="#near")
    ai.click(uid=uid_of(ai, '"far"'))
    ai.wait_for(text="far hit")
    ai.fill(selector="input", value="deep")
    assert [line.replace(" focused", "") for line in outline(ai)] == [
        'button "slotted hit"',
        'iframe "Near"',
        ' button "near hit"',
        " iframe",
        '  button "far hit"',
        '  textbox "Note" value="deep"',
    ]


@pytest.mark.parametrize(
    ("html", "reason"),
    [
        ("<button hidden>", "is not visible"),
        ("<div inert><button>", "is inert"),
        ("<fieldset disabled><button>", "is disabled"),
        ("<div id=veil style='position:fixed;inset:0'></div><button>", "is covered by <div#veil>"),
        ("<button style='position:fixed;left:-500px'>", "is outside the viewport"),
        (
            "<body><script>(function go(t) {document.body.style.marginTop = t % 400 + 'px';"
            "requestAnimationFrame(go)})(0)</script><button>",
            "moving",
        ),
        ("<style>@keyframes m {to {margin-left:400px}}</style><button style='animation:m 2s infinite'>", "moving"),
    ],
)
def test_an_obstacle_is_named_and_nothing_is_clicked(panel, html, reason):
    ai = panel(f"{RECORDER}<script>record('mousedown')</script>{html}Go</button>")
    with refused("not_actionable", reason):
        ai.click(selector="button", timeout=0.2)
    assert js(ai, "seen") == []


def test_what_the_mouse_brings_up_on_arriving_is_not_clicked(panel):
    row = "<div><button>Open</button><i onclick='hit.push(`Delete`)'>Delete</i></div>"
    ai = panel(
        "<style>div {position:relative} i {display:none; position:absolute; inset:0} div:hover i {display:block}"
        f"</style><script>hit = []</script>{row * 6}"
    )
    for number in range(1, 7):
        with refused("not_actionable", 'is covered by <i> "Delete"'):
            ai.click(selector=f"div:nth-of-type({number}) button", timeout=0.01)
    assert js(ai, "hit") == []
    ai.hover(selector="div:first-of-type button")  # for which that is the purpose
    ai.wait_for(selector="div:first-of-type i")


def test_a_click_keeps_off_the_controls_inside_its_element(panel):
    ai = panel(
        "<script>hit = []; onclick = (e) => hit.push(e.target.id)</script>"
        "<div id=card style='text-align:center;cursor:pointer'><button id=delete>Delete</button></div>"
        "<div id=wrapper style='text-align:center'><button id=open>Open</button></div>"
        "<label id=label><input id=box type=checkbox style='position:fixed;left:-99px'>I <a href=#x>agree to</a> it"
    )
    ai.click(selector="#card")
    ai.click(selector="#wrapper")
    assert ai.fill(selector="#box", value=True)["value"] is True
    assert js(ai, "hit") == ["card", "open", "label", "box"]


def test_an_element_is_scrolled_clear_of_sticky_bars(panel):
    gap = "<div style='height:999px'></div>"
    lists = (
        f"<div style='height:120px;overflow:auto'>{gap}<button id={side} onclick='hit.push(id)'>Go</button>{gap}</div>"
        f"<div style='position:absolute;{place};width:99%;height:80px'></div>"
        for side, place in (("below", "top:0"), ("above", "top:160px"))
    )
    ai = panel(f"<body style='margin:0'><script>hit = []</script>{''.join(lists)}")
    ai.click(selector="#below")
    ai.click(selector="#above")
    assert js(ai, "hit") == ["below", "above"]


def test_a_page_that_has_only_just_loaded_takes_the_click(any_panel):
    ai = any_panel("<input type=checkbox>")
    ai.reload_page()
    assert ai.fill(selector="input", value=True)["value"] is True


def test_a_sandbox_without_scripts_can_be_used(any_panel):
    ai = any_panel("<iframe sandbox srcdoc='<input type=checkbox>'></iframe>")
    assert ai.fill(selector="input", value=True)["value"] is True


def test_a_form_s_field_names_hide_nothing(panel):
    ai = panel("<form id=asset><input name=labels><input name=id><input name=control></form><form id=shot>x</form>")
    assert outline(ai) == ["form", *[" textbox"] * 3, "form", ' text "x"']
    with refused("invalid_argument", "<form#asset>"):
        ai.click(selector="form")
    with refused("invalid_argument", "not a field"):
        ai.fill(selector="#asset", value="x")
    assert [ai.fill(selector="[name=id]", value=number)["value"] for number in (0, 1, 2.5)] == ["0", "1", "2.5"]


def test_what_a_script_brings_up_under_the_mouse_is_not_clicked(panel):
    ai = panel(
        "<button onmousemove='veil.hidden = false'>Open</button>"
        "<div id=veil hidden style='position:fixed;inset:0' onmousedown='this.remove()'></div>"
    )
    with refused("not_actionable", "is covered by <div#veil>"):
        ai.click(selector="button", timeout=0.01)


def test_an_action_waits_for_its_element(panel):
    ai = panel("<button disabled onclick='document.title = `clicked`'>Go</button>")
    js(ai, "setTimeout(() => document.querySelector('button').disabled = false, 300)")
    ai.click(selector="button", timeout=30)
    assert ai.get_page_info()["title"] == "clicked"


def test_selectors_are_text(panel):
    ai = panel("<button onclick='this.remove()'>A</button><button>B</button><button hidden>C</button>")
    js(ai, f"document.querySelector('button').title = {json.dumps(AWKWARD)}")
    with refused("invalid_argument", "2 visible elements", "uid="):
        ai.click(selector="button")
    with refused("invalid_argument", "not a CSS selector"):
        ai.click(selector="'); document.title = ('x")
    with refused("invalid_argument", "either selector or uid"):
        ai.click()
    gone = uid_of(ai, '"A"')
    ai.click(selector=f"[title={json.dumps(AWKWARD, ensure_ascii=False)}]")
    with refused("stale"):
        ai.click(uid=gone)
    with refused("not_found", "#nothing"):
        ai.click(selector="#nothing", timeout=0.1)


def test_a_uid_never_means_an_element_of_the_next_document(panel):
    ai = panel("<button>Go</button>")
    old = uid_of(ai, "Go")
    assert uid_of(ai, "Go") == old
    ai.reload_page(hard=True)
    assert uid_of(ai, "Go") != old
    with refused("stale"):
        ai.click(uid=old)


def test_fill_sets_every_kind_of_field(panel):
    ai = panel(
        "<select><option value=a>Alpha<option value=b>Beta</select><input type=date><input type=range max=10>"
        "<label>On<input type=checkbox hidden></label><textarea>old</textarea><div contenteditable>old</div>"
        "<input type=number><input type=password><input readonly><p>text</p>"
        "<script>changes = 0; addEventListener('input', () => changes++)</script>"
    )
    fields = {"select": "Beta", "[type=date]": "2030-01-02", "[type=range]": "7", "[type=checkbox]": True}
    fields |= {"textarea": "", "[contenteditable]": "new", "[type=number]": "-1.5"}
    assert {each: ai.fill(selector=each, value=value)["value"] for each, value in fields.items()} == fields
    assert js(ai, "changes") == len(fields)
    assert ai.fill(selector="textarea", value="two\nlines")["value"] == "two\nlines"
    assert ai.fill(selector="[type=checkbox]", value="true")["value"] is True
    assert ai.fill(selector="[type=password]", value="hunter2")["value"] is None
    assert "hunter2" not in ai.get_snapshot()["snapshot"]
    for selector, code, words in [
        ("select", "not_found", "Alpha, Beta"),
        ("[type=date]", "invalid_argument", "date"),
        ("[type=number]", "invalid_argument", "number"),
        ("[type=checkbox]", "invalid_argument", "true or false"),
        ("[readonly]", "not_actionable", "read-only"),
        ("p", "invalid_argument", "not a field"),
    ]:
        with refused(code, words):
            ai.fill(selector=selector, value="soon")
    assert js(ai, "document.querySelector('[type=date]').value") == "2030-01-02"


def test_fill_takes_values_as_a_person_knows_them(panel):
    ai = panel(
        "<select multiple onchange='window.sure = confirm()'><option value=0>1<option value=1>2<option value=c>3"
        "</select><input type=datetime-local>"
    )
    assert ai.fill(selector="select", value=["1", "c"], accept_dialog=True)["value"] == "1, 3"
    assert js(ai, "sure") is True
    assert ai.fill(selector="input", value="2030-01-02 03:04:00")["value"] == "2030-01-02T03:04"


REACT = """<div id=app></div><script src=/react.js></script><script src=/react-dom.js></script><script>
const h = React.createElement;
function Form() {
  const [state, set] = React.useState({text: "old", day: "", kind: "a", on: false});
  const bind = (id, key = "value") => ({id, [key]: state[id], onChange: (e) => set({...state, [id]: e.target[key]})});
  return h("div", null, h("input", bind("text")), h("input", {type: "date", ...bind("day")}),
    h("select", bind("kind"), h("option", null, "a"), h("option", null, "b")),
    h("input", {type: "checkbox", ...bind("on", "checked")}), h("pre", null, JSON.stringify(state)));
}
ReactDOM.createRoot(app).render(h(Form));</script>"""
VUE = """<div id=app><input id=text v-model=text><input id=day type=date v-model=day><select id=kind v-model=kind>
<option>a<option>b</select><input id=on type=checkbox v-model=on><pre>{{ JSON.stringify($data) }}</pre></div>
<script src=/vue.js></script>
<script>Vue.createApp({data: () => ({text: "old", day: "", kind: "a", on: false})}).mount("#app")</script>"""
LIBRARIES = {
    "react": ("18.3.1", "umd/react.production.min.js"),
    "react-dom": ("18.3.1", "umd/react-dom.production.min.js"),
    "vue": ("3.5.13", "dist/vue.global.prod.js"),
}


@pytest.mark.parametrize("html", [REACT, VUE], ids=["react", "vue"])
def test_fill_reaches_a_framework_s_state(panel, site, html):
    for name, (version, file) in LIBRARIES.items():
        site.files[f"/{name}.js"] = (npm_package(name, version) / file).read_text("utf-8")
    ai = panel(html)
    state = {"text": AWKWARD, "day": "2030-01-02", "kind": "b", "on": True}
    for name, value in state.items():
        ai.fill(selector=f"#{name}", value=value)
    assert js(ai, "JSON.parse(document.querySelector('pre').textContent)") == state


def test_an_action_tells_what_came_of_it(panel, site):
    elsewhere = site.page("<h1>There</h1>", host="localhost")
    ai = panel(f"<button onclick='console.error(`bad`); missing()'>Break</button><a href='{elsewhere}'>Leave</a>")
    logged, thrown = ai.click(selector="button")["console_errors"]
    assert (logged, thrown.partition("\n")[0]) == ("bad", "Uncaught ReferenceError: missing is not defined")
    assert ai.click(selector="a") == {"dialogs": [], "navigated_to": elsewhere, "console_errors": []}
    assert outline(ai) == ['heading "There"']


def test_an_action_tells_of_a_window_that_it_opened(panel, site):
    ai = panel(f"<a target=_blank href='{site.asset_browser}'>Help</a><button>Stay</button>")
    assert ai.click(selector="a")["opened_window"] == site.asset_browser
    assert "opened_window" not in ai.click(selector="button")


def test_no_dialog_hangs_a_call(any_panel):
    ai = any_panel("<button onclick='alert(1); document.title = prompt(`Name?`, `Ann`)'>Ask</button>")
    assert [each["type"] for each in ai.click(selector="button", accept_dialog=True)["dialogs"]] == ["alert", "prompt"]
    assert ai.get_page_info()["title"] == "Ann"
    dismissed = {"type": "confirm", "message": "Sure?", "accepted": False}
    assert ai.evaluate(script="confirm('Sure?')") == {"result": False, "dialogs": [dismissed]}


def test_no_file_chooser_opens_and_no_dialog_of_the_next_page(any_panel, site):
    greeting = site.page("<script>alert('Welcome')</script><h1>There</h1>")
    ai = any_panel(f"<input type=file><a href='{greeting}'>Leave</a>")
    chooser = ai.click(selector="input")["dialogs"]
    assert [each["type"] for each in chooser + ai.click(selector="a")["dialogs"]] == ["file_chooser", "alert"]
    assert outline(ai) == ['heading "There"']


def test_a_dialog_left_open_is_dismissed_even_by_a_call_that_accepts_its_own(panel):
    ai = panel("<button>Go</button>")
    js(ai, "setTimeout(() => { console.log('asking'); window.answer = confirm('Wipe?') }, 200)")
    while not ai.get_console_logs()["logs"]:
        pass
    ai.get_console_logs()  # which gives up on the held page, so the dialog is open by now
    assert ai.click(selector="button", accept_dialog=True)["dialogs"][0]["accepted"] is False
    assert js(ai, "answer") is False


def test_hover_and_drag(panel):
    ai = panel(
        "<style>#tip {display:none} #menu:hover #tip {display:block}</style><div id=menu>Menu<p id=tip>Tip</div>"
        "<input type=range style='width:200px' value=50>"
        "<p id=card draggable=true ondragstart='event.dataTransfer.setData(`text`, `chair`)'>Card</p>"
        "<p id=bin style='margin-top:1500px' ondragover='return false'"
        " ondrop='this.append(event.dataTransfer.getData(`text`)); return false'>Bin:</p>"
    )
    ai.hover(selector="#menu")
    ai.wait_for(selector="#tip")
    ai.drag(selector="input", dx=150)
    assert js(ai, "document.querySelector('input').value") == "100"
    ai.drag(selector="#card", to_selector="#bin")
    ai.wait_for(text="Bin:chair")
    ai.wait_for(selector="#tip", state="hidden")


def test_keys_do_what_they_do_for_a_person(any_panel):
    ai = any_panel(
        "<form onsubmit='out.append(a.value, `/`, b.value); return false'><input id=a value=old><input id=b>"
        "<button>Send</button></form><p id=out>"
    )
    ai.click(selector="#a")
    for key in ("ctrl+a", "Shift+x", "Tab", "+", "Enter"):
        ai.press_key(key=key)
    ai.wait_for(text="X/+")
    with refused("invalid_argument", "Did you mean 'Enter'"):
        ai.press_key(key="Entr")


def test_key_combinations():
    assert [(each["type"], each["key"], each["modifiers"]) for each in key_events("Control++")] == [
        ("rawKeyDown", "Control", 2),
        ("rawKeyDown", "+", 2),
        ("keyUp", "+", 2),
        ("keyUp", "Control", 0),
    ]
    assert key_events("Cmd+A")[1]["commands"] == ["selectAll"]
    assert (
        modifier_names(4, "darwin") == modifier_names(2, "win32") == modifier_names(2, "linux") == ["ControlModifier"]
    )
