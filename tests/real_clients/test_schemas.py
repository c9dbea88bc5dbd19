"""Every tool's schema passes the Inspector's strict check and the converters of the model makers' SDKs, offline."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.server.test_declarations import nodes
from tests.support.node import run
from tests.support.programs import node_toolchain, toolchain_python

CONVERTERS = {
    "google": (
        "from google.genai._mcp_utils import mcp_to_gemini_tool as convert",
        "convert(tool).function_declarations[0].name",
    ),
    "openai": (
        "from agents.mcp import MCPServerStdio, MCPUtil",
        "MCPUtil.to_function_tool(tool, MCPServerStdio({'command': 'never-started'}), False).name",
    ),
}
CONVERT_ALL = """
import json, sys
from mcp.types import Tool
{}
print(json.dumps([{} for tool in map(Tool.model_validate, json.load(sys.stdin))]))
"""


@pytest.fixture
def tools(assistant):
    listed = assistant(access="code", toolsets="all").tools().values()
    return [tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in listed]


@pytest.fixture
def bare(tmp_path):
    return {"HOME": str(tmp_path), "PATH": os.defpath}


def test_the_inspectors_strict_check_has_no_warning(bare, tmp_path):
    programs = node_toolchain("clients") / "node_modules" / ".bin"
    entry = {"command": sys.executable, "args": ["-m", "sceneport", "serve", "--access", "code", "--toolsets", "all"]}
    (tmp_path / "mcp.json").write_text(json.dumps({"mcpServers": {"sceneport": entry}}), encoding="utf-8")
    command = [programs / "mcp-inspector", "--cli", "--config", "mcp.json", "--server", "sceneport"]
    command += ["--method", "tools/list", "--strict"]
    environment = {**bare, "PATH": f"{programs}:{os.defpath}"}
    ended = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
    assert (ended.returncode, "Warning: tool" in ended.stderr) == (0, False), ended.stderr
    assert len(json.loads(ended.stdout)["tools"]) > 100


@pytest.mark.parametrize("sdk", CONVERTERS)
def test_a_python_sdk_converts_every_tool(sdk, tools, bare):
    script = CONVERT_ALL.format(*CONVERTERS[sdk])
    converted = run(toolchain_python("converters"), "-c", script, input=json.dumps(tools), env=bare)
    assert json.loads(converted) == [tool["name"] for tool in tools]


def test_vercels_sdk_makes_valid_gemini_schemas(tools, bare):
    folder = node_toolchain("clients")
    node, script = folder / "node_modules" / ".bin" / "node", Path(__file__).with_name("gemini_schemas.mjs")
    declared = json.loads(run(node, script, input=json.dumps(tools), cwd=folder, env=bare))
    assert len(declared) == len(tools)
    for tool in declared:
        for node in nodes(tool["parameters"]) if "parameters" in tool else ():
            assert isinstance(node.get("type"), str) != ("anyOf" in node), (tool["name"], node)
            assert (node.get("type") == "array") == ("items" in node), (tool["name"], node)
