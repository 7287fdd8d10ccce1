"""All that a step needs, in one import. docs/authors.md shows how to use it."""

from importlib import import_module
from typing import TYPE_CHECKING

from labs.checking.games.firmness import Firmness
from labs.checking.games.fouls import RUNS, Example, Foul
from labs.checking.games.phrases import QUESTION, Phrase
from labs.checking.games.referee import Referee
from labs.checking.games.transcript import Event, Question, Transcript
from labs.checking.languages import CPP, Language
from labs.checking.mistakes import Failed, Finding, Line, Mistake, Skipped
from labs.checking.plans import SAME_HOUR, Plan, Streak
from labs.checking.program import Call, Function, Run
from labs.checking.setting import Setting
from labs.checking.step import Step
from labs.checking.trial import Trial
from labs.course.course import STOCK, Course
from labs.course.phrases import Phrases, Side
from labs.course.rules import HouseRules, listed

# No step needs all of these, and each kind would add a tenth to the time that a check takes.
_LATE = {
    "labs.checking.games.announcements": "Announcement firmest",
    "labs.checking.games.dice_audit": "DiceAudit",
    "labs.checking.games.fairness": "Tally",
    "labs.checking.games.game": "Game",
    "labs.checking.games.script": "Audit ScriptReferee playing",
    "labs.checking.games.seeding": (
        "ASKS_FOR_SEED FIXED_SEED NEVER_SEEDED RESEEDING SEED_IGNORED SEEDING "
        "SLOW_SEED SeedingAudit"
    ),
    "labs.checking.games.throws": "BAD_FACE DICE SAME_ROLL STUCK_DICE",
    "labs.course.words": (
        "UNREADABLE_CARD UNREADABLE_HAND UNREADABLE_ROLL UNREADABLE_VERDICT Money Roll"
    ),
    "labs.checking.cases.case": "call run snippet",
    "labs.checking.functions.answers": (
        "Answer Arguments Rivals Throughout expect require_steady wrong_kind"
    ),
    "labs.checking.functions.arguments": "require_lists_kept",
    "labs.checking.functions.objects": "Blueprint Objects Query objects_of",
    "labs.checking.values.comparison": "kind_of same",
    "labs.checking.values.display": "written",
    "labs.course.quiz": "QuizQuestion ask predict",
}
if TYPE_CHECKING:
    from labs.checking.cases.case import call, run, snippet
    from labs.checking.functions.answers import (
        Answer,
        Arguments,
        Rivals,
        Throughout,
        expect,
        require_steady,
        wrong_kind,
    )
    from labs.checking.functions.arguments import require_lists_kept
    from labs.checking.functions.objects import Blueprint, Objects, Query, objects_of
    from labs.checking.games.announcements import Announcement, firmest
    from labs.checking.games.dice_audit import DiceAudit
    from labs.checking.games.fairness import Tally
    from labs.checking.games.game import Game
    from labs.checking.games.script import Audit, ScriptReferee, playing
    from labs.checking.games.seeding import (
        ASKS_FOR_SEED,
        FIXED_SEED,
        NEVER_SEEDED,
        RESEEDING,
        SEED_IGNORED,
        SEEDING,
        SLOW_SEED,
        SeedingAudit,
    )
    from labs.checking.games.throws import BAD_FACE, DICE, SAME_ROLL, STUCK_DICE
    from labs.checking.values.comparison import kind_of, same
    from labs.checking.values.display import written
    from labs.course.quiz import QuizQuestion, ask, predict
    from labs.course.words import (
        UNREADABLE_CARD,
        UNREADABLE_HAND,
        UNREADABLE_ROLL,
        UNREADABLE_VERDICT,
        Money,
        Roll,
    )
else:

    def __getattr__(name):
        for module, names in _LATE.items():
            if name in names.split():
                return getattr(import_module(module), name)
        raise AttributeError(f"labs.authoring has no {name}")


__all__ = [
    "ASKS_FOR_SEED",
    "BAD_FACE",
    "CPP",
    "DICE",
    "FIXED_SEED",
    "NEVER_SEEDED",
    "QUESTION",
    "RESEEDING",
    "RUNS",
    "SAME_HOUR",
    "SAME_ROLL",
    "SEEDING",
    "SEED_IGNORED",
    "SLOW_SEED",
    "STOCK",
    "STUCK_DICE",
    "UNREADABLE_CARD",
    "UNREADABLE_HAND",
    "UNREADABLE_ROLL",
    "UNREADABLE_VERDICT",
    "Announcement",
    "Answer",
    "Arguments",
    "Audit",
    "Blueprint",
    "Call",
    "Course",
    "DiceAudit",
    "Event",
    "Example",
    "Failed",
    "Finding",
    "Firmness",
    "Foul",
    "Function",
    "Game",
    "HouseRules",
    "Language",
    "Line",
    "Mistake",
    "Money",
    "Objects",
    "Phrase",
    "Phrases",
    "Plan",
    "Query",
    "Question",
    "QuizQuestion",
    "Referee",
    "Rivals",
    "Roll",
    "Run",
    "ScriptReferee",
    "SeedingAudit",
    "Setting",
    "Side",
    "Skipped",
    "Step",
    "Streak",
    "Tally",
    "Throughout",
    "Transcript",
    "Trial",
    "ask",
    "call",
    "expect",
    "firmest",
    "kind_of",
    "listed",
    "objects_of",
    "playing",
    "predict",
    "require_lists_kept",
    "require_steady",
    "run",
    "same",
    "snippet",
    "written",
    "wrong_kind",
]  # fmt: skip
