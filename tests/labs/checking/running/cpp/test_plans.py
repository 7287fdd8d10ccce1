"""Asides and drifts, which the two runtimes must honour alike."""

from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from labs.checking.plans import Plan
from labs.checking.program import PAUSES
from labs.checking.running.python.program import PythonProgram
from labs.checking.sources import Sources
from labs.steps import cstdlib

ASIDES = (("name", "Ann"), ("yourname", "never"), ("", "blank"))
PROMPTS = ["Your N-a-m-e é? ", "Bet? ", "> 1", "Name your bet: ", "name"]
ASKS = {
    "python": f"""
for prompt in {PROMPTS}:
    print(len(input(prompt)), end="")
while True:
    input("name")
""",
    "cpp": """int main() {
    string answer;
    for (auto prompt : {PROMPTS}) { cout << prompt; getline(cin, answer); cout << answer.size(); }
    while (true) { cout << "name"; getline(cin, answer); }
}""".replace("PROMPTS", ", ".join(f'"{prompt}"' for prompt in PROMPTS)),
}
ROLLS = {
    "python": """
import random
from cstdlib import rand, srand
for _ in range(600):
    random.seed(1)
    srand(1)
    print(random.randint(1, 6), random.Random(1).randint(1, 6), rand() % 6 + 1)
""",
    "cpp": """int main() {
    for (int roll = 0; roll < 600; roll++) {
        srand(1), srand48(1);
        minstd_rand engine(1);
        cout << rand() % 6 + 1 << " " << lrand48() % 6 + 1 << " " << engine() % 6 + 1 << endl;
    }
}""",
}


@pytest.fixture(params=["python", "cpp"])
def runs(request, build, play):
    def runs(sources, *changes):
        source = sources[request.param]
        if request.param == "cpp":
            return play(build(source, "random"), *changes)
        given = {"cstdlib.py": Path(cstdlib.__file__).read_bytes()}
        own = Sources("game.py", {"game.py": source.encode()})
        with closing(PythonProgram(own, given, ())) as program:
            program.prepare()
            return play(program, *changes)

    return runs


def test_extra_answers_are_typed_without_using_up_the_answers(runs):
    planned, paused = runs(
        ASKS, {"extra_answers": ASIDES, "answers": ("1", "22")}, {"extra_answers": ASIDES}
    )
    assert [piece[0] for piece in planned.pieces[1:6]] == ["3", "1", "5", "2", "3"]
    assert [piece[0] for piece in paused.pieces[1:6]] == ["3", "0", "5", "0", "3"]
    typed = [planned.plan.extra_answer_for(piece) for piece in planned.pieces[:5]]
    assert typed == ["Ann", None, "blank", None, "Ann"]
    assert planned.ending.kind == "asked"
    assert len(planned.pieces) == PAUSES + 2 + 2  # two answers, one unanswered, and what followed


def test_a_plan_without_extra_answers_has_none():
    assert Plan.of(1).extra_answer_for("") is None


def test_drifting_seeds_give_fair_dice_that_repeat(runs):
    drifting = {"shift": 5, "drifts": True}
    first, again, other, fixed = runs(
        ROLLS, drifting, drifting, drifting | {"shift": 6}, {"shift": 5}
    )
    assert first.pieces == again.pieces != other.pieces
    assert len(set(fixed.pieces[0].splitlines())) == 1
    assert first.reseeds >= 599
    for faces in zip(*map(str.split, first.pieces[0].splitlines()), strict=True):
        assert all(65 < Counter(faces)[face] < 135 for face in "123456")
        assert 65 < sum(map(str.__eq__, faces, faces[1:])) < 135
