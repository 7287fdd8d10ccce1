"""Named mistakes. Each is declared once, beside the code that detects it."""

from labs.checking.results import Finding, Line

_DECLARED: dict[str, "Mistake"] = {}


class Mistake:
    """A kind of error: its stable name, its title, and a message with `{blanks}` to fill.

    A `symptom` says what went wrong but not why, so a slip seen in the source may explain it.
    `points_at` is a pattern for the lines of source that are worth showing with it.
    """

    def __init__(
        self, name: str, title: str, message: str, *, symptom: bool = False, points_at: str = ""
    ) -> None:
        self.name, self.title, self.message = name, title, message
        self.symptom, self.points_at = symptom, points_at
        first = _DECLARED.setdefault(name, self)  # each language may word its own message
        if (first.title, first.symptom, first.points_at) != (title, symptom, points_at):
            raise ValueError(f"The name '{name}' already belongs to another mistake.")

    def finding(
        self, *, excerpt: tuple[Line, ...] = (), where: str = "", **blanks: object
    ) -> Finding:
        return Finding(self.name, self.title, self.message.format(**blanks), excerpt, where)


class Failed(Exception):
    """Raised by a check that has found a mistake."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.message)
        self.finding = finding


class Skipped(Exception):
    """Raised by a check that an earlier mistake leaves with nothing to judge."""


def catalogue() -> dict[str, Mistake]:
    """Every mistake whose module has been imported, by name."""
    return dict(_DECLARED)
