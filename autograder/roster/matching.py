"""Whose work is whose. What is not certain is left unmatched, with the reason."""

import difflib
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from autograder.lms.labels import Sender, is_name_of, letters, sounds_like_a_group
from autograder.lms.registry import lms_named
from autograder.lms.system import Lms
from autograder.roster.reading import Roster
from autograder.roster.students import Directory, Student, fold
from labs.errors import InputError

UNMATCHED = " (unmatched)"  # added to the id on unmatched work, if a student has the same
_MOST_SUGGESTIONS = 50  # each one costs a search of the whole roster


class Match(NamedTuple):
    students: tuple[Student, ...] = ()  # who gets the mark: one student, or a whole group
    candidates: tuple[Student, ...] = ()  # others who may have had a hand in it
    note: str = ""
    group: str = ""
    may_be_anyones: bool = False  # then nobody who is without work can be given a zero


def shown_id(sender: Sender) -> str:
    """The id under which work is known until it is matched."""
    return lms_named(sender.system).id_format.format(sender.id)


def may_be_theirs(work_id: str) -> str:
    return f"The work under {work_id} may be theirs."


def match_senders(
    senders: Collection[Sender], roster: Roster, stated: Mapping[str, str]
) -> dict[Sender, Match]:
    """`stated` is the course file's own list of which id on the work is which student."""
    settled = _stated_matches(stated, Directory(roster.students, typed=True))
    finder = _Finder(roster, senders)
    matches = {each: settled.get(shown_id(each)) or finder.match(each) for each in senders}
    taken = {student for match in matches.values() for student in match.students}
    # If a system's ids are on the roster, then work under another id is from someone else.
    has_ids = {
        sender.system
        for sender, match in matches.items()
        if match.students and shown_id(sender) not in settled
    }
    has_ids = {it for it in (*has_ids, roster.system) if lms_named(it).sheet_has_its_ids} - {
        "folder"
    }

    left = [sender for sender, match in matches.items() if match == Match()]
    namesakes = {sender: finder.named(sender) for sender in left}
    claims = Counter(student for found in namesakes.values() for student in found)
    free = {fold(student.id): student for student in roster.students if student not in taken}
    for sender, found in namesakes.items():
        is_certain = len(found) == 1 and found[0] not in taken and claims[found[0]] == 1
        # A folder's name is an id unless it is written as a name: `samlee` may be another Sam.
        has_name = sender.system != "folder" or " " in sender.id
        if is_certain and has_name and sender.system not in has_ids:
            is_usual = not lms_named(sender.system).sheet_has_its_ids
            note = "" if is_usual else "Matched to the roster by name alone."
            matches[sender] = Match((found[0],), note=note)
        elif found:
            matches[sender] = _unclear(found)
        elif _could_be_anyone(sender, has_ids):
            note = "Not found on the roster. It may be a group's, or under another name or id."
            matches[sender] = Match(note=note, may_be_anyones=True)
        else:
            matches[sender] = _not_on_roster(sender, free if len(left) <= _MOST_SUGGESTIONS else {})
    return matches


class _Finder:
    """Looks one sender up: as a group, by id, or by name."""

    def __init__(self, roster: Roster, senders: Collection[Sender]) -> None:
        self._lms, self._ids = lms_named(roster.system), Directory(roster.students)
        self._names: dict[str, list[Student]] = {}
        self._groups: dict[str, list[Student]] = {}
        for student in roster.students:
            for spelling in _spellings(student.name):
                self._names.setdefault(spelling, []).append(student)
            if student.group:
                self._groups.setdefault(letters(student.group), []).append(student)
        self._ids_named: dict[str, set[str]] = {}
        for sender in senders:
            self._ids_named.setdefault(fold(_name(sender)), set()).add(fold(sender.id))
        # Anonymous marking gives everyone the same name, in the site's language.
        self._is_blind = len(self._ids_named) == 1 < len(senders)

    def match(self, sender: Sender) -> Match:
        """An empty match if there is no id or group to go by."""
        ids = sender.other_ids if sender.doubt else (shown_id(sender), *sender.other_ids)
        found = list(dict.fromkeys(student for each in ids for student in self._ids.find(each)))
        if sender.doubt:
            return Match(candidates=tuple(found), note=sender.doubt)
        lms, is_own = lms_named(sender.system), sender.system == "folder" and bool(found)
        if not is_own and (group := self._as_group(lms, sender, found)):
            return group
        if len(found) != 1:
            return _unclear(found) if found else Match()
        if lms.uses_member_id:
            return self._student_or_their_group(lms, sender, found[0])
        if lms.worksheet and not self._is_participant(sender, found[0], lms.worksheet.blind_name):
            note = f"{lms.title} calls it {sender.name}'s, so its number may be a group's."
            return Match(note=note, may_be_anyones=True)
        return Match((found[0],))

    def named(self, sender: Sender) -> list[Student]:
        return self._names.get(letters(_name(sender)), [])

    def _as_group(self, lms: Lms, sender: Sender, found: list[Student]) -> Match | None:
        name = _name(sender)
        members = self._groups.get(letters(name)) or self._groups.get(
            letters(name.partition(" - ")[0])  # Brightspace may add who handed it in
        )
        if not members:
            return None
        if lms.uses_member_id:  # the id settles it, whatever the names are
            theirs = {each.group for each in found if each in members}
            if found and not theirs:
                return None
            members = [each for each in members if each.group in theirs] or members
        else:  # `Team 1-1` and `Team 11` have the same letters
            written = fold(name).replace("_", " ")
            same = [each for each in members if fold(each.group).replace("_", " ") == written]
            members = same or members
        has_twin = lms.worksheet and len(self._ids_named[fold(name)]) > 1
        if has_twin or len({fold(each.group) for each in members}) > 1:
            return _unclear(members)
        return Match(tuple(members), group=members[0].group)

    def _student_or_their_group(self, lms: Lms, sender: Sender, student: Student) -> Match:
        if student.name and sender.name:
            if is_name_of(sender.name, student.name):
                return Match((student,))
            if others := self.named(sender):  # the roster's numbers are not the LMS's
                return _unclear([student, *others])
        elif not sounds_like_a_group(sender.name):
            return Match((student,))
        note = (
            f"{lms.title} calls this work {sender.name}. "
            "If that is a group, it names no other member."
        )
        return Match((student,), note=note, group=sender.name, may_be_anyones=True)

    def _is_participant(self, sender: Sender, student: Student, blind_name: str) -> bool:
        if self._lms.worksheet and self._groups:
            return False
        is_nameless = self._is_blind or sender.name in ("", blind_name) or not student.name
        return is_nameless or is_name_of(sender.name, student.name)


def _stated_matches(stated: Mapping[str, str], directory: Directory) -> dict[str, Match]:
    if unknown := [target for target in stated.values() if not directory.only(target)]:
        raise InputError(f"The course file's [matches] has {unknown[0]}, who is not on the roster.")
    return {
        found.removesuffix(UNMATCHED): Match(tuple(directory.find(target)))
        for found, target in stated.items()
    }


def _could_be_anyone(sender: Sender, has_ids: Collection[str]) -> bool:
    """Work under an unknown id is a stranger's only if the roster holds that kind of id."""
    if sender.system == "folder":
        return False
    lms = lms_named(sender.system)
    is_anonymous = lms.uses_member_id and not sender.name
    is_group = lms.names_groups and sounds_like_a_group(letters(sender.name))
    return sender.system not in has_ids or is_anonymous or is_group


def _unclear(students: Iterable[Student]) -> Match:
    candidates = tuple(dict.fromkeys(students))
    who = " or ".join(student.label for student in candidates[:5])
    return Match(candidates=candidates, note=f"It may be the work of {who}.")


def nearest_student(work_id: str, by_folded_id: Mapping[str, Student]) -> Student | None:
    """Whose id it may be, mistyped."""
    close = difflib.get_close_matches(fold(work_id), by_folded_id, n=1, cutoff=0.7)
    return by_folded_id[close[0]] if close else None


def _not_on_roster(sender: Sender, free: dict[str, Student]) -> Match:
    padded = [it for key, it in free.items() if key.lstrip("0") == fold(sender.id).lstrip("0")]
    nearest = padded[0] if padded else nearest_student(sender.id, free)
    hint = f" The nearest id with no work is {nearest.id}." if nearest else ""
    return Match(candidates=tuple(padded), note=f"Not on the roster.{hint}")


def _name(sender: Sender) -> str:
    return sender.id if sender.system == "folder" else sender.name


def _spellings(name: str) -> set[str]:
    """The whole name, starting at each of its words: `samlee` and `leesam`."""
    words = [letters(word) for word in re.split(r"[\s,]+", name)]
    return {"".join(words[at:] + words[:at]) for at in range(len(words))} - {""}
