"""The release's start-up files start today's agent, as when a studio replaces only the package on its share."""

import shutil
import subprocess

import pytest

from sceneport.install import bundle_environment, staged_agent
from sceneport_agent import connect
from sceneport_agent.transport.records import live_records
from tests.hosts.running import double
from tests.install.window import blender_window
from tests.support.blender import running
from tests.support.programs import require_program
from tests.support.waiting import wait_until

PORTS_ALREADY_CHOSEN = {"QTWEBENGINE_REMOTE_DEBUGGING": "127.0.0.1:1"}  # nothing opens it: the doubles have no panel


def replace_agent(folder):
    """Put today's package where the release put its own. It asks for panel debugging, to run those lines too."""
    [package] = [path.parent for path in folder.rglob("sceneport_agent/__init__.py")]
    shutil.rmtree(package)
    shutil.copytree(staged_agent() / "sceneport_agent", package)
    (package / "PANEL_DEBUGGING").touch()
    return package


def assert_runs_from(package):
    with connect() as dcc:
        loaded = dcc.execute_dcc_script("import sys\nsys.modules['sceneport_agent'].__file__", read_only=True)
        assert loaded["result"] == str(package / "__init__.py")


@pytest.fixture
def share(release, tmp_path):
    return shutil.copytree(release.bundle, tmp_path / "share")


def test_an_installed_blender(release, display, home):
    require_program("blender")
    release.sceneport("install", "blender")
    package = replace_agent(home.parent / ".config")
    with blender_window(display) as window:
        assert_runs_from(package)
        assert "did not start" not in "".join(window.output)


def test_a_headless_blender(release):
    script = release.folder / "dcc_startup/blender/headless.py"
    command = [require_program("blender"), "-b", "--factory-startup", "--python", script, "--", staged_agent()]
    with running(command, stdout=subprocess.DEVNULL):
        wait_until(live_records, "Blender to start")
        assert_runs_from(staged_agent() / "sceneport_agent")


@pytest.mark.parametrize("host", ["maya", "houdini", "nuke", "unreal", "max"])
def test_the_doubles_of_the_other_hosts(share, host):
    package = replace_agent(share)
    with double(host, **bundle_environment(share)[host], **PORTS_ALREADY_CHOSEN) as artist:
        assert artist.output == []
        assert_runs_from(package)
