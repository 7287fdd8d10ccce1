"""The gradebook's tables. A new gradebook takes the same steps that bring an old one up to date."""

import sqlite3

from autograder.roster.students import fold

_FORMAT_1 = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE students (place INTEGER PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE files (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE listings (digest TEXT PRIMARY KEY, html TEXT NOT NULL);
CREATE TABLE results (key TEXT PRIMARY KEY, share REAL, stamp TEXT NOT NULL, report TEXT NOT NULL);
CREATE TABLE marks (
    number INTEGER PRIMARY KEY, student_id TEXT NOT NULL, item TEXT NOT NULL, points REAL,
    out_of REAL NOT NULL, comment TEXT NOT NULL, marker TEXT NOT NULL, time TEXT NOT NULL,
    work TEXT NOT NULL
);
"""
# More kinds of mark, the rubric, and the indexes that find one student's record and marks.
# A `folded_id` is an id in the form in which ids are compared.
_FORMAT_2 = """
ALTER TABLE marks ADD COLUMN kind TEXT NOT NULL DEFAULT 'score';
ALTER TABLE marks ADD COLUMN label TEXT NOT NULL DEFAULT '';
ALTER TABLE marks ADD COLUMN folded_id TEXT NOT NULL DEFAULT '';
UPDATE marks SET folded_id = fold(student_id);
CREATE INDEX marks_by_student ON marks (folded_id);
CREATE INDEX marks_by_item ON marks (item, kind);
CREATE TRIGGER marks_never_change BEFORE UPDATE ON marks
    BEGIN SELECT RAISE(ABORT, 'marks are a history: add a new one'); END;
CREATE TRIGGER marks_never_go BEFORE DELETE ON marks
    BEGIN SELECT RAISE(ABORT, 'marks are a history: add a new one'); END;

CREATE TABLE rubric (
    number INTEGER PRIMARY KEY, item TEXT NOT NULL, label TEXT NOT NULL, text TEXT NOT NULL,
    points REAL NOT NULL, mistake TEXT NOT NULL, is_removed INTEGER NOT NULL, marker TEXT NOT NULL,
    time TEXT NOT NULL
);

CREATE TABLE ids (folded_id TEXT NOT NULL, place INTEGER NOT NULL, PRIMARY KEY (folded_id, place));
CREATE INDEX ids_by_place ON ids (place);
INSERT INTO ids
    SELECT fold(json_extract(record, '$[0][0]')), place FROM students
    UNION SELECT fold(value), place FROM students, json_each(record, '$[0][2]');
"""
# Which doubts a mark settles. An older mark did not say, and settled any doubt on its item.
_FORMAT_3 = """
ALTER TABLE marks ADD COLUMN answers TEXT NOT NULL DEFAULT '*';
"""
_STEPS = (_FORMAT_1, _FORMAT_2, _FORMAT_3)
GRADEBOOK_FORMAT = len(_STEPS)


def upgrade(connection: sqlite3.Connection, version: int) -> None:
    """From `version`, which is 0 for an empty database. All of it happens, or none."""
    if steps := "".join(_STEPS[version:]):
        connection.create_function("fold", 1, fold)
        connection.executescript(f"BEGIN;{steps}PRAGMA user_version = {GRADEBOOK_FORMAT}; COMMIT;")
