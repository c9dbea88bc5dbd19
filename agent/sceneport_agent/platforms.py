"""What differs between Windows, macOS and Linux. Each function takes the platform, so all three are tested."""

from __future__ import annotations

import os
import re
import sys
from pathlib import Path, PurePath, PureWindowsPath
from typing import Any, Mapping

from .errors import SceneportError

_QUERY_LIMITED_INFORMATION = 0x1000
_ERROR_ACCESS_DENIED = 5
_STILL_ACTIVE = 259

_NOT_IN_WINDOWS_NAMES = re.compile(r'[<>:"|?*\x00-\x1f]')
_WINDOWS_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(COM|LPT)[1-9¹²³]) *(\.|$)", re.IGNORECASE)


def home(platform: str = sys.platform, environ: Mapping[str, str] = os.environ) -> Path:
    """The per-user folder that agent and proxy share.

    XDG variables are ignored on purpose: MCP clients start servers with a bare environment, and the proxy
    would then look in another folder than the host.
    """
    if environ.get("SCENEPORT_HOME"):
        return Path(environ["SCENEPORT_HOME"]).expanduser().absolute()
    if platform == "win32":
        return Path(environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local") / "sceneport"
    user = Path(environ.get("HOME") or Path.home())
    if platform == "darwin":
        return user / "Library" / "Application Support" / "sceneport"
    return user / ".local" / "state" / "sceneport"


def require_valid_path(path: str | PurePath, platform: str = sys.platform) -> None:
    """Windows accepts some names and then writes elsewhere: `a:b` is a hidden stream of `a`, and `nul.png` a device."""
    fault = _fault_on_windows(PureWindowsPath(path)) if platform == "win32" else None
    if fault:
        cause = f"'{path}' cannot name a file on Windows: {fault}."
        raise SceneportError("invalid_argument", cause, "Choose another name, such as sh_010.")


def _fault_on_windows(path: PureWindowsPath) -> str | None:
    if path.drive.startswith("\\\\.\\") or (path.drive.endswith(":") and not path.root):
        return f"'{path.drive}' stands for a drive or a device"
    for name in path.parts[1:] if path.anchor else path.parts:
        forbidden = _NOT_IN_WINDOWS_NAMES.search(name)
        if forbidden:
            return f"a name may not contain {forbidden[0]!r}"
        if _WINDOWS_DEVICE.match(name):
            return f"'{name}' is reserved for a device"
        if name != ".." and name.endswith((".", " ")):
            return "a name may not end in a dot or a space"
    return None


def is_alive(pid: int, platform: str = sys.platform, windows_api: Any = None) -> bool:
    if pid <= 0:
        return False
    if platform == "win32":
        return _is_alive_on_windows(pid, windows_api)
    try:
        os.kill(pid, 0)
    except PermissionError:
        return True
    except (OSError, OverflowError):
        return False
    return not _is_zombie(pid)


def _is_zombie(pid: int) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b") ")[2].startswith(b"Z")
    except OSError:
        return False


def _is_alive_on_windows(pid: int, api: Any) -> bool:
    # os.kill(pid, 0) would signal the process here.
    import ctypes

    api = api or ctypes
    kernel = api.WinDLL("kernel32", use_last_error=True)
    kernel.OpenProcess.restype = ctypes.c_void_p
    handle = kernel.OpenProcess(_QUERY_LIMITED_INFORMATION, False, pid)
    if not handle:
        return bool(api.get_last_error() == _ERROR_ACCESS_DENIED)
    try:
        code = ctypes.c_ulong()
        known = kernel.GetExitCodeProcess(ctypes.c_void_p(handle), ctypes.pointer(code))
        return not known or code.value == _STILL_ACTIVE
    finally:
        kernel.CloseHandle(ctypes.c_void_p(handle))
