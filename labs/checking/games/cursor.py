"""A place in a run's events. It knows what is due, so it can say "expected this, saw that"."""

import re
from collections.abc import Hashable, Iterator

from labs.checking.games.firmness import Firmness
from labs.checking.games.fouls import RUNS, Foul
from labs.checking.games.phrases import NOT_SAID, QUESTION, Phrase, blanks_for, letters_of
from labs.checking.games.transcript import Event, Transcript
from labs.checking.mistakes import Mistake
from labs.checking.plans import prompt_key

NO_OUTPUT = Mistake(
    "no-output",
    "The program prints nothing",
    "Your program ended without printing anything.",
    advice="Run it yourself. Does it reach the lines that print?",
    symptom=True,
)
NOT_ASKED = Mistake(
    "question-missing",
    "The program does not ask",
    "Here your program must ask {what}, and wait for the answer.",
    symptom=True,
)
ASKS_MORE = Mistake(
    "extra-question",
    "The program asks an extra question",
    "Your program waits for input here, but the handout has no question at this point. If this is "
    "the same question again, the answer before it was not accepted.",
    symptom=True,
    points_at="words",
)
NOT_PRINTED = Mistake(
    NOT_SAID.name,
    "Something is not printed",
    "Here the rules call for these words, but your program did not print them:\n\n{phrases}",
    symptom=True,
    points_at="next",
)
OUT_OF_TURN = Mistake(
    "phrase-out-of-turn",
    "Something is announced that should not be",
    "This line says `{phrase}`, and by the rules that is wrong here.",
    advice="Look at the test that lets it be printed. If it is only a remark, use other words.",
    symptom=True,
)
SECOND_ANSWER = Mistake(
    "second-answer",
    "The program gives two different answers",
    "Your program gives this answer twice, and the two do not agree. Print it only once.{advice}",
    points_at="words",
)
_WHY_NONE = (
    " None is what a function gives back when it ends without a `return`. If a function prints "
    "its answer, it has nothing to hand to another `print`."
)

_LOOKAHEAD = 200  # events

Due = tuple[Phrase, ...]  # one of these is to come next


def out_of_turn(event: Event) -> Foul:
    marks = {event.line: "this does not belong here"}
    return Foul(RUNS, OUT_OF_TURN, marks, phrase=event.phrase.shown)


class Cursor:
    position = 0  # in `events`
    line = 0  # of what was read last

    def __init__(self, transcript: Transcript, events: list[Event]) -> None:
        self.transcript, self.events = transcript, events
        self.read: list[Event] = []  # the phrases that were due, so far

    @property
    def next_line(self) -> int:
        """That of the next question or plain phrase, or else one past the last."""
        rest = (each.line for each in self.events[self.position :] if not each.firmness)
        return next(rest, len(self.transcript.lines))

    def is_asked_again(self, question: Event) -> bool:
        """Whether an earlier question had the same prompt."""
        prompts = self.transcript.prompts.items()
        *earlier, own = (prompt_key(text) for line, text in prompts if line <= question.line)
        return own in earlier

    def _find(self, due: Due) -> int | None:
        """The first firm mention of these, or else the firmest, before anything else comes."""
        faint, events, at = None, self.events, self.position
        if at == len(events):
            return None
        if events[at].phrase in due and not events[at].firmness:  # the usual case, made quick
            return at
        for at in range(self.position, min(len(events), self.position + _LOOKAHEAD)):
            event = events[at]
            if event.phrase not in due:
                if self._matters(event):
                    break
            elif event.firmness <= Firmness.STATED:
                return at
            elif event.firmness < (Firmness.NO_NUMBER if faint is None else events[faint].firmness):
                faint = at
        return faint

    def _find_past_others(self, due: Due) -> int | None:
        """Where these come after phrases that are out of turn, but before any other question."""
        for at, event in enumerate(self.events[self.position :][:_LOOKAHEAD], self.position):
            if event.phrase in due and not event.firmness:
                return at
            if event.phrase is QUESTION:
                break
        return None

    def _matters(self, event: Event) -> bool:
        """A banner does not, nor a faint mention, nor saying the same again."""
        if event.phrase is QUESTION:
            return True
        if event.firmness or not self.read:
            return False
        earlier = reversed(self.read) if event.value else self.read[-1:]
        last = next((each for each in earlier if each.phrase is event.phrase), None)
        return last is None or last.value != event.value

    def _next_that_matters(self) -> Event | None:
        return next(filter(self._matters, self.events[self.position :]), None)

    def faint_mentions(self) -> Iterator[tuple[Hashable, Event, bool]]:
        """Each with its line's wording, and whether it was due. A banner or an echo is left out."""
        last, is_own = None, bool(self.read) and type(self.read[0].phrase) is Phrase
        for event in self.events[:_LOOKAHEAD] if is_own else ():
            is_due, is_echo = event in self.read, last is event.phrase
            last = event.phrase if is_due or is_echo or event.phrase is QUESTION else last
            is_faint = Firmness.PLAIN < event.firmness < Firmness.CONDITIONAL
            if is_faint and type(event.phrase) is Phrase and event.line >= self.read[0].line:
                words = letters_of(self.transcript.lines[event.line])
                if is_due or not is_echo:
                    yield (event.phrase, words), event, is_due

    # What went wrong

    def _unexpected(self, event: Event) -> Foul:
        if event.phrase is QUESTION:
            return Foul(RUNS, ASKS_MORE, {event.line: "it asks here"})
        return out_of_turn(event)

    def _not_said(self, due: Due) -> Foul:
        instead, start = self._next_that_matters(), self.line + bool(self.position)
        stop = instead.line if instead else len(self.transcript.lines)
        other_words = self.transcript.find(r"\w", start, stop)
        if instead and instead.phrase is QUESTION and not self.is_asked_again(instead):
            comes_later = any(each.phrase in due for each in self.events[self.position :])
            if comes_later or other_words is None:
                return self._unexpected(instead)
        marks = {stop: "this comes instead"} if instead else {self.line: "nothing follows this"}
        marks = marks if other_words is None else {other_words: "not from here on"}
        mistake = NOT_PRINTED if other_words is None else NOT_SAID
        foul = Foul(RUNS, mistake, marks, unfinished=True, **blanks_for(due))
        foul.went_on, foul.needed = bool(instead), self._lines_so_far()
        return foul

    def _not_asked(self, what: str, mistake: Mistake) -> Foul:
        rest = self.events[self.position :]
        marks = {rest[0].line if rest else self.line: "it should have asked by now"}
        return Foul(RUNS, mistake, marks, unfinished=not rest, what=what)

    def _never_began(self) -> Foul | None:
        """A "Password?" that no answer gets past is the reason, and not the missing words."""
        prompts, run = self.transcript.prompts, self.transcript.run
        if not prompts:
            return Foul(RUNS, NO_OUTPUT, unfinished=True) if self.transcript.is_blank else None
        if run.plan.answers or run.ending or re.search(r"\d", "".join(run.pieces[1:])):
            return None
        return Foul(RUNS, ASKS_MORE, {max(prompts): "it asks here"})

    def _fatal_question(self) -> Foul | None:
        """A question that was not due got another's answer, so a crash on that is no mistake."""
        run, unread = self.transcript.run, self.events[self.position :]
        is_fatal = run.ending and run.ending.kind == "crash" and not run.pieces[-1].strip()
        if is_fatal and unread and unread[-1].phrase is QUESTION:
            return self._unexpected(unread[-1])
        return None

    def _second_answer(self) -> Foul | None:
        """As `Fee: $None` or `Fee: unknown`, beside `Fee: $20`. After `$0`, `free` is the same."""
        for stray in (each for each in self.events if each.firmness is Firmness.NO_NUMBER):
            is_worded = bool(stray.form)
            reach = stray.line - 1 if is_worded else stray.line + 1
            given = [e for e in self.read if e.phrase is stray.phrase and e.line <= reach]
            if not given or (is_worded and stray.line in self.transcript.prompts):
                continue
            if given[-1].value != (0,) or not re.match(r"\W*(free|no|zero)", stray.value):
                first, second = sorted((given[-1].line, stray.line))
                marks = {first: "one answer", second: "and another" if second > first else "two"}
                return Foul(RUNS, SECOND_ANSWER, marks, advice=_WHY_NONE * ("none" in stray.value))
        return None

    def _lines_so_far(self) -> set[int]:
        return {each.line for each in self.events[: self.position]}
