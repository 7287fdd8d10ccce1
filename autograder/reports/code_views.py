"""A program as a page shows it: each file, with the findings' lines and the markers' comments."""

import re
from typing import NamedTuple

from markupsafe import Markup

from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import CodeLine, Mark
from autograder.grading.results import Row
from autograder.reports.listings import coloured_lines, language_name, shown_text, stored_listings
from labs.checking.results import Report
from labs.reporting.html import report_html
from labs.text import decode


class LineComment(NamedTuple):
    mark: Mark
    line: CodeLine  # as it was when the comment was made
    number: int | None  # where that line is now, if it is still there

    @property
    def author(self) -> str:
        return self.line.marker or self.mark.marker

    @property
    def where(self) -> str:
        line = f"line {self.number}" if self.number else f"on the earlier line `{self.line.text}`"
        return f"{self.line.file}, {line}"


class Listing(NamedTuple):
    name: str
    lines: Markup
    is_marked: bool  # whether a finding or a comment is on one of its lines


def lines_of(book: Gradebook, row: Row, step: str, file: str) -> list[str]:
    program = row.record.programs.get(step)
    if program is None or file not in program.files:
        return []
    text = shown_text(decode(book.file(program.files[file])))
    return [line.strip() for line in text.split("\n")]


def line_comments(book: Gradebook, row: Row, step: str) -> list[LineComment]:
    """In work that was handed in anew, a comment follows its line, if just one has that text."""
    comments = []
    for mark in (each for each in row.line_comments if each.item == step):
        line = CodeLine.of(mark)
        lines = enumerate(lines_of(book, row, step, line.file), start=1)
        same = [number for number, text in lines if text == line.text]
        number = line.number if line.number in same else same[0] if len(same) == 1 else None
        comments.append(LineComment(mark, line, number))
    return sorted(comments, key=lambda each: (each.line.file, each.number or 0))


def checked_program(
    book: Gradebook, row: Row, step: str, with_authors: bool = False
) -> tuple[Markup, list[Listing]]:
    """The checker's report, and the files."""
    report = book.report(row.record.programs[step].result)
    pointed_at, comments = _finding_lines(report), line_comments(book, row, step)
    views = []
    for name, html in stored_listings(book, row.record.programs[step].files).items():
        lines = [line.removesuffix("</li>") for line in html.split("<li>")[1:]]
        here = {number for file, number in pointed_at if file == name}
        theirs = [each for each in comments if each.line.file == name and each.number]
        for each in theirs:
            author = Markup("<b>{}:</b> ").format(each.author) if with_authors else ""
            note = Markup('<p class="line-comment">{}{}</p>').format(author, each.mark.comment)
            lines[(each.number or 0) - 1] += str(note)
        views.append(Listing(name, _items(lines, here), bool(here or theirs)))
    return Markup(report_html(report, with_style=False, unfold=True)), views


def listing_of(name: str, text: str, pointed_at: set[tuple[str, int]]) -> Listing:
    """Of a file that is not in the gradebook."""
    here = {number for file, number in pointed_at if file == name}
    language = None if name.endswith(".txt") else language_name(name)
    return Listing(name, _items(coloured_lines(text.encode(), language), here), bool(here))


def _items(lines: list[str], marked: set[int]) -> Markup:
    starts = ('<li class="here">' if at in marked else "<li>" for at in range(1, len(lines) + 1))
    return Markup("".join(f"{start}{line}</li>" for start, line in zip(starts, lines, strict=True)))


def _finding_lines(report: Report) -> set[tuple[str, int]]:
    """A report stored by the first release names a line only in `where`."""
    places = (re.fullmatch(r"(.+), line ([0-9]+)", finding.where) for finding in report.findings)
    named = {(each.file, each.line) for finding in report.findings for each in finding.lines}
    return named | {(place[1], int(place[2])) for place in places if place}
