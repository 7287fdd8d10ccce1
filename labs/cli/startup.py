"""Getting the process ready for any folder and any console. This imports next to nothing."""

import atexit
import codecs
import gc
import os
import sys

_LOOKALIKES = {
    "-": "\u2010\u2011\u2013\u2014\u2212\u2500\u2501",
    "|": "\u2502\u2503\u258c",
    "*": "\u2022",
    ".": "\u00b7",
    "'": "\u2018\u2019",
    '"': "\u201c\u201d",
    "...": "\u2026",
    "->": "\u2192",
    "<-": "\u2190",
    " ": "\u00a0",
}


def prepare_process() -> None:
    ignore_current_folder()
    _tolerate_any_console()
    _collect_garbage_rarely()


def ignore_current_folder() -> None:
    """Keep a student's own `random.py` from being imported in place of the real one.

    `python -m` puts the current folder on the import path, and so do some editors.
    """
    # pathlib is not used: it would import more modules before the path is safe.
    try:
        here = os.path.realpath(os.curdir)
    except OSError:  # the folder has been deleted
        return
    if os.path.realpath(__file__) != os.path.join(here, "labs", "cli", "startup.py"):  # noqa: PTH118
        sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != here]


def _collect_garbage_rarely() -> None:
    """A short run spends a tenth of its time looking for cycles, much of that while it exits."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def _tolerate_any_console() -> None:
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
