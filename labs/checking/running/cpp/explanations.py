"""From how a C or C++ run ended to what a beginner should read."""

import re
from collections import Counter

from labs.checking.diagnosis import endings
from labs.checking.languages import C
from labs.checking.mistakes import Finding, Mistake
from labs.checking.program import Ending
from labs.checking.running.cpp import source
from labs.checking.running.cpp.build import Build
from labs.checking.running.cpp.diagnostics import plain_types
from labs.checking.running.cpp.replies import Stopped
from labs.checking.running.cpp.source import Place, Texts, finding_at
from labs.errors import GraderError

CRASH = Mistake(
    "crash",
    "The program crashed",
    "Your program stopped with an error: {why}.",
)
BAD_ADDRESS = Mistake(
    "segmentation-fault",
    "The program used memory that is not its own",
    "Your program crashed with a segmentation fault: it used memory that is not its own.{why}",
    symptom=True,
)
MISSING_RETURN = Mistake(
    "missing-return",
    "A function ends without `return`",
    "This function must return a value, but it reached its end without a `return`. That can work "
    "on one computer and crash on another. End every path with `return`, or make the function "
    "`void`.",
)
OUT_OF_RANGE = Mistake(
    "index-out-of-range",
    "A position past the end of a list",
    "This line asks for {position}.{why}",
)
DIVISION_BY_ZERO = Mistake(
    "division-by-zero",
    "Division by zero",
    "This line divides by zero: the number on the right of its / or % is 0 here.",
)
NOT_A_NUMBER = Mistake(
    "not-a-number",
    "Text that is not a number",
    "This line tries to make a number from text, but the text is not a number.",
)
INPUT_FAILED = Mistake(
    "input-failed",
    "`cin` could not read the answer, and the program loops",
    "`cin >>` got an answer of the wrong type, such as a letter for an int. After that, cin reads "
    "nothing more, so your loop never ended. Read a letter into a char or a string.",
)
SCANF_FAILED = Mistake(
    "scanf-failed",
    "`scanf` could not read the answer, and the program loops",
    "`scanf` got an answer that does not fit its format, such as a letter for %d. The next `scanf` "
    "gets the same answer again, so your loop never ended. Use the right format, or skip the bad "
    "answer.",
)
MISSES_END_OF_INPUT = Mistake(
    "misses-end-of-input",
    "The program does not notice the end of input",
    "Input had ended, but this loop kept reading. After the end, each read fails at once. "
    "{how}Test for that in the loop.",
)
HUGE_ARRAY = Mistake(
    "huge-array",
    "An array is too large",
    "Your program asks for {array} of many millions of items. That is too many.",
)

_INPUT_TROUBLES = {"cin": INPUT_FAILED, "scanf": SCANF_FAILED, "end": MISSES_END_OF_INPUT}
_AT_THE_END = {  # by what the program reads with
    r"\bcin\b": "`cin >> x` and `getline(cin, s)` then count as false.",
    r"\bf?scanf\b": "`scanf` then returns EOF.",
    r"\b(getchar|f?getc)\b": "`getchar` then returns EOF.",
    r"\bfgets\b": "`fgets` then returns NULL.",
}
_NOTES = {
    MISSING_RETURN: "it ended with no `return`",
    DIVISION_BY_ZERO: "stopped here: it divides by 0",
}
_RECURSION_DEPTH = 40  # of one line among the innermost hundred calls
_ABORTS = (
    (r"bad_alloc|length_error|bad_array_new_length", HUGE_ARRAY),
    (r"invalid_argument.*\bsto[a-z]+\b", NOT_A_NUMBER),
    (r"out_of_range(?!.*\bsto)|operator\[\]|__n <|__pos <|!(this->)?empty\(\)", OUT_OF_RANGE),
)
_RULES = (  # what the library says when it meets a limit, and the rule behind it
    (r"Operation not permitted|Permission denied", endings.ONLY_OWN_FOLDER),
    (r"Resource temporarily unavailable", endings.FEW_THREADS),
)
_REASONS = (
    (r"(?:instance of|of type) '?([\w:]+)", "it threw an exception ({}) that nothing caught"),
    (r"Assertion (?:[`']|failed: \()([^\n]{1,80}?)(?:' failed|\), )", "the check `{}` was false"),
)


def explain(stopped: Stopped, build: Build) -> Ending:
    if stopped.kind == "unloadable" and not re.search("map|allocate", stopped.detail):
        raise GraderError(f"The compiled program could not be loaded: {stopped.detail}")
    if stopped.kind == "killed":
        return Ending("killed", endings.KILLED.finding(why="a signal stopped it"))
    sources, stack, loop = build.sources, build.places(stopped.stack), build.places(stopped.loop)
    place = build.locate(stopped.file, stopped.line) or next(iter(stack), None)
    counts = Counter(stack)
    repeated = min((each for each in counts if counts[each] > 1), default=None)
    is_deep = len(stack) - len(counts) >= _RECURSION_DEPTH
    if stopped.kind in ("stack", "bad-address", "time", "memory", "output") and is_deep:
        finding = finding_at(endings.ENDLESS_RECURSION, sources, repeated, "it calls itself here")
        return Ending("crash", finding)
    if stopped.kind == "asked" and stopped.detail == "end":
        return Ending("asked", _at_loop(MISSES_END_OF_INPUT, sources, stack))
    if stopped.kind == "asked":
        return Ending("asked", finding_at(endings.KEEPS_ASKING, sources, place, "it asks here"))
    for pattern, rule in _RULES:
        if re.search(pattern, stopped.detail):
            note = "the checker stopped this"
            return Ending("crash", finding_at(endings.REFUSED, sources, place, note, rule=rule))
    mistake = _mistake(stopped, repeated)
    line = source.line_of(sources, place) if place else ""
    if mistake is HUGE_ARRAY and stopped.kind == "abort" and "[" in line and "new" not in line:
        mistake = OUT_OF_RANGE  # g++ misses a string just past its array, whose length is rubbish
    if mistake in (endings.ENDLESS_LOOP, endings.OUT_OF_MEMORY, *_INPUT_TROUBLES.values()):
        finding = _at_loop(mistake, sources, [min(loop)] if loop else stack)
        if mistake is endings.OUT_OF_MEMORY:
            return Ending("memory", finding)
        return Ending("time" if stopped.kind == "time" else "output", finding)
    if mistake is endings.ENDLESS_RECURSION:
        place = repeated
    if mistake is OUT_OF_RANGE:
        return Ending("crash", _out_of_range(stopped, sources, place))
    note = _NOTES.get(mistake, "it stopped here")
    why = _misused_format(build, place) if mistake is BAD_ADDRESS else _why(stopped.detail, line)
    array = "an array" if build.language is C else "an array, vector or string"
    return Ending("crash", finding_at(mistake, sources, place, note, why=why, array=array))


def _mistake(stopped: Stopped, repeated: Place | None) -> Mistake:
    endless = _INPUT_TROUBLES.get(stopped.detail, endings.ENDLESS_LOOP)
    by_kind = {
        "time": endless,
        "output": endless,
        "memory": endings.OUT_OF_MEMORY,
        "stack": endings.ENDLESS_RECURSION if repeated else HUGE_ARRAY,
        "unloadable": HUGE_ARRAY,
        "missing-return": MISSING_RETURN,
        "bounds": OUT_OF_RANGE,
        "division": DIVISION_BY_ZERO,
        "bad-address": BAD_ADDRESS,
    }
    aborts = (each for text, each in _ABORTS if re.search(text, stopped.detail, re.DOTALL))
    return by_kind.get(stopped.kind) or next(aborts, CRASH)


def _why(complaint: str, line: str) -> str:
    for pattern, reason in _REASONS:
        if found := re.search(pattern, complaint):
            return reason.format(plain_types(found[1]))
    if re.search(r"\b(free|realloc)\s*\(", line):
        return "this memory was freed already, is not from malloc(), or was written past its end"
    return "it called abort(), or wrote past the end of an array"


def _misused_format(build: Build, place: Place | None) -> str:
    """The compiler's own warning about a printf or scanf on the line that crashed."""
    for warning in build.warnings:
        if warning.place == place and warning.option.startswith("-Wformat"):
            return (
                f" A % on this line does not match its value.\n\nThe compiler says: {warning.text}"
            )
    return ""


def _out_of_range(stopped: Stopped, sources: Texts, place: Place | None) -> Finding:
    array = "array" if source.language_in(sources) is C else "array, string or vector"
    position = f"a position that the {array} does not have"
    note = "it stopped here"
    in_array = re.match(r"(-?\d+) '.*?\[(\d+)\]", stopped.detail)
    if found := in_array or re.search(r"which is (\d+)\) >=? .*?which is (\d+)", stopped.detail):
        asked, length = int(found[1]), int(found[2])
        asked -= 2**64 * (asked >= 2**63)  # the library shows a negative one as a huge one
        note = f"stopped here: no position {asked}"
        position = f"position {asked} of {'an array' if in_array else 'a vector or string'} "
        position += (
            f"of {length} items, at positions 0 to {length - 1}" if length else "that is empty"
        )
    elif "empty()" in stopped.detail:
        position = "an item of a vector or string that is empty"
    finding = finding_at(OUT_OF_RANGE, sources, place, note, position=position, why="")
    for at, name, texts in source.joined_texts(sources):
        if place and re.search(rf"\b{name}\s*(\[|\.at\b)", source.line_of(sources, place)):
            why = f" In `{name}` there is no comma between {texts}, so they make one item."
            cause = finding_at(OUT_OF_RANGE, sources, at, "no comma", position=position, why=why)
            return cause._replace(lines=(*cause.lines, *finding.lines))
    return finding


def _at_loop(mistake: Mistake, sources: Texts, stack: list[Place]) -> Finding:
    """Point at the loop, not at whichever of its lines happened to be running."""
    places = list(dict.fromkeys(stack))[:8]
    loops = [loop for place in places for loop in source.enclosing_loops(sources, place)]
    loops.sort(key=lambda loop: loop[0] == "for")  # a `for` usually ends
    place = loops[0][1] if loops else next(iter(stack), None)
    note = "it never left this loop" if loops else "it was here"
    if mistake is MISSES_END_OF_INPUT:
        hows = (how for used, how in _AT_THE_END.items() if any(source.search(sources, used)))
        return finding_at(mistake, sources, place, note, how="".join(f"{how} " for how in hows))
    return finding_at(mistake, sources, place, note)
