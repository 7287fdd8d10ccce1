"""The quiz for step 10."""

from collections.abc import Iterator

from labs.authoring import Language, QuizQuestion, Step, ask, predict
from labs.casino.hands import Hand
from labs.casino.rules import UK


def questions(step: Step, language: Language) -> Iterator[QuizQuestion]:
    yield predict(
        language,
        python="""
            class Jar:
                def __init__(self):
                    self.sweets = 0

                def add(self):
                    self.sweets += 1


            mine = Jar()
            yours = Jar()
            mine.add()
            mine.add()
            yours.add()
            print(mine.sweets, yours.sweets)
        """,
        prints="2 1",
        why="`__init__` gives each jar a count of its own, and `self` is the jar before the dot.",
        wrong={"3 3": "The two jars share nothing.", "0 0": "What is stored in `self` is kept."},
    )
    yield predict(
        language,
        python="""
            class Lamp:
                def watts(self):
                    return 40


            print(Lamp().watts == 40)
        """,
        prints=False,
        why="With no brackets, `watts` is the method itself, and no method equals 40.",
        wrong={True: "The method is never called."},
    )
    yield _may("5H 5S", 0, "Its value is 10, so it may double. Fives may not be split.")
    yield _may("8H 8S", 1, "16 is no total to double on. A hand from one split may split again.")
    yield _may("AH AS", 1, "It came from a split, and its first card is an ace: it is split aces.")


def _may(cards: str, splits: int, why: str) -> QuizQuestion:
    hand = Hand.named(cards, splits)
    words = {
        (True, True): "Double or split",
        (True, False): "Only double",
        (False, True): "Only split",
        (False, False): "Neither",
    }
    text = f"A hand holds {cards}, and came from {'one' if splits else 'no'} split. What may it do?"
    right = words[UK.may_double(hand), UK.may_split(hand)]
    return ask(text, right, why, dict.fromkeys(words.values(), ""))
