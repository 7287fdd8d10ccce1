"""The list that `autograder canvas pull` keeps beside the files, with what their names cannot say.

The files are named as in Canvas's own download, so no student's file can take the list's name.
"""

import json
from datetime import datetime
from typing import NamedTuple

from autograder.lms.labels import Labels
from labs.errors import InputError

LIST_NAME = "canvas-pull.json"
LIST_FORMAT = 1


class PulledFile(NamedTuple):
    name: str
    user: str
    id: int  # Canvas's. A link or a text entry has 0.
    time: str  # when it was first handed in
    is_late: bool
    fault: str = ""  # why it could not be fetched, in which case the file is empty


class PullList(NamedTuple):
    assignment: str  # its address
    is_finished: bool
    files: list[PulledFile]  # each student's in the order that they were last handed in

    def to_json(self) -> str:
        files = [each._asdict() for each in self.files]
        return json.dumps({"format": LIST_FORMAT} | self._asdict() | {"files": files}, indent=1)


def read_list(data: bytes) -> PullList:
    try:
        fields = json.loads(data)
        if fields.pop("format") > LIST_FORMAT:
            raise InputError(f"{LIST_NAME} is from a newer version of Vegas Labs. Upgrade.")
        files = [PulledFile(**each) for each in fields["files"]]
        for each in files:
            datetime.fromisoformat(each.time)
        return PullList(**fields | {"files": files})
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError(f"{LIST_NAME} is damaged. Pull the work into a new folder.") from None


def with_times(labels: Labels, data: bytes) -> Labels:
    """A file is known by its numbers, so the end of its name may have been changed."""
    pulled = read_list(data)
    if not pulled.is_finished:
        raise InputError("`autograder canvas pull` did not finish. Run it again to go on.")
    files = {(each.user, each.id): (place, each) for place, each in enumerate(pulled.files, 1)}
    timed = {}
    for name, label in labels.items():
        if found := files.get((label.sender.id, label.file_id)):
            place, file = found
            time = datetime.fromisoformat(file.time)
            timed[name] = label._replace(
                number=place, time=time, late=file.is_late, fault=file.fault
            )
    return labels | timed
