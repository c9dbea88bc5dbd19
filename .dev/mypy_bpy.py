"""A mypy plugin that corrects the published `bpy` stubs where they would reject ordinary, working Blender code.

The stubs are generated from Blender's API reference, which says less than a type checker needs. With this plugin:

- A pointer counts as set, unless its name is in `OFTEN_NONE`. The stubs let nearly all be None, even `context.scene`.
- `Object.data` and `bl_rna` are `Any`, since their class follows from a `type` string that mypy cannot read.
- An enum takes any `str`. A value that is spelt out in a call or a comparison is still checked.
- A collection's `values()` and `get()` give its items, and an operator's `poll()` needs no argument.
- Vectors, matrices, rotations and colours can be iterated and measured with `len`.

A misspelt attribute, function or argument is still an error. When mypy refuses code that works in Blender:

- A member of a subclass, such as a bevel modifier's `width`: narrow with `isinstance`, or annotate the variable `Any`.
- A member that Blender 4.5, the stubs' version, lacks: test for it with `hasattr`, which mypy understands.
- A mistake in the stubs: `# type: ignore[code]` on that line, or a correction here if it keeps coming up.
"""

from __future__ import annotations

from collections.abc import Callable

from mypy.maptype import map_instance_to_supertype
from mypy.nodes import ARG_OPT, MDEF, StrExpr, SymbolTableNode, Var
from mypy.plugin import AttributeContext, ClassDefContext, FunctionSigContext, MethodContext, MethodSigContext, Plugin
from mypy.types import (
    AnyType,
    CallableType,
    Instance,
    LiteralType,
    NoneType,
    Type,
    TypeOfAny,
    UnionType,
    flatten_nested_unions,
    get_proper_type,
    get_proper_types,
)

# Pointers that are empty in everyday scenes. Code must test these before it follows them.
OFTEN_NONE = {
    *("action", "active", "active_material", "active_object", "animation_data", "camera", "image"),
    *("instance_collection", "material", "node_group", "node_tree", "override_library", "parent", "pose"),
    *("shape_keys", "world"),
}

_NEVER_NONE = {f"bpy.types.Context.{name}" for name in ("preferences", "scene", "view_layer", "window_manager")}
_STUBS = ("bpy.", "bmesh.")
_COLLECTION = "bpy.types.bpy_prop_collection"
_SEQUENCES = {f"mathutils.{name}" for name in ("Color", "Euler", "Matrix", "Quaternion", "Vector")}
_ANY = AnyType(TypeOfAny.special_form)


class BpyPlugin(Plugin):
    def get_attribute_hook(self, fullname: str) -> Callable[[AttributeContext], Type] | None:
        if not fullname.startswith(_STUBS):
            return None
        if fullname == "bpy.types.Object.data" or fullname.endswith(".bl_rna"):
            return lambda _: _ANY
        return lambda context: _attribute(context, fullname)

    def get_class_attribute_hook(self, fullname: str) -> Callable[[AttributeContext], Type] | None:
        return (lambda _: _ANY) if fullname.startswith(_STUBS) and fullname.endswith(".bl_rna") else None

    def get_method_hook(self, fullname: str) -> Callable[[MethodContext], Type] | None:
        name = fullname.rpartition(".")[2]
        if fullname.startswith(_STUBS) and name in ("values", "get"):
            return lambda context: _items(context, name)
        return None

    def get_function_signature_hook(self, fullname: str) -> Callable[[FunctionSigContext], CallableType] | None:
        return _with_computed_enums if fullname.startswith(_STUBS) else None

    def get_method_signature_hook(self, fullname: str) -> Callable[[MethodSigContext], CallableType] | None:
        if fullname.startswith("bpy.ops.") and fullname.endswith(".poll"):
            return _with_optional_arguments
        return _with_computed_enums if fullname.startswith(_STUBS) else None

    def get_customize_class_mro_hook(self, fullname: str) -> Callable[[ClassDefContext], None] | None:
        return _make_iterable if fullname in _SEQUENCES else None


def _attribute(context: AttributeContext, fullname: str) -> Type:
    declared = context.default_attr_type
    if context.is_lvalue:
        return _with_any_string(declared)
    options = get_proper_types(flatten_nested_unions([declared]))
    present = [each for each in options if not isinstance(each, NoneType)]
    if fullname.rpartition(".")[2] in OFTEN_NONE or len(present) in (0, len(options)):
        return declared
    if fullname in _NEVER_NONE:
        return UnionType.make_union(present)
    # Any in place of None, as typeshed does it. Without it mypy would skip the code under `is None` as unreachable.
    return UnionType([*present, _ANY])


def _items(context: MethodContext, method: str) -> Type:
    owner = get_proper_type(context.type)
    if not isinstance(owner, Instance) or not owner.type.has_base(_COLLECTION):
        return context.default_return_type
    collection = next(base for base in owner.type.mro if base.fullname == _COLLECTION)
    [item] = map_instance_to_supertype(owner, collection).args
    if method == "values":
        return context.api.named_generic_type("builtins.list", [item])
    return UnionType([item, *(context.arg_types[1] or [NoneType()])])


def _with_computed_enums(context: FunctionSigContext | MethodSigContext) -> CallableType:
    signature = context.default_signature
    types = [
        declared if all(isinstance(each, StrExpr) for each in given) else _with_any_string(declared)
        for declared, given in zip(signature.arg_types, context.args, strict=True)
    ]
    return signature.copy_modified(arg_types=types)


def _with_optional_arguments(context: MethodSigContext) -> CallableType:
    signature = context.default_signature
    return signature.copy_modified(
        arg_kinds=[ARG_OPT if kind.is_positional() else kind for kind in signature.arg_kinds]
    )


def _with_any_string(declared: Type) -> Type:
    options = get_proper_types(flatten_nested_unions([declared]))
    literal = next((each for each in options if isinstance(each, LiteralType) and isinstance(each.value, str)), None)
    if literal is None:
        return declared
    return UnionType([literal.fallback, *(each for each in options if not isinstance(each, LiteralType))])


def _make_iterable(context: ClassDefContext) -> None:
    declared = {getattr(each, "name", None) for each in context.cls.defs.body}
    for name in {"__iter__", "__len__"} - declared:
        member = Var(name, _ANY)
        member.info, member._fullname = context.cls.info, f"{context.cls.fullname}.{name}"
        context.cls.info.names[name] = SymbolTableNode(MDEF, member, plugin_generated=True)


def plugin(version: str) -> type[Plugin]:
    return BpyPlugin
