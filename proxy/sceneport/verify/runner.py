"""Running the checks, and keeping the evidence."""

from __future__ import annotations

import contextlib
import platform
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from typing_extensions import TypedDict

from sceneport_agent import Client, SceneportError, __version__

from . import houdini, maya, reading, writing
from .fixture import SAMPLES, CheckFailed, Fixture, Skipped

FORMAT = 1

# Probes of what an adapter assumes of a host that the project's own tests cannot run.
PROBES = {"maya": maya.PROBES, "houdini": houdini.PROBES}

Status = Literal["passed", "failed", "skipped"]


class Result(TypedDict):
    check: str
    promise: str
    status: Status
    detail: str
    seconds: float


class Report(TypedDict):
    format: int
    ok: bool
    sceneport: str
    platform: str
    dcc_type: str
    dcc_version: str
    headless: bool
    results: list[Result]


def run_suite(dcc: Client, disposable: bool = False, on_result: Callable[[Result], object] = id) -> Report:
    """With `disposable`, also the checks that save and reload the scene."""
    fixture, results = Fixture(dcc, disposable), []
    for check in (*reading.CHECKS, *writing.CHECKS, *PROBES.get(dcc.record.dcc_type, ()), writing.leaves_no_trace):
        started = time.monotonic()
        try:
            status, detail = _run_check(check, fixture)
        finally:
            with contextlib.suppress(SceneportError):  # the last check tells what could not be put back
                fixture.clean_up()
        seconds = round(time.monotonic() - started, 3)
        detail = detail.replace(str(Path.home()), "~")
        results.append(
            Result(check=check.__name__, promise=check.__doc__ or "", status=status, detail=detail, seconds=seconds)
        )
        on_result(results[-1])
    return Report(
        format=FORMAT,
        ok=all(each["status"] != "failed" for each in results),
        sceneport=__version__,
        platform=platform.platform(),
        dcc_type=dcc.record.dcc_type,
        dcc_version=fixture.start["dcc_version"],
        headless=dcc.record.headless,
        results=results,
    )


def proves_the_host(report: Report) -> bool:
    """Nothing failed, and the checks that matter were not skipped. An experimental host has no rollback to check."""
    passed = {each["check"] for each in report["results"] if each["status"] == "passed"}
    needed = {"scripts", "dry_run", "rollback"} if SAMPLES[report["dcc_type"]].in_full else {"scripts"}
    return report["ok"] and needed <= passed


def _run_check(check: Callable[[Fixture], None], fixture: Fixture) -> tuple[Status, str]:
    try:
        check(fixture)
    except Skipped as reason:
        return "skipped", str(reason)
    except CheckFailed as difference:
        return "failed", str(difference)
    except SceneportError as error:
        if {"denied": fixture.code_is_denied, "unsupported": not fixture.samples.in_full}.get(error.code):
            return "skipped", error.message
        return "failed", f"{error.code}: {error.message}\n{error.details.get('traceback', '')}".strip()
    except Exception:  # an answer of the wrong shape
        return "failed", traceback.format_exc()
    return "passed", ""
