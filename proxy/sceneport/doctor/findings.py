"""What a check reports."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    status: Literal["ok", "warning", "fault"]
    message: str
    fix: str = ""


def ok(message: str) -> Finding:
    return Finding("ok", message)


def warning(message: str, fix: str) -> Finding:
    """Something that may be intended, or may go away by itself."""
    return Finding("warning", message, fix)


def fault(message: str, fix: str) -> Finding:
    """Something that stays broken until the user acts."""
    return Finding("fault", message, fix)
