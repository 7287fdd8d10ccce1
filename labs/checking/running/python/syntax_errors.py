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
    "This line has curly quotes, which come from a word processor, a PDF or a web page. "
    "Python knows only straight ones. Delete them and type them again in your code editor.",
)
ODD_CHARACTER = Mistake(
    "odd-character",
    "A character that Python does not know",
    'This line holds a character that is not part of Python ("{text}"). It may be invisible, '
    "and often comes from pasting. Delete the line and type it again.",
)
TABS_AND_SPACES = Mistake(
    "tabs-and-spaces",
    "Tabs mixed with spaces",
    "Some lines here are indented with tabs and others with spaces. They look alike, but Python "
    "cannot line them up. Indent with spaces only: most editors can convert the whole file.",
)
INDENTATION = Mistake("indentation", "A line is wrongly indented", '{why} Python says: "{text}".')
PYTHON_2_PRINT = Mistake(
    "python-2-print",
    "`print` needs brackets",
    "This is how the old Python 2 printed. In Python 3, print is a function, so what it "
    "prints goes between round brackets.",
)
MISSING_COLON = Mistake("missing-colon", "A colon is missing", "{why}")
ASSIGNS_IN_TEST = Mistake(
    "assignment-in-condition",
    "`=` where `==` was meant",
    "A single `=` gives a variable a value, which a test cannot do. "
    "To ask whether two things are equal, use two.",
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
    (r"expected an indented", "", INDENTATION, "After a colon, the next line starts further in."),
    (r"unexpected indent", "", INDENTATION, "This line starts further in, but no block opens."),
    (r"indent", "", INDENTATION, "This line is not level with any block above it."),
    (r"call to 'print'", "", PYTHON_2_PRINT, ""),
    (r"never closed", "", UNCLOSED, "A bracket opens on this line, and nothing closes it."),
    (r"unterminated", "", UNCLOSED, "A quote opens on this line, and nothing closes it."),
    (r"unmatched", "", UNCLOSED, "A bracket closes on this line, but none is open."),
    (r"does not match opening", "", UNCLOSED, "A bracket is closed by one of another shape."),
    ("", r"^\s*(else\s*if|elsif)\b", SYNTAX_ERROR, "Python's word for `else if` is `elif`."),
    ("", r"^\s*else\s+[^\s:].*:", SYNTAX_ERROR, "An `else` takes no test: `elif` does."),
    ("", r"&&|\|\||!(?!=)", SYNTAX_ERROR, "Python has the words `and`, `or` and `not` for this."),
    ("", r"\w(\+\+|--)\s*$", SYNTAX_ERROR, "Python has no `++` or `--`: it has `+=` and `-=`."),
    ("", r"=[<>!]", SYNTAX_ERROR, "In `<=`, `>=` and `!=`, the `=` comes second."),
    ("", r"\b(and|or)\s*([<>]|[=!]=)", SYNTAX_ERROR, "Each comparison needs both of its sides."),
    (r"expected '\('", r"^\s*def\b", SYNTAX_ERROR, "A `def` needs brackets, even empty ones."),
    (r"expected ':'", "", MISSING_COLON, "A line that opens a block must end with a colon."),
    ("", r"^\s*print\s+[\w'\"]", PYTHON_2_PRINT, ""),
    (r"meant '=='", r"\b(if|elif|while)\b", ASSIGNS_IN_TEST, ""),
    ("", r"^\s*(if|elif|while)\b[^(:]*[^=!<>:]=[^=]", ASSIGNS_IN_TEST, ""),
    (r"cannot assign", "", SYNTAX_ERROR, "The variable that gets the value goes left of the `=`."),
    (
        r"outside function|(outside|properly in) loop",
        "",
        SYNTAX_ERROR,
        "It is not indented in one.",
    ),
    (
        r"invalid syntax$",
        r"^\s*(else\s*:|elif\b.*:)\s*$",
        SYNTAX_ERROR,
        "An `else` or `elif` must be level with its `if`, with only indented lines between them.",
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
