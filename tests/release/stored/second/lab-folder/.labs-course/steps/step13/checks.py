import json
from pathlib import Path

from labs.authoring import Function, Step, expect

from ..totals import TOTALS
from .table import prize_in

PRIZES = json.loads(Path(__file__).with_name("prizes.json").read_text())
PRIZE = Function("prize", ("total",), ("int",), "int")
step = Step(__name__, "Prizes", functions=[PRIZE])


@step.check(points=10)
def prizes(trial):
    """prize() pays the jackpot for 2 and for 12."""
    expect(trial, PRIZE, [(total,) for total in TOTALS], lambda total: prize_in(PRIZES, total))
