"""The compiler's options, and the reason for each."""

import sys
from pathlib import Path

_ON_MACOS = sys.platform == "darwin"

LIBRARY = "libcroupier.dylib" if _ON_MACOS else "libcroupier.so"
RUNTIME = ("-std=gnu++17", "-O2", "-fPIC", "-pipe", "-U_FORTIFY_SOURCE")

PROGRAM = (
    *("-std=gnu++17", "-O0", "-fPIC", "-pipe", "-pthread", "-Wall"),
    "-g1",  # line numbers for a crash
    "-finstrument-functions",  # these two are for runtime/watchdog.cpp
    "-fsanitize-coverage=trace-pc",
    # What C++ leaves undefined should fail alike on every machine, and say where.
    "-fsanitize=return,bounds,integer-divide-by-zero",
    "-fstack-protector-strong",
    "-fsigned-char",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE",
)
NEWER_STANDARD = "-std=gnu++2a"

# Each group is used if this compiler knows it.
OPTIONAL = (
    ("-ftrivial-auto-var-init=pattern",),  # an unset variable is never right by luck
    ("-finstrument-functions-exclude-file-list=/include/c++/",),
    ("-fsanitize-coverage=trace-pc,no-prune",),
    ("-fmax-errors=1", "-fno-diagnostics-show-caret", "-Wlogical-op", "-Wempty-body"),
    ("-ferror-limit=1", "-fno-caret-diagnostics", "-Wtautological-overlap-compare"),
    ("-Wno-register", "-Wno-c++11-narrowing"),  # clang refuses what g++ lets pass
)

# g++ follows a variable through branches and loops only when it optimises.
DEEPER_WARNINGS = ("-std=gnu++17", "-Og", "-Wall", "-S", "-o", "/dev/null")


def for_library(library: Path) -> list[str]:
    if _ON_MACOS:
        return ["-dynamiclib", "-install_name", str(library)]
    return ["-shared", "-pthread", "-ldl"]


def for_linking(linker_script: Path) -> list[str]:
    if _ON_MACOS:
        return ["-bundle"]
    # No part is sealed, so that a watched function's address can be swapped for its spy's.
    return ["-shared", "-pthread", "-Wl,-z,defs,-z,now,-z,norelro", "-T", str(linker_script)]
