"""What can be said of a file's name or path, whatever the course."""

import re
from collections.abc import Mapping
from pathlib import Path

COURSE_FOLDER = ".labs-course"  # in a lab folder
OWN_STEPS, SOLUTIONS = "steps", "solutions"  # beside a course file
STOCK_STEPS = Path(__file__).parents[1] / "steps"
PAGES = ("handout.md", "hints.md", "lessons.md", "walkthrough.ipynb")  # in a step's folder
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
LONGEST_PATH = 200  # bytes
UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"

_COPY = rf"(?: ?\(\d{{1,4}}\)|-{UUID}|-\d{{1,4}}| \d{{1,2}}|(?: -)? copy|-copy\d{{1,3}})"
_CODE = (
    rf"(?i)(?P<stem>.+?)(?P<copy>{_COPY}{{0,4}}) ?(?P<suffix>\.(?:py|cpp|cc|cxx|c\+\+|c|h|hh|hpp))"
    rf"(?:{_COPY}{{0,2}}(?:\.txt|(?P=suffix))){{0,2}}"
)
_LEFTOVERS = ("~", ".swp", ".bak", ".tmp", ".autosave", ":zone.identifier")
_FORBIDDEN = r'[\x00-\x1f\x7f<>:"|?*\\]'
_DEVICE = r"(?i)(con|prn|aux|nul|com[0-9]|lpt[0-9]) *(\..*)?"


def as_source_file(name: str) -> re.Match[str] | None:
    """The stem, copy mark and suffix of a name such as `part3 (1).py.txt`."""
    may_be_code = len(name) < 300 and any(each in name.casefold() for each in (".py", ".c", ".h"))
    return re.fullmatch(_CODE, name.strip()) if may_be_code else None


def is_leftover(name: str) -> bool:
    """Whether an editor or a download left it behind."""
    return name.startswith((".", "~$")) or name.lower().endswith(_LEFTOVERS)


def is_safe_path(path: str) -> bool:
    """Whether `path` names an ordinary file inside a folder, on Linux, macOS and Windows."""
    if re.search(_FORBIDDEN, path) or not path.isprintable() or len(path.encode()) > LONGEST_PATH:
        return False
    return all(
        part and part[-1] not in ". " and not re.fullmatch(_DEVICE, part)
        for part in path.split("/")
    )


def write_tree(files: Mapping[str, bytes], folder: Path) -> None:
    """`files` are by their safe paths."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
