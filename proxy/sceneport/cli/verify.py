"""`sceneport verify`."""

import collections
import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sceneport_agent import files, platforms

from .options import host_option
from .output import JsonFlag, print_json

if TYPE_CHECKING:
    from sceneport.verify import Result

_NAMES_ONE = "An id, a host's name or a pid. Default: the only one running."


def verify(
    named: Annotated[str | None, typer.Argument(metavar="INSTANCE", help=_NAMES_ONE)] = None,
    instance: Annotated[str | None, typer.Option(hidden=True)] = None,
    launch: Annotated[
        str | None, host_option("--launch", "Use a new headless host, and check saving and checkpoints too.")
    ] = None,
    report: Annotated[Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Where the report goes.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Check that a host keeps sceneport's contract. What the checks make is undone; do not work in it meanwhile."""
    import sceneport
    from sceneport.verify import proves_the_host, run_suite
    from sceneport_agent import connect
    from sceneport_agent.hosts import verified

    if launch and (named or instance):
        raise typer.BadParameter("Name an instance, or --launch one.")
    if report:
        platforms.require_valid_path(report)
    if report and not report.parent.is_dir():
        raise typer.BadParameter(f"There is no folder {report.parent} for the report.")
    with sceneport.launch(launch) if launch else connect(named or instance, name="sceneport verify") as dcc:
        found = run_suite(dcc, disposable=bool(launch), on_result=id if as_json else _show)
    path = report or platforms.home() / f"verify-{found['dcc_type']}.json"
    try:
        path.write_text(json.dumps(found, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
        verified.note_outcome(found["dcc_type"], found["dcc_version"], found["headless"], proves_the_host(found))
    except OSError as error:
        raise files.write_failure(path, error) from None
    if as_json:
        print_json({**found, "report": str(path)})
    else:
        counts = collections.Counter(each["status"] for each in found["results"])
        summary = ", ".join(f"{count} {status}" for status, count in counts.items())
        typer.echo(f"{found['dcc_type'].title()} {found['dcc_version']}: {summary}. The report is in {path}")
    raise typer.Exit(0 if found["ok"] else 1)


def _show(result: "Result") -> None:
    typer.echo(f"{result['status']:8} {result['promise']}")
    for line in result["detail"].splitlines():
        typer.echo(f"{'':8} {line}")
