"""Making the process safe to start in any folder and on any console. It imports next to nothing."""

import codecs
import os
import sys

_LOOKALIKES = {
    "-": "\u2010\u2011\u2013\u2014\u2212\u2500\u2501",
    "|": "\u2502\u2503\u258c",
    "*": "\u2022\u00b7",
    "'": "\u2018\u2019",
    '"': "\u201c\u201d",
    "...": "\u2026",
    "->": "\u2192",
    "<-": "\u2190",
    " ": "\u00a0",
}


def ignore_current_folder() -> None:
    """Keep a student's own `random.py` from being imported in place of the real one.

    `python -m` puts the current folder on the import path, and so do some editors.
    """
    try:
        ignore_folder(os.getcwd())  # noqa: PTH109
    except OSError:  # the folder has been deleted
        return


def ignore_folder(folder: str) -> None:
    # pathlib is not used: it would import more modules before the path is safe.
    folder = os.path.realpath(folder)
    if os.path.realpath(__file__) != os.path.join(folder, "labs", "cli", "startup.py"):  # noqa: PTH118
        sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != folder]


def tolerate_any_console() -> None:
    """A legacy console cannot show every character: print a lookalike, or else a `?`."""
    codecs.register_error("labs-lookalike", _lookalike)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="labs-lookalike")


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    plain = next((plain for plain, fancy in _LOOKALIKES.items() if character in fancy), "?")
    return plain, error.start + 1
