"""Steps 3 and 4: roll_dice(), called directly, and one game of craps that uses it."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from labs.authoring import (
    BAD_FACE,
    DICE,
    RESEEDING,
    Call,
    DiceAudit,
    Failed,
    Foul,
    Function,
    Game,
    HouseRules,
    Line,
    Mistake,
    Roll,
    ScriptReferee,
    Skipped,
    Trial,
    playing,
)
from labs.casino.craps import CrapsRules
from labs.steps.shared.craps import play_craps, with_streaks
from labs.steps.shared.craps_audit import HIDES_ROLLS, CrapsAudit
from labs.steps.shared.dice import FACES, is_possible, require_a_roll, why_impossible
from labs.steps.shared.seeds import SeedsRepeat, begin, typing_a_seed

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
ROLLS_SEVERAL_TIMES = Mistake(
    "several-rolls-in-one-call",
    "roll_dice() rolls more than once",
    "One call of roll_dice() printed {rolls} rolls. Each call must roll the two dice just once.",
    advice="It needs no loop.",
    points_at="stopping",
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

_CALLS, _CALLS_BLAMED = 2000, 30
_CALLS_IF_DOUBTFUL = 12_000
_MOST_WATCHED = 1000  # calls that are recorded in one run


def play(game: Game) -> None:
    begin(game)
    require_a_roll(game)
    game.judged.add(USED)
    try:
        play_craps(game, game.rules)
    finally:  # last, or a game that has been followed far would seem to have gone wrong at once
        if game.run.calls is not None and not game.run.ending and "uses_roll_dice" in game.checks:
            _require_use(game, game.run.calls)


def one_game(rules: Callable[[HouseRules], CrapsRules]) -> Callable[[], ScriptReferee]:
    return playing(
        play,
        plan=typing_a_seed(with_streaks),
        runs=(440, 440),  # the audit works out the most
        watched=ROLL_DICE,
        audits=[SeedsRepeat, CrapsAudit],
        rules=lambda referee: [rules(referee.setting.course.rules)],
    )


def check_roll_dice(trial: Trial) -> None:
    calls, drifts = trial.calls(ROLL_DICE, [()] * _CALLS), False
    if calls.reseeds > 1:
        trial.deduct(RESEEDING.finding())
        calls, drifts = trial.calls(ROLL_DICE, [()] * _CALLS, drifts=True), True
    audit = _audit(trial, calls.results)
    if audit.is_doubtful() and not audit.finding():
        audit = _audit(
            trial, trial.calls(ROLL_DICE, [()] * _CALLS_IF_DOUBTFUL, drifts=drifts).results
        )
    if finding := audit.finding():
        raise Failed(finding)


def check_use(trial: Trial) -> None:
    if "missing-function" in trial.charged:
        raise Skipped
    trial.require(DICE, USED)


def _require_use(game: Game, calls: int) -> None:
    rolls, values = game.mentions(game.words.roll), game.run.returned
    totals, returned = [each.value.total for each in rolls[:_MOST_WATCHED]], iter(values or ())
    if calls < len(totals):
        times = {0: "never called", 1: "called once"}.get(calls, f"called {calls} times")
        game.flag(Foul(USED, NOT_USED, what=f"was {times}"))
    elif values is not None and not all(total in returned for total in totals):
        shown = ", ".join(repr(value)[:20] for value in values[:12])
        game.flag(Foul(USED, NOT_USED, what=f"returned {shown}"))
    elif calls > len(rolls) and not (game.starts_again or game.context.allowed.learnt):
        game.facts.append(HIDES_ROLLS)


def _audit(trial: Trial, calls: list[Call]) -> DiceAudit:
    trial.blame(ROLL_DICE, [()] * _CALLS_BLAMED, is_right=partial(_is_one_roll, trial))
    for call in calls:
        if type(call.value) is not int:
            _require_a_number(trial, call)
    different = Counter(calls)  # there are few
    if {call.value for call in different} == {*FACES} and not any(c.output for c in different):
        raise Failed(RETURNS_ONE_DIE.finding(calls=len(calls)))
    throws = {call: _roll_of(trial, call).throw for call in different}
    audit = DiceAudit()
    audit.add([*map(throws.__getitem__, calls)])
    return audit


def _is_one_roll(trial: Trial, arguments: object, call: Call) -> bool:
    try:
        return type(call.value) is int and bool(_roll_of(trial, call))
    except Failed:
        return False


def _require_a_number(trial: Trial, call: Call) -> None:
    from labs.authoring import kind_of, wrong_kind

    if kind_of(call.value) != kind_of(7):
        function = trial.named(ROLL_DICE)
        raise wrong_kind(function, f"{function.name}()", call, kind_of(7))


def _roll_of(trial: Trial, call: Call) -> Roll:
    """The roll that a call made, with its dice if it printed them."""
    printed, name = trial.transcript(call), trial.named(ROLL_DICE).name
    is_huge = isinstance(call.value, int) and call.value.bit_length() > 100
    roll = Roll(0 if is_huge else float(call.value))  # type: ignore[arg-type]
    shown = Line(f"{name}() returned {'a huge number' if is_huge else repr(call.value)}")
    for line, _, its, _, form in printed.events:
        if isinstance(its, Roll) and not roll.dice and form != "you sum":  # that may be a remark
            text = printed.lines[line][:160]
            if not is_possible(its):
                mistake, note = why_impossible(its)
                raise Failed(mistake.finding(excerpt=(Line(text, note),), sides=6))
            rolls = [each.line for each in printed.events if isinstance(each.value, Roll)]
            if its.total != roll.total and rolls[2:]:
                excerpt = (*(Line(printed.lines[each][:160]) for each in rolls[:5]), shown)
                raise Failed(ROLLS_SEVERAL_TIMES.finding(excerpt=excerpt, rolls=len(rolls)))
            if its.total != roll.total:
                raise Failed(RETURNS_ANOTHER_ROLL.finding(excerpt=(Line(text, "printed"), shown)))
            roll = its
    if not is_possible(roll):
        excerpt = (shown._replace(note="two dice cannot make this"),)
        raise Failed(BAD_FACE.finding(excerpt=excerpt, sides=6))
    return roll
