"""Other rules that a program may follow. One that accounts for every game names the mistake."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from labs.casino.craps import CASINO, CRAPS, NATURALS, STEP3, STEP4, Rules
from labs.checking.mistakes import Mistake

CASINO_RULES = Mistake(
    "casino-rules",
    "The game follows the casino's rules, not the lab's",
    "After the first roll, your game ends only on the setpoint or a 7, as in a casino. "
    "In this lab 2, 3 and 12 lose then too.",
)
NO_SETPOINT = Mistake(
    "no-setpoint",
    "The game still follows step 3's rules",
    "Your game judges every roll as if it were the first, as in step 3. In this step a first roll "
    "that decides nothing becomes the setpoint, and the rolls after it have rules of their own.",
)
SETPOINT_TOO_SOON = Mistake(
    "setpoint-in-step-3",
    "The game has a setpoint, which belongs to step 4",
    "Your game remembers its first roll as a setpoint. That looks like another step: in step 3 "
    "every roll is judged alike, as if it were the first.",
)
SEVEN_WINS_LATER = Mistake(
    "seven-wins-later",
    "7 still wins after the first roll",
    "7 and 11 win only on the first roll. Once there is a setpoint, the setpoint is the only way "
    "to win: a 7 loses, and an 11 decides nothing.",
)
ELEVEN_WINS_LATER = Mistake(
    "eleven-wins-later",
    "11 still wins after the first roll",
    "11 wins only on the first roll. Once there is a setpoint, an 11 decides nothing.",
)
MOVING_SETPOINT = Mistake(
    "moving-setpoint",
    "The setpoint changes during the game",
    "Your game compares each roll with the one just before it. The setpoint is the first roll, "
    "and stays the same to the end of the game. Set it once, outside the loop.",
)
SETPOINT_NEVER_WINS = Mistake(
    "setpoint-never-wins",
    "Rolling the setpoint does not win",
    "The player rolled the setpoint again, which wins, but your game went on. Keep the first roll "
    "in a variable of its own, and compare every later roll with it.",
    symptom=True,
)
WINS_AT_ONCE = Mistake(
    "setpoint-wins-at-once",
    "The roll that sets the point also wins",
    "Your game compares the first roll with the setpoint, which is itself, so the player wins at "
    "once. Roll again before you compare.",
    symptom=True,
)
SWAPPED_WINNERS = Mistake(
    "winners-swapped",
    "The winners are the wrong way round",
    "Your game ends on the right rolls, but always names the other side as the winner.",
)
ONE_MORE_ROLL = Mistake(
    "no-loop",
    "The game does not keep rolling",
    "Your game never goes past roll {limit}. An `if` happens at most once. To roll again and again "
    "until someone wins, you need a loop, and nothing may leave it before then.",
    symptom=True,
)
ROLL_LIMIT = Mistake(
    "roll-limit",
    "The game gives up after a number of rolls",
    "Your game stops after {limit} rolls, even when nobody has won. A game of craps has no limit: "
    "use a loop that runs until there is a winner, not one that counts.",
)


class Played(NamedTuple):
    """A game as the program played it."""

    totals: tuple[int, ...]
    winner: str | None  # as announced at its end
    finished: bool


Judge = Callable[[Sequence[int]], str | None]  # who wins on the last of these rolls


def _by(rules: Rules) -> Judge:
    def judge(totals: Sequence[int]) -> str | None:
        setpoint = totals[0] if rules.has_setpoint and len(totals) > 1 else None
        return rules.judge(setpoint, totals[-1])

    return judge


def _later(wins: Callable[[Sequence[int]], bool], losses: Sequence[int]) -> Judge:
    def judge(totals: Sequence[int]) -> str | None:
        if len(totals) == 1:
            return STEP4.judge(None, totals[0])
        return "player" if wins(totals) else "house" if totals[-1] in losses else None

    return judge


def _swapped(rules: Rules) -> Judge:
    return lambda totals: {"player": "house", "house": "player"}.get(_by(rules)(totals) or "")


_LOSSES = STEP4.later_losses
_RIVALS: dict[Rules, list[tuple[Mistake, Judge]]] = {
    STEP3: [
        (SETPOINT_TOO_SOON, _by(STEP4)),
        (SETPOINT_TOO_SOON, _by(CASINO)),
        (SWAPPED_WINNERS, _swapped(STEP3)),
    ],
    STEP4: [
        (CASINO_RULES, _by(CASINO)),
        (NO_SETPOINT, _by(STEP3)),
        (SWAPPED_WINNERS, _swapped(STEP4)),
        (SEVEN_WINS_LATER, _later(lambda t: t[-1] in (t[0], *NATURALS), CRAPS)),
        (SEVEN_WINS_LATER, _later(lambda t: t[-1] in (t[0], 7), CRAPS)),
        (ELEVEN_WINS_LATER, _later(lambda t: t[-1] in (t[0], 11), _LOSSES)),
        (MOVING_SETPOINT, _later(lambda t: t[-1] == t[-2], _LOSSES)),
        (SETPOINT_NEVER_WINS, _later(lambda t: False, _LOSSES)),
        (WINS_AT_ONCE, lambda t: STEP4.judge(None, t[0]) or "player"),
    ],
}


def diagnose(rules: Rules, games: Sequence[Played]) -> tuple[Mistake, int] | None:
    """The mistake that accounts for all of these games, and the length of the longest."""
    if len(games) < 30:
        return None
    longest = max(len(game.totals) for game in games)
    for mistake, judge in _RIVALS[rules]:
        if all(_follows(game, judge) for game in games):
            return mistake, longest
    cut_short = [game for game in games if not _follows(game, _by(rules))]
    at_the_limit = (len(g.totals) == longest and not _ends(g.totals, _by(rules)) for g in cut_short)
    if cut_short and all(at_the_limit):
        return (ONE_MORE_ROLL if longest <= 2 else ROLL_LIMIT), longest
    return None


def _follows(game: Played, judge: Judge) -> bool:
    if _ends(game.totals[:-1], judge):
        return False
    return not game.finished or (game.winner is not None and judge(game.totals) == game.winner)


def _ends(totals: Sequence[int], judge: Judge) -> bool:
    return any(judge(totals[: count + 1]) for count in range(len(totals)))
