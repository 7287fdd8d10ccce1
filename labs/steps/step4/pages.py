"""The blanks of this step's pages, and its sample run."""

from labs.authoring import HouseRules, Language, Step, listed
from labs.casino.craps import CASINO, WAYS, CrapsRules, Winner
from labs.steps.shared.blanks import shared_blanks, table_rows, ways
from labs.steps.shared.craps_games import adapted, comments_on, winner_of
from labs.steps.shared.sample_runs import ModelRun, sample_run

_OUTCOMES = {"player": "the player wins", "house": "the house wins", None: "roll again"}
# By the stock rules. The walkthrough has the class call these.
_GAMES_TO_CALL = {"A": (7,), "B": (6, 7), "C": (8, 11, 5, 5, 8), "D": (9, 4, 12)}


def play(run: ModelRun) -> None:
    run.seed()
    play_game(run)


def play_game(run: ModelRun) -> None:
    rules = run.course.rules.point_game
    first = run.roll()
    winner = rules.judge(None, first)
    if not winner:
        run.print(f"Your setpoint is {first}")
    while not winner:
        winner = rules.judge(first, run.roll())
    run.announce(winner)


def blanks(step: Step, language: Language) -> dict[str, object]:
    house: HouseRules = step.setting.course.rules
    rules = house.point_game
    followed = adapted((6, 11, 4, 6), rules)
    setpoint = followed[0]
    story = zip(followed, comments_on(followed, rules), strict=True)
    games = {name: adapted(game, rules) for name, game in _GAMES_TO_CALL.items()}
    return shared_blanks(step, language) | {
        "sample_run": sample_run(step, 2, _makes_the_setpoint),
        "outcomes": _outcome_rows(rules),
        "followed_game": table_rows((total, setpoint, comment) for total, comment in story),
        "turncoat": max(
            {*rules.first_wins} & {*rules.later_losses}, key=WAYS.__getitem__, default=0
        ),
        "opens_as_casino": rules._replace(later_losses=CASINO.later_losses)[1:] == CASINO[1:],
        "games_to_call": _as_code(games),
        "calls": "\n".join(f"- **{name}:** {_call(game, rules)}" for name, game in games.items()),
        "plain_percent": f"{float(house.plain_game.win_chance()):.2%}",
        "setpoint": setpoint,
        "making_rolls": WAYS[setpoint],
        "losing_rolls": ways(rules.later_losses),
        "ending_rolls": WAYS[setpoint] + ways(rules.later_losses),
        "winning_rolls": ways(rules.first_wins),
        "setpoint_ways": {total: WAYS[total] for total in rules.setpoints},
    }


def _outcome_rows(rules: CrapsRules) -> str:
    """Sums that do the same on the first roll, and the same on a later one, share a row."""
    groups: dict[tuple[Winner | None, Winner | None], list[int]] = {}
    for total in (*rules.first_wins, *rules.first_losses):
        later: Winner | None = "house" if total in rules.later_losses else None
        groups.setdefault((rules.judge(None, total), later), []).append(total)
    return table_rows(
        (listed(sums), _OUTCOMES[first], _OUTCOMES[later])
        for (first, later), sums in groups.items()
    )


def _makes_the_setpoint(run: ModelRun) -> bool:
    return run.winners == ["player"] and 3 <= len(run.sums) <= 6


def _as_code(games: dict[str, list[int]]) -> str:
    """A dictionary of each game's dice, with one game to a line."""
    dice = {name: [(total // 2, total - total // 2) for total in games[name]] for name in games}
    return "\n".join(["{", *(f'    "{name}": {rolls},' for name, rolls in dice.items()), "}"])


def _call(game: list[int], rules: CrapsRules) -> str:
    if len(game) == 1:
        return f"the {winner_of(game, rules)}, with {game[0]} on the first roll."
    comments = [each.partition(": ")[2] for each in comments_on(game, rules)]
    remarks = [f" {each.capitalize()}." for each in dict.fromkeys(comments) if each]
    ending = f"{game[-1]} after a setpoint of {game[0]}"
    return f"the {winner_of(game, rules)}, with {ending}.{''.join(remarks)}"
