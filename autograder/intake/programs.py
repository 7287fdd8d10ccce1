"""Each step's file in one attempt, with its helpers. Of several versions, the latest is graded."""

from collections.abc import Callable, Collection

from autograder.intake.names import family
from autograder.intake.unpack import File, Unpacked
from autograder.intake.unplaced import find_unplaced
from autograder.intake.versions import drop_older_attempts, highest, latest_files
from autograder.intake.work import ChosenProgram, HandIn, Prelab, last_arrival
from labs.course.course import Course
from labs.course.file_names import name_list
from labs.workspace.roles import Program, Roles

_MOST_ASKED = 20

_Chooser = Callable[[list[File], Collection[str]], File]


def place_files(unpacked: Unpacked, course: Course, work: HandIn) -> list[File]:
    """Give `work` its programs, pre-labs and unplaced files. Returns the files of the programs."""
    roles = _roles_of(unpacked.sources, course)
    prelabs = roles.prelabs  # of older attempts too
    latest = drop_older_attempts(unpacked.sources, course, work.notes)
    if len(latest) < len(unpacked.sources):
        roles = _roles_of(latest, course)
    used = _choose_programs(roles, work)
    if len({meant.name for meant in roles.code.values()}) < len(roles.code):
        _add_own_names(_roles_of(latest, course, _own_name_first), used, work)
    work.unplaced = find_unplaced(roles, unpacked, has_programs=bool(used))
    unpacked.take_as_prelabs(prelabs)
    in_order = sorted(unpacked.prelabs, key=lambda file: (file.number, file.sent))
    work.prelabs = [Prelab(file.name, file.data, file.arrival) for file in in_order]
    return used


def _choose_programs(roles: Roles[File], work: HandIn) -> list[File]:
    used: list[File] = []
    for step in roles.course.step_names():
        if program := roles.program(step):
            sources, files = roles.sources(program.file, program.name)
            in_cells = (file.doubt for file in files.values() if file.doubt)
            work.programs[step] = ChosenProgram(
                sources.files,  # only those that it uses, so that no other file regrades it
                program.file.origin,
                not roles.is_started(program.file),
                _explain_choice(step, program, roles, work) or next(in_cells, ""),
                last_arrival([file.arrival for file in files.values()]),
            )
            used += files.values()
    return used


def _add_own_names(roles: Roles[File], used: list[File], work: HandIn) -> None:
    """Beside a newer `step4 (1).py`, `labs step4` checks `step4.py`. So that is checked too, and
    the grade is in doubt if it earns more."""
    at_home, graded = HandIn(is_a_copy=True), {file.data for file in used}
    files = _choose_programs(roles, at_home)
    if names := list(dict.fromkeys(file.origin for file in files if file.data not in graded)):
        work.earlier[name_list(names, most=5)] = at_home


def _latest(versions: list[File], names: Collection[str]) -> File:
    return min(
        latest_files(versions),
        key=lambda file: (bool(file.notebook), file.name not in names, len(file.name)),
    )


def _own_name_first(versions: list[File], names: Collection[str]) -> File:
    """A later upload still wins: it was sent to replace the other."""

    def rank(file: File) -> tuple[int, int, bool]:
        return file.number, -len(file.folder), file.name in names and not file.notebook

    return _latest(highest(versions, rank), names)


def _roles_of(files: list[File], course: Course, choose: _Chooser = _latest) -> Roles[File]:
    return Roles(files, course, choose, {file: file.role for file in files if file.role})


def _explain_choice(step: str, program: Program[File], roles: Roles[File], work: HandIn) -> str:
    """Why another file may have been meant, if one may. Other remarks go to `work`."""
    chosen, named_for = program.file, roles.code[program.file].step
    if named_for != step:
        remarks = work.warnings if named_for else work.notes
        remarks.append(f"{chosen.origin} is the only program, so it was graded as {step}.")

    def kind(file: File) -> str:
        """The same for a file and its re-uploads, but not for `step3_old.py` and `step3_new.py`."""
        return family(file.name) if program.is_loose else roles.code[file].name

    latest = latest_files(program.versions)
    if chosen.number:  # a later upload replaces only a file of the same kind
        latest += [file for file in program.versions if kind(file) != kind(chosen)]
    if tied := [file.origin for file in dict.fromkeys(latest) if file.text != chosen.text]:
        others = ", ".join(tied[:5])
        return f"{chosen.origin} was graded, but {others} differs and is just as recent."
    if older := [file.origin for file in program.versions if file.text != chosen.text]:
        earlier = ", ".join(older[:5])
        work.notes.append(f"{chosen.origin} was graded, and the earlier {earlier} was not.")
    for file in roles.unplaced[:_MOST_ASKED] if program.is_loose else ():
        if chosen in roles.uses(file):
            return f"{chosen.origin} was graded, but it may be only a helper of {file.origin}."
    return ""
