"""`labs play --mine`: the uk table, run on the student's own steps 9 and 10.

Step 9 values the hands and pays them. Step 10 deals, and says when a hand may double or split.
The table believes them, right or wrong, and stops only for an answer that it cannot use.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from labs import steps
from labs.casino.cards import ACE, Card
from labs.casino.chance import Chance
from labs.casino.hands import BLACKJACK, Hand
from labs.casino.money import Money
from labs.casino.rulebook import Rulebook
from labs.casino.rules import UK
from labs.checking.functions.objects import Objects
from labs.checking.plans import Plan
from labs.checking.program import Function
from labs.checking.trial import call_text
from labs.errors import GraderError, InputError
from labs.games import blackjack
from labs.games.seat import Seat
from labs.games.student_code import StudentCode, opened
from labs.steps.shared.hand_values import HAND_VALUE, IS_NATURAL, IS_SOFT
from labs.steps.shared.leniency import as_number
from labs.steps.step9.payouts import PAYOUT
from labs.steps.step10 import hand_objects, shoe_objects
from labs.text import printable
from labs.workspace.folder import Folder, Work

_MOST = 10**6  # beyond any hand's value, any shoe's size and any payout on a bet of 1
# Step 9 knows nothing of splits, so it is shown a split hand's two-card 21 as this one.
_ORDINARY_21 = [Card.worth(value).name for value in (ACE, 5, 5)]


def play(seed: int | None = None) -> None:
    folder, seat = Folder(), Seat(UK.currency)
    with rulebook_in(folder) as rulebook:
        for line in (*folder.warnings, *rulebook.standing()):
            seat.say(printable(line))
        blackjack.play(rulebook, seed)


@contextmanager
def rulebook_in(folder: Folder) -> Iterator["StudentRulebook"]:
    stakes, classes = _work(folder, "step9"), _work(folder, "step10")
    with opened(stakes) as step9, opened(classes) as step10:
        yield StudentRulebook(step9, step10)


class StudentRulebook(Rulebook):
    def __init__(self, step9: StudentCode, step10: StudentCode) -> None:
        super().__init__(UK)
        self._step9, self._step10 = step9, step10
        self._answers: dict[str, object] = {}  # the screen asks about each hand many times

    def standing(self) -> list[str]:
        """How far the table can be trusted. Code that passes no check at all is refused."""
        lines = []
        for code in (self._step9, self._step10):
            report = steps.check(code.step.name, code.sources)
            if report.score is None:
                raise GraderError(report.findings[0].message)
            if report.score == 0:
                raise code.broken(report.findings[0])
            doubt = f", so expect mistakes. See: labs {report.step}" * (report.status != "passed")
            lines.append(f"Using your {code.name} ({report.score} / {report.max_score}){doubt}")
        return lines

    def new_shoe(self, chance: Chance) -> "StudentShoe":
        return StudentShoe(self._step10, self.rules.decks, chance)

    def value(self, hand: Hand) -> int:
        asked, got = self._ask_step9(HAND_VALUE, _names(hand))
        return _whole_number(self._step9, asked, got)

    def is_soft(self, hand: Hand) -> bool:
        return _yes_or_no(self._step9, *self._ask_step9(IS_SOFT, _names(hand)))

    def is_natural(self, hand: Hand) -> bool:
        if hand.splits:
            return False
        return _yes_or_no(self._step9, *self._ask_step9(IS_NATURAL, _names(hand)))

    def payout(self, hand: Hand, dealer: Hand, bet: Money) -> Money:
        split_21 = hand.splits and len(hand.cards) == 2 and self.value(hand) == BLACKJACK
        player = _ORDINARY_21 if split_21 else _names(hand)
        asked, got = self._ask_step9(PAYOUT, player, _names(dealer), int(bet))
        got = as_number(got)
        if not (isinstance(got, int | float | Fraction) and 0 <= got <= _MOST * bet):
            raise self._step9.unusable(asked, got, "an amount of 0 or more")
        return Fraction(round(got * 100), 100)

    def may_double(self, hand: Hand) -> bool:
        return self._ask_hand(hand_objects.CAN_DOUBLE, hand)

    def may_split(self, hand: Hand) -> bool:
        # Only two cards make two hands, whatever the student's code says.
        return self._ask_hand(hand_objects.CAN_SPLIT, hand) and len(hand.cards) == 2

    def _ask_step9(self, function: Function, *arguments: object) -> tuple[str, object]:
        asked = call_text(function, arguments)
        if asked not in self._answers:
            (self._answers[asked],) = self._step9.call(function, [arguments])
        return asked, self._answers[asked]

    def _ask_hand(self, method: Function, hand: Hand) -> bool:
        asked = hand_objects.hand_text(method, _names(hand), hand.splits)
        if asked not in self._answers:
            with self._step10.explaining():
                objects = Objects(self._step10.program, Plan.of(steps.DEFAULT_SEED))
                question = hand_objects.hand_question(objects, method, _names(hand), hand.splits)
                (call,) = objects.ask([question], hand_objects.hand_maker(objects))
            self._answers[asked] = call.value
        return _yes_or_no(self._step10, asked, self._answers[asked])


class StudentShoe:
    """Each shuffle makes a new Shoe in the child, and deals it out; the table follows that deal."""

    def __init__(self, code: StudentCode, decks: int, chance: Chance) -> None:
        self._code, self._decks, self._chance = code, decks, chance
        self.shuffle()

    def __len__(self) -> int:
        if not self._deals:
            return 0
        return _whole_number(self._code, "shoe.cards_left()", self._deals[-1][0])

    def draw(self) -> Card:
        _, name = self._deals.pop()
        try:
            return Card.named(name if isinstance(name, str) else "")
        except ValueError:
            raise self._code.unusable("shoe.deal().name()", name, "a name such as '10H'") from None

    def shuffle(self, keep_out: int = 0) -> None:
        plan = Plan.of(self._chance.below(2**31)).shifted()
        with self._code.explaining():
            objects = Objects(self._code.program, plan)
            self._deals = shoe_objects.deal_out(objects, self._decks)[::-1]


def _work(folder: Folder, step: str) -> Work:
    work = folder.work(step)
    if work is None or not work.started:
        name = f"{folder.course.stem(step)}.py"
        problem = f"there is no {name} here" if work is None else f"{name} is still the starter"
        raise InputError(
            f"--mine runs the table on your own steps 9 and 10, but {problem}. "
            f"Begin it with `labs {step}`, or play on the course's code with `labs play`."
        )
    return work


def _names(hand: Hand) -> list[str]:
    return [card.name for card in hand.cards]


def _whole_number(code: StudentCode, asked: str, got: object) -> int:
    got = as_number(got)
    if isinstance(got, int | float | Fraction) and 0 <= got <= _MOST and got == int(got):
        return int(got)
    raise code.unusable(asked, got, "a whole number, 0 or more")


def _yes_or_no(code: StudentCode, asked: str, got: object) -> bool:
    if got not in (False, True):
        raise code.unusable(asked, got, "True or False")
    return bool(got)
