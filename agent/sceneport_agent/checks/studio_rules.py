"""The check of the studio's rules. A write is refused only for a new breach, so this is how old ones are found."""

from __future__ import annotations

from ..rules.audit import audit
from ..runtime.slices import Steps
from .survey import Fault, Survey


def breaches(survey: Survey) -> Steps[list[Fault]]:
    yield None
    found = audit(survey.host)
    if found is None:
        return []
    survey.rules = dict(found.rules)
    wanted = set(survey.objects)
    return [
        Fault(each.kind, each.name, f"{each.message} That breaks the rule '{each.rule}'.")
        for each in found.breaches
        if not survey.is_filtered or (each.kind == "object" and each.name in wanted)
    ]
