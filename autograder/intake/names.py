"""What a name tells the grader, beyond what `labs.course.file_names` reads in it."""

import re
import unicodedata

from labs.course.file_names import NUMBERED, means_prelab
from labs.course.paths import UUID, is_leftover
from labs.text import decode

ARCHIVE = re.compile(r"\.(zip|rar|7z|tgz|tar|tar\.\w+)$", re.IGNORECASE)
SUBMIT_STAMP = re.compile(r"-[0-9]{8}-[0-9]{6}-[0-9a-f]{8}")  # as `labs submit` names its zips
_CLUTTER = {"__macosx", "__pycache__", "node_modules", "venv", "site-packages"}
_CLUTTER |= {"thumbs.db", "desktop.ini"}
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".svg")
DOCUMENTS = (
    *(".pdf", ".docx", ".doc", ".odt", ".rtf", ".pptx", ".pages", ".vsdx", ".drawio"),
    *(".heic", ".tif", ".tiff", ".md", ".txt"),
)
_FIRST_UUID_COPY = 8  # Canvas numbers seven copies, and gives the rest a UUID


def tidy(name: str) -> str:
    """One spelling for a name, whichever system wrote it."""
    if not name.isascii() and re.search("[\udc80-\udcff]", name):
        name = decode(name.encode("utf-8", errors="surrogateescape"))
    return unicodedata.normalize("NFC", name)


def is_clutter(name: str) -> bool:
    return is_leftover(name) or name.lower() in _CLUTTER


def is_for_reading(name: str) -> bool:
    return name.lower().endswith(DOCUMENTS + PICTURES)


def is_document(name: str) -> bool:
    return is_for_reading(name) and not is_side_file(name)


def is_side_file(name: str) -> bool:
    """Whether it is of a kind that a lab folder holds before any work is done."""
    return name.lower().startswith(("readme", "requirements", "pytest.ini"))


def is_notebook(name: str) -> bool:
    return bool(re.search(r"\.ipynb(\.(txt|json))?$", name, re.IGNORECASE))


def is_prelab_folder(name: str) -> bool:
    return means_prelab(ARCHIVE.sub("", name))


def family(name: str) -> str:
    """What the copies and numbered versions of a file or a folder have in common."""
    letters = re.sub(rf"-{UUID}|[\W\d_]|copy", "", SUBMIT_STAMP.sub("", name).lower())
    numbered = re.search(NUMBERED, name)
    return letters + (numbered[2] if numbered else "")


def copy_number(name: str) -> int:
    """0 for `step3.py`, 2 for `step3 (2).py` or `step3-2.py`."""
    name = re.sub(NUMBERED, "step", name)
    if re.search(UUID, name):
        return _FIRST_UUID_COPY
    numbers = re.findall(r"(?:\(|-| |copy|(?<![a-z])v)(\d{1,4})(?![\w-])", name, re.IGNORECASE)
    return sum(map(int, numbers))
