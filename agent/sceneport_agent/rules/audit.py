"""Where the scene breaks the rules as it stands, whoever made it so."""

from __future__ import annotations

import unicodedata
from typing import Any, Iterator, NamedTuple

from ..hosts.interfaces.host import Host
from ..hosts.interfaces.inspector import EVERY_SCENE
from ..hosts.interfaces.watcher import OBJECT
from . import rulebook
from .rulebook import NAMED_KINDS, NAMED_TYPES, Rules, fits


class Breach(NamedTuple):
    rule: str  # its key in the file
    kind: str
    name: str
    message: str


class Audit(NamedTuple):
    rules: dict[str, Any]  # as written
    breaches: list[Breach]


def audit(host: Host) -> Audit | None:
    """None if there are no rules. Locks and `max_deleted` are about changes, so no scene breaks them by itself."""
    rules = rulebook.in_force()
    if rules is None:
        return None
    breaches, faces = [*_misspelt_locks(host, rules), *dict(misnamed(host, rules))], face_total(host, rules)
    if rules.max_faces is not None and faces > rules.max_faces:
        message = f"The file has {faces:,} faces, and the limit is {rules.max_faces:,}."
        breaches.append(Breach("max_faces", "scene", host.scene_info().get("scene", ""), message))
    return Audit(dict(rules.as_written), breaches)


def misnamed(host: Host, rules: Rules) -> Iterator[tuple[Breach, str]]:
    """Each with its short name. Linked items are left out, since only their own file can rename them."""
    kinds = {OBJECT if key in NAMED_TYPES else key for key in rules.names}
    for kind in (each for each in NAMED_KINDS if each in kinds and each in host.inspector.kinds):
        table = host.inspector.table(kind, EVERY_SCENE)
        name_of, type_of, library_of = table.fields["name"], table.fields["type"], table.fields.get("library")
        short_name_of = table.fields.get("short_name", name_of)
        for item in table.items:
            key = type_of(item) if kind == OBJECT and type_of(item) in rules.names else kind
            patterns = rules.names.get(key)
            if not patterns or any(fits(short_name_of(item), each) for each in patterns):
                continue
            if not (library_of and library_of(item)):
                name, wanted = name_of(item), " or ".join(f"'{each}'" for each in patterns)
                message = f"The name of the {key} '{name}' does not fit {wanted}."
                yield Breach("names", kind, name, message), short_name_of(item)


def face_total(host: Host, rules: Rules) -> int:
    """With modifiers, where the host can tell. 0 if no rule asks."""
    if rules.max_faces is None:
        return 0
    table = host.inspector.table(OBJECT, EVERY_SCENE)
    plain = table.fields["face_count"]
    evaluated = table.fields.get("evaluated_face_count", plain)
    return sum(evaluated(item) or plain(item) or 0 for item in table.items)


def _misspelt_locks(host: Host, rules: Rules) -> Iterator[Breach]:
    """Most locks fit nothing in most of a show's scenes, so only one that nearly fits is taken for a mistake."""
    for lock in rules.locked:
        kind = OBJECT if lock.by == "name" else lock.by
        if kind not in host.inspector.kinds:
            continue
        table = host.inspector.table(kind, EVERY_SCENE)
        name_of = table.fields["name"]
        names = dict(zip(map(name_of, table.items), map(table.fields.get("short_name", name_of), table.items)))
        if lock.pattern in names or any(fits(short, lock.pattern) for short in names.values()):
            continue
        pattern = _loosely(lock.pattern)
        for name in (name for name, short in names.items() if fits(_loosely(short), pattern)):
            yield Breach("locked", kind, name, f"'{name}' is not locked, as the rules spell it '{lock.pattern}'.")


def _loosely(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()
