import json
import sys
from contextlib import ExitStack

import pytest

from labs.checking.sandbox.child import Child


class Evaluator(Child):
    def run(self, code, seconds=10):
        self.send(json.dumps(code).encode())
        return json.loads(self.receive(seconds))


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts a child that runs whatever code it is sent."""
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with ExitStack() as stack:
        yield lambda: stack.enter_context(Evaluator.python("tests.sandbox.evaluator"))


@pytest.fixture
def child(start):
    return start()


@pytest.fixture
def confining_kernel():
    if sys.platform != "linux":
        pytest.skip("only Linux confines")
    from labs.checking.sandbox import confinement, landlock, seccomp

    if not (confinement.is_wanted() and landlock.version() and seccomp.is_available()):
        pytest.skip("Landlock and seccomp are needed")
