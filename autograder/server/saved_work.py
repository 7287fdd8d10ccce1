"""A student's work as it stands, and its earlier versions.

It is kept under the page's own keys, such as `step:step4` and `helper:dice.py`. A version's number
is the server's time in microseconds, so no number comes twice, even after a backup is restored.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from autograder.intake.limits import MEGABYTE
from autograder.server.store import Store
from labs.checking.sources import SOURCE_BYTES
from labs.course.paths import is_safe_path
from labs.errors import GraderError, InputError
from labs.text import common_start

MOST_KEYS = 200
MOST_HISTORY = 20 * MEGABYTE  # for one student. Past it, the oldest versions go.
_KEY = re.compile(r"(?:step|score|hints):[^\0]{1,100}|helper:(.{1,200})|attached:[^\0]{1,255}")
_HAS_HISTORY = ("step:", "helper:", "attached:")
_SECOND = 10**6
_ONE_SITTING = 60 * _SECOND  # of typing, which makes one version
_SMALL_LOSS = 100  # characters. A change that takes away more leaves a version behind.
_ROW_BYTES = 500
_NO_CLASH, _SEEN_CLASH, _NEW_CLASH = 0, 1, 2


class Version(NamedTuple):
    number: int
    key: str
    began: int
    machine: str
    is_current: bool
    clash: int  # set if another machine's version took its place without having seen it
    text: str | None  # None stands for a starter, or a file that was removed

    @property
    def seconds(self) -> float:
        return self.number / _SECOND


_VERSIONS = f"SELECT {', '.join(Version._fields)} FROM versions WHERE student = ?"


class SavedWork:
    def __init__(self, store: Store, student: str) -> None:
        self._store, self._student = store, student

    def summary(self) -> tuple[dict[str, int], list[str]]:
        """The number of each key's current version, and the keys with a clash not yet seen."""
        # As one row, since each row costs a turn at Python's lock.
        query = f"""SELECT
            (SELECT json_group_object(key, number) FROM versions
                WHERE student = ?1 AND is_current = 1),
            (SELECT json_group_array(DISTINCT key) FROM versions
                WHERE student = ?1 AND clash = {_NEW_CLASH})
        """
        ((numbers, clashes),) = self._store.rows(query, self._student)
        return json.loads(numbers), json.loads(clashes)

    def last_number(self) -> int:
        """Of a change to a file. It is 0 if they have saved none."""
        numbers, _ = self.summary()
        return max((numbers[key] for key in numbers if key.startswith(_HAS_HISTORY)), default=0)

    def texts(self) -> dict[str, str]:
        return {it.key: it.text for it in self._where("is_current = 1") if it.text is not None}

    def current(self, key: str) -> Version | None:
        return next(iter(self._where("is_current = 1 AND key = ?", key)), None)

    def version(self, number: int) -> Version | None:
        return next(iter(self._where("number = ?", number)), None)

    def history(self, key: str) -> list[Version]:
        """The oldest first."""
        return self._where("key = ? ORDER BY number", key)

    def note_clash_seen(self, key: str) -> None:
        query = f"UPDATE versions SET clash = {_SEEN_CLASH} WHERE student = ? AND key = ? AND clash"
        self._store.change(query, self._student, key)

    def save(
        self, key: str, text: str | None, machine: str, base: int, stands_alone: bool = False
    ) -> int:
        """Call it while `writing`. `base` is the number of the version that the machine began from.

        The text always becomes the current one, since it is what the student is looking at.
        """
        text = text and text.encode(errors="replace").decode()
        old = self.current(key)
        if old and old.text == text:
            return old.number
        is_kept = key.startswith(_HAS_HISTORY)
        if is_kept and old and old.machine != machine and old.number != base:
            # It was saved, but the answer was lost, as when a laptop is shut. It is no new edit.
            own = self._where("key = ? AND machine = ? AND number > ?", key, machine, base)
            if same := [each.number for each in own if each.text == text]:
                return max(same)
        self._require_fit(key, text, is_new=old is None or old.text is None)
        number, size = self._store.next_number(), len(text or "") + _ROW_BYTES
        if old:
            is_same_sitting = (old.machine, old.number) == (machine, base) and not stands_alone
            is_same_sitting &= number - old.began < _ONE_SITTING and _keeps_most(old.text, text)
            if is_same_sitting or not is_kept:
                query = "UPDATE versions SET number = ?, size = ?, text = ? WHERE number = ?"
                self._store.change(query, number, size, text, old.number)
                return number
            is_clash = old.number != base and old.machine != machine and old.text is not None
            self._retire(old, _NEW_CLASH if is_clash else _NO_CLASH)
        self._store.change(
            "INSERT INTO versions VALUES (?, ?, ?, ?, ?, 1, 0, ?, ?)",
            *(number, self._student, key, number, machine, size, text),
        )
        return number

    def keep_as_it_is(self) -> None:
        """No later typing is folded into these versions, so `take_in` will know them again."""
        ended = f"began = min(began, number - {_ONE_SITTING})"
        query = f"UPDATE versions SET {ended} WHERE student = ? AND is_current = 1"
        with suppress(GraderError):  # on a full disk it can still be read
            self._store.change(query, self._student)

    def take_in(self, texts: Mapping[str, str], machine: str) -> None:
        """From a lab folder. A file that it got from here, and has not changed, is no news."""
        for key, text in texts.items():
            if all(each.text != text for each in self.history(key)):
                with suppress(InputError):  # it is handed in all the same
                    self.save(key, text, machine, base=0)

    def _retire(self, old: Version, clash: int) -> None:
        store, student = self._store, self._student
        query = "UPDATE versions SET is_current = 0, clash = ? WHERE number = ?"
        store.change(query, clash, old.number)
        earlier = "FROM versions WHERE student = ? AND is_current = 0"
        while store.value(f"SELECT total(size) {earlier}", student) > MOST_HISTORY:
            oldest = f"SELECT number {earlier} ORDER BY clash > 0, number LIMIT 20"
            store.change(f"DELETE FROM versions WHERE number IN ({oldest})", student)

    def _require_fit(self, key: str, text: str | None, is_new: bool) -> None:
        found = _KEY.fullmatch(key)
        if not found or (found[1] and not is_safe_path(found[1])):
            raise InputError("A file cannot have that name.")
        if len(text or "") > SOURCE_BYTES:
            raise InputError(f"It is over {SOURCE_BYTES // 1024} KB.")
        if key.startswith("attached:") and text and not self._store.has_file(self._student, text):
            raise InputError("It has not reached the server. Remove it, and attach it again.")
        if is_new:
            query = (
                "SELECT count(text), count(*) FROM versions WHERE student = ? AND is_current = 1"
            )
            ((kept, named),) = self._store.rows(query, self._student)
            if kept >= MOST_KEYS or named >= 10 * MOST_KEYS:
                raise InputError("You have too many files. Delete one that you do not need.")

    def _where(self, condition: str, *values: object) -> list[Version]:
        rows = self._store.rows(f"{_VERSIONS} AND {condition}", self._student, *values)
        return [Version(*row) for row in rows]


def _keeps_most(old: str | None, new: str | None) -> bool:
    if old is None or new is None:
        return False
    head = len(common_start(old, new))
    tail = len(common_start(old[head:][::-1], new[head:][::-1]))
    return len(old) - head - tail <= min(_SMALL_LOSS, len(old) // 2)
