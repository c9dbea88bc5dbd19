"""Node graphs: 200 nodes built in one call.

The graph is a chain of Math nodes in a new material. Each node gets an operation, a value and a link. The floor is the
same work in plain `bpy` with one `undo_push`, timed inside Blender. It does not lay the nodes out, as the call does.
"""

from tests.support.blender import headless_blender

from . import Row, at_most_times, side_by_side
from .sampling import milliseconds

COUNT = 200
PLAIN = f"""
import time
started = time.perf_counter()
material = bpy.data.materials.new("Graph")
material.use_nodes = True
tree = material.node_tree
target = tree.nodes["Principled BSDF"].inputs["Roughness"]
for number in range({COUNT}):
    node = tree.nodes.new("ShaderNodeMath")
    node.name, node.operation, node.inputs[1].default_value = f"n{{number}}", "MULTIPLY", 0.99
    tree.links.new(node.outputs[0], target)
    target = node.inputs[0]
bpy.ops.ed.undo_push()
(time.perf_counter() - started) * 1000
"""


def graph():
    yield {"op": "create", "kind": "material", "name": "Graph"}
    target = {"name": "Principled BSDF", "input": "Roughness"}
    for number in range(COUNT):
        name, settings = f"n{number}", {"operation": "MULTIPLY", "inputs.1": 0.99}
        yield {"op": "create", "kind": "node", "owner": "Graph", "name": name, "type": "math", "settings": settings}
        yield {"op": "wire", "owner": "Graph", "source": name, **target}
        target = {"name": name, "input": 0}


def run():
    for build, release in (("program", "3.4"), ("wheel", "5.0")):
        with headless_blender(build) as blender:
            yield one_call(blender, release)


def one_call(blender, release):
    operations = list(graph())

    def on_a_new_scene(measure):
        blender.dcc.open_dcc_scene()
        blender.dcc.edit_scene([{"op": "transform", "name": "Cube", "location": [1, 0, 0]}])
        return measure()

    ours, floor = side_by_side(
        lambda: on_a_new_scene(lambda: milliseconds(lambda: blender.dcc.edit_scene(operations))),
        lambda: on_a_new_scene(lambda: blender.read(PLAIN)),
        rounds=5,
    )
    return Row(
        f"a graph of {COUNT} nodes, Blender {release}", ours, "plain `bpy` and undo push", floor, at_most_times(3)
    )
