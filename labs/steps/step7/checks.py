"""A hand: two different cards, drawn fairly from one deck."""

from labs.authoring import RUNS, SEEDING, Step, Trial
from labs.steps.shared.card_functions import CARD_NAME, check_card_names
from labs.steps.shared.deck import DIFFERENT, FAIR
from labs.steps.step7.game import NAMED, referee

step = Step(__name__, "A hand", referee=referee, functions=[CARD_NAME], signs=[r"your\W*hand"])


@step.check(points=1)
def card_name(trial: Trial) -> None:
    """card_name() names all 52 cards."""
    check_card_names(trial)


@step.check(points=2, explained_by=[card_name])
def runs(trial: Trial) -> None:
    """The program prints a hand{{if checks.card_name}}, named by card_name(){{end}}."""
    trial.require(RUNS)
    trial.forbid(NAMED)


@step.check(points=2, explained_by=[runs])
def new_hand(trial: Trial) -> None:
    """Each run deals a new hand."""
    trial.require(SEEDING)


@step.check(points=3, explained_by=[runs, card_name])
def different_cards(trial: Trial) -> None:
    """The two cards are never the same."""
    trial.require(DIFFERENT)


@step.check(points=2, explained_by=[runs, card_name, different_cards])
def fair_deal(trial: Trial) -> None:
    """Every card is equally likely."""
    trial.require(FAIR)
