"""What a check works with: one student's program, and the referee who watches it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from labs.checking.diagnosis.evidence import CallEvidence, GameEvidence
from labs.checking.mistakes import Failed, Mistake, Skipped
from labs.checking.plans import Plan, game_seeds
from labs.checking.program import Call, Calls, Function, Program
from labs.checking.referee import RUNS, Case, Player, Referee
from labs.checking.results import Finding, Line

if TYPE_CHECKING:
    from labs.checking.step import Step

NO_OUTPUT = Mistake(
    "no-output",
    "The program prints nothing",
    "Your program ended without printing anything. Run it yourself. Does it reach the lines "
    "that print, or does it exit or return before them?",
    symptom=True,
    points_at="nothing",
)

# Begins a snippet, in case the student has a variable called `list`, `type` or the like.
REAL_BUILTINS = "from builtins import *\n"
_MOST_REFEREES = 7  # one, and a successor for each allowance that is made


class Shortfall(NamedTuple):
    """A mistake that leaves a check this share of its points."""

    finding: Finding
    share: float


class Trial:
    def __init__(
        self, step: "Step", program: Program, seed: int, game_asked_for: int | None = None
    ) -> None:
        self.step, self.program, self.seed = step, program, seed
        self.course, self.referee = step.setting.course, step.new_referee()
        self.game_asked_for = game_asked_for
        self.required: set[str] = set()
        self.shortfalls: list[Shortfall] = []  # of the check that is being made
        self.charged: set[str] = set()  # the mistakes that earlier checks have lost points for
        self.last_asked: CallEvidence | None = None  # by the check that is being made
        self.stand_ins: dict[str, Function] = {}  # by the name of the function that is missing
        self.wanted: list[Function] = []  # all that the checks have asked for, in turn
        # What each faulty function answered, by the step's name for it, and the arguments' repr.
        self.function_calls: dict[str, dict[str, Call]] = {}

    def fall_short(self, finding: Finding, share: float) -> None:
        """Fail the check, but go on with it. It keeps the least share that it is given."""
        finding = self.with_evidence(finding)
        self.shortfalls.append(Shortfall(finding, share))
        if not share:
            raise Failed(finding)

    def with_evidence(self, finding: Finding) -> Finding:
        return finding if finding.evidence else finding._replace(evidence=self.last_asked)

    def note_asked(self, asked: CallEvidence) -> None:
        """It serves as the evidence for a mistake that this check goes on to find without any."""
        self.last_asked = asked

    # Whole runs

    def require(self, *topics: str) -> None:
        """Fail on a foul on these topics, and skip if the games never got that far."""
        self.forbid(*topics)
        if not all(topic in self.referee.judged or self.referee.case(topic) for topic in topics):
            raise Skipped

    def forbid(self, *topics: str) -> None:
        """Fail on a foul on these topics. The games are played when they are first needed."""
        self.watch()
        self.required.update(topics)
        for topic in topics:
            if case := self.referee.case(topic):
                game = case.game
                did_nothing = topic == RUNS and not case.marks and game and not game.run.ending
                unreached = self.program.unreached() if did_nothing else None
                self.fall_short(unreached or self.shown(case), self.referee.credit(topic))

    def watch(self) -> None:
        player = Player(self.program)
        referee: Referee | None = None if self.referee.played else self.referee
        for _ in range(_MOST_REFEREES):
            if referee is None:
                return
            self.referee, referee.function_calls = referee, self.function_calls
            if referee.watched:
                referee.watched = self.stand_ins.get(referee.watched.name, referee.watched)
            referee.watch(player, self.seed, self.game_asked_for)
            referee = referee.successor(player) if referee.topics() else None

    def shown(self, case: Case) -> Finding:
        """The case's finding, with its game and the command that replays that."""
        finding, game = case.finding, case.game
        evidence = GameEvidence(
            game, case.marks, case.failing, self.referee.clean_plans(), case.unfinished
        )
        if game is None:
            return finding._replace(evidence=evidence)
        if game.run.ending and finding is game.run.ending.finding:
            last_words = game.excerpt({})[:4] if len(game.lines) > 16 else game.excerpt({})[-4:]
            finding = finding._replace(excerpt=last_words)
        seed = game.run.plan.seed
        replay = f"labs run {self.step.name} --seed {seed}"
        return finding._replace(replay=replay, seed=seed, evidence=evidence)

    # Functions

    def named(self, function: Function) -> Function:
        """The function under the course's name for it, or else the student's."""
        if function not in (*self.step.functions, *self.stand_ins.values()):
            function = self.step.setting.wording.function(function)
        self.wanted.append(function)
        return self.stand_ins.get(function.name, function)

    def call(self, function: Function, arguments: Sequence[Sequence[object]]) -> list[Call]:
        """Call the student's function on each list of arguments. A crash fails the check."""
        return self.calls(function, arguments).results

    def calls(
        self, function: Function, arguments: Sequence[Sequence[object]], *, drifts: bool = False
    ) -> Calls:
        function, plan = self.named(function), self.plan_for_calls()._replace(drifts=drifts)
        calls = self.program.call(function, arguments, plan)
        self.note_asked(CallEvidence(function, plan, [], arguments))
        if calls.ending or len(calls.results) != len(arguments):
            done = min(len(calls.results), len(arguments) - 1)
            evidence = CallEvidence(function, plan, [arguments[done]], arguments[:done])
            raise Failed(stopped(calls, call_text(function, arguments[done]), evidence))
        return calls

    def evaluate(self, snippets: Sequence[str]) -> list[Call]:
        """Run snippets of Python among the student's names. Each one's last line is its value."""
        plan = self.plan_for_calls()
        calls = self.program.evaluate(snippets, plan)
        if calls.ending or len(calls.results) != len(snippets):
            done = min(len(calls.results), len(snippets) - 1)
            evidence = CallEvidence(None, plan, [snippets[done]], snippets[:done])
            raise Failed(stopped(calls, snippets[done], evidence))
        return calls.results

    def plan_for_calls(self) -> Plan:
        plan = self.referee.plan(next(game_seeds(self.seed)))
        return plan._replace(streak=None).shifted()

    def note(self, text: str) -> None:
        """Tell the student something that does not change the score."""
        self.program.notes.append(self.step.setting.wording.renamed(text, self.program.language))


def call_text(function: Function, arguments: Sequence[object]) -> str:
    from labs.checking.values import display

    return display.call_text(function.name, arguments)


def stopped(calls: Calls, asked: str, evidence: CallEvidence) -> Finding:
    """Why the calls did not get past the one that is worded as `asked`."""
    if calls.ending is None:  # only a program that tampers with its child's replies gets here
        return NO_OUTPUT.finding()
    finding = calls.ending.finding
    if not calls.began:
        return finding
    *setup, last = asked.strip().split("\n")
    context = (*map(Line, setup), Line(last, "the checker tried this"))
    return finding._replace(excerpt=(*context, *finding.excerpt), evidence=evidence)
