"""A phrase that comes again with no number in it, as `Fee: $None` after `Fee: $20`."""

import re
from functools import cache, lru_cache

from labs.checking.mistakes import Mistake
from labs.checking.referee import RUNS, Foul
from labs.course.phrases import pattern_of

SECOND_ANSWER = Mistake(
    "second-answer",
    "The program gives two different answers",
    "Your program gives this answer twice, and the two do not agree. Print it only once.{advice}",
    points_at="words",
)
_WHY_NONE = (
    " None is what a function gives back when it ends without a `return`. If a function prints "
    "its answer, it has nothing to hand to another `print`."
)
# What programs print in a number's place: None, nan, <function fee>, or {fee} for want of an f.
_NO_NUMBER = r"(?:none|null|nan|inf|true|false)(?!\w)|<\w[^<>]*>|\{[^{}]*\}"
_ZERO_IN_WORDS = r"\W*(free|nothing|none|zero|no)\b"


def foul_for(line: int, other: int, answer: str) -> Foul:
    """These two lines, which may be one, disagree. One of them gives this `answer`."""
    first, second = sorted((line, other))
    marks = {first: "one answer", second: "and another" if second != first else "two answers"}
    return Foul(RUNS, SECOND_ANSWER, marks, advice=_WHY_NONE if "None" in answer else "")


@lru_cache(maxsize=4096)  # the runs of one program print much the same lines
def stray_value(phrase: str, text: str) -> re.Match[str] | None:
    """The phrase with one of Python's own values for a number. `You win none` is only English."""
    for match in _pattern(phrase).finditer(text):
        if any(each not in (None, "none", "true", "false") for each in match.groups()):
            return match
    return None


@lru_cache(maxsize=4096)
def answer_in_words(said: str, text: str, *, is_zero: bool) -> str:
    """A word or two under the label that `said` has, as in `Fee: unknown`.

    `Fee: please pay at the desk` is a remark, and after `Fee: $0`, `Fee: free` is the same answer.
    """
    label = re.match(r"\D*?[:=]", said)
    if not (label and text.strip().lower().startswith(label[0].lower())):
        return ""
    answer = text.strip()[label.end() :]
    if re.search(r"[\d?:]", answer) or (is_zero and re.match(_ZERO_IN_WORDS, answer.lower())):
        return ""
    return answer if 0 < len(re.findall(r"\w+", answer)) <= 2 else ""


@cache
def _pattern(phrase: str) -> re.Pattern[str]:
    """The whole phrase, or its words up to its first blank. A group is a blank with no number."""
    phrase = re.sub(r"\{\w+\}", "{}", phrase)
    opening = phrase[: phrase.index("{}") + 2]
    forms = [phrase, opening] if re.search(r"\w", opening) else [phrase]
    blanks = {"": rf"(?:\$?({_NO_NUMBER})|-?\$?[\d,.]{{1,40}})"}
    return re.compile("|".join(pattern_of(each, blanks) for each in forms), re.IGNORECASE)
