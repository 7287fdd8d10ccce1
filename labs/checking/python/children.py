"""Starting the child that runs a Python program, perhaps before it is needed."""

import atexit

from labs.checking.sandbox.child import Child

_RUNTIME = "labs.checking.python.runtime.serve"
_early: list[Child] = []


def start_early() -> None:
    """Have the next child boot while this process is still importing the checks."""
    _early.append(Child.python(_RUNTIME))
    atexit.register(_early[-1].close)


def new_child() -> Child:
    return _early.pop() if _early else Child.python(_RUNTIME)
