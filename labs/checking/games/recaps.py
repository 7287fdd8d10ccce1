"""Lines that only show again what has happened, as `Final roll: Player rolled 6 + 5 = 11` does."""

from collections.abc import Collection, Iterator

from labs.checking.games.phrases import QUESTION, Phrase, letters_of
from labs.checking.games.transcript import Event, Transcript

# A kind of line: its phrase, its letters, and the result that was announced before it, if any.
LineKind = tuple[Phrase, str, Phrase | None]


def repeats_in(transcript: Transcript) -> Iterator[tuple[Event, LineKind, bool]]:
    """Each event with values, its kind of line, and whether those values have been shown before."""
    shown, result = list[tuple[Phrase, object]](), None
    for event in transcript.events:
        if event.phrase is QUESTION:
            result = None
        elif not event.value:
            result = result if event.firmness else event.phrase
        else:
            letters = letters_of(transcript.lines[event.line])
            yield event, (event.phrase, letters, result), (event.phrase, event.value) in shown
            shown.append((event.phrase, event.value))


def echoes_in(transcript: Transcript) -> list[Event]:
    """The second of each pair, if every event with values is printed twice over. Else none."""
    events = [event for event in transcript.events if event.value and event.phrase is not QUESTION]
    firsts, seconds = (
        [(event.phrase, event.value) for event in half] for half in (events[::2], events[1::2])
    )
    return events[1::2] if firsts == seconds else []


def drop_echoes(transcript: Transcript) -> None:
    echoes = {*map(id, echoes_in(transcript))}
    transcript.events = [event for event in transcript.events if id(event) not in echoes]


def drop_recaps(transcript: Transcript, kinds: Collection[LineKind]) -> None:
    found = repeats_in(transcript)
    recaps = {id(event) for event, kind, is_repeat in found if is_repeat and kind in kinds}
    transcript.events = [event for event in transcript.events if id(event) not in recaps]
