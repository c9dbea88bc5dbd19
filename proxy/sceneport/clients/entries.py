"""sceneport's entry among a client's servers."""

import copy
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sceneport_agent.errors import SceneportError

from .catalog import CLIENTS, Client
from .config_file import ConfigFile
from .server_command import server_command
from .syntax import BadSyntax, Keys
from .variables import carried_variables, secret_variables

SERVER_NAME = "sceneport"

TOKEN_VARIABLE = "SCENEPORT_HTTP_TOKEN"
URL_KEYS = frozenset(client.http.url_key for client in CLIENTS if client.http)

Entry = dict[str, Any]


class Written(NamedTuple):
    changed: bool
    backup: Path | None


def server_entry(client: Client, options: Sequence[str] = (), variables: Iterable[tuple[str, str]] = ()) -> Entry:
    """The entry that runs `sceneport serve` with `options` from this installation, whatever the client's PATH."""
    entry: Entry = {"type": "stdio"} if client.names_transport else {}
    program, *arguments = server_command()
    entry |= {"command": program, "args": [*arguments, *options]}
    env = carried_variables() | dict(variables)
    if client.forwards_by_name and (secrets := [name for name in secret_variables() if name not in env]):
        entry["env_vars"] = secrets
    return entry | {"env": env} if env else entry


def renewed_entry(client: Client, present: Entry) -> Entry | None:
    """An entry for this installation with the options and variables of `present`, if that starts `sceneport serve`."""
    arguments, variables = present.get("args"), present.get("env", {})
    if not (isinstance(arguments, list) and "serve" in arguments and isinstance(variables, dict)):
        return None
    return server_entry(client, arguments[arguments.index("serve") + 1 :], variables.items())


def http_entry(client: Client, url: str) -> Entry:
    """The entry for a server that is already running. It names the token's variable where the client allows that."""
    spelling = client.http
    if spelling is None:
        raise SceneportError("unsupported", f"{client.title}'s file cannot name a URL.", "Leave --url out.")
    entry: Entry = ({"type": "http"} if spelling.names_transport else {}) | {spelling.url_key: url}
    if spelling.token_variable_key:
        return entry | {spelling.token_variable_key: TOKEN_VARIABLE}
    token = spelling.variable % TOKEN_VARIABLE if spelling.variable else os.environ.get(TOKEN_VARIABLE)
    if not token:
        cause = f"{client.title} needs the token itself in its file."
        raise SceneportError("invalid_argument", cause, f"Set {TOKEN_VARIABLE} to the server's token, then try again.")
    return entry | {"headers": {"Authorization": f"Bearer {token}"}}


def render_entry(client: Client, entry: Entry) -> str:
    """A whole configuration file that holds nothing but `entry`."""
    return client.syntax.put("", (client.servers_key, SERVER_NAME), entry)


def read_entry(client: Client, path: Path) -> Entry | None:
    return _mapping_at(ConfigFile(path, client.syntax), (client.servers_key, SERVER_NAME))


def write_entry(client: Client, path: Path, entry: Entry, dry_run: bool = False) -> Written:
    """Add or update the entry. Keys that the user added to it stay, like everything else in the file."""
    file = ConfigFile(path, client.syntax)
    place = (client.servers_key, SERVER_NAME)
    present = _mapping_at(file, place) or {}
    other_transport = URL_KEYS if "command" in entry else {"command"}
    if present.keys() & other_transport:
        does = "points at a URL" if "command" in entry else "starts a server of its own"
        message = f"The entry '{SERVER_NAME}' in {path} {does}."
        raise SceneportError("conflict", message, "Rename or remove that entry, then try again.")
    changes = list(_changes(file, place, entry))
    if not changes:
        return Written(changed=False, backup=None)
    text = _edited(file, changes)
    return Written(changed=True, backup=None if dry_run else file.replace(text))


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
