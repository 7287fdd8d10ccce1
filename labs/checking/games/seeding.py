"""Seeding: once, and so that each run is a new game."""

from collections.abc import Hashable

from labs.checking.games.fouls import Foul, Fouls
from labs.checking.games.transcript import Transcript
from labs.checking.mistakes import Mistake
from labs.checking.plans import SAME_HOUR

SEEDING = "seeding"

RESEEDING = Mistake(
    "reseeding",
    "The generator is seeded again and again",
    "Your program seeds the generator again, after it has used it. Seeding starts the numbers "
    "again from the beginning, so the same ones can come back. Seed only once, when the program "
    "starts.",
    brief="Seed only once, as the program starts.",
    points_at="seeds",
)
NEVER_SEEDED = Mistake(
    "never-seeded",
    "Every run is the same, and nothing seeds the generator",
    "Your program got the same random numbers in each of {runs} runs, {runs_differ_by}. A "
    "generator that is never seeded starts from the same place every time. Seed it {how_to_seed}, "
    "once, before the first random number.",
    brief="Seed the generator {how_to_seed}.",
    points_at="seeds",
)
FIXED_SEED = Mistake(
    "fixed-seed",
    "Every run is the same, although the program seeds",
    "Your program got the same random numbers in each of {runs} runs, {runs_differ_by}. So its "
    "seeding has no effect. Seed {how_to_seed}, before the first random number.",
    advice="The seed must differ from run to run, and must go to the generator that you draw from.",
    brief="Seed the generator {how_to_seed}.",
    points_at="seeds",
)
LATE_SEEDING = Mistake(
    "late-seeding",
    "The generator is seeded too late",
    "Every run began just like this one, and only later did they differ. The first numbers are "
    "drawn before the generator is seeded. Seed it first.",
    brief="Seed before the first random number.",
    points_at="seeds",
)
SLOW_SEED = Mistake(
    "slow-seed",
    "The seed changes too seldom",
    "The checker ran your program several times within one hour, and every run was the "
    "same. Seed from the whole reading of the clock, down to the second.",
    points_at="seeds",
)
SEED_IGNORED = Mistake(
    "seed-ignored",
    "Different seeds give the same rolls",
    "The seeds {first} and {second} gave the same rolls. The whole number that is typed must "
    "reach the generator that rolls the dice, before the first roll.",
    symptom=True,
    points_at="seeds",
)
ASKS_FOR_SEED = Mistake(
    "asks-for-a-seed",
    "The program still asks for a seed",
    "In this step, a program asks for no seed. It seeds itself from the clock, once.",
    brief="Ask for no seed: seed from the clock.",
    points_at="words",
)
NO_CHANCE = Mistake(
    "no-chance",
    "Nothing is left to chance",
    "The checker started the generator from {runs} different places, and that made no difference "
    "to your program. What is left to chance must come from the random number generator.",
    points_at="draws",
)
STUCK_STARTS = NEVER_SEEDED, FIXED_SEED, LATE_SEEDING, SEED_IGNORED  # every run begins alike

_RUNS_ALIKE = 30  # a fair program repeats one sum this often less than once in 10^22


class SeedingAudit:
    def __init__(self) -> None:
        self.runs = self.repeats = 0
        self._reseeds: set[int] = set()
        self._longest: tuple[Hashable, ...] = ()
        self._runs_differ = False
        self._within_an_hour: list[Hashable] = []
        self._openings: set[Hashable] = set()
        self._seen: set[tuple[str, int]] = set()
        self._example: Transcript | None = None

    def is_fresh(self, game: Transcript, drawn: tuple[Hashable, ...]) -> bool:
        """Record what a run drew, and say whether they may count as evidence about chance.

        They may not if the checker made the generator repeat itself, nor if an earlier run had
        the same seed. That is common for a right program that seeds from the clock's seconds.
        """
        if game.run.plan.streak or not drawn:
            return False
        self.runs += 1
        self._reseeds.add(0 if game.run.plan.drifts else game.run.reseeds)
        self._example = self._example or game
        if not self._runs_differ:  # one run may only go on for longer than another
            shorter, self._longest = sorted((drawn, self._longest), key=len)
            self._runs_differ = shorter != self._longest[: len(shorter)]
        self._openings.add(drawn[0])
        if game.run.plan.seed in SAME_HOUR:
            self._within_an_hour.append(drawn)
        key = game.run.start, hash((game.run.plan.shift, drawn))
        is_repeat = bool(game.run.start) and key in self._seen
        self._seen.add(key)
        self.repeats += is_repeat
        return not is_repeat

    @property
    def saw_reseeding(self) -> bool:
        return any(self._reseeds)

    @property
    def is_frozen(self) -> bool:
        """Whether every run has begun alike."""
        return self.runs >= _RUNS_ALIKE and len(self._openings) == 1

    @property
    def never_varies(self) -> bool:
        return self.is_frozen and not self._runs_differ

    @property
    def is_stuck(self) -> bool:
        """Whether more runs would show little that is new."""
        return self.is_frozen or self.repeats > 0.8 * self.runs

    def conclude(self, fouls: Fouls, judged: set[str]) -> None:
        if self._example and self._example.run.plan.is_moved:
            return  # the checker did the seeding
        if self.runs < _RUNS_ALIKE or self._example is None:
            if len(self._openings) > 1:
                judged.add(SEEDING)
            return
        judged.add(SEEDING)
        if len(self._longest) > 5 and len(set(self._longest)) == 1 and not self._runs_differ:
            return  # even one run never varies, which no seeding would mend
        if len(self._openings) == 1:
            mistake = FIXED_SEED if self._example.run.start else NEVER_SEEDED
            if self._runs_differ and self._example.run.start:
                mistake = LATE_SEEDING
            fouls.add(SEEDING, Foul(SEEDING, mistake, runs=self.runs), self._example)
        elif len(self._reseeds) > 1:  # it depends on the game, so it happens in the midst of one
            fouls.add(SEEDING, RESEEDING.finding())
        elif len(self._within_an_hour) > 15 and len(set(self._within_an_hour)) == 1:
            fouls.add(SEEDING, Foul(SEEDING, SLOW_SEED), self._example)
