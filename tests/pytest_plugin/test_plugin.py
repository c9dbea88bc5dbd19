"""The plugin as a studio meets it: pytest in a process of its own, in a project of its own."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
import xml.etree.ElementTree as xml

import psutil
import pytest
from PIL import Image

from sceneport.pytest_plugin.browser import usual_places
from tests.support.chromium import NO_NETWORK
from tests.support.programs import require_program
from tests.support.scripted_model import done, result, scripted_model, step, verdict
from tests.support.site import ASSET_BROWSER
from tests.support.waiting import wait_until


@pytest.fixture
def project(tmp_path, monkeypatch):
    browser = tmp_path / "browser"  # it can reach nothing but this machine, and keeps its socket on a short path
    browser.write_text(f"#!/bin/sh\nunset TMPDIR\nexec {require_program('chromium')} '{NO_NETWORK}' \"$@\"\n")
    browser.chmod(0o755)
    monkeypatch.setenv("SCENEPORT_BROWSER", str(browser))
    monkeypatch.setenv("SCENEPORT_BLENDER", str(require_program("blender")))
    folder = tmp_path / "studio tools"
    shutil.copytree(ASSET_BROWSER, folder / "asset_browser")
    (folder / "pytest.ini").write_text("[pytest]\n")
    return folder


def run_pytest(project, *options, tests=None, env=None):
    """What it printed, and the failure of each test, or None."""
    if tests:
        (project / "test_it.py").write_text(textwrap.dedent(tests), encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "--junitxml=report.xml", "-p", "no:hypothesispytest", *options]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    run = subprocess.run(command, cwd=project, env={**environment, **(env or {})}, capture_output=True, text=True)
    cases = xml.parse(project / "report.xml").iter("testcase")
    return run.stdout, {case.get("name"): next((each.get("message") for each in case), None) for case in cases}


def test_an_unrelated_run_imports_next_to_nothing(project):
    tests = """
        import sys

        def test_other(pytestconfig):
            assert pytestconfig.pluginmanager.has_plugin("sceneport")
            ours = {name for name in sys.modules if name.startswith(("sceneport", "pydantic", "rpyc", "mcp", "httpx"))}
            assert ours <= {
                "sceneport", "sceneport.pytest_plugin", "sceneport_agent", "sceneport_agent.errors",
                "sceneport_agent.version",
            }
    """
    assert run_pytest(project, tests=tests)[1] == {"test_other": None}


def test_the_guides_example_passes_and_leaves_a_plan_to_commit(project):
    example = (ASSET_BROWSER.parent / "test_asset_browser.py").read_text("utf-8")
    assert example.partition("\n\n")[2] in (ASSET_BROWSER.parents[1] / "testing.md").read_text("utf-8")
    with scripted_model() as model:
        model.will(step("fill", on=("combobox", "Kind"), value="Characters"), done())
        model.will(lambda asked: verdict("Hero" in asked.text and "Chair" not in asked.text), result(["Hero"]))
        output, failures = run_pytest(project, tests=example, env=model.environment)
    assert list(failures.values()) == [None] * 3, output
    [flow] = json.loads((project / "sceneport-plans.json").read_text())["flows"]
    assert flow["instruction"] == "show only the characters"


def test_an_undecided_assertion_says_how_to_put_it(project):
    tests = """
        import pytest

        @pytest.mark.sceneport(url="asset_browser/index.html")
        def test_vague(sceneport_panel):
            sceneport_panel.ai_assert("the layout looks tidy")
    """
    with scripted_model() as model:
        model.will(verdict(True, "heading: Asset Browser"), {"verdicts": []})
        env = {**model.environment, "SCENEPORT_MODEL_GUIDANCE": "on", "SCENEPORT_MODEL_IMAGES": "off"}
        output, failures = run_pytest(project, tests=tests, env=env)
    assert failures["test_vague"].startswith("AssertionError: Not shown to be true"), output
    assert "Hint: Use the page's own words" in failures["test_vague"]


def test_each_test_starts_afresh_and_a_failure_brings_its_evidence(project, blender):
    blender.dcc.edit_scene([{"op": "rename", "name": "Cube", "new_name": "Set"}])
    blender.dcc.save_dcc_scene(str(project / "set.blend"))
    (project / "pytest.ini").write_text("[pytest]\nsceneport_url = asset_browser/index.html\n")
    tests = """
        import os, pathlib, psutil, pytest

        def names(dcc):
            return {item["name"] for item in dcc.query_scene()["items"]}

        def test_fails(sceneport_dcc, sceneport_panel):
            sceneport_dcc.edit_scene([{"op": "create", "type": "sphere", "name": "Ball"}])
            sceneport_panel.evaluate("localStorage.left = 1; console.error('out of paint')")
            sceneport_panel.ai_assert("there is no ball")

        def test_is_fresh(sceneport_dcc, sceneport_panel):
            assert names(sceneport_dcc) == {"Camera", "Cube", "Light"}
            assert sceneport_panel.evaluate("localStorage.length")["result"] == 0
            assert sceneport_panel.get_console_logs()["logs"] == []

        def test_calls_as_the_python_client_does(sceneport_dcc, tmp_path):
            sceneport_dcc.execute_dcc_command("bpy.ops.object.select_all", action="SELECT")
            assert sceneport_dcc.get_dcc_context()["selected_count"] == 3
            go = tmp_path / "go"
            waits = f"import os, time\\nwhile not os.path.exists({str(go)!r}): time.sleep(0.01)"
            with pytest.raises(Exception, match="timeout") as failure:
                sceneport_dcc.execute_dcc_script(waits, timeout=1)
            go.touch()
            assert sceneport_dcc.get_job(failure.value.job_id)["status"] in ("done", "expired")

        def test_crashes(sceneport_dcc):
            sceneport_dcc.execute_dcc_script("import os; os._exit(1)")

        @pytest.mark.sceneport(scene="set.blend", access="read")
        def test_has_a_new_host_on_its_own_scene(sceneport_dcc):
            assert names(sceneport_dcc) == {"Camera", "Set", "Light"}
            with pytest.raises(Exception, match="denied"):
                sceneport_dcc.set_dcc_frame(2)

        @pytest.mark.sceneport(url="not built yet.html")
        def test_needs_no_panel(sceneport_dcc): ...

        @pytest.mark.sceneport(port=0.5)
        class TestCloserUrl:
            @pytest.mark.sceneport(url="asset_browser/index.html?shot=10#/assets")
            def test_route(self, sceneport_panel):
                assert sceneport_panel.evaluate("location.search + location.hash")["result"] == "?shot=10#/assets"

        def test_never_sees_the_artists_scene(sceneport_panel):
            with pytest.raises(Exception, match="no_instance"):
                sceneport_panel.sync_selection()
            started = [str(child.pid) for child in psutil.Process().children(recursive=True)]
            pathlib.Path("started").write_text(" ".join(started))
    """
    with scripted_model() as model:
        model.will(verdict(False, "Ball is in the scene."))
        output, failures = run_pytest(project, tests=tests, env=model.environment)
    assert failures.pop("test_fails") == "AssertionError: Not true: there is no ball. Ball is in the scene.", output
    assert "instance_gone" in failures.pop("test_crashes")
    assert list(failures.values()) == [None] * 6, output
    [picture] = (project / "sceneport-failures").iterdir()
    assert Image.open(picture).convert("RGB").getpixel((5, 5)) == (0x26, 0x28, 0x2C)
    for evidence in (str(picture), "error: out of paint", "created Ball", "Not available: instance_gone"):
        assert evidence in output
    started = [int(pid) for pid in (project / "started").read_text().split()]
    assert started
    wait_until(lambda: not any(map(is_running, started)), "the hosts and the browser to end")


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_mistakes_are_named_and_an_open_panel_can_be_used(project, chromium, site, monkeypatch):
    monkeypatch.setenv("SCENEPORT_BROWSER", "no-such-browser")
    chromium.open(site.page("<title>Open already</title>"))
    tests = f"""
        import pytest

        @pytest.mark.sceneport(port={chromium.port})
        def test_attached(sceneport_panel):
            assert "Open already" in [page["title"] for page in sceneport_panel.list_pages()["pages"]]
            with pytest.raises(AttributeError, match="Did you mean 'click'"):
                sceneport_panel.clik
            with pytest.raises(TypeError, match="by position"):
                sceneport_panel.click("a", "b")

        def test_no_url(sceneport_panel): ...

        @pytest.mark.sceneport(url="missing.html")
        def test_no_file(sceneport_panel): ...

        @pytest.mark.sceneport(url="asset_browser/index.html")
        def test_no_browser(sceneport_panel): ...

        @pytest.mark.sceneport(scen="a.blend")
        def test_misspelt(sceneport_dcc): ...

        @pytest.mark.sceneport(access="write")
        def test_no_such_level(sceneport_dcc): ...
    """
    output, failures = run_pytest(project, tests=tests)
    assert failures["test_attached"] is None, output
    assert "Set sceneport_url" in failures["test_no_url"]
    assert str(project / "missing.html") in failures["test_no_file"]
    assert "SCENEPORT_BROWSER names no-such-browser" in failures["test_no_browser"]
    assert "Did you mean 'scene'" in failures["test_misspelt"]
    assert "sceneport's access is 'write'" in failures["test_no_such_level"]


def test_browsers_are_looked_for_where_each_platform_keeps_them():
    assert r"C:\P\Microsoft\Edge\Application\msedge.exe" in usual_places("win32", {"PROGRAMFILES(X86)": r"C:\P"})
    assert "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" in usual_places("darwin", {})
    assert usual_places("linux", {}) == []
