"""Cards: from a number to a name."""

from labs.authoring import Step, Trial
from labs.steps.shared.card_functions import CARD_NAME, check_card_names

step = Step(__name__, "Cards", functions=[CARD_NAME])


@step.check(points=3)
def number_cards(trial: Trial) -> None:
    """card_name() names the 2 to the 10 of hearts."""
    check_card_names(trial, range(2, 11))


@step.check(points=3, explained_by=[number_cards])
def hearts(trial: Trial) -> None:
    """It names all the hearts, from the ace to the king."""
    check_card_names(trial, range(1, 14))


@step.check(points=4, explained_by=[number_cards, hearts])
def whole_deck(trial: Trial) -> None:
    """It names the clubs, the spades and the diamonds too."""
    check_card_names(trial)
