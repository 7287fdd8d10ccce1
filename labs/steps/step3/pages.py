"""The blanks of this step's pages, and its sample run."""

from labs.authoring import Course, Language, Step, listed
from labs.steps.shared.blanks import code, shared_blanks, table_rows, ways
from labs.steps.shared.sample_runs import Sitting, sample_run


def play(sitting: Sitting) -> None:
    sitting.seed()
    while not (winner := sitting.course.rules.plain_game.judge(None, sitting.roll())):
        sitting.say("no_winner")
    sitting.announce(winner)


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
        "sample_run": sample_run(step, 6, lambda sitting: len(sitting.sums) == 3),
        "outcomes": table_rows(outcomes),
        "winning_rolls": ways(rules.first_wins),
        "losing_rolls": ways(rules.first_loses),
        "deciding_rolls": deciding,
        "other_rolls": 36 - deciding,
    }
