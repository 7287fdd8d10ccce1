"""All that a step's checks.py needs, in one import. docs/authors.md shows how to use it."""

from labs.checking.answers import expect
from labs.checking.fairness import Tally
from labs.checking.mistakes import Failed, Mistake
from labs.checking.plans import Plan
from labs.checking.program import Function
from labs.checking.reading.events import Question
from labs.checking.reading.transcript import Transcript
from labs.checking.referee import RUNS, Foul, Referee
from labs.checking.results import Line
from labs.checking.step import Step
from labs.checking.trial import Trial
from labs.checking.values.comparison import same
from labs.course.events import Roll
from labs.steps.referees.dice import DICE
from labs.steps.referees.own_game import Game, playing
from labs.steps.referees.seeding import SEEDING, SeedingAudit
from labs.steps.teaching.quiz import ask, predict

__all__ = [
    "DICE",
    "RUNS",
    "SEEDING",
    "Failed",
    "Foul",
    "Function",
    "Game",
    "Line",
    "Mistake",
    "Plan",
    "Question",
    "Referee",
    "Roll",
    "SeedingAudit",
    "Step",
    "Tally",
    "Transcript",
    "Trial",
    "ask",
    "expect",
    "playing",
    "predict",
    "same",
]
