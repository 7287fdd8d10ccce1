"""One game or call, line by line, as plain data for a terminal, a notebook or a page to draw."""

from typing import Any, NamedTuple

THE_FAULT = "the mistake is here"


class Moment(NamedTuple):
    """One line as it ran, or in place of many, a fold that sums them up."""

    file: str
    line: int
    text: str
    depth: int = 0  # how many calls deep
    changed: tuple[tuple[str, str], ...] = ()  # each variable's name and new value: Python only
    returned: str = ""  # Python only
    printed: str = ""  # with any answer that was typed
    events: tuple[dict[str, Any], ...] = ()  # each with its fields, and its kind as "event"
    note: str = ""  # what is wrong here
    folded: int = 0  # how many lines this stands for. Its `text` then says so, and is no source.
    typed: tuple[str, ...] = ()  # the answers that it read


class Trace(NamedTuple):
    title: str  # "The game with seed 7", or the call
    moments: tuple[Moment, ...]
    ending: str  # a sentence on why it stops where it does

    @property
    def focus(self) -> int:
        """The index of the moment to open at: the fault's, or else the first that has a note."""
        noted = [at for at, each in enumerate(self.moments) if each.note]
        return next((at for at in noted if THE_FAULT in self.moments[at].note), [*noted, 0][0])

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"moments": [_moment_to_json(each) for each in self.moments]}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Trace":
        return cls(data["title"], tuple(map(_moment_from_json, data["moments"])), data["ending"])


def _moment_from_json(data: dict[str, Any]) -> Moment:
    tuples: dict[str, Any] = {key: tuple(data.get(key, ())) for key in ("events", "typed")}
    tuples["changed"] = tuple(data["changed"].items())
    return Moment(**data | tuples)


def _moment_to_json(moment: Moment) -> dict[str, Any]:
    lists = {"events": list(moment.events), "typed": list(moment.typed)}
    return moment._asdict() | lists | {"changed": dict(moment.changed)}
