"""The child's main loop: one JSON request a line in, one reply for each run out."""

from __future__ import annotations

import builtins
import gc
import json
import os
import sys

from labs.checking.running.python.runtime.chance import PlannedChance
from labs.checking.running.python.runtime.clock import Clock
from labs.checking.running.python.runtime.console import Console
from labs.checking.running.python.runtime.given import GivenFiles, files_written
from labs.checking.running.python.runtime.habits import allow_habits
from labs.checking.running.python.runtime.leftovers import Leftovers
from labs.checking.running.python.runtime.modules import Modules
from labs.checking.running.python.runtime.tracebacks import (
    caller,
    describe,
    free_locals,
    raised,
    stack_of,
)
from labs.checking.running.python.runtime.tracer import Tracer
from labs.checking.running.python.runtime.watchdog import Watchdog
from labs.checking.running.sandbox.ticks import start_ticks
from labs.checking.values.codec import Keywords, pack_result, unpack_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from types import FrameType
    from typing import Any, BinaryIO, NoReturn

# Bound now, since a program may replace them.
_exit, _decode = os._exit, json.loads
_encode = json.JSONEncoder(check_circular=False, separators=(",", ":"), default=repr).encode
_SIMPLE = (int, float, str, tuple, list)
_KEPT_OUTPUT = 1_000_000  # of all the calls in one request
_REPLY_ITEMS = 100_000  # of results, after which the parent must ask for the rest of the calls
_WATCHED_ITEMS = 100  # in each value that a watched function returns

# The first `compile` sets the compiler up, which is done here while the parent is busy.
compile("", "", "exec")


class Stop(BaseException):
    """Unwinds the student's code when its run is over."""


def main(requests: BinaryIO, replies: BinaryIO) -> None:
    server = Server(requests.readline(), replies)
    start_ticks(server.watchdog.tick)
    gc.freeze()  # so that collecting each run's leavings need not look through ours
    for line in requests:
        server.answer(line)


class Server:
    """Whoever makes one hands it each line, and sees that `watchdog.tick` is called."""

    def __init__(self, first_line: bytes, replies: BinaryIO) -> None:
        setup = _decode(first_line)
        self.replies = replies
        self.file: str = setup["file"]
        self.watched_runs: int = setup["watched_runs"]
        self.watched_calls: int = setup["watched_calls"]
        self.written_files: int = setup["written_files"]
        self.own_files: dict[str, str] = setup["sources"]
        folder = os.getcwd()  # noqa: PTH109
        self.modules = Modules(setup["sources"] | setup["modules"], folder)
        self.clock, self.chance = Clock(), PlannedChance(uses_shared=self.mentions("random"))
        self.console = Console(setup["output_bytes"], setup["pauses"], self.stop)
        self.watchdog = Watchdog(setup["seconds"], self.own_files, self.beat, self.stuck)
        self.ending: dict[str, Any] | None = None
        self.stops = self.status = self.most_lines = 0
        self.case_files: dict[str, bytes] = {}
        self.tracer: Tracer | None = None
        self.partial_reply: Callable[[], dict[str, Any]] = dict
        self.install()
        self.leftovers = Leftovers(folder, GivenFiles(folder, setup["given"]))

    def install(self) -> None:
        self.clock.install()
        self.chance.install()
        self.console.install()
        allow_habits(self.modules.folder, self.mentions)
        if self.mentions("datetime"):
            self.clock.install_datetime()
        if self.mentions("cstdlib") and "cstdlib.py" in self.modules.sources:
            cstdlib = type(sys)("cstdlib")
            exec(self.modules.code("cstdlib.py"), vars(cstdlib))
            sys.modules["cstdlib"] = self.chance.install_cstdlib(cstdlib)
        vars(os)["_exit"] = self.exit_at_once
        sys.meta_path.insert(0, self.modules)  # ahead of a given module's copy in the folder

    def mentions(self, module: str) -> bool:
        sources = self.modules.sources
        return any(module in sources[file] for file in sources if file != "cstdlib.py")

    # Requests

    def answer(self, line: bytes) -> None:
        request = _decode(line)
        tracing, self.most_lines = request.pop("trace", None), request.pop("most_lines", 0)
        self.tracer = tracing and Tracer(self.own_files, self.console, self.give_up, **tracing)
        getattr(self, request.pop("do"))(**request)

    def compile(self) -> None:
        self.attempt(lambda: self.modules.code(self.file))
        self.send({})

    def edit(self, sources: dict[str, str]) -> None:
        """It has no reply."""
        for file, text in sources.items():
            if self.modules.sources[file] != text:
                self.modules.sources[file] = text
                self.modules.compiled.pop(file, None)

    def play(self, plans: list[list[Any]], watch: list[str] | None) -> None:
        self.partial_reply = lambda: {"pieces": self.console.take()}
        for number, plan in enumerate(plans):
            watch = watch if number < self.watched_runs else None
            returns = self.load(plan, self.file, watch or [], self.tracer)
            reply = self.partial_reply()
            if plan[-1]:  # it has an invocation
                reply |= {"status": self.status, "files": self.files_left()}
            if watch and not self.mentions("threading"):  # calls in other threads go unseen
                function = self.modules.find(watch)
                code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
                if code or not function:
                    reply["returned"] = returns.get(code, [])[: self.watched_calls]
            self.send(reply)

    def call(
        self,
        plan: list[Any] | None,
        outline: str,
        names: list[str],
        cases: list[Any],
        catches: bool = False,
    ) -> None:
        self.load_for_calls(plan, outline)
        function = self.modules.find(names)
        if function is None:
            self.send({"missing": True})
            return

        def run(case: list[Any]) -> object:
            keywords = case[-1] if case and type(case[-1]) is Keywords else None
            return function(*case) if keywords is None else function(*case[:-1], **keywords)

        self.each((case and unpack_arguments(case) for case in cases), run, catches)

    def evaluate(
        self, plan: list[Any] | None, outline: str, cases: list[str], catches: bool = False
    ) -> None:
        self.load_for_calls(plan, outline)
        names: dict[str, Any] = {}
        for module in reversed(self.modules.loaded.values()):
            names |= vars(module)
        for name in names.keys() & vars(builtins).keys() - {"__name__"}:
            if not callable(names[name]):  # a variable called `list` must not hide the real one
                del names[name]

        def run(snippet: str) -> object:
            scope, (statements, _, last) = dict(names), snippet.strip().rpartition("\n")
            exec(statements, scope)
            return eval(last, scope)

        self.each(cases, run, catches, load_ending=self.ending)

    # Running the student's code

    def load(
        self, plan: list[Any], file: str, watch: list[str], tracer: Tracer | None = None
    ) -> dict[object, list[object]]:
        """Run the program from its first line, as `python stepN.py` would.

        If there is a function to `watch`, the result has what each piece of code returned.
        """
        returns: dict[object, list[object]] = {}
        _, clock_ns, entropy, answers, shift, streak, extra_answers, drifts, invocation = plan
        self.close_files()
        module = self.modules.fresh("__main__", self.file)
        self.leftovers.clear()
        self.console.begin()
        self.console.listen(answers, extra_answers)
        sys.argv, self.status = [self.file], 0
        if invocation:
            self.invoke(*invocation)
        self.clock.set(clock_ns)
        self.chance.begin(entropy, shift, streak, drifts=drifts)

        def enter(frame: FrameType, event: str, value: object) -> Any:
            frame.f_trace_lines = False
            return record if frame.f_code.co_filename in self.own_files else None

        def record(frame: FrameType, event: str, value: object) -> Any:
            if event == "return":
                # An object is not kept, or a file that the program has dropped would stay open.
                is_wanted = frame.f_code.co_name in watch or isinstance(value, _SIMPLE)
                packed = pack_result(value, _WATCHED_ITEMS)[0] if is_wanted else None
                returns.setdefault(frame.f_code, []).append(packed)
            return record

        def run() -> None:
            self.count_lines()
            if watch:
                sys.settrace(enter)
            try:
                exec(self.modules.code(file), vars(module))
            except SystemExit as ending:
                self.note_status(ending.code)
            self.leftovers.finish()

        self.attempt(tracer.follow(run) if tracer else run)
        return returns

    def count_lines(self) -> None:
        """Stop the run or call that begins now, if it goes past `most_lines`."""
        left = self.most_lines

        def count(frame: FrameType, event: str, value: object) -> Any:
            nonlocal left
            if event == "call" and frame.f_code.co_filename not in self.own_files:
                return None
            if (left := left - 1) < 0:
                self.stop("lines")
            return count

        if left and not self.tracer:
            sys.settrace(count)

    def invoke(self, args: list[str], files: list[list[str]]) -> None:
        import warnings

        warnings.simplefilter("ignore")  # Python's own are not the program's output
        sys.argv += args
        self.console.as_in_a_shell()
        own = GivenFiles(self.modules.folder, {name: text.encode().hex() for name, text in files})
        own.restore()
        self.case_files = own.files

    def files_left(self) -> dict[str, str | None]:
        if not self.leftovers.may_have_written:
            return {}
        self.close_files()
        before = self.leftovers.given.files | self.case_files
        limits = self.written_files, self.console.output_bytes
        return files_written(self.modules.folder, before, *limits)

    def close_files(self) -> None:
        self.console.muted = True  # the last run's objects may print as they are collected
        if self.leftovers.may_hold_files:
            self.console.begin()  # its sys.stdout may be one of them
            self.leftovers.close_files(self.modules.loaded.values())
            self.console.flush()

    def note_status(self, code: object) -> None:
        """As Python does with what `exit` is given."""
        if code is None or isinstance(code, int):
            self.status = (code or 0) % 256
        else:
            self.status = 1
            if self.console.input_ends:
                self.console.flush()
                self.console.write(f"{code}\n".encode(errors="replace"))

    def exit_at_once(self, status: int) -> NoReturn:
        self.note_status(status)
        self.stop("exit")

    def load_for_calls(self, plan: list[Any] | None, outline: str) -> None:
        """`outline`, if given, is the program with only its definitions left in.

        With no plan, the calls go on in the run that the last request began.
        """
        if plan is None:
            return
        self.partial_reply = lambda: {"loading": True}
        if outline:
            self.modules.compiled["outline"] = compile(outline, self.file, "exec")
        self.load(plan, "outline" if outline else self.file, [])
        self.console.begin()
        self.chance.reseeds = 0

    def each(
        self,
        cases: Iterable[Any],
        run: Callable[[Any], object],
        catches: bool,
        load_ending: object = None,
    ) -> None:
        """Each result is a value and its output. Any exception and changed arguments follow."""
        results: list[tuple[object, ...]] = []
        self.partial_reply = lambda: {"results": results, "load_ending": load_ending}
        run = self.tracer.follow(run) if self.tracer else run

        def run_all() -> None:
            room, items, console = _KEPT_OUTPUT, 0, self.console
            for case in cases:
                if self.leftovers.may_have_written:
                    self.leftovers.restore_given()
                self.watchdog.next_turn()
                self.clock.readings = 0
                console.listen(None)
                value = error = None
                before = pack_result(case)[0] if catches and type(case) is list else None
                self.count_lines()
                try:
                    value = run(case)
                except Stop:
                    if self.ending:
                        raise
                    self.stops = 0
                except (Exception, SystemExit) as caught:
                    if catches and not (self.stops or isinstance(caught, MemoryError)):
                        error = raised(caught, self.own_files, self.modules.loaded)
                    elif not isinstance(caught, SystemExit):
                        raise
                if self.ending:
                    return
                console.flush()
                output = b"\n".join(console.pieces).decode("utf-8", "replace") if room > 0 else ""
                room -= len(output)
                if type(value) not in (int, bool, str):
                    self.watchdog.next_turn()  # packing a large result is not the program's time
                packed, size = pack_result(value)
                after, size_after = pack_result(case) if before else (None, 0)
                if error or after != before:
                    results.append((packed, output, error, None if after == before else after))
                    size += size_after
                else:
                    results.append((packed, output))
                items += size
                if items > _REPLY_ITEMS:
                    self.beat()
                    return

        self.attempt(run_all)
        self.send(self.partial_reply())

    def attempt(self, action: Callable[[], object]) -> None:
        """Do something that runs the student's code, and keep in `ending` how that went wrong."""
        self.ending, self.stops = None, 0
        self.watchdog.next_turn()
        try:
            try:
                action()
            except Stop:
                pass
            except BaseException as error:
                if isinstance(error, MemoryError):  # make room to reply in
                    for module in self.modules.loaded.values():
                        vars(module).clear()
                    free_locals(error, self.own_files)
                if not self.stops:
                    self.ending = describe(error, self.own_files, self.modules.folder)
            self.console.flush()
        except Stop:  # the last of the output was too much
            pass
        if not self.watchdog.frames:  # or else it is tracing a run that has had its time
            sys.settrace(None)
        if self.stops:
            self.console.discard()
        self.watchdog.disarm()

    def stop(self, reason: str) -> NoReturn:
        self.stops += 1
        if self.stops == 1 and reason != "exit":
            self.ending = {"kind": reason, "stack": stack_of(caller(0), self.own_files)}
        if reason == "exit":
            self.console.flush()
        self.console.muted = True
        if self.stops > 20:  # a bare `except:` keeps swallowing the Stop
            self.give_up()
        raise Stop

    def stuck(self, kind: str, frame: FrameType | None, line: int) -> NoReturn:
        if not self.stops:
            self.console.room = sys.maxsize
            self.console.flush()
            stack = stack_of(frame, self.own_files)
            stack[-1][1] = line
            self.ending = {"kind": kind, "stack": stack}
        self.give_up()

    def give_up(self) -> NoReturn:
        """Reply with what there is, and end this process: its program cannot be unwound."""
        self.watchdog.busy = False
        self.send(self.partial_reply() | {"last": True})
        _exit(0)

    # Replies

    def send(self, reply: dict[str, Any]) -> None:
        if self.ending:
            reply["ending"] = self.ending
        if self.chance.start:
            reply["start"], reply["reseeds"] = self.chance.start, self.chance.reseeds
        if self.tracer:
            reply["executions"], reply["is_cut"] = self.tracer.take(), self.tracer.is_cut
        self.write(_encode(reply).encode())

    def beat(self) -> None:
        """An empty line tells the parent that a long list of calls is still moving."""
        self.write(b"")

    def write(self, line: bytes) -> None:
        self.replies.write(line + b"\n")
        self.replies.flush()
