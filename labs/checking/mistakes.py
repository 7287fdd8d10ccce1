"""Named mistakes, each declared beside the code that detects it, and the findings made of them."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from labs.checking.traces import Trace

# Where the fault for a mistake usually lies. docs/authors.md says what each means.
Aim = Literal[
    "anywhere", "tests", "values", "stopping", "next", "words", "draws", "seeds", "calls", "memory",
    "files", "returns", "definition", "nothing",
]  # fmt: skip


class Line(NamedTuple):
    """A line of the student's output, and what to point out on it."""

    text: str
    note: str = ""


class Cell(NamedTuple):
    """A line of output. What lies from `start` to `end` is marked, even just past its end."""

    text: str
    start: int = 0
    end: int = 0


class Row(NamedTuple):
    expected: Cell
    actual: Cell


class SourceLine(NamedTuple):
    """A line of the student's source, and why to look at it."""

    file: str
    line: int
    text: str
    note: str = ""

    @classmethod
    def of(cls, sources: Mapping[str, str], file: str, line: int, note: str = "") -> "SourceLine":
        text = "".join(sources[file].split("\n")[max(line - 1, 0) : line])
        return cls(file, line, text.rstrip()[:200], note)


class Finding(NamedTuple):
    """One mistake, as the student reads it. All of its text is plain, never markup."""

    mistake: str  # a stable name, such as "endless-loop"
    title: str  # the same for every student who makes this mistake
    message: str
    excerpt: tuple[Line, ...] = ()
    where: str = ""  # such as "game.py, line 12"
    replay: str = ""  # a command; it never holds the seed of the whole check
    seed: int | None = None  # of the game that `replay` plays
    lines: tuple[SourceLine, ...] = ()  # at most three, where the mistake is likely to be
    trace: Trace | None = None  # the game or call that shows it
    origin: "Origin | None" = None  # kept only until the report is put in the course's words
    comparison: tuple[Row, ...] = ()  # of the model's output and the student's, side by side
    more: str = ""  # its cause, or else advice, to follow the message once that is worded


class Mistake:
    """A kind of error: its stable name, its title, and a message with `{blanks}` to fill.

    A blank that `finding` is not given is one of the course's, such as `{first_wins}`.
    A `symptom` says what went wrong but not why, so a bug seen in the source may explain it.
    `advice` follows the message, unless an experiment has found the cause. If it speaks of a
    loop, it is given only to a program that ran one.
    `points_at` is the kind of line to look for, when the failure is traced.
    A departure from the handout's names, phrases or questions has a `brief`: the line that lists
    it when the report tells of something else first.
    A bug that `keeps_name` is reported under the name of the failure that it explains.
    """

    def __init__(
        self,
        name: str,
        title: str,
        message: str,
        *,
        symptom: bool = False,
        advice: str = "",
        points_at: Aim = "anywhere",
        brief: str = "",
        keeps_name: bool = False,
    ) -> None:
        self.name, self.title, self.message = name, title, message
        self.symptom, self.points_at, self.brief = symptom, points_at, brief
        self.advice, self.keeps_name = advice, keeps_name

    def finding(
        self, *, excerpt: tuple[Line, ...] = (), where: str = "", **blanks: object
    ) -> Finding:
        message = self.message.format_map(_KeepingTheRest(blanks))
        return Finding(self.name, self.title, message, excerpt, where, origin=Origin(self, blanks))

    def finding_at(self, at: SourceLine, /, **blanks: object) -> Finding:
        finding = self.finding(excerpt=(), where=f"{at.file}, line {at.line}", **blanks)
        return finding._replace(lines=(at,))


class Origin(NamedTuple):
    """What a finding was made from, so that it can be worded for a course. No report keeps it."""

    mistake: Mistake
    blanks: Mapping[str, object]

    def filled_in(
        self, finding: Finding, with_names: Callable[[str], str], words: Mapping[str, object]
    ) -> Finding:
        """Names change in the mistake's own text only: its blanks may quote the student."""
        title = with_names(self.mistake.title).format_map(_KeepingTheRest(words))
        if finding.message != self.mistake.message.format_map(_KeepingTheRest(self.blanks)):
            return finding._replace(title=title)  # a check has put it in words of its own
        blanks = _KeepingTheRest({**words, **self.blanks})
        return finding._replace(
            title=title, message=with_names(self.mistake.message).format_map(blanks)
        )

    def brief(self, with_names: Callable[[str], str], words: Mapping[str, object]) -> str:
        return with_names(self.mistake.brief).format_map(_KeepingTheRest({**words, **self.blanks}))


def mistake_of(finding: Finding | None) -> Mistake | None:
    return finding.origin.mistake if finding and finding.origin else None


def is_a_departure(finding: Finding | None) -> bool:
    """From the handout's names, phrases or questions. A rule that differs is a real mistake."""
    mistake = mistake_of(finding)
    return bool(mistake and mistake.brief and mistake.points_at not in ("tests", "stopping"))


def aim_of(finding: Finding) -> Aim:
    return finding.origin.mistake.points_at if finding.origin else "anywhere"


class Failed(Exception):
    """Raised by a check that has found a mistake."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.message)
        self.finding = finding
        self.notes: list[str] = []  # for the report, if this stops the whole check


class Skipped(Exception):
    """Raised by a check that an earlier mistake leaves with nothing to judge."""


class _KeepingTheRest(dict[str, object]):
    def __missing__(self, name: str) -> str:
        return f"{{{name}}}"
