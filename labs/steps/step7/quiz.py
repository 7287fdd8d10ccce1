"""The quiz for step 7."""

from collections.abc import Iterator

from labs.authoring import Language, QuizQuestion, Step, ask, predict


def questions(step: Step, language: Language) -> Iterator[QuizQuestion]:
    yield predict(
        language,
        python="""
            length = 40
            if length > 10:
                length = length - 12
            print(length)
        """,
        cpp="""
            int length = 40;
            if (length > 10) {
                length = length - 12;
            }
            cout << length << endl;
        """,
        prints=28,
        why="An `if` tests once, and does not look again at what its lines have done.",
        wrong={4: "That takes a `while`, which tests again after each turn.", 40: ""},
    )
    yield predict(
        language,
        python="""
            floor = 3
            wanted = 3
            while floor != wanted:
                floor = floor + 1
            print(floor)
        """,
        cpp="""
            int floor = 3;
            int wanted = 3;
            while (floor != wanted) {
                floor = floor + 1;
            }
            cout << floor << endl;
        """,
        prints=3,
        why="A `while` tests before its first turn. The test is false, so there is no turn at all.",
        wrong={4: ""},
    )
    say = step.setting.course.phrases.say
    yield ask(
        "Which of these must your program never print?",
        say("hand", card1="9C", card2="9C"),
        "A deck has just one of each card.",
        {
            say("hand", card1="9C", card2="9D"): "Those are two cards, of one rank.",
            say("hand", card1="9C", card2="2C"): "Those are two cards, of one suit.",
        },
    )
    yield ask(
        "A program simply picks two numbers from 1 to 52. How often are they the same?",
        "In one hand of 52",
        "Whatever the first is, the second matches it one time in 52.",
        {
            "Never": "Each pick forgets the last.",
            "In one hand of 2704": "That is for one named card.",
        },
    )
