"""A record of the model's results, which stands in for it where it may not go."""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from labs.checking.cases.case import Answer, Outcome, case_from_json, case_to_json, key_of
from labs.checking.cases.suite import AnswerKey, Outline, Suite
from labs.checking.output.lines import words_and_digits
from labs.checking.plans import DEFAULT_SEED
from labs.checking.program import Raised
from labs.checking.values import codec
from labs.errors import AuthorsError

RECORD_FORMAT = 1


class Record:
    def __init__(
        self, data: bytes, suites: Sequence[Suite], digests: Mapping[str, str], *, is_students: bool
    ) -> None:
        """`digests` are of the step's "checks" and "given" files as they are now."""
        self._data, self._suites, self._digests = data, suites, digests
        self._is_students = is_students
        self._answers: dict[int, dict[str, list[Answer]]] = {}

    @cached_property
    def _fields(self) -> dict[str, Any]:
        try:
            fields: dict[str, Any] = json.loads(self._data)
            if fields["format"] > RECORD_FORMAT:
                raise AuthorsError("The record of the model's results needs a newer Vegas Labs.")
            return {key: fields[key] for key in ("outline", "literals", "digests", "draws")}
        except (ValueError, LookupError, TypeError):
            raise _out_of_date("is damaged") from None

    @property
    def outline(self) -> Outline:
        return Outline(**self._fields["outline"])

    @property
    def literals(self) -> set[str]:
        return set(self._fields["literals"])

    def answers(self, seed: int) -> dict[str, list[Answer]] | None:
        draw = self._fields["draws"].get(_draw_name(seed))
        if draw is None and self._is_students:
            return None
        if draw is None:
            raise _out_of_date("was made with another seed, or for students")
        if seed not in self._answers:
            self._answers[seed] = {each.name: self._read(each, draw, seed) for each in self._suites}
        return self._answers[seed]

    def _read(self, suite: Suite, draw: dict[str, Any], seed: int) -> list[Answer]:
        rows, made_from = draw.get(suite.name, []), self._fields["digests"]
        try:
            answers = [Answer(case_from_json(case), _outcome(outcome)) for case, outcome in rows]
        except (ValueError, LookupError, TypeError, AttributeError):
            raise _out_of_date("is damaged") from None
        if made_from["given"] != self._digests["given"] and answers:
            raise _out_of_date(f"has its result for {answers[0].case} from other given files")
        # The same checks may draw other cases on another Python, and then the record's stand.
        if made_from["checks"] != self._digests["checks"] or not answers:
            cases = suite.draw(seed)
            for at, case in enumerate(cases):
                if at >= len(rows) or key_of(case) != json.dumps(rows[at][0]):
                    raise _out_of_date(f"has no result for {case}, in the check {suite.name}")
            return answers[: len(cases)]
        return answers


def record_of(key: AnswerKey, seeds: Iterable[int], digests: Mapping[str, str]) -> bytes:
    """It holds what the model did with each draw, and nothing of how."""
    draws = {_draw_name(seed): key.answers(seed) or {} for seed in seeds}
    outcomes = [each.outcome for draw in draws.values() for case in draw.values() for each in case]
    printed = {word for each in outcomes for word in words_and_digits("\n".join(each.pieces))}
    fields = {
        "format": RECORD_FORMAT,
        "digests": digests,
        "outline": key.outline._asdict(),
        "literals": sorted(printed.intersection(key.literals)),
        "draws": {
            name: {
                check: [[case_to_json(case), _to_json(outcome)] for case, outcome in answers]
                for check, answers in draw.items()
            }
            for name, draw in draws.items()
        },
    }
    return json.dumps(fields, separators=(",", ":")).encode()


def digest_of(files: Iterable[bytes]) -> str:
    """Alike wherever the files were saved, whatever that did to their line ends."""
    joined = b"/".join(data.replace(b"\r", b"") for data in files)
    return f"{zlib.crc32(joined):08x}"


def _draw_name(seed: int) -> str:
    if seed == DEFAULT_SEED:
        return "published"
    import hashlib

    return hashlib.sha256(f"draw {seed}".encode()).hexdigest()[:16]


def _to_json(outcome: Outcome) -> dict[str, Any]:
    raised = outcome.raised and [outcome.raised.kinds, "", outcome.raised.is_meant]
    value, arguments = (codec.pack_result(each)[0] for each in (outcome.value, outcome.arguments))
    fields = outcome._asdict() | {"raised": raised, "value": value, "arguments": arguments}
    return {name: each for name, each in fields.items() if name == "value" or each}


def _outcome(fields: dict[str, Any]) -> Outcome:
    outcome = Outcome(**fields)
    return outcome._replace(
        value=codec.unpack_result(outcome.value),
        arguments=codec.unpack_result(outcome.arguments),
        raised=outcome.raised and Raised(*outcome.raised),
    )


def _out_of_date(why: str) -> AuthorsError:
    return AuthorsError(
        f"The record of the model's results {why}. It must be made again from the model: publish "
        "the course again, and then use the new course.zip."
    )
