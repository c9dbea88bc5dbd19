"""The project's mypy settings find mistakes in Blender code, and accept ordinary code without ignores."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

# A line that must be refused ends with mypy's error code.
SAMPLE = """\
import bmesh
import bpy


def sample(block: bpy.types.Object, kind: str) -> None:
    bpy.context.scene.render.fps = 24
    bpy.context.scene.frame_curent  # attr-defined
    bpy.context.scene.render.fps = "24"  # assignment
    bpy.data.objcts  # attr-defined
    bpy.data.objects.values()[0].location
    bpy.data.objects.values()[0].locaton  # attr-defined
    bpy.data.objects.get("Cube", block).location
    bpy.data.objects.get("Cube").location  # union-attr
    bpy.ops.object.mode_set.poll()
    bpy.ops.object.mode_sett()  # attr-defined
    bpy.ops.object.mode_set(mode=kind)
    bpy.ops.object.mode_set(mod="EDIT")  # call-arg
    bpy.ops.object.mode_set(mode="EDITT")  # arg-type
    bmesh.ops.create_kube(bmesh.new())  # attr-defined
    block.rotation_mode = kind
    block.modifiers.new("Bevel", kind)
    block.select_sett(True)  # attr-defined
    block.data.vertices, block.bl_rna.identifier
    [list(row) for row in block.matrix_world], len(block.rotation_euler)
    if hasattr(block, "from_another_version"):
        block.from_another_version
    block.animation_data.drivers  # union-attr
    block.type == "MESHH"  # comparison-overlap
"""


@pytest.mark.slow
def test_mistakes_are_found_and_nothing_else(tmp_path):
    file = tmp_path / "sample.py"
    file.write_text(SAMPLE)
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path / "cache", file]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    found = {int(line): code for line, code in re.findall(r":(\d+): error: .*\[([a-z-]+)\]$", report, re.MULTILINE)}
    lines = enumerate(SAMPLE.splitlines(), 1)
    assert found == {number: line.partition("  # ")[2] for number, line in lines if "  # " in line}, report
