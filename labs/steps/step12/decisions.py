"""choose_move(), tried on every cell of Thorp's tables: at its number, and on either side."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import combinations_with_replacement, product
from typing import Any, Literal, NamedTuple

from labs.authoring import Arguments, Finding, Function, Mistake, Rivals, Trial, expect
from labs.casino import thorp
from labs.casino.cards import VALUES, Card, value_name
from labs.casino.counting import INDEXES
from labs.casino.hands import BLACKJACK, MOVES, Hand, Move
from labs.casino.rules import RENO
from labs.casino.thorp_tables import FOOTNOTES, Cell

CHOOSE_MOVE = Function("choose_move", ("total", "soft", "up", "index", "can_double", "can_split"))

Topic = Literal["hard", "soft", "doubling", "splitting", "at the number", "starred"]

UNKNOWN_MOVE = Mistake(
    "unknown-move",
    "The answer is not one of the four moves",
    'choose_move() must return one of the words "split", "double", "stand" and "hit", in full.',
)
FORBIDDEN_MOVE = Mistake(
    "forbidden-move",
    "A move that the table does not allow",
    "The table does not allow this move now, whatever Thorp would like. Look at `can_split` "
    "before you think of splitting, and at `can_double` before you think of doubling.",
    points_at="tests",
)
AT_THE_NUMBER = Mistake(
    "moves-at-the-number",
    "A move is made when the index equals the cell",
    "In each of these, the index is exactly the number in the cell. The move is made only when "
    "the index is greater.",
    advice="What does your test do when both sides are equal?",
    points_at="tests",
)
ZERO_IS_NEVER = Mistake(
    "zero-read-as-never",
    "A cell that holds 0 is passed over",
    "Each of these hands has a cell that holds 0. That is a number like any other.",
    advice="In a test by itself, Python takes 0 as false.",
    points_at="tests",
)
SOFT_19_NEVER_DOUBLES = Mistake(
    "stands-before-doubling",
    "A high soft hand stands before doubling is considered",
    "A soft 19 or 20 always stands sooner than hit, but it may still double. "
    "Ask about doubling before you ask about standing, whatever the total.",
    points_at="tests",
)
BACKWARDS = Mistake(
    "comparison-backwards",
    "The index is compared the wrong way round",
    "You make a table's move when the index is below the number in the cell. "
    "It is the index that must be the greater of the two.",
    points_at="tests",
)
ROW_LEFT_OUT = Mistake(
    "totals-without-a-row",
    "Totals that have no row are played wrongly",
    "The standing tables leave out the totals that need no thought. Always stand on a hard 18 or "
    "more, and on a soft 19 or more. Never stand on a total below the table's lowest row.",
)
ALWAYS_OR_NEVER = Mistake(
    "always-or-never",
    'A "Y" or a "-" is misread',
    'The cells for these hands are not numbers. "Y" means that you always make the move, and "-" '
    "that you never do, however high or low the index is.",
)
SOFT_AS_HARD = Mistake(
    "soft-read-as-hard",
    "A soft hand is played like a hard one",
    "These soft hands get the move for a hard hand. Soft hands have their own tables, STAND_SOFT "
    "and DOUBLE_SOFT.",
    advice="Follow one through your code. Is anything decided before `soft` is looked at?",
)
WRONG_ORDER = Mistake(
    "tables-out-of-order",
    "The tables are asked in the wrong order",
    "More than one table says yes to these hands, and the first must decide. "
    "Ask about splitting, then doubling, and only then standing.",
    points_at="tests",
)
HITS_TOO_SOON = Mistake(
    "hits-too-soon",
    "A no from one table ends the decision",
    "A split or a double was allowed here, and its table said no. That does not mean hit: go on "
    "to the next question.",
)
RENO_ONLY = Mistake(
    "doubles-only-ten-and-eleven",
    "Only 10 and 11 are doubled",
    "Which totals may double is the casino's business, and `can_double` tells you. "
    "When it is True, look in the doubling table, whatever the total.",
    points_at="tests",
)
NEVER_MADE = Mistake(
    "move-never-made",
    "A double or a split is missed",
    "This move is allowed, and its table says to make it. Your function chose another.",
    advice="Look the case up in thorp_tables.py, and follow it through your code.",
)
ACES_AS_SIXES = Mistake(
    "aces-read-as-sixes",
    "A pair of aces is looked up in the wrong row",
    "Two aces total 12, as two 6s do, but their row in SPLIT is 11. "
    "One of the parameters tells the two pairs apart.",
    points_at="values",
)
PAIR_ROW = Mistake(
    "pair-row-is-total",
    "A pair is looked up by its total",
    "The row in SPLIT is the value of one card of the pair, not of both: two 4s use row 4.",
    points_at="values",
)
FOOTNOTE = Mistake(
    "starred-cell",
    "A starred cell is misread",
    "Three cells have rules of their own. "
    + " ".join(f'"{cell}" means an index {note.words}.' for cell, note in FOOTNOTES.items())
    + " Try the numbers at each edge.",
)
CELL_IS_TEXT = Mistake(
    "cell-is-text",
    "A cell that is text is used as a number",
    'Not every cell is a number: some are "Y" or "-", and three have a star. '
    "Deal with each of those before you compare a cell with the index.",
)
NO_SUCH_ROW = Mistake(
    "no-such-row",
    "A table is asked for a row or column that it lacks",
    "The tables leave some rows out, and asking a dictionary for a key that it lacks is a "
    "KeyError. Test with `in` first. The row comes before the column, which is 2 to 11.",
)

_TABLES = ("SPLIT", "DOUBLE_HARD", "DOUBLE_SOFT", "STAND_HARD", "STAND_SOFT")


class Decision(NamedTuple):
    """The arguments of one call."""

    total: int
    soft: bool
    up: int
    at_index: int
    can_double: bool
    can_split: bool

    @property
    def readings(self) -> list[thorp.Reading]:
        return thorp.readings(_hand(self.total, self.soft), *self[2:])

    @property
    def starred(self) -> bool:
        return any(reading.cell in FOOTNOTES for reading in self.readings)

    @property
    def topic(self) -> Topic:
        if self.starred:
            return "starred"
        if self.can_split or self.can_double:
            return "splitting" if self.can_split else "doubling"
        return "soft" if self.soft else "hard"


def right_move(total: int, soft: bool, up: int, index: int, double: bool, split: bool) -> Move:
    return thorp.decide(_hand(total, soft), up, index, double, split)


def as_move(got: object) -> object:
    """Capitals, and spaces around the word, are forgiven."""
    return got.strip().lower() if isinstance(got, str) else got


def check_decisions(trial: Trial, topic: Topic) -> None:
    cases, retold = _cases()[topic], _in_terms_of_tables
    expect(trial, CHOOSE_MOVE, cases, right_move, _rivals(), _working, retold, normalize=as_move)


@cache
def _hands() -> dict[tuple[int, bool], Hand]:
    """A hand of each total and softness. Where a pair makes that total, it is the pair."""
    pairs = [(value, value) for value in VALUES]
    hands: dict[tuple[int, bool], Hand] = {}
    for values in [*pairs, *combinations_with_replacement(VALUES, 2), (7, 7, 7)]:
        hand = Hand.of(*map(Card.worth, values))
        hands.setdefault((hand.total, hand.soft), hand)
    return hands


def _hand(total: int, soft: bool) -> Hand:
    return _hands()[total, soft]


@cache
def _cases() -> dict[Topic, list[Arguments]]:
    """An index that equals a cell is a topic of its own, so that `>=` costs only one point."""
    cases: dict[Topic, list[Arguments]] = defaultdict(list)
    for cell in _cells():
        topic, numbers = cell.topic, [reading.cell for reading in cell.readings]
        for index in _telling_indexes(cell):
            on_edge = index in numbers and topic != "starred"
            cases["at the number" if on_edge else topic].append((*cell[:3], index, *cell[4:]))
    return {topic: sorted(each, key=lambda case: abs(case[3])) for topic, each in cases.items()}


def _cells() -> list[Decision]:
    return [
        Decision(total, soft, up, 0, can_double, can_split)
        for (total, soft), hand in sorted(_hands().items())
        for up, can_double, can_split in product(VALUES, (False, True), (False, True))
        if (hand.pair or not can_split) and (total < BLACKJACK or not can_double)
    ]


def _telling_indexes(cell: Decision) -> list[int]:
    """Both extremes, and the edges of each cell that bears on the hand, allowed or not."""
    readings = thorp.readings(_hand(cell.total, cell.soft), cell.up, 0, True, True)
    edges = {index for reading in readings for index in _edges(reading.cell)}
    return sorted({INDEXES[0], INDEXES[-1], *(edges or {0})})


@cache
def _edges(cell: Cell) -> list[int]:
    if isinstance(cell, int):
        return [cell - 1, cell, cell + 1]
    changes = [i for i in INDEXES if thorp.holds(cell, i) != thorp.holds(cell, i + 1)]
    return [index + step for index in changes for step in (-1, 0, 1, 2)]


def _working(*case: Any) -> str:
    """The case in words, and the cells that were read on the way to its answer."""
    asked, cells = Decision(*case), []
    for reading in asked.readings:
        if reading.row in reading.table.rows:
            name = next(name for name in _TABLES if getattr(thorp, name) is reading.table)
            cells.append(f"{name}[{reading.row}][{asked.up}] is {reading.cell!r}")
        if reading.holds:
            break
    hand = f"{'soft' if asked.soft else 'hard'} {asked.total} against {value_name(asked.up)}"
    return "; ".join([f"{hand}, at index {asked.at_index}", *cells])


def _rivals() -> Rivals:
    tests: dict[Mistake, Callable[[str, Decision], bool]] = {
        UNKNOWN_MOVE: lambda got, asked: got not in MOVES,
        FORBIDDEN_MOVE: lambda got, asked: (
            (got == "double" and not asked.can_double) or (got == "split" and not asked.can_split)
        ),
        AT_THE_NUMBER: lambda got, asked: any(
            (each.cell, each.table.move) == (asked.at_index, got) for each in asked.readings
        ),
        FOOTNOTE: lambda got, asked: asked.starred,
        ROW_LEFT_OUT: lambda got, asked: all(
            each.table.move == "stand" and each.row not in each.table.rows
            for each in asked.readings
        ),
        ALWAYS_OR_NEVER: lambda got, asked: (
            len(asked.readings) == 1 and not asked.soft and isinstance(asked.readings[0].cell, str)
        ),
        ZERO_IS_NEVER: lambda got, asked: any(
            each.cell == 0 and each.holds for each in asked.readings
        ),
        SOFT_19_NEVER_DOUBLES: lambda got, asked: (
            got == "stand" and asked.soft and asked.total >= 19 and asked.can_double
        ),
        BACKWARDS: _is_backwards,
        ACES_AS_SIXES: lambda got, asked: asked.can_split and asked.soft,
        SOFT_AS_HARD: _is_played_hard,
        WRONG_ORDER: lambda got, asked: any(
            each.holds and each.table.move == got for each in asked.readings
        ),
        HITS_TOO_SOON: lambda got, asked: (
            got == "hit" and len(asked.readings) > 1 and not asked.readings[0].holds
        ),
        RENO_ONLY: lambda got, asked: (
            asked.total not in RENO.double_totals and got == _instead(asked, can_double=False)
        ),
        PAIR_ROW: _is_split_by_total,
        NEVER_MADE: lambda got, asked: (
            got in (_instead(asked, can_double=False), _instead(asked, can_split=False))
        ),
    }
    return {mistake: _on_arguments(test) for mistake, test in tests.items()}


def _on_arguments(test: Callable[[str, Decision], bool]) -> Callable[..., bool]:
    return lambda got, *case: test(got, Decision(*case))


def _instead(asked: Decision, **changes: bool) -> Move:
    return right_move(*asked._replace(**changes))


def _is_backwards(got: str, asked: Decision) -> bool:
    return any(
        isinstance(each.cell, int) and (got == each.table.move) == (asked.at_index < each.cell)
        for each in asked.readings[:1]
        if got in (each.table.move, "hit")
    )


def _is_played_hard(got: str, asked: Decision) -> bool:
    if not asked.soft or asked.can_split:
        return False
    if asked.can_double:  # DOUBLE_HARD has no row as high as any soft total
        return got == _instead(asked, can_double=False)
    return got == _instead(asked, soft=False)


def _is_split_by_total(got: str, asked: Decision) -> bool:
    splits = thorp.holds(thorp.SPLIT.cell(asked.total, asked.up), asked.at_index)
    return asked.can_split and got == ("split" if splits else _instead(asked, can_split=False))


def _in_terms_of_tables(finding: Finding) -> Finding:
    """Two crashes have a plainer cause here than Python's own words give."""
    python_says = finding.message.rpartition("\n")[2]
    if "KeyError" in python_says:
        mistake = NO_SUCH_ROW
    elif finding.mistake in ("text-and-number", "not-a-number"):
        mistake = CELL_IS_TEXT
    else:
        return finding
    message = f"{mistake.message}\n\n{python_says}"
    told = finding._replace(mistake=mistake.name, title=mistake.title, message=message)
    return told._replace(origin=None)
