"""Guess the number. The checker plays by halving what is left."""

from labs.authoring import DICE, RUNS, SEEDING, Game, Mistake, Step, playing

LOW, HIGH, CORRECT = "Too low", "Too high", "Correct"
NO_NUMBER_FITS = Mistake(
    "no-number-fits",
    "The hints cannot all be true",
    "No number from 1 to 100 fits all of these hints. Check your comparisons, and that the "
    "secret number is chosen once, before the first guess.",
    symptom=True,
)


def play(game: Game) -> None:
    low, high, said = 1, 100, ""
    while said != CORRECT:
        guess = game.asks("for a guess", answer=(low + high) // 2)
        said, _ = game.says(LOW, HIGH, CORRECT)
        low, high = guess + 1 if said == LOW else low, guess - 1 if said == HIGH else high
        game.require("hints", low <= high, NO_NUMBER_FITS)
    game.fair_choice(guess, among=range(1, 101))


step = Step(__name__, "Guess the number", referee=playing(play))
step.rule(RUNS, 3, "The program asks until the guess is correct, and answers each guess")
step.rule("hints", 4, "Every hint is true")
step.rule(SEEDING, 1, "Each run has a new secret number")
step.rule(DICE, 2, "Every number from 1 to 100 is as likely")
