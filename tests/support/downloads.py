"""Other people's packages that tests and benchmarks run. Each is fetched once, into the toolchains' folder."""

import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.support.programs import TOOLCHAINS, leave_out_of_quick_run, require_program

USER_ENVIRONMENT = dict(os.environ)  # before any test moves HOME, which holds the registries' settings


def fetched(name, command):
    """The folder that `command(folder)` fills. It appears whole, so that workers may race for it."""
    leave_out_of_quick_run(f"it needs {name}")
    folder = TOOLCHAINS / "downloads" / name
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, name)
            done = subprocess.run(command(draft), env=USER_ENVIRONMENT, capture_output=True, text=True)
            if done.returncode:
                pytest.skip(f"could not fetch {name}: {done.stderr[-500:]}")
            with contextlib.suppress(OSError):
                draft.rename(folder)
    return folder


def npm_package(package, version):
    npm = [require_program("npm"), "install", "--ignore-scripts", "--no-audit", "--no-fund", f"{package}@{version}"]
    name = f"{package.strip('@').replace('/', '-')}-{version}"
    return fetched(name, lambda folder: [*npm, "--prefix", folder]) / "node_modules" / package


def python_package(package, version, *options):
    """A folder for PYTHONPATH."""
    pip = [_python_with_pip(), "-m", "pip", "install", "--quiet", *options, f"{package}=={version}"]
    return fetched(f"{package}-{version}", lambda folder: [*pip, "--target", folder])


def _python_with_pip():
    return Path(sys.base_prefix, "python.exe" if sys.platform == "win32" else "bin/python3")
