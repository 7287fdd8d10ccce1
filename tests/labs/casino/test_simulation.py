import statistics
from itertools import islice

import pytest

from benchmarks.blackjack_figures import EDGES
from labs.casino import craps
from labs.casino.chance import Chance
from labs.casino.hands import MOVES
from labs.casino.rules import RENO, RULES, UK, VEGAS
from labs.casino.simulation import games, readable
from labs.casino.simulation.batches import Batch
from labs.casino.simulation.totals import Sums, Totals
from labs.casino.strategies import THORP, Strategy, basic


def reckless(hand, up, index, may_double, may_split):
    """Reaches what sound play seldom does: four hands, odd doubles, and an empty shoe."""
    if may_split:
        return "split"
    whim = (hand.cards[0].value + hand.cards[1].value if len(hand.cards) == 2 else 0) + up + index
    return MOVES[(hand.total + whim) % (3 if may_double else 2)]


RECKLESS = Strategy("reckless", reckless, counts=True)
CASES = [
    *((rules, strategy) for rules in RULES.values() for strategy in (basic(rules), THORP)),
    (RENO, RECKLESS),
    (UK._replace(decks=1, shuffle_at=0, split_values=range(2, 12)), RECKLESS),
    (VEGAS.with_fresh_shoe(), RECKLESS),
]


@pytest.mark.parametrize(("rules", "strategy"), CASES, ids=lambda part: part.name)
@pytest.mark.slow
def test_the_kernel_plays_as_the_readable_engine_does_round_for_round(rules, strategy):
    kernel = games.blackjack(rules, strategy)
    assert kernel.on_kernel
    expected = Totals({})
    rounds = islice(readable.blackjack_rounds(rules, strategy, Chance(7)), 10_000)
    for played, (index, halves) in enumerate(rounds, 1):
        expected = expected.plus(Totals({index: Sums(1, halves, halves**2)}))
        # The kernel gives only sums, so it starts again each time and plays one round more.
        if played <= 1000 or played % 500 == 0:
            assert kernel.play([Batch(Chance(7), played)]) == expected, f"by round {played}"


@pytest.mark.parametrize("name", EDGES)
@pytest.mark.one_in(2)
def test_basic_strategy_earns_the_reference_figure(name):
    rules = RULES[name].with_fresh_shoe()
    tally = games.blackjack(rules, basic(rules)).result(20_000_000, seed=1)
    assert abs(tally.ev - EDGES[name].ev) < 3.5 * tally.stderr
    assert 1.08 < tally.stderr * tally.rounds**0.5 < 1.17


def test_thorps_system_beats_reno_and_gains_with_the_index():
    tally = games.blackjack(RENO, THORP).result(2_000_000, seed=1)
    assert tally.ev - tally.margin > 0
    assert tally.within(range(-100, 0)).ev < 0 < tally.within(range(4, 101)).ev


def test_the_standard_error_matches_the_scatter_between_seeds():
    game = games.blackjack(RENO, THORP)
    tallies = [game.result(10_000, seed) for seed in range(400)]
    claimed = statistics.mean(tally.stderr for tally in tallies)
    assert statistics.stdev(tally.ev for tally in tallies) == pytest.approx(claimed, rel=0.12)


def test_one_seed_gives_one_result_whatever_the_jobs():
    game = games.blackjack(RENO, THORP)
    one, *others = (game.result(1_234_567, 5, jobs) for jobs in (1, 2, 7))
    assert one.rounds == 1_234_567
    assert others == [one, one]
    assert game.result(1_234_567, 6) != one


def test_readable_workers_give_the_kernels_result():
    slow, fast = (games.blackjack(UK, basic(UK), use_kernel) for use_kernel in (False, True))
    assert not slow.on_kernel
    assert slow.result(10_500, 5, jobs=2) == fast.result(10_500, 5)


@pytest.mark.parametrize("rules", craps.RULES.values(), ids=craps.RULES)
def test_craps_agrees_with_its_exact_chance_on_both_engines(rules):
    game = games.craps(rules)
    tally = game.result(2_000_000, seed=1)
    assert abs(tally.ev - (2 * rules.win_chance() - 1)) < 3.5 * tally.stderr
    assert games.craps(rules, use_kernel=False).result(3000, 1) == game.result(3000, 1)
