import pytest
from hypothesis import given
from hypothesis import strategies as st

from labs.authoring import STOCK, Money, Plan, Question, Roll, Run, Transcript, firmest
from labs.casino.cards import DECK, card_name
from labs.course.words import Draw, Hand

WORDS = STOCK.words


def read_line(line):
    return tuple(mention.value for mention in WORDS.reader.read_line(line))


def transcript(*pieces, answers=None):
    return Transcript(Run(Plan.of(1)._replace(answers=answers), pieces), WORDS.reader)


def values(game):
    return [(event.line, event.value) for event in game.events]


def verdict(text, blackjack=False):
    results = [WORDS.player_wins, WORDS.house_wins, *[WORDS.push] * blackjack]
    said = [event for event in transcript(text).events if event.phrase in results]
    return [WORDS.sides[event.phrase] for event in firmest(said, keeps_score=not blackjack)]


@pytest.mark.parametrize(
    ("line", "roll"),
    [
        ("Player rolled 6 + 5 = 11", Roll(11, (6, 5))),
        ("PLAYER ROLLED:6+5=11!", Roll(11, (6, 5))),
        ("Roll 3 of 5 >> player rolled [6] + [5] = (11) <<", Roll(11, (6, 5))),
        ("Player rolled 6.0 + 5.0 = 11.0.", Roll(11, (6, 5))),
        ("Player rolled 6, 5: 11", Roll(11, (6, 5))),
        ("P L A Y E R  R O L L E D  6 + 5 = 11", Roll(11, (6, 5))),
        ("player_rolled 6 + 5 = 12", Roll(12, (6, 5))),
        ("Player rolled 11", Roll(11)),
        ("Player rolled an 11.", Roll(11)),
        ("Player rolled 11 (6 + 5)", Roll(11)),
        ("Player rolled 11 = 6 + 5", Roll(11)),
        ("Player rolled 7 (roll 2)", Roll(7)),
        ("Player rolled 6 and 5", None),
        ("Player rolled 6 + 5", None),
        ("The player rolled 3 times", None),
        ("You rolled 6 + 5 = 11", Roll(11, (6, 5))),
        ("If the player rolled 7, that is good", None),
        ("Example: Player rolled 6 + 5 = 11", None),
        ("Player rolled 2, 3 or 12? Bad luck", None),
        ("roll againPlayer rolled 6 + 5 = 11", Roll(11, (6, 5))),
    ],
)
def test_a_roll_is_read_only_from_its_phrase(line, roll):
    assert read_line(line) == ((roll,) if roll else ())


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("*** player wins ***", ["player"]),
        ("\x1b[1;32mPlayer\x1b[0m Wins!", ["player"]),
        ("Oh no, you lose", ["house"]),
        ("Seven out, so the dealer wins", ["house"]),
        ("House Wins!\nPlayer wins: 3\nHouse wins: 2", ["house"]),
        ("Player Wins! (Player wins: 0, House wins: 2)", ["player"]),
        ("You lose $5\nGames the player wins so far = 4", ["house"]),
        ("House Wins!\nCome back and see if you win", ["house"]),
        ("House Wins!\nThank you! Win big next time", ["house"]),
        ("House Wins!\nYou win nothing", ["house"]),
        ("Player Wins!\nHouse Wins!", ["player", "house"]),
        ("Player wins: 3 | House wins: 2", []),
        ("You won!", ["player"]),
        ("You lost.", ["house"]),
        ("Casino wins", ["house"]),
        ("Player Wins!\nHouse wins........0\nHouse wins:", ["player"]),
        ("House wins, maybe next time you win", ["house"]),
        ("Player Wins!\rHouse Wins!\r\n", ["house"]),
        ("No Winner : Roll again", []),
    ],
)
def test_a_verdict_is_told_from_scores_and_chatter(text, sides):
    assert verdict(text) == sides


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("It's a tie!", ["push"]),
        ("Push: neither player wins", ["push"]),
        ("Player Wins!\nPush Enter to leave", ["player"]),
        ("Dealer busts with 23, you win\nDealer wins 23 to 18", ["player", "house"]),
        ("Player wins: 20", ["player"]),
    ],
)
def test_a_blackjack_verdict_may_be_a_push_or_come_with_totals(text, sides):
    assert verdict(text, blackjack=True) == sides


@pytest.mark.parametrize(
    "text",
    [
        "Roll a 6 again and you win!",
        "If it is 7 you lose.",
        "6 -> Player wins\n7 -> House wins",
        "Match the point: you win",
    ],
)
def test_a_reminder_of_the_rules_is_no_verdict(text):
    events = transcript(text).events
    assert events
    assert all(event.firmness for event in events)


@pytest.mark.parametrize(
    ("line", "money"),
    [
        ("You won $15!", Money("won", 15, False)),
        ("you won: $ 15.00.", Money("won", 15, False)),
        ("You won - $1,005", Money("won", 1005, False)),
        ("Please pay $10 on your way out", Money("owed", 10, False)),
        ("Pay $-10 to the cashier", Money("owed", -10, False)),
        ("Pay -$10 to the cashier", Money("owed", -10, False)),
        ("You pay $5 a game", Money("owed", 5, True)),
        ("You won 3 games", None),
        ("You owe $5", Money("owed", 5, False, is_phrase=False)),
    ],
)
def test_money_is_read_with_its_sign(line, money):
    read = [event for event in read_line(line) if isinstance(event, Money)]
    assert read == ([money] if money else [])


def test_cards_are_read_in_order_and_words_are_not_cards():
    line = "Player draws 10 h, dealer draws the A♠. Dealer draws as long as he is under 17"
    assert read_line(line) == (Draw("player", "10H"), Draw("dealer", "AS"))
    assert read_line("Your hand: ['10H', 'AS']") == (Hand(("10H", "AS")),)


def test_a_question_follows_its_prompt_and_shows_its_answer():
    game = transcript("Player rolled 7\nAgain? ", "Again? ", "", answers=("y",))
    assert game.lines == ["Player rolled 7", "Again? y", "Again? "]
    assert values(game) == [(0, Roll(7)), (1, Question("y")), (2, Question(None))]


spacing = st.sampled_from([" ", "  ", "\t", " \x1b[31m", ": ", " - ", " | "])
chatter = st.sampled_from(["", "Roll #2: ", ">>> ", "[debug 4] ", "🎲 "])


@given(st.integers(1, 6), st.integers(1, 6), spacing, chatter, st.sampled_from([str, str.upper]))
def test_any_dress_of_a_roll_reads_the_same(first, second, gap, before, case):
    text = case(f"{before}Player rolled") + f"{gap}{first} +{gap}{second} = {first + second}"
    assert values(transcript(text)) == [(0, Roll(first + second, (first, second)))]


@given(st.sampled_from(DECK), spacing, chatter)
def test_any_dress_of_a_card_reads_the_same(number, gap, before):
    text = f"{before}Dealer draws{gap}{card_name(number)} (total 17)"
    assert values(transcript(text)) == [(0, Draw("dealer", card_name(number)))]


words = ["player", "rolled", "wins", "draws", "pay", "$", "your hand", "push", "tie", "you won"]
noise = st.one_of(st.sampled_from([*words, *"+=-.,\n\r\x1b 7", "9" * 5000, "²", "٣"]), st.text())


@given(st.lists(st.lists(noise).map(" ".join), min_size=1, max_size=3))
def test_no_output_breaks_the_reader(pieces):
    game = transcript(*pieces)
    assert all(0 <= line <= len(game.lines) for line, _ in values(game))
    assert len(game.excerpt({0: "here"})) < 40


def test_a_steps_own_phrase_is_found_through_colour_and_capitals():
    game = transcript("Hello\n\x1b[1mDIE shows\x1b[0m 4, die shows 6")
    assert [(line, found[1]) for line, found in game.matches(r"die shows (\d)")] == [
        (1, "4"),
        (1, "6"),
    ]
