import random
from itertools import pairwise

import pytest

from crapette.engine import RULE_SETS, TIMEOUT, UNDO, Hand, Move, Touch, parse_action
from crapette.engine.runs import plan_run
from crapette.play.game import Game
from crapette.play.journal import LONGEST_PART, last_watched
from crapette.play.setup import Player, Setup
from crapette.play.stills import stills_of_turn
from crapette.play.told_moves import Did, told_moves
from crapette.ui.replay.move_list_words import line
from tests.positions import build

NAMES = ("Ann", "Bob", "Cy")


def played(position, *actions, **options):
    players = tuple(map(Player, NAMES[: position.players]))
    setup = Setup(rules=position.rules, players=players, **options)
    game = Game(setup, hand=Hand(position, setup.options))
    for action in actions:
        game.push(parse_action(str(action)))
    return game


def told(game):
    return [[line(game.setup, move) for move in told_moves(turn)] for turn in game.journal]


def test_each_play_says_where_its_card_came_from_and_went():
    position = build(R1="QS 9H", H1="TS", H2="5C AD", H3="7D 8C", W2="7C", hand1="KD 4S 6C")
    game = played(position, "H2-F", "R1-H1", "H3-W2", "undo", "H3-W2", "turn", "W1-H3")
    assert told(game) == [
        [
            "The Ace of diamonds, to a foundation, from a house",
            "The 9 of hearts, to a house, from the reserve",
            "The 8 of clubs, loaded on a waste, from a house",
            "The 6 of clubs, to a house, from the hand",
        ]
    ]


def test_a_dead_turn_is_one_move():
    game = played(
        build(H1="9C 8H", H2="9S", hand1="KD 4S", hand2="KS 5H"),
        "turn",
        "end",
        "turn",
        "end",
        "turn",
    )
    assert told(game) == [
        ["The 4 of spades, turned and not played"],
        ["The 5 of hearts, turned and not played"],
        ["The King of diamonds, turned from the hand"],
    ]
    assert [told_moves(turn)[0].did for turn in game.journal[:2]] == [Did.NOTHING] * 2
    assert [last_watched(game.journal, seat) for seat in (0, 1)] == [1, 2]


@pytest.mark.parametrize("length", [2, 3, 4])
def test_a_run_is_one_move(length):
    cards = " ".join(["9S", "8H", "7C", "6D"][:length])
    position = build(H1=f"KC {cards}", H2="TH", H3="", H4="")
    moves = plan_run(position, parse_action("H1-H2"), length)
    assert told(played(position, *moves)) == [
        [f"{length} cards from the 9 of spades down, to a house"]
    ]


def test_moves_that_leave_a_card_parked_are_no_run():
    position = build(H1="KC 9S 8H", H2="TH", H3="")
    assert told(played(position, "H1-H3", "H1-H2")) == [
        ["The 8 of hearts, to another house", "The 9 of spades, to another house"]
    ]


@pytest.mark.parametrize(
    ("ending", "ruling"),
    [
        ("R1-F", "Proved with the Queen of diamonds, so the cards went back"),
        (TIMEOUT, "The Touch failed, as it was not proved"),
    ],
)
def test_a_call_and_its_ruling_belong_to_the_turn_called(ending, ruling):
    game = played(build(R1="2C QD", F="JD", hand1="KD 4S"), "turn", "end", Touch(1), ending)
    assert told(game) == [["The 4 of spades, turned and not played", "Bob: Touch!", ruling]]


def test_a_wrong_call_and_the_turn_it_costs():
    game = played(build(hand1="KD 4S"), "turn", "end", Touch(1), lose_next_turn=True)
    assert told(game)[0][1:] == [
        "Bob: Touch!",
        "The Touch failed, as nothing was skipped",
        "Bob, a turn lost for a failed Touch",
    ]


def test_a_skip_reads_like_any_other_turn():
    skipped, clean = (
        played(build(R1="2C QD", F=top, hand1="KD 4S"), "turn", "end") for top in ("JD", "5D")
    )
    assert skipped.hand.state.ended_turn.skips
    assert told(skipped) == told(clean)


def test_a_call_outlasts_the_undoing_of_the_move_before_it():
    game = played(build(H1="KC 8H", H2="9S"), "H1-H2", Touch(1), "undo")
    assert told(game) == [["Bob: Touch!", "The Touch failed, as nothing was skipped"]]


def test_an_endless_turn_is_kept_in_parts():
    game = played(build(H1="9C 8H", H2="9S"), *["H1-H2", "H2-H1"] * LONGEST_PART, "H1-H2")
    assert [len(turn.entries) for turn in game.journal] == [LONGEST_PART, LONGEST_PART, 1]


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_done_the_journal_leads_to_the_table_and_names_only_seen_cards(seed):
    chance = random.Random(seed)
    players = tuple(map(Player, NAMES[: 2 + seed % 2]))
    rules = RULE_SETS[("home", "modern")[seed // 2 % 2]]
    game = Game(Setup(rules=rules, players=players, lose_next_turn=seed % 3 == 0), str(seed))
    hand = game.hand
    for _ in range(300):
        others = [UNDO, UNDO, TIMEOUT, *map(Touch, range(len(players)))]
        action = chance.choice(others if chance.random() < 0.3 else hand.legal or others)
        if not hand.refusal(action):
            game.push(action)
    entries = [entry for turn in game.journal for entry in turn.entries]
    assert [entry.action for entry in entries if entry.is_play] == [one.play for one in hand.played]
    assert all(one.after.table == other.before.table for one, other in pairwise(entries))
    assert any(isinstance(entry.action, Move) for entry in entries)
    assert stills_of_turn(game.journal[-1])[-1].position == hand.position
    for turn in game.journal:
        assert {move.card for move in told_moves(turn)} - {None} <= hand.state.seen
        assert stills_of_turn(turn)[0].position == turn.entries[0].before.table
