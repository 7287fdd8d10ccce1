"""The names that Canvas, Moodle and Blackboard give to files in a bulk download."""

import os
import re
from collections.abc import Iterable
from datetime import datetime
from typing import Literal, NamedTuple

System = Literal["folder", "canvas", "moodle", "blackboard"]

_MOODLE = re.compile(r"(.*?)_([0-9]+)_assignsubmission_(?:file|onlinetext)(?:_(.*))?", re.DOTALL)
_BLACKBOARD = re.compile(
    r"(.+?_.+?)_attempt_([0-9]{4}(?:-[0-9]{2}){5})(?:_(.+)|\.txt)", flags=re.DOTALL
)
_CANVAS_ANONYMOUS = re.compile(r"(LATE_)?anon_([0-9A-Za-z]+)_([0-9]{1,20})_(.+)", re.DOTALL)
_CANVAS = re.compile(
    r"([^\sA-Z.]*?)(_LATE)?_([0-9]+)_(?:([0-9]{1,20})_(.+)|((?:text|link)\.html))", flags=re.DOTALL
)
_DATED_ZIP = re.compile(r".*_20[0-9]{2}_[01]?[0-9]_[0-9_-]+\.zip", re.IGNORECASE)
_DETAILS = re.compile(r"^\w[\w ]*: *(.*?) *\(([^()]+)\) *$", re.MULTILINE)


class Sender(NamedTuple):
    """Who the work says that it is from. The roster decides who that is."""

    system: System
    id: str
    name: str = ""
    other_ids: tuple[str, ...] = ()  # other ways to read the same file name


class Label(NamedTuple):
    """What a bulk download's name for a file tells."""

    sender: Sender
    file: str  # the student's own name for it; empty for a folder or a page of details
    number: int = 0  # Canvas counts uploads upward
    time: datetime | None = None  # Blackboard's clock, with no zone
    late: bool = False


def read_label(name: str, is_folder: bool) -> Label | None:
    """For Blackboard the id is `<assignment>_<username>`, until `blackboard_senders` splits it."""
    if found := _MOODLE.fullmatch(name):
        return Label(Sender("moodle", found[2], found[1]), found[3] or "")
    if is_folder:
        return None
    if found := _BLACKBOARD.fullmatch(name):
        try:
            time = datetime(*map(int, found[2].split("-")))  # type: ignore[arg-type]
        except ValueError:
            return None
        return Label(Sender("blackboard", found[1]), found[3] or "", time=time)
    if found := _CANVAS_ANONYMOUS.fullmatch(name):
        return Label(Sender("canvas", found[2]), found[4], int(found[3]), late=bool(found[1]))
    if (found := _CANVAS.fullmatch(name)) and not _DATED_ZIP.fullmatch(name):
        sender = Sender("canvas", found[3], found[1])
        return Label(sender, found[5] or found[6], int(found[4] or 0), late=bool(found[2]))
    return None


def blackboard_senders(prefixes: Iterable[str], details: dict[str, str]) -> dict[str, Sender]:
    """Split each `<assignment>_<username>`, although both halves may hold underscores.

    An attempt's page of details settles it. Otherwise the assignment is what all names share.
    """
    prefixes = list(prefixes)
    senders = {}
    for prefix, text in details.items():
        found = _DETAILS.search(text)
        if found and prefix.endswith(f"_{found[2]}"):
            senders[prefix] = Sender("blackboard", found[2], found[1])
    known = {prefix.removesuffix(sender.id) for prefix, sender in senders.items()}
    shared = os.path.commonprefix(prefixes)  # noqa: RUF071 (these are not paths)
    for prefix in prefixes:
        if prefix in senders:
            continue
        cuts = [at + 1 for at, letter in enumerate(prefix[:-1]) if letter == "_"]
        possible = [cut for cut in cuts if prefix[:cut] in known]
        possible = possible or [cut for cut in cuts if cut <= len(shared)] or cuts
        username, *others = (prefix[cut:] for cut in reversed(possible))
        senders[prefix] = Sender("blackboard", username, other_ids=tuple(others))
    return senders
