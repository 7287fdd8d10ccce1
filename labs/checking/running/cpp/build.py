"""Compiling a student's program, in a confined child, into a library for the runtime to load."""

import json
import posixpath
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from labs.checking.languages import C, language_of
from labs.checking.mistakes import Failed, Mistake
from labs.checking.program import Function
from labs.checking.running.channel import ChannelClosed
from labs.checking.running.cpp import adapter, options, source
from labs.checking.running.cpp.build_cache import RUNTIME, BuildCache
from labs.checking.running.cpp.compiler import require_undisturbed
from labs.checking.running.cpp.diagnostics import Diagnostic, read_diagnostics
from labs.checking.running.cpp.missing_returns import with_return_checks
from labs.checking.running.cpp.requests import bundle
from labs.checking.running.cpp.source import Place, Texts
from labs.checking.running.cpp.unset import with_unset_values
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
_WORK = "work"  # the folder for the student's files, apart from ours


class Build:
    def __init__(self, cache: BuildCache, sources: Texts, main: str) -> None:
        self.cache, self.sources, self.main = cache, sources, main
        self.language = language_of(main)
        self.warnings: list[Diagnostic] = []
        self.tools = [*cache.compiler.own_files(), str(cache.folder)]
        self._child = Child(Launch("labs.checking.running.cpp.tool_runner", "compiler", self.tools))
        self.binary = self._child.scratch / "program.so"
        # The compiler would misread some file names, and the main file may have any.
        is_plain = re.fullmatch(r"\w[\w-]*\.c(pp)?", main, re.ASCII)
        self._main_path = main if is_plain else f"main program{self.language.suffix}"
        self._names = {(self._main_path if name == main else name): name for name in sources}
        self._is_edited = False

    def add_given(self, files: Mapping[str, bytes]) -> str:
        """Beside the sources, for any `#include`. Returns the file that runtime/files.cpp reads."""
        if not files:
            return ""
        for name in files.keys() - self.sources.keys():
            self._new_file(f"{_WORK}/{name}").write_bytes(files[name])
        file = self._new_file("given")
        file.write_bytes(bundle(files.items()))
        return str(file)

    def make(self, functions: Sequence[Function]) -> None:
        """Raises Failed at the program's first error."""
        if not toolchain.allows_programs(self.binary.parent):
            raise GraderError(
                f"Programs may not run from {self.binary.parents[1]} on this machine. "
                "Set TMPDIR to a folder from which they may."
            )
        for name in (f"adapter_{self.language.name}.h", "calls.h", "unset.h", "constructors.ld"):
            self._write(name, (RUNTIME / name).read_text(encoding="utf-8"))
        edited = with_return_checks(self.sources, functions) if self.language is C else self.sources
        self._write_sources(edited | with_unset_values(edited))
        objects = [self._compile_main(functions)]
        for number, name in enumerate(source.other_units(self.sources, self.main)):
            objects.append(f"helper{number}.o")
            self._require(self._compile_alone(f"{_WORK}/{name}", objects[-1], self.sources[name]))
        runtime = [self.cache.engine_hooks] * (self.language is not C) + [self.cache.library]
        status, output = self._run(
            *objects, *runtime, *toolchain.PROGRAM_LINKING, "-o", self.binary.name
        )
        if status:
            from labs.checking.running.cpp.compile_errors import explain_linking

            finding = explain_linking(output, self.sources, self.warnings)
            raise Failed(finding) if finding else _unexplained(output)

    def deeper_warnings(self) -> list[Diagnostic]:
        self._write_sources(self.sources)
        standard = options.DIALECTS[self.language.name].standard
        try:
            _, output = self._run(*standard, *options.DEEPER_WARNINGS, f"{_WORK}/{self._main_path}")
        except Failed:
            return []
        return [each for each in read_diagnostics(output, self.locate) if not each.is_error]

    def lines_refused(self, texts: Texts) -> list[str]:
        """Each line of these texts, in place of its own, on which the compiler finds an error."""
        self._write_sources(texts)
        ready_made = self._ready_made(texts[self.main])
        known = self.cache.options[self.language.name]
        all_errors = [re.sub(r"(-errors|-limit)=1$", r"\1=0", each) for each in known]
        files = [f"{_WORK}/{path}" for path in self._names if path.endswith(self.language.suffix)]
        try:
            _, output = self._run(*ready_made, *all_errors, *options.ONLY_ERRORS, *files)
        except Failed:
            return []

        def locate(path: str, line: int) -> Place | None:
            place = self.locate(path, line)
            return place and place._replace(line=line)

        errors = (each for each in read_diagnostics(output, locate) if each.is_error)
        return [source.line_of(texts, each.place) for each in errors if each.place]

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

        def error_with(made: list[adapter.Attempt], headers: str = "") -> Diagnostic | str | None:
            self._write("adapted", adapter.adapted(path, text, made, self.language))
            return self._compile("adapted", "main.o", headers)

        attempts = adapter.attempts(functions, self.sources, self.language)
        if error_with(attempts, text):
            # Only an error in the file by itself is the student's.
            self._require(self._compile_alone(path, "main.o", text))
            if error_with(attempts):  # a prototype does not fit, or a name is a variable's
                self._require(error_with([each for each in attempts if not error_with([each])]))
        return "main.o"

    def _compile_alone(self, path: str, result: str, text: str) -> Diagnostic | str | None:
        error = self._compile(path, result, text)
        if error and self._is_edited:  # only an error in the text as written is the student's
            self._write_sources(self.sources)
            error = self._compile(path, result, text)
        if isinstance(error, str):  # an update of the system may have spoilt a precompiled header
            return self._compile(path, result)
        return error

    def _ready_made(self, text: str) -> list[str | Path]:
        """The options that bring in its slow headers, precompiled."""
        headers = [] if self.language is C else source.slow_headers(text)
        return ["-include", self.cache.precompiled(headers)] if headers else []

    def _compile(self, path: str, result: str, text: str = "") -> Diagnostic | str | None:
        """The first error, or else all that was said if it failed. `text` chooses its headers."""
        ready_made = self._ready_made(text)
        known = self.cache.options[self.language.name]
        command = [*known, "-include", "unset.h", "-c", path, "-o", result]
        status, output = self._run(*ready_made, *command)
        for standard, complaint in options.DIALECTS[self.language.name].others.items():
            if status and re.search(complaint, output):
                other = self._run(*command, standard)
                status, output = (status, output) if other[0] else other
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

    def _write_sources(self, texts: Texts) -> None:
        self._is_edited = texts != self.sources
        for path, name in self._names.items():
            self._write(f"{_WORK}/{path}", texts[name] + "\n")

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


def _unexplained(output: str) -> Exception:
    if _OVERWHELMED.search(output):
        return Failed(TOO_HARD.finding())
    return GraderError(f"The compiler failed, and named no line of the program: {output[:400]}")
