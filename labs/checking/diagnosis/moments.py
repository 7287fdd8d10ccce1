"""From an execution to a trace that a student can read, with long loops folded."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from labs.checking.diagnosis.code import code_in
from labs.checking.games.phrases import QUESTION
from labs.checking.games.transcript import Transcript, screen_lines, without_colour
from labs.checking.mistakes import SourceLine
from labs.checking.program import LineEvent
from labs.checking.traces import Moment

_MOST_MOMENTS, _OPENING_MOMENTS = 150, 40
_FIRST_TURNS, _LAST_TURNS = 2, 1  # of a loop that is folded
_LONGEST_PRINT, _LONGEST_VALUE, _MOST_EVENTS, _MOST_CHANGES = 600, 120, 60, 12


def printers(line_events: Sequence[LineEvent]) -> dict[int, list[int]]:
    """For each line of output, the line events that wrote on it, or else the one that ended it."""
    found: dict[int, list[int]] = {}
    line = 0
    for index, line_event in enumerate(line_events):
        *ended, rest = line_event.printed.split("\n")
        for text in ended:
            if text.strip() or line not in found:
                found.setdefault(line, []).append(index)
            line += 1
        if rest.strip():
            found.setdefault(line, []).append(index)
    return found


def as_moments(
    line_events: Sequence[LineEvent],
    sources: Mapping[str, str],
    game: Transcript | None = None,
    notes: Mapping[int, str] = {},
) -> tuple[Moment, ...]:
    """`notes` are by the index of a line event."""
    events: dict[int, list[dict[str, object]]] = {}
    written = printers(line_events)
    for line, phrase, value, *_ in game.events if game else ():
        if line in written and phrase is not QUESTION and hasattr(value, "_asdict"):
            events.setdefault(written[line][-1], []).append(_plain(value))
    lines = {(file, line): "" for file, line, *_ in line_events}
    lines = {place: SourceLine.of(sources, *place).text for place in lines}
    moments, code = [], code_in(sources)
    for index, (line_event, (printed, typed)) in enumerate(
        zip(line_events, _as_seen(line_events, game), strict=True)
    ):
        came_from = line_events[index - 1].depth if index else -1
        has_news = printed or line_event.changed or line_event.returned or index in notes
        kind = statement.kind if (statement := code.at.get(line_event[:2])) else "other"
        is_idle = kind == "other" or (kind == "def" and line_event.depth <= came_from)
        if has_news or not (is_idle or line_event.depth < came_from):
            changed = tuple((name[:40], text[:_LONGEST_VALUE]) for name, text in line_event.changed)
            moments.append(
                Moment(
                    *line_event[:2],
                    lines[line_event[:2]],
                    line_event.depth,
                    changed[:_MOST_CHANGES],
                    line_event.returned[:_LONGEST_VALUE],
                    _shortened(printed),
                    tuple(events.get(index, ())[:_MOST_EVENTS]),
                    notes.get(index, ""),
                    typed=typed[:_MOST_CHANGES],
                )
            )
    moments = list(_with_loops_folded(moments))
    if len(moments) > _MOST_MOMENTS:
        middle = slice(_OPENING_MOMENTS, _OPENING_MOMENTS + 1 - _MOST_MOMENTS)
        moments[middle] = [_fold(moments[middle], "")]
    return tuple(moments)


def _plain(event: object) -> dict[str, object]:
    fields: dict[str, object] = getattr(event, "_asdict", dict)()
    return {"event": type(event).__name__, **json.loads(json.dumps(fields, default=str))}


def _as_seen(
    line_events: Sequence[LineEvent], game: Transcript | None
) -> Iterator[tuple[str, tuple[str, ...]]]:
    """What each line event printed, with the answers that were typed; and those by themselves."""
    typed, line = {}, -1
    for piece in game.run.pieces[:-1] if game else ():
        assert game
        line += piece.count("\n") + 1
        prompt = screen_lines(piece)[-1]
        typed[line] = "".join(game.lines[line : line + 1])[len(prompt) :]
    line = 0
    for line_event in line_events:
        *ended, rest = without_colour(line_event.printed).split("\n")
        seen = "".join(f"{text}{typed.get(n, '')}\n" for n, text in enumerate(ended, line)) + rest
        yield seen, tuple(typed[n] for n in range(line, line + len(ended)) if n in typed)
        line += len(ended)


def _with_loops_folded(moments: Sequence[Moment]) -> Iterator[Moment]:
    """The first line to come round again, within one call, begins each turn of a loop."""
    start = 0
    while start < len(moments):
        turns = [moments[a:b] for a, b in pairwise(_returns_to(moments, start))]
        hidden = [moment for turn in turns[_FIRST_TURNS:-_LAST_TURNS] for moment in turn]
        count = len(turns) - _FIRST_TURNS - _LAST_TURNS
        is_long = count > 1 and not any(moment.note for moment in hidden)
        for number, turn in enumerate(turns):
            if is_long and number == _FIRST_TURNS:
                yield _fold(hidden, f"{count} more turns of the loop: ")
            elif not is_long or not _FIRST_TURNS < number < _FIRST_TURNS + count:
                yield turn[0]
                yield from _with_loops_folded(turn[1:])
        start += sum(map(len, turns))
        yield moments[start]
        start += 1


def _returns_to(moments: Sequence[Moment], start: int) -> Iterator[int]:
    """Each time that this line begins anew, as it does not when a call comes back to it."""
    first = last = moments[start]
    yield start
    for index in range(start + 1, len(moments)):
        moment = moments[index]
        if moment.depth < first.depth:
            return
        if moment.depth == first.depth:
            if moment[:2] == first[:2] != last[:2]:
                yield index
            last = moment


def _fold(moments: Sequence[Moment], what: str) -> Moment:
    count, depth = sum(each.folded or 1 for each in moments), min(each.depth for each in moments)
    changed = dict(pair for each in moments if each.depth == depth for pair in each.changed)
    return Moment(
        *moments[0][:2],
        f"{what}{count} lines ran",
        depth,
        tuple(changed.items())[:_MOST_CHANGES],
        printed=_shortened("".join(each.printed for each in moments)),
        events=tuple(event for each in moments for event in each.events)[:_MOST_EVENTS],
        folded=count,
    )


def _shortened(printed: str) -> str:
    lines = printed.splitlines(keepends=True)
    text = "".join([*lines[:3], "...\n", *lines[-3:]]) if len(lines) > 7 else printed
    return text if len(text) <= _LONGEST_PRINT else f"{text[:_LONGEST_PRINT]}...\n"
