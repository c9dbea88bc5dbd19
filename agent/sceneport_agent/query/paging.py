"""Order and cursors. A cursor holds the last item's place in the order, so edits between pages shift nothing."""

from __future__ import annotations

import base64
import json
import operator
import zlib
from typing import Any, List

from ..errors import SceneportError
from ..hosts.interfaces.inspector import Table
from .conditions import require_field

Place = List[Any]  # the value that an item is sorted by, and its name

_FORMAT = 1
_LONGEST_CURSOR = 20_000


class Order:
    """By one field, such as `name` or `-face_count`. Ties go by name, and items without a value come last."""

    def __init__(self, text: str, table: Table) -> None:
        self.text = text
        self._table = table
        self._descending = text.startswith("-")
        self.field = require_field(text[self._descending :], table.fields)

    def page(self, after: Place | None, limit: int) -> tuple[list[Any], Place | None]:
        """The items that follow a place, and the last one's place if there are more."""
        items = self._table.items
        names = list(map(self._table.key or self._table.fields["name"], items))
        by_key = self.field == "name" and not self._table.key
        values = names if by_key else list(map(_sortable, map(self._table.fields[self.field], items)))
        try:
            rows = self._ordered(names, values, after)
        except TypeError:
            hint = "Sort by a field that holds numbers or text."
            raise SceneportError("invalid_argument", f"'{self.field}' has no order.", hint) from None
        last = [values[rows[limit - 1]], names[rows[limit - 1]]] if len(rows) > limit else None
        return [items[row] for row in rows[:limit]], last

    def _ordered(self, names: list[str], values: list[Any], after: Place | None) -> list[int]:
        rows = list(range(len(names)))
        if after:
            value, name = after
            beyond = operator.lt if self._descending else operator.gt
            rows = [
                row
                for row, each in enumerate(values)
                if (names[row] > name if each == value else each is None or (value is not None and beyond(each, value)))
            ]
        rows.sort(key=names.__getitem__, reverse=values is names and self._descending)
        if values is names:
            return rows
        valued = [row for row in rows if values[row] is not None]
        valued.sort(key=values.__getitem__, reverse=self._descending)
        return valued + [row for row in rows if values[row] is None]


def _sortable(value: Any) -> Any:
    """As it comes back from a cursor."""
    if isinstance(value, (list, tuple)):
        return None if any(part != part for part in value) else list(value)
    return None if value != value else value  # NaN


class Cursors:
    """Those of one query in one scene."""

    def __init__(self, scene_id: str, query: Any) -> None:
        self._scene_id = scene_id
        self._query = zlib.crc32(json.dumps(query).encode())

    def write(self, place: Place) -> str:
        text = json.dumps([_FORMAT, self._scene_id, self._query, *place], separators=(",", ":"))
        return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")

    def read(self, cursor: str | None) -> Place | None:
        if not cursor:
            return None
        try:
            version, scene_id, query, value, name = json.loads(
                base64.urlsafe_b64decode(cursor[:_LONGEST_CURSOR] + "==")
            )
        except (ValueError, TypeError, RecursionError):
            version = None
        if version != _FORMAT or not isinstance(name, str):
            raise SceneportError("invalid_argument", "That is not a cursor.", "Pass next_cursor exactly as it came.")
        if scene_id != self._scene_id:
            raise SceneportError("stale", "The cursor is from a scene that is not open now.", "Start from page one.")
        if query != self._query:
            raise SceneportError("invalid_argument", "The cursor is of another query.", "Repeat its filters and sort.")
        return [value, name]
