"""A student's program as a value: its own file and those that it uses, each read once."""

import os
import posixpath
import re
import sys
from collections.abc import Container, Iterator, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from unicodedata import normalize

from labs.checking.languages import PYTHON, Language, language_of
from labs.checking.mistakes import Failed, Mistake
from labs.text import decode

SOURCE_BYTES = 256 * 1024  # the most that is checked
LARGEST_FILE = 10 * 2**20  # the most that is read, and so can be handed in
SOURCE_FILES = 50
_INCLUDE = r'(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n\0]{1,200})"'
_STRING_OR_COMMENT = r"""('[^']*'|"[^"]*")|#.*"""

TOO_BIG = Mistake(
    "too-big",
    "The program is too big to check",
    "{name} is over the limit of {limit}. Make sure that it is the file that you meant.",
)
NOT_TEXT = Mistake(
    "not-plain-text",
    "The file is not plain text",
    "{name} was saved as a document or in some other format, not as plain text. "
    "Copy your code into a code editor, and save it from there.",
)


class Sources:
    """The file `name`, then the student's own files that it may import or include.

    They are looked for among `files`, by their relative names, and then in `folder`.
    """

    def __init__(
        self, name: str, files: Mapping[str, bytes] = {}, folder: Path | None = None
    ) -> None:
        self.name, self.language = name, language_of(name)
        shelf = _Shelf(files, folder)
        self.files = {name: files[name] if name in files else _head(Path(folder or "", name))}
        self.is_complete = True  # nothing that it asks for is missing
        unread = [name]
        while unread and len(self.files) <= SOURCE_FILES:
            user = unread.pop(0)
            for asked in names_used(self.files[user], self.language):
                is_python = self.language is PYTHON
                found = (
                    shelf.module(asked) if is_python else shelf.header(asked, user, self.language)
                )
                self.is_complete &= bool(found)
                for used in found:
                    if used not in self.files and len(self.files) <= SOURCE_FILES:
                        data = shelf.read(used)
                        # Checked under another name, game.cpp must not come again as game.h's body.
                        if is_python or data != self.files[name]:
                            self.files[used] = data
                            unread.append(used)
        self.hiding = hiding_files(folder) if folder and self.language is PYTHON else []

    @classmethod
    def of(cls, file: Path) -> "Sources":
        return cls(file.name, folder=file.parent)

    def with_text(self, text: str) -> "Sources":
        """The same program, but for what its own file says."""
        return Sources(self.name, {**self.files, self.name: text.encode()})

    def without(self, names: Container[str]) -> "Sources":
        """The same program, less its copies of these files. Its own file always stays."""
        files = {n: data for n, data in self.files.items() if n == self.name or n not in names}
        if len(files) == len(self.files):
            return self
        less = object.__new__(Sources)  # a shallow copy, without the time to import `copy`
        vars(less).update(vars(self), files=files)
        vars(less).pop("texts", None)
        return less

    @cached_property
    def texts(self) -> dict[str, str]:
        """Each file's text, however it was saved. Raises `Failed` for what cannot be checked."""
        if len(self.files) > SOURCE_FILES:
            raise Failed(TOO_BIG.finding(name=self.name, limit=f"{SOURCE_FILES} files"))
        return {name: _text(posixpath.basename(name), data) for name, data in self.files.items()}

    @property
    def text(self) -> str:
        return self.texts[self.name]


def names_used(data: bytes, language: Language) -> tuple[str, ...]:
    """The modules that a file imports, or the paths that it includes, that may be the student's."""
    return _names_used(data[: SOURCE_BYTES + 1], language)[: 4 * SOURCE_FILES]


def hiding_files(folder: Path) -> list[str]:
    """The student's files that are named like a module of Python's own, such as random.py."""
    return sorted(
        name
        for name in os.listdir(folder)  # noqa: PTH208
        if name.endswith(".py") and name[:-3] in sys.stdlib_module_names
    )


class _Shelf:
    """Where a program's other files may be. A link that leads out of the folder is not one."""

    def __init__(self, files: Mapping[str, bytes], folder: Path | None) -> None:
        self.files, self.folder = files, folder

    def has(self, name: str) -> bool:
        if name in self.files or self.folder is None:
            return name in self.files
        path = self.folder / name
        return path.is_file() and path.resolve().is_relative_to(self.folder.resolve())

    def read(self, name: str) -> bytes:
        return self.files[name] if name in self.files else _head(Path(self.folder or "", name))

    def module(self, name: str) -> list[str]:
        """Its file, or else the Python files in the subfolder of that name."""
        if self.has(f"{name}.py"):
            return [f"{name}.py"]
        names = set(self._packages.get(name, ()))
        if self.folder and (self.folder / name).is_dir() and not self.has(f"{name}/pyvenv.cfg"):
            paths = (self.folder / name).rglob("*.py")
            names.update(path.relative_to(self.folder).as_posix() for path in paths)
        return sorted(each for each in names if each.endswith(".py") and self.has(each))

    def header(self, name: str, user: str, language: Language) -> list[str]:
        """It, and the source file of the same name that holds its functions."""
        if Path(name).anchor or ".." in Path(name).parts or not Path(name).name:
            return []
        header = Path(user).parent / name
        body = header.with_suffix(language.suffix)
        return list(filter(self.has, (header.as_posix(), body.as_posix())))

    @cached_property
    def _packages(self) -> dict[str, list[str]]:
        packages: dict[str, list[str]] = {}
        for name in self.files:
            if "/" in name:
                packages.setdefault(name.partition("/")[0], []).append(name)
        return packages


def _text(name: str, data: bytes) -> str:
    if len(data) > SOURCE_BYTES:
        raise Failed(TOO_BIG.finding(name=name, limit=f"{SOURCE_BYTES // 1024} KB"))
    text = decode(data)
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise Failed(NOT_TEXT.finding(name=name))
    return text


def _head(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(min(LARGEST_FILE, file.stat().st_size) + 1)


@lru_cache(maxsize=2 * SOURCE_FILES)  # several programs may use one file
def _names_used(data: bytes, language: Language) -> tuple[str, ...]:
    if language is not PYTHON:
        return tuple(re.findall(_INCLUDE, decode(data)))
    text = normalize("NFKC", decode(data))  # as Python reads names
    modules = {name for name in _imported(text) if len(name) < 100}
    return tuple(sorted(modules - sys.stdlib_module_names - {"cstdlib", "labs", "autograder"}))


def _imported(text: str) -> Iterator[str]:
    """`tools` for `import tools.text as t`. Patterns are used since the program may not parse."""
    for line in text.replace("\\\n", " ").split("\n"):
        code = re.sub(_STRING_OR_COMMENT, r"\1", line) if "#" in line and "import" in line else line
        if "import_module" in code or "__import__" in code:
            yield from re.findall(r"\w+", code)
        elif "import" in code:
            for statement in code.split(";"):
                before, *after = re.split(r"\bimport\b", statement, maxsplit=1)
                if after and "from " in before.expandtabs():
                    yield from re.findall(r"from\s+(\w+)", before)
                elif after:
                    yield from re.findall(r",\s*(\w+)", f",{after[0]}")
