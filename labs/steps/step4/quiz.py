"""The quiz for step 4."""

from collections.abc import Iterator

from labs.authoring import Language, QuizQuestion, Step, predict
from labs.steps.shared.who_wins import who_wins_craps


def questions(step: Step, language: Language) -> Iterator[QuizQuestion]:
    game = step.setting.course.rules.point_game
    setpoint, other = game.setpoints[0], game.setpoints[-1]
    yield who_wins_craps(game, [setpoint, game.first_wins[0]])
    yield who_wins_craps(game, [other, game.first_losses[-1]])
    yield who_wins_craps(game, [setpoint, other, other])
    yield who_wins_craps(game, [other, game.first_wins[-1], other])
    yield predict(
        language,
        python="""
            def refill():
                cups = 6
                return True


            cups = 1
            if refill():
                print(cups)
        """,
        cpp="""
            bool refill() {
                int cups = 6;
                return cups > 0;
            }

            int main() {
                int cups = 1;
                if (refill()) {
                    cout << cups << endl;
                }
                return 0;
            }
        """,
        prints=1,
        why="The `cups` in the function is its own. The other only has the same name.",
        wrong={6: "A function's variables are gone when it returns."},
    )
