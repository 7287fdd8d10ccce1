"""What `labs stepN` does. It runs after every edit, so it imports only what each case needs."""

import sys
from pathlib import Path

from labs import steps
from labs.checking.results import Report
from labs.cli.exits import EXIT_GRADER, EXIT_NOT_YET
from labs.cli.views.verdict import show_verdict
from labs.course.paths import COURSE_FOLDER
from labs.errors import InputError
from labs.reporting.page import ROWS
from labs.reporting.screen import in_a_cell
from labs.text import printable
from labs.workspace.folder import Folder
from labs.workspace.programs import check_work
from labs.workspace.starters import starter_files, write_new

EXIT_CODES = {"passed": 0, "failed": EXIT_NOT_YET, "error": EXIT_GRADER}


def check_step(
    step: str,
    file: Path | None = None,
    seed: int = steps.DEFAULT_SEED,
    as_json: bool = False,
    whole: bool = False,
) -> int:
    """Check the work, or hand out the starter if there is none. Returns the exit code."""
    folder = Folder()
    work = folder.work_in(step, file) if file else folder.work(step)
    if step not in folder.course.assigned():
        folder.warn(f"This course gives no points for {step}. `labs` lists those that count.")
    if file and (file.parent / COURSE_FOLDER).is_dir() and not file.parent.samefile("."):
        folder.warn(f"{file.parent} has a course of its own. To be checked by it, run labs there.")
    if work is None:
        language = folder.language(step)
        taught = folder.course.step(step)
        name = taught.file_name(language)
        written = write_new(starter_files(taught, language), folder.path)
        if name not in written:
            raise InputError(f"{name} is here, but it is not a file that can be read. Rename it.")
        if not as_json:
            from labs.cli.views.handout import show_beginning

            show_beginning(taught, language, written, folder.warnings)
            return EXIT_NOT_YET
        folder.warn(f"Wrote {', '.join(written)}. Read the handout with: labs show {step}")
        work = folder.work_in(step, Path(name))

    report = check_work(work, seed, in_a_cell())
    if as_json:
        _print_json(report, folder.warnings)
    else:
        show_verdict(report, work, folder, named=file is not None, rows=None if whole else ROWS)
    return EXIT_CODES[report.status]


def _print_json(report: Report, warnings: list[str]) -> None:
    import json

    for warning in warnings:
        print(f"note: {printable(warning)}", file=sys.stderr)
    print(json.dumps(report.to_json(), indent=2), flush=True)
