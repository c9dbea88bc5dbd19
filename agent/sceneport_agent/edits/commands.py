"""The op that runs a command of the host or the studio inside a list."""

from __future__ import annotations

import abc
from typing import Any, Callable, NamedTuple, Sequence

from ..access import needs_code
from ..declarations.fields import optional, required
from ..declarations.values import FLAG, NAME, OBJECT, one_of
from ..hosts.interfaces.abilities import Domain
from ..hosts.interfaces.command import Effect
from ..hosts.interfaces.editor import Handle
from ..search.commands import look_up
from .registry import edit_op, invalid
from .session import Targets


class Setting(NamedTuple):
    """What a command finds when it runs."""

    selection: Sequence[Handle]
    active: Handle | None  # one of the selection, if the caller chose it
    mode: str | None  # None is the one that the command needs
    keep_selection: bool  # of the vertices, faces or bones; otherwise all are selected


class CommandRunner(Domain):
    module = "commands"

    @abc.abstractmethod
    def spelt_out(self, command: str, kwargs: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        """The full name and the arguments of a host's command, as this release spells them."""

    @abc.abstractmethod
    def run(self, command: str, function: Callable[[], Any], setting: Setting) -> list[str]:
        """Gives the names of the objects that are left or made. Selection and mode are then as they were."""


@edit_op(
    "command",
    kinds=["object"],
    domain=CommandRunner.module,
    target_optional=True,
    runs_command=True,
    costly=True,
    example=[
        {"op": "command", "command": "mesh.primitive_monkey_add", "kwargs": {"location": [3, 0, 0]}},
        {"op": "command", "name": "Suzanne", "command": "uv.smart_project", "mode": "edit"},
        {"op": "command", "name": "Suzanne", "active": "Cube", "command": "object.join"},
    ],
)
def run_command(
    targets: Targets,
    command: str = required(NAME, "Such as object.join. It is one of the host or the studio: see search_dcc_api."),
    kwargs: dict[str, Any] | None = optional(OBJECT, "By name."),
    mode: str | None = optional(one_of("object", "edit", "pose"), "Its mode. The default is the one it needs."),
    active: str | None = optional(
        NAME, "Active object. It is selected too: the one to join into, or the parent. The default is the first."
    ),
    keep_selection: bool = optional(FLAG, "Of faces or bones. Without it, all of them are selected first.", False),
) -> list[str]:
    """Run an undoable command with the target as its selection. Selection and mode are then as they were.

    With no target, nothing is selected. A command that works on the active object alone runs once for each target.
    The result names the targets that are left, and the objects that the command made and selected.
    """
    session = targets.session
    runner, studio = session.domain(CommandRunner), session.call.studio
    name, arguments = command, kwargs or {}
    if name not in studio.by_name:
        name, arguments = runner.spelt_out(name, arguments)
    found = look_up(session.host, studio, name, [], arguments)
    if found.effect is Effect.READ:
        raise invalid(f"{name} only reads.", "Use query_dcc.")
    if found.effect is not Effect.UNDOABLE:
        why = found.reason or "is not known to be undoable"
        cause = f"{name} {why}, so it cannot be part of a list that may be taken back."
        raise needs_code(cause, "With code access, execute_dcc_command runs it alone.")
    if targets.filtered and not targets.items:
        session.editor.warn(f"The filter matched nothing, so {name} did not run.")
        return []
    leader = targets.scope.find(active)
    selection = list(dict.fromkeys([*targets.items, *([leader] if active else ())]))
    with session.host_code():
        return runner.run(name, found.run, Setting(selection, leader, mode, keep_selection))
