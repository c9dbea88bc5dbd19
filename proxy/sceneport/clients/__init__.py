"""The MCP clients that people use, and sceneport's entry in their configuration files."""

from .catalog import CLIENTS, Client, find_client
from .entries import URL_KEYS, Written, http_entry, read_entry, render_entry, renewed_entry, server_entry, write_entry
from .variables import carried_variables, secret_variables

__all__ = [
    "CLIENTS",
    "URL_KEYS",
    "Client",
    "Written",
    "carried_variables",
    "find_client",
    "http_entry",
    "read_entry",
    "render_entry",
    "renewed_entry",
    "secret_variables",
    "server_entry",
    "write_entry",
]
