"""The one error type, and the hints that let a caller correct itself."""

from __future__ import annotations

import difflib
from typing import Any, Iterable, Mapping

CODES = (
    "no_instance",
    "ambiguous_instance",
    "instance_gone",
    "version_mismatch",
    "busy",
    "denied",
    "not_found",
    "invalid_argument",
    "unsupported",
    "too_large",
    "stale",
    "host_error",
    "cancelled",
    "timeout",
    "not_actionable",
    "page_error",
    "model_error",
    "assertion_failed",
    "locked",
    "conflict",
    "rule_violation",
    "io_error",
    "internal_error",
)

_CHOICES_SHOWN = 20


class SceneportError(Exception):
    """A failure with a stable `code`, its cause, and a `hint` on what to do next.

    `details` holds the evidence: `traceback`, `output`, `job_id`, `rolled_back` and so on.
    """

    def __init__(self, code: str, message: str, hint: str = "", **details: Any) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.hint = hint
        self.details = details

    @property
    def job_id(self) -> str | None:
        return self.details.get("job_id")

    @property
    def rolled_back(self) -> bool | None:
        """Whether the scene is as it was before the call; None when the call was no write, or nobody can know."""
        return self.details.get("rolled_back")

    def __str__(self) -> str:
        return f"{self.code}: {self.message}" + (f"\nHint: {self.hint}" if self.hint else "")

    def to_dict(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, "hint": self.hint, **self.details}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> SceneportError:
        return cls(**data)


def suggest(wrong: str, choices: Iterable[str]) -> str:
    """A hint that names the near misses of `wrong`, or else the valid choices."""
    known = list(choices)
    by_folded = {choice.casefold(): choice for choice in known}
    near = difflib.get_close_matches(wrong[:200].casefold(), by_folded, n=3)
    if near:
        return "Did you mean " + " or ".join(f"'{by_folded[name]}'" for name in near) + "?"
    return list_choices(known)


def list_choices(choices: Iterable[str]) -> str:
    known = list(choices)
    if not known:
        return "There are none to choose from."
    rest = f" and {len(known) - _CHOICES_SHOWN} more" if len(known) > _CHOICES_SHOWN else ""
    return f"Choose from: {', '.join(known[:_CHOICES_SHOWN])}{rest}."
