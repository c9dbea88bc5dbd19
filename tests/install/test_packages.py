"""What a bundle offers to other programs' installers, each read by that program's own tool."""

import json
import os
import re
import subprocess
import sys

import anyio
import pytest
from mcp import Client, StdioServerParameters
from uv import find_uv_bin

from sceneport.install import bundle, bundle_environment
from sceneport_agent import __version__
from tests.support.downloads import USER_ENVIRONMENT, npm_package, python_package
from tests.support.node import run
from tests.support.programs import require_program


@pytest.fixture(scope="module")
def share(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages") / "sceneport" / __version__
    bundle(folder)
    return folder


def test_the_mcp_bundle_is_valid_and_its_server_answers(share, tmp_path):
    mcpb = require_program("node"), npm_package("@anthropic-ai/mcpb", "2.1.2") / "dist/cli/cli.js"
    folder = tmp_path / "unpacked"
    run(*mcpb, "unpack", share / "sceneport.mcpb", folder)
    run(*mcpb, "validate", folder / "manifest.json")
    subprocess.run([find_uv_bin(), "sync", "-q", "-p", sys.executable], cwd=folder, env=USER_ENVIRONMENT, check=True)
    config = json.loads((folder / "manifest.json").read_text())["server"]["mcp_config"]
    arguments = [each.replace("${__dirname}", str(folder)) for each in config["args"]]
    variables = {"SCENEPORT_HOME": os.environ["SCENEPORT_HOME"], "UV_NO_SYNC": "1"}

    async def ask_for_help():
        async with Client(StdioServerParameters(command=find_uv_bin(), args=arguments, env=variables)) as client:
            return await client.call_tool("get_help", {"topic": "shading"})

    assert "material" in anyio.run(ask_for_help).structured_content["text"]


def test_the_skill_is_valid_and_its_links_lead_to_the_guides(share):
    skill = share / "skills" / "sceneport"
    variables = {**os.environ, "PYTHONPATH": str(python_package("skills-ref", "0.1.1", "--ignore-requires-python"))}
    assert "Valid" in run(sys.executable, "-m", "skills_ref.cli", "validate", skill, env=variables)
    links = re.findall(r"\]\((.+?)\)", (skill / "SKILL.md").read_text())
    assert "references/shading.md" in links
    assert all((skill / link).is_file() for link in links)


RESOLVE = """
import json, sys
from rez.resolved_context import ResolvedContext
print(json.dumps(ResolvedContext(["sceneport"], package_paths=[sys.argv[1]]).get_environ(json.loads(sys.argv[2]))))
"""


def test_rez_resolves_it_to_the_bundle_s_variables(share):
    def resolved(before):
        variables = {**os.environ, "PYTHONPATH": str(python_package("rez", "3.4.0"))}
        return json.loads(run(sys.executable, "-c", RESOLVE, share.parents[1], json.dumps(before), env=variables))

    wanted = {name: path for variables in bundle_environment(share).values() for name, path in variables.items()}
    assert wanted.items() <= resolved({"USER": "artist"}).items()
    assert "BLENDER_USER_SCRIPTS" not in resolved({"BLENDER_USER_SCRIPTS": "/studio/blender"})


def test_a_studio_s_own_package_definition_stays(tmp_path):
    (tmp_path / "package.py").write_text("name = 'ours'")
    assert bundle(tmp_path).status == "installed"
    assert (tmp_path / "package.py").read_text() == "name = 'ours'"
