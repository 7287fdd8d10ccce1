"""All of a program's statements, by their places."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from labs.checking.diagnosis.statements import Place, Statement
from labs.checking.languages import language_of


class Code:
    """All of a program's own files."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self.sources = sources
        self.top = [each for file, text in sources.items() for each in statements(file, text)]
        self.all = [each for outer in self.top for each in outer.inside()]
        self.functions = [each for each in self.all if each.kind == "def"]
        self.at: dict[Place, Statement] = {}  # of several on one line, the first
        for each in self.all:
            for line in range(each.line, each.line + each.file.text[each.head].count("\n") + 1):
                self.at.setdefault((each.file.name, line), each)

    def ran(
        self, line_events: Iterable[tuple[str, int, *tuple[object, ...]]]
    ) -> list[Statement | None]:
        return [self.at.get(line_event[:2]) for line_event in line_events]


def code_in(sources: Mapping[str, str]) -> Code:
    return _code_in(tuple(sources.items()))


@lru_cache(maxsize=2)
def _code_in(sources: tuple[tuple[str, str], ...]) -> Code:
    return Code(dict(sources))


def statements(name: str, text: str) -> list[Statement]:
    """Those of a file that no other holds. None, if they are nested too deep to be read."""
    try:
        if language_of(name).is_compiled:
            from labs.checking.diagnosis.c_statements import read
        else:
            from labs.checking.diagnosis.python_statements import read
        return _linked(read(name, text), None)
    except RecursionError:
        return []


def _linked(block: list[Statement], parent: Statement | None) -> list[Statement]:
    for each in block:
        each.parent, each.block = parent, block
        for inner in each.blocks:
            _linked(inner, each)
    return block
