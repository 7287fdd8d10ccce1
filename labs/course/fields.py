"""Reading the fields of a course file. A key that is not understood is an error, never ignored."""

import re
from collections.abc import Collection
from datetime import date, datetime, time, tzinfo
from typing import Any

from labs.errors import InputError

SETTINGS = ("format", "title", "language", "seed", "time_zone", "due", "excused", "term")
MOST_POINTS = 100_000

Table = dict[str, Any]


def check_keys(table: Table, known: Collection[str] | None, prefix: str) -> None:
    """`known` is None where the keys are the instructor's own names, or students' ids."""
    for key in table:
        if known is not None and key in known:
            continue
        if prefix and key in SETTINGS:
            raise InputError(f"'{prefix}{key}' is misplaced. Move {key} above the first [table].")
        if known is not None:
            import difflib

            close = difflib.get_close_matches(key.lower(), known, n=1)
            hint = f"Did you mean '{close[0]}'?" if close else f"The keys are {', '.join(known)}."
            raise InputError(f"unknown key '{prefix}{key}'. {hint}")


def table_in(
    top: Table, name: str, known: Collection[str] | None = None, prefix: str = ""
) -> Table:
    table = top.get(name, {})
    if not isinstance(table, dict):
        key = prefix + name
        raise InputError(f"'{key}' must be a table: a line [{key}], with its keys below it.")
    check_keys(table, known, f"{prefix}{name}.")
    return table


def number(value: Any, key: str, most: float = MOST_POINTS) -> float:
    if isinstance(value, str) and re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
        value = float(value)
    if type(value) not in (int, float) or not 0 <= value <= most:
        raise InputError(f"'{key}' must be a number from 0 to {most:,}, not {value!r}.")
    return float(value)


def whole_number(value: Any, key: str, least: int, most: int) -> int:
    if isinstance(value, str) and re.fullmatch(r"[0-9]{1,9}", value):
        value = int(value)
    if type(value) not in (int, float) or not least <= value <= most or value % 1:
        raise InputError(f"'{key}' must be a whole number from {least} to {most:,}, not {value!r}.")
    return int(value)


def text(value: Any, key: str) -> str:
    if type(value) not in (str, int):
        raise InputError(f"'{key}' must be text in quotation marks, not {value!r}.")
    return str(value)


def zone_in(top: Table) -> tzinfo | None:
    if "time_zone" not in top:
        return None
    from zoneinfo import ZoneInfo

    name = top["time_zone"]
    try:
        return ZoneInfo(text(name, "time_zone").strip())
    except (KeyError, ValueError, OSError):
        raise InputError(f"'time_zone' {name!r} is not known. Try 'America/New_York'.") from None


def last_second_of(text: str) -> datetime:
    """A date alone means all of that day, and `23:59` all of that minute. Raises ValueError."""
    words = text.strip()
    clock = re.search(r"[0-9]:[0-9]{2}(:[0-9])?", words)
    if clock is None:
        return datetime.combine(date.fromisoformat(words), time(23, 59, 59))
    read = datetime.fromisoformat(words)
    return read if clock[1] else read.replace(second=59)


def moment(value: Any, key: str, zone: tzinfo | None, or_local: bool = False) -> datetime | None:
    """`or_local` lets this machine's zone stand in."""
    if value is None:
        return None
    read = value
    if isinstance(value, str):
        try:
            read = last_second_of(value)
        except ValueError:
            read = None
    if not isinstance(read, date) or not 1970 < read.year < 3000:
        raise InputError(f"'{key}' must be a time such as 2030-03-08 23:59:59, not {value!r}.")
    if not isinstance(read, datetime):
        read = datetime.combine(read, time(23, 59, 59))
    if read.tzinfo is None and zone is None:
        if or_local:
            return read.astimezone()
        raise InputError(
            f"'{key}' needs a time zone. Add time_zone = \"America/New_York\" or yours."
        )
    return read.replace(tzinfo=read.tzinfo or zone)
