import pytest

import sceneport_agent
from tests.support.blender import headless_blender
from tests.support.mcp_client import refused

COMMANDS = """
from pathlib import Path
from sceneport_agent import command

@command("studio.write_list", effect="writes_files", paths=("target",))
def write_list(target: str, side: str = "", fail: bool = False) -> dict:
    Path(target).write_text("Cube")
    if side:
        Path(target).with_name(side).write_text("side")
    if fail:
        raise ValueError("halfway")
    return {"wrote": target}
"""


def test_a_studio_command_writes_files_under_the_same_rules(tmp_path, monkeypatch, assistant, out):
    (tmp_path / "commands.py").write_text(COMMANDS)
    monkeypatch.setenv("SCENEPORT_COMMANDS_PATH", str(tmp_path / "commands.py"))
    (out / "theirs.txt").write_text("theirs")
    with headless_blender():
        client = assistant()

        def write(name, dry_run=False, **more):
            kwargs = {"target": str(out / name), **more}
            return client.execute_dcc_command(command="studio.write_list", kwargs=kwargs, dry_run=dry_run)

        assert write("preview.txt", dry_run=True)["dry_run"]
        assert write("list.txt")["result"] == write("list.txt")["result"] == {"wrote": str(out / "list.txt")}
        for name, more in [("theirs.txt", {}), ("a.txt", {"side": "theirs.txt"}), ("a.txt", {"side": "a.py"})]:
            with refused("denied", more.get("side", name)):
                write(name, **more)
        with refused("denied", "run or obey"):
            write("userSetup.py")
        with refused("host_error", "halfway"):
            write("half.txt", fail=True)
    assert {each.name: each.read_text() for each in out.iterdir()} == {"list.txt": "Cube", "theirs.txt": "theirs"}


@pytest.mark.parametrize(
    "declared", [{"effect": "writes_files"}, {"paths": ["a"]}, {"effect": "writes_files", "paths": ["b"]}]
)
def test_a_wrong_declaration_is_refused(declared):
    with pytest.raises(ValueError, match="paths"):
        sceneport_agent.command("studio.write", **declared)(lambda a: None)
