"""The quiz for step 1."""

from collections.abc import Iterator

from labs.authoring import Language, QuizQuestion, Step, ask, predict


def questions(step: Step, language: Language) -> Iterator[QuizQuestion]:
    yield predict(
        language,
        python="print(23 % 5)",
        cpp="cout << 23 % 5 << endl;",
        prints=3,
        why="`%` gives what is left over: 23 is four fives, and 3 more.",
        wrong={4: "That is how many fives there are.", 4.6: "That is 23 divided by 5."},
    )
    yield predict(
        language,
        python="""
            apples = 3
            fruit = apples + 1
            apples = 10
            print(fruit)
        """,
        cpp="""
            int apples = 3;
            int fruit = apples + 1;
            apples = 10;
            cout << fruit << endl;
        """,
        prints=4,
        why="`fruit` was worked out once, while `apples` was 3, and it keeps that value.",
        wrong={11: "A variable holds a number, and not the sum that made it.", 10: ""},
    )
    yield ask(
        "Which numbers can `rand() % 4 + 2` give?",
        "2 to 5",
        "`% 4` comes first, and gives 0, 1, 2 or 3. Then 2 is added.",
        {"2 to 6": "A remainder after `% 4` is never 4.", "0 to 5": "That would be `% 6`."},
    )
    yield ask(
        "A program calls `rand()` once, and prints that number in a loop. What do you see?",
        "The same number each time",
        "Only a call of `rand()` makes a new number. Reading a variable does not.",
        {"A new number each time": ""},
    )
