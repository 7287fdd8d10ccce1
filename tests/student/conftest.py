"""A student's folder, and `labs` run in it as a real process."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CONSOLE_SETTINGS = ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "PYTEST_", "PYTHONDONTWRITEBYTECODE")


class Student:
    def __init__(self, folder):
        self.folder = folder
        self.env = {
            key: value for key, value in os.environ.items() if not key.startswith(CONSOLE_SETTINGS)
        }

    def run(self, *command, **env):
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.env | env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        assert "Traceback" not in done.stdout + done.stderr
        done.said = " ".join((done.stdout + done.stderr).split())
        return done

    def labs(self, *args, **env):
        return self.run(sys.executable, "-m", "labs", *map(str, args), **env)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def names(self):
        return {path.name for path in self.folder.iterdir()}

    def notebook(self, name, files):
        cells = [
            {"cell_type": "code", "source": f"%%writefile {file}\n{text}"}
            for file, text in files.items()
        ]
        self.write(name, json.dumps({"nbformat": 4, "cells": cells}))

    @staticmethod
    def solution(name):
        return (ROOT / "solutions" / Path(name).stem / name).read_text(encoding="utf-8")

    def solve(self, *names):
        for name in names:
            self.write(name, self.solution(name))


@pytest.fixture
def student(tmp_path):
    (tmp_path / "my work").mkdir()
    return Student(tmp_path / "my work")


@pytest.fixture
def casino_rules():
    """A step 4 in which only a 7 loses after the setpoint."""
    return """\
import random

def roll_dice():
    total = random.randint(1, 6) + random.randint(1, 6)
    print("Player rolled", total)
    return total

print("[bold]Craps[/nope] \\u2660 \\x1b]0;title\\x07")
point = roll_dice()
won = point in (7, 11)
if point not in (2, 3, 7, 11, 12):
    total = roll_dice()
    while total not in (point, 7):
        total = roll_dice()
    won = total == point
print("Player Wins!" if won else "House Wins!")
"""
