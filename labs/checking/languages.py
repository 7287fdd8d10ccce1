"""The languages that a step may be written in."""

from typing import NamedTuple

from labs.errors import InputError


class Language(NamedTuple):
    name: str
    suffix: str
    title: str
    comment: str  # what begins a line of comment
    suffixes: tuple[str, ...]  # of all its files, headers included

    @property
    def is_compiled(self) -> bool:
        return self.name != "python"

    def __reduce__(self) -> tuple[object, ...]:
        """Languages are compared with `is`, so one that is sent to a worker must stay itself."""
        return language_named, (self.name,)


PYTHON = Language("python", ".py", "Python", "#", (".py", ".pyw"))
CPP = Language("cpp", ".cpp", "C++", "//", (".cpp", ".cc", ".cxx", ".c++", ".h", ".hh", ".hpp"))
C = Language("c", ".c", "C", "//", (".c", ".h"))
LANGUAGES = {language.name: language for language in (PYTHON, CPP, C)}


def language_of(name: str) -> Language:
    """Go by the suffix, looking past the `.txt` that some editors add."""
    for language in LANGUAGES.values():
        if name.lower().removesuffix(".txt").endswith(language.suffixes):
            return language
    raise InputError(f"{name} is not a program: its name must end in .py, .cpp or .c.")


def language_named(word: str) -> Language | None:
    """By its name, its title or its suffix: `cpp`, `C++` or `py`."""
    for language in LANGUAGES.values():
        if word.lower() in (language.name, language.title.lower(), language.suffix[1:]):
            return language
    return None
