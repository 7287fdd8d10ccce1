"""Step 5's game of craps, at the console."""

from rich.text import Text

from labs.casino.chance import Chance
from labs.casino.craps import STAKE, STEP4, Roll
from labs.games.drawing import beside, dice, width_of
from labs.games.seat import Leaving, Seat

_RULES = (
    "First roll: 7 or 11 wins, and 2, 3 or 12 loses.",
    "Any other sum is your setpoint. Roll it again to win,",
    f"before a 2, 3, 7 or 12 loses. Each game is for ${STAKE}.",
)


def play(seed: int | None = None) -> None:
    seat, chance = Seat(), Chance(seed)
    wins = {"player": 0, "house": 0}
    try:
        seat.title("Craps", _RULES)
        while True:
            seat.rule(f"Game {sum(wins.values()) + 1}")
            for roll in STEP4.play(chance.die):
                seat.pause()
                if roll.winner:
                    wins[roll.winner] += 1
                _show(seat, roll)
            if not seat.ask_yes_or_no("Play again?"):
                break
    except Leaving:
        pass
    except KeyboardInterrupt:
        seat.say()
    _settle(seat, wins["player"], wins["house"])


def _show(seat: Seat, roll: Roll) -> None:
    first, second = roll.dice
    words = [Text(f"Player rolled {first} + {second} = {first + second}"), _verdict(roll)]
    picture = dice(roll.dice, seat.look)
    wide = beside([picture, [Text(), *words]], gap=3)
    seat.show(wide if width_of(wide) <= seat.console.width else [*picture, *words])


def _verdict(roll: Roll) -> Text:
    if roll.winner == "player":
        return Text("Player Wins!", "bold green")
    if roll.winner == "house":
        return Text("House Wins!", "bold red")
    if roll.setpoint is None:
        return Text(f"Your setpoint is {sum(roll.dice)}", "bold yellow")
    return Text(f"No Winner : Roll again for {roll.setpoint}")


def _settle(seat: Seat, won: int, lost: int) -> None:
    seat.rule("Goodbye")
    seat.say(f"Games: {won} to you, {lost} to the house.")
    amount = seat.look.money(STAKE * abs(won - lost))
    if won > lost:
        seat.say((f"You won {amount}!", "bold green"))
    elif won < lost:
        seat.say((f"Pay {amount} to the cashier on your way out.", "bold red"))
    else:
        seat.say(("You broke even: $0.", "bold yellow"))
