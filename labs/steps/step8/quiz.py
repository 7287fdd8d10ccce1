"""The quiz for step 8."""

from collections.abc import Iterator

from labs.authoring import CPP, Language, QuizQuestion, Step, ask, predict
from labs.steps.shared.who_wins import who_wins_blackjack


def questions(step: Step, language: Language) -> Iterator[QuizQuestion]:
    stands = step.setting.course.rules.dealer_stands
    rule = f"The dealer draws on {stands - 1} or less, and stops on {stands} or more, "
    rule += "whatever the player holds."
    draws, stops = "Draws a card", "Stops"
    text = "The player stands on {}, and the dealer has {}. What does the dealer do?"
    yield ask(
        text.format(stands - 2, stands - 1), draws, rule, {stops: "Being ahead is no reason."}
    )
    yield ask(text.format(min(stands + 2, 21), stands), stops, rule, {draws: ""})
    yield who_wins_blackjack(player=13, dealer=22)
    yield who_wins_blackjack(player=stands, dealer=stands)
    yield who_wins_blackjack(player=23, dealer=10)
    if language is CPP:
        yield predict(
            language,
            cpp="""
                void shop(int items) {
                    items = items + 1;
                }

                int main() {
                    int items = 1;
                    shop(items);
                    cout << items << endl;
                    return 0;
                }
            """,
            prints=1,
            why="The parameter is a copy, so the caller's variable does not change.",
            wrong={2: "That would take a reference, with `&`."},
        )
    else:
        yield predict(
            language,
            python="""
                def shop(bag):
                    bag = bag + ["milk"]


                bag = ["eggs"]
                shop(bag)
                print(bag)
            """,
            prints=["eggs"],
            why="`+` makes a new list, which only the function's own `bag` holds.",
            wrong={"['eggs', 'milk']": "That would take `append`.", "['milk']": ""},
        )
