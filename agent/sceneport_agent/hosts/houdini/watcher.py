"""What a diff sees of a Houdini scene: nodes, wires, flags and parameters as they are written. Nothing cooks."""

from __future__ import annotations

import itertools
from typing import Any, Callable, Hashable, Mapping

import hou

from ..common.listening import Listed, ListeningWatcher
from ..interfaces.watcher import OBJECT, Count, State
from . import nodes

_EVENTS = (
    *("NameChanged", "BeingDeleted", "ChildCreated", "ChildDeleted", "InputRewired", "FlagChanged"),
    *("ParmTupleChanged", "ParmTupleChannelChanged", "SpareParmTemplatesChanged", "CustomDataChanged"),
)
_FIELDS = {**{name: field for field, name in nodes.TRANSFORM_PARAMETERS.items()}, nodes.MATERIAL_PARAMETER: "materials"}


class HoudiniWatcher(ListeningWatcher):
    read_errors = (hou.Error,)

    def __init__(self) -> None:
        super().__init__()
        self._new_keys = itertools.count()
        self._keys: dict[int, int] = {}  # by session id
        self._places: dict[int, str] = {}  # where each key was last seen, deleted ones included

    def list_items(self) -> Mapping[Hashable, Listed]:
        """Undo may bring a node back under a new session id, so a newcomer in a vacated place inherits its key."""
        present = {node.sessionId(): node for node in nodes.everything()}
        self._keys = {session_id: key for session_id, key in self._keys.items() if session_id in present}
        taken = set(self._keys.values())
        vacated = {place: key for key, place in self._places.items() if key not in taken}
        found: dict[Hashable, Listed] = {}
        for session_id, node in present.items():
            path = node.path()
            if session_id not in self._keys:
                self._keys[session_id] = vacated[path] if path in vacated else next(self._new_keys)
            self._places[self._keys[session_id]] = path
            found[self._keys[session_id]] = Listed(path, node)
        return found

    def kind_of(self, listed: Listed) -> str:
        return "material" if nodes.is_material(listed.item) else OBJECT

    def read(self, listed: Listed, detailed: bool) -> State:
        node = listed.item
        is_object = isinstance(node, hou.ObjNode)
        wires = tuple(
            (index, source and self._keys.get(source.sessionId()), out) for index, source, out in nodes.inputs(node)
        )
        flags = nodes.flags(node)
        sources = [source and source.path() for _, source, _ in nodes.inputs(node)]
        values: dict[str, dict[str, Any]] = {
            "type": {"type": node.type().name()},
            "parent": {"parent": sources[0] if sources else None},
            "inputs": {"inputs": sources},
            "visible": {"visible": flags.get("display")},
            "flags": {f"flag.{name}": value for name, value in flags.items() if name != "display"},
            "attributes": {f"custom.{key}": value for key, value in node.userDataDict().items()},
        }
        if is_object:  # a transform that is at its default is not among the changed parameters
            values.update({field: {field: [float(field == "scale")] * 3} for field in nodes.TRANSFORM_PARAMETERS})
        fields: dict[str, Any] = {
            "type": node.type().name(),
            "parent" if is_object else "inputs": wires,
            "visible": flags.pop("display", None),
            "flags": tuple(flags.items()),
            "attributes": tuple(sorted(node.userDataDict().items())),
        }
        placement = [node.parmTuple(name) for name in nodes.TRANSFORM_PARAMETERS.values()] if is_object else []
        for parameter in (
            nodes.changed_parameters(node) if detailed else [each for each in placement if each is not None]
        ):
            field = _FIELDS.get(parameter.name(), "parameters") if is_object else "parameters"
            keys = tuple(key.asCode() for each in parameter for key in each.keyframes())
            written = tuple(_written(each) for each in parameter if not each.keyframes())
            fields[field] = (*fields.get(field, ()), (parameter.name(), written))
            attribute = field if field in nodes.TRANSFORM_PARAMETERS else parameter.name()
            values.setdefault(field, {})[attribute] = _plain(parameter)
            if keys:
                values.setdefault("keys", {})[f"{attribute}.keys"] = Count(len(keys))
                fields["keys"] = (*fields.get("keys", ()), (parameter.name(), keys))
        return State(self.kind_of(listed), listed.name, fields, values=values)

    def listen(self, listed: Listed | None, touched: Callable[[], None]) -> Callable[[], None]:
        def on_event(**_: Any) -> None:
            touched()

        def stop() -> None:
            for node in watched:
                node.removeEventCallback(events, on_event)

        events = [getattr(hou.nodeEventType, name) for name in _EVENTS if hasattr(hou.nodeEventType, name)]
        watched: Any = [listed.item] if listed else nodes.network("/").children()
        for node in watched:
            node.addEventCallback(events, on_event)
        return stop

    def stop(self) -> None:
        super().stop()
        self._keys, self._places = {}, {}


def _plain(parameter: hou.ParmTuple) -> Any:
    """As it is written, so an expression stays text. A component that has keys is None."""
    parts: list[Any] = [None if each.keyframes() else _written(each) for each in parameter]
    if parameter.parmTemplate().type() in (hou.parmTemplateType.Float, hou.parmTemplateType.Int):
        parts = list(map(_number, parts))
    return parts[0] if len(parts) == 1 else parts


def _number(text: Any) -> Any:
    try:
        return float(text)
    except (TypeError, ValueError):
        return text


def _written(parameter: hou.Parm) -> Hashable:
    if parameter.parmTemplate().type() == hou.parmTemplateType.Data:  # stashed geometry has no text
        return None
    return parameter.rawValue()
