"""A studio's own checks, its rules, and Pyblish."""

import json
from pathlib import Path

import pyblish
import pytest

from tests.checks.scenes import TOOLS, fixes, found
from tests.support.blender import headless_blender
from tests.support.homes import temporary_home

CHECKS = """
import sceneport_agent

@sceneport_agent.check("studio.no_spaces", severity="warning")
def no_spaces(objects):
    for name in objects:
        if " " in name:
            fix = [{"op": "rename", "name": name, "find": " ", "replacement": "_"}]
            yield {"name": name, "message": "It has a space.", "fix": fix}

@sceneport_agent.check("studio.raises")
def raises():
    return 1 / 0

@sceneport_agent.check("studio.bad_fix")
def bad_fix():
    return [{"name": "Cube", "message": "No.", "fix": [{"op": "explode"}]}]
"""
RULES = {"format": 1, "names": {"camera": "cam_*"}}
PUBLISH = """
import sys
from sceneport_agent import pyblish_plugin
assert 'pyblish' not in sys.modules
sys.path.append({folder!r})
import pyblish.api, pyblish.plugin, pyblish.util
pyblish.api.deregister_all_paths()
flipped, *_ = pyblish_plugin.register(['flipped_normals', 'missing_uvs', 'missing_files'])
def outcome():
    results = pyblish.util.publish().data['results']
    ours = [each for each in results if each['plugin'].order == pyblish.api.ValidatorOrder]
    return {{each['plugin'].label: [str(each['error'] or ''), len(each['records'])] for each in ours}}
before = outcome()
repair = pyblish.plugin.process(flipped, pyblish.api.Context(), action=flipped.actions[0].id)
[before, repair['success'], outcome()]
"""


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    folder = tmp_path_factory.mktemp("studio")
    (folder / "checks.py").write_text(CHECKS)
    (folder / "rules.json").write_text(json.dumps(RULES))
    with pytest.MonkeyPatch.context() as patch, temporary_home(folder):
        patch.setenv("SCENEPORT_COMMANDS_PATH", str(folder))
        patch.setenv("SCENEPORT_RULES", str(folder / "rules.json"))
        with headless_blender() as blender:
            yield blender


def test_a_studios_checks_run_by_default_and_are_contained(studio):
    studio.artist(TOOLS + "cube('My box')")
    findings = {each["check"]: each for each in found(studio)}
    assert findings["studio.no_spaces"]["severity"] == "warning"
    assert "1 / 0" in findings["studio.raises"]["message"]
    assert "There is no op 'explode'" in findings["studio.bad_fix"]["message"]
    assert findings["studio.raises"]["severity"] == findings["studio.bad_fix"]["severity"] == "error"
    studio.dcc.edit_scene(fixes(findings.values()))
    assert found(studio, "studio.no_spaces") == []


def test_the_rules_can_be_read_with_their_breaches(studio):
    answer = studio.dcc.check_scene(["rules"])
    assert answer["rules"]["names"] == RULES["names"]
    assert [(each["name"], each["severity"]) for each in answer["findings"]] == [("Camera", "error")]


def test_pyblish_validates_and_repairs(studio, tmp_path):
    (tmp_path / "pyblish").symlink_to(Path(pyblish.__file__).parent)
    studio.artist(TOOLS + "cube('Flipped', edit=flip); cube('Bare', uvs=False)")
    before, repaired, after = studio.read(PUBLISH.format(folder=str(tmp_path)))
    assert "object 'Flipped': It has 1 flipped face." in before["Flipped normals"][0]
    assert before["Missing uvs"] == ["", 1]
    assert repaired
    assert after == {"Flipped normals": ["", 0], "Missing uvs": ["", 1], "Missing files": ["", 0]}
