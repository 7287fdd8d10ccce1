"""Mistakes in how a program declares its functions, and in starting them."""

import re
from collections.abc import Collection, Sequence

from labs.checking.diagnosis.endings import MISSING_FUNCTION
from labs.checking.languages import CPP, C, Language
from labs.checking.mistakes import Failed, Finding, Mistake
from labs.checking.program import Call, Function, camel_case
from labs.checking.running.cpp import source
from labs.checking.running.cpp.source import Texts, finding_at
from labs.checking.running.cpp.values import Type

WRONG_PROTOTYPE = Mistake(
    "wrong-prototype",
    "A function has the wrong prototype",
    "The checker calls your function just as the handout gives it, so its parameters and its "
    "return type must match: {signature}",
)
PRINTS_NOT_RETURNS = Mistake(
    "prints-instead-of-returning",
    "A function prints its answer, and returns nothing",
    "This function prints, but it is `void`, so it gives nothing back. Printing only shows a value "
    "on the screen. `return` is what hands it to the rest of the program. "
    "The prototype must be: {signature}",
)
NO_MAIN = Mistake(
    "no-main",
    "The program has no main()",
    "A {language} program starts in a function called `main`, in small letters, and yours has "
    "none. Write `int main()`, and call your other functions from it.",
)
NEVER_CALLED = Mistake(
    "main-never-called",
    "The program is never started",
    "Your program defines {name}(), but never calls it. Nothing in a function runs until it is "
    "called. Call it from main(), with its brackets and with no type in front.",
)


def prototype(function: Function, language: Language = CPP) -> str:
    names = map(camel_case, function.parameters)
    parameters = zip(function.parameter_types, names, strict=True)
    listed = ", ".join(_declared(*each, language) for each in parameters)
    listed = listed or ("void" if language is C else "")
    returned = function.return_type.replace("&", "") if language is C else function.return_type
    return f"{_declared(returned, camel_case(function.name), language)}({listed})"


def require_prototype(function: Function, sources: Texts, results: Sequence[Call]) -> None:
    """For a function that could not be called (no `results`), or that gave nothing back."""
    language = source.language_in(sources)
    signature = prototype(function, language)
    defined = {each.name: each for each in source.definitions(sources)}
    own = next((defined[name] for name in reversed(function.spellings) if name in defined), None)
    if results:
        if own is None or function.return_type == "void" or "void" not in own.before_name.split():
            return
        mistake = PRINTS_NOT_RETURNS if results[0].output.strip() else WRONG_PROTOTYPE
        raise Failed(finding_at(mistake, sources, own.place, "", signature=signature))
    if own and not _is_nested(own.place, sources):
        raise Failed(finding_at(WRONG_PROTOTYPE, sources, own.place, "", signature=signature))
    lowered = {name.lower(): each for name, each in defined.items()}
    close = [
        name for name in lowered if name.replace("_", "") == function.name.replace("_", "").lower()
    ]
    if not close:
        advice = f"Write it above main(), spelt just as the handout has it. {function.job}".strip()
        raise Failed(MISSING_FUNCTION.finding(where=signature, signature=signature, advice=advice))
    similar = own or lowered[close[0]]
    advice = f"You have {similar.name}: the name must be spelt exactly."
    if own:
        around = "other function" if language is C else "class and namespace"
        advice = f"The checker cannot reach this one. Put it outside every {around}."
    blanks = {"signature": signature, "advice": advice}
    raise Failed(finding_at(MISSING_FUNCTION, sources, similar.place, "look here", **blanks))


def unreached(sources: Texts, asked_for: Collection[str]) -> Finding | None:
    """A missing main(), or else the last function of the student's own that nothing calls."""
    defined = list(source.definitions(sources))
    if not any(each.name == "main" for each in defined):
        near = next((each.place for each in defined if "main" in each.name.lower()), None)
        return finding_at(NO_MAIN, sources, near, "look here")
    code = "\n".join(map(source.code_of, sources.values()))
    uses = re.findall(r"(?:\b(\w++)[ \t&*]++)?\b(\w++)\s*+\(", code)
    called = {name for before, name in uses if before in ("", "return", "else", "do")}
    idle = [each for each in defined if each.name not in {"main", *called, *asked_for}]
    if not idle:
        return None
    return finding_at(NEVER_CALLED, sources, idle[-1].place, "never called", name=idle[-1].name)


def _declared(written: str, name: str, language: Language) -> str:
    """`int[]` and `marks` make `int marks[]`. C has pointers for references and strings."""
    if language is C:
        is_changeable = Type.named(written).form == "reference"
        if re.search(r"\bstring\b", written):
            written = "char*" if is_changeable else "const char*"
        elif "&" in written:
            written = re.sub(r" *&", "*" if is_changeable else "", written)
    kind, bracket, size = written.partition("[")
    return f"{kind.rstrip()} {name}{bracket}{size}"


def _is_nested(place: source.Place, sources: Texts) -> bool:
    above = "".join(source.code_of(sources[place.file]).split("\n")[: place.line - 1])
    return above.count("{") > above.count("}")
