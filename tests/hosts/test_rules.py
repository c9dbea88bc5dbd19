"""A studio's rules in the doubles, where a name is a path."""

import json

import pytest

from sceneport_agent import SceneportError

SCRIPTS = {
    "maya": "from maya import cmds; cmds.setAttr('hero.translateX', 4)",
    "houdini": "import hou; hou.node('/obj/hero').parm('tx').set(4)",
}


@pytest.mark.parametrize("host", SCRIPTS)
def test_rules_refuse_only_what_is_newly_broken(open_host, host, tmp_path):
    path = tmp_path / "rules.json"
    path.write_text('{"format": 1}')
    _, dcc = open_host(host, SCENEPORT_RULES=str(path))
    types = {"hero": "cube", "box": "cube", "rig": "empty", "props": "empty"}
    dcc.edit_scene([{"op": "create", "type": kind, "name": name} for name, kind in types.items()])
    dcc.edit_scene([{"op": "parent", "name": "hero", "parent": "rig"}])
    path.write_text(json.dumps({"format": 1, "locked": [{"name": "hero"}], "names": {"mesh": "geo_*"}}))
    for operation, said in (
        ({"op": "transform", "name": "rig", "location": [1, 2, 3]}, "so moves the locked"),
        ({"op": "parent", "name": "hero", "parent": "props"}, "changes parent"),
        ({"op": "delete", "name": "hero"}, "deletes the object"),
        ({"op": "create", "type": "cube", "name": "crate"}, "crate' does not fit"),
        ({"op": "rename", "name": "box", "new_name": "crate"}, "crate' does not fit"),
    ):
        with pytest.raises(SceneportError, match=f"rule_violation.*{said}.*rolled back"):
            dcc.edit_scene([operation])
    with pytest.raises(SceneportError, match="changes location"):
        dcc.execute_dcc_script(SCRIPTS[host])
    dcc.edit_scene([{"op": "parent", "name": "box", "parent": "props"}])
    dcc.edit_scene([{"op": "rename", "name": "props", "new_name": "dressing"}])
    assert dcc.check_scene(["rules"])["counts"] == {"rules": 2}
