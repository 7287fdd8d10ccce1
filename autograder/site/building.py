"""From a course to the files of its site.

All that may change has a digest in its name, so no cache can mix two versions of a course.
"""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from jinja2 import Template
from markupsafe import Markup

import labs
from autograder.files import write_whole
from autograder.policy.course import Policy
from autograder.publishing.handout import course_terms, for_students
from autograder.publishing.markdown import markdown_html
from autograder.publishing.shipping import shipped_files
from autograder.reports.templating import environment, with_folder
from autograder.site.licences import licences
from autograder.site.tools import HERE, Tools
from labs.checking import program
from labs.checking.languages import PYTHON
from labs.checking.running.sandbox import limits
from labs.checking.step import Step
from labs.course.course import Course
from labs.course.quiz import quiz_for
from labs.errors import InputError
from labs.steps.teaching.held_back import hints_of
from labs.workspace.programs import LARGEST_PRELAB
from labs.zips import zip_bytes

PAGE, ASSETS = "index.html", "assets"
_OURS = '<html data-version="'
_DIGITS = 12  # of a digest in a name
_LARGEST_SHOWN = 64 * 1024  # of a given file's bytes, for its text to be in the page
# Of the paths in labs/.
_NOT_IN_A_BROWSER = r"^(cli|games)/|/(cpp|linux|simulation)/|__pycache__|\.ipynb$"
_LIMITS = {
    "memory": limits.MEMORY,
    "fileSize": limits.FILE_SIZE,
    "openFiles": limits.OPEN_FILES,
    "checkSeconds": program.CHECK_SECONDS,
    "slowness": 2,  # Pyodide runs at about half of CPython's speed
}
_LONG_AGO, _FAR_AHEAD = datetime(1970, 1, 2, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)


class Hint(NamedTuple):
    html: Markup
    early: Markup | None  # what stands in its place until the pre-lab is due


def site_files(policy: Policy, tools: Tools, is_served: bool = False) -> dict[str, bytes]:
    """By their paths. The page and its service worker come last, as they name all the rest.

    Where it `is_served`, by `autograder serve`, the server runs what a browser cannot.
    """
    course = policy.course
    files = for_students(policy) | {"licences.txt": licences(tools.packages)}

    def add(name: str, data: bytes) -> str:
        stem, suffix = name.split(".")
        path = f"{ASSETS}/{stem}-{_digest({name: data})}.{suffix}"
        files[path] = data
        return path

    in_page = course._replace(in_browser=is_served or (course.language or PYTHON) is PYTHON)
    steps = [in_page.step(name) for name in course.assigned()]
    here = [step for step in steps if is_served or _runs_here(step, course)]
    python = None
    if any(_runs_here(step, course) for step in here):
        pyodide = tools.pyodide()
        folder = f"{ASSETS}/pyodide-{_digest(pyodide)}/"
        files |= {folder + name: data for name, data in pyodide.items()}
        python = {
            "worker": add("worker.js", tools.bundle("worker/worker.js")),
            "pyodide": folder,
            "labZip": add("lab.zip", _lab_zip(course)),
            "chardetZip": add("chardet.zip", _chardet_zip()),
            "limits": _LIMITS,
        }
    given = _given_files(here, course)
    due = course.last_prelab_due()
    page = _template().render(
        course_terms(replace(policy, course=in_page)),
        data={
            "python": python,
            "steps": {step.name: _programs(step, course, given[step.name]) for step in here},
            "given": {n: _given(data, add) for each in given.values() for n, data in each.items()},
            "prelabDue": due and due.timestamp() * 1000,
            "largestPrelab": LARGEST_PRELAB,
            "suffixes": _helper_suffixes(course),
        },
        is_served=is_served,
        checked_points=policy.max_total({step.name: course.points(step.name) for step in here}),
        hints={step.name: list(_hints(step, course)) for step in steps},
        quizzes={step.name: quiz_for(step, course.language_in_page(step.name)) for step in steps},
        script=add("page.js", tools.bundle("page/main.js")),
        labs_version=labs.__version__,
    )
    version = _digest(files | {PAGE: page.encode()})
    files[PAGE] = page.replace("<html", f'{_OURS}{version}"', 1).encode()
    site = f"const SITE = {json.dumps({'version': version, 'files': list(files)})};\n"
    return files | {"offline.js": site.encode() + tools.bundle("worker/offline.js")}


def has_site(folder: Path) -> bool:
    return (folder / PAGE).is_file() and _OURS.encode() in (folder / PAGE).read_bytes()[:200]


def write_site(files: Mapping[str, bytes], folder: Path) -> None:
    """A visitor sees the old site or the new one. Only the old one's assets are removed."""
    if (folder / PAGE).exists() and not has_site(folder):
        raise InputError(
            f"{folder / PAGE} is not a lab's page, so it was left alone, and nothing was written. "
            "Publish to a folder of the lab's own."
        )
    for name, data in files.items():
        write_whole(folder / name, data, public=True)
    ours = f"{ASSETS}/*-{'[0-9a-f]' * _DIGITS}*"
    for path in [*folder.glob(f"{ours}/*"), *folder.glob(ours)]:
        if path.is_file() and path.relative_to(folder).as_posix() not in files:
            path.unlink()
        elif path.is_dir() and not any(path.iterdir()):
            path.rmdir()


def _template() -> Template:
    """It shares the class report's styles."""
    return with_folder(environment(), HERE / "templates").get_template("index.html")


def _runs_here(step: Step, course: Course) -> bool:
    return (course.language or PYTHON) is PYTHON and PYTHON in step.languages


def _programs(step: Step, course: Course, given: Iterable[str]) -> dict[str, object]:
    return {
        "file": course.file_in_page(step.name),
        "starter": step.starter(course.language_in_page(step.name)),
        "isRemote": not _runs_here(step, course),
        "given": list(given),
        "points": course.points(step.name),
    }


def _helper_suffixes(course: Course) -> list[str]:
    """The first is given to a name that has none."""
    languages = {course.language_in_page(step) for step in course.assigned()}
    suffixes = [".h"] * (course.language or PYTHON).is_compiled
    suffixes += [(course.language or PYTHON).suffix, *sorted(each.suffix for each in languages)]
    return [*dict.fromkeys(suffixes)]


def _given_files(steps: Sequence[Step], course: Course) -> dict[str, dict[str, bytes]]:
    """By step. The page has one folder, so a second, different data.txt is step14/data.txt."""
    first: dict[str, bytes] = {}
    return {
        step.name: {
            name if first.setdefault(name, data) == data else f"{step.name}/{name}": data
            for name, data in step.given(course.language_in_page(step.name)).items()
        }
        for step in steps
    }


def _given(data: bytes, add: Callable[[str, bytes], str]) -> dict[str, str]:
    """A short text goes in the page, to be read in the editor. Any other file is an asset."""
    if len(data) <= _LARGEST_SHOWN and b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return {"text": data.decode()}
    return {"url": add("given.bin", data)}


def _hints(step: Step, course: Course) -> Iterator[Hint]:
    language = course.language_in_page(step.name)
    late, early = (hints_of(step, language, now) for now in (_FAR_AHEAD, _LONG_AGO))
    for hint, note in zip(late, early, strict=True):
        html = markdown_html(hint, top=2, folder=step.folder)
        yield Hint(html, None if note == hint else markdown_html(note, top=2))


def _lab_zip(course: Course) -> bytes:
    """The checker's own code, and the course as `labs init` would get it."""
    home = Path(labs.__file__).parent
    files = {f"course/{name}": data for name, data in shipped_files(course).items()}
    for file in sorted(home.rglob("*")):
        path = file.relative_to(home).as_posix()
        if file.is_file() and not re.search(_NOT_IN_A_BROWSER, path):
            files[f"labs/{path}"] = file.read_bytes()
    return zip_bytes(files)


def _chardet_zip() -> bytes:
    """The grader's own copy, less its compiled speed-ups, so that both read a file alike."""
    paths = [path for path in metadata.files("chardet") or () if path.parts[0] == "chardet"]
    return zip_bytes(
        {str(path): path.read_binary() for path in paths if path.suffix in (".py", ".bin")}
    )


def _digest(files: Mapping[str, bytes]) -> str:
    digests = [(name, hashlib.sha256(data).hexdigest()) for name, data in files.items()]
    return hashlib.sha256(repr(digests).encode()).hexdigest()[:_DIGITS]
