"""A hand of two cards."""

from labs.authoring import RUNS, UNREADABLE_HAND, Example, Foul, Game, Mistake, playing
from labs.steps.shared.card_functions import CARD_NAME
from labs.steps.shared.deck import DeckAudit, require_different, with_streaks
from labs.steps.shared.seeds import SeedsRepeat, begin, typing_a_seed

NAMED = "named"

NOT_A_CARD = Mistake(
    "not-a-card",
    "The hand holds something that is not a card",
    "Most of your hands can be read, but not this one. card_name() knows only the cards 1 to 52: "
    "work out the smallest and the largest number that your draw can give it.",
    points_at="draws",
)
NOT_TWO_CARDS = Mistake(
    "too-many-cards",
    "More than two cards are dealt",
    "This step deals one hand, of two cards.",
)
CARD_NAME_NOT_USED = Mistake(
    "card-name-not-used",
    "The hand's names do not come from card_name()",
    "Draw two numbers from 1 to 52, and let card_name() turn each of them into its name.",
    points_at="words",
)

_SUIT_SIGNS = str.maketrans("♥♡♣♧♠♤♦♢", "HHCCSSDD")


def play(game: Game) -> None:
    begin(game)
    hand = game.words.hand
    cards = read_hand(game) if game.sees(hand) or game.mentions(hand) else ()
    if not cards:
        line = game.transcript.find(r"hand|\b(10|[2-9AJQK])[HCSD]\b")
        marks = {} if line is None else {line: "the checker cannot read two cards here"}
        raise Foul(RUNS, UNREADABLE_HAND, marks, unfinished=True)
    for line, _, again, *_ in [game.read[-1], *game.hears(hand)]:
        if len(cards) > 2 or {*again.cards} - {*cards}:
            raise Foul(RUNS, NOT_TWO_CARDS, {line: "too many"})
    require_different(game, [(game.line, card) for card in cards])
    run = game.run
    game.judged.add(NAMED)
    if run.calls is not None and not run.ending and "card_name" in game.checks:
        is_named = run.returned is None or {*cards} <= {*map(_as_read, run.returned)}
        if run.calls < 2 or not is_named:
            raise Foul(NAMED, CARD_NAME_NOT_USED, {game.line: "these names"})


def read_hand(game: Game) -> tuple[str, ...]:
    """The cards may stand on the lines below the words."""
    words = game.words
    cards: tuple[str, ...] = game.shows(words.hand).cards
    for end in range(game.line + 2, len(game.transcript.lines[:100]) + 1) if not cards else ():
        for mention in words.reader.read_line(" ".join(game.transcript.lines[game.line : end])):
            if mention.phrase is words.hand and mention.value.cards:
                return tuple(mention.value.cards)
    return cards


def _as_read(name: object) -> str:
    """A mistake in card_name()'s spelling has cost its point already."""
    return "".join(filter(str.isalnum, str(name).translate(_SUIT_SIGNS))).upper()


class Hands(DeckAudit):
    def explain(self, topic: str, example: Example) -> Example:
        if example.finding.mistake == UNREADABLE_HAND.name and self.referee.seeding.runs:
            return example._replace(finding=NOT_A_CARD.finding(excerpt=example.finding.excerpt))
        return super().explain(topic, example)


referee = playing(
    play,
    plan=typing_a_seed(with_streaks),
    runs=(2040, 20_000),
    watched=CARD_NAME,
    audits=[SeedsRepeat, Hands],
)
