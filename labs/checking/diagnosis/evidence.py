"""What a failed check has seen: enough to play its failure again, beside runs that went well."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from labs.checking.games.transcript import Transcript
from labs.checking.mistakes import Finding
from labs.checking.plans import Plan
from labs.checking.program import Function, Program

TOO_LONG = "too long"  # the fault of a case that was stopped, since it went on for so many lines


class Standing(NamedTuple):
    """How one game or case went."""

    fault: str = ""  # the name of its first mistake
    history: tuple[object, ...] = ()  # what happened in a game before that


Judge = Callable[[Program, Sequence[Any]], list[Standing]]  # of an edited program, on some cases


class GameEvidence(NamedTuple):
    game: Transcript | None  # the one that the report shows; None if only many together fail
    marks: Mapping[int, str]  # its lines of output, and the note on each
    failing: Sequence[Plan]  # games with the same mistake
    passing: Sequence[Plan]  # games with none
    unfinished: bool = False  # the output lacks something after its last mark
    title: str = ""  # of its trace, if it is no game
    judge: Judge | None = None

    @property
    def shown(self) -> Sequence[Plan]:
        return [self.game.run.plan] if self.game else []


class CallEvidence(NamedTuple):
    function: Function | None  # None if the cases are snippets of Python
    plan: Plan
    failing: Sequence[Any]  # lists of arguments, or snippets; the report shows the first
    passing: Sequence[Any]
    asked: str = ""  # the first failing snippet, as a student would write it
    judge: Judge | None = None

    @property
    def shown(self) -> Sequence[Any]:
        return self.failing[:1]


Evidence = GameEvidence | CallEvidence


class Diagnosis(NamedTuple):
    """A finding while its cause and its lines are looked for. A report keeps only the finding."""

    finding: Finding
    evidence: Evidence | None
