"""Judging each write by its effect, so that it makes no difference how the write was made."""

from __future__ import annotations

from collections import Counter
from typing import Hashable, Iterator, Mapping, NamedTuple

from ..changes.delta import Delta
from ..changes.tracker import Tracker
from ..errors import SceneportError
from ..hosts.interfaces.host import Host
from ..hosts.interfaces.locking import Item
from ..hosts.interfaces.watcher import OBJECT, Depth, State
from . import rulebook
from .audit import Breach, face_total, misnamed
from .locks import Locks
from .rulebook import Rules

_BREACHES_TOLD = 5
_HINT = "get_dcc_context gives the rules. Do it in a way that keeps them, or ask the artist to do it."

# Changes after which the scene need not be surveyed again. Most edits are of these kinds.
_PLAIN_FIELDS = {"location", "rotation", "scale"}
_KINDS_WITHOUT_FACES = {"material", "light", "camera", "world", "image"}


class Survey(NamedTuple):
    """All that the rules ask about one state of the scene."""

    rules: Rules
    locks: Locks
    misnamed: Mapping[Breach, str]  # with their short names
    faces: int

    @classmethod
    def of(cls, host: Host, rules: Rules) -> Survey:
        return cls(rules, Locks(host, rules), dict(misnamed(host, rules)), face_total(host, rules))


class RuleGuard:
    """Main thread only. A write calls `begin`, then `judge`, and `note_committed` if it is kept."""

    def __init__(self, host: Host, tracker: Tracker) -> None:
        self._host = host
        self._tracker = tracker
        self._before: Survey | None = None
        self._after: Survey | None = None
        self._surveyed_at: Hashable = None
        self._locked_states: Mapping[Item, State] | None = None
        self._only_large = False

    def begin(self, rules: Rules | None, depth: Depth) -> None:
        """Note how the scene stands, since only what a write newly breaks counts. The tracker must be up to date."""
        self._after = None
        if rules is None:
            self._before = None
            return
        if self._host.experimental:
            cause = f"{rulebook.VARIABLE} is set, and sceneport cannot see what a write does in {self._host.dcc_type}."
            raise SceneportError("unsupported", cause, "Ask the studio to unset it for this application.")
        is_exact = depth is Depth.EXACT
        if not (is_exact and self._before and self._before.rules is rules and self._surveyed_at == self._moment()):
            self._before, self._locked_states = Survey.of(self._host, rules), None
            self._surveyed_at = self._moment()
        if self._locked_states is None or not self._only_large:
            # An edit says what it touches, so its diff can miss only what lies inside a very large item.
            self._locked_states, self._only_large = self._before.locks.read(only_large=is_exact), is_exact

    def judge(self, delta: Delta) -> None:
        """Raises `rule_violation`. The caller then rolls the write back."""
        before = self._before
        if before is None:
            return
        after = before if _is_plain(delta) else Survey.of(self._host, before.rules)
        breaches = list({each[:3]: each for each in self._newly_broken(before, after, delta)}.values())
        if breaches:
            raise _refusal(breaches)
        self._after = after

    def note_committed(self) -> None:
        if self._after is not self._before:
            self._before, self._locked_states = self._after, None
        if self._before:
            self._surveyed_at = self._moment()

    def _newly_broken(self, before: Survey, after: Survey, delta: Delta) -> Iterator[Breach]:
        rules, locks = before.rules, before.locks
        if self._locked_states and not delta.complete:
            yield from locks.broken_since(self._locked_states, self._only_large)
        yield from locks.broken_by(delta)
        if after is before:
            return
        yield from locks.joined_in(after.locks)
        yield from locks.dropped_in(after.locks)
        yield from _newly_misnamed(before.misnamed, after.misnamed)
        deleted = sum(1 for old, new in delta.items.values() if old and not new and old.kind == OBJECT)
        if rules.max_deleted is not None and deleted > rules.max_deleted:
            message = f"It deletes {deleted:,} objects, and one write may delete {rules.max_deleted:,}."
            yield Breach("max_deleted", "scene", "", message)
        if rules.max_faces is not None and after.faces > max(rules.max_faces, before.faces):
            message = f"It takes the faces from {before.faces:,} to {after.faces:,}; the limit is {rules.max_faces:,}."
            yield Breach("max_faces", "scene", "", message)

    def _moment(self) -> Hashable:
        tracker = self._tracker
        return tracker.revision, tracker.outside_notifications, self._host.timeline().current_frame


def _newly_misnamed(before: Mapping[Breach, str], after: Mapping[Breach, str]) -> Iterator[Breach]:
    """By short names, since a full name in Maya also changes with the object's parents."""
    old, new = (Counter((each.kind, short) for each, short in side.items()) for side in (before, after))
    gained = new - old
    return (each for each, short in after.items() if each not in before and gained[each.kind, short])


def _is_plain(delta: Delta) -> bool:
    """Whether it leaves names, faces and the reach of the locks as they were."""
    for before, after in delta.items.values():
        if not before or not after or before.name != after.name:
            return False
        fields = set(before.fields_unlike(after))
        if not (fields <= _PLAIN_FIELDS or (before.kind in _KINDS_WITHOUT_FACES and "keys" not in fields)):
            return False
    return delta.complete


def _refusal(breaches: list[Breach]) -> SceneportError:
    told = " ".join(f"Rule '{each.rule}': {each.message}" for each in breaches[:_BREACHES_TOLD])
    rest = f" There are {len(breaches) - _BREACHES_TOLD:,} more." if len(breaches) > _BREACHES_TOLD else ""
    broken = list(dict.fromkeys(each.rule for each in breaches))
    return SceneportError("rule_violation", f"The write breaks the studio's rules. {told}{rest}", _HINT, rules=broken)
