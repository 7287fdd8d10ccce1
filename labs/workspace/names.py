"""File names: which are safe to write on any system, and what a mistyped one was meant for."""

import re

LONGEST_PATH = 200  # bytes
SOURCE_SUFFIXES = (".py", ".cpp", ".cc", ".cxx", ".c", ".h", ".hpp", ".hh")

_STEP_FILE = re.compile(r"step[1-9][0-9]*\.(py|cpp)")
_COPY_MARK = r"(?:[ _-]*(?:\([0-9]+\)|copy)|[ _-]+[0-9]+)*"
_NEAR_MISS = re.compile(
    rf"step[ _-]*0*([1-9][0-9]*){_COPY_MARK} *(?:\.(py|cpp|cc|cxx|c\+\+){_COPY_MARK})+(?:\.txt)?"
)
_TYPED_STEP = re.compile(r"(?:step)?[ _-]*0*([1-9][0-9]*)(?:\.py|\.cpp)?")
_PRELAB = re.compile(r"pre[ _-]?lab(?![a-z])(.*)", re.IGNORECASE)
_EDITOR_LEFTOVERS = ("~", ".swp", ".bak", ".tmp", ".autosave", ":zone.identifier")
_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"|?*\\]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9]) *(\..*)?", re.IGNORECASE)


def is_step_file(name: str) -> bool:
    return bool(_STEP_FILE.fullmatch(name))


def step_file_meant_by(name: str) -> str | None:
    """`step3.py` for itself, and for `Step3.PY`, `step_3 (1).py` or `step03.py.txt`."""
    found = _NEAR_MISS.fullmatch(name.strip().lower())
    return f"step{found[1]}.{'py' if found[2] == 'py' else 'cpp'}" if found else None


def step_meant_by(word: str) -> str | None:
    """`step3` for what a student may type for it: `3`, `Step3` or `step3.py`."""
    found = _TYPED_STEP.fullmatch(word.lower())
    return f"step{found[1]}" if found else None


def is_prelab(word: str) -> bool:
    """Whether a student who types this for a step means the pre-lab."""
    return word.lower() in ("prelab", "pre-lab")


def prelab_meant_by(name: str) -> str | None:
    """A name of the form `prelab.*` for `prelab.pdf`, `Pre-Lab.PDF` or `prelab page 2.jpg`."""
    found = _PRELAB.fullmatch(name)
    if not found or name.lower().endswith(_EDITOR_LEFTOVERS):
        return None
    parts = re.findall(r"[a-z0-9]+", found[1].lower())
    return ".".join(["prelab", *(parts or ["txt"])])


def is_safe_path(path: str) -> bool:
    """Whether `path` names an ordinary file inside a folder, on Linux, macOS and Windows."""
    if _FORBIDDEN.search(path) or not path.isprintable() or len(path.encode()) > LONGEST_PATH:
        return False
    return all(
        part and part[-1] not in ". " and not _DEVICE.fullmatch(part) for part in path.split("/")
    )
