"""Runs in Blender. Changes every writable property of every data-block, and notes those that a diff does not see.

It finds the properties by its own walk, and skips only those that the adapter leaves out with a reason.
"""

import contextlib

import bpy

from sceneport_agent.changes.delta import Delta
from sceneport_agent.changes.tracker import Tracker
from sceneport_agent.hosts.blender.changes import coverage
from sceneport_agent.hosts.blender.changes.watcher import BlenderWatcher
from sceneport_agent.hosts.blender.data.index import KINDS, LISTS_LEFT_OUT, is_incidental
from sceneport_agent.hosts.interfaces.watcher import Depth

# Setting these frees or replaces what the sweep is standing on, or sets off work that has no end.
NOT_SET = {"Object.data", "Image.source", "FluidModifier.fluid_type", "RenderSettings.engine", "ID.asset_data"}
BACK_TO_OWNER = {"rna_type", "id_data", "node", "parent", "child", "bone", "user", "next_node", "prev_node"}
REFUSALS = (TypeError, ValueError, AttributeError, RuntimeError)


def sweep(build, with_factory_scene=False, undo_each=False):
    done = set() if with_factory_scene else set(places_by_label())
    build()
    for _, _, block in blocks():
        block.use_fake_user = not isinstance(block, bpy.types.Key)  # so that an undo keeps it
    watcher = BlenderWatcher()
    run = Sweep(watcher, Tracker(watcher))
    try:
        run.run([(label, *place) for label, place in places_by_label().items() if label not in done], undo_each)
    finally:
        watcher.stop()
        watcher.notifications.stop()
    return {"changed": run.changed, "unseen": run.unseen, "not_undone": run.not_undone}


class Sweep:
    def __init__(self, watcher, tracker):
        self.watcher, self.tracker = watcher, tracker
        self.changed, self.unseen, self.not_undone = [], [], []

    def run(self, places, undo_each):
        self.tracker.catch_up(Depth.THOROUGH)
        for batch in ([place] for place in places) if undo_each else [places]:
            self.change_and_undo(batch)

    def change_and_undo(self, places):
        bpy.ops.ed.undo_push()
        revision = self.tracker.current_revision()
        for place in sorted(places, key=lambda place: place[-1] in ("name", "type")):  # these move other things
            self.change(*place)
        bpy.ops.ed.undo_push()
        bpy.ops.ed.undo()
        self.tracker.catch_up(Depth.THOROUGH)
        left = Delta()
        for entry in self.tracker.entries_since(revision):
            left.extend(entry.delta)
        if left:
            changes = left.describe()
            self.not_undone += [*changes["created"], *changes["deleted"], *changes["modified"], *changes["other"]]

    def change(self, label, listing, name, steps, identifier):
        try:
            block = owner = getattr(bpy.data, listing)[name]
            for step in steps:
                owner = owner[step] if isinstance(step, int) else getattr(owner, step)
            prop = owner.bl_rna.properties[identifier]
        except (LookupError, AttributeError, TypeError):  # an earlier change took it away
            return
        old, revision = value_of(owner, prop), self.tracker.revision
        self.watcher.touch(block)
        for value in other_values(prop, old):
            with contextlib.suppress(*REFUSALS):
                setattr(owner, identifier, value)
            if value_of(owner, prop) != old:
                break
        else:
            return
        self.tracker.catch_up(Depth.EXACT)
        self.changed.append(label)
        diffs = [entry.delta.describe() for entry in self.tracker.entries_since(revision)]
        entries = [entry for diff in diffs for entry in (*diff["modified"], *diff["other"], *diff["renamed"])]
        if not any(entry.get("values") or "from" in entry for entry in entries):
            self.unseen.append(label)
        if prop.type in ("ENUM", "POINTER"):  # left as they are, these would hide other properties
            self.watcher.touch(block)
            with contextlib.suppress(*REFUSALS):
                setattr(owner, identifier, old)
            self.tracker.catch_up(Depth.EXACT)


def places_by_label():
    found = {}
    for listing, name, block in blocks():
        for label, steps, identifier in properties(block, (), [block]):
            found.setdefault(label, (listing, name, steps, identifier))
    return found


def blocks():
    left_out = " ".join(LISTS_LEFT_OUT.values()).split()
    for listing in sorted(bpy.data.bl_rna.properties, key=lambda each: each.identifier):
        if listing.type == "COLLECTION" and listing.identifier not in left_out:
            for block in getattr(bpy.data, listing.identifier):
                if not is_incidental(KINDS[listing.identifier], block.name, block):
                    yield listing.identifier, block.name, block


def properties(struct, steps, above):
    """Each writable property as `Type.name`, with the steps that lead to its struct."""
    types = coverage.type_names(struct.bl_rna)
    for prop in struct.bl_rna.properties:
        name = prop.identifier
        label = f"{declaring_type(struct.bl_rna, name)}.{name}"
        applies = coverage.READ_ONLY_WHEN.get(types[1], {}).get(name, lambda _: True)
        if coverage.is_left_out(types, name) or label in NOT_SET or not applies(struct):
            continue
        if "pose_markers" in steps and name == "camera":  # Blender takes the action for a scene, and crashes
            continue
        if not prop.is_readonly and prop.type != "COLLECTION":
            yield label, steps, name
        if name in BACK_TO_OWNER or prop.type not in ("POINTER", "COLLECTION"):
            continue
        held = getattr(struct, name)
        parts = [((name,), held)] if prop.type == "POINTER" else [((name, at), each) for at, each in few_of(held)]
        for more, part in parts:
            is_elsewhere = isinstance(part, bpy.types.ID) and not part.is_embedded_data
            if part is not None and not is_elsewhere and part not in above:
                yield from properties(part, (*steps, *more), [*above, part])


def few_of(items):
    """Without the attributes that hold the selection, whose names start with a dot."""
    return [(at, each) for at, each in list(enumerate(items))[:40] if not getattr(each, "name", "").startswith(".")]


def declaring_type(struct_type, name):
    while struct_type.base and name in struct_type.base.properties:
        struct_type = struct_type.base
    return struct_type.identifier


def value_of(owner, prop):
    value = getattr(owner, prop.identifier)
    if getattr(prop, "is_array", False):
        return [each if isinstance(each, (int, float)) else list(each) for each in value]
    return value


def other_values(prop, old):
    if isinstance(old, list):
        for first in other_values(prop, old[0]) if old else ():
            yield [first, *old[1:]]
    elif prop.type == "BOOLEAN":
        yield not old
    elif prop.type in ("INT", "FLOAT"):
        step = 1 if prop.type == "INT" else 0.125
        yield from (old + step, old - step, type(old)(1))
    elif prop.type == "STRING":
        yield old + (b"x" if isinstance(old, bytes) else "x")
    elif prop.type == "ENUM":
        names = [each.identifier for each in prop.enum_items]
        yield from (old ^ {name} for name in names) if prop.is_enum_flag else (name for name in names if name != old)
    else:
        kind = getattr(bpy.types, prop.fixed_type.identifier, ())
        yield from [block for _, _, block in blocks() if isinstance(block, kind) and block != old][:3]
        yield None
