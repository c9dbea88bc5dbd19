import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sceneport.core import results
from sceneport.core.settings import load_settings
from sceneport.server.catalog import Catalog
from tests.support.blender import headless_blender
from tests.support.mcp_client import refused


@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_the_server_starts_with_no_host_and_finds_one_later(serve, mode):
    assistant = serve(mode=mode)
    assert "get_dcc_context" in assistant.tools()
    assert assistant.list_dcc_instances() == {"instances": []}
    with refused("no_instance"):
        assistant.get_dcc_context()
    with headless_blender() as blender:
        assert assistant.get_dcc_context()["instance"] == blender.record.id
        assert blender.record.secret not in assistant.raw("list_dcc_instances").content[0].text


def test_tools_above_the_level_are_hidden_refused_and_explained(assistant):
    client = assistant(access="read")
    assert all(tool.annotations.destructive_hint is False for tool in client.tools().values())
    assert "set_dcc_frame" not in client.tools()
    assert "--access code to add: execute_dcc_script" in client.client.instructions
    with refused("denied", "--access edit"):
        client.set_dcc_frame(frame=1)


def test_a_tool_whose_toolset_is_off_says_how_to_turn_it_on(assistant):
    with refused("not_found", "language toolset", "--toolsets language, or set MIDSCENE_MODEL_NAME"):
        assistant().ai_act(instruction="submit")


def test_arguments_are_checked_and_forgiven_where_the_meaning_is_plain(assistant, blender):
    client = assistant()
    with refused("invalid_argument", "unknown argument 'object'", "Did you mean 'objects'"):
        client.set_dcc_selection(object=["Cube"], objects=[])
    with refused("invalid_argument", "'frame' is missing"):
        client.set_dcc_frame()
    with refused("invalid_argument", "'replace', 'add' or 'remove'"):
        client.set_dcc_selection(objects=[], mode="toggle")
    with refused("not_found", "get_dcc_context"):
        client.get_context()
    assert client.set_dcc_selection(objects='["Light"]', mode=None)["selected_objects"] == ["Light"]


json_values = st.recursive(
    st.none() | st.integers() | st.text(max_size=5).map(lambda text: text * 9000) | st.text(),
    lambda inner: (
        st.lists(inner, max_size=4).map(lambda items: items * 3)
        | st.dictionaries(st.text(), inner, max_size=4)
        | st.integers(0, 9000).map(lambda count: {f"key{n}": n for n in range(count)})
    ),
    max_leaves=6,
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(json_values)
def test_no_answer_passes_the_bound_and_small_keys_survive(value):
    data, text = results.bound(Catalog(load_settings()).new_session(), {"result": value, "status": "done"})
    assert len(text.encode()) <= 50_000
    assert data["status"] == "done"
    assert data.get("truncated") or data["result"] == value
