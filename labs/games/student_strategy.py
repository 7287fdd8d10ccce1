"""A student's step 12 as a strategy for the simulator.

Their function is asked once about every decision that the table can present. The simulator then
plays from the answers, at full speed, and their code never runs in its process.
"""

from itertools import product
from pathlib import Path

from labs.casino.cards import VALUES
from labs.casino.chart import Situation, situations
from labs.casino.counting import INDEXES
from labs.casino.hands import MOVES, Hand, Move
from labs.casino.rules import Rules
from labs.casino.strategies import Strategy
from labs.checking.trial import call_text
from labs.games.student_code import StudentCode, opened
from labs.steps.step12.decisions import CHOOSE_MOVE, as_move
from labs.text import printable
from labs.workspace.folder import Folder

Key = tuple[int, bool, bool, bool]
Moves = dict[tuple[int, int], Move]  # by up card and index


def load(file: Path, rules: Rules) -> Strategy:
    """It bets and insures as Thorp does. Raises `InputError` unless every answer is legal."""
    examples = {_key(*situation): situation for situation in situations(rules)}
    with opened(Folder().work_in("step12", file)) as code:
        answers = {key: _moves(code, situation) for key, situation in examples.items()}

    def decide(hand: Hand, up: int, index: int, may_double: bool, may_split: bool) -> Move:
        return answers[_key(hand, may_double, may_split)][up, index]

    return Strategy(printable(file.name), decide, counts=True)


def _key(hand: Hand, may_double: bool, may_split: bool) -> Key:
    return hand.total, hand.soft, may_double, may_split


def _moves(code: StudentCode, situation: Situation) -> Moves:
    total, soft, may_double, may_split = _key(*situation)
    legal = [move for move in MOVES if situation.allows(move)]
    places = list(product(VALUES, sorted(INDEXES, key=abs)))
    cases = [(total, soft, up, index, may_double, may_split) for up, index in places]
    moves: Moves = {}
    for place, case, got in zip(places, cases, code.call(CHOOSE_MOVE, cases), strict=True):
        move = as_move(got)
        if move not in legal:
            wanted = " or ".join(map(repr, legal))
            raise code.unusable(call_text(CHOOSE_MOVE, case), got, wanted)
        moves[place] = legal[legal.index(move)]
    return moves
