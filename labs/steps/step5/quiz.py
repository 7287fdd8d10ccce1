"""The quiz for step 5."""

from collections.abc import Iterator

from labs.authoring import Language, QuizQuestion, Step, ask, predict
from labs.steps.shared.who_wins import who_wins_craps
from labs.steps.step5.pages import has_money, settlement


def questions(step: Step, language: Language) -> Iterator[QuizQuestion]:
    course = step.setting.course
    game, stake = course.rules.point_game, course.rules.stake
    yield who_wins_craps(game, [game.setpoints[-1], game.first_wins[0]])
    if has_money(step):
        yield ask(
            f"The player wins 2 games and loses 5, at ${stake} a game. What is said at the end?",
            settlement(course.phrases, -3 * stake),
            f"The player is 3 games behind, and each is worth ${stake}.",
            {
                settlement(course.phrases, -5 * stake): "The wins pay for two of the losses.",
                settlement(course.phrases, 3 * stake): "It is the house that is ahead.",
            },
        )
    yield predict(
        language,
        python="""
            def show_gap(high, low):
                print(high - low)


            low = 9
            high = 4
            show_gap(low, high)
        """,
        cpp="""
            void showGap(int high, int low) {
                cout << high - low << endl;
            }

            int main() {
                int low = 9;
                int high = 4;
                showGap(low, high);
                return 0;
            }
        """,
        prints=5,
        why="Values go to parameters by their order. The first is 9, and the second 4.",
        wrong={-5: "The names of the caller's variables play no part."},
    )
    yield predict(
        language,
        python="""
            for day in range(3):
                laps = 0
                laps += 1
            print(laps)
        """,
        cpp="""
            int laps = 0;
            for (int day = 0; day < 3; day++) {
                laps = 0;
                laps += 1;
            }
            cout << laps << endl;
        """,
        prints=1,
        why="`laps = 0` is inside the loop, so the count starts again on every turn.",
        wrong={3: "That needs a count that is set to 0 only once.", 0: ""},
    )
