"""check50, the grader that we measure against. It lives in a virtual environment of its own."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[1]
CHECKS = Path(__file__).with_name("rival_checks")
VERSION = "3.5.0"


@cache
def executable() -> Path:
    """The one that CHECK50 names, or else one installed from PyPI on first use."""
    if named := os.environ.get("CHECK50"):
        return Path(named)
    home = ROOT / ".venv-check50"
    if not (home / "bin" / "check50").exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run([home / "bin" / "pip", "install", "-q", f"check50=={VERSION}"], check=True)
    return home / "bin" / "check50"


def command(folder: Path) -> list[str]:
    """The command that checks step4.py when it is run in `folder`. It exits with 0 on a pass."""
    shutil.copy(ROOT / "labs" / "steps" / "cstdlib.py", folder)
    return [str(executable()), "--dev", str(CHECKS)]
