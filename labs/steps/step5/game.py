"""Game after game of craps, and the money at the end."""

from labs.authoring import (
    DICE,
    QUESTION,
    RUNS,
    SAME_HOUR,
    Example,
    Foul,
    Game,
    Mistake,
    Plan,
    firmest,
    playing,
)
from labs.steps.shared.craps import PLAYED_TWICE, PLAYS_ON, play_craps, with_streaks
from labs.steps.shared.craps_audit import CrapsAudit
from labs.steps.shared.dice import require_a_roll
from labs.steps.shared.seeds import SeedsRepeat, begin, typing_a_seed
from labs.steps.step5 import money
from labs.steps.step5.money import MONEY, SHOW_MONEY

AGAIN = "again"

NEVER_ASKS = Mistake(
    "does-not-ask-again",
    "The player is not asked to play again",
    "After every game, your program must ask whether to play again, and wait for `y` or `n`.",
    symptom=True,
)
ENDS_BY_ITSELF = Mistake(
    "ends-by-itself",
    "The games end before the player says so",
    "Your program asked after each game until game {games}, and then ended without asking. Only "
    "the answer `n` may end it: there is no limit on the games, or on the money.",
    points_at="tests",
)
STOPS_ON_YES = Mistake(
    "stops-on-yes",
    "`y` does not start another game",
    "The answer was `y`, but no new game was played. Only `n` may end the games.",
    symptom=True,
)
IGNORES_NO = Mistake(
    "plays-on-after-no",
    "`n` does not stop the games",
    "The answer was `n`, but another game began.",
    advice="The loop's test must look at the newest answer.",
    symptom=True,
    points_at="stopping",
)
MISCOUNTED = Mistake(
    "wins-miscounted",
    "The wins and losses are miscounted",
    "{score}. show_money() is right, so it was given the wrong counts.",
    advice="Start both at zero, once, before the first game. Add to one of them every time that a "
    "game ends.",
    symptom=True,
    points_at="values",
)
SETTLES_TWICE = Mistake(
    "settles-more-than-once",
    "The money is settled more than once",
    "{score}, but your program printed several amounts at the end. Call show_money() once, after "
    "the last game.",
)
SHOW_MONEY_NOT_CALLED = Mistake(
    "show-money-not-called",
    "show_money() is not called at the end",
    "After the answer `n`, your program must call show_money() with the two counts, "
    "so that the last thing it does is settle up.",
    symptom=True,
)

_GAMES = (1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 8, 12)
_MARATHON, _MARATHON_GAMES = SAME_HOUR[-1], 200  # shows up any limit on the games or the debt


def play(game: Game) -> None:
    if game.run.plan.seed == _MARATHON and game.run.ending and game.run.ending.kind == "output":
        game.excuse()  # a talkative program is not wrong for filling the screen
        return
    begin(game)
    require_a_roll(game)
    words, winners = game.words, [one_game(game)]
    while True:
        if not game.sees(QUESTION):
            mistake = ENDS_BY_ITSELF if len(winners) > 2 else NEVER_ASKS
            marks = {len(game.transcript.lines) - 1: "the program ended here"}
            raise Foul(AGAIN, mistake, marks, unfinished=True, games=len(winners))
        answer = game.asks("whether to play again")
        game.hears(words.player_wins, words.house_wins, words.no_winner)  # a score, or a banner
        next_roll = game.sees(words.roll)
        if answer == "n":
            break
        if not next_roll and (
            not (question := game.sees(QUESTION)) or game.is_asked_again(question)
        ):
            marks = {game.line: "another game should follow"}
            raise Foul(AGAIN, STOPS_ON_YES, marks, unfinished=not question)
        winners.append(one_game(game))
    if next_roll:
        marks = {game.line: "the player wants to stop", next_roll.line: "but a game began"}
        raise Foul(AGAIN, IGNORES_NO, marks)
    if len(winners) > 1:
        game.judged.add(AGAIN)
    if "settles_up" in game.checks and None not in winners and not game.sees(QUESTION):
        try:
            settle_up(game, winners.count("player"), winners.count("house"))
        except Foul as foul:
            game.flag(foul)


def one_game(game: Game) -> str | None:
    """Who has won. Past a broken rule, the rest is judged by the program's own verdict."""
    words, start = game.words, game.position
    try:
        return play_craps(game, game.rules)
    except Foul as foul:
        if foul.mistake is PLAYED_TWICE and not game.mentions(QUESTION)[len(game.answers) :]:
            raise Foul(AGAIN, NEVER_ASKS, {max(foul.marks): "a new game, unasked"}) from None
        game.hears(words.roll, words.player_wins, words.house_wins, words.no_winner)
        if foul.topic in (RUNS, DICE) or (game.run.ending and not game.sees(QUESTION)):
            foul.unfinished &= not game.sees(QUESTION)
            raise
        game.flag(foul)
        events = game.events[start : game.position]
        last_roll = max((at for at, e in enumerate(events) if e.phrase is words.roll), default=0)
        given = firmest([each for each in events[last_roll:] if each.phrase.is_result])
        is_one_game = given and foul.mistake not in (PLAYED_TWICE, PLAYS_ON)
        return words.sides[given[0].phrase] if is_one_game else None


def settle_up(game: Game, wins: int, losses: int) -> None:
    no, has_function = game.line, "show_money" in game.checks
    not_called = Foul(MONEY, SHOW_MONEY_NOT_CALLED, {no: "and then?"}, unfinished=True)
    if has_function and game.run.calls == 0:
        raise not_called
    said = money.amounts_in(game.transcript, no + 1, game.course)
    game.line = max([no, *(line for line, _ in said)])  # so a pause before that is not the last
    try:
        money.require_money(game.transcript, no + 1, game.course, wins, losses)
    except Foul as foul:
        # A mistake in show_money() has cost its points already. Was it given the right counts?
        own = game.function_calls.get(SHOW_MONEY.name, {})
        call = own.get(repr((wins, losses)))
        if own and (not call or call.output.strip() in "".join(game.run.pieces[-2:])):
            if not call or len({each.output for each in own.values()}) <= 3:
                return  # what it prints does not show which counts it was given
        elif has_function and foul.mistake in (money.NO_MONEY, money.SILENT_WHEN_EVEN):
            raise not_called from None
        else:
            if has_function and len(said) > 1:
                foul.mistake = SETTLES_TWICE
            elif has_function and foul.mistake is not money.MONEY_REVERSED:
                foul.mistake = MISCOUNTED
                foul.marks = dict.fromkeys(foul.marks, "this does not match the games above")
            raise
    game.facts.append((MONEY, (wins > losses) - (wins < losses)))


def plan(own: Plan) -> Plan:
    own = with_streaks(own, every=16)
    games = 1 if own.streak else _GAMES[own.luck % len(_GAMES)]
    if own.seed == _MARATHON:
        games = _MARATHON_GAMES
    return own._replace(answers=("y",) * (games - 1) + ("n",))


class Evenings(CrapsAudit):
    games_a_run = 2.83  # a cautious figure

    def conclude(self) -> None:
        super().conclude()
        if self.facts >= {(MONEY, outcome) for outcome in (-1, 0, 1)}:  # behind, even and ahead
            self.judged.add(MONEY)

    def explain(self, topic: str, example: Example) -> Example:
        """Only the first few games can show these two, and the rest then look like another."""
        for cause, symptom in (SHOW_MONEY_NOT_CALLED, MISCOUNTED), (NEVER_ASKS, ENDS_BY_ITSELF):
            if example.finding.mistake == symptom.name and cause in self.fouls:
                return self.fouls.examples(cause)[0]
        return super().explain(topic, example)


referee = playing(
    play,
    plan=typing_a_seed(plan),
    runs=(140, 140),  # the audit works out the most
    watched=SHOW_MONEY,
    audits=[SeedsRepeat, Evenings],
    rules=lambda referee: [referee.setting.course.rules.point_game],
)
