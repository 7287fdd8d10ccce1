"""nbgrader: its `submitted` folder, laid out as `STUDENT/ASSIGNMENT/timestamp.txt`.

The files there keep the times at which the student saved them. Only `timestamp.txt` says when
they were handed in.
"""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

FOLDER = "submitted"
TIMESTAMP = "timestamp.txt"
OWN_FILES = (TIMESTAMP, "submission_secret.txt")

_STAMP = re.compile(r"([0-9-]{10}[ T][0-9:.]{5,15}) ?([-+][0-9:]{2,5})?([A-Za-z][\w/]{0,40})?")


def read_timestamp(text: str) -> datetime | None:
    """`2030-03-08 17:00:00.000000 UTC`. With no zone, nbgrader means UTC."""
    found = _STAMP.fullmatch(text.strip())
    if not found:
        return None
    clock, offset, zone = found.groups()
    try:
        if offset or zone in (None, "UTC", "GMT", "Z"):
            time = datetime.fromisoformat(clock + (offset or "Z"))
        else:
            time = datetime.fromisoformat(clock).replace(tzinfo=ZoneInfo(zone))
    except (ValueError, LookupError, OSError):
        return None
    return time if 1970 < time.year < 3000 else None
