"""Revisions: the last known state of the scene, and a bounded log of how it got there."""

from __future__ import annotations

import collections
import os
import time
from typing import Hashable, NamedTuple

from .. import limits
from ..errors import SceneportError
from ..hosts.interfaces.watcher import Depth, State, Watcher
from .delta import Delta

ARTIST = "artist"  # anyone who did not go through a transaction

_BYTES_PER_ITEM = 1000


class Entry(NamedTuple):
    number: int
    author: str
    noticed_at: float
    delta: Delta
    began_after: float  # the look before: an outside change happened at some time between the two


class Tracker:
    """Main thread only. It costs nothing until a client first asks for a revision."""

    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher
        self._known: dict[Hashable, State] | None = None
        self._looks = (0.0, 0.0)  # the times of the last two
        self._begin()

    @property
    def revision(self) -> str:
        """As of the last look."""
        return f"{self.scene_id}-{self._number}"

    @property
    def is_watching(self) -> bool:
        return self._known is not None

    def current_revision(self) -> str:
        self.catch_up(Depth.GLANCE)
        return self.revision

    def state_of(self, key: Hashable) -> State | None:
        """An item as of the last look, by its key in a `Delta`. None if it is gone."""
        return self._known.get(key) if self._known else None

    def forget(self) -> None:
        """Another scene is open: every revision so far is stale."""
        if self._known is not None:
            self._watcher.stop()
        self._known = None
        self._begin()

    def look_thoroughly_next(self) -> None:
        """Code ran outside a transaction, and may have changed what the host gives no notification of."""
        self._least_depth = Depth.THOROUGH

    def hold(self) -> None:
        """A transaction begins. Until `release`, what changes is its own work, and must not pass for the artist's."""
        self._held = True

    def release(self) -> None:
        self._held = False

    def catch_up(self, depth: Depth) -> None:
        """Record what others did since the last look."""
        if self._held:
            return
        depth, self._least_depth = max(depth, self._least_depth), Depth.GLANCE
        delta = self.measure(depth)
        self.outside_notifications += bool(delta) or delta.notified
        if delta or delta.unexplained:
            delta.complete = delta.complete and not delta.unexplained
            self.record_outside_edit(delta)

    def record_outside_edit(self, delta: Delta) -> None:
        self.outside_edits += 1
        self.record(delta, ARTIST)

    def measure(self, depth: Depth) -> Delta:
        """What changed since the last look. The caller records it, or takes it back."""
        self._looks = self._looks[1], time.time()
        if self._known is None:
            self._known = dict(self._watcher.start())
            self.remembered_since = time.time()
            return Delta()
        scan = self._watcher.scan(self._known, depth)
        delta = Delta(scan.complete, scan.notified)
        delta.unexplained = scan.unexplained
        self._known.update(scan.earlier)
        for key, state in scan.states.items():
            delta.note(key, self._known.get(key), state)
            if state is None:
                self._known.pop(key, None)
            else:
                self._known[key] = state
        return delta

    def record(self, delta: Delta, author: str) -> None:
        self._number += 1
        self._log.append(Entry(self._number, author, time.time(), delta, self._looks[0]))
        self._weights.append(_weight(delta))
        self._logged_items += self._weights[-1]
        while self._logged_items > limits.KEPT_CHANGES and len(self._log) > 1:
            dropped = self._log.popleft()
            self._logged_items -= self._weights.popleft()
            self.remembered_since = dropped.noticed_at

    def entries_since(self, revision: str) -> list[Entry]:
        """Raises `stale` for a revision of another scene, or one older than the log."""
        self.catch_up(Depth.GLANCE)
        scene_id, _, number = revision.partition("-")
        again = "Read the scene again, and take the revision from get_dcc_context."
        if scene_id != self.scene_id or not number.isdecimal() or len(number) > 18 or int(number) > self._number:
            raise SceneportError("stale", f"'{revision}' is not a revision of the scene that is open now.", again)
        if int(number) < self._number - len(self._log):
            raise SceneportError("stale", f"More has changed since '{revision}' than is remembered.", again)
        return [entry for entry in self._log if entry.number > int(number)]

    def entries_noticed_after(self, moment: float) -> list[Entry]:
        return [entry for entry in self._log if entry.noticed_at >= moment]

    def _begin(self) -> None:
        self.scene_id = os.urandom(3).hex()
        self._held = False
        self.outside_edits = 0  # changes that were made outside any transaction
        self.outside_notifications = 0  # those, and also the host's notifications that no diff explains
        self.remembered_since = time.time()
        self._number = 0
        self._log: collections.deque[Entry] = collections.deque()
        self._weights: collections.deque[int] = collections.deque()
        self._logged_items = 0
        self._least_depth = Depth.GLANCE


def _weight(delta: Delta) -> int:
    """In items. One whose changed fields are large, such as a rig's pose, counts as several."""
    pairs = [(before, after) for before, after in delta.items.values() if before and after]
    fields = [after.value_of(piece) for before, after in pairs for piece in before.pieces_unlike(after)]
    return 1 + len(delta) + sum(len(each) for each in fields if isinstance(each, bytes)) // _BYTES_PER_ITEM
