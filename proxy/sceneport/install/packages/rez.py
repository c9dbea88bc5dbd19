"""The definition that makes a bundle a rez package."""

from __future__ import annotations

from collections.abc import Mapping

from sceneport_agent.version import VERSION

FILE_NAME = "package.py"

_DEFINITION = """\
name = "sceneport"
version = "{version}"
description = "The sceneport agent for every host, and its Python client."


def commands():
{commands}
"""
# Blender takes one folder here, not a list. A studio's own choice must win.
_SINGLE_FOLDER = "BLENDER_USER_SCRIPTS"


def package_definition(folders: Mapping[str, str]) -> bytes:
    """`folders` has, for each environment variable, the folder that it must name, below `{root}`."""
    commands = [
        f'    if undefined("{name}"):\n        setenv("{name}", "{folder}")'
        if name == _SINGLE_FOLDER
        else f'    appendenv("{name}", "{folder}")'
        for name, folder in folders.items()
    ]
    return _DEFINITION.format(version=VERSION, commands="\n".join(commands)).encode()
