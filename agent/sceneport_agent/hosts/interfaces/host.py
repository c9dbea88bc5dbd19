"""What the agent needs of an application.

An adapter implements the abstract methods. Each further ability is a small interface of its own, which an adapter
offers by overriding the property of that name; what it leaves out answers `unsupported`.
"""

from __future__ import annotations

import abc
import contextlib
import importlib
import inspect
from typing import Any, Callable, ContextManager, Iterable, Mapping, NamedTuple, Sequence, TypeVar

from ...errors import SceneportError
from ...runtime.main_queue import MainThreadQueue
from .. import has_domain
from .abilities import EDITS, PICTURES, QUERIES, Ability
from .api_index import ApiIndex
from .capture import ViewportCapture
from .command import Command
from .editor import Editor
from .inspector import Inspector
from .scene_files import SceneFiles
from .undo import Undo
from .watcher import Watcher

T = TypeVar("T")

_NAMES_SHOWN = 10

_domains: dict[tuple[str, object], type[Any]] = {}  # a process is only ever one host


class Timeline(NamedTuple):
    current_frame: float
    start_frame: float
    end_frame: float
    fps: float
    playing: bool


class AgentLink(NamedTuple):
    """All that an adapter gets of the agent."""

    queue: MainThreadQueue
    scene_opened: Callable[[], None]  # to be called after a file was loaded, or a new one begun
    scene_saved: Callable[[], None]  # and after the scene, or a copy of it, was written
    has_connections: Callable[[], bool]
    scene_closing: Callable[[], None]  # just before another file replaces the scene, if the host tells that
    events_missed: Callable[[], None]  # the adapter's callbacks were gone for a while, and are back


class Host(abc.ABC):
    """Everything here is called on the main thread, except `wake`. Names are the host's unique ones."""

    dcc_type: str
    version: str
    headless: bool
    experimental = False
    watcher = Watcher()
    undo: Undo | None = None  # without it, a write cannot be previewed or rolled back
    files: SceneFiles | None = None

    def unsupported(self, what: str) -> SceneportError:
        return SceneportError(
            "unsupported", f"sceneport has no {what} for {self.dcc_type}.", "A script may be able to do it."
        )

    # Further abilities

    @property
    def inspector(self) -> Inspector:
        raise self.unsupported(QUERIES.what)

    @property
    def capture(self) -> ViewportCapture:
        raise self.unsupported(PICTURES.what)

    @property
    def api_index(self) -> ApiIndex:
        raise self.unsupported("index of the API")

    def editor(self) -> Editor:
        """A new one for each `edit_scene`."""
        raise self.unsupported(EDITS.what)

    def require(self, ability: Ability) -> None:
        if getattr(self, ability.attribute) is None:
            raise self.unsupported(ability.what)

    def domain(self, module: str, interface: Callable[..., T]) -> type[T]:
        """The adapter's class for an interface, from its `domains/<module>.py`."""
        if (module, interface) not in _domains:
            if not has_domain(self.dcc_type, module):
                raise self.unsupported(module.replace("_", " "))
            name = f"{type(self).__module__.rpartition('.')[0]}.domains.{module}"
            classes = inspect.getmembers(importlib.import_module(name), inspect.isclass)
            (found,) = [each for _, each in classes if each.__module__ == name and interface in each.__mro__]
            _domains[module, interface] = found
        return _domains[module, interface]

    # Living in the host

    @abc.abstractmethod
    def attach(self, agent: AgentLink) -> None:
        """See that `agent.queue.drain()` is called while `agent.queue.has_work`, unless headless.

        Also report files with `agent.scene_opened()` and `agent.scene_saved()`.
        """

    @abc.abstractmethod
    def detach(self) -> None:
        """Take back all that `attach` did, even if it failed halfway."""

    def wake(self) -> None:  # noqa: B027 (a host that polls needs no waking)
        """From any thread, and without blocking: there is work in the queue."""

    def restore_hooks(self) -> None:  # noqa: B027 (in most hosts, only a callback's owner can remove it)
        """Put back the callbacks that other code has removed, and then call `agent.events_missed()`."""

    def busy_reason(self) -> str | None:
        """Why a write must wait, such as 'a render is running'."""
        return None

    def scene_warnings(self, suspicions: bool) -> list[str]:
        """Why the scene's values may be wrong here, such as scripts that are off. Asked after every call."""
        return []

    def process_state(self) -> dict[str, Any]:
        """What a script could change that outlives the open file. A batch replaces a worker in which it differs."""
        return {}

    # The open file

    @abc.abstractmethod
    def scene_path(self) -> str | None:
        """None if never saved."""

    @abc.abstractmethod
    def project_path(self) -> str | None: ...

    @abc.abstractmethod
    def is_modified(self) -> bool: ...

    def mode(self) -> str:
        return "object"

    def open_scene(self, path: str) -> None:
        raise self.unsupported("way to open a file")

    def scene_info(self) -> dict[str, Any]:
        """`counts_by_type`, `units`, `up_axis`, `cameras` and `renderer`. Files come from the inspector."""
        raise self.unsupported("scene summary")

    # Selection and time

    @abc.abstractmethod
    def object_names(self) -> Iterable[str]: ...

    @abc.abstractmethod
    def find_objects(self, names: Sequence[str]) -> Mapping[str, Sequence[str]]:
        """For each name, the objects that it fits, by unique or by short name."""

    @abc.abstractmethod
    def selection(self) -> list[str]: ...

    @abc.abstractmethod
    def select(self, names: Sequence[str]) -> None:
        """Replace the selection, wholly or not at all. The last name becomes the active one."""

    @abc.abstractmethod
    def timeline(self) -> Timeline: ...

    @abc.abstractmethod
    def set_frame(self, frame: float) -> None: ...

    def unkeyed_values(self) -> list[str]:
        """The items with an animated value that was changed and not keyed, which a change of frame discards."""
        return []

    # Commands and scripts

    @abc.abstractmethod
    def command(self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Command:
        """Look a command up without running it. What the adapter does not know is irreversible."""

    @abc.abstractmethod
    def script_globals(self) -> dict[str, Any]:
        """The names that a script gets without importing them."""

    def script_context(self) -> ContextManager[Any]:
        """What a script runs inside, so that the host's commands work as they do for the artist."""
        return contextlib.nullcontext()

    def simplify(self, value: Any) -> Any:
        """A host value as lists, dicts and scalars, or NotImplemented."""
        return NotImplemented


def unkeyed_warning(names: Sequence[str]) -> str:
    shown = ", ".join(f"'{name}'" for name in names[:_NAMES_SHOWN])
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return f"The change of frame discarded unkeyed values, such as a pose, of {shown}{more}."
