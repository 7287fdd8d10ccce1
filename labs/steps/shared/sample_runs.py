"""What a step's model solution prints under a course's rules, worked out without running it.

Students have no solutions, and yet their handouts' sample runs must be true. So each of steps 1
to 8 has a `play(run)` in its pages.py, and `autograder verify` holds it to the real referee.
"""

from collections.abc import Callable
from importlib import import_module

from labs.authoring import Course, Plan, Run, Step, Transcript
from labs.casino.cards import DECK
from labs.casino.craps import Winner
from labs.steps import cstdlib

_SEEDS_TO_TRY = range(1, 400)


class ModelRun:
    """One run, as a program meets it: the plan's clock, its typed answers and `rand()`."""

    def __init__(self, step: Step, plan: Plan) -> None:
        self.step, self.plan = step, plan
        self.course: Course = step.setting.course
        self.pieces = [""]  # the output, cut at each question
        self.typed: list[str] = []
        self.sums: list[int] = []
        self.cards: list[int] = []
        self.winners: list[Winner | None] = []
        self._drawn: list[int] = []
        self.srand(1)

    def print(self, line: str) -> None:
        self.pieces[-1] += f"{line}\n"

    def say(self, phrase: str, **values: object) -> None:
        """Print one of the course's phrases, named by its key."""
        self.print(self.course.phrases.say(phrase, **values))

    def ask(self, question: str) -> str:
        self.pieces[-1] += question
        self.pieces.append("")
        self.typed.append((self.plan.answers or ())[len(self.typed)])
        return self.typed[-1]

    def srand(self, seed: int) -> None:
        cstdlib.srand(seed + self.plan.shift)

    def rand(self) -> int:
        number, streak = cstdlib.rand(), self.plan.streak
        if streak and 0 <= len(self._drawn) - streak.start < streak.length:
            number = self._drawn[-streak.lag]
        self._drawn.append(number)
        return number

    def seed(self) -> None:
        """As steps 3 to 8 begin."""
        if self.course.rules.seeding == "typed":
            self.ask_for_seed()
        else:
            self.seed_from_clock()

    def ask_for_seed(self) -> None:
        self.srand(int(self.ask("Enter a seed: ")))

    def seed_from_clock(self) -> None:
        self.srand(self.plan.clock_ns // 10**9)

    def roll(self) -> int:
        die1, die2 = self.rand() % 6 + 1, self.rand() % 6 + 1
        self.say("roll", die1=die1, die2=die2, total=die1 + die2)
        self.sums.append(die1 + die2)
        return die1 + die2

    def deal(self) -> int:
        """A card that is still in the deck."""
        while (card := self.rand() % len(DECK) + 1) in self.cards:
            pass
        self.cards.append(card)
        return card

    def announce(self, winner: Winner | None) -> None:
        self.winners.append(winner)
        self.print(self.course.phrases.verdict(winner or "push"))


def output_of(step: Step, plan: Plan) -> list[str]:
    """The model solution's `Run.pieces`, for one of steps 1 to 8."""
    return _played(step, plan).pieces


def sample_run(
    step: Step, usual_seed: int, is_instructive: Callable[[ModelRun], bool] = lambda _: True
) -> str:
    """A handout's block, as `labs run` shows it. Under other rules the usual game may be dull."""
    referee = step.new_referee()
    runs = (_played(step, referee.plan(seed)) for seed in (usual_seed, *_SEEDS_TO_TRY))
    run = next(filter(is_instructive, runs), None)
    run = run or _played(step, referee.plan(usual_seed))
    lines = Transcript(Run(run.plan, run.pieces), step.setting.reader).lines
    command = f"$ labs run {step.name} --seed {run.plan.seed}"
    return "\n".join(["```console", command, *lines, "```"])


def _played(step: Step, plan: Plan) -> ModelRun:
    run = ModelRun(step, plan)
    import_module(f"{step.package}.pages").play(run)
    return run
