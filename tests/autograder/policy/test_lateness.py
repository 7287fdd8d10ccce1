"""Whose deadline is when, how days are counted, and what the instructor is told of it."""

from datetime import UTC, date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.intake.work import Arrival
from autograder.policy.course import Policy
from autograder.policy.course_file import parse_policy
from autograder.policy.lateness import days_late, deadlines
from labs.course.course import Course, DueTimes
from tests.autograder.support import QUICK, STEP6, autograder, grade, grades, write

ZONE = 'time_zone = "America/New_York"\n'
RATE = "[late]\npercent_per_day = 10\n"
TIMES = st.datetimes(datetime(2030, 3, 1), datetime(2030, 3, 20), timezones=st.just(UTC))


@QUICK
@given(
    st.sampled_from(["America/New_York", "Europe/Berlin", "Australia/Lord_Howe"]),
    st.sampled_from([date(2030, 3, 9), date(2030, 3, 30), date(2030, 10, 5), date(2030, 11, 2)]),
    st.integers(0, 4),
    st.sampled_from([time(0, 0), time(0, 30), time(12), time(23, 30), time(23, 59, 59, 900)]),
)
def test_days_follow_the_calendar_when_the_clocks_change(zone, due, days, clock):
    policy = parse_policy(f'time_zone = "{zone}"\ndue = {due}')
    came = datetime.combine(due + timedelta(days), clock, policy.zone).astimezone(UTC)
    assert days_late(Arrival(came), deadlines(policy, "", DueTimes())[0], policy) == (days, days)


@QUICK
@given(st.lists(st.none() | TIMES, min_size=5, max_size=5), st.booleans())
def test_an_extension_never_makes_anything_later(times, marked_late):
    policy, arrival = Policy(Course(due=DueTimes(*times[:2]))), Arrival(times[2], marked_late)
    usual, extended = (deadlines(policy, "", each) for each in (DueTimes(), DueTimes(*times[3:])))
    for without, with_it in zip(usual, extended, strict=True):
        now, before = days_late(arrival, with_it, policy), days_late(arrival, without, policy)
        assert now.least <= before.least and now.most <= before.most


@pytest.mark.parametrize(
    ("section", "work", "prelab"),
    [("a", 5, 1), ("B", 8, 2), ("A and C", 12, 1), ("A, B, and C", 12, 2), ("D", 8, 1), ("", 8, 1)],
)
def test_a_section_replaces_only_the_times_that_it_gives(section, work, prelab):
    policy = parse_policy(
        f"{ZONE}due = 2030-03-08\n[prelab]\ndue = 2030-03-01\n[sections]\n"
        "A.due = 2030-03-05\nB.prelab = 2030-03-02\nC.due = 2030-03-12"
    )
    assert [each.time.day for each in deadlines(policy, section, DueTimes())] == [work, prelab]


def test_sections_come_from_the_roster_and_one_that_fits_nobody_is_pointed_out(tmp_path):
    course = f'{ZONE}{RATE}[sections."1001"]\ndue = 2030-03-09\n[sections."2002"]\n'
    course += 'due = 2030-03-07\n[sections."303"]\ndue = 2030-03-07'
    roster = "id,Section\na,1001\nb,2002\nc,3003"
    write(tmp_path, {"course.toml": course, "roster.csv": roster})
    write(tmp_path, {f"in/{each}/step6.py": (STEP6, "2030-03-09T17:00Z") for each in "abc"})
    said = grade("in", "out", "--roster", "roster.csv")
    rows = [(row["section"], row["total"]) for row in grades(tmp_path / "out").values()]
    assert rows == [("1001", "10"), ("2002", "8"), ("3003", "10")]
    assert "Nobody is in the course file's section 303" in said
    assert "No due time is set for section 3003" in said
    assert "section 2002" in (tmp_path / "out/feedback/b.html").read_text(encoding="utf-8")
    assert "need a --roster with a section column" in grade("in", "out")


def test_what_is_said_of_a_penalty_or_an_extension_is_so(tmp_path):
    course = f"{ZONE}due = 2030-03-08\n{RATE}[extensions]\n1 = 2030-03-09\n2 = 2030-03-01\n"
    files = {f"in/sample_LATE_{each}_9{each}_step6.py": STEP6 for each in "12"}
    write(tmp_path, files | {"course.toml": f"{course}[by_hand]\nstyle = 5"})
    said = grade("in", "out")
    assert "2 (sample): Their extension is no later" in said
    assert said.count("Canvas calls it late and gives no time") == 2
    autograder("mark", "out", "2", "days_late", "1")
    assert "1 day late. 10% will come off once there is a total." in grade("in", "out")
    autograder("mark", "out", "2", "style", "5")
    assert "Penalty: 1.5." in grade("in", "out")
    autograder("mark", "out", "2", "total", "12")
    said += grade("in", "out")
    assert "total that you marked stands" in said and "No penalty" not in said
