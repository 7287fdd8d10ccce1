"""A Python program, as the parent sees it."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from labs.checking import program
from labs.checking.mistakes import Failed, Finding
from labs.checking.plans import Plan
from labs.checking.program import (
    BadReply,
    Calls,
    CannotSend,
    Ending,
    Execution,
    Function,
    Program,
    Run,
)
from labs.checking.running.channel import Channel, ChannelClosed, Reason
from labs.checking.running.python.children import new_child
from labs.checking.running.python.replies import Reply, Stopped, read_reply
from labs.checking.running.time_limit import Lost, TimeLimit, unexplained
from labs.checking.sources import Sources
from labs.checking.values.codec import Unsendable, pack_arguments

if TYPE_CHECKING:
    from labs.checking.diagnosis.bugs import LikelyBug
    from labs.checking.diagnosis.edits import Edit

_REQUEST_ITEMS = 100_000  # of arguments, after which the rest of the calls wait for another request
_MOST_RECEIVED = 64 * 2**20  # bytes, for one list of calls
_MOST_CHILDREN = 16  # an edit that hangs behind a bare `except:` costs one
_PUT_BACK = "sources", "notes", "most_lines", "_time_limit", "_top_level_hangs", "_load_ending"


class PythonProgram(Program):
    _channel: Channel | None = None
    _owed = 0  # replies that the child has yet to send
    _received = 0  # bytes, since the last list of calls began
    _sent: Mapping[str, str] = {}  # the sources that the child has
    _top_level_hangs = False
    _load_ending: Ending | None = None  # why the program could not be run to define its functions

    def __init__(
        self,
        own: Sources,
        given: Mapping[str, bytes],
        functions: Sequence[Function],
        open_channel: Callable[[], Channel] = new_child,
    ) -> None:
        """`open_channel` reaches a fresh `runtime/serve.py`. It is called again after each hang."""
        super().__init__(own, given, functions)
        self._open_channel, self._children = open_channel, 0
        self._questions: dict[object, Ending] = {}

    def prepare(self) -> None:
        self._time_limit = TimeLimit(why_it_dies="it made Python itself stop")
        self._edits_time_limit = TimeLimit(why_it_dies="", is_hasty=True)
        self.notes += [
            f"Rename your file {name}. When you run a program yourself, Python loads that file "
            f"in place of its own `{name[:-3]}` module. The checker used the real one."
            for name in self.own.hiding
        ]
        self.sources = self.own.texts
        try:
            self._request({"do": "compile"}, replies=1)
            ending = self._ending(self._reply().stopped)
        except Lost as lost:
            ending = lost.ending
        if ending:
            raise Failed(ending.finding)

    def play(self, plans: Sequence[Plan], watch: Function | None = None) -> Iterator[Run]:
        for done, plan in enumerate(plans):
            try:
                if done == 0 or self._channel is None:
                    names = watch and watch.spellings
                    request = {"do": "play", "plans": plans[done:], "watch": names}
                    self._request(request, replies=len(plans) - done)
                reply = self._reply()
            except Lost as lost:
                self._top_level_hangs = True
                yield Run(plan, [""], ending=lost.ending)
                continue
            self._top_level_hangs |= reply.last
            calls = None if reply.returned is None else len(reply.returned)
            ending = self._ending(reply.stopped)
            chance = reply.start, reply.reseeds
            yield Run(
                plan,
                reply.pieces,
                *chance,
                calls,
                reply.returned,
                ending,
                reply.status,
                reply.files,
            )

    def call(
        self,
        function: Function,
        arguments: Sequence[Sequence[object]],
        plan: Plan,
        *,
        catches: bool = False,
    ) -> Calls:
        try:
            reply = self._call_all(function, arguments, plan, catches)
        except Lost as lost:
            return Calls([], ending=lost.ending)
        stopped = reply.stopped
        if reply.missing or (stopped and stopped.error == "TypeError" and not stopped.stack):
            from labs.checking.running.python import definitions

            if not reply.missing:
                raise Failed(definitions.wrong_parameters(function, self.sources))
            ending = self._ending(stopped) or self._load_ending
            if ending and definitions.defines(function, self.sources):
                return Calls([], ending=ending, began=False)  # that is to be mended first
            raise Failed(definitions.missing(function, self.sources))
        return Calls(list(reply.results), reply.reseeds, self._ending(stopped))

    def evaluate(self, snippets: Sequence[str], plan: Plan, *, catches: bool = False) -> Calls:
        try:
            reply = self._call_all(None, snippets, plan, catches)
        except Lost as lost:
            return Calls([], ending=lost.ending)
        stopped = reply.stopped
        if stopped and stopped.error == "NameError" and not stopped.stack and reply.load_stopped:
            return Calls([], ending=self._ending(reply.load_stopped), began=False)
        return Calls(list(reply.results), reply.reseeds, self._ending(stopped))

    def forgive_hangs(self) -> None:
        self._time_limit.forgive()

    def trace_runs(self, plans: Sequence[Plan], *, variables: bool = False) -> list[Execution]:
        executions: list[Execution] = []
        request = {"do": "play", "plans": plans, "watch": None} | _tracing(variables)
        with suppress(Lost):
            self._request(request, replies=len(plans))
            while self._owed:
                executions += self._executions(self._reply())
        return executions

    def trace_calls(
        self,
        function: Function | None,
        cases: Sequence[Any],
        plan: Plan,
        *,
        variables: bool = False,
    ) -> list[Execution]:
        try:
            reply = self._load_and(_calling(function, cases) | _tracing(variables), plan)
        except Lost:
            return []
        return self._executions(reply)

    def lint(self) -> "list[LikelyBug]":
        from labs.checking.running.python.lint import lint

        return lint(self.sources, self.functions)

    @contextmanager
    def edited(self, edit: "Edit") -> Iterator[Program]:
        """The same child runs it, since a new one would cost as much as fifty edits."""
        own = {name: getattr(self, name) for name in _PUT_BACK}
        self.sources, self.notes = edit.applied_to(self.sources), []
        self._time_limit = self._edits_time_limit
        try:
            yield self
        finally:
            vars(self).update(own)

    @property
    def is_worn_out(self) -> bool:
        return self._edits_time_limit.is_spent or self._children > _MOST_CHILDREN

    def unreached(self) -> Finding | None:
        from labs.checking.running.python.definitions import unreached

        return unreached(self.name, self.sources, self.function_names)

    def close(self) -> None:
        if self._channel:
            self._channel.close()
        self._channel, self._owed = None, 0

    def _executions(self, reply: Reply) -> list[Execution]:
        sizes = {name: text.count("\n") + 1 for name, text in self.sources.items()}
        return [
            Execution(
                [
                    line_event
                    for line_event in line_events
                    if 0 < line_event.line <= sizes.get(line_event.file, 0)
                ],
                is_cut=reply.is_cut and line_events is reply.executions[-1],
            )
            for line_events in reply.executions
        ]

    def _call_all(
        self, function: Function | None, cases: Sequence[Any], plan: Plan, catches: bool
    ) -> Reply:
        """Large values take several requests, which all go to the one run."""
        self._received = 0
        reply = self._load_and(_calling(function, cases) | {"catches": catches}, plan)
        results = list(reply.results)
        while reply.results and not (reply.stopped or reply.last) and len(results) < len(cases):
            rest = _calling(function, cases[len(results) :])
            if self._received > _MOST_RECEIVED:
                raise self._lost("flood")
            self._request(rest | {"plan": None, "outline": "", "catches": catches}, replies=1)
            reply = self._reply()
            results += reply.results
        return reply._replace(results=results)

    def _load_and(self, request: dict[str, Any], plan: Plan) -> Reply:
        """Run the program to define its functions. If it hangs first, run its definitions alone."""
        if hang := self._time_limit.exhausted_by:
            raise Lost(hang)
        outline = ""
        if self._top_level_hangs:
            from labs.checking.running.python.definitions import outline_of

            outline = outline_of(self.sources[self.name])
        self._request(request | {"plan": plan, "outline": outline}, replies=1)
        reply = self._reply()
        if not outline and (reply.loading or (reply.missing and self._stopped_to_ask(reply))):
            self._top_level_hangs = True
            self._load_ending = self._ending(reply.stopped)
            return self._load_and(request, plan)
        return reply

    def _stopped_to_ask(self, reply: Reply) -> bool:
        """A question above the functions has its own check, and must not fail theirs too.

        Nor may a crash on the answer, which was only a guess of the checker's.
        """
        return bool(reply.stopped) and "input(" in self.sources[self.name]

    def _request(self, request: dict[str, Any], replies: int) -> None:
        if self._owed:  # the caller stopped reading, and what is left may never end
            self.close()
        lines = [request]
        if self._channel is None:
            self._channel, self._children = self._open_channel(), self._children + 1
            lines.insert(0, self._setup())
        elif self._sent != self.sources:
            lines.insert(0, {"do": "edit", "sources": self.sources})
        self._sent = self.sources
        request["most_lines"] = self.most_lines
        try:
            for line in lines:
                self._channel.send(json.dumps(line).encode())
        except ChannelClosed as ended:
            raise self._lost(ended.reason) from None
        self._owed = replies

    def _setup(self) -> dict[str, Any]:
        # cstdlib is only ever imported, so most steps have no file to keep in the run's folder.
        files = {name: data.hex() for name, data in self.given.items() if name != "cstdlib.py"}
        return {
            "file": self.name,
            "sources": self.sources,
            "modules": self.given_sources,
            "given": files,
            "seconds": self._time_limit.next_limit(),
            "output_bytes": program.OUTPUT_BYTES,
            "pauses": program.PAUSES,
            "written_files": program.WRITTEN_FILES,
            "watched_runs": program.WATCHED_RUNS,
            "watched_calls": program.WATCHED_CALLS,
        }

    def _reply(self) -> Reply:
        assert self._channel
        try:
            line = self._time_limit.receive(self._channel)
            self._received += len(line)
            reply = read_reply(line)
        except ChannelClosed as ended:
            raise self._lost(ended.reason) from None
        except BadReply:
            raise self._lost("died") from None
        self._owed -= 1
        if reply.last:
            self.close()
        return reply

    def _lost(self, reason: Reason) -> Lost:
        self.close()
        return self._time_limit.lost(reason)

    def _ending(self, stopped: Stopped | None) -> Ending | None:
        if stopped is None:
            return None
        if self.most_lines:  # nobody will read why
            return self._time_limit.note(unexplained(stopped.kind))
        from labs.checking.running.python.explanations import explain

        if stopped.kind != "asked":
            return self._time_limit.note(explain(stopped, self.sources))
        if (place := (*stopped.stack,)) not in self._questions:  # most replays stop at the same few
            self._questions[place] = explain(stopped, self.sources)
        return self._questions[place]


def _calling(function: Function | None, cases: Sequence[Any]) -> dict[str, Any]:
    """A request for as many of the cases as one will hold."""
    if function is None:
        return {"do": "evaluate", "cases": cases}
    packed, items = [], 0
    for case in cases:
        try:
            arguments, size = pack_arguments(case) if case else ([], 0)
        except Unsendable as why:
            raise CannotSend(function.name, case, why) from None
        packed.append(arguments)
        if (items := items + size) > _REQUEST_ITEMS:
            break
    return {"do": "call", "names": function.spellings, "cases": packed}


def _tracing(variables: bool) -> dict[str, Any]:
    most = program.TRACED_LINES // (2 if variables else 1)  # which make each line slower
    return {"trace": {"most": most, "variables": variables}}
