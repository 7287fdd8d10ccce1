"""What a script works with: one run of the program, read from top to bottom."""

import re
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from labs.checking.games.allowances import Allowances
from labs.checking.games.fouls import RUNS, Foul
from labs.checking.games.phrases import NOT_SAID, QUESTION, Firmness, Phrase, phrase_for
from labs.checking.games.throws import DICE, Throw, chosen, summed, thrown
from labs.checking.games.transcript import Event, Transcript
from labs.checking.mistakes import Mistake
from labs.checking.plans import prompt_key
from labs.checking.program import Call, Run
from labs.checking.setting import Setting

NO_OUTPUT = Mistake(
    "no-output",
    "The program prints nothing",
    "Your program ended without printing anything. Run it yourself. Does it reach the lines "
    "that print, or does it exit or return before them?",
    symptom=True,
    points_at="nothing",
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
    "The rules do not call for this line here. Look at what decides whether it is printed.",
    symptom=True,
)
SECOND_ANSWER = Mistake(
    "second-answer",
    "The program gives two different answers",
    "Your program gives this answer twice, and the two do not agree. Print it only once.{advice}",
    points_at="words",
)
NEVER_OVER = Mistake(
    "game-never-over",
    "The game does not come to an end",
    "The checker answered {answers} questions, and the game was still not over. Look at what "
    "should end it, and at whether that can ever happen.",
    symptom=True,
    points_at="stopping",
)
_WHY_NONE = (
    " None is what a function gives back when it ends without a `return`. If a function prints "
    "its answer, it has nothing to hand to another `print`."
)

MOST_ANSWERS = 200  # that depend on the output, in one game
_LOOKAHEAD = 200  # events
_PLANNED: Any = object()


class Replay(Exception):
    """The script must start again: with these answers typed, or else because of a new phrase."""

    def __init__(self, answers: tuple[str, ...] | None = None) -> None:
        self.answers = answers


class Context(NamedTuple):
    """What all of one referee's games have in common."""

    setting: Setting
    words: Any  # the course's phrases
    allowed: Allowances
    rules: Any
    function_calls: Mapping[str, Mapping[str, Call]]
    phrases: dict[Phrase, None]  # all that the script has named so far
    choices: dict[tuple[str | Phrase, ...], tuple[Phrase, ...]]  # the same, as it named them


class Game:
    """Each call goes on from the last. docs/authors.md says what each is for.

    A script may be run several times on one game, so all that it finds out is kept here.
    """

    line = 0  # of what was read last
    is_finished = False  # the script has reached its end
    allows_pauses = True  # anywhere, as in a game that asks nothing
    has_optional_question = False
    starts_again = False  # the program went on to another game, which has been cut off
    is_fresh = False  # its draws count as evidence about chance
    foul: Foul | None = None  # the one that stopped the script
    first_foul_line = 0  # where the script stood then

    def __init__(
        self,
        transcript: Transcript,
        context: Context,
        planned: Sequence[object],
        typed: tuple[str, ...] | None,
    ) -> None:
        """`planned` are the answers that are known ahead, and `typed` those of this run."""
        self.transcript, self.run, self.context = transcript, transcript.run, context
        self.course, self.rules = context.setting.course, context.rules
        self.checks, self.words = context.setting.checks, context.words
        self.function_calls, self.events = context.function_calls, transcript.events
        if transcript.prompts:
            self._drop_free_questions()
        self.answers: list[str] = []  # so far
        self.early_answers: list[str] = []  # those that were chosen before anything was read
        self.read: list[Event] = []
        self.drawn: list[Hashable] = []
        self.facts: list[Hashable] = []
        self.judged: set[str] = set()
        self.fouls: list[Foul] = []  # past which the script went on
        self.departures: list[Foul] = []
        self.position = 0  # in `events`
        self._planned, self.typed = iter(planned), typed

    # Questions

    def asks(self, what: str, *, answer: Any = _PLANNED, optional: Mistake | None = None) -> Any:
        """The program asks a question here. Returns the answer that the checker typed.

        A first question that is `optional` may be left out, as that mistake. It then returns None.
        """
        if answer is _PLANNED:
            if (answer := next(self._planned, _PLANNED)) is _PLANNED:
                raise ValueError(f"`answers` has no choices for the question that asks {what}.")
        elif not self.read:
            self.early_answers.append(str(answer))
        text, count = str(answer), len(self.answers)
        at = self._find((QUESTION,)) if self.typed is not None else None
        if optional and not count:
            if self.context.allowed.skips_first:
                self.answers.append(text)
                self.departures.append(self._not_asked(what, optional))
                return None
            self.has_optional_question = True
            if at and any(each.value and not each.firmness for each in self.events[:at]):
                at = None
        if at is None and self.typed is not None:
            raise self._not_asked(what, optional or NOT_ASKED)
        if at is None or not self.typed or self.typed[count : count + 1] != (text,):
            if "\n" in text:
                raise ValueError(f"The answer to the question that asks {what} is not one line.")
            if count >= MOST_ANSWERS:
                raise Foul(RUNS, NEVER_OVER, {self.line: "and so on"}, answers=count)
            raise Replay((*self.answers, text))
        self.answers.append(text)
        self.position, self.line, self.allows_pauses = at + 1, self.events[at].line, False
        return answer

    def is_asked_again(self, question: Event) -> bool:
        """Whether an earlier question had the same prompt."""
        prompts = self.transcript.prompts.items()
        *earlier, own = (prompt_key(text) for line, text in prompts if line <= question.line)
        return own in earlier

    @cached_property
    def rng(self) -> Random:
        """For the script's own choices. It follows from the game's seed."""
        return Random(self.run.plan.luck)

    # Phrases

    def shows(self, phrase: str | Phrase) -> Any:
        """The program prints this next. Returns the number that stands for each `{}`."""
        return self.says(phrase)[1]

    def says(self, *phrases: str | Phrase) -> tuple[Any, Any]:
        """The program prints one of these next. Returns which, and its numbers."""
        due = self.context.choices.get(phrases) or self._learn(phrases)
        at = self._find(due)
        event = self.events[at := self._find_later(due) if at is None else at]
        self.position, self.line = at + 1, event.line
        self.read.append(event)
        value = event.value
        return phrases[due.index(event.phrase)], list(value) if type(value) is tuple else value

    def sees(self, *phrases: str | Phrase) -> Event | None:
        """What comes next, if it is one of these, or `QUESTION`. It is not read yet."""
        at = self._find(self.context.choices.get(phrases) or self._learn(phrases))
        return None if at is None else self.events[at]

    def hears(self, *phrases: str | Phrase) -> list[Event]:
        """Reads every mention of these, however faint, until something else comes."""
        due, heard = self.context.choices.get(phrases) or self._learn(phrases), []
        for at in range(self.position, len(self.events)):
            event = self.events[at]
            if event.phrase in due:
                heard.append(event)
                self.position = at + 1
            elif not event.firmness:
                break
        return heard

    def mentions(self, *phrases: str | Phrase) -> list[Event]:
        """All that there are in the whole run, read or not."""
        due = self.context.choices.get(phrases) or self._learn(phrases)
        return [event for event in self.events if event.phrase in due]

    @property
    def next_line(self) -> int:
        """That of the next question or plain phrase, or else one past the last."""
        rest = (each.line for each in self.events[self.position :] if not each.firmness)
        return next(rest, len(self.transcript.lines))

    # Chance

    def fair_dice(self, faces: Sequence[Any], sides: int = 6) -> None:
        """These numbers are one throw of fair dice, in any order. Its topics: `DICE`, `SEEDING`."""
        self._draw(thrown(tuple(faces), sides))

    def fair_total(self, total: float, dice: int = 2, sides: int = 6) -> None:
        """Likewise, where only their sum is shown."""
        self._draw(summed(total, dice, sides))

    def fair_choice(self, value: Hashable, among: Sequence[Hashable]) -> None:
        """The program chose this evenly among those. Its topics are `DICE` and `SEEDING` too."""
        self._draw(chosen(value, among if isinstance(among, range) else tuple(among)))

    def by_chance(self, *values: Hashable) -> None:
        """These need not be fair, but they must differ from run to run. Its topic is `SEEDING`."""
        self.drawn.append(values)

    # Rules

    def require(self, topic: str, holds: bool, mistake: Mistake, **blanks: object) -> None:
        """A rule of your own, about what was read so far. `blanks` fill the mistake's message."""
        self.judged.add(topic)
        if not holds:
            foul = Foul(topic, mistake, {self.line: "this is wrong"}, unfinished=False, **blanks)
            foul.needed = {each.line for each in self.events[: self.position]}
            raise foul

    def flag(self, foul: Foul) -> None:
        """Record a foul, and go on with the game."""
        if not self.fouls:
            self.first_foul_line = self.line
        foul.steps = len(self.read) + len(self.answers)
        self.fouls.append(foul.with_traceback(None))

    def excuse(self) -> None:
        """The run was cut short through no fault of the program's."""
        self.run = self.transcript.run = self.run._replace(ending=None)
        self.position = len(self.events)

    @property
    def has_misread(self) -> bool:
        """Whether the script stopped because what it had just read was itself wrong."""
        foul = self.foul
        return bool(foul and self.read and not foul.unfinished and {*foul.marks} == {self.line})

    def again_in(self, run: Run) -> "Game":
        """Another run that printed just the same, and so needs no judging of its own."""
        game, transcript = object.__new__(Game), object.__new__(Transcript)
        game.__dict__, transcript.__dict__ = self.__dict__.copy(), self.transcript.__dict__.copy()
        game.run = transcript.run = run
        game.transcript = transcript
        return game

    def follow(self, script: Any) -> None:
        """Run the script. Nothing that matters may be left over after it."""
        try:
            script(self)
        except Foul as foul:
            if not self.fouls:
                self.first_foul_line = self.line
            self.foul = foul.with_traceback(None)
            if not self.read and foul.unfinished:
                self.foul = self._why_it_never_began() or self.foul
            return
        self.is_finished = True
        if self.position < len(self.events) and (at := self._blocker()) is not None:
            self.foul, self.first_foul_line = self._unexpected(self.events[at]), self.line
        elif len(self.read) < len(self.events) and Firmness.NO_NUMBER in [
            e[3] for e in self.events
        ]:
            self.foul = self._second_answer()

    # The cursor

    def _learn(self, phrases: tuple[str | Phrase, ...]) -> tuple[Phrase, ...]:
        due = tuple(phrase_for(each) if isinstance(each, str) else each for each in phrases)
        self.context.choices[phrases] = due
        if new := [each for each in due if each not in self.context.phrases and each.text]:
            self.context.phrases.update(dict.fromkeys(new))
            raise Replay
        return due

    def _drop_free_questions(self) -> None:
        """With no answers planned, every question is a pause. An opening one is allowed for."""
        asked = [each for each in self.events if each.phrase is QUESTION]
        if self.run.plan.answers is not None:
            asked = [each for at, _ in self.context.allowed.opening for each in asked[at : at + 1]]
        if asked:
            lines = {each.line for each in asked}
            self.events = [
                e for e in self.events if e.phrase is not QUESTION or e.line not in lines
            ]

    def _find(self, due: tuple[Phrase, ...]) -> int | None:
        """The first plain mention of these, or else the firmest, before anything else comes."""
        faint, events, at = None, self.events, self.position
        if at == len(events):
            return None
        if events[at][1] in due and not events[at][3]:  # the usual case, and the quickest test
            return at
        for at in range(self.position, min(len(events), self.position + _LOOKAHEAD)):
            event = events[at]
            if event.phrase not in due:
                if self._matters(event):
                    break
            elif not event.firmness:
                return at
            elif event.firmness < (Firmness.NO_NUMBER if faint is None else events[faint].firmness):
                faint = at
        return faint

    def _matters(self, event: Event) -> bool:
        """A banner does not, nor a faint mention, nor saying the same again."""
        if event.phrase is QUESTION:
            return True
        if event.firmness or not self.read:
            return False
        earlier = reversed(self.read) if event.value else self.read[-1:]
        last = next((each for each in earlier if each.phrase is event.phrase), None)
        return last is None or last.value != event.value

    def _blocker(self) -> int | None:
        places = range(self.position, len(self.events))
        return next((at for at in places if self._matters(self.events[at])), None)

    def _find_later(self, due: tuple[Phrase, ...]) -> int:
        """Something else came first. Unless that was a question, the script can go on past it."""
        at = self._blocker()
        if at is None:
            raise self._missing(due)
        blocker, rest = self.events[at], self.events[at : at + _LOOKAHEAD]
        later = [n for n, each in enumerate(rest) if each.phrase in due and not each.firmness]
        if blocker.phrase is not QUESTION:
            if (
                not later
                or len(self.fouls) > _LOOKAHEAD
                or any(each.phrase is QUESTION for each in rest[: later[0]])
            ):
                raise self._missing(due)
            self.flag(self._unexpected(blocker))
            return at + later[0]
        has_said_more = self.transcript.find(r"\w", self.line + 1, blocker.line) is not None
        is_next_turn = self.is_asked_again(blocker) or (has_said_more and not later)
        raise self._missing(due) if is_next_turn else self._unexpected(blocker)

    # Its fouls

    def _unexpected(self, event: Event) -> Foul:
        if event.phrase is QUESTION:
            return Foul(RUNS, ASKS_MORE, {event.line: "it asks here"})
        return Foul(RUNS, OUT_OF_TURN, {event.line: "this does not belong here"})

    def _missing(self, due: tuple[Phrase, ...]) -> Foul:
        shown = [each.text.replace("{}", "N") for each in due]
        at, start = self._blocker(), self.line + bool(self.position)
        stop = len(self.transcript.lines) if at is None else self.events[at].line
        mistake, marks = NOT_PRINTED, {self.line: "nothing follows this"}
        if (line := self.transcript.find(r"\w", start, stop)) is not None:
            mistake, marks = NOT_SAID, {line: "not from here on"}
        elif at is not None:
            marks = {stop: "this comes instead"}
        foul = Foul(
            RUNS, mistake, marks, unfinished=True, phrases="\n".join(shown), phrase=shown[0]
        )
        foul.went_on, foul.needed = at is not None, {e.line for e in self.events[: self.position]}
        return foul

    def _not_asked(self, what: str, mistake: Mistake) -> Foul:
        rest = self.events[self.position :]
        marks = {rest[0].line if rest else self.line: "it should have asked by now"}
        return Foul(RUNS, mistake, marks, unfinished=not rest, what=what)

    def _why_it_never_began(self) -> Foul | None:
        """A "Password?" that no answer gets past is the reason, and not the words that are missing."""
        if self.transcript.is_blank and not self.transcript.prompts:
            return Foul(RUNS, NO_OUTPUT, unfinished=True)
        is_held_up = self.transcript.prompts and not (self.run.plan.answers or self.run.ending)
        if is_held_up and not re.search(r"\d", "".join(self.run.pieces[1:])):
            return Foul(RUNS, ASKS_MORE, {max(self.transcript.prompts): "it asks here"})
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

    def _draw(self, draw: Throw) -> None:
        self.judged.add(DICE)
        if not draw.total:
            raise draw.foul(self.line)
        self.drawn.append(draw)
