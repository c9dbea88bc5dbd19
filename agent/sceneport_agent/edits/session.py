"""Running checked edits, one after another: finding each one's targets, and handing them to its op."""

from __future__ import annotations

from typing import Any, Callable, Iterator, NamedTuple, TypeVar

from ..hosts import has_domain
from ..hosts.interfaces.abilities import Domain, Parts
from ..hosts.interfaces.editor import Editor, Handle
from ..hosts.interfaces.host import Host
from ..query import filters, parts
from ..query.kinds import Kind
from .parsing import Edit
from .registry import empty_filters
from .scope import Scope

D = TypeVar("D", bound=Domain)
E = TypeVar("E", bound=Editor)


class Targets(NamedTuple):
    """An op's first argument. Where a filter matches the parts of several owners, the op runs once for each owner."""

    session: EditSession
    scope: Scope
    items: list[Handle]  # none for an op that creates
    name: str | None  # as the caller gave it; None with `where`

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


class EditSession:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.editor = host.editor()
        self._scopes: dict[tuple[str, Handle], Scope] = {}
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
        return names

    def finish(self) -> None:
        self.editor.flush()

    def domain(self, interface: type[D]) -> D:
        """The host's implementation of a domain's interface."""
        if interface.module not in self._domains:
            self._domains[interface.module] = self.host.domain(interface.module, interface)(self.editor)
        found: D = self._domains[interface.module]
        return found

    def scope(self, kind: str) -> Scope:
        """Of a top-level kind."""
        if (kind, None) not in self._scopes:
            if kind not in self.editor.kinds:
                raise self.host.unsupported(f"{kind} edits")
            self._scopes[kind, None] = Scope(kind, self.editor)
        return self._scopes[kind, None]

    def scope_in(self, kind: Kind, owner: str, owner_kind: str | None) -> Scope:
        """Of one owner's parts."""
        editor_for = self.host.domain(kind.domain, Parts)
        possible = [each for each in parts.owner_kinds(kind, owner_kind) if each in self.editor.kinds]
        fitting = [each for each in possible if self.scope(each).has(owner)]
        item = self.scope(parts.only_owner_kind(owner, fitting, possible)).find(owner)
        if (kind.name, item) not in self._scopes:
            self._scopes[kind.name, item] = Scope(kind.name, editor_for(self.editor, item))
        return self._scopes[kind.name, item]

    def _targets(self, edit: Edit) -> Iterator[Targets]:
        kind, name, where = edit.kind, edit.values["name"], edit.values["where"]
        owner = {key: edit.values[key] for key in ("owner", "owner_kind") if edit.values[key]}
        if where is None:
            scope = self.scope_in(kind, owner["owner"], owner.get("owner_kind")) if owner else self.scope(kind.name)
            yield Targets(self, scope, [] if edit.op.creates else [scope.find(name)], name)
            return
        for key in empty_filters(where):
            self.editor.warn(f"The filter '{key}' of {edit.op.name} has no value, and was left out.")
        where = {key: value for key, value in where.items() if key not in empty_filters(where)}
        self.editor.flush()
        if not kind.owners:
            scope = self.scope(kind.name)
            table = filters.matching(self.host, kind, where)
            yield Targets(self, scope, list(map(scope.find, sorted(map(table.fields["name"], table.items)))), None)
            return
        table = filters.matching(self.host, kind, {**where, **owner})
        by_owner: dict[tuple[str, str], list[str]] = {}
        for row in table.items:
            by_owner.setdefault((row.owner, row.owner_kind), []).append(table.fields["name"](row))
        for (owner_name, owner_kind), names in sorted(by_owner.items()):
            scope = self.scope_in(kind, owner_name, owner_kind)
            yield Targets(self, scope, list(map(scope.find, names)), None)
