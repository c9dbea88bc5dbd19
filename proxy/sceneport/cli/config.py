"""`sceneport config`."""

from pathlib import Path
from typing import Annotated

import typer

from sceneport_agent.errors import SceneportError

from .options import AccessOption, ToolsetsOption, open_catalog, split_pair
from .output import JsonFlag, print_json

_CLIENT_NAMES = "claude-desktop, claude-code, cursor, vscode, codex, codebuddy, gemini-cli, windsurf or zed."


def config(
    client_name: Annotated[str, typer.Argument(metavar="CLIENT", help=_CLIENT_NAMES)],
    write: Annotated[bool, typer.Option("--write", help="Put it into the client's file, after a backup.")] = False,
    access: AccessOption = None,
    toolsets: ToolsetsOption = None,
    env: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A variable for the server. May be repeated.")
    ] = None,
    file: Annotated[Path | None, typer.Option(help="Another file than the user's own, such as a project's.")] = None,
    as_json: JsonFlag = False,
    url: Annotated[str | None, typer.Option(help="Use the running `sceneport serve --http` at this address.")] = None,
) -> None:
    """Print the entry that makes an MCP client start sceneport, or write it into the client's settings."""
    from sceneport import clients

    try:
        client = clients.find_client(client_name)
    except SceneportError as error:
        raise typer.BadParameter(f"{error.message} {error.hint}") from None
    # Checked now, because a client hides the error of a server that fails to start.
    open_catalog(access, toolsets)
    options = [*(["--access", access] if access else []), *(["--toolsets", toolsets] if toolsets else [])]
    if url and (options or env):
        raise typer.BadParameter("With --url, give --access, --toolsets and the variables to `sceneport serve` itself.")
    if url and not url.lower().startswith(("http://", "https://")):
        raise typer.BadParameter(f"'{url}' is not a URL such as http://127.0.0.1:8765/mcp.")
    variables = map(split_pair, env or ())
    entry = clients.http_entry(client, url) if url else clients.server_entry(client, options, variables)
    path = (file or client.file()).expanduser().absolute()
    changed, backup = clients.write_entry(client, path, entry) if write else (False, None)
    for name in () if url else clients.secret_variables():
        if name not in (*entry.get("env", ()), *entry.get("env_vars", ())):
            advice = f"If {client.title} does not pass it on, add it with --env."
            typer.echo(f"{name} may hold a secret, so it is not in the entry. {advice}", err=True)
    if as_json:
        outcome = {"changed": changed, "backup": backup and str(backup)}
        print_json({"client": client.name, "file": str(path), "entry": entry, **outcome})
    elif not write:
        typer.echo(clients.render_entry(client, entry), nl=False)
        typer.echo(f"\nMerge this into {path}, or run the command again with --write.", err=True)
    elif changed:
        typer.echo(f"Wrote the entry to {path}. Restart {client.title} to use it.")
        if backup:
            typer.echo(f"The old file is kept as {backup}.")
    else:
        typer.echo(f"{path} already has this entry.")
