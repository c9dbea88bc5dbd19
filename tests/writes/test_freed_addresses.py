"""Blender's undo of a deletion loses a reference by chance. `data/freed_addresses.py` in the adapter says how.

The test runs on jemalloc, which reuses freed memory so soon that an unprotected undo often goes wrong.
DELETION_TRIES sets how many there are of each kind.
"""

import ctypes.util
import os

import pytest

from tests.support.blender import headless_blender
from tests.support.programs import toolchain_python

TRIES = int(os.environ.get("DELETION_TRIES", 50))
FAMILY = """
import random
bpy.data.objects['Camera'].parent = bpy.data.objects['Light']
bpy.app.driver_namespace.update(chance=random.Random(1), memory=[])
"""
# What an artist's work does to the heap, and an edit, so that the next write begins with an undo step of its own.
STIR = """
chance, memory = bpy.app.driver_namespace['chance'], bpy.app.driver_namespace['memory']
memory += [bytearray(chance.randrange(600, 3000)) for _ in range(chance.randrange(30))]
chance.shuffle(memory)
del memory[len(memory) * 9 // 10:]
bpy.data.objects['Cube'].location.x += 1
"""


@pytest.mark.posix("LD_PRELOAD")
def test_a_child_has_its_parent_again_whenever_the_parents_deletion_is_taken_back(monkeypatch):
    toolchain_python("bpy-newest")
    monkeypatch.setenv("LD_PRELOAD", ctypes.util.find_library("jemalloc") or pytest.skip("jemalloc is not installed"))
    with headless_blender("newest") as blender:
        dcc = blender.dcc
        blender.artist(FAMILY)
        for _ in range(TRIES):
            blender.artist(STIR)
            dcc.edit_scene([{"op": "delete", "name": "Light"}], dry_run=True)
            dcc.execute_dcc_script("bpy.data.objects.remove(bpy.data.objects['Light'])")
            assert dcc.undo_dcc()["not_restored"] == []
        assert blender.read("bpy.data.objects['Camera'].parent.name") == "Light"
