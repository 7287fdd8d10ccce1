"""The compiler's first error, in a beginner's words."""

import re
from collections.abc import Sequence

from labs.checking.languages import C
from labs.checking.mistakes import Finding, Mistake, SourceLine
from labs.checking.running.cpp import source
from labs.checking.running.cpp.diagnostics import Diagnostic, plain_types
from labs.checking.running.cpp.source import Place, Texts, finding_at

_SAYS = "\n\nThe compiler says: {text}"

COMPILE_ERROR = Mistake(
    "compile-error",
    "The program does not compile",
    "The compiler does not understand this line, so nothing ran." + _SAYS,
)
CPP_IN_C_FILE = Mistake(
    "cpp-in-c-file",
    "A .c file holds C++",
    "This line is C++, but a file whose name ends in .c is compiled as C. If you are writing C++, "
    "rename your file so that it ends in .cpp.",
)
KEYWORD_AS_NAME = Mistake(
    "keyword-as-name",
    "A keyword is used as a name",
    "`{name}` is a keyword: {language} keeps this word for itself. It cannot be the name of a "
    "variable or a function. Choose another name." + _SAYS,
)
MISSING_SEMICOLON = Mistake(
    "missing-semicolon",
    "A semicolon is missing",
    "{why}" + _SAYS,
)
UNDECLARED = Mistake(
    "undeclared-name",
    "A name that the compiler does not know",
    "The compiler does not know `{name}` here. {advice}" + _SAYS,
)
MISSING_INCLUDE = Mistake(
    "missing-include",
    "An #include is missing",
    "`{name}` is part of the standard library. Before you use it, the top of your file needs "
    "`#include <{header}>`." + _SAYS,
)
MISSING_NAMESPACE = Mistake(
    "missing-std",
    "A standard name is used without std::",
    "The full name of `{name}` is `std::{name}`. Write that, or put `using namespace std;` "
    "under your #include lines." + _SAYS,
)
MISSING_HEADER = Mistake(
    "missing-header",
    "An #include cannot be found",
    "There is no header `{name}` here. {advice}",
)
UNCLOSED = Mistake(
    "unclosed-bracket",
    "A bracket or quote has no partner",
    "{why}" + _SAYS,
)
CURLY_QUOTES = Mistake(
    "curly-quotes",
    "Curly quotes",
    "This line has curly quotes, often copied from a document or a web page. {language} knows "
    "only straight quotes. Delete them, and type them again in your code editor.",
)
STRAY_CHARACTER = Mistake(
    "stray-character",
    "A character that the compiler does not know",
    "This line has a character that {language} does not know. It may be invisible. Delete the line "
    "and type it again.",
)
ARROWS = Mistake(
    "arrows-reversed",
    "<< and >> are the wrong way round",
    "The arrows point the way that the data goes: `cout << value` sends it to the screen, and "
    "`cin >> variable` brings it from the keyboard.",
)
STRAY_ELSE = Mistake(
    "else-without-if",
    "An `else` has no `if`",
    "An `else` must come right after its `if` block, and this one does not. {why}" + _SAYS,
)
WRONG_ARGUMENTS = Mistake(
    "wrong-arguments",
    "A call does not match its function",
    "{why} Compare it with the function's prototype." + _SAYS,
)
TYPES_DIFFER = Mistake(
    "types-do-not-match",
    "A value has the wrong type",
    "{why}" + _SAYS,
)
MAIN_TYPE = Mistake(
    "void-main",
    "main() must return an int",
    "Some old compilers accept `void main()`, but standard C++ does not. Write `int main()`.",
)
DECLARED_TWICE = Mistake(
    "declared-twice",
    "A name is declared twice",
    "This name is already in use. {why}" + _SAYS,
)
USED_TOO_EARLY = Mistake(
    "called-before-declared",
    "A function is called before it is declared",
    "Line {line} calls this function before the compiler has seen it. Move the function up, or put "
    "its prototype above that line." + _SAYS,
)
NEVER_DEFINED = Mistake(
    "function-never-defined",
    "A function is declared but never written",
    "Your program declares `{name}`, but has no body for it. The function's first line must match "
    "its prototype: the same spelling, and the same parameter types.",
)

_QUOTES = "A letter in single quotes is a char, and one in double quotes is a string."
_BY_TEXT = {
    MAIN_TYPE: ("main' must return",),
    STRAY_ELSE: ("'else' without",),
    UNCLOSED: (
        r"expected '[)}\]]'|missing terminating|unterminated|extraneous",
        r"function.definition is not|expected declaration before '}'|expected ';' before '[)\]]'",
        r"statement at end of input|expected identifier or '\(' before '}'",
    ),
    MISSING_SEMICOLON: (r"expected .{0,12}';'|expected initializer before",),
    WRONG_ARGUMENTS: ("too (few|many) arguments|no matching function for call",),
    DECLARED_TWICE: ("redeclar|redefinition|conflicting|ambiguating|differ only in their return",),
    TYPES_DIFFER: (
        "conver(t|sion)|invalid operands|no match for 'operator|comparison between|void value",
        "cannot initialize|incompatible|return-statement|should (not )?return a value",
        "expression with array type|is not assignable",
    ),
}
# For a mistake: what the compiler says, what the line holds, and why. The first that fits is told.
_WHYS = {
    MISSING_SEMICOLON: (
        ("", r"\bfor\b", "A `for` needs semicolons between its three parts."),
        ("", r"[^;{}\s]\s*$", "Every statement ends with a semicolon, and this line has none."),
        ("", r"\bcout\b", "Two values here have no << or semicolon between them."),
        ("", "", "A statement on this line has no semicolon at its end."),
    ),
    UNCLOSED: (
        ("terminating", "", "A quote opens on this line, and nothing closes it."),
        ("unterminated", "", "A comment or a block opens here, and nothing closes it."),
        ("function.definition", "", "This function begins inside another: a } is missing above."),
        ("statement at end of input", "", "The file ends inside a function: a } is missing above."),
        (
            r"extraneous closing|declaration before|'\(' before",
            "",
            "This brace closes, but none is open.",
        ),
        (r"expected '\}'", "", "A brace opens, and nothing closes it: a } is missing."),
        (r"expected '[)\]]'", "", "A bracket opens, and is not closed in the right place."),
        ("", "", "A bracket closes on this line, but none is open."),
    ),
    WRONG_ARGUMENTS: (
        ("too few", "", "This call gives the function too few values."),
        ("too many", "", "This call gives the function too many values."),
        ("", "", "No function of this name takes the values that this call gives."),
    ),
    DECLARED_TWICE: (
        ("ambiguating|differ only", "", "A function's first line must agree with its prototype."),
        (
            "conflicting types",
            r"^[^=]*\(",
            "A function's first line must agree with its prototype.",
        ),
        (r"redefinition of '[^']*\(", "", "A function is written only once."),
        ("redefinition of", r"^[^=]*\([^;]*$", "A function is written only once."),
        ("", r"^[^(]*[=;]", "A variable gets its type only once, where it is made."),
    ),
    TYPES_DIFFER: (
        ("void value|'void'(?! function)", "", "A `void` function gives no value."),
        ("with a value|should not return", "", "This function is `void`, so it returns no value."),
        (
            "no value|should return",
            "",
            "This `return` needs a value after it.",
        ),
        ("array type", "", "An array cannot be given a new value with =. strcpy() copies a text."),
        ("invalid operands.*'(double|float)'", "%", "% takes whole numbers only."),
        (r"pointer and integer|'const char ?(\*|\[2\])'.* 'char'|'char'.*'const char", "", _QUOTES),
        ("string'.* 'char'", "[=!]=", _QUOTES),
        (
            "'int'.*string|string.*'int'",
            "",
            "A number is not a string: to_string() makes a string from it.",
        ),
        ("", "", "This line needs one type of value, and gets another."),
    ),
}
_UNKNOWN_NAME = re.compile(
    r"'(\w+)' (?:undeclared|was not declared|has not been declared|does not name a"
    r"|is not a member of 'std'|in namespace 'std' does not name)"
    r"|(?:undeclared identifier|unknown type name|no template named|tag to refer to type) '(\w+)'"
    r"|(?:implicit declaration of|undeclared) function '(\w+)'"
    r"|named '(\w+)' in namespace 'std'"
    r"|(?:aggregate|variable|undefined template) 'std::(\w+)[^']*'(?: has init|$| has incomplete)"
)
_STANDARD_NAMES = {
    "iostream": "cout cin cerr endl",
    "string": "string to_string getline stoi",
    "vector": "vector",
    "sstream": "stringstream ostringstream istringstream",
    "fstream": "ifstream ofstream fstream",
    "iomanip": "setw setprecision setfill",
    "algorithm": "shuffle sort find",
    "random": "mt19937 random_device default_random_engine uniform_int_distribution",
    "chrono": "chrono",
    "cstdlib": "rand srand exit system abs RAND_MAX",
    "ctime": "time clock",
    "cstdio": "printf scanf puts getchar",
    "cctype": "tolower toupper",
    "cmath": "floor ceil pow sqrt",
}
_STANDARD_C_NAMES = {
    "stdio.h": "FILE EOF NULL stdin stdout stderr size_t",
    "stdlib.h": "RAND_MAX EXIT_SUCCESS EXIT_FAILURE",
    "stdbool.h": "bool true false",
    "time.h": "time_t clock_t CLOCKS_PER_SEC",
    "limits.h": "INT_MAX INT_MIN",
    "float.h": "FLT_MAX FLT_MIN DBL_MAX DBL_MIN",
    "math.h": "M_PI",
    "string.h": "",
    "ctype.h": "",
}
_ONLY_CPP = (
    r"#\s*include\s*<(?:[io]*f?stream|[is]ostream|sstream|iomanip|vector|algorithm|random|chrono|map"
    r"|c(?:stdio|stdlib|time|math|string|ctype)|bits/stdc\+\+\.h)>"
    r"|\busing\s+namespace\b|\bstd::|\bcout\s*<<|\bcin\s*>>"
)
# Those that are everyday words too, and cannot follow a type in a right program.
_C_KEYWORDS = "break case continue default do else for goto if register return switch while"
_CPP_KEYWORDS = (
    "and catch class delete explicit export false friend namespace new not or "
    "private protected public template this throw true try using virtual xor"
)
_WINDOWS_HEADERS = ("windows.h", "conio.h", "stdafx.h", "pch.h", "tchar.h", "io.h")


def explain_error(error: Diagnostic, sources: Texts) -> Finding:
    assert error.place
    text = sources[error.place.file]
    if source.language_in(sources) is C and "__cplusplus" not in text:
        for place, _ in source.search({error.place.file: text}, _ONLY_CPP):
            return finding_at(CPP_IN_C_FILE, sources, place, "here")
    mistake, blanks = _diagnose(error, error.place, sources)
    place = _better_place(mistake, error, error.place, sources)
    why = _why(mistake, error, place, sources)
    finding = finding_at(mistake, sources, place, "here", text=error.text, why=why, **blanks)
    earlier = [at for at, note in error.notes if at and re.search("previous|old decl", note)]
    if mistake is DECLARED_TWICE and earlier and earlier[0] != place:
        first = SourceLine.of(sources, *earlier[0], "it was first declared here")
        return finding._replace(lines=(*finding.lines, first))
    return finding


def explain_linking(output: str, sources: Texts, warnings: Sequence[Diagnostic]) -> Finding | None:
    lacking = r"undefined (?:reference to [`']|symbol: )([^\n']+)|\"([^\n\"]+)\", referenced from"
    doubled = r"(?:multiple definition of [`']|duplicate symbol:? '?)([^\n']+)"
    for pattern, mistake in ((lacking, NEVER_DEFINED), (doubled, DECLARED_TWICE)):
        if found := re.search(pattern, output):
            name = plain_types(found[found.lastindex or 1])[:200]
            for each in warnings:  # C takes a call for a declaration, however it is spelt
                is_implicit = "implicit-function" in each.option and f"'{name}'" in each.text
                if mistake is NEVER_DEFINED and is_implicit and each.place:
                    return explain_error(each, sources)
            word = re.findall(r"\w+", name.partition("(")[0]) or ["main"]
            places = (place for place, _ in source.search(sources, rf"\b{word[-1]}\b"))
            text = f"{name} is defined in two files"
            blanks = {"name": name, "text": text, "why": "A function is written only once."}
            return finding_at(mistake, sources, next(places, None), "here", **blanks)
    return None


def _diagnose(error: Diagnostic, place: Place, sources: Texts) -> tuple[Mistake, dict[str, str]]:
    code = source.line_of({place.file: source.code_of(sources[place.file])}, place)
    if re.search("[\u2018\u2019\u201c\u201d]", code):
        return CURLY_QUOTES, {}
    if re.match(r"\s*#\s*include", code) and (header := _header(error, place, sources)):
        return MISSING_HEADER, {"name": header, "advice": _header_advice(header, sources)}
    if not code.isascii() or error.text.startswith("stray '\\"):
        return STRAY_CHARACTER, {}
    if re.search(r"\bcout\s*>>|\bcin\s*<<", code):
        return ARROWS, {}
    if keyword := _keyword_as_name(code, sources):
        return KEYWORD_AS_NAME, {"name": keyword}
    if found := _UNKNOWN_NAME.search(error.text):
        return _unknown_name(found[found.lastindex or 1], error, place, sources)
    for at, note in error.notes:
        if at and "previous implicit declaration" in note:
            return USED_TOO_EARLY, {"line": str(at.line)}
    if error.text == "expected expression" and re.match(r"[\s}]*else\b", code):
        return STRAY_ELSE, {}
    for mistake, patterns in _BY_TEXT.items():
        if re.search("|".join(patterns), error.text):
            return mistake, {}
    return COMPILE_ERROR, {}


def _keyword_as_name(code: str, sources: Texts) -> str | None:
    """As in `int throw = 7;` or `int old, new;`."""
    words = _C_KEYWORDS if source.language_in(sources) is C else f"{_C_KEYWORDS} {_CPP_KEYWORDS}"
    declared = r"\b(?:int|char|bool|double|float|string|long|auto|void)\b>?[\s&*]++"
    others = r"(?:\w++ *+(?:=[^,;()]*+)?, *+)*"
    keyword = rf"({words.replace(' ', '|')}) *[=;,\[(){{]"
    # These two may rightly follow a type, as in `bool operator==` and `long double`.
    special = r"\b(?:char|string) +(operator) *(?:;|=(?![=(]))|\bint +(double)\b"
    found = re.search(f"{declared}{others}{keyword}|{special}", code[:500])
    return found[found.lastindex or 1] if found else None


def _why(mistake: Mistake, error: Diagnostic, place: Place, sources: Texts) -> str:
    lines = source.code_of(sources[place.file]).split("\n")[: place.line]
    if mistake is STRAY_ELSE:
        return _why_no_if("\n".join(lines))
    earlier = [at for at, note in error.notes if "previous" in note]
    if mistake is DECLARED_TWICE and earlier and not any(earlier):
        return "The standard library uses it, so choose another."
    fitting = (
        why
        for says, holds, why in _WHYS.get(mistake, ())
        if re.search(says, error.text) and re.search(holds, lines[-1][:500])
    )
    return next(fitting, "")


def _why_no_if(above: str) -> str:
    """`above` is the code down to the line of the `else`."""
    tests = [*re.finditer(r"\bif\s*+(?=\()", above[: above.rfind("else")])]
    end = source.partners(above).get(tests[-1].end()) if tests else None
    if end is None:
        return ""
    body, line = above[end : above.rfind("else")].lstrip(), source.line_at(above, end)
    if body.startswith(";"):
        return f"The semicolon straight after the test on line {line} ends that `if`."
    if "{" not in body and "}" not in body and body.count(";") > 1:
        return f"Without braces, the `if` on line {line} ends after one statement."
    return ""


def _header(error: Diagnostic, place: Place, sources: Texts) -> str | None:
    """The same words whether the file is absent or forbidden, and none of the file's own."""
    found = re.search(r'[<"]([^>"]{1,200})', source.line_of(sources, place))
    unreadable = re.search(r"No such file|not found|Permission denied|cannot open", error.text)
    return found[1] if found and (unreadable or found[1].startswith(("/", ".."))) else None


def _header_advice(header: str, sources: Texts) -> str:
    if header.lower() in _WINDOWS_HEADERS:
        return "It exists only on Windows. Take it out, and all that you use from it."
    if source.language_in(sources) is C:
        if f"{header}.h" in _STANDARD_C_NAMES:
            return f"Standard C spells it <{header}.h>."
    elif header.removesuffix(".h") in _STANDARD_NAMES:
        return f"Standard C++ spells it <{header.removesuffix('.h')}>."
    return (
        "A program may include the standard headers, and your own files from the same folder. "
        "Check the spelling and the capitals."
    )


def _unknown_name(
    name: str, error: Diagnostic, place: Place, sources: Texts
) -> tuple[Mistake, dict[str, str]]:
    is_c = source.language_in(sources) is C
    for header, names in (_STANDARD_C_NAMES if is_c else _STANDARD_NAMES).items():
        if name in names.split():
            if is_c:
                return MISSING_INCLUDE, {"name": name, "header": header}
            is_included = any(source.search(sources, rf"#\s*include\s*<{header}>"))
            lacks_std = is_included or f"did you mean 'std::{name}'" in error.text
            if not lacks_std or not any(source.search(sources, r"using\s+namespace\s+std")):
                mistake = MISSING_NAMESPACE if lacks_std else MISSING_INCLUDE
                return mistake, {"name": name, "header": header}
    advice = "No line above declares it. A variable is declared, with its type, before it is used."
    declaration = rf"\b(int|char|bool|double|float|string|long|auto)[ &]+{name}\b"
    declared = [at for at, _ in source.search(sources, declaration)]
    suggested = re.search(r"did you mean '(\w+)'", error.text)
    if is_c and name == "string":
        advice = "C has no such type: text is kept in an array of char."
    elif is_c and any(source.search(sources, rf"\b(struct|enum)\s+{name}\s*\{{")):
        advice = "In C, the word `struct` or `enum` must come before this name each time."
    elif any(each.name == name and each.place > place for each in source.definitions(sources)):
        advice = "It is defined further down. Move it up, or put its prototype above this line."
    elif above := [at for at in declared if at.file == place.file and at < place]:
        advice = f"The one on line {above[-1].line} exists only inside its own braces."
    elif declared:
        advice = "It is declared only further down, or in another file."
    elif suggested and any(source.search(sources, rf"\b{suggested[1]}\b")):
        advice = f"There is `{suggested[1]}`. Spelling and capitals must match."
    elif "implicit-function" in error.option:
        advice = "No function has that name. Check its spelling and its capitals."
    return UNDECLARED, {"name": name, "advice": advice}


def _better_place(mistake: Mistake, error: Diagnostic, place: Place, sources: Texts) -> Place:
    """A missing semicolon or brace is often noticed only later."""
    if mistake is UNCLOSED and "'}'" in error.text:
        return next((at for at, note in error.notes if at and "to match this" in note), place)
    if mistake is MISSING_SEMICOLON and (found := re.search(r"before '(\S+)'", error.text)):
        lines = source.code_of(sources[place.file]).split("\n")[: place.line]
        above = [number for number, line in enumerate(lines[:-1], 1) if line.strip()]
        is_open = above and re.search(r"[\w)\]\"]\s*$", lines[above[-1] - 1])
        if is_open and lines[-1].lstrip().startswith(found[1]) and "#" not in lines[above[-1] - 1]:
            return Place(place.file, above[-1])
    return place
