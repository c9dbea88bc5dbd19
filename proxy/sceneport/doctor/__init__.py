"""Diagnosis: each fault with its fix. A check repairs nothing."""

from collections.abc import Callable, Iterable, Iterator

from sceneport_agent.errors import SceneportError

from . import clients, hosts, running, setup
from .findings import Finding, fault

__all__ = ["CHECKS", "Finding", "diagnose"]

Check = Callable[[], Iterable[Finding]]

# In the order in which one fault causes the next. A new check adds a row.
CHECKS: dict[str, Check] = {
    "settings": setup.check_settings,
    "home": setup.check_home,
    "programs": hosts.check_programs,
    "agents": hosts.check_agents,
    "records": running.check_records,
    "instances": running.check_instances,
    "recovery": running.check_recovery,
    "clients": clients.check_clients,
}


def diagnose(*only: str) -> dict[str, list[Finding]]:
    """The findings of each check, or of those named. One that breaks is itself a finding, and the others still run."""
    return {name: list(_contained(CHECKS[name])) for name in only or CHECKS}


def _contained(check: Check) -> Iterator[Finding]:
    try:
        yield from check()
    except SceneportError as error:
        yield fault(error.message, error.hint)
    except Exception as error:
        cause = f"The check could not finish: {type(error).__name__}: {error}"
        yield fault(cause, "Fix the faults above first. If there are none, report this as a bug.")
