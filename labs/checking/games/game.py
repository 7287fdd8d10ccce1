"""What a script works with: one run of the program, read from top to bottom."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from labs.checking.games.allowances import Allowances
from labs.checking.games.cursor import NOT_ASKED, Cursor, Due
from labs.checking.games.fouls import RUNS, Foul
from labs.checking.games.phrases import QUESTION, Phrase, phrase_for
from labs.checking.games.throws import DICE, EARLY, Throw, chosen, summed, thrown
from labs.checking.games.transcript import Event, Transcript
from labs.checking.mistakes import Mistake
from labs.checking.program import PAUSES, Call, Run
from labs.checking.setting import Setting

NEVER_OVER = Mistake(
    "game-never-over",
    "The game does not come to an end",
    "The checker answered {answers} questions, and the game was still not over.",
    advice="What should end it? Can that ever happen?",
    symptom=True,
    points_at="stopping",
)

_MOST_FLAGGED = 200
_PLANNED: Any = object()

Answers = tuple[str, ...]


class NeedsAnswers(Exception):
    """The game must be run again, beginning with these."""

    def __init__(self, answers: Answers, *, may_go_on: bool = True) -> None:
        self.answers, self.may_go_on = answers, may_go_on


class NewPhrase(Exception):
    """The run must be read again, since the script has named a phrase that was not looked for."""


class _Rng(Random):
    """Remembers its latest bits. An answer that always follows from them alone is a blind one."""

    latest: Hashable = None

    def getrandbits(self, k: int, /) -> int:
        self.latest = k, (bits := super().getrandbits(k))
        return bits


class Context(NamedTuple):
    """What all of one referee's games have in common."""

    setting: Setting
    words: Any  # the course's phrases
    allowed: Allowances
    rules: Any
    function_calls: Mapping[str, Mapping[str, Call]]
    phrases: dict[Phrase, None]  # all that the script has named so far
    dues: dict[tuple[str | Phrase, ...], Due]  # the same, as it named them


class Game(Cursor):
    """Each call goes on from the last. docs/authors.md says what each is for.

    A script may be run several times on one game, so all that it finds out is kept here.
    """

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
        typed: Answers | None,
    ) -> None:
        """`planned` are the answers that are known ahead, and `typed` those of this run."""
        events = (
            _without_free_questions(transcript, context)
            if transcript.prompts
            else transcript.events
        )
        super().__init__(transcript, events)
        self.run, self.context, self.typed = transcript.run, context, typed
        self.course, self.checks = context.setting.course, context.setting.checks
        self.words, self.rules = context.words, context.rules
        self.function_calls, self._planned = context.function_calls, iter(planned)
        self.answers: list[str] = []  # so far
        self.asked: list[str] = []  # what each was the answer to
        # For a draw, and each question's first answer before it: the question, the answer, and
        # the bits that it came from, or `EARLY` if nothing had been read yet.
        self.after_answers: list[tuple[Throw, str, str, Hashable]] = []
        self._chosen: dict[str, tuple[str, Hashable]] = {}
        self.drawn: list[Hashable] = []
        self.facts: list[Hashable] = []
        self.judged: set[str] = set()
        self.fouls: list[Foul] = []  # past which the script went on
        self.departures: list[Foul] = []

    # Questions

    def asks(self, what: str, *, answer: Any = _PLANNED, optional: Mistake | None = None) -> Any:
        """The program asks a question here. Returns the answer that the checker typed.

        A first question that is `optional` may be left out, as that mistake. It then returns None.
        """
        if answer is _PLANNED:
            if (answer := next(self._planned, _PLANNED)) is _PLANNED:
                raise ValueError(f"`answers` has no choices for the question that asks {what}.")
        else:
            self._note_chosen(what, str(answer))
        text, count = str(answer), len(self.answers)
        if "\n" in text:
            raise ValueError(f"The answer to the question that asks {what} is not one line.")
        if self.typed is None:
            raise NeedsAnswers((text,))
        if optional and not count and self.context.allowed.skips_first:
            self.answers.append(text)
            self.asked.append(what)
            self.departures.append(self._not_asked(what, optional))
            return None
        at = self._reach((QUESTION,))
        if optional and not count:
            self.has_optional_question = True
            if any(each.value and not each.firmness for each in self.events[:at]):
                at = None  # the game began without it
        if at is None:
            raise self._not_asked(what, optional or NOT_ASKED)
        if self.typed[count : count + 1] != (text,):
            if count >= PAUSES:
                raise Foul(RUNS, NEVER_OVER, {self.line: "and so on"}, answers=count)
            raise NeedsAnswers((*self.answers, text))
        self.answers.append(text)
        self.asked.append(what)
        self.position, self.line, self.allows_pauses = at + 1, self.events[at].line, False
        return answer

    @cached_property
    def rng(self) -> _Rng:
        """For the script's own choices. It follows from the game's seed."""
        return _Rng(self.run.plan.luck)

    # Phrases

    def shows(self, phrase: str | Phrase) -> Any:
        """The program prints this next. Returns the number that stands for each `{}`."""
        return self.says(phrase)[1]

    def says(self, *phrases: str | Phrase) -> tuple[Any, Any]:
        """The program prints one of these next. Returns which, and its numbers."""
        due = self.context.dues.get(phrases) or self._learn(phrases)
        if (at := self._reach(due)) is None:
            raise self._not_said(due)
        event = self.events[at]
        self.position, self.line = at + 1, event.line
        self.read.append(event)
        value = event.value
        return phrases[due.index(event.phrase)], list(value) if type(value) is tuple else value

    def sees(self, *phrases: str | Phrase) -> Event | None:
        """What comes next, if it is one of these, or `QUESTION`. It is not read yet."""
        at = self._find(self.context.dues.get(phrases) or self._learn(phrases))
        return None if at is None else self.events[at]

    def hears(self, *phrases: str | Phrase) -> list[Event]:
        """Reads every mention of these, however faint, until something else comes."""
        due, heard = self.context.dues.get(phrases) or self._learn(phrases), []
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
        due = self.context.dues.get(phrases) or self._learn(phrases)
        return [event for event in self.events if event.phrase in due]

    # Chance

    def fair_dice(self, faces: Sequence[Any], sides: int = 6) -> None:
        """These numbers are one throw of fair dice, in any order. Its topics: `DICE`, `SEEDING`."""
        self._draw(thrown(tuple(faces), sides))

    def fair_total(self, total: float, dice: int = 2, sides: int = 6) -> None:
        """Likewise, where only their sum is shown."""
        self._draw(summed(total, dice, sides))

    def fair_choice(self, value: Hashable, among: Sequence[Hashable]) -> None:
        """The program chose this evenly among those. Its topics are `DICE` and `SEEDING` too."""
        draw = chosen(value, among if isinstance(among, range) else tuple(among))
        if len(among) > 1 or not draw.total:  # one thing to choose from leaves nothing to chance
            self._draw(draw)

    def by_chance(self, *values: Hashable) -> None:
        """These need not be fair, but they must differ from run to run. Its topic is `SEEDING`."""
        self.drawn.append(values)

    # Rules

    def require(self, topic: str, holds: bool, mistake: Mistake, **blanks: object) -> None:
        """A rule of your own, about what was read so far. `blanks` fill the mistake's message."""
        self.judged.add(topic)
        if not holds:
            foul = Foul(topic, mistake, {self.line: "this is wrong"}, unfinished=False, **blanks)
            foul.needed = self._lines_so_far()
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

    # For the engine

    def follow(self, script: Callable[["Game"], object]) -> None:
        """Run the script. Nothing that matters may be left over after it."""
        try:
            script(self)
            self.is_finished = True
            if left_over := self._next_that_matters():
                raise self._unexpected(left_over)
            self.foul = self._second_answer() if len(self.read) < len(self.events) else None
        except Foul as foul:
            has_not_begun = foul.unfinished and not self.read
            self.foul = (has_not_begun and self._never_began()) or foul.with_traceback(None)
            self.foul = (self.foul.unfinished and self._fatal_question()) or self.foul
        if not self.fouls:
            self.first_foul_line = self.line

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

    def _learn(self, phrases: tuple[str | Phrase, ...]) -> Due:
        due = tuple(phrase_for(each) if isinstance(each, str) else each for each in phrases)
        self.context.dues[phrases] = due
        if new := [each for each in due if each not in self.context.phrases and each.text]:
            self.context.phrases.update(dict.fromkeys(new))
            raise NewPhrase
        return due

    def _note_chosen(self, what: str, answer: str) -> None:
        rng = vars(self).get("rng")
        self._chosen.setdefault(what, (answer, (rng and rng.latest) if self.read else EARLY))
        if rng:
            rng.latest = None

    def _reach(self, due: Due) -> int | None:
        """A phrase that is out of turn is a foul, but the script can go on past it."""
        at = self._find(due)
        if at is None and len(self.fouls) < _MOST_FLAGGED:
            at, in_the_way = self._find_past_others(due), self._next_that_matters()
            if at is not None and in_the_way:
                self.flag(self._unexpected(in_the_way))
        return at

    def _draw(self, draw: Throw) -> None:
        self.judged.add(DICE)
        if not draw.total:
            raise draw.foul(self.line)
        self.drawn.append(draw)
        if self._chosen:
            self.after_answers += [(draw, what, *its) for what, its in self._chosen.items()]
            self._chosen = {}


def _without_free_questions(transcript: Transcript, context: Context) -> list[Event]:
    """With no answers planned, every question is a pause. An opening one is allowed for."""
    asked = [each.line for each in transcript.events if each.phrase is QUESTION]
    if transcript.run.plan.answers is not None:
        asked = [line for at, _ in context.allowed.opening for line in asked[at : at + 1]]
    lines = set(asked)
    return [e for e in transcript.events if e.phrase is not QUESTION or e.line not in lines]
