"""A program that wants other answers than the handout's, such as `yes` for `y`."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from labs.checking.games.allowances import Allowances
from labs.checking.games.fouls import Foul
from labs.checking.games.game import Game
from labs.checking.games.phrases import QUESTION
from labs.checking.games.script import ScriptReferee
from labs.checking.mistakes import Mistake
from labs.checking.program import Program

_USUAL_PAIRS = ("yes no", "Yes No", "y n", "Y N", "1 0", "1 2")
_LITERAL = r"""(?:["']|[=!]= *)(\w+)\b(?! +[a-z]+ +[a-z])"""  # a sentence's first word is none
_MOST_CHOICES, _MOST_TRIED = 4, 12


class _OtherAnswers(NamedTuple):
    topic: str
    mistake: Mistake
    taught: Mapping[str, str]  # for each of the program's answers

    def charge(self, game: Game) -> Iterator[Foul]:
        for event in game.events:
            if event.phrase is QUESTION and (taught := self.taught.get(event.value.answer)):
                foul = Foul(self.topic, self.mistake, {event.line: f"it must accept {taught} here"})
                foul.about = self.mistake.brief
                yield foul
                return


def own_answers(referee: ScriptReferee, program: Program) -> Iterator[Allowances]:
    if sum(game.is_faulty for game in referee.first_games) < len(referee.games) / 4:
        return
    allowed, typed = referee.allowed, dict[str, set[str]]()
    for game in referee.games:
        for what, answer in zip(game.asked, game.answers, strict=True):
            typed.setdefault(what, set()).add(answer)
    literals = {*re.findall(_LITERAL, "\n".join(program.own.texts.values()))}
    for answers in typed.values():
        is_a_choice = 2 <= len(answers) <= _MOST_CHOICES and all(map(str.isalpha, answers))
        if not is_a_choice or answers & allowed.own_answers.keys():
            continue
        taught = sorted(answers, key=lambda answer: (answer[0] not in "yY", answer))
        for own in [*dict.fromkeys(_likely(taught, literals))][:_MOST_TRIED]:
            pairs = {answer: its for answer, its in zip(taught, own, strict=True) if answer != its}
            departure = _departure(referee, taught, own, {its: each for each, its in pairs.items()})
            yield allowed._replace(own_answers={**allowed.own_answers, **pairs}).charging(
                departure.charge
            )


def are_obeyed(referee: ScriptReferee) -> bool:
    """Whether the game mostly goes on rightly after each of the program's own answers."""
    given, ignored = Counter[str](), Counter[str]()
    for game in referee.games if referee.allowed.own_answers else ():
        given.update({*game.answers})
        if game.foul and game.answers and game.line in game.transcript.prompts:
            ignored[game.answers[-1]] += 1
    # A `1` may only be getting past a question that wants a number, and is another one altogether.
    is_a_leap = not all(map(_is_like, own := referee.allowed.own_answers, own.values()))
    if is_a_leap and 2 * sum(game.is_finished for game in referee.games) < len(referee.games):
        return False
    return all(2 * times < given[answer] for answer, times in ignored.items())


def _likely(taught: Sequence[str], literals: set[str]) -> Iterator[tuple[str, ...]]:
    """The usual pairs that the source mentions, and then its words that begin as ours do."""
    usual = [tuple(pair.split()) for pair in _USUAL_PAIRS if len(taught) == 2]
    same_way = [pair for pair in usual if pair[0][0].lower() == taught[0][0]]
    spellings = [
        [answer, *sorted(each for each in literals - {answer} if _is_like(each, answer))]
        for answer in taught
    ]
    numbered = tuple(str(number) for number in range(1, len(taught) + 1))
    for own in (*same_way, *product(*spellings), *usual, *(each[::-1] for each in usual), numbered):
        if set(own) & literals - set(taught) and len(set(own)) == len(own):
            yield own


def _is_like(one: str, other: str) -> bool:
    return one.lower().startswith(other.lower()) or other.lower().startswith(one.lower())


def _departure(
    referee: ScriptReferee, taught: Sequence[str], own: Sequence[str], meant: Mapping[str, str]
) -> _OtherAnswers:
    """It is filed as the commonest foul that the handout's answers lead to, under that name."""
    counts = referee.fouls.counts
    fouls = Counter({(topic, name): n for topic in counts for name, n in counts[topic].items()})
    (((topic, name), _),) = fouls.most_common(1)
    wanted, taken = (" and ".join(f"`{each}`" for each in words) for words in (taught, own))
    mistake = Mistake(
        name,
        "The program wants other answers than the handout's",
        f"Your program does as it is told when the answers are {taken}. The checker types "
        f"{wanted}, as the handout says, so it must accept those.",
        brief=f"Accept the answers {wanted}.",
    )
    return _OtherAnswers(topic, mistake, meant)
