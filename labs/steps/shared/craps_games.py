"""Example games of craps, which show each rule of a course at work."""

from collections.abc import Sequence

from labs.casino.craps import STEP4, WAYS, CrapsRules, Winner


def adapted(game: Sequence[int], rules: CrapsRules) -> list[int]:
    """A game by the stock rules, with each sum swapped for the nearest that plays its part here.

    A roll whose part no sum plays is left out.
    """
    sums: list[int] = []
    for place, total in enumerate(game):
        theirs, ours = (game[0], sums[0]) if place else (None, None)
        outcome = STEP4.judge(theirs, total)
        # The best is one that would also have done the same as a first roll.
        choices = [
            (rules.judge(None, each) != STEP4.judge(None, total), abs(each - total), each)
            for each in WAYS
            if rules.judge(ours, each) == outcome
        ]
        sums += [min(choices)[-1]] if choices else []
    return sums


def winner_of(game: Sequence[int], rules: CrapsRules) -> Winner | None:
    setpoint = rules.next_setpoint(None, game[0]) if len(game) > 1 else None
    return rules.judge(setpoint, game[-1])


def comments_on(game: Sequence[int], rules: CrapsRules) -> list[str]:
    """What happens at each roll of a game with a setpoint."""
    comments = []
    for place, total in enumerate(game):
        if winner := rules.judge(game[0] if place else None, total):
            comments.append(f"the {winner} wins")
        elif not place:
            comments.append("the first roll sets the setpoint")
        elif earlier := rules.judge(None, total):
            verb = "wins" if earlier == "player" else "loses"
            comments.append(f"roll again: {total} {verb} only on the first roll")
        else:
            comments.append("roll again: the setpoint never changes")
    return comments
