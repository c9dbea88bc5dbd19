"""Values in diffs, workers and proposals, on the doubles of Maya and Houdini."""

import pytest

from tests.hosts.running import LOCATIONS, installation
from tests.support.mcp_client import refused

pytestmark = pytest.mark.parametrize("host", LOCATIONS)

CRATE = {"op": "create", "type": "cube", "name": "crate"}
MOVE = {"op": "transform", "name": "crate", "location": [1, 2, 3]}


def test_a_proposal_shows_its_values_and_changes_the_scene_only_when_applied(open_host, tmp_path, host):
    _, dcc = open_host(host, **{LOCATIONS[host]: installation(host, tmp_path)})
    dcc.edit_scene([CRATE])
    dcc.set_dcc_frame(7)
    before = dcc.get_dcc_context()
    key = {"op": "keyframe", "name": "crate", "attribute": "scale", "value": [1, 1, 1]}
    proposal = dcc.propose_edit([MOVE, key], timeout=120)
    [changed] = proposal["changes"]["modified"]
    assert changed["values"]["location"] == {"from": [0, 0, 0], "to": [1, 2, 3]}
    assert ("image" in proposal, dcc.get_dcc_context()) == (host == "maya", before)
    dcc.apply_proposal(proposal["proposal_id"])
    crate = dcc.describe_object("crate")
    assert (crate["location"], crate["keys"][0]["frames"]) == ([1, 2, 3], [7])


def test_without_the_hosts_interpreter_there_is_no_proposal(open_host, tmp_path, host):
    _, dcc = open_host(host, **{LOCATIONS[host]: str(tmp_path)})
    with refused("unsupported", LOCATIONS[host], "dry_run"):
        dcc.propose_edit([CRATE])
