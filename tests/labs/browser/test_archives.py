"""Loading a student's files into the page, in the forms that they really have."""

import io
import json
import zipfile

import pytest

from labs.browser.archives import unpack
from labs.checking.languages import PYTHON
from labs.course.course import STOCK

CODE = 'print("café")\n'


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def notebook(source):
    cell = {"cell_type": "code", "source": source, "metadata": {}, "outputs": []}
    return json.dumps({"nbformat": 4, "cells": [cell], "metadata": {}}).encode()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("step3.py", CODE.encode("utf-16")),
        ("Step3 (1).py.txt", CODE.replace("\n", "\r\n").encode("cp1252")),
        ("walk.ipynb", notebook(f"%%writefile step3.py\n{CODE}")),
        (
            "lab.ZIP",
            zipped({"lab\\step3.py": CODE, "__MACOSX/._step3.py": "\0", ".venv/a.py": "1"}),
        ),
        ("lab.zip", zipped({"step3.py": CODE, "step4.py": STOCK.step("step4").starter(PYTHON)})),
    ],
)
def test_however_it_was_saved_it_is_the_same_program(name, data):
    assert unpack([(name, data)], STOCK)[:3] == ({"step3.py": CODE}, [], {})


@pytest.mark.parametrize(
    ("name", "data", "why"),
    [
        ("step3.cpp", b"int main() {}", "only Python"),
        ("step3.py", b"{\\rtf1 print}", "not as plain text"),
        ("step3.py", b"#" * 300_000, "over the limit"),
        ("lab.zip", zipped({"step3.py": CODE})[:-30], "damaged"),
        ("lab.zip", zipped({f"a{n}.py": CODE for n in range(201)}), "too much"),
        ("step2_old.py", b"print(2)", "another file was taken for step2.py"),
    ],
)
def test_what_cannot_be_loaded_is_named_and_costs_no_other_file(name, data, why):
    loaded = unpack([(name, data), ("step2.py", CODE.encode())], STOCK)
    assert loaded.texts == {"step2.py": CODE}
    (note,) = loaded.notes
    assert name in note
    assert why in note


def test_a_typed_prelab_is_edited_and_any_other_is_attached():
    loaded = unpack([("Pre-Lab.txt", b"a plan"), ("prelab.pdf", b"%PDF")], STOCK)
    assert loaded == ({"prelab.txt": "a plan"}, [("prelab.pdf", b"%PDF")], {}, [])
