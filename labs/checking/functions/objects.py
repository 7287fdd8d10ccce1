"""Asking things of a student's classes, in the spelling that the student chose."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary, proxy

from labs.checking.diagnosis.endings import KILLED, WRONG_PARAMETERS
from labs.checking.diagnosis.evidence import CallEvidence
from labs.checking.functions.answers import (
    Answer,
    Arguments,
    Normalize,
    Rivals,
    gives_answer,
    judge,
)
from labs.checking.functions.calling import judge_of_calls
from labs.checking.mistakes import Failed, Finding, Line, Mistake
from labs.checking.plans import Plan, game_seeds
from labs.checking.program import Call, Function, Program
from labs.checking.trial import REAL_BUILTINS, Trial
from labs.checking.values.comparison import USUAL

MISSING_CLASS = Mistake(
    "missing-class",
    "A class is missing",
    "This step needs a class called {name}, and your program has none. Define it with `class`, "
    "at the left margin, spelt just as the handout has it, capital and all.",
    points_at="nothing",
)
MISSING_METHOD = Mistake(
    "missing-method",
    "A method is missing",
    "Your class {name} needs a method {signature}, and has none. Check the spelling, and that its "
    "`def` is indented inside the class, level with the other methods.",
    points_at="nothing",
)
MISSING_MEMBER = Mistake(
    "missing-member",
    "An object lacks a method or an attribute",
    "The checker asked a {name} for `{member}`, and it has nothing of that name. Check the "
    "spelling. A method is indented inside its class, and an attribute is set as `self.{member}`.",
    points_at="nothing",
)
MISSING_INIT = Mistake(
    "missing-init",
    "A class has no __init__",
    "Your class {name} needs the method {signature}, which sets up each new object. Its name has "
    "two underscores on each side, and Python notices no other spelling.",
    points_at="nothing",
)
MISSING_SELF = Mistake(
    "missing-self",
    "A method has no `self`",
    "Python hands every method its own object, before any other value, so the first parameter "
    "must be `self`, even if the call has empty brackets. The method is {signature}.",
    points_at="definition",
)
HIDDEN_METHOD = Mistake(
    "attribute-hides-method",
    "A variable has the same name as a method",
    "Your {name} has a method `{method}`, and also stores something as `self.{method}`. An object "
    "has only one thing of each name, so the method is lost. Give the variable another name.",
    points_at="definition",
)
NEVER_STORED = Mistake(
    "attribute-never-stored",
    "An object is asked for something that it never stored",
    "This line asks a {name} for `{attribute}`, but it has nothing of that name. Check the "
    "spelling. In __init__, a variable without `self.` before it is forgotten when __init__ ends.",
)


class Blueprint(NamedTuple):
    """A class that a step asks for."""

    name: str
    parameters: tuple[str, ...]
    example: str  # an expression that makes one


class Query(NamedTuple):
    code: str  # an expression, which may use the helpers
    shown: str  # the same, as a student would write it


# For each method: its spelling, whether it is a function, and the parameters that it takes.
_DESCRIBE = """
def describe(kind, spellings):
    name = next((name for name in spellings if hasattr(kind, name)), None)
    method = next((vars(k)[name] for k in kind.__mro__[:-1] if name in vars(k)), None)
    if type(method) is not type(describe) or method.__code__.co_flags & 4:
        return name, False, [], 0
    code = method.__code__
    return name, True, code.co_varnames[: code.co_argcount], len(method.__defaults__ or ())
"""
_LOOK_AT_OBJECT = """
def look(thing, spellings):
    for name in spellings:
        if name in dir(thing):
            computed = isinstance(getattr(type(thing), name, None), property)
            return name, not computed and callable(getattr(thing, name))
"""


class Objects:
    """One program's classes. A method may be in camel case, or a plain attribute or a property."""

    def __init__(self, program: Program, plan: Plan, trial: Trial | None = None) -> None:
        self.program, self.plan, self._trial = program, plan, trial and proxy(trial)
        self._spellings: dict[tuple[str, str], str] = {}

    def use(self, kind: Blueprint, method: Function) -> str:
        """What follows the dot, such as `value()`. One that takes arguments gets no brackets."""
        if (kind.name, method.name) not in self._spellings:
            self._spellings[kind.name, method.name] = self._find(kind, method)
        return self._spellings[kind.name, method.name]

    def ask(self, questions: Sequence[Query], helpers: str = "") -> list[Call]:
        """`helpers` defines functions whose names begin `checker_`, for the questions to use.

        The program starts afresh for each list of questions.
        """
        names = re.findall(r"^def (checker_\w+)", helpers, re.MULTILINE)
        # Snippets have no names in common but the built-in ones, which the next run clears.
        share = f"vars(__import__('builtins')).update({', '.join(f'{n}={n}' for n in names)})"
        snippets = [
            f"{REAL_BUILTINS}{helpers}\n{share}",
            *(question.code for question in questions),
        ]
        calls = self.program.evaluate(snippets, self.plan)
        at = min(max(len(calls.results) - 1, 0), len(questions) - 1)
        alone = f"{REAL_BUILTINS}{helpers}\n{questions[at].code}"
        self._note(CallEvidence(None, self.plan, [alone], [], questions[at].shown))
        if calls.ending is None and len(calls.results) == len(snippets):
            return calls.results[1:]
        asked = questions[at].shown
        if calls.ending is None:  # only a program that tampers with its child's replies
            raise Failed(KILLED.finding(why="it left questions unanswered"))
        finding = in_terms_of_objects(calls.ending.finding)
        context = (Line(asked, "the checker tried this"),) if asked else ()
        raise Failed(finding._replace(excerpt=(*context, *finding.excerpt)))

    def ask_one(self, code: str, shown: str = "", helpers: str = "") -> object:
        return self.call(code, shown, helpers).value

    def call(self, code: str, shown: str = "", helpers: str = "") -> Call:
        return self.ask([Query(REAL_BUILTINS + code, shown)], helpers)[0]

    def start_afresh(self) -> None:
        """Move the generator's start, or each list of questions would get the same draws."""
        self.plan = Plan.of(self.plan.luck).shifted()

    def expect(
        self,
        name: str,
        cases: Sequence[Arguments],
        question: Callable[..., Query],
        right: Answer,
        rivals: Rivals,
        helpers: str = "",
        normalize: Normalize = None,
    ) -> None:
        """As `expect` for a function, for the method called `name`. `question` asks one case."""
        calls = self.ask([question(*case) for case in cases], helpers)

        def text(*case: object) -> str:
            return question(*case).shown

        answers = [right(*case) for case in cases]
        if wrong := judge(Function(name), text, cases, calls, answers, rivals, None, normalize):
            kept = [each[:24] for each in (wrong.failing, wrong.passing)]
            failing, passing = ([f"{helpers}\n{question(*c).code}" for c in each] for each in kept)
            cases_kept = (case for each in kept for case in each)
            by_id = {
                id(e): right(*c) for e, c in zip([*failing, *passing], cases_kept, strict=True)
            }
            retrial = judge_of_calls(
                None, self.plan, partial(gives_answer, by_id, normalize, USUAL)
            )
            asked = text(*wrong.failing[0])
            self._note(CallEvidence(None, self.plan, failing, passing, asked, retrial))
            assert self._trial
            self._trial.deduct(wrong.finding, keeps=wrong.share)

    def _note(self, evidence: CallEvidence) -> None:
        if self._trial:
            self._trial.evidence = evidence

    def _find(self, kind: Blueprint, method: Function) -> str:
        if (kind.name, "__init__") not in self._spellings:
            self._require_class(kind)
            self._spellings[kind.name, "__init__"] = kind.example
        is_method = self._require_parameters(kind, method)
        code = f"{_LOOK_AT_OBJECT}\nlook({kind.example}, {method.spellings})"
        where = f"{kind.name}.{method.name}()"
        match self.ask_one(code, kind.example):
            case (str(name), True) if name in method.spellings:
                return name if method.parameters else f"{name}()"
            case (str(name), False) if is_method:
                raise Failed(HIDDEN_METHOD.finding(where=where, name=kind.name, method=name))
            case (str(name), False) if name in method.spellings and not method.parameters:
                return name
        signature = _signature(method)
        raise Failed(MISSING_METHOD.finding(where=where, name=kind.name, signature=signature))

    def _require_class(self, kind: Blueprint) -> None:
        missing = Failed(MISSING_CLASS.finding(where=f"class {kind.name}", name=kind.name))
        try:
            if self.ask_one(f"isinstance({kind.name}, type)") is not True:
                raise missing
        except Failed as failed:
            # If the program crashed before it came to the class, that is the news.
            source = "\n".join(self.program.own.texts.values())
            defined = failed.finding.where and re.search(rf"class\s+{kind.name}\b", source)
            if failed.finding.mistake == "unknown-name" and not defined:
                raise missing from None
            raise
        init = Function("__init__", kind.parameters)
        bare = f"{kind.name}.__init__ is object.__init__ and {kind.name}.__new__ is object.__new__"
        if self.ask_one(bare):
            where, signature = f"class {kind.name}", _signature(init)
            raise Failed(MISSING_INIT.finding(where=where, name=kind.name, signature=signature))
        self._require_parameters(kind, init)

    def _require_parameters(self, kind: Blueprint, method: Function) -> bool:
        """Returns whether the class has it as an ordinary method."""
        match self.ask_one(f"{_DESCRIBE}\ndescribe({kind.name}, {method.spellings})"):
            case (_, True, tuple(parameters), int(optional)):
                given = 1 + len(method.parameters)
                if len(parameters) - optional <= given <= len(parameters):
                    return True
                where, signature = f"{kind.name}.{method.name}()", _signature(method)
                if len(parameters) == given - 1 and "self" not in parameters:
                    raise Failed(MISSING_SELF.finding(where=where, signature=signature))
                raise Failed(WRONG_PARAMETERS.finding(where=where, signature=f"def {signature}:"))
        return False


_OBJECTS: WeakKeyDictionary[Trial, Objects] = WeakKeyDictionary()


def objects_of(trial: Trial) -> Objects:
    """The same for all of a trial's checks, so that each class is looked over only once."""
    if trial not in _OBJECTS:
        _OBJECTS[trial] = Objects(
            trial.program, Plan.of(next(game_seeds(trial.seed))).shifted(), trial
        )
    return _OBJECTS[trial]


def _signature(method: Function) -> str:
    return f"{method.name}({', '.join(('self', *method.parameters))})"


def in_terms_of_objects(finding: Finding) -> Finding:
    """A crash in a snippet. If it has no line, it is the snippet that found something missing."""
    python_says = finding.message.rpartition("\n")[2]
    lacks = re.search(r"'([A-Z]\w*)' object has no attribute '(\w+)'", python_says)
    if not finding.where and (unknown := re.search(r"name '([A-Z]\w*)' is not def", python_says)):
        return MISSING_CLASS.finding(where=f"class {unknown[1]}", name=unknown[1])
    if not finding.where and lacks:
        return MISSING_MEMBER.finding(where=f"class {lacks[1]}", name=lacks[1], member=lacks[2])
    if not lacks or finding.mistake != "no-such-attribute":
        return finding
    told = NEVER_STORED.finding(name=lacks[1], attribute=lacks[2])
    message = f"{told.message}\n\n{python_says}"
    return finding._replace(mistake=told.mistake, title=told.title, message=message, origin=None)
