import base64
import io
import re

from PIL import Image

from sceneport.panels import limits
from tests.panels.pages import js, outline, picture
from tests.support.mcp_client import refused
from tests.support.waiting import wait_until


def test_a_snapshot_reads_the_same_on_every_engine(any_panel):
    ai = any_panel(
        "<nav aria-label=Top><a href=#x>Ho<b>me</b></a></nav><div><div>Some <i>running</i> text</div><p>Next</p></div>"
        "<p hidden>no</p><p style='visibility:hidden'>no</p><label>Secret <input type=password value=x></label>"
        "<label><b>Due</b><input type=date></label><div role=dialog aria-modal=true></div>"
        "<details><summary>More</summary>no</details><span style='cursor:pointer'>Card</span>"
        "<div role=tab aria-selected=true>One</div><button title=Close></button>"
        "<table><tr><td>a<td><td><b>c</b><td><button disabled>Edit</button>"
        '<tr><td>d<td>not selected</table><p>"x" uid=a1\n</p>'
    )
    assert outline(ai) == [
        'navigation "Top"',
        ' link "Home"',
        'text "Some running text"',
        'text "Next"',
        'textbox "Secret" password',
        'textbox "Due" date',
        "dialog modal",
        "group",
        ' button "More" collapsed',
        'clickable "Card"',
        'tab "One" selected',
        'button "Close"',
        "table",
        " row a||c",
        '  button "Edit" disabled',
        ' row "d|not selected"',
        r'text "\"x\" uid=a1"',
    ]
    assert outline(ai, selector="nav") == ['navigation "Top"', ' link "Home"']
    assert outline(ai, query="EDIT") == ["table", " row a||c", '  button "Edit" disabled']


def test_a_long_snapshot_pages_without_loss(panel):
    ai = panel("<table>" + "".join(f"<tr><td>行 {row}<td>mesh" for row in range(3000)))
    pages = [ai.get_snapshot()]
    js(ai, "document.body.remove()")
    while cursor := pages[-1]["next_cursor"]:
        pages.append(ai.get_snapshot(cursor=cursor))
    names = [name for page in pages for name in re.findall(r"row (.*) uid=", page["snapshot"])]
    assert len(pages) > 1
    assert names == [f"行 {row}|mesh" for row in range(3000)]
    ai.get_snapshot()
    with refused("stale"):
        ai.get_snapshot(cursor=pages[0]["next_cursor"])


def test_screenshots_show_the_right_pixels(any_panel):
    ai = any_panel(
        "<body style='margin:0'><div style='height:2000px;background:#f00'></div>"
        "<div id=box style='width:60px;height:40px;background:#00f'></div>"
    )
    assert picture(ai).getpixel((5, 5)) == (255, 0, 0)
    assert picture(ai, selector="#box").getcolors() == [(60 * 40, (0, 0, 255))]
    whole = picture(ai, full_page=True)
    assert (whole.height, whole.getpixel((5, 5)), whole.getpixel((5, 2035))) == (2040, (255, 0, 0), (0, 0, 255))


def test_saving_a_screenshot_needs_edit_and_overwrites_nothing(panel, tmp_path):
    path = str(tmp_path / "new folder" / "絵.png")
    with refused("denied", "--access edit"):
        panel(access="read").take_screenshot(path=path)
    ai = panel()
    saved = ai.take_screenshot(path=path)
    with Image.open(path) as image:
        assert image.size == (saved["width"], saved["height"])
    with refused("denied", "Overwriting"):
        ai.take_screenshot(path=path)
    with refused("invalid_argument", ".png"):
        ai.take_screenshot(path=str(tmp_path / "scene.blend"))


def test_wait_for_each_state(panel):
    ai = panel("<p id=a hidden>Ghost</p><details>Ghost</details><video>Ghost</video><button disabled>Go</button>")
    ai.wait_for(selector="#a", state="attached")
    ai.wait_for(text="Ghost", state="hidden")
    for wanted in ({"selector": "#a"}, {"text": "Ghost"}, {"selector": "button", "state": "enabled"}):
        with refused("timeout", "still not"):
            ai.wait_for(**wanted, timeout=0.05)
    js(ai, "setTimeout(() => a.remove(), 100)")
    ai.wait_for(selector="#a", state="detached")
    assert js(ai, "!!window.a") is False


def test_evaluate_gives_plain_values(any_panel):
    ai = any_panel("<p>hi</p>")
    for script, value in {
        "const n = 1; n + 1": 2,
        "const n = 2; await Promise.resolve(n)": 2,
        "new Promise((resolve) => setTimeout(() => resolve({a: [1]}), 5))": {"a": [1]},
        "{a: 1, b: undefined}": {"a": 1, "b": None},
        "{ let x = 3; x }": 3,
        "return 4": 4,
        "async () => 5": 5,
        "undefined": None,
        "NaN": "NaN",
        "[new Set([1]), new Map([[1, 2]]), new Date(0), 2n]": [[1], {"1": 2}, "1970-01-01T00:00:00.000Z", "2n"],
        "var loop = {}; loop.me = loop; loop": {"me": "[circular]"},
        "document.querySelectorAll('p')": ["<p>hi</p>"],
    }.items():
        assert js(ai, script) == value, script
    for script in ("throw new TypeError('oops')", "Promise.reject(new TypeError('oops'))"):
        with refused("page_error", "TypeError: oops"):
            js(ai, script)
    with refused("page_error", "SyntaxError"):
        js(ai, "1 +")


def test_logs_include_what_came_before_and_stay_bounded(panel):
    ai = panel("<script>console.warn('%s of %d', 'one', 2, {a: 'b'}, [null]); throw new Error('early')</script>")
    warning, error = ai.get_console_logs()["logs"]
    assert (warning["level"], warning["text"]) == ("warning", "one of 2 {a: 'b'} [null]")
    assert error["text"].startswith("Uncaught Error: early")
    assert ai.get_console_logs(level="WARN")["logs"] == [warning]
    js(ai, "for (let i = 0; i < 1200; i++) console.log(i); console.log('x'.repeat(1e6))")
    latest = ai.get_console_logs(limit=2)
    assert latest["total"] == limits.LOG_ENTRIES
    assert [entry["text"] for entry in latest["logs"]] == ["1199", "x" * limits.ENTRY_CHARS + "…"]


def test_requests_are_recorded(panel, site):
    ai = panel("")
    js(ai, "await (await fetch('/assets/panel.js?v=[1]')).text(); await fetch('/nope', {method: 'POST'}); 0")
    (post,) = ai.get_network_requests(method="post")["requests"]
    assert (post["url"], post["status"]) == (site.url("/nope"), 404)
    script = wait_until(
        lambda: [r for r in ai.get_network_requests(url_pattern="*.js?v=[1]")["requests"] if r["duration_ms"]]
    )
    assert [(each["method"], each["status"]) for each in script] == [("GET", 200)]


def test_performance_has_long_tasks_and_our_own_latency(panel):
    ai = panel("<button onclick='for (const end = Date.now() + 120; Date.now() < end;);'>Slow</button>")
    ai.click(selector="button")
    report = wait_until(lambda: (found := ai.get_performance())["long_tasks"] and found)
    assert max(task["duration_ms"] for task in report["long_tasks"]) >= 100
    assert report["tools"]["click"]["calls"] == 1
    assert report["tools"]["click"]["median_ms"] >= 100
    assert report["metrics"]["nodes"] > 0


def test_a_model_gets_a_tall_picture_scaled_and_is_told_so(panel):
    ai = panel("<body style='margin:0;height:4000px'>", client_name="some chat")
    answer = ai.raw("take_screenshot", full_page=True)
    assert answer.structured_content["height"] == 4000
    assert Image.open(io.BytesIO(base64.b64decode(answer.content[1].data))).height == 2000
    assert "x2000." in answer.content[2].text


def test_snapshot_pages_fit_codex(panel):
    ai = panel("".join(f"<p>行 {row}" for row in range(1500)), client_name="codex-mcp-client")
    answer = ai.raw("get_snapshot")
    assert 8000 < len(answer.content[0].text.encode()) <= 10_000
    assert "truncated" not in answer.structured_content
