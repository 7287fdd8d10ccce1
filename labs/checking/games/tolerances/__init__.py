"""Judging a game past a departure from its handout, such as other words or an extra question.

Each tolerance proposes allowances. They are rehearsed on a few games, and one rule, `_is_better`,
accepts the best. A new referee then watches the program under it, and charges for the departure.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from labs.checking.games.allowances import Allowances
from labs.checking.games.game import Game
from labs.checking.games.phrases import QUESTION
from labs.checking.games.referee import Runner
from labs.checking.games.script import ScriptReferee
from labs.checking.games.tolerances import answers, questions, seeds, words
from labs.checking.plans import prompt_key
from labs.checking.program import Program

Tolerance = Callable[[ScriptReferee, Program], Iterable[Allowances]]

_MISLED = ArithmeticError, LookupError, ValueError  # what a wrong guess makes a script raise
_PASSES = 3  # through the list, since one departure may hide another
_STEPS = 16  # allowances that one tolerance may add in a row
_SCREENED, _REHEARSED = 12, 30  # faulty games
_LONGEST_REHEARSED = 300  # lines


def other_rules(referee: ScriptReferee, program: Program) -> Iterator[Allowances]:
    """A script may offer several sets of rules. Any is right, if it is kept to throughout."""
    others = (n for n in range(len(referee.all_rules)) if n != referee.allowed.rules)
    return (referee.allowed._replace(rules=n) for n in others)


TOLERANCES: Sequence[Tolerance] = (
    seeds.moved_start,
    words.small_talk,
    words.recaps,
    words.echoes,
    other_rules,
    words.own_values,
    words.own_words,
    answers.own_answers,
    questions.extra_questions,
    questions.opening_questions,
)
# A departure is told to the student, so it must be true as well as useful.
_WHAT_IS_CLAIMED = words.are_read_rightly, answers.are_obeyed, questions.are_extra


def tolerant(
    referee: ScriptReferee, runner: Runner, check_seed: int, asked_for: int | None
) -> ScriptReferee:
    """The referee that can follow the program best. It may be the one that has already watched."""
    tried: dict[Tolerance, ScriptReferee] = {}
    for tolerance in [*TOLERANCES] * _PASSES:
        if not referee.fouls or tried.get(tolerance) is referee:
            continue
        tried[tolerance] = referee
        if (allowed := _best_of(tolerance, referee, runner)) is not referee.allowed:
            successor = referee.allowing(allowed)
            successor.game_asked_for = referee.game_asked_for
            is_shown = any(each.game and each.game.is_asked_for for _, each in allowed.seeding)
            with suppress(*_MISLED):
                successor.watch(runner, check_seed, None if is_shown else asked_for)
                referee = successor if _is_better(successor, referee) else referee
    return referee


def _best_of(tolerance: Tolerance, referee: ScriptReferee, runner: Runner) -> Allowances:
    short = [game for game in referee.games if len(game.transcript.lines) < _LONGEST_REHEARSED]
    games = short or referee.games
    sample = [*dict.fromkeys([*_faulty(games)[:_REHEARSED], *_seeds(games[:_REHEARSED])])]
    for _ in range(_STEPS):
        faulty = _faulty(each for each in referee.games if each.run.plan.seed in sample)
        better = []
        for allowed in tolerance(referee, runner.program):
            screened = _rehearsed(referee, allowed, runner, faulty[:_SCREENED] or sample)
            if screened and _is_better(screened, referee):
                rehearsed = _rehearsed(referee, allowed, runner, sample)
                better += [rehearsed] if rehearsed and _is_better(rehearsed, referee) else []
        if not better:
            break
        referee = max(better, key=partial(_gain, old=referee))
    return referee.allowed


def _seeds(games: Iterable[Game]) -> list[int]:
    return [game.run.plan.seed for game in games]


def _faulty(games: Iterable[Game]) -> list[int]:
    return _seeds(game for game in games if game.transcript.is_faulty)


def _rehearsed(
    referee: ScriptReferee, allowed: Allowances, runner: Runner, game_seeds: Sequence[int]
) -> ScriptReferee | None:
    rehearsal = referee.allowing(allowed)
    try:
        rehearsal.see_all(runner, game_seeds)
    except _MISLED:
        return None
    return rehearsal


def _is_better(new: ScriptReferee, old: ScriptReferee) -> bool:
    """More games must get further than get less far: three times more, if it is to cost a point."""
    if new.allowed.seeding != old.allowed.seeding:
        return not seeds.shows_no_draws(new)  # its games are other ones, and cannot be compared
    gains = _gains(new, old)
    margin = 1 if new.allowed.charges == old.allowed.charges else 3
    is_gained = sum(each > 0 for each in gains) > margin * sum(each < 0 for each in gains)
    return is_gained and all(is_true(new) for is_true in _WHAT_IS_CLAIMED)


def _gain(new: ScriptReferee, old: ScriptReferee) -> float:
    return sum(max(-5, min(each, 5)) for each in _gains(new, old))  # no one game decides


def _gains(new: ScriptReferee, old: ScriptReferee) -> list[float]:
    """For each game, how much later its first foul comes, leaving aside those that both have."""
    before, gains = {game.run.plan.seed: game for game in old.games}, []
    for game in new.games:
        if earlier := before.get(game.run.plan.seed):
            its, earliers = _stumbles(game), _stumbles(earlier)
            now, was = (min(each, default=_NONE) for each in (its - earliers, earliers - its))
            # To lack something is less bad than to contradict the rules.
            gains.append(now.steps - was.steps or -0.1 * (was.is_a_lack > now.is_a_lack))
    return gains


class _Stumble(NamedTuple):
    steps: float  # how much had been read and answered by then
    is_a_lack: bool
    mistake: str


_NONE = _Stumble(1000, True, "")


def _stumbles(game: Game) -> set[_Stumble]:
    foul, run = game.foul, game.run
    # Getting to a further question is progress too, even if the script has no use for it.
    prompts = len({*map(prompt_key, run.pieces[:-1][:100])})
    found = {
        _Stumble(min(e.steps, 500) + prompts, e.unfinished, e.mistake.name) for e in game.fouls
    }
    if not (foul or run.ending):
        return found
    steps: float = min(len(game.read) + len(game.answers), 500) + prompts - game.has_misread
    if not game.read:
        has_begun = run.plan.answers is None and re.search(r"\d", "".join(run.pieces[1:]))
        passed = len(game.transcript.prompts) - sum(e.phrase is QUESTION for e in game.events)
        steps += 0.6 * min(passed, prompts) * bool(run.plan.answers)
        steps += 0.25 * bool(has_begun) - 0.5 * bool(run.ending)
    return found | {_Stumble(steps, not foul or foul.unfinished, foul.mistake.name if foul else "")}
