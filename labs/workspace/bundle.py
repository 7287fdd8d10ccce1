"""What would be handed in. It is read once, so that what is scored is what is sent."""

import contextlib
from typing import NamedTuple

from labs import steps
from labs.checking.sources import source_files
from labs.errors import InputError
from labs.workspace.folder import Folder, Work
from labs.workspace.staging import staged

LARGEST_PRELAB = 25 * 2**20


class Program(NamedTuple):
    work: Work
    files: dict[str, bytes]  # the step's own file, then its helpers


def gather_programs(folder: Folder) -> list[Program]:
    """A program for each step that has been started, in course order."""
    found = (folder.work(step, thorough=True) for step in steps.step_names())
    works = [work for work in found if work and work.started]
    with contextlib.ExitStack() as stack:
        root = folder.path
        if not all(work.in_place for work in works):
            root = stack.enter_context(staged(works, root, folder.warn))
        return [
            Program(
                work,
                {name: path.read_bytes() for name, path in source_files(root / work.name).items()},
            )
            for work in works
        ]


def gather_prelab(folder: Folder) -> dict[str, bytes]:
    paths = folder.prelab()
    if sum(path.stat().st_size for path in paths.values()) > LARGEST_PRELAB:
        raise InputError(
            f"Your pre-lab ({', '.join(path.name for path in paths.values())}) is over "
            f"{LARGEST_PRELAB // 2**20} MB, so nothing was handed in. Save it at a smaller size."
        )
    return {name: path.read_bytes() for name, path in paths.items()}
