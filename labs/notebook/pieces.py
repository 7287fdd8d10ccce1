"""One die and one card, as SVG."""

from labs.casino.cards import Card
from labs.notebook.svg import INK, PAPER, box, text

CARD_WIDTH, CARD_HEIGHT = 52, 74
FACE_DOWN = "??"

# Places on a 3 x 3 grid, numbered in reading order.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
# Outlines, not letters: some systems draw the suit characters as emoji, or not at all.
_STEM = "M0 1L-3.5 10H3.5Z"
_SUITS = {
    "H": "M0 10C-17-3-7-15 0-5C7-15 17-3 0 10Z",
    "C": "M0 0a4.8 4.8 0 1 1 .1 0ZM-.6 1.5a4.6 4.6 0 1 1 0-.1ZM.6 1.5a4.6 4.6 0 1 1 0 .1Z"
    "M-2-2H2V3H-2ZM0 1L3.5 10H-3.5Z",
    "S": "M0-10C-17 2-7 11 0 3C7 11 17 2 0-10Z" + _STEM,
    "D": "M0-10L8 0L0 10L-8 0Z",
}


def die(x: float, y: float, face: int, size: float, fill: str = PAPER) -> str:
    if face not in _PIPS:
        raise ValueError(f"A die shows 1 to 6, so {face!r} cannot be drawn.")
    places = (divmod(int(place), 3) for place in _PIPS[face])
    return box(x, y, size, size, fill, size / 6) + "".join(
        f'<circle cx="{x + size * (column + 1) / 4:g}" cy="{y + size * (row + 1) / 4:g}" '
        f'r="{size / 11:.2f}" fill="{INK}"/>'
        for row, column in places
    )


def card(x: float, y: float, name: str, fill: str = PAPER) -> str:
    blank = box(x, y, CARD_WIDTH, CARD_HEIGHT, fill)
    if name == FACE_DOWN:
        return blank + box(x + 4, y + 4, CARD_WIDTH - 8, CARD_HEIGHT - 8, "#27508f", 4)
    rank, suit = Card.named(name)
    colour = "#c4161c" if suit in "HD" else INK
    return (
        blank
        + text(x + 6, y + 15, rank, 20, colour, "start")
        + f'<path d="{_SUITS[suit]}" fill="{colour}" '
        f'transform="translate({x + CARD_WIDTH / 2:g} {y + 48:g}) scale(1.6)"/>'
    )
