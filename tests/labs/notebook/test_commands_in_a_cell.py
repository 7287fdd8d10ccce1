"""A cell gives `!labs` a terminal that nobody can type in, so no command may wait for a key."""

import re
import sys
import sysconfig

import nbformat
import pytest

from labs.workspace.cell_lines import CELLS_RUN
from tests.project import SOLUTIONS


@pytest.fixture
def cell(kernel):
    kernel.run(f"import os; os.environ['PATH'] += os.pathsep + {sysconfig.get_path('scripts')!r}")

    kernel.run(f"os.environ.pop({CELLS_RUN!r}, None)")  # the kernel is shared

    def cell(source):
        shown = "".join(each["text"] for each in kernel.run(source))
        return " ".join(re.sub(r"\x1b\[[\d;]*m", "", shown).split())

    return cell


def test_a_first_submit_says_how_to_give_the_id(cell, tmp_path):
    (tmp_path / "step1.py").write_bytes((SOLUTIONS / "step1/step1.py").read_bytes())
    assert "labs submit --id YOUR_ID" in cell("!labs submit")
    assert "!labs submit --id" not in cell("!labs submit --id 007")
    assert "To use another id: !labs submit --id YOUR_ID" in cell("!labs submit")


def test_the_quiz_is_listed_and_its_command_takes_the_answers(cell):
    listed = cell("!labs quiz step1 --lang cpp")
    assert "Question 2 of" in listed and "Right." not in listed
    explained = cell(listed.partition("In a new cell: ")[2])
    assert "cout" in explained
    assert explained.count("Your answer: a") == listed.count("Question ")


@pytest.mark.parametrize("command", ["play", "play craps | cat", "train", "watch"])
def test_what_needs_a_terminal_says_where_to_find_one(cell, command):
    assert "File > New > Terminal" in cell(f"!labs {command}")


def test_a_handout_comes_whole_and_a_walkthrough_is_only_copied(cell, tmp_path):
    assert "labs quiz step4" in cell("!labs show step4")
    assert "list of files" in cell("!labs notebook step4")
    assert (tmp_path / "step4-walkthrough.ipynb").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="there, every cell's input is a pipe")
def test_answers_may_still_be_piped_in(cell):
    assert "Question 2 of" in cell("!echo a | labs quiz step1")


def test_line_numbers_are_the_cells_only_where_a_cell_wrote_the_file(cell, kernel, tmp_path):
    program = "count = 1\nprint(cuont)\n"
    (tmp_path / "step1.py").write_text(program, encoding="utf-8")
    assert "line 2" in cell("!labs run step1")

    saved = nbformat.v4.new_code_cell("%%writefile step1.py\n# as it was last saved")
    nbformat.write(nbformat.v4.new_notebook(cells=[saved]), tmp_path / "lab.ipynb")
    kernel.run(f"%%writefile step1.py\n{program}")
    assert "line 3" in cell("!labs run step1")
    assert "line 3" in cell("!labs step1")
    assert "3 | print(cuont)" in cell("!labs trace step1")

    (tmp_path / "lab.ipynb").unlink()  # as if it were never saved
    kernel.run("from labs.notebook import check\ncheck(1)")
    assert "line 3" in cell("!labs run step1")
