"""MCP resources: listing and reading those that the enabled toolsets declare, and reading the tools' cards."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from mcp import types
from mcp.server import apps
from mcp.shared.exceptions import MCPError
from mcp.shared.uri_template import UriTemplate

from sceneport_agent import SceneportError
from sceneport_agent.errors import suggest

from ..core import results
from ..core.session import Session
from ..core.tools import Call, Card, Resource
from . import subscriptions

if TYPE_CHECKING:
    from mcp.server import Server

    from .app import Context, SessionFinder
    from .catalog import Catalog

_CALLERS_FAULTS = ("not_found", "invalid_argument", "no_instance", "ambiguous_instance")


def attach(server: Server[Any], catalog: Catalog, session_of: SessionFinder) -> None:
    """Add the handlers to `server`."""
    templates = [each for each in catalog.resources if UriTemplate.is_template(each.uri)]
    fixed = [each for each in catalog.resources if each not in templates]

    async def list_resources(context: Context, params: types.PaginatedRequestParams) -> types.ListResourcesResult:
        return types.ListResourcesResult(resources=[types.Resource(uri=each.uri, **_about(each)) for each in fixed])

    async def list_templates(
        context: Context, params: types.PaginatedRequestParams
    ) -> types.ListResourceTemplatesResult:
        listed = [types.ResourceTemplate(uri_template=each.uri, **_about(each)) for each in templates]
        return types.ListResourceTemplatesResult(resource_templates=listed)

    async def read(context: Context, params: types.ReadResourceRequestParams) -> types.ReadResourceResult:
        if card := catalog.cards.get(params.uri):  # found through its tool, and not listed: it is no use to a model
            return types.ReadResourceResult(contents=[_card_contents(card)])
        session = await session_of(context)
        resource, parameters = _find(catalog, params.uri)
        try:
            content = await resource.read(Call(session), **parameters)
        except SceneportError as error:
            raise _protocol_error(error, params.uri) from None
        text = _bounded(session, content)
        return types.ReadResourceResult(
            contents=[types.TextResourceContents(uri=params.uri, mime_type=resource.mime_type, text=text)]
        )

    def version_reader(session: Session, uri: str) -> subscriptions.VersionReader:
        resource, parameters = _find(catalog, uri)
        return functools.partial(resource.version or resource.read, Call(session), **parameters)

    server.add_request_handler("resources/list", types.PaginatedRequestParams, list_resources)
    server.add_request_handler("resources/templates/list", types.PaginatedRequestParams, list_templates)
    server.add_request_handler("resources/read", types.ReadResourceRequestParams, read)
    subscriptions.attach(server, session_of, version_reader)
    if catalog.cards:
        server.extensions[apps.EXTENSION_ID] = {}


def _card_contents(card: Card) -> types.TextResourceContents:
    """It names no `csp`, so the client allows it no network."""
    return types.TextResourceContents(
        uri=card.uri, mime_type=apps.APP_MIME_TYPE, text=card.html(), _meta={"ui": {"prefersBorder": True}}
    )


def _about(resource: Resource) -> dict[str, Any]:
    return {
        "name": resource.uri.replace("://", "/"),
        "description": resource.description,
        "mime_type": resource.mime_type,
    }


def _find(catalog: Catalog, uri: str) -> tuple[Resource, Mapping[str, Any]]:
    for resource in catalog.resources:
        parameters = UriTemplate.parse(resource.uri).match(uri)
        if parameters is not None:
            return resource, parameters
    hint = suggest(uri, (each.uri for each in catalog.resources))
    raise _protocol_error(SceneportError("not_found", f"There is no resource '{uri[:200]}'.", hint), uri)


def _protocol_error(error: SceneportError, uri: str) -> MCPError:
    number = types.INVALID_PARAMS if error.code in _CALLERS_FAULTS else types.INTERNAL_ERROR
    return MCPError(number, str(error), {"uri": uri[:200], "code": error.code})


def _bounded(session: Session, content: Mapping[str, Any] | str) -> str:
    if not isinstance(content, str):
        return results.bound(session, content)[1]
    if len(content.encode(errors="replace")) <= session.profile.answer_bytes:
        return content
    cut, text = results.bound(session, {"text": content})
    return f"{cut['text']}\n[Cut. get_result has all of it, as {cut['result_id']}.]" if "result_id" in cut else text
