"""The MCP protocol around the gate, whatever the transport."""

from __future__ import annotations

import functools
from collections.abc import Awaitable, Callable
from typing import Any

from mcp import types
from mcp.server import Server, ServerRequestContext

from sceneport_agent import __version__

from ..core.profiles import Profile, profile_for
from ..core.session import Session
from ..core.tools import AwaitingPerson, Call
from . import elicitation, prompts, resources
from .answers import answer_to, only_forwards
from .catalog import Catalog
from .listing import describe

Context = ServerRequestContext[Any, Any]
SessionFinder = Callable[[Context], Awaitable[Session]]


class _FixedListsServer(Server[Any]):
    """The SDK announces `listChanged` for every server that takes subscriptions, but our lists never change."""

    def get_capabilities(self, *args: Any, **kwargs: Any) -> types.ServerCapabilities:
        capabilities = super().get_capabilities(*args, **kwargs)
        for listed in (capabilities.tools, capabilities.prompts, capabilities.resources):
            if listed:
                listed.list_changed = False
        return capabilities


def build_server(catalog: Catalog, session_of: SessionFinder) -> Server[Any]:
    @functools.cache
    def tool_list(profile: Profile) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[describe(tool, profile) for tool in catalog.listed_tools()])

    async def list_tools(context: Context, params: types.PaginatedRequestParams | None) -> types.ListToolsResult:
        return tool_list(profile_for(_client_name(context), catalog.settings))

    async def named_session_of(context: Context) -> Session:
        session = await session_of(context)
        session.name = _client_name(context) or session.name
        return session

    async def call_tool(
        context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        session = await named_session_of(context)
        wants_progress = (context.meta or {}).get("progress_token") is not None
        report_progress = only_forwards(context.session.report_progress) if wants_progress else None
        call = Call(session, report_progress, elicitation.person_behind(context, params))
        try:
            return await answer_to(catalog, call, params.name, params.arguments or {})
        except AwaitingPerson as awaiting:
            return elicitation.as_result(awaiting.question)

    server: Server[Any] = _FixedListsServer(
        "sceneport",
        version=__version__,
        instructions=catalog.instructions(),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        # No argument travels as a header, so the SDK need not look up the schema on each call.
        get_tool_input_schema=lambda name: None,
    )
    server.middleware.clear()  # the SDK's only default is telemetry
    resources.attach(server, catalog, named_session_of)
    prompts.attach(server, catalog, session_of)
    return server


async def serve_client(catalog: Catalog, session: Session, incoming: Any, outgoing: Any) -> None:
    """For a transport on which one pair of streams is one client."""

    async def session_of(context: Context) -> Session:
        return session

    server = build_server(catalog, session_of)
    await server.run(incoming, outgoing, server.create_initialization_options())


def _client_name(context: Context) -> str:
    client = context.session.client_params
    return client.client_info.name if client else ""
