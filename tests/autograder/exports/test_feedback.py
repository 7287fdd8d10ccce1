"""Feedback goes back in the form that each system takes, and only ever to its own student."""

import csv
import io
import re
import zipfile

import pytest

from tests.autograder.support import BROKEN, STEP6, autograder, grade, write

CANVAS = "Student,ID,Section,Group,Lab (5)\nPoints Possible,,,,10\n"
BLACKBOARD = '"Last Name","First Name","Username","Lab [Total Pts: 10 Score] |77"'
COMMENTS = ',"Grading Notes","Notes Format","Feedback to Learner","Feedback Format"'
BRIGHTSPACE = "OrgDefinedId,Last Name,First Name,Group,Lab Points Grade <Numeric MaxPoints:10>,"
BRIGHTSPACE += "End-of-Line Indicator\n"
WORKSHEET = "Identifier,Full name,Email address,Group,Grade,Maximum Grade,Last modified (grade)\n"


@pytest.fixture
def home(tmp_path):
    return tmp_path


def graded_class(home, sheet, work, comments=(), course="", roster=True):
    """Each student in `comments` is told something that names them."""
    write(home, {"sheet.csv": sheet, "course.toml": course})
    grade(write(home / "in", work), home / "out", *["--roster", home / "sheet.csv"] * roster)
    for student in comments:
        autograder("mark", home / "out", student, "-m", f"Only for {student}.")


def hand_back(home, system, code=0):
    output = autograder("export", system, home / "out", home / "sheet.csv", "--feedback", code=code)
    bundle = home / f"out/{system}-feedback.zip"
    if not bundle.exists():
        return output, {}
    with zipfile.ZipFile(bundle) as archive:
        return output, {name: archive.read(name).decode() for name in archive.namelist()}


def told(files):
    return {name: re.findall(r"Only for (\w+)", text) for name, text in files.items()}


def test_canvas_gets_plain_text_under_a_real_files_id(home):
    sheet = CANVAS + "Ann Ash,101,A,,\nBo Birch,102,A,,\nCy Cedar,103,A,,\nDi Dale,104,A,,\n"
    work = {"ashann_101_9001_step6.py": STEP6, "birchbo_LATE_102_9002_step6.py": BROKEN}
    work |= {"cedarcy_103_text.html": "see me", "104/step6.py": STEP6}
    graded_class(home, sheet, work, ["101", "102"])
    autograder("mark", home / "out", "103", "step6", "5")
    output, files = hand_back(home, "canvas")
    ann, bo = "student_101_9001_feedback.txt", "student_102_9002_feedback.txt"
    assert told(files) == {ann: ["101"], bo: ["102"]}
    assert "Total: 10 / 10" in files[ann] and "def card_name(n)" in files[bo]
    assert "<" not in files[ann] and "Birch" not in files[ann]
    assert "they sent none: 103" in output and "from a Canvas download: 104" in output


@pytest.mark.parametrize(
    ("work", "group", "roster"),
    [
        (["pair_7_101_9001_step6.py"], "Pair_7", True),
        (["red_101_9001_step6.py"], "", True),
        (["red_101_9001_step6.py"], "", False),
        (["ashann_101_9001_step6.py", "birchbo_102_9001_step6.py"], "", True),
    ],
    ids=["known group", "unknown members", "no roster", "graded individually"],
)
@pytest.mark.one_in(2)
def test_a_canvas_group_reads_no_members_own_marks(home, work, group, roster):
    sheet = CANVAS + f"Ann Ash,101,A,{group},\nBo Birch,102,A,{group},\n"
    graded_class(home, sheet, dict.fromkeys(work, BROKEN), ["101"], roster=roster)
    autograder("mark", home / "out", "101", "step6", "3.25")
    output, files = hand_back(home, "canvas")
    [(name, text)] = files.items()
    assert name == "student_101_9001_feedback.txt" and "def card_name(n)" in text
    assert not re.search(r"Only for|3\.25|Ann|101", text) and "no marks or comments: 101" in output


def test_a_group_reads_the_marks_that_all_its_members_have(home):
    sheet = CANVAS + "Ann Ash,101,A,Red,\nBo Birch,102,A,Red,\n"
    graded_class(home, sheet, {"red_102_9001_step6.py": STEP6})
    for student in ("101", "102"):
        autograder("mark", home / "out", student, "-m", "Well done, both.")
    output, files = hand_back(home, "canvas")
    assert "Well done, both." in files["student_102_9001_feedback.txt"]
    assert "reaches 2 students" in output and "in part" not in output


def test_work_sent_for_a_classmate_does_not_bring_the_sender_their_feedback(home):
    sheet = CANVAS + "Ann Ash,101,A,,\nBo Birch,102,A,,\n"
    work = {"birchbo_102_9002_step6.py": STEP6}
    graded_class(home, sheet, work, ["101"], course="matches.102 = '101'")
    write(home, {"out/canvas-feedback.zip": "from an earlier export"})
    output, files = hand_back(home, "canvas")
    assert files == {} and "another name or id: 101" in output


def test_anonymous_work_is_answered_under_its_anonymous_id(home):
    work = {"LATE_anon_aB3x9_9002_step6.py": STEP6}
    graded_class(home, CANVAS + "Ann Ash,101,A,,\n", work, ["101"], course="matches.aB3x9 = '101'")
    assert told(hand_back(home, "canvas")[1]) == {"anon_aB3x9_9002_feedback.txt": ["101"]}


def test_moodles_comments_are_left_out_and_the_sheet_goes_up_first(graded):
    sheet = "Identifier,Feedback comments,Email address,Grade,Maximum Grade\n"
    write(graded, {"sheet.csv": sheet + "Participant 1,Good but,sample-01@example.edu,,10\n"})
    output, files = hand_back(graded, "moodle")
    assert len(files) == 1 and "moodle-feedback.zip after the sheet" in output
    headings, row = (graded / "out/moodle-upload.csv").read_text(encoding="utf-8").splitlines()
    assert headings == "Identifier,Email address,Grade,Maximum Grade"
    assert row == "Participant 1,sample-01@example.edu,10,10"


def test_a_name_cannot_change_whose_a_moodle_feedback_file_is(home):
    sheet = WORKSHEET + "Participant 11,Ann_7 Ash,ann@example.edu,,,10,-\n"
    sheet += "Participant 12,../Bo,bo@example.edu,,,10,-\n"
    graded_class(home, sheet, {"ann/step6.py": STEP6, "bo/step6.py": STEP6}, ["11", "12"])
    assert told(hand_back(home, "moodle")[1]) == {
        "Ann 7 Ash_11_assignsubmission_file/autograder-feedback.html": ["11"],
        "Bo_12_assignsubmission_file/autograder-feedback.html": ["12"],
    }


def test_a_moodle_teams_feedback_goes_by_row_and_replaces_no_markers_comment(home):
    def export(*ends):
        rows = (f"Participant {at},Sample {at},,Red,,10,{end}\n" for at, end in enumerate(ends, 11))
        return WORKSHEET.replace("\n", ",Feedback comments\n") + "".join(rows)

    def comments():
        with (home / "out/moodle-feedback.csv").open(encoding="utf-8", newline="") as stream:
            rows = list(csv.DictReader(stream))
        assert {row["Grade"] for row in rows} == {"10"}
        return {row["Identifier"][-2:]: row["Feedback comments"] for row in rows}

    marked = '"8 March 2030, 9:05 AM",'  # a comment that is a picture is downloaded as a blank
    sheet = export("-,", "-,", f"{marked}See me.", marked)
    graded_class(home, sheet, {"Red_12_assignsubmission_file/step6.py": STEP6}, ["11", "12"])
    output, files = hand_back(home, "moodle")
    assert not files and told(comments()) == {"11": ["11"], "12": ["12"]}
    assert "marker has made in Moodle: 13 (Sample 13), 14" in output

    ours = re.sub('<.*?>|"', "", comments()["11"])  # as the next download has it
    write(home, {"sheet.csv": export(f'{marked}"{ours}"', f'{marked}"{ours} Well done."')})
    hand_back(home, "moodle")
    assert list(comments()) == ["11"]


def test_another_assignments_participant_numbers_are_not_believed(home):
    rows = "Participant {},Ann Ash,ann@example.edu,,,10,-\n"
    rows += "Participant {},Bo Birch,bo@example.edu,,,10,-\n"
    work = {"ann/step6.py": STEP6, "bo/step6.py": BROKEN}
    graded_class(home, WORKSHEET + rows.format(11, 12), work, ["ann", "bo"])
    write(home, {"sheet.csv": WORKSHEET + rows.format(12, 11)})
    files = told(hand_back(home, "moodle")[1])
    assert {name.split("_")[1]: whose for name, whose in files.items()} == {
        "12": ["ann"],
        "11": ["bo"],
    }


def test_a_rosters_own_numbers_are_not_taken_for_canvass(home):
    graded_class(home, "id,name\n1,Ann Ash\n2,Bo Birch\n", {"1/step6.py": STEP6})
    write(home, {"sheet.csv": CANVAS + '"Birch, Bo",1,A,,\n"Ash, Ann",2,A,,\n'})
    assert "Grade again with --roster" in hand_back(home, "canvas", code=2)[0]


def test_moodles_gradebook_cannot_address_feedback(home):
    sheet = "Email address,Assignment: Lab (Real)\nann@example.edu,\n"
    graded_class(home, sheet, {"ann/step6.py": STEP6})
    assert "grading worksheet" in hand_back(home, "moodle", code=2)[0]


def test_brightspace_from_download_to_uploads(home):
    rows = [("007", "Ash,Ann", ""), ("008", "Birch,Bo", "Red"), ("009", "Cedar,Cy", "Red")]
    rows += [("010", "Lee,Sam", ""), ("011", "Lee,Sam", "")]
    sheet = BRIGHTSPACE + "".join(f"#{n},{name},{group},,#\n" for n, name, group in rows)
    folders = ["4101-88 - Ann Ash", "77-88 - Red", "4105-88 - Sam Lee"]
    work = {f"{each} - Mar 8, 2030 905 AM/step6.py": STEP6 for each in folders}
    graded_class(home, sheet, work | {"index.html": ""}, ["007", "008"])
    output, files = hand_back(home, "brightspace")
    assert told(files) == {
        "4101-88 - Ann Ash/autograder-feedback.html": ["007"],
        "77-88 - Red/autograder-feedback.txt": [],
    }
    assert "unclear: 010 (Sam Lee), 011" in output.partition("Not reached")[2]
    upload = (home / "out/brightspace-upload.csv").read_text(encoding="utf-8").splitlines()
    assert upload[1:] == ["#007,10,#", "#008,10,#", "#009,10,#", "#010,,#", "#011,,#"]


def blackboard_upload(home, sheet):
    write(home, {"sheet.csv": sheet})
    hand_back(home, "blackboard")
    text = (home / "out/blackboard-upload.csv").read_text(encoding="utf-8")
    return text, list(csv.DictReader(io.StringIO(text)))


def test_blackboards_comments_are_added_to_once_and_never_erased(graded):
    write(graded, {"marks.csv": 'id,comment\n101,"Use <b>:\r\n  if x & y"\n'})
    autograder("mark", graded / "out", "--sheet", graded / "marks.csv")
    sheet = BLACKBOARD + COMMENTS + "\nOne,Sample,sample-01,4,note,P,1 < 2,PLAIN_TEXT\n"
    sheet += "Four,Sample,sample-04,,,,<p>See me</p>,HTML\n"
    text, (one, four) = blackboard_upload(graded, sheet)
    said = one["Feedback to Learner"]
    assert said.startswith("1 &lt; 2<pre>") and "Use &lt;b&gt;:<br>&gt;   if x &amp; y" in said
    assert (one["Grading Notes"], one["Feedback Format"]) == ("note", "SMART_TEXT")
    assert list(four.values())[-2:] == ["<p>See me</p>", "HTML"]
    rewritten = text.replace("<br>", "<br />")
    assert blackboard_upload(graded, rewritten)[0] == rewritten


def test_blackboards_unseen_comments_are_not_written_over(graded):
    other = ',"Quiz [Total Pts: 5 Score] |78"' + COMMENTS
    sheet = BLACKBOARD + other + "\nOne,Sample,sample-01,{},5,,,about the quiz,HTML\n"
    words = (
        "export",
        "blackboard",
        graded / "out",
        graded / "sheet.csv",
        "--column=Lab",
        "--feedback",
    )
    write(graded, {"sheet.csv": sheet.format(4)})
    assert "Include Comments" in autograder(*words, code=2)
    write(graded, {"sheet.csv": sheet.format("Needs Grading")})
    autograder(*words)
    text = (graded / "out/blackboard-upload.csv").read_text(encoding="utf-8")
    assert text.startswith(f"{BLACKBOARD}{COMMENTS}\n") and "quiz" not in text.lower()
    assert "Total: 10 / 10" in next(csv.DictReader(io.StringIO(text)))["Feedback to Learner"]
