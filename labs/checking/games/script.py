"""The referee for a script: it has the games played, audits them, and gives the verdict."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import Any

from labs.checking.games.allowances import NONE, Allowances
from labs.checking.games.cursor import out_of_turn
from labs.checking.games.dice_audit import DiceAudit
from labs.checking.games.fouls import RUNS, Example, Foul
from labs.checking.games.game import NEVER_OVER, Context, Game
from labs.checking.games.player import Player, Script
from labs.checking.games.referee import FEW_RUNS, KEPT_GAMES, Referee, Runner
from labs.checking.games.seeding import NO_CHANCE, RESEEDING, SEEDING, SeedingAudit
from labs.checking.games.throws import DICE, SAME_ROLL, STUCK_DICE, Throw
from labs.checking.games.transcript import Event, Transcript
from labs.checking.mistakes import Finding
from labs.checking.plans import Plan
from labs.checking.program import Function
from labs.checking.setting import Setting

_MOST_RETYPED = 150_000  # answers, after which no more games are begun
_MOST_WORDINGS = 2000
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


class _FaintMentions(Audit):
    """`Correct, in 5 tries` might be a remark, but not if that line is elsewhere the result."""

    def __init__(self, referee: "ScriptReferee") -> None:
        super().__init__(referee)
        self.due: set[Hashable] = set()
        self.undue: dict[Hashable, list[tuple[Event, Transcript]]] = {}

    def add(self, game: Game) -> None:
        if game.foul or game.fouls or len(self.due) + len(self.undue) > _MOST_WORDINGS:
            return
        for wording, event, is_due in game.faint_mentions():
            if is_due:
                self.due.add(wording)
            elif len(seen := self.undue.setdefault(wording, [])) < KEPT_GAMES:
                seen.append((event, game.transcript))

    def conclude(self) -> None:
        for wording in filter(self.due.__contains__, self.undue):
            for event, game in self.undue[wording]:
                self.fouls.add(RUNS, out_of_turn(event), game)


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
    script = Script(play, answers, plan, {})

    def new_referee() -> ScriptReferee:
        referee = ScriptReferee(script, [*audits, _FaintMentions], rules)
        referee.watched, (referee.least, referee.most) = watched, runs
        return referee

    return new_referee


class ScriptReferee(Referee):
    allowed: Allowances = NONE
    unfairness: Finding | None = None  # of the draws, which an audit may explain away
    # A foul stopped a game before its draw was known: swapped hints hide every secret but 50.
    _has_lost_draws = False

    def __init__(
        self,
        script: Script,
        audits: Sequence[Callable[["ScriptReferee"], Audit]],
        rules: Callable[["ScriptReferee"], Sequence[Any]] | None,
    ) -> None:
        super().__init__()
        self._script, self._make_audits, self._make_rules = script, audits, rules
        self.games: list[Game] = []  # those of `first_games`
        self.facts: set[Hashable] = set()  # all that the script has put in any game's `facts`
        self.seeding, self.dice = SeedingAudit(), DiceAudit()

    def allowing(self, allowed: Allowances) -> "ScriptReferee":
        """A new referee for the same program, who knows what this one has learnt of the script."""
        new = ScriptReferee(self._script, self._make_audits, self._make_rules)
        new.allowed, new.setting, new.function_calls = allowed, self.setting, self.function_calls
        new.watched, new.is_thorough = self.watched, self.is_thorough
        new.least, new.most = self.least, self.most
        context = new._context(dict(self.player.context.phrases))
        new.player = Player(self._script, context, dict(self.player.guesses))
        new.player.may_guess = self.player.may_guess
        return new

    def afresh(self) -> "ScriptReferee":
        return self.allowing(self.allowed)

    @cached_property
    def all_rules(self) -> Sequence[Any]:
        return self._make_rules(self) if self._make_rules else [None]

    @cached_property
    def audits(self) -> list[Audit]:
        return [make(self) for make in self._make_audits]

    @cached_property
    def player(self) -> Player:
        return Player(self._script, self._context({}), {})

    def _context(self, phrases: dict[Any, None]) -> Context:
        setting, allowed, calls = self.setting, self.allowed, self.function_calls
        rules = self.all_rules[allowed.rules]
        return Context(setting, setting.course.words, allowed, rules, calls, phrases, {})

    def breaks(self, rules: Any, game: Game) -> bool:
        return self.player.breaks(rules, game)

    # Playing

    def plan(self, seed: int) -> Plan:
        return self._script.first_attempt(seed, self.setting).under(self.allowed)

    def seeds(self, check_seed: int) -> Iterator[int]:
        """A departure's game is not played again, so that its seed replays only that."""
        taken = {each.game.run.plan.seed for _, each in self.allowed.seeding if each.game}
        return (seed for seed in super().seeds(check_seed) if seed not in taken)

    def batch_size(self) -> int:
        """Where answers may depend on the output, each batch improves the next one's guesses."""
        if self._script.plan or (self.played and not self.player.guesses):
            return super().batch_size()
        return min(super().batch_size(), max(2 * self.played, 1))

    def judged_games(
        self, runner: Runner, seeds: Sequence[int], watched: Function | None, is_asked_for: bool
    ) -> Iterator[tuple[Transcript, Foul | None]]:
        for game in self.player.play(runner, seeds, watched):
            game.transcript.is_asked_for = is_asked_for
            self._audit(game)
            yield game.transcript, game.foul

    def _audit(self, game: Game) -> None:
        transcript = game.transcript
        if game.drawn:
            game.is_fresh = self.seeding.is_fresh(transcript, tuple(game.drawn[:50]))
            # One further seeding is let pass: a program may draw a number to use as its seed.
            if game.run.reseeds > 1 and not game.run.plan.drifts:
                self.fouls.add(SEEDING, Foul(SEEDING, RESEEDING), transcript)
        elif game.foul and game.foul.topic != DICE and game.read:
            self._has_lost_draws = True
        for audit in self.audits:
            audit.add(game)
        if game.is_fresh and DICE in game.judged:
            draws = [each for each in game.drawn[:_AUDITED_DRAWS] if type(each) is Throw]
            is_planned = self._script.answers and not self.player.guesses
            if draws:
                self.dice.add(draws, ", ".join(game.answers) if is_planned else "")
            for answered in game.after_answers:
                self.dice.add_after(*answered)
        self.judged |= game.judged
        self.facts.update(game.facts)
        for charge in self.allowed.charges:
            game.departures += charge(game)
        for each in game.departures and sorted(
            game.departures, key=lambda e: min(e.marks, default=0)
        ):
            self.departures.add_departure(each.topic, each, transcript)
        for each in game.fouls:
            self.fouls.add(each.topic, each, transcript)
        if len(self.games) < KEPT_GAMES:
            self.games.append(game)

    def wants_more(self) -> bool:
        is_stuck = (
            SEEDING in self.fouls.counts and self.played >= FEW_RUNS
        ) or self.seeding.is_frozen
        if (is_stuck and not self.is_thorough) or NEVER_OVER in self.fouls:
            return False
        return self.player.retyped < _MOST_RETYPED and super().wants_more()

    def has_seen_enough(self) -> bool:
        if self.seeding.is_stuck or self.dice.finding():
            return True
        is_sure = self.dice.has_seen_every_opening() and not self.dice.is_doubtful()
        has_failed = bool(self.fouls) and not self.is_thorough
        return (is_sure or has_failed) and all(audit.has_seen_enough() for audit in self.audits)

    # The verdict

    def conclude(self) -> None:
        # The few games that can be read may be alike, where the rest are not.
        is_few = self.mostly_fails_to_run and self.seeding.runs < self.played / 2
        has_own_audit = any(audit.judges_seeding for audit in self.audits)
        if not (has_own_audit or (is_few and self.seeding.is_frozen)):
            self.seeding.conclude(self.fouls, self.judged)
        self.unfairness = None if SEEDING in self.fouls.counts else self.dice.finding()
        if self.unfairness and self.seeding.saw_reseeding:
            self.unfairness = None
            self.fouls.add(SEEDING, RESEEDING.finding())
        elif self.unfairness and self._has_lost_draws:
            self.unfairness = None
            self.judged.discard(DICE)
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
                foul = Foul(RUNS, NO_CHANCE, runs=self.played)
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
