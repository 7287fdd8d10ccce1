"""A time that is not known is a doubt wherever it would change the grade, and only there."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from autograder.lms.labels import written_time
from tests.autograder.support import BROKEN, STEP6, autograder, grade, grades, write, zipped

DUE = 'time_zone = "UTC"\ndue = 2020-03-08\n'
DAILY = "late.percent_per_day = 10\n"
FLAT = f"{DAILY}late.max_percent = 10\n"
CANVAS = "Student,ID,Section,Lab (5)\nPoints Possible,,,10\nAnn Ash,101,A,\n"


def outcome(student):
    row = grades(Path("out"))[student]
    return row["status"], row["total"]


@pytest.mark.parametrize(
    ("course", "program", "total"),
    [
        (DAILY, STEP6, ""),
        (DAILY, BROKEN, "0"),
        ("", STEP6, "10"),
        (FLAT, STEP6, "9"),
        (f"{FLAT}sections.A.due = 2020-03-05", STEP6, "9"),
        (f"{FLAT}sections.A.due = 2020-03-09", STEP6, ""),
        (f"{FLAT}extensions.101 = 2020-03-09", STEP6, ""),
        (f"{FLAT}late.grace_minutes = 5", STEP6, ""),
    ],
    ids=["daily", "no points", "free", "flat", "earlier", "later", "extension", "grace"],
)
@pytest.mark.one_in(2)
def test_canvass_late_with_no_time(tmp_path, course, program, total):
    work = {"in/ashann_LATE_101_9001_step6.py": program}
    write(tmp_path, work | {"course.toml": DUE + course, "sheet.csv": CANVAS})
    grade("in", "out", "--roster", "sheet.csv")
    assert outcome("101") == ("graded" if total else "flagged", total)
    assert f"Filled in {len(total[:1])}" in autograder("export", "canvas", "out", "sheet.csv")
    autograder("mark", "out", "101", "days_late", "0")
    assert outcome("101") == ("graded", "10" if program == STEP6 else "0")


@pytest.mark.parametrize(("days", "total"), [("0", "18"), ("2", "10")])
def test_the_days_that_are_typed_settle_a_prelab_that_came_with_the_work(tmp_path, days, total):
    work = {"in/ashann_LATE_101_1_step6.py": STEP6, "in/ashann_LATE_101_2_prelab.txt": "plan"}
    write(tmp_path, work | {"course.toml": f"{DUE}sections.A.due = 2020-03-09", "s.csv": CANVAS})
    grade("in", "out", "--roster", "s.csv")
    autograder("mark", "out", "101", "prelab", "8")
    assert outcome("101") == ("flagged", "")
    autograder("mark", "out", "101", "days_late", days)
    assert outcome("101") == ("graded", total)


@pytest.mark.parametrize(
    "text",
    [
        "30 mars 2030 0905",
        "8 marraskuuta 2030 9.05",
        "Freitag, 8. März 2030, 09:05",
        "Mar 8, 2030 905 nachm.",
        "2030-03-08 9:05 下午",
    ],
)
def test_a_time_in_another_language_is_never_read_by_chance(text):
    assert written_time(text) is None


@pytest.mark.parametrize("text", ["8 Sept 2030, 9:05 p. m.", "September 8, 2030 21:05 Uhr"])
def test_a_time_that_leaves_no_doubt_is_read(text):
    assert written_time(text).isoformat() == "2030-09-08T21:05:00"


@pytest.mark.parametrize(
    ("course", "dates", "status"),
    [
        ("", ["2 avril 2029 0905"], "graded"),
        (DUE + DAILY, ["2 avril 2029 0905"], "flagged"),
        ("", ["30 Mar 2029 0905", "2 avril 2029 0905"], "flagged"),
    ],
)
def test_brightspace_times_that_cannot_be_read(tmp_path, course, dates, status):
    work = {f"in/41-7 - Bo Birch - {it}/step6.py": f"{STEP6}# {it}" for it in dates}
    write(tmp_path, work | {"course.toml": course, "r.csv": "OrgDefinedId,Name\n#7,Bo Birch"})
    grade("in", "out", "--roster", "r.csv")
    assert outcome("7")[0] == status


def test_a_translated_worksheet_gives_no_time_no_zero_and_no_comment(tmp_path):
    sheet = "ID,Name,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet,Kommentar\n"
    at = '"Freitag, 13. März 2020, 09:05"'
    sheet += f"Teilnehmer/in1,Ann Ash,Abgegeben,,10,Ja,{at},-,Gut\n"
    sheet += f"Teilnehmer/in2,Bo Birch,Erneut geöffnet,,10,Ja,{at},{at},\n"
    sheet += "Teilnehmer/in3,Cy Cedar,Keine Abgabe,,10,Ja,-,-,\n"
    work = {"in/Ann Ash_1_assignsubmission_file/step6.py": STEP6}
    write(tmp_path, work | {"course.toml": DUE + DAILY, "sheet.csv": sheet})
    assert "with the site in English" in grade("in", "out", "--roster", "sheet.csv")
    assert [outcome(it)[0] for it in "123"] == ["flagged", "unclear", "missing"]
    autograder("export", "moodle", "out", "sheet.csv", "--column=Bewertung", "--missing-as-zero")
    upload = Path("out/moodle-upload.csv").read_text(encoding="utf-8").splitlines()
    assert [row.split(",")[3] for row in upload[1:]] == ["", "", "0"]
    assert upload[0].endswith(",Bewertet")


@pytest.mark.parametrize(("year", "status"), [("2020", "flagged"), ("2999", "graded")])
def test_work_with_no_time_is_on_time_only_if_it_is_not_due_yet(tmp_path, year, status):
    work = zipped({"ann/step6.py": STEP6, "bo/step6.py": STEP6})
    write(tmp_path, {"in.zip": work, "course.toml": DUE.replace("2020", year) + DAILY})
    grade("in.zip", "out")
    assert outcome("ann")[0] == status


def test_times_that_a_copy_has_reset(tmp_path):
    days = {"ann": 6, "bo": 7, "cy": 9}
    work = {f"drop/{it}/step6.py": (STEP6, f"2020-03-0{day}T12:00Z") for it, day in days.items()}
    write(tmp_path, work | {"course.toml": DUE + DAILY})
    shutil.copytree("drop", "copy", copy_function=shutil.copy)
    assert "cp -a" in grade("copy", "out")
    assert {outcome(it) for it in days} == {("flagged", "")}
    for folder in ("drop", "copy"):  # once the true times are known, a copy does no harm
        grade(folder, "out")
        assert [outcome(it)[1] for it in days] == ["10", "10", "9"]


def test_with_no_sections_on_the_roster_only_work_between_their_times_is_in_doubt(tmp_path):
    days = {"ann": 7, "bo": 9, "cy": 20}
    work = {f"in/{it}/step6.py": (STEP6, f"2020-03-{day:02}T12:00Z") for it, day in days.items()}
    write(tmp_path, work | {"course.toml": f"{DUE}{FLAT}sections.A.due = 2020-03-10"})
    assert "bo: Their section is not known" in grade("in", "out")
    assert [outcome(it)[1] for it in days] == ["10", "", "9"]


def test_a_timestamp_of_nbgraders_that_cannot_be_read(tmp_path):
    stamps = {"ann": "2020-03-09 10:00:00 UTC", "bo": "last Tuesday"}
    for name, stamp in stamps.items():
        write(tmp_path / "submitted" / name / "lab", {"step6.py": STEP6, "timestamp.txt": stamp})
    write(tmp_path, {"course.toml": DUE + DAILY})
    assert "bo: nbgrader's timestamp.txt cannot be read" in grade("submitted", "out")
    assert [outcome(it) for it in stamps] == [("graded", "9"), ("flagged", "")]


@pytest.mark.parametrize(("due", "total"), [("23:59", "10"), ("23:59:00", "9")])
def test_a_time_with_no_seconds_means_all_of_that_minute(tmp_path, due, total):
    course = f'time_zone = "UTC"\ndue = "2020-03-08 {due}"\n{DAILY}'
    write(tmp_path, {"in/ann/step6.py": (STEP6, "2020-03-08T23:59:30Z"), "course.toml": course})
    grade("in", "out")
    assert outcome("ann") == ("graded", total)


@pytest.mark.skipif(sys.platform == "win32", reason="TZ is for Unix")
def test_a_sections_time_means_the_same_from_any_zone(tmp_path):
    def run(zone, *words):
        command = [sys.executable, "-m", "autograder", *words]
        subprocess.run(command, env=os.environ | {"TZ": zone}, check=True, capture_output=True)

    course = f"{DAILY}sections.A.due = 2020-03-06"
    work = {"in/101/step6.py": (STEP6, "2020-03-06T22:00-05:00")}
    write(tmp_path, work | {"course.toml": course, "sheet.csv": CANVAS})
    for zone in ("EST5", "UTC"):
        run(zone, "grade", "in", "--out", "out", "--roster", "sheet.csv", "--unconfined")
        run("JST-9", "export", "canvas", "out", "sheet.csv")
        assert (
            Path("out/canvas-upload.csv").read_text(encoding="utf-8").split()[-1] == "Ash,101,A,10"
        )
        assert outcome("101") == ("graded", "10")


def test_a_prelab_that_is_due_first_is_not_dated_by_the_programs_beside_it(tmp_path):
    def round_of(day, files):
        rows = (f'Participant {at},S {at},Submitted,"{day} March 2020, 9:05 AM"\n' for at in "12")
        sheet = "Identifier,Full name,Status,Last modified (submission)\n" + "".join(rows)
        work = {f"in/S {at}_{at}_assignsubmission_file/{name}": text for at, name, text in files}
        write(tmp_path, work | {"course.toml": f"{DUE}prelab.due = 2020-03-02", "s.csv": sheet})
        return grade("in", "out", "--roster", "s.csv")

    round_of(1, [(1, "prelab.txt", "plan")])
    said = round_of(7, [(1, "step6.py", STEP6), (2, "step6.py", STEP6), (2, "prelab.txt", "plan")])
    for student in "12":
        autograder("mark", "out", student, "prelab", "9")
    assert [outcome(it) for it in "12"] == [("graded", "19"), ("flagged", "")]
    assert "Moodle dates only the last change" in said


def test_canvass_download_cannot_say_that_a_prelab_met_its_own_due_time(tmp_path):
    work = {"in/ashann_101_1_step6.py": STEP6, "in/ashann_101_2_prelab.txt": "plan"}
    write(tmp_path, work | {"course.toml": f"{DUE}prelab.due = 2020-03-02", "s.csv": CANVAS})
    assert "Canvas gives no time" in grade("in", "out", "--roster", "s.csv")
    autograder("mark", "out", "101", "prelab", "0")
    assert outcome("101") == ("graded", "10")


@pytest.mark.parametrize(
    ("status", "day", "filled"),
    [("", 9, 1), ("", 10, 0), (" - Extension granted until: 12 March 2020 9:00 PM", 9, 0)],
)
def test_a_fresh_worksheet_with_news_holds_the_grade_back(tmp_path, status, day, filled):
    sheet = "Identifier,Full name,Status,Grade,Last modified (submission)\n"
    sheet += "Participant 1,Ann Ash,Submitted{},,{} March 2020 9:05 AM\n"
    work = {"in/Ann Ash_1_assignsubmission_file/step6.py": STEP6, "old.csv": sheet.format("", 9)}
    write(tmp_path, work | {"course.toml": DUE + DAILY, "new.csv": sheet.format(status, day)})
    grade("in", "out", "--roster", "old.csv")
    assert f"Filled in {filled}" in autograder("export", "moodle", "out", "new.csv")


@pytest.mark.skipif(getattr(os, "geteuid", lambda: 1)() != 0, reason="only root gives files away")
def test_a_student_cannot_date_their_own_file_back(tmp_path):
    course = 'time_zone = "UTC"\ndue = 2020-03-08\nlate.percent_per_day = 10\n'
    files = {f"in/s{n}/step6.py": (STEP6, f"2020-03-0{n}T12:00Z") for n in (1, 2)}
    write(tmp_path, files | {"course.toml": course})
    os.chown(tmp_path / "in/s1/step6.py", 4001, -1)
    assert "bears an earlier time" in " ".join(grade("in", "out").split())
    assert [row["total"] for row in grades(tmp_path / "out").values()] == ["", "10"]
    os.chown(tmp_path / "in/s2/step6.py", 4002, -1)  # all at once, as by a copy that keeps owners
    grade("in", "out")
    assert [row["total"] for row in grades(tmp_path / "out").values()] == ["10", "10"]
