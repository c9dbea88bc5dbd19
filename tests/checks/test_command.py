import json
import subprocess
from xml.etree import ElementTree

import pytest

from tests.checks.scenes import TOOLS
from tests.support.cluster import dask_cluster
from tests.support.command_line import sceneport
from tests.support.programs import require_program

AWKWARD = "<img src=x onerror=document.body.remove()>\x07&"
SAVE = "bpy.ops.wm.save_as_mainfile(filepath={!r}, copy=True)"
CHECKS = ("--checks", "flipped_normals,missing_uvs")


@pytest.fixture
def show(blender, tmp_path, monkeypatch):
    monkeypatch.setenv("SCENEPORT_BLENDER", str(require_program("blender")))
    blender.read(SAVE.format(str(tmp_path / "clean.blend")))
    blender.artist(TOOLS + f"cube({AWKWARD!r}, (3, 0, 0), edit=flip); cube('Bare', (0, 3, 0), uvs=False)")
    blender.read(SAVE.format(str(tmp_path / "faulty.blend")))
    return tmp_path


def test_the_open_scene(show, blender):
    printed = sceneport("check", *CHECKS, "--report", show / "out.xml", status=1).stdout
    assert "\\x07&" in printed
    suite = ElementTree.parse(show / "out.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert "<img" in suite.find("testcase[@name='flipped_normals']/failure").text
    answer = json.loads(sceneport("check", *CHECKS, "--fix", "--json", "--report", show / "out.jsonl").stdout)
    assert (answer["errors"], answer["warnings"], answer["fixed"]) == (0, 0, 2)
    assert len(json.loads((show / "out.jsonl").read_text())["result"]["fixed"]) == 2
    assert blender.read("len(bpy.data.objects['Bare'].data.uv_layers)") == 1


def test_files_are_saved_only_with_save_and_only_if_fixed(show):
    def contents():
        return [(show / name).read_bytes() for name in ("clean.blend", "faulty.blend")]

    def check(*options, status):
        ran = sceneport("check", "*.blend", *CHECKS, "--workers", 1, "--json", *options, status=status, cwd=show)
        return [each["state"] for each in json.loads(ran.stdout)["results"][1]["findings"]]

    clean, faulty = contents()
    assert check("--fix", status=1) == ["fixable", "fixable"]
    assert contents() == [clean, faulty]
    assert check("--fix", "--save", status=0) == ["fixed", "fixed"]
    assert contents()[0] == clean
    assert check("--fix", "--save", status=0) == []


def test_on_a_dask_cluster(show):
    with dask_cluster(show, workers=1) as cluster:
        sceneport("check", "faulty.blend", "--scheduler", cluster.address, "--report", "out.jsonl", status=1, cwd=show)
    assert json.loads((show / "out.jsonl").read_text())["result"]["counts"]["flipped_normals"] == 1


def test_the_html_report_in_chromium(show):
    (show / "broken.blend").write_text("no scene")
    sceneport("check", "*.blend", *CHECKS, "--workers", 1, "--report", "out.html", status=1, cwd=show)
    page = show / "out.html"
    assert page.read_text().count('src="data:image/png;base64,') == 2
    choose = "<script>severity.value = 'error'; severity.dispatchEvent(new Event('input'))</script>"
    page.write_text(page.read_text() + choose)
    options = ["--headless", "--no-sandbox", f"--user-data-dir={show / 'profile'}", "--dump-dom", page.as_uri()]
    dom = subprocess.run([require_program("chromium"), *options], capture_output=True, text=True, check=True).stdout
    assert "&lt;img src=x" in dom
    assert "not checked" in dom
    assert 'role="status">1 shown' in dom


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("a.blend --checks ngon", "'ngons'"),
        ("a.blend --save", "--fix"),
        ("a.blend --report out.txt", ".html"),
        ("--workers 2", "open scene"),
    ],
)
def test_wrong_usage(arguments, said):
    assert said in sceneport("check", *arguments.split(), status=2).stderr
