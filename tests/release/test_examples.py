"""Code that users copied from the first release's docs and walkthroughs still runs."""

import builtins
import json
import random
import shutil
import sys
import time
from pathlib import Path

import pytest

import labs
from labs.casino.chance import Chance
from labs.casino.chart import situations
from labs.casino.round import Round
from labs.casino.rulebook import Rulebook
from labs.casino.rules import RENO, UK
from labs.casino.shoe import StackedShoe
from labs.casino.simulation import games
from labs.casino.strategies import Strategy
from labs.casino.table import Table
from labs.errors import InputError
from labs.notebook import check as check_in_notebook
from labs.notebook import dealer
from labs.steps import DEFAULT_SEED, check, replay
from tests.release.support import STORED, WRONG_STEP6, model, run


def test_checking_from_python(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("step6.py").write_text(WRONG_STEP6, encoding="utf-8")
    report = check("step6", Path("step6.py"), seed=7)
    assert report.status == "failed"
    assert report.score < report.max_score
    assert report.findings[0].mistake
    with pytest.raises(InputError):
        check("step6", Path("absent.py"))
    Path("step6.py").write_text(model("step6"), encoding="utf-8")
    assert check_in_notebook("step6") == check_in_notebook("step6", seed=DEFAULT_SEED + 1) == 10


def test_a_seed_replays_the_game_that_it_did(tmp_path):
    (file := tmp_path / "step3.py").write_text(model("step3"), encoding="utf-8")
    played = replay("step3", file, 1)
    assert played.finding is None
    assert [line.text[-1] for line in played.lines if "rolled" in line.text] == list("6684867")


def test_a_round_of_blackjack():
    table = Table(Rulebook(UK), Chance(seed=3))
    round = Round(table, bet=10)
    assert (round.hand.total, round.moves()) == (10, ["hit", "stand", "double"])
    round.play("double")
    assert f"{round.phase} {table.pot}" == "over 220"


def test_chosen_cards_at_a_table_with_other_rules():
    class NoSplitting(Rulebook):
        def may_split(self, hand):
            return False

    rules = RENO._replace(hits_soft_17=False)
    for rulebook, may_split in ((Rulebook(rules), True), (NoSplitting(rules), False)):
        round = Round(Table(rulebook, shoe=StackedShoe(1, "8H 6S 8C 9D")), bet=10)
        assert (round.hand.total, "split" in round.moves()) == (16, may_split)
    assert situations(rules)


def test_simulating_any_function(monkeypatch):
    def decide(hand, up_card, index, may_double, may_split):
        return "hit"

    monkeypatch.setitem(sys.modules, "numba", None)  # slow to start
    result = games.blackjack(RENO, Strategy("always hit", decide)).result(200, 1)
    assert result.rounds == 200


@pytest.mark.parametrize("number", range(1, 13))
@pytest.mark.slow
def test_a_copied_walkthroughs_code_runs(number, monkeypatch):
    """Its long experiments are cut short, and it does not pause."""

    def short_range(*ends):
        return builtins.range(*ends) if len(ends) > 1 else builtins.range(min(*ends, 300))

    session = dealer.session
    random.seed(number)
    monkeypatch.setattr(dealer, "session", lambda name, rounds: session(name, min(rounds, 1000)))
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    # The real one shows an error in its widget, and carries on.
    monkeypatch.setattr("ipywidgets.interact", lambda **sliders: lambda function: function())
    path = STORED / f"walkthroughs/step{number}.py"
    exec(compile(path.read_bytes(), path, "exec"), {"range": short_range})


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """Runs a command in a copy of the package, with an author's steps where the guide put them."""
    folder = tmp_path_factory.mktemp("checkout")
    ours = shutil.ignore_patterns("step13", "step14")
    shutil.copytree(Path(labs.__file__).parent, folder / "labs", ignore=ours)
    shutil.copytree(STORED / "second/authors", folder, dirs_exist_ok=True)
    return lambda *words, **options: run(*words, cwd=folder, PYTHONPATH=str(folder), **options)


def test_the_guides_step_verifies_with_its_samples_and_still_right_toml(checkout):
    assert "step13" in checkout("autograder", "verify", "--steps", "step13")


@pytest.mark.parametrize("step", ["step13", "step14"])
def test_an_authors_step_passes_its_model_solution(checkout, step):
    report = json.loads(checkout("labs", step, f"solutions/{step}/{step}.py", "--json"))
    assert (report["status"], report["score"]) == ("passed", 10)


@pytest.mark.parametrize(
    ("right", "wrong", "mistake"),
    [
        ("2 * face", "face + 1", "face-not-doubled"),
        (", doubled(face)", ", doubled(face % 6 + 1)", "face-not-doubled"),
        (", doubled(face)", ", face + face", "doubled-not-called"),
    ],
)
def test_an_authors_step_names_its_own_mistakes(checkout, tmp_path, right, wrong, mistake):
    program = (STORED / "second/authors/solutions/step14/step14.py").read_text(encoding="utf-8")
    (file := tmp_path / "step14.py").write_text(program.replace(right, wrong), encoding="utf-8")
    report = json.loads(checkout("labs", "step14", file, "--json", expect=1))
    assert mistake in [each["finding"]["mistake"] for each in report["checks"] if each["finding"]]
