"""The checks as Pyblish validators, with their fixes as repair actions. Only `register` imports Pyblish."""

from __future__ import annotations

import logging
from typing import Any, Mapping, Sequence

from . import lifecycle
from .checks.catalog import BUILT_IN
from .checks.fixing import all_findings, apply_fixes
from .client import Client
from .errors import SceneportError, suggest

_FINDINGS_IN_AN_ERROR = 10


def register(checks: Sequence[str] | None = None, where: Mapping[str, Any] | None = None) -> list[type]:
    """Register a validator for each check, and return them. Call it in the host, once the agent has started.

    The default is the checks that `check_scene` runs by default, the studio's own included.

    Example::

        from sceneport_agent import pyblish_plugin
        pyblish_plugin.register(["flipped_normals", "missing_files"], where={"collection": "Publish"})
    """
    import pyblish.api

    known = [*BUILT_IN, *sorted(_agent().studio.checks)]
    for name in set(checks or ()).difference(known):
        raise SceneportError("invalid_argument", f"There is no check '{name}'.", suggest(name, known))
    names = checks or [name for name in known if name not in BUILT_IN or not BUILT_IN[name].only_when_named]
    validators = [_validator(pyblish.api, name, where and dict(where)) for name in names]
    for each in validators:
        pyblish.api.register_plugin(each)
    return validators


def _validator(api: Any, check: str, where: Mapping[str, Any] | None) -> type:
    # Pyblish passes arguments by their names, and its older releases refuse a function that has annotations.
    def validate(self, context):  # type: ignore[no-untyped-def]
        with _client() as dcc:
            answer = all_findings(dcc, [check], where)
        context.data.setdefault("sceneportFindings", {})[check] = answer["findings"]
        for reason in answer["skipped"].values():
            self.log.warning("The check was skipped: %s", reason)
        errors = []
        for each in answer["findings"]:
            line = f"{each['kind']} '{each['name']}': {each['message']}"
            if each["severity"] == "error":
                errors.append(line)
            self.log.log(logging.ERROR if each["severity"] == "error" else logging.WARNING, "%s", line)
        if errors:
            raise ValueError("\n".join([f"{check} found {len(errors):,}:", *errors[:_FINDINGS_IN_AN_ERROR]]))

    def repair(self, context, plugin):  # type: ignore[no-untyped-def]
        with _client() as dcc:
            findings = all_findings(dcc, [check], where)["findings"]  # anew, since the artist may have worked on
            for warning in apply_fixes(dcc, findings):
                self.log.warning("%s", warning)
        for each in findings:
            if not each["fix"]:
                self.log.warning("'%s' needs your own hand: %s", each["name"], each["message"])

    title = check.replace("_", " ").capitalize()
    action = type(
        "Repair", (api.Action,), {"label": "Repair", "on": "failedOrWarning", "icon": "wrench", "process": repair}
    )
    members = {
        "__doc__": f"Looks for {BUILT_IN[check].description}." if check in BUILT_IN else title,
        "__module__": __name__,
        "label": title,
        "order": api.ValidatorOrder,
        "actions": [action] if check not in BUILT_IN or BUILT_IN[check].has_fixes else [],
        "process": validate,
    }
    return type(f"Validate_{check.replace('.', '__')}", (api.ContextPlugin,), members)


def _client() -> Client:
    return Client(_agent().record, access="edit", name="Pyblish")


def _agent() -> Any:
    agent = lifecycle.current()
    if agent is None:
        raise SceneportError("no_instance", "sceneport is not running in this host.", "Call sceneport_agent.start().")
    return agent
