"""Attributes as fields: what `set` can name, such as `energy`, a query can show, test and sort by."""

from __future__ import annotations

from typing import Any, Iterable

from ..errors import SceneportError, suggest
from ..hosts import has_domain
from ..hosts.interfaces.abilities import Attributes, Missing
from ..hosts.interfaces.host import Host
from ..hosts.interfaces.inspector import Reader, Table
from .parts import Row


def with_attributes(host: Host, table: Table, names: Iterable[str]) -> Table:
    """The table, with a field for each of these names that is none yet. Some item must have that attribute."""
    wanted = [name for name in dict.fromkeys(names) if name not in table.fields]
    if not wanted or not has_domain(host.dcc_type, Attributes.module):
        return table
    attributes = host.domain(Attributes.module, Attributes)
    return table._replace(
        fields={**table.fields, **{name: _field(table, name, attributes.reader(name)) for name in wanted}}
    )


def _field(table: Table, name: str, read_attribute: Reader) -> Reader:
    def read(item: Any) -> Any:
        return read_attribute(item.part if isinstance(item, Row) else item)

    def value_or_none(item: Any) -> Any:
        value = read(item)
        return None if isinstance(value, Missing) else value

    hints = []
    for value in map(read, table.items):
        if not isinstance(value, Missing):
            return value_or_none
        hints.append(value.hint)
    if not table.items:
        return value_or_none
    near = next((each for each in (suggest(name, table.fields), *hints) if each.startswith("Did you mean")), "")
    hint = f"The fields are: {', '.join(table.fields)}. Settings such as describe_object shows work too."
    raise SceneportError("invalid_argument", f"There is no field '{name[:100]}' here.", f"{near} {hint}".strip())
