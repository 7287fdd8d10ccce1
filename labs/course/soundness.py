"""Refusing, with the reason, a course that could not be taught or fairly checked."""

import re
import sys
from itertools import combinations, permutations

from labs.checking.games.phrases import words_of
from labs.checking.program import camel_case
from labs.course import fields
from labs.course.course import PRELAB, STOCK, Course
from labs.course.phrases import BLANK, Phrases
from labs.course.rules import HouseRules, listed
from labs.course.words import Draw, Hand, Money, Roll, words_for
from labs.errors import InputError

# What each phrase's example must be read as, if it has a value.
_MEANINGS = {
    "won": Money("won", 15, False),
    "owed": Money("owed", 15, False),
    "hand": Hand(("10H", "AS")),
    "player_draws": Draw("player", "10H"),
    "dealer_draws": Draw("dealer", "10H"),
}
# What the handouts' sample runs print beside the phrases.
_FREE_TEXT = (
    "Enter a seed (0 for the clock): 8",
    "Your setpoint is 6",
    "Play again? (y/n)",
    "You broke even.",
    "You have 11. Hit or stand? (h/s)",
)
_NOT_STEP_NAMES = (PRELAB, "total", "status", "name", "section", "comment", "student_id")


def require_sound(course: Course) -> None:
    _check_rules(course.rules, has_setpoint=not {"step4", "step5"}.isdisjoint(course.assigned()))
    if course.phrases != STOCK.phrases:
        _check_phrases(course.phrases)
    _check_files(course)
    # A course that was only found may be a student's, so none of its code runs until it is needed.
    unloaded = course.own_step_names() if course.found_in else []
    for name in course.own_step_names():
        if name not in unloaded:
            course.step(name)  # now, so that a mistake in one is named before any work is begun
    if course.names and not unloaded:
        _check_names(course)
    for name, assignment in course.assignments.items():
        if assignment.weights and name not in unloaded:
            _check_weights(course, name)
    if course.holds_back and not course.last_prelab_due():
        raise InputError("'prelab.hold_back' needs a time to wait for. Give 'prelab.due' too.")
    if course.assignments and all(each.bonus for each in course.assignments.values()):
        raise InputError("every step is a bonus, so nothing counts. Make at least one count.")


def require_usable_name(name: str, stem: str) -> None:
    """Of a step, and of its file."""
    if name in _NOT_STEP_NAMES or not re.fullmatch(r"[a-z][a-z0-9_]{0,59}", name):
        raise InputError(f"steps/{name} needs another name, in lower case, such as step13.")
    if stem in sys.stdlib_module_names or stem in ("cstdlib", "conftest", PRELAB):
        raise InputError(f"{name}'s file cannot be called {stem}: that name is in use.")


def _check_rules(rules: HouseRules, has_setpoint: bool) -> None:
    if not rules.first_wins and not rules.first_loses:
        raise InputError("no sum wins or loses on the first roll, so step 3's game cannot end.")
    for key, side in ("first_wins", "player"), ("first_loses", "house"), ("later_loses", "house"):
        if not getattr(rules, key):
            when = "once there is a setpoint" if key == "later_loses" else "in step 3"
            raise InputError(
                f"'rules.{key}' is empty, so {when} the game cannot end in a win for the {side}."
            )
    if both := sorted({*rules.first_wins} & {*rules.first_loses}):
        raise InputError(
            f"{listed(both, 'and')} would both win and lose on the first roll. "
            "A sum may be in 'rules.first_wins' or in 'rules.first_loses', but not in both."
        )
    setpoints = rules.point_game.setpoints
    if not setpoints:
        raise InputError(
            "'rules.first_wins' and 'rules.first_loses' hold every sum, so nobody would ever roll "
            "again. Leave at least one sum out of both."
        )
    if has_setpoint and (both := sorted({*setpoints} & {*rules.later_loses})):
        raise InputError(
            f"{both[0]} can be the setpoint, and is in 'rules.later_loses' "
            f"({listed(rules.later_loses, 'and')}), so rolling it again would both win and lose. "
            "Take it out of later_loses, or let it win or lose on the first roll."
        )


def _check_phrases(phrases: Phrases) -> None:
    for key, phrase in phrases._asdict().items():
        _check_blanks(key, phrase)
    for (key, phrase), (other, longer) in permutations(phrases._asdict().items(), 2):
        if _spelt(phrase) in _spelt(longer):
            raise _alike(key, other, "all of its words are in the other, and other text is free")
    words = words_for(phrases)
    keys = {getattr(words, key): key for key in phrases._fields}
    meanings = {"roll": Roll(11, (6, 5) if phrases.shows_dice else None), **_MEANINGS}

    def read(line: str) -> list[tuple[str, object, bool]]:
        mentions = (each for each in words.reader.read_line(line) if each.value != Hand(()))
        return [(keys[each.phrase], each.value, not each.firmness) for each in mentions]

    for key in phrases._fields:
        said = phrases.say(key)
        if read(said) == [(key, meanings.get(key, ()), True)]:
            continue
        for other in (other for other, *_ in read(said) if other != key):
            raise _alike(key, other, f"the checker would also take {said!r} for that")
        raise InputError(f"the checker could not read 'phrases.{key}' in {said!r}. Reword it.")
    for line in _FREE_TEXT:
        if read(line):
            raise InputError(
                f"one of the [phrases] cannot be told apart from {line!r}, which the handouts' "
                "sample runs print. Give it another word or two."
            )


def _check_blanks(key: str, phrase: str) -> None:
    wanted = re.findall(BLANK, getattr(STOCK.phrases, key))
    found = sorted(re.findall(BLANK, phrase))
    is_whole = found == sorted(wanted) or (key == "roll" and found == ["total"])
    if not is_whole or re.search("[{}]", re.sub(BLANK, "", phrase)):
        blanks = listed([f"{{{name}}}" for name in wanted], "and") if wanted else ""
        needs = f"must hold {blanks} once, and no other blank" if wanted else "can hold no blank"
        alone = " ({total} alone will also do)" if key == "roll" else ""
        raise InputError(f"'phrases.{key}' {needs}{alone}.")
    if not re.search(r"[^\W\d_]", re.sub(BLANK, "", phrase)):
        raise InputError(f"'phrases.{key}' needs at least one word, to tell it from other text.")


def _spelt(phrase: str) -> str:
    """With a space round each word, and one sign for all blanks that hold the same kind."""
    words = (
        ("@" if "card" in word else "#") if word[0] == "{" else word for word in words_of(phrase)
    )
    return f" {' '.join(words)} "


def _alike(key: str, other: str, why: str) -> InputError:
    return InputError(f"'phrases.{key}' cannot be told apart from 'phrases.{other}': {why}.")


def _check_files(course: Course) -> None:
    for name in course.step_names():
        require_usable_name(name, course.stem(name).lower())
    for one, other in combinations(course.step_names(), 2):
        if course.stem(one).lower() == course.stem(other).lower():
            raise InputError(f"{one} and {other} would both be in the file {course.stem(one)}.")


def _check_names(course: Course) -> None:
    steps = [course.declared(name) for name in course.step_names()]
    known = list(dict.fromkeys(function.name for step in steps for function in step.functions))
    fields.check_keys(dict(course.names), known, "names.")
    for one, other in combinations(known, 2):
        name, others = (camel_case(course.names.get(each, each)) for each in (one, other))
        if name == others:
            raise InputError(f"[names] gives {one} and {other} the same name.")


def _check_weights(course: Course, name: str) -> None:
    weights, checks = course.assignment(name).weights, course.declared(name).checks
    fields.check_keys(dict(weights), [check.name for check in checks], f"steps.{name}.checks.")
    step = course.step(name)
    for check in step.left_out:
        if weights.get(check.name):
            raise InputError(f"{name} has no check {check.name} under these [rules].")
    if not step.max_score:
        raise InputError(
            f"'steps.{name}.checks' leaves out every check. Leave the step out instead."
        )
