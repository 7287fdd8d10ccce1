"""What many rounds show: which ace rule a program follows, and that every case has come up."""

from collections import Counter

from labs.authoring import STOCK, Example, Finding, Game, Mistake, Plan, ScriptReferee, playing
from labs.casino.cards import DECK, card_name
from labs.steps.shared.card_functions import CARD_VALUE
from labs.steps.shared.deck import DeckAudit, with_streaks
from labs.steps.shared.seeds import SeedsRepeat, typing_a_seed
from labs.steps.shared.verdict import STOCK_RULES
from labs.steps.step8.game import (
    DEALER,
    DEALER_DRAWS_ON,
    DEALER_HITS_17,
    DEALER_STOPS,
    PLAYER,
    RESULT,
    TWO_ACES,
    VALUES,
    Rules,
    play,
)

MIXED_ACES = Mistake(
    "mixed-ace-rules",
    "Aces are not always counted by the same rule",
    "In some rounds your program lets an ace count 1, and in others, like this one, it does not. "
    "Either rule is right, but it must hold for every ace, in both hands. {message}",
)
SEVERAL_ACES = Mistake(
    "several-aces",
    "A hand with several aces is added up wrongly",
    "Your program lets an ace count 1, and goes wrong only in hands like this one, which hold more "
    "than one. Every ace may need to drop to 1, and each drops only if it must. {message}",
)
TOTAL_ASTRAY = Mistake(
    "total-not-the-cards",
    "A total is not that of the cards shown",
    "In some rounds the {who}'s turn ends too soon, and in others too late. It must depend only "
    "on the sum of the {who}'s own cards, as they were announced.",
    symptom=True,
    points_at="values",
)

_HITS = (0, 0, 0, 1, 1, 2, 3, 21)
_HARD, _SOFT = Rules(VALUES, False, 17), Rules(VALUES, True, 17)
# Of a topic's ways to go right (standing at once or after a hit; a win or a loss), how many must.
_WAYS_TO_SEE = {PLAYER: 2, DEALER: 1, RESULT: 2}


def plan(own: Plan) -> Plan:
    own = with_streaks(own, starts=range(1, 7))
    return own._replace(answers=("h",) * _HITS[own.luck % len(_HITS)] + ("s",))


def right_rules(referee: ScriptReferee) -> list[Rules]:
    """Either ace rule is right. If card_value() is wrong, the round may go by its values."""
    calls, own = referee.function_calls.get(CARD_VALUE.name, {}), dict(VALUES)
    for n in DECK:
        if (call := calls.get(repr((n,)))) and type(call.value) is int:
            own[card_name(n)] = call.value
    is_near = 13 <= sum(own[card] == VALUES[card] for card in own) < len(own)
    stands = referee.setting.course.rules.dealer_stands
    return [
        Rules(each, soft, stands) for each in [VALUES, *[own] * is_near] for soft in (False, True)
    ]


def _telling_rounds(stands: int) -> set[tuple[object, ...]]:
    """Those that tell a right program from a nearly right one, and that a fair deck deals."""
    return {
        *(
            ("totals", player, dealer)
            for player in range(stands, 22)
            for dealer in range(stands, 23 if stands > 12 else 22)  # 11 and a card is no bust
        ),
        *(("player reached", total) for total in range(5, 24)),
        *(("dealer reached", total) for total in range(5, min(stands + 10, 24))),
        ("21 each; two cards in", True, False),
        ("21 each; two cards in", False, True),
        ("player opened with two aces",),
        ("dealer opened with two aces",),
        ("player's cards", 5),
        ("dealer's cards", 5 if stands > 14 else 4),
    }


class Rounds(DeckAudit):
    opening = 3

    def __init__(self, referee: ScriptReferee) -> None:
        super().__init__(referee)
        self.rules: Rules = referee.all_rules[referee.allowed.rules]
        self.unseen = _telling_rounds(self.rules.dealer_stands)

    def add(self, game: Game) -> None:
        super().add(game)
        if not self.unseen:
            return
        player, dealer = _hands(game)
        self.unseen.discard(("totals", _SOFT.total(player), min(_SOFT.total(dealer), 22)))
        if _HARD.total(player) == _HARD.total(dealer) == 21:
            self.unseen.discard(("21 each; two cards in", len(player) == 2, len(dealer) == 2))
        for who, cards in (("player", player), ("dealer", dealer)):
            self.unseen.discard((f"{who}'s cards", len(cards)))
            for count in range(2, len(cards) + 1):
                self.unseen.discard((f"{who} reached", _HARD.total(cards[:count])))
            if [card[0] for card in cards[:2]] == ["A", "A"]:
                self.unseen.discard((f"{who} opened with two aces",))

    def has_seen_enough(self) -> bool:
        has_failed = (self.fouls and not self.referee.is_thorough) or self.deals.finding()
        return bool(has_failed) or (not self.unseen and super().has_seen_enough())

    def conclude(self) -> None:
        super().conclude()
        seen = Counter(fact[0] for fact in self.facts if isinstance(fact, tuple))
        self.judged |= {topic for topic, ways in _WAYS_TO_SEE.items() if seen[topic] >= ways}

    def credit(self, topic: str) -> float | None:
        """A rule that holds in nine rounds of ten keeps half."""
        if topic not in _WAYS_TO_SEE or topic not in self.fouls.counts:
            return None
        is_rare = self.fouls.total(topic) < self.referee.played / 10
        return 0.5 if is_rare and topic in self.judged else 0

    def explain(self, topic: str, example: Example) -> Example:
        if topic in _WAYS_TO_SEE and (cause := self._cause(topic, example.finding)):
            return example._replace(finding=cause._replace(excerpt=example.finding.excerpt))
        return super().explain(topic, example)

    def _cause(self, topic: str, finding: Finding) -> Finding | None:
        referee, rules, counts = self.referee, self.rules, self.fouls.counts[topic]
        if rules.dealer_stands != (stock := STOCK.rules.dealer_stands):
            for each in referee.all_rules:
                as_stock = each._replace(dealer_stands=stock)
                if not any(referee.breaks(as_stock, game) for game in referee.games):
                    told = (
                        f"Here the dealer stops on {rules.dealer_stands} or more, not on {stock}."
                    )
                    return STOCK_RULES.finding(differences=told)
        too_late = counts.get(DEALER_DRAWS_ON.name, 0) + counts.get(DEALER_HITS_17.name, 0)
        if min(counts.get(DEALER_STOPS.name, 0), too_late) > referee.played / 20:
            return TOTAL_ASTRAY.finding(who="dealer")
        if all(list(each) == [TWO_ACES.name] for each in self.fouls.counts.values()):
            return None
        blanks = referee.setting.wording.blanks
        message = finding.message.split(". ")[0].rstrip(".").format_map(blanks) + "."
        faulty = [
            g for g in referee.games if {f.topic for f in [g.foul, *g.fouls] if f} & {*_WAYS_TO_SEE}
        ]
        aces = (max(sum(card[0] == "A" for card in hand) for hand in _hands(g)) for g in faulty)
        if faulty and rules.has_soft_aces and all(count > 1 for count in aces):
            return SEVERAL_ACES.finding(message=message)
        other = rules._replace(has_soft_aces=not rules.has_soft_aces)
        wrong_under_both = sum(referee.breaks(other, game) for game in faulty[:40])
        return (
            MIXED_ACES.finding(message=message) if 4 * wrong_under_both < len(faulty[:40]) else None
        )


def _hands(game: Game) -> tuple[list[str], list[str]]:
    words = game.words
    player = [each.value.card for each in game.events if each.phrase is words.player_draws]
    return player, [each.value.card for each in game.events if each.phrase is words.dealer_draws]


referee = playing(
    play,
    plan=typing_a_seed(plan),
    runs=(1040, 16_000),
    audits=[SeedsRepeat, Rounds],
    rules=right_rules,
)
