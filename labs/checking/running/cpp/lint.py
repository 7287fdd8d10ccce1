"""Likely bugs that compile, and that are seldom meant. Warnings show most of them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from labs.checking.diagnosis.bugs import (
    CHANGE_IS_LOST,
    COMPARES_NOT_ASSIGNS,
    MISSING_COMMA,
    NOT_BOTH,
    PLUS_AFTER_EQUALS,
    LikelyBug,
    Remedy,
)
from labs.checking.diagnosis.code import code_in
from labs.checking.diagnosis.edits import Patch
from labs.checking.diagnosis.statements import Statement
from labs.checking.languages import C
from labs.checking.mistakes import Finding, Mistake, SourceLine
from labs.checking.running.cpp import source
from labs.checking.running.cpp.build import Build
from labs.checking.running.cpp.diagnostics import Diagnostic
from labs.checking.running.cpp.source import Place, Texts, finding_at

ASSIGNS_IN_TEST = Mistake(
    "assignment-in-condition",
    "`=` where `==` was meant",
    "A single `=` in a test does not compare. It changes the variable, and the test is then true "
    "unless the new value is 0. To ask whether two things are equal, use two.",
)
BARE_OR = Mistake(
    "bare-or",
    "`or` needs a whole comparison on each side",
    "{language} does not read `{test}` as English does. It takes {value} by itself as a test, "
    "and that always counts as true. Write out the comparison in full on both sides of "
    "`{word}`.{more}",
)
ALWAYS_TRUE = Mistake(
    "always-true",
    "A test is always true",
    "`{test}` is true for every value, because nothing can equal both at once. "
    "Say the test aloud, and think whether you mean && or ||.",
)
NEVER_TRUE = Mistake(
    "never-true",
    "A test is never true",
    "`{test}` is never true, because nothing can equal both at once. "
    "Say the test aloud, and think whether you mean && or ||.",
)
UNSET_VARIABLE = Mistake(
    "unset-variable",
    "A variable is used before it has a value",
    "`{name}` can be read before it has been given a value. {language} does not start a variable "
    "at 0: it holds whatever was in that memory. Give it a value where you declare it.",
)
STRAY_SEMICOLON = Mistake(
    "stray-semicolon",
    "A semicolon ends an `if` or a loop too early",
    "The semicolon straight after this test is the whole of its body, so the lines below do not "
    "belong to it. Take the semicolon out.",
)
MISSING_BRACES = Mistake(
    "missing-braces",
    "Indented lines need braces",
    "{language} pays no attention to indentation. Without braces, only the first statement "
    "belongs to this `if`, `else` or loop, and the next one always runs.",
)
CHAINED_COMPARISON = Mistake(
    "chained-comparison",
    "Two comparisons are chained",
    "{language} works out the first comparison, gets 0 or 1, and compares that with the last "
    "value. Write two whole comparisons, joined by &&.",
)
NO_BRACKETS = Mistake(
    "call-without-brackets",
    "A function is named but not called",
    "{why} To call it, write only its name and then its brackets.",
)
_ONLY_DECLARES = Mistake(NO_BRACKETS.name, NO_BRACKETS.title, NO_BRACKETS.message)  # may be meant
LEFTOVER_NEWLINE = Mistake(
    "leftover-newline",
    "The Enter key is read as an answer",
    "Typing a letter and Enter sends two characters. This line reads just one, so next time it "
    "gets the leftover Enter without waiting. {remedy} when there is a space before the %c.",
)
MISSING_BREAK = Mistake(
    "missing-break",
    "A `case` runs on into the next",
    "Nothing ends this `case`, so after it the lines of the next one run too. "
    "A `switch` stops only at a `break` or a `return`.",
)
DECLARED_AGAIN = Mistake(
    "variable-declared-again",
    "A second variable hides the first",
    "The type in front makes a new `{name}`, which lasts only to the closing brace. The `{name}` "
    "of line {line} is left as it was. To give a variable a new value, leave its type out.",
)
NO_AMPERSAND = Mistake(
    "scanf-without-ampersand",
    "`scanf` is given a value, not a place",
    "`scanf` must be told where to put what it reads, and this line gives it the variable's value "
    "instead. Put `&` in front of the variable's name.",
)
WRONG_FORMAT = Mistake(
    "wrong-format",
    "A % does not match its value",
    "A % on this line is for another type than its value has, so the number comes out wrong."
    "\n\nThe compiler says: {text}",
)
COMPARES_ADDRESSES = Mistake(
    "text-compared-by-address",
    "Text is compared with `==` or `!=`",
    "This line compares with text in double quotes, which stands for a place in memory and not "
    "for its letters. A single `char` goes in single quotes, and strcmp() compares two texts.",
)
MAY_NOT_RETURN = Mistake(
    "missing-return",
    "A function ends without `return`",
    "The function that ends here promises a value, but some path through it has no `return`.",
)

_BY_WARNING = (
    (r"assignment (used as truth value|as a condition)", ASSIGNS_IN_TEST),
    (r"-W(maybe-|sometimes-)?uninitialized", UNSET_VARIABLE),
    (r"-Wempty-body", STRAY_SEMICOLON),
    (r"-Wmisleading-indentation", MISSING_BRACES),
    (r"mathematical meaning|-Wtautological-constant-out-of-range.*'bool'", CHAINED_COMPARISON),
    (r"not call, to function|address of .* (always|never)", NO_BRACKETS),
    (r"-Wreturn-type", MAY_NOT_RETURN),
)
_BY_C_WARNING = (
    (r"-Wformat.*type '(?!char|void)[\w ]+\*'.* has type '[\w ]+'$", NO_AMPERSAND),
    (r"-Wformat.*type '(double'.* '[\w ]*(int|long)|int'.* '(double|float))'$", WRONG_FORMAT),
    (r"-Wformat.*type '(float|double) \*'.* has type '\w+ \*'$", WRONG_FORMAT),
    (r"-Wformat.*type 'int \*'.* has type '(float|double) \*'$", WRONG_FORMAT),
    (r"comparison (with|against a) string literal", COMPARES_ADDRESSES),
)
_CONSTANT = r'(?:[1-9]\d*+|"\s{1,12}")'  # code_of() has emptied the quotes
_BARE_OR = (
    rf"\b\w++\s*+[=!]=\s*+(?:0|{_CONSTANT})\s*+(\|\||&&|or\b|and\b)\s*+({_CONSTANT})"
    r"(?=\s*+(\)|;|\|\||&&|or\b))"
)
_TWO_VALUES = (
    rf"\b(\w++)\s*+([=!]=)\s*+({_CONSTANT})[\s)]*+(\|\||&&)[\s(]*+\1\s*+\2\s*+({_CONSTANT})"
)
_BY_PATTERN = (
    (r"\b(if|while)\s*+\([^;{}]{0,200}?(\|\||&&)\s*+\(\w++\s*+=\s*+\d++\s*+\)", ASSIGNS_IN_TEST),
    (r"(?m)^[ \t]*+\w++\s*+==\s*+[\w\" ]++;", COMPARES_NOT_ASSIGNS),
    (r"\b\w++[ \t]*+=\+[ \t]*+\w", PLUS_AFTER_EQUALS),
    (r"=\s*+(getchar|cin\.get)\s*+\(\)|cin\.get\(\w", LEFTOVER_NEWLINE),
    (r"(?<!break);\s*+(?=case\b|default\s*+:)", MISSING_BREAK),
)
_NUMBER_TYPE = r"\b(?:int|long|short|unsigned|double|float|char|bool|string)\s++"
_VALUE = r"(?:\d++|'[^']*+'|\"[^\"]*+\")"
_NEXT_LETTER = "({ int c; do c = getchar(); while (c == 10); c; })"
# The remedies for each bug, as patterns to replace in its line.
_REMEDIES: dict[Mistake, Sequence[tuple[str, str]]] = {
    ASSIGNS_IN_TEST: [(r"(\b(?:if|while)\b[^;{]*?[^=!<>])=(?!=)", r"\1==")],
    ALWAYS_TRUE: [(r"\|\|", "&&"), ("!=", "==")],
    NEVER_TRUE: [("&&", "||"), ("==", "!=")],
    STRAY_SEMICOLON: [(r"(\)|else)\s*;(?=\s*(\{|//|$))", r"\1")],
    CHAINED_COMPARISON: [(r"([<>=]=?\s*(\w+))(?=\s*[<>=])", r"\1 && \2")],
    COMPARES_NOT_ASSIGNS: [("==", "=")],
    PLUS_AFTER_EQUALS: [(r"=\+", "+=")],
    MISSING_COMMA: [(r'("\w+")(?=\s*")', r"\1,")],
    MISSING_BREAK: [(r";(?=\s*($|//|case\b|default\b))", "; break;")],
    DECLARED_AGAIN: [(_NUMBER_TYPE, "")],
    NO_AMPERSAND: [(r",\s*(?=\w)", ", &")],
    WRONG_FORMAT: [("%d", "%f"), (r"%[.\d]*l?f", "%d"), ("%f", "%lf"), ("%lf", "%f")],
    COMPARES_ADDRESSES: [
        (r'(\w+)\s*([=!]=)\s*("[^"]*")', r"__builtin_strcmp(\1, \3) \2 0"),
        (r'([=!]=\s*)"(.)"', r"\1'\2'"),
    ],
    LEFTOVER_NEWLINE: [
        ('"%c"', '" %c"'),
        (r"getchar\s*\(\)", _NEXT_LETTER),
        (r"(?:std::)?cin\.get\(\s*\)", "(std::cin >> std::ws).get()"),
        (r"cin\.get\((\w+)\)", r"cin >> \1"),
    ],
}
_MAY_BE_MEANT = (
    *(MISSING_BREAK, CHANGE_IS_LOST, DECLARED_AGAIN),
    *(LEFTOVER_NEWLINE, PLUS_AFTER_EQUALS, _ONLY_DECLARES),
)


class Sighting(NamedTuple):
    place: Place
    mistake: Mistake
    blanks: Mapping[str, str] = {}
    remedies: Sequence[Remedy] = ()  # beside those in `_REMEDIES`
    declared_at: Place | None = None


def hints(build: Build) -> list[Finding]:
    """The compiler's warnings that mean a bug. They are told even if every check passes."""
    return [bug.finding for bug in _bugs([*_warned(build.warnings, build)], build.sources)]


def lint(build: Build) -> list[LikelyBug]:
    sources, warnings = build.sources, build.warnings
    if _declares_without_value(sources):
        warnings = warnings + build.deeper_warnings()
    seen = [*_in_text(sources), *_warned(warnings, build)]
    for statement in code_in(sources).all:
        seen += _in_statement(statement, sources)
    # A missing return that matters stops the run, so any other explains nothing.
    return _bugs([each for each in seen if each.mistake is not MAY_NOT_RETURN], sources)


def _bugs(seen: list[Sighting], sources: Texts) -> list[LikelyBug]:
    """One of each kind for a line."""
    found: dict[object, LikelyBug] = {}
    for place, mistake, blanks, remedies, declared_at in sorted(seen, key=lambda each: each.place):
        finding = finding_at(mistake, sources, place, "", **blanks)
        if declared_at and declared_at != place:
            declared = SourceLine.of(sources, *declared_at, "it is declared here")
            finding = finding._replace(lines=(*finding.lines, declared))
        remedies = [*remedies, *_replacing(_REMEDIES.get(mistake, ()), place, sources)]
        bug = LikelyBug(finding, remedies, mistake in _MAY_BE_MEANT)
        found.setdefault((mistake, place, blanks.get("name")), bug)
    return list(found.values())


def _replacing(pairs: Sequence[tuple[str, str]], place: Place, sources: Texts) -> list[Remedy]:
    """A remedy for each pattern that is in the line."""
    line = source.line_of(sources, place)
    start = sum(len(each) + 1 for each in sources[place.file].split("\n")[: place.line - 1])
    edited = (re.sub(pattern, new, line) for pattern, new in pairs)
    return [(Patch(place.file, slice(start, start + len(line)), e),) for e in edited if e != line]


def _declares_without_value(sources: Texts) -> bool:
    declarations = _NUMBER_TYPE + r"([^;(){}]{1,200}+);"
    listed = (found[1].split(",") for _, found in source.search(sources, declarations))
    return any("=" not in variable for variables in listed for variable in variables)


def _warned(warnings: list[Diagnostic], build: Build) -> Iterator[Sighting]:
    known = _BY_WARNING + _BY_C_WARNING if build.language is C else _BY_WARNING
    for warning in warnings:
        said, place = f"{warning.option} {warning.text}", warning.place
        mistake = next((each for pattern, each in known if re.search(pattern, said)), None)
        if not (mistake and place and warning.is_own):
            continue
        quoted = re.search(r"'(?:[^'(]*\s)?(\w+)[^']*'", warning.text)
        name, pairs = quoted[1] if quoted else "it", []
        blanks = {"why": "A function's name without brackets runs nothing.", "text": warning.text}
        if mistake is UNSET_VARIABLE:
            notes = (at for at, note in warning.notes if re.search("declared|initialize the", note))
            place, blanks = next(filter(None, notes), place), {"name": name}
            pairs = [(rf"\b{name}\b(?=\s*[,;])", f"{name} = {start}") for start in ("0", "1")]
        elif mistake is NO_BRACKETS:
            pairs = [(rf"\b{name}\b(?!\s*\()", f"{name}()"), (r"(?<=\w)(?=\s*;)", "()")]
        remedies = _replacing(pairs, place, build.sources)
        if mistake is MISSING_BRACES:
            remedies = [*_bracing(place, build.sources)]
        if remedies or mistake is not MISSING_BRACES:
            yield Sighting(place, mistake, blanks, remedies)


def _bracing(place: Place, sources: Texts) -> Iterator[Remedy]:
    """Around a body, and the statements below it that are indented as far."""

    near = (each for each in code_in(sources).all if each.file.name == place.file and each.decides)
    if not (above := [each for each in near if each.line <= place.line and each.blocks[-1]]):
        return
    outer, body = above[-1], above[-1].blocks[-1][0]
    while outer.kind == "elif" and outer.parent:
        outer = outer.parent
    later = outer.block[outer.block.index(outer) + 1 :]
    later = later if body.code != ";" else []  # that is a stray semicolon
    for last in [*takewhile(lambda each: len(each.margin) > len(outer.margin), later)][-1:]:
        span = slice(body.span.start, last.span.stop)
        yield (Patch(place.file, span, f"{{ {sources[place.file][span]} }}"),)


def _in_text(sources: Texts) -> Iterator[Sighting]:
    def written(place: Place, found: re.Match[str], group: int = 0) -> str:
        return " ".join(sources[place.file][found.start(group) : found.end(group)].split())[:120]

    for place, found in source.search(sources, _BARE_OR):
        blanks = {"test": written(place, found), "value": written(place, found, 2)}
        blanks |= {"word": found[1], "more": NOT_BOTH if found[1] in ("&&", "and") else ""}
        line, remedies = source.line_of(sources, place), []
        for word in ("||", "&&"):
            whole, count = line, 1
            while count:
                bare = (
                    rf"((\w+\s*[=!]=)\s*{_VALUE})\s*(?:\|\||&&|or|and)(?=\s*{_VALUE}\s*[^=!<>\s])"
                )
                whole, count = re.subn(bare, rf"\1 {word} \2", whole)
            remedies += _replacing([("^.*$", whole.replace("\\", r"\\"))], place, sources)
        yield Sighting(place, BARE_OR, blanks, remedies)
    for place, found in source.search(sources, _TWO_VALUES):
        mistake = {"!=||": ALWAYS_TRUE, "==&&": NEVER_TRUE}.get(found[2] + found[4])
        if mistake and written(place, found, 3) != written(place, found, 5):
            yield Sighting(place, mistake, {"test": written(place, found)})
    remedy = "`cin >>` skips that for you, and so does scanf"
    remedy = "scanf skips that for you" if source.language_in(sources) is C else remedy
    for pattern, mistake in _BY_PATTERN:
        for place, _ in source.search(sources, pattern):
            yield Sighting(place, mistake, {"remedy": remedy})
    for place, found in source.search(sources, r'\bscanf\s*+\(\s*+"(  )"'):
        if written(place, found, 1) == "%c":
            yield Sighting(place, LEFTOVER_NEWLINE, {"remedy": remedy})
    for place, _, texts in source.joined_texts(sources):
        yield Sighting(place, MISSING_COMMA, {"texts": texts})


def _in_statement(statement: Statement, sources: Texts) -> Iterator[Sighting]:
    place, function, code = Place(*statement.place), statement.function, statement.code
    assert function
    if statement.decides and [each.code for each in statement.blocks[0]] == [";"]:
        yield Sighting(place, STRAY_SEMICOLON)
    if statement.kind == "declaration" and (declared := re.fullmatch(r"\w+ (\w+) ?\( ?\);", code)):
        why = f"With a type in front, this line only declares {declared[1]}(), and runs nothing."
        remedies = _replacing([(r"\w+\s+(?=\w+\s*\()", "")], place, sources)
        yield Sighting(place, _ONLY_DECLARES, {"why": why}, remedies)
    for name in statement.writes[:1]:
        outers = (e for outer in statement.around() for e in outer.block if e.kind == "declaration")
        outer = next((e for e in outers if re.search(rf"\b{name}\b\s*[=,;]", e.code)), None)
        if statement.kind == "declaration" and outer and outer.line < place.line:
            blanks = {"name": name, "line": str(outer.line)}
            yield Sighting(place, DECLARED_AGAIN, blanks, (), Place(*outer.place))
        if statement.kind == "plain" and re.search(rf"[\w>] {name}\b", function.code):
            yield _changed_copy(statement, function, name, sources)


def _changed_copy(change: Statement, function: Statement, name: str, sources: Texts) -> Sighting:
    """The remedy makes that parameter a reference, in its function and in each prototype."""
    position, patches = function.writes.index(name), []
    header = rf"\w[\s*&]++{function.name}\s*+\((?:[^,()]*+,){{{position}}}\s*+[\w:]++(?:<[^>]*+>)?"
    for place, found in source.search(sources, header):
        if not re.search(r"\breturn$", found.string[: found.start() + 1]):
            patches.append(Patch(place.file, slice(found.end(), found.end()), "&"))
    is_c = source.language_in(sources) is C
    unless = "" if is_c else ", unless it is a reference, with `&`"
    why = f"A parameter is a copy of what was passed{unless}."
    blanks = {"function": function.name, "name": name, "why": why}
    remedies = [] if is_c else [tuple(patches)]
    return Sighting(Place(*change.place), CHANGE_IS_LOST, blanks, remedies, Place(*function.place))
