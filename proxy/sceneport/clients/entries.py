"""sceneport's entry among a client's servers."""

import copy
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sceneport_agent.errors import SceneportError

from .catalog import Client
from .config_file import ConfigFile
from .syntax import BadSyntax, Keys
from .variables import carried_variables, secret_variables

SERVER_NAME = "sceneport"

# Editors start a server in the user's project. From 3.11, Python can be told to import nothing from there.
_SAFE_PATH = ("-P",) if sys.version_info >= (3, 11) else ()

Entry = dict[str, Any]


class Written(NamedTuple):
    changed: bool
    backup: Path | None


def server_entry(client: Client, options: Sequence[str] = (), variables: Iterable[tuple[str, str]] = ()) -> Entry:
    """The entry that runs `sceneport serve` with `options` from this installation, whatever the client's PATH."""
    entry: Entry = {"type": "stdio"} if client.names_transport else {}
    # Not resolved: behind a virtual environment's link is a Python without sceneport.
    entry |= {"command": sys.executable, "args": [*_SAFE_PATH, "-m", "sceneport", "serve", *options]}
    env = carried_variables() | dict(variables)
    if client.forwards_by_name and (secrets := [name for name in secret_variables() if name not in env]):
        entry["env_vars"] = secrets
    return entry | {"env": env} if env else entry


def render_entry(client: Client, entry: Entry) -> str:
    """A whole configuration file that holds nothing but `entry`."""
    return client.syntax.put("", (client.servers_key, SERVER_NAME), entry)


def read_entry(client: Client, path: Path) -> Entry | None:
    return _mapping_at(ConfigFile(path, client.syntax), (client.servers_key, SERVER_NAME))


def write_entry(client: Client, path: Path, entry: Entry) -> Written:
    """Add or update the entry. Keys that the user added to it stay, like everything else in the file."""
    file = ConfigFile(path, client.syntax)
    place = (client.servers_key, SERVER_NAME)
    if "url" in (_mapping_at(file, place) or {}):
        message = f"The entry '{SERVER_NAME}' in {path} points at a URL."
        raise SceneportError("conflict", message, "Rename or remove that entry, then try again.")
    changes = list(_changes(file, place, entry))
    if not changes:
        return Written(changed=False, backup=None)
    return Written(changed=True, backup=file.replace(_edited(file, changes)))


def _changes(file: ConfigFile, place: Keys, wanted: Entry) -> Iterator[tuple[Keys, Any]]:
    present = _mapping_at(file, place)
    if present is None:
        yield place, wanted
        return
    for key, value in wanted.items():
        if isinstance(value, dict):
            yield from _changes(file, (*place, key), value)
        elif key == "env_vars" and isinstance(names := present.get(key), list):
            if missing := [name for name in value if name not in names]:
                yield (*place, key), [*names, *missing]
        elif present.get(key) != value:
            yield (*place, key), value


def _edited(file: ConfigFile, changes: list[tuple[Keys, Any]]) -> str:
    """The new text, read back to prove that it holds the changes and nothing else moved."""
    text, expected = file.text, copy.deepcopy(file.data)
    for keys, value in changes:
        text = file.syntax.put(text, keys, value)
        parent = expected
        for key in keys[:-1]:
            parent = parent.setdefault(key, {})
        parent[keys[-1]] = value
    try:
        if file.syntax.read(text) == expected:
            return text
    except BadSyntax:
        pass
    message = f"{file.path} is laid out in a way that sceneport cannot edit safely."
    raise SceneportError("unsupported", message, "Run the command without --write, and add the entry by hand.")


def _mapping_at(file: ConfigFile, place: Keys) -> Entry | None:
    found = file.data
    for depth, key in enumerate(place, start=1):
        if key not in found:
            return None
        found = found[key]
        if not isinstance(found, dict):
            message = f"In {file.path}, '{'.'.join(place[:depth])}' should hold names with their values."
            raise SceneportError("invalid_argument", message, "Correct or remove it; the file was not changed.")
    return found
