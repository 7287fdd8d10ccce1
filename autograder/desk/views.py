"""The desk's pages, as one marker sees them. The templates call these methods as they go."""

import heapq
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment

from autograder.desk import matching
from autograder.desk.conflicts import mark_conflict_text, marks_since
from autograder.desk.index import ANY_ITEM, ClassIndex, marks_on, why_nothing_to_mark
from autograder.desk.queues import Queue
from autograder.desk.staff import Staff
from autograder.desk.student_marks import why_hidden
from autograder.desk.student_view import StudentView
from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import Mark, RubricEntry
from autograder.grading.mark_texts import mark_detail, mark_text
from autograder.grading.marking import Marker
from autograder.policy.lateness import local_time
from autograder.reports.templating import environment, with_folder
from labs.course.course import PRELAB

_KEYS = "1234567890"
_HISTORY_PAGE, _MOST_REUSED = 200, 100


class Tab(NamedTuple):
    page: str
    address: str
    words: str
    badge: Callable[[], int] = int  # how many things there want attention


class HistoryLine(NamedTuple):
    mark: Mark
    place: int | None  # None if the student has left the class
    can_undo: bool


class Views:
    def __init__(
        self,
        book: Gradebook,
        index: ClassIndex,
        staff: Staff,
        marker: str,
        query: Mapping[str, str],
        output_problem: str,
        tabs: Sequence[Tab],
    ) -> None:
        self.book, self.index, self.staff, self.marker = book, index, staff, marker
        self.query, self.output_problem, self.tabs = query, output_problem, tabs
        self.hides_names = staff.hides_names(book, marker)
        self.queue = Queue(index, query, is_shuffled=self.hides_names)
        self.most = Marker(index.results).most

    @cached_property
    def student(self) -> StudentView:
        handle = self.query.get("student", "")
        return StudentView(self.book, self.index, handle, self.queue.item, self.hides_names)

    def render(self, page: str, source: Environment | None = None, **values: object) -> str:
        handle = self.query.get("student", "") if page == "mark" else ""
        self.staff.note_open(self.marker, self.queue.item, handle)
        template = (source or templates()).get_template(f"{page}.html")
        return template.render(
            values,
            desk=self,
            here=page,
            title=self.index.policy.title,
            index=self.index,
            queue=self.queue,
            item=self.queue.item,
            matching=matching,
            mark_text=mark_text,
            marks_on=marks_on,
            why_hidden=why_hidden,
            why_nothing_to_mark=why_nothing_to_mark,
        )

    def destination(self) -> str:
        """Where `to=next`, `previous` or `unmarked` leads. The queue's own page is past its end."""
        queue, to = self.queue, self.query.get("to")
        start = self.student.place if "student" in self.query else None
        if start is not None and to in ("next", "previous"):
            place = queue.neighbour(start, is_forward=to == "next")
        else:
            taken = self.staff.others_at(self.marker, queue.item).values()
            place = queue.next_unmarked(start, taken)
        if place is None:
            return queue.link("./", ended="1")
        # At once, so that the next marker to ask is sent to someone else.
        self.staff.note_open(self.marker, queue.item, self.index.handles[place])
        return self.link_to(place)

    def news(self) -> str:
        """What a student's page should say, now that it has been open for a while."""
        item, seen = self.queue.item, self._number("seen")
        self.staff.note_open(self.marker, item, self.student.handle)
        if self.query.get("work") != self.student.row.record.work_digest(item):
            return "A regrade has brought other work. Reload the page to see it."
        if unseen := marks_since(self.student.row, seen, {item}):
            return f"{mark_conflict_text(unseen[-1])} Reload the page to see it."
        last = self._number("rubric")
        if edits := [it for it in self.book.rubric() if it.number > last and it.item == item]:
            return f"{edits[-1].marker} has changed the rubric. Reload the page to see it."
        return self.also_open_text()

    def also_open_text(self) -> str:
        others, handle = self.staff.others_at(self.marker, self.queue.item), self.student.handle
        names = [name for name, theirs in others.items() if theirs == handle]
        return f"Also open at the desk of {' and '.join(names)}." if names else ""

    # Words

    def label(self, item: str) -> str:
        return "Pre-lab" if item == PRELAB else item.replace("_", " ")

    def name(self, place: int) -> str:
        return self.index.name(self.index.rows[place], self.hides_names)

    def link_to(self, place: int) -> str:
        return self.queue.link("mark", student=self.index.handles[place])

    def time_text(self, time: str) -> str:
        return f"{local_time(datetime.fromisoformat(time), self.index.policy):%d %b, %H:%M %Z}"

    def mark_detail(self, mark: Mark) -> str:
        is_hidden = mark.kind == "match" and self.hides_names
        return "" if is_hidden else mark_detail(mark, self.index.policy.zone)

    # The rubric and the class

    def keyed_entries(self) -> list[tuple[str, RubricEntry]]:
        """Each entry with its number key. While there are keys to spare, a removed entry's key
        stays unused, so that a marker who has learnt the others is not caught out."""
        rubric, item = self.index.rubric, self.queue.item
        entries = [each for each in rubric.entries(item, with_removed=True) if not each.mistake]
        if len(entries) > len(_KEYS):
            entries = [each for each in entries if not each.is_removed]
        keyed = [(_KEYS[at : at + 1], it) for at, it in enumerate(entries) if not it.is_removed]
        return keyed + [("", each) for each in rubric.entries(item) if each.mistake]

    def in_doubt(self) -> set[int]:
        return self.index.places("doubt", ANY_ITEM)

    def reusable_comments(self) -> list[str]:
        used = self.index.values("line", ANY_ITEM)
        return heapq.nlargest(_MOST_REUSED, used, key=lambda text: len(used[text]))

    def sections(self) -> list[str]:
        return sorted(filter(None, self.index.values("section", ANY_ITEM)))

    def filters(self) -> list[tuple[str, str]]:
        """Each value that the queue's `only` can have, with its words."""
        index, item = self.index, self.queue.item
        sharers = self.staff.secrets if len(self.staff.secrets) > 1 else ()
        return [
            ("doubt", "In doubt"),
            *((f"share:{name}", f"The share of {name}") for name in sharers),
            *((f"by:{name}", f"Marked by {name}") for name in sorted(index.values("by", item))),
            *((f"entry:{it.label}", f"Given: {it.text}") for it in index.rubric.entries(item)),
            *(
                (f"mistake:{name}", f"Mistake: {index.mistake_titles.get(name, name)}")
                for name, _ in self.mistakes(item)
            ),
        ]

    def mistakes(self, step: str) -> list[tuple[str, int]]:
        """The commonest first. One that has a comment stays, even when nobody makes it now."""
        counts = {it.mistake: 0 for it in self.index.rubric.entries(step) if it.mistake}
        counts |= {name: len(made) for name, made in self.index.values("mistake", step).items()}
        return sorted(counts.items(), key=lambda each: (-each[1], each[0]))

    def history(self) -> Iterator[HistoryLine]:
        """A page of marks, the latest first."""
        last = self._number("until") or self.index.last_number
        marks = self.book.marks_after(last - _HISTORY_PAGE, until=last)
        return map(self.history_line, reversed(marks))

    def history_line(self, mark: Mark) -> HistoryLine:
        return HistoryLine(mark, self.index.owner_of(mark), self.index.is_latest(mark))

    def rubric_history(self) -> list[RubricEntry]:
        return self.book.rubric()[::-1]

    def _number(self, name: str) -> int:
        text = self.query.get(name, "")
        return int(text) if text.isdecimal() and len(text) < 12 else 0


def problem_page(problem: str) -> str:
    return templates().get_template("problem.html").render(title="Marking desk", problem=problem)


@cache
def templates() -> Environment:
    return with_folder(environment(), Path(__file__).with_name("templates"))
