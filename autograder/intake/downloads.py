"""Which learning system, if any, named the things in a folder.

It is decided once, for all of them. A student chooses the end of a name, and could make that look
like any system's label, but only the real system has labelled everyone's.
"""

from contextlib import suppress
from typing import NamedTuple

from autograder.intake.limits import MEGABYTE, Refused
from autograder.intake.names import ARCHIVE
from autograder.intake.tree import Node
from autograder.intake.uploads import name_of
from autograder.lms.labels import Labels
from autograder.lms.registry import all_lms, lms_named
from autograder.lms.system import Lms
from autograder.roster.reading import Roster
from autograder.roster.students import Directory
from labs.text import decode


class Download(NamedTuple):
    lms: Lms
    labels: Labels


_NO_DOWNLOAD = Download(lms_named("folder"), {})


class Downloads:
    """The roster settles what the names alone leave open."""

    def __init__(self, roster: Roster | None) -> None:
        self._system = roster.system if roster else "folder"
        self.students = Directory(roster.students if roster else [])

    def read(self, nodes: list[Node]) -> Download:
        """A download may hold a few folders or zips that the instructor has added to it."""
        lms, labels = self.best_reading(nodes)
        plain = [node for node in nodes if node.name not in labels and is_folder_or_archive(node)]
        lead = len({label.sender for label in labels.values()}) - len(plain)
        if labels and (lead > 0 or (lead == 0 and lms.name == self._system)):
            return Download(lms, labels)
        return _NO_DOWNLOAD

    def best_reading(self, nodes: list[Node]) -> Download:
        """The system whose labels fit most of the names, however few those are."""
        nodes = [node for node in nodes if not self.is_a_students(node)]
        lms, labels = max((_reading(lms, nodes) for lms in all_lms()), key=self._how_well_it_fits)
        if lms.name != self._system and not lms.is_likely(labels):
            return _NO_DOWNLOAD
        return Download(lms, lms.settle_labels(labels, _details(nodes, labels), self._name_of))

    def is_a_students(self, node: Node) -> bool:
        """Whether it is a folder or a zip that is named for someone on the roster."""
        return is_folder_or_archive(node) and bool(self.students.find(name_of(node)))

    def _how_well_it_fits(self, reading: Download) -> tuple[int, ...]:
        """On a tie, the label that comes first in the name is the one that no student wrote."""
        lms, labels = reading
        own_names = sum(len(label.file) for label in labels.values())
        is_rosters = lms.name == self._system
        return len(labels), is_rosters, lms.is_likely(labels), own_names, -lms.download_order

    def _name_of(self, any_id: str) -> str | None:
        student = self.students.only(any_id)
        return student.name if student else None


def is_folder_or_archive(node: Node) -> bool:
    return node.is_folder or bool(ARCHIVE.search(node.name))


def _reading(lms: Lms, nodes: list[Node]) -> Download:
    labels = {node.name: lms.read_label(node.name, node.is_folder) for node in nodes}
    if not lms.makes_folders and all(node.is_folder for node in nodes if labels[node.name]):
        labels = {}  # these are ids that fit by chance, such as `cs_101_07_ann` for Canvas
    return Download(lms, {name: label for name, label in labels.items() if label})


def _details(nodes: list[Node], labels: Labels) -> dict[str, str]:
    """The start of each page of details: a labelled file that no student named."""
    details = {}
    for node in (each for each in nodes if each.name in labels and not each.is_folder):
        if not labels[node.name].file and node.size < MEGABYTE:
            with suppress(Refused):
                details[node.name] = decode(node.read())[:1000]
    return details
