"""What a learning system writes on the work in its bulk download: whose it is, and when it came."""

import re
import unicodedata
from datetime import datetime
from typing import NamedTuple

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# English words only: the Finnish "marraskuuta" is November.
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_CLOCK = (
    r",? (?:at )?(?P<hour>[0-9]{1,2})[:._]?(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2}))?"
    r" ?(?:(?P<half>[ap])\.? ?m\b|(?P<word>[^\W\d_]))?"
)
_TIMES = [
    re.compile(date + _CLOCK, re.IGNORECASE)
    for date in (
        rf"\b(?P<day>[0-9]{{1,2}}) (?P<month>{_MONTH}),? (?P<year>[0-9]{{4}})",
        rf"\b(?P<month>{_MONTH}) (?P<day>[0-9]{{1,2}}),? (?P<year>[0-9]{{4}})",
        r"\b(?P<year>[0-9]{4})-(?P<month>[0-9]{2})-(?P<day>[0-9]{2})",
    )
]
_GROUP_NAME = re.compile(r"[0-9]|^(team|group|pair)|(team|group|pair)$")


class Sender(NamedTuple):
    """Who the work says that it is from: a student or a group. The roster decides who that is."""

    system: str  # the name of an `Lms`, or "folder" for work that came from none
    id: str
    name: str = ""
    other_ids: tuple[str, ...] = ()  # other ways to read the same file name
    doubt: str = ""  # why the work must not be credited to anyone until the instructor says so


class Label(NamedTuple):
    """What a bulk download's name for a file or folder tells."""

    sender: Sender
    file: str  # the student's own name for it; empty for a folder or a page of details
    number: int = 0  # orders uploads that add to one another
    time: datetime | None = None  # by the system's clock. Only a pull's has a zone.
    late: bool = False
    prefix: str = ""  # the start of the name, as the system knows the work when it comes back
    file_id: int = 0  # Canvas's
    fault: str = ""  # why a pull left the file empty
    unread_time: str = ""  # as the system wrote it, if `time` could not be read from that


Labels = dict[str, Label]  # by the name of each file or folder


class ReturnAddress(NamedTuple):
    """How a learning system knows the work, for handing feedback back to it."""

    system: str = "folder"
    id: str = ""  # in the download. For a Moodle or Brightspace group it is the group's.
    name: str = ""
    prefix: str = ""  # the start of its name there, such as `4101-880 - Ann Ash`
    file_id: int = 0  # Canvas's, of the latest file. A link or a text entry has none.
    group: str = ""


def iso_time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def written_time(text: str) -> datetime | None:
    """The time in `Friday, 8 March 2030, 9:05 AM` or `Mar 8, 2030 905 AM`. English only."""
    text = " ".join(text.split())
    found = next(filter(None, (form.search(text) for form in _TIMES)), None)
    if not found:
        return None
    month, hour = found["month"].lower(), int(found["hour"])
    if found["word"] and 1 <= hour <= 12:  # it may say "afternoon" in another language
        return None
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"].lower() == "p")
    try:
        number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
        minute, second = int(found["minute"]), int(found["second"] or 0)
        return datetime(int(found["year"]), number, int(found["day"]), hour, minute, second)
    except ValueError:
        return None


def letters(name: str) -> str:
    """A name without the spaces, capitals, accents and punctuation that systems drop."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def sounds_like_a_group(name: str) -> bool:
    return bool(_GROUP_NAME.search(name))


def is_name_of(written: str, full_name: str) -> bool:
    """Whether `leesam` is Sam Lee: it holds every word of that name, or nothing but its words."""
    # Some systems drop every letter that is not ASCII, and some unzippers garble them.
    for tidy in (letters, lambda text: letters(text.encode("ascii", "ignore").decode())):
        rest = tidy(written)
        words = [word for each in re.split(r"[\s,-]+", full_name) if (word := tidy(each))]
        if not (rest and words):
            continue
        if all(word in rest for word in words):
            return True
        for word in sorted(words, key=len, reverse=True):
            rest = rest.replace(word, "", 1)
        if not rest:
            return True
    return False
