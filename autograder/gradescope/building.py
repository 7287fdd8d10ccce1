"""Building the zip. It carries this very copy of the grader, and no solutions."""

import json
from collections.abc import Iterator
from importlib.metadata import requires
from pathlib import Path
from typing import NamedTuple

import autograder
import labs
from labs.course.course import Course
from labs.course.needed import all_files
from labs.course.paths import OWN_STEPS
from labs.course.published import record_files
from labs.errors import InputError
from labs.zips import zip_bytes

SETTINGS_FILE = "settings.json"
SETTINGS_FORMAT = 1
_SCRIPTS = ("setup.sh", "run_autograder")


class Settings(NamedTuple):
    """What the zip carries besides code."""

    course: str  # the course file's text
    points: dict[str, float]
    seed: int
    unconfined: bool

    def to_json(self) -> str:
        return json.dumps({"format": SETTINGS_FORMAT} | self._asdict(), indent=2)

    @classmethod
    def from_json(cls, text: str) -> "Settings":
        fields = json.loads(text)
        if fields.pop("format") > SETTINGS_FORMAT:
            raise InputError(f"{SETTINGS_FILE} needs a newer version of Vegas Labs.")
        return cls(**fields)


def gradescope_zip(settings: Settings, course: Course) -> bytes:
    return zip_bytes(dict(_contents(settings, course)), executable=_SCRIPTS)


def _contents(settings: Settings, course: Course) -> Iterator[tuple[str, bytes]]:
    for script in _SCRIPTS:  # git on Windows may have changed their line ends
        yield script, Path(__file__).with_name(script).read_bytes().replace(b"\r\n", b"\n")
    yield SETTINGS_FILE, settings.to_json().encode()
    everything = all_files(course.own_steps) if course.own_steps else ()  # no student sees the zip
    records = record_files(course, settings.points, settings.seed)
    yield from course.step_files(course.step_names(), also=everything).items()
    yield from ((f"{OWN_STEPS}/{name}", data) for name, data in records.items())
    needed = [each for each in requires("vegas-labs") or [] if "extra ==" not in each]
    yield "requirements.txt", "\n".join([*needed, "tzdata", ""]).encode()
    for package in (labs, autograder):
        folder = Path(package.__path__[0])
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix not in (".pyc", ".ipynb", ".nbi", ".nbc"):
                yield f"packages/{path.relative_to(folder.parent).as_posix()}", path.read_bytes()
