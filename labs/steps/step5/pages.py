"""The blanks of this step's pages, and its sample run."""

from labs.authoring import Course, Language, Phrases, Step
from labs.steps.shared.blanks import code, shared_blanks, table_rows
from labs.steps.shared.sample_runs import ModelRun, sample_run
from labs.steps.step4.pages import play_game

_SCORES = ((4, 1), (1, 3), (2, 2))


def play(run: ModelRun) -> None:
    run.seed()
    play_game(run)
    while run.ask("Play again? (y/n) ") == "y":
        play_game(run)
    if has_money(run.step):
        lead = run.winners.count("player") - run.winners.count("house")
        run.print(settlement(run.course.phrases, lead * run.course.rules.stake))


def settlement(phrases: Phrases, net: int) -> str:
    if net > 0:
        return phrases.say("won", amount=net)
    if net < 0:
        farewell = " on your way out." if phrases.owed == Phrases().owed else ""
        return phrases.say("owed", amount=-net) + farewell
    return "You broke even."


def blanks(step: Step, language: Language) -> dict[str, object]:
    course: Course = step.setting.course
    phrases = course.phrases
    stake = course.rules.stake if has_money(step) else 1  # the walkthrough then imagines a dollar
    chance = float(course.rules.point_game.win_chance())
    examples = [
        (
            f"`show_money({won}, {lost})`" if step.has_check("show_money") else f"{won} to {lost}",
            code(settlement(phrases, (won - lost) * stake)),
        )
        for won, lost in _SCORES
    ]
    return shared_blanks(step, language) | {
        "sample_run": sample_run(step, 6, _is_a_short_evening),
        "money": has_money(step),
        "bet": stake,
        "settlements": table_rows(examples),
        "quoted.won": code(phrases.say("won", amount=3 * stake)),
        "quoted.owed": code(phrases.say("owed", amount=2 * stake)),
        "wins_in_100": round(100 * chance),
        "losses_in_100": 100 - round(100 * chance),
        "average": f"{abs(2 * chance - 1) * stake:,.2f} dollars",
    }


def has_money(step: Step) -> bool:
    return step.has_check("show_money") or step.has_check("settles_up")


def _is_a_short_evening(run: ModelRun) -> bool:
    return len(run.winners) == 3 and len(set(run.winners)) == 2 and 3 < len(run.sums) < 9
