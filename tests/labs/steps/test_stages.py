"""Each stage of a handout's order to build in earns points that the one before it did not."""

from itertools import pairwise

import pytest

from labs import steps
from labs.checking.sources import Sources
from labs.course.course import STOCK
from tests.project import SOLUTIONS

# For each stage but the first, a line of the model solution and what stands in until that stage.
STAGES = {
    "step8": [
        ("    srand(int(time()))\n", "    return\n"),
        ("    while player <= 21:\n", "    return\n    while False:\n"),
        ("    while dealer < 17:\n", "    return\n    while False:\n"),
        ("    if dealer > 21 or player > dealer:\n", "    return\n    if False:\n"),
    ],
    "step10": [
        ("        return total\n", "        return 0\n"),
        (
            "        return len(self.cards) == 2 and 9 <= self.value() <= 11\n",
            "        return False\n",
        ),
        ("        if len(self.cards) != 2 or self.splits == 2:\n", "        if True:\n"),
        ("        return self.cards.pop()\n", '        return Card("A", "H")\n'),
        ("        random.shuffle(self.cards)\n", ""),
    ],
    "step12": [
        ("        pair = 11", '        return "hit"\n        pair = 11'),
        ("    if can_double and ", "    if False and "),
        ("    if can_split and ", "    if False and "),
        (
            '    if cell == "1*":\n',
            '    if "*" in str(cell):\n        return False\n    if False:\n',
        ),
    ],
}


def score_at(name, stage):
    text = (SOLUTIONS / name / f"{name}.py").read_text(encoding="utf-8")
    for finished, stand_in in STAGES[name][stage:]:
        assert finished in text
        text = text.replace(finished, stand_in)
    file = f"{name}.py"
    return steps.check(name, Sources(file, {file: text.encode()}), course=STOCK).score


@pytest.mark.parametrize("name", STAGES)
@pytest.mark.one_in(3)
@pytest.mark.slow
def test_each_stage_earns_points(name):
    scores = [0, *(score_at(name, stage) for stage in range(len(STAGES[name]) + 1))]
    assert all(before < after for before, after in pairwise(scores)), scores
    assert scores[-1] == STOCK.step(name).max_score
