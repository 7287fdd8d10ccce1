"""The receipt for a submission."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from labs.cli.views.scores import total_text
from labs.course.course import Course, has_prelab
from labs.reporting.page import COMMAND, Page
from labs.reporting.styled import Text
from labs.text import printable
from labs.workspace.progress import StepScore
from labs.workspace.submission import Receipt


def add_receipt(
    page: Page, receipt: Receipt, course: Course, scores: Sequence[StepScore], new_folder: bool
) -> None:
    path, manifest = receipt.path.resolve(), receipt.manifest
    page.gap()
    page.say("Receipt", "bold")
    page.say(manifest.student_id, label="  Id       ")
    page.say(f"{manifest.created.astimezone():%Y-%m-%d %H:%M:%S %z}", label="  Time     ")
    page.say(", ".join(sorted(manifest.files, key=_in_course_order)), label="  Files    ")
    if scores:  # the table's own total may have scrolled away
        page.say(total_text(scores), "bold", label="  Total    ")
    # These two are never broken, so that they can be copied.
    page.add(Text(f"  SHA-256  {receipt.sha256}"))
    page.add(Text.assemble("  Zip      ", (printable(str(path)), COMMAND)))

    notes = []
    if new_folder:
        notes.append(
            f"The folder {receipt.path.parent} did not exist, and was made. If you meant your "
            "class's drop folder, check the spelling and submit again."
        )
    page.notes([*notes, *_gaps(manifest.files, course, scores)])
    page.gap()
    if path.parent == Path.cwd().resolve():
        page.say(
            "Now upload this zip, as your instructor asked. It has not been sent anywhere.", "bold"
        )
    else:
        page.say("Submitted. Keep this receipt.", "bold green")
    page.say("You may submit again. Earlier zips are kept.")


def add_servers_receipt(
    page: Page, answer: Mapping[str, Any], course: Course, scores: Sequence[StepScore]
) -> None:
    receipt = answer["receipt"]
    page.gap()
    page.say(f"Receipt {receipt['number']}", "bold")
    page.say(receipt["student"], label="  For      ")
    page.say(", ".join(filter(None, (receipt["time"], receipt["lateness"]))), label="  Time     ")
    page.say(", ".join(sorted(receipt["files"], key=_in_course_order)), label="  Files    ")
    page.add(Text(f"  SHA-256  {printable(receipt['sha256'])}"))
    notes = [*answer["notes"], *_gaps(receipt["files"], course, scores)]
    if not answer["isNew"]:
        notes.append("Nothing has changed since this hand-in, so it stands, with its time.")
    if not course.has_stamp(answer["course"]):
        notes.append(
            "Your instructor has updated the course, so your grade may differ from these scores. "
            "Get the new one with: labs init --course YOUR_LINK"
        )
    page.notes(notes)
    page.gap()
    page.say("Handed in. The server has your work.", "bold green")
    page.say(f"You may hand in again. {answer['due']}".strip())


def _gaps(files: Iterable[str], course: Course, scores: Sequence[StepScore]) -> Iterator[str]:
    if has_prelab(course) and not any(name.startswith("prelab.") for name in files):
        yield "No pre-lab is in the zip. Its name must be like prelab.txt or prelab.pdf."
    if failing := [each.step.name for each in scores if each.status == "failed"]:
        yield f"In the zip, but not passing yet: {', '.join(failing)}."


def _in_course_order(name: str) -> str:
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(9), name)
