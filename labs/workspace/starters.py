"""Telling a student's work from what was handed out."""

import re

from labs.workspace.names import is_step_file

_PLACEHOLDER = re.compile(r"(#(?!include).*|//.*|pass|raise NotImplementedError(\(\))?)?")


def is_starter(name: str, text: str) -> bool:
    """Whether the file `name` holds nothing of the student's yet."""
    if all(_PLACEHOLDER.fullmatch(line.strip()) for line in text.split("\n")):
        return True
    return is_step_file(name) and text.split() == _starter(name).split()


def _starter(name: str) -> str:
    from labs import steps

    stem = name.partition(".")[0]
    if stem not in steps.step_names():
        return ""
    step = steps.load_step(stem)
    return next((step.starter(each) for each in step.languages if name == stem + each.suffix), "")
