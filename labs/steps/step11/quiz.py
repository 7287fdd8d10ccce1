"""The quiz for step 11."""

from collections.abc import Iterator

from labs.authoring import Language, QuizQuestion, Step, ask, predict
from labs.casino import counting
from labs.casino.hands import Hand


def questions(step: Step, language: Language) -> Iterator[QuizQuestion]:
    yield predict(
        language,
        python="print(9 // 2, -9 // 2)",
        prints="4 -5",
        why="`//` rounds down, and down from -4.5 is -5.",
        wrong={"4 -4": "That is rounding toward zero, which `//` does not do.", "4.5 -4.5": ""},
    )
    yield ask(
        "Since the shuffle you have seen 2H 6C 7S 4D AS. What is the running count?",
        counting.running_count(Hand.named("2H 6C 7S 4D AS").cards),
        "The 2, 6 and 4 add 1 each. The 7 adds nothing, and the ace takes 1 away.",
        {4: "An ace counts with the tens.", 3: ""},
    )
    yield ask(
        "The count is -3, and 40 cards are unseen. What is the index?",
        counting.high_low_index(-3, 40),
        "-300 divided by 40 is -7.5, and the fraction is dropped toward zero.",
        {-8: "That is further from zero.", -7.5: "The index is a whole number."},
    )
    index = counting.INSURE_ABOVE
    bet = counting.bet_units(index)
    yield ask(
        f"The index is {index}. What do you do?",
        f"Bet {bet}, and do not insure",
        f"The bet is half the index. Insurance needs an index above {index}.",
        {f"Bet {bet}, and insure": "", f"Bet {index}, and do not insure": ""},
    )
