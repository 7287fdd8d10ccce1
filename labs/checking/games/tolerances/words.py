"""Words that only look like a phrase, and a program's own words for one.

A line in other words is tried as each phrase in turn. "Well done" is taken for "You win" if the
games then go by the rules. That earns partial credit only, and never a pass.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice
from typing import NamedTuple

from labs.checking.games.allowances import Allowances
from labs.checking.games.cursor import ASKS_MORE, OUT_OF_TURN
from labs.checking.games.firmness import Firmness
from labs.checking.games.fouls import RUNS, Foul
from labs.checking.games.game import Game
from labs.checking.games.phrases import QUESTION, Finder, Mention, Phrase, blanks_for, simplified
from labs.checking.games.recaps import echoes_in, repeats_in
from labs.checking.games.script import ScriptReferee
from labs.checking.mistakes import Mistake
from labs.checking.program import Program

PRINTED_TWICE = Mistake(
    "printed-twice",
    "The same thing is printed twice",
    "Your program prints this twice, so it looks as if it happened twice. Print it in one place "
    "only.",
    brief="Print each line like `{line}` only once.",
    points_at="words",
)

_LEARNT = "learnt"
_GAMES, _LINES, _VALUES = 12, 40, 6  # in which, and among which, readings are looked for
_MOST_TRIED = 120
_NEARLY_ALL = 0.8


class _Token(NamedTuple):
    place: tuple[str, int]  # the two words before it, and how many tokens have come since those
    text: str
    start: int
    end: int


class _ByPlace(NamedTuple):
    """Reads "Sum: 7" as a phrase with values. `picks` count from the token at `place`."""

    phrase: Phrase
    place: tuple[str, int]
    picks: tuple[int, ...]

    def find(self, text: str) -> Iterator[Mention]:
        for picked in self.picked(text):
            value = self.phrase.value_of([each.text for each in picked])
            yield Mention(self.phrase, picked[0].start, picked[-1].end, value, form=_LEARNT)

    def picked(self, text: str) -> Iterator[list[_Token]]:
        tokens = _tokens(text, self.phrase.token)
        for at, token in enumerate(tokens[: max(len(tokens) - self.picks[-1], 0)]):
            if token.place == self.place:
                yield [tokens[at + pick] for pick in self.picks]


class _ByWords(NamedTuple):
    """Reads "Bad luck" as a phrase with no value, or one that never varies, as "You lose $1"."""

    phrase: Phrase
    words: str
    value: tuple[int, ...]

    def find(self, text: str) -> Iterator[Mention]:
        if _words(text) == self.words:
            yield Mention(self.phrase, len(text), len(text), self.value, form=_LEARNT)


def small_talk(referee: ScriptReferee, program: Program) -> Iterator[Allowances]:
    """Such as "You lost your first chance", or a "Player rolled 7" that repeats the full roll."""
    allowed = referee.allowed
    events = (each for game in referee.first_games if game.is_faulty for each in game.events[:200])
    forms = dict.fromkeys((e.phrase, e.form) for e in events if e.firmness < Firmness.NO_NUMBER)
    for phrase, form in forms:
        if form not in ("", _LEARNT):
            yield allowed._replace(ignored=allowed.ignored | {(phrase, form)})


def recaps(referee: ScriptReferee, program: Program) -> Iterator[Allowances]:
    """Kinds of line that never show anything new. All at once, as each result has its own."""
    games = (game for game in referee.first_games if len(game.lines) < 10 * _LINES)
    found = {(kind, is_repeat) for game in games for _, kind, is_repeat in repeats_in(game)}
    if kinds := {kind for kind, _ in found if (kind, False) not in found} - referee.allowed.recaps:
        yield referee.allowed._replace(recaps=referee.allowed.recaps | kinds)


def echoes(referee: ScriptReferee, program: Program) -> Iterator[Allowances]:
    """As when a function prints a roll, and so does its caller. One stuck roll is no sign of it."""
    found = [echoes_in(game) for game in referee.first_games if game.events]
    if all(found) and any(len({event.value for event in each}) > 1 for each in found):
        yield referee.allowed.charging(_printed_twice)._replace(echoes=True)


def _printed_twice(game: Game) -> Iterator[Foul]:
    lines = game.transcript.lines
    for first in islice((event.line for event in game.events if event.value), 1):
        if lines[first] in lines[first + 1 :]:
            marks = {lines.index(lines[first], first + 1): "this is printed again"}
        else:
            marks = {first: "this is printed twice"}
        yield Foul(RUNS, PRINTED_TWICE, marks, unfinished=False, line=lines[first].strip())


def own_values(referee: ScriptReferee, program: Program) -> Iterator[Allowances]:
    """These come first, since a result can be told only once all that led to it is known."""
    lines, phrases = _unread_lines(referee), referee.player.context.phrases
    readings = (each for text in lines for phrase in phrases for each in _by_place(phrase, text))
    games = referee.games[:100]
    return _learning(referee, (e for e in dict.fromkeys(readings) if _is_plausible(e, games)))


def own_words(referee: ScriptReferee, program: Program) -> Iterator[Allowances]:
    readings: list[Finder] = []
    for text in _unread_lines(referee, only_if_lacking=True):
        if not _words(text) or any(
            e.phrase.sizes == (0,) for e in referee.player.reader.read_line(text)
        ):
            continue
        for phrase in referee.player.context.phrases:
            if phrase.sizes == (0,):
                readings.append(_ByWords(phrase, _words(text), ()))
            elif type(phrase) is Phrase and phrase.sizes == (1,) and not re.search(r"\d", text):
                readings += [_ByWords(phrase, _words(text), (number,)) for number in (1, 0)]
    return _learning(referee, dict.fromkeys(readings))


def _learning(referee: ScriptReferee, readings: Iterable[Finder]) -> Iterator[Allowances]:
    allowed = referee.allowed.charging(_other_words)
    new = islice((each for each in readings if each not in allowed.learnt), _MOST_TRIED)
    return (allowed._replace(learnt=(*allowed.learnt, each)) for each in new)


def are_read_rightly(referee: ScriptReferee) -> bool:
    """Whether what has been learnt mostly keeps to the rules."""
    games = [game for game in referee.games if any(each.form == _LEARNT for each in game.read)]
    last = (game for game in games if game.read[-1].form == _LEARNT)
    # If the same question comes again, what was taken for the end of the game was not.
    misread = sum(e.has_misread or (e.is_finished and _asks_again(e)) for e in last)
    is_made_up = games and referee.seeding.never_varies  # as a constant that is taken for a draw
    return 2 * misread <= len(games) and not is_made_up


def _asks_again(game: Game) -> bool:
    question = game.sees(QUESTION)
    return question is not None and game.is_asked_again(question)


def _other_words(game: Game) -> Iterator[Foul]:
    for phrase, line in {e.phrase: e.line for e in game.events[::-1] if e.form == _LEARNT}.items():
        marks = {line: "these are not the handout's words"}
        foul = Foul(RUNS, phrase.unreadable, marks, unfinished=False, **blanks_for([phrase]))
        foul.about = phrase.text
        yield foul


def _unread_lines(referee: ScriptReferee, *, only_if_lacking: bool = False) -> list[str]:
    """Commonest first, from the games that may only be lacking words."""
    games = (game for game in referee.games if (game.fouls or game.foul) and not game.has_misread)
    lacking = (each for each in games if _first_foul(each).mistake not in (ASKS_MORE, OUT_OF_TURN))
    lacking = (each for each in lacking if _first_foul(each).unfinished or not only_if_lacking)
    lines = Counter(line for game in islice(lacking, _GAMES) for line in _unread(game))
    return [line for line, _ in lines.most_common()]


def _first_foul(game: Game) -> Foul:
    return next(filter(None, [*game.fouls, game.foul]))


def _texts(game: Game) -> list[str]:
    return [_simplified(line) for line in game.transcript.lines[:200]]


def _unread(game: Game) -> list[str]:
    """From where the script first went wrong, to the next thing that it could have read."""
    start = min([game.first_foul_line, *_first_foul(game).marks])
    later = (
        e.line for e in game.events if e.line > game.first_foul_line and not e.firmness and e.value
    )
    stop = next(later, len(game.transcript.lines)) if game.read else len(game.transcript.lines)
    return [*dict.fromkeys(map(_simplified, game.transcript.lines[start : stop + 1][:_LINES]))]


def _by_place(phrase: Phrase, text: str) -> Iterator[_ByPlace]:
    tokens = _tokens(text, phrase.token)[:_VALUES]
    for size in filter(None, phrase.sizes):
        for first, *rest in combinations(range(len(tokens)), size):
            yield _ByPlace(phrase, tokens[first].place, (0, *(each - first for each in rest)))


def _is_plausible(reading: _ByPlace, games: Sequence[Game]) -> bool:
    """Its values are likely ones, and not just repeats, as "Your point is 6" after a roll of 6."""
    phrase, values, repeats = reading.phrase, list[object](), 0
    first_values = set()
    for game in games:
        read, earlier = {each.line for each in game.events if each.phrase is phrase}, set[str]()
        count = len(values)
        for line, text in enumerate(_texts(game)):
            if line in read:
                earlier.update(each.text for each in _tokens(text, phrase.token))
                continue
            for picked in reading.picked(text):
                values.append(phrase.value_of([each.text for each in picked]))
                repeats += picked[-1].text in earlier
        first_values.update(values[count : count + 1])
    is_a_counter = len(first_values) == 1 < len(set(values))  # as in "Roll 1 of 5"
    return repeats < _NEARLY_ALL * len(values) and not is_a_counter and phrase.are_likely(values)


_simplified = lru_cache(maxsize=4096)(simplified)  # games repeat their lines


@lru_cache(maxsize=4096)
def _tokens(text: str, pattern: str) -> list[_Token]:
    # One that begins a line is known by the word after it.
    found, words, count = [], [re.findall(r"[^\W\d]{3,}|$", text)[0], ""], 0
    for match in re.finditer(rf"(?P<token>{pattern})|[^\W\d]+", text[:200]):
        if match["token"]:
            found.append(_Token((" ".join(words[-2:]), count), match[0], *match.span()))
            count += 1
        elif match[0] not in ("a", "an"):
            words, count = [*words, match[0]], 0
    return found


@lru_cache(maxsize=4096)
def _words(text: str) -> str:
    """A line without what may vary in it: numbers, and cards such as `KH`."""
    return " ".join(re.findall(r"\b(?![ajqk][hcsd]\b)[^\W\d]{2,}\b|[^\W\x00-\x7f]+", text[:200]))
