"""A headless Chromium for panels under test, which ends when the run does, however that ends."""

from __future__ import annotations

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from pathlib import Path

from sceneport_agent import SceneportError
from sceneport_agent.workers.lifetime import detached

from ..instances.guard import Guard, end_tree

_START_S = 60.0
_POLL_S = 0.02
_LOG_CHARS_SHOWN = 2000
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge", "msedge")
_FLAGS = (
    *("--headless", "--remote-debugging-port=0", "--window-size=1280,800", "--no-first-run", "--disable-extensions"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage"),
    "--allow-file-access-from-files",  # for a built panel's modules; only the project's own pages are opened
)


def usual_places(platform: str = sys.platform, environ: Mapping[str, str] = os.environ) -> list[str]:
    if platform == "darwin":
        apps = ("Google Chrome", "Chromium", "Microsoft Edge")
        return [f"/Applications/{app}.app/Contents/MacOS/{app}" for app in apps]
    if platform == "win32":
        roots = [environ[name] for name in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA") if name in environ]
        programs = (r"Google\Chrome\Application\chrome.exe", r"Microsoft\Edge\Application\msedge.exe")
        return [f"{root}\\{program}" for program in programs for root in roots]
    return []


@contextlib.contextmanager
def running_browser() -> Iterator[int]:
    """Gives its debugging port."""
    program = _program()
    as_root = ["--no-sandbox"] if sys.platform == "linux" and os.geteuid() == 0 else []  # as in most CI containers
    with (
        tempfile.TemporaryDirectory(prefix="sceneport-", ignore_cleanup_errors=True) as profile,
        Path(profile, "output.log").open("wb") as log,
    ):
        command = [program, *_FLAGS, *as_root, f"--user-data-dir={profile}", "about:blank"]
        guard = Guard()
        try:
            with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **detached()) as process:
                try:
                    guard.watch(process.pid)
                    yield _port(process, Path(profile))
                finally:
                    end_tree(process.pid)
        finally:
            guard.dismiss()


def _program() -> str:
    named = os.environ.get("SCENEPORT_BROWSER")
    if found := next(filter(None, map(shutil.which, [named] if named else [*_NAMES, *usual_places()])), None):
        return found
    cause = (
        f"SCENEPORT_BROWSER names {named}, which is no program." if named else "No Chromium, Chrome or Edge was found."
    )
    raise SceneportError("not_found", cause, "Install one, or set SCENEPORT_BROWSER to its program.")


def _port(process: subprocess.Popen[bytes], profile: Path) -> int:
    deadline = time.monotonic() + _START_S
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError, ValueError):
            port, _path = (profile / "DevToolsActivePort").read_text().split()
            return int(port)
        time.sleep(_POLL_S)
    output = (profile / "output.log").read_text(errors="replace")[-_LOG_CHARS_SHOWN:]
    raise SceneportError("page_error", f"The browser did not start.\n{output}", "Set SCENEPORT_BROWSER to another.")
