"""Pig, for one player. The checker is bolder in some turns than in others."""

from labs.authoring import DICE, RUNS, SEEDING, Game, Mistake, Step, playing

WRONG_SCORE = Mistake(
    "wrong-score",
    "The score is wrong",
    "The score should be {score} here. Holding adds the turn's rolls, and a 1 adds nothing.",
    symptom=True,
    points_at="values",
)


def play(game: Game) -> None:
    score = 0
    while score < 20:
        points, enough, answer = 0, game.rng.randint(2, 16), "r"
        while answer == "r":
            (face,) = game.shows("You rolled {}")
            game.fair_dice([face])
            points = 0 if face == 1 else points + face
            answer = points and game.asks("to roll or hold", answer="rh"[points >= enough])
        score += points
        game.require("score", game.shows("Score: {}") == [score], WRONG_SCORE, score=score)
    game.says("You win")


step = Step(__name__, "Pig", referee=playing(play))
step.rule(RUNS, 4, "Each turn goes on until a hold or a 1, and the game ends at 20")
step.rule("score", 3, "The score is right after every turn")
step.rule(SEEDING, 1, "Each run plays a new game")
step.rule(DICE, 2, "The die is fair")
