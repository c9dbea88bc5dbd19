"""Running checked edits, one after another: finding each one's targets, and handing them to its op."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING, Any, Callable, Iterator, NamedTuple, TypeVar, cast

from ..access import Access
from ..hosts import has_domain
from ..hosts.interfaces.abilities import Domain, Parts
from ..hosts.interfaces.editor import Editor, Handle
from ..hosts.interfaces.host import Host
from ..query import filters, parts
from ..query.kinds import KINDS, Kind
from ..studio.commands import StudioCommands
from .parsing import Edit
from .registry import empty_filters
from .scope import Scope

if TYPE_CHECKING:
    from typing import Protocol
else:
    Protocol = object  # Python 3.7 has none

D = TypeVar("D", bound=Domain)
E = TypeVar("E", bound=Editor)


class Targets(NamedTuple):
    """An op's first argument. Where a filter matches the parts of several owners, the op runs once for each owner."""

    session: EditSession
    scope: Scope
    items: list[Handle]  # none for an op that creates, or whose optional target was left out
    name: str | None  # as the caller gave it; None with `where`
    filtered: bool = False  # the items came from `where`, which may have matched none

    @property
    def editor(self) -> Editor:
        return self.scope.editor

    def editor_as(self, interface: Callable[..., E]) -> E:
        """For an op on parts, whose editor is its domain's own."""
        editor: Any = self.scope.editor
        if interface not in type(editor).__mro__:
            raise self.session.host.unsupported(f"such op on a {self.scope.kind}")
        typed: E = editor
        return typed


class Caller(Protocol):
    """What an op may use of the call that it runs in."""

    host: Host
    studio: StudioCommands

    def require(self, level: Access, what: str) -> None:
        """Raise `denied` unless the caller has that access."""


class EditSession:
    def __init__(self, call: Caller) -> None:
        self.call = call
        self.host = call.host
        self.editor = self.host.editor()
        self.applied = 0  # how many edits have run
        self._scopes: dict[str, Scope] = {}
        self._domains: dict[str, Any] = {}

    def apply(self, edit: Edit) -> list[str]:
        """The names that the affected items have afterwards."""
        if edit.op.domain and not has_domain(self.host.dcc_type, edit.op.domain):
            raise self.host.unsupported(f"{edit.op.name} op")
        own = {name: edit.values[name] for name in edit.op.fields}
        names: list[str] = []
        for targets in list(self._targets(edit)):
            given = edit.op.handler(targets, **own)
            names += targets.scope.names_of(targets.items) if given is None else given
        self.applied += 1
        return names

    def finish(self) -> None:
        """Complete all that was put off."""
        for scope in self._scopes.values():
            for of_parts in scope.parts.values():
                editor: Any = of_parts.editor
                editor.finish()
        for domain in self._domains.values():
            domain.finish()
        self.editor.flush()

    @contextlib.contextmanager
    def host_code(self) -> Iterator[None]:
        """Around code that may change anything. It sees the earlier edits complete, and later edits start afresh.

        Handles, scopes and editors from before are no longer good afterwards, so the op must return its names.
        """
        self.finish()
        yield
        warnings, self.editor = self.editor.warnings, self.host.editor()
        self.editor.warnings = warnings
        self._scopes.clear()
        self._domains.clear()

    def domain(self, interface: Callable[..., D]) -> D:
        """The host's implementation of a domain's interface."""
        module = cast(Domain, interface).module
        if module not in self._domains:
            self._domains[module] = self.host.domain(module, interface)(self.editor)
        found: D = self._domains[module]
        return found

    def scope(self, kind: str) -> Scope:
        """Of a top-level kind."""
        if kind not in self._scopes:
            if kind not in self.editor.kinds:
                raise self.host.unsupported(f"{kind} edits")
            self._scopes[kind] = Scope(kind, self.editor)
        return self._scopes[kind]

    def scope_in(self, kind: Kind, owner: str, owner_kind: str | None, bone: str | None = None) -> Scope:
        """Of one owner's parts, or of those of one of its bones."""
        editor_for = self.host.domain(kind.domain, Parts)
        possible = [each for each in parts.owner_kinds(kind, owner_kind) if each in self.editor.kinds]
        fitting = [each for each in possible if self.scope(each).has(owner)]
        owners = self.scope(parts.only_owner_kind(self.host, owner, fitting, possible))
        item = owners.find(owner)
        if bone:  # not kept, since a host may rebuild its bones when one is added
            return Scope(kind.name, editor_for(self.editor, self.scope_in(KINDS["bone"], owner, None).find(bone)))
        if (kind.name, item) not in owners.parts:
            owners.parts[kind.name, item] = Scope(kind.name, editor_for(self.editor, item))
        return owners.parts[kind.name, item]

    def _targets(self, edit: Edit) -> Iterator[Targets]:
        kind, name, where = edit.kind, edit.values["name"], edit.values["where"]
        address = {key: edit.values[key] for key in ("owner", "owner_kind", "bone") if edit.values[key]}
        if where is None:
            has_item = name is not None and not edit.op.creates
            scope = self._scope_at(kind, name if has_item else None, **address) if address else self.scope(kind.name)
            yield Targets(self, scope, [scope.find(name)] if has_item else [], name)
            return
        for key in empty_filters(where):
            self.editor.warn(f"The filter '{key}' of {edit.op.name} has no value, and was left out.")
        where = {key: value for key, value in where.items() if key not in empty_filters(where)}
        self.editor.flush()
        if not kind.owners:
            scope = self.scope(kind.name)
            table = filters.matching(self.host, kind, where)
            yield Targets(
                self, scope, list(map(scope.find, sorted(map(table.fields["name"], table.items)))), None, True
            )
            return
        table = filters.matching(self.host, kind, {**where, **address})
        by_holder: dict[tuple[str, str, str], list[str]] = {}
        for row in table.items:
            by_holder.setdefault((row.owner, row.owner_kind, row.bone or ""), []).append(table.fields["name"](row))
        for holder, names in sorted(by_holder.items()):
            scope = self.scope_in(kind, *holder)
            yield Targets(self, scope, list(map(scope.find, names)), None, True)

    def _scope_at(
        self, kind: Kind, name: str | None, owner: str, owner_kind: str | None = None, bone: str | None = None
    ) -> Scope:
        """The bone may be left out where only one has a part of that name."""
        scope = self.scope_in(kind, owner, owner_kind, bone)
        if name is None or bone or not kind.in_bones or scope.has(name):
            return scope
        row = parts.find_part(self.host, kind, name, owner, owner_kind, None)[1]
        return self.scope_in(kind, owner, owner_kind, row.bone)
