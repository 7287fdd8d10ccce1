"""card_name() and card_value(), tried on all 52 cards."""

from labs.authoring import Function, Mistake, Rivals, Throughout, Trial, expect
from labs.casino.cards import DECK, RANKS, SUITS, card_name, card_value

CARD_NAME = Function("card_name", ("n",), ("int",), "string", job="It returns the name of card n.")
CARD_VALUE = Function("card_value", ("n",), ("int",), "int", job="It returns what card n is worth.")

OFF_BY_ONE = Mistake(
    "cards-off-by-one",
    "The cards are one place out",
    "Cards are numbered from 1. But remainders, whole-number division and positions in a list all "
    "count from 0. What does your code make of cards 1, 13 and 14?",
    points_at="values",
)
KING_IN_NEXT_SUIT = Mistake(
    "king-in-next-suit",
    "A king is wrong",
    "Only kings go wrong. A king is the last card of its suit: 13, 26, 39 or 52.",
    advice="Follow a king through your code. If you use them, 13 % 13 is 0, and 13 divided by 13 "
    "is 1.",
    points_at="values",
)
SUIT_ORDER = Mistake(
    "suit-order",
    "The suits are wrong",
    "The ranks are right, but not the suits. Cards 1-13 are hearts (H), and then come thirteen "
    "each of clubs (C), spades (S) and diamonds (D).",
    symptom=True,
)
NAME_SPELLING = Mistake(
    "card-spelling",
    "A card's name is not spelt as asked",
    "A name is the rank and then the suit's letter, in capitals, with nothing before, between or "
    "after them. The ranks are A, 2 to 10, J, Q and K.",
    brief="Spell each card's name like `10H` or `AS`.",
    points_at="values",
)
ACE_VALUE = Mistake(
    "ace-value",
    "An ace has the wrong value",
    "card_value() counts an ace as 11. If your game lets an ace be 1, that is decided when a "
    "hand is added up.",
)
COURT_VALUE = Mistake(
    "court-value",
    "The jack, queen and king have the wrong value",
    "The jack, the queen and the king are each worth 10, whatever their place in the suit.",
)
HEARTS_ONLY = Mistake(
    "first-suit-only",
    "Only the first suit is right",
    "Cards 1 to 13 are right, but not the rest. The ranks begin again every 13 cards.",
    advice="Find the card's place in its suit first.",
)


def check_card_names(trial: Trial, cards: range = DECK) -> None:
    rivals: Rivals = {
        NAME_SPELLING: _is_misspelt,
        KING_IN_NEXT_SUIT: lambda got, n: n % 13 == 0,
        SUIT_ORDER: lambda got, n: got[:-1] == card_name(n)[:-1] and got[-1] in SUITS,
        OFF_BY_ONE: Throughout(lambda got, n: got[:-1] == RANKS[n % 13]),
    }
    expect(trial, CARD_NAME, [(n,) for n in cards], card_name, rivals)


def check_card_values(trial: Trial) -> None:
    rivals: Rivals = {
        ACE_VALUE: lambda got, n: n % 13 == 1,
        KING_IN_NEXT_SUIT: lambda got, n: n % 13 == 0,
        COURT_VALUE: lambda got, n: n % 13 in (11, 12, 0),
        HEARTS_ONLY: lambda got, n: n > 13,
        OFF_BY_ONE: Throughout(lambda got, n: got == card_value(n % 52 + 1)),
    }
    expect(trial, CARD_VALUE, [(n,) for n in DECK], card_value, rivals)


def _is_misspelt(got: str, n: int) -> bool:
    rank, suit = card_name(n)[:-1], card_name(n)[-1]
    letters = "".join(got.upper().split()).replace("-", "")
    ranks = (rank, str((n - 1) % 13 + 1), "T" if rank == "10" else rank)
    return any(letters in (each + suit, suit + each) for each in ranks)
