"""Waiting for a six."""

from labs.authoring import (
    RUNS,
    SEEDING,
    Foul,
    Function,
    Mistake,
    Referee,
    SeedingAudit,
    Step,
    Tally,
    Transcript,
    Trial,
    expect,
)

PRIZE = Function("prize", ("rolls",), ("int",), "int")  # the types are for C++

NO_DIE = Mistake("no-die", "No roll is printed", "Print each roll like this: Die shows 4")
BAD_STOP = Mistake("bad-stop", "The game stops wrongly", "Stop at the first six.", symptom=True)
BAD_FACE = Mistake("bad-face", "No die has this face", "A die shows 1 to 6, never {face}.")
LOADED = Mistake("loaded-die", "The die is not fair", "Check which faces your die can show.")
FLAT_PRIZE = Mistake("flat-prize", "The prize never changes", "It falls by $1 with each roll.")


class SixReferee(Referee):
    least, most = 400, 4000  # runs; between the two, has_seen_enough() decides

    def __init__(self) -> None:
        super().__init__()
        self.faces = Tally(dict.fromkeys(range(1, 7), 1))  # each outcome's weight
        self.seeding = SeedingAudit()

    def judge(self, game: Transcript) -> None:
        # Read any number: a pattern for 1 to 6 would overlook a die that also shows 7.
        rolls = [(line, int(found[1])) for line, found in game.matches(r"die\W*shows\W*?(-?\d+)")]
        if not rolls:
            marks = {} if game.is_blank else {0: "no roll from here on"}
            raise Foul(RUNS, NO_DIE, marks, unfinished=True)
        is_fresh = self.seeding.is_fresh(game, tuple(face for _, face in rolls))
        self.judged |= {"stop", "die"}
        for line, face in rolls:
            if face not in self.faces.counts:
                raise Foul("die", BAD_FACE, {line: "this is no face"}, face=face)
            if is_fresh:
                self.faces.counts[face] += 1
        for line, face in rolls[:-1]:
            if face == 6:
                raise Foul("stop", BAD_STOP, {line: "the game ends here"})
        if rolls[-1][1] != 6:
            raise Foul("stop", BAD_STOP, {rolls[-1][0]: "this is no six"}, unfinished=True)

    def has_seen_enough(self) -> bool:
        return not self.faces.is_doubtful() or self.faces.is_unfair()

    def conclude(self) -> None:
        self.seeding.conclude(self.fouls, self.judged)
        if self.faces.is_unfair():
            self.fouls.add("die", LOADED.finding(excerpt=self.faces.chart({})))


step = Step(__name__, "Waiting for a six", referee=SixReferee, functions=[PRIZE])


@step.check(points=4)
def prize(trial: Trial) -> None:
    """prize() is $7 less the number of rolls, and never below $0."""
    cases = [(rolls,) for rolls in range(1, 30)]
    rivals = {FLAT_PRIZE: lambda got, rolls: got == 6}
    expect(trial, PRIZE, cases, lambda rolls: max(7 - rolls, 0), rivals)


@step.check(points=3)
def fair_die(trial: Trial) -> None:
    """Each run rolls a fair die afresh."""
    trial.require(RUNS)
    trial.require(SEEDING)
    trial.require("die")


@step.check(points=3, needs=[fair_die])
def stops(trial: Trial) -> None:
    """The game stops at the first six."""
    trial.require("stop")
