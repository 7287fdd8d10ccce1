"""Writing requests, as runtime/requests.cpp reads them."""

import posixpath
from collections.abc import Iterable
from itertools import chain

from labs.checking.plans import Invocation, Plan
from labs.errors import GraderError

_BATCH_BYTES, _BATCH_ITEMS = 2**20, 100_000  # a plan and a batch of calls must fit the runtime's


def plan_text(plan: Plan) -> str:
    count = -1 if plan.answers is None else len(plan.answers)
    chance = (plan.entropy, plan.shift, *(plan.streak or (0, 0, 0)), int(plan.drifts))
    numbers = (plan.clock_ns, *chance, len(plan.extra_answers), count)
    invocation = "-1 x" if plan.invocation is None else _invocation_text(plan.invocation)
    texts = chain(*plan.extra_answers, plan.answers or ())
    text = " ".join([*map(str, numbers), invocation, *map(_in_hex, texts)])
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


def _invocation_text(invocation: Invocation) -> str:
    files = bundle((_inside(path), text.encode()) for path, text in invocation.files)
    return " ".join([f"{len(invocation.args)} x{files.hex()}", *map(_in_hex, invocation.args)])


def _in_hex(text: str) -> str:
    return f"x{text.encode().hex()}"


def _inside(path: str) -> str:
    plain = posixpath.normpath(path)
    if plain.partition("/")[0] in ("", ".", "..") or "\0" in plain:
        raise GraderError(f"A run's file must be inside its folder, and {path!r} is not.")
    return plain
