"""Read tools that find members."""

import dataclasses
import itertools
from collections.abc import Mapping
from typing import Any

import pydantic
from typing_extensions import TypedDict

from ...core.results import with_pages_that_fit
from ...core.tools import Answer, Call, Tool
from .. import limits
from ..files import Result
from ..model.building import Building, Member
from ..model.names import Names
from ..model.schema import FIELDS, FOUNDATIONS, LAYOUTS, Field, Kind
from ..model.selection import select, select_members
from .declare import INSTANCE_ID, ReadArguments, field_values, make_reader, reader, with_fields

FOUNDATION_KIND = Field("Kind", Kind.CHOICE, "At an intersection, along a line, or over an area.", tuple(FOUNDATIONS))
_GRID_LINE = Field(
    "Grid_Line", Kind.TEXT, "Only what is on this grid line, such as X1. Write X:1 if both axes have a 1."
)
_AT_A_POINT = ("Column", "Post", "IsolatedFoundation", "Pile")


class Found(TypedDict):
    layout: str
    instance_id: str
    record: dict[str, Any]


def found(member: Member) -> Result:
    return {"layout": member.layout.key, "instance_id": member.id, "record": member.record}


class FindById(ReadArguments):
    instance_id: str = pydantic.Field(description=INSTANCE_ID)


@reader(Found)
def find_by_id(building: Building, given: FindById) -> Result:
    """The member with this Instance_ID, in whichever layout."""
    return found(building.member(given.instance_id))


class FindAtGrid(ReadArguments):
    floor: str = pydantic.Field(description=FIELDS["Floor"].about)
    grid_intersection: str = pydantic.Field(description=FIELDS["Grid_Intersection"].about)


class FoundAtGrid(TypedDict):
    total: int
    items: list[Found]


@reader(FoundAtGrid)
def find_at_grid(building: Building, given: FindAtGrid) -> Result:
    """The columns, posts, isolated foundations and piles at one intersection of a floor."""
    filter = field_values(given, ReadArguments)
    items = [found(member) for name in _AT_A_POINT for member in select_members(building, LAYOUTS[name], filter)]
    return {"total": len(items), "items": items}


class Paging(ReadArguments):
    limit: int = pydantic.Field(
        limits.PAGE, ge=0, description="How many records to give at most. 0 gives only the total."
    )
    offset: int = pydantic.Field(0, ge=0, description="How many to skip: the last answer's next_offset.")


class Page(TypedDict):
    total: int
    items: list[dict[str, Any]]
    next_offset: int | None


def _layout_reader(name: str, description: str, layout: str | None, *also: str, **always: None) -> Tool:
    """Without a layout, it reads the foundations. `also` names further filters, and `always` fixed ones."""
    known = LAYOUTS[layout or "Column"].fields
    fields = [*(known[each] for each in ("Floor", "Type_ID", "Mark", *also)), _GRID_LINE]

    def read(building: Building, given: Paging) -> Result:
        filter = field_values(given, Paging) | always
        if layout:
            layouts = [LAYOUTS[layout]]
        else:
            kinds = [Names("kind", FOUNDATIONS).require(filter.pop("kind"))] if "kind" in filter else FOUNDATIONS
            layouts = [LAYOUTS[FOUNDATIONS[kind]] for kind in kinds]
        matches = select(building, layouts, filter)
        total = sum(map(len, matches))
        start, end = min(given.offset, total), min(given.offset + given.limit, total)
        lists = [building.records(each.key) for each in layouts]
        records = (stored[at] for stored, positions in zip(lists, matches, strict=True) for at in positions)
        items = list(itertools.islice(records, start, end))
        return {"total": total, "items": items, "next_offset": end if end < total else None}

    arguments = with_fields(Paging, fields if layout else [*fields, FOUNDATION_KIND])
    whole = make_reader(name, description, arguments, Page, read)
    fitted = with_pages_that_fit(whole.run)

    async def run(call: Call, given: Paging) -> Mapping[str, Any] | Answer:
        """Others get the page that they asked for, if need be through get_result."""
        return await (fitted if call.session.profile.is_model else whole.run)(call, given)

    return dataclasses.replace(whole, run=run)


TOOLS = [
    find_by_id,
    find_at_grid,
    _layout_reader("get_columns", "List columns.", "Column"),
    _layout_reader("get_posts", "List posts.", "Post"),
    _layout_reader("get_piles", "List piles.", "Pile", "Arrangement"),
    _layout_reader("get_beams", "List main beams.", "MainBeam"),
    _layout_reader("get_sec_beams", "List secondary beams, with their Spans.", "SecondaryBeam", "Area_Code"),
    _layout_reader(
        "get_tertiary_beams", "List tertiary beams.", "TertiaryBeam", "Parent_Instance_ID", "Parent_Area_Code"
    ),
    _layout_reader("get_cantilever_beams", "List cantilever beams and beam noses.", "CantileverBeam", "Kind"),
    _layout_reader(
        "get_slabs", "List top-level slabs, not those in Spans.", "Slab", "Area_Code", Parent_Instance_ID=None
    ),
    _layout_reader("get_cantilever_slabs", "List cantilever slabs.", "CantileverSlab"),
    _layout_reader("get_walls", "List walls.", "Wall"),
    _layout_reader("get_braces", "List braces.", "Brace", "Brace_Orientation"),
    _layout_reader("get_wall_openings", "List openings in walls.", "WallOpening", "Parent_Instance_ID"),
    _layout_reader("get_slab_openings", "List openings in slabs.", "SlabOpening"),
    _layout_reader("get_foundations", "List isolated, strip and mat foundations, or one kind.", None),
    _layout_reader("get_beam_point_loads", "List point loads on beams.", "BeamPointLoad"),
    _layout_reader("get_beam_line_loads", "List line loads on beams.", "BeamLineLoad"),
]
