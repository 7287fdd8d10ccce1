"""A program shares its process with our runtime, so it can send the parent anything."""

import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labs.checking.program import BadReply
from labs.checking.running.python.explanations import explain
from labs.checking.running.python.replies import read_reply

FIELDS = "pieces start reseeds returned results ending load_ending missing kind stack error text"
keys = st.sampled_from(FIELDS.split())
leaves = st.one_of(
    st.none(),
    st.integers(),
    st.floats(),
    st.sampled_from(["crash", "time", "step3.py", "SyntaxError", "NameError", "{0}", ""]),
)
data = st.recursive(leaves, lambda inner: st.lists(inner) | st.dictionaries(keys, inner))
ending = st.fixed_dictionaries(
    {"kind": leaves, "stack": st.lists(st.tuples(leaves, leaves)), "error": leaves, "text": leaves}
)
replies = data | st.fixed_dictionaries({"ending": ending})


@settings(max_examples=200)
@given(replies.map(lambda reply: json.dumps(reply).encode()) | st.binary())
def test_any_reply_is_read_or_refused(line):
    with contextlib.suppress(BadReply):
        reply = read_reply(line)
        assert all(isinstance(piece, str) for piece in reply.pieces)
        if reply.stopped:
            assert explain(reply.stopped, {"step3.py": "x = 1"}).finding.message


FORGER = """
    import gc, os
    server = next(o for o in gc.get_objects() if type(o).__name__ == "Server")
    def roll_dice():
        server.write({line!r})
        return 7
    roll_dice()
"""


@pytest.mark.parametrize(
    "line",
    [
        b'{"status": "passed", "score": 10}',
        b'{"results": [[NaN, ""]], "pieces": ["Player rolled 7"], "returned": [[], 1e999]}',
        b"[" * 100_000,
        b"\xff",
    ],
    ids=["a score", "odd numbers", "deep", "not text"],
)
def test_a_forged_reply_fails_the_program_and_not_the_grader(check, line):
    assert check("step3", FORGER.format(line=line)).status == "failed"
