import contextlib

import pytest

from sceneport_agent import connect
from tests.install.window import blender_window
from tests.release.released import VERSION, Release
from tests.support.homes import temporary_home
from tests.support.programs import require_program
from tests.support.reused import RESET


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    return Release(tmp_path_factory.mktemp("release"))


@pytest.fixture(scope="module")
def home_of_released_agent(release, display, tmp_path_factory):
    require_program("blender")
    folder = tmp_path_factory.mktemp("artist")
    with contextlib.ExitStack() as stack:
        with temporary_home(folder) as home:
            release.sceneport("install", "blender")
            stack.enter_context(blender_window(display))
        yield home


@pytest.fixture
def released_agent(home, home_of_released_agent, monkeypatch):
    """Today's client on a Blender window that has the release installed, and is on its factory scene."""
    monkeypatch.setenv("SCENEPORT_HOME", str(home_of_released_agent))
    with connect() as dcc:
        assert dcc.record.agent_version == VERSION
        dcc.execute_dcc_script(RESET, read_only=True)
        yield dcc
