"""The cases of one `@step.cases` check, and where their expected results come from."""

import random
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Protocol

from labs.checking.cases.case import Answer, CallCase, Case, Snippet
from labs.checking.plans import DEFAULT_SEED
from labs.checking.program import CannotSend, Function
from labs.errors import AuthorsError, raised_in

MOST_CASES = 1000  # in one draw of one check

Generator = Callable[[random.Random], Iterable[Case]] | Callable[[], Iterable[Case]]


class Suite:
    def __init__(self, generate: Generator, *, exact: bool, keeps_arguments: bool) -> None:
        self.name, self.takes_rng = generate.__name__, generate.__code__.co_argcount > 0
        self._generate: Callable[..., Iterable[Case]] = generate
        self.is_exact, self.keeps_arguments = exact, keeps_arguments
        self._draws: dict[int, list[Case]] = {}

    def draw(self, seed: int = DEFAULT_SEED) -> list[Case]:
        """The default seed gives the published draw."""
        if seed not in self._draws:
            self._draws[seed] = self.draw_again(seed)
        return self._draws[seed]

    def draw_again(self, seed: int) -> list[Case]:
        # A text seed is hashed, so the cases cannot give a secret one away.
        rng = random.Random(f"vegas-labs {self.name} {seed}")
        try:
            made = self._generate(rng) if self.takes_rng else self._generate()
            cases: list[Case] = (
                [made] if isinstance(made, Case) else [*islice(made or (), MOST_CASES + 1)]
            )
        except CannotSend:
            raise
        except Exception as error:
            where = raised_in(Path(self._generate.__code__.co_filename).parent, error)
            raise AuthorsError(f"The check {self.name} failed to make its cases.", where) from None
        if not 0 < len(cases) <= MOST_CASES:
            has = f"over {MOST_CASES:,} cases" if cases else "no case: it must `yield` each"
            raise AuthorsError(f"The check {self.name} has {has}.")
        for case in cases:
            if not isinstance(case, Case):
                kinds = "a case is made by run(), call() or snippet()"
                raise AuthorsError(f"The check {self.name} yields {case!r:.80}, but {kinds}.")
        return cases


class Outline(NamedTuple):
    """What students may know of the model's source."""

    parameters: Mapping[str, Sequence[str]] = {}  # of each function that the cases call
    stubs: str = ""  # those functions and classes in Python, with no bodies
    rounds: bool = False  # it chooses its number of decimals
    has_float: bool = False  # C's, with about seven digits


class AnswerKey(Protocol):
    """The model itself, or else a record of what it did. Its faults raise `AuthorsError`."""

    @property
    def outline(self) -> Outline: ...

    @property
    def literals(self) -> Collection[str]:
        """The words that its source spells out."""

    def answers(self, seed: int) -> Mapping[str, Sequence[Answer]] | None:
        """By the check's name. None on a student's machine, for any but the published draw."""


def published_cases(suites: Iterable[Suite]) -> Iterator[Case]:
    """As far as they can be drawn. What is amiss with the rest is told when they are checked."""
    for suite in suites:
        with suppress(AuthorsError):
            yield from suite.draw()


def suits_any_language(suites: Sequence[Suite], declared: Sequence[Function]) -> bool:
    """Whether each case runs the program, or calls a function whose types are known."""
    cases = list(published_cases(suites))
    has_types = all(each.return_type for each in functions_called(cases, declared))
    return has_types and not any(isinstance(case, Snippet) for case in cases)


def functions_called(cases: Iterable[Case], declared: Sequence[Function]) -> list[Function]:
    """After those that the step declares."""
    found = {function.name: function for function in declared}
    for case in cases:
        if isinstance(case, CallCase):  # one with types wins over a bare name
            name = case.function.name
            found[name] = max(found.get(name, case.function), case.function)
    return list(found.values())
