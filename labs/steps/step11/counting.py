"""The four functions of the high-low system, each tried on all that one deck can ask of it."""

import random

from labs.authoring import Function, Mistake, Rivals, Trial, expect, require_lists_kept
from labs.casino.cards import DECK, Card, card_name
from labs.casino.counting import INDEXES, bet_units, high_low_index, running_count, should_insure
from labs.steps.shared.card_lists import RETURNS_TOO_SOON, TEN_MISREAD
from labs.steps.shared.leniency import as_number, as_yes_or_no

RUNNING_COUNT = Function("running_count", ("cards",))
HIGH_LOW_INDEX = Function("high_low_index", ("count", "unseen"))
BET_SIZE = Function("bet_size", ("index",))
SHOULD_INSURE = Function("should_insure", ("index",))

SIGNS_SWAPPED = Mistake(
    "count-signs-swapped",
    "The count runs backwards",
    "Small cards add 1 and high cards take 1 away, not the other way round. The count is about "
    "what is left: each small card that goes leaves a better deck.",
)
ACE_COUNT = Mistake(
    "ace-count",
    "Aces are counted wrongly",
    "For counting, an ace is always a high card. It goes with the 10s, and takes 1 away.",
)
COURT_COUNT = Mistake(
    "court-count",
    "The jack, queen and king are counted wrongly",
    "The jack, the queen and the king are high cards, like the 10: each takes 1 away.",
)
GROUP_EDGES = Mistake(
    "count-group-edges",
    "A card at the edge of its group is counted wrongly",
    "2 to 6 add 1, and that includes both the 2 and the 6. The 7, 8 and 9 add nothing.",
    advice="Check the edge of each test. range() stops before its second number.",
    points_at="tests",
)
FLOORS = Mistake(
    "rounds-down-below-zero",
    "A negative index is rounded the wrong way",
    "Positive counts are right, but negative ones come out 1 too low. `//` and floor() always go "
    "down, and below zero that is away from zero: -7 // 4 is -2. The index must move toward zero.",
    points_at="values",
)
ROUNDS = Mistake(
    "index-rounded",
    "The index is rounded to the nearest number",
    "The fraction is dropped, however large it is: 6.7 becomes 6, where round() gives 7.",
    points_at="values",
)
KEEPS_FRACTION = Mistake(
    "index-keeps-fraction",
    "The index keeps its fraction",
    "The index is a whole number. Your division is right, but its fraction must then be dropped.",
    points_at="values",
)
HUNDRED = Mistake(
    "index-not-per-hundred",
    "The fraction is dropped before multiplying by 100",
    "The count divided by the unseen cards is nearly always between -1 and 1, so without its "
    "fraction nothing is left. Multiply the count by 100 first, and drop the fraction last.",
    points_at="values",
)
NO_MINIMUM = Mistake(
    "no-minimum-bet",
    "The bet is not 1 when the index is low",
    "You must bet to stay at the table. When half the index comes to less than 1, as it does for "
    "an index of 1, 0 or anything negative, the bet is 1.",
    points_at="tests",
)
BET_ROUNDING = Mistake(
    "bet-not-rounded-down",
    "Half of an odd index is not rounded down",
    "A bet is a whole number, and half of an odd index is rounded down: an index of 7 bets 3.",
    points_at="values",
)
INSURES_AT_8 = Mistake(
    "insures-at-eight",
    "Insurance is taken at exactly 8",
    "Only an index of exactly 8 is wrong. Insurance needs an index above 8.",
    advice="What does your test do when both sides are equal?",
    points_at="tests",
)

_MOST_COUNT = 20  # a deck has twenty small cards, and twenty high ones


def check_running_count(trial: Trial) -> None:
    deck = [card_name(n) for n in DECK]
    rivals: Rivals = {
        TEN_MISREAD: lambda got, names: names[0].startswith("10"),
        ACE_COUNT: lambda got, names: names[0][0] == "A",
        COURT_COUNT: lambda got, names: names[0][0] in "JQK",
        GROUP_EDGES: lambda got, names: names[0][0] in "2679",
        SIGNS_SWAPPED: lambda got, names: got == -_count(names),
    }
    expect(trial, RUNNING_COUNT, [([name],) for name in deck], _count, rivals, normalize=as_number)

    mixed = random.Random(trial.seed).sample(deck, len(deck))
    rising = sorted(deck, key=lambda name: Card.named(name).value)
    orders = (deck[1:], mixed, rising, rising[::-1])
    lists = [order[:size] for size in range(2, len(deck) + 1) for order in orders]
    require_lists_kept(trial, RUNNING_COUNT, [(["KH", "5C", "AS", "8D", "2H"],)])
    rivals = {RETURNS_TOO_SOON: lambda got, names: got in (_count(names[:1]), _count(names[-1:]))}
    expect(trial, RUNNING_COUNT, [(names,) for names in lists], _count, rivals, normalize=as_number)
    expect(trial, RUNNING_COUNT, [([],)], _count, {}, normalize=as_number)


def check_index(trial: Trial, sign: int) -> None:
    """Every count of this sign, with every number of unseen cards that leaves room for it."""
    cases = [
        (sign * size, unseen)
        for size in [*range(1, _MOST_COUNT + 1), 0]
        for unseen in range(len(DECK), max(size, 1) - 1, -1)
    ]
    rivals: Rivals = {
        FLOORS: lambda got, count, unseen: count < 0 and got == count * 100 // unseen,
        KEEPS_FRACTION: lambda got, count, unseen: abs(got - count * 100 / unseen) < 1e-9,
        ROUNDS: lambda got, count, unseen: abs(got - count * 100 / unseen) <= 0.5,
        HUNDRED: lambda got, count, unseen: got in (0, sign, 100 * sign),
    }
    expect(trial, HIGH_LOW_INDEX, cases, high_low_index, rivals, normalize=as_number)


def check_bets(trial: Trial) -> None:
    rivals: Rivals = {
        NO_MINIMUM: lambda got, index: index < 2,
        BET_ROUNDING: lambda got, index: index % 2 == 1 and 0 <= 2 * got - index <= 1,
    }
    expect(trial, BET_SIZE, _indexes(), bet_units, rivals, normalize=as_number)


def check_insurance(trial: Trial) -> None:
    rivals: Rivals = {INSURES_AT_8: lambda got, index: got and should_insure(index + 1)}
    expect(trial, SHOULD_INSURE, _indexes(), should_insure, rivals, normalize=as_yes_or_no)


def _count(names: list[str]) -> int:
    return running_count(map(Card.named, names))


def _indexes() -> list[tuple[int]]:
    return [(index,) for index in sorted(INDEXES, key=abs)]
