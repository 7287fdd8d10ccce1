"""The blanks of this step's pages, and its sample run."""

from labs.authoring import Course, Language, Step, listed
from labs.steps.shared.blanks import code, shared_blanks, table_rows, ways
from labs.steps.shared.sample_runs import ModelRun, sample_run


def play(run: ModelRun) -> None:
    run.seed()
    while not (winner := run.course.rules.plain_game.judge(None, run.roll())):
        run.say("no_winner")
    run.announce(winner)


def blanks(step: Step, language: Language) -> dict[str, object]:
    course: Course = step.setting.course
    rules, phrases = course.rules, course.phrases
    outcomes = [
        (listed(rules.first_wins), "the player wins", code(phrases.player_wins)),
        (listed(rules.first_loses), "the house wins", code(phrases.house_wins)),
        ("anything else", "roll again", code(phrases.no_winner)),
    ]
    deciding = ways(rules.first_wins + rules.first_loses)
    return shared_blanks(step, language) | {
        "sample_run": sample_run(step, 6, lambda run: len(run.sums) == 3),
        "outcomes": table_rows(outcomes),
        "winning_rolls": ways(rules.first_wins),
        "losing_rolls": ways(rules.first_loses),
        "deciding_rolls": deciding,
        "other_rolls": 36 - deciding,
    }
