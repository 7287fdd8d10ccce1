"""Steps 3 and 4: one game of craps in each run."""

from collections.abc import Sequence

from labs.casino.craps import SETPOINTS, WAYS, Rules, Winner
from labs.checking.mistakes import Mistake
from labs.checking.plans import Plan, Streak
from labs.checking.reading.events import Roll
from labs.checking.reading.transcript import Beat, Transcript
from labs.checking.reading.verdicts import verdicts
from labs.checking.referee import Case, Foul, Referee
from labs.steps.referees import dice
from labs.steps.referees.craps_rivals import Played, diagnose
from labs.steps.referees.craps_rules import FIRST_ROLL, LATER_ROLLS, Situation, judge_game, topic_of
from labs.steps.referees.dice import DICE, DiceAudit
from labs.steps.referees.questions import require_no_seed_question
from labs.steps.referees.roll_function import ROLL_DICE, require_use
from labs.steps.referees.seeding import RESEEDING, SEEDING, SeedingAudit, require_one_seeding

NEVER_HAPPENS = Mistake(
    "roll-never-shown",
    "One roll never appears",
    "In {games} games, your program never showed a roll of {total}{when}. Fair dice would have "
    "done so many times. Print every roll, before you judge it.",
)

_LONG_GAME = 12  # rolls
_STREAK = Streak(start=4, lag=2, length=48)  # the second roll, 24 times more
# The rarest situation comes in 1 game of 156, so a fair program misses one of the 77 in this
# many games less than once in 10^9.
_GAMES_TO_SEE_ALL = 4000


class CrapsReferee(Referee):
    least, most = 440, 4640
    watched = ROLL_DICE

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.rules = rules
        self.audit, self.seeding = DiceAudit(), SeedingAudit()
        setpoints = (None, *SETPOINTS) if rules.has_setpoint else (None,)
        self.situations = [(setpoint, total) for setpoint in setpoints for total in WAYS]
        self.seen: set[Situation] = set()
        self.games: list[Played] = []
        self.fresh_games = 0

    def plan(self, seed: int) -> Plan:
        plan = Plan.of(seed)
        return plan._replace(streak=_STREAK) if seed % 16 == 15 else plan

    def judge(self, game: Transcript) -> None:
        require_no_seed_question(game)
        beats = self.as_one_game(game.beats(Roll))
        if not beats:
            raise dice.no_rolls(game)
        rolls = self.judge_dice(game, beats)
        self.judge_game(game, beats, len(game.lines))
        require_use(game.run, rolls)

    def as_one_game(self, beats: list[Beat]) -> list[Beat]:
        """A full roll and then its bare sum is an echo, unless that sum makes the setpoint."""
        if all(roll.dice for roll in dice.rolls_of(beats)):
            return beats
        first = int(dice.rolls_of(beats)[0].total)
        makes_setpoint = self.rules.has_setpoint and len(beats) == 2 and first in SETPOINTS
        return beats if makes_setpoint else dice.without_echoes(beats)

    def judge_dice(self, game: Transcript, beats: Sequence[Beat], games: int = 1) -> list[Roll]:
        require_one_seeding(game)
        rolls = dice.rolls_of(beats)
        is_fresh = self.seeding.is_fresh(game, tuple(rolls[:50]))
        for beat, roll in zip(beats, rolls, strict=True):
            if problem := dice.impossible(roll):
                raise Foul(DICE, problem[0], {beat.line: problem[1]})
        if len(rolls) > 60 and len(set(rolls[-60:])) == 1:
            raise Foul(DICE, dice.SAME_ROLL, {beats[-59].line: "the same again, and for ever"})
        if is_fresh:
            self.fresh_games += games
            self.audit.add(rolls[:200])
        return rolls

    def judge_game(self, game: Transcript, beats: Sequence[Beat], end: int) -> Winner:
        totals = tuple(int(roll.total) for roll in dice.rolls_of(beats[:100]))
        try:
            winner = judge_game(game, beats, self.rules, self.seen, end)
        except Foul:
            given = verdicts(beats[-1].said, blackjack=False)
            finished = not game.run.ending or end < len(game.lines)
            self.games.append(Played(totals, given[0][1] if given else None, finished))
            raise
        self.games.append(Played(totals, winner, finished=True))
        return winner

    def has_seen_enough(self) -> bool:
        if self.seeding.is_stuck:
            return True
        long_game = any(len(game.totals) >= _LONG_GAME for game in self.games)
        complete = long_game and len(self.seen) == len(self.situations)
        return (complete and not self.audit.is_doubtful()) or bool(self.audit.finding())

    def conclude(self) -> None:
        self.judged |= {topic_of(self.rules, *situation) for situation in self.seen}
        self.judged |= {DICE} if self.games else set()
        self.seeding.conclude(self.fouls, self.judged)
        unseen = [situation for situation in self.situations if situation not in self.seen]
        if SEEDING in self.fouls.counts:
            return
        if finding := self.audit.finding():
            if self.seeding.saw_reseeding:
                self.fouls.add(SEEDING, RESEEDING.finding())
            elif finding.mistake == dice.SUM_MISSING.name and self.watched is ROLL_DICE:
                total = self.audit.sums.missing()[-1]  # roll_dice() has a check of its own
                self.fouls.add(DICE, NEVER_HAPPENS.finding(games=self.played, total=total, when=""))
            else:
                self.fouls.add(DICE, finding)
        elif unseen and self.fresh_games >= _GAMES_TO_SEE_ALL:
            setpoint, total = unseen[0]
            when = f" after a setpoint of {setpoint}" if setpoint else " as its first"
            self.fouls.add(
                DICE, NEVER_HAPPENS.finding(games=len(self.games), total=total, when=when)
            )

    def case(self, topic: str) -> Case | None:
        case = super().case(topic)
        if (
            case
            and topic in (FIRST_ROLL, LATER_ROLLS)
            and (rival := diagnose(self.rules, self.games))
        ):
            mistake, limit = rival
            return case._replace(finding=mistake.finding(excerpt=case.finding.excerpt, limit=limit))
        return case
