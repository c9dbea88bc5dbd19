"""Knowing a row again after its list was drawn anew. Cells change by themselves, and two rows may share a name."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from .content import Row, Table


def find_again(row: Row, table: Table) -> Row | None:
    """By its cells, or else by its name if no other row has that."""
    if alike := twins(row, table):
        # The rows of an action are taken from the top, so the twins above this one may have changed or gone.
        earlier = twins(row, row.table)
        from_the_end = len(earlier) - earlier.index(row) if row in earlier else 1
        return next((each for each in alike if each.node.uid == row.node.uid), alike[-from_the_end:][0])
    was_unique = sum(each.key == row.key for each in row.table.rows) == 1
    named = [each for each in table.rows if each.cell(row.table.key_column) == row.key]
    return named[0] if was_unique and len(named) == 1 else None


def twins(row: Row, table: Table) -> list[Row]:
    """The rows that read exactly as it does."""
    return [each for each in table.rows if each.cells == row.cells]


def are_the_same(first: Sequence[Row], second: Sequence[Row]) -> bool:
    """Whether they differ in no more than a progress or an age does."""
    return any(old == new for old, new in _labels(first, second))


def joined(known: Sequence[Row], shown: Sequence[Row]) -> list[Row] | None:
    """All rows so far, once a list has scrolled or grown. None if the two have no row in common."""
    for old, new in _labels(known, shown):
        for overlap in range(min(len(old), len(new)), 0, -1):
            if old[-overlap:] == new[:overlap]:
                return [*known[:-overlap], *shown]
    # A list that reuses its elements holds them in any order.
    drawn = {tuple(row.cells) for row in shown}
    others = [row for row in known if tuple(row.cells) not in drawn]
    return [*others, *shown] if len(others) < len(known) else None


def _labels(first: Sequence[Row], second: Sequence[Row]) -> list[tuple[Sequence[Hashable], Sequence[Hashable]]]:
    """The ways to compare them: by their cells, and by their names if those tell the second's rows apart."""
    cells = [tuple(row.cells) for row in first], [tuple(row.cells) for row in second]
    names = [row.key for row in first], [row.key for row in second]
    return [cells, names] if len(set(names[1])) == len(second) else [cells]
