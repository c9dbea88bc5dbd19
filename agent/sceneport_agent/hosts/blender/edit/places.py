"""Finding the property that a path such as `modifiers["Bevel"].width` names. A path is parsed, never evaluated."""

from __future__ import annotations

import re
from typing import Any, Iterator, NamedTuple, Sequence

import bpy

from ....access import needs_code
from ....errors import SceneportError, suggest
from ..data import rna
from ..data.datablocks import short_name
from . import guards

CUSTOM = "custom."

_STEP = re.compile(
    r"""\.?(?P<word>[^.\[\]"']+)|\[(?P<index>-?\d{1,9})\]|\[(?P<quote>["'])(?P<key>(?:\\.|[^\\])*?)(?P=quote)\]""",
    re.DOTALL,
)
_AXES = {letter: index for letters in ("xyz", "rgba") for index, letter in enumerate(letters)}
_NAMES_COMPARED = 2_000


class Place(NamedTuple):
    """A property of a struct, or one component of it if it is an array. A user's own is named `custom.<key>`."""

    owner: Any
    name: str
    component: int = -1

    @property
    def is_custom(self) -> bool:
        return self.name.startswith(CUSTOM)

    @property
    def custom_key(self) -> str:
        return self.name[len(CUSTOM) :]

    @property
    def local_path(self) -> str:
        """From its owner."""
        return f'["{bpy.utils.escape_identifier(self.custom_key)}"]' if self.is_custom else self.name

    @property
    def data_path(self) -> str | None:
        """From its data-block, as a curve spells it. None where Blender has no path to it."""
        try:
            start = "" if isinstance(self.owner, bpy.types.ID) else self.owner.path_from_id()
        except (ValueError, AttributeError):
            return None
        return f"{start}.{self.name}" if start and not self.is_custom else start + self.local_path

    def read(self) -> Any:
        value = self.owner.get(self.custom_key) if self.is_custom else getattr(self.owner, self.name)
        return value[self.component] if self.component >= 0 else value

    def key(self, frame: float) -> None:
        try:
            self.owner.keyframe_insert(self.local_path, index=self.component, frame=frame)
        except (TypeError, ValueError, RuntimeError) as error:
            cause = (
                f"'{self.name}' of '{label_of(self.owner)}' cannot be keyed: {str(error).rpartition('() ')[2].strip()}"
            )
            hint = "Only numbers, flags and some choices have keys. To change it for all frames, use set."
            if self.is_custom and self.read() is None:
                hint = "Give it a value, which makes the property."
            raise SceneportError("invalid_argument", cause, hint) from None


class _Step(NamedTuple):
    key: str | int
    in_brackets: bool
    start: int  # in the path


def resolve(roots: Sequence[Any], path: str, also_known: Sequence[str] = ()) -> Place:
    """The path starts at the first root that has its first step. `also_known` are names for a hint on that step."""
    steps = list(_steps(path))
    owner = next((root for root in roots if str(steps[0].key) in root.bl_rna.properties), roots[0])
    for number, step in enumerate(steps):
        rest = steps[number + 1 :]
        is_property = not step.in_brackets and step.key in _properties(owner)
        if is_property:
            name = str(step.key)
            guards.require_safe_path(name)
            if not rest or getattr(_properties(owner)[name], "is_array", False):
                return Place(owner, name, _component(owner, name, rest, path))
            owner = _inside(owner, name, path[: rest[0].start])
        elif isinstance(owner, bpy.types.bpy_prop_collection):
            owner = _member(owner, step.key, path[: step.start])
        elif step.key == "custom" and rest and not rest[0].in_brackets:
            return Place(owner, CUSTOM + path[rest[0].start + 1 :])
        elif step.in_brackets and isinstance(step.key, str) and not rest:
            return Place(owner, CUSTOM + step.key)
        elif number:
            hint = suggest(str(step.key), _names_in(owner))
            raise SceneportError("not_found", f"'{path[: step.start]}' has no attribute '{step.key}'.", hint)
        else:
            raise _unknown(roots, str(step.key), also_known)
    hint = f"Add one of its attributes. {suggest('', _names_in(owner))}"
    raise SceneportError("invalid_argument", f"'{path}' is a whole item, not an attribute.", hint)


def _steps(path: str) -> Iterator[_Step]:
    start = 0
    while start < len(path) or not start:
        match = _STEP.match(path, start)
        if match is None:
            hint = 'Use names, dots and [keys], as in modifiers["Bevel"].width or location[2].'
            raise SceneportError("invalid_argument", f"'{path}' is not a path, from '{path[start:]}' on.", hint)
        if match["word"]:
            yield _Step(match["word"], False, start)
        else:
            yield _Step(int(match["index"]) if match["index"] else re.sub(r"\\(.)", r"\1", match["key"]), True, start)
        start = match.end()


def _properties(owner: Any) -> Any:
    """A list can have properties too, such as `active`."""
    return owner.bl_rna.properties if hasattr(owner, "bl_rna") else {}


def _inside(owner: Any, name: str, path: str) -> Any:
    if rna.is_private(owner, name):
        raise needs_code(f"'{path}' is not scene data.", "Use a script.")
    if _properties(owner)[name].type not in ("POINTER", "COLLECTION"):
        raise SceneportError("not_found", f"'{path}' is a single value, with nothing inside it.", f"Set '{path}'.")
    value = getattr(owner, name)
    if value is None:
        hint = "Give it one first. Physics is added with the op command, such as bpy.ops.rigidbody.object_add."
        raise SceneportError("not_found", f"'{path}' is empty, so nothing inside it can be set.", hint)
    return value


def _member(members: Any, key: str | int, path: str) -> Any:
    try:
        return members[key]
    except (LookupError, TypeError):
        names = members.keys()[:_NAMES_COMPARED] if isinstance(key, str) else ()
        hint = suggest(str(key), names) if names else f"It has {len(members)}, counted from 0."
        raise SceneportError("not_found", f"'{path}' has no [{key!r}].", hint) from None


def _component(owner: Any, name: str, steps: Sequence[_Step], path: str) -> int:
    if not steps:
        return -1
    key, count = steps[0].key, len(getattr(owner, name))
    index = key if isinstance(key, int) else _AXES.get(key.lower(), -1)
    if isinstance(key, str) and _properties(owner)[name].subtype in ("QUATERNION", "AXISANGLE"):
        index = "wxyz".find(key.lower()) if len(key) == 1 else -1
    if len(steps) > 1 or not 0 <= index < count:
        whole = path[: steps[0].start]
        hint = f"Set '{whole}' as a whole, or one of {whole}[0] to {whole}[{count - 1}]."
        raise SceneportError("not_found", f"'{whole}' has no '{path[steps[0].start :]}'.", hint)
    return index


def _names_in(owner: Any) -> list[str]:
    """Its settings, and then the structs and lists that have more of them."""
    own = [each for each in _properties(owner) if each.identifier != "rna_type"]
    inner = [each.identifier for each in own if each.is_readonly and each.type in ("POINTER", "COLLECTION")]
    return [*(each.identifier for each in own if not each.is_readonly), *inner]


def _unknown(roots: Sequence[Any], name: str, also_known: Sequence[str]) -> SceneportError:
    """A setting is often asked for one level too high, as `focus_distance` is for `dof.focus_distance`."""
    deeper = [
        f"{each.identifier}.{name}"
        for root in roots
        for each in root.bl_rna.properties
        if each.type == "POINTER" and each.is_readonly and name in each.fixed_type.properties
    ]
    known = dict.fromkeys([*also_known, *(each for root in roots for each in _names_in(root))])
    near = f"Did you mean {' or '.join(map(repr, deeper[:3]))}?" if deeper else suggest(name, known)
    cause = f"'{label_of(roots[0])}' has no attribute '{name}'."
    return SceneportError("not_found", cause, f"{near} A property of your own is custom.<key>.")


def label_of(struct: Any) -> str:
    """For messages."""
    has_name = isinstance(struct, bpy.types.ID) or "name" in struct.bl_rna.properties
    return short_name(struct) if has_name else str(struct.bl_rna.name)
