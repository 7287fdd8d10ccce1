import shutil
from pathlib import Path

import pytest

SOLUTIONS = Path(__file__).parents[2] / "solutions"


@pytest.fixture
def write(tmp_path):
    """Save a step's model solution, or another sample, with some of its text replaced."""

    def write(step, *edits, sample=None, before="", after=""):
        file = tmp_path / f"{step}.py"
        shutil.copy(SOLUTIONS / step / (sample or file.name), file)
        text = file.read_text(encoding="utf-8")
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        file.write_text(f"{before}\n{text}\n{after}\n", encoding="utf-8")
        return file

    return write
