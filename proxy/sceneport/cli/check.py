"""`sceneport check`."""

from __future__ import annotations

import contextlib
import json
import signal
import sys
import tempfile
import time
import uuid
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .batch import (
    INTERRUPTED,
    DccOption,
    FilesFromOption,
    MaxGrowthOption,
    RenewAfterOption,
    ResumeFlag,
    SchedulerOption,
    TimeoutOption,
    WorkersOption,
    option,
    print_problem,
    progress_bar,
)
from .output import JsonFlag, print_json, print_table, visible

if TYPE_CHECKING:
    from ..reports.checks import CheckedScene

_DEFAULT_REPORT = "check.report.jsonl"
_ROWS_PRINTED = 50  # for each scene

# It runs in each worker. Its options are a string literal that holds JSON.
_SCRIPT = """\
import json
import sceneport_agent
from sceneport_agent.checks.fixing import inspect_scene

with sceneport_agent.connect(access="edit", name="sceneport check") as dcc:
    result = inspect_scene(dcc, **json.loads({options!r}))
result["skip_save"] = not result["fixed"]
# Run {run}
"""


def check(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE", help="Scenes, folders or patterns. Default: the open scene.")
    ] = None,
    checks: Annotated[str | None, option("A,B", "Default: all but intersecting and floating.")] = None,
    fix: Annotated[bool, typer.Option("--fix", help="Apply the fixes. Files keep them only with --save.")] = False,
    report: Annotated[str | None, option("FILE", "A .jsonl, .xml (JUnit) or .html file.")] = None,
    instance: Annotated[str | None, option("ID", "Which running host, if there are several.")] = None,
    save: Annotated[bool, typer.Option("--save", help="Save each file that was fixed, and keep a backup.")] = False,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    timeout: TimeoutOption = None,
    resume: ResumeFlag = False,
    retry: Annotated[bool, typer.Option("--retry", help="Resume, and check again what failed to run.")] = False,
    files_from: FilesFromOption = None,
    dcc: DccOption = None,
    renew_after: RenewAfterOption = None,
    max_growth: MaxGrowthOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Check the open scene, or many files, and fix what can be fixed. Exits 1 if an error is found."""
    from ..batch import inputs
    from ..reports import checks as reports

    path = _report_path(report)
    suffix = path.suffix.lower() if path else ""
    options = {"checks": _names(checks), "fix": fix, "thumbnail": suffix == ".html"}
    given = {"workers": workers, "scheduler": scheduler, "timeout": timeout, "save": save, "resume": resume}
    given |= {"retry": retry, "dcc_type": dcc, "renew_after": renew_after, "max_growth_mb": max_growth}
    batch_options = {name: value for name, value in given.items() if value}
    on_files = bool(files or files_from)
    if save and not fix:
        raise typer.BadParameter("--save goes with --fix.")
    if (instance and on_files) or (batch_options and not on_files):
        raise typer.BadParameter("--instance is for the open scene, and the options of a batch are for files.")
    if on_files:
        wanted = [*(files or ()), *(inputs.read_list(files_from) if files_from else ())]
        rows = _check_files(wanted, options, path, batch_options)
    else:
        rows = [_check_open_scene(instance, options)]
    scenes = [reports.CheckedScene.of_row(row, row["saved"] or not on_files) for row in rows]
    if path and suffix != ".jsonl":
        (reports.write_html if suffix == ".html" else reports.write_junit)(path, scenes)
    elif path and not on_files:
        reports.write_rows(path, rows)
    totals = reports.totals(scenes)
    if as_json:
        print_json({**totals, "report": path, "results": list(map(_as_json, scenes))})
    else:
        for scene in scenes:
            _print_scene(scene)
        print(", ".join(f"{name}: {count:,}" for name, count in totals.items()).capitalize() + ".")
        if fix and on_files and not save:
            print("Nothing was saved: that takes --save.")
        if path:
            print(f"Report: {path}")
    raise typer.Exit(1 if totals["errors"] or totals["failed"] else 0)


def _names(typed: str | None) -> list[str] | None:
    """A wrong name is refused before any host starts. Only the host knows a studio's own, which have a dot."""
    from sceneport_agent.checks.catalog import BUILT_IN
    from sceneport_agent.errors import suggest

    names = [name.strip() for name in (typed or "").split(",") if name.strip()]
    for name in names:
        if name not in BUILT_IN and "." not in name:
            raise typer.BadParameter(f"There is no check '{name}'. {suggest(name, BUILT_IN)}")
    if typed is not None and not names:
        raise typer.BadParameter("--checks names no check.")
    return names or None


def _report_path(typed: str | None) -> Path | None:
    from ..reports.checks import SUFFIXES

    path = Path(typed).expanduser().absolute() if typed else None
    if path and path.suffix.lower() not in SUFFIXES:
        raise typer.BadParameter(f"A report's name ends in {' or '.join(SUFFIXES)}.")
    if path and (path.is_dir() or not path.parent.is_dir()):
        raise typer.BadParameter(f"{path} is no file in a folder that exists.")
    return path


def _check_open_scene(instance: str | None, options: dict[str, Any]) -> dict[str, Any]:
    from sceneport_agent import connect
    from sceneport_agent.checks.fixing import inspect_scene

    from ..batch.report import FORMAT

    started = time.monotonic()
    with connect(instance, access="edit" if options["fix"] else "read", name="sceneport check") as dcc:
        file = dcc.get_dcc_status()["scene_path"] or "untitled"
        result = inspect_scene(dcc, **options)
    row = {"file": file, "status": "done", "result": result, "error": None, "saved": False}
    return {**row, "seconds": round(time.monotonic() - started, 3), "format": FORMAT}


def _check_files(files: list[str], options: dict[str, Any], report: Path | None, batch: dict[str, Any]) -> list[Any]:
    from ..batch import inputs, run_batch
    from ..batch.report import Report

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # how render managers stop a job
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="sceneport-check-")))
        rows = _rows_file(report, batch) or folder / _DEFAULT_REPORT
        # A batch refuses to edit a file twice with the same script. Fixes can be repeated, so each run is its own.
        script = _SCRIPT.format(options=json.dumps(options), run=uuid.uuid4().hex if options["fix"] else "")
        (folder / "check.py").write_text(script, encoding="utf-8")
        show = stack.enter_context(progress_bar()) if sys.stderr.isatty() else print_problem
        try:
            run_batch(folder / "check.py", files, report=rows, on_progress=show, **batch)
        except KeyboardInterrupt:
            print("Stopped." + " --resume goes on from here." * (rows.parent != folder), file=sys.stderr)
            raise typer.Exit(INTERRUPTED) from None
        wanted = inputs.distinct_files(files)
        return sorted(
            (row for row in Report(rows).rows() if inputs.identity(row["file"]) in wanted), key=lambda row: row["file"]
        )


def _rows_file(report: Path | None, batch: dict[str, Any]) -> Path | None:
    """Where the batch keeps its rows, if they are worth keeping."""
    if report:
        return report if report.suffix.lower() == ".jsonl" else report.with_name(f"{report.name}.jsonl")
    return Path(_DEFAULT_REPORT) if batch.keys() & {"save", "resume", "retry"} else None


def _as_json(scene: CheckedScene) -> dict[str, Any]:
    more = {key: scene.result.get(key) for key in ("skipped", "warnings")}
    return {"file": scene.file, "failure": scene.failure, "findings": scene.findings, **more}


def _print_scene(scene: CheckedScene) -> None:
    skipped = [f"{name} was skipped: {reason}" for name, reason in scene.result.get("skipped", {}).items()]
    notes = [*filter(None, [scene.failure]), *skipped, *scene.result.get("warnings", ())]
    if not scene.findings and not notes:
        return
    print(visible(scene.file))
    shown = sorted(scene.findings, key=lambda each: (each["state"] == "fixed", each["severity"]))[:_ROWS_PRINTED]
    if shown:
        columns = ("severity", "state", "check", "name", "message")
        print_table(columns, ([each[column] for column in columns] for each in shown))
    if len(shown) < len(scene.findings):
        notes.insert(0, f"{len(scene.findings) - len(shown):,} more are in --json and --report.")
    print(*map(visible, notes), "", sep="\n")
