"""The zip that `labs submit` writes: the files under their own names, and a manifest."""

import contextlib
import hashlib
import json
import os
import re
import secrets
import unicodedata
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from labs import __version__
from labs.course.course import Course
from labs.course.paths import is_safe_path
from labs.errors import InputError
from labs.text import decode, printable
from labs.zips import zip_bytes

MANIFEST_NAME = "manifest.json"
MANIFEST_FORMAT = 1
LONGEST_ID = 100
_KIND = "vegas-labs submission"
_SHA256 = re.compile(r"[0-9a-f]{64}")


class Manifest(NamedTuple):
    """All of it is the student's own word: never take lateness from `created`."""

    student_id: str
    created: datetime
    files: dict[str, str]  # name in the zip -> SHA-256, in hex
    course_title: str = ""
    course_stamp: str = ""  # of the course that it was checked under; version 1 knew only the stock
    roles: Mapping[str, str] = {}  # by name, as `labs.workspace.roles` states them

    def altered(self, files: Mapping[str, bytes]) -> list[str]:
        """The listed names that are missing from `files`, or whose contents have changed."""
        return [
            name
            for name, digest in self.files.items()
            if name not in files or sha256(files[name]) != digest
        ]


class Receipt(NamedTuple):
    path: Path
    sha256: str  # of the whole zip
    manifest: Manifest


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def clean_id(student_id: str) -> str:
    """The id as typed, less any spaces around it. `007` and `CAMPUS\\lee` stay as they are."""
    student_id = student_id.strip()
    if not student_id:
        raise InputError("The student id is empty.")
    if len(student_id) > LONGEST_ID:
        raise InputError(f"The student id is longer than {LONGEST_ID} characters.")
    if printable(student_id) != student_id or "\n" in student_id or "\t" in student_id:
        raise InputError(f"The student id {student_id!a} holds a character that cannot be printed.")
    return student_id


def write_submission(
    student_id: str,
    files: Mapping[str, bytes],
    folder: Path,
    course: Course,
    roles: Mapping[str, str] = {},
) -> Receipt:
    """Add a new zip to `folder`. Nothing there is replaced, and the folder is never listed."""
    for name in files:
        if not is_safe_path(name) or name == MANIFEST_NAME:
            raise InputError(f"A file named {name!r} cannot be handed in. Please rename it.")
    digests = {name: sha256(files[name]) for name in sorted(files)}
    manifest = Manifest(
        clean_id(student_id), datetime.now(UTC), digests, course.title, course.stamp(), roles
    )
    data = _zip(manifest, files)
    # The random part keeps classmates in a shared folder from guessing, or taking, the name.
    stamp = f"{manifest.created:%Y%m%d-%H%M%S}-{secrets.token_hex(4)}"
    name = f"{id_in_file_name(manifest.student_id)}-{stamp}"
    path, unfinished = folder / f"{name}.zip", folder / f".{name}.part"
    folder.mkdir(parents=True, exist_ok=True)
    stream = unfinished.open("xb")
    try:
        with stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        with contextlib.suppress(OSError):  # some network drives have no permissions to set
            unfinished.chmod(0o644)  # the instructor must read it, whatever the student's umask
        unfinished.rename(path)
    finally:
        unfinished.unlink(missing_ok=True)
    return Receipt(path, sha256(data), manifest)


def is_manifest(data: bytes) -> bool:
    """Whether a `manifest.json` is meant as ours, even if it is damaged or too new."""
    return _KIND in decode(data)


def read_manifest(data: bytes) -> Manifest:
    """Read the bytes of `MANIFEST_NAME`. InputError if it is damaged, foreign or too new."""
    try:
        fields = json.loads(decode(data))
    except (ValueError, RecursionError):
        raise InputError(f"{MANIFEST_NAME} is damaged: it is not valid JSON.") from None
    if not isinstance(fields, dict) or fields.get("kind") != _KIND:
        raise InputError(f"{MANIFEST_NAME} was not written by `labs submit`.")
    version, student_id, files = (fields.get(key) for key in ("format", "student_id", "files"))
    if type(version) is not int or version < 1:
        raise _damaged("format")
    if version > MANIFEST_FORMAT:
        raise InputError(
            f"{MANIFEST_NAME} has format {version}, which is newer than this version of "
            f"Vegas Labs can read ({MANIFEST_FORMAT}). Update Vegas Labs."
        )
    if not isinstance(student_id, str):
        raise _damaged("student_id")
    if not isinstance(files, dict) or not all(
        is_safe_path(name) and isinstance(digest, str) and _SHA256.fullmatch(digest)
        for name, digest in files.items()
    ):
        raise _damaged("files")
    try:
        created = datetime.fromisoformat(fields["created"])
        created = created.replace(tzinfo=created.tzinfo or UTC).astimezone(UTC)
    except (KeyError, TypeError, ValueError, OverflowError):
        raise _damaged("created") from None
    title, stamp = (str(fields.get(key, ""))[:100] for key in ("course_title", "course_stamp"))
    return Manifest(clean_id(student_id), created, files, title, stamp, _roles(fields.get("roles")))


def _roles(stated: object) -> dict[str, str]:
    """What cannot be used is passed over, and that file's name then decides, as in a folder."""
    items = stated.items() if isinstance(stated, dict) else ()
    return {name: role for name, role in items if isinstance(role, str) and is_safe_path(name)}


def _damaged(key: str) -> InputError:
    return InputError(f"{MANIFEST_NAME} is damaged: its '{key}' is missing or cannot be used.")


def _zip(manifest: Manifest, files: Mapping[str, bytes]) -> bytes:
    fields = {
        "kind": _KIND,
        "format": MANIFEST_FORMAT,
        "labs_version": __version__,
        "student_id": manifest.student_id,
        "created": manifest.created.isoformat(),
        "course_title": manifest.course_title,
        "course_stamp": manifest.course_stamp,
        "files": manifest.files,
        "roles": manifest.roles,
    }
    contents = {MANIFEST_NAME: json.dumps(fields, indent=2).encode() + b"\n", **files}
    return zip_bytes(contents, manifest.created)


def id_in_file_name(student_id: str) -> str:
    """Enough of the id to recognise in a file name. The manifest holds the real one."""
    letters = unicodedata.normalize("NFKD", student_id).encode("ascii", "ignore").decode()
    return re.sub(r"[^A-Za-z0-9-]+", "_", letters).strip("_-")[:40] or "student"
