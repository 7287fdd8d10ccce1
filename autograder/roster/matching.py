"""Whose work is whose. What is not certain is left unmatched, with the reason."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from autograder.intake.lms import Sender
from autograder.roster.reading import Roster
from autograder.roster.students import Directory, Student, fold, participant
from labs.errors import InputError

_MOST_SUGGESTIONS = 50  # each one costs a search of the whole roster


class Match(NamedTuple):
    student: Student | None = None
    candidates: tuple[Student, ...] = ()  # those who fit, when it is not just one
    note: str = ""


def shown_id(sender: Sender) -> str:
    """The id under which work is known until it is matched."""
    return participant(sender.id) if sender.system == "moodle" else sender.id


def match_senders(
    senders: Collection[Sender], roster: Roster, stated: Mapping[str, str]
) -> dict[Sender, Match]:
    """`stated` is the course file's own list of which id on the work is which student."""
    directory = Directory(roster.students)
    settled = _settled(stated, Directory(roster.students, typed=True))
    matches = {each: settled.get(shown_id(each)) or _by_id(each, directory) for each in senders}
    taken = {match.student for match in matches.values()}
    # If a system's ids are on the roster, then work under another id is from someone else.
    has_ids = {roster.system} | {
        sender.system
        for sender, match in matches.items()
        if match.student and shown_id(sender) not in stated
    }
    has_ids.discard("folder")

    names: dict[str, list[Student]] = {}
    for student in roster.students:
        for spelling in _spellings(student.name):
            names.setdefault(spelling, []).append(student)
    left = [sender for sender, match in matches.items() if match == Match()]
    namesakes = {
        sender: names.get(_letters(sender.id if sender.system == "folder" else sender.name), [])
        for sender in left
    }
    claims = Counter(student for found in namesakes.values() for student in found)
    free = {fold(student.id): student for student in roster.students if student not in taken}
    for sender, found in namesakes.items():
        is_certain = len(found) == 1 and found[0] not in taken and claims[found[0]] == 1
        # A folder's name is an id unless it is written as a name: `samlee` may be another Sam.
        has_name = sender.system != "folder" or " " in sender.id
        if is_certain and has_name and sender.system not in has_ids:
            matches[sender] = Match(found[0], note="Matched to the roster by name alone.")
        elif found:
            matches[sender] = _unclear(found)
        else:
            matches[sender] = _stranger(sender, free if len(left) <= _MOST_SUGGESTIONS else {})
    return matches


def _settled(stated: Mapping[str, str], directory: Directory) -> dict[str, Match]:
    if unknown := [target for target in stated.values() if not directory.only(target)]:
        raise InputError(f"The course file's [matches] has {unknown[0]}, who is not on the roster.")
    return {found: Match(directory.only(target)) for found, target in stated.items()}


def _by_id(sender: Sender, directory: Directory) -> Match:
    ids = (shown_id(sender), *sender.other_ids)
    found = list(dict.fromkeys(student for each in ids for student in directory.find(each)))
    if len(found) == 1 and sender.system == "canvas" and not _share_a_name(sender, found[0]):
        return Match(found[0], note=f"Canvas calls this student {sender.name}.")
    if len(found) > 1:
        return _unclear(found)
    return Match(found[0]) if found else Match()


def _share_a_name(sender: Sender, student: Student) -> bool:
    words = [_letters(word) for word in re.findall(r"\w+", student.name)]
    return not (words and sender.name) or any(word in _letters(sender.name) for word in words)


def _unclear(students: list[Student]) -> Match:
    who = " or ".join(student.label for student in students[:5])
    return Match(candidates=tuple(students), note=f"It may be the work of {who}.")


def _stranger(sender: Sender, free: dict[str, Student]) -> Match:
    key = fold(sender.id)
    close = [each for each in free if each.lstrip("0") == key.lstrip("0")]
    close = close or difflib.get_close_matches(key, free, n=1, cutoff=0.7)
    hint = f" The nearest id with no work is {free[close[0]].id}." if close else ""
    return Match(note=f"Not on the roster.{hint}")


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def _spellings(name: str) -> set[str]:
    """The whole name, starting at each of its words: `samlee` and `leesam`."""
    words = [_letters(word) for word in re.split(r"[\s,]+", name)]
    return {"".join(words[at:] + words[:at]) for at in range(len(words))} - {""}
