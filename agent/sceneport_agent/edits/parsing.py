"""From a caller's list to checked edits. The whole list is checked before any of it runs."""

from __future__ import annotations

import copy
from collections import defaultdict
from typing import Any, Mapping, NamedTuple, Sequence

from .. import limits
from ..declarations import fields
from ..declarations.values import OBJECT, ValueType, any_of, list_of, respelt
from ..errors import SceneportError, list_choices, suggest
from ..query import parts
from ..query.kinds import KIND, KINDS, PARTS, Kind
from .registry import TARGET_FIELDS, EditOp, invalid


class Edit(NamedTuple):
    op: EditOp
    kind: Kind
    values: Mapping[str, Any]  # one for each of the op's fields, those that name its target too


class EditList(ValueType["list[Edit]"]):
    """The type of `edit_scene`'s `operations`."""

    def __init__(self, ops: Mapping[str, Sequence[EditOp]]) -> None:
        item = _one_schema_for_all(ops)
        schema = {"type": "array", "items": item}
        super().__init__("a list of objects", list_of(OBJECT).accepts, schema, "Sequence[Edit]")
        self._names = list(ops)
        # The published schema leaves the kinds out, to save room.
        self._choices = {"properties": {**item["properties"], "kind": KIND.schema, "owner_kind": KIND.schema}}
        self._ops: dict[tuple[str, str], EditOp] = {}
        for op in sorted((op for declared in ops.values() for op in declared), key=lambda op: -len(op.kinds)):
            self._ops.update({(op.name, kind): op for kind in op.kinds})

    def without_item_schema(self) -> EditList:
        """For another operation that takes such a list. The tool list has room for the schema only once."""
        same = copy.copy(self)
        same.schema = {"type": "array", "items": OBJECT.schema}
        return same

    def parse(self, name: str, value: Any) -> list[Edit]:
        super().parse(name, value)
        if len(value) > limits.EDIT_OPERATIONS:
            hint = f"Send at most {limits.EDIT_OPERATIONS:,} at a time, or use 'where'."
            raise SceneportError("too_large", f"The list has {len(value):,} operations.", hint)
        edits: list[Edit] = []
        try:
            for given in value:
                edits.append(self._parse_one(respelt(given, self._choices)))
        except SceneportError as error:
            raise blamed(error, len(edits), value[len(edits)].get("op")) from None
        return edits

    def _parse_one(self, given: Mapping[str, Any]) -> Edit:
        name = given.get("op")
        if name not in self._names:
            raise SceneportError("invalid_argument", f"There is no op {name!r}.", suggest(str(name), self._names))
        given = _with_bone_as_meant(_with_null_for_blanks(given))
        kind = self._kind(name, given)
        op = self._ops[name, kind.name]
        known = op.all_fields
        meant = {key: value for key, value in given.items() if key in known or (value is not None and key != "op")}
        try:
            values = {**dict.fromkeys(TARGET_FIELDS), **fields.parse(name, known, meant), "kind": kind.name}
            _check_target(op, kind, values)
            if op.check:
                op.check(defaultdict(lambda: None, meant, kind=kind.name))
        except SceneportError as error:
            error.hint = f"{error.hint} {name} takes: {fields.usage(known)}. See get_help('{name}').".strip()
            raise
        return Edit(op, kind, values)

    def _kind(self, name: str, given: Mapping[str, Any]) -> Kind:
        kind = given.get("kind")
        if kind is None and given.get("owner") is not None:
            fitting = [each for each in PARTS if (name, each) in self._ops]
            if len(fitting) > 1:
                raise invalid(f"{name} with an 'owner' also needs the 'kind' of its target.", list_choices(fitting))
            kind = fitting[0] if fitting else None
        kind = "object" if kind is None else kind
        if not isinstance(kind, str) or kind not in KINDS:
            raise invalid(f"There is no kind {kind!r}.", suggest(str(kind), KINDS))
        if (name, kind) not in self._ops:
            hint = f"Set 'kind'. {list_choices(each for each in KINDS if (name, each) in self._ops)}"
            raise invalid(f"{name} does not apply to the kind {kind}.", hint)
        return KINDS[kind]


def _with_null_for_blanks(given: Mapping[str, Any]) -> Mapping[str, Any]:
    """Clients turn null into "", and gateways send it for what is left out. Only these two fields can be empty text."""
    may_be_empty = {"value": given.get("attribute"), "replacement": given.get("find") or given.get("pattern")}
    return {key: None if value == "" and not may_be_empty.get(key) else value for key, value in given.items()}


def _with_bone_as_meant(given: Mapping[str, Any]) -> Mapping[str, Any]:
    """`bone` beside an armature's name alone can only mean that bone. Beside more, it means one of its constraints."""
    is_object = given.get("kind") in (None, "object") and given.get("owner") is None
    if given["op"] == "parent" and is_object and given.get("bone") is not None:  # an object goes under that bone
        return {**given, "parent_bone": given.get("parent_bone") or given["bone"], "bone": None}
    if given["op"] == "create" and is_object and given.get("bone") and given.get("parent"):
        hint = "Create it in its place, and then use the op parent with 'parent_bone'."
        raise invalid("create cannot put an object under a bone.", hint)
    if given.get("bone") is None or given.get("kind") not in (None, "object", "bone") or given.get("where"):
        return given
    names = [given[key] for key in ("owner", "name") if given.get(key) is not None]
    if len(names) == 1 and given["op"] != "create":
        return {**given, "kind": "bone", "owner": names[0], "name": given["bone"], "bone": None}
    return {**given, "kind": given.get("kind") or "constraint"}


def _check_target(op: EditOp, kind: Kind, values: Mapping[str, Any]) -> None:
    given = sum(values[key] is not None for key in ("name", "where"))
    if given == 2 or not (given or op.creates or op.target_optional):
        raise invalid(f"{op.name} needs either 'name' or 'where'{', not both' if given else ''}.")
    parts.require_bone_applies(kind, values["bone"])
    if not kind.owners:
        parts.require_no_owner(kind, values["owner"], values["owner_kind"])
    elif values["where"] is None and values["owner"] is None:
        raise invalid(f"A {kind.name} is named by its 'name' and its 'owner'.")
    else:
        parts.owner_kinds(kind, values["owner_kind"])


def blamed(error: Exception, index: int, op: object) -> SceneportError:
    """The error, saying which operation it belongs to."""
    if not isinstance(error, SceneportError):
        error = SceneportError("host_error", f"The host refused it: {str(error).strip()}", "Check its values.")
    cause = f"operations[{index}] ({str(op)[:40]}): {error.message}"
    return SceneportError(error.code, cause, error.hint, **{**error.details, "operation_index": index})


def _one_schema_for_all(ops: Mapping[str, Sequence[EditOp]]) -> dict[str, Any]:
    """Clients take no union of objects, so this has every op's fields, and each says which ops take it."""
    uses: dict[str, list[tuple[str, fields.Field]]] = {}
    for op in (op for declared in ops.values() for op in declared):
        for name, field in op.fields.items():
            uses.setdefault(name, []).append((op.name, field))
    properties: dict[str, Any] = {"op": {"type": "string", "enum": list(ops), "description": "What to do"}}
    for name, field in TARGET_FIELDS.items():
        properties[name] = {**field.type.schema, "description": field.summary}
    for name, used in uses.items():
        ops_by_summary: dict[str, dict[str, None]] = {}
        for op_name, field in used:
            ops_by_summary.setdefault(field.summary, {})[op_name] = None
        shared = len({op_name for op_name, _ in used}) > 1
        if len(ops_by_summary) == 1 and shared:  # it means the same in each op, and get_help says which take it
            description = used[0][1].summary
        elif shared:
            description = ". ".join(f"{', '.join(names)}: {summary}" for summary, names in ops_by_summary.items())
        else:
            description = f"{used[0][0]}: {'. '.join(ops_by_summary)}"
        properties[name] = {**any_of([field.type.schema for _, field in used]), "description": description}
        if any(field.takes_null for _, field in used):
            properties[name]["nullable"] = True
    return {"type": "object", "properties": properties, "required": ["op"]}
