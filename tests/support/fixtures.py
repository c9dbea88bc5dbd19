"""Prefer the reused Blenders and `assistant`. Take a `fresh_` one, or `serve`, to test the process itself."""

import contextlib
import os

import pytest

from tests.support.blender import blender_window, headless_blender, virtual_screen
from tests.support.mcp_client import assistant_for, assistant_in_process
from tests.support.programs import LeftOut
from tests.support.reused import ReusedBlenders


@pytest.fixture(scope="session")
def display():
    with virtual_screen() as name:
        yield name


@pytest.fixture(scope="session")
def reused_blenders(request, tmp_path_factory):
    with contextlib.closing(ReusedBlenders(tmp_path_factory, lambda: request.getfixturevalue("display"))) as blenders:
        yield blenders


def _reused(builds):
    def fixture(request, home, reused_blenders, monkeypatch):
        with reused_blenders.on_factory_scene(getattr(request, "param", builds[0]), monkeypatch) as found:
            yield found

    return pytest.fixture(fixture, params=builds if len(builds) > 1 else None)


# Each is on its factory scene, and SCENEPORT_HOME is that Blender's own.
blender = _reused(["program"])
wheel = _reused(["wheel"])
newest = _reused(["newest"])
lts = _reused(["lts"])  # only in a wide run
window = _reused(["window"])
each_release = _reused(["program", "wheel", "newest", "lts"])  # the last only in a wide run
any_blender = _reused(["program", "newest", "window"])


@pytest.fixture
def fresh_blender(home):
    with headless_blender() as started:
        yield started


@pytest.fixture
def fresh_window(home, display, tmp_path):
    with blender_window(display, tmp_path) as started:
        yield started


@pytest.fixture
def serve(home):
    """`serve(*options)` starts `sceneport serve` and gives an MCP client on its stdio."""
    with contextlib.ExitStack() as stack:
        yield lambda *options, **more: stack.enter_context(assistant_for(*options, **more))


@pytest.fixture
def assistant(home):
    """`assistant(access=..., toolsets=...)` gives an MCP client on a server in this process, which starts at once."""
    with contextlib.ExitStack() as stack:
        yield lambda **settings: stack.enter_context(assistant_in_process(**settings))


@pytest.fixture
def pipe(tmp_path):
    """A named pipe. Opening one end waits for the other, which lets a test hold a host at an exact point."""
    if not hasattr(os, "mkfifo"):
        raise LeftOut("it needs a named pipe among the files")
    os.mkfifo(tmp_path / "pipe")
    return tmp_path / "pipe"
