"""Uses what the authors' guide names in its table and in "A game that asks"."""

from labs.authoring import (
    RUNS,
    Failed,
    Foul,
    Function,
    Mistake,
    Plan,
    Question,
    Referee,
    Roll,
    Step,
    Transcript,
    Trial,
)

DOUBLED = Function("doubled", ("face",), ("int",), "int")

NOT_DOUBLED = Mistake("face-not-doubled", "The face is not doubled", "It should give {total}.")
NOT_CALLED = Mistake("doubled-not-called", "doubled() is not used", "Call it for the total.")


class DoubleReferee(Referee):
    watched = DOUBLED

    def plan(self, seed: int) -> Plan:
        plan = super().plan(seed)
        return plan._replace(answers=(str(plan.luck % 6 + 1),))

    def judge(self, game: Transcript) -> None:
        beats = game.beats(Roll, Question)
        if len(beats) != 2:
            raise Foul(RUNS, NOT_DOUBLED, {}, unfinished=True, total="one roll")
        question, roll = beats
        self.judged.add("total")
        total = 2 * int(question.event.answer)
        if roll.event.total != total:
            raise Foul("total", NOT_DOUBLED, {roll.line: "here"}, total=total)
        if game.run.calls is not None and not game.run.calls:
            raise Foul("used", NOT_CALLED)


step = Step(__name__, "Doubles", referee=DoubleReferee, functions=[DOUBLED])


@step.check(points=4)
def doubles(trial: Trial) -> None:
    """doubled() doubles a face."""
    calls = [*trial.call(DOUBLED, [(3,)]), *trial.evaluate(["doubled(3)"])]
    if [call.value for call in calls] != [6, 6]:
        raise Failed(NOT_DOUBLED.finding(total=6))


@step.check(points=6, explained_by=[doubles])
def rolls(trial: Trial) -> None:
    """The roll is twice the face that was typed."""
    trial.require(RUNS)
    trial.require("total")
    trial.forbid("used")
