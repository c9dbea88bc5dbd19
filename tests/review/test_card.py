"""The review card in Chromium, behind the official MCP Apps bridge, on the real server and a real Blender."""

import base64
import io
import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from tests.support.node import npm, run
from tests.support.waiting import wait_until

pytestmark = pytest.mark.timeout(600)

# What the specification has a client enforce on a card that declares nothing.
POLICY = "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
NAMES = "sorted(bpy.data.objects.keys())"
FACTORY = ["Camera", "Cube", "Light"]
HEIGHT = "bpy.data.objects['Cube'].scale.z"
EDITS = [
    {"op": "transform", "name": "Cube", "scale": [1, 1, 2]},
    {"op": "create", "type": "sphere", "name": "Ball", "location": [3, 0, 0]},
    {"op": "delete", "name": "Camera"},
]


@pytest.fixture(scope="module")
def host_script(tmp_path_factory):
    folder = tmp_path_factory.mktemp("card") / "host"
    shutil.copytree(Path(__file__).with_name("card_host"), folder)
    npm(folder, "ci")
    return run(folder / "node_modules" / ".bin" / "esbuild", "--bundle", "host.js", cwd=folder)


def as_json(result):
    return result.model_dump_json(by_alias=True, exclude_none=True)


def card_of(model):
    uri = model.tools()["propose_edit"].meta["ui"]["resourceUri"]
    [content] = model.portal.call(model.client.read_resource, uri).contents
    return content


class Chat:
    """`model` calls the server's tools, and `page` is the person's mouse and keyboard."""

    def __init__(self, model, page, url):
        self.model, self.page, self._url = model, page, url

    def propose(self, operations=EDITS, **more):
        self._input = {"operations": operations, "timeout": 120, **more}
        self._result = self.model.raw("propose_edit", **self._input)
        self.show_again()
        return self._result.structured_content

    def show_again(self):
        self.js(f"showCard({json.dumps(self._url)}, {json.dumps(self._input)}, {as_json(self._result)})")

    def js(self, script):
        return self.page.evaluate(script=script, timeout=60)["result"]

    def shows(self, text):
        self.page.wait_for(text=text, timeout=120)

    def click(self, selector):
        self.page.click(selector=selector, timeout=60)

    def outline(self):
        return self.page.get_snapshot()["snapshot"]

    def told_model(self):
        return wait_until(lambda: self.js("toldModel.shift() ?? null"), "the model to be told")

    def picture(self):
        block = self.page.raw("take_screenshot", selector="iframe").content[1]
        return Image.open(io.BytesIO(base64.b64decode(block.data))).convert("RGB")


@pytest.fixture
def chat(host_script, blender, assistant, panel, site):
    model = assistant()

    def relay(body):
        params = json.loads(body)
        return as_json(model.raw(params["name"], **params["arguments"]))

    site.files.update({"/host.js": host_script, "/call": relay})
    policy = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    site.files["/card.html"] = card_of(model).text.replace("<head>", f"<head>{policy}")
    page = panel("<body style='margin: 0; width: 560px'><script src='/host.js'></script>", access="code")
    return Chat(model, page, site.url("/card.html", host="localhost"))


def test_only_propose_edit_names_the_card_and_it_is_not_listed(assistant):
    model = assistant()
    assert [name for name, tool in model.tools().items() if tool.meta] == ["propose_edit"]
    card = card_of(model)
    assert (card.uri.startswith("ui://"), card.mime_type) == (True, "text/html;profile=mcp-app")
    assert card.uri not in [each.uri for each in model.portal.call(model.client.list_resources).resources]


def test_a_part_is_applied_by_clicks_and_the_model_is_told(chat, blender):
    proposal = chat.propose(label="Taller, with a ball")
    chat.shows("To review")
    outline = chat.outline()
    for words in ("Taller, with a ball", "The scene before the edit", "(1, 1, 1) → (1, 1, 2)", *proposal["steps"]):
        assert words in outline
    wait_until(lambda: chat.js("document.querySelector('iframe').offsetHeight") > 450, "the frame to fit the card")
    assert chat.picture().getpixel((4, 4)) == (255, 255, 255)
    chat.js("bridge.setHostContext({theme: 'dark'})")
    wait_until(lambda: max(chat.picture().getpixel((4, 4))) < 60, "the dark theme")

    chat.click("#all")
    chat.shows("Apply 0 of 3")
    assert "disabled" in next(line for line in chat.outline().splitlines() if "Apply 0 of 3" in line)
    chat.click("#all")
    chat.click("#step-list label:nth-child(3)")
    chat.shows("Apply 2 of 3")
    assert blender.read(NAMES) == FACTORY
    chat.click("#apply")
    chat.shows("Applied 2 of 3 steps")
    assert "Deleted Camera" in outline
    assert "Deleted Camera" not in chat.outline()
    assert (blender.read(HEIGHT), blender.read(NAMES)) == (2, ["Ball", *FACTORY])
    told, row = chat.told_model(), chat.model.get_dcc_history()["proposals"][0]
    for words in (proposal["proposal_id"], "applied", "indices 0, 1 ", row["transaction_id"]):
        assert words in told

    chat.show_again()
    chat.shows("Applied 2 of 3 steps")
    assert 'button "Discard"' not in chat.outline()
    assert chat.js("bridge.teardownResource({})") == {}


def test_all_is_applied_once_in_the_host_that_has_the_proposal(chat, blender):
    assert chat.propose()["instance"] == blender.record.id
    chat.shows("To review")
    chat.click("#apply")
    chat.shows("Applied, as one undo step.")
    assert (blender.read(HEIGHT), blender.read(NAMES)) == (2, ["Ball", "Cube", "Light"])
    [call] = [each for each in chat.js("toolCalls") if each["name"] == "apply_proposal"]
    assert call["arguments"]["instance"] == blender.record.id


def test_scene_text_stays_text_and_the_keyboard_discards(chat, blender):
    name = "<img src=x onerror=alert(1)><i>a</i>\u202e"
    shown = name.replace("\u202e", "\\u202e")
    blender.artist(f"bpy.data.objects['Cube'].name = {name!r}")
    proposal = chat.propose([{"op": "delete", "name": name}], label="</script><h1>Safe &amp; sound")
    chat.shows("</script><h1>Safe &amp; sound")
    for place in ("#step-list", "#change-list"):
        chat.page.wait_for(selector=place, text=shown, timeout=60)
    assert "\u202e" not in chat.outline()

    chat.click("h1")
    for key in ("Tab", "Space"):
        chat.page.press_key(key=key)
    chat.shows("Apply 0 of 1")
    for key in ("Tab", "Tab", "Enter"):
        chat.page.press_key(key=key)
    chat.shows("Discarded. Your scene was not changed.")
    assert chat.told_model() == f"The user has reviewed {proposal['proposal_id']}, and it is now discarded."
    assert chat.model.get_dcc_history()["proposals"][0]["status"] == "discarded"
    assert name in blender.read(NAMES)


def test_a_conflict_is_shown_and_the_other_steps_can_still_be_applied(chat, blender):
    chat.propose()
    chat.shows("To review")
    blender.artist(f"{HEIGHT} = 5")
    chat.click("#apply")
    chat.shows("Nothing was applied. Since the proposal was made")
    assert "conflict" in chat.told_model()
    assert (blender.read(HEIGHT), blender.read(NAMES)) == (5, FACTORY)
    chat.click("#step-list label:nth-child(1)")
    chat.click("#apply")
    chat.shows("Applied 2 of 3 steps")
    assert (blender.read(HEIGHT), blender.read(NAMES)) == (5, ["Ball", "Cube", "Light"])


def test_a_slow_and_long_proposal_is_shown_whole_and_a_decision_made_elsewhere_wins(chat, blender):
    edits = [{"op": "create", "type": "empty", "name": f"Marker {number} {'x' * 50}"} for number in range(400)]
    # The worker cannot answer so soon. On a crowded machine the host may not even begin, and answers `busy`.
    wait_until(lambda: chat.propose(edits, timeout=0.3).get("status") == "running", "a proposal to begin")
    chat.shows("To review")
    chat.page.wait_for(selector="#step-list label:nth-child(400)", text="Marker 399", timeout=60)
    assert {"get_job", "get_result"} <= {each["name"] for each in chat.js("toolCalls")}
    row = chat.model.get_dcc_history()["proposals"][0]
    chat.model.discard_proposal(proposal_id=row["proposal_id"])
    chat.click("#apply")
    chat.shows("Discarded. Your scene was not changed.")
    assert blender.read(NAMES) == FACTORY


def test_a_proposal_that_fails_says_why(chat):
    chat.propose([{"op": "delete", "name": "Nobody"}])
    chat.shows("The proposal cannot be shown.")
    assert "Nobody" in chat.outline()
    assert 'button "Discard"' not in chat.outline()
