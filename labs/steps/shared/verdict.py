"""Announcing who won."""

from collections.abc import Sequence

from labs.authoring import UNREADABLE_VERDICT, Event, Foul, Game, Mistake, Side

STOCK_RULES = Mistake(
    "stock-rules",
    "The game follows the stock rules, not this course's",
    "Your game plays by the stock rules of Vegas Labs, and this course has its own. {differences}",
    points_at="tests",
)
NO_VERDICT = Mistake(
    "no-verdict",
    "The result is not announced",
    "{rule}, but your program did not say so. Here it must print:\n\n{phrase}",
    symptom=True,
)
WRONG_WINNER = Mistake(
    "wrong-winner",
    "The wrong result is announced",
    "{rule}, but your program announced something else.",
    symptom=True,
)
TWO_VERDICTS = Mistake(
    "two-verdicts",
    "Two different results are announced",
    "{rule}, but your program announced another result as well. Only one may be printed.",
    symptom=True,
    points_at="stopping",
)

_LOOKS_LIKE_A_VERDICT = r"\b(wins?|won|winner|los[est]s?|loser|victory|draw|bust\w*|craps|even)\b"


def plain(game: Game, said: Sequence[Event]) -> list[Event]:
    """Those that name a winner, and cannot be taken for anything else."""
    winners = game.words.player_wins, game.words.house_wins
    return [each for each in said if not each.firmness and each.phrase in winners]


def require_verdict(
    game: Game, topic: str, given: Sequence[Event], winner: Side, rule: str
) -> None:
    """`given` are the verdicts since the line that decided the game, which was read last."""
    right = game.words.verdicts[winner]
    wrong = [each.line for each in given if each.phrase is not right]
    if len(wrong) == len(given) > 0:
        raise Foul(topic, WRONG_WINNER, {wrong[0]: f'this should be "{right.text}"'}, rule=rule)
    if wrong:
        raise Foul(topic, TWO_VERDICTS, {wrong[0]: "this one is not true"}, rule=rule)
    if given:
        return
    pattern = rf"^(?!.*no\W*winner).*{_LOOKS_LIKE_A_VERDICT}"
    if (line := game.transcript.find(pattern, game.line + 1, game.next_line + 1)) is None:
        marks = {game.line: "this decides the game"}
        raise Foul(topic, NO_VERDICT, marks, unfinished=True, rule=rule, phrase=right.text)
    marks = {line: "the checker cannot read this as the result"}
    raise Foul(topic, UNREADABLE_VERDICT, marks, unfinished=True)
