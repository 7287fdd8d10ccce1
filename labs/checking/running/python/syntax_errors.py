"""Python's syntax errors, in a beginner's words."""

import re

from labs.checking.mistakes import Finding, Mistake
from labs.checking.running.python.trees import finding_at

SYNTAX_ERROR = Mistake(
    "syntax-error",
    "Python cannot read a line",
    'Python could not read this line. It says: "{text}". {why}',
)
CURLY_QUOTES = Mistake(
    "curly-quotes",
    "Curly quotes",
    "This line has curly quotes, often copied from a document or a web page. Python knows only "
    "straight quotes. Delete them, and type them again in your code editor.",
)
ODD_CHARACTER = Mistake(
    "odd-character",
    "A character that Python does not know",
    'This line has a character that Python does not know ("{text}"). It may be invisible. '
    "Delete the line and type it again.",
)
TABS_AND_SPACES = Mistake(
    "tabs-and-spaces",
    "Tabs mixed with spaces",
    "Some lines here start with tabs, and others with spaces. They look the same, but not to "
    "Python. Indent with spaces only. Most editors can change the whole file for you.",
)
INDENTATION = Mistake("indentation", "A line is wrongly indented", '{why} Python says: "{text}".')
PYTHON_2_PRINT = Mistake(
    "python-2-print",
    "`print` needs brackets",
    "In Python 3, print is a function. What it prints goes between round brackets.",
)
MISSING_COLON = Mistake("missing-colon", "A colon is missing", "{why}")
ASSIGNS_IN_TEST = Mistake(
    "assignment-in-condition",
    "`=` where `==` was meant",
    "A single `=` gives a variable a value. To test if two things are equal, use `==`.",
)
UNCLOSED = Mistake(
    "unclosed-bracket", "A bracket or quote has no partner", '{why} Python says: "{text}".'
)

_TEXT_OR_COMMENT = r"""("(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')|#.*"""
# What Python says, what the line holds outside its quotes, the mistake, and why.
_CASES = (
    (r"U\+201[89CDE]", "", CURLY_QUOTES, ""),
    (r"unterminated", "[\u2018\u2019\u201c\u201d]", CURLY_QUOTES, ""),
    (r"invalid (non-printable )?character", "", ODD_CHARACTER, ""),
    (r"expected an indented", "", INDENTATION, "After a colon, the next line must be indented."),
    (r"unexpected indent", "", INDENTATION, "This line has too many spaces at its start."),
    (r"indent", "", INDENTATION, "This line does not line up with any line above it."),
    (r"call to 'print'", "", PYTHON_2_PRINT, ""),
    (r"never closed", "", UNCLOSED, "A bracket opens on this line, and nothing closes it."),
    (r"unterminated", "", UNCLOSED, "A quote opens on this line, and nothing closes it."),
    (r"unmatched", "", UNCLOSED, "A bracket closes on this line, but none is open."),
    (r"does not match opening", "", UNCLOSED, "Two brackets here have different shapes."),
    ("", r"^\s*(else\s*if|elsif)\b", SYNTAX_ERROR, "Python's word for `else if` is `elif`."),
    ("", r"^\s*else\s+[^\s:].*:", SYNTAX_ERROR, "`else` cannot have a test. `elif` can."),
    ("", r"&&|\|\||!(?!=)", SYNTAX_ERROR, "Python has the words `and`, `or` and `not` for this."),
    ("", r"\w(\+\+|--)\s*$", SYNTAX_ERROR, "Python has no `++` or `--`: it has `+=` and `-=`."),
    ("", r"=[<>!]", SYNTAX_ERROR, "In `<=`, `>=` and `!=`, the `=` comes second."),
    ("", r"\b(and|or)\s*([<>]|[=!]=)", SYNTAX_ERROR, "A comparison needs a value on each side."),
    (r"expected '\('", r"^\s*def\b", SYNTAX_ERROR, "A `def` needs brackets, even empty ones."),
    (r"expected ':'", "", MISSING_COLON, "This kind of line must end with a colon (:)."),
    ("", r"^\s*print\s+[\w'\"]", PYTHON_2_PRINT, ""),
    (r"meant '=='", r"\b(if|elif|while)\b", ASSIGNS_IN_TEST, ""),
    ("", r"^\s*(if|elif|while)\b[^(:]*[^=!<>:]=[^=]", ASSIGNS_IN_TEST, ""),
    (r"cannot assign", "", SYNTAX_ERROR, "The variable that gets the value goes left of the `=`."),
    (r"outside function", "", SYNTAX_ERROR, "This word works only inside a function."),
    (r"(outside|properly in) loop", "", SYNTAX_ERROR, "This word works only inside a loop."),
    (
        r"invalid syntax$",
        r"^\s*(else\s*:|elif\b.*:)\s*$",
        SYNTAX_ERROR,
        "An `else` or `elif` must line up with its `if`. All lines between them must be indented.",
    ),
)


def syntax_finding(
    error: str, text: str, sources: dict[str, str], file: str, number: int
) -> Finding:
    lines = sources[file].split("\n")[: max(number, 1)]
    code = re.sub(_TEXT_OR_COMMENT, lambda found: '""' if found[1] else "", lines[-1][:500])
    fitting = (
        (mistake, why)
        for says, holds, mistake, why in _CASES
        if re.search(says, text) and re.search(holds, code)
    )
    mistake, why = next(fitting, (SYNTAX_ERROR, ""))
    indents = "".join(re.findall(r"^[ \t]*(?=[^\s#])", "\n".join(lines), re.MULTILINE)[-2:])
    if error == "TabError" or (mistake is INDENTATION and len(set(indents)) > 1):
        mistake = TABS_AND_SPACES
    return finding_at(mistake, sources, file, number, "here", text=text, why=why)
