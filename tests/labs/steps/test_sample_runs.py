import pytest

from labs import steps
from labs.checking.games.transcript import Transcript
from labs.checking.program import Run
from labs.course.course import STOCK
from labs.steps.shared.sample_runs import output_of
from tests.project import SOLUTIONS


@pytest.mark.parametrize("name", STOCK.step_names()[:8])
@pytest.mark.one_in(4)
def test_the_worked_out_run_is_what_the_model_solution_prints(name):
    step = STOCK.step(name)
    referee = step.new_referee()
    with_a_streak = [seed for seed in range(100_000, 100_200) if referee.plan(seed).streak]
    for seed in 4, 7, *with_a_streak[:2]:
        plan = referee.plan(seed)
        played = steps.replay(name, SOLUTIONS / name / f"{name}.py", seed, STOCK)
        worked_out = Transcript(Run(plan, output_of(step, plan)), step.setting.reader)
        assert worked_out.annotated({}) == tuple(played.lines)
