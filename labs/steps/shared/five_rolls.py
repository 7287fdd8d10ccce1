"""Steps 1 and 2: five rolls of two dice."""

from labs.authoring import BAD_FACE, DICE, RUNS, SAME_ROLL, STUCK_DICE, Audit, Foul, Game, Mistake
from labs.steps.shared.dice import read_roll, require_a_roll

FIVE = "five"
POSSIBLE = "possible"

NOT_FIVE = Mistake(
    "not-five-rolls",
    "There are not five rolls",
    "Your program printed {rolls}, and this step asks for exactly five.",
    advice="Count how many times the line that prints a roll is run.",
    symptom=True,
    points_at="tests",
)
SUM_ONLY = Mistake(
    "dice-not-shown",
    "A roll shows only its sum",
    "In this step each roll shows both dice as well as their sum:\n\n{roll}",
    brief="Print each roll as `{roll}`.",
    points_at="words",
)


def roll_five_times(game: Game) -> None:
    require_a_roll(game)
    rolls = game.mentions(game.words.roll)
    bare = [each.line for each in rolls if not each.value.dice]
    if bare and game.course.phrases.shows_dice:
        game.departures.append(Foul(RUNS, SUM_ONLY, {bare[0]: "which two dice?"}))
    else:
        game.judged.add(POSSIBLE)
    try:
        for _ in rolls[:5]:
            read_roll(game, POSSIBLE)
    finally:  # they are counted even if one is impossible
        if not game.run.ending:
            game.judged.add(FIVE)
        if len(rolls) != 5 and not game.run.ending:
            marks = {rolls[5].line: "a sixth roll"} if len(rolls) > 5 else {}
            count = f"{len(rolls)} rolls" if len(rolls) > 1 else "one roll"
            game.flag(Foul(FIVE, NOT_FIVE, marks, rolls=count))
    game.hears(game.words.roll)


class FiveRolls(Audit):
    def conclude(self) -> None:
        referee = self.referee
        is_stuck = referee.unfairness and referee.unfairness.mistake == STUCK_DICE.name
        if referee.unfairness and is_stuck and POSSIBLE not in self.fouls.counts:
            self.fouls.add(POSSIBLE, referee.unfairness)
            self.judged.discard(DICE)
            referee.unfairness = None
        elif POSSIBLE in self.fouls.counts and (
            BAD_FACE in self.fouls or is_stuck or not referee.unfairness
        ):
            referee.unfairness = None  # too few rolls were possible, or only the lucky ones
            self.judged.discard(DICE)
        elif referee.unfairness and referee.unfairness.mistake == SAME_ROLL.name:
            self.fouls.add(DICE, Foul(DICE, SAME_ROLL), referee.first_games[0])  # any run shows it
            referee.unfairness = None
        elif POSSIBLE not in self.judged and DICE in self.judged and not referee.unfairness:
            # The sums are those of two fair dice, so the way they are printed is all that is amiss.
            for sums_only in referee.departures.examples(SUM_ONLY):
                referee.departures.add_departure(POSSIBLE, sums_only.finding, sums_only.game)

    def credit(self, topic: str) -> float | None:
        """A die is in range, and the two add up: a program that has one of those keeps most."""
        return 2 / 3 if topic == POSSIBLE and len(self.fouls.counts.get(topic, ())) == 1 else None
