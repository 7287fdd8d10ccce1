"""What each of a student's files is: a step's program, a helper, a pre-lab, given, or left over.

The terminal, the site and the grader all ask here, so that what was checked is what is graded.
Each brings only its own way to choose between versions of one file.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Generic, NamedTuple

from labs.checking.languages import language_of
from labs.checking.sources import SOURCE_BYTES, Sources
from labs.course.course import Course
from labs.course.file_names import CodeName, code_name, is_prelab, is_scaffolding, means_prelab
from labs.text import decode
from labs.workspace.shelves import F, Shelves, path_of
from labs.workspace.starters import Given, is_starter

# How a zip states a file's role, beside "prelab". A program's is followed by its step.
PROGRAM, HELPER, UNPLACED = "program:", "helper", "unplaced"

# How many files' imports are followed: those named for one step, and those with any name.
_MOST_VERSIONS, _MOST_FILES = 20, 50


class Program(NamedTuple, Generic[F]):
    file: F
    versions: list[F]  # that it was chosen from
    name: str  # what it should be called
    is_loose: bool  # its own name only mentions the step, or does not even that


class Roles(Generic[F]):
    """The roles of `files`, from their names and from what imports or includes what.

    `choose` picks one of several versions, given the names that it should have. `stated` is what a
    zip says of its files, and is taken over their names. Helpers that are not among `files` are
    looked for in the folder `disk`. A file is read only when its role is in question.
    """

    def __init__(
        self,
        files: Sequence[F],
        course: Course,
        choose: Callable[[list[F], Collection[str]], F],
        stated: Mapping[F, str] = {},
        disk: Path | None = None,
    ) -> None:
        self.files, self.course, self._choose, self._stated = files, course, choose, stated
        self.code = {file: meant for file in files if (meant := self._read_name(file))}
        self._shelves = Shelves(files, self._names_of, disk)
        self._programs: dict[str, Program[F] | None] = {}
        self._started: dict[F, bool] = {}
        self._uses: dict[F, dict[F, str]] = {}

    # Programs

    def program(self, step: str) -> Program[F] | None:
        """Real work beats a starter, and a close name beats one that only mentions the step."""
        if step not in self._programs:
            self._programs[step] = self._find_program(step)
        return self._programs[step]

    @cached_property
    def begun(self) -> dict[str, Program[F]]:
        """The programs that are more than a starter, by step, in course order."""
        found = ((step, self.program(step)) for step in self.course.step_names())
        return {step: each for step, each in found if each and self.is_started(each.file)}

    @cached_property
    def not_begun(self) -> list[str]:
        """The assigned steps that have no work."""
        return [step for step in self.course.assigned() if step not in self.begun]

    def is_started(self, file: F) -> bool:
        """Whether it holds anything of the student's, beyond a starter and comments."""
        if file not in self._started:
            name = self.code[file].name if file in self.code else file.name
            is_long = len(file.data) > SOURCE_BYTES
            self._started[file] = is_long or not is_starter(name, decode(file.data), self.course)
        return self._started[file]

    def _find_program(self, step: str) -> Program[F] | None:
        named = self._named_for.get(step, [])
        versions = self._closest(named)
        # The step's own file, at the top, is the step whatever uses it: no more need be read.
        if any(file.folder or file.name != self.code[file].name for file in versions):
            versions = self._closest(file for file in named if not self._is_only_a_helper(file))
            versions = [file for file in versions if file not in self._helpers] or versions
        takes_any = step == self.course.only_step() and not any(map(self.is_started, versions))
        if takes_any and (only := self._only_program()):
            file = self._choose(only, [self._original(only[0])])
            return Program(file, only, self._proper_name(step, self.code[file]), is_loose=True)
        if not versions:
            return None
        file = self._choose(versions, [self.code[each].name for each in versions])
        return Program(file, versions, self.code[file].name, self._is_loose(file))

    def _closest(self, named: Iterable[F]) -> list[F]:
        files = self._worked_on(list(named))
        return [file for file in files if not self._is_loose(file)] or files

    def _worked_on(self, files: list[F]) -> list[F]:
        return [file for file in files if files[1:] and self.is_started(file)] or files

    def _only_program(self) -> list[F]:
        """Each version of the one program that no other uses, if there is just one."""
        used = {each for file in self._any_programs for each in self.uses(file)}
        files = [file for file in self._any_programs if file not in used]
        top = min((len(file.folder) for file in files), default=0)
        files = [file for file in files if len(file.folder) == top]
        return files if len({(file.folder, self._original(file)) for file in files}) == 1 else []

    @cached_property
    def _any_programs(self) -> list[F]:
        """The files that could be a program, whatever they are called. None, of too many."""
        files = [
            file
            for file, meant in self.code.items()
            if not (is_scaffolding(file.name) or is_prelab(file.name))
            if not re.search(r"\.h\w*$", meant.name) and self._stated.get(file) != HELPER
            if not self.is_given(file)
        ]
        return list(filter(self.is_started, files)) if len(files) <= _MOST_FILES else []

    # Helpers

    def sources(self, file: F, name: str) -> tuple[Sources, dict[str, F]]:
        """A program with its helpers, and which of `files` each of them is.

        It is called `name`, unless one of its helpers is.
        """
        sources, found = self._shelves.read(file, self._original(file), self._helper_at)
        if name in sources.files:
            return sources, found
        return self._shelves.read(file, name, self._helper_at)

    def uses(self, file: F) -> dict[F, str]:
        """Every version of what a file may use, with the path that it uses."""
        if file not in self._uses:
            _, *paths = self._shelves.read(file, self._original(file), self._version_at)[1]
            found = [(each, path) for path in paths for each in self._versions_at(file, path)]
            found.sort(key=lambda used: self._is_called(*used))  # its own name counts, of two
            self._uses[file] = {each: path for each, path in found if each is not file}
        return self._uses[file]

    def _helper_at(self, user: F, path: str) -> F | None:
        """`import step6` finds the program of step 6 whatever that is called, and no other file."""
        versions = self._shelves.versions(user, path)
        renamed = [file for file in versions if not self._is_called(file, path)]
        if not renamed:
            return self._version_at(user, path)
        program = self.program(self.code[renamed[0]].step)
        if program and program.file in versions and program.file is not user:
            return program.file
        helpers = [file for file in renamed if self._is_only_a_helper(file)]
        return self._version_at(user, path, helpers)

    def _version_at(self, user: F, path: str, unless: Collection[F] = ()) -> F | None:
        name = path.rpartition("/")[2]
        versions = [file for file in self._versions_at(user, path) if file not in unless]
        if user in self._shelves.versions(user, path):  # it, unless other work has that very name
            others = [] if self._is_called(user, path) else versions
            versions = [each for each in others if each.name == name and self.is_started(each)]
            versions = versions or [user]
        return self._choose(self._worked_on(versions), [name]) if versions else None

    def _versions_at(self, user: F, path: str) -> list[F]:
        versions = self._shelves.versions(user, path)
        return [
            each for each in versions if self._is_called(each, path) or not self._is_loose(each)
        ]

    @cached_property
    def _helpers(self) -> dict[F, str]:
        """The files that are named for a step, and that a program uses under another name.

        A helper's step then falls to its next file, which may have helpers of its own.
        """
        helpers: dict[F, str] = {}
        asked: set[F] = set()
        while users := [file for file in self._contenders(helpers) if file not in asked]:
            asked.update(users)
            for user in users:
                used = self.uses(user).items()
                helpers |= {file: path for file, path in used if self._helps(file, path, user)}
        return helpers

    def _contenders(self, helpers: Collection[F]) -> Iterator[F]:
        for named in self._named_for.values():
            files = [file for file in named[:_MOST_VERSIONS] if file not in helpers]
            for folder in dict.fromkeys(file.folder for file in files):
                yield from self._closest(file for file in files if file.folder == folder)
        if step := self.course.only_step():  # where main.py may be the step, and use step4_dice.py
            named = self._closest(self._named_for.get(step, []))
            if all(self._is_loose(file) or not self.is_started(file) for file in named):
                yield from self._any_programs

    def _helps(self, file: F, path: str, user: F) -> bool:
        meant = self.code.get(file)
        if not meant or not meant.step or path == meant.name or file in self._stated:
            return False
        # Of two that import each other, only a closer name tells which is the program.
        is_closer = _closeness(self.code[user]) > _closeness(meant)
        return is_closer or user not in self.uses(file)

    def _is_only_a_helper(self, file: F) -> bool:
        """It is a step too if it is spelt like one (`Step_6.py`), or like the student's others.

        So `part6.py` is step 6 where `part7.py` is step 7, and a helper where `step7.py` is.
        """
        if file not in self._helpers:
            return False
        if "/" in self._helpers[file]:
            return True
        _, original, step, _ = self.code[file]
        if _spelling(original) in (_spelling(step), _spelling(self.course.stem(step))):
            return False
        return not self._steps_by_pattern.get(_pattern(original), set()) - {step}

    @cached_property
    def _steps_by_pattern(self) -> dict[str, set[str]]:
        steps: dict[str, set[str]] = {}
        for file in self._contenders(self._helpers):
            if file not in self._helpers and (meant := self.code[file]).step:
                steps.setdefault(_pattern(meant.original), set()).add(meant.step)
        return steps

    # The rest

    def is_given(self, file: F) -> bool:
        return self._given.has("/".join((*file.folder, self._original(file))), file.data)

    @cached_property
    def prelabs(self) -> list[F]:
        """`prelab_utils.py` is not one if a program uses it."""
        named = [
            file
            for file in self.files
            if is_prelab(file.name) and self._stated.get(file) != HELPER
            if not (file in self.code and self.code[file].step) and not self.is_given(file)
        ]
        unclear = [
            file
            for file in named
            if file in self.code and not means_prelab(self._original(file).partition(".")[0])
        ]
        users = [*self._contenders(self._helpers), *self._any_programs] if unclear else []
        helpers = {file for user in users for file in self.uses(user)}.intersection(unclear)
        return [file for file in named if file not in helpers]

    @cached_property
    def left_over(self) -> list[F]:
        """The student's own code that no step's work holds, nor a copy of."""
        held = {file.data for file in (*self._held, *self.prelabs)}
        spare = (file for file in self.code if file.data not in held)
        return [file for file in spare if not self.is_given(file) and self.is_started(file)]

    def is_another_version(self, file: F) -> bool:
        """Whether a file that is left over lost to another, as `step3_old.py` does."""
        meant = self.code[file]
        return meant.step in self.begun or meant.original in self._held_names

    @cached_property
    def unplaced(self) -> list[F]:
        """What may be the work on a step that has none: left over, or a helper named for it."""
        spare = [
            file
            for file in self.left_over
            if not (self.is_another_version(file) or is_scaffolding(file.name))
        ]
        programs = [each.file for each in self.begun.values()]
        return spare + [
            file
            for file in self._held
            if (meant := code_name(file.name, self.course)) and meant.step in self.not_begun
            if file not in programs and not self.is_given(file) and self.is_started(file)
        ]

    @cached_property
    def _held(self) -> list[F]:
        found = (self.sources(each.file, each.name)[1] for each in self.begun.values())
        return list(dict.fromkeys(file for files in found for file in files.values()))

    @cached_property
    def _held_names(self) -> set[str]:
        return set(map(self._original, self._held))

    @cached_property
    def _given(self) -> Given:
        return Given(self.course)

    # What the names say

    def _read_name(self, file: F) -> CodeName | None:
        meant, stated = code_name(file.name, self.course), self._stated.get(file, "")
        if not meant:
            return None
        step = stated.removeprefix(PROGRAM)
        if stated.startswith(PROGRAM) and step in self.course.step_names():
            return CodeName(self._proper_name(step, meant), meant.original, step)
        if not meant.step:
            return meant
        is_misnamed = meant.original != meant.name
        if stated == UNPLACED:  # unless this course has another name for the step, and it is that
            is_no_step = is_misnamed or PROGRAM + meant.step in self._stated.values()
        else:
            is_no_step = stated == HELPER or (is_misnamed and self._is_prelab_or_given(file))
        return CodeName(meant.original, meant.original) if is_no_step else meant

    def _is_prelab_or_given(self, file: F) -> bool:
        return is_prelab(file.name) or self._given.has(path_of(file))

    @cached_property
    def _named_for(self) -> dict[str, list[F]]:
        """The closest names come first."""
        named: dict[str, list[F]] = {}
        for file in sorted(self.code, key=lambda file: _closeness(self.code[file]), reverse=True):
            if step := self.code[file].step:
                named.setdefault(step, []).append(file)
        return named

    def _names_of(self, file: F) -> set[str]:
        """`labs submit` has already put right the name of a file whose role it states."""
        meant = None if file in self._stated else self.code.get(file)
        return {file.name, meant.original, meant.name} if meant else {file.name}

    def _original(self, file: F) -> str:
        return self.code[file].original if file in self.code else file.name

    def _is_called(self, file: F, path: str) -> bool:
        return path.rpartition("/")[2] in (file.name, self._original(file))

    def _is_loose(self, file: F) -> bool:
        return file in self.code and self.code[file].is_loose

    def _proper_name(self, step: str, meant: CodeName) -> str:
        return self.course.stem(step) + language_of(meant.name).suffix


def _closeness(meant: CodeName) -> tuple[bool, bool]:
    return bool(meant.step) and not meant.is_loose, meant.original == meant.name


def _spelling(name: str) -> str:
    """`step6` for `Step_06.py`."""
    return re.sub(r"\.\w+$|_|(?<![0-9])0+", "", name.lower())


def _pattern(name: str) -> str:
    """The same for `lee_step6.py` and `lee_step7.py`."""
    return re.sub(r"[0-9]+", "", name.lower())
