"""Questions that a program asks beside its script's. Each is answered as its words suggest."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from labs.checking.games.allowances import Allowances
from labs.checking.games.fouls import RUNS, Foul
from labs.checking.games.game import Game
from labs.checking.games.phrases import QUESTION, letters_of
from labs.checking.games.script import ScriptReferee
from labs.checking.games.seeding import ASKS_FOR_SEED, SEEDING
from labs.checking.mistakes import Mistake, SourceLine
from labs.checking.plans import last_words, prompt_key
from labs.checking.program import Program

EXTRA_QUESTION = Mistake(
    "extra-question",
    "The program asks an extra question",
    "Your program waits for input here, but the handout has no such question. Take this question "
    "out. (A pause just before the program ends is fine.)",
    brief="Take out {prompt}.",
    points_at="words",
)
ASKS_FOR_NUMBER = Mistake(
    "asks-for-a-number",
    "The program waits for a number that nobody types",
    "Your program waits for a number here, but the handout has no such question. Take this "
    "question out.",
    brief=EXTRA_QUESTION.brief,
    points_at="words",
)
ASKS_FOR_EVER = Mistake(
    "keeps-asking",
    "The program keeps asking for input",
    "Your program waits for an answer here, but the handout has no such question. Take this "
    "question out.",
    brief=EXTRA_QUESTION.brief,
    points_at="words",
)
STARTS_AGAIN = Mistake(
    "starts-again",
    "The program starts again",
    "When it has finished, your program goes back and asks this again. In this step, one run "
    "plays just once.",
    brief="Take out the loop that starts again: one run plays just once.",
    points_at="stopping",
)

_PAUSE = (
    r"\b(press|hit|push|tap)\b.{0,12}\b(enter|return|key|anything)\b"
    r"|\b(enter|return)\W+to (exit|quit|close|continue|finish|end|leave|roll|start|begin)"
    r"|\b(enter|type) any ?(key|char\w*|letter|thing) to (exit|quit|close|finish|end|leave)"
)
_ANY_KEY = r"^(?!.*enter).*key|\b(enter|type) any"
_NAMES_ITS_ANSWER = r"(?i)\b(?:type|enter|press)\W+(\w+)\W+to (?:roll|throw|play|start|begin|deal)"
_YES_OR_NO = r"\by(es)?\b.{0,30}\bno?\b|again|another|ready|continue|want to|like to"
_CHOICE = r"\b[a-z]/[a-z]\b|\bhit\b.*\bsta(nd|y)\b"
_FAREWELL = r"(?i)(bye|thank)[^.!]*\W*$"
_NAMES_ITS_END = r"(?i)\b(?:type|enter|press)\W+(?!enter|return|any)(\w+)\W+to (?:quit|exit|stop)"
_SEED = r"\bseed\b|lucky number"
_GUESSES = (
    (r"\bname\b|\bwho\b", "Sam"),
    (r"\bbet\b|wager|stake|risk", "5"),
    (r"money|bank|balance|chips|cash|deposit|wallet|buy.?in|\$", "100000"),
    (r"\bage\b|how old", "30"),
    (r"\b11\b", "11"),
    (r"how many.*(rolls|times)", "5"),
    (r"how many|number", "1"),
)
_YES_OR_NO_GUESSES = (r"\b(roll|throw)\b|ready", "y"), (rf"{_YES_OR_NO}|more", "n")
_OFFERS_YES_OR_NO = r"\by(es)?\W*(/|or)\W*no?\b"  # so "Play for $5? (y/n)" is not about money
_SURELY_EXTRA = (
    "name|who|bet|wager|money|chips|bank|balance|howold|age$|pressenter"  # in a prompt's key
)
_EXTRA = EXTRA_QUESTION, ASKS_FOR_NUMBER, ASKS_FOR_EVER
_MOST_TRIED = 6  # prompts


class Prompt(NamedTuple):
    key: str  # as `Plan.extra_answers` has it
    text: str  # its last words
    is_bare: bool  # nothing stands on the line where the answer is typed
    is_early: bool  # nothing has been announced yet
    place: int  # how many answers were typed before it
    stopped_as: str  # the mistake that ended the run there, if any did
    source: SourceLine | None  # and the line

    @property
    def is_pause(self) -> bool:
        if re.search(_PAUSE, self.text, re.IGNORECASE):
            return not re.search(r"(?i)\bor\b.*\bto\b|\by\b", self.text)
        asks = re.search(rf"(?i)[?:>]\W*$|{_YES_OR_NO}|\benter\b|{_CHOICE}", self.text)
        is_wordless = self.is_bare and not (self.stopped_as and self.is_early)
        return not asks and (is_wordless or bool(re.search(_FAREWELL, self.text)))

    @property
    def is_for_a_seed(self) -> bool:
        return bool(re.search(_SEED, self.text, re.IGNORECASE)) and not self.is_pause

    def answers(self) -> list[str]:
        """Those that are worth trying, likeliest first."""
        text = self.text.lower()
        if self.is_pause:  # `cin >> x` does not take an empty line
            return ["x" if re.search(_ANY_KEY, text) else "", "0"]
        named = re.search(_NAMES_ITS_ANSWER, self.text) or re.search(_NAMES_ITS_END, self.text)
        guesses = *(() if re.search(_OFFERS_YES_OR_NO, text) else _GUESSES), *_YES_OR_NO_GUESSES
        guess = next((answer for words, answer in guesses if re.search(words, text)), "1")
        if named or self.is_for_a_seed or guess not in "yn":
            return [*dict.fromkeys([named[1] if named else guess, "1"])]
        offer = re.search(r"(?i)\b(y|yes)\b.{0,30}?\b(no?)\b", self.text)
        offer = offer or re.search(r"(?i)\b(yes)\b(?:.*\b(no)\b)?", self.text)
        yes, no = (offer[1], offer[2] or "n") if offer else "yn"
        return [yes, no] if guess == "y" or self.is_early else [no, yes]

    def charge(self, game: Game) -> Iterator[Foul]:
        """What it costs in this game. A pause is free at the end, or where nothing is asked."""
        prompts = game.transcript.prompts
        own = {each.line for each in game.events if each.phrase is QUESTION}
        lines = [n for n in prompts if n not in own and prompt_key(prompts[n]) == self.key]
        if lines and self.is_pause:
            said = [
                e.line for at, e in enumerate(game.events) if at < game.position or not e.firmness
            ]
            last = -1 if game.allows_pauses else max([game.line, *said])
            lines = [line for line in lines if line < last]
        if lines:
            topic = SEEDING if self.is_for_a_seed else RUNS
            foul = Foul(topic, self._mistake(), {lines[0]: "it asks here"}, prompt=self._quoted())
            foul.about, foul.source = self.key, self.source
            yield foul

    def _mistake(self) -> Mistake:
        if self.is_for_a_seed:
            return ASKS_FOR_SEED
        named = (each for each in (ASKS_FOR_NUMBER, ASKS_FOR_EVER) if each.name == self.stopped_as)
        return next(named, EXTRA_QUESTION)

    def _quoted(self) -> str:
        """A long one is cut between words. Its question is at the end."""
        if self.is_bare and self.is_pause:
            return "the pause"
        if not (text := self.text):
            return "the question that has no words"
        end = text if len(text) <= 80 else f"... {text[-76:].partition(' ')[2] or text[-76:]}"
        return f"the question `{end}`"


def extra_questions(referee: ScriptReferee, program: Program) -> Iterator[Allowances]:
    """Any prompt may be the extra one: "Your name?" can come just where the script's is due."""
    allowed, (new, due) = referee.allowed, _unanswered(referee)
    if len(strays := [each for each in new if each.key not in due and not each.is_early]) > 1:
        yield _with_extra_answers(allowed, [(each, each.answers()[0]) for each in strays[:30]])
    for prompt in new[:_MOST_TRIED]:
        for answer in prompt.answers():
            if prompt.key not in due or len(new) > 1:
                yield _with_extra_answers(allowed, [(prompt, answer)])
            if prompt.is_early and not prompt.is_pause:
                # Answered every time, a bet or a "Play again?" could go on for ever.
                once = allowed._replace(opening=(*allowed.opening, (prompt.place, answer)))
                once = once.charging(prompt.charge)
                yield once._replace(ends_at=once.ends_at | {letters_of(prompt.text)}).charging(
                    _starting_again
                )
                yield once
    unasked = (each for each in referee.games if each.has_optional_question and not each.answers)
    if any(not each.transcript.is_blank for each in unasked):
        yield allowed._replace(skips_first=True)


def opening_questions(referee: ScriptReferee, program: Program) -> Iterator[Allowances]:
    """A game may get no further until all of several are answered: a name, and then "Ready?"."""
    early = [each for each in _unanswered(referee)[0] if each.is_early][:_MOST_TRIED]
    if len(early) > 1:
        yield _with_extra_answers(referee.allowed, [(each, each.answers()[0]) for each in early])


def are_extra(referee: ScriptReferee) -> bool:
    """Whether the questions that are allowed for cannot be the script's own, asked out of turn."""
    games, allowed = referee.games, referee.allowed
    keys = {foul.about for game in games for foul in game.departures if foul.mistake in _EXTRA}
    asked = (game.transcript.prompts[line] for game in games for line in _due(game))
    own = {prompt_key(text)[-10:] for text in asked}
    if any(key[-10:] in own for key, _ in allowed.extra_answers):
        return False
    is_answered = any(len(game.answers) > game.has_optional_question for game in games)
    is_wanted = any(len(game.typed or ()) > game.has_optional_question for game in games)
    return is_answered or not is_wanted or all(re.search(_SURELY_EXTRA, key) for key in keys)


def _unanswered(referee: ScriptReferee) -> tuple[list[Prompt], set[str]]:
    """The faulty games' prompts, and the keys of those that the script took for its own in play."""
    prompts, due = dict[str, Prompt](), set()
    for game in [game for game in referee.games if game.transcript.is_faulty][:30]:
        for prompt, was_due in _prompts_in(game):
            prompts.setdefault(prompt.key, prompt)
            if was_due and not prompt.is_early:
                due.add(prompt.key)
    new = [each for each in prompts.values() if each.key not in dict(referee.allowed.extra_answers)]
    if any(re.search(_SEED, what) for game in referee.games[:30] for what in game.asked):
        new = [each for each in new if not each.is_for_a_seed]  # that is the script's own
    return sorted(new, key=lambda each: (each.key in due, each.is_for_a_seed)), due


def _due(game: Game) -> set[int]:
    """The lines of the questions that the script took for its own."""
    return {each.line for each in game.events[: game.position] if each.phrase is QUESTION}


def _prompts_in(game: Game) -> Iterator[tuple[Prompt, bool]]:
    """Each with whether the script took it for its own."""
    transcript, run = game.transcript, game.run
    said = [each.line for each in transcript.events if each.phrase is not QUESTION and each.value]
    due = _due(game)
    asked = [each.line for each in transcript.events if each.phrase is QUESTION]
    opening = {asked[place] for place, _ in game.context.allowed.opening if place < len(asked)}
    stopped_as = run.ending.finding.mistake if run.ending else ""
    if stopped_as == ASKS_FOR_EVER.name and run.plan.answers is not None:
        stopped_as = ""  # it has only used up the script's answers
    is_at_input = run.ending and stopped_as in (ASKS_FOR_NUMBER.name, ASKS_FOR_EVER.name)
    lines = run.ending.finding.lines if run.ending and is_at_input else ()
    source = lines[-1]._replace(note="it asks here") if lines else None
    for place, line in enumerate(asked[:60]):
        piece = transcript.prompts[line]
        if line not in opening:
            is_last = line == asked[-1] or stopped_as == ASKS_FOR_EVER.name
            is_bare, is_early = not piece.rpartition("\n")[2].strip(), not said or line < said[0]
            words = prompt_key(piece), last_words(piece)
            stop = (stopped_as, source) if is_last else ("", None)
            yield Prompt(*words, is_bare, is_early, place, *stop), line in due


def _with_extra_answers(allowed: Allowances, answered: Sequence[tuple[Prompt, str]]) -> Allowances:
    for prompt, answer in answered:
        allowed = allowed._replace(
            extra_answers=(*allowed.extra_answers, (prompt.key, answer))
        ).charging(prompt.charge)
        if prompt.is_for_a_seed:  # it gets one fixed answer, so the checker must move the start
            allowed = allowed._replace(moves_start=True)
    return allowed


def _starting_again(game: Game) -> Iterator[Foul]:
    if game.starts_again and game.read:
        yield Foul(RUNS, STARTS_AGAIN, {len(game.transcript.lines) - 1: "it asks again"})
