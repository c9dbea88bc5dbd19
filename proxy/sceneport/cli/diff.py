"""`sceneport diff`."""

from __future__ import annotations

import contextlib
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Annotated, Any

import typer

from sceneport_agent import SceneportError

from .output import JsonFlag, print_error, print_json, visible

_SAME, _DIFFERENT, _TROUBLE = 0, 1, 2  # as `diff` has them
_GIT_NO_FILE = "/dev/null"  # on Windows too
_INCOMPLETE = "Some data was compared only by a sample, or not at all, so a change may be missing."


def diff(
    files: Annotated[list[str], typer.Argument(metavar="BEFORE AFTER", help="Two scene files.")],
    html: Annotated[str | None, typer.Option(metavar="FILE", help="Also write a page, with pictures.")] = None,
    git: Annotated[bool, typer.Option("--git", help="Take the arguments that git gives a diff driver.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Show what changed between two scene files. Exit 1 if they differ, and 2 on trouble."""
    git = git or len(files) in (7, 9)
    if len(files) not in ((1, 7, 9) if git else (2,)):
        raise typer.BadParameter("--git is for git to call." if git else "Name two scene files.")
    if git:
        return _for_git(*files)
    before, after = files
    try:
        found = _compare(before, after, picture=bool(html))
        if html:
            _write_page(Path(html), before, after, found)
    except SceneportError as error:
        print_error(error, as_json)
        raise typer.Exit(_TROUBLE) from None
    if as_json:
        print_json({"changes": found["changes"], "warnings": found["warnings"]})
    else:
        _print(found)
    raise typer.Exit(_DIFFERENT if any(found["changes"]["counts"].values()) else _SAME)


def _for_git(path: str, *more: str) -> None:
    """Git gives the path; each side's file, hash and mode; and two more after a rename. Any status but 0 stops it."""
    print(visible(f"diff --sceneport a/{path} b/{more[6] if more[6:] else path}"))
    if not more:
        return print("The file is unmerged.")
    before, after = more[0], more[3]
    if _GIT_NO_FILE in (before, after):
        return print("The file is new." if before == _GIT_NO_FILE else "The file was deleted.")
    try:
        # Git puts older versions in temporary folders. In one folder, both sides find the same files beside them.
        with tempfile.TemporaryDirectory() as folder:
            old, new = (str(Path(folder, side + Path(path).suffix)) for side in ("before", "after"))
            _print(_compare(shutil.copyfile(before, old), shutil.copyfile(after, new), picture=False))
    except (SceneportError, OSError) as error:
        print(f"The files could not be compared. {error}")
    return None


def _compare(before: str, after: str, picture: bool) -> dict[str, Any]:
    from sceneport_agent import Client, limits
    from sceneport_agent.hosts.interfaces.comparing import Source

    from ..instances.launcher import LaunchedHost

    for each in (before, after):
        if not os.path.isfile(each):  # noqa: PTH113 (Path's own raises for a name that is too long)
            raise SceneportError("not_found", f"There is no file {each}.", "Check the path.")
    sources = [Source(os.path.abspath(each))._asdict() for each in (before, after)]  # noqa: PTH100
    with (
        contextlib.closing(LaunchedHost(_host_for(before, after), hidden=True)) as host,
        Client(host.wait_until_ready(), name="sceneport diff") as dcc,
    ):
        found = dcc.call("compare_in_worker", *sources, picture, timeout=limits.WORKER_TASK_S)
    if not found["changes"]["complete"]:
        found["warnings"].append(_INCOMPLETE)
    return found


def _host_for(*files: str) -> str:
    """A backup such as shot.blend1 or shot.blend.bak counts too."""
    from sceneport_agent.hosts import adapters, has_domain

    able = {suffix: name for name, each in adapters().items() for suffix in each.ABOUT.suffixes}
    able = {suffix: name for suffix, name in able.items() if has_domain(name, "comparing")}
    for suffix, name in able.items():
        if any(suffix in Path(each).name.lower() for each in files):
            return name
    raise SceneportError("unsupported", "This kind of file cannot be compared.", f"Give {' or '.join(able)} files.")


def _print(found: dict[str, Any]) -> None:
    from ..reports.differences import lines_of

    for line in list(lines_of(found["changes"])) or [found["changes"]["summary"]]:
        print(visible(line))
    for warning in found["warnings"]:
        print(visible(warning), file=sys.stderr)


def _write_page(path: Path, before: str, after: str, found: dict[str, Any]) -> None:
    from ..reports.differences import entries_of
    from ..reports.pages import write_page

    if path.suffix.lower() not in (".html", ".htm"):  # with an argument left out, it could be a scene
        raise SceneportError("invalid_argument", f"'{path}' is not the name of a page.", "End it with .html.")
    changes = found["changes"]
    about = {"name": Path(after).name, "before": before, "after": after, "summary": changes["summary"]}
    write_page(
        path, "diff.html", entries=entries_of(changes), image=found.get("image"), warnings=found["warnings"], **about
    )
