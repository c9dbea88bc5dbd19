"""The main job from nothing: an MCP client drives a headless Blender through our own server, as an assistant would."""

from __future__ import annotations

import os
import sys
import time
from pathlib import Path
from typing import Any

from mcp import Client, StdioServerParameters, types

from sceneport_agent import SceneportError

from ..core.interrupts import run_until_ctrl_c
from . import breakfast

_FAILING_SCRIPT = """
for n in range(3):
    bpy.ops.mesh.primitive_monkey_add(location=(n, 0, 3))
bpy.data.objects["Banana"].hide_render = True
"""
_COLUMN = 36
_SAMPLES = 32
_STEP_S = 3600  # a slow machine must not turn a step into `running`


class Assistant:
    def __init__(self, client: Client) -> None:
        self._client = client

    async def step(self, title: str, tool: str, **arguments: Any) -> types.CallToolResult:
        started = time.perf_counter()
        answer = await self._client.call_tool(tool, {"timeout": _STEP_S, **arguments})
        taken = (time.perf_counter() - started) * 1000
        print(f"{title:<{_COLUMN}}{tool:<20}{taken:>6.0f} ms  {_outcome(answer)}".rstrip(), flush=True)
        return answer

    async def must(self, title: str, tool: str, **arguments: Any) -> types.CallToolResult:
        answer = await self.step(title, tool, **arguments)
        if answer.is_error:
            raise SceneportError.from_dict(answer.structured_content)
        return answer


def _outcome(answer: types.CallToolResult) -> str:
    data = answer.structured_content
    if answer.is_error:
        return f"{data['code']}, rolled back" if data.get("rolled_back") else str(data["code"])
    if "object_count" in data:
        return f"{data['object_count']} objects"
    counts = data.get("changes", {}).get("counts", {})
    return ", ".join(f"{count} {change}" for change, count in counts.items() if count and change != "other")


def run_demo(out: Path, width: int = 720) -> None:
    out = out.absolute()
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SceneportError("io_error", f"Cannot make {out}: {error.strerror}.", "Choose another --out.") from None
    if failure := run_until_ctrl_c(_with_client, out, width):
        raise failure
    print(f"\nThe scene: {out / 'demo.blend'}\nIts picture: {out / 'demo.png'}")


async def _with_client(out: Path, width: int) -> SceneportError | None:
    arguments = ["-m", "sceneport", "serve", "--access", "code", "--toolsets", "scene"]
    server = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    async with Client(server, client_info=types.Implementation(name="demo", version="1")) as client:
        try:
            await _build(Assistant(client), out, width)
        except SceneportError as error:  # raised from here, it would come out wrapped in the client's task groups
            return error
    return None


async def _build(assistant: Assistant, out: Path, width: int) -> None:
    still_life = [*breakfast.MATERIALS, *breakfast.MODELS]
    await assistant.must("Start a headless Blender", "launch_dcc")
    await assistant.must("Look around", "get_dcc_scene_info")
    await assistant.must("Preview a breakfast table", "edit_scene", operations=still_life, dry_run=True)
    await assistant.must("  which left the scene alone", "get_dcc_scene_info")
    await assistant.must("Model it, as one undo step", "edit_scene", operations=still_life, label="Breakfast")
    await assistant.must("Scatter sprinkles with nodes", "edit_scene", operations=breakfast.SPRINKLES)
    await assistant.must("Light it, and aim the camera", "edit_scene", operations=breakfast.LIGHTING)
    await assistant.step("Run a script that fails halfway", "execute_dcc_script", code=_FAILING_SCRIPT)
    await assistant.must("  which left nothing behind", "get_dcc_scene_info")
    await assistant.must(
        "Delete every mesh by mistake", "edit_scene", operations=[{"op": "delete", "where": {"type": "mesh"}}]
    )
    await assistant.must("  and undo that", "undo_dcc")
    await assistant.must("Save", "save_dcc_scene", path=str(out / "demo.blend"))
    picture = {"path": str(out / "demo.png"), "resolution": [width, width * 2 // 3], "samples": _SAMPLES}
    await assistant.must("Render, in a worker", "render", **picture, engine="cycles")
