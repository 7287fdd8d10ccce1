"""Games share one interpreter, so what one leaves behind is cleared before the next."""

from __future__ import annotations

import atexit
import builtins
import os
import sys

# Any other audit event may have made a file. Looking costs a sixth as much as a game.
_FILELESS = frozenset(("exec", "sys._getframe", "sys.setprofile", "object.__getattr__"))


class Leftovers:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.builtins = dict(vars(builtins))
        self.path = list(sys.path)
        self.recursion_limit = sys.getrecursionlimit()
        self.may_have_files = False
        sys.addaudithook(self.notice)

    def notice(self, event: str, arguments: object) -> None:
        if event not in _FILELESS:
            self.may_have_files = True

    def finish(self) -> None:
        """Do what the interpreter would do as the program ends."""
        if threading := sys.modules.get("threading"):
            for thread in threading.enumerate():
                if thread is not threading.current_thread() and not thread.daemon:
                    thread.join()
        atexit._run_exitfuncs()

    def clear(self) -> None:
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
            _empty(self.folder)
            self.may_have_files = False


def _empty(folder: str) -> None:
    for entry in list(os.scandir(folder)):
        try:
            if entry.is_dir(follow_symlinks=False):
                _empty(entry.path)
                os.rmdir(entry.path)  # noqa: PTH106
            else:
                os.unlink(entry.path)  # noqa: PTH108
        except OSError:  # Windows keeps a file that is still open
            pass
