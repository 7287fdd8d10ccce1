"""The quiz for step 6."""

from collections.abc import Iterator

from labs.authoring import Language, QuizQuestion, Step, ask, predict
from labs.casino.cards import card_name


def questions(step: Step, language: Language) -> Iterator[QuizQuestion]:
    yield predict(
        language,
        python="""
            seasons = ["spring", "summer", "autumn", "winter"]
            print(seasons[1])
        """,
        cpp="""
            string seasons[4] = {"spring", "summer", "autumn", "winter"};
            cout << seasons[1] << endl;
        """,
        prints="summer",
        why="Positions start at 0, so position 1 is the second item.",
        wrong={"spring": "That is at position 0.", "autumn": "That is at position 2."},
    )
    yield predict(
        language,
        python="""
            eggs = 24
            print(eggs // 6, eggs % 6)
        """,
        cpp="""
            int eggs = 24;
            cout << eggs / 6 << " " << eggs % 6 << endl;
        """,
        prints="4 0",
        why="24 is four whole sixes, with nothing left over.",
        wrong={"3 6": "A remainder after `% 6` is never 6.", "0 4": "The division comes first."},
    )
    yield ask(
        "What is the name of card 26?",
        card_name(26),
        "Cards 14 to 26 are the clubs, and 26 is the last of them.",
        {"KS": "The spades begin only at 27.", card_name(27): "That is card 27."},
    )
    yield ask(
        "What is the name of card 40?",
        card_name(40),
        "Three suits of 13 make 39 cards, so 40 is the first of the diamonds.",
        {card_name(39): "That is card 39.", card_name(41): "That is card 41."},
    )
