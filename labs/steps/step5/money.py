"""Settling up: what is printed for so many wins and losses."""

import re
from functools import partial

from labs.authoring import (
    Call,
    Course,
    Finding,
    Foul,
    Function,
    Line,
    Mistake,
    Money,
    Transcript,
    Trial,
)
from labs.casino.craps import STAKE
from labs.steps.shared.verdict import STOCK_RULES

MONEY = "money"
SHOW_MONEY = Function(
    "show_money",
    ("p_wins", "h_wins"),
    ("int", "int"),
    "void",
    job="It prints what the player has won or owes.",
)

UNREADABLE_MONEY = Mistake(
    "unreadable-money",
    "The money is not printed in the words asked for",
    "{score}. The checker looks for that in these words:\n\n{phrase}",
    brief="Print the money as `{won}` or `{owed}`.",
    points_at="words",
)
NO_MONEY = Mistake(
    "money-not-printed",
    "The money is not printed",
    "{score}, but nothing was printed about it. show_money() must print that itself: "
    "returning it shows nothing.",
    symptom=True,
    points_at="stopping",
)
SILENT_WHEN_EVEN = Mistake(
    "silent-when-even",
    "Nothing is said on breaking even",
    "{score}, and show_money() printed nothing. There are three cases: ahead, behind and even. "
    "For the last, any message that claims no money will do.",
    symptom=True,
    points_at="tests",
)
NEGATIVE_AMOUNT = Mistake(
    "negative-amount",
    "An amount is printed with a minus sign",
    "{score}. Print winnings and debts with no minus sign: the words say which it is.",
    advice="Which count is the larger here?",
    points_at="values",
)
STAKE_FORGOTTEN = Mistake(
    "stake-forgotten",
    "Games are counted, not dollars",
    "{score}. Your amount is the number of games. Each game is worth ${stake}.",
    points_at="values",
)
NOT_NET = Mistake(
    "not-the-net-amount",
    "Wins and losses are not set against each other",
    "{score}. Your amount counts only one side's games. Each loss cancels a win.",
    points_at="values",
)
MONEY_REVERSED = Mistake(
    "money-reversed",
    "Winnings and debts are the wrong way round",
    "{score}, but your program has it the other way round. The player's wins come first, and "
    "the house's second.",
    points_at="values",
)
EVEN_AS_WELL = Mistake(
    "even-as-well",
    "The player is also told of breaking even",
    "{score}, but the message for breaking even was printed too. Only one of the three may be.",
    points_at="tests",
)
WRONG_AMOUNT = Mistake(
    "wrong-amount",
    "The amount is wrong",
    "{score}, but your program printed something else.",
    advice="Work out your formula by hand with these numbers. Which of your tests are true for "
    "them?",
    symptom=True,
)
ONE_COUNT_STAKED = Mistake(
    WRONG_AMOUNT.name,
    "Only one of the two counts is turned into dollars",
    "{score}. Your amount multiplies one count by {stake}, and not the other. `*` is worked out "
    "before `-`.",
    points_at="values",
)
STOCK_STAKE = Mistake(STOCK_RULES.name, STOCK_RULES.title, STOCK_RULES.message, points_at="values")
SAME_FOR_ALL = Mistake(
    WRONG_AMOUNT.name,
    "The money does not depend on the score",
    "show_money() printed just this for every score that was tried. It must work the money out "
    "from its own two parameters, and not from variables outside it.",
    symptom=True,
    points_at="values",
)

_EVEN = r"(?i)\b(even|tied?|draw)\b"
_SCORES = sorted(
    [(wins, losses) for wins in range(8) for losses in range(8) if wins or losses]
    + [(31, 9), (4, 27), (40, 40)],
    key=lambda score: (score[0] == score[1], min(score) == 0, sum(score)),
)


def check_show_money(trial: Trial) -> None:
    """Ahead, behind and even each earn a share. One alone earns none: a `print` could get it."""
    function, course = trial.named(SHOW_MONEY), trial.course
    calls = trial.call(SHOW_MONEY, _SCORES)
    outputs = [*map(trial.transcript, calls)]
    when_even = [line for line in outputs[_SCORES.index((1, 1))].lines if re.search(_EVEN, line)]
    if all(set(when_even) <= set(printed.lines) for printed in outputs):
        when_even = []  # a remark that is made whatever the score
    wrong: dict[tuple[int, int], Finding] = {}
    broken: set[int] = set()
    for score, printed in zip(_SCORES, outputs, strict=True):
        try:
            require_money(printed, 0, course, *score)
            for line, text in enumerate(printed.lines):
                if text in when_even and score[0] != score[1]:
                    in_words = _in_words(course.rules.stake, *score)
                    raise Foul(MONEY, EVEN_AS_WELL, {line: "not so"}, score=in_words)
        except Foul as foul:
            wrong[score] = foul.finding(printed)
            owed = course.rules.stake * abs(score[0] - score[1])
            has_the_amount = printed.find(rf"(?<![-\d]){owed}(?!\d)") is not None
            if not (foul.mistake is UNREADABLE_MONEY and has_the_amount):
                broken.add((score[0] > score[1]) - (score[0] < score[1]))
    if not wrong:
        return
    trial.function_calls[SHOW_MONEY.name] = dict(zip(map(repr, _SCORES), calls, strict=True))
    score, finding = next(iter(wrong.items()))
    alike = [each for each in wrong if wrong[each].mistake == finding.mistake]
    passing = [each for each in _SCORES if each not in wrong]
    if calls[0].output.strip() and len({call.output for call in calls}) == 1:
        finding = SAME_FOR_ALL.finding(excerpt=finding.excerpt)
    tried = Line(f"{function.name}{score}", "the checker tried this")
    finding = finding._replace(excerpt=(tried, *finding.excerpt), where=f"{function.name}()")
    trial.blame(SHOW_MONEY, alike, passing, partial(_shows_rightly, trial))
    trial.deduct(finding, keeps=(1, 2 / 3, 0, 0)[len(broken)])


def _shows_rightly(trial: Trial, score: tuple[int, int], call: Call) -> bool:
    try:
        require_money(trial.transcript(call), 0, trial.course, *score)
    except Foul:
        return False
    return True


def amounts_in(printed: Transcript, start: int, course: Course) -> list[tuple[int, Money]]:
    """From line `start` on, each with its line."""
    read, lines = course.words.reader.read_line, enumerate(printed.lines[start:], start)
    return [(n, e.value) for n, text in lines for e in read(text) if isinstance(e.value, Money)]


def require_money(printed: Transcript, start: int, course: Course, wins: int, losses: int) -> None:
    """Judge the output from line `start` on."""
    stake, said = course.rules.stake, amounts_in(printed, start, course)
    net = stake * (wins - losses)
    claims = [(n, money) for n, money in said if not money.is_rate] or (said if net else [])
    gross = {"won": stake * wins if losses else None, "owed": stake * losses if wins else None}
    settled = [(n, money) for n, money in claims if money.amount != gross[money.kind]]
    if settled or (not net and printed.find(r"\b(even|lost|net)\b", start) is not None):
        claims = settled  # the rest only show the working
    phrase = course.phrases.say("won" if net > 0 else "owed", amount=abs(net))
    score = _in_words(stake, wins, losses)
    for line, money in claims:
        if money.amount != abs(net) or (net and (money.kind == "won") != (net > 0)):
            if stake != STAKE and net and money.amount * stake == abs(net) * STAKE:
                told = f"Here each game is for ${stake}, not ${STAKE}."
                raise Foul(MONEY, STOCK_STAKE, {line: "at the stock stake"}, differences=told)
            note = f'this should be "{phrase}"' if net else "nothing is won or owed"
            raise Foul(MONEY, _mistake_in(money, stake, wins, losses), {line: note}, score=score)
    if printed.find(r"\S", start) is None:
        raise Foul(MONEY, NO_MONEY if net else SILENT_WHEN_EVEN, unfinished=True, score=score)
    if net and not any(money.is_phrase for _, money in claims):
        lines = (printed.find(pattern, start) for pattern in (r"\$", r"\d", r"\S"))
        marks = {
            next(n for n in lines if n is not None): "the checker cannot read this as the money"
        }
        raise Foul(MONEY, UNREADABLE_MONEY, marks, unfinished=True, score=score, phrase=phrase)


def _in_words(stake: int, wins: int, losses: int) -> str:
    net = stake * (wins - losses)
    outcome = f"is ${net} ahead" if net > 0 else f"owes ${-net}" if net else "breaks even"
    games = f"{_count(wins, 'win', 'wins')} and {_count(losses, 'loss', 'losses')}"
    return f"With {games}, the player {outcome}"


def _mistake_in(money: Money, stake: int, wins: int, losses: int) -> Mistake:
    games = abs(wins - losses)
    if money.amount < 0 and -money.amount in (games, stake * games):
        return NEGATIVE_AMOUNT
    if money.amount == stake * games:
        return MONEY_REVERSED
    if money.amount == games:
        return STAKE_FORGOTTEN
    if money.amount in (stake * wins, stake * losses) and wins and losses and games:
        return NOT_NET
    half_staked = abs(wins * stake - losses), abs(losses * stake - wins)
    return (
        ONE_COUNT_STAKED if abs(money.amount) in half_staked and wins and losses else WRONG_AMOUNT
    )


def _count(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"
