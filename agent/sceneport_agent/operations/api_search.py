"""Searching the running host's own API and the studio's commands."""

from __future__ import annotations

from .. import limits
from ..access import Access
from ..declarations.fields import optional, required
from ..declarations.values import TEXT, integer_in
from ..dispatch.call import Call
from ..dispatch.registry import operation
from ..results.reading import Matches
from ..search.api import ApiSearch
from ..search.vocabulary import terms

_QUERY = TEXT.narrowed(
    f"a few words, such as 'bevel edges', in at most {limits.API_QUERY_CHARS} characters",
    lambda text: len(text) <= limits.API_QUERY_CHARS and bool(terms(text)),
)


@operation(Access.READ, example='dcc.search_dcc_api("bevel edges")["matches"]', planner_fields=("query",))
def search_dcc_api(
    call: Call,
    query: str = required(_QUERY, "Plain words. Such as 'bevel edges'."),
    limit: int = optional(integer_in(1, limits.MOST_API_MATCHES), "At most.", limits.API_MATCHES),
) -> Matches:
    """Find commands and settings.

    It finds node types too.
    """
    if not call.studio.by_name:
        call.host.api_index  # noqa: B018 (with neither, the answer is `unsupported`)
    return {"matches": ApiSearch(call.host, call.studio).matches(query, limit)}
