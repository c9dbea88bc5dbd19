"""Read tools about a building as a whole."""

from typing import Any

import pydantic
from typing_extensions import NotRequired, TypedDict

from sceneport_agent.access import Access

from ...core.tools import Arguments
from ..approvals import approval_stats
from ..files import OpenFile, Result
from ..model import validation
from ..model.building import Building
from ..model.frame import shift_of
from ..model.names import numeric_order
from ..model.schema import CATALOGS, LAYOUTS
from ..model.spelling import canonical, get
from ..workspace import Workspace
from .declare import ReadArguments, on_workspace, reader

Records = list[dict[str, Any]]


class Summary(TypedDict):
    path: str
    encoding: str
    unsaved: bool
    counts: dict[str, int]
    watch_errors: NotRequired[dict[str, str]]


def summary(file: OpenFile) -> Result:
    building = file.current()
    frame = building.frame
    catalogs = dict.fromkeys([*CATALOGS, *map(canonical, building.catalog_keys)])
    counts = {
        "levels": len(frame.levels.records),
        "grids": len(frame.x.records) + len(frame.y.records),
        **{key: len(building.catalog(key).types) for key in catalogs},
        **{layout.key: len(building.records(layout.key)) for layout in LAYOUTS.values()},
    }
    errors = {"watch_errors": dict(file.watch_errors)} if file.watch_errors else {}
    encoding = file.document.encoding
    return {"path": str(file.path), "encoding": encoding, "unsaved": file.unsaved, "counts": counts, **errors}


class ReadBuilding(Arguments):
    path: str = pydantic.Field(description="A .mbp.json file under MBP_ROOT.")
    discard: bool = pydantic.Field(False, description="Drop its unsaved edits, and read it from disk again.")


@on_workspace(Access.READ, Summary, needs_session=True)
def read_building(workspace: Workspace, given: ReadBuilding) -> Result:
    """Start here: load a .mbp.json file and make it the active building."""
    file = workspace.open(given.path)
    file.reread(given.discard)
    workspace.active = file.path
    return summary(file)


@on_workspace(Access.READ, Summary)
def get_summary(workspace: Workspace, given: ReadArguments) -> Result:
    """How many levels, grid lines, types and members the building has."""
    return summary(workspace.open(given.path))


class Metadata(TypedDict):
    Building_Metadata: Any
    Global: Any


@reader(Metadata)
def get_metadata(building: Building, given: ReadArguments) -> Result:
    """Design code, seismic and soil data; origin, units and north."""
    return {key: get(building.root, key) or {} for key in ("Building_Metadata", "Global")}


class Grids(TypedDict):
    x: Records
    y: Records
    nodes: Records
    counts: dict[str, int]


@reader(Grids)
def get_grids(building: Building, given: ReadArguments) -> Result:
    """The grid lines of each axis in order, and the grid nodes that were moved."""
    frame = building.frame
    moved = [record for record in building.records("Grid_Nodes") if any(shift_of(record))]
    moved.sort(key=lambda record: [numeric_order(label) for label in frame.node_of(record)])
    lists = {"x": frame.x.records, "y": frame.y.records, "nodes": moved}
    return {**lists, "counts": {key: len(records) for key, records in lists.items()}}


class Levels(TypedDict):
    levels: Records


@reader(Levels)
def get_levels(building: Building, given: ReadArguments) -> Result:
    """The levels from the lowest up. Their names are the values of `floor`."""
    return {"levels": building.frame.levels.records}


class GetCatalog(ReadArguments):
    name: str = pydantic.Field(description="The catalog, such as Catalog_Column. get_summary lists them.")
    type_id: str | None = pydantic.Field(None, description="Only the type with this Type_ID.")


class Types(TypedDict):
    catalog: str
    total: int
    items: Records


@reader(Types)
def get_catalog(building: Building, given: GetCatalog) -> Result:
    """The types in a catalog, or one of them."""
    key = building.require_catalog(given.name)
    catalog = building.catalog(key)
    items = [catalog.types[name] for name in (catalog if given.type_id is None else [catalog.require(given.type_id)])]
    return {"catalog": key, "total": len(items), "items": items}


class Validation(TypedDict):
    valid: bool
    errors: int
    warnings: int
    findings: list[validation.Finding]


@reader(Validation)
def validate(building: Building, given: ReadArguments) -> Result:
    """Check ids, floors, types, labels and parents. Warnings leave the building valid."""
    return validation.validate(building)


class GetApprovalStats(Arguments):
    path: str = pydantic.Field(description="One *.approved.json file, or a folder of them, under MBP_ROOT.")
    recursive: bool = pydantic.Field(False, description="Read the folder's subfolders too.")


class Tally(TypedDict):
    total: int
    approved: int
    rejected: int
    rate: float
    approved_by_category: dict[str, int]
    undecided: dict[str, int]


class Review(Tally):
    file: str


class ApprovalStats(TypedDict):
    overall: Tally
    reviews: list[Review]
    unreadable: list[dict[str, str]]


@on_workspace(Access.READ, ApprovalStats)
def get_approval_stats(workspace: Workspace, given: GetApprovalStats) -> Result:
    """Count the approvals in review logs. Needs no active building."""
    return approval_stats(workspace.settings, given.path, given.recursive)


TOOLS = [read_building, get_summary, get_metadata, get_grids, get_levels, get_catalog, validate, get_approval_stats]
