"""Where a step's expected results come from: its model if that is at hand, and else its record."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from labs.checking.languages import LANGUAGES, PYTHON
from labs.checking.sources import Sources
from labs.course.given import given_to, read_given
from labs.errors import AuthorsError

if TYPE_CHECKING:
    from labs.checking.cases.suite import AnswerKey
    from labs.checking.step import Step

RECORD = "record.json"  # in a published step's folder

_keys: dict[object, "AnswerKey"] = {}  # so that one process runs a model once


def model_file(solutions: Path | None, step: str, stem: str) -> Path | None:
    """Named for the step, or as the course names the step's file. Python's comes first."""
    names = (name + each.suffix for each in LANGUAGES.values() for name in (step, stem))
    return next(
        (file for name in names if solutions and (file := solutions / step / name).is_file()), None
    )


def answer_key(step: "Step", model: Path | None, record: Path, *, is_students: bool) -> "AnswerKey":
    """`step` is as its checks.py declares it."""
    if model:
        from labs.checking.cases.model import Model

        sources = Sources.of(model)
        if (known := (step, *sources.files.items())) not in _keys:
            given = given_to(step.folder, sources.language, with_cstdlib=False)
            _keys[known] = Model(sources, given, step.suites, step.functions)
        return _keys[known]
    if not record.is_file():
        raise AuthorsError(
            f"{step.name} has no model solution to give its expected results: there is no "
            f"solutions/{step.name}/{step.name}{PYTHON.suffix} beside the course file."
        )
    from labs.checking.cases.record import Record

    if (known := (step, (data := record.read_bytes(), is_students))) not in _keys:
        _keys[known] = Record(data, step.suites, _digests(step), is_students=is_students)
    return _keys[known]


def recorded(step: "Step", seeds: Iterable[int], model_digest: str) -> bytes:
    """The model's results for each seed's draw. `step` is as a course has it."""
    from labs.checking.cases.record import record_of

    return record_of(step.setting.answer_key(), seeds, {**_digests(step), "model": model_digest})


def model_digest(model: Path | None, record: Path) -> str:
    """The same from a model as from its record. Nothing, where there is neither."""
    if model:
        from labs.checking.cases.record import digest_of

        return digest_of(Sources.of(model).files.values())
    import re

    found = record.is_file() and re.search(rb'"model":"(\w+)"', record.read_bytes()[:200])
    return found[1].decode() if found else ""


def _digests(step: "Step") -> Mapping[str, str]:
    from labs.checking.cases.record import digest_of

    checks = (step.folder / "checks.py").read_bytes()
    return {"checks": digest_of([checks]), "given": digest_of(read_given(step.folder).values())}
