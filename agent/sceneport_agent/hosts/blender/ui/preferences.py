"""What the artist chose in the panel, remembered between starts.

It is a file of ours, since Blender saves its own preferences only on a clean quit, and only for enabled add-ons.
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import NamedTuple

from .... import platforms
from ....access import Access
from ....errors import SceneportError
from ....files import private_folder, write_atomically

FORMAT = 1


class Preferences(NamedTuple):
    enabled: bool = True
    ceiling: Access = Access.CODE


def location() -> Path:
    return platforms.home() / "blender-preferences.json"


def load() -> Preferences:
    """The defaults if nothing was saved. A file that cannot be understood raises ValueError."""
    try:
        saved = json.loads(location().read_bytes())
        if saved["format"] != FORMAT:
            raise ValueError(f"its format is {saved['format']!r}, and this release reads {FORMAT}")
        if not isinstance(saved["enabled"], bool):
            raise ValueError("'enabled' is neither true nor false")
        return Preferences(saved["enabled"], Access.parse(saved["ceiling"]))
    except FileNotFoundError:
        return Preferences()
    except KeyError as error:
        raise ValueError(f"cannot read {location()}: it lacks {error}") from error
    except SceneportError as error:
        raise ValueError(f"cannot read {location()}: {error.message}") from error
    except (OSError, TypeError, ValueError) as error:
        raise ValueError(f"cannot read {location()}: {error}") from error


def save(preferences: Preferences) -> None:
    saved = {"format": FORMAT, "enabled": preferences.enabled, "ceiling": str(preferences.ceiling)}
    private_folder(location().parent)
    write_atomically(location(), json.dumps(saved, indent=1).encode() + b"\n")
