"""The MCP protocol around the gate, whatever the transport."""

from __future__ import annotations

import functools
from collections.abc import Awaitable, Callable
from typing import Any

from mcp import types
from mcp.server import Server, ServerRequestContext

from sceneport_agent import SceneportError, __version__

from ..core import gate, results
from ..core.schema import listed_schema
from ..core.session import Session
from ..core.tools import AwaitingPerson, Call, Tool
from . import elicitation, prompts, resources
from .catalog import Catalog

Context = ServerRequestContext[Any, Any]
SessionFinder = Callable[[Context], Awaitable[Session]]


def build_server(catalog: Catalog, session_of: SessionFinder) -> Server[Any]:
    @functools.cache
    def tool_list() -> types.ListToolsResult:
        return types.ListToolsResult(tools=[describe(tool) for tool in catalog.listed_tools()])

    async def list_tools(context: Context, params: types.PaginatedRequestParams | None) -> types.ListToolsResult:
        return tool_list()

    async def call_tool(
        context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        session = await session_of(context)
        if client := context.session.client_params:
            session.name = client.client_info.name
        wants_progress = (context.meta or {}).get("progress_token") is not None
        report_progress = context.session.report_progress if wants_progress else None
        call = Call(session, report_progress, elicitation.person_behind(context, params))
        try:
            return await _answer(call, params.name, params.arguments)
        except AwaitingPerson as awaiting:
            return elicitation.as_result(awaiting.question)

    server: Server[Any] = Server(
        "sceneport",
        version=__version__,
        instructions=catalog.instructions(),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        # No argument travels as a header, so the SDK need not look up the schema on each call.
        get_tool_input_schema=lambda name: None,
    )
    server.middleware.clear()  # the SDK's only default is telemetry
    resources.attach(server, catalog, session_of)
    prompts.attach(server, catalog, session_of)
    return server


async def serve_client(catalog: Catalog, session: Session, incoming: Any, outgoing: Any) -> None:
    """For a transport on which one pair of streams is one client."""

    async def session_of(context: Context) -> Session:
        return session

    server = build_server(catalog, session_of)
    await server.run(incoming, outgoing, server.create_initialization_options())


def describe(tool: Tool) -> types.Tool:
    hints = types.ToolAnnotations(read_only_hint=tool.read_only, destructive_hint=tool.destructive)
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=listed_schema(tool.input_schema),
        annotations=hints,
        _meta={"ui": {"resourceUri": tool.card.uri}} if tool.card else None,
    )


async def _answer(call: Call, name: str, arguments: dict[str, Any] | None) -> types.CallToolResult:
    try:
        answer = await gate.invoke(call, name, arguments)
    except SceneportError as error:
        data, text = results.error_text(call.session, error)
        return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=data, is_error=True)
    data, text = results.bound(call.session, answer.data)
    pictures = [types.ImageContent(data=image.base64, mime_type=image.mime_type) for image in answer.images]
    return types.CallToolResult(content=[types.TextContent(text=text), *pictures], structured_content=data)
