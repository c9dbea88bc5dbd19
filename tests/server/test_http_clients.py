"""Many clients on one server."""

import contextlib

import anyio
import httpx
import psutil
import pytest

from sceneport.core.settings import load_settings
from sceneport.server.catalog import Catalog
from sceneport_agent import SceneportError
from tests.building.samples import FORMS, office
from tests.support.blender import headless_blender
from tests.support.homes import temporary_home
from tests.support.http_server import SESSIONLESS, http_server
from tests.support.mcp_client import refused
from tests.support.waiting import wait_until

CLIENTS, ROUNDS = 20, 3


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    """A server, and three hosts."""
    with contextlib.ExitStack() as stack:
        with temporary_home(tmp_path_factory.mktemp("studio")):
            hosts = [stack.enter_context(headless_blender()) for _ in range(3)]
            server = stack.enter_context(http_server("--access", "code"))
        yield server, hosts


def ended(pid):
    return wait_until(lambda: not psutil.pid_exists(pid), "the launched host to end")


def test_twenty_clients_on_three_hosts_never_cross(studio):
    server, hosts = studio

    async def work(number, everyone_connected, connected):
        host = hosts[number % 3].record
        kind = [{}, {"mode": "legacy"}, {"name": f"desk-{number}"}, {"name": f"desk-{number}", "mode": SESSIONLESS}]
        async with server.client(**kind[number % 4]) as client:
            await client.call_tool("connect", {"instance": host.id})
            connected.append(number)
            if len(connected) == CLIENTS:
                everyone_connected.set()
            await everyone_connected.wait()
            for turn in range(ROUNDS):
                code = f"import os\nmade = bpy.data.objects.new('{number}-{turn}', None)\n"
                code += "bpy.context.collection.objects.link(made)\n[made.name, os.getpid()]"
                answer = await client.call_tool("execute_dcc_script", {"code": code, "timeout": 120})
                assert answer.structured_content.get("result") == [f"{number}-{turn}", host.pid], answer

    async def everyone():
        everyone_connected, connected = anyio.Event(), []
        async with anyio.create_task_group() as tasks:
            for number in range(CLIENTS):
                tasks.start_soon(work, number, everyone_connected, connected)

    anyio.run(everyone)
    for index, host in enumerate(hosts):
        made = host.read("[each.name for each in bpy.data.objects if '-' in each.name]")
        assert set(made) == {f"{number}-{turn}" for number in range(index, CLIENTS, 3) for turn in range(ROUNDS)}


def test_an_unnamed_client_without_sessions_names_its_instance_in_each_call(studio):
    server, hosts = studio
    with server.assistant(mode=SESSIONLESS) as assistant:
        assert assistant.get_dcc_context(instance=hosts[1].record.id)["instance"] == hosts[1].record.id
        with refused("ambiguous_instance"):
            assistant.get_dcc_context()
        for tool in ("connect", "launch_dcc", "undo_dcc"):
            with refused("unsupported", "Sceneport-Client"):
                assistant.call(tool)


def test_a_named_client_is_known_again_until_it_leaves(studio):
    server, hosts = studio
    with server.assistant(name="layout") as assistant:
        assert assistant.client.protocol_version == SESSIONLESS
        assistant.connect(instance=hosts[2].record.id)
    with server.assistant(name="layout") as assistant:
        assert assistant.get_dcc_context()["instance"] == hosts[2].record.id
        assert httpx.delete(f"{server.url}?client=layout", headers=server.headers, trust_env=False).status_code == 204
        with refused("ambiguous_instance"):
            assistant.get_dcc_context()


def test_each_client_has_its_own_page(studio, chromium, site):
    server, _ = studio
    with server.assistant() as first, server.assistant(name="review") as second:
        for assistant, title in ((first, "First"), (second, "Second")):
            page_id = chromium.open(site.page(f"<title>{title}</title>"))
            assistant.connect(port=chromium.port)
            assistant.select_page(page_id=page_id)
        assert [each.get_page_info()["title"] for each in (first, second)] == ["First", "Second"]


def test_each_client_has_its_own_building(tmp_path, monkeypatch):
    monkeypatch.setenv("MBP_ROOT", str(tmp_path))
    for name in ("north", "south"):
        (tmp_path / f"{name}.mbp.json").write_bytes(FORMS["plain"](office()))
    with http_server() as server, server.assistant() as first, server.assistant(name="south") as second:
        first.read_building(path="north.mbp.json")
        with pytest.raises(SceneportError, match="read_building"):
            second.get_summary()
        second.read_building(path="south.mbp.json")
        assert "north.mbp.json" in str(first.get_summary())
        assert "south.mbp.json" in str(second.get_summary())
        with server.assistant(mode=SESSIONLESS) as stateless:
            assert "north.mbp.json" in str(stateless.get_summary(path="north.mbp.json"))
            with refused("unsupported", "auto_save: false"):  # the edit would be granted, and then forgotten
                stateless.delete_by_id(path="north.mbp.json", instance_id="any", auto_save=False)


def test_the_declarations_say_what_needs_a_session():
    tools = Catalog(load_settings(toolsets="all")).tools.values()
    for_later_calls = {"connect", "launch_dcc", "select_page", "read_building", "run_sample", "run_gallery"}
    on_earlier_calls = {"get_result", "undo", "undo_dcc"}
    assert {tool.name for tool in tools if tool.needs_session} >= for_later_calls | on_earlier_calls
    values = {"auto_save": False, "watch": True}
    for tool in tools:
        takes = tool.input_schema["properties"]
        assert tool.session_arguments == {name: value for name, value in values.items() if name in takes}, tool.name


def test_what_a_client_launched_ends_when_it_leaves_and_never_sees_the_token(studio):
    server, _ = studio
    with server.assistant() as assistant:
        pid = assistant.launch_dcc()["pid"]
        assert "SCENEPORT_HTTP_TOKEN" not in psutil.Process(pid).environ()
    ended(pid)


def test_a_silent_client_is_freed_and_does_not_come_back_in_another_scene(blender):
    with http_server(idle_seconds=1) as server, server.assistant(name="lighting") as assistant:
        ended(assistant.launch_dcc()["pid"])
        with refused("instance_gone"):
            assistant.set_dcc_frame(frame=7)
        ended(assistant.launch_dcc()["pid"])
        httpx.delete(f"{server.url}?client=lighting", headers=server.headers, trust_env=False)
        assert assistant.get_dcc_context()["instance"] == blender.record.id  # whoever has the name next starts afresh
    assert blender.dcc.get_dcc_context()["current_frame"] == 1


def test_sse_clients_share_the_launched_host_and_keep_their_own_choice(blender):
    with http_server("--launch", "blender", kind="sse") as server:
        assert httpx.get(server.url, trust_env=False).status_code == 401
        with server.assistant() as first:
            with server.assistant() as second:
                shared = second.get_dcc_context()["instance"]
                own = second.launch_dcc()
                assert first.get_dcc_context()["instance"] == shared != blender.record.id
                assert second.get_dcc_context()["instance"] == own["instance"]
            ended(own["pid"])
            (pid,) = [row["pid"] for row in first.list_dcc_instances()["instances"] if row["id"] == shared]
        server.process.terminate()
        ended(pid)
