"""Blackjack: one round against the dealer."""

from labs.authoring import RUNS, SEEDING, Step, Trial
from labs.steps.shared.card_functions import CARD_VALUE, check_card_values
from labs.steps.shared.deck import DIFFERENT, FAIR
from labs.steps.step8.game import DEALER, PLAYER, RESULT
from labs.steps.step8.rounds import referee

step = Step(__name__, "Blackjack", referee=referee, functions=[CARD_VALUE], signs=["draws"])


@step.check(points=2)
def card_value(trial: Trial) -> None:
    """card_value() values all 52 cards."""
    check_card_values(trial)


@step.check(points=1, explained_by=[card_value])
def runs(trial: Trial) -> None:
    """The round runs, and opens with the right cards."""
    trial.require(RUNS)


@step.check(points=1, explained_by=[runs])
def one_deck(trial: Trial) -> None:
    """Each run deals fairly from one new deck."""
    trial.require(SEEDING, DIFFERENT, FAIR)


@step.check(points=2, explained_by=[runs, card_value, one_deck])
def players_turn(trial: Trial) -> None:
    """The player hits until standing or going over 21."""
    trial.require(PLAYER)


@step.check(points=2, explained_by=[runs, card_value, one_deck, players_turn])
def dealers_turn(trial: Trial) -> None:
    """The dealer draws to {{dealer_stands}} or more."""
    trial.require(DEALER)


@step.check(points=2, explained_by=[runs, card_value, one_deck, players_turn, dealers_turn])
def result(trial: Trial) -> None:
    """The right result is announced."""
    trial.require(RESULT)
