"""One conversation of a real client with a scripted model: `python conversation.py PLAN.json`.

It is started in a network namespace of its own, so the client reaches nothing but what is started here. The model
makes the plan's calls one by one, and this program prints what the client gave it as the result of each.
"""

import fcntl
import json
import socket
import struct
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


def responses_turn(body, calls):
    """OpenAI's Responses API, for Codex. Gives the results so far, and the events of the next reply."""
    results = [item["output"] for item in body["input"] if item.get("type") == "function_call_output"]
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
    if len(results) < len(calls):
        name, arguments = calls[len(results)]
        item = {"type": "function_call", "call_id": f"call_{len(results)}", "arguments": json.dumps(arguments)}
        item |= {"namespace": "mcp__sceneport", "name": name}
    return results, [
        {"type": "response.created", "response": {"id": "reply"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": "reply"}},
    ]


def messages_turn(body, calls):
    """The same for Anthropic's Messages API, for Claude Code."""
    blocks = [block for each in body["messages"] if isinstance(each["content"], list) for block in each["content"]]
    results = [block["content"] for block in blocks if block["type"] == "tool_result"]
    block, delta, stop = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}, "end_turn"
    if body.get("tools") and len(results) < len(calls):
        name, arguments = calls[len(results)]
        block = {"type": "tool_use", "id": f"toolu_{len(results)}", "name": f"mcp__sceneport__{name}", "input": {}}
        delta, stop = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}, "tool_use"
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{len(results)}", "type": "message", "role": "assistant", "content": [], "usage": usage}
    return results, [
        {"type": "message_start", "message": {**message, "model": body["model"]}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage},
        {"type": "message_stop"},
    ]


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        turn = {"/v1/responses": responses_turn, "/v1/messages": messages_turn}.get(self.path.partition("?")[0])
        if turn is None:
            self.send_error(404)
            return
        results, events = turn(json.loads(body), self.server.calls)
        self.server.results = max(self.server.results, results, key=len)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write("".join(f"event: {each['type']}\ndata: {json.dumps(each)}\n\n" for each in events).encode())


def bring_loopback_up():
    set_interface_flags, up = 0x8914, 1
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, set_interface_flags, struct.pack("16sH22x", b"lo", up))


def main(plan):
    bring_loopback_up()
    model = ThreadingHTTPServer(("127.0.0.1", plan["port"]), Model)
    model.calls, model.results = plan["calls"], []
    threading.Thread(target=model.serve_forever, daemon=True).start()
    subprocess.run(plan["command"], stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True, timeout=plan["seconds"])
    print(json.dumps(model.results))


if __name__ == "__main__":
    main(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")))
