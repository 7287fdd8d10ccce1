"""Playing a script's games. One whose answers depend on its output is run until all are known.

A run stops at the first question that has no answer. The script reads that far and chooses one,
and the game is run again. To save runs, the rest of an earlier game's answers are typed as a guess.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from labs.checking.games.allowances import NONE, Allowances
from labs.checking.games.game import Answers, Context, Game, NeedsAnswers, NewPhrase
from labs.checking.games.phrases import QUESTION, reader_of
from labs.checking.games.recaps import drop_echoes, drop_recaps
from labs.checking.games.referee import Runner
from labs.checking.games.transcript import Transcript
from labs.checking.plans import Plan, scramble
from labs.checking.program import Function, Run
from labs.checking.setting import Setting

_SLOW = "time", "memory", "output", "killed"
_MOST_GUESSES, _MOST_REMEMBERED = 20_000, 1500


class Attempt(NamedTuple):
    plan: Plan  # the script's own, before any allowance
    planned: Sequence[object]  # the answers that are known ahead
    typed: Answers | None
    unguessed: Answers | None = None  # the start of `typed`, if the rest is only a guess

    def without_guess(self) -> "Attempt":
        return (
            self if self.unguessed is None else self._replace(typed=self.unguessed, unguessed=None)
        )

    def under(self, allowed: Allowances) -> Plan:
        plan, _, typed, _ = self
        if allowed is not NONE:
            return allowed.applied_to(plan, typed)
        return plan if typed is plan.answers else plan._replace(answers=typed)


class Script(NamedTuple):
    play: Callable[[Game], object]
    answers: Sequence[Sequence[object]]
    plan: Callable[[Plan, Setting], Plan] | None
    right_games: dict[Hashable, Game]  # of any program, by all that the script can have gone by

    def first_attempt(self, seed: int, setting: Setting, guess: Answers | None = None) -> Attempt:
        plan = self.plan(Plan.of(seed), setting) if self.plan else Plan.of(seed)
        if choices := self.answers:
            planned = [each[scramble(plan.luck + n) % len(each)] for n, each in enumerate(choices)]
            return Attempt(plan, planned, tuple(map(str, planned)))
        return Attempt(plan, plan.answers or (), plan.answers or guess, () if guess else None)


class Player:
    may_guess = True

    def __init__(self, script: Script, context: Context, guesses: dict[Answers, Answers]) -> None:
        """`guesses` has, for the answers so far, all those of a game that began with them."""
        self.script, self.context, self.guesses = script, context, guesses
        self.retyped = 0  # answers, in all the runs that had to be made again
        self._update_reader()
        course, self._scope = context.setting.course, ""
        if context.allowed is NONE and not any(context.function_calls.values()):
            self._scope = repr(
                (course.rules, course.phrases, context.setting.checks, context.rules)
            )

    def play(self, runner: Runner, seeds: Sequence[int], watch: Function | None) -> Iterator[Game]:
        setting, allowed, guess = self.context.setting, self.context.allowed, self.guesses.get(())
        pending = [self.script.first_attempt(seed, setting, guess) for seed in seeds]
        while pending:
            attempts, pending = pending, []
            runs = runner.play([each.under(allowed) for each in attempts], watch)
            for done, (attempt, run) in enumerate(zip(attempts, runs, strict=True)):
                if attempt.unguessed is not None and run.ending and run.ending.kind in _SLOW:
                    # A guess may be an illegal move, which no program need survive.
                    self.guesses.clear()
                    self.guesses[()], self.may_guess = (), False
                    pending = [*map(Attempt.without_guess, [*pending, *attempts[done:]])]
                    break
                try:
                    yield self._remembered(run, attempt)
                except NeedsAnswers as needed:
                    known = needed.answers
                    typed = self.guesses.get(known, known) if needed.may_go_on else known
                    self.retyped += len(typed)
                    pending.append(
                        attempt._replace(typed=typed, unguessed=None if typed == known else known)
                    )

    def breaks(self, rules: Any, game: Game) -> bool:
        """Whether the game has a foul under these rules too. No answer may depend on them."""
        attempt = self.script.first_attempt(game.run.plan.seed, self.context.setting)
        again = self._followed(game.run, attempt, self.context._replace(rules=rules))
        return bool(again.foul or again.fouls)

    def _remembered(self, run: Run, attempt: Attempt) -> Game:
        """Many runs print the same, in one program and across a class. One is judged."""
        if run.ending or run.reseeds or run.calls is not None or self.guesses or not self._scope:
            return self._answered(run, attempt)
        known = self.script.right_games
        key = self._scope, self.reader, attempt.typed, not run.start, *run.pieces
        if (game := known.get(key)) is None:
            game = self._answered(run, attempt)
            if game.foul or game.fouls or game.departures or "rng" in vars(game):
                return game
            if len(known) >= _MOST_REMEMBERED:
                known.clear()
            known[key] = game
        return game.again_in(run)

    def _answered(self, run: Run, attempt: Attempt) -> Game:
        """Raises `NeedsAnswers` unless the run had just the answers that the script wants."""
        guesses = self.guesses
        try:
            game = self._followed(run, attempt, self.context)
        except NeedsAnswers:
            guesses.setdefault((), ())
            raise
        if not guesses or attempt.typed is None:
            return game
        answers = tuple(game.answers)
        if answers != attempt.typed:  # no game may depend on a guess, or it could not be replayed
            if any(each.phrase is QUESTION for each in game.events[game.position :]):
                raise NeedsAnswers(answers, may_go_on=False)
            plan = attempt._replace(typed=answers).under(self.context.allowed)
            game.run = game.transcript.run = game.run._replace(plan=plan)
        if len(guesses) < _MOST_GUESSES and game.is_finished and self.may_guess:
            guesses |= {answers[:count]: answers for count in range(len(answers))}
        return game

    def _followed(self, run: Run, attempt: Attempt, context: Context) -> Game:
        first = context.allowed.first_game_of(run) if context.allowed.ends_at else run
        while True:
            transcript = Transcript(first, self.reader)
            if context.allowed.echoes:
                drop_echoes(transcript)
            if context.allowed.recaps:
                drop_recaps(transcript, context.allowed.recaps)
            game = Game(transcript, context, attempt.planned, attempt.typed)
            game.starts_again = first is not run
            try:
                game.follow(self.script.play)
            except NewPhrase:
                self._update_reader()
            else:
                return game

    def _update_reader(self) -> None:
        allowed = self.context.allowed
        self.reader = reader_of((*self.context.phrases, *allowed.learnt), allowed.ignored)
