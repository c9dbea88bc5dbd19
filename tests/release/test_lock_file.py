import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROJECT = """
[project]
dependencies = ["Rich>=13", "tomli>=2; python_version < '3.11'"]
optional-dependencies.dev = ["dask[distributed]"]
"""
LOCK = """\
# A header.
dask[distributed]==2026.1  # via sceneport (pyproject.toml)
pygments==2.1  # via rich
rich==14.0 ; python_full_version < '3.11'  # via typer, sceneport (pyproject.toml)
rich==15.0 ; python_full_version >= '3.11'  # via typer, sceneport (pyproject.toml)
tomli==2.5 ; python_full_version < '3.11'  # via sceneport (pyproject.toml)
"""


def check(folder, project, lock):
    shutil.copytree(ROOT / ".dev", folder / ".dev")
    (folder / "pyproject.toml").write_text(project)
    (folder / ".dev/requirements.lock").write_text(lock)
    return subprocess.run([sys.executable, folder / ".dev/check_lock.py"], capture_output=True, text=True)


def test_a_lock_file_that_matches_passes(tmp_path):
    ended = check(tmp_path, PROJECT, LOCK)
    assert (ended.returncode, ended.stderr) == (0, "")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Rich>=13"', '"Rich>=13", "pygments"', "asks for pygments"),
        ("Rich>=13", "Rich>=15", "asks for Rich>=15"),
        ('"dask[distributed]"', '"dask[array]"', "asks for dask[array]"),
        ('"Rich>=13", ', "", "no longer asks for rich"),
        ("pygments==2.1", "pygments>=2.1", "not a name with an exact version"),
        ("pygments==2.1", "pygments @ file:///wheels/pygments.whl", "not a name with an exact version"),
        ("# A header.", "--index-url https://mirror.invalid/simple", "not a name with an exact version"),
    ],
)
def test_a_lock_file_that_is_out_of_date_or_names_a_place_fails(tmp_path, old, new, cause):
    ended = check(tmp_path, PROJECT.replace(old, new), LOCK.replace(old, new))
    assert ended.returncode == 1
    assert cause in ended.stderr
    assert "python3 .dev/lock.py" in ended.stderr
