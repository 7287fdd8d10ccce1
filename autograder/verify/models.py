"""The stock model solutions, rewritten for any course.

They are not installed with the package. `_passages` words each part of them that a course can
change, so rewriting one is putting the course's passages in place of the stock course's.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from labs.checking.languages import PYTHON, Language
from labs.checking.program import camel_case
from labs.checking.sources import Sources
from labs.course.course import STOCK, Course
from labs.course.paths import STOCK_STEPS
from labs.course.phrases import BLANK

_TEXT_OR_WORD = r'"(?:\\.|[^"\\\n])*"|\w+'


def project_solutions() -> Path | None:
    """The project's own folder of them, where the package is run from a checkout."""
    root = STOCK_STEPS.parents[1]
    is_checkout = (root / "pyproject.toml").is_file() and holds_stock_models(root / "solutions")
    return root / "solutions" if is_checkout else None


def holds_stock_models(solutions: Path) -> bool:
    """Whether this is the project's folder, and not one of a course's own samples."""
    return all((solutions / f"step{n}" / f"step{n}.py").is_file() for n in range(1, 13))


def model_for(course: Course, step: str, stock_model: Path) -> Sources:
    sources = Sources.of(stock_model)
    language, text = sources.language, sources.text
    stock, own = (_passages(each, step, language) for each in (STOCK, course))
    if changes := dict(zip(stock, own, strict=True)):
        text = re.sub("|".join(map(re.escape, changes)), lambda found: changes[found[0]], text)
    name = course.step(step).file_name(language)
    return Sources(name, {name: _renamed(text, course, language).encode()})


def _passages(course: Course, step: str, language: Language) -> list[str]:
    """Steps 9 to 12 keep their own tables and words."""
    if step not in (f"step{n}" for n in range(1, 9)):
        return []
    rules, phrases, is_python = course.rules, course.phrases, language is PYTHON

    def one_of(name: str, sums: Sequence[int]) -> str:
        if is_python:
            return f"if {name} in {tuple(sums)}:"
        return f"if ({' || '.join(f'{name} == {total}' for total in sums)})"

    def say(phrase: str, **values: str) -> str:
        return _print(phrase, values, language)

    totals = "total", "die1 + die2"
    name_of = "card_name({})" if is_python else "cardName({})"
    card = name_of.format("card")
    draws = say("{who} draws {card}", who="who", card=card)
    both = phrases.player_draws, phrases.dealer_draws
    if both != (STOCK.phrases.player_draws, STOCK.phrases.dealer_draws):
        form = 'if who == "Player":\n        {}\n    else:\n        {}'
        form = form if is_python else 'if (who == "Player") {}\n    else {}'
        draws = form.format(*(say(phrase, card=card) for phrase in both))
    owed = phrases.owed + " on your way out." * (phrases.owed == STOCK.phrases.owed)
    has_check = course.step(step).has_check
    settles = "    show_money(p_wins, h_wins)\n" if is_python else "    showMoney(pWins, hWins);\n"
    return [
        *(one_of(name, rules.first_wins) for name in ("first", "total")),
        one_of("first", rules.first_loses),
        one_of("total", rules.first_loses if step == "step3" else rules.later_loses),
        f"STAKE = {rules.stake}",
        f"dealer < {rules.dealer_stands}",
        _seeding(course, step, language),
        *(say(phrases.roll, die1="die1", die2="die2", total=each) for each in totals),
        *map(say, (phrases.player_wins, phrases.house_wins, phrases.no_winner, phrases.push)),
        say(phrases.won, amount="net"),
        say(owed, amount="-net"),
        say(phrases.hand, card1=name_of.format("first"), card2=name_of.format("second")),
        draws,
        settles * (step != "step5" or has_check("show_money") or has_check("settles_up")),
    ]


def _seeding(course: Course, step: str, language: Language) -> str:
    seeding = course.rules.seeding
    if language is PYTHON:
        ways = {
            "clock": "srand(int(time()))",
            "typed": 'srand(int(input("Enter a seed: ")))',
            "either": 'seed = int(input("Enter a seed (0 for the clock): "))\n'
            "if seed == 0:\n    seed = int(time())\nsrand(seed)",
        }
    else:
        ways = {
            "clock": "srand(time(0));",
            "typed": 'int seed;\n    cout << "Enter a seed: ";\n    cin >> seed;\n    srand(seed);',
            "either": 'int seed;\n    cout << "Enter a seed (0 for the clock): ";\n'
            "    cin >> seed;\n    if (seed == 0) {\n        srand(time(0));\n"
            "    } else {\n        srand(seed);\n    }",
        }
    if step == "step2" and seeding == "mixed":
        return ways["either" if course.step(step).has_check("clock_seed") else "typed"]
    return ways["typed" if seeding == "typed" else "clock"]


def _print(phrase: str, values: dict[str, str], language: Language) -> str:
    """The statement that prints a phrase, with these expressions in its blanks."""
    text = phrase.replace("\\", "\\\\").replace('"', '\\"')
    if language is PYTHON:
        filled = re.sub(BLANK, lambda blank: f"{{{values[blank[1]]}}}", text)
        return f'print({"f" * bool(values)}"{filled}")'
    parts = enumerate(re.split(BLANK, text))
    pieces = [values[part] if n % 2 else f'"{part}"' for n, part in parts if part]
    return f"cout << {' << '.join(pieces)} << endl;"


def _renamed(text: str, course: Course, language: Language) -> str:
    """With the course's names. Anything that had one of them already gets out of the way."""
    spelt = str if language is PYTHON else camel_case
    names = {spelt(old): spelt(new) for old, new in course.names.items() if spelt(old) in text}
    names = {new: f"{new}_" for new in names.values()} | names

    def rename(found: re.Match[str]) -> str:
        if not found[0].startswith('"'):
            return names.get(found[0], found[0])
        return re.sub(r"\{.*?\}", lambda blank: re.sub(r"\w+", rename, blank[0]), found[0])

    return re.sub(_TEXT_OR_WORD, rename, text)
