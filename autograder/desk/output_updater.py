"""Keeping grades.csv, the report and the feedback pages up with the desk.

A process of its own writes them, so no marker waits for the report of a large class. It takes its
turn at the folder as any command does.
"""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from autograder.gradebook.opening import open_gradebook
from autograder.reports.output_folder import write_output
from autograder.term.following import follow_term_of
from autograder.workers import Workers
from labs.cli.exits import explain_to_print

_SHORTEST_REST, _REST_AFTER_FAILING = 1.0, 10.0  # seconds
_REST_FOR_EACH_SECOND = 2  # of work, which leaves most of the machine to the markers


class OutputUpdater:
    def __init__(self, next_call: Callable[[], Callable[[], None]]) -> None:
        """`next_call` gives what the process is to do each time, such as `update_folder`."""
        self.problem = ""  # why the files are behind the gradebook, if they are stuck
        self._next_call = next_call
        self._is_behind = False
        self._is_wanted, self._is_closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._work, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def ask(self) -> None:
        self._is_behind = True
        self._is_wanted.set()

    def close(self) -> None:
        self._is_closing.set()
        self._is_wanted.set()
        self._thread.join()

    def _work(self) -> None:
        is_last = False
        while not is_last:
            self._is_wanted.wait()
            self._is_wanted.clear()
            is_last, started = self._is_closing.is_set(), time.monotonic()
            if self._is_behind:
                self._is_behind = False
                self.problem = self._update_in_a_child()
            rest = max(_SHORTEST_REST, _REST_FOR_EACH_SECOND * (time.monotonic() - started))
            if self.problem:
                self.ask()
            self._is_closing.wait(_REST_AFTER_FAILING if self.problem else rest)

    def _update_in_a_child(self) -> str:
        try:
            with Workers(1, in_background=True) as worker:
                worker.submit(self._next_call()).result()
        except Exception as error:
            return explain_to_print(error)[0]
        return ""


def update_folder(folder: Path) -> None:
    follow_term_of(folder, _quiet)
    with open_gradebook(folder, _quiet) as book:
        write_output(book, folder)


def _quiet(_: str) -> None:
    pass
