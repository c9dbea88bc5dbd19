"""The MCP clients that people use, and sceneport's entry in their configuration files."""

from .catalog import CLIENTS, Client, find_client
from .entries import Written, read_entry, render_entry, server_entry, write_entry
from .variables import carried_variables, secret_variables

__all__ = [
    "CLIENTS",
    "Client",
    "Written",
    "carried_variables",
    "find_client",
    "read_entry",
    "render_entry",
    "secret_variables",
    "server_entry",
    "write_entry",
]
