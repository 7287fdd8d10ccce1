"""Playing a hand by Thorp's system: split, then double, then stand or hit."""

from typing import NamedTuple

from labs.casino import thorp_tables as tables
from labs.casino.cards import VALUES
from labs.casino.hands import Hand, Move
from labs.casino.thorp_tables import ALWAYS, FOOTNOTES, NEVER, Cell, Rows


class IndexTable(NamedTuple):
    title: str
    move: Move
    rows: Rows

    def cell(self, row: int, up: int) -> Cell:
        if row in self.rows:
            return self.rows[row][VALUES.index(up)]
        return ALWAYS if self.move == "stand" and row > max(self.rows) else NEVER


SPLIT = IndexTable("Split", "split", tables.SPLIT)
DOUBLE_HARD = IndexTable("Double a hard total", "double", tables.DOUBLE_HARD)
DOUBLE_SOFT = IndexTable("Double a soft total", "double", tables.DOUBLE_SOFT)
STAND_HARD = IndexTable("Stand on a hard total", "stand", tables.STAND_HARD)
STAND_SOFT = IndexTable("Stand on a soft total", "stand", tables.STAND_SOFT)


class Reading(NamedTuple):
    """One cell of one table, and whether it calls for that table's move at this index."""

    table: IndexTable
    row: int
    up: int
    cell: Cell
    holds: bool


def holds(cell: Cell, index: int) -> bool:
    if isinstance(cell, int):
        return index > cell
    return FOOTNOTES[cell].holds(index) if cell in FOOTNOTES else cell == ALWAYS


def decide(hand: Hand, up: int, index: int, may_double: bool, may_split: bool) -> Move:
    for table, row in _rows_for(hand, may_double, may_split):
        if holds(table.cell(row, up), index):
            return table.move
    return "hit"


def readings(hand: Hand, up: int, index: int, may_double: bool, may_split: bool) -> list[Reading]:
    """The working behind `decide`. The first that holds decides; if none does, hit."""
    return [
        Reading(table, row, up, table.cell(row, up), holds(table.cell(row, up), index))
        for table, row in _rows_for(hand, may_double, may_split)
    ]


def _rows_for(hand: Hand, may_double: bool, may_split: bool) -> list[tuple[IndexTable, int]]:
    rows = []
    if may_split and hand.pair:
        rows.append((SPLIT, hand.pair))
    if may_double:
        rows.append((DOUBLE_SOFT if hand.soft else DOUBLE_HARD, hand.total))
    return [*rows, (STAND_SOFT if hand.soft else STAND_HARD, hand.total)]
