import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
TESTS = """
import subprocess
import pytest
from tests.support.programs import require_program, toolchain_python

@pytest.fixture(scope="session")
def shell(): return require_program("sh")
def test_plain(): pass
def test_with_a_fixture(shell): pass
def test_with_the_same_fixture(shell): pass
def test_with_an_optional_toolchain(): toolchain_python("bpy-lts")
@pytest.mark.slow
def test_slow(): pass
def test_that_does_not_ask(): subprocess.run(["blender"], check=True)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--quick", "--numprocesses", "1"], ["1 failed, 1 passed, 4 left out", "Call require_program('blender')"]),
        ([], [" 5 passed, 1 left out"]),
        (["--wide"], [" 6 passed in"]),
    ],
)
def test_a_tier_is_chosen_by_what_each_test_asks_for(tmp_path, options, words):
    (tmp_path / "test_examples.py").write_text(TESTS)
    programs = tmp_path / "bpy-lts" / "bin"
    programs.mkdir(parents=True)
    for name in ("python", "blender"):
        (programs / name).write_text("#!/bin/sh\n")
        (programs / name).chmod(0o755)
    environment = {**os.environ, "CI": "true", "PYTHONPATH": str(ROOT), "SCENEPORT_TOOLCHAINS": str(tmp_path)}
    environment["PATH"] = f"{programs}{os.pathsep}{os.environ['PATH']}"
    command = [sys.executable, "-m", "pytest", "-p", "tests.support.no_skips", "-p", "tests.support.tiers", *options]
    printed = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True).stdout
    assert all(each in printed for each in words), printed
