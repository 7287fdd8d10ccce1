"""A step of the course: its checks, and the pages and files in its folder."""

import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from labs.checking.games.referee import Referee
from labs.checking.languages import CPP, LANGUAGES, PYTHON, C, Language
from labs.checking.mistakes import Finding
from labs.checking.plans import DEFAULT_SEED
from labs.checking.program import Function, Program, camel_case
from labs.checking.setting import Setting
from labs.checking.trial import Trial
from labs.checking.wording import filled, holds
from labs.errors import AuthorsError, InputError

if TYPE_CHECKING:
    from labs.checking.cases.suite import Generator, Outline, Suite
    from labs.checking.results import Report

_HINT_IS_FOR = r" *<!-- for ([\w ]+) -->"
_PLACEHOLDER = r"pass|raise NotImplementedError(\(\))?"


class Check(NamedTuple):
    name: str
    title: str
    points: int
    run: Callable[[Trial], None]
    needs: Sequence["Check"] = ()
    explained_by: Sequence["Check"] = ()
    when: str = ""
    goes_with: "Check | None" = None
    reads_source: bool = False  # so it earns its points only in a program that earns others


class Step:
    """Made once in each step's checks.py, as `step = Step(__name__, ...)`.

    `signs` are patterns that a program for this step shows in its source, beside its functions'
    names. They only help to recognise one that was handed in as another step.
    """

    setting: Setting  # of the copies that `set_in` makes

    def __init__(
        self,
        module: str,
        title: str,
        *,
        referee: Callable[[], Referee] = Referee,
        functions: Sequence[Function] = (),
        signs: Sequence[str] = (),
    ) -> None:
        self.package = module.rpartition(".")[0]
        self.folder = Path(sys.modules[module].__file__ or "").parent
        self.name, self.title = self.folder.name, title
        self.referee, self.functions, self.signs = referee, functions, signs
        self.walkthrough = self.folder / "walkthrough.ipynb"
        self.checks: list[Check] = []
        self.left_out: list[Check] = []
        self.suites: list[Suite] = []

    def check(
        self,
        points: int,
        *,
        needs: Sequence[Check] = (),
        explained_by: Sequence[Check] = (),
        when: str = "",
        goes_with: Check | None = None,
    ) -> Callable[[Callable[[Trial], None]], Check]:
        """Add a check. Its docstring is its title.

        It is skipped unless all that it `needs` passed. It is tried whatever became of the checks
        in `explained_by`, but if one of those failed, its own failure gets no second message.
        A course has it only `when` that condition on its blanks holds, and leaves it out along
        with the check that it `goes_with`.
        """

        def add(run: Callable[[Trial], None]) -> Check:
            options = needs, explained_by, when, goes_with
            return self._add(Check(run.__name__, _title(run), points, run, *options))

        return add

    def cases(
        self,
        points: int,
        *,
        exact: bool = False,
        keeps_arguments: bool = False,
        needs: Sequence[Check] = (),
        explained_by: Sequence[Check] = (),
    ) -> "Callable[[Generator], Check]":
        """Add a check from a function that is given `rng`, and yields cases.

        The model solution gives what is expected of each. With `exact`, wording must match to the
        letter. With `keeps_arguments`, a call must leave its arguments as they were.
        """
        from labs.checking.cases.checking import check_cases
        from labs.checking.cases.suite import Suite

        def add(generate: "Generator") -> Check:
            suite = Suite(generate, exact=exact, keeps_arguments=keeps_arguments)
            self.suites.append(suite)
            run = partial(check_cases, suite=suite)
            return self._add(Check(suite.name, _title(generate), points, run, needs, explained_by))

        return add

    def must_use(self, *names: str, points: int) -> Check:
        """Add a check that the source uses each: a function, a module, a keyword or "recursion"."""
        return self._on_source(names, points, is_forbidden=False)

    def must_not_use(self, *names: str, points: int) -> Check:
        """Add a check that the source uses none of these."""
        return self._on_source(names, points, is_forbidden=True)

    def _on_source(self, names: Sequence[str], points: int, *, is_forbidden: bool) -> Check:
        from labs.checking.constructs import require_unused, require_used

        if not names or not all(isinstance(name, str) and re.search(r"\w", name) for name in names):
            raise ValueError('Give each name as text, as in must_use("while", points=1).')
        name = "_".join(["avoids" if is_forbidden else "uses", *re.findall(r"\w+", names[0])])
        *others, last = names
        listed = f"{', '.join(others)} {'or' if is_forbidden else 'and'} {last}" if others else last
        title = (
            f"The program {'does not use' if is_forbidden else 'uses'}{':' * bool(others)} {listed}"
        )
        run = partial(require_unused if is_forbidden else require_used, names=names)
        return self._add(Check(name, title, points, run, reads_source=True))

    def _add(self, check: Check) -> Check:
        if not isinstance(check.points, int | float) or check.points < 0:
            raise ValueError(f"{check.name} needs its points, as in (points=5).")
        if self.has_check(check.name):
            raise ValueError(f"There are two checks called {check.name}. Rename one.")
        self.checks.append(check)
        return check

    def rule(self, topic: str, points: int, title: str) -> Check:
        """Add a check that only requires one of the referee's topics, and is named for it."""
        return self._add(Check(topic, title, points, lambda trial: trial.require(topic)))

    def set_in(self, setting: Setting) -> "Step":
        """This step as one course has it: with that course's weights, names and rules."""
        step = object.__new__(type(self))  # a shallow copy, without the time to import `copy`
        vars(step).update(vars(self))
        step.checks, step.left_out = [], []
        for check in self.checks:
            is_alone = check.goes_with in step.left_out
            points = setting.weights.get(check.name, 0 if is_alone else check.points)
            applies = not check.when or holds(check.when, setting.wording.blanks)
            if applies and (points or not check.points):
                step.checks.append(check._replace(points=points))
            else:
                step.left_out.append(check)
        has = _having(step.checks, True) | _having(step.left_out, False)
        wording = setting.wording._replace(blanks={**setting.wording.blanks, **has})
        step.title = filled(self.title, wording.blanks)
        step.functions = [wording.function(function) for function in self._functions(setting)]
        names = [check.name for check in step.checks]
        step.setting = setting._replace(
            wording=wording,
            step_name=step.name,
            checks=names,
            functions=step.functions,
            suites=self.suites,
        )
        return step

    def _functions(self, setting: Setting) -> Sequence[Function]:
        """With those that its cases call, whose parameters go by the model's names."""
        if not self.suites:
            return self.functions
        from labs.checking.cases.suite import functions_called, published_cases

        return [
            each._replace(
                parameters=each.parameters or (*_outline(setting).parameters.get(each.name, ()),)
            )
            for each in functions_called(published_cases(self.suites), self.functions)
        ]

    def has_check(self, name: str) -> bool:
        return any(check.name == name for check in self.checks)

    def new_referee(self) -> Referee:
        referee = self.referee()
        referee.setting = self.setting
        referee.is_thorough = any(not check.when for check in self.left_out)
        if referee.watched:
            referee.watched = self.setting.wording.function(referee.watched)
        return referee

    def trial(self, program: Program, seed: int, game_asked_for: int | None = None) -> Trial:
        return Trial(self.setting, self.new_referee(), program, seed, game_asked_for)

    @property
    def max_score(self) -> int:
        return sum(check.points for check in self.checks)

    @cached_property
    def languages(self) -> tuple[Language, ...]:
        """Those that it has a starter for, and then any more that its cases can be tried in."""
        offered = [each for each in LANGUAGES.values() if self.starter_file(each).is_file()]
        if self.suites:
            from labs.checking.cases.suite import suits_any_language

            has_only_cases = len(self.suites) == sum(
                not each.reads_source for each in self.checks + self.left_out
            )
            is_open = has_only_cases and suits_any_language(self.suites, self.functions)
            offered += LANGUAGES.values() if is_open else [PYTHON] * (not offered)
        return tuple(dict.fromkeys(offered))

    def accepts(self, language: Language) -> bool:
        """Checks that can judge C++ can judge C, even where the pages are not written for it."""
        return language in self.languages or (language is C and CPP in self.languages)

    # Its pages and files

    def file_name(self, language: Language) -> str:
        return self.setting.wording.files.get(self.name, self.name) + language.suffix

    def starter(self, language: Language) -> str:
        if language not in self.languages:
            raise InputError(f"{self.name} cannot be written in {language.title}.")
        wording = self.setting.wording
        return wording.with_course_names(
            filled(self._starter_text(language), wording.blanks), language
        )

    def is_untouched(self, text: str, language: Language) -> bool:
        """Whether this file for the step holds nothing of the student's yet."""
        words = code_words(text, language)
        if not words or language not in self.languages:
            return not words
        if words == code_words(self.starter(language), language):
            return True
        if not self.starter_file(language).is_file():
            return False
        blanks = {**self.setting.stock_wording.blanks, **_having(self.checks + self.left_out, True)}
        return words == code_words(filled(self._starter_text(language), blanks), language)

    def handout(self, language: Language) -> str:
        """One that shows no example of its own is given some from its cases."""
        page = self.page(_text_of(self.folder / "handout.md"), language)
        if self.suites and not re.search(r"(?m)^ *(```|~~~|>>>)", page):
            from labs.checking.cases.pages import examples

            stem, _, suffix = self.file_name(language).rpartition(".")
            command = f"./{stem}" if language.is_compiled else f"python {stem}.{suffix}"
            with suppress(AuthorsError):  # a check says what is amiss
                answers = self.setting.answer_key().answers(DEFAULT_SEED) or {}
                shown = {name: each for name, each in answers.items() if self.has_check(name)}
                return f"{page.rstrip()}\n\n{self.spelt_for(examples(shown, command), language)}"
        return page

    def hints(self, language: Language) -> list[str]:
        return [re.sub(_HINT_IS_FOR, "", each) for each in self._hints(language)]

    def first_hint(self, language: Language, report: "Report") -> int:
        """The number of the one to begin with. A hint may say which checks it is for."""
        tags = (re.search(_HINT_IS_FOR, each) for each in self._hints(language))
        hints = [{*tag[1].split()} if tag else None for tag in tags]
        first = {check.name for check in report.problems[:1]}
        unpassed = {check.name for check in report.checks if check.status != "passed"}
        fitting = [number for number, each in enumerate(hints, 1) if each and each & first]
        fitting += [number for number, each in enumerate(hints, 1) if not each or each & unpassed]
        return fitting[0] if fitting and unpassed else 1

    def _hints(self, language: Language) -> list[str]:
        if self.suites and not (self.folder / "hints.md").is_file():
            from labs.checking.cases.pages import HINTS

            page = HINTS.format(step=self.name)
        else:
            page = self.page(_text_of(self.folder / "hints.md"), language)
        return [section.strip() for section in re.split(r"(?m)^(?=## )", page)[1:]]

    def blanks(self, language: Language) -> dict[str, object]:
        """The step's own pages.py may add to the course's blanks, with `blanks(step, language)`."""
        blanks = {**self.setting.wording.blanks, **{n: n == language.name for n in LANGUAGES}}
        if (self.folder / "pages.py").is_file():
            blanks |= import_module(f"{self.package}.pages").blanks(self, language)
        return blanks

    def page(self, template: str, language: Language) -> str:
        return self.for_language(filled(template, self.blanks(language)), language)

    def for_language(self, text: str, language: Language) -> str:
        """In the course's names. From `<!-- cpp -->` to `<!-- end -->` is for that language."""
        marker = rf"(?m)^<!-- ({'|'.join(LANGUAGES)}|end) -->[ \t]*\n?"
        parts = ["end", *re.split(marker, text)]
        owners = ("end", "cpp" if language is C and "c" not in parts else language.name)
        return "".join(
            self.spelt_for(self.setting.wording.with_course_names(part, language), language)
            for owner, part in zip(parts[::2], parts[1::2], strict=True)
            if owner in owners
        )

    def given(self, language: Language) -> dict[str, bytes]:
        """What goes beside the student's work, by relative path. Every run gets these copies.

        That is all of them but the source files for the step's other languages.
        """
        others = tuple(s for each in self.languages for s in each.suffixes)
        return {
            name: data
            for name, data in self.setting.given(language).items()
            if name.endswith(language.suffixes) or not name.endswith(others)
        }

    # Its reports

    def title_of(self, check: Check, language: Language) -> str:
        wording = self.setting.wording
        return self.spelt_for(
            wording.with_course_names(filled(check.title, wording.blanks), language), language
        )

    def in_course_words(self, finding: Finding, language: Language) -> Finding:
        """The finding in this course's words, and with names spelt as `language` has them."""
        wording = self.setting.wording
        if origin := finding.origin:
            finding = origin.filled_in(
                finding, lambda t: wording.with_course_names(t, language), wording.blanks
            )
        if not language.is_compiled:
            return finding
        excerpt = tuple(
            line._replace(text=self.spelt_for(line.text, language)) for line in finding.excerpt
        )
        texts = finding.title, finding.message, finding.where
        title, message, where = (self.spelt_for(text, language) for text in texts)
        return finding._replace(title=title, message=message, where=where, excerpt=excerpt)

    def brief(self, finding: Finding, language: Language) -> str:
        """Its line in the list of departures, if it is one."""
        wording, origin = self.setting.wording, finding.origin
        text = (
            origin.brief(lambda t: wording.with_course_names(t, language), wording.blanks)
            if origin
            else ""
        )
        return self.spelt_for(text, language)

    def spelt_for(self, text: str, language: Language) -> str:
        """The text, with functions and files spelt as `language` has them."""
        if not language.is_compiled:
            return text
        for function in self.functions:
            for name in (function.name, *function.parameters):
                text = re.sub(rf"\b{name}\b", camel_case(name), text)
        stems = "|".join([r"step\d+", *map(re.escape, self.setting.wording.files.values())])
        return re.sub(rf"\b({stems})\.py\b", rf"\1{language.suffix}", text)

    def starter_file(self, language: Language) -> Path:
        return self.folder / f"starter{language.suffix}"

    def _starter_text(self, language: Language) -> str:
        if self.starter_file(language).is_file():
            return _text_of(self.starter_file(language))
        from labs.checking.cases.pages import starter

        return starter(self.name, language, _outline(self.setting).stubs, self.functions)


def _title(function: Callable[..., object]) -> str:
    return " ".join((function.__doc__ or function.__name__).split()).removesuffix(".")


def _outline(setting: Setting) -> "Outline":
    from labs.checking.cases.suite import Outline

    try:
        return setting.answer_key().outline
    except AuthorsError:  # a check says what is amiss, and nothing else need stop for it
        return Outline()


def _having(checks: Sequence[Check], value: bool) -> dict[str, bool]:
    return {f"checks.{check.name}": value for check in checks}


def code_words(source: str, language: Language) -> list[str]:
    """What a file says, less its spacing and its lines of comment. Nothing, for a lone `pass`."""
    lines = (line.strip() for line in source.split("\n"))
    code = [line for line in lines if line and not line.startswith(language.comment)]
    if all(re.fullmatch(_PLACEHOLDER, line) for line in code):
        return []
    return " ".join(code).split()


@cache
def _text_of(file: Path) -> str:
    return file.read_text(encoding="utf-8").removeprefix("\ufeff")
