"""The quiz for step 2."""

from collections.abc import Iterator

from labs.authoring import Language, QuizQuestion, Step, ask, predict


def questions(step: Step, language: Language) -> Iterator[QuizQuestion]:
    yield predict(
        language,
        python="""
            coins = 0
            if coins == 0:
                coins = 5
            else:
                coins = 9
            print(coins)
        """,
        cpp="""
            int coins = 0;
            if (coins == 0) {
                coins = 5;
            } else {
                coins = 9;
            }
            cout << coins << endl;
        """,
        prints=5,
        why="The test is made once. It is true, so only the first branch runs.",
        wrong={9: "Changing `coins` does not send the program into the `else`.", 0: ""},
    )
    yield predict(
        language,
        python="""
            from cstdlib import rand, srand

            srand(8)
            first = rand()
            srand(8)
            if rand() == first:
                print("same")
            else:
                print("different")
        """,
        cpp="""
            srand(8);
            int first = rand();
            srand(8);
            if (rand() == first) {
                cout << "same" << endl;
            } else {
                cout << "different" << endl;
            }
        """,
        prints="same",
        why="Each `srand(8)` starts the same numbers again from the beginning. So seed only once.",
        wrong={"different": "That is what you would get without the second `srand`."},
    )
    same, new = "The same rolls both times", "New rolls the second time"
    if step.setting.course.rules.seeding == "clock":
        text = "Your finished program is run twice, a minute apart. What should it print?"
        yield ask(text, new, "The clock has moved on, so the seed is another.", {same: ""})
        return
    text = "Your finished program is run twice, a minute apart, and you type {} each time. "
    text += "What should it print?"
    yield ask(text.format(42), same, "The same seed always gives the same rolls.", {new: ""})
    if step.has_check("clock_seed"):
        why = "The answer 0 asks for a seed from the clock, and the clock has moved on."
        yield ask(text.format(0), new, why, {same: "0 is not used as the seed itself."})
