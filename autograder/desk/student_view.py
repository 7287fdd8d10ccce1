"""One student's work, as the page on which it is marked shows it."""

import html
import re
from datetime import datetime
from urllib.parse import urlencode

from markupsafe import Markup

from autograder.desk.index import ClassIndex
from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import Doubt, DoubtKind
from autograder.grading.attention import BY_HAND, IN_DOUBT, TO_MARK, notes_on
from autograder.grading.results import named_mistakes
from autograder.policy.lateness import local_time
from autograder.reports.code_views import LineComment, Listing, checked_program, line_comments
from autograder.reports.paths import safe_suffix
from autograder.reports.prelab_views import Part, prelab_parts, suffix_of
from autograder.roster.students import Student
from labs.errors import InputError
from labs.workspace.ipynb import PICTURE_TYPES

_MEDIA_TYPES = {suffix: media for media, suffix in PICTURE_TYPES.items()} | {".jpeg": "image/jpeg"}
# For the doubts whose own texts name files or ids.
_NAMELESS_DOUBTS: dict[DoubtKind, str] = {
    "versions": "There is more than one version of the work.",
    "earlier attempt": "An earlier attempt earns more than the latest.",
    "unplaced": "The work may be in a file with another name.",
    "marked twice": "It was marked under two ids, and both sets of marks now count.",
}


class StudentView:
    def __init__(
        self, book: Gradebook, index: ClassIndex, handle: str, item: str, hides_names: bool
    ) -> None:
        self._book, self._item, self._hides_names = book, item, hides_names
        self.handle, self.place = handle, index.place_of(handle)
        self.row = index.rows[self.place]

    def is_pdf(self, number: int) -> bool:
        return suffix_of(self.row.record.prelabs[number].name) == ".pdf"

    def notes(self) -> list[str]:
        """Some name files or classmates, so with names hidden there are only their topics."""
        elsewhere = (TO_MARK, BY_HAND, *[IN_DOUBT] * bool(self.row.grade.doubts))
        notes = (it for it in notes_on(self._book, self.row) if it[0] not in elsewhere)
        return list(
            dict.fromkeys(topic if self._hides_names else text or topic for topic, text in notes)
        )

    def doubt_text(self, doubt: Doubt) -> str:
        return _NAMELESS_DOUBTS.get(doubt.kind, doubt.text) if self._hides_names else doubt.text

    def granted(self, item: str, kind: str) -> str:
        """The extension or the excusal that was given at the desk."""
        mark = self.row.latest((item, kind, ""))
        return mark.comment if mark else ""

    def extension(self, item: str) -> str:
        """As a datetime-local field wants it."""
        due = self.granted(item, "extension")
        return (
            due
            and f"{local_time(datetime.fromisoformat(due), self.row.terms.policy):%Y-%m-%dT%H:%M}"
        )

    def steps(self) -> list[str]:
        """Those whose programs the page shows. An item such as style is about them all."""
        item, programs = self._item, self.row.record.programs
        if item in self.row.terms.policy.by_hand:
            return [step for step in self.row.terms.points if step in programs]
        return [item] if item in programs else []

    def checked(self, step: str) -> tuple[Markup, list[Listing]]:
        return checked_program(self._book, self.row, step, with_authors=True)

    def mistake_titles(self, step: str) -> list[str]:
        return list(named_mistakes(self._book, self.row.record, step).values())

    def line_comments(self, step: str) -> list[LineComment]:
        return line_comments(self._book, self.row, step)

    def masked(self, page: str) -> Markup:
        """Work, with its author's name and ids taken out if names are hidden."""
        return Markup(_without_names(page, self.row.student) if self._hides_names else page)

    def prelab_parts(self, number: int) -> list[Part]:
        prelab = self.row.record.prelabs[number]
        return prelab_parts(prelab.name, self._book.file(prelab.file))

    def prelab_link(self, number: int, part: int | None = None) -> str:
        query = {"student": self.handle, "file": self.row.record.prelabs[number].file}
        return f"prelab?{urlencode(query if part is None else query | {'part': part})}"

    def prelab_file(self, file: str, number: int | None) -> tuple[str, str, bytes]:
        """The name, media type and bytes of a pre-lab, or of one picture in it."""
        for prelab in self.row.record.prelabs:
            if prelab.file != file:
                continue
            data = self._book.file(prelab.file)
            if number is None:
                return f"prelab{safe_suffix(prelab.name)}", "application/octet-stream", data
            for part in prelab_parts(prelab.name, data)[number : number + 1]:
                if part.suffix:
                    return f"prelab{part.suffix}", _MEDIA_TYPES[part.suffix], part.picture
        raise InputError("That file is not in the work as it now stands.")


def _without_names(page: str, student: Student) -> str:
    """Whole names and long ids only: Max is a name, but `max` is also code."""
    words = re.findall(r"[^\s,]+", student.name)
    names = [words[at:] + words[:at] for at in range(len(words))] if len(words) > 1 else []
    names += [[each] for each in (student.id, *student.other_ids) if len(each) > 3]
    spellings = sorted((r"[\s,_.]*".join(map(re.escape, each)) for each in names), key=len)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(spellings[::-1])})(?!\w)", re.IGNORECASE)

    def masked(text: re.Match[str]) -> str:
        return html.escape(pattern.sub("[name]", html.unescape(text[0])))

    return re.sub(r"(?:^|(?<=>))[^<]+", masked, page) if names else page
