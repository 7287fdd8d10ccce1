"""A C or C++ program, as the parent sees it."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from labs.checking import program
from labs.checking.mistakes import Failed, Finding
from labs.checking.plans import Plan
from labs.checking.program import (
    BadReply,
    Call,
    Calls,
    CannotSend,
    Ending,
    Execution,
    Function,
    Program,
    Run,
)
from labs.checking.running.channel import ChannelClosed, Reason
from labs.checking.running.cpp import source, values
from labs.checking.running.cpp.build import Build
from labs.checking.running.cpp.build_cache import BuildCache
from labs.checking.running.cpp.compiler import find_compiler
from labs.checking.running.cpp.imports import is_rewindable
from labs.checking.running.cpp.replies import Reply, Stopped, read_reply
from labs.checking.running.cpp.requests import first_batch, plan_text
from labs.checking.running.sandbox.child import Child
from labs.checking.running.sandbox.launch import Launch
from labs.checking.running.time_limit import Lost, TimeLimit, unexplained
from labs.checking.sources import Sources
from labs.errors import Disturbed, GraderError

if TYPE_CHECKING:
    from labs.checking.diagnosis.bugs import LikelyBug
    from labs.checking.diagnosis.edits import Edit

_PLANS_A_REQUEST = 1000
_MOST_BUILDS, _MOST_SWITCHES = 6, 300  # of edited programs; of edits in one
# What the libraries say as they abort. It is explained, and is not the program's own output.
_COMPLAINT = r"(?s)(terminate called |libc\+\+abi: |(host: |/)[^:\n]+:\d+: ).{,1000}\Z"


class CppProgram(Program):
    _build: Build | None = None
    _child: Child | None = None
    _hints: Sequence[str] = ()
    _is_launched = False
    _owed = 0  # replies that the child has yet to send
    _main_fails = False
    _edit = 0  # the number of the switch that is on

    def __init__(self, own: Sources, given: Mapping[str, bytes], functions: Sequence[Function]):
        super().__init__(own, given, functions)
        self._built: list[CppProgram] = []  # edited programs
        self._variants: dict[int, tuple[Edit, CppProgram | None, int]] = {}  # by the id of an edit
        self._waiting: list[Edit] = []

    def prepare(self) -> None:
        self.sources = self.own.texts | self.given_sources
        self._explained: dict[Stopped, Ending] = {}
        self._build = Build(BuildCache(find_compiler()), self.sources, self.name)
        self._child = self._new_child()  # it starts while the compiler works
        self._given_bundle = self._build.add_given(self.given)
        self._build.make(self.functions)
        self.is_rewindable = is_rewindable(self._build.binary.read_bytes())
        if not any(source.search(self.sources, r"\bmain\b")):
            self.notes.append("Your file has no main(), so it cannot run as a program by itself.")
        if self._build.warnings:
            from labs.checking.running.cpp.lint import hints

            self._hints = [f"{hint.where}: {hint.message}" for hint in hints(self._build)[:3]]
            self.notes += self._hints
        self._time_limit = TimeLimit(
            why_it_dies="it damaged the memory in which its output was kept"
        )

    def play(self, plans: Sequence[Plan], watch: Function | None = None) -> Iterator[Run]:
        header = f"p {self.functions.index(watch) if watch else -1}"
        is_absent = watch is not None and not self._mentions(watch)
        for done, plan in enumerate(plans):
            try:
                if done == 0 or not self._owed:
                    batch = first_batch(map(plan_text, plans[done : done + _PLANS_A_REQUEST]))
                    self._request(header, batch, replies=len(batch))
                reply = self._reply()
            except Lost as lost:
                self._main_fails = True
                yield Run(plan, [""], ending=lost.ending)
                continue
            ending = self._ending(reply.stopped)
            self._main_fails |= ending is not None and ending.kind != "asked"
            if ending and ending.finding.mistake in ("input-failed", "scanf-failed"):
                reply.pieces[-1] = ""  # or what it did next would be judged, and not the cause
            calls = 0 if is_absent else reply.calls
            saw_all = calls is not None and len(reply.returned) == calls <= program.WATCHED_CALLS
            returned = reply.returned if saw_all else None
            run = Run(plan, reply.pieces, reply.start, reply.reseeds, calls, returned, ending)
            if plan.invocation is not None:
                if reply.stopped and reply.stopped.kind == "abort":
                    reply.pieces[-1] = re.sub(_COMPLAINT, "", reply.pieces[-1])
                run = run._replace(status=reply.status, files=reply.files)
            yield run

    def call(
        self,
        function: Function,
        arguments: Sequence[Sequence[object]],
        plan: Plan,
        *,
        catches: bool = False,
    ) -> Calls:
        cases = [values.case_text(function, case, self.language) for case in arguments]
        results: list[Call] = []
        while True:  # long values may fill a request or its reply
            rest = slice(len(results), None)
            calls = self._call(function, first_batch(cases[rest]), plan)
            for call, case in zip(calls.results, arguments[rest], strict=False):
                left = values.as_left(function, case, call.arguments or ()) if catches else None
                results.append(call._replace(arguments=left))
            if calls.ending or not calls.results or len(results) >= len(cases):
                return calls._replace(results=results)

    def require_possible(self, function: Function, case: Sequence[object], answer: object) -> None:
        if not values.can_return(function, answer):
            from labs.checking.values.display import shown

            values.case_text(function, case, self.language)  # a fault there is the better news
            kind = f"{self.language.title} `{function.return_type}`"
            raise CannotSend(function.name, case, f"a {kind} cannot bring back {shown(answer)}")

    def _call(self, function: Function, cases: list[str], plan: Plan) -> Calls:
        if hang := self._time_limit.exhausted_by:
            return Calls([], ending=hang)
        alone = self._main_fails
        header = f"{'a' if alone else 'm'} {self.functions.index(function)}"
        try:
            self._request(header, [plan_text(plan), *cases], replies=1)
            reply = self._reply()
        except Lost as lost:
            self._main_fails = True
            return Calls([], ending=lost.ending) if alone else self._call(function, cases, plan)
        ending = self._ending(reply.stopped)
        if not (alone or reply.began_calls or reply.missing):  # main() went first, and failed
            self._main_fails = True
            return self._call(function, cases, plan)
        if reply.missing or (reply.results and reply.results[0].value is None):
            from labs.checking.running.cpp.prototypes import require_prototype

            require_prototype(function, self.sources, reply.results)
        return Calls(reply.results, reply.reseeds, ending)

    def forgive_hangs(self) -> None:
        self._time_limit.forgive()

    def trace_runs(self, plans: Sequence[Plan], *, variables: bool = False) -> list[Execution]:
        batch = first_batch(map(plan_text, plans))
        return self._trace("p -1", batch, replies=len(batch))

    def trace_calls(
        self,
        function: Function | None,
        cases: Sequence[Any],
        plan: Plan,
        *,
        variables: bool = False,
    ) -> list[Execution]:
        assert function, "only Python has snippets"
        header = f"{'a' if self._main_fails else 'm'} {self.functions.index(function)}"
        texts = first_batch(values.case_text(function, case, self.language) for case in cases)
        return self._trace(header, [plan_text(plan), *texts], replies=1)

    def lint(self) -> "list[LikelyBug]":
        from labs.checking.running.cpp.lint import lint

        self.notes[:] = [note for note in self.notes if note not in self._hints]  # not told twice
        return lint(self._build) if self._build else []

    def prepare_edits(self, edits: "Sequence[Edit]") -> "Iterator[Edit]":
        """Those that are behind switches share a build, which is made when the first is wanted."""
        from labs.checking.running.cpp.switches import can_be_switched

        self._waiting = [*filter(can_be_switched, edits)][:_MOST_SWITCHES]
        kept = {*map(id, self._waiting)}
        return (each for each in edits if id(each) in kept or not can_be_switched(each))

    @contextmanager
    def edited(self, edit: "Edit") -> Iterator[Program | None]:
        if id(edit) not in self._variants:
            self._build_for(edit)
        _, variant, number = self._variants[id(edit)]
        if variant:
            variant._edit, variant.most_lines = number, 0
        yield variant

    @property
    def is_worn_out(self) -> bool:
        return any(each and each._time_limit.is_spent for _, each, _ in self._variants.values())

    def _build_for(self, edit: "Edit") -> None:
        from labs.checking.running.cpp import switches

        assert self._build
        if not switches.can_be_switched(edit):
            self._variants[id(edit)] = edit, self._variant(edit.applied_to(self.own.texts)), 0
            return
        edits = dict(enumerate(self._waiting, 1))
        self._variants |= {id(each): (each, None, 0) for each in self._waiting}
        refused = self._build.lines_refused(switches.with_switches(self.sources, edits))
        for line in refused:
            edits.pop(switches.edit_on(line) or 0, None)
        variant = self._variant(switches.with_switches(self.own.texts, edits))
        self._variants |= {id(each): (each, variant, number) for number, each in edits.items()}

    def _variant(self, texts: source.Texts) -> "CppProgram | None":
        if len(self._built) >= _MOST_BUILDS:
            return None
        files = {name: text.encode() for name, text in texts.items()}
        self._built.append(
            variant := CppProgram(Sources(self.name, files), self.given, self.functions)
        )
        try:
            variant.prepare()
        except Disturbed:  # the whole check is made again, so that its score repeats
            raise
        except (Failed, GraderError):
            return None
        variant.own, variant._main_fails = self.own, self._main_fails
        variant._time_limit = TimeLimit(why_it_dies="", is_hasty=True)
        return variant

    def unreached(self) -> Finding | None:
        from labs.checking.running.cpp.prototypes import unreached

        return unreached(self.sources, self.function_names)

    def close(self) -> None:
        self._end_child()
        for variant in self._built:
            variant.close()
        if self._build:
            self._build.close()

    def _trace(self, header: str, items: list[str], replies: int) -> list[Execution]:
        from labs.checking.running.cpp.executions import read_executions, tracing_text

        assert self._build
        binary, executions = self._build.layout, []
        if binary.functions:
            with suppress(Lost):
                self._request(header, items, replies, tracing_text(binary))
                executions = read_executions(
                    [self._reply() for _ in range(replies)], binary, self.sources
                )
        return executions

    def _mentions(self, function: Function) -> bool:
        return any(source.may_be_function(name, self.sources) for name in function.spellings)

    def _new_child(self) -> Child:
        assert self._build
        tools = [*self._build.tools, str(self._build.binary.parent)]
        return Child(Launch("labs.checking.running.cpp.launcher", "supervisor", tools))

    def _end_child(self) -> None:
        if self._child:
            self._child.close()
        self._child, self._is_launched, self._owed = None, False, 0

    def _launch(self, child: Child) -> None:
        assert self._build
        files = [str(self._build.cache.host), str(self._build.binary), int(self.is_rewindable)]
        limits = [program.OUTPUT_BYTES, program.PAUSES]
        given = "" if self.is_rewindable else self._given_bundle  # such a program opens no file
        try:
            child.send(json.dumps([*files, *limits, given]).encode())
            greeting = child.receive(10).decode("utf-8", "replace")
        except ChannelClosed as ended:
            greeting = f"it ended with code {ended.returncode}"
        if greeting != "ready":
            raise Disturbed(
                f"The runner for {self.language.title} programs did not start: {greeting}. "
                f"Deleting {self._build.cache.folder} has it built afresh."
            )
        self._is_launched = True

    def _request(self, header: str, items: list[str], replies: int, tracing: str = "") -> None:
        if self._owed:  # the caller stopped reading, and what is left may never end
            self._end_child()
        self._child = self._child or self._new_child()
        if not self._is_launched:
            self._launch(self._child)
        seconds = self._time_limit.next_limit()
        try:
            self._child.send(
                ";".join([f"{header} {self._edit} {seconds}{tracing}", *items]).encode()
            )
        except ChannelClosed as ended:
            raise self._lost(ended.reason) from None
        self._owed = replies

    def _reply(self) -> Reply:
        assert self._child
        try:
            line = self._time_limit.receive(self._child)
            self._owed -= 1
            return read_reply(line)
        except ChannelClosed as ended:
            if ended.reason == "died":  # no student's code can end the supervisor
                raise Disturbed(
                    "The program's process was killed from outside, or could not be started. "
                    "The machine may be short of memory."
                ) from None
            raise self._lost(ended.reason) from None
        except BadReply:
            raise self._lost("died") from None

    def _lost(self, reason: Reason) -> Lost:
        self._end_child()
        return self._time_limit.lost(reason)

    def _ending(self, stopped: Stopped | None) -> Ending | None:
        if stopped is None:
            return None
        if self.most_lines:  # nobody will read why
            return self._time_limit.note(unexplained(stopped.kind))
        if stopped not in self._explained:
            from labs.checking.running.cpp.explanations import explain

            assert self._build
            self._explained[stopped] = explain(stopped, self._build)
        return self._time_limit.note(self._explained[stopped])
