"""payout(), tried on every kind of finished hand against every kind of dealer's hand."""

from itertools import cycle, product

from labs.authoring import Function, Mistake, Rivals, Trial, expect, require_lists_kept
from labs.casino.hands import BLACKJACK, Outcome, outcome
from labs.casino.money import payout
from labs.steps.shared.hand_values import ANY_21_IS_NATURAL, Names, hand_of, total_of
from labs.steps.shared.leniency import as_number

PAYOUT = Function("payout", ("player", "dealer", "bet"))

STAKE_LEFT_OUT = Mistake(
    "bet-left-out",
    "The payout leaves out the bet",
    "You return only what the player gains. The payout is all that comes back: the bet, and any "
    "winnings too. It is never below 0.",
    points_at="values",
)
BOTH_BUST = Mistake(
    "both-bust",
    "A bust player is saved when the dealer busts too",
    "The player goes first, and a player who busts has lost there and then, whatever the dealer "
    "holds. Ask about the player's bust before anything else.",
    points_at="tests",
)
BUST_PLAYER_PAID = Mistake(
    "bust-player-paid",
    "A bust player is paid",
    "The player's value is higher here, but it is over 21, and that loses. "
    "Deal with busts before you compare the two values.",
    points_at="tests",
)
BUST_DEALER_WINS = Mistake(
    "bust-dealer-wins",
    "A bust dealer does not pay",
    "The dealer's value is higher here, but it is over 21, so the player wins. "
    "Deal with busts before you compare the two values.",
    points_at="tests",
)
PUSH = Mistake(
    "push-payout",
    "Equal values are paid wrongly",
    "Equal values are a push: nobody wins, and the bet comes back, no more and no less.",
)
NATURAL_ROUNDED = Mistake(
    "natural-rounded",
    "A natural's payout is rounded",
    "On an odd bet, a natural's payout ends in a half, and the player is owed that too. "
    "`//`, int() and round() all lose it.",
    points_at="values",
)
BOTH_NATURALS = Mistake(
    "both-naturals",
    "Two naturals do not push",
    "When both have a natural, nobody wins and the bet comes back. "
    "Ask about both before you ask about either one.",
    points_at="tests",
)
NATURAL_AGAINST_21 = Mistake(
    "natural-against-21",
    "A natural does not beat an ordinary 21",
    "Both values are 21, but only one hand is a natural, and that one wins, whoever holds it. "
    "Ask about naturals before you compare the values.",
    points_at="tests",
)
NATURAL_RATE = Mistake(
    "natural-payout",
    "A natural is paid the wrong amount",
    "A natural wins 3 for every 2 that were bet, and the bet comes back as well: 2.5 times the "
    "bet in all. That holds against any hand but another natural, so ask about it early.",
    points_at="values",
)

_STANDING = ["10H 7C", "AS 6D", "9H 9S", "KC 4D 5H", "AD 8C", "QS JH", "7H 7C 7D", "AH 5S 5C"]
_BUST = ["KH 6C 6S", "10D 5C 8H", "9S 7D 8C", "QC 6H KD", "AC 5D 10S 9H"]
_LOW = ["2H 2S", "6D 5C", "10C 2D", "AH 2C", "9D 6S", "JS 6H"]  # only the player may stop here
_UNPLAYED = ["5S", "KD", "AC", "9C 4H"]  # the dealer does not play on against a bust or a natural
_NATURALS = ["AS KH", "10D AC", "QH AH", "AD JC"]
_BETS = (5, 4, 25, 1, 200, 7, 33)

Case = tuple[Names, Names, int]


def check_ordinary_payouts(trial: Trial) -> None:
    require_lists_kept(trial, PAYOUT, [(["KH", "AS", "5C"], ["9D", "AH", "2S", "7C"], 10)])
    pairs = [*product(_STANDING + _LOW + _BUST, _STANDING + _BUST), *product(_BUST, _UNPLAYED)]
    rivals: Rivals = {
        BOTH_BUST: lambda got, player, dealer, bet: (
            min(total_of(player), total_of(dealer)) > BLACKJACK and got > 0
        ),
        BUST_PLAYER_PAID: lambda got, player, dealer, bet: total_of(player) > BLACKJACK and got > 0,
        BUST_DEALER_WINS: lambda got, player, dealer, bet: (
            total_of(dealer) > BLACKJACK >= total_of(player) and got == 0
        ),
        ANY_21_IS_NATURAL: lambda got, player, dealer, bet: (
            total_of(player) == BLACKJACK and 2 * got == 5 * bet
        ),
        PUSH: lambda got, player, dealer, bet: _outcome(player, dealer) == "push",
        STAKE_LEFT_OUT: lambda got, player, dealer, bet: got == _right(player, dealer, bet) - bet,
    }
    expect(trial, PAYOUT, _with_bets(pairs), _right, rivals, normalize=as_number)


def check_natural_payouts(trial: Trial) -> None:
    pairs = [
        *product(_NATURALS, _STANDING + _BUST + _UNPLAYED + _NATURALS),
        *product(_STANDING + _LOW + _BUST, _NATURALS),
    ]
    rivals: Rivals = {
        NATURAL_ROUNDED: lambda got, player, dealer, bet: (
            got % 1 == 0 and abs(got - _right(player, dealer, bet)) == 0.5
        ),
        BOTH_NATURALS: lambda got, player, dealer, bet: _outcome(player, dealer) == "push",
        NATURAL_AGAINST_21: lambda got, player, dealer, bet: (
            total_of(player) == total_of(dealer) and got == bet
        ),
        NATURAL_RATE: lambda got, player, dealer, bet: _outcome(player, dealer) == "natural",
    }
    expect(trial, PAYOUT, _with_bets(pairs), _right, rivals, normalize=as_number)


def _with_bets(pairs: list[tuple[str, str]]) -> list[Case]:
    """Each pair of hands on a round bet, which is easiest to follow, and then on another."""
    bets = [10] * len(pairs), cycle(_BETS)
    return [
        (player.split(), dealer.split(), bet)
        for each in bets
        for (player, dealer), bet in zip(pairs, each, strict=False)
    ]


def _outcome(player: Names, dealer: Names) -> Outcome:
    return outcome(hand_of(player), hand_of(dealer))


def _right(player: Names, dealer: Names, bet: int) -> float:
    """Written as a student would write it. A float holds a half exactly."""
    amount = payout(hand_of(player), hand_of(dealer), bet)
    return int(amount) if amount.denominator == 1 else float(amount)
