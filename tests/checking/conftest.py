import textwrap
from pathlib import Path

import pytest

from labs import steps

SOLUTIONS = Path(__file__).parents[2] / "solutions"


@pytest.fixture
def model():
    return lambda step: (SOLUTIONS / step / f"{step}.py").read_text(encoding="utf-8")


@pytest.fixture
def check(tmp_path):
    """Check source text as a step's file, with any helper files beside it."""

    def check(step, source, seed=steps.DEFAULT_SEED, **helpers):
        for name, text in helpers.items():
            (tmp_path / f"{name}.py").write_text(textwrap.dedent(text), encoding="utf-8")
        file = tmp_path / f"{step}.py"
        file.write_text(textwrap.dedent(source), encoding="utf-8")
        return steps.check(step, file, seed)

    return check
