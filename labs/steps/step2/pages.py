"""The blanks of this step's pages, and its sample run."""

from labs.authoring import Language, Step
from labs.steps.shared.blanks import shared_blanks
from labs.steps.shared.sample_runs import Sitting, sample_run


def play(sitting: Sitting) -> None:
    if sitting.course.rules.seeding == "clock":
        sitting.seed_from_clock()
    elif not sitting.step.has_check("clock_seed"):
        sitting.ask_for_seed()
    elif seed := int(sitting.ask("Enter a seed (0 for the clock): ")):
        sitting.srand(seed)
    else:
        sitting.seed_from_clock()
    for _ in range(5):
        sitting.roll()


def blanks(step: Step, language: Language) -> dict[str, object]:
    return shared_blanks(step, language) | {
        "sample_run": sample_run(step, 42),
        "uses_clock": step.setting.course.rules.seeding == "clock" or step.has_check("clock_seed"),
    }
