"""Telling passwords from other values, to keep them out of plans, results and what a model is shown."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

HIDDEN = "<hidden>"

_TELLING_WORD = re.compile(
    r"pass(word|wd|phrase|code)|secret|token|credential|(api|access|private|licen[cs]e)[ _-]?key|\b(pin|pwd)\b"
    r"|passwort|mot de passe|contraseña|パスワード|密码|密碼|비밀번호",
    re.IGNORECASE,
)


def mentions_password(text: str) -> bool:
    return bool(_TELLING_WORD.search(text))


def replaced(data: Any, by: Callable[[Any], Any] = lambda secret: HIDDEN) -> Any:
    """`data` with `by(value)` in place of each value whose key names a secret."""
    if isinstance(data, list):
        return [replaced(each, by) for each in data]
    if isinstance(data, dict):
        return {key: by(each) if _is_secret(key, each) else replaced(each, by) for key, each in data.items()}
    return data


def _is_secret(key: str, value: Any) -> bool:
    return mentions_password(key) and not isinstance(value, bool) and value not in (None, "")
