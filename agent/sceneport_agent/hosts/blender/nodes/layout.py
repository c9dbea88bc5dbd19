"""Placing new nodes: in columns from left to right, with none overlapping. Others move only to make room."""

from __future__ import annotations

from typing import Any, Container, Hashable, Mapping, NamedTuple, Sequence

_GAP_X, _LEAST_GAP_X, _GAP_Y = 60, 20, 30

Node = Hashable
Neighbours = Mapping[Node, Sequence[Node]]


class Box(NamedTuple):
    """`y` is its top, and grows upwards."""

    x: float
    y: float
    width: float
    height: float


def arrange(
    boxes: Mapping[Any, Box], links: Sequence[tuple[Any, Any]], free: Container[Any], frames: Sequence[Box] = ()
) -> dict[Any, Box]:
    """The new places of the free nodes, and of those that must make room. Links are in the order of their inputs."""
    sources: dict[Node, list[Node]] = {node: [] for node in boxes}
    targets: dict[Node, list[Node]] = {node: [] for node in boxes}
    for source, target in links:
        sources[target].append(source)
        targets[source].append(target)
    order = _sources_first(sources, targets)
    mirrored = {node: box._replace(x=-box.x - box.width) for node, box in boxes.items()}
    leftwards = _columns(boxes, order[::-1], targets, free)
    rightwards = _columns(mirrored, order, sources, free)
    lefts = leftwards
    if sum(node not in free for node in rightwards) <= sum(node not in free for node in leftwards):
        pushed = {node: -x - boxes[node].width for node, x in rightwards.items() if node not in free}
        moved = {**boxes, **{node: boxes[node]._replace(x=x) for node, x in pushed.items()}}
        lefts = {**pushed, **_columns(moved, order[::-1], targets, free)}
    for node in order:  # one that leads nowhere goes to the right of what feeds it
        if node in free and node not in lefts:
            ends = [lefts.get(each, boxes[each].x) + boxes[each].width + _GAP_X for each in sources[node]]
            lefts[node] = max(ends, default=boxes[node].x)
    return _rows(boxes, lefts, sources, targets, order, free, frames)


def _sources_first(sources: Neighbours, targets: Neighbours) -> list[Node]:
    """Depth first from each last node, so that a branch stays together. A loop is cut where it is met."""
    order: list[Node] = []
    seen: set[Node] = set()
    for start in sorted(sources, key=lambda node: bool(sources[node])):  # loose nodes are placed last
        stack = [(start, False)] if not targets[start] else []
        while stack:
            node, is_done = stack.pop()
            if is_done:
                order.append(node)
            elif node not in seen:
                seen.add(node)
                stack += [(node, True), *((each, False) for each in sources[node])]
    return [node for node in sources if node not in seen] + order


def _columns(
    boxes: Mapping[Node, Box], order: Sequence[Node], anchors: Neighbours, free: Container[Node]
) -> dict[Node, float]:
    """The left edges that put each free node left of its anchors, pushing fixed nodes that are in the way."""
    lefts: dict[Node, float] = {}
    for node in order:
        box = boxes[node]
        if node in free:
            edges = [lefts.get(each, boxes[each].x) for each in anchors[node] if each in lefts or each not in free]
        else:
            edges = [lefts[each] for each in anchors[node] if each in lefts]
        if edges and (node in free or box.x + box.width + _LEAST_GAP_X > min(edges)):
            lefts[node] = min(edges) - _GAP_X - box.width
    return lefts


def _rows(
    boxes: Mapping[Node, Box],
    lefts: Mapping[Node, float],
    sources: Neighbours,
    targets: Neighbours,
    order: Sequence[Node],
    free: Container[Node],
    frames: Sequence[Box],
) -> dict[Node, Box]:
    """Each goes level with a node that it is wired to, or else into the first gap below."""
    settled = {node: box for node, box in boxes.items() if node not in lefts}
    for node in sorted((node for node in reversed(order) if node in lefts), key=free.__contains__):
        box = boxes[node]._replace(x=lefts[node])
        if node in free:
            beside = [settled[each] for each in targets[node] if each in settled]
            beside = sorted(beside, key=lambda each: each.x) or [settled[s] for s in sources[node] if s in settled]
            box = box._replace(y=beside[0].y) if beside else box
        right = box.x + box.width + _LEAST_GAP_X
        others = [*settled.values(), *(frames if node in free else ())]
        column = [each for each in others if each.x < right and box.x < each.x + each.width + _LEAST_GAP_X]
        top = box.y
        for each in sorted(column, key=lambda each: -each.y):
            if each.y - each.height - _GAP_Y < top and top - box.height - _GAP_Y < each.y:
                top = each.y - each.height - _GAP_Y
        settled[node] = box._replace(y=top)
    return {node: settled[node] for node in lefts}
