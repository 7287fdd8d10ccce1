"""The quiz for step 12."""

from collections.abc import Iterator

from labs.authoring import Language, QuizQuestion, Step, ask, predict
from labs.casino import thorp
from labs.casino.hands import Hand


def questions(step: Step, language: Language) -> Iterator[QuizQuestion]:
    yield predict(
        language,
        python="""
            fares = {1: {2: 30, 3: 45}, 2: {1: 35, 3: 20}}
            print(fares[2][1])
        """,
        prints=35,
        why="The first key picks the row, and the second a cell in it. Keys are not positions.",
        wrong={30: "That is `fares[1][2]`.", 20: "That is `fares[2][3]`."},
    )
    yield predict(
        language,
        python="""
            ages = {"Rex": 3, "Tib": 7}
            print("Rex" in ages, 7 in ages)
        """,
        prints="True False",
        why="`in` looks only at a dictionary's keys.",
        wrong={"True True": "7 is a value, and not a key.", "False True": ""},
    )
    hand, up = Hand.named("10H 2C"), 3
    cell = thorp.STAND_HARD.cell(hand.total, up)
    yield ask(
        f"You hold a hard {hand.total} against a {up}, and may not double. The cell in STAND_HARD "
        f"is {cell}, and the index is {cell} too. What is the move?",
        thorp.decide(hand, up, int(cell), may_double=False, may_split=False),
        "A table's move is made only if the index is greater than its cell.",
        {"stand": "", "hit": ""},
    )
    yield ask(
        "You hold a hard 19, and STAND_HARD has no row for it. What is the move?",
        thorp.decide(Hand.named("10H 9C"), up, 0, may_double=False, may_split=False),
        "Always stand on a hard 18 or more.",
        {"stand": "", "hit": "It is the other missing rows that mean never."},
    )
    yield ask(
        "You hold two aces, and may split. Which row of SPLIT do you read?",
        Hand.named("AH AS").pair,
        "The row is the value of one card, and an ace is 11.",
        {6: "That is half the total, which is the row for two sixes.", 12: "That is the total."},
    )
