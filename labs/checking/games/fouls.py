"""Broken rules, and the games that show them best."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from labs.checking.games.transcript import Transcript
from labs.checking.mistakes import Finding, Mistake, SourceLine
from labs.checking.plans import Plan

RUNS = "runs"  # the topic of crashes, endless loops and output that cannot be read
KEPT_PLANS = 24


class Foul(Exception):
    """A broken rule. `topic` says which check it fails, and `marks` points at lines of output.

    `unfinished` is for something that the output lacks at its end. If the run crashed there,
    the crash is the better explanation.
    """

    needed: Collection[int] = ()  # earlier lines, without which it cannot be followed
    steps = 0  # how much a script had read and answered, if it went on past this
    went_on = False  # past the place where something is lacking, so no crash is the reason
    source: SourceLine | None = None  # the line at fault, if that is known already
    about = ""  # tells apart two that are each to be listed, such as two extra questions

    def __init__(
        self,
        topic: str,
        mistake: Mistake,
        marks: Mapping[int, str] | None = None,
        *,
        unfinished: bool = False,
        **blanks: object,
    ) -> None:
        self.topic, self.mistake, self.marks = topic, mistake, marks or {}
        self.unfinished, self.blanks = unfinished, blanks

    def finding(self, game: Transcript) -> Finding:
        excerpt = game.excerpt(self.marks, self.needed)
        if self.source:
            return self.mistake.finding_at(self.source, **self.blanks)._replace(excerpt=excerpt)
        return self.mistake.finding(excerpt=excerpt, where="", **self.blanks)


class Example(NamedTuple):
    """A foul, with the game that shows it. Without a game, `finding` is about many games."""

    finding: Finding
    game: Transcript | None = None
    marks: Mapping[int, str] = {}
    failing: Sequence[Plan] = ()  # some of the games with this mistake
    unfinished: bool = False  # as in a `Foul`


_Key = tuple[str, str, str]  # the topic, the mistake's name, and what it is about
_Shown = tuple[Foul | Finding, Transcript | None]


class Fouls:
    """For each topic, how often each mistake was made, and the shortest game that shows it."""

    def __init__(self) -> None:
        self.counts: dict[str, dict[str, int]] = {}
        self._shown: dict[_Key, _Shown] = {}
        self._plans: dict[tuple[str, str], list[Plan]] = {}

    def __len__(self) -> int:
        return sum(map(self.total, self.counts))

    def __contains__(self, mistake: Mistake) -> bool:
        return any(mistake.name in counts for counts in self.counts.values())

    def total(self, topic: str) -> int:
        return sum(self.counts.get(topic, {}).values())

    def add(self, topic: str, foul: Foul | Finding, game: Transcript | None = None) -> None:
        key, kept = self._count(topic, foul, game)
        if game:
            game.is_faulty = True
        if kept is None or (game and kept[1] and _length(game) < _length(kept[1])):
            self._shown[key] = foul, game

    def add_departure(self, topic: str, foul: Foul | Finding, game: Transcript | None) -> None:
        """It is shown on the first game that shows nothing else, so that seed replays only it."""
        key, kept = self._count(topic, foul, game)
        if kept is None or (game and kept[1] and kept[1].shows != key and not game.shows):
            self._shown[key] = foul, game
            if game:
                game.shows = game.shows or key

    def _count(
        self, topic: str, foul: Foul | Finding, game: Transcript | None
    ) -> tuple[_Key, _Shown | None]:
        name = foul.mistake.name if isinstance(foul, Foul) else foul.mistake
        counts = self.counts.setdefault(topic, {})
        counts[name] = counts.get(name, 0) + 1
        if game:
            game.mistakes = (*game.mistakes, name)
            if counts[name] <= KEPT_PLANS:
                self._plans.setdefault((topic, name), []).append(game.run.plan)
        key = topic, name, getattr(foul, "about", "")
        return key, self._shown.get(key)

    def commonest(self, topic: str) -> Example | None:
        """Rarer mistakes are often its side effects."""

        def weight(key: _Key) -> tuple[bool, int]:
            game = self._shown[key][1]
            return bool(game and game.is_asked_for), self.counts[topic][key[1]]

        keys = [key for key in self._shown if key[0] == topic]
        return self._example(max(keys, key=weight)) if keys else None

    def first(self, topic: str) -> Example | None:
        return next((self._example(key) for key in self._shown if key[0] == topic), None)

    def examples(self, *mistakes: Mistake) -> list[Example]:
        """One for each of these mistakes that was made, or else for every one."""
        names = [each.name for each in mistakes]
        return [self._example(key) for key in self._shown if key[1] in names or not names]

    def _example(self, key: _Key) -> Example:
        foul, game = self._shown[key]
        plans = self._plans.get(key[:2], [])
        if isinstance(foul, Finding):
            return Example(foul, game, {}, plans)
        assert game
        return Example(foul.finding(game), game, foul.marks, plans, foul.unfinished)


def _length(game: Transcript) -> tuple[bool, bool, int, int]:
    return not game.is_asked_for, bool(game.shows), len(game.events), len(game.lines)
