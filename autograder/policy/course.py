"""A course, with what its students may not know. The defaults hold with no course file."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import UTC, tzinfo

from labs.course.course import PRELAB, Course, DueTimes
from labs.course.course_file import PRELAB_POINTS


@dataclass(frozen=True)
class Policy:
    course: Course
    text: str = ""  # the file itself, which the gradebook keeps
    seed: int | None = None
    zone: tzinfo = UTC
    has_time_zone: bool = False  # whether the file names that zone
    percent_per_day: float = 0.0
    max_percent: float = 100.0
    grace_minutes: float = 0.0
    extensions: dict[str, DueTimes] = field(default_factory=dict)
    excused: tuple[str, ...] = ()
    matches: dict[str, str] = field(default_factory=dict)  # the id on the work -> on the roster
    term: str = ""  # the path of its term.toml, from the course file's folder

    @property
    def title(self) -> str:
        return self.course.title

    @property
    def by_hand(self) -> Mapping[str, float]:
        """The points of the instructor's own items."""
        return self.course.by_hand

    @property
    def has_due_times(self) -> bool:
        return any(map(any, (self.course.due, *self.course.sections.values())))

    @property
    def zone_doubt(self) -> str | None:
        """Sections' times may be given with no zone, and are then this machine's."""
        if self.has_time_zone or not any(map(any, self.course.sections.values())):
            return None
        return (
            f"The course file has no time_zone, so its times are taken to be in {self.zone}. "
            'Add time_zone = "America/New_York" or yours.'
        )

    def is_bonus(self, item: str) -> bool:
        return self.course.assignment(item).bonus

    def max_total(self, points: Mapping[str, float]) -> float:
        return sum(most for item, most in points.items() if not self.is_bonus(item))


def points_for(course: Course, handed_in: Collection[str]) -> dict[str, float]:
    """What counts: the steps of --steps, or else of the course file, or else those handed in."""
    names = course.chosen or course.assignments or handed_in
    points = {name: course.points(name) for name in course.step_names() if name in names}
    if course.prelab_points is not None:
        return {PRELAB: course.prelab_points} | points
    return {PRELAB: PRELAB_POINTS} | points if PRELAB in names else points
