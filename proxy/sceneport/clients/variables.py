"""The environment variables that an entry must carry, since clients start a server with few of the user's own."""

import os
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

# Ours, and what a launched host needs to match the artist's: colour, add-ons, plug-ins and licences.
_SETTING = re.compile(
    r"(SCENEPORT|AURORAVIEW|MIDSCENE|MBP|OCIO|BLENDER_USER|BLENDER_SYSTEM)_\w+|OCIO"
    r"|MAYA_(APP_DIR|MODULE_PATH|PLUG_IN_PATH|SCRIPT_PATH)|HOUDINI_(PATH|OTLSCAN_PATH|PACKAGE_DIR|USER_PREF_DIR)"
    r"|ADSKFLEX_LICENSE_FILE|SESI_LMHOST"
)
_NOT_FOR_A_STDIO_SERVER = re.compile(r"SCENEPORT_(HTTP_\w+|LAUNCH|DISABLE|TOOLCHAINS)")
_SECRET_NAME = re.compile(r"KEY|TOKEN(?!S)|SECRET|PASSW|CREDENTIAL|HEADERS|_JSON")
_URL_WITH_SECRET = re.compile(r"://[^/]*@|://.*\?")

_PROGRAMS = ("SCENEPORT_BLENDER", "SCENEPORT_MAYAPY", "SCENEPORT_HYTHON", "SCENEPORT_BROWSER", "AURORAVIEW_PYTHON")
_PATHS = ("SCENEPORT_HOME", "MBP_ROOT", "OCIO", "AURORAVIEW_EXAMPLES_DIR", "AURORAVIEW_GALLERY_DIR")
_PATH_LISTS = ("SCENEPORT_COMMANDS_PATH", "SCENEPORT_OUTPUT_DIRS")


def carried_variables(environ: Mapping[str, str] = os.environ) -> dict[str, str]:
    """The settings that are set, as they must be spelled for a server that starts in another folder."""
    settings = _settings(environ)
    return {name: _absolute(name, value) for name, value in settings.items() if not _is_secret(name, value)}


def secret_variables(environ: Mapping[str, str] = os.environ) -> list[str]:
    """The names of the settings that are set, but that sceneport never copies into a file."""
    return [name for name, value in _settings(environ).items() if _is_secret(name, value)]


def _settings(environ: Mapping[str, str]) -> dict[str, str]:
    names = [name for name in environ if _SETTING.fullmatch(name) and not _NOT_FOR_A_STDIO_SERVER.fullmatch(name)]
    return {name: environ[name] for name in sorted(names) if environ[name]}


def _is_secret(name: str, value: str) -> bool:
    return bool(_SECRET_NAME.search(name) or _URL_WITH_SECRET.search(value))


def _absolute(name: str, value: str) -> str:
    if name in _PROGRAMS:
        return _full_path(shutil.which(value) or value)  # a bare name is looked up now, while there is a PATH
    if name in _PATH_LISTS:
        return os.pathsep.join(_full_path(part) for part in value.split(os.pathsep) if part)
    return _full_path(value) if name in _PATHS and "://" not in value else value  # OCIO may be ocio://default


def _full_path(path: str) -> str:
    return str(Path(path).expanduser().absolute())
