"""Settings from the environment. Each toolset declares its own the same way."""

from __future__ import annotations

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, Field, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from sceneport_agent import SceneportError
from sceneport_agent.access import Access

KnownClient = Literal["codex", "claude-desktop", "claude-code", "cursor", "vscode", "program", "other"]


def split_commas(value: Any) -> Any:
    return [part.strip().lower() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


class Environment(BaseSettings):
    """Base of every group of settings. An empty variable counts as unset."""

    model_config = SettingsConfigDict(env_ignore_empty=True, frozen=True)


class Settings(Environment):
    model_config = SettingsConfigDict(env_prefix="SCENEPORT_")

    access: Annotated[Literal["read", "edit", "code"], BeforeValidator(_lower)] = "edit"
    toolsets: Annotated[list[str] | None, NoDecode, BeforeValidator(split_commas)] = None
    log_level: Annotated[Literal["debug", "info", "warning", "error", "critical"], BeforeValidator(_lower)] = "warning"
    client: Annotated[KnownClient | None, BeforeValidator(_lower)] = None
    answer_bytes: int | None = Field(None, ge=4000)
    client_timeout: float | None = Field(None, ge=1, allow_inf_nan=False)
    only_dcc: Annotated[str | None, BeforeValidator(_lower)] = Field(None, validation_alias="AURORAVIEW_DCC_MODE")

    @property
    def level(self) -> Access:
        return Access.parse(self.access)


E = TypeVar("E", bound=Environment)


def load(group: type[E], **overrides: Any) -> E:
    """Overrides that are None are left to the environment."""
    given = {name: value for name, value in overrides.items() if value is not None}
    try:
        return group(**given)
    except ValidationError as error:
        fault = error.errors()[0]
        field = str(fault["loc"][0]) if fault["loc"] else ""
        prefix = group.model_config.get("env_prefix", "") if field in group.model_fields else ""
        source = f"--{field}" if field in given else f"{prefix}{field}".upper()
        raise SceneportError("invalid_argument", f"{source} is not valid: {fault['msg']}.", "Correct it.") from None


def load_settings(**overrides: Any) -> Settings:
    return load(Settings, **overrides)
