"""The blanks of this step's pages, and its sample run."""

from labs.authoring import Language, Step
from labs.casino.cards import DECK, card_name
from labs.steps.shared.blanks import shared_blanks
from labs.steps.shared.sample_runs import ModelRun, sample_run


def play(run: ModelRun) -> None:
    for n in DECK[::12]:
        run.print(f"Card {n} is {card_name(n)}")


def blanks(step: Step, language: Language) -> dict[str, object]:
    return shared_blanks(step, language) | {"sample_run": sample_run(step, 1)}
