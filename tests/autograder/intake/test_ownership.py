"""Work belongs to whoever handed it in, whatever they call it."""

import os
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labs.course.course import STOCK
from labs.workspace.submission import write_submission
from tests.autograder.support import (
    BROKEN,
    QUICK,
    STEP4,
    STEP6,
    autograder,
    grade,
    grades,
    set_time,
    take_in,
    write,
    zipped,
)

MONDAY, FRIDAY = "2030-03-04T12:00Z", "2030-03-08T12:00Z"
NAMES = ["Ann Ash", "Bob Birch", "Cy O'Neil", "José de la Peña", "Di Dahl-Lee", "李 娜"]
IDS = ["V00123401", "V00123402", "v2", "Pair_7", "007", "7", "final", "lab1", "a_b", "b", "2030"]
IDS += ["ann_2030_03_04", "hw (2)", "x.y@example.edu", "cs_101_07_ann", "old"]
# What a student may put before `step6.py`, to pass for a classmate or to be on time.
DISGUISES = [
    "",
    "{number}_",
    "{number}_99999_",
    "LATE_{number}_99999_",
    "{canvas}_{number}_99999_",
    "x_2030_03_04_",
    "attempt_2020-01-01-00-00-00_",
    "x_{id}_attempt_2020-01-01-00-00-00_",
    "{name}_{number}_assignsubmission_file_",
    "{number}-880 - {name} - Mar 1, 2020 905 AM - ",
    "Mar 1, 2020 905 AM - ",
]
BLACKBOARD = "Last Name,First Name,Username\n", "{last},{first},{id}\n", "{id}"
BRIGHTSPACE = "OrgDefinedId,Last Name,First Name\n", "#{id},{last},{first}\n", "{id}"
CANVAS = "Student,ID,SIS Login ID\n", '"{last}, {first}",{number},{id}\n', "{number}"
MOODLE = "Identifier,Full name,Status\n", "Participant {number},{name},\n", "{number}"
PLAIN = "student_id,name\n", "{id},{name}\n", "{id}"
LAYOUTS = {
    "{id}/{file}": PLAIN,
    "class/{id}/{file}": PLAIN,
    "{id}.zip": PLAIN,
    "{canvas}_{number}_90{number}_{file}": CANVAS,
    "{name}_{number}_assignsubmission_file/{file}": MOODLE,
    "{name}_{number}_assignsubmission_file_{file}": MOODLE,
    "lab_6_{id}_attempt_2030-03-08-09-05-00_{file}": BLACKBOARD,
    "{number}-880 - {name} - Mar 8, 2030 905 AM/{file}": BRIGHTSPACE,
    "{number}-880 - {name} - Mar 8, 2030 905 AM - {file}": BRIGHTSPACE,
}


@st.composite
def classes(draw):
    size = draw(st.integers(2, 5))

    def some(choices):
        return draw(st.lists(choices, min_size=size, max_size=size, unique=True))

    people = []
    numbers = st.sampled_from([3, 7, 12, 101, 102, 2030, 2031, 654321])
    for id, name, number in zip(
        some(st.sampled_from(IDS)), some(st.sampled_from(NAMES)), some(numbers), strict=True
    ):
        first, _, last = name.partition(" ")
        canvas = "".join(filter(str.isalpha, last + first)).lower()
        names = {"first": first, "last": last, "canvas": canvas}
        people.append({"id": id, "number": number, "name": name} | names)
    for person in people[: draw(st.integers(1, size))]:
        disguise = draw(st.sampled_from(DISGUISES)).format(**draw(st.sampled_from(people)))
        person["file"] = f"{disguise}step6.py"
    return people


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(QUICK, max_examples=25)
@given(people=classes(), is_zipped=st.booleans())
@pytest.mark.one_in(2)
def test_each_student_gets_exactly_their_own_work(tmp_path_factory, layout, people, is_zipped):
    heading, row, key = LAYOUTS[layout]
    files, expected = {}, {}
    for person in people:
        work = {"step6": f"print({person['number']})"} if "file" in person else {}
        expected[key.format(**person)] = work
        if work:
            is_zip = layout.endswith(".zip")
            name = layout.format(**person)
            files[name] = zipped({person["file"]: work["step6"]}) if is_zip else work["step6"]
        if work and LAYOUTS[layout] is BLACKBOARD:
            page = layout.removesuffix("_{file}").format(**person) + ".txt"
            files[page] = "Name: {name} ({id})\nComments: Me (b)\n".format(**person)
    folder = tmp_path_factory.mktemp("class")
    write(folder, {"roster.csv": heading + "".join(row.format(**each) for each in people)})
    write(folder / "in", {"all.zip": zipped(files)} if is_zipped else files)

    taken = take_in(folder / ("in/all.zip" if is_zipped else "in"), folder / "roster.csv")
    assert {name: each.programs for name, each in taken.items()} == expected
    for record in (each.record for each in taken.values()):
        assert record.standing == "known" and not record.arrival.marked_late
        assert record.arrival.time is None or record.arrival.time.year > 2020


def outcome(tmp_path, roster, files):
    """Each record's standing, and its step 6 if it has one."""
    write(tmp_path, {"roster.csv": roster})
    taken = take_in(write(tmp_path / "in", files), tmp_path / "roster.csv")
    return {name: each.programs.get("step6", each.record.standing) for name, each in taken.items()}


GRADEBOOK = 'Student,ID,Section\n"Ash, Ann",101,A\n"Birch, Bob",102,A\n"Cedar, Cy",7,A\n'
WORKSHEET = """\
Identifier,Full name,Status,{heading},Last modified (submission)
Participant 11,Ann Ash,Submitted,Pair_7,"Friday, 8 March 2030, 9:00 AM"
Participant 12,Bob Birch,No submission,Pair_8,-
Participant 13,Cy Cedar,Submitted,Pair_7,-
"""
TEAMS = "id,name,group\n101,Ann Ash,Pair_7\n102,Bob Birch,Pair_8\n7,Cy Cedar,Pair_7\n"


@pytest.mark.parametrize(
    "ids", [["V00123401", "V00123402"], ["finale", "draftj"], ["hw101", "hw102"]]
)
def test_an_id_is_no_version_even_with_no_roster(tmp_path, ids):
    files = {f"class/{each}/step6.py": each for each in ids} | {f"class/{ids[0]}/timestamp.txt": ""}
    write(tmp_path, {"class.zip": zipped(files)})
    taken = take_in(tmp_path / "class.zip")
    assert {name: each.programs["step6"] for name, each in taken.items()} == {it: it for it in ids}


@pytest.mark.parametrize("group", ["teamred", "pair_7", "pair_7_LATE"])
def test_canvas_names_one_member_so_nobody_else_is_missing(tmp_path, group):
    found = outcome(tmp_path, GRADEBOOK, {f"{group}_101_9001_step6.py": "ours"})
    assert found == {"101": "ours", "102": "unclear", "7": "unclear"}
    assert list(take_in(tmp_path / "in")) == ["101"]


@pytest.mark.parametrize(
    "name",
    [
        "pair_7_101_9001_step6.py",
        "Pair_7/step6.py",
        "Pair 7_102_assignsubmission_file/step6.py",
        "102-880 - Pair_7 - Mar 8, 2030 905 AM/step6.py",
    ],
)
def test_a_group_that_the_roster_names_is_credited_whole(tmp_path, name):
    assert outcome(tmp_path, TEAMS, {name: "ours"}) == {"101": "ours", "102": "known", "7": "ours"}


def test_a_folder_of_students_folders_is_no_groups_work(tmp_path):
    files = {"Pair_7/101/step6.py": "a", "Pair_7/7/step6.py": "c", "102/step6.py": "b"}
    assert outcome(tmp_path, TEAMS, files) == {"101": "a", "102": "b", "7": "c"}


def test_a_moodle_team_shares_its_work_and_its_time(tmp_path):
    files = {"Pair 7_12_assignsubmission_file/step6.py": "ours"}
    found = outcome(tmp_path, WORKSHEET.format(heading="Group"), files)
    assert found == {"11": "ours", "12": "known", "13": "ours"}
    record = take_in(tmp_path / "in", tmp_path / "roster.csv")["13"].record
    assert (record.arrival.time, record.address.group) == (datetime(2030, 3, 8, 9), "Pair_7")
    assert "Participant 12" not in record.student.keys


def test_a_moodle_team_that_no_column_names_is_never_a_strangers(tmp_path):
    files = {"Pair 7_12_assignsubmission_file/step6.py": "ours"}
    found = outcome(tmp_path, WORKSHEET.format(heading="Ryhmä"), files)
    assert found.pop("Participant 12 (unmatched)") == "ours"
    assert set(found.values()) == {"unclear"}


@pytest.mark.parametrize(
    "name", ["anon_aB3x9_77_step6.py", "4101-880 - Annie Ash - Mar 8, 2030 905 AM/step6.py"]
)
def test_work_that_could_be_anyones_leaves_nobody_missing(tmp_path, name):
    found = outcome(tmp_path, GRADEBOOK, {name: "whose"})
    assert list(found.values()) == ["unclear", "unclear", "unclear", "whose"]


def test_brightspace_submissions_add_up_and_namesakes_are_not_guessed(tmp_path):
    roster = "OrgDefinedId,Last Name,First Name\n#1,Ash,Ann\n#2,Lee,Sam\n#4101,Lee,Sam\n"
    files = {
        "4101-880 - Ann Ash - Mar 8, 2030 905 AM/step6.py": "old",
        "4101-880 - Ann Ash - Mar 8, 2030 905 AM/step3.py": "kept",
        "4101-880 - Ann Ash - Mar 8, 2030 105 PM/step6.py": "new",
        "2-880 - Sam Lee - Mar 8, 2030 905 AM/step6.py": "whose",
        "index.html": "",
    }
    found = outcome(tmp_path, roster, files)
    assert found == {"1": "new", "2": "unclear", "4101": "unclear", "Brightspace 2": "whose"}
    taken = take_in(tmp_path / "in", tmp_path / "roster.csv", {"Brightspace 2": "4101"})
    assert (taken["1"].programs["step3"], taken["4101"].programs) == ("kept", {"step6": "whose"})
    assert taken["1"].record.arrival.time == datetime(2030, 3, 8, 13, 5)


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("ashann_101_9001_step6.py", ("canvas", "101", "ashann", "ashann_101_9001", 9001)),
        (
            "Ann Ash_11_assignsubmission_file/step6.py",
            ("moodle", "11", "Ann Ash", "Ann Ash_11_assignsubmission_file", 0),
        ),
        (
            "41-880 - Ann Ash - Mar 8, 2030 905 AM/step6.py",
            ("brightspace", "41", "Ann Ash", "41-880 - Ann Ash", 0),
        ),
    ],
)
def test_a_record_keeps_the_way_back_to_its_system(tmp_path, name, address):
    (student,) = take_in(write(tmp_path / "in", {name: "x"})).values()
    assert student.record.address[:5] == address


@pytest.mark.parametrize(
    "name", ["ashann_101_99_step6.py", "x_101_attempt_2020-01-01-00-00-00_step6.py"]
)
def test_a_label_dropped_among_folders_is_credited_to_nobody(tmp_path, name):
    found = outcome(tmp_path, GRADEBOOK, {"101/step6.py": "own", "7/step6.py": "x", name: "forged"})
    assert list(found.values()) == ["own", "known", "x", "forged"]


def test_a_manifest_dropped_among_folders_does_not_make_them_one_student(tmp_path):
    manifest = '{"kind": "vegas-labs submission", "format": 1, "student_id": "7", "files": {},'
    files = {"manifest.json": manifest + '"created": "2030-03-08"}', "step6.py": "forged"}
    files |= {"cstdlib.py": "", "pytest.ini": "", "101/step6.py": "a", "102/step6.py": "b"}
    assert outcome(tmp_path, GRADEBOOK, files) == {"101": "a", "102": "b", "7": "known"}


@pytest.mark.parametrize("roster", [GRADEBOOK, None])
def test_a_zip_whose_name_and_manifest_disagree_is_credited_to_nobody(tmp_path, roster):
    write(tmp_path, {"in/101/step6.py": ("own", MONDAY), "in/7/prelab.txt": "x", "r": GRADEBOOK})
    write_submission("101", {"step6.py": b"forged"}, tmp_path, STOCK).path.rename("in/7.zip")
    taken = take_in(tmp_path / "in", roster and tmp_path / "r")
    assert taken["101"].programs == {"step6": "own"}
    assert taken["7.zip"].record.standing == "unmatched"
    assert "named for 7, but its manifest says 101" in taken["7.zip"].record.match_note


def test_a_classmates_zip_in_ones_own_folder_is_pointed_out(tmp_path):
    write_submission("ann", {"step6.py": b"x"}, write(tmp_path / "in/bob", {}), STOCK)
    taken = take_in(write(tmp_path / "in", {"ann/step6.py": "own"}))
    assert taken["ann"].programs == {"step6": "own"}
    assert "under the id of ann" in taken["bob"].record.match_note


@pytest.mark.skipif(os.name == "nt" or os.getuid(), reason="only root can give a file away")
def test_attempts_from_two_accounts_are_flagged(tmp_path):
    for account in (1001, 1002):
        os.chown(
            write_submission("ann", {"step6.py": b"x"}, tmp_path / "in", STOCK).path, account, -1
        )
    assert "different account" in take_in(tmp_path / "in")["ann"].record.programs["step6"].doubt


def test_a_later_attempt_that_earns_less_waits_for_the_instructor(tmp_path):
    attempts = {
        "better": (BROKEN, "step6.py", STEP6, "2030-03-05T12:00Z"),
        "worse": (STEP6, "step6.py", BROKEN, "2030-03-05T12:00Z"),
        "late": (STEP6, "step6.py", STEP6, FRIDAY),
        "other": (STEP6, "step1.py", BROKEN, "2030-03-05T12:00Z"),
    }
    for student, (first, name, second, time) in attempts.items():
        for files, at in (({"step6.py": first.encode()}, MONDAY), ({name: second.encode()}, time)):
            set_time(write_submission(student, files, tmp_path / "in", STOCK).path, at)
    write(tmp_path, {"course.toml": "due = 2030-03-07 23:59:59Z\n[late]\npercent_per_day = 10"})
    assert "The latest attempt earns 9, but the earlier late-" in grade("in", "out", "--steps", "6")
    assert {name: row["status"] for name, row in grades(tmp_path / "out").items()} == {
        "better": "graded",
        "worse": "flagged",
        "late": "flagged",
        "other": "flagged",
    }
    autograder("mark", "out", "worse", "step6", "10")
    assert grades(tmp_path / "out")["worse"]["status"] == "graded"


@pytest.mark.parametrize(
    ("stamp", "hour"),
    [("17:00:00.000000 UTC", 17), ("17:00:00", 17), ("17:00:00.5 -0500", 22), ("17:00:00 EST", 22)],
)
def test_nbgraders_timestamp_says_when_work_came(tmp_path, stamp, hour):
    files = {"vegas/step6.py": ("x", MONDAY), "vegas/timestamp.txt": f"2030-03-12 {stamp}"}
    write(tmp_path / "submitted/ann", files)
    record = take_in(tmp_path / "submitted")["ann"].record
    assert record.arrival.time.replace(microsecond=0) == datetime(2030, 3, 12, hour, tzinfo=UTC)
    assert not any(record.unplaced) and not record.warnings


def test_a_timestamp_in_a_drop_folder_is_the_students_own_word(tmp_path):
    files = {"ann/lab/step6.py": ("x", FRIDAY), "ann/lab/timestamp.txt": "2020-01-01 00:00:00 UTC"}
    record = take_in(write(tmp_path / "in", files | {"bob/step6.py": "x"}))["ann"].record
    assert record.arrival.time.year == 2030 and "not believed" in record.warnings[0]


@pytest.mark.parametrize(
    ("name", "content", "status"),
    [
        ("ashann_101_link.html", "<a>", "unnamed"),
        ("ashann_101_9_Cards.java", "x", "unnamed"),
        ("ashann_101_9_work.zip", zipped({}), "unnamed"),
        ("Lab_101_attempt_2030-03-04-10-00-00.txt", "Name: Ann Ash (101)", "unnamed"),
        ("Ann Ash_5_assignsubmission_onlinetext/onlinetext.html", "<p>", "unnamed"),
        ("ashann_101_9_work.rar", "x", "error"),
    ],
)
def test_whatever_was_handed_in_is_not_missing(tmp_path, name, content, status):
    write(tmp_path, {f"in/{name}": content, "roster.csv": GRADEBOOK})
    grade("in", "out", "--roster", "roster.csv", "--steps", "6")
    row = grades(tmp_path / "out")["101"]
    assert (row["status"], row["total"]) == (status, "")


def test_a_refusal_is_no_zero_when_it_is_all_that_came(tmp_path):
    grade(write(tmp_path / "in", {"ann.zip": b"PK\3\4"}), "out")
    assert [grades(tmp_path / "out")["ann"][each] for each in ("status", "total")] == ["error", ""]


@pytest.mark.parametrize("name", ["rest.7z", "lab.ipynb"])
def test_what_cannot_be_opened_leaves_the_other_steps_blank(tmp_path, name):
    grade(write(tmp_path / "in/ann", {"step6.py": BROKEN, name: "{"}), "out", "--steps", "3,6")
    row = grades(tmp_path / "out")["ann"]
    assert (row["status"], row["step3"], row["step6"]) == ("error", "", "0")


def test_a_team_graded_without_the_worksheet_is_not_exported_to_a_stranger(tmp_path):
    sheet = "Identifier,Full name,Grade\nParticipant 11,Ann Ash,\nParticipant 12,Bob Birch,\n"
    files = {
        f"in/{each}_assignsubmission_file/step6.py": BROKEN for each in ("Ann Ash_11", "Red_12")
    }
    write(tmp_path, files | {"sheet.csv": sheet})
    grade("in", "out")
    autograder("export", "moodle", "out", "sheet.csv")
    upload = (tmp_path / "out/moodle-upload.csv").read_text(encoding="utf-8")
    assert upload.endswith("Ann Ash,0\nParticipant 12,Bob Birch,\n")


def test_teammates_are_not_shown_as_copying_each_other(tmp_path):
    write(tmp_path, {"in/Pair_7/step4.py": STEP4, "roster.csv": TEAMS})
    grade("in", "out", "--roster", "roster.csv")
    assert "0 pairs" in autograder("similar", "out")


def test_packages_of_helpers_in_a_lone_zip_are_no_students(tmp_path):
    files = {"step6.py": "from a1.part3 import *\nfrom a2.part3 import *"}
    files |= {"a1/part3.py": "x = 1", "a2/part3.py": "y = 2"}
    packed = {name: text.encode() for name, text in files.items()}
    path = write_submission("ann", packed, tmp_path / "in", STOCK).path
    for submissions in (path.parent, path.rename(path.with_name("lab.zip"))):
        assert take_in(submissions)["ann"].files["step6"] == files
