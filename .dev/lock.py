"""`python3 .dev/lock.py [--upgrade | --upgrade-package NAME]`: bring the lock file up to date with pyproject.toml.

Without an option, every pin that pyproject.toml still allows stays as it is.
"""

from __future__ import annotations

import subprocess
import sys

from environments import (
    LOCK,
    OLDEST_PYTHON,
    ROOT,
    VENV,
    install,
    python_in,
    renew_project_venv,
    version_of,
    with_trusted_certificates,
)

# Names and versions only, for every platform and Python: unlike uv.lock, this ties nobody to a registry.
COMPILE = (
    *("pip", "compile", "pyproject.toml", "--extra", "dev", "--quiet"),
    *("--universal", "--python-version", "{}.{}".format(*OLDEST_PYTHON)),
    *("--no-strip-extras", "--annotation-style", "line"),  # check_lock.py reads both
    *("--custom-compile-command", "python3 .dev/lock.py"),
)


def main(uv_options: list[str]) -> int:
    if version_of(python_in(VENV)) < OLDEST_PYTHON:
        renew_project_venv(sys.executable)
    if not install(VENV, "uv"):
        sys.exit("Could not install uv. The installer's message is above.")
    command = [python_in(VENV), "-m", "uv", *COMPILE, "--output-file", LOCK, *uv_options]
    return subprocess.call(command, cwd=ROOT, env=with_trusted_certificates())


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
