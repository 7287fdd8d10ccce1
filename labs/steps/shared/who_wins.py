"""Quiz questions on how a game stands, answered by a course's own rules."""

from collections.abc import Sequence

from labs.authoring import QuizQuestion, ask, listed
from labs.casino.craps import CrapsRules

_CRAPS = {"player": "The player wins", "house": "The house wins", None: "Nobody yet: roll again"}
_BLACKJACK = {"player": "The player wins", "house": "The house wins", None: "Nobody: it is a push"}


def who_wins_craps(rules: CrapsRules, sums: Sequence[int]) -> QuizQuestion:
    """The game is cut short at the first of these sums that decides it."""
    setpoint = winner = None
    rolled: list[int] = []
    for total in sums:
        if rolled:
            setpoint = rules.next_setpoint(setpoint, rolled[-1])
        rolled.append(total)
        if winner := rules.judge(setpoint, total):
            break
    if setpoint is None:
        when = "On the first roll" if rules.has_setpoint else "On every roll"
        why = f"{when}, {listed(rules.first_wins)} wins, and {listed(rules.first_losses)} loses."
        why += "" if winner else " Any other sum decides nothing."
    else:
        why = (
            f"The first roll made {setpoint} the setpoint, and it never changes. From then on only "
            f"{setpoint} wins, and {listed(rules.later_losses)} loses."
        )
    text = f"A game begins with the sum {', then '.join(map(str, rolled))}. Who wins?"
    return ask(text, _CRAPS[winner], why, dict.fromkeys(_CRAPS.values(), ""))


def who_wins_blackjack(player: int, dealer: int) -> QuizQuestion:
    """From the totals at the end of a round of step 8's game."""
    if player > 21:
        winner, why = "house", "A player over 21 loses at once, and the dealer draws no more."
    elif dealer > 21:
        winner, why = "player", "A dealer over 21 loses, however little the player has."
    elif player == dealer:
        winner, why = None, "Equal totals are a push."
    else:
        winner = "player" if player > dealer else "house"
        why = "Nobody is over 21, so the higher total wins."
    text = f"The round ends with the player on {player} and the dealer on {dealer}. Who wins?"
    return ask(text, _BLACKJACK[winner], why, dict.fromkeys(_BLACKJACK.values(), ""))
