"""Giving a program the line numbers of its cell, where `%%writefile step3.py` is line 1."""

import os
import posixpath
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from labs.checking.languages import language_of
from labs.checking.sources import Sources
from labs.errors import InputError
from labs.text import decode
from labs.workspace.ipynb import LARGEST_NOTEBOOK, read_cells

# `check` leaves here the first lines of the cells that were run, for a `!labs` that follows it
# before the notebook is saved.
CELLS_RUN = "VEGAS_LABS_CELLS_RUN"
_WRITEFILE = re.compile(r"\s*%%(?:writefile|file)\b(.*)\n")


def saved_cells(folder: Path) -> list[str]:
    cells = []
    for path in sorted(each for each in folder.glob("*") if each.suffix.lower() == ".ipynb"):
        with suppress(InputError, OSError):  # whoever looks for the work says so
            if path.is_file() and path.stat().st_size <= LARGEST_NOTEBOOK:
                cells += [cell.source for cell in read_cells(path.read_bytes())]
    return cells


def remember_cells(cells: Iterable[str]) -> None:
    found = filter(None, map(_WRITEFILE.match, cells))
    os.environ[CELLS_RUN] = "".join({magic[1]: magic[0] for magic in found}.values())


def as_in_cells(files: Mapping[str, bytes], cells: Iterable[str]) -> dict[str, bytes]:
    """For the files that are the very text of one of these cells."""
    return _shifted(files, _lines_by_text(files, cells))


def as_in_notebooks(sources: Sources, folder: Path) -> Sources:
    """A cell may have changed since it was saved, so here its file's name is enough."""
    saved = saved_cells(folder)
    run = [magic[0] for magic in _WRITEFILE.finditer(os.environ.get(CELLS_RUN, ""))]
    above = {
        posixpath.normpath(word.strip("\"'")): magic[0].count("\n")
        for magic in filter(None, map(_WRITEFILE.match, [*saved, *run]))
        for word in magic[1].split()
    }
    above |= _lines_by_text(sources.files, saved)
    return Sources(sources.name, _shifted(sources.files, above), folder)


def _lines_by_text(files: Mapping[str, bytes], cells: Iterable[str]) -> dict[str, int]:
    found = filter(None, map(_WRITEFILE.match, cells))
    above = {magic.string[magic.end() :].strip(): magic[0].count("\n") for magic in found}
    return {name: n for name, data in files.items() if (n := above.get(decode(data).strip()))}


def _shifted(files: Mapping[str, bytes], above: Mapping[str, int]) -> dict[str, bytes]:
    """Each of these files gets its cell's first line back, as a comment."""
    shifted = dict(files)
    for name in files.keys() & above:
        comment = f"{language_of(name).comment} %%writefile {name}\n"
        shifted[name] = ("\n" * (above[name] - 1) + comment + decode(files[name])).encode()
    return shifted
