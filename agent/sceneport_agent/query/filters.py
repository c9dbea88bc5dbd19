"""The filters that query_scene and edit_scene's `where` share."""

from __future__ import annotations

import fnmatch
import functools
import itertools
import re
from typing import TYPE_CHECKING, Any, Callable, Iterable, Mapping, Sequence

from ..declarations.fields import Field
from ..declarations.values import FLAG, TEXT, list_of
from ..errors import SceneportError, list_choices, suggest
from ..hosts.interfaces.abilities import Parts
from ..hosts.interfaces.inspector import EVERY_SCENE, Table
from . import conditions, parts
from .attributes import with_attributes
from .kinds import TOP_LEVEL, Kind
from .names import find_item, whole_table

if TYPE_CHECKING:
    from ..hosts.interfaces.host import Host

_COMMON_TYPES = ("mesh", "curve", "camera", "light", "empty")


FILTERS = {
    "name": Field(TEXT, "Glob. Such as Chair*. Letter case counts."),
    "type": Field(
        TEXT,
        "Like mesh. Others are curve, camera, light and empty. The host's own type names work too, in any letter case.",
    ),
    "parent": Field(TEXT, "Its children. An empty text means the top level."),
    "under": Field(TEXT, "Its descendants."),
    "material": Field(TEXT, "Its users. It is a name, or a glob such as Wood*."),
    "collection": Field(TEXT, "Its members. It is a name or a glob. Collections inside it count too."),
    "selected": Field(FLAG, "Or not. False finds what is not selected."),
    "having": Field(list_of(TEXT), "Like 'scale != 1'. Each is a field, one of == != < <= > >=, and a value."),
    "scene": Field(TEXT, "Name, or *. That means all of them."),
    "owner": Field(
        TEXT, "What holds it. A modifier's owner is its object, and a node's is its material, world, group or scene."
    ),
    "owner_kind": Field(TEXT, "If ambiguous. It is needed where the owner's name fits several kinds."),
    "bone": Field(TEXT, "Of a constraint. Its owner is then the armature."),
}


def filter_field(name: str) -> Any:
    """A filter as the field of an operation."""
    return FILTERS[name]


def matching(host: Host, kind: Kind, where: Mapping[str, Any]) -> Table:
    """The host's table of that kind, less the items that fail a filter. `where` has been checked against FILTERS."""
    given = {key: value for key, value in where.items() if value is not None}
    owner, owner_kind, scene = given.get("owner"), given.get("owner_kind"), given.get("scene")
    parts.require_bone_applies(kind, given.get("bone"))
    if kind.owners:
        table = parts.table_of(host, kind, owner, owner_kind, given.get("bone"), scene)
        if "type" in given:
            types = {each.casefold() for each in host.domain(kind.domain, Parts).types_named(given.pop("type"))}
            type_of = table.fields["type"]
            table = table._replace(items=[row for row in table.items if type_of(row).casefold() in types])
    else:
        parts.require_no_owner(kind, owner, owner_kind)
        table = whole_table(host, kind.name, scene)
    filters = _Filters(host, kind.name, table)
    # The cheapest first, so that the dearer ones see fewer items.
    for key in ("name", "type", "selected", "parent", "under", "collection", "material", "having"):
        if key in given:
            getattr(filters, key)(given[key])
    return filters.table._replace(items=filters.items)


class _Filters:
    """One method for each filter."""

    def __init__(self, host: Host, kind: str, table: Table) -> None:
        self._host = host
        self._kind = kind
        self.table = table
        self.items = table.items

    def type(self, wanted: str) -> None:
        present: set[str] = set()
        for field in filter(self.table.fields.__contains__, ("type", "native_type")):
            types = list(self._column(field))
            present.update(types)
            spellings = {each for each in present if each and each.casefold() == wanted.casefold()}
            if spellings:
                return self._keep(map(spellings.__contains__, types))
        if wanted.casefold() not in _COMMON_TYPES and "Did you mean" in suggest(wanted, _COMMON_TYPES):
            hint = suggest(wanted, sorted({*_COMMON_TYPES, *filter(None, present)}))
            raise SceneportError("invalid_argument", f"'{wanted}' is not a type.", hint)
        return self._keep(())

    def name(self, pattern: str) -> None:
        fits = _glob(pattern)
        names = list(self._column("name"))
        short = list(self._column("short_name")) if "short_name" in self.table.fields else names
        if short == names:
            self._keep(map(fits, names))
        else:
            self._keep(fits(one) or fits(other) for one, other in zip(names, short))

    def selected(self, wanted: bool) -> None:
        if self._kind != "object":
            raise self._does_not_apply("selected")
        selection = set(self._host.selection())
        self._keep((name in selection) is wanted for name in self._column("name"))

    def parent(self, name: str) -> None:
        """The empty name stands for the top level."""
        parent = (self._resolve(self._kind, name) if self._kind in TOP_LEVEL else name) if name else None
        if parent is not None and self._kind == "collection" and "children" in self.table.fields:
            self._keep(map(set(children_of(self.table, parent)).__contains__, self._column("name")))
        else:
            self._keep(each == parent for each in self._column("parent"))

    def under(self, name: str) -> None:
        if self._kind not in TOP_LEVEL:
            return self._keep(parts.are_under(self.table, self.items, name))
        whole, top = find_item(self._host, self._kind, name)  # the line of descent may leave this scene
        below = descendants(whole, whole.fields["name"](top))
        return self._keep(map(below.__contains__, self._column("name")))

    def collection(self, name: str) -> None:
        owners = self._column("collections", "collection")
        table = whole_table(self._host, "collection", EVERY_SCENE)
        inside = {each for top in self._named("collection", name) for each in (top, *descendants(table, top))}
        self._keep(not inside.isdisjoint(each or ()) for each in owners)

    def material(self, name: str) -> None:
        used = self._column("materials", "material")
        materials = self._named("material", name)
        self._keep(not materials.isdisjoint(each or ()) for each in used)

    def having(self, texts: Sequence[str]) -> None:
        tests = [conditions.parse(text) for text in texts]
        self.table = with_attributes(self._host, self.table._replace(items=self.items), (each.field for each in tests))
        for condition in tests:
            values = list(self._column(conditions.require_field(condition.field, self.table.fields)))
            condition.require_comparable(values, self.table.fields)
            self._keep(map(condition.test(), values))

    def _column(self, field: str, for_filter: str = "") -> Iterable[Any]:
        if field not in self.table.fields:
            raise self._does_not_apply(for_filter)
        return map(self.table.fields[field], self.items)

    def _keep(self, verdicts: Iterable[object]) -> None:
        self.items = list(itertools.compress(self.items, verdicts))

    def _resolve(self, kind: str, name: str) -> str:
        table, item = find_item(self._host, kind, name)
        return str(table.fields["name"](item))

    def _named(self, kind: str, name: str) -> set[str]:
        """The item of that name, or else all that it fits as a glob. There must be one."""
        try:
            return {self._resolve(kind, name)}
        except SceneportError as error:
            table = whole_table(self._host, kind, EVERY_SCENE)
            fitting = set(filter(_glob(name), map(table.fields["name"], table.items)))
            if error.code != "not_found" or not fitting:
                raise
            return fitting

    def _does_not_apply(self, key: str) -> SceneportError:
        hint = f"Leave it out, or test a field with `having`. {list_choices(self.table.fields)}"
        return SceneportError("invalid_argument", f"The filter '{key}' does not apply to {self._kind}s here.", hint)


def children_of(table: Table, name: str) -> list[str]:
    return _children_by_parent(table).get(name, [])


def _children_by_parent(table: Table) -> dict[str, list[str]]:
    name_of = table.fields["name"]
    if "children" in table.fields:  # for items that can have several parents
        return {name_of(item): table.fields["children"](item) for item in table.items}
    children: dict[str, list[str]] = {}
    for item, parent in zip(table.items, map(table.fields["parent"], table.items)):
        if parent is not None:
            children.setdefault(parent, []).append(name_of(item))
    return children


def descendants(table: Table, top: str) -> set[str]:
    children = _children_by_parent(table)
    found: set[str] = set()
    generation = {top}
    while generation:
        generation = {child for name in generation for child in children.get(name, ())} - found
        found |= generation
    return found


@functools.lru_cache(maxsize=64)
def _glob(pattern: str) -> Callable[[str], object]:
    """Letter case counts. A pattern with brackets also fits itself, since a linked item's name has them."""
    itself = rf"|{re.escape(pattern)}\Z" if "[" in pattern else ""
    return re.compile(fnmatch.translate(pattern) + itself).match
