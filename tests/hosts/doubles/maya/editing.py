"""The part of maya.cmds that edits the scene. Whatever is made or moved becomes the selection."""

import copy
import functools
import itertools

import strict

from maya import scene


def _undoable(command):
    @functools.wraps(command)
    def run(*args, **flags):
        selected = list(scene.state["selection"])
        with scene.history.editing(command.__name__, modifies=command.__name__ != "select"):
            result = command(*args, **flags)
        if strict.windowed and selected != scene.state["selection"]:
            strict.post(scene.reset_selection_mask)
        return result

    return run


def _made(node):
    scene.state["selection"] = [(node.key, "")]
    return scene.short(node)


def _primitive(command, stem):
    def make(name=None, constructionHistory=True, width=1, radius=None, **flags):
        transform = scene.add("transform", name or f"{stem}1")
        shape, reach = scene.add("mesh", f"{transform.name}Shape", transform), radius or width / 2
        shape.points, shape.faces = list(itertools.product((-reach, reach), repeat=3)), 6
        scene.connect(shape, "instObjGroups", scene.one("initialShadingGroup"), "dagSetMembers")
        makers = [scene.add("polyCreator", f"{command}1")] if constructionHistory else []
        for maker in makers:
            scene.connect(maker, "output", shape, "inMesh")
        return [_made(transform), *(each.name for each in makers)]

    make.__name__ = command
    globals()[command] = _undoable(make)


for _stem in ("Cube", "Sphere", "Cylinder", "Cone", "Plane"):
    _primitive(f"poly{_stem}", f"p{_stem}")


@_undoable
def createNode(kind, name=None, skipSelect=False):
    if skipSelect:
        return scene.add(kind, (name or f"{kind}1").lstrip(":")).name
    holder = scene.add("transform", f"{kind}1") if kind in scene.SHAPES else None
    return _made(scene.add(kind, name or f"{kind}{'Shape' * bool(holder)}1", holder))


@_undoable
def shadingNode(kind, **flags):
    return createNode(kind, flags.get("name"))


@_undoable
def camera(*args, query=False, **flags):
    if query:
        return scene.one(args[0]).name == "perspShape"
    shape = scene.one(createNode("camera"))
    shape.values.update({flag: value for flag, value in flags.items() if flag in scene.LENS})
    return [_made(scene.above(shape)), shape.name]


@_undoable
def select(*args, clear=False, **flags):
    names = [] if clear else scene.listed(args)
    scene.state["selection"] = [(scene.one(name).key, scene.part_of(name)) for name in names]


@_undoable
def delete(*args):
    for node in scene.subjects(args):
        if node.name not in ("persp", "lambert1"):  # for these Maya only warns
            scene.remove(node)


@_undoable
def rename(old, new):
    node, space = scene.one(old), new.lstrip(":").rpartition(":")[0]
    if node.reference or (space and space not in scene.state["namespaces"]) or not new.replace(":", "").isidentifier():
        raise RuntimeError(f"Cannot rename {old} to {new}.")
    scene.give_name(node, new.lstrip(":"))
    return scene.short(node)


@_undoable
def namespace(exists=None, addNamespace=None, parent=None):
    if addNamespace:
        scene.state["namespaces"].append(addNamespace.lstrip(":"))
    return (exists or "").lstrip(":") in scene.state["namespaces"]


@_undoable
def parent(name, new=None, world=False, relative=False):
    node = scene.one(name)
    before, node.parent = scene.world(node), None if world else scene.one(new).key
    if not relative and "translate" not in node.locked:
        node.values["translate"] = tuple(
            own + a - b for own, a, b in zip(node.values["translate"], before, scene.world(node))
        )
    scene.give_name(node, node.name)
    return [_made(node)]


@_undoable
def duplicate(name, returnRootsOnly):
    def copy_of(node, holder):
        made = scene.add(node.type, node.name, holder)
        vars(made).update(copy.deepcopy({key: getattr(node, key) for key in ("values", "custom", "points", "faces")}))
        for source, target in list(scene.state["wires"]):
            if source == (node.key, "instObjGroups"):
                scene.connect(made, source[1], scene.state["nodes"][target[0]], target[1])
        for child in scene.below(node):
            copy_of(child, made)
        return made

    return [_made(copy_of(scene.one(name), scene.above(scene.one(name))))]


@_undoable
def setAttr(plug, *values, type=None, lock=False):
    node, attribute, part = scene.place(plug)
    if lock:
        return node.locked.append(attribute)
    old = node.values[attribute]
    size = len(old) if isinstance(old, tuple) and part is None else 1
    if attribute in node.locked or len(values) != size or isinstance(values[0], str) != (type == "string"):
        raise RuntimeError(f"setAttr: Cannot set {plug}.")
    if part is not None:
        values = (*old[:part], values[0], *old[part + 1 :])
    node.values[attribute] = tuple(map(float, values)) if isinstance(old, tuple) else values[0]
    return None


@_undoable
def addAttr(name, longName, dataType=None, **flags):
    scene.one(name).values[longName] = None if dataType else 0
    scene.one(name).custom.append(longName)


@_undoable
def connectAttr(source, target):
    scene.connect(scene.one(source), source.partition(".")[2], scene.one(target), target.partition(".")[2])


@_undoable
def setKeyframe(name, attribute, time, value):
    node = scene.one(name)
    if not any(target == (node.key, attribute) for _, target in scene.state["wires"]):
        scene.connect(scene.add("animCurveTU", f"{node.name}_{attribute}"), "output", node, attribute)
    curve = next(source[0] for source, target in scene.state["wires"] if target == (node.key, attribute))
    scene.state["nodes"][curve].keys[time] = value
    return 1


@_undoable
def xform(name, query=False, matrix=None, translation=None, **flags):
    node = scene.one(name)
    if ".vtx[0]" in name:
        [shape] = scene.below(node)
        shape.points = [tuple(translation), *shape.points[1:]]
        return None
    if query:
        internal = [each * scene.centimetres() for each in scene.world(node)]
        return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *internal, 1] if matrix else list(scene.world(node))
    node.values["translate"] = tuple(translation or matrix[12:15])
    return None


@_undoable
def sets(*args, query=False, forceElement=None, name="set1", renderable=False, empty=False, **flags):
    wires = scene.state["wires"]
    if query:
        inside = [source[0] for source, target in wires if target == (scene.one(args[0]).key, "dagSetMembers")]
        return [scene.short(scene.state["nodes"][key]) for key in inside] or None
    members = [] if empty else scene.subjects(args)
    holder = (
        scene.one(forceElement) if forceElement else scene.add("shadingEngine" if renderable else "objectSet", name)
    )
    for node in members:
        wires[:] = [wire for wire in wires if wire[0] != (node.key, "instObjGroups")]
        scene.connect(node, "instObjGroups", holder, "dagSetMembers")
    return holder.name
