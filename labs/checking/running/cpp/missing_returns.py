"""Making a C function stop the run when it ends with no `return`, as a C++ one does.

C allows that as long as nobody uses the value. So a function is stopped only where its value is
sure to be used: if every call of it plainly takes the value, or when the checker calls it for one.
"""

import re
from collections.abc import Sequence

from labs.checking.program import Function
from labs.checking.running.cpp import source
from labs.checking.running.cpp.source import Texts

# What may stand before a name that is declared, or whose value is taken.
_TAKES_VALUE = (
    r'(?:[=+\-*/%<>!\[]|"\s*+,|\b(?:if|while|switch)\s*+\('
    r"|\b(?:int|char|long|short|unsigned|float|double|bool)\b)\s*+"
)


def with_return_checks(sources: Texts, functions: Sequence[Function]) -> Texts:
    """Every line keeps its number."""
    asked = {name for each in functions if each.return_type != "void" for name in each.spellings}
    # The checker calls these for no value, so the calls in the text are not all that there are.
    procedures = {name for each in functions for name in each.spellings} - asked
    edited = dict(sources)
    for each in reversed([*source.definitions(sources)]):
        file, brace = each.place.file, each.body.stop - 1
        body = source.code_of(sources[file])[each.body]
        is_void = re.search(r"\bvoid\s*+$", each.before_name)
        # After anything else, what is added would mend a compile error. An #if may hide a brace.
        if is_void or "#" in body or not re.search(r"[;{}]\s*+\}$", body):
            continue
        is_taken = each.name not in procedures and _is_taken(each.name, sources)
        if each.name == "main":  # gcc would put its own on a line that may not have run
            last = "return 0"
        elif is_taken or each.name in asked:
            last = f"vegas_labs_missing_return(__FILE__, __LINE__, {int(is_taken)})"
        else:
            continue
        # The first semicolon spares a warning about the indentation.
        edited[file] = f"{edited[file][:brace]};{last};{edited[file][brace:]}"
    return edited


def _is_taken(name: str, sources: Texts) -> bool:
    code = "\n".join(map(source.code_of, sources.values()))
    taken = re.findall(rf"{_TAKES_VALUE}{name}\s*+\(", code)
    return len(taken) == len(re.findall(rf"\b{name}\b", code))
