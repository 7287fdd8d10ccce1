"""The quiz for step 3."""

from collections.abc import Iterator

from labs.authoring import CPP, Language, QuizQuestion, Step, predict
from labs.steps.shared.who_wins import who_wins_craps


def questions(step: Step, language: Language) -> Iterator[QuizQuestion]:
    game = step.setting.course.rules.plain_game
    undecided = game.setpoints[:1]
    yield who_wins_craps(game, [*undecided, game.first_wins[-1]])
    yield who_wins_craps(game, [game.first_losses[-1]])
    yield who_wins_craps(game, undecided * 2 or game.first_losses[:1])
    either = "||" if language is CPP else "or"
    yield predict(
        language,
        python="""
            day = 3
            if day == 6 or 7:
                print("weekend")
            else:
                print("weekday")
        """,
        cpp="""
            int day = 3;
            if (day == 6 || 7) {
                cout << "weekend" << endl;
            } else {
                cout << "weekday" << endl;
            }
        """,
        prints="weekend",
        why=f"Each side of `{either}` is a test of its own, and a bare 7 always counts as true.",
        wrong={"weekday": "That is what was meant, but `day` is never compared with 7."},
    )
    yield predict(
        language,
        python="""
            def weigh():
                return 8


            kilos = 2
            weigh()
            print(kilos)
        """,
        cpp="""
            int weigh() {
                return 8;
            }

            int main() {
                int kilos = 2;
                weigh();
                cout << kilos << endl;
                return 0;
            }
        """,
        prints=2,
        why="The call returns 8, but nothing keeps it, so `kilos` does not change.",
        wrong={8: "A returned value goes into a variable only through `=`."},
    )
