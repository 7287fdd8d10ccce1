"""How steps 2 to 8 begin: with a seed that is typed in, or with none."""

import re
from collections.abc import Callable, Hashable

from labs.authoring import (
    ASKS_FOR_SEED,
    RUNS,
    SAME_HOUR,
    SEEDING,
    Audit,
    Foul,
    Game,
    Line,
    Mistake,
    Plan,
    Question,
    ScriptReferee,
    Setting,
    Transcript,
)

NO_SEED_QUESTION = Mistake(
    "seed-not-asked",
    "The program does not ask for a seed",
    "This step begins by asking for a seed, and reading the answer, before anything is rolled or "
    "dealt.",
    brief="Begin by asking for a seed.",
    points_at="nothing",
)
NOT_REPEATABLE = Mistake(
    "seed-does-not-repeat",
    "The same seed gives different rolls",
    "The seed {typed} was typed in two runs, and they rolled differently. {typed_seed_rule}"
    " typed number must be the only seed, given before the first roll, to the same generator "
    "that rolls the dice.",
    symptom=True,
    points_at="seeds",
)

# Where seeds are typed, each of these games is the one before it again, at another time of day.
_TWINS = SAME_HOUR[1:-1:2]


def begin(game: Game) -> None:
    """As steps 3 to 8 do."""
    if game.course.rules.seeding == "typed":
        ask_for_seed(game)
        game.allows_pauses = True
    elif game.transcript.prompts:
        forbid_seed_question(game)


def ask_for_seed(game: Game) -> None:
    game.asks("for a seed", optional=NO_SEED_QUESTION)


def forbid_seed_question(game: Game) -> None:
    """Even one that takes an empty line, and so would pass for a pause."""
    for line, _ in game.transcript.beats(Question)[:1]:
        prompt = "".join(game.transcript.lines[line : line + 1]).lower()
        if re.search(r"\bseed\b", prompt) and not re.search(
            r"\b(press|hit|push)\b|no seed", prompt
        ):
            raise Foul(RUNS, ASKS_FOR_SEED, {line: "nothing is typed here"})


def typing_a_seed(game_plan: Callable[[Plan], Plan]) -> Callable[[Plan, Setting], Plan]:
    """The game's own plan, with a seed as its first answer if the course has those typed."""

    def plan(own: Plan, setting: Setting) -> Plan:
        if setting.course.rules.seeding != "typed":
            return game_plan(own)
        twin = game_plan(Plan.of(own.seed - 1) if own.seed in _TWINS else own)
        # Small seeds start some generators alike, so only a handout's sample runs use those.
        typed = twin.seed if 0 < twin.seed < 1000 else twin.luck % 999_999_999 + 1
        answers = (str(typed), *(twin.answers or ()))
        return own._replace(answers=answers, streak=twin.streak, shift=game_plan(own).shift)

    return plan


def typed_seed(game: Game) -> str | None:
    """None if none was typed, or the checker has made it count for nothing."""
    is_typed = game.has_optional_question and game.answers
    return game.answers[0] if is_typed and not game.run.plan.is_moved else None


class SeedsRepeat(Audit):
    """The same typed seed, with the same answers after it, must bring the same draws."""

    topic = SEEDING

    def __init__(self, referee: ScriptReferee) -> None:
        super().__init__(referee)
        self.first: dict[Hashable, tuple[list[Hashable], Transcript]] = {}

    def add(self, game: Game) -> None:
        typed, plan = typed_seed(game) if game.answers else None, game.run.plan
        if typed in (None, "0") or game.run.ending or not game.drawn or plan.streak:
            return
        if plan.answers not in self.first:
            if len(self.first) < 1000:
                self.first[plan.answers] = game.drawn, game.transcript
            return
        game.is_fresh = False
        self.judged.add(self.topic)
        drawn, earlier = self.first[plan.answers]
        if drawn != game.drawn:
            finding = NOT_REPEATABLE.finding(
                excerpt=side_by_side(earlier, game.transcript), typed=typed
            )
            self.fouls.add(self.topic, finding)


def side_by_side(first: Transcript, second: Transcript) -> tuple[Line, ...]:
    def opening(game: Transcript, note: str) -> list[Line]:
        lines = sorted({each.line for each in game.events if each.line < len(game.lines)})[:4]
        return [Line(game.lines[n][:160], note if n == lines[0] else "") for n in lines]

    return (*opening(first, "one run"), Line(""), *opening(second, "another run"))
