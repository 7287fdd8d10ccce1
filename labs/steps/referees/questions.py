"""Asking only what a step asks."""

import re

from labs.checking.mistakes import Mistake
from labs.checking.reading.events import Question
from labs.checking.reading.transcript import Transcript
from labs.checking.referee import RUNS, Foul

EXTRA_QUESTION = Mistake(
    "extra-question",
    "The program asks an extra question",
    "Your program waits for input here, but the only thing to ask in this step is {question}. "
    "The checker cannot tell one question from another, so take out any other, even a "
    '"Press Enter". If this is the same question again, the answer before it was not accepted.',
    symptom=True,
)
ASKS_FOR_SEED = Mistake(
    "asks-for-a-seed",
    "The program still asks for a seed",
    "From step 3 on, a program asks for no seed. It seeds itself from the clock, once.",
)


def require_no_seed_question(game: Transcript) -> None:
    if len(game.run.pieces) == 1:
        return
    line = next(line for line, event in game.events if isinstance(event, Question))
    prompt = game.lines[line].lower() if line < len(game.lines) else ""
    if re.search(r"\bseed\b", prompt) and not re.search(r"\b(press|hit|push)\b|no seed", prompt):
        raise Foul(RUNS, ASKS_FOR_SEED, {line: "nothing is typed here"})
