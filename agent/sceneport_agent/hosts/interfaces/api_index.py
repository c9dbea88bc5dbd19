"""The running host's own API, as entries to search. The ranking is shared."""

from __future__ import annotations

import abc
from typing import Hashable, Iterable, Mapping, NamedTuple

from .command import Effect


class ApiEntry(NamedTuple):
    """The words by which one command, type or property is found. There may be tens of thousands: keep them cheap."""

    name: str  # as execute_dcc_command, query_dcc or a script would spell it
    kind: str = "command"  # or function, type, property
    title: str = ""  # its label in the host's menus
    summary: str = ""
    keywords: str = ""  # argument names, enum values and the like
    weight: float = 1.0  # below 1 for what is seldom wanted


class ApiDetail(NamedTuple):
    """What is worked out only for the few entries that are shown."""

    signature: str
    effect: Effect  # of calling it; for a property, of setting it
    summary: str = ""  # for a host whose help is too slow to put in every entry
    enums: Mapping[str, list[str]] | None = None  # the valid values, by argument
    advice: str = ""  # a call that works, where the signature alone would not lead to one


class ApiIndex(abc.ABC):
    @abc.abstractmethod
    def entries(self) -> Iterable[ApiEntry]:
        """Read once, and again whenever `stamp` has changed."""

    @abc.abstractmethod
    def detail(self, entry: ApiEntry) -> ApiDetail: ...

    def advice(self, command: str) -> str:
        """A call that works, for a command that was denied or could not run. It must not need `entries`."""
        return ""

    def stamp(self) -> Hashable:
        """Cheap, and different after a plug-in came or went."""
        return None
