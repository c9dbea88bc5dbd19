"""From the names that a caller gives to the host's unique ones."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING, Any, Callable, Iterable, Sequence

from ..errors import SceneportError, list_choices, suggest
from ..hosts.interfaces.inspector import EVERY_SCENE, Table
from .rows import with_counts

if TYPE_CHECKING:
    from ..hosts.interfaces.host import Host

_NAMES_COMPARED = 20_000  # a hint must not stall the main thread in a huge scene


def resolve_objects(host: Host, names: Sequence[str]) -> list[str]:
    found = host.find_objects(names)
    return [only_match("object", name, found.get(name, ()), host.object_names) for name in names]


def whole_table(host: Host, kind: str, scene: str | None) -> Table:
    if kind not in host.inspector.kinds:
        raise host.unsupported(f"{kind} queries")
    return with_counts(host.inspector.table(kind, scene))


def find_item(host: Host, kind: str, name: str) -> tuple[Table, Any]:
    """The one item in the whole file that has this unique or short name, and its table."""
    table = whole_table(host, kind, EVERY_SCENE)
    name_of = table.fields["name"]
    names = list(map(name_of, table.items))
    if name not in names:
        short_names = map(table.fields.get("short_name", name_of), table.items)
        name = only_match(kind, name, [each for each, short in zip(names, short_names) if short == name], lambda: names)
    return table, table.items[names.index(name)]


def only_match(kind: str, name: str, candidates: Sequence[str], all_names: Callable[[], Iterable[str]]) -> str:
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        raise SceneportError("invalid_argument", f"'{name}' fits {len(candidates)} {kind}s.", list_choices(candidates))
    hint = suggest(name, itertools.islice(all_names(), _NAMES_COMPARED))
    raise SceneportError("not_found", f"There is no {kind} named '{name}'.", hint)
