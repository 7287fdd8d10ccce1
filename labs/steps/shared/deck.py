"""Cards drawn fairly from one deck."""

from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import Any

from labs.authoring import (
    RESEEDING,
    SEEDING,
    Audit,
    Example,
    Finding,
    Foul,
    Game,
    Mistake,
    Plan,
    ScriptReferee,
    Streak,
    Tally,
)
from labs.casino.cards import DECK, RANKS, card_name

DIFFERENT = "different"
FAIR = "fair"

SAME_CARD = Mistake(
    "same-card-twice",
    "The same card is dealt twice",
    "One deck has only one {card}. Each card is announced once, and cannot be drawn "
    "again.{how_often}",
    symptom=True,
    points_at="draws",
)
CARD_MISSING = Mistake(
    "card-never-dealt",
    "Some cards are never dealt",
    "In {hands} deals, {cards} never came up. The cards are 1 to 52.",
    advice="What are the smallest and the largest numbers that your draw can give?",
    points_at="draws",
)
UNEVEN_CARDS = Mistake(
    "uneven-cards",
    "Some cards are likelier than others",
    "In {hands} deals, {card} came up {count} times, where a fair deck gives about {fair:.0f}. "
    "Check that each draw can give every card that is left. If you shuffle by swapping, each card "
    "may swap only with one that has not been placed yet.",
    points_at="draws",
)
LINKED_CARDS = Mistake(
    "linked-cards",
    "The second card depends on the first",
    "In {hands} deals, the two cards' numbers were {apart} apart {count} times. A fair deck gives "
    "about {fair:.0f}. After the first card, each of the other 51 must be equally likely.",
    advice="Look at when the second card is refused, and at what is done then.",
    points_at="draws",
)
UNEVEN_LATER_CARDS = Mistake(
    "uneven-later-cards",
    "The cards after the opening are not drawn fairly",
    "The opening cards look fair, but among the later ones some ranks come up too often and "
    "others too seldom. Every card must be drawn in the same way, from those that are left.",
    points_at="draws",
)

NUMBERS = {card_name(n): n for n in DECK}
_BY_RANK = {name: 4 * ((n - 1) % 13) + (n - 1) // 13 for name, n in NUMBERS.items()}


def _gap(cards: Sequence[str]) -> int:
    """How far apart the first two are, the shorter way round the deck."""
    apart = abs(NUMBERS[cards[0]] - NUMBERS[cards[1]])
    return min(apart, 52 - apart)


class Deals:
    """Takes deals of different cards. The opening cards may be shown in any order."""

    def __init__(self) -> None:
        self.hands = 0
        self.cards = Tally(dict.fromkeys(NUMBERS, 1))
        self.gaps = Tally({gap: 1 + (gap < 26) for gap in range(1, 27)})
        self.never_first, self.never_second = set(NUMBERS), set(NUMBERS)
        self.gaps_after_a_clash = Counter([1])
        self.later = Tally(dict.fromkeys(range(len(RANKS)), 1))

    def add(self, opening: Sequence[str], later: Sequence[str], luck: int) -> None:
        """`opening` is a fixed number of cards, of which the first two are one hand."""
        self.hands += 1
        for card in opening:
            self.cards.counts[card] += 1
        self.never_first.discard(opening[0])
        self.never_second.discard(opening[1])
        self.gaps.counts[_gap(opening)] += 1
        # Whether a later card is dealt depends on the earlier ones. But its place among the cards
        # that are left, blurred by a number of our own, is exactly uniform.
        gone = [_BY_RANK[card] for card in opening]
        for card in later:
            place = _BY_RANK[card] - sum(other < _BY_RANK[card] for other in gone)
            blur = luck // 13 ** (len(gone) % 12 + 2) % 13
            self.later.counts[(13 * place + blur) // (52 - len(gone))] += 1
            gone.append(_BY_RANK[card])

    def is_doubtful(self) -> bool:
        # A card that never comes first may only be sorted last, but then it is no scarcer for it.
        for card in self.never_first | self.never_second:
            if self.cards.counts[card] < 0.8 * self.cards.expected(card):
                return True
        # Streaks show where a program goes when it draws the same card twice. If it does not draw
        # afresh, that gap is half as common again as it should be, which takes long to prove.
        ((gap, times),) = self.gaps_after_a_clash.most_common(1)
        is_habit = times > max(5, self.gaps_after_a_clash.total() / 2)
        excess = self.gaps.counts[gap] / max(self.gaps.expected(gap), 1)
        return self.cards.is_doubtful() or excess > (1.05 if is_habit else 1.2)

    def finding(self) -> Finding | None:
        hands = self.hands
        if missing := self.cards.missing():
            cards = ", ".join(missing[:8]) + (" and others" if len(missing) > 8 else "")
            return CARD_MISSING.finding(hands=hands, cards=cards)
        if self.cards.is_unfair() and all(self.cards.counts.values()):
            card = self.cards.oddest()
            count, fair = self.cards.counts[card], self.cards.expected(card)
            return UNEVEN_CARDS.finding(hands=hands, card=card, count=count, fair=fair)
        if self.gaps.is_unfair():
            gap = self.gaps.oddest()
            count, fair = self.gaps.counts[gap], self.gaps.expected(gap)
            return LINKED_CARDS.finding(hands=hands, apart=gap, count=count, fair=fair)
        return UNEVEN_LATER_CARDS.finding() if self.later.is_unfair() else None


def with_streaks(plan: Plan, starts: Sequence[int] = (1,)) -> Plan:
    """Now and then the generator gives the same card again, after one of `starts` draws."""
    if plan.seed % 16 != 15:
        return plan
    return plan._replace(streak=Streak(starts[plan.luck // 256 % len(starts)], lag=1, length=4))


def require_different(game: Game, cards: Sequence[tuple[int, str]]) -> None:
    """`cards` come with their lines: first the opening ones, then the rest as dealt."""
    names = [name for _, name in cards]
    game.drawn += names
    if len(set(names)) < len(names):
        card = next(name for name in names if names.count(name) > 1)
        first, second, *_ = sorted(line for line, name in cards if name == card)
        marks = {first: f"here is {card}", second: f"{card} twice"}
        if game.run.reseeds and not game.run.plan.drifts:
            raise Foul(SEEDING, RESEEDING, marks)
        raise Foul(DIFFERENT, SAME_CARD, marks, card=card, how_often="")


class DeckAudit(Audit):
    opening = 2  # cards

    def __init__(self, referee: ScriptReferee) -> None:
        super().__init__(referee)
        self.deals = Deals()
        self.sizes: Counter[int] = Counter()  # of the deals
        self.clashes = 0

    def add(self, game: Game) -> None:
        names: list[Any] = game.drawn
        plan, has_clash = game.run.plan, len(set(names)) < len(names)
        if game.is_fresh:
            self.sizes[len(names)] += 1
            self.clashes += has_clash
            if not has_clash and len(names) >= self.opening:
                later = names[self.opening :]
                self.deals.add(names[: self.opening], later, plan.luck if later else 0)
        elif plan.streak and plan.streak.start == 1 and names and not has_clash:
            self.deals.gaps_after_a_clash[_gap(names)] += 1

    def has_seen_enough(self) -> bool:
        return not self.deals.is_doubtful() or bool(self.deals.finding())

    def conclude(self) -> None:
        if self.deals.hands < 30 or self.referee.seeding.is_frozen:
            return
        self.judged |= {DIFFERENT, FAIR}
        if (finding := self.deals.finding()) and self.referee.seeding.saw_reseeding:
            self.fouls.add(SEEDING, RESEEDING.finding())
        elif finding:
            self.fouls.add(FAIR, finding)

    def explain(self, topic: str, example: Example) -> Example:
        # How many clashes to expect, if nothing kept dealt cards out.
        by_chance = sum(
            deals * (1 - prod(1 - taken / 52 for taken in range(min(size, 52))))
            for size, deals in self.sizes.items()
        )
        origin = example.finding.origin
        if not (origin and origin.mistake is SAME_CARD) or by_chance < 15:
            return example
        share, how_often = self.clashes / by_chance, ""
        if share < 0.15:
            how_often = (
                " Your program nearly always avoids that, but not always: a card that is drawn in "
                "place of a taken one can be taken too."
            )
        elif 0.7 < share < 1.4:
            how_often = " In your game, a card that has been dealt is as likely as any other."
        elif share > 5:
            how_often = (
                " That happens far more often than by chance, so your program is making the cards "
                "alike, and not keeping them apart."
            )
        blanks = {**origin.blanks, "how_often": how_often}
        return example._replace(
            finding=SAME_CARD.finding(excerpt=example.finding.excerpt, where="", **blanks)
        )
