"""The blanks of this step's pages, and its sample run."""

from labs.authoring import Language, Step
from labs.steps.shared.blanks import shared_blanks
from labs.steps.shared.sample_runs import ModelRun, sample_run


def play(run: ModelRun) -> None:
    if run.course.rules.seeding == "clock":
        run.seed_from_clock()
    elif not run.step.has_check("clock_seed"):
        run.ask_for_seed()
    elif seed := int(run.ask("Enter a seed (0 for the clock): ")):
        run.srand(seed)
    else:
        run.seed_from_clock()
    for _ in range(5):
        run.roll()


def blanks(step: Step, language: Language) -> dict[str, object]:
    return shared_blanks(step, language) | {
        "sample_run": sample_run(step, 42),
        "uses_clock": step.setting.course.rules.seeding == "clock" or step.has_check("clock_seed"),
    }
