"""The referee has a program play until every rule has been seen, and keeps the fouls."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice

from labs.checking.games.fouls import RUNS, Example, Foul, Fouls
from labs.checking.games.phrases import QUESTION
from labs.checking.games.transcript import Transcript
from labs.checking.mistakes import Finding
from labs.checking.plans import SAME_HOUR, Plan, game_seeds
from labs.checking.program import Call, Function, Program, Run
from labs.checking.setting import Setting

KEPT_GAMES = 700
FEW_RUNS = 40
_BATCH, _LARGEST_BATCH = 100, 500
_STOPPED_RUNS = 4  # before play is called off
_RARE = 0.1  # of the runs


class Runner:
    """Runs a program. A run that one referee has seen is not made again for the next."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._runs: dict[Plan, Run] = {}

    def play(self, plans: Sequence[Plan], watch: Function | None) -> Iterator[Run]:
        known = [self._runs.get(plan) for plan in plans]
        new = self.program.play([p for p, run in zip(plans, known, strict=True) if not run], watch)
        for run in known:
            played = run or next(new)
            if len(self._runs) < KEPT_GAMES:
                self._runs[played.plan] = played
            yield played


class Referee:
    """Watches one program. `playing` makes one from a script; a subclass has rules of its own."""

    least = FEW_RUNS  # runs
    most = FEW_RUNS
    watched: Function | None = None  # a function that the program must use

    # These are set before play begins.
    setting: Setting
    function_calls: Mapping[str, Mapping[str, Call]] = {}  # see `Trial`
    is_thorough = False  # a foul may be on a topic that does not count, so it ends nothing

    def __init__(self) -> None:
        self.fouls = Fouls()
        self.departures = Fouls()  # from the handout's wording, past which the game is judged
        self.judged = {RUNS}  # a topic that never came up earns no points
        self.played = 0
        self.first_games: list[Transcript] = []
        self.game_asked_for: Transcript | None = None
        self._stopped = 0
        self._last_stopped: Transcript | None = None

    # What a subclass may change

    def plan(self, seed: int) -> Plan:
        """What the program sees in the game with this seed. It may depend on nothing else."""
        return Plan.of(seed)

    def judge(self, game: Transcript) -> None:
        """Raise a `Foul` at the first event that breaks a rule."""

    def has_seen_enough(self) -> bool:
        """Whether every rule has come up. Asked after `least` runs, until `most`."""
        return True

    def conclude(self) -> None:
        """Add to `fouls` what only many games can show, such as a bias."""

    # The verdict

    def example(self, topic: str) -> Example | None:
        """The foul to show on this topic. On `RUNS`, a departure may be what caused the rest."""
        foul, departure = self.fouls.commonest(topic), self.departures.first(topic)
        return (departure or foul) if topic == RUNS else (foul or departure)

    def credit(self, topic: str) -> float:
        """The share of its points that a topic keeps, when there is an example on it."""
        if not (fouls := self.fouls.total(topic)):
            return 1
        return 0.5 if topic == RUNS and fouls < _RARE * self.played else 0

    def topics(self) -> list[str]:
        """Those on which there was a foul."""
        return [*self.fouls.counts, *self.departures.counts]

    def all_departures(self) -> list[Finding]:
        return [each.finding for each in self.departures.examples()]

    def blame_stopped_run(self) -> bool:
        """If play was called off too soon for any check to fail, make the stop itself the foul."""
        game = self._last_stopped
        if not (game and game.run.ending and self.is_called_off) or RUNS in self.fouls.counts:
            return False
        self.fouls.add(RUNS, game.run.ending.finding, game)
        return True

    @property
    def faulty_share(self) -> float:
        return sum(game.is_faulty for game in self.first_games) / max(len(self.first_games), 1)

    @property
    def has_seen_a_pause(self) -> bool:
        """Before something that matters, in a right game in which nothing is to be asked."""
        games = (each for each in self.first_games[:FEW_RUNS] if each.run.plan.answers is None)
        return any(
            each.line > min(game.prompts) and each.phrase is not QUESTION and not each.firmness
            for game in games
            if game.prompts and not game.is_faulty
            for each in game.events
        )

    def afresh(self) -> "Referee":
        """One to judge more games with, leaving this one's verdict as it is."""
        from copy import copy

        new = copy(self)
        new.fouls, new.departures, new.judged = Fouls(), Fouls(), set()
        return new

    # Playing

    def watch(self, runner: Runner, check_seed: int, asked_for: int | None = None) -> None:
        """The game with the seed `asked_for` is played too, and is shown if it has a foul."""
        seeds = self.seeds(check_seed)
        while not self.is_called_off and self.wants_more():
            self.see_all(runner, list(islice(seeds, self.batch_size())))
        if asked_for is not None:
            self.game_asked_for = self.see_all(runner, [asked_for], is_asked_for=True)
        self.conclude()

    def seeds(self, check_seed: int) -> Iterator[int]:
        return chain(SAME_HOUR, game_seeds(check_seed))

    def batch_size(self) -> int:
        return min(max(self.least - self.played, _BATCH), _LARGEST_BATCH, self.most - self.played)

    def see_all(
        self, runner: Runner, seeds: Sequence[int], *, is_asked_for: bool = False
    ) -> Transcript:
        """Returns the last game."""
        watched = self.watched if is_asked_for or self.played < FEW_RUNS else None
        for game, foul in self.judged_games(runner, seeds, watched, is_asked_for):
            self.record(game, foul)
            if self.is_called_off:
                break
        return game

    def judged_games(
        self, runner: Runner, seeds: Sequence[int], watched: Function | None, is_asked_for: bool
    ) -> Iterator[tuple[Transcript, Foul | None]]:
        for run in runner.play([self.plan(seed) for seed in seeds], watched):
            game, foul = Transcript(run, self.setting.reader), None
            game.is_asked_for = is_asked_for
            try:
                self.judge(game)
            except Foul as raised:
                foul = raised.with_traceback(None)
            yield game, foul

    def record(self, game: Transcript, foul: Foul | None) -> None:
        self.played += 1
        if self.played <= KEPT_GAMES:
            self.first_games.append(game)
        ending = game.run.ending
        if foul and (foul.went_on or not (ending and foul.unfinished)):
            self.fouls.add(foul.topic, foul, game)
        elif ending:
            self.fouls.add(RUNS, ending.finding, game)
        if ending:  # a run that has to be stopped is slow, so nobody is made to wait for many
            self._last_stopped = game
            is_endless = ending.kind == "asked" and game.run.plan.answers is None
            if ending.kind in ("time", "memory"):
                self._stopped = _STOPPED_RUNS
            elif ending.kind in ("output", "killed") or is_endless:
                self._stopped += 1

    @property
    def is_called_off(self) -> bool:
        """Too many runs have had to be stopped, or not one has worked."""
        has_never_worked = self.played == FEW_RUNS and self.fouls.total(RUNS) >= FEW_RUNS
        return has_never_worked or self._stopped >= _STOPPED_RUNS

    @property
    def mostly_fails_to_run(self) -> bool:
        return self.played >= FEW_RUNS and self.fouls.total(RUNS) > self.played / 2

    def wants_more(self) -> bool:
        if self.mostly_fails_to_run and not self.is_thorough:
            return False
        if self.played < self.least:
            return True
        # A program that has failed is watched a while longer, for the sake of its other topics.
        most = self.most if self.is_thorough or not self.fouls else min(self.most, 2 * self.least)
        return self.played < most and not self.has_seen_enough()
