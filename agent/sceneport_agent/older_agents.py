"""Telling a call that is wrong from one that is only too new for the agent in the host."""

from __future__ import annotations

import re

from .errors import SceneportError
from .transport.records import Record
from .transport.request import Request
from .transport.service import version_mismatch
from .version import PROTOCOL, VERSION, is_later

# How an agent refuses an op, a kind, a field or a choice that it does not have.
_UNKNOWN_THERE = re.compile(r"There is no (op|kind) | takes no '| is not a kind| has no argument '| must be ")


def explained(error: SceneportError, record: Record, request: Request) -> SceneportError:
    """An older agent cannot know which it is, but our own declarations do."""
    is_older = record.protocol == PROTOCOL and is_later(VERSION, record.agent_version)
    may_be_too_new = error.code == "invalid_argument" and _UNKNOWN_THERE.search(error.message)
    if not (is_older and (may_be_too_new or error.code == "version_mismatch")):
        return error
    from . import operations, plain
    from .dispatch.dispatcher import bind

    try:
        bind(operations.find(request.operation), *plain.to_plain([request.args, request.kwargs]))
    except SceneportError as mistake:
        return mistake
    if error.code == "version_mismatch":
        return error
    return version_mismatch(record.agent_version, PROTOCOL, VERSION, PROTOCOL, error)
