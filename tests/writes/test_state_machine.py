"""Edits, failures, dry runs, cancels, undos and the artist's own changes and Ctrl+Z, mixed, on real Blender.

The judge is a dump of the scene that shares no code with the diff. MACHINE_STEPS sets the length of a run,
and MACHINE_SEED makes it another one.
"""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from sceneport_agent import SceneportError
from sceneport_agent.transactions import audit

STEPS = int(os.environ.get("MACHINE_STEPS", 150))
FIRST_SEED = int(os.environ.get("MACHINE_SEED", 0))
CTRL_Z = "bpy.ops.ed.undo.poll() and bpy.ops.ed.undo()"

DUMP = """
def numbers(values):
    return [round(value, 5) + 0.0 for value in values]

def physics(o):
    body, cloth = o.rigid_body, o.modifiers.get("Cloth")
    return [body and [body.type, *numbers([body.mass, body.friction])], cloth and cloth.settings.quality,
            o.field and o.field.type != "NONE" and [o.field.type, o.field.strength] or None]

def node_inputs(m):
    if m.type != "NODES" or not m.node_group:
        return None
    key = m.node_group.nodes["Group Input"].outputs["Lift"].identifier
    return m.node_group.name, getattr(m.properties.inputs, key).value if hasattr(m, "properties") else m[key]

def graph(tree):
    values = lambda node: [s.default_value for s in node.inputs if s.type == "VALUE"]
    return ({node.name: [node.bl_idname, node.mute, numbers(values(node))] for node in tree.nodes},
            sorted((each.from_node.name, each.to_node.name) for each in tree.links))

def dump(o):
    action = o.animation_data and o.animation_data.action
    curves = [] if not action else action.fcurves if hasattr(action, "fcurves") else [
        curve for layer in action.layers for bag in layer.strips[0].channelbags for curve in bag.fcurves]
    return dict(
        location=numbers(o.location), rotation=numbers(o.rotation_euler), scale=numbers(o.scale),
        parent=o.parent and o.parent.name, visible=[o.hide_viewport, o.hide_render, o.hide_get()],
        materials=[slot.material and slot.material.name for slot in o.material_slots],
        modifiers=[(m.name, m.type, node_inputs(m)) for m in o.modifiers],
        properties={key: str(o[key]) for key in o.keys()}, physics=physics(o),
        mesh=[numbers(v.co) for v in o.data.vertices] if o.type == "MESH" else None,
        keys=[(c.data_path, c.array_index, [numbers(k.co) for k in c.keyframe_points]) for c in curves],
    )

dict(objects={o.name: dump(o) for o in bpy.data.objects},
     materials={m.name: numbers(m.diffuse_color) for m in bpy.data.materials}, meshes=sorted(bpy.data.meshes.keys()),
     graphs={tree.name: graph(tree) for tree in bpy.data.node_groups})
"""

# A rigid body, and a group of geometry nodes with one input, for the steps to work on.
SCENE = """
bpy.ops.wm.read_homefile(use_factory_startup=True, load_ui=False)
bpy.ops.rigidbody.object_add()
tree = bpy.data.node_groups.new("Lift", "GeometryNodeTree")
tree.use_fake_user = True
for side, kind, name in ("IN", "Geometry", "Geometry"), ("IN", "Float", "Lift"), ("OUT", "Geometry", "Geometry"):
    if hasattr(tree, "interface"):
        tree.interface.new_socket(name, in_out=f"{side}PUT", socket_type=f"NodeSocket{kind}")
    else:
        (tree.inputs if side == "IN" else tree.outputs).new(f"NodeSocket{kind}", name)
kinds = "NodeGroupInput", "GeometryNodeSetPosition", "NodeGroupOutput", "ShaderNodeMath"
first, move, last, math = map(tree.nodes.new, kinds)
for source, target in (first.outputs[0], move.inputs[0]), (move.outputs[0], last.inputs[0]):
    tree.links.new(source, target)
tree.links.new(math.outputs[0], move.inputs["Offset"])
bpy.data.objects["Cube"].modifiers.new("Nodes", "NODES").node_group = tree
"""

names = st.sampled_from(["Cube", "Light", "A", "B", "椅子"])
numbers = st.integers(-3, 3)
triples = st.lists(st.integers(1, 3), min_size=3, max_size=3)


def operation(op, **fields):
    return st.fixed_dictionaries({"op": st.just(op), "name": names, **fields})


operations = st.lists(
    st.one_of(
        operation("create", type=st.sampled_from(["cube", "empty", "plane"]), location=triples),
        operation("transform", location=triples),
        operation("transform", rotation=triples, scale=triples),
        operation("rename", new_name=names),
        operation("delete", children=st.booleans()),
        operation("duplicate", new_name=names),
        operation("parent", parent=st.none() | names),
        operation("set", attribute=st.just("visible"), value=st.booleans()),
        operation("keyframe", attribute=st.just("scale"), value=triples, frame=st.integers(1, 3)),
        operation("set", attribute=st.just("rigid_body.mass"), value=st.integers(1, 3)),
        operation("assign_material", material=st.just("Material")),
    ),
    min_size=1,
    max_size=3,
)
lines = st.sampled_from(
    [
        "o.location.y = {n}",
        "o['tag'] = {n}",
        "o.hide_set({n} > 0)",
        "o.type == 'MESH' and len(o.modifiers) < 2 and o.modifiers.new('m', 'BEVEL')",
        "if o.type == 'MESH': o.data.vertices[0].co.x = {n}",
        "bpy.data.materials['Material'].diffuse_color[0] = abs({n}) / 4",
        "if o.type == 'MESH' and not o.rigid_body and o.visible_get():\n"
        "    bpy.context.view_layer.objects.active = o; bpy.ops.rigidbody.object_add()",
        "if o.rigid_body: o.rigid_body.friction = abs({n}) / 4",
        "if o.type == 'MESH':\n"
        "    (o.modifiers.get('Cloth') or o.modifiers.new('Cloth', 'CLOTH')).settings.quality = {n} + 4",
        "if o.type == 'MESH' and 'Nodes' not in o.modifiers: o.modifiers.new('Nodes', 'NODES').node_group = tree",
        "m, key = o.modifiers.get('Nodes'), tree.nodes['Group Input'].outputs['Lift'].identifier\n"
        "if m and hasattr(m, 'properties'): getattr(m.properties.inputs, key).value = {n}\n"
        "elif m: m[key] = {n}.0",
        "tree.nodes['Math'].inputs[1].default_value = {n}",
        "tree.nodes['Set Position'].mute = {n} > 0",
        "socket = tree.nodes['Math'].inputs[0]\n"
        "if socket.links: tree.links.remove(socket.links[0])\n"
        "else: tree.links.new(tree.nodes['Group Input'].outputs['Lift'], socket)",
        "len(bpy.data.objects) < 9 and bpy.ops.mesh.primitive_plane_add()",
        "len(bpy.data.objects) > 4 and not o.children and bpy.data.objects.remove(o)",
    ]
)
# Never an empty scene, so that there is always an `o`.
PICK = "bpy.data.objects or bpy.ops.object.empty_add()\no = bpy.data.objects[{n} % len(bpy.data.objects)]\n"
PICK += "tree = bpy.data.node_groups['Lift']\n"
scripts = st.builds(lambda line, n: (PICK + line).format(n=n), lines, numbers)


class Machine(RuleBasedStateMachine):
    def __init__(self, blender, tally):
        super().__init__()
        self.blender, self.dcc, self.tally = blender, blender.dcc, tally
        blender.artist(SCENE)
        self.ours = []  # the ids of our edits that are surely on top
        self.around = {}  # the scene before and after each of our edits
        self.states = []  # every scene that a whole step has left
        self.scene = self.dump()

    def dump(self):
        scene = self.blender.read(DUMP)
        self.states.append(without_poses(scene))
        return scene

    def count(self, what):
        self.tally[what] = self.tally.get(what, 0) + 1

    def write(self, send, dry_run):
        before = self.scene
        try:
            answer = send(dry_run=dry_run)
        except SceneportError as error:
            assert error.rolled_back is True, error.to_dict()
            return self.expect_unchanged(error.code if error.code == "cancelled" else "failure")
        if dry_run:
            return self.expect_unchanged("dry run")
        self.scene = self.dump()
        check_diff(before["objects"], self.scene["objects"], answer["changes"])
        assert answer["undoable"] or before == self.scene
        if answer["undoable"]:
            self.ours.append(answer["transaction_id"])
            self.around[answer["transaction_id"]] = before, self.scene
        return self.count("edit")

    def expect_unchanged(self, what):
        assert self.dump() == self.scene
        self.count(what)

    @rule(operations=operations, dry_run=st.booleans())
    def edit(self, operations, dry_run):
        self.write(lambda **options: self.dcc.edit_scene(operations, **options), dry_run)

    @rule(code=scripts, dry_run=st.booleans(), fails=st.booleans())
    def script(self, code, dry_run, fails):
        self.write(lambda **options: self.dcc.execute_dcc_script(code + "\n1 / 0" * fails, **options), dry_run)

    @rule(codes=st.lists(scripts, min_size=1, max_size=3), operations=operations, undos=st.integers(0, 3))
    def run_of_our_own(self, codes, operations, undos):
        """Left to chance, few undos would find an edit of ours on top."""
        for code in codes:
            self.script(code, dry_run=False, fails=False)
        self.edit(operations[:1], dry_run=False)
        for _ in range(undos):
            self.undo()

    @rule(code=scripts)
    def cancel(self, code):
        def send(**options):
            with ThreadPoolExecutor(1) as pool:
                call = pool.submit(self.dcc.execute_dcc_script, code + "\nprint('go')\nwhile True: pass", label="spin")
                while not call.done():
                    (entry,) = audit.read_entries(1)
                    if entry["label"] == "spin" and self.dcc.get_job(entry["job_id"], timeout=0.01).get("output"):
                        self.dcc.cancel_job(entry["job_id"])
                return call.result()

        self.write(send, dry_run=False)

    @rule(code=scripts, push=st.booleans())
    def artist(self, code, push):
        self.blender.artist(code, push)
        before, self.scene = self.scene, self.dump()
        if push or self.scene != before:
            self.ours.clear()
        self.count("artist")

    @rule(code=scripts)
    def redo_after_failure(self, code):
        self.script(code, dry_run=False, fails=True)
        self.blender.artist("bpy.ops.ed.redo.poll() and bpy.ops.ed.redo()", push=False)
        self.expect_unchanged("redo")

    @rule()
    def undo(self):
        try:
            answer = self.dcc.undo_dcc()
        except SceneportError as error:
            assert error.code in ("stale", "not_found"), error.to_dict()
            assert not self.ours or "undone already" in error.message, error.to_dict()
            return self.expect_unchanged("refused undo")
        assert answer["not_restored"] == []
        assert not self.ours or self.ours.pop() == answer["transaction_id"]
        before, after = self.around[answer["transaction_id"]]
        assert without_poses(self.scene) == without_poses(after)  # so nothing else went with it
        self.scene = before
        return self.expect_unchanged("undo")

    @rule(code=st.none() | scripts, presses=st.integers(1, 3))
    def artist_presses_ctrl_z(self, code, presses):
        if code:
            self.script(code, dry_run=False, fails=False)
        for _ in range(presses):
            standing, earlier, before = self.standing(), list(self.states), self.scene
            self.blender.artist(CTRL_Z, push=False)
            self.scene, undone = self.dump(), standing - self.standing()
            assert without_poses(self.scene) in earlier
            assert len(undone) <= 1
            for transaction_id in undone:
                before = self.around[transaction_id][0]
                assert not self.ours or self.ours.pop() == transaction_id
            if undone or self.ours:
                assert without_poses(self.scene) == without_poses(before)
            if self.scene != before:
                self.ours.clear()
            self.count("ctrl+z on ours" if undone else "ctrl+z")

    def standing(self):
        rows = self.dcc.get_dcc_history(limit=1000)["transactions"]
        return {row["transaction_id"] for row in rows if row["status"] == "done"} & self.around.keys()


def without_poses(scene):
    """Blender's own Ctrl+Z may drop a value that was not keyed."""
    objects = {name: {**each, "scale": None} if each["keys"] else each for name, each in scene["objects"].items()}
    return {**scene, "objects": objects}


def check_diff(before, after, changes):
    new_name = {each["from"]: each["to"] for each in changes["renamed"]}
    survivors = {new_name.get(name, name): name for name in before if name not in changes["deleted"]}
    assert sorted([*survivors, *changes["created"]]) == sorted(after)
    reported = {each["name"]: set(each["fields"]) for each in changes["modified"]}
    for name, old_name in survivors.items():
        old = {**before[old_name], "parent": new_name.get(before[old_name]["parent"], before[old_name]["parent"])}
        differing = {field for field in old if old[field] != after[name][field]}
        assert differing - {"physics"} <= reported.get(name, set()), name
        assert not differing or name in reported


@pytest.mark.timeout(0 if "MACHINE_STEPS" in os.environ else 180)
@pytest.mark.parametrize("build", ["blender", "wheel", "newest"])
def test_no_mix_of_calls_leaves_a_half_done_edit(request, build):
    blender, tally = request.getfixturevalue(build), {}
    options = settings(
        max_examples=3,
        stateful_step_count=40,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    runs = 0
    while sum(tally.values()) < STEPS:
        runs += 1
        run_state_machine_as_test(seed(FIRST_SEED + runs)(lambda: Machine(blender, tally)), settings=options)
        print(build, sum(tally.values()), "steps:", tally, flush=True)
    assert {"edit", "failure", "dry run", "cancelled", "artist", "undo", "ctrl+z on ours"} <= set(tally)
