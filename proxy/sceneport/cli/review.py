"""`sceneport review`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sceneport_agent import SceneportError

from .output import JsonFlag, print_json

if TYPE_CHECKING:
    from sceneport_agent.transport.records import Record

_LISTING_S = 3.0


def review(
    approve: Annotated[str | None, typer.Option(metavar="ID", help="Allow this request's call, once.")] = None,
    decline: Annotated[str | None, typer.Option(metavar="ID", help="Refuse this request.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show the calls that assistants ask you to allow, and answer them. In a terminal it asks about each."""
    if approve and decline:
        raise typer.BadParameter("Give --approve or --decline, not both.")
    named = approve or decline
    if named:
        answered = _answer_anywhere(named, bool(approve))
        print_json(answered) if as_json else print(_outcome(answered))
        return
    waiting = _waiting()
    if as_json:
        print_json({"approvals": [{**request, "instance": record.id} for record, request in waiting]})
        return
    for record, request in waiting:
        print(
            f"{request['approval_id']}: {request['client']} asks, in {record.id} ({request['scene_path'] or 'unsaved'})"
        )
        print(f"Its reason: {request['reason']}", *request["call"], "", sep="\n")
        if sys.stdin.isatty():
            print(_outcome(_answer(record, request["approval_id"], typer.confirm("Allow this call, once?"))))
    if not waiting:
        print("Nothing waits for your answer.")
    elif not sys.stdin.isatty():
        print("Answer with: sceneport review --approve ID, or --decline ID")


def _hosts() -> list[Record]:
    from ..instances.listing import visible_records

    return visible_records(None)


def _waiting() -> list[tuple[Record, dict[str, Any]]]:
    from sceneport_agent import Client

    waiting = []
    for record in _hosts():
        try:
            with Client(record, name="sceneport review") as dcc:
                waiting += [(record, each) for each in dcc.call("list_approvals", timeout=_LISTING_S)["approvals"]]
        except SceneportError as error:
            if error.code not in ("version_mismatch", "denied"):  # such a host takes no requests
                print(f"{record.id} did not answer: {error.message}", file=sys.stderr)
    return waiting


def _answer_anywhere(approval_id: str, approve: bool) -> dict[str, Any]:
    failure = SceneportError("not_found", f"No host has a request '{approval_id}'.", "`sceneport review` lists them.")
    for record in _hosts():
        try:
            return _answer(record, approval_id, approve)
        except SceneportError as error:
            if error.code not in ("not_found", "version_mismatch"):
                failure = error
    raise failure


def _answer(record: Record, approval_id: str, approve: bool) -> dict[str, Any]:
    from sceneport_agent import Client

    with Client(record, name="sceneport review") as dcc:
        return dcc.call("answer_approval", approval_id, approve, by="sceneport review")


def _outcome(row: dict[str, Any]) -> str:
    return (
        "Declined." if row["status"] == "declined" else f"Approved. {row['tool']} runs once, and the assistant is told."
    )
