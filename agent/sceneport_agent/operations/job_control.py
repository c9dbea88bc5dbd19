"""Following and stopping jobs. These answer from the connection's thread, since the job has the main one."""

from __future__ import annotations

import time
from typing import cast

from ..access import Access
from ..declarations.fields import required
from ..declarations.values import TEXT
from ..dispatch.call import Call
from ..dispatch.registry import operation
from ..results.history import Job
from ..runtime import jobs
from ..runtime.jobs import FINAL, QUEUED, READY, RUNNING

_STOPS_WITHIN_S = 1.0
_JOB_ID = required(TEXT, "Its id. A `running` answer gives it.")


@operation(Access.READ, needs_main_thread=False, example='dcc.get_job("job-0123456789ab", timeout=60)["status"]')
def get_job(call: Call, job_id: str = _JOB_ID) -> Job:
    """Wait for a running job."""
    job = call.jobs.get(job_id)
    if job:
        job.wait(min(call.patience(), job.start_by - time.time()))
        job.expire_if_late(call.queue.busy_reason())
        job.wait(call.patience())
    return _describe(job_id, job)


@operation(Access.EDIT, needs_main_thread=False, example='dcc.cancel_job("job-0123456789ab")["status"]')
def cancel_job(call: Call, job_id: str = _JOB_ID) -> Job:
    """Stop a job, and roll it back.

    The status is still `running` where the host is inside a call that cannot be interrupted.
    """
    job = call.jobs.get(job_id)
    if job:
        job.cancel(min(_STOPS_WITHIN_S, call.patience()))
        if not job.interrupter.is_in_callers_code:  # it has stopped, and is being rolled back
            job.wait(call.patience())
    answer = _describe(job_id, job)
    if answer["status"] == RUNNING:
        answer["reason"] = (
            "It has not stopped: it is inside a call that the host cannot interrupt, catches the interruption, or is "
            "being rolled back. The cancellation stands."
        )
    return answer


def _describe(job_id: str, job: jobs.Job | None) -> Job:
    if job is None:
        return {"job_id": job_id, "status": "unknown", "reason": "This host has no such job, or no longer."}
    status = QUEUED if job.status == READY else job.status
    answer = {"job_id": job_id, "progress": job.progress, "output": job.output.text()}
    if status in FINAL:
        answer.update({"error": job.error.to_dict()} if job.error else job.result or {})
    return cast(Job, {**answer, "status": status})
