"""What is built once for each compiler and then kept: the runtime, and precompiled headers.

No student's text goes into any of it, and a confined child can only read it.
"""

import json
import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from labs.checking.running.cpp import options
from labs.checking.running.cpp.compiler import Compiler, require_undisturbed
from labs.checking.running.sandbox import toolchain
from labs.errors import GraderError

RUNTIME = Path(__file__).parent / "runtime"
_APART = ("host.cpp", "engine_hooks.cpp")  # not in the runtime's library


class BuildCache:
    def __init__(self, compiler: Compiler) -> None:
        self.compiler = compiler
        self.folder = _cache() / _key(compiler)
        self.host = self.folder / "host"
        self.library = self.folder / toolchain.LIBRARY
        self.engine_hooks = self.folder / "engine_hooks.o"
        self._manifest = self.folder / "options.json"  # written last
        if not self._is_complete():
            with self._locked():
                if not self._is_complete():
                    self._build()
        # By the name of the language.
        self.options: dict[str, list[str]] = json.loads(self._manifest.read_bytes())

    def precompiled(self, headers: Sequence[str]) -> Path:
        """A file that includes these standard headers, with its precompiled form beside it."""
        header = self.folder / ("-".join(headers).replace("/", "_") + ".h")
        compiled = header.with_suffix(".h.gch")
        if not compiled.exists():
            with self._locked():
                if not compiled.exists():
                    text = "".join(f"#include <{name}>\n" for name in headers)
                    header.write_text(text, encoding="utf-8")
                    partial = header.with_suffix(".partial")
                    command = [
                        *self.options["cpp"],
                        "-x",
                        "c++-header",
                        "-c",
                        header,
                        "-o",
                        partial,
                    ]
                    self._compile([command])
                    partial.replace(compiled)
        return header

    def _is_complete(self) -> bool:
        parts = (self.host, self.library, self.engine_hooks, self._manifest)
        with suppress(OSError):  # a cleaner of old files may have taken any of them
            return all(part.stat().st_size for part in parts)
        return False

    def _build(self) -> None:
        self._manifest.unlink(missing_ok=True)
        sources = sorted(RUNTIME.glob("*.cpp"))
        objects = {source.name: self.folder / f"{source.stem}.o" for source in sources}
        self._compile(
            [[*options.RUNTIME, "-c", each, "-o", objects[each.name]] for each in sources]
        )
        parts = [path for name, path in objects.items() if name not in _APART]
        self._compile([[*parts, *toolchain.library_linking(self.library), "-o", self.library]])
        self._compile([[objects["host.cpp"], self.library, "-o", self.host]])
        known = {name: self._known_options(each) for name, each in options.DIALECTS.items()}
        partial = self._manifest.with_suffix(".partial")
        partial.write_text(json.dumps(known), encoding="utf-8")
        partial.replace(self._manifest)

    def _known_options(self, dialect: options.Dialect) -> list[str]:
        groups = (*options.OPTIONAL, *dialect.lenient)
        trials = [[*dialect.standard, *each, "-Werror", "-fsyntax-only", "-"] for each in groups]
        results = zip(groups, self._try(trials), strict=True)
        known = [option for group, complaint in results if complaint is None for option in group]
        return [*dialect.standard, *options.PROGRAM, *known]

    def _compile(self, commands: Sequence[Sequence[object]]) -> None:
        for complaint in self._try(commands):
            if complaint is not None:
                raise GraderError(
                    f"{self.compiler.path} could not build the checker's own C++ code, which needs "
                    f"a recent g++ or clang++. {toolchain.HOW_TO_INSTALL} It said: {complaint}"
                )

    def _try(self, commands: Sequence[Sequence[object]]) -> list[str | None]:
        """Run the compiler on each list of arguments. None means that it succeeded."""
        import subprocess
        from concurrent.futures import ThreadPoolExecutor

        def run(arguments: Sequence[object]) -> str | None:
            command = list(map(str, [self.compiler.path, *arguments]))
            environment = {**self.compiler.environment(), "TMPDIR": str(self.folder)}
            done = subprocess.run(command, env=environment, input=b"", capture_output=True)
            said = done.stderr.decode("utf-8", "replace")
            require_undisturbed(done.returncode, said)  # or an option would be dropped for good
            lines = said.splitlines() or ["nothing"]
            first_error = next((line for line in lines if "error" in line), lines[0])
            return first_error if done.returncode else None

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return list(pool.map(run, commands))

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Of many graders that start together, one builds and the rest wait."""
        try:
            self.folder.mkdir(exist_ok=True)
            with toolchain.locked(self.folder / "lock"):
                yield
        except OSError as error:
            raise GraderError(
                f"The C++ tools could not be built in {self.folder}: {error}"
            ) from None


def _key(compiler: Compiler) -> str:
    """Changes with the compiler and with our own code."""
    installed = compiler.path.stat()
    facts = (compiler.path.resolve(), compiler.environment(), installed.st_size, installed.st_mtime)
    files = [*sorted(RUNTIME.glob("*.*")), Path(options.__file__), Path(toolchain.__file__)]
    ours = zlib.crc32(b"".join(file.read_bytes() for file in files))
    return f"cpp-{zlib.crc32(ascii(facts).encode()):08x}-{ours:08x}"


def _cache() -> Path:
    """The user's cache folder or, for an account with no home, a private temporary one."""
    usual = toolchain.USER_CACHE
    user = os.getuid()
    choices = (
        Path(os.path.expanduser(os.environ.get("XDG_CACHE_HOME") or usual), "vegas-labs"),  # noqa: PTH111
        Path(os.environ.get("TMPDIR") or "/tmp", f"vegas-labs.cache.{user}"),
    )
    for folder in choices:
        with suppress(OSError):
            if folder.is_absolute():
                folder.mkdir(0o700, parents=True, exist_ok=True)
                about = folder.stat()
                is_private = (
                    folder.lstat().st_uid == about.st_uid == user and not about.st_mode & 0o22
                )
                if is_private and os.access(folder, os.W_OK) and toolchain.allows_programs(folder):
                    return folder.resolve()
    raise GraderError(
        f"The C++ tools need a private folder from which programs may run, and {choices[0]} is "
        "not one. Set XDG_CACHE_HOME to a folder of your own."
    )
