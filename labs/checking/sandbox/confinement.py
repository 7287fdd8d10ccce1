"""A process confining itself, as far as its system allows. There is no way back."""

import os
import sys

from labs.checking.sandbox import limits

if sys.platform != "win32":
    import resource
if sys.platform == "linux":
    from labs.checking.sandbox import kernel, landlock, readable, seccomp


def is_wanted() -> bool:
    """Whether Landlock and seccomp are to be used, where the kernel has them."""
    return os.environ.get(limits.UNCONFINED, "") in ("", "0")


def confine_python(scratch: str, parent: int) -> None:
    address_space = limits.MEMORY
    if sys.platform == "linux":
        kernel.die_with(parent)
        address_space += kernel.address_space()
        if is_wanted():
            kernel.drop_privileges()
            landlock.restrict(scratch, readable.for_python(), listable=sys.path)
    set_limits(address_space, limits.FILE_SIZE)
    if sys.platform == "linux" and is_wanted():
        seccomp.install(seccomp.program_rules(os.getpid()))


def set_limits(address_space: int, file_size: int, cpu_seconds: int = limits.CPU_SECONDS) -> None:
    if sys.platform == "win32":
        return  # the parent has put us in a job object
    wanted = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_CPU: cpu_seconds,
        resource.RLIMIT_FSIZE: file_size,
        resource.RLIMIT_NOFILE: limits.OPEN_FILES,
    }
    if sys.platform == "linux":  # macOS reserves gigabytes at the start, and refuses a lower limit
        wanted[resource.RLIMIT_AS] = address_space
    for name, value in wanted.items():
        hard = resource.getrlimit(name)[1]
        most = value if hard == resource.RLIM_INFINITY else min(value, hard)
        resource.setrlimit(name, (most, most))
