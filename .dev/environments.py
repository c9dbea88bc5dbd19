"""Making Python environments and installing into them, with nothing but the standard library."""

from __future__ import annotations

import hashlib
import os
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
LOCK = ROOT / ".dev" / "requirements.lock"
OLDEST_PYTHON = (3, 10)


def say(text: str) -> None:
    print(f"==> {text}", file=sys.stderr, flush=True)


def succeeds(*command: str | Path, quiet: bool = False) -> bool:
    """Run a set-up step. Its output goes to stderr, so that stdout is the demo's or the tests' alone."""
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.call(command, stdout=output, stderr=output, env=with_trusted_certificates()) == 0
    except OSError:
        return False


def with_trusted_certificates() -> dict[str, str]:
    """uv brings its own list of authorities, which lacks those of a studio's proxy: lend it the system's."""
    bundle = os.environ.get("PIP_CERT") or os.environ.get("REQUESTS_CA_BUNDLE") or ssl.get_default_verify_paths().cafile
    return {"SSL_CERT_FILE": bundle, **os.environ} if bundle else dict(os.environ)


def python_in(folder: Path) -> Path:
    if sys.platform != "win32":
        return folder / "bin" / "python"
    conda_style = folder / "python.exe"
    return conda_style if conda_style.exists() else folder / "Scripts" / "python.exe"


def version_of(python: str | Path) -> tuple[int, ...]:
    """Major and minor version; empty when `python` does not run."""
    try:
        probe = [python, "-c", "import sys; print(*sys.version_info[:2])"]
        return tuple(map(int, subprocess.check_output(probe, stderr=subprocess.DEVNULL).split()))
    except (OSError, ValueError, subprocess.CalledProcessError):
        return ()


def make_venv(folder: Path, python: str | Path) -> bool:
    return succeeds(python, "-m", "venv", "--clear", folder)


def renew_project_venv(python: str | Path) -> None:
    if version_of(python) < OLDEST_PYTHON:
        sys.exit("sceneport needs Python 3.10 or later. Run this script with a newer Python.")
    say(f"Making {VENV.name} with {python}")
    if not make_venv(VENV, python):
        sys.exit(f"Could not make {VENV}. On Debian and Ubuntu, install the package python3-venv.")


def install(folder: Path, *arguments: str, recipe: bytes = b"") -> bool:
    """`pip install` into an environment, unless the same arguments and `recipe` were installed there before."""
    stamp = folder / ".installed" / hashlib.sha256(repr(arguments).encode()).hexdigest()[:16]
    if stamp.exists() and stamp.read_bytes() == recipe:
        return True
    say(f"Installing {' '.join(arguments)} into {folder}")
    python = python_in(folder)
    if not (_install_with_uv(python, arguments) or _install_with_pip(python, arguments)):
        return False
    stamp.parent.mkdir(exist_ok=True)
    stamp.write_bytes(recipe)
    return True


def install_project(extra: str = "") -> bool:
    requirement = f"{ROOT}[{extra}]" if extra else str(ROOT)
    return install(VENV, "--editable", requirement, recipe=(ROOT / "pyproject.toml").read_bytes())


def install_locked() -> bool:
    """The project and its dev extra, with every package at the version in the lock file."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + LOCK.read_bytes()
    return install(VENV, "--requirement", str(LOCK), "--editable", f"{ROOT}[dev]", recipe=recipe)


def _install_with_uv(python: Path, arguments: tuple[str, ...]) -> bool:
    # Quiet, because pip comes next and explains what is wrong; it also knows mirrors that uv was not told of.
    uv = shutil.which("uv")
    return uv is not None and succeeds(uv, "pip", "install", "--compile-bytecode", "-p", python, *arguments, quiet=True)


def _install_with_pip(python: Path, arguments: tuple[str, ...]) -> bool:
    if not succeeds(python, "-m", "pip", "--version", quiet=True):
        succeeds(python, "-m", "ensurepip")
    return succeeds(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments)
