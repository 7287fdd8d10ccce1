"""A student's program, whatever its language: what it can be asked, and what comes back."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from labs.checking.mistakes import Finding
from labs.checking.plans import Plan
from labs.checking.sources import Sources
from labs.errors import AuthorsError, GraderError
from labs.text import decode

if TYPE_CHECKING:
    from labs.checking.diagnosis.bugs import LikelyBug
    from labs.checking.diagnosis.edits import Edit

RUN_SECONDS = 1.0  # of processor time, for one run or one call
CHECK_SECONDS = 30.0  # for all of a program's runs together
OUTPUT_BYTES = 128 * 1024  # for one run or one call
WATCHED_RUNS = 40  # watching doubles the cost of a run
WATCHED_CALLS = 1000  # the most that are recorded in one run, as in cpp/runtime/calls.cpp
PAUSES = 500  # empty lines typed in one run or one call
WRITTEN_FILES = 20  # the most that are read back after a run, each cut at `OUTPUT_BYTES`
TRACED_LINES = 4000  # for all the runs or calls that are traced together


class Function(NamedTuple):
    """A function that a step asks for. The types are C++'s, for its prototype."""

    name: str
    parameters: tuple[str, ...] = ()
    parameter_types: tuple[str, ...] = ()
    return_type: str = ""
    job: str = ""  # a sentence for a student whose program has nothing like it

    @property
    def spellings(self) -> tuple[str, str]:
        return self.name, camel_case(self.name)


class Ending(NamedTuple):
    """Why a run did not reach its own end.

    "asked": it wanted more answers than were planned. "killed": it took the child with it.
    """

    kind: Literal["crash", "time", "memory", "output", "asked", "killed"]
    finding: Finding


class Run(NamedTuple):
    """What one run of the whole program did."""

    plan: Plan
    pieces: Sequence[str]  # its output, cut at each question (answered or not) after the prompt
    start: str = ""  # the seeds that it gave its generators, in any form that tells them apart
    reseeds: int = 0  # how often it seeded again after drawing from a generator it had seeded
    calls: int | None = None  # of the watched function; None when not watched or not known
    returned: Sequence[object] | None = None  # by those calls, where the language can tell
    ending: Ending | None = None
    # These two are known only where the plan has an invocation.
    status: int = 0  # that it exited with
    files: Mapping[str, str | None] = {}  # that it made or changed, by path; None if it removed one


class Raised(NamedTuple):
    """An exception that ended one call."""

    kinds: tuple[str, ...]  # the names of its class and of each base, nearest first
    text: str = ""
    is_meant: bool = False  # it came from a `raise` or an `assert` in the program


class Call(NamedTuple):
    value: object  # as values/codec.py unpacks it: plain data, or an `Opaque`
    output: str
    raised: Raised | None = None
    arguments: Sequence[object] | None = None  # as it left them, if it changed any


class Calls(NamedTuple):
    """Calls made in turn. After an `ending` the rest are not made, so `results` is short."""

    results: list[Call]
    reseeds: int = 0
    ending: Ending | None = None
    began: bool = True  # False if the program stopped before it had defined the function


class LineEvent(NamedTuple):
    """One line of the student's, as it ran. A line that calls a function moves again after it."""

    file: str
    line: int
    depth: int  # how many calls deep
    printed: str = ""  # a question ends with a newline, as if its answer had been typed
    changed: tuple[tuple[str, str], ...] = ()  # variables and their new values, where asked for
    returned: str = ""  # likewise


class Execution(NamedTuple):
    """The way that one run or call took through the program."""

    line_events: Sequence[LineEvent]
    is_cut: bool = False  # it went on further than it was followed


class CannotSend(AuthorsError):
    """A check's case holds something that cannot reach the program, or come back from it."""

    def __init__(self, name: str, case: Sequence[object], why: object) -> None:
        from labs.checking.values.display import call_text

        super().__init__(f"The checks cannot try {call_text(name, case)}: {why}.")


class BadReply(Exception):
    """The child sent something that our runtime never sends."""


class Program(ABC):
    """Runs one student's file in a confined child. A mistake that stops it all raises `Failed`."""

    most_lines = 0  # if set, a Python run is stopped after so many, which is quicker than a hang

    def __init__(
        self, own: Sources, given: Mapping[str, bytes], functions: Sequence[Function]
    ) -> None:
        """`given` are the course's own files, by path; `functions` are all that may be called."""
        self.own, self.given, self.functions = own.without(given), given, functions
        self.name, self.language = own.name, own.language
        self.function_names = {name for function in functions for name in function.spellings}
        self.notes: list[str] = []  # warnings for the report

    @property
    def given_sources(self) -> dict[str, str]:
        """The given files that the program can import or include."""
        return {
            name: decode(data)
            for name, data in self.given.items()
            if name.endswith(self.language.suffixes) and name != self.name
        }

    @abstractmethod
    def prepare(self) -> None:
        """Read and compile the source. Called once, before anything else."""

    @abstractmethod
    def play(self, plans: Sequence[Plan], watch: Function | None = None) -> Iterator[Run]:
        """Run the whole program afresh for each plan. The caller may stop reading at any run.

        Calls of `watch` are recorded in at least the first `WATCHED_RUNS` runs.
        """

    @abstractmethod
    def call(
        self,
        function: Function,
        arguments: Sequence[Sequence[object]],
        plan: Plan,
        *,
        catches: bool = False,
    ) -> Calls:
        """Call a function on each list of arguments in turn, all within one run.

        `plan.answers` serve any code that must run first; the calls get pauses. A call that
        ends by `exit()` counts as returning None. A missing function raises `Failed`,
        and arguments that cannot reach it raise `CannotSend`. With `catches`, a Python
        exception ends only its own call, and changed arguments are sent back.
        """

    def forgive_hangs(self) -> None:  # noqa: B027
        """After a few hangs no more calls are made. This starts that count again."""

    def require_possible(self, function: Function, case: Sequence[object], answer: object) -> None:  # noqa: B027
        """Raise `CannotSend` if no function in this language could be seen to give this answer."""

    def evaluate(self, snippets: Sequence[str], plan: Plan, *, catches: bool = False) -> Calls:
        """Run each snippet of Python among the program's names; its last line gives the value."""
        raise GraderError("This step can only be written in Python.")

    @abstractmethod
    def trace_runs(self, plans: Sequence[Plan], *, variables: bool = False) -> list[Execution]:
        """Follow runs line by line. There are fewer executions than plans if one is cut or lost."""

    @abstractmethod
    def trace_calls(
        self,
        function: Function | None,
        cases: Sequence[Any],
        plan: Plan,
        *,
        variables: bool = False,
    ) -> list[Execution]:
        """Likewise for what `call` does, or with no function for what `evaluate` does."""

    def lint(self) -> "list[LikelyBug]":
        """Bugs seen in the source, likeliest first. They explain a failure, and never make one."""
        return []

    def prepare_edits(self, edits: "Sequence[Edit]") -> "Iterator[Edit]":
        """Those that can be tried, in turn."""
        return iter(edits)

    def edited(self, edit: "Edit") -> "AbstractContextManager[Program | None]":
        """The program with this edit made, for a while. None, if it would not compile."""
        return nullcontext()

    @property
    def is_worn_out(self) -> bool:
        """Edited programs have hung so often that no more are worth waiting for."""
        return False

    def unreached(self) -> Finding | None:
        """For a program that did nothing: the code that it never starts, if that is why."""
        return None

    @abstractmethod
    def close(self) -> None:
        """End the child and remove its files."""


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)
