"""A lab folder's line to `autograder serve`.

The link is a password, so it is kept with the user's own settings. A folder holds only a name for
it, and can be zipped, shared or committed.
"""

import json
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit, urlunsplit
from urllib.request import Request, urlopen

from labs.course.trust import state_folder
from labs.errors import InputError

_TIMEOUT = 60  # seconds without a sign of life
_LARGEST_ANSWER = 64 * 2**20
_NOT_OURS = "That link does not lead to a class's server. Copy the whole of your own link."


class ClassServer:
    def __init__(self, link: str) -> None:
        try:
            parts = urlsplit(link.strip())
        except ValueError:
            raise InputError(_NOT_OURS) from None
        path = parts.path.removesuffix("index.html").rstrip("/") + "/"
        self._link = urlunsplit((parts.scheme, parts.netloc, path, "", ""))
        self.host, self.name = parts.netloc, sha256(self._link.encode()).hexdigest()[:16]

    @classmethod
    def named(cls, name: str) -> "ClassServer":
        try:
            return cls(_record(name).read_text(encoding="utf-8"))
        except (OSError, ValueError):
            raise InputError(
                "Nothing was handed in. This folder hands in to a server, but your link is not "
                "on this computer. Give it, and your work will not be changed:\n"
                "  labs init --course YOUR_LINK"
            ) from None

    def remember(self) -> None:
        record = _record(self.name)
        try:
            record.parent.mkdir(0o700, parents=True, exist_ok=True)
            record.touch(0o600)
            record.write_text(self._link, encoding="utf-8")
        except OSError as error:
            raise InputError(
                f"Your link cannot be kept in {record.parent}: {error.strerror}."
            ) from None

    def course_zip(self) -> bytes:
        return self._ask("course.zip")

    def saved_work(self) -> tuple[str, str, dict[str, str]]:
        """The lab's id, the student's, and their files."""
        answer = self._json("api/work", {"lab", "id", "files"})
        return answer["lab"], answer["id"], answer["files"]

    def hand_in(self, data: bytes) -> dict[str, Any]:
        return self._json("api/hand-in", {"receipt", "isNew", "notes", "course", "due"}, data)

    def _json(self, path: str, keys: set[str], data: bytes | None = None) -> dict[str, Any]:
        answer = _fields(self._ask(path, data))
        if not keys <= answer.keys():  # a network's sign-in page, perhaps
            raise InputError(_NOT_OURS)
        return answer

    def _ask(self, path: str, data: bytes | None = None) -> bytes:
        try:
            request = Request(self._link + path, data, {"Content-Type": "application/zip"})
            with urlopen(request, timeout=_TIMEOUT) as response:
                return bytes(response.read(_LARGEST_ANSWER))
        except HTTPError as error:
            usual = _NOT_OURS if error.code in (403, 404) else f"{self.host} answered {error.code}."
            raise InputError(str(_fields(error.read(10_000)).get("problem") or usual)) from None
        except (ValueError, HTTPException):  # their words would hold the link
            raise InputError(f"{self.host} gave no answer that could be read.") from None
        except OSError as error:
            why = getattr(error, "reason", error)
            raise InputError(f"{self.host} cannot be reached ({why}).") from None


def _record(name: str) -> Path:
    return state_folder() / "links" / Path(name).name


def _fields(data: bytes) -> dict[str, Any]:
    try:
        fields = json.loads(data)
    except ValueError:
        return {}
    return fields if isinstance(fields, dict) else {}
