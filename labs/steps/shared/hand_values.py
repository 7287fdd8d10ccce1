"""What a hand is worth: the hands to try, and the usual ways of getting aces wrong."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import cycle, product

from labs.authoring import Function, Mistake, Rivals, Trial, expect, require_lists_kept
from labs.casino.cards import ACE, DECK, RANKS, SUITS, VALUES, Card, card_name, value_name
from labs.casino.hands import BLACKJACK, Hand
from labs.steps.shared.card_functions import COURT_VALUE
from labs.steps.shared.card_lists import RETURNS_TOO_SOON, TEN_MISREAD
from labs.steps.shared.leniency import as_yes_or_no

HAND_VALUE = Function("hand_value", ("cards",))
IS_SOFT = Function("is_soft", ("cards",))
IS_NATURAL = Function("is_natural", ("cards",))

Names = list[str]

NO_ACE_TO_REDUCE = Mistake(
    "reduces-without-an-ace",
    "Points come off a hand that has no ace",
    "These hands have no ace, so nothing can save them: they are bust. "
    "Take 10 off only for an ace that is still counting 11.",
    points_at="tests",
)
BUST_VALUE = Mistake(
    "bust-value",
    "A bust hand has the wrong value",
    "Only hands over 21 are wrong. Their value is still their total, however high. "
    "It is for the caller to see that this is over 21.",
)
ACE_ALWAYS_11 = Mistake(
    "ace-always-eleven",
    "An ace never counts 1",
    "Your aces count 11 even when that busts the hand, as they did in step 8. "
    "Now an ace drops to 1 whenever 11 would take the hand over 21.",
)
ACE_ALWAYS_1 = Mistake(
    "ace-always-one",
    "An ace never counts 11",
    "Your aces count 1 even when there is room for 11. "
    "An ace is 1 only if 11 would take the hand over 21.",
)
ONE_ACE_REDUCED = Mistake(
    "only-one-ace-reduced",
    "Only one ace can drop to 1",
    "One ace drops to 1, but in these hands another must drop too.",
    advice="Keep going while the hand is over 21 and an ace still counts 11.",
    points_at="tests",
)
ALL_ACES_REDUCED = Mistake(
    "all-aces-reduced",
    "All the aces drop to 1 together",
    "When a hand is over 21, all of your aces drop to 1 at once. Drop one at a time, and stop as "
    "soon as the hand is safe: the last may still have room to be 11.",
    points_at="tests",
)
ACE_DECIDED_EARLY = Mistake(
    "ace-decided-too-early",
    "An ace is settled before the whole hand is seen",
    "You choose 11 or 1 as you come to each ace, and never go back. But a later card, even "
    "another ace, can make that 11 too much. Add up the whole hand before you decide.",
)
EXACTLY_21 = Mistake(
    "twenty-one-is-not-bust",
    "Exactly 21 is treated as too much",
    "These hands make exactly 21 with an ace as 11. That is not bust, so the ace stays 11.",
    advice="What does your test do when both sides are equal?",
    points_at="tests",
)
ANY_ACE_IS_SOFT = Mistake(
    "any-ace-is-soft",
    "A hand is called soft although its aces count 1",
    "These hands hold an ace, but it has had to drop to 1, so they are hard. "
    "A hand is soft only while an ace in it still counts 11.",
    points_at="tests",
)
SOFT_WITHOUT_ACE = Mistake(
    "soft-without-an-ace",
    "A hand with no ace is called soft",
    "These hands have no ace, so they cannot be soft, however much room is left below 21.",
)
SOFT_WITH_ACES = Mistake(
    "several-aces-never-soft",
    "A hand with several aces is never called soft",
    "In these hands one ace has dropped to 1, but another still counts 11, so they are soft. "
    "Ask whether any ace is still 11, not whether all of them are.",
)
ANY_21_IS_NATURAL = Mistake(
    "any-21-is-natural",
    "A 21 of three or more cards is taken for a natural",
    "A natural is 21 with exactly two cards. With more cards it is an ordinary 21, "
    "which wins or pushes like any other value.",
    points_at="tests",
)
NATURAL_MISSED = Mistake(
    "natural-missed",
    "Some naturals are missed",
    "An ace with any card worth 10 is a natural, in either order: a 10 counts as much as a jack, "
    "queen or king. You need not look at the ranks, if you know the hand's value.",
    points_at="tests",
)


def hand_of(names: Sequence[str], splits: int = 0) -> Hand:
    return _hand_of(" ".join(names), splits)


@lru_cache(maxsize=4096)
def _hand_of(names: str, splits: int) -> Hand:
    return Hand.named(names, splits)


def total_of(names: Names) -> int:
    return hand_of(names).total


def aces_in(names: Names) -> int:
    return sum(name[0] == "A" for name in names)


def with_suits(hands: Iterable[Sequence[str]]) -> list[Names]:
    """Hands of ranks as hands of names. A cycle of seven keeps suits out of step with ranks."""
    suits = cycle([*SUITS, *SUITS[1:]])
    return [[rank + next(suits) for rank in ranks] for ranks in hands]


@cache
def hands() -> list[Names]:
    """Every card, every two ranks, every three values with an ace, and long hands of all kinds."""
    values = [value_name(value) for value in VALUES]
    threes = [ranks for ranks in product(values, repeat=3) if "A" in ranks]
    threes += [("K", "2", last) for last in values[:-1]] + [("Q", "J", last) for last in RANKS[1:]]
    longer = []
    for aces, rest in product(range(5), range(2, BLACKJACK + 1)):
        small = ["3"] * (rest % 2) + ["2"] * (rest // 2 - rest % 2)
        longer += [small + ["A"] * aces, ["A"] * aces + small][: 1 + bool(aces)]
    longer += [["A"] * aces for aces in range(4, BLACKJACK + 2)]
    singles = [[card_name(n)] for n in DECK]
    twins = [[card_name(n)] * 2 for n in range(1, 14)]  # two decks can deal the same card twice
    several = with_suits([*product(RANKS, repeat=2), *threes, *longer])
    return sorted([*singles, *several, *twins], key=len)


def _high(names: Names) -> int:
    return sum(card.value for card in hand_of(names).cards)


def _low(names: Names) -> int:
    return _high(names) - 10 * aces_in(names)


def _decided_early(got: int, names: Names) -> bool:
    def running(cards: Iterable[Card]) -> int:
        total = 0
        for card in cards:
            total += 1 if card.value == ACE and total + ACE > BLACKJACK else card.value
        return total

    cards = hand_of(names).cards
    return got in (running(cards), running(sorted(cards, key=lambda card: card.value)))


CARD_RIVALS: Rivals = {
    TEN_MISREAD: lambda got, names: names[0].startswith("10"),
    COURT_VALUE: lambda got, names: names[0][0] in "JQK",
}
HARD_RIVALS: Rivals = {
    NO_ACE_TO_REDUCE: lambda got, names: _high(names) > BLACKJACK and got == _high(names) - 10,
    BUST_VALUE: lambda got, names: _high(names) > BLACKJACK,
    RETURNS_TOO_SOON: lambda got, names: got in (_high(names[:1]), _high(names[-1:])),
}
ACE_RIVALS: Rivals = {
    EXACTLY_21: lambda got, names: total_of(names) == BLACKJACK and got == BLACKJACK - 10,
    ALL_ACES_REDUCED: lambda got, names: aces_in(names) > 1 and got == _low(names),
    ACE_ALWAYS_1: lambda got, names: got == _low(names),
    ACE_DECIDED_EARLY: _decided_early,
    ONE_ACE_REDUCED: lambda got, names: aces_in(names) > 1 and got == _high(names) - 10,
    ACE_ALWAYS_11: lambda got, names: got == _high(names),
    NO_ACE_TO_REDUCE: lambda got, names: got < _low(names) and (_low(names) - got) % 10 == 0,
}
_SOFT_RIVALS: Rivals = {
    EXACTLY_21: lambda got, names: not got and total_of(names) == BLACKJACK,
    ANY_ACE_IS_SOFT: lambda got, names: got and aces_in(names) > 0,
    SOFT_WITHOUT_ACE: lambda got, names: got and not aces_in(names),
    SOFT_WITH_ACES: lambda got, names: not got and aces_in(names) > 1,
}
_NATURAL_RIVALS: Rivals = {
    ANY_21_IS_NATURAL: lambda got, names: got and total_of(names) == BLACKJACK,
    NATURAL_MISSED: lambda got, names: not got,
}
_UNSORTED = [
    (["KH", "AS", "5C", "AD", "9H"],),
    (["AS", "10C"],),
    (["10C", "AS"],),
    (["KH", "AS"],),
    (["9D", "2S", "QH"],),
]


def check_hard_hands(trial: Trial) -> None:
    cases = [(names,) for names in hands() if not aces_in(names)]
    singles = [case for case in cases if len(case[0]) == 1]
    expect(trial, HAND_VALUE, singles, total_of, CARD_RIVALS)
    expect(trial, HAND_VALUE, cases[len(singles) :], total_of, HARD_RIVALS)


def check_aces(trial: Trial) -> None:
    require_lists_kept(trial, HAND_VALUE, _UNSORTED)
    cases = [(names,) for names in hands() if aces_in(names)]
    expect(trial, HAND_VALUE, cases, total_of, ACE_RIVALS)


def check_softness(trial: Trial) -> None:
    require_lists_kept(trial, IS_SOFT, _UNSORTED)
    cases = [(names,) for names in hands()]
    expect(
        trial,
        IS_SOFT,
        cases,
        lambda names: hand_of(names).soft,
        _SOFT_RIVALS,
        normalize=as_yes_or_no,
    )


def check_naturals(trial: Trial) -> None:
    require_lists_kept(trial, IS_NATURAL, _UNSORTED)
    cases = [(names,) for names in hands() if len(names) <= 2 or total_of(names) >= BLACKJACK - 1]
    expect(
        trial,
        IS_NATURAL,
        cases,
        lambda names: hand_of(names).natural,
        _NATURAL_RIVALS,
        normalize=as_yes_or_no,
    )
