"""What Windows does differently with files. `.dev/wine.py` runs these on Windows Python.

Other systems let an open file be renamed, so there `held_open` imitates the refusal. It is real on Windows.
"""

import contextlib
import json
import os
import string
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from sceneport.building.storage import disk
from sceneport.core.folders import Folders
from sceneport.doctor import diagnose
from sceneport.install import staged_agent
from sceneport_agent import files, limits, platforms
from sceneport_agent.access import Access, Caller, Policy
from sceneport_agent.exchange import outputs
from sceneport_agent.transactions import audit
from tests.support.command_line import sceneport
from tests.support.mcp_client import refused

ON_WINDOWS = sys.platform == "win32"

LOG_NOTES = """
import sys
from sceneport_agent.access import Access, Caller
from sceneport_agent.transactions import audit
print(flush=True)
sys.stdin.read()
for number in range(750):
    audit.note(None, Caller("a", "a", Access.READ), "note", f"{sys.argv[1]} {number}", "done")
"""


@pytest.fixture
def held_open(monkeypatch):
    held, replace = set(), Path.replace

    def replace_as_on_windows(source, target):
        if held & {source, target}:
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    if not ON_WINDOWS:
        monkeypatch.setattr(files, "OPEN_FILES_ARE_LOCKED", True)
        monkeypatch.setattr(Path, "replace", replace_as_on_windows)
    monkeypatch.setattr(limits, "FILE_IN_USE_S", 0.1)

    @contextlib.contextmanager
    def hold(path):
        held.add(path)
        with path.open("rb"):
            yield
        held.remove(path)

    return hold


@pytest.fixture
def building(tmp_path):
    path = tmp_path / "a.json"
    path.write_bytes(b"0")
    for version in (b"1", b"2", b"3"):
        save(path, version)
    return path


def save(path, data, last_check=lambda: None):
    disk.replace(path, data, 3, last_check)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_a_refused_save_keeps_every_backup_and_leaves_no_draft(building, held_open):
    with held_open(building):
        for _ in range(2):
            with refused("denied", "a program has the file open", "Nothing was changed"):
                save(building, b"4")
    assert contents(building.parent) == {"a.json": "3", "a.json.bak": "2", "a.json.bak2": "1", "a.json.bak3": "0"}


def test_an_open_backup_neither_stops_a_save_nor_costs_the_last_version(building, held_open):
    with held_open(building.with_name("a.json.bak")):
        save(building, b"4")
    assert contents(building.parent) == {"a.json": "4", "a.json.bak": "2", "a.json.bak2": "3", "a.json.bak3": "1"}


def test_a_rename_waits_for_a_reader_to_finish(building, held_open, monkeypatch):
    monkeypatch.setattr(limits, "FILE_IN_USE_S", 30)
    with contextlib.ExitStack() as reader:
        reader.enter_context(held_open(building))
        files.rename(building.with_name("a.json.bak"), building, before_retry=reader.close)
    assert building.read_bytes() == b"2"


def test_a_save_that_had_to_wait_checks_the_file_again(building, held_open, monkeypatch):
    monkeypatch.setattr(limits, "FILE_IN_USE_S", 30)
    checks = iter([lambda: None, lambda: disk.refuse_existing(building)])
    with held_open(building), refused("conflict"):
        save(building, b"4", lambda: next(checks)())
    assert building.read_bytes() == b"3"


def test_every_save_succeeds_beside_a_reader(building, monkeypatch):
    monkeypatch.setattr(limits, "FILE_IN_USE_S", 30)  # a busy machine can suspend the reader with the file open
    done, seen = threading.Event(), set()

    def read():
        while not done.wait(0.02):
            seen.add(disk.read(building))

    reader = threading.Thread(target=read)
    reader.start()
    try:
        for number in range(60):
            save(building, b"%d" % number)
        assert reader.is_alive()
    finally:
        done.set()
        reader.join()
    assert building.read_bytes() == b"59" and all(map(bytes.isdigit, seen))


def test_an_export_over_an_open_file_replaces_none_of_its_files(tmp_path, held_open):
    for folder in ("new", "old"):
        (tmp_path / folder).mkdir()
        for name in ("a.mtl", "a.obj"):
            (tmp_path / folder / name).write_text(folder)
    rules, caller = outputs.OutputFiles(Policy()), Caller("a", "a", Access.CODE)
    with held_open(tmp_path / "old" / "a.obj"), refused("io_error", "a.obj", "has the file open", "Close it"):
        rules.publish(caller, {tmp_path / "new": tmp_path / "old"}, lambda path: True)
    assert contents(tmp_path / "old") == {"a.mtl": "old", "a.obj": "old"}


def test_hosts_that_share_the_audit_log_lose_no_line():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with contextlib.ExitStack() as stack:
        hosts = [stack.enter_context(subprocess.Popen([sys.executable, "-c", LOG_NOTES, n], **pipes)) for n in "ab"]
        for host in hosts:
            host.stdout.readline()
        for host in hosts:
            host.stdin.close()
    entries = audit.read_entries(2000)
    assert len({entry["label"] for entry in entries if entry["outcome"] == "done"}) == 1500


def test_a_home_on_a_missing_drive_names_the_drive(monkeypatch):
    if ON_WINDOWS:
        drive = next(f"{letter}:\\" for letter in string.ascii_uppercase[7:] if not Path(f"{letter}:\\").exists())
    else:  # the root always exists here
        drive = "/"
        monkeypatch.setattr(Path, "exists", lambda path: False)
        monkeypatch.setattr(os.path, "lexists", lambda path: False)
    monkeypatch.setenv("SCENEPORT_HOME", f"{drive}studio/sceneport")
    with refused("io_error", f"drive {drive} is not connected"):
        staged_agent()
    (finding,) = diagnose("home")["home"]
    assert finding.status == "fault" and f"drive {drive} is not connected" in finding.message


def test_redirected_output_is_utf_8_in_any_locale(monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}.items():
        monkeypatch.setenv(name, value)
    audit.note(None, Caller("a", "a", Access.READ), "note", "é椅子", "done")
    assert "é椅子" in sceneport("log").stdout
    assert json.loads(sceneport("log", "--json").stdout)["entries"][0]["label"] == "é椅子"


def test_a_redirected_client_entry_is_json():
    entry = json.loads(sceneport("config", "cursor", "--env", "SHOW=é椅子").stdout)
    assert entry["mcpServers"]["sceneport"]["env"]["SHOW"] == "é椅子"


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("sh:010.blend", "':'"),
        ("C:/show/sh:010/a.blend", "':'"),
        ("a:010.blend", "drive"),
        ("//./pipe/a.png", "device"),
        ("C:/show/what?.png", "'?'"),
        ("nul.png", "reserved"),
        ("C:/show/Aux/a.obj", "reserved"),
        ("COM1 .tar.gz", "reserved"),
        ("show./a.blend", "dot"),
        ("a.blend ", "space"),
    ],
)
def test_a_name_that_windows_would_misread_is_refused_only_there(path, said):
    with refused("invalid_argument", said):
        platforms.require_valid_path(path, "win32")
    platforms.require_valid_path(path, "linux")


@pytest.mark.parametrize(
    "path", ["C:/a b/é.blend", "../a_####.png", "//server/show/a.ma", "//?/C:/a.ma", "console.png", "com10.ma", "~/.a"]
)
def test_ordinary_windows_paths_pass(path):
    platforms.require_valid_path(path, "win32")


def test_scenes_and_buildings_get_only_names_that_the_system_keeps(tmp_path, assistant, monkeypatch):
    monkeypatch.setenv("MBP_ROOT", str(tmp_path))
    monkeypatch.setenv("MBP_WRITE_ENABLED", "true")
    (tmp_path / "a.mbp.json").write_text(json.dumps({"Levels": []}))
    client = assistant(toolsets="building")
    for write in (
        lambda: outputs.absolute("sh:010.blend", str(tmp_path / "a.blend")),
        lambda: client.save(path="a.mbp.json", save_as="sh:010.mbp.json"),
    ):
        with refused("invalid_argument", "':'") if ON_WINDOWS else contextlib.nullcontext():
            write()
    assert (tmp_path / "sh:010.mbp.json").exists() != ON_WINDOWS


def test_the_suite_keeps_out_of_the_real_profile(home):
    folders = Folders(sys.platform, os.environ)
    for folder in (Path.home(), folders.user, folders.settings, folders.data, folders.documents):
        assert folder.is_relative_to(home.parent)
