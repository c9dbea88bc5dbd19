"""Panels.

The official MCP client drives `sceneport serve`, auroraview-mcp 0.3.37, chrome-devtools-mcp 1.13.0 and Playwright MCP
0.0.86 on stdio, in turns, against one headless Chromium. The page has two buttons and a table of 1,000 rows with four
cells of text. Playwright is tuned: no snapshot after an action, and no wait to settle. Raw CDP is one WebSocket and no
MCP. The empty MCP call goes to a server on the official SDK whose tool does nothing. Our `evaluate` is one CDP round
trip, and two for an object. Clicks go to the two buttons in turn, so the mouse must travel, and are counted in the
page; they come back to back, and after pauses of 50 to 100 ms. Ours takes four round trips, and waits for one frame to
see that the button is still; auroraview-mcp's is a scripted event with no checks. A snapshot's size is the text of all
its answers. The second table also has a button in each row. The tool list is the names, descriptions and input schemas
of the default toolsets, as compact JSON.
"""

import contextlib
import itertools
import json
import os
import random
import sys
import tempfile
import time
from pathlib import Path

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from websockets.sync.client import connect

from tests.support.chromium import running_chromium
from tests.support.downloads import npm_package, python_package
from tests.support.programs import require_program
from tests.support.site import serving_site

from . import Row, at_least_times_faster, at_most, at_most_times, milliseconds, side_by_side
from .mcp_calls import tool_list_bytes

BUTTONS = "<button id=back onclick='clicks++'>Back</button><button id=next onclick='clicks++'>Next</button>"
PAGE = f"<script>clicks = 0</script>{BUTTONS}<table>" + "".join(
    f"<tr><td>asset_{row:04}<td>{('mesh', 'light', 'camera')[row % 3]}<td>v{row % 40}<td>{row * 37 % 9000}"
    for row in range(1000)
)
ADD_BUTTONS = "for (const row of document.querySelectorAll('tr')) row.insertCell().innerHTML = '<button>Open</button>'"
OFFLINE = {"CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS": "1", "FASTMCP_CHECK_FOR_UPDATES": "off"}


class Server:
    def __init__(self, stack, portal, *command, **variables):
        program, *arguments = map(str, command)
        environment = {**os.environ, **OFFLINE, **variables}
        parameters = StdioServerParameters(command=program, args=arguments, env=environment, cwd=Path.home())
        quiet = stack.enter_context(tempfile.TemporaryFile("w"))  # noqa: SIM115
        client = Client(stdio_client(parameters, quiet), mode="legacy")
        self.portal, self.client = portal, stack.enter_context(portal.wrap_async_context_manager(client))

    def call(self, tool, /, **arguments):
        """The milliseconds that it took, and its text."""

        async def timed():
            started = time.perf_counter()
            result = await self.client.call_tool(tool, arguments)
            assert not result.is_error, result.content
            return (time.perf_counter() - started) * 1000, "".join(part.text for part in result.content)

        return self.portal.call(timed)

    def timer(self, tool, /, **arguments):
        return lambda: self.call(tool, **arguments)[0]


def run():
    with contextlib.ExitStack() as stack:
        site = stack.enter_context(serving_site())
        browser = stack.enter_context(running_chromium(Path(tempfile.mkdtemp())))
        (blank,) = browser.pages()
        browser.open(site.page(PAGE))
        browser.close(blank["id"])
        raw = stack.enter_context(connect(browser.pages()[0]["webSocketDebuggerUrl"], proxy=None, compression=None))
        portal = stack.enter_context(start_blocking_portal())
        ours = Server(stack, portal, sys.executable, "-m", "sceneport", "serve")
        empty = Server(stack, portal, sys.executable, Path(__file__).with_name("empty_server.py"))
        auroraview, devtools, playwright = peers(stack, portal, browser.port)
        for server in (ours, auroraview):
            server.call("connect", port=browser.port)

        def evaluate_raw(script="1 + 1"):
            raw.send(json.dumps({"id": 1, "method": "Runtime.evaluate", "params": {"expression": script}}))
            return json.loads(raw.recv())["result"]["result"].get("value")

        yield from evaluating(ours, empty, auroraview, playwright, evaluate_raw)
        yield from clicking(ours, auroraview, playwright, evaluate_raw, "back to back", pause=0)
        yield from clicking(ours, auroraview, playwright, evaluate_raw, "after a pause", pause=0.05)
        yield from snapshots(ours, devtools, "1,000 rows", has_targets=True)
        evaluate_raw(ADD_BUTTONS)
        yield from snapshots(ours, devtools, "1,000 rows with buttons", has_targets=False)
        sizes = (
            [tool_list_bytes(portal, ours.client)],
            "chrome-devtools-mcp",
            [tool_list_bytes(portal, devtools.client)],
        )
        yield Row("tool list", *sizes, at_most(28_000), unit="bytes")


def peers(stack, portal, port):
    node, url = require_program("node"), f"http://127.0.0.1:{port}"
    devtools = npm_package("chrome-devtools-mcp", "1.13.0") / "out/Default/gen/src/bin/chrome-devtools-mcp.js"
    playwright = npm_package("@playwright/mcp", "0.0.86") / "cli.js"
    auroraview = str(python_package("auroraview-mcp", "0.3.37"))
    only_our_port = {"AURORAVIEW_SCAN_PORTS": str(port), "AURORAVIEW_DEFAULT_PORT": str(port)}
    return (
        Server(stack, portal, sys.executable, "-S", "-m", "auroraview_mcp", PYTHONPATH=auroraview, **only_our_port),
        Server(stack, portal, node, devtools, "--browser-url", url, "--no-usage-statistics", "--no-performance-crux"),
        Server(stack, portal, node, playwright, "--cdp-endpoint", url, "--snapshot-mode=none", "--timeout-settle=0"),
    )


def evaluating(ours, empty, auroraview, playwright, evaluate_raw):
    number, an_object, raw, nothing, by_auroraview = side_by_side(
        ours.timer("evaluate", script="1 + 1"),
        ours.timer("evaluate", script="({a: [1]})"),
        lambda: milliseconds(evaluate_raw),
        empty.timer("nothing"),
        auroraview.timer("evaluate", script="1 + 1"),
        rounds=10,
        burst=20,
        warm_up=10,
    )
    floor = [cdp + mcp for cdp, mcp in zip(raw, nothing, strict=True)]
    (by_playwright,) = side_by_side(playwright.timer("browser_evaluate", function="() => 1 + 1"), rounds=20)
    yield Row("`evaluate`", number, "raw CDP", raw, at_most_times(2))
    yield Row("`evaluate`", number, "an empty MCP call", nothing)
    yield Row("`evaluate`", number, "raw CDP and an empty MCP call", floor)
    yield Row("`evaluate`", number, "auroraview-mcp", by_auroraview)
    yield Row("`evaluate`", number, "Playwright MCP", by_playwright)
    yield Row("`evaluate`, giving an object", an_object, "raw CDP and an empty MCP call", floor)


def clicking(ours, auroraview, playwright, evaluate_raw, how, pause):
    def clicker(server, tool, argument):
        def click():
            time.sleep(random.uniform(pause, 2 * pause))  # at a fixed gap, clicks would lock onto the frames
            return server.call(tool, **{argument: next(buttons)})[0]

        return click

    buttons = itertools.cycle(("#back", "#next"))
    evaluate_raw("clicks = 0")
    real, by_playwright, scripted = side_by_side(
        clicker(ours, "click", "selector"),
        clicker(playwright, "browser_click", "target"),
        clicker(auroraview, "click", "selector"),
        rounds=6,
        burst=10,
        warm_up=10,
    )
    assert evaluate_raw("clicks") == 3 * (len(real) + 10)
    yield Row(f"`click`, {how}", real, "Playwright MCP", by_playwright, at_least_times_faster(5))
    yield Row(f"`click`, {how}", real, "auroraview-mcp", scripted)


def snapshots(ours, devtools, table, has_targets):
    def whole():
        taken, text = ours.call("get_snapshot")
        part = text
        while cursor := json.loads(part)["next_cursor"]:
            more, part = ours.call("get_snapshot", cursor=cursor)
            taken, text = taken + more, text + part
        return taken, text

    devtools.call("list_pages")
    sides = side_by_side(whole, lambda: devtools.call("take_snapshot", pageId=1), rounds=5)
    assert all("asset_0999" in text for side in sides for _, text in side)
    times, their_times = ([taken for taken, _ in side] for side in sides)
    size, their_size = ([len(side[-1][1].encode())] for side in sides)
    fast, small = (at_most_times(1), at_most_times(0.5)) if has_targets else (None, None)
    yield Row(f"snapshot, {table}", times, "chrome-devtools-mcp", their_times, fast)
    yield Row(f"its size, {table}", size, "chrome-devtools-mcp", their_size, small, unit="bytes")
