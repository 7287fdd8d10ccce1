"""The floor for `labs step4`: the same games and calls, unconfined and unjudged, in one process.

It is run as a script, in a folder that holds step4.py and cstdlib.py.
"""

import io
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

GAMES, CALLS = 440, 2000

sys.path.insert(0, os.curdir)
with open("step4.py", encoding="utf-8") as file:  # noqa: PTH123  (pathlib is slow to import)
    code = compile(file.read(), "step4.py", "exec")
for game in range(GAMES):
    sys.stdout = io.StringIO()
    names: "dict[str, Any]" = {}
    vars(time)["time"] = (1.7e9 + 1000 * game).__float__
    exec(code, names)
for _ in range(CALLS):
    names["roll_dice"]()
