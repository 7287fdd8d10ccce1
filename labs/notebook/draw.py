"""Dice and cards on the felt."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from labs.casino.cards import DECK, RANKS, Card, card_name
from labs.notebook.flowchart import flowchart
from labs.notebook.pieces import CARD_HEIGHT, CARD_WIDTH, card, die
from labs.notebook.svg import (
    GOLD,
    HOUSE,
    INK,
    PAPER,
    PLAYER,
    Picture,
    box,
    on_felt,
    text,
    text_width,
)

__all__ = ["cards", "deck", "dice", "flowchart", "hands", "remainders", "rolls", "ways"]

Roll = tuple[int, int]
Cards = str | Iterable[Card | str | int]  # "10H AS", or cards, their names or their numbers

_MARGIN = 16
_CARD_STEP = CARD_WIDTH + 8
_ROLLS_A_LINE = 7
_TINTS = (PAPER, GOLD, PLAYER, HOUSE, "#d9c2ff")


def dice(*faces: int) -> Picture:
    """`dice(3, 4)`"""
    shapes = [die(_MARGIN + 72 * place, _MARGIN, face, 60) for place, face in enumerate(faces)]
    return on_felt(shapes, 20 + 72 * len(faces), 92, f"dice showing {faces}")


def rolls(rows: Mapping[str, Sequence[Roll]]) -> Picture:
    """A labelled row of rolls for each entry: `rolls({"Monday": [(3, 4), (6, 6)]})`."""
    left = 2 * _MARGIN + text_width(rows)
    shapes, y = [], _MARGIN
    for label, row in rows.items():
        shapes.append(text(_MARGIN, y + 17, label, anchor="start"))
        for place, (first, second) in enumerate(row):
            line, column = divmod(place, _ROLLS_A_LINE)
            x, top = left + 92 * column, y + 66 * line
            shapes += [die(x, top, first, 34), die(x + 38, top, second, 34)]
            shapes.append(text(x + 36, top + 47, first + second, 15, GOLD))
        y += 66 * (max(len(row) - 1, 0) // _ROLLS_A_LINE + 1)
    longest = min(max(map(len, rows.values()), default=0), _ROLLS_A_LINE)
    return on_felt(shapes, left + 92 * longest, y + 6, f"rolls: {dict(rows)}")


def ways(win: Collection[int] = (), lose: Collection[int] = ()) -> Picture:
    """The 36 ways that two dice fall, stacked by sum, with the sums that decide a game tinted."""
    shapes = []
    for total in range(2, 13):
        x = _MARGIN + 73 * (total - 2)
        fill = PLAYER if total in win else HOUSE if total in lose else PAPER
        for level, first in enumerate(face for face in range(1, 7) if 1 <= total - face <= 6):
            y = 196 - 36 * level
            shapes += [die(x, y, first, 27, fill), die(x + 28, y, total - first, 27, fill)]
        shapes.append(text(x + 29, 244, total, 20, fill))
        if fill != PAPER:
            shapes.append(text(x + 29, 266, "wins" if total in win else "loses", 14, fill))
    return on_felt(shapes, 818, 284 if win or lose else 266, "the 36 rolls, stacked by their sum")


def remainders(divisor: int, count: int = 20) -> Picture:
    """The numbers from 0, each in the row of its remainder."""
    shapes = [
        text(_MARGIN, 32 + 38 * row, f"n % {divisor} is {row}", fill=GOLD, anchor="start")
        for row in range(divisor)
    ]
    for number in range(count):
        column, row = divmod(number, divisor)
        x, y = 130 + 44 * column, _MARGIN + 38 * row
        shapes += [box(x, y, 38, 32, PAPER), text(x + 19, y + 16, number, fill=INK)]
    width = 184 + 44 * ((count - 1) // divisor)
    return on_felt(shapes, width, 26 + 38 * divisor, f"0 to {count - 1}, sorted by n % {divisor}")


def cards(names: Cards, under: Iterable[object] = ()) -> Picture:
    """`cards("10H AS ??")`, where `??` is face down, with something written under each."""
    row, captions = _names(names), list(under)
    step = max(_CARD_STEP, text_width(captions) + 8)
    left = _MARGIN + (step - _CARD_STEP) / 2
    shapes = [card(left + step * place, _MARGIN, name) for place, name in enumerate(row)]
    shapes += [
        text(left + step * place + CARD_WIDTH / 2, CARD_HEIGHT + 32, caption, fill=GOLD)
        for place, caption in enumerate(captions)
    ]
    height = CARD_HEIGHT + 2 * _MARGIN + (20 if captions else 0)
    return on_felt(shapes, 24 + step * len(row), height, f"cards: {' '.join(row)}")


def hands(rows: Mapping[str, Cards]) -> Picture:
    """A labelled row of cards for each entry: `hands({"You": "10H 6S", "Dealer": "9C ??"})`."""
    named = {label: _names(row) for label, row in rows.items()}
    left, step = 2 * _MARGIN + text_width(named), CARD_HEIGHT + 10
    shapes = []
    for line, (label, row) in enumerate(named.items()):
        y = _MARGIN + step * line
        shapes.append(text(_MARGIN, y + CARD_HEIGHT / 2, label, anchor="start"))
        shapes += [card(left + _CARD_STEP * place, y, name) for place, name in enumerate(row)]
    width = left + 8 + _CARD_STEP * max(map(len, named.values()), default=0)
    return on_felt(shapes, width, 22 + step * len(named), f"hands: {named}")


def deck(formula: Callable[[int], object] | None = None) -> Picture:
    """Cards 1 to 52 above their numbers, or above what `formula` makes of each number.

    If the formula gives only a few answers, cards with the same answer get the same tint.
    """
    captions = [str(formula(number) if formula else number) for number in DECK]
    answers = list(dict.fromkeys(captions))
    tints = dict(zip(answers, _TINTS, strict=False)) if len(answers) <= len(_TINTS) else {}
    shapes = []
    for number, caption in zip(DECK, captions, strict=True):
        row, column = divmod(number - 1, len(RANKS))
        x, y = _MARGIN + _CARD_STEP * column, _MARGIN + 104 * row
        shapes.append(card(x, y, card_name(number), tints.get(caption, PAPER)))
        shapes.append(text(x + CARD_WIDTH / 2, y + CARD_HEIGHT + 13, caption, fill=GOLD))
    return on_felt(shapes, 804, 438, "the deck in order: hearts, clubs, spades, diamonds")


def _names(row: Cards) -> list[str]:
    return row.split() if isinstance(row, str) else [_name(given) for given in row]


def _name(given: Card | str | int) -> str:
    if isinstance(given, int):
        return card_name(given)
    return given.name if isinstance(given, Card) else given
