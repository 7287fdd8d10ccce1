"""Whether many throws or choices are fair. They are counted in several ways, with known chances."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from labs.checking.games.fairness import Tally
from labs.checking.games.throws import (
    EARLY,
    FEW_THROWS,
    Kind,
    Tallies,
    Throw,
    ways_by_faces,
    ways_by_total,
    ways_by_variety,
)
from labs.checking.mistakes import Finding

_FEW = 12  # ways to answer, or sums, up to which what follows each is counted apart
_BANDS = 20  # in which a die with very many sides is counted


class _Chosen:
    """The draws that followed each answer to one question, while those seem to be blind."""

    def __init__(self) -> None:
        self.answers: dict[Hashable, str] = {}  # by the random bits that each came from
        self.draws: dict[str, Counter[Throw]] = {}
        self.is_blind = True


class DiceAudit:
    def __init__(self) -> None:
        self._pairs: Counter[tuple[Throw | None, Throw]] = Counter()  # each after the one before
        self._uncounted: list[Any] = []  # with a None before each run's
        self._by_answers: dict[str, Counter[Throw]] = {}
        self._by_question: dict[str, _Chosen] = {}
        self._openings: set[tuple[str, Throw]] = set()
        self._tallies: dict[Kind, Tallies] | None = None

    def add(self, draws: Sequence[Throw], answers: str = "") -> None:
        """One run's draws, and those of its answers that cannot have depended on them."""
        self._tallies = None
        self._uncounted += None, *draws
        if len(self._by_answers) > _FEW:
            answers = ""
        elif answers:
            self._by_answers.setdefault(answers, Counter()).update(draws)
        self._openings.add((answers, draws[0]))

    def add_after(self, draw: Throw, question: str, answer: str, bits: Hashable) -> None:
        """A toss must be fair whatever was called blindly. A guess that follows hints is not so."""
        chosen = self._by_question.setdefault(question, _Chosen())
        if bits and chosen.is_blind:
            chosen.draws.setdefault(answer, Counter())[draw] += 1
            is_steady = bits == EARLY or chosen.answers.setdefault(bits, answer) == answer
            chosen.is_blind = is_steady and len(chosen.draws) <= _FEW and len(chosen.answers) <= 32

    def has_seen_every_opening(self) -> bool:
        """Whether each first draw has met each answer, so that a rare payout has been tried."""
        is_few = len(self._by_answers) <= _FEW
        seen = {(answers * is_few, draw) for answers, draw in self._openings if draw.faces}
        ways = sum(len(ways_by_faces(*kind[:2])) for kind in {draw.kind for _, draw in seen})
        return len(seen) >= ways * len({answers for answers, _ in seen})

    def is_doubtful(self) -> bool:
        """Of many sides, some are always scarce at first."""
        for kind, tallies in self.tallies().items():
            tally = tallies.get(("face", None)) or tallies.get(("sum", None))
            if tally and (tally.is_doubtful() if kind.sides <= _BANDS else tally.is_uneven()):
                return True
        return False

    def finding(self) -> Finding | None:
        for kind, tallies in self.tallies().items():
            if any(tally.is_unfair() for tally in tallies.values()):
                from labs.checking.games.unfairness import explained

                return explained(kind, tallies)
        return None

    def missing_sums(self) -> list[int]:
        sums = (tallies.get(("sum", None)) for tallies in self.tallies().values())
        return [total for tally in sums if tally for total in tally.missing()]

    def tallies(self) -> dict[Kind, Tallies]:
        if self._tallies is None:
            self._tallies = {}
            self._pairs.update(pair for pair in pairwise(self._uncounted) if pair[1])
            self._uncounted.clear()
            draws: Counter[Throw] = Counter()
            for (_, draw), times in self._pairs.items():
                draws[draw] += times
            for draw, times in draws.items():
                self._count_draw(draw, times)
            for (before, draw), times in self._pairs.items():
                self._count_sequel(before, draw, times)
            blind = (each.draws for each in self._by_question.values() if each.is_blind)
            tables = (each for each in (self._by_answers, *blind) if len(each) <= _FEW)
            for answers, its in (pair for table in tables for pair in table.items()):
                for draw, times in its.items():
                    self._count_faces(draw, answers, times)
        return self._tallies

    def _count_draw(self, draw: Throw, times: int) -> None:
        sides, dice, _ = kind = draw.kind
        self._count_faces(draw, None, times)
        if dice > 1 and draw.faces:
            if ways := ways_by_faces(sides, dice):
                self._count(kind, "throw", None, ways, draw.faces, times)
            else:
                variety = ways_by_variety(sides, dice)
                self._count(kind, "variety", None, variety, len({*draw.faces}), times)
        if sides * dice <= FEW_THROWS and (dice > 1 or not draw.faces):
            self._count(kind, "sum", None, ways_by_total(sides, dice), draw.total, times)

    def _count_faces(self, draw: Throw, answers: str | None, times: int) -> None:
        sides = draw.kind.sides
        for face in draw.faces:
            if sides <= FEW_THROWS:
                self._count(draw.kind, "face", answers, ways_by_total(sides, 1), face, times)
            else:  # each band is named by its first face
                width = -(-sides // _BANDS)
                bands = {n: min(width, sides + 1 - n) for n in range(1, sides + 1, width)}
                self._count(draw.kind, "band", answers, bands, face - (face - 1) % width, times)

    def _count_sequel(self, before: Throw | None, draw: Throw, times: int) -> None:
        sides, dice, _ = kind = draw.kind
        if (sides - 1) * dice < _FEW:  # a run's first draw comes after a 0
            ways = ways_by_total(sides, dice)
            self._count(kind, "sum", before.total if before else 0, ways, draw.total, times)
        elif before and sides <= FEW_THROWS:  # whatever came before, each remainder is as likely
            step = (draw.total - before.total - 1) % sides + 1
            self._count(kind, "step", None, ways_by_total(sides, 1), step, times)

    def _count(
        self, kind: Kind, what: str, when: Hashable, ways: Mapping[Any, int], seen: Any, times: int
    ) -> None:
        assert self._tallies is not None
        tallies = self._tallies.setdefault(kind, {})
        if (what, when) not in tallies:
            tallies[what, when] = Tally(ways)
        tallies[what, when].counts[seen] += times
