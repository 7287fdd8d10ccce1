"""Finding and reading the files that make up a student's program."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from labs.checking.languages import PYTHON, language_of
from labs.checking.mistakes import Failed, Mistake
from labs.text import decode

SOURCE_BYTES = 256 * 1024
SOURCE_FILES = 50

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


def source_files(file: Path) -> dict[str, Path]:
    """The file, then the student's own files that it may import or include, by relative name."""
    folder = file.parent
    needs = _imported if language_of(file) is PYTHON else _included
    found = {file.name: file}
    unread = [file]
    while unread and len(found) <= SOURCE_FILES:
        source = unread.pop(0)
        for path in needs(source, decode(_head(source)), folder):
            name = path.relative_to(folder).as_posix()
            if name not in found and path.resolve().is_relative_to(folder.resolve()):
                found[name] = path
                unread.append(path)
    return found


def read_sources(file: Path) -> dict[str, str]:
    """The text of each of `source_files`, however it was saved."""
    files = source_files(file)
    if len(files) > SOURCE_FILES:
        raise Failed(TOO_BIG.finding(name=file.name, limit=f"{SOURCE_FILES} files"))
    return {name: read_source(path) for name, path in files.items()}


def read_source(file: Path) -> str:
    data = _head(file)
    if len(data) > SOURCE_BYTES:
        raise Failed(TOO_BIG.finding(name=file.name, limit=f"{SOURCE_BYTES // 1024} KB"))
    text = decode(data)
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise Failed(NOT_TEXT.finding(name=file.name))
    return text


def hiding_files(folder: Path) -> list[str]:
    """The student's files that are named like a module of Python's own, such as random.py."""
    return sorted(
        name
        for name in os.listdir(folder)  # noqa: PTH208
        if name.endswith(".py") and name[:-3] in sys.stdlib_module_names
    )


def _head(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(SOURCE_BYTES + 1)


def _imported(source: Path, text: str, folder: Path) -> Iterator[Path]:
    """Any word on a line with `import` may be a module: a spare file does no harm."""
    lines = (line for line in text.replace("\\\n", " ").split("\n") if "import" in line)
    words = {word for line in lines for word in re.findall(r"\w+", line) if len(word) < 100}
    for word in sorted(words - sys.stdlib_module_names - {"cstdlib", "labs", "autograder"}):
        if (folder / f"{word}.py").is_file():
            yield folder / f"{word}.py"
        elif (folder / word).is_dir() and not (folder / word / "pyvenv.cfg").exists():
            yield from sorted(path for path in (folder / word).rglob("*.py") if path.is_file())


def _included(source: Path, text: str, folder: Path) -> Iterator[Path]:
    """Each header, and the .cpp file of the same name that holds its functions."""
    for name in re.findall(r'^[ \t]*#[ \t]*include[ \t]*"([^"\n\0]{1,200})"', text, re.MULTILINE):
        if Path(name).anchor or ".." in Path(name).parts or not Path(name).name:
            continue
        header = source.parent / name
        yield from (path for path in (header, header.with_suffix(".cpp")) if path.is_file())
