"""Parsing a student's source, only ever to explain a failure."""

import ast
import warnings
from functools import lru_cache

from labs.checking.mistakes import Finding, Mistake, SourceLine


@lru_cache(maxsize=8)
def parse(source: str) -> ast.Module:
    """The syntax tree, or an empty one for source that cannot be parsed."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def finding_at(
    mistake: Mistake, sources: dict[str, str], file: str, line: int, note: str, **blanks: object
) -> Finding:
    return mistake.finding_at(SourceLine.of(sources, file, line, note), **blanks)
