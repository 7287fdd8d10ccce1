import os
import shutil
import sys
from contextlib import ExitStack

import pytest

from labs import steps
from labs.checking.plans import Plan
from labs.checking.running.cpp.compiler import CHOICE, find_compiler
from labs.checking.running.cpp.program import CppProgram
from labs.checking.sources import Sources
from labs.errors import GraderError
from tests.project import SOLUTIONS


@pytest.fixture(autouse=True)
def shared_cache(tmp_path_factory, monkeypatch):
    """One cache for all of these tests, and for all of pytest-xdist's workers."""
    try:
        find_compiler()
    except GraderError as error:
        pytest.skip(str(error))
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    monkeypatch.setenv("XDG_CACHE_HOME", os.environ.get("XDG_CACHE_HOME") or str(shared / "cache"))


@pytest.fixture(params=["g++", "clang++"])
def each_compiler(request, monkeypatch):
    if not shutil.which(request.param):
        pytest.skip(f"{request.param} is not installed")
    monkeypatch.setenv(CHOICE, request.param)


@pytest.fixture
def model():
    """A step's model solution, with each `old` text replaced by its `new`."""

    def model(step, *edits):
        text = (SOLUTIONS / step / f"{step}.cpp").read_text(encoding="utf-8")
        for old, new in edits:
            assert old in text
            text = text.replace(old, new, 1)
        return text

    return model


@pytest.fixture
def check(tmp_path):
    def check(step, source, helpers=(), name="", encoding="utf-8"):
        file = tmp_path / (name or f"{step}.cpp")
        for path, text in {file.name: source, **dict(helpers)}.items():
            (tmp_path / path).parent.mkdir(exist_ok=True)
            (tmp_path / path).write_bytes(text.encode(encoding))
        return steps.check(step, file)

    return check


@pytest.fixture
def compiled():
    """Compiles a file of this name and text, beside any others."""
    with ExitStack() as stack:

        def compiled(name, text, functions=(), helpers={}, given={}):  # noqa: B006
            files = {path: each.encode() for path, each in {name: text, **helpers}.items()}
            program = CppProgram(Sources(name, files), given, functions)
            stack.callback(program.close)
            program.prepare()
            return program

        yield compiled


@pytest.fixture
def build(compiled):
    """Compiles C++, with its #include lines and `using namespace std` put in front."""

    def build(source, includes="", functions=()):
        lines = [f"#include <{header}>" for header in ["iostream", *includes.split()]]
        return compiled("game.cpp", "\n".join([*lines, "using namespace std;", source]), functions)

    return build


@pytest.fixture
def build_c(compiled):
    """Compiles C, with its #include lines put in front."""

    def build_c(source, includes="", functions=(), **others):
        lines = [f"#include <{header}.h>" for header in ["stdio", *includes.split()]]
        return compiled("game.c", "\n".join([*lines, source]), functions, **others)

    return build_c


@pytest.fixture
def play():
    """Runs a program once for each of these changes to one plan."""

    def play(program, *changes, watch=None):
        plans = [Plan.of(1)._replace(**change) for change in changes or [{}]]
        return list(program.play(plans, watch))

    return play


@pytest.fixture
def on_linux():
    if sys.platform != "linux":
        pytest.skip("only on Linux")
