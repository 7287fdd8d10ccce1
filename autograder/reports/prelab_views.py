"""A pre-lab as a page shows it: its text and its pictures, in order."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from autograder.intake.names import DOCUMENTS, PICTURES, is_notebook
from autograder.reports.listings import shown_text
from labs.errors import InputError
from labs.text import decode, plain_text
from labs.workspace.ipynb import read_cells, read_pictures

_MOST_TEXT, _MOST_PICTURES = 50_000, 30
_PICTURE_LINK = re.compile(r"!\[[^\]\n]{0,200}\]\((?:attachment|data):[^)\n]{0,300}\)")


class Part(NamedTuple):
    text: str = ""
    picture: bytes = b""
    suffix: str = ""  # the picture's


_CUT = Part("... The rest is too long to show. Open the file itself.")


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def prelab_parts(name: str, data: bytes) -> list[Part]:
    """None at all for a file that needs a program of its own, such as a PDF."""
    suffix = suffix_of(name)
    if suffix in PICTURES:
        return [Part(picture=data, suffix=suffix)]
    if is_notebook(name):
        return _notebook_parts(data)
    if suffix in DOCUMENTS and suffix not in (".txt", ".md"):
        return []
    text = decode(data)
    if "\0" in text[:_MOST_TEXT]:
        return []
    return [Part(_shown(text[:_MOST_TEXT])), *[_CUT] * (len(text) > _MOST_TEXT)]


def _notebook_parts(data: bytes) -> list[Part]:
    """Only the cells that the student wrote or changed."""
    try:
        cells, pictures = read_cells(data), read_pictures(data)
    except InputError as error:
        return [Part(str(error))]
    parts: list[Part] = []
    room, picture_room = _MOST_TEXT, _MOST_PICTURES
    for cell in (each for each in cells if not each.is_as_released):
        text, found = _PICTURE_LINK.sub("", cell.source).strip(), pictures.get(cell.number, [])
        if len(text) > room or len(found) > picture_room:
            return [*parts, Part(_shown(text[:room])), _CUT]
        parts += [Part(_shown(text))] if text else []
        parts += [Part(picture=picture, suffix=suffix) for suffix, picture in found]
        room, picture_room = room - len(text), picture_room - len(found)
    return parts


def _shown(text: str) -> str:
    return shown_text(plain_text(text), longest_line=_MOST_TEXT)
