"""`python .dev/check_lock.py`: fail when the lock file no longer matches pyproject.toml. It needs no network."""

from __future__ import annotations

import sys
from collections.abc import Iterator

import tomlkit
from environments import LOCK, ROOT
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

DIRECT = "(pyproject.toml)"  # in uv's comment on a pin that the project itself asks for


def declared_requirements() -> list[Requirement]:
    project = tomlkit.parse((ROOT / "pyproject.toml").read_text(encoding="utf-8-sig")).unwrap()["project"]
    return [Requirement(text) for text in (*project["dependencies"], *project["optional-dependencies"]["dev"])]


def exact_pin(text: str) -> Requirement | None:
    try:
        pin = Requirement(text)
    except InvalidRequirement:
        return None
    return pin if [each.operator for each in pin.specifier] == ["=="] else None


def satisfies(pin: Requirement, wanted: Requirement) -> bool:
    (exact,) = pin.specifier
    return wanted.extras <= pin.extras and wanted.specifier.contains(exact.version, prereleases=True)


def problems() -> Iterator[str]:
    direct: dict[str, list[Requirement]] = {}  # a package can have one pin for each Python
    for line in LOCK.read_text(encoding="utf-8-sig").splitlines():
        text, _, comment = (part.strip() for part in line.partition("#"))
        if not text:
            continue
        if (pin := exact_pin(text)) is None:
            yield f"'{text}' is not a name with an exact version."
        elif DIRECT in comment:
            direct.setdefault(canonicalize_name(pin.name), []).append(pin)

    declared = declared_requirements()
    for wanted in declared:
        fits = [satisfies(pin, wanted) for pin in direct.get(canonicalize_name(wanted.name), [])]
        # A requirement with a marker speaks for some Pythons or platforms only.
        if not (any(fits) if wanted.marker else fits and all(fits)):
            yield f"pyproject.toml asks for {wanted}, which is not what is pinned."
    for name in sorted(direct.keys() - {canonicalize_name(wanted.name) for wanted in declared}):
        yield f"pyproject.toml no longer asks for {name}."


if __name__ == "__main__":
    if found := list(problems()):
        sys.exit("\n".join([f"{LOCK.name} is out of date.", *found, "Renew it with `python3 .dev/lock.py`."]))
