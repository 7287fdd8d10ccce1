"""What a marker can change, and how it is undone.

Each change says what a thing is to be, never how to move it, so one that is sent twice over a bad
connection is made once. Each also says what its page showed, and is refused if that is out of date.
"""

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import NamedTuple

from autograder.desk import matching
from autograder.desk.conflicts import OutOfDate, is_in_force, marks_since, news_text
from autograder.desk.request import Request
from autograder.gradebook.records import TOTAL, CodeLine, Mark, RubricEntry
from autograder.grading.results import Row
from autograder.grading.rubric import COUNTS_UP, Rubric
from autograder.policy.lateness import local_time
from autograder.reports.code_views import line_comments, lines_of
from autograder.sheets.reading import read_number
from autograder.sheets.writing import number_text
from labs.course.course import PRELAB
from labs.errors import InputError


class Saved(NamedTuple):
    marks: list[int]  # their numbers in the histories, by which they can be undone
    entries: list[int]


class Change:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._book, self._index, self._marker = request.book, request.index, request.marker

    def make(self) -> Saved:
        actions: dict[str, Callable[[], None]] = {
            "give": self._give,
            "score": self._score,
            "comment": self._comment,
            "line": self._line_comment,
            "extension": self._extension,
            "excuse": self._excuse,
            "match": lambda: matching.match(self._request),
            "add-entry": self._add_entry,
            "edit-entry": self._edit_entry,
            "remove-entry": self._remove_entry,
            "count-up": self._count_up,
            "undo": self._undo,
        }
        if self._request.text("action") not in actions:
            raise InputError("The desk does not know that change. Reload the page.")
        versions = len(self._book.rubric())
        actions[self._request.text("action")]()
        marks = self._book.marks_after(self._index.last_number)
        entries = self._book.rubric()[versions:]
        if not (marks or entries) and self._request.text("student"):  # perhaps the answer was lost
            unseen = marks_since(
                self._request.row, self._request.number("seen"), {self._request.item, TOTAL}
            )
            marks = [each for each in unseen if each.marker == self._marker.name]
        return Saved([each.number for each in marks], [each.number for each in entries])

    # One student's marks

    def _give(self) -> None:
        entry, row = self._request.entry, self._request.row
        if entry.is_removed:
            raise OutOfDate(f"{entry.marker} has taken that entry out of the rubric.")
        if (entry in row.rubric) != (is_given := bool(self._request.text("on"))):
            self._save(row, self._marker.rubric(row, entry, is_given))

    def _score(self) -> None:
        row, points = self._request.row, self._request.text("points")
        item = self._marker.item(self._request.text("of") or self._request.item)
        if points:
            self._save(row, self._marker.score(row, item, points, None))
        elif item in row.marks:
            self._save(row, *self._marker.clear(row, item, ""))

    def _comment(self) -> None:
        row, item = self._request.row, self._request.item
        if item in row.marks and not row.marks[item].comment:
            row = row._replace(marks={})  # kept apart from the score, it outlasts clearing that
        self._save(row, self._marker.comment(row, item, self._request.text("text")))

    def _line_comment(self) -> None:
        row, (step, _, file) = self._request.row, self._request.text("file").partition("/")
        lines, number = lines_of(self._book, row, step, file), self._request.number("line")
        comments = line_comments(self._book, row, step)
        if label := self._request.text("label"):
            found = [each.line for each in comments if each.mark.label == label]
        elif 1 <= number <= len(lines):
            found = [it.line for it in comments if (it.line.file, it.number) == (file, number)]
            found.append(CodeLine(file, number, lines[number - 1]))
        else:
            raise InputError(f"Choose a line of {file} from 1 to {len(lines)}.")
        if found:
            self._save(
                row, self._marker.line_comment(row, step, found[0], self._request.text("text"))
            )

    def _extension(self) -> None:
        row, text = self._request.row, self._request.text("due")
        try:
            due = local_time(datetime.fromisoformat(text), self._index.policy) if text else None
            if due and not 1970 < due.year < 3000:
                raise ValueError
        except (ValueError, OverflowError):
            raise InputError(f"{text!r} is not a time such as 2030-03-08 23:59.") from None
        item = PRELAB if self._request.text("of") == PRELAB else TOTAL
        # The page asks for a minute, and all of that minute is in time.
        self._save(row, self._marker.extension(row, item, due and due.replace(second=59)))

    def _excuse(self) -> None:
        row = self._request.row
        self._save(row, self._marker.excusal(row, bool(self._request.text("on"))))

    def _save(self, row: Row, *marks: Mark) -> None:
        if not (news := [mark for mark in marks if not is_in_force(mark, row)]):
            return
        if self._request.text("work") != row.record.work_digest(self._request.item):
            raise OutOfDate("A regrade has brought other work. It is shown now: look again.")
        items = {self._request.item, *(mark.item for mark in news)}
        if unseen := marks_since(row, self._request.number("seen"), items):
            raise OutOfDate(f"{news_text(unseen[-1])} Your change was not made. Look again.")
        self._book.add_marks([*news, *self._for_teammates(row, news)])

    def _for_teammates(self, row: Row, marks: list[Mark]) -> Iterator[Mark]:
        """The same marks on the same work, but never over one that a member has alone."""
        if not self._request.text("team"):
            return
        place = self._index.place_of(self._request.text("student"))
        for mate in self._index.teammates(place, self._request.item):
            for mark in marks:
                is_on_the_work = mark.item in self._index.items and mark.kind != "extension"
                before = row.latest(mark.slot) or mark._replace(points=None, comment="")
                if is_on_the_work and is_in_force(before, mate):
                    yield mark._replace(student_id=mate.student.keys[0])

    # The rubric

    def _add_entry(self) -> None:
        """On a student's page, they are given it too."""
        item, mistake = self._request.item, self._request.text("mistake")
        if mistake and not self._index.filed("mistake", item, mistake):
            raise OutOfDate("Nobody has that mistake any more.")
        entries = self._index.rubric.entries(item, with_removed=True)
        entry = self._reworded(RubricEntry(item, str(len(entries) + 1), "", 0, mistake))
        if twin := next((it for it in entries if _wording(it) == _wording(entry)), None):
            entry = twin
        elif rivals := [
            it for it in entries if mistake and it.mistake == mistake and not it.is_removed
        ]:
            raise OutOfDate(f"{rivals[0].marker} has just written to them. Yours was not saved.")
        else:
            self._book.add_to_rubric(entry)
        if self._request.text("student") and entry not in (row := self._request.row).rubric:
            self._save(row, self._marker.rubric(row, entry, True))

    def _edit_entry(self) -> None:
        self._replace_entry(self._reworded(self._request.entry._replace(is_removed=False)))

    def _remove_entry(self) -> None:
        self._replace_entry(self._marker.signed(self._request.entry._replace(is_removed=True)))

    def _count_up(self) -> None:
        item, is_on = self._request.item, bool(self._request.text("on"))
        if item not in self._index.by_hand:
            raise InputError("A step's score always starts from the checker's.")
        if is_on != (item in self._index.rubric.counting_up):
            switch = RubricEntry(item, COUNTS_UP, "Count up from 0", 0, is_removed=not is_on)
            self._book.add_to_rubric(self._marker.signed(switch))

    def _replace_entry(self, entry: RubricEntry) -> None:
        old = self._request.entry
        if _wording(old) == _wording(entry):
            return
        if old.number != self._request.number("version"):
            raise OutOfDate(f"{old.marker} has just changed that entry. Yours was not saved.")
        self._book.add_to_rubric(entry)

    def _reworded(self, entry: RubricEntry) -> RubricEntry:
        """Points with no sign go the way in which the item is counted."""
        text, written = (
            self._request.text("text"),
            self._request.text("points").replace("\u2212", "-"),
        )
        points, most = read_number(written.lstrip("+") or "0"), self._marker.most[entry.item]
        if points is None or abs(points) > most:
            raise InputError(f"{written!r} is not a number of points up to {number_text(most)}.")
        if not text:
            raise InputError("An entry needs its words, which the student will see.")
        if written[:1] not in "+-" and entry.item not in self._index.rubric.counting_up:
            points = -points
        points = round(points, 2) or 0.0  # never minus zero
        return self._marker.signed(entry._replace(text=text, points=points))

    # Undoing

    def _undo(self) -> None:
        """What was there before is written again, so the history keeps both."""
        marks = [self._book.mark(number) for number in self._request.numbers("marks")]
        for mark in marks:
            self._undo_mark(mark)
        for number in self._request.numbers("entries"):
            self._undo_entry(number, {mark and self._index.owner_of(mark) for mark in marks})

    def _undo_mark(self, mark: Mark | None) -> None:
        place = mark and self._index.owner_of(mark)
        if mark is None or place is None:
            raise InputError("That mark belongs to nobody in the class as it now stands.")
        row = self._index.rows[place]
        versions = [each for each in row.history if each.slot == mark.slot]
        earlier = [each for each in versions if each.number < mark.number]
        restored = earlier[-1] if earlier else mark._replace(points=None, comment="")
        if is_in_force(restored, row):
            return
        if not is_in_force(mark, row):
            raise OutOfDate(f"{news_text(versions[-1])} So it was not undone.")
        if mark.kind == "match":
            matching.check_undoing(self._index, restored)
        self._book.add_marks([self._marker.signed(restored)])

    def _undo_entry(self, number: int, undone_for: set[int | None]) -> None:
        history = self._book.rubric()
        entry = next((each for each in history if each.number == number), None)
        if entry is None:
            raise InputError("The rubric has no such change.")
        before = Rubric((it for it in history if it.number < number), self._marker.most)
        restored = before.entry(*entry.slot) or entry._replace(is_removed=True)
        now = self._index.rubric.entry(*entry.slot) or entry
        if _wording(now) == _wording(restored):
            return
        if _wording(now) != _wording(entry):
            raise OutOfDate(f"{now.marker} has changed that entry since, so it was not undone.")
        holders = self._index.filed("entry", *entry.slot) - undone_for
        if restored.is_removed and holders and not entry.mistake:
            raise OutOfDate("Other students have that entry now. Edit the rubric to remove it.")
        self._book.add_to_rubric(self._marker.signed(restored))


def _wording(entry: RubricEntry) -> tuple[object, ...]:
    return entry.text, entry.points, entry.mistake, entry.is_removed
