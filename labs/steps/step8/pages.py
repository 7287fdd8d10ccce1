"""The blanks of this step's pages, and its sample run."""

from labs.authoring import Course, Language, Step
from labs.casino.cards import card_name, card_value
from labs.casino.hands import BLACKJACK
from labs.steps.shared.blanks import other_wordings, shared_blanks
from labs.steps.shared.sample_runs import ModelRun, sample_run


def play(run: ModelRun) -> None:
    def draw(phrase: str) -> int:
        card = run.deal()
        run.say(phrase, card=card_name(card))
        return card_value(card)

    run.seed()
    player = draw("player_draws") + draw("player_draws")
    dealer = draw("dealer_draws")
    while player <= BLACKJACK and run.ask(f"You have {player}. Hit or stand? (h/s) ") == "h":
        player += draw("player_draws")
    if player > BLACKJACK:
        run.announce("house")
        return
    while dealer < run.course.rules.dealer_stands:
        dealer += draw("dealer_draws")
    if dealer > BLACKJACK or player > dealer:
        run.announce("player")
    else:
        run.announce("house" if player < dealer else None)


def blanks(step: Step, language: Language) -> dict[str, object]:
    course: Course = step.setting.course
    stands = course.rules.dealer_stands
    # The walkthrough's rounds: a dealer who must draw and goes bust, and one who ties.
    just_short, last, tie = stands - 1, 8 if stands > 14 else 11, max(18, stands)
    second = 10 if just_short > 11 else 6
    return shared_blanks(step, language) | {
        "sample_run": sample_run(step, 7, _hits_and_stands),
        "other_verdicts": other_wordings(course, "player_wins", "house_wins", "push"),
        "stock_dealer": stands == 17,
        "bust_hand": repr(f"{just_short - second}S {'Q' if second == 10 else 6}D {_rank(last)}H"),
        "bust_total": just_short + last,
        "tied_hand": repr(f"AS {tie - 11}D"),
        "tying_hand": repr(f"10C 3H {tie - 13}S" if stands > 13 else "10C 8S"),
        "tied_total": tie,
    }


def _rank(value: int) -> str:
    return "A" if value == 11 else str(value)


def _hits_and_stands(run: ModelRun) -> bool:
    return run.typed[-2:] == ["h", "s"] and run.typed.count("h") == 1
