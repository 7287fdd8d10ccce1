"""A referee for an instructor's own game, who needs only to be told how one run should go."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Any, NamedTuple

from labs.checking.fairness import Tally
from labs.checking.mistakes import Mistake
from labs.checking.plans import Plan, scramble
from labs.checking.reading.events import Question
from labs.checking.reading.transcript import Transcript
from labs.checking.referee import RUNS, Case, Foul, Referee
from labs.checking.results import Finding
from labs.checking.trial import NO_OUTPUT
from labs.course.phrases import pattern_of
from labs.course.rules import listed
from labs.steps.referees import second_answers
from labs.steps.referees.dice import DICE, FACE_MISSING
from labs.steps.referees.seeding import SEEDING, SeedingAudit, require_one_seeding

NOT_ASKED = Mistake(
    "question-missing",
    "The program does not ask",
    "Here your program must ask {what}, and wait for the answer.",
    symptom=True,
)
ASKS_MORE = Mistake(
    "extra-question",
    "The program asks an extra question",
    "Your program waits for input here, but the handout has no such question.",
    symptom=True,
    points_at="words",
)
NOT_SAID = Mistake(
    "phrase-missing",
    "Something is not printed in the words asked for",
    "Next, the checker looks for these words, with your own numbers:\n\n{phrases}\n\n"
    "Capitals, spacing and other text around them are up to you.",
)
OUT_OF_TURN = Mistake(
    "phrase-out-of-turn",
    "Something is announced that should not be",
    "The rules do not call for this line here. Look at what decides whether it is printed.",
    symptom=True,
)
NO_SUCH_FACE = Mistake(
    "die-out-of-range",
    "A die shows a number that no die has",
    "A die here shows a whole number from 1 to {sides}. Work out the smallest and the largest "
    "value that your formula for one die can give.",
    points_at="draws",
)
UNFAIR_DICE = Mistake(
    "uneven-dice",
    "The dice are not fair",
    "Of {size} that were counted, {count} were {what}. Fair dice would give about {fair:.0f}. "
    "Each die needs a new random number of its own, and every face must be as likely as the rest.",
    points_at="draws",
)

_NUMBER = r"(?:(?:and|an?)\b\W*?)?(-?\$?(?:\d{1,3}(?:,\d{3}){1,4}(?!\d)|\d{1,15})(?:\.\d{1,15})?)"
_RECITES_A_RULE = re.compile(
    r"\b(?:if|unless|when|whenever|otherwise|for each|for every|per)\b", re.IGNORECASE
)
_FEW_ANSWERS = 12  # ways to answer, up to which the dice are counted apart for each
_FEW_THROWS = 400  # ways for a handful of dice to fall, up to which each is counted

Faces = tuple[int, ...]


class Handful(NamedTuple):
    sides: int
    faces: Faces  # sorted, since a program may show them in any order


class Saying(NamedTuple):
    """One of the game's phrases, where the program printed it."""

    line: int
    start: int
    end: int
    phrase: str
    numbers: list[Any]


class Game:
    """One run of the program, read from top to bottom. Each call goes on from the last."""

    def __init__(self, transcript: Transcript, referee: "OwnGameReferee") -> None:
        self._transcript, self._referee = transcript, referee
        self._questions = [beat.line for beat in transcript.beats(Question)]
        self._answers = referee.answers_in(transcript.run.plan)
        self._line = self._column = self._asked = 0
        self._read: list[Saying] = []
        self.drawn: list[Hashable] = []

    def asks(self, what: str) -> Any:
        """The program asks a question here. Returns the answer that the checker typed."""
        if self._asked == len(self._answers):
            raise ValueError(f"`answers` has no choices for the question that asks {what}.")
        if self._asked == len(self._questions) or self._questions[self._asked] < self._line:
            marks = {} if self._transcript.is_blank else {self._line: "it should ask about here"}
            raise Foul(RUNS, NOT_ASKED, marks, unfinished=True, what=what)
        self._line = self._questions[self._asked]
        self._column = len(self._transcript.lines[self._line])
        self._asked += 1
        return self._answers[self._asked - 1]

    def shows(self, phrase: str) -> list[Any]:
        """The program prints this next. Returns the number that stands for each `{}`."""
        return self.says(phrase)[1]

    def says(self, *phrases: str) -> tuple[str, list[Any]]:
        """The program prints one of these next. Returns which, and its numbers."""
        self._referee.phrases.update(dict.fromkeys(phrases))
        for saying in self._sayings(phrases, self._line, self._column):
            self._read.append(saying)
            self._line, self._column = saying.line, saying.end
            return saying.phrase, saying.numbers
        if self._transcript.is_blank:
            raise Foul(RUNS, NO_OUTPUT, unfinished=True)
        after = self._transcript.find(r"\S", self._line + bool(self._column))
        marks = (
            {self._line: "nothing follows this"} if after is None else {after: "not from here on"}
        )
        shown = "\n".join(phrase.replace("{}", "N") for phrase in phrases)
        raise Foul(RUNS, NOT_SAID, marks, unfinished=True, phrases=shown)

    def fair_dice(self, faces: Sequence[Any], sides: int = 6) -> None:
        """These numbers are one throw of fair dice, in any order. Its topics: `DICE`, `SEEDING`."""
        self._referee.judged.add(DICE)
        for face in faces:
            if face not in range(1, sides + 1):
                marks = {self._line: f"a die cannot show {face}"}
                raise Foul(DICE, NO_SUCH_FACE, marks, sides=sides)
        self.drawn.append(Handful(sides, tuple(sorted(map(int, faces)))))

    def by_chance(self, *values: Hashable) -> None:
        """These are no dice, but they too must differ from run to run. Its topic is `SEEDING`."""
        self.drawn.append(values)

    def require(self, topic: str, holds: bool, mistake: Mistake, **blanks: object) -> None:
        """A rule of your own, about what was read last. `blanks` fill the mistake's message."""
        self._referee.judged.add(topic)
        if not holds:
            raise Foul(topic, mistake, {self._line: "this is wrong"}, unfinished=False, **blanks)

    def require_nothing_else(self) -> None:
        """What comes before the first phrase is a banner, and to repeat oneself is no foul."""
        if self._answers and self._asked < len(self._questions):
            raise Foul(RUNS, ASKS_MORE, {self._questions[self._asked]: "it asks here"})
        if not self._read:
            return
        unread = self._read[::-1]
        last, latest = unread[-1], {}
        for saying in self._sayings([*self._referee.phrases], last.line, last.start):
            while unread and unread[-1][:2] <= saying[:2]:
                last = unread.pop()
                latest[last.phrase] = last.numbers
            is_read = saying.line == last.line and saying.start < last.end
            is_repeat = latest.get(saying.phrase) == saying.numbers
            if not (is_read or (is_repeat and (saying.numbers or saying.phrase == last.phrase))):
                raise Foul(RUNS, OUT_OF_TURN, {saying.line: "this does not belong here"})
        ends: dict[str, int] = {}  # the line on which each phrase is read next
        for saying in reversed(self._read):
            if saying.numbers:
                self._require_one_answer(saying, ends.get(saying.phrase))
            ends[saying.phrase] = saying.line

    def _require_one_answer(self, saying: Saying, end: int | None) -> None:
        """From the line above it, and up to line `end`. One with other numbers is out of turn."""
        lines = self._transcript.lines
        said = lines[saying.line][saying.start : saying.end]
        start = max(saying.line - 1, 0)
        for number, line in enumerate(lines[start:end], start):
            if number in self._questions and number != saying.line:
                continue  # it holds what was typed
            text = line[saying.end : 1000] if number == saying.line else line[:1000]
            stray = second_answers.stray_value(saying.phrase, text)
            answer = stray[0] if stray and not _is_recited(stray) else ""
            if not answer and number > saying.line:
                answer = second_answers.answer_in_words(said, text, is_zero=saying.numbers == [0])
            if answer:
                raise second_answers.foul_for(saying.line, number, answer)

    def _sayings(self, phrases: Sequence[str], line: int, column: int) -> Iterator[Saying]:
        """In order, from this place on. Of two that begin together, the longer comes first."""
        for number in range(line, len(self._transcript.lines)):
            text = self._transcript.lines[number][:1000].lower()
            found = [
                Saying(number, match.start(), match.end(), phrase, [*map(_number, match.groups())])
                for phrase in phrases
                for match in _pattern(phrase).finditer(text, column * (number == line))
                if not _is_recited(match)
            ]
            yield from sorted(found, key=lambda saying: (saying.start, -saying.end))


class ThrowAudit:
    """Counts throws in several ways, in each of which fair dice have known chances."""

    def __init__(self) -> None:
        self.tallies: dict[tuple[str, int, int], Tally[Any]] = {}  # by wording, sides and dice

    def add(self, throws: Sequence[Handful], answers: str) -> None:
        for before, (sides, faces) in zip([None, *throws], throws, strict=False):
            for face in faces:
                self._count("a {}", sides, 1, face)
                if answers:
                    self._count(f"a {{}} after the answer {answers}", sides, 1, face)
            if len(faces) > 1 and _ways(sides, len(faces)):
                self._count("the throw {}", sides, len(faces), faces)
            elif len(faces) > 1:
                self._count("a throw with {} different faces", sides, len(faces), len({*faces}))
            if before:  # whatever came before, each remainder is as likely as the others
                step = (sum(faces) - sum(before.faces) - 1) % sides + 1
                self._count("tied in one same way to the throw before", sides, 1, step)

    def is_doubtful(self) -> bool:
        return any(each.is_doubtful() for key, each in self.tallies.items() if key[0] == "a {}")

    def finding(self) -> Finding | None:
        for (what, _, _), tally in self.tallies.items():
            if not tally.is_unfair():
                continue
            if what == "a {}" and (missing := tally.missing()):
                chart = tally.chart(dict.fromkeys(missing, "never"))
                return FACE_MISSING.finding(excerpt=chart, rolls=tally.size, face=missing[-1])
            odd = tally.oddest()
            return UNFAIR_DICE.finding(
                what=what.replace("{}", listed(odd, "and") if type(odd) is tuple else str(odd), 1),
                size=tally.size,
                count=tally.counts[odd],
                fair=tally.expected(odd),
            )
        return None

    def _count(self, what: str, sides: int, dice: int, outcome: Hashable) -> None:
        if (key := (what, sides, dice)) not in self.tallies:
            weights: dict[Any, int] = dict.fromkeys(range(1, sides + 1), 1)
            if dice > 1:
                weights = _ways(sides, dice) or _ways_by_variety(sides, dice)
            self.tallies[key] = Tally(weights)
        self.tallies[key].counts[outcome] += 1


class OwnGameReferee(Referee):
    """Plays on until each opening throw has met each answer, so that a rare payout is tried."""

    least, most = 600, 12_000

    def __init__(self, play: Callable[[Game], None], answers: Sequence[Sequence[object]]) -> None:
        super().__init__()
        self.play, self.answers = play, answers
        self.ways_to_answer = prod(map(len, answers))
        self.phrases: dict[str, None] = {}
        self.seeding, self.audit = SeedingAudit(), ThrowAudit()
        self.openings: set[tuple[str, Handful]] = set()

    def answers_in(self, plan: Plan) -> list[object]:
        choices = enumerate(self.answers)
        return [each[scramble(plan.luck + number) % len(each)] for number, each in choices]

    def plan(self, seed: int) -> Plan:
        plan = Plan.of(seed)
        return plan._replace(answers=tuple(map(str, self.answers_in(plan))) or None)

    def judge(self, transcript: Transcript) -> None:
        game = Game(transcript, self)
        require_one_seeding(transcript)
        try:
            self.play(game)
            game.require_nothing_else()
        finally:  # dice that were read before a foul are still evidence
            if self.seeding.is_fresh(transcript, tuple(game.drawn)):
                throws = [each for each in game.drawn[:200] if isinstance(each, Handful)]
                is_few = self.ways_to_answer <= _FEW_ANSWERS
                answers = ", ".join(transcript.run.plan.answers or ()) if is_few else ""
                self.audit.add(throws, answers)
                self.openings.update((answers, throw) for throw in throws[:1])

    def has_seen_enough(self) -> bool:
        if self.seeding.is_stuck or self.audit.finding():
            return True
        kinds = {(throw.sides, len(throw.faces)) for _, throw in self.openings}
        answers = {answers for answers, _ in self.openings}
        wanted = len(answers) * sum(len(_ways(*kind)) for kind in kinds)
        return len(self.openings) >= wanted and not self.audit.is_doubtful()

    def conclude(self) -> None:
        self.seeding.conclude(self.fouls, self.judged)
        if SEEDING not in self.fouls.counts and (finding := self.audit.finding()):
            self.fouls.add(DICE, finding)

    def case(self, topic: str) -> Case | None:
        """The course's `seeding` is a rule for the stock steps, so it is not quoted here."""
        case = super().case(topic)
        if not (topic == SEEDING and case and (origin := case.finding.origin)):
            return case
        own_words = {"seed_source": "as the handout says", "runs_differ_by": "at different times"}
        blanks = {**origin.blanks, **own_words}
        finding = origin.mistake.finding(excerpt=case.finding.excerpt, where="", **blanks)
        return case._replace(finding=finding)


def playing(
    play: Callable[[Game], None], answers: Sequence[Sequence[object]] = ()
) -> Callable[[], Referee]:
    """A step's referee. `play` follows one run; `answers` has the choices for each question."""
    for choices in answers:
        if isinstance(choices, str) or not isinstance(choices, Sequence) or not choices:
            raise ValueError('`answers` has a list for each question: [range(1, 7), ["y", "n"]].')
    return lambda: OwnGameReferee(play, answers)


@cache
def _pattern(phrase: str) -> re.Pattern[str]:
    return re.compile(pattern_of(re.sub(r"\{\w+\}", "{}", phrase), {"": _NUMBER}))


def _number(text: str) -> float:
    digits = text.replace("$", "").replace(",", "")
    return float(digits) if "." in digits else int(digits)


def _is_recited(match: re.Match[str]) -> bool:
    """As in `You win $1 for each match`: the rest of its sentence makes it a rule, not news."""
    if not _RECITES_A_RULE.search(match.string):
        return False
    before = re.split(r"[.!?]", match.string[: match.start()])[-1]
    after = re.match(r"[\w ]*", match.string[match.end() :])
    return bool(_RECITES_A_RULE.search(f"{before} {after and after[0]}"))


@cache
def _ways(sides: int, dice: int) -> dict[Faces, int]:
    """In how many orders each throw can fall. Nothing, if there are too many throws to count."""
    if comb(sides + dice - 1, dice) > _FEW_THROWS:
        return {}
    return {
        faces: factorial(dice) // prod(map(factorial, Counter(faces).values()))
        for faces in combinations_with_replacement(range(1, sides + 1), dice)
    }


def _ways_by_variety(sides: int, dice: int) -> dict[int, int]:
    """In how many ways the dice can show just so many different faces."""
    return {
        shown: comb(sides, shown)
        * sum((-1) ** n * comb(shown, n) * (shown - n) ** dice for n in range(shown))
        for shown in range(1, min(sides, dice) + 1)
    }
