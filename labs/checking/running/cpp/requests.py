"""Writing requests, as runtime/requests.cpp reads them."""

import posixpath
from collections.abc import Iterable
from itertools import chain

from labs.checking.plans import Invocation, Plan
from labs.errors import GraderError

_BATCH_BYTES, _BATCH_ITEMS = 2**20, 100_000  # a plan and a batch of calls must fit the runtime's


def plan_text(plan: Plan) -> str:
    args, files = plan.invocation or Invocation()
    chance = (plan.entropy, plan.shift, *(plan.streak or (0, 0, 0)), int(plan.drifts))
    counts = (
        len(plan.extra_answers),
        -1 if plan.answers is None else len(plan.answers),
        -1 if plan.invocation is None else len(args),
    )
    folder = bundle((_inside(path), text.encode()) for path, text in files)
    texts = [folder, *map(str.encode, chain(args, *plan.extra_answers, plan.answers or ()))]
    numbers = map(str, (plan.clock_ns, *chance, *counts))
    text = " ".join([*numbers, *(f"x{each.hex()}" for each in texts)])
    if len(text) > _BATCH_BYTES:
        raise GraderError("The answers, arguments and files of one run are too long to send.")
    return text


def bundle(files: Iterable[tuple[str, bytes]]) -> bytes:
    """As runtime/files.cpp reads it."""
    return b"".join(f"{path}\0{len(data)}\0".encode() + data for path, data in files)


def first_batch(items: Iterable[str]) -> list[str]:
    """As many as one request takes, and at least one."""
    batch: list[str] = []
    size = 0
    for item in items:
        size += len(item) + 1
        if batch and (size > _BATCH_BYTES or len(batch) == _BATCH_ITEMS):
            break
        batch.append(item)
    return batch


def _inside(path: str) -> str:
    plain = posixpath.normpath(path)
    if plain.partition("/")[0] in ("", ".", "..") or "\0" in plain:
        raise GraderError(f"A run's file must be inside its folder, and {path!r} is not.")
    return plain
