"""Lines of terminal text that fit the window. Nothing given to a `Page` is read as markup."""

import re
import sys
from collections.abc import Iterator, Sequence
from typing import TextIO

from labs.checking.results import Cell, Line, Row
from labs.reporting.screen import Screen, in_a_cell, to_type
from labs.reporting.styled import Text, cell_len, chop_cells
from labs.reporting.summary import SIDES
from labs.text import printable

WIDEST = 80  # longer lines are hard to read, however wide the window
ROWS = 23  # of a screen of 24, since the prompt takes one
NARROW = 56  # below this, margins give way to the text
COMMAND = "bold cyan"


class Page:
    def __init__(self, screen: Screen | None = None, *, has_gaps: bool = True) -> None:
        """With no `screen`, it is laid out for standard output."""
        self.screen = screen or Screen.of(sys.stdout)
        self.width = max(16, min(self.screen.width, WIDEST))
        self.narrow = self.width < NARROW
        self.margin = 2 if self.narrow else 8
        self._lines: list[Text] = []
        self._has_gaps = has_gaps

    @property
    def rows(self) -> int:
        """On the screen, where a command that is too long for one takes more."""
        return sum(max(1, -(-line.cell_len // self.screen.width)) for line in self._lines)

    def add(self, line: Text) -> None:
        self._lines.append(line)

    def gap(self) -> None:
        """One empty line, between two things on the page."""
        if self._has_gaps and self._lines and self._lines[-1].plain.strip():
            self._lines.append(Text())

    def say(self, text: str, style: str = "", *, indent: int = 0, label: Text | str = "") -> None:
        """A wrapped paragraph, hanging from its `label`."""
        lead = Text(" " * indent) + label
        for row in _wrap(text, self.width - lead.cell_len):
            self._lines.append(lead + Text(row, style))
            lead = Text(" " * lead.cell_len)

    def row(self, label: Text, text: str, right: Text, style: str = "") -> None:
        """Like `say`, with `right` at the right-hand edge of the first line."""
        first, *rest = _wrap(text, self.width - label.cell_len - right.cell_len - 1)
        padding = self.width - label.cell_len - cell_len(first) - right.cell_len
        self._lines.append(Text.assemble(label, (first, style), " " * max(1, padding), right))
        self._lines += [Text.assemble(" " * label.cell_len, (row, style)) for row in rest]

    def tag(self, word: str, style: str) -> Text:
        """A word for the left margin, such as "ok" or "note"."""
        return Text.assemble("" if self.narrow else "  ", (word, style), " " * (6 - len(word)))

    def notes(self, notes: Sequence[str]) -> None:
        for note in notes:
            self.gap()
            self.say(note, label=self.tag("note", "bold yellow"))

    def command(self, label: str, command: str, *, indent: int = 0) -> None:
        """Something to type. It is never broken, so that it can be copied."""
        typed = Text(printable(to_type(command)), COMMAND)
        if indent + cell_len(label) + 1 + typed.cell_len <= self.width:
            self._lines.append(Text.assemble(" " * indent, printable(label), " ", typed))
        else:
            self.say(label.rstrip(), indent=indent)
            margin = max(0, min(indent + 2, self.width - typed.cell_len))
            self._lines.append(Text.assemble(" " * margin, typed))

    def excerpt(self, lines: Sequence[Line], *, indent: int = 0, quoted: bool = True) -> None:
        """A program's output or source, with each note beside its line, or else under it.

        Lines that are not `quoted` get no bar and are never broken: they are the program's own.
        """
        bar = "\u2502 " if self.screen.has_unicode else "| "
        gutter = Text.assemble(" " * indent, (bar if quoted else "", "dim"))
        room = self.width - gutter.cell_len
        shown = [Line(_clean(line.text).rstrip(), _clean(line.note)) for line in lines]
        noted = [line for line in shown if line.note]
        column = max((cell_len(line.text) for line in noted), default=0) + 3
        beside = all(
            column + 3 + cell_len(note) <= room and "\n" not in text + note for text, note in noted
        )
        for text, note in shown:
            if note and beside:
                pointer = (f"<- {note}", "bold yellow")
                padding = " " * (column - cell_len(text))
                self._lines.append(Text.assemble(gutter, (text, "bold"), padding, pointer))
                continue
            for part in text.split("\n"):
                rows = chop_cells(part, room) if quoted else [part]
                self._lines += [gutter + Text(row, "bold" if note else "") for row in rows]
            if note:
                self.say(note, "bold yellow", label=gutter + Text("  ^ ", "bold yellow"))

    def side_by_side(self, rows: Sequence[Row], *, indent: int = 0) -> None:
        """Two columns where they fit, and else one above the other. Carets point at the marks."""
        columns = [
            [Cell(title), *cells]
            for title, cells in zip(SIDES, zip(*rows, strict=True), strict=False)
        ]
        drawn = [list(_with_carets(column, rows)) for column in columns]
        widths = [max(text.cell_len for text in column) for column in drawn]
        bar = (" \u2502 " if self.screen.has_unicode else " | ", "dim")
        if rows and indent + sum(widths) + 3 <= self.width:
            for left, right in zip(*drawn, strict=True):
                padding = " " * (widths[0] - left.cell_len)
                self._lines.append(Text.assemble(" " * indent, left, padding, bar, right).rstrip())
            return
        for heading, *texts in drawn:
            margin = " " * max(min(indent, self.width - max(widths) - 2), 0)
            self._lines.append(Text.assemble(margin, heading))
            gutter = Text.assemble(margin, (bar[0][1:], "dim"))
            self._lines += [(gutter + text).rstrip() for text in texts if text.plain.strip()]

    def text(self) -> str:
        return "".join(f"{self.screen.draw(line)}\n" for line in self._lines)

    def show(self, stream: TextIO | None = None) -> None:
        """Print the lines, and begin again with none."""
        print(self.text(), end="", file=stream, flush=True)
        self._lines = []

    def show_by_screens(self) -> None:
        """At a terminal, wait for a key after each screenful. What was shown stays in view.

        A pager such as `less` would be one more thing to learn, and Windows has none like it.
        """
        if not has_terminal():
            self.show()
            return
        import shutil

        lines, size = self._lines, max(shutil.get_terminal_size().lines - 2, 4)
        for start in range(0, len(lines), size):
            if start and not _wants_more(100 * start // len(lines), self.width):
                return
            self._lines = lines[start : start + size]
            self.show()


def has_screen() -> bool:
    """Whether what is printed scrolls out of sight. A file or a notebook's cell keeps it all."""
    return sys.stdout.isatty() and not in_a_cell()


def has_terminal() -> bool:
    """Whether somebody can see a question, and answer it."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()) and not in_a_cell()


def _wants_more(percent: int, width: int) -> bool:
    import click

    prompt = f"-- {percent}% -- Space: more, q: stop"[: width - 1]
    print(prompt, end="", flush=True)
    try:
        return click.getchar().lower() not in ("q", "\x1b", "")
    except (KeyboardInterrupt, EOFError):
        return False
    finally:
        print("\r" + " " * len(prompt), end="\r", flush=True)


def _with_carets(cells: Sequence[Cell], rows: Sequence[Row]) -> Iterator[Text]:
    """A column's heading, and then its cells. A marked row has a second line in both columns."""
    yield Text(cells[0].text, "bold")
    for (text, start, end), row in zip(cells[1:], rows, strict=True):
        before, marked, after = map(printable, (text[:start], text[start:end], text[end:]))
        yield Text.assemble(before, (marked, "bold yellow"), after)
        if any(cell.end for cell in row):
            carets = "^" * max(cell_len(marked), end > 0)
            yield Text.assemble(" " * cell_len(before), (carets, "bold yellow"))


def _clean(text: str) -> str:
    return printable(text).expandtabs(4)


def _wrap(text: str, width: int) -> list[str]:
    """Break at spaces. A line that is indented, such as quoted code, keeps its indent."""
    width = max(width, 4)
    rows = []
    for paragraph in _clean(text).split("\n"):
        words = paragraph.lstrip(" ")
        row = margin = " " * min(len(paragraph) - len(words), width // 2)
        for word in re.findall(r"[^ ]+ *", words):
            if row != margin and cell_len(row + word.rstrip(" ")) > width:
                rows.append(row.rstrip(" "))
                row = margin
            row += word
            if cell_len(row.rstrip(" ")) > width:
                *full, row = chop_cells(row.rstrip(" "), width)
                rows += full
                row += " "
        rows.append(row.rstrip(" "))
    return rows
