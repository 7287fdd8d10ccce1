"""Three labs, with late days, accommodations, weights and a dropped lab."""

import random
import shutil
import tomllib
from datetime import date, datetime

import pytest
import requests

from autograder.term.following import Members, _allowances
from autograder.term.term_file import read_term
from tests.autograder.desk.support import Page
from tests.autograder.server.lms import TEACHER, platform_for
from tests.autograder.server.support import Machine, Served, labs, serve
from tests.autograder.support import BROKEN, STEP6, autograder, grade, grades, set_time, write
from tests.release.support import restore

TERM = """\
roster = "roster.csv"
late_days = 3
[labs]
lab3 = "lab3/results"  # listed first, and due last
lab1 = "lab1/results"
lab2 = { results = "lab2/results", weight = 2 }
[accommodations]
"s-03" = { days = 2 }  # Cedar's letter is on file
"""
ROSTER = "id,name,email\n" + "".join(
    f"s-0{at},{name} Sample,{name.lower()}@example.edu\n"
    for at, name in enumerate(("Ash", "Birch", "Cedar", "<b>Dale"), 1)
)
COURSE = """\
term = "../term.toml"
seed = 77
time_zone = "America/New_York"
due = 2020-0{month}-08
late.percent_per_day = 10
steps.step6 = 10
"""
SHEET = "Student,ID,SIS Login ID,Section,Lab (5)\n Points Possible,,,,10\nBirch Sample,1,s-02,A,\n"
DAYS_LATE = {"s-01": (0, 0, 0), "s-02": (2, 2, 1), "s-03": (2, 3, 0), "s-04": (0, None, None)}
PROGRAMS = {("s-01", 1): BROKEN, ("s-01", 2): BROKEN}


def at(lab, days_late):
    return f"2020-0{lab}-{8 + days_late:02}T17:00Z"


def regrade(home, lab, code=0):
    folder = home / f"lab{lab}"
    said = grade(folder / "in", folder / "results", "--course", folder / "course.toml", code=code)
    return " ".join(said.split())


def term(home, code=0):
    return autograder("term", home / "term.toml", "--out", home / "out", code=code)


def column(folder, name):
    return [row[name] for row in grades(folder).values()]


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.fixture(scope="session")
def _term_once(tmp_path_factory):
    files = {"term.toml": TERM, "roster.csv": ROSTER, "sheet.csv": SHEET}
    files |= {f"lab{lab}/course.toml": COURSE.format(month=lab) for lab in (1, 2, 3)}
    for place, (student, days) in enumerate(DAYS_LATE.items()):
        for lab in (lab for lab in (1, 2, 3) if days[lab - 1] is not None):
            time = at(lab, days[lab - 1]).replace(":00", f":0{place}")
            files[f"lab{lab}/in/{student}/step6.py"] = PROGRAMS.get((student, lab), STEP6), time
    home = write(tmp_path_factory.mktemp("term"), files)
    for lab in (3, 2, 1):
        regrade(home, lab)
    return home


@pytest.fixture
def home(_term_once, tmp_path):
    return shutil.copytree(_term_once, tmp_path / "term")


def test_late_days_go_in_the_order_of_the_due_times_and_weights_add_up(home):
    said = term(home)
    assert (home / "out/grades.csv").read_text().splitlines() == [
        "student_id,name,lab3,lab1,lab2,late_days_used,total,max_total",
        "s-01,Ash Sample,10,0,0,0,10,40",
        "s-02,Birch Sample,9,10,9,3,37,40",
        "s-03,Cedar Sample,10,10,10,1,40,40",
        "s-04,<b>Dale Sample,0,10,0,0,10,40",
    ]
    assert column(home / "lab2/results", "late_days_used") == ["0", "1", "1", "0"]
    page = (home / "lab2/results/feedback/s-02.html").read_text()
    assert "2 days late, partly covered by 1 late day. That leaves 0 of your 3 late days." in page
    assert "s-04 (<b>Dale Sample): missed the last 2 labs" in said
    said = autograder("export", "canvas", home / "lab2/results", home / "sheet.csv")
    assert "Late days used: 1 (Birch Sample) 1" in said.replace("s-02", "1")


def test_late_work_in_one_lab_moves_later_ones_and_says_whose_and_why(home):
    set_time(home / "lab1/in/s-02/step6.py", at(1, 3))
    assert (
        "s-02 (Birch Sample), in lab2: From 9 to 8, as the late days left for it went from 1 to 0 "
        "(lab1 took 3)." in regrade(home, 1)
    )
    assert grades(home / "lab2/results")["s-02"]["total"] == "8"
    said = autograder("mark", home / "lab1/results", "s-02", "days_late", "0")
    assert "in lab2: From 8 to 10" in said
    assert "in lab3: From 9 to 10" in said
    assert "From 9 to 10" in (home / "lab3/results/report.html").read_text()


def test_an_export_follows_an_edit_of_the_term_with_no_regrade(home):
    edit(home / "term.toml", '"s-03"', '"birch@example.edu"')
    said = autograder("export", "canvas", home / "lab2/results", home / "sheet.csv")
    assert "From 9 to 10, as their extra days went from 0 to 2" in said
    assert (home / "lab2/results/canvas-upload.csv").read_text().rstrip().endswith(",10")


def test_the_lowest_share_is_dropped_and_an_excused_lab_is_not_it(home):
    edit(home / "term.toml", "late_days = 3", "late_days = 3\ndrop_lowest = 1")
    edit(home / "lab3/course.toml", "seed", 'excused = ["s-04"]\nseed')
    regrade(home, 3)
    term(home)
    totals = [*zip(column(home / "out", "total"), column(home / "out", "max_total"), strict=True)]
    assert totals == [("10", "20"), ("19", "20"), ("20", "20"), ("10", "10")]


@pytest.mark.parametrize(
    ("rule", "status", "total"),
    [("", "flagged", "0"), ("latest", "graded", "0"), ("best", "graded", "10")],
)
def test_which_attempt_counts(home, rule, status, total):
    edit(home / "term.toml", "late_days = 3", f'late_days = 3\nattempts = "{rule}"')
    write(home, {"lab1/in/S-04/step6.py": (BROKEN, at(1, 1))})
    regrade(home, 1)
    row = grades(home / "lab1/results")["s-04"]
    assert (row["status"], row["total"]) == (status, total)
    assert row["late_days_used"] == ("0" if rule == "best" else "1")
    term(home)
    row = grades(home / "out")["s-04"]
    assert row["total"] == (total if rule else "")
    assert rule or "lab1: it is in doubt (The latest attempt earns 0" in row["why_blank"]


def test_the_best_of_an_lmss_attempts_needs_them_all_read(home):
    shutil.rmtree(home / "lab1/in")
    attempt = "lab1/in/Lab_s-01_attempt_2020-01-0{}-12-00-00_step6.py".format
    write(home, {attempt(1): STEP6, attempt(2): BROKEN})
    regrade(home, 1)
    assert grades(home / "lab1/results")["s-01"]["total"] == "0"
    edit(home / "term.toml", "late_days = 3", 'attempts = "best"')
    assert "grade the lab again" in " ".join(term(home).split())
    regrade(home, 1)
    assert grades(home / "lab1/results")["s-01"]["total"] == "10"


def test_late_days_cover_a_prelab_only_if_it_is_due_with_the_work(home):
    write(home, {"lab1/in/s-02/prelab.txt": ("a plan", at(1, 2))})
    edit(home / "lab1/course.toml", "seed", "prelab.points = 5\nseed")
    regrade(home, 1)
    assert grades(home / "lab1/results")["s-02"]["status"] == "unmarked"
    edit(home / "lab1/course.toml", "seed", "prelab.due = 2020-01-07\nseed")
    regrade(home, 1)
    assert grades(home / "lab1/results")["s-02"]["prelab"] == "0"


@pytest.mark.parametrize(
    ("days", "total", "used", "next_total"), [(2, "15", "2", "9"), (4, "10", "0", "10")]
)
def test_late_days_save_a_prelab_that_alone_is_late_if_they_can(
    home, days, total, used, next_total
):
    set_time(home / "lab1/in/s-02/step6.py", at(1, 0))
    write(home, {"lab1/in/s-02/prelab.txt": ("a plan", at(1, days))})
    edit(home / "lab1/course.toml", "seed", "prelab.points = 5\nseed")
    assert "Grade it again" in " ".join(term(home).split())
    regrade(home, 1)
    out = home / "lab1/results"
    autograder("mark", out, "s-02", "prelab", "5")
    assert [grades(out)["s-02"][it] for it in ("total", "late_days_used")] == [total, used]
    assert grades(home / "lab2/results")["s-02"]["total"] == next_total
    autograder("mark", out, "s-02", "days_late", "0")
    assert [grades(out)["s-02"][it] for it in ("total", "late_days_used")] == [total, "0"]


def test_a_waiver_lets_a_late_attempt_be_the_best(home):
    edit(home / "term.toml", "late_days = 3", 'attempts = "best"')
    write(home, {"lab1/in/S-01/step6.py": (STEP6, at(1, 15))})
    regrade(home, 1)
    out, seen = home / "lab1/results", []
    for _ in range(2):
        autograder("mark", out, "s-01", "days_late", "0")
        seen.append([grades(out)["s-01"][it] for it in ("status", "total")])
    assert seen == [["flagged", "10"], ["graded", "10"]]


def test_an_earlier_lab_that_was_never_graded_leaves_late_work_in_doubt(home):
    for lab in (1, 2):
        shutil.rmtree(home / f"lab{lab}/results")
    assert "lab1 has no results" in regrade(home, 2)
    assert column(home / "lab2/results", "total") == ["0", "", "", ""]
    assert "in lab2: From in doubt to 9" in regrade(home, 1)


def test_lateness_that_is_not_known_leaves_a_later_penalty_in_doubt(home):
    shutil.rmtree(home / "lab1/in")
    write(home, {"lab1/in/samplebirch_LATE_102_9_step6.py": STEP6})
    edit(home / "roster.csv", "s-02,Birch Sample,birch@example.edu", "s-02,Birch Sample,102")
    assert "it is not known how late lab1 was" in regrade(home, 1)
    assert column(home / "lab2/results", "total") == ["0", "", "10", ""]
    autograder("mark", home / "lab1/results", "s-02", "days_late", "1")
    assert column(home / "lab2/results", "total") == ["0", "10", "10", ""]


def test_a_lab_that_is_gone_blanks_the_totals_and_gives_back_no_late_days(home):
    shutil.rmtree(home / "lab1/results")
    assert "lab1: There is no gradebook in" in term(home, code=2)
    assert column(home / "out", "total") == [""] * 4
    assert grades(home / "lab2/results")["s-02"]["status"] == "flagged"


def test_a_lab_from_an_older_release_joins_the_term(home):
    stored = restore("class", home) / "out"
    before = {it: row["total"] for it, row in grades(stored).items() if row["status"] == "graded"}
    stored.rename(home / "old")
    write(home, {"term.toml": 'late_days = 1\n[labs]\nold = "old"\n'})
    said = term(home)
    assert "old was graded by an older release" in " ".join(said.split())
    assert before
    assert all(float(grades(home / "out")[it]["old"]) >= float(before[it]) for it in before)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("late_days", "late_day", "unknown key 'late_day'. Did you mean 'late_days'?"),
        ("weight", "wieght", "unknown key 'labs.lab2.wieght'"),
        ("{ days", "{ day", "unknown key 'accommodations.s-03.day'"),
        ('"s-03"', '"s-30"', "s-30, who is not on the roster"),
        ("late_days = 3", "late_days = -1", "'late_days' must be a whole number"),
        ("late_days = 3", 'attempts = "first"', 'must be "latest" or "best"'),
        ("late_days = 3", "drop_lowest = 3", "from 0 to 2"),
        ("late_days = 3", "format = 2", "newer version"),
        ("[labs]", "[labs]\ndrop_lowest = 1", "is misplaced"),
        ("lab1 =", "total =", "needs another name"),
        ("lab1/results", "lab3/results", "the same results"),
        ("lab1/results", "lab1\\results", "written with /"),
        ("roster.csv", "gone.csv", "there is no roster"),
    ],
)
def test_a_bad_term_file_is_refused_with_its_cause(tmp_path, old, new, words):
    write(tmp_path, {"term.toml": TERM.replace(old, new), "roster.csv": ROSTER})
    assert words in term(tmp_path, code=2)


def test_a_lab_must_be_among_its_terms_labs_and_an_edited_sheet_is_kept(home):
    course = "--course", home / "lab1/course.toml"
    assert "do not have" in grade(home / "lab1/in", home / "elsewhere", *course, code=2)
    assert "a lab's results" in autograder(
        "term", home / "term.toml", "--out", home / "lab1/results", code=2
    )
    term(home)
    edit(home / "out/grades.csv", "Ash", "My note")
    term(home)
    assert ["My note" in it.read_text() for it in (home / "out").glob("grades-edited*")] == [True]


@pytest.mark.parametrize("seed", range(30))
def test_the_days_left_are_always_within_what_is_said(tmp_path, seed):
    chance = random.Random(seed)
    write(tmp_path, {"term.toml": f'late_days = {chance.randint(0, 6)}\nlabs.a = "a"'})
    rules, days = read_term(tmp_path / "term.toml"), [chance.randint(0, 3) for _ in range(4)]
    bounds = [(chance.choice([0, it]), chance.choice([it, 99])) for it in days]
    claims = {f"lab{at}": {"s": each} for at, each in enumerate(bounds)}
    found = dict(_allowances(rules, {"s": "s"}, Members(rules, None), claims, []))
    least, most = found["s"][1:3] if found else (0, 0)
    assert least <= max(rules.late_days - sum(days), 0) <= most <= rules.late_days


def test_a_copy_has_its_dates_moved_new_seeds_and_no_student(home):
    more = 'excused = ["s-04"]\nprelab.due = "2020-02-01 08:00"\nextensions.s-01 = 2020-02-20\n'
    edit(home / "lab2/course.toml", "seed", f"{more}sections.A.due = 2020-02-09 10:00:00\nseed")
    edit(home / "lab3/course.toml", "steps.", "steps.step5.points = 5\nsteps.")
    write(home, {"lab2/solutions/notes.txt": "mine", "lab2/solutions/course.toml.bak": more})
    copying = "term", home / "term.toml", "--copy-to", home / "next"
    assert "lab2 is due on Friday 12 February 2021" in autograder(
        *copying, "--first-due", "2021-01-12"
    )
    files = {str(it.relative_to(home / "next")): it for it in (home / "next").rglob("*.*")}
    assert sorted(files) == [
        *("lab1/course.toml", "lab2/course.toml", "lab2/solutions/notes.txt"),
        *("lab3/course.toml", "term.toml"),
    ]
    assert not [it for it in files.values() if "s-0" in it.read_text() or "Cedar" in it.read_text()]
    courses = [tomllib.loads(files[f"lab{lab}/course.toml"].read_text()) for lab in (1, 2, 3)]
    assert len({77, *(each["seed"] for each in courses)}) == 4
    assert (courses[0]["due"], courses[1]["prelab"]["due"], courses[1]["sections"]["A"]["due"]) == (
        date(2021, 1, 12),
        datetime(2021, 2, 5, 8, 0, 59),
        datetime(2021, 2, 13, 10),
    )
    assert [lab.weight for lab in read_term(files["term.toml"]).labs] == [1, 1, 2]
    assert [*courses[2]["steps"]] == ["step5", "step6"]
    assert "is there already" in autograder(*copying, code=2)


def test_the_report_shows_who_stopped_and_what_comes_back(home, browser):
    term(home)
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        page = context.new_page()
        page.goto((home / "out/report.html").as_uri())
        assert "<b>Dale Sample last handed in lab1" in page.inner_text("#stopped")
        assert "lab1, lab2" in page.inner_text("#mistakes")
        assert page.inner_text("#mistakes .chip") == "Ash Sample"
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.click("#roster th.total")
        page.click("#roster th.total")
        page.click("#roster tbody a")
        assert "1 of 3 late days used" in page.inner_text(".student:target")


def test_one_server_gives_a_student_one_link_with_their_late_days(home):
    edit(home / "lab3/course.toml", "2020", "2090")
    shutil.rmtree(home / "lab3/results")
    with serve(home) as served, platform_for(served.address) as platform:
        link = served.link("s-03")
        own = " ".join(requests.get(link).text.split())
        assert "You have 2 of your 3 late days left" in own
        assert "it is due on 10 Feb 2020, 23:59:59 EST" in own
        assert "1 day late, covered by 1 late day" in own
        assert "labs init lab2 --course" in requests.get(link + "api/work").json()["problem"]

        desks = Page(served.desk)
        lab3 = Served(home, desks.html.split('href="../')[-3].partition('"')[0])
        lab3.out = home / "lab3/results"
        page = Machine(lab3.link("s-03"), "laptop")
        assert "2 of your 3 late days for this lab" in page.get("api/standing")["text"]
        assert page.get("api/standing")["term"] == link
        from_before_the_term = Machine(page.link.replace("/lab3/", "/"), "laptop")
        assert "due on 10 Mar 2090" in from_before_the_term.hand_in(STEP6)["due"]
        lab3.total_becomes("s-03", "10")
        assert "Cedar" in Page(served.address + lab3.desk.removeprefix("lab3/"), "board").html

        labs(home, "init", "mine", "--course", page.link)
        other = (home / "lab2/results/links.csv").read_text().split("Cedar Sample,")[1].split()[0]
        assert "another lab" in labs(home, "init", "mine", "--course", other, code=2)
        assert "Receipt" in labs(home / "mine", "submit")

        desk = Page(served.address + lab3.desk, "lms")
        desk.change("register", **platform.details())
        platform.launch("teacher", [TEACHER])
        desk.change("accept", activity='["c1", "r1"]')
        assert platform.launch("cedar").headers["Location"] == page.link

        handle = Page(desk.link, "board").follow("Cedar").address.split("=")[1].partition("&")[0]
        desk.change("new-link", student=handle, confirmed="1")
        assert [requests.get(old).status_code for old in (link, page.link)] == [403, 403]
    term(home)
    assert column(home / "out", "lab2") == ["0", "9", "10", "0"]


def test_a_command_in_the_wrong_folder_finds_the_term_or_says_what_that_is(home, monkeypatch):
    monkeypatch.chdir(home / "lab1")
    autograder("term")
    said = autograder("export", "canvas", home / "term-results", home / "sheet.csv", code=2)
    assert "a whole term's results" in said
