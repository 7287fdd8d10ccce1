"""Working out which rules a program does follow, so that a differing rule can be told whole."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from labs.authoring import QUESTION, Event, Finding, Game, HouseRules, Mistake, firmest, listed
from labs.casino.craps import CASINO, STEP3, STEP4, WAYS, CrapsRules
from labs.steps.shared.verdict import STOCK_RULES

CASINO_RULES = Mistake(
    "casino-rules",
    "The game follows the casino's rules, not the lab's",
    "After the first roll, your game ends only on the setpoint or a 7, as in a casino. {here}",
    brief="{differences}",
    points_at="tests",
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
    "seven-wins-later", "7 still wins after the first roll", "{differences}", points_at="tests"
)
ELEVEN_WINS_LATER = Mistake(
    "eleven-wins-later", "11 still wins after the first roll", "{differences}", points_at="tests"
)
MOVING_SETPOINT = Mistake(
    "moving-setpoint",
    "The setpoint changes during the game",
    "Your game compares each roll with the one just before it. The setpoint is the first roll, "
    "and stays the same to the end of the game.",
    points_at="values",
)
SETPOINT_NEVER_WINS = Mistake(
    "setpoint-never-wins",
    "Rolling the setpoint does not win",
    "The player rolled the setpoint again, which wins, but your game went on. That happens with "
    "every setpoint. The first roll must be kept, and every later roll compared with it.",
    symptom=True,
    points_at="values",
)
WINS_AT_ONCE = Mistake(
    "setpoint-wins-at-once",
    "The roll that sets the point also wins",
    "Whenever the first roll should become the setpoint, your game lets the player win at once. "
    "The setpoint wins only when it is rolled a second time.",
    symptom=True,
    points_at="tests",
)
SWAPPED_WINNERS = Mistake(
    "winners-swapped",
    "The winners are the wrong way round",
    "Your game ends on the right rolls, but always names the other side as the winner.",
)
ONE_MORE_ROLL = Mistake(
    "no-loop",
    "The game does not keep rolling",
    "Your game never goes past roll {limit}. To roll again and again until someone wins, you need "
    "a loop, and nothing may leave it before then.",
    symptom=True,
    points_at="tests",
)
ROLL_LIMIT = Mistake(
    "roll-limit",
    "The game gives up after a number of rolls",
    "Your game stops after {limit} rolls, even when nobody has won. A game of craps has no limit: "
    "it goes on until there is a winner.",
    points_at="tests",
)

OTHER_RULES = Mistake(
    "other-rules", "The game has other rules", "{differences}", brief="{differences}"
)

_SETPOINT = 0  # stands, among the sums, for a later roll that equals the first


class Played(NamedTuple):
    """A game as the program played it."""

    totals: tuple[int, ...]
    winner: str | None  # as announced at its end
    finished: bool


Judge = Callable[[Sequence[int]], str | None]  # who wins on the last of these rolls
# Who wins, by whether it is a later roll, and by its sum.
OwnRules = dict[tuple[bool, int], str | None]


def games_in(game: Game) -> Iterator[Played]:
    """Each ends at a question, or else with the run."""
    words, totals, said = game.words, list[int](), list[Event]()
    for event in [*game.events, None]:
        if event and event.phrase is words.roll:
            totals, said = [*totals[:99], int(event.value.total)], []
        elif event and event.phrase is not QUESTION:
            said += [event] * event.phrase.is_result
        elif totals:
            given, finished = firmest(said), bool(event) or not game.run.ending
            if WAYS.keys() >= {*totals}:
                yield Played(
                    tuple(totals), words.sides[given[0].phrase] if given else None, finished
                )
            totals = []


def cause(
    house: HouseRules,
    rules: CrapsRules,
    games: Sequence[Played],
    missed: Collection[tuple[int | None, int]],
) -> tuple[Finding | str | None, list[Finding]]:
    """A mistake, or else a better message for the foul; and the differing rule, to be listed."""
    mistake, blanks = _diagnosis(house, rules, games) or (None, {})
    differences = str(blanks.get("differences") or _passed_over(missed, rules))
    is_listed = differences and mistake in (None, STOCK_RULES)
    told = mistake.finding(excerpt=(), where="", **blanks) if mistake else differences or None
    return told, [OTHER_RULES.finding(differences=differences)] if is_listed else []


def _diagnosis(
    house: HouseRules, rules: CrapsRules, games: Sequence[Played]
) -> tuple[Mistake | None, dict[str, object]] | None:
    """What accounts for every one of these games."""
    if len(games) < 30:
        return None
    theirs = _table_of(games, rules.has_setpoint)
    differences = _differences(theirs, rules) if theirs else ""
    more = [total for total in rules.later_losses if total != 7]
    here = f"In this lab {rules.later_losses and listed(rules.later_losses)} loses then."
    if 7 in rules.later_losses and more:
        here = f"In this lab {listed(more, 'and')} {'lose' if more[1:] else 'loses'} then too."
    blanks: dict[str, object] = {"differences": differences, "here": here}
    for mistake, judge in _rivals(house, rules):
        if all(_follows(game, judge) for game in games):
            return mistake, blanks
    longest = max(len(game.totals) for game in games)
    cut_short = [game for game in games if not _follows(game, _by(rules))]
    at_the_limit = (len(g.totals) == longest and not _ends(g.totals, _by(rules)) for g in cut_short)
    if cut_short and all(at_the_limit):
        return ONE_MORE_ROLL if longest <= 2 else ROLL_LIMIT, {"limit": longest}
    if not (theirs and differences):
        return None
    wins_later = {total for (later, total), side in theirs.items() if later and side == "player"}
    for total, mistake in (7, SEVEN_WINS_LATER), (11, ELEVEN_WINS_LATER):
        if total in wins_later and wins_later <= {_SETPOINT, *rules.first_wins}:
            return mistake, blanks
    return None, blanks


def _passed_over(missed: Collection[tuple[int | None, int]], rules: CrapsRules) -> str:
    """All the deciding rolls that a game went on after, each with its setpoint. One is no list."""
    first = sorted({total for setpoint, total in missed if setpoint is None})
    later = sorted({_SETPOINT if total == point else total for point, total in missed if point})
    if len(first) + len(later) < 2:
        return ""
    return " ".join(
        f"{_opening(rules, is_later)} game went on after {_named(sums)}. It must end there."
        for is_later, sums in ((False, first), (True, later))
        if sums
    )


def _opening(rules: CrapsRules, is_later: bool) -> str:
    if not rules.has_setpoint:
        return "Your"
    return "After the first roll, your" if is_later else "On the first roll, your"


def _named(totals: list[int], word: str = "or") -> str:
    return listed([total or "the setpoint" for total in totals], word)


def _table_of(games: Sequence[Played], has_setpoint: bool) -> OwnRules | None:
    """None unless the program does just one thing with each sum, and some game was seen to end."""
    table: OwnRules = {}
    for totals, winner, finished in games:
        if finished and winner is None:
            return None
        for place, total in enumerate(totals[: None if finished else -1]):
            is_later = has_setpoint and place > 0
            key = is_later, _SETPOINT if is_later and total == totals[0] else total
            outcome = winner if place == len(totals) - 1 else None
            if table.setdefault(key, outcome) != outcome:
                return None
    return table if any(table.values()) else None


def _differences(theirs: OwnRules, rules: CrapsRules) -> str:
    sentences = []
    for is_later in (False, True) if rules.has_setpoint else (False,):
        sums = sorted(total for later, total in theirs if later == is_later)
        for side, verb in ("player", "wins"), ("house", "loses"):
            own = [total for total in sums if theirs[is_later, total] == side]
            ours = [t for t in sums if rules.judge(_SETPOINT if is_later else None, t) == side]
            if own != ours:
                sentences.append(f"{_opening(rules, is_later)} game {_contrast(verb, own, ours)}.")
    return " ".join(sentences)


def _contrast(verb: str, own: list[int], ours: list[int]) -> str:
    if not own:
        return f"never {verb} on {_named(ours)}. In this lab it does"
    if not ours:
        return f"{verb} on {_named(own)}. In this lab it does not"
    if set(own) < set(ours):
        rest = f"on {_named([total for total in ours if total not in own], 'and')} too"
    else:
        rest = f"{'only ' * (set(ours) < set(own))}on {_named(ours)}"
    return f"{verb} on {_named(own)}. In this lab it {verb} {rest}"


def _rivals(house: HouseRules, rules: CrapsRules) -> list[tuple[Mistake, Judge]]:
    """Variations of the course's own rules. One that plays just as those do is dropped."""
    casino = house.point_game._replace(later_losses=CASINO.later_losses)
    rivals = [
        (STOCK_RULES, _by(STEP3)),
        (SETPOINT_TOO_SOON, _by(house.point_game)),
        (SETPOINT_TOO_SOON, _by(casino)),
        (SWAPPED_WINNERS, _swapped(rules)),
    ]
    if rules.has_setpoint:
        rivals = [
            (STOCK_RULES, _by(STEP4)),
            (CASINO_RULES, _by(casino)),
            (NO_SETPOINT, _by(house.plain_game)),
            (SWAPPED_WINNERS, _swapped(rules)),
            (MOVING_SETPOINT, _winning_later(rules, lambda totals: totals[-1] == totals[-2])),
            (SETPOINT_NEVER_WINS, _winning_later(rules, lambda totals: False)),
            (WINS_AT_ONCE, lambda totals: rules.judge(None, totals[0]) or "player"),
        ]
    games: list[tuple[int, ...]] = [(first,) for first in WAYS]
    games += [(point, point + 1, last) for point in rules.setpoints for last in WAYS]
    return [pair for pair in rivals if any(pair[1](game) != _by(rules)(game) for game in games)]


def _by(rules: CrapsRules) -> Judge:
    def judge(totals: Sequence[int]) -> str | None:
        setpoint = totals[0] if rules.has_setpoint and len(totals) > 1 else None
        return rules.judge(setpoint, totals[-1])

    return judge


def _winning_later(rules: CrapsRules, wins: Callable[[Sequence[int]], bool]) -> Judge:
    def judge(totals: Sequence[int]) -> str | None:
        if len(totals) == 1:
            return rules.judge(None, totals[0])
        return "player" if wins(totals) else "house" if totals[-1] in rules.later_losses else None

    return judge


def _swapped(rules: CrapsRules) -> Judge:
    return lambda totals: {"player": "house", "house": "player"}.get(_by(rules)(totals) or "")


def _follows(game: Played, judge: Judge) -> bool:
    if _ends(game.totals[:-1], judge):
        return False
    return not game.finished or (game.winner is not None and judge(game.totals) == game.winner)


def _ends(totals: Sequence[int], judge: Judge) -> bool:
    return any(judge(totals[: count + 1]) for count in range(len(totals)))
