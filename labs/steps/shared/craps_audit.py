"""What many games of craps show: that every rule has come up, and which rules a program follows."""

from functools import cached_property
from math import ceil, log
from typing import TYPE_CHECKING

from labs.authoring import (
    DICE,
    SAME_ROLL,
    STUCK_DICE,
    Audit,
    Example,
    Finding,
    Foul,
    Game,
    Mistake,
    ScriptReferee,
    Side,
    Transcript,
)
from labs.casino.craps import WAYS, CrapsRules
from labs.steps.shared.craps import (
    FIRST_ROLL,
    LATER_ROLLS,
    PLAYED_TWICE,
    PLAYS_ON,
    RESULT_MISSED,
    Broken,
    Ended,
    Situation,
    topic_of,
)

if TYPE_CHECKING:
    from labs.steps.shared.craps_rivals import Played

NEVER_HAPPENS = Mistake(
    "roll-never-shown",
    "One roll never appears",
    "In {games} games, your program never showed a roll of {total}{when}. Fair dice would have "
    "done so many times. Print every roll, before you judge it.",
    points_at="calls",
)
UNPRINTED_ROLLS = Mistake(
    "unprinted-rolls",
    "The game judges rolls that it does not print",
    "In some games roll_dice() is called more often than the checker finds a roll printed. Each "
    "call rolls new dice. Print each roll in the handout's words, and test that same roll.",
    points_at="calls",
)

HIDES_ROLLS = "hides rolls"  # a fact: roll_dice() was called more often than a roll was printed
_RULES = {FIRST_ROLL, LATER_ROLLS}
# Faults of the dice that no skipped or added roll could feign.
_WHATEVER_THE_RULES = SAME_ROLL.name, STUCK_DICE.name, "face-missing", "one-number-for-two-dice"
# Rolls in a game that must be seen. A streak brings the first; a generator that cannot be given
# one, such as a program's own, is left to reach the second by itself.
_VERY_LONG_GAME, _LONG_GAME, _STREAKS_TRIED = 26, 12, 40
_CHANCE_OF_MISSING = 1e-9  # that fair dice leave out some situation, in all the games played


class CrapsAudit(Audit):
    games_a_run = 1.0  # on average

    def __init__(self, referee: ScriptReferee) -> None:
        super().__init__(referee)
        self.rules: CrapsRules = referee.all_rules[0]
        self.games_to_see_all = games_to_see_all(self.course.rules.point_game)
        referee.most = round(self.games_to_see_all * 1.16 / self.games_a_run)  # some are not fresh
        setpoints = (None, *self.rules.setpoints) if self.rules.has_setpoint else (None,)
        self.situations = [(setpoint, total) for setpoint in setpoints for total in WAYS]
        self.games = self.fresh_games = self.longest = self.streaks = 0
        self.said_once: set[Side] = set()
        self.said_twice: dict[Side, tuple[Foul, Transcript]] = {}

    def add(self, game: Game) -> None:
        self.streaks += game.run.plan.streak is not None
        for fact in game.facts:
            if type(fact) is Ended:
                self.games += 1
                self.fresh_games += game.is_fresh
                self.longest = max(self.longest, fact.rolls)
                if fact.repeated:
                    self.said_twice.setdefault(fact.winner, (fact.repeated, game.transcript))
                else:
                    self.said_once.add(fact.winner)

    @property
    def broken(self) -> list[Broken]:
        return [fact for fact in self.facts if type(fact) is Broken]

    @property
    def unseen(self) -> list[Situation]:
        seen = self.facts | {each.situation for each in self.broken}
        return [situation for situation in self.situations if situation not in seen]

    def has_seen_enough(self) -> bool:
        if self.fouls and not self.referee.is_thorough:  # only the topics that may hold need more
            return all(topic_of(self.rules, each) in self.fouls.counts for each in self.unseen)
        wanted = _LONG_GAME if self.streaks >= _STREAKS_TRIED else _VERY_LONG_GAME
        return self.longest >= wanted and not self.unseen

    def conclude(self) -> None:
        self.judged |= {topic for topic in _RULES if self._has_held(topic)}
        # A program may cheer as often as it likes, but twice in only some games is a mistake.
        for winner in self.said_twice.keys() & self.said_once:
            foul, game = self.said_twice[winner]
            self.fouls.add(foul.topic, foul, game)
        if not self.referee.seeding.is_frozen:
            self.referee.unfairness = self._unfairness(self.referee.unfairness)

    def _unfairness(self, finding: Finding | None) -> Finding | None:
        if finding and finding.mistake in _WHATEVER_THE_RULES:
            return finding
        if self.fouls.counts.keys() & _RULES:
            if finding:  # a game that skips or adds rolls makes fair dice look unfair
                self.judged.discard(DICE)
            return None
        if "uses_roll_dice" in self.referee.setting.checks:
            # roll_dice() has a check of its own, so it is the printing that is at fault.
            for total in self.referee.dice.missing_sums()[-1:]:
                return NEVER_HAPPENS.finding(games=self.games, total=total, when="")
        if self.unseen and not finding and self.fresh_games >= self.games_to_see_all:
            setpoint, total = self.unseen[0]
            when = f" after a setpoint of {setpoint}" if setpoint else " as its first"
            return NEVER_HAPPENS.finding(games=self.games, total=total, when=when)
        return finding

    def _groups(self, topic: str) -> list[set[Situation]]:
        """The topic's situations, by what happens in them: a win, a loss, or another roll."""
        groups: dict[str | None, set[Situation]] = {}
        for situation in self.situations:
            if topic_of(self.rules, situation) == topic:
                groups.setdefault(self.rules.judge(*situation), set()).add(situation)
        return list(groups.values())

    def _has_held(self, topic: str) -> bool:
        """Whether each of the things that the topic asks for has been seen to happen."""
        rules, broken = self.rules, self.broken
        held = self.facts | {each.situation for each in broken if each.stopped_rightly}
        if not all(group & held for group in self._groups(topic)):
            return False
        never_held = {topic_of(rules, e.situation) for e in broken if e.situation not in held}
        if topic in never_held - self.fouls.counts.keys() and self.referee.mostly_fails_to_run:
            return False  # a crash at the end of every game may be hiding a wrong rule
        if topic == LATER_ROLLS or not broken:
            return True
        longer = [game for game in self._played if game.totals[1:]]
        if not rules.has_setpoint:
            return any(rules.judge(None, game.totals[-1]) for game in longer if game.finished)
        # The first roll is no setpoint if later ones are judged just as it was.
        as_first = any(g.totals[-1] in rules.first_wins and g.winner == "player" for g in longer)
        return not as_first or any((each, each) in held for each in rules.setpoints)

    def credit(self, topic: str) -> float | None:
        if topic not in _RULES or topic not in self.fouls.counts:
            return None
        broken = {each.situation for each in self.broken if each.mistake}
        whole = [not group & broken for group in self._groups(topic)]
        # One more share is for having them all. A foul on no one roll costs as one group does.
        return min(sum(whole), len(whole) - 1) / (len(whole) + 1) if topic in self.judged else 0

    def explain(self, topic: str, example: Example) -> Example:
        if topic not in _RULES:
            return example
        if example.finding.mistake == PLAYED_TWICE.name:  # those may only look like whole games
            example = next(iter(self.fouls.examples(PLAYS_ON)), example)
        cause = UNPRINTED_ROLLS.finding() if HIDES_ROLLS in self.facts else self._cause[0]
        if isinstance(cause, str):
            return example._replace(finding=example.finding._replace(message=cause))
        return (
            example._replace(finding=cause._replace(excerpt=example.finding.excerpt))
            if cause
            else example
        )

    def departures(self) -> list[Finding]:
        """A differing rule is listed with them, so that all can be mended in one go."""
        is_broken = self.fouls.counts.keys() & _RULES and HIDES_ROLLS not in self.facts
        return self._cause[1] if is_broken else []

    @cached_property
    def _played(self) -> "list[Played]":
        from labs.steps.shared.craps_rivals import games_in

        return [played for game in self.referee.games for played in games_in(game)]

    @cached_property
    def _cause(self) -> tuple[Finding | str | None, list[Finding]]:
        """A mistake that accounts for every game, or else a better message; and its brief."""
        from labs.steps.shared import craps_rivals

        if PLAYS_ON in self.fouls:  # a game that rolls on only seems to have other rules
            return None, []
        books = (self.fouls.counts.get(topic, {}) for topic in _RULES)
        is_all_missed = {max(b, key=b.__getitem__) for b in books if b} == {RESULT_MISSED.name}
        missed = [e.situation for e in self.broken if e.mistake is RESULT_MISSED and is_all_missed]
        return craps_rivals.cause(self.course.rules, self.rules, self._played, missed)


def games_to_see_all(rules: CrapsRules) -> int:
    """How many games of fair dice are all but sure to show every sum after every setpoint."""
    chances = []
    for setpoint in rules.setpoints:
        deciding = {total for total in WAYS if rules.judge(setpoint, total)}
        for total, ways in WAYS.items():
            comes_first = ways / sum(WAYS[each] for each in {total, *deciding})
            chances.append(WAYS[setpoint] / 36 * comes_first)
    situations = len(chances) + len(WAYS)
    return 500 * ceil(log(situations / _CHANCE_OF_MISSING) / min(chances) / 500)
