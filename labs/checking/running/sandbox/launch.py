"""Starting a child's process, in a scratch folder of its own.

A check waits longest for its child to boot. So this imports next to nothing, not even `pathlib`
or `typing`, and a command can use it before it loads anything else.
"""

import os
import sys

from labs.checking.running.sandbox import limits
from labs.errors import Disturbed, GraderError

if sys.platform == "win32":
    from labs.checking.running.sandbox.windows import ThreadedProcess as Process
else:
    from labs.checking.running.sandbox.posix import PosixProcess as Process

CAN_FORK = sys.platform == "linux"  # see linux/forked_child.py
_HOME = __file__.rsplit(os.sep, __name__.count(".") + 1)[0]  # the folder that holds `labs`
_INHERITED = (limits.UNCONFINED, "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT")


class Launch:
    """A process that will confine itself, then call `module.main(requests, replies)`.

    In the `role` of "compiler" it may start processes, and has more room. A "supervisor" may start
    processes too, and must take that right from each before it runs a student's code in it.
    `tools` are the files and folders that those two may read and run.
    """

    def __init__(
        self, module: str, role: str = "python", tools: list[str] | None = None, hash_seed: int = 0
    ) -> None:
        self.scratch, self._hash_seed = new_scratch_folder(), hash_seed
        try:
            self.process = self._start(module, [str(os.getpid()), role, *(tools or [])])
        except (OSError, GraderError) as error:
            os.rmdir(self.scratch)  # noqa: PTH106
            raise Disturbed(f"Python could not be started: {error}") from error

    def _start(self, module: str, arguments: list[str]) -> Process:
        command = [*python_command("boot", "boot"), module, self.scratch, *arguments]
        return Process(
            command, environment(self.scratch) | {"PYTHONHASHSEED": str(self._hash_seed)}
        )


def new_scratch_folder() -> str:
    if sys.platform != "win32":  # the usual case, without the import time of `tempfile`
        parent = os.path.realpath(os.environ.get("TMPDIR") or "/tmp")
        folder = f"{parent}/{limits.SCRATCH_PREFIX}{os.urandom(8).hex()}"
        try:
            os.mkdir(folder, 0o700)  # noqa: PTH102
        except OSError:
            pass
        else:
            return folder
    import tempfile

    try:
        return os.path.realpath(tempfile.mkdtemp(prefix=limits.SCRATCH_PREFIX))
    except OSError as error:
        raise GraderError(f"No scratch folder could be made: {error}") from error


def python_command(module: str, function: str) -> list[str]:
    """Runs a function of this package in a bare interpreter."""
    code = (
        "import gc, sys; gc.disable(); sys.path.append(sys.argv[1]); "  # imports make no garbage
        f"from {__package__}.{module} import {function}"
    )
    options = ["-S", "-s", "-P", "-X", "utf8", "-c", f"{code}; {function}()"]
    return [Process.interpreter(), *options, _HOME]


def environment(folder: str) -> dict[str, str]:
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **({"PATH": os.environ.get("PATH", "")} if sys.platform == "win32" else {}),  # for DLLs
        **dict.fromkeys(limits.HOME_VARIABLES, folder),
        **dict.fromkeys(("USER", "USERNAME", "LOGNAME"), limits.USER),
        "PYTHONHASHSEED": "0",
        "TZ": "UTC",
        "MALLOC_ARENA_MAX": "1",  # or glibc reserves a quarter of the memory limit for each thread
    }
