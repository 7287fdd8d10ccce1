"""The classes Card and Hand."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from labs.authoring import (
    Answer,
    Blueprint,
    Failed,
    Function,
    Line,
    Mistake,
    Objects,
    Query,
    Rivals,
    Trial,
    objects_of,
    require_steady,
    written,
)
from labs.casino.cards import ACE, DECK, RANKS, Card
from labs.casino.hands import Hand
from labs.casino.rules import UK
from labs.steps.shared import hand_values
from labs.steps.shared.card_functions import COURT_VALUE, NAME_SPELLING
from labs.steps.shared.hand_values import Names, aces_in, hand_of, with_suits
from labs.steps.shared.leniency import as_number, as_yes_or_no

NAME, VALUE, ADD = Function("name"), Function("value"), Function("add", ("card",))
CAN_DOUBLE, CAN_SPLIT = Function("can_double"), Function("can_split")
CARD = Blueprint("Card", ("rank", "suit"), 'Card("5", "H")')
HAND = Blueprint("Hand", ("splits",), "Hand(0)")

SHARED = Mistake(
    "shared-between-objects",
    "Two objects share what each should have to itself",
    "Changing one {name} changed another. A list that is made outside the methods, or as a "
    "parameter's default, is made only once and is shared. Each object needs its own, made in "
    "__init__.",
    points_at="memory",
)
ACE_CARD = Mistake(
    "ace-card-value",
    "An ace by itself is not worth 11",
    "A Card always values an ace at 11. Only a hand can count it as 1, when it adds up its cards.",
)
CARD_CHANGED = Mistake(
    "hand-changes-card",
    "A hand changes its cards",
    "After being in a hand, this ace is no longer worth 11. But it may be split off into another "
    "hand, where 11 fits. Lower the hand's total, and leave the card as it is.",
    points_at="memory",
)
NOT_TWO_CARDS = Mistake(
    "not-two-cards",
    "The number of cards is not checked",
    "{name}() says yes to a hand that does not have exactly two cards. "
    "Doubling and splitting are only for a hand's first two.",
    points_at="tests",
)
DOUBLE_TOTALS = Mistake(
    "double-totals",
    "The wrong values may double",
    "The uk table doubles on 9, 10 and 11, and on nothing else.",
    advice="Check both edges of your test. range() stops before its second number.",
    points_at="tests",
)
DOUBLES_SOFT = Mistake(
    "doubles-ace-as-one",
    "An ace is counted as 1 in order to double",
    "With only two cards, an ace still counts 11, so these hands are worth too much to double. "
    "Go by the hand's own value.",
)
DOUBLE_AFTER_SPLIT = Mistake(
    "no-double-after-split",
    "A split hand may not double",
    "At the uk table, a hand that came from a split may double like any other.",
    points_at="tests",
)
TENS_AND_FIVES = Mistake(
    "splits-tens-or-fives",
    "Tens or fives may split",
    "The uk table does not split cards worth 5 or 10. That goes by value, so it covers jacks, "
    "queens and kings too.",
    points_at="tests",
)
NOT_A_PAIR = Mistake(
    "splits-unequal-cards",
    "Two different cards may split",
    "These two cards have different values, so they are not a pair.",
    points_at="tests",
)
SPLIT_ACES = Mistake(
    "resplits-aces",
    "Split aces may split again",
    "Two aces may be split once. A hand that came from a split, and begins with an ace, may not.",
    points_at="tests",
)
SPLIT_DEPTH = Mistake(
    "split-limit",
    "The limit on splitting is wrong",
    "A pair may split if it came from no split or from one, but not if it came from two. "
    "The number that was given to Hand() says which.",
    points_at="tests",
)
PAIR_MISSED = Mistake(
    "pair-not-recognised",
    "A pair may not split",
    "These pairs may split.",
    advice="Compare the two cards' values. The cards are different objects, and their names "
    "differ by suit.",
)

Case = tuple[Names, int]  # the cards, and how many splits led to them


def hand_maker(objects: Objects) -> str:
    """Defines `checker_hand(names, splits)` in the child."""
    objects.use(CARD, VALUE)
    return f"""
def checker_hand(names, splits):
    hand = Hand(splits)
    for name in names.split():
        hand.{objects.use(HAND, ADD)}(Card(name[:-1], name[-1]))
    return hand
"""


def hand_question(objects: Objects, method: Function, names: Sequence[str], splits: int) -> Query:
    code = f"checker_hand({' '.join(names)!r}, {splits}).{objects.use(HAND, method)}"
    return Query(code, hand_text(method, names, splits))


def check_cards(trial: Trial) -> None:
    objects = objects_of(trial)
    name = objects.use(CARD, NAME)
    made = 'five = Card("5", "H")'
    code = f'{made}\nbefore = five.{name}\nCard("K", "S")\nbefore, five.{name}'
    require_unshared(objects, CARD, code, [made, 'king = Card("K", "S")'], "five.name()")
    name_rivals: Rivals = {NAME_SPELLING: lambda got, rank, suit: rank in got.upper()}
    _check_each_card(objects, NAME, lambda rank, suit: Card(rank, suit).name, name_rivals)
    value_rivals: Rivals = {
        ACE_CARD: lambda got, rank, suit: rank == "A",
        COURT_VALUE: lambda got, rank, suit: rank in "JQK",
    }
    _check_each_card(objects, VALUE, lambda rank, suit: Card(rank, suit).value, value_rivals)


def check_hand_values(trial: Trial) -> None:
    objects = objects_of(trial)
    _require_hands_apart(objects)
    every = hand_values.hands()  # step 9 tried them all; a fifth finds the same mistakes
    hands = [*every[: len(RANKS)], *every[len(DECK) :: 5]]
    for wanted, rivals in (False, hand_values.HARD_RIVALS), (True, hand_values.ACE_RIVALS):
        cases = [(names, 0) for names in hands if bool(aces_in(names)) == wanted]
        cases += [(names, splits) for names, _ in cases[:30:3] for splits in (1, 2)]
        by_cards = {mistake: _whatever_splits(fits) for mistake, fits in rivals.items()}
        _check_hands(objects, VALUE, cases, lambda names, _: hand_of(names).total, by_cards)
    _check_hands(objects, VALUE, [([], 0)], lambda names, splits: 0, {})
    _require_value_keeps_up(objects)


def check_doubling(trial: Trial) -> None:
    rivals: Rivals = {
        NOT_TWO_CARDS: lambda got, names, splits: got and len(names) != 2,
        DOUBLES_SOFT: lambda got, names, splits: (
            got and aces_in(names) > 0 and hand_of(names).total > 18
        ),
        DOUBLE_AFTER_SPLIT: lambda got, names, splits: not got and splits > 0,
        DOUBLE_TOTALS: lambda got, names, splits: len(names) == 2,
    }
    cases = _offers(lambda hand: hand.total in UK.double_totals or hand.pair == ACE)
    _check_hands(objects_of(trial), CAN_DOUBLE, cases, _asking(UK.may_double), rivals)


def check_splitting(trial: Trial) -> None:
    rivals: Rivals = {
        NOT_TWO_CARDS: lambda got, names, splits: got and len(names) != 2,
        TENS_AND_FIVES: lambda got, names, splits: got and hand_of(names).pair in (5, 10),
        NOT_A_PAIR: lambda got, names, splits: got and not hand_of(names).pair,
        SPLIT_ACES: lambda got, names, splits: got and hand_of(names).pair == ACE,
        SPLIT_DEPTH: lambda got, names, splits: splits > 0,
        PAIR_MISSED: lambda got, names, splits: not got,
    }
    cases = _offers(lambda hand: bool(hand.pair) or hand.total == 13)
    _check_hands(objects_of(trial), CAN_SPLIT, cases, _asking(UK.may_split), rivals)


def require_unshared(
    objects: Objects,
    kind: Blueprint,
    code: str,
    story: list[str],
    asked: str,
    helpers: str = "",
) -> None:
    """`code` gives one object's answer to `asked`, before and after something befalls another."""
    match objects.ask_one(code, "; ".join([*story, asked]), helpers):
        case (before, after) if before != after and written(before) != written(after):
            last = Line(
                f"{asked} returned {written(after)}"[:120], f"it was {written(before)}"[:60]
            )
            excerpt, name = (*map(Line, story), last), kind.name
            raise Failed(SHARED.finding(excerpt=excerpt, where=f"class {name}", name=name))


def _check_each_card(objects: Objects, method: Function, right: Answer, rivals: Rivals) -> None:
    use = objects.use(CARD, method)

    def question(rank: str, suit: str) -> Query:
        card = f'Card("{rank}", "{suit}")'
        return Query(f"{card}.{use}", f"{card}.{method.name}()")

    cards = [Card.numbered(n) for n in DECK]
    objects.expect(f"Card.{method.name}", cards, question, right, rivals, normalize=as_number)


def _require_hands_apart(objects: Objects) -> None:
    maker, value, add = hand_maker(objects), objects.use(HAND, VALUE), objects.use(HAND, ADD)
    code = f'hand = checker_hand("5H", 0)\nhand.{value}, hand.{value}'
    asked = hand_text(VALUE, ["5H"], 0)
    match objects.ask_one(code, asked, maker):
        case (first, again):
            require_steady("Hand.value", asked, first, again)
    story = ["yours = Hand(0)", 'yours.add(Card("5", "H"))', "mine = Hand(0)"]
    story.append('mine.add(Card("9", "S"))')
    code = f'yours = checker_hand("5H", 0)\nbefore = yours.{value}\nmine = Hand(0)\n'
    code += f'mine.{add}(Card("9", "S"))\nbefore, yours.{value}'
    require_unshared(objects, HAND, code, story, "yours.value()", maker)


def _require_value_keeps_up(objects: Objects) -> None:
    """A game asks after every card, so an answer that was kept from earlier would show."""
    value, add = objects.use(HAND, VALUE), objects.use(HAND, ADD)
    names = ["AS", "5H", "AD", "9C", "KH"]
    helpers = f"""
def checker_play(names):
    hand, ace = Hand(0), Card("A", "S")
    for card in [ace] + [Card(name[:-1], name[-1]) for name in names[1:]]:
        hand.{value}
        hand.{add}(card)
    return hand.{value}, ace.{objects.use(CARD, VALUE)}
"""

    def text(names: Names) -> str:
        return f"asked after every card, {hand_text(VALUE, names, 0)}"

    cases = [(names[:size],) for size in range(1, len(names) + 1)]

    def question(names: Names) -> Query:
        return Query(f"checker_play({names})[0]", text(names))

    objects.expect("Hand.value", cases, question, hand_values.total_of, {}, helpers, as_number)
    worth = objects.ask_one(f"checker_play({names})[1]", text(names), helpers)
    if worth != ACE:
        excerpt = (
            Line(hand_text(VALUE, names, 0)),
            Line(f"value() of its AS then returned {written(worth)}"[:120], f"should be {ACE}"),
        )
        raise Failed(CARD_CHANGED.finding(excerpt=excerpt, where="class Hand"))


def _offers(is_near: Callable[[Hand], bool]) -> list[Case]:
    """Every two values, and hands of other sizes. Those near a yes are tried after splits too."""
    ranks = [*product(RANKS[:10], repeat=2), *product(RANKS[9:], repeat=2)]
    twos = with_suits([*ranks, ("A", "K"), ("Q", "A"), ("J", "9"), ("2", "K")])
    near = [names for names in twos if is_near(hand_of(names))]
    others = ["", "9H", "10S", "AD", "8C", "2D 3C 4S", "2H 2S 6C", "3H 3S 5D", "8H 8S 2C"]
    others += ["3D 3C 3S", "2C 4H 4D", "4S 2H 4C", "AH AS 9D", "AD 10C KS", "2H 2C 2S 3D", "8H 8H"]
    return [
        *((names, 0) for names in twos),
        *((names, splits) for splits in (1, 2) for names in near),
        *((names.split(), splits) for splits in (0, 1) for names in others),
    ]


def _whatever_splits(fits: Callable[..., bool]) -> Callable[..., bool]:
    return lambda got, names, splits: fits(got, names)


def _asking(rule: Callable[[Hand], bool]) -> Answer:
    return lambda names, splits: bool(names) and rule(hand_of(names, splits))


def _check_hands(
    objects: Objects, method: Function, cases: list[Case], right: Answer, rivals: Rivals
) -> None:
    question, maker = partial(hand_question, objects, method), hand_maker(objects)
    lenient = as_number if method is VALUE else as_yes_or_no
    objects.expect(f"Hand.{method.name}", cases, question, right, rivals, maker, lenient)


def hand_text(method: Function, names: Sequence[str], splits: int) -> str:
    return f"{method.name}() of a Hand({splits}) holding {' '.join(names) or 'no cards'}"
