"""What a referee does about a program's departures from its handout. `tolerances/` finds them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from labs.checking.games.fouls import Example, Foul
from labs.checking.games.phrases import Finder, Phrase, letters_of
from labs.checking.games.recaps import LineKind
from labs.checking.plans import Plan, last_words
from labs.checking.program import Run


class Allowances(NamedTuple):
    # Seeding
    moves_start: bool = False  # the checker picks where the generator starts
    drifts: bool = False  # as in a `Plan`
    seeding: tuple[tuple[str, Example], ...] = ()  # the departures that called for those, by topic
    # Questions
    extra_answers: tuple[tuple[str, str], ...] = ()  # as in a `Plan`
    opening: tuple[tuple[int, str], ...] = ()  # typed once: after how many answers, and what
    ends_at: frozenset[str] = frozenset()  # a run is over when one of these prompts comes again
    skips_first: bool = False  # the script's first question is never asked
    own_answers: Mapping[str, str] = {}  # the program's word for each of the script's answers
    # Words and rules
    ignored: frozenset[tuple[Phrase, str]] = frozenset()  # forms of a phrase that are small talk
    recaps: frozenset[LineKind] = frozenset()  # which only show a roll or a card again
    echoes: bool = False  # it prints each of those twice, in the same words
    learnt: tuple[Finder, ...] = ()  # the program's own words
    rules: int = 0  # which of the script's sets of rules the program keeps to
    charges: tuple[Callable[[Any], Iterable[Foul]], ...] = ()  # each finds departures in a `Game`

    def charging(self, charge: Callable[[Any], Iterable[Foul]]) -> "Allowances":
        return self if charge in self.charges else self._replace(charges=(*self.charges, charge))

    def applied_to(self, plan: Plan, answers: Sequence[str] | None) -> Plan:
        """The plan in which the script's `answers` are typed."""
        typed = [self.own_answers.get(each, each) for each in answers or ()][self.skips_first :]
        for place, answer in self.opening:
            typed.insert(place, answer)
        asks = typed or (answers is not None and not self.skips_first)
        plan = plan._replace(
            answers=tuple(typed) if asks else None, extra_answers=self.extra_answers
        )
        if (
            self.drifts
        ):  # always from one place, which keeps what the program's seeds have in common
            plan = plan._replace(drifts=True, shift=plan.shift or 1)
        return plan.shifted() if self.moves_start else plan

    def first_game_of(self, run: Run) -> Run:
        keys = map(letters_of, map(last_words, run.pieces[:-1]))
        asked = [place for place, key in enumerate(keys) if key in self.ends_at]
        for again in asked[len(self.ends_at) :]:
            return run._replace(pieces=run.pieces[: again + 1], ending=None)
        return run


NONE = Allowances()
