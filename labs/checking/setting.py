"""What a course tells one of its steps."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from labs.checking.games.phrases import Reader
from labs.checking.languages import Language
from labs.checking.program import Function
from labs.checking.wording import Wording

if TYPE_CHECKING:
    from labs.checking.cases.suite import AnswerKey, Suite


class Setting(NamedTuple):
    course: Any  # handed on to the checks: the engine never looks inside
    reader: Reader  # of the course's phrases
    wording: Wording
    weights: Mapping[str, int]
    given: Callable[[Language], Mapping[str, bytes]]  # read only when they are wanted
    stock_wording: Wording  # of the starters in a folder that was set up with no course
    answer_key: "Callable[[], AnswerKey]"  # for a step with cases
    # The step fills these in.
    step_name: str = ""
    checks: Collection[str] = ()  # those that the course keeps
    functions: Sequence[Function] = ()  # under the course's names
    suites: "Sequence[Suite]" = ()
