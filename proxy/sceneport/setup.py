"""Setting up a machine in one go: the agent into each host that is here, and an entry into each MCP client."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from sceneport_agent import SceneportError

from . import clients, install

Action = Literal["install", "update", "none", "skip", "failed"]


@dataclass(frozen=True)
class Step:
    """What is to be done for one program. `reason` explains a `skip` or a failure."""

    kind: Literal["host", "client"]
    name: str
    title: str
    action: Action
    paths: tuple[Path, ...] = ()
    reason: str = ""
    run: Callable[[], object] | None = None


def plan() -> list[Step]:
    """Nothing is written. A program that cannot be set up does not hold up the others."""
    hosts = [step for name in install.HOST_NAMES for step in _host_steps(name)]
    return [*hosts, *(_client_step(client) for client in clients.CLIENTS if client.is_installed())]


def carry_out(step: Step) -> Step:
    try:
        if step.run:
            step.run()
    except SceneportError as error:
        return dataclasses.replace(step, action="failed", reason=_explained(error))
    return step


def _host_steps(name: str) -> Iterator[Step]:
    installer = install.installer_for(name)
    step = partial(Step, "host", name)
    found = [target for target in installer.targets() if not target.assumed]
    for target in found:
        if target.unsupported:
            yield step(f"{installer.title} {target.host_version}", "skip", reason=f"{target.unsupported}.")
    present = [each for each in install.installations(name) if each.agent_version]
    versions = [target.host_version for target in found if not target.unsupported]
    if not (versions or present):
        return
    title = f"{installer.title} {', '.join(versions)}".strip()
    if installer.experimental and not present:
        yield step(title, "skip", reason=f"its support is experimental. To try it, run `sceneport install {name}`.")
        return
    run = partial(install.install, name, panel_debugging=any(each.panel_debugging for each in present))
    try:
        outcomes = [each for each in run(dry_run=True) if each.status != "skipped"]
    except SceneportError as error:
        is_on_a_share = any(each.is_bundle for each in present)
        yield step(title, "skip" if is_on_a_share else "failed", reason=_explained(error))
        return
    paths = tuple(each.path for each in outcomes)
    if all(each.status == "unchanged" for each in outcomes):
        yield step(title, "none", paths)
    else:
        yield step(title, "update" if present else "install", paths, run=run)


def _client_step(client: clients.Client) -> Step:
    path = client.file()
    step = partial(Step, "client", client.name, client.title, paths=(path,))
    try:
        present = clients.read_entry(client, path)
        entry = clients.renewed_entry(client, present) if present else clients.server_entry(client)
        if entry is None:
            return step(action="skip", reason="its entry does not start `sceneport serve`, so it stays as it is.")
        run = partial(clients.write_entry, client, path, entry)
        if not run(dry_run=True).changed:
            return step(action="none")
    except SceneportError as error:
        return step(action="failed", reason=_explained(error))
    return step(action="update" if present else "install", run=run)


def _explained(error: SceneportError) -> str:
    return f"{error.message} {error.hint}".strip()
