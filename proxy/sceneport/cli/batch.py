"""`sceneport batch`."""

from __future__ import annotations

import contextlib
import signal
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .options import host_option
from .output import JsonFlag, print_json, visible

if TYPE_CHECKING:
    from ..batch import Row, Summary

    Progress = Callable[[Summary, Row | None], None]

INTERRUPTED = 130
_GROUPS_SHOWN = 12
_OUTCOME_CHARS = 240


def option(metavar: str, help: str, **more: Any) -> Any:
    return typer.Option(metavar=metavar, help=help, show_default=False, **more)


# `sceneport check` takes these too.
WorkersOption = Annotated[int | None, option("N", "Hosts at once. Default: one a core, at most 4.", min=1)]
SchedulerOption = Annotated[str | None, option("ADDRESS", "Run on this Dask cluster.")]
TimeoutOption = Annotated[float | None, option("S", "Seconds for each file. Default: 600.", min=0.001)]
ResumeFlag = Annotated[bool, typer.Option("--resume", help="Skip the files that the report has a row for.")]
FilesFromOption = Annotated[str | None, option("FILE", "More scenes, one a line.")]
DccOption = Annotated[str | None, host_option("--dcc", "Default: by each file's suffix.")]
RenewAfterOption = Annotated[int | None, option("N", "Files for one host. Default: 500.", min=1)]
MaxGrowthOption = Annotated[float | None, option("MB", "Renew a host that grew this much. Default: 500.", min=1)]


def batch(
    script: Annotated[
        str, typer.Argument(metavar="SCRIPT", help="Python that runs inside the host, or a .json recipe.")
    ],
    files: Annotated[list[str] | None, typer.Argument(metavar="FILE", help="Scenes, folders or patterns.")] = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    timeout: TimeoutOption = None,
    save: Annotated[bool, typer.Option("--save", help="Save each scene, and keep a backup.")] = False,
    resume: ResumeFlag = False,
    retry: Annotated[bool, typer.Option("--retry", help="Resume, and run again what is not done.")] = False,
    report: Annotated[str | None, option("FILE", "Default: SCRIPT.report.jsonl, in this folder.")] = None,
    files_from: FilesFromOption = None,
    dcc: DccOption = None,
    renew_after: RenewAfterOption = None,
    max_growth: MaxGrowthOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Run one script or recipe over many scene files, on warm headless hosts."""
    from ..batch import inputs, run_batch

    if not files and not files_from:
        raise typer.BadParameter("Name at least one scene file, or --files-from.")
    limits: dict[str, Any] = {"timeout": timeout, "renew_after": renew_after, "max_growth_mb": max_growth}
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # how render managers stop a job
    try:
        with progress_bar() if sys.stderr.isatty() else contextlib.nullcontext(print_problem) as show:

            def on_progress(summary: Summary, row: Row | None) -> None:
                if row is None and (resume or retry):
                    _print_resumption(summary)
                show(summary, row)

            summary = run_batch(
                script,
                [*(files or ()), *(inputs.read_list(files_from) if files_from else ())],
                workers=workers,
                scheduler=scheduler,
                save=save,
                resume=resume,
                retry=retry,
                report=report,
                dcc_type=dcc,
                on_progress=on_progress,
                **{name: value for name, value in limits.items() if value is not None},
            )
    except KeyboardInterrupt:
        print("Stopped. The same command with --resume goes on from here.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    if as_json:
        print_json(summary.to_dict())
    else:
        counted = "1 file" if summary.total == 1 else f"{summary.total} files"
        print(f"{counted}: {_tally(summary)}.{'' if save else ' Nothing was saved: that takes --save.'}")
        _print_groups(summary)
        print(f"Report: {summary.report}")
    raise typer.Exit(0 if summary.ok else 1)


def _tally(summary: Summary) -> str:
    return ", ".join(f"{count} {status}" for status, count in summary.counts.most_common()) or "none done"


def _print_groups(summary: Summary) -> None:
    """The commonest results and the rarest, which are the ones to look at."""
    groups = list(summary.groups)
    if [group.outcome for group in groups] == ["null"]:
        return
    unshown = groups[_GROUPS_SHOWN // 2 : -_GROUPS_SHOWN // 2]
    for group in (each for each in groups if each not in unshown):
        cut = group.outcome if len(group.outcome) <= _OUTCOME_CHARS else f"{group.outcome[:_OUTCOME_CHARS]}…"
        print(f"{group.count:>6} {'file: ' if group.count == 1 else 'files:'} {visible(cut)}")
        for file in sorted(group.files) if len(groups) > 1 and group.count == len(group.files) else ():
            print(f"{'':16}{visible(file)}")
    if unshown:
        print(f"{sum(each.count for each in unshown):>6} more, with {len(unshown)} other results")


def _print_resumption(summary: Summary) -> None:
    other = f", {summary.by_another_script} of them from a different script" if summary.by_another_script else ""
    print(f"Resuming: {summary.report} has {summary.resumed} of {summary.total} rows{other}.", file=sys.stderr)


def print_problem(summary: Summary, row: Row | None) -> None:
    if row and (row["error"] or row["warning"]):
        said = row["error"]["message"] if row["error"] else row["warning"]
        print(f"{row['status']}: {row['file']}: {said}", file=sys.stderr)


@contextlib.contextmanager
def progress_bar() -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        "{task.description}",
    )
    with progress.Progress(*columns, console=Console(stderr=True), refresh_per_second=4, transient=True) as bar:
        task = bar.add_task("", total=None)

        def show(summary: Summary, row: Row | None) -> None:
            print_problem(summary, row)
            if row is None:  # so that what an earlier run did is no part of the estimate
                bar.reset(task, total=summary.total, completed=summary.finished)
            bar.update(task, completed=summary.finished, description=_tally(summary))

        yield show
