"""The quiz for step 9."""

from collections.abc import Iterator

from labs.authoring import Language, QuizQuestion, Step, ask, predict
from labs.casino.hands import Hand
from labs.casino.money import Money, payout


def questions(step: Step, language: Language) -> Iterator[QuizQuestion]:
    yield predict(
        language,
        python="""
            room = "12B"
            print(room[0], room[:-1])
        """,
        prints="1 12",
        why="`room[0]` is one character. `room[:-1]` is all but the last.",
        wrong={"12 12": "", "1 B": "The last character is `room[-1]`, with no colon."},
    )
    yield predict(
        language,
        python="""
            def weight(parcels):
                kilos = 0
                for parcel in parcels:
                    kilos += parcel
                    return kilos


            print(weight([2, 3, 4]))
        """,
        prints=2,
        why="The `return` is inside the loop, so the function ends on the first turn.",
        wrong={9: "Look at how far the `return` is indented.", 4: ""},
    )
    yield ask(
        "What is the value of AS AH AD 8C?",
        Hand.named("AS AH AD 8C").total,
        "One ace can count 11 without taking the hand over 21. The other two count 1.",
        {11: "An ace counts 1 only when it must.", 31: "More than one ace may have to count 1."},
    )
    yield ask(
        "You bet 10 and hold 7H 7C 7S. The dealer holds AS KD. Who wins?",
        _comes_back(payout(Hand.named("7H 7C 7S"), Hand.named("AS KD"), 10)),
        "The dealer has a natural, which beats any other 21.",
        {_comes_back(10): "Both have 21, but only one has it in two cards.", _comes_back(20): ""},
    )
    yield ask(
        "You bet 10 and hold KH 9C 5S. The dealer holds QS 6D 8H. Who wins?",
        _comes_back(payout(Hand.named("KH 9C 5S"), Hand.named("QS 6D 8H"), 10)),
        "A player who is bust has lost, even if the dealer is bust too.",
        {_comes_back(10): "", _comes_back(20): ""},
    )


def _comes_back(money: Money) -> str:
    winner = "You" if money > 10 else "Nobody" if money else "The dealer"
    return f"{winner}: {money or 'nothing'} comes back"
