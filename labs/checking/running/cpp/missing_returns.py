"""Making a C function stop the run when it ends with no `return`, as a C++ one does.

C allows that as long as nobody uses the value. So only the functions whose value is sure to be
used are stopped: those that the step asks a value of, and those whose every call plainly takes it.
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
_STOP = ";vegas_labs_missing_return(__FILE__, __LINE__);"  # the first ; spares a false warning


def with_return_checks(sources: Texts, functions: Sequence[Function]) -> Texts:
    """Every line keeps its number."""
    gives_value = {
        name: function.return_type != "void"
        for function in functions
        for name in function.spellings
    }
    edited = dict(sources)
    for each in reversed([*source.definitions(sources)]):
        file, brace = each.place.file, each.body.stop - 1
        body = source.code_of(sources[file])[each.body]
        is_void = re.search(r"\bvoid\s*+$", each.before_name)
        # After anything else, the added ; would mend a compile error. An #if may hide a brace.
        is_plain = re.search(r"[;{}]\s*+\}$", body) and "#" not in body
        if is_void or not is_plain:
            continue
        if each.name == "main":  # gcc would put its own `return 0` on a line that may not have run
            edited[file] = f"{edited[file][:brace]};return 0;{edited[file][brace:]}"
        elif gives_value[each.name] if each.name in gives_value else _is_taken(each.name, sources):
            edited[file] = edited[file][:brace] + _STOP + edited[file][brace:]
    return edited


def _is_taken(name: str, sources: Texts) -> bool:
    code = "\n".join(map(source.code_of, sources.values()))
    taken = re.findall(rf"{_TAKES_VALUE}{name}\s*+\(", code)
    return len(taken) == len(re.findall(rf"\b{name}\b", code))
