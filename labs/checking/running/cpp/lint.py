"""Likely bugs that compile, and that are almost never meant. Warnings show most of them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from labs.checking.diagnosis.bugs import (
    CHANGE_IS_LOST,
    COMPARES_NOT_ASSIGNS,
    MISSING_COMMA,
    NOT_BOTH,
    PLUS_AFTER_EQUALS,
    LikelyBug,
)
from labs.checking.languages import C, Language
from labs.checking.mistakes import Finding, Mistake, SourceLine
from labs.checking.running.cpp import source
from labs.checking.running.cpp.build import Build
from labs.checking.running.cpp.diagnostics import Diagnostic
from labs.checking.running.cpp.source import Definition, Place, Texts, finding_at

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
# The compiler leaves out what does nothing and tests whose result it knows, so no trace has them.
_MAY_LEAVE_NO_CODE = (
    *(STRAY_SEMICOLON, COMPARES_NOT_ASSIGNS, NO_BRACKETS, MISSING_BRACES),
    *(BARE_OR, ALWAYS_TRUE, NEVER_TRUE, CHAINED_COMPARISON, ASSIGNS_IN_TEST),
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
    (r"\b(if|while|for)\s*+\([^{}\n]{0,200}\);\s*+\{", STRAY_SEMICOLON),
    (r"(?m)^[ \t]*+\w++\s*+==\s*+[\w\" ]++;", COMPARES_NOT_ASSIGNS),
    (r"\b\w++[ \t]*+=\+[ \t]*+\w", PLUS_AFTER_EQUALS),
)

_NUMBER_TYPE = r"\b(?:int|long|short|unsigned|double|float|char|bool)\s++"
_LEAVES = r"\b(break|return|continue|goto|throw|exit|fallthrough)\b"


class Sighting(NamedTuple):
    place: Place
    mistake: Mistake
    blanks: Mapping[str, str] = {}
    felt_at: Sequence[Place] = ()  # other lines, where it takes effect
    declared_at: Place | None = None


def hints(build: Build) -> list[Finding]:
    """The compiler's warnings that mean a bug. They are told even if every check passes."""
    return [bug.finding for bug in _bugs([*_warned(build.warnings, build.language)], build.sources)]


def lint(build: Build) -> list[LikelyBug]:
    sources, warnings = build.sources, build.warnings
    if _declares_without_value(sources):
        warnings = warnings + build.deeper_warnings()
    seen = [*_in_text(sources), *_warned(warnings, build.language), *_single_letters(sources)]
    seen += [*_missing_commas(sources), *_missing_breaks(sources)]
    for function in source.definitions(sources):
        seen += [*_changed_copies(function, sources), *_declared_again(function, sources)]
    # A missing return that matters stops the run, so any other explains nothing.
    return _bugs([each for each in seen if each.mistake is not MAY_NOT_RETURN], sources)


def _bugs(seen: list[Sighting], sources: Texts) -> list[LikelyBug]:
    """One for each line or variable. Those that depend on the path taken come last."""
    found: dict[object, LikelyBug] = {}
    for place, mistake, blanks, felt_at, declared_at in sorted(
        seen, key=lambda each: (each.mistake is UNSET_VARIABLE, each.place)
    ):
        beside = _around(place, sources) if mistake in _MAY_LEAVE_NO_CODE else []
        finding = finding_at(mistake, sources, place, "look here", **blanks)
        if declared_at and declared_at != place:
            declared = SourceLine.of(sources, *declared_at, "it is declared here")
            finding = finding._replace(lines=(*finding.lines, declared))
        may_be_meant = mistake in (MISSING_BREAK, CHANGE_IS_LOST, DECLARED_AGAIN, LEFTOVER_NEWLINE)
        bug = LikelyBug(finding, frozenset([place, *beside, *felt_at]), may_be_meant)
        found.setdefault((mistake, blanks["name"]) if "name" in blanks else place, bug)
    return list(found.values())


def _around(place: Place, sources: Texts) -> list[Place]:
    """The lines that show that a run came by: the one above, and the rest of the function."""
    text = sources[place.file]
    ends = (source.line_at(text, each.body.stop) for each in source.definitions({place.file: text}))
    last = min((end for end in ends if end >= place.line), default=place.line)
    return [Place(place.file, line) for line in range(place.line - 1, last + 1)]


def _declares_without_value(sources: Texts) -> bool:
    declarations = _NUMBER_TYPE + r"([^;(){}]{1,200}+);"
    listed = (found[1].split(",") for _, found in source.search(sources, declarations))
    return any("=" not in variable for variables in listed for variable in variables)


def _warned(warnings: list[Diagnostic], language: Language) -> Iterator[Sighting]:
    known = _BY_WARNING + _BY_C_WARNING if language is C else _BY_WARNING
    for warning in warnings:
        said = f"{warning.option} {warning.text}"
        mistake = next((each for pattern, each in known if re.search(pattern, said)), None)
        if not (mistake and warning.place and warning.is_own):
            continue
        if mistake is UNSET_VARIABLE:
            name = next(iter(re.findall(r"'([^']+)'", warning.text)), "it")
            declared = (
                place for place, note in warning.notes if re.search("declared|initialize the", note)
            )
            place = next(filter(None, declared), warning.place)
            yield Sighting(place, mistake, {"name": name}, [warning.place])
        else:
            why = "A function's name without brackets runs nothing."
            yield Sighting(warning.place, mistake, {"why": why, "text": warning.text})


def _in_text(sources: Texts) -> Iterator[Sighting]:
    def written(place: Place, found: re.Match[str], group: int = 0) -> str:
        return " ".join(sources[place.file][found.start(group) : found.end(group)].split())[:120]

    for place, found in source.search(sources, _BARE_OR):
        blanks = {"test": written(place, found), "value": written(place, found, 2)}
        more = NOT_BOTH if found[1] in ("&&", "and") else ""
        yield Sighting(place, BARE_OR, blanks | {"word": found[1], "more": more})
    for place, found in source.search(sources, _TWO_VALUES):
        mistake = {"!=||": ALWAYS_TRUE, "==&&": NEVER_TRUE}.get(found[2] + found[4])
        if mistake and written(place, found, 3) != written(place, found, 5):
            yield Sighting(place, mistake, {"test": written(place, found)})
    for pattern, mistake in _BY_PATTERN:
        for place, _ in source.search(sources, pattern):
            yield Sighting(place, mistake)


def _single_letters(sources: Texts) -> Iterator[Sighting]:
    """Reads of one character, in a program that never throws the rest of the line away."""
    if any(
        re.search(r"ignore|'\\n'|%\*c|(?<![=\s])\s*+getchar", text) for text in sources.values()
    ):
        return
    for place, _ in source.search(
        sources, r"=\s*+(getchar|cin\.get)\s*+\(\)|\bscanf\b|cin\.get\(\w"
    ):
        line = source.line_of(sources, place)
        if "scanf" not in line or re.search(r'"%c"', line):
            remedy = "`cin >>` skips that for you, and so does scanf"
            if source.language_in(sources) is C:
                remedy = "scanf skips that for you"
            yield Sighting(place, LEFTOVER_NEWLINE, {"remedy": remedy})


def _missing_commas(sources: Texts) -> Iterator[Sighting]:
    for place, name, texts in source.joined_texts(sources):
        readers = [at for at, _ in source.search(sources, rf"\b{name}\b")]
        yield Sighting(place, MISSING_COMMA, {"texts": texts}, readers)


def _missing_breaks(sources: Texts) -> Iterator[Sighting]:
    last_statement = r"(?<=[;{}:])([^;{}:]{1,300}+);(?=\s*+(case\b|default\s*+:))"
    for place, found in source.search(sources, last_statement):
        if not re.search(_LEAVES, found[1]):
            line = source.line_at(found.string, found.end())
            yield Sighting(Place(place.file, line), MISSING_BREAK)


def _changed_copies(function: Definition, sources: Texts) -> Iterator[Sighting]:
    """A parameter that is passed by value, and is added to for nothing, or for the caller."""
    file = function.place.file
    code = source.code_of(sources[file])
    for position, parameter in enumerate(re.split(r",(?![^<]*>)", function.parameters)):
        copied = re.fullmatch(r"[\w\s:<>,]+[\s>](\w+)\s*", parameter)
        if not copied:
            continue
        name = copied[1]
        change = rf"\b{name}\s*+(\+\+|--|[-+]=|\.(push_back|insert)\b)[^;]*+|(\+\+|--){name}\b"
        changes = list(re.finditer(change, code[function.body]))
        if not changes:
            continue
        start = function.body.start + changes[0].start()
        place = Place(file, source.line_at(code, start))
        loops = source.enclosing_loops(sources, place)
        above = "\n".join(code[:start].split("\n")[loops[-1][1].line - 1 :]) if loops else ""
        rest = re.sub(change, "", above + code[start : function.body.stop])
        if not re.search(rf"\b{name}\b", rest) or _caller_tests(function, position, code):
            why = "A parameter is a copy of what was passed, unless it is a reference, with `&`."
            if source.language_in(sources) is C:
                why = "A parameter is a copy. Return the new value, or take a pointer."
            blanks = {"function": function.name, "name": name, "why": why}
            lines = (source.line_at(code, function.body.start + each.start()) for each in changes)
            felt_at = [Place(file, line) for line in lines]
            yield Sighting(place, CHANGE_IS_LOST, blanks, felt_at, function.place)


def _caller_tests(function: Definition, position: int, code: str) -> bool:
    """Whether a call that keeps no result is followed at once by a test of what it passed."""
    passed = rf"(?:[^,();]*+,){{{position}}}\s*+(\w++)\s*+[,)][^;]*+;"
    test = r"\s*+(?:if|while)\s*+\([^;{}]{0,200}?\b\1\b"
    return bool(re.search(rf"[;{{}}]\s*+{function.name}\s*+\({passed}{test}", code))


def _declared_again(function: Definition, sources: Texts) -> Iterator[Sighting]:
    """A type in front of what was meant as an assignment, or as a call."""
    file, start = function.place.file, function.body.start
    code = source.code_of(sources[file])
    body = code[function.body]

    def place(found: re.Match[str]) -> Place:
        return Place(file, source.line_at(code, start + found.start(1)))

    # A prototype inside a function is legal, and is meant if the function is then called.
    for found in re.finditer(rf"(?:{_NUMBER_TYPE}|\bvoid\s++)(\w++)\s*+\(\s*+\)\s*+;", body):
        if len(re.findall(rf"\b{found[1]}\b", body)) == 1:
            why = f"With a type in front, this line only declares {found[1]}(), and runs nothing."
            yield Sighting(place(found), NO_BRACKETS, {"why": why})
    ends = source.partners(body)
    first: dict[str, re.Match[str]] = {}
    for found in re.finditer(rf"(?<!\(){_NUMBER_TYPE}(\w++)\s*+(=(?!=)|;)", body):
        name = found[1]
        outer = first.setdefault(name, found)
        block_end = min((end for at, end in ends.items() if at < outer.start() < end), default=0)
        if outer is found or found.start() > block_end:
            first[name] = found
            continue
        writes = rf"\b{name}\s*+([-+*/]?=(?!=)|\+\+|--)|(>>|&|\+\+|--)\s*+{name}\b"
        own_end = min((end for at, end in ends.items() if at < found.start() < end), default=0)
        is_unread = not re.search(rf"\b{name}\b", body[found.end() : own_end].partition(";")[2])
        if is_unread or not re.search(writes, re.sub(rf"{_NUMBER_TYPE}{name}\b", "", body)):
            blanks = {"name": name, "line": str(place(outer).line)}
            yield Sighting(place(found), DECLARED_AGAIN, blanks, (), place(outer))
