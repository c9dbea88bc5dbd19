"""Our own parsers, on mutations of good input. Each may accept or refuse, and must do nothing else.

The building toolset's readers are fuzzed in tests/building. FUZZ_EXAMPLES sets the length of a run.
"""

import base64
import contextlib
import json
import os
import socket
import time

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sceneport_agent import SceneportError
from sceneport_agent.errors import CODES
from sceneport_agent.operations import all_operations
from sceneport_agent.query.paging import Cursors
from sceneport_agent.transport import handshake
from sceneport_agent.transport.connections import Connection
from sceneport_agent.transport.records import Record, live_records, record_path

fuzz = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 150)),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
texts = st.text(st.characters(exclude_categories=()), max_size=12) | st.sampled_from(["Cube", "", "\0", "\ud800", "*["])
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts | st.sampled_from([10**400, 2**31, -1]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=6,
)


def mutations(document):
    """A good JSON object with some members replaced or dropped, or its bytes spliced."""
    keys = st.sampled_from(sorted(document))
    changed = st.builds(
        lambda replaced, dropped: {key: value for key, value in {**document, **replaced}.items() if key not in dropped},
        st.dictionaries(keys, values, max_size=2),
        st.sets(keys, max_size=1),
    )
    good = json.dumps(document).encode()
    places = st.integers(0, len(good))
    spliced = st.builds(lambda start, noise, end: good[:start] + noise + good[end:], places, st.binary(), places)
    return (changed | values).map(lambda value: json.dumps(value).encode()) | spliced | st.just(b"[" * 100_000)


RECORD = Record(1, "blender-1", "blender", os.getpid(), 1)._asdict()


@fuzz
@given(data=mutations(RECORD))
def test_instance_records(data):
    path = record_path("fuzzed")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    for record in live_records():
        assert isinstance(record.id, str)
        assert 0 < record.agent_port < 65536


def as_cursor(members):
    return base64.urlsafe_b64encode(json.dumps(members).encode()).decode()


@fuzz
@given(text=texts | st.lists(values, min_size=3, max_size=5).map(lambda rest: as_cursor([1, *rest])))
def test_cursors(text):
    with contextlib.suppress(SceneportError):
        assert Cursors("scene", "query").read(text) is None  # none of these is a cursor that we wrote


@fuzz
@given(data=st.binary(max_size=200), greet=st.booleans(), speak=st.sampled_from([handshake.admit, handshake.introduce]))
def test_handshake(data, greet, speak):
    with socket.create_server(("127.0.0.1", 0)) as server, socket.create_connection(server.getsockname()) as stranger:
        stranger.sendall(handshake.GREETING * greet + data)
        stranger.shutdown(socket.SHUT_WR)
        with server.accept()[0] as ours, pytest.raises((handshake.Refused, EOFError)):
            speak(ours, "secret", time.monotonic() + 30)


SUBMIT = {
    "protocol": 1,
    "type": "submit",
    "version": "0.1.0",
    "job": "job",
    "wait": 0.01,
    "start_by": 0,
    "caller": {"id": "fuzz", "name": "fuzz", "access": "read"},
    "operation": "get_dcc_timeline",
    "args": [],
    "kwargs": {},
}


def proven_connection(blender):
    connection = socket.create_connection(("127.0.0.1", blender.record.agent_port))
    handshake.introduce(connection, blender.record.secret, time.monotonic() + 30)
    return connection


def test_wire_messages(blender):
    connection = Connection(proven_connection(blender))

    @fuzz
    @given(message=mutations(SUBMIT))
    def send(message):
        answer = json.loads(connection.ask(message, time.monotonic() + 30, lambda: None))
        assert answer["status"] in ("done", "queued", "running") or answer["error"]["code"] in CODES

    with contextlib.closing(connection):
        send()
    assert blender.dcc.get_dcc_timeline()["fps"] == 24


def test_broken_frames_end_only_their_own_connection(blender):
    @settings(fuzz, max_examples=30)
    @given(length=st.none() | st.integers(0, 2**32 - 1), packed=st.booleans(), body=st.binary(max_size=40))
    def send(length, packed, body):
        with proven_connection(blender) as connection:
            connection.sendall(
                (len(body) if length is None else length).to_bytes(4, "big") + bytes([packed]) + body + b"\n"
            )
        assert blender.dcc.get_dcc_timeline()["fps"] == 24

    send()


READS = ["query_scene", "describe_object", "query_dcc", "get_scene_changes", "search_dcc_api", "get_dcc_history"]
CALLS = st.sampled_from([*READS, "set_dcc_frame", "set_dcc_selection", "undo_dcc", "restore_checkpoint"]).flatmap(
    lambda name: st.tuples(
        st.just(name),
        st.dictionaries(st.sampled_from(list(all_operations()[name].fields)), texts | values, max_size=2),
    )
)


def test_odd_arguments_get_an_error_of_their_own_and_no_traceback(blender):
    @fuzz
    @given(call=CALLS)
    def send(call):
        try:
            assert isinstance(getattr(blender.dcc, call[0])(**call[1]), dict)
        except SceneportError as error:
            assert "traceback" not in error.details, error.details["traceback"]

    send()
