"""The blanks that several steps' pages use, beside the course's own."""

import re
from collections.abc import Iterable, Sequence

from labs.authoring import CPP, STOCK, Course, Language, Phrases, Step, listed
from labs.casino.craps import CASINO, WAYS, CrapsRules

_MEANINGS = {"player_wins": "the player", "house_wins": "the house", "push": "a push"}
_CARD_NAMES = """\
A card's name is its **rank** followed by its **suit**, as in `10H`. The thirteen ranks, in order,
are `A` (ace), `2` to `10`, `J` (jack), `Q` (queen) and `K` (king). The suits are `H`, `C`, `S`
and `D`."""
_CARD_NUMBERS = """\
| numbers | suit | names |
|---|---|---|
| 1 to 13 | hearts | `AH` `2H` ... `10H` `JH` `QH` `KH` |
| 14 to 26 | clubs | `AC` `2C` ... `10C` `JC` `QC` `KC` |
| 27 to 39 | spades | `AS` `2S` ... `10S` `JS` `QS` `KS` |
| 40 to 52 | diamonds | `AD` `2D` ... `10D` `JD` `QD` `KD` |"""
_HAND_VALUE = """\
Cards 2 to 10 count their number, and a jack, queen or king counts 10. An ace counts 11, unless
that would take the hand over 21. Then it counts 1. A hand with an ace that still counts 11 is
**soft**."""


def shared_blanks(step: Step, language: Language) -> dict[str, object]:
    course: Course = step.setting.course
    rules, phrases = course.rules, course.phrases
    return {
        **{f"quoted.{key}": code(phrases.say(key)) for key in phrases._fields},
        **{f"sums.{key}": getattr(rules, key) for key in rules._fields[:3]},
        **_seeding(course, language),
        **_odds(rules.plain_game if step.name == "step3" else rules.point_game),
        "quoted.dealer_draws": code(phrases.say("dealer_draws", card="AS")),
        "roll_forms": _roll_forms(phrases),
        "other_verdicts": other_wordings(course, "player_wins", "house_wins"),
        "last_pause": 'A pause ("Press Enter") just before the program ends is fine.',
        "stem": course.stem(step.name),
        "left_out": "\n".join(f"- {step.title_of(each, language)}." for each in step.left_out),
        "card_names": _CARD_NAMES,
        "card_numbers": _CARD_NUMBERS,
        "value_of_a_hand": _HAND_VALUE,
    }


def other_wordings(course: Course, *keys: str) -> str:
    """A sentence that offers them, or nothing."""
    offers = []
    for key in keys:
        wordings = ["You rolled"] if key == "roll" else getattr(course.words, key).other_wordings
        if wordings and course.phrases.is_stock(key):
            offers.append(f"{listed(map(code, wordings))} for {_MEANINGS.get(key, 'the roll')}")
    return f"You may also say {'; '.join(offers)}." if offers else ""


def code(text: str) -> str:
    """Markdown that shows the text as it is."""
    ticks = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def table_rows(rows: Iterable[Sequence[object]]) -> str:
    cells = ((str(cell).replace("|", r"\|") for cell in row) for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def ways(sums: Iterable[int]) -> int:
    """How many of the 36 rolls make one of these sums."""
    return sum(WAYS[total] for total in sums)


def _roll_forms(phrases: Phrases) -> str:
    if not phrases.is_stock("roll"):
        return f"{code(phrases.say('roll'))}."
    return "`Player rolled 6 + 5 = 11` or just `Player rolled 11`. `You rolled` will do too."


def _seeding(course: Course, language: Language) -> dict[str, object]:
    if course.rules.seeding == "typed":
        rule = (
            "Begin by asking for a seed, in any words, and read a whole number, which will be\n"
            "  1 or more. Seed with it, so that the same seed repeats the run."
        )
        random = "If you use the `random` module, seed it with `random.seed`."
    else:
        rule = "Ask for no seed, and make runs differ: seed from the clock."
        random = (
            "The `random` module needs no seeding, and even a bare `random.seed()` in\n"
            "  mid-game counts as seeding again."
        )
    library = f"Use only Python's standard library, `cstdlib.py` and files of your own.\n  {random}"
    if language is CPP:
        library = "Use only the C++ standard library and files of your own."
    return {"seeding_rule": rule, "library_rule": library}


def _odds(game: CrapsRules) -> dict[str, object]:
    chance = game.win_chance()
    return {
        "win_fraction": chance,
        "win_percent": f"{float(chance):.2%}",
        "wins_in": f"{chance.numerator} game{'s' * (chance.numerator > 1)} in {chance.denominator}",
        "player_ahead": 2 * chance > 1,
        "house_ahead": 2 * chance < 1,
        "stock_game": game in (STOCK.rules.plain_game, STOCK.rules.point_game),
        "casino_game": game[1:] == CASINO[1:],
    }
