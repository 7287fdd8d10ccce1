"""File names: which are safe to write on any system, and which step a name is meant for."""

import re

_STEP_FILE = re.compile(r"step[1-9][0-9]*\.(py|cpp)")
_NEAR_STEP = re.compile(r"step[ _.-]*0*([1-9][0-9]*)(?![0-9])", re.IGNORECASE)
_FORBIDDEN = re.compile('[\0-\x1f\x7f<>:"|?*\\\\\ud800-\udfff]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9]) *(\..*)?", re.IGNORECASE)
LONGEST_PATH = 200  # bytes


def is_step_file(name: str) -> bool:
    return bool(_STEP_FILE.fullmatch(name))


def step_meant_by(name: str) -> str | None:
    """The step of `step3.py`, and also of `Step3.PY`, `step_3 (1).py` or `step03.py.txt`."""
    found = _NEAR_STEP.match(name.strip())
    return f"step{found[1]}" if found else None


def is_safe_path(path: str) -> bool:
    """Whether `path` names an ordinary file inside a folder, on Linux, macOS and Windows."""
    if _FORBIDDEN.search(path) or len(path.encode()) > LONGEST_PATH:
        return False
    return all(
        part and part[-1] not in ". " and not _DEVICE.fullmatch(part) for part in path.split("/")
    )
