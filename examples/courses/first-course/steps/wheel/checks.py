from labs.authoring import DICE, RUNS, SEEDING, Mistake, Step, playing

WIN, LOSE = "You win", "You lose"
WRONG_RESULT = Mistake(
    "wrong-result", "The bet is settled wrongly", "The bet was on {bet}, and the ball is on {ball}."
)


def play(game):
    bet = game.asks("for odd or even")
    (ball,) = game.shows("The ball lands on {}")
    game.fair_choice(ball, among=range(37))
    wins = ball != 0 and bet == ("odd" if ball % 2 else "even")
    said, _ = game.says(WIN, LOSE)
    game.require("result", said == (WIN if wins else LOSE), WRONG_RESULT, bet=bet, ball=ball)


step = Step(__name__, "Odd or even", referee=playing(play, answers=[["odd", "even"]]))
step.rule(RUNS, 2, "The program asks for a bet, and prints the ball and the result")
step.rule(SEEDING, 1, "Each run is a new spin")
step.rule(DICE, 3, "The wheel is fair")
step.rule("result", 4, "The right bet wins, and 0 always loses")
