"""The bulk downloads of Canvas, Moodle and Blackboard, recognised without being told."""

from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.files import file_names
from autograder.intake.names import copy_number
from autograder.lms import blackboard, brightspace, canvas, moodle
from autograder.lms.labels import Sender, is_name_of, written_time
from labs.course.course import STOCK
from labs.course.file_names import code_name
from labs.course.paths import is_safe_path
from tests.autograder.support import QUICK, take_in, write, zipped

OLD, NEW = "print('old')\n", "print('new')\n"
DOWNLOADS = {
    "canvas": {
        "onesample_101_9_step3.py": OLD,
        "onesample_101_10_step3-1.py": NEW,
        "two_josé_LATE_102_11_work.zip": zipped({"step3.py": NEW}),
    },
    "moodle": {
        "Sample One_101_assignsubmission_file_/step3.py": NEW,
        "José Two_102_assignsubmission_file/a/step3.py": NEW,
        "José Two_102_assignsubmission_onlinetext_/onlinetext.html": "<p>",
    },
    "flat moodle": {
        "Sample One_101_assignsubmission_file_step3.py": NEW,
        "José Two_102_assignsubmission_file_Step3.PY": NEW,
    },
    "blackboard": {
        "Lab_6_101_attempt_2030-03-04-10-00-00_step3.py": OLD,
        "Lab_6_101_attempt_2030-03-04-10-00-00_step4.py": OLD,
        "Lab_6_101_attempt_2030-03-04-10-00-01_step3.py": NEW,
        "Lab_6_101_attempt_2030-03-04-10-00-01.txt": "Name: Sample One (101)\n",
        "Lab_6_102_attempt_2030-03-01-10-00-00_step3.py": NEW,
    },
}


@pytest.mark.parametrize("form", ["zip", "folder", "zip in a folder", "folder in a zip"])
@pytest.mark.parametrize("system", DOWNLOADS)
def test_a_download_is_recognised_zipped_or_not(tmp_path, system, form):
    files = DOWNLOADS[system]
    if form == "folder in a zip":
        files = {f"lab 6/{name}": content for name, content in files.items()}
    folder = write(tmp_path / "in", files if form == "folder" else {"all.zip": zipped(files)})
    taken = take_in(folder / "all.zip" if form.endswith("zip") else folder)
    assert {name: each.programs for name, each in taken.items()} == {
        "101": {"step3": NEW},
        "102": {"step3": NEW},
    }


def test_a_student_cannot_pose_as_another_by_naming_files_like_canvas(tmp_path):
    files = {"101/step3.py": NEW, "102/onesample_101_99_step3.py": OLD}
    assert take_in(write(tmp_path / "in", files))["101"].programs == {"step3": NEW}


def test_anonymous_canvas_names_keep_their_id_and_lateness():
    label = canvas.read_label("LATE_anon_aB3x9_77_step3.py", is_folder=False)
    assert (label.sender.id, label.late, label.file) == ("aB3x9", True, "step3.py")


@pytest.mark.parametrize("name", ["sample_2030_03_04.zip", "step_3.py", "hw (2)", "a_1.zip"])
def test_an_ordinary_name_is_no_label(tmp_path, name):
    write(tmp_path / "in", {name: zipped({"step3.py": NEW}) if name.endswith("zip") else NEW})
    assert all(each.record.address.system == "folder" for each in take_in(tmp_path / "in").values())


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("Friday, 8 March 2030, 9:05 PM", (3, 8, 21, 5)),
        ("Friday, March 8, 2030, 12:05\u202fam", (3, 8, 0, 5)),
        ("Sunday, 8 September 2030, 21:05", (9, 8, 21, 5)),
        ("Mar 8, 2030 905 AM", (3, 8, 9, 5)),
        ("Mar 8, 2030 1205 PM", (3, 8, 12, 5)),
        ("08 Sept. 2030 2105", (9, 8, 21, 5)),
        ("2030-03-08 21:05:09", (3, 8, 21, 5, 9)),
        ("30 February 2030, 9:05 PM", None),
        ("08/03/2030 9:05", None),
    ],
)
def test_a_time_is_read_as_each_site_writes_it(text, time):
    assert written_time(text) == (time and datetime(2030, *time))


@pytest.mark.parametrize(
    ("rest", "name", "numbers", "file"),
    [
        ("Sam Lee - Mar 8, 2030 905 AM", "Sam Lee", (), ""),
        ("Sam Lee - 8 mars 2030 09h05 - a - b.py", "Sam Lee", (), "a - b.py"),
        ("Lee, Sam- Mar 8, 2030 2105 - step3.py", "Lee, Sam", (), "step3.py"),
        ("A00123456 - Sam Lee - Mar 8, 2030 905 AM", "Sam Lee", ("A00123456",), ""),
        ("Group 2 - Sam Lee - Mar 8, 2030 905 AM", "Group 2 - Sam Lee", (), ""),
        ("Sam - Mar 8, 2030 905 AM - Mar 1, 2030 905 AM - a", "Sam", (), "Mar 1, 2030 905 AM - a"),
    ],
)
def test_a_brightspace_name_is_read_in_each_form(rest, name, numbers, file):
    label = brightspace.read_label(f"4101-880 - {rest}", is_folder=not file)
    assert (label.sender, label.file) == (Sender("brightspace", "4101", name, numbers), file)


@pytest.mark.parametrize(
    ("written", "name", "is_theirs"),
    [
        ("leesam", "Sam Lee", True),
        ("leesam", "Lee, Sam Q.", True),
        ("oneiljos", "José O'Neil", True),
        ("slee Sam Lee", "Sam Lee", True),
        ("teamred", "Ed Lee", False),
        ("leeandash", "Sam Lee", False),
        ("teamred", "李 娜", False),
    ],
)
def test_a_students_name_is_told_from_a_groups(written, name, is_theirs):
    assert is_name_of(written, name) == is_theirs


numbers = st.integers(1, 10**12)
files = st.from_regex(r"[\w .()-]{1,12}\.py", fullmatch=True)


@QUICK
@given(st.text("abzéß_李", max_size=12), st.booleans(), numbers, numbers, files)
def test_any_canvas_name_is_read_back(name, late, user, upload, file):
    label = canvas.read_label(f"{name}{'_LATE' * late}_{user}_{upload}_{file}", is_folder=False)
    assert label[:5] == (Sender("canvas", str(user), name), file, upload, None, late)


@QUICK
@given(st.text("Ab é'-_.2", min_size=1, max_size=12), numbers, files)
def test_any_moodle_name_is_read_back(name, number, file):
    label = moodle.read_label(f"{name}_{number}_assignsubmission_file_{file}", is_folder=False)
    assert (label.sender, label.file) == (Sender("moodle", str(number), name), file)


words = st.from_regex(r"[a-c1.]{1,3}(_[a-c1]{1,3}){0,2}", fullmatch=True)


@QUICK
@given(words, st.sets(words, min_size=1, max_size=4), st.datetimes(datetime(2000, 1, 1)))
def test_a_blackboard_username_is_never_lost_among_underscores(assignment, usernames, time):
    names = {
        f"{assignment}_{each}_attempt_{time:%Y-%m-%d-%H-%M-%S}_a.py": each for each in usernames
    }
    labels = {name: blackboard.read_label(name, False) for name in names}
    senders = {
        name: each.sender for name, each in blackboard.settle_labels(labels, {}, {}.get).items()
    }
    assert len({sender.id for sender in senders.values()}) == len(usernames)
    assert all(each in (senders[at].id, *senders[at].other_ids) for at, each in names.items())
    page, username = next(iter(names.items()))
    told = blackboard.settle_labels(
        labels, {page: f"Name: Sample (Sam) One ({username})\n"}, {}.get
    )
    assert {name: label.sender.id for name, label in told.items()} == names


pieces = ["_", "-", " ", "step", "3", "²", "٣", ".py", ".txt", "(", ")", "LATE", "anon", "\n", "a"]
pieces += ["_attempt_", "2030-13-45-10-00-00", "2030-01-05-10-00-00", "_assignsubmission_file"]


@QUICK
@given(st.lists(st.sampled_from(pieces), max_size=14).map("".join), st.booleans())
def test_no_name_breaks_the_readers(name, is_folder):
    for system in (blackboard, brightspace, canvas, moodle):
        label = system.read_label(name, is_folder)
        assert label is None or (name.startswith(label.prefix) and name.endswith(label.file))
    code = code_name(name, STOCK)
    assert code is None or code.name.endswith(".py")
    assert copy_number(name) >= 0


@QUICK
@given(st.sets(st.text(max_size=60) | st.sampled_from(["a", "A", "..", "con", "a/b", "a\\b"])))
def test_every_id_gets_a_safe_file_name_of_its_own(ids):
    names = file_names(ids).values()
    assert len({name.casefold() for name in names}) == len(ids)
    assert all(is_safe_path(f"{name}.html") and "/" not in name for name in names)
