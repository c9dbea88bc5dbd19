"""Which model the language tools use, and where they keep their plans."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import AliasChoices, BeforeValidator, Field, SecretStr, field_validator

from sceneport_agent import platforms

from ..core.settings import Environment
from . import limits

_Trimmed = BeforeValidator(str.strip)
_Lower = BeforeValidator(str.lower)
# Not gpt-oss or gpt-4all, Azure's gpt-35-turbo, or a name with a tag such as `:20b`: those run elsewhere.
_OPENAI_MODEL = re.compile(r"(gpt-[3-9]o?|chatgpt-\w+|o[1-9])([.-][a-z\d.-]+)?|ft:(gpt-[3-9]|o[1-9]).*")
_OPENAI_URL = "https://api.openai.com/v1"


class ModelSettings(Environment):
    name: Annotated[str, _Trimmed] = Field("", validation_alias="MIDSCENE_MODEL_NAME")
    base_url: Annotated[str, _Trimmed] = Field(
        "", validation_alias=AliasChoices("MIDSCENE_MODEL_BASE_URL", "MIDSCENE_BASE_URL")
    )
    key: SecretStr | None = Field(None, validation_alias=AliasChoices("MIDSCENE_MODEL_API_KEY", "MIDSCENE_API_KEY"))
    timeout: float = Field(limits.REQUEST_S, gt=0, allow_inf_nan=False, validation_alias="SCENEPORT_MODEL_TIMEOUT")
    max_tokens: int | None = Field(None, gt=0, validation_alias="SCENEPORT_MODEL_MAX_TOKENS")
    images: Annotated[Literal["auto", "off"], _Lower] = Field("auto", validation_alias="SCENEPORT_MODEL_IMAGES")
    direct: bool = Field(True, validation_alias="SCENEPORT_DIRECT_STEPS")
    guided: bool = Field(True, validation_alias="SCENEPORT_MODEL_GUIDANCE")
    gateway: str = Field("", validation_alias="OPENAI_BASE_URL", repr=False)

    @property
    def means_openai(self) -> bool:
        """Not where OpenAI's own client has been pointed elsewhere: nothing may be sent past a studio's gateway."""
        return bool(_OPENAI_MODEL.fullmatch(self.name)) and self.gateway.strip().rstrip("/") in ("", _OPENAI_URL)

    @property
    def endpoint(self) -> str:
        """Empty if it is not known. Without a key OpenAI would refuse the page, so it is not sent there."""
        return self.base_url or (_OPENAI_URL if self.key and self.means_openai else "")

    @field_validator("base_url")
    @classmethod
    def _is_plain_http(cls, url: str) -> str:
        parts = urlsplit(url)
        if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0):
            raise ValueError("it must look like http://127.0.0.1:8080/v1")
        if "@" in parts.netloc:
            raise ValueError("a login in the URL would reach logs; put the key in MIDSCENE_MODEL_API_KEY")
        return url

    @field_validator("key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr | None) -> SecretStr | None:
        # An HTTP library would quote a bad header in its error.
        text = key.get_secret_value().strip() if key else ""
        if not (text.isascii() and text.isprintable()):
            raise ValueError("it holds a line break or a character outside ASCII")
        return SecretStr(text) if text else None


class CacheSettings(Environment):
    place: str = Field("", validation_alias="SCENEPORT_PLAN_CACHE")

    @property
    def path(self) -> Path | None:
        if self.place.strip().lower() == "off":
            return None
        return Path(self.place).expanduser().absolute() if self.place else platforms.home() / "plans.json"
