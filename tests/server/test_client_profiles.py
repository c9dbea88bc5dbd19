"""Each client gets answers in a form that it can take. The SDK's client gives the name that the real one does."""

import base64
import io
import json
import random

import anyio
import jsonschema
import PIL.Image
import pytest
from mcp.types import Implementation

from sceneport.core import pictures
from sceneport.core.profiles import profile_for
from sceneport.core.settings import load_settings
from sceneport.core.tools import Image
from sceneport.server.answers import only_forwards
from tests.server.test_declarations import nodes
from tests.support.blender import headless_blender
from tests.support.mcp_client import refused
from tests.support.waiting import wait_until

CODEX, DESKTOP, VS_CODE = "codex-mcp-client", "claude-ai", "Visual Studio Code - Insiders"
MOVE = [{"op": "set", "name": "Cube", "attribute": "location", "value": [1, 2, 3]}]
CROWD = "for n in range(400): bpy.context.collection.objects.link(bpy.data.objects.new(f'椅子 {n:03}', None))"


def opened(block):
    return PIL.Image.open(io.BytesIO(base64.b64decode(block)))


def test_codex_gets_the_picture_first_and_nothing_that_would_hide_it(blender, assistant):
    answer = assistant(client_name=CODEX).raw("capture_viewport", max_size=32)
    assert (answer.structured_content, [each.type for each in answer.content]) == (None, ["image", "text"])
    answer = assistant().raw("capture_viewport", max_size=32)
    assert (answer.structured_content["width"], [each.type for each in answer.content]) == (32, ["text", "image"])


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_noisy_picture_becomes_a_jpeg_that_fits(mode):
    file = io.BytesIO()
    PIL.Image.frombytes(mode, (1200, 900), random.Random(1).randbytes(1200 * 900 * len(mode))).save(file, "png")
    fitted = pictures.fit(Image(base64.b64encode(file.getvalue()).decode())).image
    picture = opened(fitted.base64)
    assert (fitted.mime_type, picture.format) == ("image/jpeg", "JPEG")
    assert 300_000 < len(fitted.base64) <= 700_000
    assert picture.width / picture.height == pytest.approx(4 / 3, abs=0.01)


@pytest.mark.parametrize("settings", [{"client_name": CODEX}, {"client": "codex"}, {"answer_bytes": 10_000}])
def test_pages_and_cut_answers_fit_the_client_and_lose_nothing(blender, assistant, settings):
    blender.artist(CROWD)
    model = assistant(access="code", **settings)

    def fitting(tool, **arguments):
        answer = model.raw(tool, **arguments)
        assert len(answer.content[0].text.encode()) <= 10_000
        return answer.structured_content

    def every_page(tool, **arguments):
        pages = [fitting(tool, **arguments)]
        while cursor := pages[-1]["next_cursor"]:
            pages.append(fitting(tool, **arguments, cursor=cursor))
        return pages

    pages = every_page("query_scene", name="椅子*", limit=400, fields=["location"])
    assert [row["name"] for page in pages for row in page["items"]] == [f"椅子 {n:03}" for n in range(400)]
    cut = fitting("execute_dcc_script", code="list(range(6000))")
    whole = "".join(page["text"] for page in every_page("get_result", result_id=cut["result_id"]))
    assert json.loads(whole)["result"] == list(range(6000))


@pytest.mark.parametrize(("name", "longest"), [(DESKTOP, 50), (CODEX, 290), ("some program", 900)])
def test_a_wait_ends_before_the_client_gives_up(name, longest):
    assert profile_for(name, load_settings()).wait(900) == longest


def test_a_long_write_answers_running_before_the_client_gives_up(blender, assistant, tmp_path):
    model, go_on = assistant(access="code", client_timeout=4), tmp_path / "go on"
    script = f"import os, time\nwhile not os.path.exists({str(go_on)!r}): time.sleep(0.01)\n7"
    try:
        running = model.execute_dcc_script(code=script, timeout=600)
        assert running["status"] == model.get_job(job_id=running["job_id"], timeout=600)["status"] == "running"
    finally:
        go_on.touch()
    wait_until(lambda: model.get_job(job_id=running["job_id"])["status"] == "done")


def test_only_tools_that_may_reach_anything_say_so(assistant):
    hints = {name: tool.annotations for name, tool in assistant(access="code", toolsets="all").tools().items()}
    assert {hints[name].open_world_hint for name in ("set_dcc_frame", "edit_scene", "query_scene", "save")} == {False}
    assert {hints[name].open_world_hint for name in ("execute_dcc_script", "evaluate", "ai_query")} == {True}


@pytest.mark.parametrize("name", [DESKTOP, CODEX, "cursor-vscode"])
def test_the_shared_arguments_explain_themselves(assistant, name):
    arguments = assistant(client_name=name).tools()["edit_scene"].input_schema["properties"]
    assert "taken back" in arguments["dry_run"]["description"]
    assert "`revision`" in arguments["expect_revision"]["description"]
    assert arguments["timeout"]["description"].startswith("Seconds to wait; 30 by default")


def test_every_value_has_one_type_or_a_choice_of_them(assistant):
    for name, tool in assistant(access="code", toolsets="all").tools().items():
        for node in nodes(tool.input_schema):
            assert isinstance(node.get("type"), str) != ("anyOf" in node), name
            assert not {"additionalProperties", "nullable"} & set(node), name


def test_vs_code_gets_no_choice_that_it_would_coerce_a_value_to(assistant):
    tools = assistant(client_name=VS_CODE).tools()
    edit = tools["edit_scene"].input_schema["properties"]["operations"]["items"]["properties"]
    assert (edit["parent"]["type"], set(edit["value"])) == (["string", "null"], {"description"})
    assert tools["fill"].input_schema["properties"]["value"]["type"] == ["string", "boolean"]


@pytest.mark.parametrize("nothing", [None, ""])
def test_an_object_can_be_unparented(blender, assistant, nothing):
    model = assistant()
    model.edit_scene(operations=[{"op": "parent", "name": "Light", "parent": "Cube"}])
    arguments = {"operations": [{"op": "parent", "name": "Light", "parent": nothing}]}
    jsonschema.validate(arguments, model.tools()["edit_scene"].input_schema)
    model.edit_scene(**arguments)
    assert blender.read("bpy.data.objects['Light'].parent") is None


def test_empty_text_counts_as_left_out_unless_it_can_be_meant(blender, assistant):
    model = assistant()
    listed = model.tools()["edit_scene"].input_schema["properties"]
    blank = dict.fromkeys(listed["operations"]["items"]["properties"], "")
    edits = [
        {**blank, "op": "parent", "name": "Light", "parent": "Cube"},
        {**blank, "op": "rename", "name": "Camera", "find": "era"},
        {**blank, "op": "rename", "name": "Cam", "prefix": "A"},
    ]
    model.edit_scene(**{**dict.fromkeys(listed, ""), "operations": edits})

    def names(**filters):
        return [row["name"] for row in model.query_scene(**filters)["items"]]

    assert names(instance="", name="", parent="", limit="") == ["ACam", "Cube", "Light"]
    assert names(parent="") == ["ACam", "Cube"]


def test_keys_that_a_client_adds_are_ignored_but_a_misspelling_is_not(assistant):
    model = assistant()
    assert model.list_dcc_instances(toolCallId="call-1", wait_for_previous=True, _trace={}) == {"instances": []}
    with refused("invalid_argument", "dryrun", "dry_run"):
        model.edit_scene(operations=MOVE, dryrun=True)


def test_a_switch_of_host_redirects_no_write_unnoticed(blender, assistant):
    chats, program, first = assistant(client_name=DESKTOP), assistant(), blender.record.id
    assert chats.edit_scene(operations=MOVE)["instance"] == chats.undo_dcc()["instance"] == first
    assert "notice" not in program.edit_scene(operations=MOVE, dry_run=True)
    with headless_blender() as other:
        for client in (chats, program):
            client.connect(instance=other.record.id)
        for tool, arguments in [("edit_scene", {"operations": MOVE}), ("undo_dcc", {})]:
            with refused("ambiguous_instance", first, other.record.id):
                chats.call(tool, **arguments)
        assert other.read("bpy.data.objects['Cube'].location.x") == 0
        assert chats.edit_scene(operations=MOVE, instance=first)["instance"] == first
        written = program.edit_scene(operations=MOVE)
        assert written["instance"] == other.record.id
        assert first in written["notice"]


def test_progress_only_grows():
    sent = []

    async def send(progress, total, message):
        sent.append(progress)

    report = only_forwards(send)
    for progress in (0.5, 4.0, 1, 1, 0.5, 6):
        anyio.run(report, progress, None, None)
    assert sent == [0.5, 4.0, 4.01, 4.02, 4.03, 6]


@pytest.mark.slow
def test_the_newest_revision_is_promised_no_list_changes_and_is_known_by_name(serve):
    model = serve(client_info=Implementation(name=CODEX, version="1"))
    offered = model.client.server_capabilities
    assert model.client.protocol_version >= "2026-07-28"
    assert not any(each.list_changed for each in (offered.tools, offered.prompts, offered.resources))
    assert offered.resources.subscribe
    assert "taken back" in model.tools()["edit_scene"].input_schema["properties"]["dry_run"]["description"]
