"""The scene behind the Maya double: nodes by UUID, connections, a selection."""

import copy
import re
import uuid
from types import SimpleNamespace

import strict

VECTORS = {"translate": "XYZ", "rotate": "XYZ", "scale": "XYZ", "color": "RGB", "baseColor": "RGB", "outColor": "RGB"}
LENS = {"focalLength": 35.0, "horizontalFilmAperture": 1.417, "orthographic": False, "orthographicWidth": 30.0}
DEFAULTS = {
    "transform": {"translate": (0.0,) * 3, "rotate": (0.0,) * 3, "scale": (1.0,) * 3, "visibility": True},
    "mesh": {"castsShadows": True, "boundingBoxMin": (0.0,) * 3, "boundingBoxMax": (0.0,) * 3},
    "imagePlane": {"imageName": ""},
    "aiSkyDomeLight": {"intensity": 1.0},
    "mayaUsdProxyShape": {"filePath": ""},
    "unknown": {},
    "network": {},
    "pointConstraint": {},
    "camera": {**LENS, "renderable": False},
    "pointLight": {"intensity": 1.0, "color": (1.0,) * 3},
    "lambert": {"color": (0.5,) * 3, "outColor": (0.0,) * 3},
    "standardSurface": {"baseColor": (0.8,) * 3, "outColor": (0.0,) * 3},
    "file": {"fileTextureName": "", "outColor": (0.0,) * 3},
    "script": {"before": "", "b": "", "st": 0},
    "renderGlobals": {"currentRenderer": "arnold", "imageFilePrefix": None, "imageFormat": 7, "preMel": ""},
    "resolution": {"width": 960, "height": 540},
    "polyCreator": {"width": 1.0},
    **{name: {} for name in ("shadingEngine", "objectSet", "time", "animCurveTU", "animCurveUU", "reference")},
}
SHAPES = ("mesh", "camera", "pointLight", "imagePlane", "aiSkyDomeLight", "mayaUsdProxyShape")
GEOMETRY = ("mesh", "aiSkyDomeLight")  # Concubine/maya-mcp measured that `ls -geometry` lists the dome
NOT_KEYABLE = ("castsShadows", "boundingBoxMin", "boundingBoxMax", "height", "imageFormat")  # likely
FAMILIES = {"surfaceShape": ("mesh",), "objectSet": ("objectSet", "shadingEngine")}

IDLE_ENTRY = "selectionMaskResetAll"

state = {}
session = SimpleNamespace(path="", frame=1.0, angle="deg", prompt=True, camera="persp", rename_to_save=False)
vars(session).update(unit="cm", loaded_with_errors=False, project=None, saved_by="2022", auto_key=False)
vars(session).update(playing=False, idle_queue=[], deferred=[], options={}, unreadable=[])
callbacks = {}  # by id: the subject, and the function


def fire(subject, *arguments):
    for wanted, function in list(callbacks.values()):
        if wanted == subject:
            function(*arguments)


def _tell(before):
    def outline(found):
        return {key: (node.name, node.parent) for key, node in found["nodes"].items()}

    if outline(before) != outline(state):
        fire("node_list", None, None)
    rewired = {end[0] for wire in set(before["wires"]) ^ set(state["wires"]) for end in wire}
    for key, node in list(state["nodes"].items()):
        old = before["nodes"].get(key, node)
        if node.keys != old.keys:  # likely: MAnimMessage tells of a curve's keys, and no attribute message does
            fire("curves", [key], None)
        elif node != old or key in rewired:
            fire(key, 8, None, None, None)


def reset_selection_mask():
    """Maya 2027 records this at its next idle after the selection changed (Concubine/maya-mcp, session.py)."""
    if history.enabled and not history.groups and [label for label, _ in history.done[-1:]] != [IDLE_ENTRY]:
        history.done.append((IDLE_ENTRY, copy.deepcopy(state)))
        history.undone.clear()


def undo_until_it_shows():
    """As an artist does, whose first Undo may go to an entry that changes nothing."""
    while history.done[-1][0] == IDLE_ENTRY:
        history.step(history.done, history.undone)
    history.step(history.done, history.undone)


def evaluate():
    """Keys and constraints overwrite what was set by hand."""
    for source, (key, attribute) in state["wires"]:
        curve = state["nodes"][source[0]]
        if curve.type == "animCurveTU":
            node, name, part = place(f"{path(state['nodes'][key])}.{attribute}")
            old, value = node.values[name], curve_value(curve)
            node.values[name] = value if part is None else (*old[:part], value, *old[part + 1 :])


def curve_value(curve):
    return curve.keys[min(curve.keys, key=lambda at: abs(at - session.frame))]


history = strict.History(state, _tell)


def new():
    state.clear()
    history.load({"nodes": {}, "wires": [], "selection": [], "namespaces": []})
    session.path = ""
    for kind, name in (
        ("time", "time1"),
        ("renderGlobals", "defaultRenderGlobals"),
        ("resolution", "defaultResolution"),
    ):
        add(kind, name)
    add("reference", "sharedReferenceNode")
    connect(add("lambert", "lambert1"), "outColor", add("shadingEngine", "initialShadingGroup"), "surfaceShader")
    add("camera", "perspShape", add("transform", "persp")).values["renderable"] = True


def add(kind, name, parent=None):
    node = SimpleNamespace(key=str(uuid.uuid4()).upper(), type=kind, name="", parent=parent and parent.key, custom=[])
    vars(node).update(
        values=dict(DEFAULTS[kind]), keys={}, points=[], faces=0, reference=None, locked=[], uuid=node.key
    )
    state["nodes"][node.key] = node
    give_name(node, name)
    return node


def give_name(node, name):
    """A name that is taken silently becomes another."""
    rivals = [
        each
        for each in every()
        if each is not node and (each.parent == node.parent or not (is_dag(each) and is_dag(node)))
    ]
    while name in [each.name for each in rivals]:
        stem, number = re.fullmatch(r"(.*?)(\d*)", name).groups()
        name = f"{stem}{int(number or 0) + 1}"
    node.name = name


def connect(source, output, target, attribute):
    state["wires"].append(((source.key, output), (target.key, attribute)))


def centimetres():
    return {"cm": 1.0, "m": 100.0}[session.unit]


def every():
    return list(state["nodes"].values())


def is_dag(node):
    return node.type in ("transform", *SHAPES)


def is_a(node, kind):
    return node.type in FAMILIES.get(kind, (kind,))


def above(node):
    return state["nodes"].get(node.parent)


def below(node):
    return [each for each in every() if each.parent == node.key]


def family(node):
    return [node, *(member for child in below(node) for member in family(child))]


def path(node):
    """A transform under a shape is in its underworld, as an image plane is: `|cam|camShape->|imagePlane1` (pymel)."""
    arrow = "->" if node.parent and above(node).type in SHAPES else ""
    return f"{path(above(node)) if node.parent else ''}{arrow}|{node.name}" if is_dag(node) else node.name


def short(node):
    return node.name if len(matches(node.name)) == 1 else path(node)


def matches(name, recursive=False):
    name = re.split("[.,]", name)[0].lstrip(":")
    ends = (f"|{name}", f":{name}") if recursive else (f"|{name}",)
    return [each for each in every() if name in (each.uuid, path(each)) or path(each).endswith(ends)]


def part_of(name):
    """A component such as `.vtx[0]`, or a USD prim such as `,/World`."""
    return "".join(re.split("([.,])", name, maxsplit=1)[1:])


def one(name):
    found = matches(name)
    if len(found) != 1:
        raise ValueError(f"{'More than one object' if found else 'No object'} matches name: {name}")
    return found[0]


def listed(args):
    return [name for each in args for name in ([each] if isinstance(each, str) else each)]


def subjects(args):
    """With no names, commands act on the selection."""
    return [one(name) for name in listed(args)] or [state["nodes"][key] for key, _ in state["selection"]]


def world(node):
    own = node.values.get("translate", (0, 0, 0))
    return tuple(a + b for a, b in zip(own, world(above(node)))) if node.parent else own


def place(plug):
    """The node, the attribute, and the part of it."""
    name, _, attribute = plug.partition(".")
    node = one(name)
    if node.name in session.unreadable:
        raise RuntimeError(f"The value of {plug} could not be retrieved.")
    if attribute in node.values:
        return node, attribute, None
    if attribute[:-1] in node.values and attribute[-1] in VECTORS.get(attribute[:-1], ""):
        return node, attribute[:-1], VECTORS[attribute[:-1]].index(attribute[-1])
    raise ValueError(f"No object matches name: {plug}")


def remove(node):
    gone = {each.key for each in family(node)}
    feeders = {source[0] for source, target in state["wires"] if target[0] in gone}
    gone |= {key for key in feeders if state["nodes"][key].type in ("polyCreator", "animCurveTU")}
    state["nodes"] = {key: each for key, each in state["nodes"].items() if key not in gone}
    state["wires"] = [wire for wire in state["wires"] if not gone & {wire[0][0], wire[1][0]}]
    state["selection"] = [each for each in state["selection"] if each[0] not in gone]
