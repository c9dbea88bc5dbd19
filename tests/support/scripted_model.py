"""A local OpenAI-compatible endpoint that answers from a script.

    with scripted_model() as model:          # model.environment holds the MIDSCENE_* variables
        model.will(step("fill", on=("searchbox", "Search"), value="hero"), done())      # for ai_act, ai_dcc_action
        model.will(result(["Hero"]), verdict(True))                                     # for ai_query, ai_assert

A reply is text, an object that is sent as JSON text, one of the classes below, or a function from `Request` to those.
The false statement that follows a client's first pass is answered by `model.control`, outside the script.
The environment switches the rules and the guided questions off, so that every step comes from the script.
"""

import contextlib
import json
import re
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from sceneport.language.prompts import CONTROL_STATEMENT

KEY = "sk-scripted-4f9a1c7e2b"
HANDED_OVER = "handed over"  # the reason that a script gives for declining an open question


class Request(NamedTuple):
    path: str
    headers: dict
    body: dict

    @property
    def parts(self):
        contents = [message["content"] for message in self.body["messages"]]
        return [part for each in contents for part in ([{"text": each}] if isinstance(each, str) else each)]

    @property
    def text(self):
        return "\n".join(part.get("text", "") for part in self.parts)

    @property
    def images(self):
        return [part["image_url"]["url"] for part in self.parts if "image_url" in part]

    def uid(self, role, name, nth=0):
        line = rf"^.*\b{role} {re.escape(json.dumps(name, ensure_ascii=False))}.*$"
        uids = [found[1] for each in re.findall(line, self.text, re.M) if (found := re.search(r"uid=(\S+)", each))]
        assert len(uids) > nth, f"the model was shown no {role} {name!r}:\n{self.text}"
        return uids[nth]


class Http(NamedTuple):
    """An answer as it goes on the wire."""

    status: int
    body: str = ""
    headers: tuple = ()


class CutOff(NamedTuple):
    """The model reached its token limit after this text."""

    text: str


class Stall:
    """Starts an answer, then sends a space now and then for ever."""


class HangUp:
    """Closes the connection halfway through an answer."""


def step(tool, on=None, **arguments):
    """`on` is an element as (role, name) or (role, name, nth), looked up in what the model is shown."""
    return lambda request: {"next": {"tool": tool, **({"uid": request.uid(*on)} if on else {}), **arguments}}


def offered(request):
    return request.body["response_format"]["json_schema"]["schema"]["properties"]["pick"]["enum"][:-1]


def done():
    return step("done")


def result(value, found=True):
    return {"result": value, "found": found}


def verdict(passed, reason="That is what the page shows."):
    return {"reason": reason, "passed": passed}


class ScriptedModel(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = deque()
        self.requests = []
        self.control = verdict(False)
        self.faults = []  # of the script itself
        self.refuses = lambda request: None  # an `Http` for a request that this kind of server does not take
        self.closing = threading.Event()
        self.environment = {
            "MIDSCENE_MODEL_NAME": "scripted",
            "MIDSCENE_MODEL_API_KEY": KEY,
            "MIDSCENE_MODEL_BASE_URL": f"http://127.0.0.1:{self.server_port}/v1",
            "SCENEPORT_DIRECT_STEPS": "off",
            "SCENEPORT_MODEL_GUIDANCE": "off",
        }

    def will(self, *replies):
        self.script.extend(replies)

    def reply_to(self, request):
        if CONTROL_STATEMENT in request.text:
            return self.control
        self.requests.append(request)
        if refusal := self.refuses(request):
            return refusal
        try:
            assert self.script, f"the script has no reply left for:\n{request.text}"
            reply = self.script.popleft()
            while callable(reply):
                reply = reply(request)
        except AssertionError as fault:
            self.faults.append(str(fault))
            return Http(418, str(fault))
        return reply


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = self.server.reply_to(Request(self.path, dict(self.headers), body))
        with contextlib.suppress(OSError):
            if isinstance(reply, Stall | HangUp):
                self._send(Http(200, '{"choices":'), promised=100_000)
                while isinstance(reply, Stall) and not self.server.closing.wait(0.05):
                    self.wfile.write(b" ")
            else:
                self._send(reply if isinstance(reply, Http) else _completion(reply))

    def _send(self, answer, promised=None):
        body = answer.body.encode()
        self.send_response(answer.status)
        for name, value in [("Content-Length", promised or len(body)), *answer.headers]:
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


def complaint(status, message, **headers):
    return Http(status, json.dumps({"error": {"message": message}}), tuple(headers.items()))


def completion(content, ending="stop", prompt_tokens=100, **members):
    """For a message with other members, or a content that is not text."""
    choice = {"index": 0, "message": {"role": "assistant", "content": content, **members}, "finish_reason": ending}
    usage = {"prompt_tokens": prompt_tokens, "completion_tokens": 10}
    return Http(200, json.dumps({"choices": [choice], "usage": usage}))


def _completion(reply):
    if isinstance(reply, CutOff):
        return completion(reply.text, "length")
    return completion(reply if isinstance(reply, str) else json.dumps(reply))


@contextlib.contextmanager
def scripted_model():
    with ScriptedModel() as model:
        threading.Thread(target=model.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield model
        finally:
            model.closing.set()
            model.shutdown()
    assert not model.faults, model.faults[0]
