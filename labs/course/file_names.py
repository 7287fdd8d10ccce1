"""What a file's name says, after students, browsers, editors and learning systems have changed it.

A name alone does not settle what the file is for: `labs.workspace.roles` does.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from labs.checking.languages import LANGUAGES, language_of
from labs.course.course import PRELAB, Course
from labs.course.paths import as_source_file, is_leftover
from labs.errors import InputError

SOURCE_SUFFIXES = tuple(suffix for each in LANGUAGES.values() for suffix in each.suffixes)

NUMBERED = r"(?i)(?<![a-z])(step[ _.-]*|part[ _.-]*|p)0*([1-9][0-9]?)(?![0-9])"
_SCAFFOLDING = r"(?i)^test|(?<![a-z])tests?$|^conftest|walkthrough|^__init__"
_PRELAB = r"(?i)(?<![a-z])pre[ _-]?lab(?![a-z])"


class CodeName(NamedTuple):
    name: str  # what it should be called: `step3.py` for `part3 (1).py.txt`
    original: str  # what it was called before it was copied or downloaded: `part3.py`
    step: str = ""  # the step that it is meant as, if any
    is_loose: bool = False  # it only mentions the step, as `step3_final.py` does


def code_name(name: str, course: Course) -> CodeName | None:
    """None if the file is not source code."""
    plain, _, suffix = name.rpartition(".")
    stems = {course.stem(step).lower(): step for step in course.step_names()}
    # The usual names are settled first, because the patterns are slow to compile.
    if plain in stems and suffix in ("py", "cpp", "c"):
        return CodeName(f"{course.stem(stems[plain])}.{suffix}", name, stems[plain])
    if name == "cstdlib.py":
        return CodeName(name, name)
    if not (found := as_source_file(name)):
        return None
    stem, suffix = found["stem"], found["suffix"].lower()
    step, is_loose = stems.get(stem.lower(), ""), False
    if not step and not is_scaffolding(stem):
        step, start, end = mention(stem + found["copy"], course)  # `step-3` is no copy of `step`
        is_loose = start > 0 or not re.fullmatch(r"(?i)(_\d{1,2}|[_-]?copy)*", stem[end:])
    if not step or suffix.startswith(".h"):
        return CodeName(stem + suffix, stem + suffix)
    return CodeName(course.stem(step) + language_of(suffix).suffix, stem + suffix, step, is_loose)


def step_mentioned(name: str, course: Course) -> str:
    return mention(name, course)[0]


def step_named(word: str, course: Course) -> str | None:
    """`step3` for what someone may type for it: `3`, `Step3`, `part3` or `step3.py`."""
    word = re.sub(r"\.(py|cpp|c)$", "", word.strip().lower())
    if word in course.step_names():
        return word
    meant = code_name(f"step{word}.py" if word.isdecimal() else f"{word}.py", course)
    return meant.step if meant and meant.step and not meant.is_loose else None


def steps_named(text: str, course: Course, also: Sequence[str] = ()) -> list[str]:
    """The value of `--steps`, in course order: `step3,step4`, and also `3, 4` or `1-8`.

    `also` are names that it may hold beside the course's steps, such as the pre-lab's.
    """
    known = list(dict.fromkeys([*also, *course.step_names()]))
    asked = []
    for word in re.findall(r"[^,\s]+", text.lower()):
        if found := re.fullmatch(r"(?:step)?([0-9]{1,2})-(?:step)?([0-9]{1,2})", word):
            asked += [f"step{n}" for n in range(int(found[1]), int(found[2]) + 1)] or [word]
        else:
            asked.append(PRELAB if means_prelab(word) else step_named(word, course) or word)
    for name in asked or [text]:
        if name not in known:
            raise InputError(f"There is no step {name!r}. Choose from {', '.join(known)}.")
    return [name for name in known if name in asked]


def is_scaffolding(name: str) -> bool:
    """Whether it is a test or the like, which goes with the work and is never the work itself."""
    return bool(re.search(_SCAFFOLDING, name.partition(".")[0]))


def is_prelab(name: str) -> bool:
    return bool(re.search(_PRELAB, name))


def means_prelab(word: str) -> bool:
    return bool(re.fullmatch(_PRELAB, word))


def prelab_name(name: str) -> str | None:
    """A name of the form `prelab.*` for `prelab.pdf`, `Pre-Lab.PDF` or `my prelab page 2.jpg`."""
    found = re.search(_PRELAB, name)
    if not found or is_leftover(name):
        return None
    parts = re.findall(r"[a-z0-9]+", name[found.end() :].lower())
    return ".".join([PRELAB, *(parts or ["txt"])])


def name_list(names: Sequence[str], most: int = 20) -> str:
    """For a message, which a folder of a thousand files must not swamp."""
    more = len(names) - most
    return ", ".join(names[:most]) + f" and {more} more" * (more > 0)


def mention(name: str, course: Course) -> tuple[str, int, int]:
    """The step that a name mentions, and where. The course's own file names come first."""
    steps, parts = course.step_names(), {}
    for step in sorted(steps, key=lambda step: -len(course.stem(step))):
        stem = course.stem(step)
        if numbered := re.fullmatch(NUMBERED, stem):
            if not numbered[1].lower().startswith("s"):
                parts[numbered[2]] = step
        elif found := re.search(rf"(?i)(?<![a-z]){re.escape(stem)}(?![a-z0-9])", name):
            return step, found.start(), found.end()
    mentions = sorted(re.finditer(NUMBERED, name), key=lambda found: -len(found[1]))
    for found in mentions[:1]:
        step = f"step{found[2]}"
        if not found[1].lower().startswith("s"):  # part 3 is step 3, unless the course renumbers
            step = parts.get(found[2], "" if step in parts.values() else step)
        if step in steps:
            return step, found.start(), found.end()
    return "", 0, 0
