"""Reading a C or C++ file as `Statement`s, roughly: it has compiled, so its brackets pair up."""

import re

from labs.checking.diagnosis.statements import File, Kind, Statement
from labs.checking.running.cpp.source import code_of, definitions, partners

_BETWEEN = re.compile(r"(?:\s++|#[^\n]*+|(?:case\b(?:[^:;{}]|::)*+|default\s*+):)*+")
_KEYWORD = re.compile(r"(if|while|for|switch)\s*+(?=\()|(do|try)\b|(?=\{)")
_DECLARATION = re.compile(
    r"(?!(?:return|goto|delete|throw)\b)(?:[\w:]++(?:<[^;=]*?>)?[\s*&]++){1,5}\w++\s*+[=;,(\[{]"
)
_JUMP = re.compile(r"(break|continue|goto|throw)\b")
_KINDS: dict[str, Kind] = {"if": "if", "while": "while", "for": "for", "switch": "switch"}


def read(name: str, text: str) -> list[Statement]:
    reader, found, end = _Reader(File(name, text, code_of(text), is_c=True)), [], 0
    for each in definitions({name: text}):
        if each.body.start >= end:
            start = text.rfind(each.name, 0, reader.code.rfind("(", 0, each.body.start) + 1)
            head = slice(start, reader.code.rfind(")", 0, each.body.start) + 1)
            body, end = reader.body(each.body.start)
            span = slice(start, end)
            found.append(Statement(reader.file, "def", span, head, None, each.name, [body]))
    return found


class _Reader:
    def __init__(self, file: File) -> None:
        self.file, self.code = file, file.code
        self.partners = partners(file.code)

    def body(self, at: int) -> tuple[list[Statement], int]:
        """What is between braces, or else one statement. Also where that ends."""
        at = self._skip(at)
        if not self.code.startswith("{", at):
            return [only := self._statement(at)], only.span.stop
        block, end, at = [], self._past(at), at + 1
        while (at := self._skip(at)) < end - 1:
            block.append(self._statement(at))
            at = block[-1].span.stop
        return block, end

    def _statement(self, start: int) -> Statement:
        keyword = _KEYWORD.match(self.code, start)
        if not keyword:
            return self._simple(start)
        if not keyword[1]:
            return self._unheaded(start, keyword)
        head = slice(start, self._past(keyword.end()))
        value: slice | None = slice(keyword.end() + 1, head.stop - 1)
        if keyword[1] == "for":
            test = re.search(r";\s*+([^;]++);", self.code[head])
            value = test and slice(start + test.start(1), start + test.end(1))
        body, end = self.body(head.stop)
        blocks, after = [body], self._skip(end)
        if keyword[1] == "if" and re.match(r"else\b", self.code[after : after + 5]):
            otherwise, end = self.body(after + 4)
            blocks.append(otherwise)
            if otherwise and otherwise[0].kind == "if" and otherwise[0].span.stop == end:
                otherwise[0].kind = "elif"
        return Statement(self.file, _KINDS[keyword[1]], slice(start, end), head, value, "", blocks)

    def _unheaded(self, start: int, keyword: re.Match[str]) -> Statement:
        """A `do` loop, whose head comes last; a `try`; or bare braces."""
        body, end = self.body(keyword.end())
        if keyword[2] == "do":
            last = self._simple(self._skip(end))
            test = slice(self.code.find("(", end) + 1, self.code.rfind(")", end, last.span.stop))
            span = slice(start, last.span.stop)
            return Statement(self.file, "while", span, last.span, test, "", [body])
        while self.code.startswith("catch", self._skip(end)):
            end = self._past(self._skip(self._past(self.code.find("(", end))))
        return Statement(
            self.file, "other", slice(start, end), slice(start, start), None, "", [body]
        )

    def _simple(self, start: int) -> Statement:
        end = start
        while end < len(self.code) - 1 and self.code[end] != ";":
            end = self.partners.get(end, end + 1)
        span, code = slice(start, end + 1), self.code[start : end + 1]
        kind: Kind = "plain"
        value: slice | None = slice(start, end)
        if returned := re.match(r"return\b\s*+", code):
            kind, value = "return", slice(start + returned.end(), end)
        elif _JUMP.match(code):
            kind, value = "jump", None
        elif _DECLARATION.match(code):
            given = re.fullmatch(r"[^=,(\[]++=\s*+([^{=;]++(?:==[^{=;]++)*+);", code)
            kind, value = "declaration", given and slice(start + given.start(1), end)
        if value and not self.code[value].strip():
            value = None
        return Statement(self.file, kind, span, span, value)

    def _skip(self, at: int) -> int:
        between = _BETWEEN.match(self.code, at)
        return between.end() if between else at

    def _past(self, bracket: int) -> int:
        return self.partners.get(bracket, len(self.code))
