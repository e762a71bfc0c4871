"""The list of moves, and a turn shown again."""

import time

import pygame
import pytest

from crapette.ai import Level, choose
from crapette.engine import END, RULE_SETS, TIMEOUT, Hand, Kind, Options, Pile, Touch, parse_action
from crapette.online.client.updates import Clock
from crapette.play.game import Game
from crapette.play.setup import Player, Setup
from crapette.ui.app import routes
from crapette.ui.replay import move_rows
from crapette.ui.replay.move_rows import RowPlace
from tests.positions import build
from tests.ui.driver import EASY, TWO_PEOPLE
from tests.ui.puppet import Puppet, person

pytestmark = pytest.mark.usefixtures("unpainted")


def sit_in_mid_hand(window):
    game = Game(Setup(rules=RULE_SETS["home"], players=(Player(), EASY)), "x")
    while len(game.hand.log) < 170 or game.actor or not game.between_turns:
        game.push(choose(game.hand.view(), Level.EASY))
    window.app.go(routes.Table(game))
    window.step()
    return game


def two_turns(window):
    position = build(R1="QS 9H", H1="TS", H2="KC 5D 4S", H3="6C", H4="", hand1="KD 2S")
    window.sit(position, players=TWO_PEOPLE)
    window.play("R1-H1", "H2-H4", "H2-H3", "H4-H3", "R1-H4", "turn", "end")
    window.settle()


@pytest.fixture
def heard(window, monkeypatch):
    said = []
    monkeypatch.setattr(window.app, "speak", lambda words, **_: said.append(words))
    return said


def test_the_list_tells_each_turn_under_its_players_name(window, heard):
    two_turns(window)
    window.play("turn")
    window.key("l")
    for words in ("Turn 1  ·  Ann", "2 cards from the 5 of diamonds down", "Turn 2  ·  Bob"):
        assert words in window.text
    assert heard[-1] == "Turn 1  ·  Ann."
    window.key("down")
    assert heard[-1] == "The 9 of hearts, to a house, from the reserve."
    window.key("l")
    assert window.scene is window.table


def test_with_nothing_to_show_the_table_says_so(window):
    window.sit(build(), players=TWO_PEOPLE)
    window.key("l")
    window.read("Nobody has moved yet.")
    window.play("turn")
    window.key("a")
    window.read("No opponent has had a turn yet.")
    assert window.scene is window.table


def test_it_opens_at_the_latest_turn_and_words_only_what_it_shows(window, monkeypatch):
    game, worded, deeds = sit_in_mid_hand(window), [], move_rows.told_moves
    monkeypatch.setattr(move_rows, "told_moves", lambda turn: worded.append(turn) or deeds(turn))
    window.key("l")
    rows = window.scene.rows
    assert RowPlace(len(game.journal) - 1) in rows.in_view
    assert game.journal[rows.chosen.turn].seat == 1
    assert len(worded) <= rows.room < len(game.journal)


def test_the_keys_reach_every_row_and_keep_it_in_view(window):
    game = sit_in_mid_hand(window)
    window.key("l")
    rows = window.scene.rows
    every = [RowPlace(t, r) for t in range(len(game.journal)) for r in range(len(rows.of_turn(t)))]
    for start, step, order in (("home", "down", every), ("end", "up", every[::-1])):
        window.key(start)
        for place in order:
            assert rows.chosen == place in rows.shown
            window.key(step)
    window.key("end")
    for turn in reversed(range(len(game.journal))):
        window.key("page up")
        assert rows.chosen == RowPlace(turn)
        assert rows.top <= rows.chosen


def test_the_wheel_the_buttons_and_the_bar_scroll(window):
    sit_in_mid_hand(window)
    window.key("l")
    window.key("end")
    rows, bar = window.scene.rows, window.scene.bar
    end = rows.top
    window.post(pygame.MOUSEWHEEL, x=0, y=1)
    assert rows.top == rows.beyond(end, -2)
    window.push("Later moves")
    assert rows.top == end
    window.push("Earlier moves")
    assert rows.top < end
    window.drag(bar.thumb.center, (bar.track.centerx, 0))
    assert rows.top == RowPlace(0)
    assert rows.chosen in rows.shown
    window.click((bar.track.centerx, bar.track.bottom - 1))
    assert rows.top == end
    window.click("R1")
    assert window.scene is window.table
    assert not window.table.drag.picked


def test_a_turn_plays_again_with_a_caption_a_move_and_the_game_waits(window):
    two_turns(window)
    log, start = window.log, window.hand.start
    window.key("a")
    assert "Looking back  ·  Turn 1  ·  Ann" in window.text
    assert window.scene.board.position == start
    for caption in (
        "Ann: the 9 of hearts to a house",
        "2 cards from the 5 of diamonds down, to a house",
        "Ann: the 2 of spades turned",
        "Ann: end of the turn",
    ):
        window.read(caption)
    assert window.scene.board.position == window.hand.position
    window.key("left")
    window.wait(3)
    assert "Ann: the 2 of spades turned" in window.text
    window.push("Once more")
    window.push("Pause")
    window.wait(3)
    assert window.scene.board.position == start
    window.push("Back to the game")
    assert (window.scene, window.log) == (window.table, log)


def test_the_chosen_turn_is_shown_and_one_step_leads_back(window):
    game = sit_in_mid_hand(window)
    window.key("l")
    window.key("home")
    lines = window.scene.lines
    window.click((lines.area.centerx, lines.area.bottom - 20))
    turn = game.journal[window.scene.rows.chosen.turn]
    assert turn.number > 0
    window.push("Show that turn again")
    assert window.scene.board.position == turn.entries[0].before.position
    window.key("escape")
    assert window.scene is window.table


@pytest.mark.parametrize("key", "la")
def test_neither_stops_the_proof_timer(window, key):
    window.sit(build(R1="QD", F="JD"), players=TWO_PEOPLE)
    window.play("turn", "end")
    window.key("p")
    window.key(key)
    assert window.scene is window.table
    window.read("Not while a Touch is being proved.")


def online_turns(window):
    """Seated against a player who is about to end a turn that showed several cards."""
    hand = Hand.deal("home", "seed", 2, Options(strict=True))
    while (play := choose(hand.view(), Level.EASY)) is not END or (
        sum(one.revealed for one in hand.played if one.before.turn.number == hand.state.turn.number)
        < 3
    ):
        hand.push(play)
    puppet = Puppet(window)
    puppet.deal(person("Ann"), person("Bob"), seat=1 - hand.position.mover, log=hand.log)
    return puppet


def test_online_no_face_down_card_is_seen_to_change_piles(window):
    online_turns(window)
    window.key("a")
    moments = window.scene.panel.stills
    for seat in range(2):
        for kind in (Kind.RESERVE, Kind.HAND):
            pile = Pile(kind, seat)
            start = moments[0].position.cards(pile)
            for moment in moments:
                hidden = moment.position.hidden(pile)
                assert moment.position.cards(pile)[:hidden] == start[:hidden]
    assert moments[-1].position == window.hand.position


@pytest.mark.parametrize("key", "la")
def test_online_the_player_is_called_back_and_sees_the_clock(window, key):
    puppet = online_turns(window)
    window.key(key)
    assert "The game goes on" in window.text
    puppet.act(END)
    puppet.say(Clock(time.monotonic() + 600))
    assert "It is your turn in the online game." in window.text
    assert "Your turn. Time left: " in window.text
    window.key("escape")
    assert window.scene.view.my_move


def test_online_the_list_keeps_up_with_the_game(window):
    puppet = online_turns(window)
    window.key("l")
    window.key("end")
    assert "turned from the hand" in window.text
    puppet.act(END)
    assert "turned and not played" in window.text


@pytest.mark.parametrize("language", ["fr", "de", "pt", "en"])
def test_the_longest_lines_fit(open_window, language):
    window = open_window(language=language)
    window.sit(build(H1="KC QD JS", H2="KS", H3="", R1="2C QD", F="JD"), players=TWO_PEOPLE)
    for action in ("H1-H3", "H1-H2", "H3-H2", Touch(1), TIMEOUT, Touch(1), "R1-F"):
        window.game.push(parse_action(str(action)))
    window.key("l")
    assert len(window.scene.rows.shown) == 6
    assert [words for words, fitted in window.app.pen.written if not fitted.whole] == []
