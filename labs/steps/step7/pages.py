"""The blanks of this step's pages, and its sample run."""

from labs.authoring import Language, Step
from labs.casino.cards import card_name
from labs.steps.shared.blanks import shared_blanks
from labs.steps.shared.sample_runs import ModelRun, sample_run


def play(run: ModelRun) -> None:
    run.seed()
    run.say("hand", card1=card_name(run.deal()), card2=card_name(run.deal()))


def blanks(step: Step, language: Language) -> dict[str, object]:
    return shared_blanks(step, language) | {
        "sample_run": sample_run(step, 1),
        "can_import": step.setting.course.stem("step6").isidentifier(),
    }
