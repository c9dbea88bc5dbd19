"""What makes a method of the client out of a signature and a docstring."""

from __future__ import annotations

import functools
from typing import Any, Callable, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def remote(declared: F) -> F:
    """The method sends exactly what its caller gave, and leaves the check to the agent.

    So an older agent never sees a default that it does not know, and a newer one can take arguments that we lack.
    """

    @functools.wraps(declared)
    def method(_client: Any, *args: Any, **kwargs: Any) -> Any:  # the underscore keeps `self` free as a keyword
        return _client._send(declared.__name__, args, kwargs)

    return cast(F, method)
