"""The compiler's options, and the reason for each."""

from typing import NamedTuple

RUNTIME = ("-std=gnu++17", "-O1", "-fPIC", "-pipe", "-U_FORTIFY_SOURCE")

PROGRAM = (
    *("-O0", "-fPIC", "-pipe", "-pthread", "-Wall"),
    *("-gdwarf-4", "-g1"),  # line numbers, for layout.py
    "-finstrument-functions",  # these two are for runtime/watchdog.cpp
    "-fsanitize-coverage=trace-pc",
    # What the language leaves undefined should fail alike on every machine, and say where.
    "-fsanitize=return,bounds,integer-divide-by-zero",
    "-fstack-protector-strong",
    "-fsigned-char",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE",
)

# Each group is used if this compiler knows it.
OPTIONAL = (
    ("-ftrivial-auto-var-init=pattern",),  # an unset variable is never right by luck
    ("-finstrument-functions-exclude-file-list=/include/c++/",),
    ("-fsanitize-coverage=trace-pc,no-prune",),
    ("-fmax-errors=1", "-fno-diagnostics-show-caret", "-Wlogical-op", "-Wempty-body"),
    ("-ferror-limit=1", "-fno-caret-diagnostics", "-Wtautological-overlap-compare"),
)

ONLY_ERRORS = ("-include", "unset.h", "-fsyntax-only", "-w")

# gcc follows a variable through branches and loops only when it optimises.
DEEPER_WARNINGS = ("-Og", "-Wall", "-S", "-o", "/dev/null")


class Dialect(NamedTuple):
    standard: tuple[str, ...]
    lenient: tuple[tuple[str, ...], ...]  # groups, each used if this compiler knows it
    others: dict[str, str]  # another standard, and the words of an error that it may take away


# gcc 13 and clang 14 only warn of these, and so do the compilers of many a course.
_OLD_HABITS = (
    *("implicit-int", "implicit-function-declaration", "declaration-missing-parameter-type"),
    *("int-conversion", "incompatible-pointer-types", "incompatible-function-pointer-types"),
    "return-mismatch",
)

DIALECTS = {
    "cpp": Dialect(
        ("-x", "c++", "-std=gnu++17"),
        (("-Wno-register", "-Wno-c++11-narrowing"),),  # clang refuses what g++ lets pass
        {"-std=gnu++2a": r"[cC]\+\+2[0a]|'(contains|starts_with|ends_with|(std::)?ranges)'"},
    ),
    "c": Dialect(
        ("-x", "c", "-std=gnu17", "-fgnu89-inline"),  # or a plain `inline` would not link
        (
            *((f"-Wno-error={habit}",) for habit in _OLD_HABITS),
            ("-Wno-return-type",),  # it is often lawful, and missing_returns.py catches the rest
        ),
        {
            "-std=gnu2x": r"[cC]2[3xX]|'(bool|true|false|nullptr|constexpr|static_assert)'",
            # Standard C leaves the program such names as `getline`, `index` and `y1`.
            "-std=c17": r"conflicting types|different kind of symbol|follows non-static",
        },
    ),
}
