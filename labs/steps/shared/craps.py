"""One game of craps, followed on the program's own dice."""

import re
from typing import NamedTuple

from labs.authoring import Event, Firmness, Foul, Game, Mistake, Plan, Side, Streak, firmest
from labs.casino.craps import CrapsRules
from labs.steps.shared.dice import LOOKS_LIKE_A_ROLL, read_roll, unreadable_roll
from labs.steps.shared.verdict import plain, require_verdict

# In step 3 these are the rolls that decide the game, and those that do not.
FIRST_ROLL = DECIDING = "first-roll"
LATER_ROLLS = UNDECIDED = "later-rolls"

RESULT_MISSED = Mistake(
    "result-missed",
    "A roll that decides the game is passed over",
    "{rule}, but your game went on.",
    symptom=True,
    points_at="tests",
)
PLAYS_ON = Mistake(
    "plays-on-after-verdict",
    "The game goes on after its verdict",
    "Your program printed the result, and then rolled again. Printing a result does not end the "
    "game.",
    advice="Nothing may roll after it: a loop must be left, or must never begin.",
    symptom=True,
    points_at="stopping",
)
PLAYED_TWICE = Mistake(
    "game-played-twice",
    "A second game is played straight after the first",
    "The first game ended rightly, and then a whole new one was played.",
    advice="Look for what starts the game a second time. Each call of a function that plays it "
    "plays a new game.",
)
EARLY_VERDICT = Mistake(
    "verdict-too-early",
    "A verdict is given on a roll that decides nothing",
    "{rule}, so the player rolls again. But your program gave a verdict.",
    symptom=True,
    points_at="tests",
)
STOPS_UNDECIDED = Mistake(
    "stops-undecided",
    "The game stops before anyone has won",
    "{rule}, so the player rolls again. But your game stopped there. It must go on rolling until "
    "someone wins, however long that takes.",
    symptom=True,
)
NO_ROLL_AGAIN = Mistake(
    "no-winner-missing",
    "An undecided roll is not announced",
    "After a roll that decides nothing, and before the next, this step prints:\n\n{no_winner}",
    symptom=True,
    brief="After a roll that decides nothing, print `{no_winner}`.",
    points_at="next",
)
FALSE_ROLL_AGAIN = Mistake(
    "no-winner-after-a-result",
    '"{no_winner_short}" is printed when there is one',
    '{rule}, but your program also printed "{no_winner_short}". Only one of the three outcomes '
    "may happen on a roll.",
    symptom=True,
    points_at="tests",
)
VERDICT_TWICE = Mistake(
    "verdict-twice",
    "The result is announced twice",
    "In this game the result is printed twice, and in others once. Two parts of your program both "
    "announce it: after the first, the second must not run.",
    symptom=True,
    points_at="stopping",
)

_BARE_VERDICT = r"^\W*(win|won|loo?se|lost)( the game)?\W*$"
_STREAK = Streak(start=4, lag=2, length=48)  # the second roll, 24 times more

Situation = tuple[int | None, int]  # the setpoint, and the roll


# What a game leaves for `CrapsAudit`, beside each `Situation` in which it went right.
class Broken(NamedTuple):
    situation: Situation
    mistake: Mistake | None  # None if the run crashed there
    stopped_rightly: bool  # whatever it then said


class Ended(NamedTuple):
    rolls: int
    winner: Side
    repeated: Foul | None  # if the verdict was printed twice


def play_craps(game: Game, rules: CrapsRules) -> Side:
    words, setpoint, rolls = game.words, None, 0
    while True:
        total, rolls = int(read_roll(game).total), rolls + 1
        winner = rules.judge(setpoint, total)
        said = game.hears(words.player_wins, words.house_wins, words.no_winner)
        next_roll = game.sees(words.roll)
        # The usual turns need no weighing of words.
        if winner:
            is_usual = not next_roll and len(said) == 1 and said[0].phrase is words.verdicts[winner]
        else:
            is_usual = bool(next_roll) and not said and rules.has_setpoint
        if not is_usual:
            _Turn(game, rules, setpoint, total, said, next_roll).judge(winner)
        game.facts.append((setpoint, total))
        if winner:
            topic = FIRST_ROLL if rolls == 1 else LATER_ROLLS
            game.facts.append(
                Ended(rolls, winner, _repeat(game, topic, said) if said[1:] else None)
            )
            return winner
        setpoint = rules.next_setpoint(setpoint, total)


def with_streaks(plan: Plan, every: int = 32) -> Plan:
    """Now and then the dice repeat themselves, which brings up a very long game."""
    return plan._replace(streak=_STREAK) if (plan.seed + 1) % every == 0 else plan


def topic_of(rules: CrapsRules, situation: Situation) -> str:
    setpoint, total = situation
    if rules.has_setpoint:
        return FIRST_ROLL if setpoint is None else LATER_ROLLS
    return DECIDING if rules.judge(None, total) else UNDECIDED


def _repeat(game: Game, topic: str, said: list[Event]) -> Foul | None:
    lines = [each.line for each in plain(game, said)]
    if len(set(lines)) < 2 or game.transcript.lines[lines[0]] != game.transcript.lines[lines[-1]]:
        return None
    return Foul(topic, VERDICT_TWICE, {lines[-1]: "again"})


class _Turn(NamedTuple):
    """The roll that was read last, and what the program said before its next."""

    game: Game
    rules: CrapsRules
    setpoint: int | None
    total: int
    said: list[Event]
    next_roll: Event | None

    def judge(self, winner: Side | None) -> None:
        game = self.game
        try:
            self.require_result(winner) if winner else self.require_another_roll()
        except Foul as foul:
            has_crashed = foul.unfinished and game.run.ending and game.position == len(game.events)
            stopped = bool(winner) and (not self.next_roll or foul.mistake is PLAYED_TWICE)
            mistake = None if has_crashed else foul.mistake
            game.facts.append(
                Broken((self.setpoint, self.total), mistake, stopped and not has_crashed)
            )
            raise

    def require_result(self, winner: Side) -> None:
        game, given = self.game, self.verdicts
        is_told = bool(given) and all(game.words.sides[e.phrase] == winner for e in given)
        here = {game.line: f"the {winner} wins here"}
        if self.next_roll and (is_told or not plain(game, self.said)):
            mistake, note = PLAYS_ON, "but your game went on"
            if not plain(game, self.said):
                has_own = game.transcript.find(_BARE_VERDICT, game.line + 1, self.next_roll.line)
                mistake = RESULT_MISSED if has_own is None else PLAYS_ON
            elif self.rules.has_setpoint and self.is_a_game_next():
                mistake, note = PLAYED_TWICE, "a second game begins"
            raise self.foul(mistake, here | {self.next_roll.line: note})
        if not is_told:
            self.require_readable_rolls()
        elif undecided := self.undecided(Firmness.STATED):
            raise self.foul(FALSE_ROLL_AGAIN, here | {undecided[0]: "but there is a winner"})
        require_verdict(game, self.topic, given, winner, self.rule)

    def require_another_roll(self) -> None:
        game, given = self.game, plain(self.game, self.said)
        if not self.next_roll:
            self.require_readable_rolls()
            given = given or ([] if game.run.ending else self.verdicts)
        if given:
            marks = {game.line: "nobody has won yet", given[0].line: "this verdict comes too soon"}
            raise self.foul(EARLY_VERDICT, marks)
        if not self.next_roll:
            marks = {game.line: "nobody has won yet, but this is the last roll"}
            raise Foul(LATER_ROLLS, STOPS_UNDECIDED, marks, unfinished=True, rule=self.rule)
        if not (self.rules.has_setpoint or game.departures or self.undecided(Firmness.TALLY)):
            marks = {game.line: f'"{game.course.phrases.no_winner_short}" should follow this'}
            game.departures.append(Foul(LATER_ROLLS, NO_ROLL_AGAIN, marks))

    def require_readable_rolls(self) -> None:
        """The game may be right, and only print its later rolls in other words."""
        game, printed = self.game, self.game.transcript
        above = game.line - 1  # if that is the first roll, this one has been judged wrongly
        is_unread = self.setpoint is None and all(each.line != above for each in game.events)
        if is_unread and printed.find(r"\brolled\D{0,8}\d", max(above, 0), game.line) is not None:
            raise unreadable_roll(above)
        line = printed.find(LOOKS_LIKE_A_ROLL, game.line + 1, game.next_line)
        if line is None or printed.find(r"\b(again|need|if|to win|point)\b", line) == line:
            return
        # One that only recaps this roll, or shows a variable with an earlier one, is no new roll.
        numbers = {*re.findall(r"\d+", printed.lines[line])}
        is_a_recap = str(self.total) in numbers and self.rules.judge(None, self.total)
        if not (is_a_recap or numbers == {str(self.setpoint)}):
            raise unreadable_roll(line)

    def is_a_game_next(self) -> bool:
        """A whole one, with the right verdict. Hundreds more may follow it."""
        words, setpoint, winner = self.game.words, None, None
        for event in self.game.events[self.game.position :]:
            if event.phrase is words.roll and not winner:
                winner = self.rules.judge(setpoint, event.value.total)
                setpoint = self.rules.next_setpoint(setpoint, event.value.total)
            elif not event.firmness:
                return winner is not None and event.phrase is words.verdicts[winner]
        return False

    @property
    def verdicts(self) -> list[Event]:
        return firmest([each for each in self.said if each.phrase.is_result])

    def undecided(self, faintest: Firmness) -> list[int]:
        return [e.line for e in self.said if not e.phrase.is_result and e.firmness <= faintest]

    @property
    def topic(self) -> str:
        return topic_of(self.rules, (self.setpoint, self.total))

    @property
    def rule(self) -> str:
        winner = self.rules.judge(self.setpoint, self.total)
        roll = f"{'an' if self.total in (8, 11) else 'a'} {self.total}"
        outcome = {"player": "wins", "house": "loses", None: "decides nothing"}[winner]
        if not self.rules.has_setpoint:
            return f"A roll of {self.total} {outcome}"
        if self.setpoint is None:
            return f"On the first roll, {roll} {outcome if winner else 'becomes the setpoint'}"
        return f"When the setpoint is {self.setpoint}, {roll} {outcome}"

    def foul(self, mistake: Mistake, marks: dict[int, str]) -> Foul:
        return Foul(self.topic, mistake, marks, rule=self.rule)
