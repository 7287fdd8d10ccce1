"""A course's folder, and the real nbgrader to run in it."""

import csv
import json
import subprocess
import sys

import nbformat
from nbgrader.api import Gradebook


class Term:
    def __init__(self, root, server):
        self.root, self.server = root, server
        self.course = root / "course"
        self.said = {}

    def autograder(self, *words):
        command = [sys.executable, "-m", "autograder", *words]
        subprocess.run(command, cwd=self.root, check=True)

    def nbgrader(self, *words, cwd=None, expect=0, **environment):
        log = self.root / "nbgrader.log"
        request = json.dumps([words, cwd or self.course, environment, log], default=str)
        print(request, file=self.server.stdin, flush=True)
        exit_code = int(self.server.stdout.readline())
        said = log.read_text(encoding="utf-8")
        assert exit_code == expect, said
        return said

    def as_student(self, home, *words):
        exchange = f"--Exchange.root={self.course / 'exchange'}"
        return self.nbgrader(*words, "--course=vegas-labs", exchange, cwd=home)

    def grades(self, student, course=None):
        with Gradebook(f"sqlite:///{course or self.course}/gradebook.db") as gradebook:
            notebooks = gradebook.find_submission("vegas", student).notebooks
            return {notebook.name: notebook.grades[0].auto_score for notebook in notebooks}

    def rows(self, sheet):
        with (self.root / sheet).open(encoding="utf-8-sig", newline="") as stream:
            return {row["student_id"]: row for row in csv.DictReader(stream)}


def edit(path, change):
    notebook = nbformat.read(path, as_version=4)
    change(notebook.cells)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"  # as Jupyter does, when a cell is pasted
    nbformat.write(notebook, path)


def answer(path, source):
    edit(path, lambda cells: cells[2].update(source=source))
