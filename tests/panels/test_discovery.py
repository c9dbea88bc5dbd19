import contextlib
import json
import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

import psutil
import pytest

from sceneport.core.settings import load
from sceneport.panels.discovery.records import records_folder, window_records
from sceneport.panels.settings import PanelSettings
from tests.panels.auroraview import bridge, write_record
from tests.panels.pages import js
from tests.panels.qt import free_port
from tests.support.mcp_client import refused
from tests.support.waiting import wait_until


@contextlib.contextmanager
def impostor(reply):
    """A port that gives every caller `reply`, or with None never answers."""

    def answer():
        with contextlib.suppress(OSError):
            while True:
                with listener.accept()[0] as link, contextlib.suppress(OSError):
                    link.recv(4096)
                    link.sendall(reply)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        if reply is not None:
            threading.Thread(target=answer, daemon=True).start()
        yield listener.getsockname()[1]
        listener.shutdown(socket.SHUT_RDWR)


@pytest.mark.slow
def test_things_that_are_no_panels_are_passed_over(assistant, monkeypatch):
    http = b"HTTP/1.0 200 OK\r\n\r\n"
    cdp = json.dumps({"webSocketDebuggerUrl": "ws://127.0.0.1/devtools/browser/1"}).encode()
    with contextlib.ExitStack() as stack:
        replies = (None, b"", b"\xff\x00", http + b"[]", http + b"[" * 900_000, http + cdp)
        ports = [stack.enter_context(impostor(reply)) for reply in replies]
        monkeypatch.setenv("AURORAVIEW_SCAN_PORTS", ",".join(map(str, ports)))
        ai = assistant()
        found = ai.discover_instances()
        assert (found["instances"], [each["port"] for each in found["other_ports"]]) == ([], ports)
        with refused("no_instance", "does not speak CDP"):
            ai.connect(port=ports[2])
    with refused("no_instance", "--panel-debugging"):
        ai.get_snapshot()


def test_an_ordinary_browser_is_left_alone_until_it_is_named(chromium, site, assistant, monkeypatch):
    monkeypatch.setenv("AURORAVIEW_SCAN_PORTS", str(chromium.port))
    mail = chromium.open(site.page("<title>Mail</title><p id=auroraview>"))
    ai = assistant()
    assert ai.discover_instances()["instances"] == []
    with refused("no_instance", "ordinary browser"):
        js(ai, "1")

    shelf = chromium.open(site.page(f"<title>Shelf</title>{bridge(site, object())}"))
    assert js(ai, "document.title") == "Shelf"
    assert [page["id"] for page in ai.list_pages()["pages"]] == [shelf]
    with refused("not_found"):
        js(ai, "1", page_id=mail)

    assert ai.connect(port=chromium.port)["page_id"] == shelf
    assert js(ai, "document.title", page_id=mail) == "Mail"


def test_with_two_panels_each_client_chooses_its_own(chromium, site, assistant, monkeypatch):
    monkeypatch.setenv("AURORAVIEW_SCAN_PORTS", str(chromium.port))
    urls = [site.page(bridge(site, object())) for _ in range(2)]
    ids = [chromium.open(url) for url in urls]
    one, other = assistant(), assistant()
    with refused("ambiguous_instance", *ids):
        one.get_snapshot()
    one.select_page(url_pattern=f"*/{urls[0].rpartition('/')[2]}")
    other.select_page(page_id=ids[1])
    assert [js(ai, "location.href") for ai in (one, other)] == urls


def test_a_record_makes_a_port_a_panel(chromium, site, assistant):
    page_id = chromium.open(site.asset_browser)
    write_record(json.dumps({"cdp_port": chromium.port, "pid": os.getpid(), "dcc_type": "Maya"}))
    (found,) = (each for each in assistant().discover_instances()["instances"] if each["id"] == page_id)
    assert (found["pid"], found["dcc_type"]) == (os.getpid(), "maya")


def test_a_record_does_not_make_another_program_s_browser_a_panel(chromium, site, assistant):
    chromium.open(site.asset_browser)
    with subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE) as window:
        write_record(json.dumps({"cdp_port": chromium.port, "pid": window.pid}))
        with refused("no_instance", "ordinary browser"):
            assistant().get_snapshot()


def test_auto_connect_names_the_default_port(chromium, site, assistant, monkeypatch):
    chromium.open(site.asset_browser)
    monkeypatch.setenv("AURORAVIEW_DEFAULT_PORT", str(chromium.port))
    assert assistant().connect()["port"] == chromium.port
    monkeypatch.setenv("AURORAVIEW_AUTO_CONNECT", "true")
    assert assistant().get_page_info()["title"] == "Asset Browser"


def test_auto_connect_attaches_before_any_call(chromium, site, serve):
    chromium.open(site.asset_browser)
    serve(env={"AURORAVIEW_DEFAULT_PORT": str(chromium.port), "AURORAVIEW_AUTO_CONNECT": "1"})
    server = max(psutil.Process().children(), key=psutil.Process.create_time)
    wait_until(lambda: ("127.0.0.1", chromium.port) in [each.raddr for each in server.net_connections()])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_record_is_read_in_any_encoding(encoding):
    port = free_port()
    write_record(json.dumps({"cdp_port": port, "pid": os.getpid(), "title": "Café"}, ensure_ascii=False), encoding)
    assert list(window_records()) == [port]


@pytest.mark.parametrize(
    "content", ["", "[]", '{"pid": 1}', '{"cdp_port": 1e999, "pid": 1}', '{"cdp_port": 1, "pid": 0}']
)
def test_a_broken_record_is_passed_over(content):
    write_record(content)
    assert window_records() == {}


def test_the_records_folder_on_each_platform():
    assert records_folder("win32", {"LOCALAPPDATA": "/local"}) == Path("/local/AuroraView/instances")
    assert records_folder("darwin", {}) == Path.home() / "Library/Application Support/AuroraView/instances"
    assert records_folder("linux", {"XDG_DATA_HOME": "/data"}) == Path("/data/AuroraView/instances")


def test_scan_ports_are_lists_and_ranges(monkeypatch):
    assert load(PanelSettings).ports == []
    monkeypatch.setenv("AURORAVIEW_SCAN_PORTS", "7001, 7003-7004")
    assert load(PanelSettings).ports == [7001, 7003, 7004]
    for wrong in ("abc", "0", "1-65535"):
        monkeypatch.setenv("AURORAVIEW_SCAN_PORTS", wrong)
        with refused("invalid_argument", "AURORAVIEW_SCAN_PORTS"):
            load(PanelSettings)


def test_the_toolset_loads_no_network_library():
    program = "import sys, sceneport.panels; print({'httpx', 'websockets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
