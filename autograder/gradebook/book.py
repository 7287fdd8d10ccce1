"""Every query on the gradebook."""

import json
import sqlite3
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from autograder.gradebook.records import (
    TOTAL,
    ClassRun,
    Mark,
    Record,
    RubricEntry,
    digest,
    record_from_json,
    run_from_json,
    to_json,
)
from autograder.roster.students import fold
from labs.checking.results import Report

_Value = TypeVar("_Value")
_MARK_COLUMNS = ", ".join(Mark._fields)
_RUBRIC_COLUMNS = ", ".join(RubricEntry._fields)


class Outcome(NamedTuple):
    share: float | None  # of the step's points; None after the grader's own fault
    stamp: str  # changes when the report does


class Gradebook:
    """Nothing is kept until `commit`, and then all of it is. Only files and listings go at once."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def commit(self) -> None:
        self._db.commit()

    @contextmanager
    def transaction(self, is_writing: bool = False) -> Iterator[None]:
        """All that is read in it is of one moment. A writer's keeps other writers waiting."""
        self._db.execute("BEGIN IMMEDIATE" if is_writing else "BEGIN")
        with self._db:
            yield

    def setting(self, name: str) -> Any:
        return _parsed(
            json.loads,
            self._first_value("SELECT value FROM settings WHERE name = ?", name) or "null",
        )

    def put_setting(self, name: str, value: object) -> None:
        self._db.execute("REPLACE INTO settings VALUES (?, ?)", (name, to_json(value)))

    def last_run(self) -> ClassRun | None:
        fields = self.setting("run")
        return run_from_json(fields) if fields else None

    def records(self, ids: Collection[str] | None = None) -> list[Record]:
        """Everyone, or just those who have one of `ids`."""
        where, values = "", list[str]()
        if ids is not None:
            where_id, values = _where_id_in(ids)
            where = f"WHERE place IN (SELECT place FROM ids {where_id})"
        rows = self._db.execute(f"SELECT record FROM students {where} ORDER BY place", values)
        return [_parsed(record_from_json, text) for (text,) in rows.fetchall()]

    def put_class(self, run: ClassRun, records: list[Record]) -> None:
        self.put_run(run)
        self._db.execute("DELETE FROM students")
        self._db.executemany("INSERT INTO students VALUES (?, ?)", enumerate(map(to_json, records)))
        ids = (
            (fold(each), place)
            for place, record in enumerate(records)
            for each in (record.student.id, *record.student.other_ids)
        )
        self._db.execute("DELETE FROM ids")
        self._db.executemany("INSERT OR IGNORE INTO ids VALUES (?, ?)", ids)

    def put_run(self, run: ClassRun) -> None:
        self.put_setting("run", run)
        self.put_setting("runs", (self.setting("runs") or 0) + 1)  # tells a desk to read it again

    def file(self, key: str) -> bytes:
        data = self._first_value("SELECT data FROM files WHERE digest = ?", key)
        if not isinstance(data, bytes) or digest(data) != key:
            raise sqlite3.DatabaseError("a student's file is not as it was stored")
        return data

    def files(self, keys: dict[str, str]) -> dict[str, bytes]:
        return {name: self.file(key) for name, key in keys.items()}

    def put_file(self, data: bytes) -> str:
        key = digest(data)
        self._store_at_once("INSERT OR IGNORE INTO files VALUES (?, ?)", key, data)
        return key

    def listing(self, key: str) -> str | None:
        html: str | None = self._first_value("SELECT html FROM listings WHERE digest = ?", key)
        return html

    def put_listing(self, key: str, html: str) -> None:
        self._store_at_once("REPLACE INTO listings VALUES (?, ?)", key, html)

    def outcomes(self) -> dict[str, Outcome]:
        rows = self._db.execute("SELECT key, share, stamp FROM results")
        return {key: Outcome(share, stamp) for key, share, stamp in rows}

    def outcome(self, key: str) -> Outcome:
        row = self._db.execute("SELECT share, stamp FROM results WHERE key = ?", (key,)).fetchone()
        if row is None:
            raise sqlite3.DatabaseError("a program's result is missing")
        return Outcome(*row)

    def has_score(self, key: str) -> bool:
        return self._first_value("SELECT share FROM results WHERE key = ?", key) is not None

    def report(self, key: str) -> Report:
        text = self._first_value("SELECT report FROM results WHERE key = ?", key)
        return _parsed(lambda text: Report.from_json(json.loads(text)), text)

    def put_report(self, key: str, report: Report) -> None:
        text = to_json(report.to_json())
        row = (key, share_earned(report), digest(text)[:16], text)
        self._db.execute("REPLACE INTO results VALUES (?, ?, ?, ?)", row)

    def marks(self, ids: Collection[str] | None = None) -> list[Mark]:
        """Every mark ever given, or just those given under one of `ids`. Oldest first."""
        where, values = ("", []) if ids is None else _where_id_in(ids)
        return self._marks(where, values)

    def mark(self, number: int) -> Mark | None:
        return next(iter(self._marks("WHERE number = ?", [number])), None)

    def marks_after(self, number: int, until: int = sys.maxsize) -> list[Mark]:
        return self._marks("WHERE number > ? AND number <= ?", [number, until])

    def match_marks(self) -> list[Mark]:
        return self._marks("WHERE item = ? AND kind = 'match'", [TOTAL])

    def add_marks(self, marks: Iterable[Mark]) -> None:
        places = ", ".join("?" * len(Mark._fields))
        rows = ((*mark[:-1], None, fold(mark.student_id)) for mark in marks)  # SQLite numbers them
        query = f"INSERT INTO marks ({_MARK_COLUMNS}, folded_id) VALUES ({places}, ?)"
        self._db.executemany(query, rows)

    def rubric(self) -> list[RubricEntry]:
        """Every version of every entry. Oldest first."""
        rows = self._db.execute(f"SELECT {_RUBRIC_COLUMNS} FROM rubric ORDER BY number")
        return [RubricEntry(*row)._replace(is_removed=bool(row[5])) for row in rows]

    def add_to_rubric(self, entry: RubricEntry) -> None:
        places = ", ".join("?" * len(RubricEntry._fields))
        query = f"INSERT INTO rubric ({_RUBRIC_COLUMNS}) VALUES ({places})"
        self._db.execute(query, (*entry[:-1], None))

    def last_mark_number(self) -> int:
        return self._first_value("SELECT max(number) FROM marks") or 0

    def marking_stamp(self) -> int:
        """Grows with every mark, and every change to the rubric."""
        return sum(
            self._first_value(f"SELECT max(number) FROM {it}") or 0 for it in ("marks", "rubric")
        )

    def anyone_is_marked_for(self, item: str, entries: Iterable[RubricEntry]) -> bool:
        """Whether someone in the class has a score or one of `entries`, under any of their ids."""
        query = """
            SELECT 1 FROM marks AS mark CROSS JOIN ids AS owner USING (folded_id)
            WHERE mark.item = ? AND mark.kind IN ('score', 'rubric') AND mark.points IS NOT NULL
            AND (mark.kind = 'score' OR mark.label IN (SELECT value FROM json_each(?)))
            AND NOT EXISTS (
                SELECT 1 FROM ids CROSS JOIN marks AS later INDEXED BY marks_by_student
                USING (folded_id)
                WHERE ids.place = owner.place AND later.number > mark.number
                AND later.item = mark.item AND later.kind = mark.kind AND later.label = mark.label
            ) LIMIT 1
        """
        return bool(self._first_value(query, item, to_json([entry.label for entry in entries])))

    def _marks(self, where: str, values: Iterable[object]) -> list[Mark]:
        query = f"SELECT {_MARK_COLUMNS} FROM marks {where} ORDER BY number"
        return [Mark(*row) for row in self._db.execute(query, tuple(values))]

    def _store_at_once(self, query: str, key: str, value: bytes | str) -> None:
        """Commits, unless a transaction is open. A value that is stored under its own digest is
        harmless if the run then fails, and an open write would keep a desk waiting."""
        is_alone = not self._db.in_transaction
        self._db.execute(query, (key, value))
        if is_alone:
            self._db.commit()

    def _first_value(self, query: str, *values: str) -> Any:
        row = self._db.execute(query, values).fetchone()
        return row[0] if row else None


def _parsed(parse: Callable[[str], _Value], text: str) -> _Value:
    """SQLite keeps no checksums, so damage inside a value shows only when it is read."""
    try:
        return parse(text)
    except (ValueError, TypeError, LookupError):
        raise sqlite3.DatabaseError("an entry cannot be read") from None


def _where_id_in(ids: Collection[str]) -> tuple[str, list[str]]:
    return f"WHERE folded_id IN ({', '.join('?' * len(ids))})", list(map(fold, ids))


def share_earned(report: Report) -> float | None:
    return None if report.score is None else report.score / report.max_score
