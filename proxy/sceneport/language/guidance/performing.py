"""Carrying out an intent: reaching its control, selecting its rows, and enabling what is disabled."""

from __future__ import annotations

from collections.abc import AsyncIterator, Sequence

from ..reading.content import Item, Row
from ..reading.instructions import Move, action_name, setting
from ..reading.quantities import quantity
from ..reading.requests import EXCEPTING, Request
from ..reading.values import is_said, values
from ..reading.words import stems, vocabulary
from .choices import SELECT, Intent
from .controls import row_controls
from .driver import Driver
from .long_lists import LongList
from .picks import OutOfDepth
from .places import Explorer, appeared, is_open
from .selecting import select

_ONLY = vocabulary("only just")
_DESCENDING = vocabulary(
    "descending reverse z newest latest highest largest biggest heaviest longest most slowest high"
)
_ASCENDING = vocabulary(
    "ascending alphabetical alphabetically oldest earliest lowest smallest shortest fewest least low"
)


async def moves(intent: Intent, driver: Driver) -> AsyncIterator[Move]:
    """Each is found on the page as the one before has left it."""
    choice, explorer = intent.choice, Explorer(driver)
    if choice.item.row:
        await explorer.go(choice.place)
        async for move in _in_rows(intent, driver):
            yield move
        return
    for rows in [intent.rows] if choice.is_a_press or not intent.rows else [[row] for row in intent.rows]:
        if rows:
            await explorer.close_menu()
            await select(rows, driver)
        await explorer.go(choice.place)
        item = await _enabled(choice.item, intent, driver)
        if choice.is_a_sorter:
            await _sort(item, intent.request, driver)
            return
        if item.node.role == "slider" and intent.value and intent.value.wanted in ("Home", "End"):
            yield Move(item.node)
            yield Move(None, intent.value.wanted)
            continue
        for each, wanted in _settings(item, intent, driver) if intent.value else ():
            yield setting(_again(each, driver), wanted)
        if choice.is_a_press and not is_open(item):
            yield Move(item.node)


async def _in_rows(intent: Intent, driver: Driver) -> AsyncIterator[Move]:
    choice = intent.choice
    if choice.item.name == SELECT and choice.is_a_press:
        await select(intent.rows, driver)
        return
    listed = LongList(driver, intent.rows[0].table)

    def own(row: Row) -> list[Item]:
        alike = (each for each in row_controls(row) if each.kind == choice.item.kind)
        return [
            each
            for each in alike
            if action_name(each) == action_name(choice.item) and "disabled" not in each.node.states
        ]

    listed.require_within_reach(intent.rows)
    for row in intent.rows:
        if len(found := own(await listed.bring(row))) != 1:
            raise OutOfDepth
        if choice.entry:
            before = driver.page
            await driver.take(Move(found[0].node))
            found = [each for each in appeared(before, driver.page) if action_name(each) == choice.entry]
            if len(found) != 1:
                raise OutOfDepth
        yield setting(found[0], _wanted(found[0], intent)) if intent.value else Move(found[0].node)
    if intent.value and intent.value.wanted is True and intent.request.has(_ONLY):
        for row in [row for row in listed.table.rows if row.key not in {each.key for each in intent.rows}]:
            for item in own(await listed.bring(row)):
                if item.is_on:
                    yield Move(item.node, False)


def _settings(item: Item, intent: Intent, driver: Driver) -> list[tuple[Item, str | bool]]:
    wanted, request = _wanted(item, intent), intent.request
    if intent.choice.together:
        is_excepted = request.has(EXCEPTING)
        return [(each, wanted != (is_excepted and is_said(each.name, request))) for each in intent.choice.together]
    is_alone = wanted is True and item.node.role == "checkbox" and item.group and request.has(_ONLY - stems(item.name))
    beside = (each for each in driver.page.controls if each.group == item.group and each.node.role == "checkbox")
    others = [each for each in beside if is_alone and each.is_on and each.name != item.name]
    return [(item, wanted), *((each, False) for each in others if not is_said(each.name, request))]


def _wanted(item: Item, intent: Intent) -> str | bool:
    """`10 more` depends on what this row holds."""
    assert intent.value
    own = values(intent.request, item) if intent.rows and item.kind == "field" else []
    return next((each for each in own if each.source == intent.value.source), intent.value).wanted


def _again(item: Item, driver: Driver) -> Item:
    """The control as it is now."""
    alike = [each for each in driver.page.controls if not each.row and each.node.role == item.node.role]
    same = [each for each in alike if each.node.uid == item.node.uid]
    found = same or [each for each in alike if (each.name, each.group) == (item.name, item.group)]
    if len(found) != 1:
        raise OutOfDepth
    return found[0]


async def _enabled(item: Item, intent: Intent, driver: Driver) -> Item:
    """A field is often disabled until the checkbox before it is ticked. If that does not help, it is put back."""
    if "disabled" not in (item := _again(item, driver)).node.states:
        return item
    if item.kind == "button":
        raise OutOfDepth  # a box such as "I understand" is a safeguard, which only the sentence may lift
    controls = driver.page.controls
    before = [each for each in controls[: controls.index(item)] if "disabled" not in each.node.states and not each.row]
    boxes = [each for each in reversed(before) if each.kind == "toggle" and not each.node.role.endswith("radio")]
    related = [each for each in boxes if stems(each.name) & stems(f"{item.name} {item.group}")]
    related += [each for each in boxes if each in before[-1:]]
    for box in related[:1]:
        await driver.take(Move(box.node, not box.is_on))
        if "disabled" not in (item := _again(item, driver)).node.states:
            return item
        await driver.take(Move(_again(box, driver).node, box.is_on))
    raise OutOfDepth


async def _sort(header: Item, request: Request, driver: Driver) -> None:
    """A header's first click may sort either way, so the rows tell whether it needs a second."""
    way = next((word in _DESCENDING for word in request.words if word in _DESCENDING | _ASCENDING), None)
    table = next(each for each in driver.page.tables if header in each.sorters)
    listed = LongList(driver, table)
    column = next((n for n, title in enumerate(table.headers) if stems(title) == stems(header.name)), 0)
    for _ in range(2):
        await driver.take(Move(_again(header, driver).node))
        cells = [row.cell(column) for row in listed.table.rows]
        amounts = [each.amount for cell in cells if (each := quantity(cell))]
        keys: Sequence[float] | Sequence[str] = amounts if len(amounts) == len(cells) else [*map(str.casefold, cells)]
        if any(keys == sorted(keys, reverse=each) for each in ([True, False] if way is None else [way])):
            return
    raise OutOfDepth
