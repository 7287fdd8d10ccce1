"""A step of the course: its checks, and the pages and files in its folder."""

import re
import sys
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from labs.checking.languages import CPP, LANGUAGES, PYTHON, Language
from labs.checking.program import Function, camel_case
from labs.checking.referee import Referee
from labs.checking.results import CheckResult
from labs.checking.trial import Trial
from labs.errors import InputError


class Check(NamedTuple):
    name: str
    title: str
    points: int
    run: Callable[[Trial], None]
    needs: Sequence["Check"]
    explained_by: Sequence["Check"]


class Step:
    """Made once in each step's checks.py, as `step = Step(__name__, ...)`.

    `signs` are patterns that a program for this step shows in its source, beside its functions'
    names. They only help to recognise one that was handed in as another step.
    """

    def __init__(
        self,
        module: str,
        title: str,
        *,
        referee: Callable[[], Referee] = Referee,
        functions: Sequence[Function] = (),
        signs: Sequence[str] = (),
    ) -> None:
        self.folder = Path(sys.modules[module].__file__ or "").parent
        self.name, self.title = self.folder.name, title
        self.referee, self.functions = referee, functions
        self.signs = [*signs, *(function.name.replace("_", "_?") for function in functions)]
        self.walkthrough = self.folder / "walkthrough.ipynb"
        self.checks: list[Check] = []

    def check(
        self, points: int, *, needs: Sequence[Check] = (), explained_by: Sequence[Check] = ()
    ) -> Callable[[Callable[[Trial], None]], Check]:
        """Add a check. Its docstring is its title.

        It is skipped unless all that it `needs` passed. It is tried whatever became of the checks
        in `explained_by`, but if one of those failed, its own failure gets no second message.
        """

        def add(run: Callable[[Trial], None]) -> Check:
            title = " ".join((run.__doc__ or run.__name__).split()).removesuffix(".")
            self.checks.append(Check(run.__name__, title, points, run, needs, explained_by))
            return self.checks[-1]

        return add

    @property
    def max_score(self) -> int:
        return sum(check.points for check in self.checks)

    @cached_property
    def languages(self) -> tuple[Language, ...]:
        return tuple(each for each in LANGUAGES.values() if self._starter(each).is_file())

    def starter(self, language: Language) -> str:
        if language not in self.languages:
            raise InputError(f"{self.name} cannot be written in {language.title}.")
        return _text_of(self._starter(language))

    def handout(self, language: Language) -> str:
        return self._page("handout.md", language)

    def hints(self, language: Language) -> list[str]:
        sections = re.split(r"^(?=## )", self._page("hints.md", language), flags=re.MULTILINE)
        return [section.strip() for section in sections[1:]]

    def given_files(self, language: Language) -> dict[str, str]:
        """What `labs` puts beside the student's work. The grader always uses these copies."""
        files = sorted((self.folder / "given").glob(f"*{language.suffix}"))
        if language is PYTHON:
            files.insert(0, Path(__file__).parents[1] / "steps" / "cstdlib.py")
        return {file.name: _text_of(file) for file in files}

    def respelt(self, text: str, language: Language) -> str:
        """The text, with functions and files named as `language` has them."""
        if language is not CPP:
            return text
        for function in self.functions:
            for name in (function.name, *function.parameters):
                text = re.sub(rf"\b{name}\b", camel_case(name), text)
        return re.sub(r"\b(step\d+)\.py\b", r"\1.cpp", text)

    def respelt_result(self, result: CheckResult, language: Language) -> CheckResult:
        finding = result.finding
        if finding and language is CPP:
            excerpt = tuple(
                line
                if re.match(r" *\d+ \| ", line.text)  # the student's own source
                else line._replace(text=self.respelt(line.text, language))
                for line in finding.excerpt
            )
            message, where = (self.respelt(t, language) for t in (finding.message, finding.where))
            finding = finding._replace(message=message, where=where, excerpt=excerpt)
        return result._replace(title=self.respelt(result.title, language), finding=finding)

    def _starter(self, language: Language) -> Path:
        return self.folder / f"starter{language.suffix}"

    def _page(self, name: str, language: Language) -> str:
        """Text between `<!-- cpp -->` and `<!-- end -->` is for that language alone."""
        text = (self.folder / name).read_text(encoding="utf-8")
        marker = rf"^<!-- ({'|'.join(LANGUAGES)}|end) -->[ \t]*\n?"
        parts = ["end", *re.split(marker, text, flags=re.MULTILINE)]
        return "".join(
            self.respelt(part, language) if owner == "end" else part
            for owner, part in zip(parts[::2], parts[1::2], strict=True)
            if owner in ("end", language.name)
        )


@cache
def _text_of(file: Path) -> str:
    return file.read_text(encoding="utf-8")
