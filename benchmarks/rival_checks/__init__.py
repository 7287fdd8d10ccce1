"""Step 4 as a check50 author would check it: three checks, in process, on 20 seeds."""

import contextlib
import io
import re
import runpy
import sys
import time
from typing import Any

import check50

SEEDS = range(1, 21)


def play(seed: int) -> tuple[str, dict[str, Any]]:
    sys.path.insert(0, ".")
    time.time = lambda: float(seed)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        names = runpy.run_path("step4.py", run_name="__main__")
    return output.getvalue(), names


@check50.check()
def exists() -> None:
    """step4.py exists"""
    check50.exists("step4.py")


@check50.check(exists)
def rolls_dice() -> None:
    """roll_dice() returns the sum of two dice"""
    for seed in SEEDS:
        roll_dice = play(seed)[1]["roll_dice"]
        with contextlib.redirect_stdout(io.StringIO()):
            if roll_dice() not in range(2, 13):
                raise check50.Failure("roll_dice() must return 2 to 12")


@check50.check(exists)
def plays_craps() -> None:
    """the game names the right winner"""
    for seed in SEEDS:
        output = play(seed)[0]
        first, *later = (int(total) for total in re.findall(r"= (\d+)", output))
        player_wins = later[-1] == first if later else first in (7, 11)
        if ("Player Wins" in output) != player_wins:
            raise check50.Failure(f"the wrong side won with seed {seed}")
