"""Printing for people and for programs."""

from __future__ import annotations

import codecs
import io
import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import typer

from sceneport_agent import SceneportError

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON.")]


_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def set_output_encoding() -> None:
    """Redirected output is UTF-8, unless PYTHONIOENCODING says otherwise. Windows would give it a legacy code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if is_chosen else "utf-8", errors="backslashreplace")


def print_json(data: Any) -> None:
    is_utf8 = codecs.lookup(sys.stdout.encoding).name == "utf-8"
    # On Windows, PowerShell and Python decode a pipe in a legacy code page, which only ASCII survives.
    is_windows_pipe = sys.platform == "win32" and not sys.stdout.isatty()
    print(json.dumps(data, indent=2, ensure_ascii=is_windows_pipe or not is_utf8, default=str))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(name, overflow="fold") for name in columns), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(visible(cell)) for cell in row))  # Text: names are not markup
    Console(width=None if sys.stdout.isatty() else 400).print(table)


def visible(cell: object) -> str:
    """Clients choose their names and labels, and must not move the cursor or forge a row with them."""
    return "" if cell is None else _CONTROL_CHARACTER.sub(lambda found: repr(found[0])[1:-1], str(cell))


def print_error(error: SceneportError, as_json: bool = False) -> None:
    if as_json:
        print_json({"error": error.to_dict()})
    for evidence in ("output", "traceback"):
        if error.details.get(evidence):
            print(error.details[evidence], file=sys.stderr)
    print(error, file=sys.stderr)
