"""Seed: five rolls that a typed seed repeats."""

from labs.authoring import DICE, RUNS, SEEDING, Step, Trial
from labs.steps.shared.five_rolls import FIVE, POSSIBLE
from labs.steps.step2.game import CLOCK, DIFFERS, REPEATS, referee

step = Step(__name__, "Seed", referee=referee, signs=["rolled", "seed", "input|cin"])


@step.check(points=2)
def runs(trial: Trial) -> None:
    """The program {{if not clock}}asks for a seed, and {{end}}prints five rolls."""
    trial.forbid(RUNS, FIVE, POSSIBLE)
    trial.require(FIVE)


@step.check(points=1, explained_by=[runs])
def seeds_once(trial: Trial) -> None:
    """The generator is seeded only once."""
    trial.require(SEEDING)


@step.check(points=3, explained_by=[runs, seeds_once], when="not clock")
def typed_seed(trial: Trial) -> None:
    """The same seed repeats its rolls, and other seeds give others."""
    trial.require(REPEATS, DIFFERS)


@step.check(points=2, explained_by=[runs, seeds_once, typed_seed], when="not typed")
def clock_seed(trial: Trial) -> None:
    """{{if clock}}The clock{{else}}The answer 0{{end}} gives different rolls on each run."""
    trial.require(CLOCK)


@step.check(points=2, explained_by=[runs, seeds_once, typed_seed])
def fair_dice(trial: Trial) -> None:
    """The dice are fair and independent."""
    trial.require(DICE)
