"""Running a command by name: one of the host's own, or one of the studio's."""

from __future__ import annotations

from typing import Any, cast

from ..access import Access
from ..declarations.fields import optional, required
from ..declarations.values import ANY, OBJECT, TEXT, list_of
from ..dispatch.call import Call
from ..dispatch.registry import operation
from ..errors import SceneportError
from ..exchange import studio_files
from ..hosts.interfaces.command import Effect
from ..results.reading import Value
from ..results.writing import Write
from ..runtime.user_code import run_as_read
from ..search.commands import advised, look_up
from ..transactions.invocation import WriteTraits

_ARGS = optional(list_of(ANY, "a list"), "By position.")
_KWARGS = optional(OBJECT, "By name. In Python, spare keywords go here too.")


@operation(
    Access.EDIT,
    write=True,
    spare_keywords="kwargs",
    example='dcc.execute_dcc_command("bpy.ops.mesh.primitive_cube_add", size=1)["changes"]["created"]',
    planner_fields=("command", "args", "kwargs"),
)
def execute_dcc_command(
    call: Call,
    command: str = required(TEXT, "Like bpy.ops.object.join. In Maya, such as maya.cmds.polyCube."),
    args: list[Any] | None = _ARGS,
    kwargs: dict[str, Any] | None = _KWARGS,
) -> Write:
    """Run a host or studio command.

    search_dcc_api finds commands. One that is not known to be undoable needs code access, and has no dry run.
    """
    own = call.studio.by_name.get(command)
    if own and own.effect is Effect.WRITES_FILES:
        arguments, keep_files = own.signature.bind(command, args or [], kwargs or {}), not call.options.dry_run
        run = studio_files.confined(own, arguments, call.outputs, call.job.caller, call.host.scene_path(), keep_files)
        return call.transactions.run(call, command, run)
    found = look_up(call.host, call.studio, command, args or [], kwargs or {})
    if found.effect is Effect.READ:
        return cast(Write, run_as_read(call.job, call.host.simplify, found.run))
    with advised(call.host, call.studio, command):
        if found.effect is Effect.IRREVERSIBLE:
            call.require(Access.CODE, f"{command} {found.reason or 'is not known to be undoable'}, so it")
            if found.reason and call.options.dry_run:
                raise SceneportError(
                    "denied", f"{command} {found.reason}, so it has no dry run.", "Ask the artist first."
                )
        sets_mode = call.host.undo is not None and call.host.undo.sets_mode(command)
        traits = WriteTraits.of_code(call.host, command)
        traits = traits._replace(undoable=found.effect is Effect.UNDOABLE, sets_mode=sets_mode)
        return call.transactions.run(call, command, found.run, traits)


@operation(Access.READ, spare_keywords="kwargs", example='dcc.query_dcc("bpy.context.scene.render.engine")["result"]')
def query_dcc(
    call: Call,
    command: str = required(TEXT, "Like bpy.context.scene.render. In Maya, such as maya.cmds.ls."),
    args: list[Any] | None = _ARGS,
    kwargs: dict[str, Any] | None = _KWARGS,
) -> Value:
    """Read a data path or read-only command."""
    value = NotImplemented if args or kwargs or command in call.studio.by_name else _read_path(call, command)
    if value is not NotImplemented:
        return run_as_read(call.job, call.host.simplify, lambda: value)
    found = look_up(call.host, call.studio, command, args or [], kwargs or {})
    if found.effect is not Effect.READ:
        raise SceneportError(
            "denied", f"{command} is not known only to read, so it did not run.", "Use execute_dcc_command for it."
        )
    return run_as_read(call.job, call.host.simplify, found.run)


def _read_path(call: Call, path: str) -> Any:
    try:
        return call.host.inspector.read_path(path)
    except SceneportError as error:
        if error.code != "unsupported":
            raise
        return NotImplemented
