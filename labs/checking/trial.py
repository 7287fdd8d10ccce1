"""What a check works with: one student's program, and the referee who watches it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from labs.checking.diagnosis.evidence import CallEvidence, Evidence, GameEvidence
from labs.checking.games.fouls import KEPT_PLANS, RUNS, Example
from labs.checking.games.referee import Referee, Runner
from labs.checking.games.transcript import Transcript
from labs.checking.mistakes import Failed, Finding, Line, Skipped
from labs.checking.plans import Plan, game_seeds
from labs.checking.program import Call, Calls, Function, Program, Run
from labs.checking.setting import Setting

# Begins a snippet, in case the student has a variable called `list`, `type` or the like.
REAL_BUILTINS = "from builtins import *\n"
_PAUSES = (
    "Your program waits for input before its game is over. The checker pressed Enter, at no cost. "
    "If the handout says to ask no questions, take that out."
)


class Deduction(NamedTuple):
    """A mistake that leaves a check this share of its points. It loses at least one, even so."""

    finding: Finding
    share: float
    evidence: Evidence | None = None


class Trial:
    def __init__(
        self,
        setting: Setting,
        referee: Referee,
        program: Program,
        seed: int,
        game_asked_for: int | None = None,
    ) -> None:
        self.setting, self.course, self.checks = setting, setting.course, setting.checks
        self.referee, self.program, self.seed = referee, program, seed
        self.game_asked_for = game_asked_for
        self.required: set[str] = set()
        self.deductions: list[Deduction] = []  # of the check that is being made
        self.charged: set[str] = set()  # the mistakes that earlier checks have lost points for
        self.evidence: Evidence | None = None  # for the next mistake that this check finds
        self.stand_ins: dict[str, Function] = {}  # by the name of the function that is missing
        self.wanted: list[Function] = []  # all that the checks have asked for, in turn
        # What each faulty function answered, by the step's name for it, and the arguments' repr.
        self.function_calls: dict[str, dict[str, Call]] = {}

    def deduct(self, finding: Finding, *, keeps: float = 1) -> None:
        """Fail the check, which costs at least a point. It goes on, unless it keeps nothing."""
        self.deductions.append(Deduction(finding, keeps, self.evidence))
        if not keeps:
            raise Failed(finding)

    # Whole runs

    def require(self, *topics: str) -> None:
        """Fail on a foul on these topics, and skip if the games never got that far."""
        self.forbid(*topics)
        if not all(topic in self.referee.judged or self.referee.example(topic) for topic in topics):
            raise Skipped

    def forbid(self, *topics: str) -> None:
        """Fail on a foul on these topics. The games are played when they are first needed."""
        self.watch()
        self.required.update(topics)
        for topic in topics:
            if example := self.referee.example(topic):
                game = example.game
                did_nothing = topic == RUNS and not example.marks and game and not game.run.ending
                finding, self.evidence = self.shown(example)
                if did_nothing and (unreached := self.program.unreached()):
                    finding, self.evidence = unreached, None
                self.deduct(finding, keeps=self.referee.credit(topic))

    def watch(self) -> None:
        referee, runner = self.referee, Runner(self.program)
        if referee.played:
            return
        referee.function_calls = self.function_calls
        if referee.watched:
            referee.watched = self.stand_ins.get(referee.watched.name, referee.watched)
        referee.watch(runner, self.seed, self.game_asked_for)
        if referee.has_seen_a_pause and not referee.fouls:
            self.note(_PAUSES)
        if referee.fouls:
            from labs.checking.games.script import ScriptReferee
            from labs.checking.games.tolerances import tolerant

            if isinstance(referee, ScriptReferee):
                self.referee = tolerant(referee, runner, self.seed, self.game_asked_for)

    def shown(self, example: Example) -> tuple[Finding, GameEvidence]:
        """Its finding, with the command that replays its game."""
        from labs.checking.games.retrials import judge_of_games

        finding, game, marks, failing, unfinished = example
        games = self.referee.first_games
        passing = [e.run.plan for e in games if not (e.is_faulty or finding.mistake in e.mistakes)]
        judge = judge_of_games(self.referee)
        evidence = GameEvidence(game, marks, failing, passing[:KEPT_PLANS], unfinished, "", judge)
        if game is None:
            return finding, evidence
        if game.run.ending and finding is game.run.ending.finding:
            last_words = game.excerpt({})[:4] if len(game.lines) > 16 else game.excerpt({})[-4:]
            finding = finding._replace(excerpt=last_words)
        seed = game.run.plan.seed
        replay = f"labs run {self.setting.step_name} --seed {seed}"
        return finding._replace(replay=replay, seed=seed), evidence

    # Functions

    def named(self, function: Function) -> Function:
        """The function under the course's name for it, or else the student's."""
        if function not in (*self.setting.functions, *self.stand_ins.values()):
            function = self.setting.wording.function(function)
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
        self.evidence = CallEvidence(function, plan, [], arguments)
        if calls.ending or len(calls.results) != len(arguments):
            done = min(len(calls.results), len(arguments) - 1)
            self.evidence = CallEvidence(function, plan, [arguments[done]], arguments[:done])
            raise Failed(stopped(calls, call_text(function, arguments[done])))
        return calls

    def evaluate(self, snippets: Sequence[str]) -> list[Call]:
        """Run snippets of Python among the student's names. Each one's last line is its value."""
        plan = self.plan_for_calls()
        calls = self.program.evaluate(snippets, plan)
        if calls.ending or len(calls.results) != len(snippets):
            done = min(len(calls.results), len(snippets) - 1)
            self.evidence = CallEvidence(None, plan, [snippets[done]], snippets[:done])
            raise Failed(stopped(calls, snippets[done]))
        return calls.results

    def blame(
        self,
        function: Function,
        failing: Sequence[Sequence[object]],
        passing: Sequence[Sequence[object]] = (),
        is_right: Callable[[Any, Call], bool] | None = None,
    ) -> None:
        """The next mistake shows in these calls, and not in those. The first of them is traced.

        `is_right` judges a call from its arguments and its result, which helps to find the cause.
        """
        from labs.checking.functions.calling import judge_of_calls

        function, plan = self.named(function), self.plan_for_calls()
        judge = is_right and judge_of_calls(function, plan, is_right)
        self.evidence = CallEvidence(function, plan, failing, passing, "", judge)

    def transcript(self, call: Call) -> Transcript:
        """What a call printed, read for the course's phrases."""
        return Transcript(Run(Plan.of(0), [call.output]), self.setting.reader)

    def plan_for_calls(self) -> Plan:
        plan = self.referee.plan(next(game_seeds(self.seed)))
        return plan._replace(streak=None).shifted()

    def note(self, text: str) -> None:
        """Tell the student something that does not change the score."""
        self.program.notes.append(
            self.setting.wording.with_course_names(text, self.program.language)
        )


def call_text(function: Function, arguments: Sequence[object]) -> str:
    from labs.checking.values import display

    return display.call_text(function.name, arguments)


def stopped(calls: Calls, asked: str) -> Finding:
    """Why the calls did not get past the one that is worded as `asked`."""
    if calls.ending is None:  # only a program that tampers with its child's replies gets here
        from labs.checking.games.cursor import NO_OUTPUT

        return NO_OUTPUT.finding()
    finding = calls.ending.finding
    if not calls.began:
        return finding
    *setup, last = asked.strip().split("\n")
    context = (*map(Line, setup), Line(last, "the checker tried this"))
    return finding._replace(excerpt=(*context, *finding.excerpt))
