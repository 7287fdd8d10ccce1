"""`labs train`."""

import sys

import click

from labs.casino.rules import RULES
from labs.cli.options import rules_option
from labs.errors import InputError


@click.command()
@rules_option(RULES, default="reno", help="The table.")
@click.option("--seed", type=int, help="Deal the same cards every time.")
@click.option("--drill", is_flag=True, help="Start with the count hidden, and be asked for it.")
def command(rules: str, seed: int | None, drill: bool) -> None:
    """Learn to count cards with Thorp's high-low system."""
    from labs.extras import require
    from labs.reporting.screen import OPEN_A_TERMINAL, in_a_cell

    if in_a_cell():
        raise InputError(f"The trainer needs a terminal, not a cell. {OPEN_A_TERMINAL}")
    require("casino", "textual")
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise InputError("The trainer needs a terminal, not a pipe. `labs play` works in either.")

    from labs.casino.chance import Chance
    from labs.casino.rulebook import Rulebook
    from labs.casino.table import Table
    from labs.games.symbols import Symbols
    from labs.games.trainer.app import Trainer
    from labs.games.trainer.panels import scores
    from labs.games.trainer.session import Session

    table = Table(Rulebook(RULES[rules]), Chance(seed))
    session = Session(table, Symbols.for_terminal(sys.stdout.encoding, table.rules.currency), drill)
    trainer = Trainer(session)
    trainer.run()
    click.echo(scores(session).plain)
    sys.exit(trainer.return_code)
