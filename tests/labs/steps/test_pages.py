"""No page tells a rule that is not its course's."""

import json
import random
import re
from datetime import datetime
from pathlib import Path

import pytest
from click.testing import CliRunner

from labs import steps
from labs.checking.languages import CPP, PYTHON
from labs.checking.program import camel_case
from labs.cli.commands import play
from labs.course.course import STOCK
from labs.course.course_file import course_from, fields_of
from labs.course.rules import listed
from labs.course.soundness import require_sound
from labs.steps.shared.craps_games import adapted
from labs.steps.teaching.walkthroughs import walkthrough_of
from tests.labs.course.random_courses import random_course

RELEASED = Path(__file__).parents[2] / "release" / "stored"
STOCK_WORDS = {
    "roll": "Player rolled|You rolled",
    "player_wins": "Player Wins|`You win|`You won`",
    "house_wins": "House Wins|Dealer wins|Casino wins|`You los",
    "no_winner": "No Winner",
    "push": "`Push|^Push|`Tie|`Draw",
    "won": r"You won \$",
    "owed": "cashier",
    "hand": "Your hand:",
    "player_draws": "Player draws",
    "dealer_draws": "Dealer draws",
}
OPTIONAL = {
    "step3": ["roll_dice"],
    "step4": ["roll_dice"],
    "step5": ["show_money", "settles_up"],
    "step8": ["card_value"],
}


def course_with_random_steps(seed):
    """A random course that also assigns only some steps, renames files and leaves checks out."""
    chance = random.Random(f"steps {seed}")

    def some(items):
        return [item for item in items if chance.random() < 0.5]

    assigned = {
        name: {
            "file": name.replace("step", chance.choice(["step", "part", "lab-"])),
            "checks": dict.fromkeys(some(OPTIONAL.get(name, [])), 0),
        }
        for name in some(STOCK.step_names()) or ["step5"]
    }
    course = course_from(fields_of(random_course(seed)) | {"steps": assigned})
    require_sound(course)
    return course


def cells_of(step, language):
    return json.loads(walkthrough_of(step, language))["cells"]


def all_that_is_read(step, language):
    cells = ["".join(cell["source"]) for cell in cells_of(step, language)]
    pages = [step.handout(language), *step.hints(language), step.starter(language), *cells]
    return "\n".join(pages)


def untrue_of(course, name):
    """Patterns that no page of this step may hold."""
    rules, number = course.rules, int(name[4:])
    yield r"\{\{|\}\}|<!--"
    yield from (
        listed(old) for old in STOCK.rules[:3] if not any({*old} <= {*new} for new in rules[:3])
    )
    yield from (words for key, words in STOCK_WORDS.items() if not course.phrases.is_stock(key))
    yield from (rf"\b({old}|{camel_case(old)})\b" for old in course.names)
    yield from (
        rf"\b{old}\.(py|cpp)|/{old}" for old in course.assigned() if course.stem(old) != old
    )
    for other in {*course.step_names()} - {*course.assigned(), name}:
        yield rf"[Ss]tep {other[4:]}\b(?! to)"
    if number == 5:
        yield r"\$5\b(?!,)|41\.68"
    if number == 8 and rules.dealer_stands != 17:
        unless_true = "(?<!draw )" * (rules.dealer_stands == 18)  # that dealer does draw on 17
        yield rf"{unless_true}(on|to|below|is) 17 or|(to|below) 17|draw on 16"
    if number > 2 and rules.seeding == "typed":
        yield r"from the clock|import time\n\nfrom cstd|<ctime>|asks for no seed"
    if rules.seeding != "mixed":
        yield r"answer `?0|0 for the clock"
    if rules.seeding == "clock":
        yield r"[Aa]sk\w* for a seed|Enter a seed"
    weights = course.assignment(name).weights
    if "show_money" in weights:
        yield rf"show_money|showMoney|{course.names.get('show_money', 'settle')}\("
    if {"show_money", "settles_up"} <= {*weights}:
        yield r"\$\d|cashier|broke even|owes"
    if "roll_dice" in weights:
        yield r"Write the function|every roll from"


@pytest.mark.parametrize("seed", range(15))
def test_no_page_of_a_random_course_tells_another_courses_rule(seed):
    course = course_with_random_steps(seed)
    for name in course.assigned():
        step = course.step(name)
        for language in step.languages:
            text = all_that_is_read(step, language)
            for pattern in untrue_of(course, name):
                assert not re.search(pattern, text, re.MULTILINE), (name, language.name, pattern)
            assert len(step.hints(language)) == 3
        compile(step.starter(PYTHON), name, "exec")
    for pattern in untrue_of(course, course.assigned()[0]):
        assert not re.search(pattern, steps.prelab_handout(course)), pattern


@pytest.mark.parametrize("seed", range(15))
def test_the_prelabs_games_end_at_their_last_roll_with_the_winner_shown(seed):
    for name in "step3", "step4":
        course = course_with_random_steps(seed)._replace(assignments={name: STOCK.assignment(name)})
        rules = course.rules.plain_game if name == "step3" else course.rules.point_game
        rows = re.findall(r"\| ([\d, ]+) \| (\w+) \|", steps.prelab_handout(course))
        assert {winner for _, winner in rows} == {"player", "house"}
        for sums, winner in rows:
            dice = [die for total in map(int, sums.split(",")) for die in (total - 1, 1)]
            played = list(rules.play(iter(dice).__next__))
            assert (len(played), played[-1].winner) == (len(dice) // 2, winner)


def test_a_stock_game_needs_no_adapting_to_the_stock_rules():
    assert adapted((8, 11, 5, 5, 8), STOCK.rules.point_game) == [8, 11, 5, 5, 8]


def test_step_4s_table_and_odds_follow_the_rules():
    handout = course_from({"rules": {"later_loses": [7, 12]}}).step("step4").handout(PYTHON)
    assert "| 2 or 3 | the house wins | roll again |" in handout
    assert "| 12 | the house wins | the house wins |" in handout
    assert "46.88%" in handout  # 8/36 + 2/36 * (9/10 + 16/11 + 25/12)


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({}, "It has a due time of its own"),
        ({"steps": ["step3"]}, "It earns no points"),
        ({"prelab": {"points": 5}}, "It is due with the steps"),
        ({"prelab": {"due": datetime(2030, 3, 2, 8)}}, "due on Sat 2030-03-02 08:00 UTC,"),
        (
            {"prelab": {}, "sections": {"1001": {"prelab": datetime(2030, 3, 1, 9)}}},
            "Fri 2030-03-01 09:00 UTC for section `1001`",
        ),
    ],
)
def test_the_prelab_says_when_it_is_due(fields, sentence):
    assert sentence in steps.prelab_handout(course_from(fields and {"time_zone": "UTC", **fields}))


def test_the_stock_sample_runs_keep_their_seeds():
    handouts = "".join(STOCK.step(f"step{number}").handout(CPP) for number in range(1, 9))
    assert re.findall(r"labs run step\d --seed (\d+)", handouts) == [*"1", "42", *"626117"]


@pytest.mark.parametrize("seed", [None, 1, 2])
def test_a_released_starter_is_still_untouched(seed):
    course = course_with_random_steps(seed) if seed else STOCK
    for name in course.step_names():
        for language in course.step(name).languages:
            file = RELEASED / f"{language.name}-folder" / f"{name}{language.suffix}"
            assert course.step(name).is_untouched(file.read_text(encoding="utf-8"), language)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ["step3", "step4", "step5", "step8"])
def test_a_random_courses_walkthrough_runs(name, seed, monkeypatch):
    def short_range(*ends):
        return range(*ends) if len(ends) > 1 else range(min(*ends, 20))

    monkeypatch.setattr("ipywidgets.interact", lambda **sliders: lambda function: function())
    monkeypatch.setattr("labs.notebook.plot._picture", lambda axes: None)  # drawing is slow
    names = {"range": short_range}
    for cell in cells_of(course_with_random_steps(seed).step(name), PYTHON):
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)


def test_labs_play_craps_follows_the_folders_course(tmp_path, monkeypatch):
    (tmp_path / "course.toml").write_text(
        "[rules]\nfirst_wins = [2, 3, 4, 5, 6, 8, 9, 10, 11]\nfirst_loses = [12]\n"
        "later_loses = [12]\nstake = 40\n"
        '[phrases]\nroll = "The sum is {total}"\nplayer_wins = "You beat the house"\n'
    )
    monkeypatch.chdir(tmp_path)
    output = CliRunner().invoke(play.command, ["craps", "--seed", "1"], input="n\n").output
    for words in "before 12 loses", "The sum is", "You beat the house", "You won $40!":
        assert words in output


def test_the_other_wordings_that_a_handout_offers_are_read_as_it_says():
    words, read = STOCK.words, STOCK.words.reader.read_line
    offer = re.search(r"You may also say (.*)", STOCK.step("step8").handout(PYTHON))[1]
    for wordings, side in zip(offer.split(";"), ("player", "house", "push"), strict=True):
        for wording in re.findall("`(.*?)`", wordings):
            assert [words.sides[event.phrase] for event in read(wording)] == [side], wording
    assert read("You rolled 6 + 5 = 11")[0].value == read("Player rolled 6 + 5 = 11")[0].value
