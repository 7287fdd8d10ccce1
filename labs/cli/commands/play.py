"""`labs play`."""

import click

from labs.casino.rules import RULES


@click.command()
@click.argument(
    "game", type=click.Choice(["blackjack", "craps"], case_sensitive=False), default="blackjack"
)
@click.option(
    "--rules",
    type=click.Choice(list(RULES), case_sensitive=False),
    help="The blackjack table.  [default: uk]",
)
@click.option("--seed", type=int, help="Deal the same cards, or roll the same dice, every time.")
def command(game: str, rules: str | None, seed: int | None) -> None:
    """Play blackjack, or step 5's game of craps."""
    if game == "craps":
        from labs.games import craps

        if rules:
            raise click.UsageError("--rules is for blackjack. Craps has step 5's rules.")
        craps.play(seed)
    else:
        from labs.casino.rulebook import Rulebook
        from labs.games import blackjack

        blackjack.play(Rulebook(RULES[rules or "uk"]), seed)
