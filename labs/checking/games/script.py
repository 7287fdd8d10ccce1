"""The referee for a script: it types the answers, runs the script on each game, and audits."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from labs.checking.games import seeding
from labs.checking.games.allowances import NONE, Allowances
from labs.checking.games.dice_audit import DiceAudit
from labs.checking.games.fouls import RUNS, Example, Foul
from labs.checking.games.game import NEVER_OVER, Context, Game, Replay
from labs.checking.games.phrases import QUESTION, Phrase, Reader, reader_of
from labs.checking.games.referee import KEPT_GAMES, Referee, Runner
from labs.checking.games.seeding import RESEEDING, SEEDING, SeedingAudit
from labs.checking.games.throws import DICE, SAME_ROLL, STUCK_DICE, Throw
from labs.checking.games.transcript import Transcript
from labs.checking.mistakes import Finding
from labs.checking.plans import Plan, scramble
from labs.checking.program import Function, Run
from labs.checking.setting import Setting

_MOST_TYPED = 150_000  # answers in all the replays, after which no more games are begun
_MOST_GUESSES, _MOST_RECALLED = 20_000, 1500
_AUDITED_DRAWS = 200  # of one run
_ONE_VALUE = STUCK_DICE.name, SAME_ROLL.name  # these say more than that nothing is left to chance


class Audit:
    """Judges what only many games can show. Each referee makes one of its own."""

    judges_seeding = False  # in place of the usual audit

    def __init__(self, referee: "ScriptReferee") -> None:
        self.referee, self.course = referee, referee.setting.course
        self.fouls, self.judged, self.facts = referee.fouls, referee.judged, referee.facts

    def add(self, game: Game) -> None:
        """The script has been run on this game."""

    def has_seen_enough(self) -> bool:
        return True

    def conclude(self) -> None:
        """Add to `fouls`, and to `judged` the topics that have been seen to hold."""

    def explain(self, topic: str, example: Example) -> Example:
        """The commonest foul on this topic, or the cause that many games reveal."""
        return example

    def credit(self, topic: str) -> float | None:
        """The share of its points that a topic with a foul keeps. None leaves the usual share."""
        return None

    def departures(self) -> list[Finding]:
        """More to list under the report's first finding."""
        return []


class Script(NamedTuple):
    """What `playing` was given."""

    play: Callable[[Game], object]
    answers: Sequence[Sequence[object]]
    plan: Callable[[Plan, Setting], Plan] | None
    runs: tuple[int, int]
    watched: Function | None
    audits: Sequence[Callable[["ScriptReferee"], Audit]]
    rules: Callable[["ScriptReferee"], Sequence[Any]] | None
    right_games: dict[Hashable, Game]  # by all that the script can have gone by


def playing(
    play: Callable[[Game], object],
    answers: Sequence[Sequence[object]] = (),
    *,
    plan: Callable[[Plan, Setting], Plan] | None = None,
    runs: tuple[int, int] = (600, 12_000),
    watched: Function | None = None,
    audits: Sequence[Callable[["ScriptReferee"], Audit]] = (),
    rules: Callable[["ScriptReferee"], Sequence[Any]] | None = None,
) -> Callable[[], "ScriptReferee"]:
    """A step's referee. `play` follows one run; `answers` has the choices for each question."""
    for choices in answers:
        if isinstance(choices, str) or not isinstance(choices, Sequence) or not choices:
            raise ValueError('`answers` has a list for each question: [range(1, 7), ["y", "n"]].')
    script = Script(play, answers, plan, runs, watched, audits, rules, {})
    return lambda: ScriptReferee(script)


def _first_line(foul: Foul) -> int:
    return min(foul.marks, default=0)


class ScriptReferee(Referee):
    def __init__(self, script: Script, allowed: Allowances = NONE) -> None:
        super().__init__()
        self.script, self.allowed, self.watched = script, allowed, script.watched
        self.least, self.most = script.runs
        self.games: list[Game] = []  # those of `first_games`
        self.facts: set[Hashable] = set()  # all that the script has put in any game's `facts`
        self.seeding, self.dice = SeedingAudit(), DiceAudit()
        self.phrases: dict[Phrase, None] = {}
        # For the answers so far, all the answers of a game that began so: a guess to type ahead.
        self._guesses: dict[tuple[str, ...], tuple[str, ...]] = {}
        self._typed = 0
        self.unfairness: Finding | None = None  # of the dice, which an audit may explain away
        self._known, self._latest_reader = -1, reader_of(())

    def allowing(self, allowed: Allowances) -> "ScriptReferee":
        """A new referee for the same program."""
        referee = ScriptReferee(self.script, allowed)
        referee.setting, referee.watched = self.setting, self.watched
        referee.function_calls, referee.is_thorough = self.function_calls, self.is_thorough
        referee.phrases, referee._guesses = dict(self.phrases), dict(self._guesses)
        return referee

    @cached_property
    def all_rules(self) -> Sequence[Any]:
        return self.script.rules(self) if self.script.rules else [None]

    @cached_property
    def audits(self) -> list[Audit]:
        return [make(self) for make in self.script.audits]

    @cached_property
    def context(self) -> Context:
        rules = self.all_rules[self.allowed.rules]
        return Context(
            self.setting,
            self.setting.course.words,
            self.allowed,
            rules,
            self.function_calls,
            self.phrases,
            {},
        )

    # Playing

    def plan(self, seed: int) -> Plan:
        plan, _, typed = self._setup(seed)
        return self._typing(plan, typed)

    def _setup(self, seed: int) -> tuple[Plan, Sequence[object], tuple[str, ...] | None]:
        """The script's own plan, the answers that are known ahead, and what to type at first."""
        plan = Plan.of(seed)
        if self.script.plan:
            plan = self.script.plan(plan, self.setting)
        planned: Sequence[object] = plan.answers or ()
        if choices := self.script.answers:
            planned = [each[scramble(plan.luck + n) % len(each)] for n, each in enumerate(choices)]
            return plan, planned, tuple(map(str, planned))
        return plan, planned, plan.answers or self._guesses.get(())

    def _typing(self, plan: Plan, answers: tuple[str, ...] | None) -> Plan:
        if self.allowed is not NONE:
            return self.allowed.applied_to(plan, answers)
        return plan if answers is plan.answers else plan._replace(answers=answers)

    def seeds(self, check_seed: int) -> Iterator[int]:
        """A departure's game is not played again, so that its seed replays only that."""
        taken = {each.game.run.plan.seed for _, each in self.allowed.seeding if each.game}
        return (seed for seed in super().seeds(check_seed) if seed not in taken)

    def batch_size(self) -> int:
        """Where answers may depend on the output, each batch improves the next one's guesses."""
        if self.script.plan or (self.played and not self._guesses):
            return super().batch_size()
        return min(super().batch_size(), max(2 * self.played, 1))

    def judged_games(
        self, runner: Runner, seeds: Sequence[int], watched: Function | None
    ) -> Iterator[tuple[Transcript, Foul | None]]:
        for game in self.play_all(runner, seeds, watched):
            self._latest = game
            yield game.transcript, game.foul

    def play_all(
        self, runner: Runner, seeds: Sequence[int], watched: Function | None
    ) -> Iterator[Game]:
        """A game whose script wants another answer than was typed is run again with that one."""
        pending = [self._setup(seed) for seed in seeds]
        while pending:
            batch, pending = pending, []
            runs = runner.play([self._typing(plan, typed) for plan, _, typed in batch], watched)
            for (plan, planned, typed), run in zip(batch, runs, strict=True):
                try:
                    yield self._judged_once(run, plan, planned, typed)
                except Replay as replay:
                    assert replay.answers is not None
                    self._typed += len(replay.answers)
                    pending.append((plan, planned, replay.answers))

    def _judged_once(
        self, run: Run, plan: Plan, planned: Sequence[object], typed: tuple[str, ...] | None
    ) -> Game:
        """Many runs print the same, in one program and across a class."""
        if (
            run.ending
            or run.reseeds
            or run.calls is not None
            or self._guesses
            or not self._may_recall
        ):
            return self._followed(run, plan, planned, typed)
        known, key = (
            self.script.right_games,
            (self._scope, self.reader, typed, not run.start, *run.pieces),
        )
        if (game := known.get(key)) is None:
            game = self._followed(run, plan, planned, typed)
            if game.foul or game.fouls or game.departures or "rng" in vars(game):
                return game
            if len(known) >= _MOST_RECALLED:
                known.clear()
            known[key] = game
        return game.again_in(run)

    @cached_property
    def _scope(self) -> str:
        """All of a course that can change a script's verdict."""
        course = self.setting.course
        return repr((course.rules, course.phrases, self.setting.checks, self.context.rules))

    @cached_property
    def _may_recall(self) -> bool:
        return self.allowed is NONE and not any(self.function_calls.values())

    def _followed(
        self, run: Run, plan: Plan, planned: Sequence[object], typed: tuple[str, ...] | None
    ) -> Game:
        try:
            game = self.follow(run, self.context, planned, typed)
        except Replay as replay:
            assert replay.answers is not None
            self._guesses.setdefault((), ())
            raise Replay(self._guesses.get(replay.answers, replay.answers)) from None
        answers = tuple(game.answers)
        if self._guesses and typed is not None:
            if answers != typed:  # no game may depend on a guess, or it could not be replayed
                if any(each.phrase is QUESTION for each in game.events[game.position :]):
                    raise Replay(answers)
                game.run = game.transcript.run = game.run._replace(plan=self._typing(plan, answers))
            if len(self._guesses) < _MOST_GUESSES and game.is_finished:
                self._guesses |= {answers[:count]: answers for count in range(len(answers))}
        return game

    def follow(
        self, run: Run, context: Context, planned: Sequence[object], typed: tuple[str, ...] | None
    ) -> Game:
        """Run the script, and again whenever it names a phrase that the reader did not know."""
        first = self.allowed.first_game_of(run) if self.allowed.ends_at else run
        while True:
            game = Game(Transcript(first, self.reader), context, planned, typed)
            game.starts_again = first is not run
            try:
                game.follow(self.script.play)
            except Replay as replay:
                if replay.answers is not None:
                    raise
            else:
                return game

    @property
    def reader(self) -> Reader:
        if (known := len(self.phrases)) != self._known:
            finders = (*self.phrases, *self.allowed.learnt)
            self._known, self._latest_reader = known, reader_of(finders, self.allowed.ignored)
        return self._latest_reader

    def breaks(self, rules: Any, game: Game) -> bool:
        """Whether the game has a foul under these rules too. Its answers must not depend on them."""
        _, planned, typed = self._setup(game.run.plan.seed)
        again = self.follow(game.run, self.context._replace(rules=rules), planned, typed)
        return bool(again.foul or again.fouls)

    def record(self, transcript: Transcript, foul: Foul | None) -> None:
        game = self._latest
        if game.drawn:
            game.is_fresh = self.seeding.is_fresh(transcript, tuple(game.drawn[:50]))
            # One further seeding is let pass: a program may draw a number to use as its seed.
            if game.run.reseeds > 1 and not game.run.plan.drifts:
                self.fouls.add(SEEDING, Foul(SEEDING, RESEEDING), transcript)
        for audit in self.audits:
            audit.add(game)
        if game.is_fresh and DICE in game.judged:
            draws = [each for each in game.drawn[:_AUDITED_DRAWS] if type(each) is Throw]
            answers = (
                game.answers if self.script.answers and not self._guesses else game.early_answers
            )
            if draws:
                self.dice.add(draws, ", ".join(answers))
        self.judged |= game.judged
        self.facts.update(game.facts)
        for charge in self.allowed.charges:
            game.departures += charge(game)
        for each in game.departures and sorted(game.departures, key=_first_line):
            self.departures.add_departure(each.topic, each, transcript)
        for each in game.fouls:
            self.fouls.add(each.topic, each, transcript)
        if len(self.games) < KEPT_GAMES:
            self.games.append(game)
        super().record(transcript, foul)

    def wants_more(self) -> bool:
        is_stuck = (SEEDING in self.fouls.counts and self.played >= 40) or self.seeding.is_frozen
        if (is_stuck and not self.is_thorough) or NEVER_OVER in self.fouls:
            return False
        return self._typed < _MOST_TYPED and super().wants_more()

    def has_seen_enough(self) -> bool:
        if self.seeding.is_stuck or self.dice.finding():
            return True
        is_sure = self.dice.has_seen_every_opening() and not self.dice.is_doubtful()
        return (is_sure or bool(self.fouls and not self.is_thorough)) and all(
            audit.has_seen_enough() for audit in self.audits
        )

    # The verdict

    def conclude(self) -> None:
        # The few games that can be read may be alike, where the rest are not.
        is_few = self.mostly_fails_to_run and self.seeding.runs < self.played / 2
        if not (is_few and self.seeding.is_frozen) and not any(
            audit.judges_seeding for audit in self.audits
        ):
            self.seeding.conclude(self.fouls, self.judged)
        self.unfairness = None if SEEDING in self.fouls.counts else self.dice.finding()
        if self.unfairness and self.seeding.saw_reseeding:
            self.unfairness = None
            self.fouls.add(SEEDING, RESEEDING.finding())
        elif self.seeding.runs < 6 or self.seeding.is_frozen:
            self.judged.discard(DICE)
        for audit in self.audits:
            audit.conclude()
        if self.unfairness:
            self.fouls.add(DICE, self.unfairness)
        self._conclude_seeding()

    def _conclude_seeding(self) -> None:
        """Seeding is not why a program does the same wherever its generator starts."""
        is_typed_in = bool(self.games) and self.games[0].run.plan.is_moved and self.never_varies
        if is_typed_in and self.seeding.runs:
            self.judged.clear()
            has_one_value = self.unfairness and self.unfairness.mistake in _ONE_VALUE
            if RUNS not in self.fouls.counts and not has_one_value:
                foul = Foul(RUNS, seeding.NO_CHANCE, runs=self.played)
                self.fouls.add(RUNS, foul, self.first_games[0])
        for topic, example in self.allowed.seeding if self.seeding.runs else ():
            if not is_typed_in or example.finding.mistake == RESEEDING.name:
                self.departures.add_departure(topic, example.finding, example.game)

    @property
    def never_varies(self) -> bool:
        """Whether the program's output depends on nothing but its answers."""
        if self.seeding.runs > self.played / 2:
            return self.seeding.never_varies
        runs = [game.run for game in self.games if not game.run.plan.streak]
        outputs = {(run.plan.answers, *run.pieces) for run in runs}
        is_by_answers = len(outputs) == len({run.plan.answers for run in runs})
        return is_by_answers and len({output[1:] for output in outputs}) <= len(runs) / 2 - 4

    def example(self, topic: str) -> Example | None:
        example = super().example(topic)
        for audit in self.audits if topic in self.fouls.counts else ():
            example = example and audit.explain(topic, example)
        return example

    def credit(self, topic: str) -> float:
        if not self.judged:
            return 0
        own = (share for audit in self.audits if (share := audit.credit(topic)) is not None)
        return next(own, 1 if topic == SEEDING else super().credit(topic))

    def all_departures(self) -> list[Finding]:
        more = (finding for audit in self.audits for finding in audit.departures())
        return [*super().all_departures(), *more]
