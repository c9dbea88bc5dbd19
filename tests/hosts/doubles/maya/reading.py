"""The part of maya.cmds that reads the scene."""

from maya import scene


def ls(*args, long=False, type=None, exactType=None, materials=False, geometry=False, recursive=False, **flags):
    if flags.get("orderedSelection") or flags.get("selection"):
        found = [(scene.state["nodes"][key], part) for key, part in scene.state["selection"]]
        found = [each for each in found if flags.get("ufeObjects") or "," not in each[1]]  # USD prims need the flag
    elif scene.listed(args):
        named = [(name, scene.part_of(name)) for name in scene.listed(args)]
        found = [(node, part) for name, part in named for node in scene.matches(name, recursive)]
        if flags.get("dagObjects"):
            found = [(each, "") for node, _ in found for each in scene.family(node)]
    else:  # an empty list too
        found = [(node, "") for node in scene.every()]
    return [
        (scene.path(node) if long else scene.short(node)) + part
        for node, part in found
        if (not type or any(scene.is_a(node, each) for each in scene.listed([type])))
        and exactType in (None, node.type)
        and (not materials or node.type in ("lambert", "standardSurface"))
        and (not geometry or node.type in scene.GEOMETRY)
    ]


def listRelatives(*args, shapes=False, type=None, fullPath=False, **flags):
    found = [each for node in scene.subjects(args) for each in scene.below(node)]
    found = [each for each in found if (each.type in scene.SHAPES or not shapes) and type in (None, each.type)]
    return [scene.path(each) if fullPath else each.name for each in found] or None


def listConnections(names, source=True, destination=True, type=None, plugs=False, connections=False, **flags):
    found = []
    for name in scene.listed([names]):
        key, attribute = scene.one(name).key, name.partition(".")[2]
        ends = [wire[::-1] for wire in scene.state["wires"] if source] + [
            each for each in scene.state["wires"] if destination
        ]
        for near, far in ends:
            other = scene.state["nodes"][far[0]]
            if near[0] == key and attribute in ("", near[1]) and type in (None, other.type):
                found += [f"{name}.{near[1]}"] * connections
                found.append(scene.short(other) + (f".{far[1]}" if plugs else ""))
    return found or None


def listHistory(*args, future=False, pruneDagObjects=False):
    found = scene.subjects(args)
    for node in found:
        wires = [wire if future else wire[::-1] for wire in scene.state["wires"]]
        found += [scene.state["nodes"][far[0]] for near, far in wires if near[0] == node.key]
    return [scene.short(each) for each in found if not (pruneDagObjects and scene.is_dag(each))] or None


def listAttr(name, userDefined=False, scalar=False, keyable=False):
    node = scene.one(name)
    names = [each for each in node.values if each in node.custom or not userDefined]
    names = [each for each in names if not keyable or (each not in scene.NOT_KEYABLE and node.type != "resolution")]
    if scalar:
        names = [
            each + part
            for each in names
            for part in scene.VECTORS.get(each, [""])
            if not isinstance(node.values[each], (str, type(None)))
        ]
    return names or None


def getAttr(plug, settable=False, keyable=False, type=False, expandEnvironmentVariables=False):
    if plug.endswith(".output") and scene.one(plug).keys:
        return scene.curve_value(scene.one(plug))
    node, attribute, part = scene.place(plug)
    value = node.values[attribute]
    if keyable:
        return attribute not in scene.NOT_KEYABLE
    if settable:  # true of a keyed channel too, says the command's manual; likely of a constrained one
        return attribute not in node.locked
    if type:
        return "string" if value is None or isinstance(value, str) else "double"
    return value[part] if part is not None else [value] if isinstance(value, tuple) else value


def attributeQuery(attribute, node, exists=False, listChildren=False):
    if exists:
        return objExists(f"{node}.{attribute}")
    return [attribute + part for part in scene.VECTORS.get(attribute, "")] or None


def objExists(name):
    try:
        return bool(scene.place(name) if "." in name else scene.matches(name))
    except ValueError:
        return False


def nodeType(name):
    return scene.one(name).type


def allNodeTypes():
    return list(scene.DEFAULTS)


def referenceQuery(name, isNodeReferenced=False, filename=False, withoutCopyNumber=False):
    file = scene.one(name).reference
    if filename and not file:
        raise RuntimeError(f"Reference node '{name}' is not associated with a reference file.")
    return file if filename else bool(file)


def polyEvaluate(name, vertex=False, face=False):
    node = scene.one(name)
    return (len(node.points) if vertex else node.faces) or "Nothing counted : no polygonal object is selected."


def exactWorldBoundingBox(*args):
    shapes = [each for node in scene.subjects(args) for each in scene.family(node)]
    axes = list(zip(*([a + b for a, b in zip(point, scene.world(each))] for each in shapes for point in each.points)))
    return [*map(min, axes), *map(max, axes)] or [1e20] * 3 + [-1e20] * 3


def keyframe(subject, query, timeChange=False, floatChange=False, valueChange=False, name=False, time=(-1e9, 1e9)):
    if not isinstance(time, tuple):
        raise TypeError("Invalid arguments for flag 'time'.")
    curves = [each for each in map(scene.one, listHistory(subject)) if each.keys]
    if name:
        return [each.name for each in curves] or None
    found = []
    for curve in curves:
        has_input = floatChange if curve.type == "animCurveUU" else timeChange  # a driven key has no time
        for at, value in sorted(curve.keys.items()):
            found += [at] * has_input + [value] * valueChange if time[0] <= at <= time[-1] else []
    return found or None


def help(name):
    flags = scene.strict.STUBS["maya.cmds"]["names"][name]
    return f"\nSynopsis: {name} [flags]\nFlags:\n" + "".join(
        f"  -x -{each}  Length\n" for each in flags if each.isalpha()
    )
