"""What `mypy --strict` tells a user who has installed the wheel."""

import os
import re
import subprocess
import sys
import textwrap
import zipfile

import pytest

from tests.python_client.generator import client_operations, edit_example, edit_types
from tests.release.test_docs import ROOT, blocks
from tests.test_packaging import uv

MISTAKES = """\
import sceneport
import sceneport_agent
from sceneport_agent.types import Where

dcc = sceneport_agent.connect()
dcc.query_scen()  # attr-defined
dcc.query_scene(tpye="mesh")  # call-arg
dcc.set_dcc_frame()  # call-arg
dcc.query_scene(kind="materal")  # arg-type
dcc.set_dcc_selection("Cube")  # arg-type
dcc.edit_scene([{"op": "renam", "name": "Cube", "new_name": "Box"}])  # list-item
dcc.edit_scene([{"op": "rename", "name": "Cube", "new_nam": "Box"}])  # list-item
dcc.edit_scene([{"op": "rename", "name": "Cube", "location": [0, 0, 1]}])  # list-item
dcc.edit_scene([{"op": "delete", "kind": "materal", "name": "Red"}])  # list-item
dcc.edit_scene([{"op": "delete", "where": {"tpye": "mesh"}}])  # list-item
where: Where = {"tpye": "mesh"}  # typeddict-unknown-key
dcc.get_dcc_context()["selected"]  # typeddict-item
dcc.edit_scene([])["changes"]["renamd"]  # typeddict-item
sceneport.connect().query_scen()  # attr-defined
with sceneport.launch() as launched:
    launched.query_scene()["totl"]  # typeddict-item
dcc.call("newer_operation", 1, newer_argument=2, timeout=5)["newer_key"]
"""


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_it_finds_every_mistake_and_accepts_every_example(tmp_path):
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", tmp_path, ROOT)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")

    examples = [each.example for each in client_operations().values()] + [*map(edit_example, edit_types().values())]
    functions = [f"def _{n}(dcc: Client) -> None:\n{textwrap.indent(each, '    ')}" for n, each in enumerate(examples)]
    programs = {"mistakes": MISTAKES, "examples": "\n".join(["from sceneport_agent import Client", *functions])}
    pages = [*blocks(ROOT / "README.md", "python"), *blocks(ROOT / "docs" / "python.md", "python")]
    programs.update({f"page_{n}": each for n, each in enumerate(pages)})
    for name, program in programs.items():
        (tmp_path / f"{name}.py").write_text(program, encoding="utf-8")

    # mypy takes a folder on PYTHONPATH for installed packages, and prefers it to the checkout.
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "--config-file=", *(f"{name}.py" for name in programs)],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path / "installed")},
        capture_output=True,
        text=True,
    )
    found = set(re.findall(r"(?m)^(\S+):(\d+): error: .*\[([a-z-]+)\]$", checked.stdout))
    lines = enumerate(MISTAKES.splitlines(), 1)
    expected = {("mistakes.py", str(n), line.partition("  # ")[2]) for n, line in lines if "  # " in line}
    assert found >= expected, checked.stdout + checked.stderr
    # A wrong edit gets a second error on its line, about the ops that it resembles.
    assert {each[:2] for each in found} == {each[:2] for each in expected}, checked.stdout
