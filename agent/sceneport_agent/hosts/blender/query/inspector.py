"""Blender's implementation of Inspector."""

from __future__ import annotations

from typing import Any, Iterable

from ...interfaces.inspector import FileUse, Inspector, Table
from .. import ABOUT
from ..data import data_paths, usage
from . import details, tables


class BlenderInspector(Inspector):
    kinds = ABOUT.kinds

    def table(self, kind: str, scene: str | None = None) -> Table:
        return tables.table(kind, scene)

    def details(self, kind: str, item: Any) -> dict[str, Any]:
        return details.of(kind, item)

    def files(self) -> Iterable[FileUse]:
        return usage.files()

    def read_path(self, path: str) -> Any:
        return data_paths.read(path)
