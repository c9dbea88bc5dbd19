"""The kinds of task, one for each tool."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Act(NamedTuple):
    text: str
    # JavaScript that is false on the fresh page, and true once this and nothing else has been done.
    # Or the keys of the page's `state()` that must change, with their new values.
    outcome: str | dict
    solution: Sequence = ()  # each step is a selector to click, or a selector and a value to fill in


class DccAction(NamedTuple):
    text: str
    outcome: str  # Python that is true in Blender once this has been done, with the names in blender_judge.py
    may_change: list[str]  # patterns for the keys of the scene's state; any other change makes the action wrong
    solution: str  # Python


class Query(NamedTuple):
    text: str
    shape: str
    expected: Any


class Assert(NamedTuple):
    text: str
    expected: bool
