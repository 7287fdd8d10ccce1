"""roll_dice(): called directly, and as the game uses it."""

from collections.abc import Sequence

from labs.checking.diagnosis.endings import MISSING_FUNCTION
from labs.checking.diagnosis.evidence import CallEvidence
from labs.checking.mistakes import ALL_BUT_A_POINT, Failed, Mistake, Skipped
from labs.checking.program import WATCHED_CALLS, Call, Function, Run
from labs.checking.reading.transcript import without_colour
from labs.checking.referee import Foul
from labs.checking.results import Finding, Line
from labs.checking.trial import Trial
from labs.course.events import Roll, YourRoll
from labs.steps.referees import dice
from labs.steps.referees.seeding import RESEEDING

USED = "used"
ROLL_DICE = Function(
    "roll_dice",
    return_type="int",
    job="It rolls two dice and returns their sum, and your game must get every roll from it.",
)

RETURNS_ANOTHER_ROLL = Mistake(
    "returns-another-roll",
    "roll_dice() prints one roll and returns another",
    "roll_dice() must return the sum of the very dice that it printed. "
    "Roll each die once, and keep it in a variable.",
    points_at="draws",
)
RETURNS_ONE_DIE = Mistake(
    "returns-one-die",
    "roll_dice() returns one die",
    "In {calls} calls, roll_dice() returned only the numbers 1 to 6, as one die would. "
    "It must roll two dice, and return their sum.",
    points_at="draws",
)
NOT_USED = Mistake(
    "roll-dice-not-used",
    "The game does not get its rolls from roll_dice()",
    "In this game, roll_dice() {what}. Every roll of the game must come from one call of "
    "roll_dice(), so that the dice are written in one place.",
    points_at="draws",
)

_CALLS = 2000
_CALLS_IF_DOUBTFUL = 12_000


def check_roll_dice(trial: Trial) -> None:
    calls, drifts = trial.calls(ROLL_DICE, [()] * _CALLS), False
    if calls.reseeds > 1:
        trial.fall_short(RESEEDING.finding(), ALL_BUT_A_POINT)
        calls, drifts = trial.calls(ROLL_DICE, [()] * _CALLS, drifts=True), True
    try:
        audit = _audit(trial, calls.results)
        if audit.is_doubtful() and not audit.finding():
            calls = trial.calls(ROLL_DICE, [()] * _CALLS_IF_DOUBTFUL, drifts=drifts)
            audit = _audit(trial, calls.results)
        if finding := audit.finding():
            raise Failed(finding)
    except Failed as failed:
        evidence = CallEvidence(trial.named(ROLL_DICE), trial.plan_for_calls(), [()], [])
        raise Failed(failed.finding._replace(evidence=evidence)) from None


def check_use(trial: Trial) -> None:
    if MISSING_FUNCTION.name in trial.charged:
        raise Skipped
    trial.require(dice.DICE, USED)


def require_use(run: Run, rolls: Sequence[Roll]) -> None:
    if run.calls is None or run.ending:
        return
    rolls = rolls[:WATCHED_CALLS]
    if run.calls < len(rolls):
        times = {0: "never called", 1: "called once"}.get(run.calls, f"called {run.calls} times")
        raise Foul(USED, NOT_USED, what=f"was {times}")
    returned = iter(run.returned or ())
    if run.returned is not None and not all(roll.total in returned for roll in rolls):
        values = ", ".join(repr(value)[:20] for value in run.returned[:12])
        raise Foul(USED, NOT_USED, what=f"returned {values}")


def _audit(trial: Trial, calls: Sequence[Call]) -> dice.DiceAudit:
    for call in calls:
        if type(call.value) is not int:
            from labs.checking.answers import require_kind

            require_kind(trial.named(ROLL_DICE), (), call, like=7)
        elif call.value.bit_length() > 1000:  # too large for a float
            line = Line(f"{trial.named(ROLL_DICE).name}() returned a huge number")
            raise _failed(dice.BAD_FACE.finding(), line._replace(note="two dice cannot make this"))
    if {call.value for call in calls} == {*dice.FACES} and not any(c.output for c in calls):
        raise Failed(RETURNS_ONE_DIE.finding(calls=len(calls)))
    known = {call: _roll_of(trial, call) for call in dict.fromkeys(calls)}  # few are different
    audit = dice.DiceAudit()
    audit.add([known[call] for call in calls])
    return audit


def _roll_of(trial: Trial, call: Call) -> Roll:
    """The roll that a call made, with its dice if it printed them."""
    roll = Roll(float(call.value))  # type: ignore[arg-type]
    shown = Line(f"{trial.named(ROLL_DICE).name}() returned {call.value!r}")
    for line in without_colour(call.output).splitlines():
        for printed in trial.referee.read_line(line):
            is_a_remark = isinstance(printed, YourRoll) and not printed.dice
            if isinstance(printed, Roll) and not roll.dice and not is_a_remark:
                if problem := dice.impossible(printed):
                    raise _failed(problem[0].finding(), Line(line[:160], problem[1]))
                if printed.total != roll.total:
                    raise _failed(
                        RETURNS_ANOTHER_ROLL.finding(), Line(line[:160], "printed"), shown
                    )
                roll = printed
    if dice.impossible(roll):
        raise _failed(dice.BAD_FACE.finding(), shown._replace(note="two dice cannot make this"))
    return roll


def _failed(finding: Finding, *excerpt: Line) -> Failed:
    return Failed(finding._replace(excerpt=excerpt))
