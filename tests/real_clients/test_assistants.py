"""What the model behind Codex or Claude Code really receives. Each client runs as a copy of the test's own."""

import base64
import io
import json
import os
import sys
from pathlib import Path

import pytest
from PIL import Image

from sceneport.clients import find_client, server_entry, write_entry
from tests.support.node import run
from tests.support.programs import node_toolchain, require_program

PORT = 18_000  # in a network namespace where nothing else listens
MODEL = f"http://127.0.0.1:{PORT}"
CODEX_SETTINGS = f"""\
model = "scripted"
model_provider = "scripted"

[model_providers.scripted]
name = "scripted"
base_url = "{MODEL}/v1"
env_key = "MADE_UP_KEY"
"""
CROWD = [{"op": "create", "type": "empty", "name": f"Chair {number:03}"} for number in range(300)]
CALLS = {
    "launch": ("launch_dcc", {}),
    "picture": ("capture_viewport", {"max_size": 64}),
    "frame": ("set_dcc_frame", {"frame": 12}),
    "error": ("describe_object", {"name": "Cueb"}),
    "edit": ("edit_scene", {"operations": CROWD}),
    "page": ("query_scene", {"name": "Chair*", "limit": 300, "fields": ["location", "rotation", "scale", "bounds"]}),
    "approval": (
        "request_approval",
        {"tool": "execute_dcc_script", "arguments": {"code": "6 * 7"}, "reason": "To count", "timeout": 5},
    ),
}


def codex(programs, home, entry):
    file = home / ".codex" / "config.toml"
    file.parent.mkdir()
    file.write_text(CODEX_SETTINGS, encoding="utf-8")
    allowed = {name: {"approval_mode": "approve"} for name in ("edit_scene", "request_approval")}
    waits = {"required": True, "startup_timeout_sec": 120}
    write_entry(find_client("codex"), file, entry | waits | {"tools": allowed})
    return [programs / "codex", "exec", "--skip-git-repo-check", "Look at the scene."], {"MADE_UP_KEY": "made-up"}


def claude_code(programs, home, entry):
    write_entry(find_client("claude-code"), home / "servers.json", entry)
    options = ["--mcp-config", home / "servers.json", "--allowedTools", "mcp__sceneport"]
    variables = {"ANTHROPIC_BASE_URL": MODEL, "ANTHROPIC_API_KEY": "made-up", "MCP_TIMEOUT": "120000"}
    variables["CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"] = "1"
    return [programs / "claude", "--print", "Look at the scene.", *options], variables


def converse(name, home):
    programs = node_toolchain("clients") / "node_modules" / ".bin"
    ours = {"SCENEPORT_HOME": str(home / "sceneport"), "SCENEPORT_BLENDER": str(require_program("blender"))}
    entry = server_entry(find_client(name), ["--toolsets", "scene"]) | {"env": ours}
    command, variables = {"codex": codex, "claude-code": claude_code}[name](programs, home, entry)
    plan = {"command": list(map(str, command)), "calls": list(CALLS.values()), "port": PORT, "seconds": 240}
    (home / "plan.json").write_text(json.dumps(plan), encoding="utf-8")
    (home / "project").mkdir()
    environment = {"HOME": str(home), "TMPDIR": str(home / "project"), "PATH": f"{programs}:{os.defpath}", **variables}
    # With its own process numbers, nothing that the client started outlives the conversation.
    apart = [require_program("unshare"), "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"]
    script = Path(__file__).with_name("conversation.py")
    printed = run(*apart, sys.executable, script, home / "plan.json", cwd=home / "project", env=environment)
    return dict(zip(CALLS, json.loads(printed), strict=True))


@pytest.mark.timeout(300)
@pytest.mark.parametrize("name", ["codex", "claude-code"])
def test_what_the_model_receives(name, tmp_path):
    (tmp_path / "client").mkdir()
    received = converse(name, tmp_path / "client")

    (picture,) = [block for block in received["picture"] if block["type"] in ("image", "input_image")]
    encoded = picture["source"]["data"] if "source" in picture else picture["image_url"].partition(",")[2]
    assert max(Image.open(io.BytesIO(base64.b64decode(encoded))).size) == 64

    assert data_in(received["frame"])["current_frame"] == 12
    assert "not_found" in text_in(received["error"])
    assert "Cube" in text_in(received["error"])
    assert data_in(received["edit"])["instance"] == data_in(received["launch"])["instance"]

    page = data_in(received["page"])
    assert len(page["items"]) > 20
    assert [row["name"] for row in page["items"]] == [each["name"] for each in CROWD[: len(page["items"])]]
    assert page["next_cursor"] or len(page["items"]) == 300

    # Nobody is there to approve, so the script must not have run.
    assert data_in(received["approval"])["status"] in ("pending", "declined")


def text_in(result):
    return result if isinstance(result, str) else "\n".join(block.get("text", "") for block in result)


def data_in(result):
    """A client may put lines of its own around the answer. One that it has cut is no longer JSON."""
    text = text_in(result)
    return json.JSONDecoder().raw_decode(text, text.index("{"))[0]
