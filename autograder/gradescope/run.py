"""Inside Gradescope: grade the one submission, and write results.json."""

import json
import sys
import traceback
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from autograder.files import write_whole
from autograder.gradebook.opening import scratch_gradebook
from autograder.gradebook.records import DAYS_LATE, Doubt
from autograder.gradescope.building import SETTINGS_FILE, Settings
from autograder.gradescope.results import not_graded, results_json
from autograder.grading.checking import with_result_keys
from autograder.grading.collect import store_record
from autograder.grading.doubts import doubts_about_time
from autograder.grading.histories import History
from autograder.grading.jobs import Job, prove_confinement, run_job
from autograder.grading.results import graded_row
from autograder.grading.rubric import Rubric
from autograder.intake.uploads import folder_upload
from autograder.intake.work import Arrival
from autograder.lms.labels import iso_time
from autograder.policy.course import Policy
from autograder.policy.course_file import parse_policy
from autograder.policy.grades import Terms
from autograder.policy.lateness import latest
from autograder.roster.students import Student, fold
from autograder.sheets.reading import read_number
from labs.course.course import DueTimes
from labs.course.paths import OWN_STEPS
from labs.errors import GraderError, InputError

_SECTION_UNKNOWN = Doubt(
    "time",
    DAYS_LATE,
    "Your section is not known here, so lateness was counted from the last section's due time.",
)
_TERM_UNKNOWN = Doubt(
    "time", DAYS_LATE, "Your late days and any extra time are not known here, so none were counted."
)


def main(root: Path) -> None:
    last_score = 0.0
    try:
        metadata = _metadata(root)
        last_score = _last_score(metadata)
        results = grade_submission(root, metadata, last_score)
    except (InputError, GraderError) as error:
        results = not_graded(str(error), last_score)
    except Exception as error:
        traceback.print_exc()  # Gradescope shows this to the instructor alone
        results = not_graded(f"The autograder failed ({type(error).__name__}).", last_score)
    write_whole(root / "results" / "results.json", json.dumps(results, indent=2))


def grade_submission(root: Path, metadata: dict[str, Any], last_score: float) -> dict[str, Any]:
    settings = Settings.from_json((root / "source" / SETTINGS_FILE).read_text(encoding="utf-8"))
    try:
        prove_confinement(settings.unconfined)
    except InputError:
        raise InputError(
            "Programs cannot be confined in this container. The instructor can allow that by "
            "building the zip with `autograder gradescope --unconfined`."
        ) from None
    policy = parse_policy(settings.course, root / "source" / OWN_STEPS)
    course = policy.course._replace(chosen=tuple(settings.points))
    terms = _terms(policy, settings.points, metadata)
    upload = folder_upload("submission", root / "submission")
    arrival = Arrival(iso_time(metadata.get("created_at")))
    with scratch_gradebook() as book:
        record = store_record(book, course, Student("submission"), [upload], "known", "")
        record = record._replace(arrival=arrival).with_programs(
            lambda programs: {
                step: each._replace(arrival=arrival)
                for step, each in programs.items()
                if step in settings.points
            }
        )
        [record] = with_result_keys([record], course.fingerprint, settings.seed)
        jobs = {
            each.result: Job(each.result, step, book.files(each.files), settings.seed, course)
            for step, each in record.all_programs()
        }
        checked = {key: run_job(job) for key, job in jobs.items()}
        for key, report in checked.items():
            book.put_report(key, report)
        reports = {step: checked[each.result] for step, each in record.programs.items()}
        row = graded_row(
            book, record, History(), _with_latest_due_time(terms), Rubric((), settings.points)
        )
    if any(doubts_about_time(record, terms, row.grade, typed={})):
        row = row._replace(grade=row.grade._replace(doubts=(*row.grade.doubts, _SECTION_UNKNOWN)))
    if policy.term and row.grade.penalty:
        row = row._replace(grade=row.grade._replace(doubts=(*row.grade.doubts, _TERM_UNKNOWN)))
    return results_json(row, reports, last_score)


def _metadata(root: Path) -> dict[str, Any]:
    path = root / "submission_metadata.json"
    return json.loads(path.read_bytes()) if path.exists() else {}


def _last_score(metadata: dict[str, Any]) -> float:
    """Where the autograder itself broke down, Gradescope shows a score that is no grade."""
    scored = [
        (time.timestamp(), score)
        for each in metadata.get("previous_submissions") or []
        if (time := iso_time(each.get("submission_time"))) and not each.get("autograder_error")
        if (score := read_number(str(each.get("score")))) is not None
    ]
    return max(scored, default=(0, 0))[1]


def _terms(policy: Policy, points: dict[str, float], metadata: dict[str, Any]) -> Terms:
    """The course file's times come first, then Gradescope's own."""
    course, usual = policy.course, _due(metadata)
    policy = replace(policy, course=course._replace(due=DueTimes(course.due.work or usual)))
    users = metadata.get("users") or []
    ids = [str(user.get(key) or "") for user in users for key in ("sid", "email")]
    known = {fold(each) for one in ids for each in (one, one.partition("@")[0])}
    extensions = [due.work for key, due in policy.extensions.items() if fold(key) in known]
    extensions += [own for user in users if (own := _due(user)) != usual]
    return Terms(policy, points, DueTimes(latest(extensions)), may_be_in_any_section=True)


def _with_latest_due_time(terms: Terms) -> Terms:
    """No roster here says who is in which section, so all have until the last is due."""
    course = terms.policy.course
    due = latest(each.work for each in (course.due, *course.sections.values()))
    course = course._replace(due=DueTimes(due), sections={})
    return terms._replace(policy=replace(terms.policy, course=course))


def _due(holder: dict[str, Any]) -> datetime | None:
    return iso_time((holder.get("assignment") or {}).get("due_date"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
