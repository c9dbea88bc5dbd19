"""Real Blenders for tests: headless, as the bpy wheel, and in a window with an artist at it."""

import contextlib
import json
import os
import subprocess
import uuid
from pathlib import Path

import pytest

from sceneport.install import staged_agent
from sceneport.instances.launcher import LaunchedHost
from sceneport_agent import Client
from sceneport_agent.transport.records import live_records
from tests.support import crash_reports
from tests.support.programs import require_program, toolchain_python
from tests.support.waiting import wait_until

ARTIST = Path(__file__).with_name("blender_artist.py")
TOOLCHAIN_OF_BUILD = {"wheel": "bpy", "newest": "bpy-newest", "lts": "bpy-lts"}


@contextlib.contextmanager
def running(command, **options):
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@contextlib.contextmanager
def virtual_screen(size="1280x800"):
    """Gives the DISPLAY of a new Xvfb."""
    command = [require_program("Xvfb"), "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp"]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server, server.stdout:
        yield f":{int(server.stdout.readline())}"
        server.terminate()  # so that it clears its socket
        server.wait(10)


class Blender:
    def __init__(self, process, record, inbox=None):
        self.process = process
        self.record = record
        self.dcc = Client(record)
        self._inbox = inbox

    def read(self, code):
        """The value of some Python, run outside any transaction."""
        return self.dcc.execute_dcc_script(code, read_only=True)["result"]

    def artist(self, code, push=True):
        """Do what the artist would: outside any transaction, as an undo step of their own."""
        code += "\nbpy.ops.ed.undo_push(message='artist')" if push else ""
        if self._inbox is None:
            self.read(code + "\nbpy.context.view_layer.update()")
        else:
            self.finish(self.begin(code))

    def begin(self, code):
        """Run code in the window, past the agent altogether. Returns once it has begun."""
        task = self._inbox / uuid.uuid4().hex
        task.write_text(code, encoding="utf-8")
        task.rename(task.with_suffix(".todo"))
        wait_until(lambda: not task.with_suffix(".todo").exists(), "the artist to begin")
        return task.with_suffix(".done")

    def finish(self, done):
        wait_until(done.exists, "the artist to finish")
        error = json.loads(done.read_text())
        assert error is None, error


@contextlib.contextmanager
def headless_blender(build="program", scene=None):
    """`build` is "program" for the installed Blender, or a bpy wheel: "wheel", "newest" or "lts"."""
    with pytest.MonkeyPatch.context() as patch:
        program = require_program("blender") if build == "program" else toolchain_python(TOOLCHAIN_OF_BUILD[build])
        patch.setenv("SCENEPORT_BLENDER", str(program))
        host = LaunchedHost("blender", scene, environment={"PYTHONFAULTHANDLER": "1"})
    with contextlib.closing(host), crash_reports.following(host):
        blender = Blender(host.process, host.wait_until_ready())
        blender.host = host
        with blender.dcc:
            yield blender


@contextlib.contextmanager
def blender_window(display, folder):
    inbox = folder / f"artist-{uuid.uuid4().hex[:6]}"
    inbox.mkdir()
    command = [require_program("blender"), "--factory-startup", "--python", ARTIST, "--", staged_agent(), inbox]
    with (
        (inbox / "log").open("wb") as log,
        running(command, env={**os.environ, "DISPLAY": display}, stdout=log, stderr=log) as process,
    ):
        records = wait_until(lambda: [each for each in live_records() if each.pid == process.pid], "Blender to start")
        blender = Blender(process, records[0], inbox)
        blender.display = display
        with blender.dcc:
            blender.artist("pass", push=False)
            yield blender
