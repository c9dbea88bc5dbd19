"""The MBP_* variables, and the folder that they confine every path to."""

from __future__ import annotations

import os
from pathlib import Path

from pydantic import Field
from pydantic_settings import SettingsConfigDict

from sceneport_agent import SceneportError
from sceneport_agent.platforms import require_valid_path

from ...core.settings import Environment


class BuildingSettings(Environment):
    model_config = SettingsConfigDict(env_prefix="MBP_")

    root: Path = Field(default_factory=Path.cwd)
    write_enabled: bool = False
    lock_timeout_ms: int = Field(5000, ge=0)
    undo_stack_size: int = Field(10, ge=0, le=10_000)
    backup_generations: int = Field(3, ge=0, le=100)

    def require_writing(self) -> None:
        if not self.write_enabled:
            raise SceneportError(
                "denied", "Writing to building files is off.", "Ask the user to set MBP_WRITE_ENABLED=true."
            )

    def confine(self, given: str | Path) -> Path:
        """The real path of `given`, which may be relative to the root."""
        require_valid_path(given)
        root = Path(os.path.realpath(self.root.expanduser()))
        try:
            real = Path(os.path.realpath(root / Path(given).expanduser()))
        except (OSError, ValueError, RuntimeError) as error:
            raise SceneportError(
                "invalid_argument", f"{str(given)[:200]!r} is not a path: {error}.", f"Name a file under {root}."
            ) from None
        if not real.is_relative_to(root):
            raise SceneportError(
                "denied",
                f"{given} leads outside MBP_ROOT, which is {root}.",
                "Name a file under that folder, or ask the user to change MBP_ROOT.",
            )
        return real
