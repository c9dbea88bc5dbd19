"""Taking back an earlier write from its diff, and proving from the new diff that exactly that was done."""

from __future__ import annotations

import json
from typing import Any, Callable, Hashable, Iterable, Iterator, NamedTuple, Sequence

from ..changes.delta import Delta, value_changes
from ..changes.overlap import Footprint, added_names
from ..errors import SceneportError
from ..hosts.interfaces.editor import Handle
from ..hosts.interfaces.watcher import State, ValueChange
from .reverting import Restorer

_REASONS_SHOWN = 10
_VALUE_CHARS = 80
_PASSES = 3  # one value can hide or reset another, as a light's type does its size
_NOT_TAKEN = ("invalid_argument", "not_found", "unsupported")

CHECKPOINT_HINT = "restore_checkpoint goes back to a checkpoint, without the later work; get_dcc_history lists them."


class _Modified(NamedTuple):
    key: Hashable
    before: State
    after: State
    changes: list[ValueChange]
    footprint: Footprint


class Reversal:
    def __init__(
        self, label: str, delta: Delta, restorer: Restorer, state_of: Callable[[Hashable], State | None]
    ) -> None:
        """`state_of` gives an item's state as of the latest look at the scene."""
        self._label = label
        self._restorer = restorer
        self._state_of = state_of
        self._deleted: list[State] = []
        self._created: dict[Hashable, State] = {}
        self._modified: dict[Hashable, _Modified] = {}
        self._refusals: dict[tuple[Hashable, str], str] = {}
        for key, (before, after) in delta.items.items():
            if before and after:
                changes = self._own_changes(before, after)
                self._modified[key] = _Modified(key, before, after, changes, Footprint(changes))
            elif after:
                self._created[key] = after
            elif before:
                self._deleted.append(before)

    def run(self, look: Callable[[], Delta]) -> None:
        """`look` reads the scene again, and gives all that has changed in this write. An error leaves it half done."""
        self._refuse("unsupported", "the old data is gone", self._lost_data())
        self._refuse("conflict", "it has been changed since", self._later_changes())
        pending = [(each, each.changes) for each in self._modified.values()]
        for _ in range(_PASSES):
            for modified, changes in pending:
                self._restore(modified, changes)
            self._restorer.editor.flush()
            look()
            pending = [(each, self._remaining(each)) for each, changes in pending if changes]
        self._restorer.remove([item for item in map(self._item, self._created) if item is not None])
        look()
        self._rename_back()
        self._refuse("conflict", "later work depends on it", self._side_effects(look()))
        self._refuse("unsupported", "the old data is gone or cannot be set", self._leftovers())

    def _lost_data(self) -> Iterator[str]:
        yield from (f"it deleted {_called(state)}" for state in self._deleted)
        for each in self._modified.values():
            fields = each.before.fields_unlike(each.after)
            if fields and not value_changes(each.before, each.after):
                yield f"no copy was kept of the {', '.join(fields)} of {_called(each.after)}"

    def _later_changes(self) -> Iterator[str]:
        for key, made in self._created.items():
            now = self._state_of(key)
            if now and (now.name != made.name or now.fields_unlike(made)):
                fields = ["name"] * (now.name != made.name) + now.fields_unlike(made)
                later = [_since(change, now) for change in self._own_changes(made, now)]
                yield from later or [f"{_called(now)}, which it created, differs in {', '.join(fields)}"]
        for each in self._modified.values():
            now = self._state_of(each.key)
            if now is None:
                if each.changes or each.before.name != each.after.name:
                    yield f"{_called(each.after)} was deleted"
                continue
            if each.before.name != each.after.name != now.name:
                yield f"{_called(each.after)} is now named '{now.name}'"
            yield from (_since(one, now) for one in self._own_changes(each.after, now) if each.footprint.overlaps(one))

    def _restore(self, modified: _Modified, changes: Sequence[ValueChange]) -> None:
        item = self._item(modified.key) if changes else None
        if item is None:
            return
        for change in changes:
            try:
                if not change.is_count:
                    self._restorer.restore(item, change, modified.before)
            except SceneportError as error:  # it may follow from another value; if not, it is reported as left over
                if error.code not in _NOT_TAKEN:
                    raise
                self._refusals[modified.key, change.attribute] = error.message.rstrip(".")

    def _remaining(self, modified: _Modified) -> list[ValueChange]:
        """Of the write's changes, those still in the scene. A list keeps what later work added to it."""
        now = self._state_of(modified.key)
        written = {change.attribute: change for change in modified.changes if added_names(change)}
        differing = self._own_changes(modified.before, now) if now else []
        return [written.get(each.attribute, each) for each in differing if modified.footprint.overlaps(each)]

    def _rename_back(self) -> None:
        """By way of spare names, since the write may have swapped two."""
        renamed = [each for each in self._modified.values() if each.before.name != each.after.name]
        still = [each for each in renamed if (self._state_of(each.key) or each.before).name != each.before.name]
        found = [(self._item(each.key), each.before) for each in still]
        items = [(item, before) for item, before in found if item is not None]
        editor = self._restorer.editor
        for number, (item, _) in enumerate(items):
            editor.rename(item, f"sceneport_reverting_{number}")
        for item, before in items:
            if before.kind in editor.kinds and before.name in map(
                editor.name_of, editor.find(before.kind, before.name)
            ):
                self._refuse("conflict", "it has been changed since", [f"another {_called(before)} exists now"])
            self._restorer.rename(item, before.name)
        editor.flush()

    def _side_effects(self, made: Delta) -> Iterator[str]:
        for key, (old, new) in made.items.items():
            ours = self._modified.get(key)
            if old and new:
                for change in self._own_changes(old, new):
                    if not (ours and ours.footprint.overlaps(change)):
                        yield f"{change.attribute} of {_called(old)} would lose its value {_shown(change.before)}"
                if not ours and (old.name != new.name or not self._own_changes(old, new)):
                    yield f"{_called(old)} would change"
            elif old and key not in self._created:
                yield f"{_called(old)} would be deleted too"
            elif new:
                yield f"{_called(new)} would be created"

    def _leftovers(self) -> Iterator[str]:
        yield from (f"{_called(state)} stays" for key, state in self._created.items() if self._state_of(key))
        for each in self._modified.values():
            now = self._state_of(each.key)
            if now and each.after.name != each.before.name != now.name:
                yield f"{_called(now)} cannot be named '{each.before.name}' again"
            for change in self._remaining(each):
                refusal = self._refusals.get((each.key, change.attribute))
                text = f"{change.attribute} of {_called(each.after)} cannot be {_shown(change.before)} again"
                if change.is_count:
                    text = f"no copy was kept of the {change.attribute} of {_called(each.after)}"
                yield f"{text} ({refusal})" if refusal else text

    def _item(self, key: Hashable) -> Handle | None:
        now = self._state_of(key)
        return self._restorer.item(key, now) if now else None

    def _own_changes(self, before: State, after: State) -> list[ValueChange]:
        changes = value_changes(before, after)
        return [each for each in changes if not self._restorer.follows_from_another(after.kind, each)]

    def _refuse(self, code: str, summary: str, reasons: Iterable[str]) -> None:
        found = list(reasons)
        if not found:
            return
        more = [f"and {len(found) - _REASONS_SHOWN:,} more"] * (len(found) > _REASONS_SHOWN)
        cause = f"'{self._label}' cannot be reverted, since {summary}: {'; '.join(found[:_REASONS_SHOWN] + more)}."
        later_first = "Revert the later writes first, or set the values that you want with edit_scene."
        raise SceneportError(code, cause, later_first if code == "conflict" else CHECKPOINT_HINT)


def _called(state: State) -> str:
    return f"{state.kind.replace('_', ' ')} '{state.name}'"


def _since(change: ValueChange, now: State) -> str:
    if change.is_count:
        return f"{change.attribute} of {_called(now)} changed"
    return f"{change.attribute} of {_called(now)} was left at {_shown(change.before)} and is now {_shown(change.after)}"


def _shown(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= _VALUE_CHARS else f"{text[:_VALUE_CHARS]}..."
