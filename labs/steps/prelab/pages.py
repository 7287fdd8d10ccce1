"""The pre-lab's handout, in one course's words."""

from pathlib import Path

from labs.casino.craps import CrapsRules
from labs.checking.wording import filled
from labs.course.course import STOCK, Course, has_prelab, time_text
from labs.course.rules import listed
from labs.steps.shared.blanks import code, table_rows
from labs.steps.shared.craps_games import adapted, winner_of

_DICE_STEPS = ("step1", "step2", "step3", "step4")
_GAMES = ((11,), (3,), (6, 11, 4, 6), (9, 5, 7), (4, 12))  # by the stock rules


def handout(course: Course) -> str:
    covered = covered_steps(course)
    names = [name.replace("step", "step ") for name in covered]
    blanks = {
        **course.wording().blanks,
        **{f"covers.{name}": name in covered for name in _DICE_STEPS},
        "covered": "each of steps 1 to 4" if covered == [*_DICE_STEPS] else listed(names, "and"),
        "later_step": covered[0] not in _DICE_STEPS,
        "handouts": listed((code(f"labs show {name}") for name in covered), "and"),
        "zero_is_the_clock": "step2" in covered
        and course.rules.seeding == "mixed"
        and course.step("step2").has_check("clock_seed"),
        "tested": names[-1],
        "test_games": _test_games(course, covered[-1]),
        "is_marked": has_prelab(course),
        "marking": _marking(course),
    }
    return filled(Path(__file__).with_name("handout.md").read_text(encoding="utf-8"), blanks)


def covered_steps(course: Course) -> list[str]:
    """Those of steps 1 to 4 that are assigned, or else the course's first."""
    assigned = course.assigned()
    return [name for name in assigned if name in _DICE_STEPS] or assigned[:1]


def _marking(course: Course) -> str:
    if not has_prelab(course):
        return "It earns no points in this course, but it will save you time."
    usual = course.due.prelab
    times = [
        f"{time_text(due.prelab)} for section {code(name)}"
        for name, due in course.sections.items()
        if due.prelab and due.prelab != usual
    ]
    if usual:
        times.append(time_text(usual) + " for everyone else" * bool(times))
    if times:
        when = f"It is due on {listed(times, 'and')}"
    else:
        when = "It has a due time of its own" if course == STOCK else "It is due with the steps"
    return f"Your instructor marks it. {when}, and **a late pre-lab earns 0**."


def _test_games(course: Course, step: str) -> str:
    if step == "step3":
        rules = course.rules.plain_game
        games = [adapted(game[:1], rules) for game in _GAMES[:2]]
        games += [[*rules.setpoints[:2], *rules.setpoints[:1], rules.first_wins[0]]]
        games += [[rules.setpoints[-1], rules.first_losses[-1]]]
    elif step in ("step4", "step5"):
        rules = course.rules.point_game
        games = [*(adapted(game, rules) for game in _GAMES), *_spared(rules)]
    else:
        return ""
    rows = ((", ".join(map(str, game)), winner_of(game, rules)) for game in games)
    return table_rows(dict.fromkeys(rows))


def _spared(rules: CrapsRules) -> list[list[int]]:
    """A game with a sum that loses only on the first roll, if there is such a sum."""
    harmless = [total for total in rules.first_losses if total not in rules.later_losses]
    return [[rules.setpoints[0], total, rules.setpoints[0]] for total in harmless[-1:]]
