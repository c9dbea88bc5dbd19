"""Node types by any of their names: the host's own, the label in its menus, or what another release calls them."""

from __future__ import annotations

import functools
import re
import unicodedata
from typing import Any, Iterator, Mapping, NamedTuple

import bpy

from ....access import needs_code
from ....errors import SceneportError, suggest
from . import trees

FAMILY = re.compile(r"(Shader|Geometry|Function|Compositor|Texture)?Node")
# The families of node that each tree takes, its own first. It takes only some nodes of the later ones.
_FAMILIES = {
    trees.SHADER: ("ShaderNode", "Node", "FunctionNode", "GeometryNode"),
    trees.GEOMETRY: ("GeometryNode", "Node", "FunctionNode", "ShaderNode"),
    trees.COMPOSITOR: ("CompositorNode", "Node", "ShaderNode", "FunctionNode", "GeometryNode"),
    "TextureNodeTree": ("TextureNode", "Node"),
}


class NodeType(NamedTuple):
    identifier: str
    settings: Mapping[str, Any] = {}  # what makes it the node that was asked for


_COLOR_MIX = (NodeType("ShaderNodeMix", {"data_type": "RGBA"}), "ShaderNodeMixRGB", "CompositorNodeMixRGB")
# Names, and the types to try for them. Labels that some release changed are here, so that all releases know them.
_OTHER_NAMES: dict[tuple[str, ...], tuple[str | NodeType, ...]] = {
    ("mix rgb", "mix color"): _COLOR_MIX,
    ("mix",): ("ShaderNodeMix", *_COLOR_MIX[1:]),
    ("color ramp", "ramp"): ("ShaderNodeValToRGB", "CompositorNodeValToRGB"),
    ("composite",): ("CompositorNodeComposite", "NodeGroupOutput"),
    ("glossy", "glossy bsdf", "bsdf glossy"): ("ShaderNodeBsdfGlossy", "ShaderNodeBsdfAnisotropic"),
    ("sheen", "sheen bsdf", "bsdf sheen", "velvet", "bsdf velvet"): ("ShaderNodeBsdfSheen", "ShaderNodeBsdfVelvet"),
    ("musgrave", "musgrave texture", "tex musgrave"): ("ShaderNodeTexMusgrave", "ShaderNodeTexNoise"),
    ("separate rgb", "separate color"): (
        *("ShaderNodeSeparateColor", "FunctionNodeSeparateColor", "CompositorNodeSeparateColor"),
        "ShaderNodeSeparateRGB",
    ),
    ("combine rgb", "combine color"): (
        *("ShaderNodeCombineColor", "FunctionNodeCombineColor", "CompositorNodeCombineColor"),
        "ShaderNodeCombineRGB",
    ),
    ("rgb", "color"): ("ShaderNodeRGB", "CompositorNodeRGB", "FunctionNodeInputColor"),
    ("invert color",): ("ShaderNodeInvert", "CompositorNodeInvert"),
    ("brightness contrast",): ("ShaderNodeBrightContrast", "CompositorNodeBrightContrast"),
    ("hue saturation", "hsv"): ("ShaderNodeHueSaturation", "CompositorNodeHueSat"),
    ("texture coordinates",): ("ShaderNodeTexCoord",),
    ("transform geometry",): ("GeometryNodeTransform",),
    ("evaluate at index",): ("GeometryNodeFieldAtIndex",),
    ("evaluate on domain", "interpolate domain"): ("GeometryNodeFieldOnDomain",),
    ("distribute points",): ("GeometryNodeDistributePointsOnFaces",),
    ("join",): ("GeometryNodeJoinGeometry",),
    ("random",): ("FunctionNodeRandomValue",),
    ("node group",): ("ShaderNodeGroup", "GeometryNodeGroup", "CompositorNodeGroup"),
}
# No rollback takes back what these do, when the graph is next evaluated or rendered.
_DENIED = {
    "ShaderNodeScript": ("runs code", "Build it from other nodes, or use a script."),
    "CompositorNodeOutputFile": ("writes files at each render", "Use render, or a script."),
    "GeometryNodeImport": ("reads any file that its graph names", "Use import_file and an Object Info node."),
}


def letters(text: str) -> str:
    """What is left of a name when letter case, accents, spaces and punctuation do not count."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text)).casefold()


def registered() -> Iterator[Any]:
    for name in dir(bpy.types):
        found = getattr(bpy.types, name) if "Node" in name else None
        if isinstance(found, type) and issubclass(found, bpy.types.Node) and found.is_registered_node_type():
            yield found


def family_of(identifier: str) -> str:
    match = FAMILY.match(identifier)
    return match[0] if match else ""


def candidates(text: str, tree_type: str | None = None) -> list[NodeType]:
    """The types that the text may mean, the likeliest first. Only trying one shows whether a tree takes it."""
    wanted = letters(text.replace("bpy.types.", ""))  # as search_dcc_api names it
    # A type that this release or this tree lacks may live on in another family, as the compositor's Math does.
    bare = re.sub(r"^(shader|geometry|function|compositor)node", "", wanted)
    found = [*_by_spelling().get(wanted, ()), *((rank + 1, each) for rank, each in _by_spelling().get(bare, ()))]
    families = _FAMILIES.get(tree_type or "")
    if families:
        found = [(rank, each) for rank, each in found if family_of(each.identifier) in families]
        found.sort(key=lambda pair: (pair[0] > 0, families.index(family_of(pair[1].identifier)), pair[0]))
    distinct: dict[str, NodeType] = {}
    for _, each in found:
        distinct.setdefault(each.identifier, each)
    of_add_on = not distinct and bpy.types.Node.bl_rna_get_subclass_py(text, None)
    return [NodeType(text)] if of_add_on else list(distinct.values())


def add(tree: Any, text: str) -> Any:
    """A new node of the type that the text names."""
    for each in candidates(text, tree.bl_idname):
        require_allowed(each.identifier)
        try:
            node = tree.nodes.new(each.identifier)
        except RuntimeError:
            continue
        for name, value in each.settings.items():
            setattr(node, name, value)
        return node
    raise unknown(text, tree.bl_idname)


def unknown(text: str, tree_type: str | None = None) -> SceneportError:
    families = _FAMILIES.get(tree_type or "", ("",))
    labels = {each.bl_rna.name for each in registered() if each.bl_rna.identifier.startswith(families)}
    near = suggest(text, sorted(label for label in labels if letters(label) != letters(text)))
    where = f"a {trees.TITLES[tree_type]} graph of " if tree_type in trees.TITLES else ""
    hint = f"{near if near.startswith('Did') else ''} search_dcc_api finds node types and their sockets."
    return SceneportError("invalid_argument", f"There is no node type '{text}' in {where}this Blender.", hint.strip())


def denial(identifier: str) -> tuple[str, str] | None:
    """Why edit_scene does not make or change such a node, and what to do instead."""
    return next((texts for start, texts in _DENIED.items() if identifier.startswith(start)), None)


def require_allowed(identifier: str) -> None:
    denied = denial(identifier)
    if denied:
        raise needs_code(f"{identifier} {denied[0]}, so edit_scene leaves it alone.", denied[1])


@functools.lru_cache(maxsize=None)
def _by_spelling() -> dict[str, list[tuple[int, NodeType]]]:
    """Each with a rank: 0 for the host's own name, and higher for looser spellings."""
    labels = {each.bl_rna.identifier: each.bl_rna.name for each in registered()}
    spelt = [(name, 0, NodeType(name)) for name in labels]
    for names, types in _OTHER_NAMES.items():
        meant = [each if isinstance(each, NodeType) else NodeType(each) for each in types]
        spelt += [(name, 1, each) for name in names for each in meant if each.identifier in labels]
    for name, label in labels.items():
        short_label = re.sub(r" (Texture|BSDF)$", "", label)
        spelt += [
            (text, rank, NodeType(name)) for rank, text in enumerate((label, FAMILY.sub("", name), short_label), 2)
        ]
    found: dict[str, list[tuple[int, NodeType]]] = {}
    for text, rank, each in spelt:
        found.setdefault(letters(text), []).append((rank, each))
    return found
