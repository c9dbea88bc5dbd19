import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SKIPPING = {
    "test_inside.py": "def test(): pytest.skip('no Blender')",
    "test_marked.py": "@pytest.mark.skip\ndef test(): pass",
    "test_module.py": "pytest.importorskip('no_such_module')",
    "test_expected.py": "@pytest.mark.xfail\ndef test(): assert False",
}


@pytest.mark.parametrize(
    ("ci", "status", "summary"), [("", 0, "3 skipped, 1 xfailed"), ("true", 1, "1 failed, 1 xfailed, 2 errors")]
)
@pytest.mark.slow
def test_only_in_ci_a_skip_fails_the_run(tmp_path, ci, status, summary):
    for name, body in SKIPPING.items():
        (tmp_path / name).write_text(f"import pytest\n{body}\n")
    command = [sys.executable, "-m", "pytest", "-p", "tests.support.no_skips", "--numprocesses", "1"]
    environment = {**os.environ, "CI": ci, "PYTHONPATH": str(ROOT)}
    ended = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert ended.returncode == status
    assert summary in ended.stdout
