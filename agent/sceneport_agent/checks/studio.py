"""Running a studio's own check, and holding what it gives to the form of a finding."""

from __future__ import annotations

import inspect
import itertools
from typing import Any

from .. import limits
from ..declarations import fields
from ..declarations.fields import Field
from ..declarations.values import NAME, OBJECT, TEXT, list_of, one_of
from ..edits import all_ops
from ..edits.parsing import EditList
from ..errors import SceneportError
from ..runtime import user_code
from ..runtime.jobs import Job
from ..runtime.slices import Steps
from ..studio.checks import SEVERITIES, StudioCheck
from .survey import Check, Fault, Survey

_FINDING: dict[str, Any] = {
    "name": fields.required(NAME, ""),
    "message": fields.required(TEXT, ""),
    "kind": Field(NAME, "", "object"),
    "severity": Field(one_of(*SEVERITIES), "", ""),
    "fix": Field(list_of(OBJECT), ""),
}


def as_check(declared: StudioCheck, job: Job) -> Check:
    def run(survey: Survey) -> Steps[list[Fault]]:
        def findings() -> list[Any]:
            with survey.host.script_context():
                given = declared.function(list(survey.objects)) if declared.takes_objects else declared.function()
                found = [given] if isinstance(given, (dict, str)) else given or ()
                return list(itertools.islice(found, limits.STUDIO_FINDINGS + 1))

        yield None
        given = user_code.run(job, survey.host.simplify, findings)
        survey.forget_host_objects()
        if given is None:
            raise SceneportError("host_error", "It called sys.exit().")
        if len(given) > limits.STUDIO_FINDINGS:
            raise SceneportError("too_large", f"It gave more than {limits.STUDIO_FINDINGS:,} findings.")
        edits, faults = EditList(all_ops()), []
        wanted = set(survey.objects)
        for each in given:
            fault = Fault(**fields.parse("a finding", _FINDING, OBJECT.parse("a finding", each)))
            edits.parse("fix", fault.fix or [])
            if not survey.is_filtered or fault.kind != "object" or fault.name in wanted:
                faults.append(fault._replace(fix=fault.fix or None))
            yield None
        return faults

    return Check(declared.name, declared.severity, " ".join((inspect.getdoc(declared.function) or "").split()), run)
