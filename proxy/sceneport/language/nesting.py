"""A snapshot is a flat list of nodes, each with its depth. These give the places of a node's relatives in it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ..panels import Node


def places_inside(nodes: Sequence[Node], index: int) -> Iterator[int]:
    return takewhile(lambda each: nodes[each].depth > nodes[index].depth, range(index + 1, len(nodes)))


def inside(nodes: Sequence[Node], index: int) -> Iterator[Node]:
    return map(nodes.__getitem__, places_inside(nodes, index))


def places_around(nodes: Sequence[Node], index: int) -> Iterator[int]:
    """Of its ancestors, the nearest first."""
    depth = nodes[index].depth
    for above in range(index - 1, -1, -1):
        if depth == 0:
            break
        if nodes[above].depth < depth:
            depth = nodes[above].depth
            yield above
