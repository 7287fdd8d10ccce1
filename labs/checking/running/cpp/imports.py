"""Whether a compiled program can be rewound between runs, judged by the functions that it imports.

Rewinding restores memory, but not files, threads or signal handlers. A program that could make any
of those, or that uses a function not listed here, gets a new process for each run instead.
"""

import re

from labs.checking.running.cpp.elf import UNREADABLE, Elf

_HARMLESS_C = re.compile(
    r"(__isoc\d+_|_IO_|__)?("
    r"v?[fs]?n?(printf|scanf)|f?(put|get)[cs]|(put|get)char|ungetc|getline|getdelim|fwrite|fflush"
    r"|f(eof|error)|clearerr|perror|std(in|out|err)|(mem|str|ato|is|to)[a-z]+|[mc]alloc|realloc|free"
    r"|l?l?abs|l?div|qsort|bsearch|(floor|ceil|l*round|trunc|f(abs|mod|m..)|pow|sqrt|log|exp)[fl]?"
    r"|(a?(sin|cos|tan)h?|atan2|hypot|cbrt|log(2|10))[fl]?"
    r"|s?rand(om)?|[sld]rand48|arc4random\w*|getpid|system|exit|abort|(u|nano)?sleep"
    r"|(diff|local|gm|c|asc|mk)?time(_r)?|clock|clock_gettime|gettimeofday"
    r")(_chk)?"
    r"|(__cxa|__gxx|__cyg|__ubsan|__sanitizer|__stack_chk|__ctype|_Unwind|_ITM|vegas_labs)_\w+"
    r"|__(gmon_start__|errno_location|assert_fail|dynamic_cast|libc_single_threaded|[a-z]+ti3)"
)
_LASTING_CPP = re.compile(
    r"f(ilebuf|stream|ilesystem)|_file|__fs|thread|future|6localeC\dE[PR]K[cN]"
)


def is_rewindable(binary: bytes) -> bool:
    try:
        names = Elf(binary).imports()
    except UNREADABLE:
        return False
    return all(
        not _LASTING_CPP.search(name) if name.startswith("_Z") else _HARMLESS_C.fullmatch(name)
        for name in names
    )
