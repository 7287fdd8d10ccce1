"""A student's step, kept at hand in a confined child for a game or a simulation to question."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from labs import steps
from labs.checking.languages import PYTHON
from labs.checking.mistakes import Failed
from labs.checking.program import CHECK_SECONDS, Function, Program
from labs.checking.results import Finding
from labs.checking.running.python.program import PythonProgram
from labs.checking.values.display import shown
from labs.errors import InputError
from labs.reporting.summary import plain_excerpt
from labs.text import printable
from labs.workspace.folder import Work
from labs.workspace.programs import sources_of


class StudentCode:
    """Made by `opened`. Whatever goes wrong in the student's code becomes an `InputError`."""

    def __init__(self, work: Work) -> None:
        # Read now, so that saving a half-made edit does not end a game.
        self.step, self.sources = work.course.step(work.step), sources_of(work)
        self.name = work.path.name
        self._program: Program | None = None
        self._started = 0.0

    @property
    def program(self) -> Program:
        """A program has only a check's time to live, and a game lasts longer, so it is renewed."""
        if self._program is None or time.monotonic() - self._started > CHECK_SECONDS / 3:
            self.close()
            given = self.step.given(PYTHON)
            self._program = PythonProgram(self.sources, given, self.step.functions)
            self._started = time.monotonic()
            self._program.prepare()
        return self._program

    def call(self, function: Function, cases: Sequence[Sequence[object]]) -> list[object]:
        with self.explaining():
            trial = self.step.trial(self.program, steps.DEFAULT_SEED)
            return [call.value for call in trial.call(function, cases)]

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except Failed as failed:
            raise self.broken(failed.finding) from None

    def broken(self, finding: Finding) -> InputError:
        heading = finding.title + (f" ({finding.where})" if finding.where else "")
        excerpt = plain_excerpt(finding, margin="    ")
        return self._error("\n".join([f"{heading}.", *excerpt, finding.message]))

    def unusable(self, asked: str, got: object, wanted: str) -> InputError:
        return self._error(f"{asked} returned {shown(got)}, but the table needs {wanted}.")

    def close(self) -> None:
        if self._program:
            self._program.close()
        self._program = None

    def _error(self, problem: str) -> InputError:
        lines = [f"Play cannot go on with {self.name}.", *problem.split("\n")]
        lines.append(f"Mend it with the help of: labs {self.step.name}")
        return InputError("\n".join(map(printable, lines)))


@contextmanager
def opened(work: Work) -> Iterator[StudentCode]:
    if work.language is not PYTHON:
        raise InputError(f"{work.path.name} cannot be used: {work.step} is written in Python.")
    with closing(StudentCode(work)) as code:
        yield code
