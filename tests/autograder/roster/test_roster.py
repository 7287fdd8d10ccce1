"""Rosters as people save them, and matching work to them without guessing."""

import csv
import io
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.roster.reading import read_roster
from labs.errors import InputError
from tests.autograder.support import QUICK, take_in, write, zipped

CLEAN = [("007", "José Sample"), ("CAMPUS\\lee", "Lee, Sam")]
WORK = "print(1)\n"
WORKSHEET = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (submission)
Participant 7,Sam Lee,a@example.edu,Submitted,,10.00,"Monday, 4 March 2030, 1:15 PM"
Participant 8,Sam Lee,b@example.edu,No submission,,10.00,-
"""


def roster(folder, content):
    return write(folder, {"roster.csv": content}) / "roster.csv"


def students(folder, content):
    return [(each.id, each.name) for each in read_roster(roster(folder, content)).students]


@pytest.mark.parametrize(
    "content",
    [
        'student_id,name\n007,José Sample\nCAMPUS\\lee,"Lee, Sam"\n',
        "\ufeffStudent ID;Name\r\n007;José Sample\r\nCAMPUS\\lee;Lee, Sam\r\n",
        "CS 101, fall;\n;\nID;Full name\n\n007;José Sample\n;\nCAMPUS\\lee;Lee, Sam".encode(
            "cp1252"
        ),
        "Name\tUsername\nJose\u0301  Sample\t 007 \nLee, Sam\tCAMPUS\\lee\n".encode("utf-16"),
        'sep=;\nid;name\n="007";José Sample\nCAMPUS\\lee;Lee, Sam\nTotal;\n',
        'id, name\n007, José Sample\nCAMPUS\\lee, "Lee, Sam"\n' * 2,
    ],
)
def test_a_roster_from_excel_reads_as_the_clean_one(tmp_path, content):
    assert students(tmp_path, content) == CLEAN


def test_a_student_on_two_rows_keeps_all_that_either_says(tmp_path):
    content = (
        "id,name,email,section,group,Own due time\n"
        '1,"Lee, Sam",,1002,,\n2,Ann,,1001,,\n1,SAM LEE,sl@example.edu,1001,Aces,2030-03-08\n'
    )
    sam, ann = read_roster(roster(tmp_path, content)).students
    assert (sam.name, sam.section, sam.group) == ("Lee, Sam", "1001 and 1002", "Aces")
    assert (sam.other_ids, sam.due) == (("sl@example.edu", "sl"), datetime(2030, 3, 8, 23, 59, 59))
    assert ann.section == "1001"


def test_a_workbook_reads_as_excel_shows_it(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    tab = book.create_sheet()
    for row in (["CS 101"], [], ["Student ID", "Name"], [7, "José Sample"], [], CLEAN[1]):
        tab.append(row)
    tab["A4"].number_format = "000"
    book.save(tmp_path / "roster.xlsx")
    assert [each[:2] for each in read_roster(tmp_path / "roster.xlsx").students] == CLEAN


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "Student;ID;SIS User ID;SIS Login ID;Section;Lab (5)\n;;;;;Manual Posting\n"
            "    Points Possible;;;;;10,00\nLee, Sam;101.0;S9;slee;A;\nStudent, Test;9;;f3;A;\n",
            ("101", "Lee, Sam"),
        ),
        (
            '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Lab [Total Pts: 9 Score] |5"\n'
            '"Lee"\t"Sam"\t"slee"\t"101"\t""\n'.encode("utf-16"),
            ("slee", "Sam Lee"),
        ),
        ("First name,Surname,ID number,Email address\nSam,Lee,,s@x.edu\n", ("s@x.edu", "Sam Lee")),
        (
            "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Zuletzt geändert\n"
            "Teilnehmer/in77,Sam Lee,s@x.edu,,,10,-\n",
            ("77", "Sam Lee"),
        ),
    ],
)
def test_each_systems_own_sheet_is_a_roster(tmp_path, content, expected):
    assert students(tmp_path, content) == [expected]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no column of student ids"),
        ("name\nSam Lee\n", "no column of student ids"),
        ("id,name\n", "no students"),
        ("id,name\n1,Sam\n1,Ann\n", "row 3: the id 1 is given to both"),
        ("id,team\n1,A\n2,A\n1,B\n", "row 4: 1 is in two groups, A and B. .* row 2"),
        ("id,Own due time\n1,2030-03-08\n1,2030-03-09\n", "row 3: 1 has two due times"),
        ("id,name\n1,Sam\n,Ann\n", "row 3: Ann has no id"),
        ('id,name\n1,"Sam\n2,Ann\n', "row 2: a quotation mark"),
        ("id,name\n1.23E+11,Sam\n", "Excel has rounded"),
        (b"\xd0\xcf\x11\xe0 old Excel", "neither CSV nor xlsx"),
        (zipped({"content.xml": ""}), "not xlsx"),
    ],
)
def test_a_roster_that_cannot_be_used_names_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        students(tmp_path, content)


@QUICK
@given(
    people=st.dictionaries(
        st.text("0179abZ\\_.", min_size=1, max_size=6),
        st.text("Aéñ'\",;|-", min_size=1, max_size=8).map(lambda text: f"S{text}m Lee"),
        min_size=1,
        max_size=5,
    ),
    delimiter=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]),
    has_title=st.booleans(),
)
def test_any_saved_roster_is_read_back(tmp_path_factory, people, delimiter, encoding, has_title):
    stream = io.StringIO()
    rows = [["Sample class", ""], []] * has_title + [["id", "name"], *people.items()]
    csv.writer(stream, delimiter=delimiter).writerows(rows)
    data = stream.getvalue().encode(encoding)
    assert students(tmp_path_factory.getbasetemp(), data) == list(people.items())


fragments = ["id", "Student", "Identifier", "Participant 1", ",", ";", '"', "\n", "\0", "é", "sep="]


@QUICK
@given(st.binary() | st.lists(st.sampled_from(fragments), max_size=25).map("".join))
def test_any_bytes_give_students_or_a_plain_refusal(tmp_path_factory, content):
    try:
        ids = [each for each, _ in students(tmp_path_factory.getbasetemp(), content)]
    except InputError as error:
        assert "roster.csv" in str(error)
    else:
        assert all(ids) and len(set(ids)) == len(ids)


def standings(tmp_path, content, names, matches=None):
    folder = write(tmp_path / "in", dict.fromkeys(names, WORK))
    taken = take_in(folder, roster(tmp_path, content), matches)
    return {name: (each.record.standing, bool(each.programs)) for name, each in taken.items()}


def test_everyone_is_listed_once_and_ids_are_unchanged(tmp_path):
    content = "id,email\nJLee,\n007,\nhw (2),\nabsent,\nempty,\n55,mail@example.edu\n"
    names = [f"{each}/step3.py" for each in ("jlee", "007", "hw (2)", "stranger", "mail")]
    assert standings(tmp_path, content, [*names, "empty/"]) == {
        **dict.fromkeys(["JLee", "007", "hw (2)", "55"], ("known", True)),
        **dict.fromkeys(["absent", "empty"], ("known", False)),
        "stranger": ("unmatched", True),
    }


def test_a_near_miss_is_suggested_but_matched_only_when_the_course_says_so(tmp_path):
    content = "id\n007\n"
    assert standings(tmp_path, content, ["7/step3.py"])["7"] == ("unmatched", True)
    assert "007" in take_in(tmp_path / "in", tmp_path / "roster.csv")["7"].record.match_note
    assert standings(tmp_path, content, [], {"7": "007"}) == {"007": ("known", True)}


def test_two_sam_lees_are_not_told_apart_by_guess(tmp_path):
    content = "id,name\n7,Sam Lee\n8,Sam Lee\n9,Ann Sample\n"
    names = [f"{each}_assignsubmission_file/step3.py" for each in ("Sam Lee_7", "Ann Sample_8")]
    assert standings(tmp_path, content, names) == {
        "7": ("unclear", False),
        "8": ("unclear", False),
        "9": ("known", True),
        "Participant 7": ("unmatched", True),
    }


def test_moodles_worksheet_tells_them_apart_and_gives_the_time(tmp_path):
    names = ["Sam Lee_7_assignsubmission_file/step3.py"]
    assert standings(tmp_path, WORKSHEET, names) == {"7": ("known", True), "8": ("known", False)}
    arrival = take_in(tmp_path / "in", tmp_path / "roster.csv")["7"].record.arrival
    assert arrival.time == datetime(2030, 3, 4, 13, 15)


def test_canvas_work_under_another_id_is_not_matched_by_name(tmp_path):
    content = 'Student,ID,Section\n"Lee, Sam",101,A\n"Lee, Sam",102,A\n"One, Ann",103,A\n'
    found = standings(tmp_path, content, ["leesam_102_1_step3.py", "oneann_555_2_step3.py"])
    assert (found["102"], found["103"]) == (("known", True), ("unclear", False))
    assert found["555"] == ("unmatched", True)


@pytest.mark.parametrize(
    ("content", "system", "expected"),
    [
        (
            "LastName,FirstName,ID,SIS Login ID,Section\n    Points Possible,,,,\n"
            "Lee,Sam,101,slee,A\nStudent,Test,9,f3,A\n",
            "canvas",
            ("101", "Sam Lee", ("slee",)),
        ),
        (
            "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#07,#sl,Lee,Sam,#\n",
            "brightspace",
            ("07", "Sam Lee", ("sl",)),
        ),
        ("ID,Name,A,B,C,D,E\nPair_7,Sam Lee,1,2,3,4,5\n", "folder", ("Pair_7", "Sam Lee", ())),
    ],
)
def test_a_sheets_system_is_known_by_its_headings(tmp_path, content, system, expected):
    found = read_roster(roster(tmp_path, content))
    assert (found.system, [each[:3] for each in found.students]) == (system, [expected])


def worksheet(*rows):
    lines = [
        f'Participant {number},Sam,"{status}","Friday, {due} March 2030, 11:59 PM",'
        '"Monday, 4 March 2030, 1:15 PM"\n'
        for number, (status, due) in enumerate(rows)
    ]
    return "Identifier,Full name,Status,Due date,Last modified (submission)\n" + "".join(lines)


def test_moodle_gives_a_due_time_only_to_those_with_one_of_their_own(tmp_path):
    until = "Submitted - 1 day late - Extension granted until: Friday, 15 March 2030, 11:59 PM"
    content = worksheet(("", 8), (until, 8), ("", 12), ("", 12), (until, 22))
    dues = [each.due for each in read_roster(roster(tmp_path, content)).students]
    assert dues == [None, *(datetime(2030, 3, day, 23, 59) for day in (15, 12, 12, 22))]


def test_an_extension_that_cannot_be_read_is_not_passed_over(tmp_path):
    with pytest.raises(InputError, match="row 2: '15/03/30' is not a time"):
        read_roster(roster(tmp_path, worksheet(("Extension granted until: 15/03/30", 8))))


def test_work_that_the_worksheet_lists_and_the_download_lacks_is_not_missing(tmp_path):
    found = standings(tmp_path, WORKSHEET, [])
    assert found == {"7": ("unclear", False), "8": ("known", False)}
