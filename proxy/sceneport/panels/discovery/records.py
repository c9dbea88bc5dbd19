"""The files in which standalone AuroraView windows announce themselves."""

from __future__ import annotations

import json
import logging
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from sceneport_agent import platforms
from sceneport_agent.text import unicode_encoding

from ...core.folders import Folders
from .. import limits

log = logging.getLogger("sceneport")


class WindowRecord(NamedTuple):
    port: int
    pid: int
    dcc_type: str | None
    panel_name: str | None


def records_folder(platform: str = sys.platform, environ: Mapping[str, str] = os.environ) -> Path:
    return Folders(platform, environ).data / "AuroraView" / "instances"


def window_records() -> dict[int, WindowRecord]:
    """By port. Those of dead processes are passed over, not removed: they are not ours."""
    records = filter(None, map(_read, sorted(records_folder().glob("*.[jJ][sS][oO][nN]"))))
    return {record.port: record for record in records if platforms.is_alive(record.pid)}


def _read(path: Path) -> WindowRecord | None:
    try:
        if not path.is_file() or path.stat().st_size > limits.DOCUMENT_BYTES:
            raise ValueError("it is no small file")
        raw = path.read_bytes()
        data = json.loads(raw.decode(unicode_encoding(raw), "replace").lstrip("\ufeff"))
        port, pid = int(data["cdp_port"]), int(data["pid"])
        if not (0 < port < 65536 and 0 < pid < 2**31):
            raise ValueError("its port or pid is out of range")
        dcc_type, name = (str(data[key]).strip() if data.get(key) else None for key in ("dcc_type", "panel_name"))
    except (OSError, ValueError, LookupError, TypeError, OverflowError, RecursionError) as error:
        log.info("Passing over the AuroraView record %s: %r", path, error)
        return None
    return WindowRecord(port, pid, dcc_type and dcc_type.lower(), name)
