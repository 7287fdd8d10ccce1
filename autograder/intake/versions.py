"""Of several versions of a file or a folder, which is the latest."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from autograder.intake.names import SUBMIT_STAMP, copy_number, family
from autograder.intake.unpack import File
from labs.checking.languages import language_of
from labs.checking.sources import names_used
from labs.course.course import Course
from labs.course.file_names import code_name

T = TypeVar("T")

SAME_TIME = 2.0  # seconds. Copying a folder sets its files' times this close, in any order.


def highest(items: Sequence[T], key: Callable[[T], Any]) -> list[T]:
    best = max(map(key, items))
    return [item for item in items if key(item) == best]


def newest(items: Sequence[T], time: Callable[[T], float]) -> list[T]:
    best = max(map(time, items))
    return [item for item in items if best - time(item) <= SAME_TIME]


def name_order(name: str) -> tuple[str, int, list[int]]:
    """Sorts `attempt2` before `attempt10`, and `labs submit` zips in the order they were made."""
    stamp = SUBMIT_STAMP.search(name)
    if stamp:
        return stamp[0][:16], 0, []
    return "", copy_number(name), [int(number) for number in re.findall(r"[0-9]{1,9}", name)]


def latest_files(files: Sequence[File]) -> list[File]:
    """More than one if nothing tells them apart."""
    files = highest(files, lambda file: file.number)
    files = newest(newest(files, lambda file: file.sent), lambda file: file.saved)
    files = highest(files, lambda file: -len(file.folder))
    return highest(files, lambda file: copy_number(file.notebook or file.name))


def drop_older_attempts(
    files: list[File], course: Course, notes: list[str], depth: int = 0
) -> list[File]:
    """Of `attempt1` and `attempt2`, or `hw.zip` and `hw (1).zip`, keep the later one whole."""
    kept = [file for file in files if len(file.folder) == depth]
    families: dict[str, dict[str, list[File]]] = {}
    for file in files:
        if len(file.folder) > depth:
            name = file.folder[depth]
            families.setdefault(family(name), {}).setdefault(name, []).append(file)
    packages = {  # a folder that a program here imports or includes from is no attempt
        path.partition("/")[0]
        for file in kept
        if families and (code := code_name(file.name, course))
        for path in names_used(file.data, language_of(code.name))
    }
    for folders in families.values():
        steps = {name: _steps(inside, course) for name, inside in folders.items()}
        for name in [each for each in folders if not steps[each] or each in packages]:
            kept += folders.pop(name)
        while folders:  # each round settles at least one step
            name = _latest_folder(folders)
            kept += drop_older_attempts(folders.pop(name), course, notes, depth + 1)
            for older in [each for each in folders if steps[each] & steps[name]]:
                notes.append(f"{name} was graded, and the earlier {older} was not.")
                del folders[older]
    return kept


def _latest_folder(folders: dict[str, list[File]]) -> str:
    names = highest(list(folders), lambda name: max(file.number for file in folders[name]))
    names = newest(names, lambda name: max(file.sent for file in folders[name]))
    names = newest(names, lambda name: max(file.saved for file in folders[name]))
    return max(names, key=name_order)


def _steps(files: list[File], course: Course) -> set[str]:
    names = (code_name(file.name, course) for file in files)
    return {code.step or course.only_step() for code in names if code} - {""}
