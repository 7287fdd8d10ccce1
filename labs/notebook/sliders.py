"""Sliders for the walkthroughs."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from IPython.display import DisplayHandle, Pretty, display
from ipywidgets import interactive

Experiment = TypeVar("Experiment", bound=Callable[..., object])


def interact(**ranges: Any) -> Callable[[Experiment], Experiment]:
    """Like ipywidgets' own, but what the function returns is an ordinary output of the cell.

    ipywidgets shows it in an Output widget. nbconvert copies that widget's contents back to the
    kernel on the socket where it awaits the cell's reply, and a reply that comes just then never
    wakes it. An ordinary output also stays in slides and in a saved notebook.
    """

    def decorate(experiment: Experiment) -> Experiment:
        output: Any = DisplayHandle()  # type: ignore[no-untyped-call]
        latest: object = ""

        @wraps(experiment)
        def redraw(**values: object) -> None:
            nonlocal latest
            latest = experiment(**values)
            if isinstance(latest, str):  # without its quotes
                latest = Pretty(latest)  # type: ignore[no-untyped-call]
            output.update(latest)

        controls = interactive(redraw, **ranges)  # this calls it once, before there is an output
        display(controls)  # type: ignore[no-untyped-call]
        output.display(latest)
        return experiment

    return decorate
