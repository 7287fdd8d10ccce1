"""One throw of dice, or one choice, as a script reports it."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Any, NamedTuple

from labs.checking.games.fairness import Tally
from labs.checking.games.fouls import Foul
from labs.checking.mistakes import Mistake

DICE = "dice"  # the topic of all that must be fair

BAD_FACE = Mistake(
    "die-out-of-range",
    "A die shows a number that no die has",
    "A die shows a whole number from 1 to {sides}.",
    advice="What are the smallest and the largest values that your formula for one die can give?",
    points_at="draws",
)
BAD_CHOICE = Mistake(
    "choice-out-of-range",
    "The program chooses something that it may not",
    "Your program chose {value}, but it may choose only {among}. Work out everything that your "
    "formula can give.",
    points_at="draws",
)
SAME_ROLL = Mistake(
    "same-roll-again",
    "The same roll keeps coming back",
    "Each roll is the same as the one before. Every roll needs new random numbers.",
    advice="If the dice are rolled above a loop, the loop only prints them again.",
    points_at="draws",
)
STUCK_DICE = Mistake(
    "stuck-dice",
    "The dice always show the same",
    "Every roll made {total}. So your formula gives the same face for every random number.",
    advice="Work it out by hand. Dividing a whole number by a larger one gives 0.",
    points_at="draws",
)

EARLY = "early"  # see `Game.after_answers`
FEW_THROWS = 400  # ways for a draw to fall, up to which each is counted

# By what is counted (a face, throw, variety, sum, step or band), and when: after which answers, or
# after which sum. None is for all the draws.
Tallies = dict[tuple[str, Hashable], Tally[Any]]


class Kind(NamedTuple):
    """What is drawn. A choice is counted as one die, with a side for each thing to choose."""

    sides: int
    dice: int
    among: Sequence[Hashable] = ()  # for a choice

    def listed(self) -> str:
        *most, last = map(str, self.among[:8])
        if len(self.among) > 8:
            return f"from {most[0]} to {self.among[-1]}"
        return f"{', '.join(most)} or {last}" if most else last

    def named(self, face: Any) -> str:
        return str(self.among[face - 1] if self.among else face)


class Throw:
    """Get one from the functions below. Equal throws are then one object, and quick to count."""

    def __init__(self, kind: Kind, total: int, faces: tuple[Any, ...] = ()) -> None:
        self.kind = kind
        self.total = total  # 0 if it is impossible
        self.faces = faces  # sorted, if they are known; or else what cannot be

    def foul(self, line: int) -> Foul:
        kind, (value,) = self.kind, self.faces
        if not kind.among:
            note = f"{f'{kind.dice} dice cannot make' if kind.dice > 1 else 'a die cannot show'}"
            return Foul(DICE, BAD_FACE, {line: f"{note} {value}"}, sides=kind.sides)
        return Foul(DICE, BAD_CHOICE, {line: f"it chose {value}"}, value=value, among=kind.listed())


@cache
def thrown(faces: tuple[Any, ...], sides: int) -> Throw:
    for face in faces:
        if face not in range(1, sides + 1):
            return Throw(Kind(sides, 1), 0, (face,))
    in_order = tuple(sorted(map(int, faces)))
    return (
        thrown(in_order, sides)
        if faces != in_order
        else Throw(Kind(sides, len(faces)), sum(in_order), in_order)
    )


@cache
def summed(total: float, dice: int, sides: int) -> Throw:
    is_possible = total in range(dice, dice * sides + 1)
    return (
        Throw(Kind(sides, dice), int(total))
        if is_possible
        else Throw(Kind(sides, dice), 0, (total,))
    )


@cache
def chosen(value: Hashable, among: Sequence[Hashable]) -> Throw:
    if not among or (not isinstance(among, range) and len(set(among)) < len(among)):
        raise ValueError("`among` must hold at least one thing, and none twice.")
    kind = Kind(len(among), 1, among)
    if value not in among:
        return Throw(kind, 0, (value,))
    return Throw(kind, face := among.index(value) + 1, (face,))


@cache
def ways_by_faces(sides: int, dice: int) -> dict[tuple[int, ...], int]:
    """In how many orders each throw can fall. Nothing, if there are too many throws to count."""
    if comb(sides + dice - 1, dice) > FEW_THROWS:
        return {}
    return {
        faces: factorial(dice) // prod(map(factorial, Counter(faces).values()))
        for faces in combinations_with_replacement(range(1, sides + 1), dice)
    }


@cache
def ways_by_variety(sides: int, dice: int) -> dict[int, int]:
    """In how many ways the dice can show just so many different faces."""
    return {
        shown: comb(sides, shown)
        * sum((-1) ** n * comb(shown, n) * (shown - n) ** dice for n in range(shown))
        for shown in range(1, min(sides, dice) + 1)
    }


@cache
def ways_by_total(sides: int, dice: int) -> dict[int, int]:
    ways: Counter[int] = Counter()
    for total, count in (ways_by_total(sides, dice - 1) if dice > 1 else {0: 1}).items():
        ways.update({total + face: count for face in range(1, sides + 1)})
    return dict(ways)
