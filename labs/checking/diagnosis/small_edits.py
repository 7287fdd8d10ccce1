"""The small edits that would mend a beginner's usual mistakes, each with what it would show."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, product
from typing import NamedTuple

from labs.checking.diagnosis.code import Code
from labs.checking.diagnosis.edits import Change, Edit, Patch, at_the_margin
from labs.checking.diagnosis.statements import NAME, Statement

# For each kind of fault, what is said of it, and the words that are tried in each other's place.
_SWAPS = {
    "`{old}` gives the wrong answer here, when its two sides are equal": "< <=, <= <, > >=, >= >",
    "it compares with `{old}`, and that is the wrong test here": (
        "< >, > <, <= >=, >= <=, == !=, != ==, == >=, == <=, != <, != >, >= ==, <= =="
    ),
    "`{old}` joins its tests in the wrong way. Must both be true, or only one?": (
        "and or, or and, && ||, || &&"
    ),
    "`{old}` is the wrong kind of division here": "/ //, // /, % //, // %, % /, / %",
    "`{old}` is the wrong operation here": (
        "+ -, - +, * +, + *, * /, / *, += -=, -= +=, ++ --, -- ++"
    ),
    "`=` replaces the old value, so what came before is lost": "= +=",
    "`+=` keeps the old value, which must not count here": "+= =",
    "`{old}` is the wrong value here": "True False, False True, true false, false true",
    "`{old}` does the wrong thing here": (
        "min max, max min, lower upper, upper lower, append extend, extend append, pop remove, "
        "remove pop, int float, int round, round int, any all, all any, randrange randint, "
        "randint randrange, choices sample, strip split"
    ),
}
_TERM = r"[\w.]++(?:\[\w++\]|\([\w, ]*+\))?"
_IDIOMS = (
    (
        rf"({_TERM} *+[-+] *+{_TERM})(?= *+[*/%])",
        r"(\1)",
        "it multiplies or divides before it adds or takes away",
    ),
    (r"\((\w++), *+(\w++)\)", r"(\2, \1)", "its two values are the wrong way round"),
    (rf"({_TERM}) - ({_TERM})", r"\2 - \1", "it subtracts the wrong way round"),
    (r"(?<=\w)\[0\]", "[:-1]", "`[0]` takes only the first character, and there may be more"),
    (r"(?<=\w)\[1\]", "[-1]", "`[1]` takes the second item, which is not always the last"),
    (r""" *\+ *(" "|' ')""", "", "it adds a space that does not belong there"),
    (r"^(print\(.+,.+)\)$", r"\1, sep='')", "print() puts a space between the things it is given"),
    (r"^(print\(.+)\)$", r"\1, end='')", "print() ends the line, and it must not end there"),
    (r"""(open\(.*)["']w["']""", r"\1'a'", "opening the file to write empties it each time"),
    (r"(\.write\(.+)\)$", r"\1 + '\\n')", "write() does not end the line by itself"),
)
_TOKEN = re.compile(
    rf'"\s*+"|{NAME}|\d++(?:\.\d++)?|<<|>>|->|\*\*|//(?!=)|&&|\|\||\+\+|--|[-+*/<>=!]?=|[-+*/%<>]'
)
_OTHERS: dict[str, list[tuple[str, str]]] = {}
for _why, _pairs in _SWAPS.items():
    for _old, _new in map(str.split, _pairs.split(", ")):
        _OTHERS.setdefault(_old, []).append((_new, _why))

_TELLING = [why for why in _SWAPS if re.search("equal|division|old value", why)]
_WRONG_NUMBER = "the number `{old}` is not the right one"
_MOST_OTHERS = 6  # numbers, texts or variables that are tried in one place
_STARTS_EMPTY = rf"({NAME}) *= *(\[\]|\{{\}}|\w+\(\))"
_LITERAL = r"-?\d+|'[^'\\]*'"


class Tiers(NamedTuple):
    """Edits of one statement. The less an edit changes, the more its success means."""

    words: list[Edit]
    shapes: list[Edit]
    guesses: list[Edit]


class Numbers(NamedTuple):
    """Those that the report quotes."""

    in_message: Sequence[str]
    in_output: Sequence[str]


def edits_of(
    statement: Statement, code: Code, values: Mapping[str, str], numbers: Numbers
) -> Tiers:
    """`values` are those that its variables had in the failure."""
    editor = _Editor(statement, code, values, numbers)
    shapes = *editor.exits(), *editor.moves(), *editor.updates(), *editor.keywords()
    shapes += (*editor.resets(),)
    guesses = (
        *(*editor.cases(), *editor.omissions(), *editor.variables()),
        *(*editor.conversions(), *editor.constants()),
    )
    return Tiers(
        [*editor.operators(), *editor.near_numbers(), *editor.idioms()],
        [*shapes],
        [each._replace(is_a_guess=True) for each in guesses],
    )


def twins(edits: Sequence[Edit]) -> Iterator[Edit]:
    """One slip is often made twice, as for each of two dice. Neither edit alone mends that."""
    alike: dict[object, dict[object, Edit]] = {}
    for edit in (each for each in edits if not each.is_a_guess):
        shapes = tuple(re.sub(NAME, "x", each.text) for each in edit.changes)
        if any(shapes):
            why = re.sub("`.*?`", "", str(edit.why))
            alike.setdefault((why, shapes), {}).setdefault(edit.places[0], edit)
    for first, *rest in (group.values() for group in alike.values()):
        if rest:
            places = (*first.places[:1], *(each.places[0] for each in rest))
            changes = (change for each in (first, *rest) for change in each.changes)
            yield first._replace(changes=(*changes,), places=places)


class _Editor:
    def __init__(
        self, statement: Statement, code: Code, values: Mapping[str, str], numbers: Numbers
    ) -> None:
        self.statement, self.code, self.values, self.numbers = statement, code, values, numbers
        file, value = statement.file, statement.value or slice(0, 0)
        self.is_c, self.text, self.blanked = file.is_c, file.text[value], file.code[value]
        self.tokens = list(_TOKEN.finditer(self.blanked))
        self.is_test = statement.decides and statement.kind != "switch" and bool(self.text)
        self.is_test &= self.is_c or statement.kind != "for"
        self.end = ";" * self.is_c
        self.local = [each for each in code.all if each.function is statement.function]

    # One word

    def operators(self) -> Iterator[Edit]:
        for token in self.tokens:
            for new, why in _OTHERS.get(token[0], ()):
                if not (self.is_c and new == "//") and not (self.is_c and token[0] == "int"):
                    yield self._swap(token, new, why)
            if self.is_c and token[0] == "/":
                yield self._swap(token, "* 1.0 /", "dividing whole numbers drops the fraction")
        if self.is_test:
            yield self._value(
                f"{self._word('not')}({self.text})", "its test is the wrong way round"
            )

    def near_numbers(self) -> Iterator[Edit]:
        for token in self.tokens:
            if token[0].isdigit() and len(token[0]) < 10:
                for step in (1, -1):
                    yield self._swap(token, f"({int(token[0]) + step})", _WRONG_NUMBER)
        if self._has_alike_halves():  # as in `randint(0, 6) + randint(0, 6)`
            for old in dict.fromkeys(re.findall(r"\b\d{1,9}\b", self.blanked)):
                for step in (1, -1):
                    new = re.sub(rf"\b{old}\b", f"({int(old) + step})", self.text)
                    yield self._value(new, _WRONG_NUMBER.format(old=old))

    def idioms(self) -> Iterator[Edit]:
        for pattern, new, why in _IDIOMS:
            if (text := re.sub(pattern, new, self.text, count=1)) != self.text:
                yield self._value(text, why)

    # The program's shape

    def exits(self) -> Iterator[Edit]:
        statement, loop = self.statement, self.statement.loop
        if statement.kind in ("plain", "return", "jump", "if"):
            what = "this `if`" if statement.decides else "this line"
            yield self._edit(f"{what} does not belong here", Change(statement, "whole", ""))
        if statement.kind in ("def", "elif", "jump", "return"):
            return
        exits = {f"{self._leaving()}{self.end}": "it must stop there, but it goes on"}
        if loop:
            exits = {
                f"break{self.end}": f"the loop of line {loop.line} must end here, but it goes on",
                f"continue{self.end}": "the rest of the loop runs after it, and must not",
                **exits,
            }
        if (
            statement is statement.block[-1]
            and statement.parent
            and statement.parent is not loop
            and statement.parent.decides
        ):
            for text, why in exits.items():
                yield self._edit(why, Change(statement, "after", text))
        ends = [block[-1] for block in _branches(statement) if block]
        later = statement.block[statement.block.index(statement) + 1 :]
        for text in exits if later and ends[1:] else ():
            why = f"it must not run when the `if` of line {statement.line} has acted, but it does"
            changes = tuple(Change(end, "after", text) for end in ends)
            yield Edit(changes, (later[0].place,), why)
        if statement is statement.block[-1] and statement.parent is statement.function:
            yield from self._returns()

    def _returns(self) -> Iterator[Edit]:
        statement, why = self.statement, "the function ends after it, with no `return`"
        for name in self._variables()[-3:] if statement.function else ():
            yield self._edit(why, Change(statement, "after", f"return {name}{self.end}"))

    def moves(self) -> Iterator[Edit]:
        statement, outer, loop = self.statement, self.statement.parent, self.statement.loop
        if statement.kind in ("def", "elif", "declaration", "other"):
            return
        at, is_first = statement.block.index(statement), statement is statement.block[0]
        if outer and outer.decides and statement is statement.block[-1]:
            while outer.kind == "elif" and outer.parent:
                outer = outer.parent
            yield self._move(
                "after", outer, f"it is inside {_block(outer)}, and must come after it"
            )
        if loop and statement.kind in ("plain", "return"):
            why = f"it runs on every turn of {_block(loop)}, and must run only once"
            yield self._move("before" if statement.writes else "after", loop, why)
        setters = [e for e in statement.block[at + 1 :] if {*e.writes} & {*statement.reads}]
        if setters and statement.kind == "plain":
            why = f"it runs too early, before line {setters[-1].line} has set what it uses"
            yield self._move("after", setters[-1], why)
        if is_first:
            return
        above = statement.block[at - 1]
        for block in above.blocks[:1] if above.is_loop else _branches(above):
            is_reached = block and block[-1].kind != "return"
            if is_reached and not (above.is_loop and statement.kind == "return"):
                why = f"it is outside {_block(above)}, and belongs inside it"
                yield self._move("after", block[-1], why)
        if above.kind not in ("def", "declaration", "other"):
            yield self._move("before", above, f"it runs after line {above.line}, which is too late")
        if statement.kind == "plain" and statement is not statement.block[-1] and loop is outer:
            yield self._move("after", statement.block[-1], "it runs too early")
        if statement.kind == "plain" and at > 1:
            yield self._move("before", statement.block[0], "it runs too late")

    def updates(self) -> Iterator[Edit]:
        """A variable that is set above a loop may have to be set on each turn."""
        statement = self.statement
        sets = re.search("=|>>|scanf", statement.code) and statement.writes and statement.value
        if not sets or statement.kind not in ("plain", "declaration"):
            return
        name, text = statement.writes[0], statement.text
        text = f"{name} = {self.text};" if statement.kind == "declaration" else text
        later = statement.block[statement.block.index(statement) + 1 :]
        if (loop := statement.loop) and name in loop.reads:
            why = f"its first test is made before line {statement.line} has set `{name}`"
            yield Edit((Change(loop, "before", text),), (loop.place,), why)
        for loop in (each for outer in later for each in outer.inside() if each.is_loop):
            if not (loop.blocks[0] and any(name in each.reads for each in loop.inside())):
                continue
            why = f"it sets `{name}` only once, so {_block(loop)} goes on with an old value"
            for end, part in ((-1, "after"), (0, "before")):
                change = Change(loop.blocks[0][end], part, text)  # type: ignore[arg-type]
                yield Edit((change,), (statement.place, loop.place), why)

    def resets(self) -> Iterator[Edit]:
        """What is set outside a function may have to be set on each call."""
        function = self.statement
        if function.kind != "def" or self.is_c or not function.blocks[0]:
            return
        used = {name for each in function.inside() for name in each.reads}
        for outer in self.code.top:
            if (made := re.fullmatch(_STARTS_EMPTY, outer.text)) and made[1] in used:
                why = f"it runs only once, so every call of {function.name}() shares `{made[1]}`"
                change = Change(function.blocks[0][0], "before", outer.text)
                yield Edit((change,), (outer.place,), why)

    def keywords(self) -> Iterator[Edit]:
        statement = self.statement
        if statement.kind == "while" and statement.blocks[0]:
            changed = {name for each in statement.inside() for name in each.writes}
            for name, sign in product(
                sorted({*statement.reads} & {*self._variables()} - changed), "+-"
            ):
                step = Change(statement.blocks[0][-1], "after", f"{name} {sign}= 1{self.end}")
                yield self._edit(f"nothing inside this loop changes `{name}`", step)
        if statement.kind == "if" and len(statement.blocks) == 1:
            why = "an `if` runs only once, and this must be repeated"
            yield self._edit(
                why, Change(statement, "whole", "while" + at_the_margin(statement)[2:])
            )
        if statement.kind == "for" and statement.blocks[0]:
            once = Change(statement.blocks[0][-1], "after", f"break{self.end}")
            why = "this loop repeats what must be done only once"
            yield self._edit(why, once)._replace(is_a_guess=True)
        if statement.kind == "plain" and statement.function and not statement.writes:
            why = "it throws its result away, where it must be returned"
            value = re.sub(r"^print(?=\()", "", self.text)
            yield self._edit(why, Change(statement, "whole", f"return {value}{self.end}"))
        if statement.kind == "elif" and not self.is_c:
            start = statement.span.start
            why = "it is skipped when an earlier test is true, and must not be"
            yield self._edit(why, Patch(statement.file.name, slice(start, start + 4), "if"))

    # Guesses

    def cases(self) -> Iterator[Edit]:
        if not self.is_test:
            return
        names = [name for name in self.statement.reads if name in self._variables()]
        either, both, listed = self._word("or"), self._word("and"), self.numbers.in_message
        for name in names[:2]:
            values = [self.values[name]] if name in self.values else self.numbers.in_output[-2:]
            for value in filter(re.compile(_LITERAL).fullmatch, values):
                why = f"its test gives the wrong answer when `{name}` is {value}"
                yield self._value(f"({self.text}) {either} {name} == {value}", why)
                yield self._value(f"({self.text}) {both} {name} != {value}", why)
            for word, sign in ((either, "=="), (both, "!=")) if listed[1:] else ():
                more = "".join(f" {word} {name} {sign} {each}" for each in listed)
                yield self._value(f"({self.text}){more}", f"its test leaves out values of `{name}`")
            for limit in self._in_function(r"(?<=[<>=] )\d\d\b|(?<=[<>=])\d\d\b")[:3]:
                why = f"its test gives the wrong answer when `{name}` is over {limit}"
                yield self._value(f"({self.text}) {either} {name} > {limit}", why)
                yield self._value(f"({self.text}) {both} {name} <= {limit}", why)
        if compared := re.fullmatch(r"([^<>=]++[<>]=?)[^<>=]++", self.text):
            for number in listed[-2:]:
                yield self._value(compared[1] + number, "it compares with the wrong thing")
        for token in self.tokens:
            if token[0] in ("and", "or", "&&", "||"):
                for half in (self.text[: token.start()], self.text[token.end() :]):
                    yield self._value(half, "one part of its test does not belong there")

    def omissions(self) -> Iterator[Edit]:
        """What one branch does, another may have to do too."""
        statement = self.statement
        if not (statement is statement.block[-1] and statement.parent and statement.parent.decides):
            return
        is_leaving = statement.kind in ("jump", "return")
        usual = r"\w+ ?(= ?(\d|[Tt]rue|[Ff]alse)|[-+]= ?\w+|\+\+|\.append\(\w+\));?|return .*"
        others = {e.code: e for e in self.local if e.block is not statement.block and not e.blocks}
        for other in [e for text, e in others.items() if re.fullmatch(usual, text)][:_MOST_OTHERS]:
            lack = f"changing `{other.writes[0]}`" if other.writes else "returning a value"
            change = Change(statement, "before" if is_leaving else "after", other.text)
            yield self._edit(f"this branch ends without {lack}", change)

    def variables(self) -> Iterator[Edit]:
        variables = self._variables()
        for token in self.tokens:
            if (old := token[0]) not in variables or self.blanked[token.start() - 1 :][:1] == ".":
                continue
            alike = [name for name in variables if self._kind(name) == self._kind(old)]
            for new in [name for name in alike if name != old][-_MOST_OTHERS:]:
                why = f"`{old}` is the wrong variable here"
                if not token.start() and old in self.statement.reads:  # as in `a = a + 1`
                    yield self._value(re.sub(rf"\b{old}\b", new, self.text), why)
                yield self._swap(token, new, why)
            if self._kind(old) in ("number", "int") and token.start():
                for sign in "-+":
                    yield self._swap(token, f"({old} {sign} 1)", "`{old}` is out by one here")
        if self.statement.kind == "def" and self.statement.blocks[0]:
            yield from self._parameters()

    def _parameters(self) -> Iterator[Edit]:
        function = self.statement
        for name in function.writes:
            users = [each.place for each in function.inside() if name in each.reads]
            for sign in "-+" if users and self._kind(name) in ("number", "int") else "":
                change = Change(function.blocks[0][0], "before", f"{name} {sign}= 1{self.end}")
                yield Edit((change,), (*users[:2],), f"`{name}` is out by one wherever it is used")

    def conversions(self) -> Iterator[Edit]:
        """A step that is left out, such as from a card to its value."""
        assigned = re.match(r"[^=(]++(?<![<>!=])=(?!=)\s*+", self.blanked)
        if not self.text or (self.statement.decides or self.statement.kind == "plain") > bool(
            assigned
        ):
            return
        start = assigned.end() if assigned and self.statement.kind == "plain" else 0
        target, value = self.text[:start], self.text[start:]
        for each in self.code.functions:
            if len(each.writes) == 1 and each is not self.statement.function:
                why = f"its value has not been through {each.name}()"
                yield self._value(f"{target}{each.name}({value})", why)
        for form in ("abs({})",) if self.is_c else _FORMS:
            yield self._value(target + form.format(value), "")

    def constants(self) -> Iterator[Edit]:
        numbers = [*self.numbers.in_message[-2:], "0", *self._in_function(r"(?<![\w.])\d{1,9}\b")]
        if self.blanked.endswith("= 0"):
            numbers[:0] = [name for name in self._variables() if self._kind(name) == "number"][-3:]
        texts = self._in_function(r'" *+"')
        for token in self.tokens:
            old = self.text[token.start() : token.end()]
            if old[0].isdigit():
                others, why = numbers, _WRONG_NUMBER
            elif token[0][0] == '"' and len(old) < 40 and "\n" not in old:
                others, why = [old.swapcase(), *texts], "{old} is the wrong text here"
            else:
                continue
            for new in [each for each in dict.fromkeys(others) if each != old][:_MOST_OTHERS]:
                yield self._swap(token, new, why)

    # Helpers

    def _edit(self, why: str, *changes: Change | Patch) -> Edit:
        return Edit(changes, (self.statement.place,), why)

    def _value(self, text: str, why: str) -> Edit:
        return self._edit(why, Change(self.statement, "value", text))

    def _swap(self, token: re.Match[str], new: str, why: str) -> Edit:
        before, old, after = (self.text[slice(*each)] for each in _around(token))
        edit = self._value(before + new + after, why.replace("{old}", old))
        return edit._replace(is_telling=why in _TELLING)

    def _move(self, part: str, beside: Statement, why: str) -> Edit:
        there = Change(beside, part, at_the_margin(self.statement))  # type: ignore[arg-type]
        return self._edit(why, Change(self.statement, "whole", ""), there)

    def _word(self, word: str) -> str:
        return {"and": "&&", "or": "||", "not": "!"}[word] if self.is_c else word

    def _leaving(self) -> str:
        function = self.statement.function
        if self.is_c:
            is_void = function and re.search(r"void\s*$", function.file.code[: function.span.start])
            return "return" if is_void else "return 0"
        return "return" if function else "raise SystemExit"

    def _has_alike_halves(self) -> bool:
        calls = re.findall(rf"{NAME}\([^()]*+\)", self.blanked)
        return len(calls) > len({*calls})

    def _variables(self) -> list[str]:
        """Those that it can see, in the order in which they are first set."""
        shared = (each for each in self.code.all if not each.function and not self.is_c)
        known = (each for each in self.local if each.line <= self.statement.line or not self.is_c)
        return [*dict.fromkeys(name for each in chain(shared, known) for name in each.writes)]

    def _kind(self, name: str) -> str:
        """Roughly its type: by its declaration in C, and in Python by its value."""
        if self.is_c:
            declared = re.search(
                rf"(\w+)[\s&]+(?:\w+[^;,(){{}}]*,\s*)*{name}\b", self.statement.file.code
            )
            return declared[1] if declared else ""
        value = self.values.get(name, "0")
        return "number" if re.match(r"-?\d", value) else value[0].replace("F", "T")

    def _in_function(self, pattern: str) -> list[str]:
        found = []
        for each in (each for each in self.local if each.value):
            code, text = each.file.code[each.head], each.file.text[each.head]
            found += [text[slice(*it.span())] for it in re.finditer(pattern, code)]
        return [*dict.fromkeys(found)]


_FORMS = (
    "int({})",
    "str({})",
    "abs({})",
    "round({}, 2)",
    "({}).lower()",
    "({}).strip()",
    "list({})",
)


def _around(token: re.Match[str]) -> list[tuple[int, int | None]]:
    return [(0, token.start()), token.span(), (token.end(), None)]


def _branches(statement: Statement) -> Iterator[list[Statement]]:
    """Of an `if`, with those of each `elif`."""
    for block in statement.blocks if statement.kind in ("if", "elif") else ():
        is_chained = block and block[0].kind == "elif"
        yield from _branches(block[0]) if is_chained else [block]


def _block(statement: Statement) -> str:
    return f"the {'loop' if statement.is_loop else '`if`'} of line {statement.line}"
