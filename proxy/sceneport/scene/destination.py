"""Which host a write goes to.

The chats of one application may share a server, and so its `connect`. One chat's choice must not send another's write
into a different scene without anybody noticing.
"""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import Any

from typing_extensions import NotRequired, TypedDict, get_type_hints

from sceneport_agent import SceneportError

from ..core.tools import Answer, Call, Handler
from ..instances import Instances


def naming_its_host(write: Handler, always: bool) -> Handler:
    """Without `always`, a program that works in one host gets the answer as it is, since it may compare it whole."""

    async def run(call: Call, given: Any) -> Mapping[str, Any] | Answer:
        instances = call.session.part(Instances)
        record = await instances.record(given.instance)
        others = ", ".join(instances.other_defaults(record))
        added = {"instance": record.id} if always or others or call.session.profile.is_model else {}
        if others and given.instance is None:
            if call.session.profile.shares_process:
                raise SceneportError(
                    "ambiguous_instance",
                    f"Nothing was changed. This application's chats have worked in {others} and in {record.id}.",
                    "Repeat the call with `instance`, to say which of them this chat means.",
                )
            added["notice"] = f"This went to {record.id}. Earlier calls without `instance` went to {others}."
        answer = await write(call, given)
        return answer._replace(data={**answer.data, **added}) if isinstance(answer, Answer) else {**answer, **added}

    return run


@functools.cache
def with_destination(result: Any) -> Any:
    """The type of a write's result, with the keys that `naming_its_host` adds."""
    keys = {**get_type_hints(result, include_extras=True), "instance": NotRequired[str], "notice": NotRequired[str]}
    extended: Any = TypedDict(result.__name__, keys)  # type: ignore[misc]
    extended.__module__, extended.__doc__ = result.__module__, result.__doc__
    return extended
