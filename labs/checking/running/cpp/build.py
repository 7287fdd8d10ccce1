"""Compiling a student's program, in a confined child, into a library for the runtime to load."""

import json
import posixpath
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from labs.checking.mistakes import Failed, Mistake
from labs.checking.program import Function
from labs.checking.running.channel import ChannelClosed
from labs.checking.running.cpp import options, source
from labs.checking.running.cpp.build_cache import RUNTIME, BuildCache
from labs.checking.running.cpp.compiler import require_undisturbed
from labs.checking.running.cpp.diagnostics import Diagnostic, read_diagnostics
from labs.checking.running.cpp.source import Place, Texts
from labs.checking.running.cpp.unset import with_unset_values
from labs.checking.running.cpp.values import answer_kind
from labs.checking.running.sandbox import toolchain
from labs.checking.running.sandbox.child import Child
from labs.checking.running.sandbox.launch import Launch
from labs.errors import Disturbed, GraderError

if TYPE_CHECKING:
    from labs.checking.running.cpp.layout import Layout

COMPILE_SECONDS = 15.0  # of processor time, for one file

TOO_HARD = Mistake(
    "too-much-to-compile",
    "The program is too much for the compiler",
    "The compiler ran out of time, memory or room on your program, and was stopped. Look for a "
    "huge array with starting values, or for a macro, template or #include that leads to itself.",
)

_OVERWHELMED = re.compile(r"out of memory|memory exhausted|bad_alloc|size limit|File too large")
_NEEDS_NEWER = re.compile(r"[cC]\+\+2[0a]|'(contains|starts_with|ends_with|(std::)?ranges)'")
_WORK = "work"  # the folder for the student's files, apart from ours


class Build:
    def __init__(self, cache: BuildCache, sources: Texts, main: str) -> None:
        self.cache, self.sources, self.main = cache, sources, main
        self.warnings: list[Diagnostic] = []
        self.tools = [*cache.compiler.own_files(), str(cache.folder)]
        self._child = Child(Launch("labs.checking.running.cpp.tool_runner", "compiler", self.tools))
        self.binary = self._child.scratch / "program.so"
        # The compiler would misread some file names, and the main file may have any.
        is_plain = re.fullmatch(r"\w[\w-]*\.cpp", main, re.ASCII)
        self._main_path = main if is_plain else "main program.cpp"
        self._names = {(self._main_path if name == main else name): name for name in sources}
        self._is_edited = False

    def add_given(self, files: Mapping[str, bytes]) -> str:
        """Beside the sources, for any `#include`. Returns the file that runtime/given.cpp reads."""
        if not files:
            return ""
        for name in files.keys() - self.sources.keys():
            self._new_file(f"{_WORK}/{name}").write_bytes(files[name])
        bundle = self._new_file("given")
        bundle.write_bytes(
            b"".join(f"{name}\0{len(data)}\0".encode() + data for name, data in files.items())
        )
        return str(bundle)

    def make(self, functions: Sequence[Function]) -> None:
        """Raises Failed at the program's first error."""
        if not toolchain.allows_programs(self.binary.parent):
            raise GraderError(
                f"Programs may not run from {self.binary.parents[1]} on this machine. "
                "Set TMPDIR to a folder from which they may."
            )
        for name in ("adapter.h", "unset.h", "constructors.ld"):
            self._write(name, (RUNTIME / name).read_text(encoding="utf-8"))
        self._write_sources(with_unset_values(self.sources))
        objects = [self._compile_main(functions)]
        for number, name in enumerate(source.other_units(self.sources, self.main)):
            objects.append(f"helper{number}.o")
            self._require(self._compile_alone(f"{_WORK}/{name}", objects[-1], self.sources[name]))
        runtime = [self.cache.engine_hooks, self.cache.library]
        status, output = self._run(
            *objects, *runtime, *toolchain.PROGRAM_LINKING, "-o", self.binary.name
        )
        if status:
            from labs.checking.running.cpp.compile_errors import explain_linking

            finding = explain_linking(output, self.sources)
            raise Failed(finding) if finding else _unexplained(output)

    def deeper_warnings(self) -> list[Diagnostic]:
        self._write_sources({})
        try:
            _, output = self._run(*options.DEEPER_WARNINGS, f"{_WORK}/{self._main_path}")
        except Failed:
            return []
        return [each for each in read_diagnostics(output, self.locate) if not each.is_error]

    def locate(self, path: str, line: int) -> Place | None:
        """The place in the student's files, if that is where the compiler's `path` leads."""
        path = posixpath.normpath(path).removeprefix(f"{self.binary.parent}/")
        name = self._names.get(path.removeprefix(f"{_WORK}/")) if path.startswith(_WORK) else None
        if name is None or line < 1:
            return None
        return Place(name, min(line, self.sources[name].rstrip().count("\n") + 1))

    @cached_property
    def layout(self) -> "Layout":
        from labs.checking.running.cpp.layout import Layout

        return Layout(self.binary.read_bytes(), self.locate)

    def places(self, addresses: Sequence[int]) -> list[Place]:
        """The student's lines at these addresses of the binary."""
        return [place for address in addresses if (place := self.layout.place(address))]

    def close(self) -> None:
        self._child.close()

    def _compile_main(self, functions: Sequence[Function]) -> str:
        path, text = f"{_WORK}/{self._main_path}", self.sources[self.main]
        spellings = [name for function in functions for name in function.spellings]
        names = {name for name in spellings if source.may_be_function(name, self.sources)}
        self._write("adapted.cpp", _adapted(path, functions, names))
        if self._compile("adapted.cpp", "main.o", text):
            # Only an error in the file by itself is the student's.
            self._require(self._compile_alone(path, "main.o", text))
            if self._compile("adapted.cpp", "main.o"):  # one of those names is a variable's
                names &= {each.name for each in source.definitions(self.sources)}
                self._write("adapted.cpp", _adapted(path, functions, names))
                self._require(self._compile("adapted.cpp", "main.o"))
        return "main.o"

    def _compile_alone(self, path: str, result: str, text: str) -> Diagnostic | str | None:
        error = self._compile(path, result, text)
        if error and self._is_edited:  # only an error in the text as written is the student's
            self._write_sources({})
            error = self._compile(path, result, text)
        if isinstance(error, str):  # an update of the system may have spoilt a precompiled header
            return self._compile(path, result)
        return error

    def _compile(self, path: str, result: str, text: str = "") -> Diagnostic | str | None:
        """The first error, or else all that was said if it failed. `text` chooses its headers."""
        headers = source.slow_headers(text)
        ready_made = ["-include", self.cache.precompiled(headers)] if headers else []
        command = [*self.cache.options, "-include", "unset.h", "-c", path, "-o", result]
        status, output = self._run(*ready_made, *command)
        if status and _NEEDS_NEWER.search(output):
            newer = self._run(*command, options.NEWER_STANDARD)
            status, output = (status, output) if newer[0] else newer
        said = read_diagnostics(output, self.locate)
        if status == 0:
            self.warnings += [each for each in said if each not in self.warnings]
            return None
        errors = (each for each in said if each.is_error and each.place)
        return next(errors, output or f"it ended with code {status}")

    def _require(self, error: Diagnostic | str | None) -> None:
        if isinstance(error, str):
            raise _unexplained(error)
        if error:
            from labs.checking.running.cpp.compile_errors import explain_error

            raise Failed(explain_error(error, self.sources))

    def _write_sources(self, edited: Texts) -> None:
        self._is_edited = bool(edited)
        for path, name in self._names.items():
            self._write(f"{_WORK}/{path}", edited.get(name, self.sources[name]) + "\n")

    def _write(self, path: str, text: str) -> None:
        self._new_file(path).write_text(text, encoding="utf-8", errors="replace")

    def _new_file(self, path: str) -> Path:
        file = Path(self._child.scratch, path)
        file.parent.mkdir(parents=True, exist_ok=True)
        return file

    def _run(self, *arguments: object) -> tuple[int, str]:
        command = list(map(str, [self.cache.compiler.path, *arguments]))
        try:
            self._child.send(json.dumps([command, self.cache.compiler.environment()]).encode())
            status, output = json.loads(self._child.receive(COMPILE_SECONDS))
        except ChannelClosed as ended:
            if ended.reason == "died":
                raise Disturbed("The process that runs the compiler ended early.") from None
            raise Failed(TOO_HARD.finding()) from None
        require_undisturbed(status, output)
        return status, output


def _adapted(path: str, functions: Sequence[Function], names: set[str]) -> str:
    """The student's file, untouched, then the code through which those `names` are called."""
    lines = ['#include "adapter.h"', f'#include "{path}"', "#undef int"]
    lines += [f"VEGAS_LABS_STAND_IN({name})" for name in sorted(names)]
    lines.append("VEGAS_LABS_FINDER {")
    for index, function in enumerate(functions):
        answer = answer_kind(function) or "Number"
        shape = ", ".join([answer, *map(str, range(len(function.parameters)))])
        spellings = sorted(names.intersection(function.spellings))  # camel case first
        lines += [f"VEGAS_LABS_TRY({index}, {name}, {shape})" for name in spellings]
    return "\n".join([*lines, "}\n"])


def _unexplained(output: str) -> Exception:
    if _OVERWHELMED.search(output):
        return Failed(TOO_HARD.finding())
    return GraderError(f"The compiler failed, and named no line of the program: {output[:400]}")
