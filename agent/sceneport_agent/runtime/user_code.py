"""Running code that is not ours: its output is kept, it can be cancelled, and its errors carry its own lines."""

from __future__ import annotations

import traceback
from pathlib import Path
from typing import Any, Callable

from .. import plain
from ..errors import SceneportError
from ..results.reading import Value
from .interrupt import Cancelled
from .jobs import Job

_OUR_FOLDER = str(Path(__file__).parents[1])
_MESSAGE_CHARS = 2000


def run(job: Job, simplify: plain.Simplifier, action: Callable[[], Any]) -> Any:
    """The value of `action` in plain form, or SceneportError."""

    def act() -> Any:
        return plain.to_plain(action(), simplify)

    try:
        with job.output.capturing():
            return job.interrupter.run(act)
    except SceneportError as error:
        failure = error
    except Cancelled:
        failure = SceneportError("cancelled", "The job was cancelled.", "Run it again if it is still wanted.")
    except BaseException as error:  # sys.exit() in a script must not end the host
        if isinstance(error, SystemExit) and error.code in (None, 0):
            return None
        failure = _describe(error)
    printed = job.output.text()
    if printed:
        failure.details["output"] = printed
    raise failure


def run_as_read(job: Job, simplify: plain.Simplifier, action: Callable[[], Any]) -> Value:
    result = run(job, simplify, action)
    return {"status": "done", "result": result, "output": job.output.text()}


def _describe(error: BaseException) -> SceneportError:
    frames = [each for each in traceback.extract_tb(error.__traceback__) if not each.filename.startswith(_OUR_FOLDER)]
    summary = "".join(traceback.format_exception_only(type(error), error)).strip()[:_MESSAGE_CHARS]
    if not frames:
        return SceneportError("host_error", summary, "Check the arguments, and the selection and mode that it needs.")
    lines = "".join(traceback.StackSummary.from_list(frames).format())
    return SceneportError(
        "host_error",
        summary,
        "Correct the line that the traceback shows.",
        traceback=f"Traceback (most recent call last):\n{lines}{summary}",
    )
