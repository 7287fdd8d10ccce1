"""Judging some of a program's games again, once it has been edited."""

from collections.abc import Sequence
from functools import cache

from labs.checking.diagnosis.evidence import Judge, Standing
from labs.checking.games.fouls import Foul
from labs.checking.games.referee import Referee, Runner
from labs.checking.games.transcript import Transcript
from labs.checking.plans import Plan
from labs.checking.program import Program


def judge_of_games(referee: Referee) -> Judge:
    afresh = cache(referee.afresh)

    def judge(program: Program, plans: Sequence[Plan]) -> list[Standing]:
        seeds = [plan.seed for plan in plans]
        games = afresh().judged_games(Runner(program), seeds, None, False)
        standings = {game.run.plan.seed: _standing(game, foul) for game, foul in games}
        return [standings[seed] for seed in seeds]

    return judge


def _standing(game: Transcript, foul: Foul | None) -> Standing:
    ending, fault, stop = game.run.ending, "", len(game.lines)
    if game.is_faulty:  # the script went on past it, so it is not known where that was
        fault, stop = next(iter(game.mistakes)), 0
    elif foul and not (ending and foul.unfinished):
        # Of several marks, the first is on the last thing that was right.
        is_past = foul.unfinished or len(foul.marks) > 1
        fault, stop = foul.mistake.name, min(foul.marks, default=0) + is_past
    elif ending:  # a hang may have gone on for any time since it began
        fault, stop = ending.finding.mistake, stop * (ending.kind == "crash")
    plain = (each for each in game.events if each.line < stop and not each.firmness)
    return Standing(fault, tuple((each.phrase, each.value) for each in plain))
