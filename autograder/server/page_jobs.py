"""What the page's own Python would do, done in a worker. They all use the published course and
its open seed, so none can tell more than a student's own machine would."""

from collections.abc import Mapping
from concurrent.futures import Future
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from autograder.server.fair_queue import FOR_A_STUDENT, FairQueue
from autograder.server.questions import MOST_QUESTIONS, CheckOff, check_off
from labs import steps
from labs.browser.lab import Answer, Lab
from labs.checking.languages import LANGUAGES
from labs.checking.sources import Sources
from labs.course.course import PRELAB, Course
from labs.course.paths import is_safe_path
from labs.course.published import read_published
from labs.errors import InputError

TYPED_PRELAB = "prelab.txt"
_SUFFIXES = tuple(suffix for language in LANGUAGES.values() for suffix in language.suffixes)
_MOST_JOBS = 3  # of one student, who may have several tabs
_RUNS_TRIED = 3  # for one with enough to ask about


class Look(NamedTuple):
    """A marker's, at one step."""

    answer: Answer
    check_off: CheckOff | None


def file_names(course: Course) -> dict[str, str]:
    """Of each step's file, by its key in the saved work."""
    names = {name: course.file_in_page(name) for name in course.assigned()}
    return {f"step:{step}": name for step, name in (names | {PRELAB: TYPED_PRELAB}).items()}


def lab_folder(texts: Mapping[str, str], names: Mapping[str, str]) -> dict[str, str]:
    """Saved work, by the names of its files."""
    helpers = {
        key.removeprefix("helper:"): texts[key] for key in texts if key.startswith("helper:")
    }
    programs = {name: texts[key] for key, name in names.items() if key in texts}
    return {name: text for name, text in helpers.items() if is_code(name)} | programs


def is_code(name: str) -> bool:
    """Nothing else may be written where a worker will look: a course's checks run unconfined."""
    return is_safe_path(name) and name.endswith(_SUFFIXES) and not name.startswith(".")


def answer(course: Path, do: str, files: dict[str, str], details: dict[str, Any]) -> Answer:
    with TemporaryDirectory() as folder:
        return Lab(read_published(course), Path(folder, "work")).answer(do, files, details)


def look(course: Path, step: str, files: dict[str, str], seed: int) -> Look:
    checked, published = answer(course, "check", files, {"step": step}), read_published(course)
    sources = Sources(published.file_in_page(step), {n: text.encode() for n, text in files.items()})
    best = None
    for number in range(seed, seed + _RUNS_TRIED):
        try:
            which = {"case": number % 10 + 1} if published.step(step).suites else {"seed": number}
            found = check_off(steps.trace(step, sources, course=published, **which), number)
        except InputError:  # it does not run, or has no such case
            continue
        best = found if best is None or len(found.questions) > len(best.questions) else best
        if len(best.questions) >= MOST_QUESTIONS:
            break
    return Look(checked, best)


class Tickets:
    """A page asks after its job now and then, so that no thread of the server waits for one."""

    def __init__(self, queue: FairQueue, course: Path) -> None:
        self._queue, self._course, self._numbers = queue, course, count(1)
        self._jobs: dict[str, dict[int, Future[Answer]]] = {}

    def submit(self, student: str, do: str, files: dict[str, str], details: dict[str, Any]) -> int:
        own, ticket = self._jobs.setdefault(student, {}), next(self._numbers)
        call = partial(answer, self._course, do, files, details)
        own[ticket] = self._queue.submit(student, call, FOR_A_STUDENT)
        for old in [*own][:-_MOST_JOBS]:
            self.cancel(student, old)
        return ticket

    def cancel(self, student: str, ticket: int) -> None:
        if job := self._jobs.get(student, {}).pop(ticket, None):
            job.cancel()

    def news(self, student: str, ticket: int) -> dict[str, Any]:
        job = self._jobs.get(student, {}).get(ticket)
        if job is None:
            raise InputError("The server has let go of that. Press the button again.")
        if not job.done():
            return {"ahead": self._queue.ahead_of(job)}
        self.cancel(student, ticket)
        if job.exception():  # its words may name the server's folders
            raise InputError("The checker itself failed, and your work is safe. Try again.")
        return {"answer": job.result()}
