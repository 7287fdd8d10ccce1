"""`labs submit`."""

import zipfile

from labs.workspace.submission import MANIFEST_NAME, read_manifest, sha256
from tests.autograder.support import grade, grades


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_everything_begun_is_handed_in_under_its_proper_name(student):
    student.labs("init")
    student.write("step1.py", "import helper\n" + student.solution("step1.py"))
    student.write("helper.py", "x = 1")
    student.write("Step2.py.txt", "print('not right yet')")
    student.notebook(
        "work.ipynb",
        {"step3.py": "import table\n" + student.solution("step3.py"), "table.py": "y = 2"},
    )
    student.write("Pre-Lab.TXT", "my plan")
    student.write("diary.py", "private = True")
    student.write("cut.ipynb", "{")

    done = student.labs("submit", "--id", "CAMPUS\\lee")

    [path] = student.folder.glob("*.zip")
    files = contents(path)
    assert set(files) - {"cstdlib.py"} == {
        MANIFEST_NAME,
        "step1.py",
        "step2.py",
        "step3.py",
        "helper.py",
        "table.py",
        "prelab.txt",
    }
    assert read_manifest(files[MANIFEST_NAME]).student_id == "CAMPUS\\lee"
    assert done.returncode == 0 and done.said.count("10 / 10") == 2
    assert sha256(path.read_bytes()) in done.stdout and path.name in done.stdout
    assert "cut.ipynb" in done.said and "not passing yet: step2" in done.said


def test_a_resubmission_keeps_the_earlier_zip(student, tmp_path):
    drop = tmp_path / "drop"
    for plan in ("first", "second"):
        student.write("prelab.txt", plan)
        done = student.labs("submit", "--id", "../007", "--to", drop)
        assert ("did not exist" in done.said) == (plan == "first")
    assert sorted(contents(path)["prelab.txt"] for path in drop.iterdir()) == [b"first", b"second"]


def test_a_cell_edited_after_it_was_run_is_pointed_out(student):
    student.solve("step1.py")
    student.notebook("work.ipynb", {"step1.py": "print('newer')"})
    assert "run its %%writefile cell" in student.labs("submit", "--id", "a").said


def test_a_helpers_cell_that_differs_from_its_file_is_pointed_out(student):
    student.write("step1.py", "import table")
    student.write("table.py", "x = 1")
    student.notebook("work.ipynb", {"table.py": "x = 2"})
    assert "another version of table.py" in student.labs("submit", "--id", "a").said


def test_nothing_is_written_without_work_an_id_or_a_folder(student):
    student.labs("init")
    refusals = {"nothing to hand in": student.labs("submit", "--id", "a")}
    student.write("prelab.txt", "plan")
    refusals["id is empty"] = student.labs("submit", "--id", " ")
    refusals["Nothing was handed in"] = student.labs("submit", "--id", "a", "--to", "step1.py/x")
    for message, done in refusals.items():
        assert done.returncode == 2 and message in done.said
    assert not list(student.folder.rglob("*.zip"))


def test_what_passes_with_a_helper_named_for_a_step_earns_the_same_when_graded(student, tmp_path):
    student.write("step6.py", "from step6_cards import card_name")
    student.write("step6_cards.py", student.solution("step6.py"))
    student.write("craps.py", student.solution("step4.py"))
    assert student.labs("step6").returncode == 0
    said = student.labs("submit", "--id", "sample", "--to", tmp_path / "drop").said
    assert "craps.py" in said and "another version" not in said

    output = grade(tmp_path / "drop", tmp_path / "out", "--steps", "4,6")
    assert grades(tmp_path / "out")["sample"]["step6"] == "10"
    assert "craps.py" in output


def test_with_only_a_misnamed_program_the_student_is_told_what_to_call_it(student):
    student.write("craps.py", "print(1)")
    done = student.labs("submit", "--id", "a")
    assert done.returncode == 2 and "craps.py" in done.said and "such as step1.py" in done.said


def test_a_prelab_may_be_a_folder_of_pictures(student):
    student.write("prelab/image 2.jpg", "a photo")
    student.labs("submit", "--id", "a")
    [path] = student.folder.glob("*.zip")
    assert contents(path)["prelab.image.2.jpg"] == b"a photo"
