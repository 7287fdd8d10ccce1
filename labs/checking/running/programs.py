"""The runner for a program's language. Each is imported only when it is wanted."""

from collections.abc import Mapping, Sequence

from labs.checking.program import Function, Program
from labs.checking.sources import Sources


def program_for(
    sources: Sources, given: Mapping[str, bytes], functions: Sequence[Function] = ()
) -> Program:
    if sources.language.is_compiled:
        from labs.checking.running.cpp.program import CppProgram

        return CppProgram(sources, given, functions)
    from labs.checking.running.python.program import PythonProgram

    return PythonProgram(sources, given, functions)
