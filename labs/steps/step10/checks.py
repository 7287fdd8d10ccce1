"""Shoe, card and hand: three classes, and the uk table's doubles and splits."""

from labs.authoring import Step, Trial
from labs.steps.step10 import hand_objects, shoe_objects

step = Step(__name__, "Shoe, card and hand", signs=[r"class\s+Shoe\b", "can_?split"])


@step.check(points=2)
def card(trial: Trial) -> None:
    """A Card knows its name and its value."""
    hand_objects.check_cards(trial)


@step.check(points=2, explained_by=[card])
def hand(trial: Trial) -> None:
    """A Hand keeps its own cards, and adds them up."""
    hand_objects.check_hand_values(trial)


@step.check(points=1, explained_by=[card, hand])
def doubling(trial: Trial) -> None:
    """A Hand knows when it may double."""
    hand_objects.check_doubling(trial)


@step.check(points=2, explained_by=[card, hand])
def splitting(trial: Trial) -> None:
    """A Hand knows when it may split."""
    hand_objects.check_splitting(trial)


@step.check(points=2, explained_by=[card])
def shoe(trial: Trial) -> None:
    """A Shoe deals each card of its decks once."""
    shoe_objects.check_shoe(trial)


@step.check(points=1, needs=[shoe])
def shuffle(trial: Trial) -> None:
    """Each new Shoe is fairly shuffled."""
    shoe_objects.check_shuffle(trial)
