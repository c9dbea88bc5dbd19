"""What anyone changed since a revision, or lately."""

from __future__ import annotations

import time
from typing import Any, Hashable, Iterable, Mapping, cast

from ..access import Access
from ..changes.delta import Delta
from ..changes.tracker import ARTIST, Entry, Tracker
from ..declarations.fields import optional
from ..declarations.values import FLAG, NUMBER, TEXT
from ..dispatch.call import Call
from ..dispatch.registry import operation
from ..errors import SceneportError
from ..hosts.interfaces.watcher import Depth, State, Touch
from ..results.context import Revision
from ..results.reading import SceneChanges

_ANNOUNCED_FIELDS = {"location", "rotation", "scale", "mesh", "geometry", "modifiers", "materials", "nodes"}
_SLACK_S = 1.0


def _check(fields: Mapping[str, Any]) -> None:
    seconds = fields["seconds"]
    if (fields["since"] is None) == (seconds is None) or (seconds is not None and seconds <= 0):
        hint = "`since` is a revision from get_dcc_context or a write; `seconds` is a positive number."
        raise SceneportError("invalid_argument", "Give either `since` or `seconds`.", hint)


@operation(
    Access.READ,
    check=_check,
    example='revision = dcc.get_dcc_context()["revision"]\ndcc.get_scene_changes(revision)["changes"]["modified"]',
)
def get_scene_changes(
    call: Call,
    since: str | None = optional(TEXT, "A revision. It comes from get_dcc_context or from a write."),
    seconds: float | None = optional(NUMBER, "Or so far back."),
    artist_only: bool = optional(FLAG, "Not clients'. Their writes are left out.", False),
) -> SceneChanges:
    """What anyone changed."""
    tracker = call.tracker
    more: dict[str, Any] = {}
    if since is not None:
        entries = tracker.entries_since(since)
    else:
        entries, more = _lately(call, time.time() - (seconds or 0))
    entries = [each for each in entries if each.author == ARTIST or not artist_only]
    total = Delta(complete="watched_seconds" not in more)
    for entry in entries:
        total.extend(entry.delta)
    authors = list(dict.fromkeys(each.author for each in entries if each.delta))
    return cast(SceneChanges, {"revision": tracker.revision, "changes": total.describe(), "authors": authors, **more})


@operation(Access.READ, is_tool=False, example='dcc.get_scene_revision()["revision"]')
def get_scene_revision(call: Call) -> Revision:
    """For polling. While the artist drags, it gives the last known one rather than make the drag stutter."""
    tracker = call.tracker
    return {
        "revision": tracker.revision if tracker.is_watching and call.host.busy_reason() else tracker.current_revision()
    }


def _lately(call: Call, start: float) -> tuple[list[Entry], dict[str, Any]]:
    """The tracker knows when it noticed a change; the host's notifications tell when most of them happened."""
    tracker = call.tracker
    tracker.catch_up(Depth.GLANCE)
    touches = call.host.watcher.touches()
    entries = [_without_older(each, start, touches) for each in tracker.entries_noticed_after(start)]
    more: dict[str, Any] = {}
    unsure = [each.began_after for each in entries if _has_undated(each, start, touches)]
    if unsure:
        more["may_reach_back_seconds"] = round(time.time() - min(unsure), 1)
    if tracker.remembered_since > start + _SLACK_S:
        more.update(_before_watching(tracker, start, touches.values()))
    return entries, more


def _without_older(entry: Entry, start: float, touches: Mapping[Hashable, Touch]) -> Entry:
    if entry.author != ARTIST or entry.began_after >= start:
        return entry
    delta = Delta(entry.delta.complete)
    for key, (before, after) in entry.delta.items.items():
        if not (key in touches and touches[key].at < start and _is_announced(before, after)):
            delta.note(key, before, after)
    return entry._replace(delta=delta)


def _is_announced(before: State | None, after: State | None) -> bool:
    """Whether hosts notify us of such a change, so that the last notification dates it."""
    if before is None or after is None:
        return after is not None
    return before.name == after.name and _ANNOUNCED_FIELDS.issuperset(before.fields_unlike(after))


def _has_undated(entry: Entry, start: float, touches: Mapping[Hashable, Touch]) -> bool:
    straddles = entry.author == ARTIST and entry.began_after < start
    return straddles and any(key not in touches or touches[key].at < start for key in entry.delta.items)


def _before_watching(tracker: Tracker, start: float, touches: Iterable[Touch]) -> dict[str, Any]:
    now = time.time()
    earlier = sorted((each for each in touches if start <= each.at < tracker.remembered_since), reverse=True)
    return {
        "watched_seconds": round(now - tracker.remembered_since, 1),
        "touched_earlier": [
            {"kind": each.kind, "name": each.name, "what": list(each.what), "seconds_ago": round(now - each.at, 1)}
            for each in earlier
        ],
        "note": "`changes` covers only watched_seconds. Of the time before, only touched_earlier is known: what the "
        "host said it updated, which leaves out deletions and renames.",
    }
