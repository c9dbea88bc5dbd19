"""The released code, taken from git's history, for the tests that pair it with today's."""

import contextlib
import functools
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from sceneport_agent import SceneportError
from tests.support.programs import require_program, toolchain_python

ROOT = Path(__file__).parents[2]
COMMIT = "1194dbc"
VERSION = "0.1.0"
GIT_ENVIRONMENT = dict(os.environ)  # before any test moves HOME, where git learns which clones to trust


class Release:
    def __init__(self, folder):
        git = [require_program("git"), "archive", COMMIT, "agent", "proxy", "dcc_startup"]
        archive = subprocess.run(git, cwd=ROOT, env=GIT_ENVIRONMENT, capture_output=True)
        if archive.returncode:
            pytest.skip(f"the released commit {COMMIT} needs a full clone: {archive.stderr.decode(errors='replace')}")
        subprocess.run([require_program("tar"), "-x", "-C", folder], input=archive.stdout, check=True)
        self.folder = folder
        # This comes before the installed project on sys.path.
        self.environ = {"PYTHONPATH": os.pathsep.join(str(folder / part) for part in ("agent", "proxy"))}
        where = self.python("-c", "import sceneport, sceneport_agent as a; print(sceneport.__file__, a.__file__)")
        assert where.count(str(folder)) == 2

    def python(self, *arguments):
        ran = subprocess.run(
            [sys.executable, *arguments], env={**os.environ, **self.environ}, capture_output=True, text=True
        )
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    def sceneport(self, *arguments):
        return self.python("-m", "sceneport", *arguments)

    @functools.cached_property
    def bundle(self):
        self.sceneport("bundle", self.folder / "bundle")
        return self.folder / "bundle"

    @contextlib.contextmanager
    def client(self):
        """The released client as a pipeline has it: from a bundle, on Python 3.7."""
        command = [toolchain_python("py37"), Path(__file__).with_name("pipeline_script.py")]
        environment = {**os.environ, "PYTHONPATH": str(self.bundle)}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, env=environment, **pipes) as process:
            try:
                assert process.stdout.readline().strip() == VERSION
                yield ScriptClient(process)
            finally:
                process.kill()


class ScriptClient:
    """Has `pipeline_script.py` make each call, and gives its result or raises its error."""

    def __init__(self, process):
        self._process = process

    def __getattr__(self, operation):
        def call(*args, **kwargs):
            print(json.dumps([operation, args, kwargs]), file=self._process.stdin, flush=True)
            answer = json.loads(self._process.stdout.readline())
            if "error" in answer:
                raise SceneportError.from_dict(answer["error"])
            return answer["result"]

        return call
