"""Five rolls, from a seed that is typed in, or from the clock."""

from collections.abc import Hashable

from labs.authoring import (
    FIXED_SEED,
    NEVER_SEEDED,
    SAME_HOUR,
    SEED_IGNORED,
    SEEDING,
    SLOW_SEED,
    Foul,
    Game,
    Mistake,
    Plan,
    ScriptReferee,
    Setting,
    playing,
)
from labs.steps.shared.five_rolls import FiveRolls, roll_five_times
from labs.steps.shared.seeds import (
    SeedsRepeat,
    ask_for_seed,
    forbid_seed_question,
    side_by_side,
    typed_seed,
)

REPEATS = "repeats"
DIFFERS = "differs"
CLOCK = "clock"

ZERO_NOT_CLOCK = Mistake(
    "zero-is-not-the-clock",
    "The answer 0 does not use the clock",
    "The answer 0 gave these same rolls in {runs} runs, at different times of day. "
    "0 is not a seed like the others: it means that the seed comes from the clock.",
    symptom=True,
    points_at="seeds",
)

_FIRST_SEEDS = (7, 7, 0, 42, 42, 0, 1, 1, 0, 2, 2, 0, 3, 3, 0, 10, 10, 0, 100, 100)
_CLOCK_RUNS = 20
_CHANCE_TWINS = 12  # two seeds may roll alike by luck, but not this many pairs of them


def play(game: Game) -> None:
    if game.course.rules.seeding == "clock":
        forbid_seed_question(game)
    else:
        ask_for_seed(game)
    roll_five_times(game)
    if game.read[1:] and (game.run.start or not game.run.plan.is_moved):
        game.judged.add(SEEDING)


def plan(own: Plan, setting: Setting) -> Plan:
    """Most games type their own seed. One in 16 types 0, and one in 16 repeats another's."""
    if setting.course.rules.seeding == "clock":
        return own
    typed = abs(own.seed)
    if own.seed in SAME_HOUR:
        typed = _FIRST_SEEDS[SAME_HOUR.index(own.seed)]
    elif typed > 1000:
        typed = (0, 12_345 * (own.luck // 16 % 16 + 1), typed)[min(own.luck % 16, 2)]
    return own._replace(answers=(str(typed or int("clock_seed" not in setting.checks)),))


class Seeds(SeedsRepeat):
    topic, judges_seeding = REPEATS, True

    def __init__(self, referee: ScriptReferee) -> None:
        super().__init__(referee)
        self.by_rolls: dict[Hashable, Game] = {}
        self.twins: dict[str, tuple[Game, Game]] = {}
        self.clock_games: list[Game] = []
        # Among more seeds than this, fair dice would often roll alike.
        self.most_compared = 1000 if self.course.phrases.shows_dice else 200

    def add(self, game: Game) -> None:
        super().add(game)
        if game.run.ending or game.run.plan.is_moved or not game.drawn:
            return
        typed = typed_seed(game) or "0"
        if typed == "0":
            self.clock_games += [game] * (len(self.clock_games) < 100)
        elif len(self.by_rolls) < self.most_compared and len(game.drawn) == 5:
            first = self.by_rolls.setdefault(tuple(game.drawn), game)
            if first.answers != game.answers and len(self.twins) <= _CHANCE_TWINS:
                self.twins[typed] = first, game

    def has_seen_enough(self) -> bool:
        is_due = "clock_seed" in self.referee.setting.checks and not self.fouls
        return not is_due or len(self.clock_games) > _CLOCK_RUNS

    def conclude(self) -> None:
        if len(self.first) > 2 * _CHANCE_TWINS:
            self.judged.add(DIFFERS)
        # If each run is one roll five times, seeds must often agree, and the dice are to be mended.
        is_one_roll = len(self.by_rolls) > 1 and all(
            len({*e.drawn}) == 1 for e in self.by_rolls.values()
        )
        if len(self.twins) > _CHANCE_TWINS and not is_one_roll:
            self.referee.unfairness = None  # too few runs differ to tell
            one, other = next(iter(self.twins.values()))
            excerpt = side_by_side(one.transcript, other.transcript)
            first, second = one.answers[0], other.answers[0]
            self.fouls.add(
                DIFFERS, SEED_IGNORED.finding(excerpt=excerpt, first=first, second=second)
            )
        if len(self.clock_games) > _CLOCK_RUNS:
            self.judged.add(CLOCK)
            self._judge_the_clock()

    def credit(self, topic: str) -> float | None:
        return 0 if topic in (DIFFERS, CLOCK) else None

    def _judge_the_clock(self) -> None:
        game, rolls = self.clock_games[0], [tuple(each.drawn) for each in self.clock_games]
        if len(set(rolls)) == 1:
            mistake = FIXED_SEED if game.run.start else NEVER_SEEDED
            foul = Foul(CLOCK, ZERO_NOT_CLOCK if typed_seed(game) else mistake, runs=len(rolls))
            self.fouls.add(CLOCK, foul, game.transcript)
        elif len(set(rolls[:6])) == 1:  # those were played within an hour
            self.fouls.add(CLOCK, SLOW_SEED.finding())


referee = playing(play, plan=plan, runs=(640, 3000), audits=[FiveRolls, Seeds])
