import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.building.samples import FORMS, office
from tests.support.mcp_client import refused


def mark(client, text, **more):
    return client.modify_by_id(instance_id="g1", patch={"Mark": text}, **more)


def saved_mark(path):
    return json.loads(path.read_bytes())["Layout_MainBeam"][0].get("Mark")


def test_writing_is_opt_in(file, assistant, monkeypatch):
    with refused("denied", "--access edit"):
        mark(assistant(toolsets="building", access="read"), "a", path=file.name)
    monkeypatch.delenv("MBP_WRITE_ENABLED")
    client = assistant(toolsets="building")
    with refused("denied", "MBP_WRITE_ENABLED"):
        mark(client, "a", path=file.name)
    with refused("denied", "MBP_WRITE_ENABLED"):
        client.import_stb(source="a.stb", path="a.mbp.json")


@pytest.mark.posix("symbolic links, which take a privilege on Windows")
def test_no_path_leaves_the_root(engineer, root, file):
    outside = root.with_name(f"{root.name} too")
    outside.mkdir()
    (outside / "a.mbp.json").write_bytes(file.read_bytes())
    (root / "link.mbp.json").symlink_to(outside / "a.mbp.json")
    (root / "folder").symlink_to(outside)
    for path in (f"../{outside.name}/a.mbp.json", str(outside / "a.mbp.json"), "link.mbp.json", "folder/a.mbp.json"):
        for tool in ("read_building", "get_approval_stats", "save", "get_columns"):
            with refused("denied", "MBP_ROOT"):
                engineer.call(tool, path=path)
        with refused("denied", "MBP_ROOT"):
            engineer.import_stb(source=path, path="new.mbp.json")
    with refused("denied", "MBP_ROOT"):
        engineer.save(save_as="folder/copy.mbp.json")
    (root / "link.mbp.json").replace(file)
    with refused("denied", "MBP_ROOT"):
        mark(engineer, "a")


def test_grasshopper_goes_first(engineer, file):
    Path(f"{file}.gh-editing").touch()
    with refused("locked", "Grasshopper"):
        mark(engineer, "a")
    assert engineer.get_beams()["total"] == 1


def test_a_dry_run_keeps_nothing(engineer, file, root):
    done = mark(engineer, "a", dry_run=True)
    assert (done["record"]["Mark"], done["dry_run"], done["auto_saved"]) == ("a", True, False)
    assert engineer.get_beams(mark="a")["total"] == 0
    assert list(root.iterdir()) == [file] and saved_mark(file) is None
    with refused("not_found", "0 operations"):
        engineer.undo()


def test_unsaved_edits_wait_for_save(engineer, file):
    assert not mark(engineer, "a", auto_save=False)["auto_saved"]
    assert (engineer.get_beams(mark="a")["total"], saved_mark(file)) == (1, None)
    with refused("conflict", "discard"):
        engineer.read_building(path=file.name)
    engineer.save()
    assert (saved_mark(file), engineer.get_summary()["unsaved"]) == ("a", False)


def test_backups_and_undo_are_bounded(engineer, file, root):
    file.chmod(0o640)
    for number in range(12):
        mark(engineer, str(number))
    marks = {path.name.removeprefix(file.name): saved_mark(path) for path in root.iterdir()}
    assert marks == {"": "11", ".bak": "10", ".bak2": "9", ".bak3": "8"}
    assert sys.platform == "win32" or file.stat().st_mode & 0o777 == 0o640  # Windows has no modes
    with refused("not_found", "10"):
        engineer.undo(steps=11)
    assert engineer.undo(steps=10)["remaining"] == 0
    assert saved_mark(file) == "1"


def test_another_programs_change_is_read_first_and_ends_the_undo(engineer, file):
    mark(engineer, "a")
    before = file.stat()
    file.write_bytes(file.read_bytes().replace(b'"Load": 10', b'"Load": 20'))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))  # the same size and time
    mark(engineer, "b")
    engineer.undo()
    assert b'"Load": 20' in file.read_bytes() and saved_mark(file) == "a"
    with refused("conflict", "changed on disk"):
        engineer.undo()


def test_a_conflict_loses_neither_side(engineer, file, root):
    mark(engineer, "ours", auto_save=False)
    file.write_bytes(theirs := FORMS["windows"](office()))
    for tool in ("save", "undo", "validate_with_auto_fix"):
        with refused("conflict", "unsaved"):
            engineer.call(tool)
    engineer.save(save_as="ours.mbp.json")
    assert (file.read_bytes(), saved_mark(root / "ours.mbp.json")) == (theirs, "ours")
    assert not engineer.read_building(path=file.name, discard=True)["unsaved"]


def edit_copies(file, mode, count):
    copies = [file.with_name(f"{number}.mbp.json") for number in range(count + 1)]
    for copy in copies:
        copy.write_bytes(file.read_bytes())
    command = [sys.executable, Path(__file__).with_name("writer.py"), mode, *copies]
    return copies, subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


@pytest.mark.posix("fork")
def test_a_kill_at_any_step_of_a_save_leaves_a_whole_file(engineer, file, root):
    (edited, *copies), statuses = edit_copies(file, "kill", 30)
    assert (statuses[0], statuses[-1]) == (str(-signal.SIGKILL), "0")  # so every step was tried
    killed = [copy for copy, status in zip(copies, statuses, strict=True) if status != "0"]
    assert {copy.read_bytes() for copy in killed} == {file.read_bytes(), edited.read_bytes()}
    for lock in root.glob("*.lock"):
        os.utime(lock, (0, 0))
    for copy in killed:
        mark(engineer, "later", path=copy.name)
    assert not [*root.glob("*.lock"), *root.glob(".*.tmp")]


@pytest.mark.posix("fork")
def test_a_full_disk_leaves_the_old_file(file, root):
    (_, copy), said = edit_copies(file, "full", 1)
    assert said == ["io_error", "0"]
    assert copy.read_bytes() == file.read_bytes()
    assert list(root.glob(f"*{copy.name}*")) == [copy]


@pytest.mark.slow
def test_two_servers_lose_no_write(file, serve, monkeypatch):
    monkeypatch.setenv("MBP_LOCK_TIMEOUT_MS", "60000")
    post = {"path": file.name, "floor": "1F", "type_id": "T_200", "grid_intersection": "X1-Y1"}
    servers = [serve("--toolsets", "building") for _ in range(2)]
    with ThreadPoolExecutor() as pool:
        reported = list(pool.map(lambda each: [each.add_post(**post)["instance_id"] for _ in range(200)], servers))
    stored = [each["Instance_ID"] for each in json.loads(file.read_bytes())["Layout_Post"]]
    assert sorted(stored) == sorted(reported[0] + reported[1])
