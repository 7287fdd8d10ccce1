"""What a program's source says about its output: the words that it spells out, and its rounding."""

import ast
import re
from collections.abc import Iterator

from labs.checking.output.lines import words_and_digits, words_in
from labs.checking.running.python.trees import parse
from labs.checking.sources import Sources

_C_STRING = r"""//[^\n]*|/\*.*?\*/|'(?:\\.|[^'\\])*'|"((?:\\.|[^"\\])*)\""""
_NOT_TEXT = r"\\.|%[-+ #\d.*]*[hl]*[a-zA-Z]|\{[^{}]*\}"
# In printf, in an f-string, in format() and in cout.
_DECIMALS = r"""(%[-+ #\d]*\.|:[^{}"':\n]{0,12}\.|["'][,\d]*\.)\d+(?=l?f|%\})|(precision\(\s*)\d+"""


def literal_words(sources: Sources) -> set[str]:
    return {
        word
        for source in sources.texts.values()
        for text in (_c_strings if sources.language.is_compiled else _python_strings)(source)
        for word in (*words_in(text), *words_and_digits(re.sub(_NOT_TEXT, " ", text)))
    }


def has_float(sources: Sources) -> bool:
    texts = sources.texts.values()
    return sources.language.is_compiled and any(re.search(r"\bfloat\b", each) for each in texts)


def without_rounding(sources: Sources) -> Sources | None:
    """The program, made to show 13 decimals. None if it never chooses how many."""
    texts = {
        name: re.sub(_DECIMALS, lambda found: f"{found[1] or found[2]}13", text)
        for name, text in sources.texts.items()
    }
    if not sources.language.is_compiled and re.search(r"\bround\(", sources.text):
        texts[sources.name] = re.sub(
            r"(?<![\w.])round\(", "(lambda x, *_, **__: x)(", texts[sources.name]
        )
    if texts == sources.texts:
        return None
    return Sources(sources.name, {name: text.encode() for name, text in texts.items()})


def _c_strings(source: str) -> Iterator[str]:
    return filter(None, re.findall(_C_STRING, source, re.DOTALL))


def _python_strings(source: str) -> Iterator[str]:
    nodes = list(ast.walk(parse(source)))
    docstrings = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
    specs = (node.format_spec for node in nodes if isinstance(node, ast.FormattedValue))
    formats = {id(part) for spec in specs if spec for part in ast.walk(spec)}
    texts = (each for each in nodes if id(each) not in docstrings and id(each) not in formats)
    return (e.value for e in texts if isinstance(e, ast.Constant) and isinstance(e.value, str))
