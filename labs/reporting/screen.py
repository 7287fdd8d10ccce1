"""Where a page is shown: how wide that is, which styles it takes, and whether it is a cell.

All that a page does differently on one system or terminal is here.
"""

import os
import sys
from typing import NamedTuple, TextIO

from labs.reporting.styled import Text

_USUAL_WIDTH = 80
# The standard numbers for them, in a terminal's escape sequences.
_EFFECTS = {"bold": 1, "dim": 2, "italic": 3, "underline": 4}
_COLOURS = {"red": 31, "green": 32, "yellow": 33, "blue": 34, "magenta": 35, "cyan": 36}
_CLEAR = "\x1b[2J\x1b[H"
OPEN_A_TERMINAL = "In JupyterLab, choose File > New > Terminal, and type it there without the !."


class Screen(NamedTuple):
    """Left to its defaults, it is plain text in a string."""

    width: int = _USUAL_WIDTH
    has_unicode: bool = True
    has_styles: bool = False
    has_colour: bool = False

    @classmethod
    def of(cls, stream: TextIO) -> "Screen":
        has_styles = _takes_styles(stream)
        return cls(
            _width(stream),
            has_unicode=(stream.encoding or "").lower().startswith("utf"),
            has_styles=has_styles,
            has_colour=has_styles and not os.environ.get("NO_COLOR"),
        )

    def draw(self, line: Text) -> str:
        return "".join(self._styled(text, style) for text, style in line.rstrip().spans if text)

    def clear(self) -> None:
        if self.has_styles:
            print(_CLEAR, end="", flush=True)

    def _styled(self, text: str, style: str) -> str:
        known = (_EFFECTS if self.has_styles else {}) | (_COLOURS if self.has_colour else {})
        codes = ";".join(str(known[word]) for word in style.split() if word in known)
        return f"\x1b[{codes}m{text}\x1b[0m" if codes else text


def in_a_cell() -> bool:
    """Whether a notebook's cell began this command, as `!labs quiz` does.

    Jupyter's kernel sets both of these. A real terminal sets its own TERM, even one that was
    opened from Jupyter and has inherited the rest.
    """
    return os.environ.get("TERM") == "xterm-color" and os.environ.get("GIT_PAGER") == "cat"


def input_never_comes() -> bool:
    """A cell's command reads a terminal, or on Windows an open pipe, that nobody can type in."""
    return in_a_cell() and bool(sys.stdin) and (sys.stdin.isatty() or sys.platform == "win32")


def to_type(command: str) -> str:
    """`labs quiz` at a terminal is `!labs quiz` in a cell."""
    return f"!{command}" if command.partition(" ")[0] == "labs" and in_a_cell() else command


def _takes_styles(stream: TextIO) -> bool:
    told = os.environ.get("TTY_COMPATIBLE")
    if told == "0" or os.environ.get("TERM", "").lower() in ("dumb", "unknown"):
        return False
    # IDLE's window says that it is a terminal, but prints escape sequences as they are.
    is_terminal = stream.isatty() and not type(stream).__module__.startswith("idlelib")
    if is_terminal and sys.platform == "win32":
        import colorama

        # This switches escape sequences on. For a legacy console it replaces sys.stdout and
        # sys.stderr with streams that translate them.
        colorama.just_fix_windows_console()
    return is_terminal or told == "1" or bool(os.environ.get("FORCE_COLOR"))


def _width(stream: TextIO) -> int:
    columns = os.environ.get("COLUMNS", "")
    if columns.isdecimal() and int(columns[:4]):
        return int(columns[:4])
    try:
        window = os.get_terminal_size(stream.fileno()).columns or _USUAL_WIDTH
    except (OSError, ValueError):  # a file or a pipe
        return _USUAL_WIDTH
    # A legacy Windows console starts a new line as soon as its last column is filled.
    return window - 1 if sys.platform == "win32" else window
