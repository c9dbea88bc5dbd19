"""The checks of an object's transform, slots and drivers."""

from __future__ import annotations

from ..runtime.slices import Steps
from .examiner import Item
from .survey import Fault, Survey, count_of, fixable

_SCALE_TOLERANCE = 1e-5


def unapplied_scale(survey: Survey) -> Steps[list[Fault]]:
    survey.require("scale")
    faults = []
    for name, item in survey.each_object():
        scale = survey.read("object", item, "scale") if survey.read("object", item, "type") == "mesh" else None
        if scale and (max(scale) > 1 + _SCALE_TOLERANCE or min(scale) < 1 - _SCALE_TOLERANCE):
            message = f"Its scale is {', '.join(f'{part:.6g}' for part in scale)}."
            hazard = survey.examiner.scale_hazard(item) if survey.has_examiner else "this host has no op for it"
            fix = {"op": "apply", "name": name, "parts": ["scale"]}
            faults.append(fixable(Item("object", name), message, fix, "", hazard))
        yield None
    return faults


def empty_material_slots(survey: Survey) -> Steps[list[Fault]]:
    survey.require_examiner()
    faults = []
    for name, item in survey.each_object():
        slots, hazard = survey.examiner.empty_slots(item)
        if slots:
            message = f"It has {count_of(len(slots), 'empty material slot')}, at index {', '.join(map(str, slots))}."
            faults.append(fixable(Item("object", name), message, {"op": "prune_slots", "name": name}, "", hazard))
        yield None
    return faults


def broken_drivers(survey: Survey) -> Steps[list[Fault]]:
    """With a filter, also those of the objects' own data and materials."""
    survey.require_examiner()
    wanted = {Item("object", name) for name in survey.objects}
    if survey.is_filtered:
        wanted.update(Item("material", name) for name in (yield from survey.used_materials()))
        wanted.update(Item("mesh", survey.read("object", item, "data")) for _, item in survey.each_object())
    yield None
    broken = survey.examiner.broken_drivers()
    return [Fault(*item, message) for item, message in broken if not survey.is_filtered or item in wanted]
