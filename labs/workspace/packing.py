"""What goes into a submission, and what the student is told of the programs that do not."""

import os
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from labs.checking.languages import PYTHON, language_of
from labs.checking.sources import LARGEST_FILE, SOURCE_BYTES, SOURCE_FILES
from labs.course.course import PRELAB
from labs.course.file_names import code_name, is_prelab, is_scaffolding, name_list, step_mentioned
from labs.course.paths import is_safe_path
from labs.errors import InputError
from labs.workspace.folder import Folder, OwnFile
from labs.workspace.ipynb import read_cells
from labs.workspace.memory import MEMORY_NAME
from labs.workspace.programs import LARGEST_PRELAB, BegunStep
from labs.workspace.roles import HELPER, PROGRAM, UNPLACED, Roles
from labs.workspace.shelves import path_of
from labs.workspace.submission import MANIFEST_NAME

_OTHER_CODE = (".pyw", ".java")
_TEXTS = ("", ".txt", ".rtf", ".doc", ".docx", ".pdf")  # that a step may have been saved as
_NOT_THIS_LAB = ("pyvenv.cfg", "conda-meta", MEMORY_NAME, MANIFEST_NAME)  # a folder that has one
_MOST_BELOW = 1000  # entries of subfolders that are looked at


class Packed(NamedTuple):
    files: dict[str, bytes]
    roles: dict[str, str]  # by name. A file that is unplaced may be named, and not packed.


def pack(folder: Folder, begun: Sequence[BegunStep]) -> Packed:
    """No files, if there is no work. The folder's warnings name every program that is left out."""
    files = {name: data for each in begun for name, data in each.sources.files.items()}
    for name, data in files.items():
        if len(data) > LARGEST_FILE:
            raise InputError(
                f"{name} is over {LARGEST_FILE // 2**20} MB, so nothing was handed in. "
                "Make sure that it is the file that you meant."
            )
    for work, sources in begun:
        for name in (name for name, data in sources.files.items() if data != files[name]):
            folder.warn(
                f"Two files could be {name}, and {work.step} uses the one that is left out. "
                "Keep just one of them, and hand in again."
            )
    prelab = _prelab(folder)
    packed = Packed(files | prelab, dict.fromkeys(files, HELPER) | dict.fromkeys(prelab, PRELAB))
    for work, sources in sorted(begun, key=lambda each: each.work.step in folder.course.assigned()):
        packed.roles[sources.name] = PROGRAM + work.step
    try:
        _account_for_the_rest(folder, packed)
    except OSError as error:  # a file that no step needs must not cost a student the deadline
        folder.warn(f"{error.filename} cannot be read ({error.strerror}), so it was left out.")
    return packed


def _prelab(folder: Folder) -> dict[str, bytes]:
    paths = folder.prelab()
    if sum(path.stat().st_size for path in paths.values()) > LARGEST_PRELAB:
        raise InputError(
            f"Your pre-lab ({', '.join(path.name for path in paths.values())}) is over "
            f"{LARGEST_PRELAB // 2**20} MB, so nothing was handed in. Save it at a smaller size."
        )
    return {name: path.read_bytes() for name, path in paths.items()}


def _account_for_the_rest(folder: Folder, packed: Packed) -> None:
    roles = folder.roles
    spare = [file for file in roles.left_over if not _is_from_a_walkthrough(file)]
    versions = [file for file in spare if roles.is_another_version(file)]
    unknown = [file for file in spare if file not in versions] + list(_in_other_forms(folder))
    below = _programs_below(folder, packed)

    told = " ".join(folder.warnings)
    untold = [file for file in versions if f"{file.path.name} holds" not in told]
    for cell in (file for file in untold if file.is_cell and f"{file.name} cell of" not in told):
        folder.warn(
            f"{cell.path.name} holds another version of {cell.name}. It was not used. "
            "If you want that one, run its %%writefile cell."
        )
    if files := [file.name for file in untold if not file.is_cell]:
        folder.warn(
            f"Left out, because another version is handed in: {name_list(files)}. "
            "To hand in one of these, give it the name of the file that it should replace."
        )
    for file in roles.unplaced:
        if file not in roles.left_over:
            meant = roles.code[file]
            folder.warn(
                f"{file.title} counts as a helper, because another step uses it. If it is your "
                f"{meant.step} too, save a copy as {meant.name}."
            )
    if below:
        paths = name_list([path_of(file) for file in below])
        folder.warn(
            f"Left out, because only this folder is looked in: {paths}. "
            "To hand in one of these, move it here."
        )
    if unknown:
        folder.warn(_explain_unknown(folder, unknown))
    if packed.files and roles.not_begun:
        _add_unplaced(folder, packed, unknown, below)


def _add_unplaced(
    folder: Folder, packed: Packed, unknown: list[OwnFile], below: list[OwnFile]
) -> None:
    """The grader then doubts a 0 for the missing step. Another folder may be anyone's."""
    added = []
    for file in [*unknown, *below][:SOURCE_FILES]:
        name, taken = path_of(file), {each.lower() for each in packed.roles}
        is_usable = is_safe_path(name) and name.lower() not in taken
        if is_usable and _may_be_missing_work(file, folder.roles):
            packed.roles[name] = UNPLACED
            if file in unknown and len(file.data) <= SOURCE_BYTES and not _is_damaged(file):
                packed.files[name] = file.data
                added.append(name)
    if added:
        folder.warn(f"The zip also holds {name_list(added)}, for your instructor to see.")


def _may_be_missing_work(file: OwnFile, roles: Roles[OwnFile]) -> bool:
    meant = code_name(file.name, roles.course)
    if is_scaffolding(file.name) or (meant and meant.step in roles.begun):
        return False
    return not meant or b"(" in file.data  # every step defines or calls a function


def _is_damaged(file: OwnFile) -> bool:
    """The grader would hold back a whole submission for a notebook that it cannot read."""
    try:
        if file.name.lower().endswith(".ipynb"):
            read_cells(file.data)
    except InputError:
        return True
    return False


def _explain_unknown(folder: Folder, files: list[OwnFile]) -> str:
    names = name_list([file.title for file in files])
    it, which = ("them", "one") if files[1:] else ("it", "it")
    problem = f"{names} will not be graded: no step has that name, and no step uses {it}."
    if not folder.roles.not_begun:
        return f"{problem} If a step needs {which}, import or include it there."
    step, *others = folder.roles.not_begun
    meant = folder.roles.code.get(files[0])
    name = folder.course.stem(step) + (language_of(meant.name) if meant else PYTHON).suffix
    if others:
        advice = f"If {which} is a step, give it that step's name, such as {name}."
    else:
        advice = f"If {which} is your {step}, give it the name {name}."
    if any(file.name.lower().endswith(".ipynb") for file in files):
        advice += f" In a notebook, the cell's first line must be like: %%writefile {name}"
    return f"{problem} {advice} Then hand in again."


def _is_from_a_walkthrough(file: OwnFile) -> bool:
    return file.is_cell and "walkthrough" in file.path.name


def _in_other_forms(folder: Folder) -> Iterator[OwnFile]:
    """Such as `step4.docx`, or a notebook with no `%%writefile` cell."""
    roles = folder.roles
    for file in roles.files:
        if file in roles.code or file.is_cell or is_prelab(file.name):
            continue
        suffix = file.path.suffix.lower()
        is_named = suffix in _TEXTS and step_mentioned(file.name, folder.course) in roles.not_begun
        is_unread = file.path in folder.unread and "walkthrough" not in file.name
        may_be_work = is_named or is_unread or suffix in _OTHER_CODE
        if may_be_work and file.data.strip() and not roles.is_given(file):
            yield file


def _programs_below(folder: Folder, packed: Packed) -> list[OwnFile]:
    paths = islice(_files_below(folder.files, depth=2), _MOST_BELOW)
    files = (OwnFile(path, path.relative_to(folder.path).as_posix()) for path in paths)
    code = [file for file in files if code_name(file.name, folder.course)]
    return [
        file
        for file in code
        if file.data not in packed.files.values()
        if not folder.roles.is_given(file) and folder.roles.is_started(file)
    ]


def _files_below(paths: list[Path], depth: int) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir() or path.is_symlink() or path.name in ("site-packages", "node_modules"):
            continue
        if not os.access(path, os.R_OK | os.X_OK):
            continue
        inside = sorted(islice(path.glob("*"), _MOST_BELOW))
        if not any(each.name in _NOT_THIS_LAB for each in inside):
            inside = [each for each in inside if not each.name.startswith(".")]
            yield from (each for each in inside if os.access(each, os.R_OK) and each.is_file())
            yield from _files_below(inside, depth - 1) if depth > 1 else ()
