"""Starting the child that runs a Python program, and two ways to wait less for it.

The sandbox is imported only when a process is wanted, because a browser has none.
"""

from __future__ import annotations

import atexit

TYPE_CHECKING = False  # `start_early` comes before anything has imported `typing`
if TYPE_CHECKING:
    from collections.abc import Callable

    from labs.checking.running.channel import Channel
    from labs.checking.running.sandbox.launch import Launch
    from labs.checking.running.sandbox.linux.forked_child import Template

_RUNTIME = "labs.checking.running.python.runtime.serve"
_early: list[Launch] = []
_templates: list[Template] = []
_stand_ins: list[Callable[[], Channel]] = []


def start_early() -> None:
    """Have the next child boot while this process is still importing the checks."""
    from labs.checking.running.sandbox.launch import Launch

    _early.append(Launch(_RUNTIME))
    atexit.register(_close_unused)


def expect_many() -> None:
    """Boot once, and fork each child from that. For a process with one thread and many programs."""
    from labs.checking.running.sandbox.launch import CAN_FORK

    if CAN_FORK:
        from labs.checking.running.sandbox.linux.forked_child import Template

        _templates[:] = [Template(_RUNTIME)]
        atexit.register(_templates[0].close)


def in_place_of_children(open_channel: Callable[[], Channel]) -> None:
    """From now on, run every program at the other end of one of these."""
    _stand_ins[:] = [open_channel]


def new_child() -> Channel:
    if _stand_ins:
        return _stand_ins[0]()
    from labs.checking.running.sandbox.child import Child

    if _early:
        return Child(_early.pop())
    if _templates:
        from labs.checking.running.sandbox.linux.forked_child import ForkedLaunch

        if not _templates[0].is_alive:
            expect_many()
        return Child(ForkedLaunch(_templates[0]))
    return Child.python(_RUNTIME)


def child_with_other_hashes() -> Channel:
    """One in which a set of strings has another order."""
    from labs.checking.running.sandbox.child import Child
    from labs.checking.running.sandbox.launch import Launch

    return Child(Launch(_RUNTIME, hash_seed=1))


def _close_unused() -> None:
    while _early:
        new_child().close()
