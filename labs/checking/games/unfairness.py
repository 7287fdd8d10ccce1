"""Saying how some throws or choices are unfair, once a tally has shown that they are."""

from typing import Any

from labs.checking.games.fairness import Tally
from labs.checking.games.throws import SAME_ROLL, STUCK_DICE, Kind, Tallies
from labs.checking.mistakes import Finding, Line, Mistake

FACE_MISSING = Mistake(
    "face-missing",
    "One face of the die never comes up",
    "In {rolls} rolls, a {face} never came up.",
    advice="What are the smallest and the largest values that your formula for one die can give? "
    "Many range functions leave out their upper end.",
    points_at="draws",
)
SUM_MISSING = Mistake(
    "sum-missing",
    "One sum never comes up",
    "In {rolls} rolls, the sum was never {total}. Check that each of the two dice can show "
    "every number from 1 to 6.",
    points_at="draws",
)
ONE_NUMBER = Mistake(
    "one-number-for-two-dice",
    "The sums are not those of two dice",
    "Your sums come up about equally often, as if one number were picked from 2 to 12. Two real "
    "dice make 7 in six ways and 12 in only one. Roll two dice separately, and add them.",
    points_at="draws",
)
ALWAYS_DOUBLES = Mistake(
    "always-doubles",
    "Both dice always show the same",
    "In {rolls} rolls, the second die was always a copy of the first. "
    "Each die needs a random number of its own.",
    points_at="draws",
)
LINKED_DICE = Mistake(
    "linked-dice",
    "The second die depends on the first",
    "In {rolls} rolls, {pair} came up {count} times, where fair dice would give about {fair:.0f}. "
    "Each die needs a random number of its own, whatever the other shows.",
    points_at="draws",
)
UNEVEN_DICE = Mistake(
    "uneven-dice",
    "The dice are not fair",
    "In {rolls} rolls, some numbers came up too often and others too seldom. Count how many of "
    "the generator's values lead to each face: it must be the same for all of them.",
    points_at="draws",
)
LINKED_ROLLS = Mistake(
    "linked-rolls",
    "A roll depends on the one before",
    "{when}, the sums did not come up as those of two fair dice do. "
    "Roll both dice afresh each time, and keep every roll, whatever it shows.",
    points_at="draws",
)
UNEVEN_THROWS = Mistake(
    UNEVEN_DICE.name,
    UNEVEN_DICE.title,
    "Of {size} that were counted{when}, {count} were {what}. Fair dice would give about "
    "{fair:.0f}. Each die needs a new random number of its own, whatever came before.",
    points_at="draws",
)
CHOICE_MISSING = Mistake(
    "choice-missing",
    "One choice is never made",
    "In {size} choices of {among}, your program never chose {value}. Work out everything that "
    "your formula can give. Many range functions leave out their upper end.",
    points_at="draws",
)
UNEVEN_CHOICE = Mistake(
    "uneven-choice",
    "The program does not choose evenly",
    "Of {size} choices of {among}{when}, {count} were {what}. An even choice would give "
    "about {fair:.0f}. Choose afresh each time, with the same chance for each, whatever came "
    "before.",
    points_at="draws",
)

_WHAT = {
    "face": "{}",
    "sum": "{}",
    "throw": "the throw {}",
    "variety": "throws with {} different faces",
    "step": "the same distance from the one before",
    "band": "{} or a little above",
}


def explained(kind: Kind, tallies: Tallies) -> Finding:
    if kind == Kind(6, 2) and (finding := _of_two_dice(tallies)):
        return finding
    faces = tallies.get(("face", None))
    if faces and (missing := faces.missing()):
        if kind.among:
            return CHOICE_MISSING.finding(
                size=faces.size, among=_things(kind), value=kind.named(missing[-1])
            )
        return _face_missing(faces, faces.size // kind.dice)
    (what, when), tally = next(pair for pair in tallies.items() if pair[1].is_unfair())
    if not kind.among and (what, when) == ("face", None) and kind.sides <= 20:
        return UNEVEN_DICE.finding(excerpt=_chart(tally), rolls=tally.size // kind.dice)
    odd = tally.oddest()
    if isinstance(when, int):
        when = f" that followed {kind.named(when)}" if when else " that began a run"
    elif when:
        when = f" after the answer {when}"
    named = ", ".join(map(str, odd)) if what == "throw" else kind.named(odd)
    return (UNEVEN_CHOICE if kind.among else UNEVEN_THROWS).finding(
        size=tally.size,
        among=kind.among and _things(kind),
        when=when or "",
        count=tally.counts[odd],
        what=_WHAT[what].format(named),
        fair=tally.expected(odd),
    )


def _of_two_dice(tallies: Tallies) -> Finding | None:
    """The usual pair has mistakes of its own."""
    sums, faces = tallies["sum", None], tallies.get(("face", None))
    after = {when: tally for (_, when), tally in tallies.items() if isinstance(when, int)}
    rolls, counts = sums.size, sums.counts
    for total in (2, 12):  # what a formula gives when it always lands on one end of its range
        if counts[total] == rolls:
            return STUCK_DICE.finding(total=total)
    later = rolls - after[0].size
    if later > 20 and sum(tally.counts.get(n, 0) for n, tally in after.items()) > 0.9 * later:
        return SAME_ROLL.finding()
    if rolls > 20 and not any(counts[odd] for odd in range(3, 12, 2)):
        return ALWAYS_DOUBLES.finding(excerpt=sums.chart({}), rolls=rolls)
    if faces and faces.missing():
        return _face_missing(faces, rolls)
    seen = [count for count in counts.values() if count]
    is_flat = len(seen) >= 10 and max(seen) < 2 * min(seen)
    if totals := sums.missing():
        chart = sums.chart({total: "never" for total in counts if not counts[total]})
        if not (faces or counts[11] or counts[12]):
            return FACE_MISSING.finding(excerpt=chart, rolls=rolls, face=6)
        if not is_flat and (not faces or faces.is_unfair()):
            return SUM_MISSING.finding(excerpt=chart, rolls=rolls, total=totals[-1])
    if is_flat and sums.is_unfair():
        return ONE_NUMBER.finding(excerpt=sums.chart({7: "should be six times as common as 2"}))
    if faces and faces.is_unfair():
        return None
    if faces and (pairs := tallies["throw", None]).is_unfair():
        pair = pairs.oddest()
        count, fair = pairs.counts[pair], pairs.expected(pair)
        return LINKED_DICE.finding(
            rolls=rolls, pair=f"a {pair[0]} with a {pair[1]}", count=count, fair=fair
        )
    if sums.is_unfair():
        return UNEVEN_DICE.finding(excerpt=_chart(sums), rolls=rolls)
    for previous in (n for n in sorted(after) if after[n].is_unfair()):
        when = f"After a roll of {previous}" if previous else "On the first roll"
        return LINKED_ROLLS.finding(excerpt=_chart(after[previous]), when=when)
    return None


def _things(kind: Kind) -> str:
    return "one " * (len(kind.among) > 8) + kind.listed()


def _face_missing(faces: Tally[Any], rolls: int) -> Finding:
    missing = faces.missing()
    chart = faces.chart(dict.fromkeys(missing, "never")) if len(faces.counts) <= 20 else ()
    return FACE_MISSING.finding(excerpt=chart, rolls=rolls, face=missing[-1])


def _chart(tally: Tally[Any]) -> tuple[Line, ...]:
    oddest = tally.oddest()
    return tally.chart({oddest: f"fair dice give about {tally.expected(oddest):.0f}"})
