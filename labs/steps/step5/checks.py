"""Money: game after game, and the winnings or the debt at the end."""

from labs.authoring import DICE, RUNS, SEEDING, Step, Trial
from labs.steps.shared.craps import FIRST_ROLL, LATER_ROLLS
from labs.steps.step5.game import AGAIN, referee
from labs.steps.step5.money import MONEY, SHOW_MONEY, check_show_money

TITLE = "{{if checks.settles_up}}Money{{else}}Play again{{end}}"
step = Step(__name__, TITLE, referee=referee, functions=[SHOW_MONEY])


@step.check(points=3)
def show_money(trial: Trial) -> None:
    """show_money() prints the winnings or the debt."""
    check_show_money(trial)


@step.check(points=1)
def runs(trial: Trial) -> None:
    """The games run, with new rolls of fair dice each time."""
    trial.require(RUNS, SEEDING, DICE)


@step.check(points=2, explained_by=[runs])
def rules(trial: Trial) -> None:
    """Every game follows {{if assigned.step4}}step 4's{{else}}the{{end}} rules."""
    trial.require(FIRST_ROLL, LATER_ROLLS)


@step.check(points=2, explained_by=[runs, rules])
def plays_again(trial: Trial) -> None:
    """After each game, y plays again and n stops."""
    trial.require(AGAIN)


@step.check(points=2, explained_by=[runs, show_money, rules, plays_again])
def settles_up(trial: Trial) -> None:
    """The money at the end matches the games played."""
    trial.require(MONEY)
