"""What this computer offers."""

import os
import sys


def cores() -> int:
    """Those that this process may use, which a container or a scheduler can make fewer."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def allow_open_files(count: int) -> None:
    """As far as the system lets this process. Most start with 1,024, and a Mac with 256."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        count = count if most == resource.RLIM_INFINITY else min(count, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, count), most))


def give_way() -> None:
    """Let whatever a person is waiting for go before this process and its children."""
    if sys.platform != "win32":
        os.nice(10)
