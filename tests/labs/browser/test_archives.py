"""Loading a student's files into the page, in the forms that they really have."""

import io
import json
import zipfile

import pytest

from labs.browser.archives import SAVED_WORK, unpack
from labs.checking.languages import PYTHON
from labs.course.course import STOCK, Assignment, Course
from labs.workspace.submission import write_submission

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


def starter(step):
    return STOCK.step(step).starter(PYTHON)


OWN = {
    "step4.py": "\ufeffimport step4_dice\r\nprint('骰子')\r\n",
    "step5.py": f"# my plan: bet, then roll\n{starter('step5')}",
    "step4_dice.py": CODE,
    "step3_helpers.py": CODE,
    "prelab_utils.py": "#" * 300_000,
    "notes.py": "# ask about loops\n",
    "empty.py": "",
    "tools/deck.py": " ",
    "prelab.txt": "plan\r\n\n",
}
PHOTOS = [("image 2.jpg", b"\xff\xd8"), ("prelab.txt", b"scanned"), (".plan.py", b"1")]
REMEMBERED = {"id": "sample-01", "hints:step4": "2"}
HANDED_OUT = {"step3.py": starter("step3"), "step1.py": starter("step1")}
HANDED_OUT |= STOCK.step("step12").given(PYTHON)


def download_all(top="", **changes):
    steps = {"step4": "step4.py", "step5": "step5.py"}
    helpers = [name for name in OWN if name not in (*steps.values(), "prelab.txt")]
    saved = {"kind": "vegas-labs saved work", "format": 1, "steps": steps, "helpers": helpers}
    files = OWN | HANDED_OUT | {f"prelab/{name}": data for name, data in PHOTOS}
    files[SAVED_WORK] = json.dumps(saved | {"remembered": REMEMBERED} | changes)
    return [("my-lab-files.zip", zipped({top + name: data for name, data in files.items()}))]


def test_download_all_comes_back_byte_for_byte_under_the_same_names():
    assert unpack(download_all(), STOCK) == (OWN, PHOTOS, REMEMBERED, [])
    assert unpack(download_all("zipped again/"), STOCK) == (OWN, PHOTOS, REMEMBERED, [])


def test_download_all_follows_a_course_that_has_renamed_its_files():
    course = Course(assignments={"step4": Assignment(file="notes"), "step5": Assignment()})
    loaded = unpack(download_all(), course)
    assert loaded.texts["notes.py"] == OWN["step4.py"]
    assert loaded.texts["old_notes.py"] == OWN["notes.py"]
    assert "notes.py was loaded as old_notes.py." in loaded.notes


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"format": 2}, "newer version"),
        ({"kind": None}, "damaged"),
        ({"steps": {"step4": "gone.py"}, "helpers": 3, "remembered": []}, "gone.py is missing"),
    ],
)
def test_work_is_loaded_by_name_where_its_list_cannot_be_used(changes, why):
    loaded = unpack(download_all(**changes), STOCK)
    assert {"step4.py", "step4_dice.py", "step5.py", "notes.py"} <= set(loaded.texts)
    assert why in loaded.notes[0] and not loaded.remembered


def test_download_all_of_version_2_keeps_its_names_and_comments():
    own = {
        name: OWN[name] for name in ("step5.py", "step4_dice.py", "step3_helpers.py", "notes.py")
    }
    own |= {"step4.py": "import step4_dice\n", "prelab.txt": "plan"}
    data = zipped(own | HANDED_OUT | {"prelab.jpg": b"1"})
    assert unpack([("old.zip", data)], STOCK) == (own, [("prelab.jpg", b"1")], {}, [])


def test_a_submission_is_loaded_by_its_roles_with_its_id(tmp_path):
    files = {"craps.py": b"import part3\n", "part3.py": b"1\n"}
    roles = {"craps.py": "program:step4", "part3.py": "helper"}
    data = write_submission("sample-01", files, tmp_path, STOCK, roles).path.read_bytes()
    loaded = unpack([("mine.zip", data)], STOCK)
    assert loaded.texts == {"step4.py": "import part3\n", "part3.py": "1\n"}
    assert loaded.remembered == {"id": "sample-01"}


def test_a_file_that_the_page_imports_is_loaded_as_a_helper():
    chosen = [("step3_helpers.py", CODE.encode())]
    assert list(unpack(chosen, STOCK).texts) == ["step3.py"]
    in_page = {"step4.py": b"import step3_helpers"}
    assert list(unpack(chosen, STOCK, in_page).texts) == ["step3_helpers.py"]


def test_all_of_a_lab_folder_that_is_not_loaded_is_named():
    left = {"step1.py": starter("step1"), "cstdlib.py": CODE, "step6.cpp": "1", "report.docx": "1"}
    left |= {"step3.py.bak": CODE, "try.ipynb": notebook(CODE), "backup/step3.py": "print(0)"}
    loaded = unpack([("lab.zip", zipped(left | {"step3.py": CODE, "pytest.ini": ""}))], STOCK)
    assert loaded.texts == {"step3.py": CODE}
    assert all(name in " ".join(loaded.notes) for name in left)
