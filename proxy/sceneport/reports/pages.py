"""HTML reports. Each is one file that needs no network, and every value in it is escaped."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import jinja2

from sceneport_agent import SceneportError, __version__, files, platforms


def write_page(path: Path, template: str, **values: Any) -> None:
    """Fill a file of `templates/`, which extends base.html."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["data_uri"] = _data_uri
    write_text(path, environment.get_template(template).generate(version=__version__, **values))


def write_text(path: Path, pieces: Iterable[str]) -> None:
    """The file appears whole or not at all. A file name that is not valid Unicode is written with escapes."""
    platforms.require_valid_path(path)
    try:
        with files.replacing(path) as draft:
            files.write_new(draft, (each.encode(errors="backslashreplace") for each in pieces), files.ORDINARY_FILE)
    except OSError as error:
        cause = f"The report {path} cannot be written: {error.strerror or error}."
        raise SceneportError("io_error", cause, "Name a file in a folder that you can write to.") from error


def _data_uri(picture: Mapping[str, str]) -> str:
    return f"data:{picture['mime_type']};base64,{picture['base64']}"
