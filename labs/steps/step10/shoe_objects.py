"""The class Shoe: what it holds, and whether it is shuffled."""

from collections import Counter
from operator import eq

from labs.authoring import (
    Blueprint,
    Failed,
    Function,
    Line,
    Mistake,
    Objects,
    Query,
    Rivals,
    Skipped,
    Trial,
    objects_of,
    wrong_kind,
)
from labs.casino.cards import DECK, card_name
from labs.steps.shared.card_functions import NAME_SPELLING
from labs.steps.shared.leniency import as_number
from labs.steps.step10.hand_objects import CARD, NAME, require_unshared
from labs.steps.step10.shuffles import Shuffles

DEAL, CARDS_LEFT = Function("deal"), Function("cards_left")
SHOE = Blueprint("Shoe", ("decks",), "Shoe(1)")

DECKS_IGNORED = Mistake(
    "decks-ignored",
    "The shoe always holds the same number of decks",
    "A shoe holds 52 cards for each of its decks. Use the number that is given to Shoe().",
    points_at="values",
)
CARD_STAYS = Mistake(
    "dealt-card-stays",
    "A dealt card is still counted in the shoe",
    "After a card is dealt, the shoe has as many left as before. A dealt card must leave the "
    "shoe, and cards_left() must count what is there now.",
)
WRONG_CARDS = Mistake(
    "wrong-cards-in-shoe",
    "The shoe does not hold full decks",
    "The checker dealt a whole Shoe({decks}), in which every card should come {times}. "
    "Check your ranks and suits, and that a shuffle only moves cards, and never copies one.",
    points_at="values",
)
NOT_SHUFFLED = Mistake(
    "same-shoe-every-time",
    "New shoes come in the same order",
    "Two new shoes dealt the same cards in the same order. Either the list is never shuffled, or "
    "the generator is seeded again for each shoe, which starts its numbers over.",
    points_at="draws",
)
DECKS_APART = Mistake(
    "decks-not-mixed",
    "The decks are not shuffled together",
    "The first 52 cards of a Shoe(2) were one of each, which a real shuffle all but never gives. "
    "Put all the decks in one list first, and then shuffle that.",
    points_at="draws",
)
UNFAIR_SHUFFLE = Mistake(
    "unfair-shuffle",
    "The shuffle is not fair",
    "Over {shoes} new shoes, {evidence} It is easy to write a shuffle that is only nearly fair. "
    "Too few swaps leave cards where they were. The library has a fair one: labs show step10 2",
    points_at="draws",
)

_DECK = [card_name(n) for n in DECK]
_SIZES = (1, 2, 6, 8)
_BATCH = 10  # shoes for one question, which must be answered within the time for one call
_LEAST_SHOES, _MOST_SHOES = 120, 1200  # a doubtful shuffle is watched for longer

# A debug line that shows the shoe at each deal would pass the limit on one call's output.
_QUIET = "__import__('builtins').print = lambda *anything, **anyhow: None"

# The order in which the program makes its cards is the order that its shuffle starts from.
_ORDER_MADE = """
def checker_order_made():
    made, init = [], Card.__init__
    def watched(card, *arguments, **named):
        init(card, *arguments, **named)
        made.append(card)
    if init is object.__init__:
        return ""
    Card.__init__ = watched
    try:
        Shoe(1)
    finally:
        Card.__init__ = init
    return " ".join(str(card.%s) for card in made[:60])
"""


def deal_out(objects: Objects, decks: int) -> list[tuple[object, object]]:
    """For each deal from a new shoe: how many cards it said it had, and the name of the card."""
    _require_cards_dealt(objects)
    deal, left = objects.use(SHOE, DEAL), objects.use(SHOE, CARDS_LEFT)
    helpers = f"""{_QUIET}
def checker_deal_out():
    shoe, deals = Shoe({decks}), []
    while len(deals) < {len(DECK) * decks} and (left := shoe.{left}) != 0:
        deals.append((left, shoe.{deal}.{objects.use(CARD, NAME)}))
    return deals
"""
    deals = objects.ask_one("checker_deal_out()", _whole_shoe(decks).shown, helpers)
    found = deals if isinstance(deals, list) else []
    return [deal for deal in found if isinstance(deal, tuple) and len(deal) == 2]


def _shoe_dealer(objects: Objects) -> str:
    """Defines `checker_deal(decks)`, which deals a whole new shoe, in the child."""
    deal, name = objects.use(SHOE, DEAL), objects.use(CARD, NAME)
    return f"""{_QUIET}
def checker_deal(decks):
    shoe = Shoe(decks)
    return [shoe.{deal}.{name} for _ in range({len(DECK)} * decks)]
def checker_shoes(count):
    return [" ".join(map(str, checker_deal(1))) for _ in range(count)]
"""


def _require_cards_dealt(objects: Objects) -> None:
    deal, name = objects.use(SHOE, DEAL), objects.use(CARD, NAME).removesuffix("()")
    asked = "Shoe(1).deal()"
    call = objects.call(f"card = Shoe(1).{deal}\nhasattr(card, {name!r}), card", asked)
    match call.value:
        case (False, got):
            raise wrong_kind(Function("Shoe.deal"), asked, call._replace(value=got), "a Card")


def check_shoe(trial: Trial) -> None:
    if NAME_SPELLING.name in trial.charged:  # a shoe's cards are known only by their names
        raise Skipped
    objects = objects_of(trial)
    deal, left = objects.use(SHOE, DEAL), objects.use(SHOE, CARDS_LEFT)
    _require_cards_dealt(objects)
    story = ["first = Shoe(1)", "second = Shoe(2)", "second.deal()"]
    code = f"first = Shoe(1)\nbefore = first.{left}\nShoe(2).{deal}\nbefore, first.{left}"
    require_unshared(objects, SHOE, code, story, "first.cards_left()")
    _check_cards_left(objects, [(1, 0), (1, 1)])
    _check_contents(objects, 1)
    _check_cards_left(objects, [(decks, dealt) for decks in _SIZES for dealt in (0, 1, 5, 52)])
    for decks in _SIZES[1:]:
        _check_contents(objects, decks)


def check_shuffle(trial: Trial) -> None:
    objects = objects_of(trial)
    dealer = _shoe_dealer(objects)
    shoes = objects.ask([_whole_shoe(2), _whole_shoe(8), _whole_shoe(8)], dealer)
    two_decks, first, second = (_names(call.value) for call in shoes)
    if first == second:
        excerpt = tuple(Line(f"{' '.join(names[:10])} ...") for names in (first, second))
        raise Failed(NOT_SHUFFLED.finding(excerpt=excerpt, where="class Shoe"))
    if len(set(two_decks[: len(DECK)])) == len(DECK):  # by chance, 3 times in 10^15
        raise Failed(DECKS_APART.finding(where="class Shoe"))
    if (alike := sum(map(eq, first, second))) > len(DECK):  # 8 on average; by chance, 1 in 10^24
        evidence = f"each of 8 decks, {alike} places held the same card both times."
        raise Failed(UNFAIR_SHUFFLE.finding(where="class Shoe", shoes=2, evidence=evidence))

    shuffles = Shuffles(_starting_order(objects), trial.seed)
    while shuffles.shoes < (_MOST_SHOES if shuffles.is_doubtful() else _LEAST_SHOES):
        objects.start_afresh()
        batch = Query(f"checker_shoes({_BATCH})", _whole_shoe(1).shown)
        for call in objects.ask([batch] * (_LEAST_SHOES // _BATCH), dealer):
            for shoe in _names(call.value) or [""]:
                _require_full_decks(shoe.split(), 1)
                shuffles.see(shoe.split())
        if evidence := shuffles.evidence():
            blanks = {"shoes": shuffles.shoes, "evidence": evidence}
            raise Failed(UNFAIR_SHUFFLE.finding(excerpt=(), where="class Shoe", **blanks))


def _check_cards_left(objects: Objects, cases: list[tuple[int, int]]) -> None:
    def question(decks: int, dealt: int) -> Query:
        shown = f"cards_left() of a Shoe({decks}) that has dealt {dealt}"
        return Query(f"checker_left({decks}, {dealt})", shown)

    helpers = f"""{_QUIET}
def checker_left(decks, dealt):
    shoe = Shoe(decks)
    for _ in range(dealt):
        shoe.{objects.use(SHOE, CARDS_LEFT)}
        shoe.{objects.use(SHOE, DEAL)}
    return shoe.{objects.use(SHOE, CARDS_LEFT)}
"""
    rivals: Rivals = {
        CARD_STAYS: lambda got, decks, dealt: got == len(DECK) * decks,
        DECKS_IGNORED: lambda got, decks, dealt: (got + dealt) in (len(DECK), 6 * len(DECK)),
    }
    objects.expect("Shoe.cards_left", cases, question, _cards_left, rivals, helpers, as_number)


def _cards_left(decks: int, dealt: int) -> int:
    return len(DECK) * decks - dealt


def _check_contents(objects: Objects, decks: int) -> None:
    (call,) = objects.ask([_whole_shoe(decks)], _shoe_dealer(objects))
    _require_full_decks(_names(call.value), decks)


def _require_full_decks(names: list[str], decks: int) -> None:
    if sorted(names) == sorted(_DECK * decks):
        return
    counts = Counter(names)
    odd = [name for name in dict.fromkeys([*counts, *_DECK]) if name not in _DECK]
    odd += [name for name in _DECK if counts[name] != decks]
    excerpt = tuple(Line(f"{name[:40]} came {_times(counts[name])}") for name in odd[:4])
    finding = WRONG_CARDS.finding(
        excerpt=excerpt, where="class Shoe", decks=decks, times=_times(decks)
    )
    raise Failed(finding)


def _starting_order(objects: Objects) -> list[str]:
    """A program that shuffles numbers, and makes its cards afterwards, starts from 1 to 52."""
    asked = [Query("checker_order_made()", "Shoe(1)")] * 2
    try:
        first, second = objects.ask(asked, _ORDER_MADE % objects.use(CARD, NAME))
    except Failed:  # a class that cannot be watched is no mistake
        return _DECK
    names = str(first.value).split()
    return names if first.value == second.value and sorted(names) == sorted(_DECK) else _DECK


def _whole_shoe(decks: int) -> Query:
    return Query(f"checker_deal({decks})", f"dealing all {len(DECK) * decks} of a Shoe({decks})")


def _names(value: object) -> list[str]:
    return [str(name) for name in value] if isinstance(value, list) else []


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
