"""A course. With no course file it is `STOCK`: the twelve steps, by the stock rules."""

import re
import sys
from collections.abc import Collection, Iterable, Mapping
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from labs.checking.languages import PYTHON, Language
from labs.course.given import files_under, given_to, read_given
from labs.course.paths import OWN_STEPS, PAGES, PICTURES, SOLUTIONS, STOCK_STEPS
from labs.course.phrases import Phrases
from labs.course.rules import HouseRules, listed
from labs.errors import BrokenStep, InputError, raised_in

if TYPE_CHECKING:
    from datetime import datetime

    from labs.checking.cases.suite import AnswerKey
    from labs.checking.step import Step
    from labs.checking.wording import Wording
    from labs.course.words import Words

PRELAB = "prelab"
_OWN_PACKAGE = "course_steps_"
_CODE = (".py", ".cpp", ".c", ".h", ".hpp", ".ld")


class Assignment(NamedTuple):
    """What a course says about one of its steps."""

    points: float | None = None  # None: as many as its checks have
    file: str = ""  # without its suffix
    bonus: bool = False
    weights: Mapping[str, int] = {}  # by the check's name; 0 leaves it out


class DueTimes(NamedTuple):
    work: "datetime | None" = None
    prelab: "datetime | None" = None


class Course(NamedTuple):
    """All that students may know. The seed, and all about any student, are the grader's policy."""

    title: str = "Vegas Labs"
    language: Language | None = None
    rules: HouseRules = HouseRules()
    phrases: Phrases = Phrases()
    names: Mapping[str, str] = {}  # for each function that it renames
    assignments: Mapping[str, Assignment] = {}  # with none, every step is assigned
    own_steps: Path | None = None  # the folder of the instructor's own
    prelab_points: float | None = None
    by_hand: Mapping[str, float] = {}
    due: DueTimes = DueTimes()
    sections: Mapping[str, DueTimes] = {}
    holds_back: bool = False  # what answers the pre-lab, until that is due
    chosen: tuple[str, ...] = ()  # by an instructor's --steps, in place of those in `assignments`
    in_browser: bool = False  # its pages are for the site, which has buttons and no terminal
    found_in: Path | None = None  # the folder in which `labs` came upon it, if nobody named it
    solutions: Path | None = None  # the folder of models, if it is not beside `own_steps`
    records: Path | None = None  # and that of their records, if those are not in their steps

    def step_names(self) -> list[str]:
        """All that can be checked, by the number in the name. Those that the course lists keep
        its order."""
        names = _step_folders(self.own_steps)
        listed = (name for name in self.assignments if name in names)
        return [next(listed) if name in self.assignments else name for name in names]

    def own_step_names(self) -> list[str]:
        return [name for name, folder in _step_folders(self.own_steps).items() if _is_own(folder)]

    def assigned(self) -> list[str]:
        names = self.step_names()
        return [name for name in names if name in (self.chosen or self.assignments)] or names

    def has_stock_steps(self) -> bool:
        return not {*self.own_step_names()}.issuperset(self.assigned())

    def only_step(self) -> str:
        """The step that is assigned, if there is just one."""
        first, *rest = self.assigned()
        return "" if rest else first

    def assignment(self, step: str) -> Assignment:
        return self.assignments.get(step, Assignment())

    def points(self, step: str) -> float:
        points = self.assignment(step).points
        return self.step(step).max_score if points is None else points

    def last_prelab_due(self) -> "datetime | None":
        """Of any section. A pre-lab with no time of its own is due with the work."""
        times = [
            each.prelab or self.due.prelab or each.work or self.due.work
            for each in self.sections.values()
        ]
        usual = self.due.prelab or (None if times else self.due.work)
        return max(filter(None, [usual, *times]), default=None)

    def stem(self, step: str) -> str:
        """The name of the step's file, without its suffix."""
        return self.assignment(step).file or step

    @property
    def words(self) -> "Words":
        from labs.course.words import words_for

        return words_for(self.phrases)

    def step(self, name: str) -> "Step":
        from labs.checking.setting import Setting

        step, weights = self.declared(name), self.assignment(name).weights
        given = partial(given_to, step.folder, with_cstdlib=not step.suites)
        wording = self.wording()
        # The course's seeding is a rule for the stock steps, so it is not quoted for any other.
        how = "as the handout says" if _is_own(step.folder) else wording.blanks["seed_source"]
        is_typed = self.rules.seeding == "typed" and not _is_own(step.folder)
        differ_by = "with different seeds" if is_typed else "at different times of day"
        blanks = {**wording.blanks, "how_to_seed": how, "runs_differ_by": differ_by}
        wording = wording._replace(blanks=blanks)
        key = partial(self._answer_key, step)
        return step.set_in(
            Setting(self, self.words.reader, wording, weights, given, STOCK.wording(), key)
        )

    def language_in_page(self, step: str) -> Language:
        """That of its handout on the site, and of its file there."""
        language, offered = self.language or PYTHON, self.step(step).languages
        return language if language in offered else offered[0]

    def file_in_page(self, step: str) -> str:
        return self.stem(step) + self.language_in_page(step).suffix

    def model_file(self, step: str) -> Path | None:
        """The model solution of one of its own steps, where that is at hand."""
        from labs.course.answer_keys import model_file

        beside = self.own_steps and self.own_steps.with_name(SOLUTIONS)
        return model_file(self.solutions or beside, step, self.stem(step))

    def model_digest(self, step: str) -> str:
        """Of the model that gives this step's expected results. Nothing, if it has no cases."""
        folder = _step_folders(self.own_steps)[step]
        # Its text is enough to tell, and none of it may be run.
        if not (_is_own(folder) and b"step.cases" in (folder / "checks.py").read_bytes()):
            return ""
        from labs.course.answer_keys import model_digest

        return model_digest(self.model_file(step), self._record_file(step))

    def _answer_key(self, step: "Step") -> "AnswerKey":
        from labs.course.answer_keys import answer_key

        model, record = self.model_file(step.name), self._record_file(step.name)
        return answer_key(step, model, record, is_students=self.found_in is not None)

    def _record_file(self, step: str) -> Path:
        from labs.course.answer_keys import RECORD

        return (self.records or self.own_steps or STOCK_STEPS) / step / RECORD

    def declared(self, name: str) -> "Step":
        """The step as its checks.py has it, before any course has had its say."""
        folders = _step_folders(self.own_steps)
        if name not in folders:
            raise InputError(
                f"There is no step '{name}'. The steps are: {', '.join(self.assigned())}."
            )
        if _is_own(folders[name]):
            self.require_trusted()
        return _loaded(folders[name])

    def require_trusted(self) -> None:
        """Of a course that was only found in a folder, before any of its own code is run."""
        if self.own_steps and self.found_in:
            from labs.course.trust import require_trusted

            replaces_stock = not {*self.own_step_names()}.isdisjoint(STOCK.step_names())
            require_trusted(self.found_in, self.own_steps, replaces_stock=replaces_stock)

    def step_files(self, steps: Collection[str], also: Collection[str] = ()) -> dict[str, bytes]:
        """What those `steps` need that are the course's own. `also` names more in steps/."""
        if not (self.own_steps and (own := {*steps} & {*self.own_step_names()})):
            return {}
        from labs.course.needed import needed_files

        needed = needed_files(self.own_steps, own, also)
        return {f"{OWN_STEPS}/{name}": file.read_bytes() for name, file in needed.items()}

    def wording(self) -> "Wording":
        """docs/authors.md lists the blanks that a step's author can rely on."""
        from labs.checking.wording import Wording

        rules, phrases, assigned = self.rules, self.phrases, self.assigned()
        is_typed = rules.seeding == "typed"
        blanks: dict[str, object] = {
            "course_title": self.title,
            "in_browser": self.in_browser,
            "first_wins": listed(rules.first_wins),
            "first_loses": listed(rules.first_loses),
            "later_loses": listed(rules.later_loses),
            "stake": rules.stake,
            "dealer_stands": rules.dealer_stands,
            "dealer_draws_on": rules.dealer_stands - 1,
            **{way: rules.seeding == way for way in ("mixed", "typed", "clock")},
            "seed_source": "with the number that is typed" if is_typed else "from the clock",
            "typed_seed_rule": "The" if is_typed else "Unless the answer is 0, the",
            **{key: phrases.say(key) for key in phrases._fields},
            **{f"stock.{key}": phrases.is_stock(key) for key in phrases._fields},
            "dealer_draws": phrases.say("dealer_draws", card="AS"),
            "no_winner_short": phrases.no_winner_short,
            "player_draws_short": phrases.say("player_draws", card="...").removesuffix(" ..."),
            "dealer_draws_short": phrases.say("dealer_draws", card="...").removesuffix(" ..."),
            "draws_word": "`draws` " if phrases.is_stock("player_draws") else "",
            "shows_dice": phrases.shows_dice,
            **{f"assigned.{name}": name in assigned for name in self.step_names()},
        }
        files = {step: each.file for step, each in self.assignments.items() if each.file}
        return Wording(blanks, self.names, files)

    def stamp(self) -> str:
        """A short digest of all that an instructor can do to change a report.

        It is made from what students get, so a lab folder's is the same as the instructor's.
        """
        steps = [
            (name, each.file, sorted(each.weights.items()))
            for name, each in sorted(self.assignments.items())
            if each.file or each.weights
        ]
        own = [name for name in self.own_step_names() if name in (self.assignments or [name])]
        files = self.step_files(own)
        code = [
            path
            for name in own
            for path in sorted(files)
            if path.split("/")[1] == name and path.endswith(_CODE)
        ]
        rest = sorted(path for path in files.keys() - code if not _is_only_shown(path))
        models = ([digest] for digest in map(self.model_digest, own) if digest)
        settings = self.rules, self.phrases, sorted(self.names.items()), steps, *models
        stamp = _digest([tuple(each) for each in settings], map(files.__getitem__, code))[:12]
        return stamp + (_digest(rest, map(files.__getitem__, rest))[:6] if rest else "")

    def has_stamp(self, stamp: str) -> bool:
        """Zips from before data files had a part in it hold only a stamp's first 12 digits."""
        own = self.stamp()
        return stamp in (own, own[:12])

    def fingerprint(self, step: str) -> str:
        """A digest of all the code, data and settings that decide this step's reports."""
        folder = _step_folders(self.own_steps)[step]
        assignment = self.assignment(step)
        settings = self.rules, self.phrases, sorted(self.names.items()), assignment.file
        weights = sorted(assignment.weights.items())
        files = _folder_digest(folder.parent if _is_own(folder) else folder)
        return _digest(
            [
                step,
                sys.version_info[:2],
                *settings,
                weights,
                _shared_code(),
                files,
                self.model_digest(step),
            ]
        )


STOCK = Course()


def has_prelab(course: Course) -> bool:
    """A course that lists its steps has a pre-lab only if it lists that too, or a time for it."""
    is_due = any(due.prelab for due in course.sections.values())
    return course.prelab_points is not None or is_due or not course.assignments


def time_text(time: "datetime") -> str:
    offset = f"{time:%z}"
    return f"{time:%a %Y-%m-%d %H:%M} UTC" + (
        "" if offset == "+0000" else f"{offset[:3]}:{offset[3:5]}"
    )


def forget_steps() -> None:
    """A folder of steps has been replaced, so it must be looked at and imported afresh."""
    for remembered in (_step_folders, _package, _folder_digest, read_given):
        remembered.cache_clear()


def own_step_behind(error: Exception) -> Path | None:
    """The folder of an instructor's step whose code led to this error, if any did."""
    import traceback

    for frame, _ in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__", "").startswith(_OWN_PACKAGE):
            return Path(frame.f_code.co_filename).parent
    return None


@cache
def _step_folders(own_steps: Path | None) -> dict[str, Path]:
    """A step is any folder with a checks.py. One of the instructor's replaces its namesake."""
    places = [STOCK_STEPS, *([own_steps] if own_steps else [])]
    folders = {
        folder.name: folder
        for place in places
        for folder in place.iterdir()
        if folder.name.isidentifier() and (folder / "checks.py").is_file()
    }
    order = sorted(folders, key=lambda name: (int(re.sub(r"\D", "", name) or 10**6), name))
    return {name: folders[name] for name in order}


def _loaded(folder: Path) -> "Step":
    from labs.checking.step import Step

    try:
        step = vars(import_module(f"{_package(folder.parent)}.{folder.name}.checks")).get("step")
        if isinstance(step, Step) and step.checks:
            return step
        why = f"{folder / 'checks.py'}: make `step = Step(...)`, with at least one check."
    except (Exception, SystemExit) as error:
        why = raised_in(folder.parent, error)
    raise BrokenStep(
        f"{folder.name}'s checks.py does not load. That is for the course's author to mend, "
        f"and it is no student's mistake.\n{why}"
    )


def _is_own(folder: Path) -> bool:
    return folder.parent != STOCK_STEPS


@cache
def _package(steps: Path) -> str:
    """The name under which a folder of steps is imported, so that its files can import others."""
    if steps == STOCK_STEPS:
        return "labs.steps"
    package = ModuleType(f"{_OWN_PACKAGE}{len(sys.modules)}")
    package.__path__ = [str(steps)]
    sys.modules[package.__name__] = package
    return package.__name__


@cache
def _shared_code() -> str:
    labs = STOCK_STEPS.parent
    shared = [labs / "checking", labs / "casino", labs / "course", STOCK_STEPS / "shared"]
    files = [file for folder in shared for file in folder.rglob("*") if file.suffix in _CODE]
    files += [*STOCK_STEPS.glob("*.py"), *labs.glob("[!_]*.py")]
    return _digest([], (file.read_bytes() for file in sorted(files) if file.name[0] != "."))


@cache
def _folder_digest(folder: Path) -> str:
    """Of every file but the pages, since a step's checks may read any of them."""
    files = {name: file for name, file in files_under(folder).items() if not _is_page(name)}
    return _digest(list(files), map(Path.read_bytes, files.values()))


def _is_page(path: str) -> bool:
    *folders, name = path.split("/")
    return name in PAGES and "given" not in folders


def _is_only_shown(path: str) -> bool:
    return _is_page(path) or (path.lower().endswith(PICTURES) and "/given/" not in path)


def _digest(settings: object, contents: Iterable[bytes] = ()) -> str:
    import hashlib

    digest = hashlib.sha256(repr(settings).encode())
    for data in contents:
        digest.update(hashlib.sha256(data).digest())
    return digest.hexdigest()
