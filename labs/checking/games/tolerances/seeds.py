"""A program that never seeds, or keeps seeding, plays too few different games to be judged on."""

from collections.abc import Iterator

from labs.checking.games import seeding
from labs.checking.games.allowances import Allowances
from labs.checking.games.fouls import Example, Foul
from labs.checking.games.script import ScriptReferee
from labs.checking.games.seeding import RESEEDING, SEEDING
from labs.checking.plans import SAME_HOUR
from labs.checking.program import Program


def moved_start(referee: ScriptReferee, program: Program) -> Iterator[Allowances]:
    allowed, games = referee.allowed, referee.first_games
    reseeded = [game for game in games if game.run.reseeds > 1]
    if not allowed.drifts and (reseeded or RESEEDING in referee.fouls):
        # Every check plays the first few games, so a replay meets the same departure.
        game = next((each for each in reseeded if each.run.plan.seed in SAME_HOUR), None)
        finding = Foul(SEEDING, RESEEDING).finding(game) if game else RESEEDING.finding()
        yield allowed._replace(drifts=True, seeding=((SEEDING, Example(finding, game)),))
    elif not (games[0].run.plan.is_moved or seeding.ASKS_FOR_SEED in referee.fouls):
        for departure in _why_runs_begin_alike(referee)[:1]:
            # Where it seeds again and again, that is the cause, and there is no second one.
            seeded = (*allowed.seeding, *(allowed.seeding or [departure]))
            yield allowed._replace(moves_start=True, seeding=seeded)


def shows_no_draws(referee: ScriptReferee) -> bool:
    """It still does the same every time, and shows no draw: perhaps it never gets to one."""
    return not referee.seeding.runs and referee.never_varies and not referee.allowed.drifts


def _why_runs_begin_alike(referee: ScriptReferee) -> list[tuple[str, Example]]:
    fouls, game = referee.fouls, referee.first_games[0]
    named = [
        (topic, example)
        for mistake in seeding.STUCK_STARTS
        for topic, counts in fouls.counts.items()
        if mistake.name in counts and (referee.never_varies or topic == SEEDING)
        for example in fouls.examples(mistake)
    ]
    if named or not referee.never_varies:
        return named
    mistake = seeding.FIXED_SEED if game.run.start else seeding.NEVER_SEEDED
    return [(SEEDING, Example(Foul(SEEDING, mistake, runs=referee.played).finding(game), game))]
