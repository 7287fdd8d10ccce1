"""The player's seat at a console game: what they are shown, and what they type."""

import sys
import time
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from rich import box
from rich.panel import Panel
from rich.text import Text

from labs.errors import InputError
from labs.games.drawing import plain_console
from labs.games.symbols import Symbols
from labs.reporting.page import has_terminal
from labs.reporting.screen import OPEN_A_TERMINAL, input_never_comes

Answer = TypeVar("Answer")

QUIT_WORDS = ("q", "quit", "exit")
HELP_WORDS = ("?", "help")
_PAUSE_SECONDS = 0.5


class Leaving(Exception):
    """The player typed `q`, or the input ended."""


class Misheard(Exception):
    """An answer cannot be used. The message says why, and the question is asked again."""


class Seat:
    def __init__(self, currency: str = "$") -> None:
        if input_never_comes():
            raise InputError(f"A cell cannot take your answers in a game. {OPEN_A_TERMINAL}")
        self.console = plain_console()
        self.symbols = Symbols.for_terminal(self.console.encoding, currency)
        self.help: Sequence[str] = ()  # what `?` shows, at any question
        self._live = has_terminal()
        if hasattr(sys.stdin, "reconfigure"):
            sys.stdin.reconfigure(errors="replace")

    def say(self, *parts: str | Text | tuple[str, str]) -> None:
        self.console.print(Text.assemble(*parts))

    def show(self, picture: Iterable[Text]) -> None:
        self.console.print(Text("\n").join(picture))

    def title(self, name: str, lines: Iterable[str]) -> None:
        pick = self.symbols.pick
        heading = Text.assemble(
            pick("♠ ", ""), (pick("♥  ", ""), "red"), (name.upper(), "bold yellow"),
            (pick("  ♦", ""), "red"), pick(" ♣", ""),
        )  # fmt: skip
        rows = [*map(Text, lines), Text("Type ? for help, or q to quit.", "dim")]
        body = Text("\n", justify="center").join([heading, Text(), *rows])
        frame = box.DOUBLE if self.symbols.unicode else box.ASCII
        self.console.print(Panel(body, frame, border_style="green", width=self.width))

    def rule(self, words: str) -> None:
        line = self.symbols.pick("─", "-")
        self.say()
        self.say((line * 2, "green"), f" {words} ", (line * (self.width - len(words) - 4), "green"))

    @property
    def width(self) -> int:
        return min(self.console.width, 72)

    def pause(self) -> None:
        """A moment's suspense, for a person but not for a pipe."""
        if self._live:
            time.sleep(_PAUSE_SECONDS)

    def ask(self, question: Text, understand: Callable[[str], Answer]) -> Answer:
        """Ask until `understand` accepts the answer, which it gets trimmed and in lower case."""
        while True:
            self.console.print(question, end=" ", soft_wrap=True)
            answer = self._read()
            if answer in QUIT_WORDS:
                raise Leaving
            if answer in HELP_WORDS and self.help:
                self.say("\n", "\n".join(self.help), "\n")
                continue
            try:
                return understand(answer)
            except Misheard as problem:
                self.say((str(problem), "yellow"))

    def ask_yes_or_no(self, question: str) -> bool:
        def understand(answer: str) -> bool:
            if answer not in ("y", "yes", "n", "no"):
                raise Misheard("Please type y or n.")
            return answer.startswith("y")

        return self.ask(Text.assemble(question, " ", key("y"), " or ", key("n"), ":"), understand)

    def wait(self, words: str) -> None:
        """Let a person finish reading. A pipe is not asked."""
        if self._live:
            self.ask(Text(words, "dim"), str)

    def _read(self) -> str:
        line = sys.stdin.readline() if sys.stdin else ""
        if not line:
            self.say()
            raise Leaving
        answer = line.strip().lstrip("\ufeff").lower()
        if not self._live:  # no terminal echoed it, and a transcript should read as a game
            self.say(ascii(answer[:40])[1:-1])
        return answer


def key(letter: str) -> Text:
    return Text.assemble("[", (letter, "bold cyan"), "]")
