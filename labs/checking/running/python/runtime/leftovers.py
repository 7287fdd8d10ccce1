"""Games share one interpreter, so what one leaves behind is cleared before the next."""

from __future__ import annotations

import atexit
import builtins
import gc
import os
import stat
import sys
from time import sleep  # the real one: bound before the clock is replaced

from labs.checking.running.sandbox.limits import OPEN_FILES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from types import ModuleType
    from typing import Any

    from labs.checking.running.python.runtime.given import GivenFiles

# Any other audit event may have made a file. Looking costs a sixth as much as a game.
_FILELESS = frozenset(("exec", "sys.settrace", "object.__getattr__"))
_OPENING = frozenset(("open", "sqlite3.connect", "os.scandir"))
_WRITING = frozenset(("sqlite3.connect", "os.remove", "os.rename", "os.rmdir", "os.truncate"))
_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_TRUNC


class Leftovers:
    def __init__(self, folder: str, given: GivenFiles) -> None:
        self.folder, self.given = folder, given
        self.builtins = dict(vars(builtins))
        self.path = list(sys.path)
        self.recursion_limit = sys.getrecursionlimit()
        self.our_files = _open_files()
        self.may_have_files = self.may_hold_files = False
        self.may_have_written = False  # if not, the given files need not be read through
        given.restore()
        self.may_wait = True
        self.at_exit: list[tuple[Callable[..., object], tuple[Any, ...], dict[str, Any]]] = []
        vars(atexit).update(register=self.register, unregister=self.unregister)
        sys.addaudithook(self.notice)

    def notice(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _FILELESS:
            self.may_have_files = True
            self.may_hold_files |= event in _OPENING
            if event in _WRITING or (event == "open" and arguments[2] & _WRITE_FLAGS):
                self.may_have_written = True

    def register(self, function: Callable[..., object], /, *args: Any, **options: Any) -> object:
        self.at_exit.append((function, args, options))
        return function

    def unregister(self, function: object) -> None:
        self.at_exit = [call for call in self.at_exit if call[0] != function]

    def finish(self) -> None:
        """Do what the interpreter would do as the program ends."""
        if threading := sys.modules.get("threading"):
            for thread in threading.enumerate():
                if thread is not threading.current_thread() and not thread.daemon:
                    thread.join()
        while self.at_exit:
            function, args, options = self.at_exit.pop()
            try:
                function(*args, **options)
            except (Exception, SystemExit):  # Python, too, only mentions it and goes on
                continue

    def clear(self) -> None:
        self.at_exit.clear()
        if vars(builtins) != self.builtins:
            vars(builtins).update(self.builtins)
            for name in vars(builtins).keys() - self.builtins.keys():
                del vars(builtins)[name]
        sys.path[:] = self.path
        sys.setrecursionlimit(self.recursion_limit)
        if logging := sys.modules.get("logging"):
            logging.root.handlers.clear()
            logging.root.manager.loggerDict.clear()
        if self.may_have_files:
            os.chdir(self.folder)
            self.empty_folder()
            self.restore_given()
        self.may_have_files = self.may_hold_files = self.may_have_written = False

    def restore_given(self) -> None:
        """`may_have_written` stays set for the run, since an open file may be written later."""
        if self.may_have_written:
            try:  # noqa: SIM105  (contextlib is slow to import)
                self.given.restore()
            except OSError:  # the program has put something in the way, until the run ends
                pass

    def empty_folder(self) -> None:
        """Windows keeps whatever the grader or a virus scanner is reading, so this may wait."""
        pause = 0.005
        while not _empty(self.folder, self.given) and self.may_wait:
            sleep(pause)
            pause *= 2
            self.may_wait = pause < 5  # what is held for good is not waited for in every game

    def close_files(self, modules: Iterable[ModuleType]) -> None:
        """A program that ends need not close its files: Python does, and then the system."""
        for module in modules:
            vars(module).clear()
        gc.collect()
        for descriptor in _open_files() - self.our_files:
            os.close(descriptor)


def _open_files() -> set[int]:
    """Not pipes or sockets, which the standard library may keep from run to run."""
    found = set()
    for descriptor in range(OPEN_FILES):
        try:
            mode = os.fstat(descriptor).st_mode
        except OSError:
            continue
        if not (stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)) and stat.S_IFMT(mode):
            found.add(descriptor)
    return found


def _empty(folder: str, given: GivenFiles) -> bool:
    """Of all but the given files. False if Windows kept something that may yet be let go."""
    is_done = True
    for entry in list(os.scandir(folder)):
        try:
            if entry.is_dir(follow_symlinks=False):
                is_done &= _empty(entry.path, given)
                if not given.has(entry):
                    os.rmdir(entry.path)  # noqa: PTH106
            elif not given.has(entry):
                if not entry.is_symlink() and not os.access(entry.path, os.W_OK):
                    os.chmod(entry.path, stat.S_IWRITE)  # noqa: PTH101
                os.unlink(entry.path)  # noqa: PTH108
        except OSError as error:
            is_done &= not hasattr(error, "winerror")
    return is_done
