"""The history and the statistics, and the ways from them to records."""

from itertools import combinations

import pygame
import pytest

from crapette.engine import ASSIST, RULE_SETS, Resign, RuleSet
from crapette.play import daily
from crapette.play.game import Game
from crapette.play.seeds import Origin
from crapette.play.setup import Player, Setup
from crapette.records import Record, RecordedHand, read_record, write_record
from crapette.ui.replay.playback import Replay
from crapette.ui.review.screen import ReviewScreen
from tests.ui.driver import HARD, QUICK, TWO_PEOPLE

pytestmark = pytest.mark.usefixtures("unpainted")
QUICK_PLAY = Setup()
RECORD = write_record(Record(Setup(), (RecordedHand("sent", (Resign(1),)),)))


@pytest.fixture
def window(open_window):
    return open_window(**QUICK)


def stored(window, *actions, setup=QUICK_PLAY, seed=None, origin=None):
    game = Game(setup, seed, origin=origin)
    game.on_change = window.store.games.save
    for action in actions:
        game.push(action)
    return game


def in_replay(window):
    window.until(lambda: isinstance(getattr(window.scene, "panel", None), Replay), limit=10)


def exported(window, label):
    window.push(label)
    window.push("Copy to the clipboard")
    window.read("on the clipboard")
    window.key("escape")
    return read_record(pygame.scrap.get_text())


def test_before_any_hand(window):
    window.push("History")
    assert "will be listed here" in window.text
    window.key("down")
    window.key("escape")
    window.push("Statistics")
    assert "Nothing to count yet" in window.text
    window.key("return")
    assert window.game.setup == window.app.store.setups.usual()


def test_scrolling_reaches_every_hand(window):
    for number in range(30):
        stored(window, Resign(1), setup=Setup(players=(Player(f"N{number}."), HARD)))
    window.push("History")
    assert window.scene.focus.describe().startswith("N29. won against Bruno. 91 – 0")
    for _ in range(8):
        window.key("down")
    assert "N21." in window.scene.focus.describe()
    window.key("end")
    assert "24–30 of 30 games" in window.text
    window.push("Newer")
    assert "17–23" in window.text
    window.post(pygame.MOUSEWHEEL, x=0, y=1)
    assert "15–21" in window.text
    window.drag((996, 300), (996, 0))
    assert "1–7 of" in window.text
    window.push("Older")
    window.click(window.scene.rows[1].area.center)
    assert window.scene.hand.setup.players[0].name == "N21."
    window.key("escape")
    assert "8–14" in window.text


def match_of(window, losers, **setup):
    """Each hand is resigned at the deal, for 91 points."""
    game = stored(window, Resign(losers[0]), setup=Setup(**setup))
    for seat in losers[1:]:
        game.next_hand()
        game.push(Resign(seat))
    return game


def test_a_match_is_one_row_told_from_my_seat(window):
    window.store.people.rename(window.app.profile, "Bob")
    match_of(window, [0, 1, 0], players=TWO_PEOPLE, target=150)
    stored(window, Resign(0))
    match_of(window, [1], target=300).next_hand()
    window.push("History")
    assert [(row.verdict, row.headline, row.score, row.hands) for row in window.scene.rows] == [
        ("unfinished", "Not finished, against Clara", "91 – 0", ["won"]),
        ("lost", "Lost to Clara", "0 – 91", []),
        ("won", "Won against Ann", "182 – 91", ["won", "lost", "won"]),
    ]
    window.click(window.scene.rows[2].area.center)
    assert [row.score for row in window.scene.widgets[2:5]] == ["91 – 0", "0 – 91", "91 – 0"]


def test_the_statistics_are_mine_under_every_name_and_by_opponent_and_match(window):
    store = window.store
    stored(window, Resign(1))
    store.people.rename(store.profile, "Ann")
    bob = store.people.add("Bob")
    match_of(window, [1, 0, 1], players=TWO_PEOPLE, target=150)
    store.people.rename(bob, "Robert")
    match_of(window, [0, 0], players=(Player("ann"), Player("Robert")), hands=2)
    match_of(window, [1], target=300)
    helped = stored(window, ASSIST, Resign(1), setup=Setup(target=150))
    helped.next_hand()
    helped.push(Resign(1))
    window.push("Statistics")
    assert "9 hands. Wins: 6" in said(window)
    narrow(window, "Hands", "Unassisted")
    assert "8 hands. Wins: 5. Draws: 0. Losses: 3" in said(window)
    window.push("Opponents")
    assert "Robert. Wins: 2. Draws: 0. Losses: 3. 5 hands  ·  points: 182 for, 273 against" in said(
        window
    )
    assert "Clara (Medium). Wins: 3. Draws: 0. Losses: 0" in said(window)
    window.push("Matches")
    assert "Finished matches. Wins: 1. Draws: 0. Losses: 1" in said(window)
    assert "Lost, 0 – 182. Won, 182 – 91" in said(window)
    narrow(window, "Hands", "Assisted")
    assert "opponent’s. Won, 182 – 0\n" in said(window)


def test_a_match_that_ends_level_is_neither_won_nor_lost(window):
    match_of(window, [0, 1], hands=2)
    window.push("History")
    assert window.scene.focus.describe().startswith("Level with Clara. 91 – 91. 2 hands")
    window.key("escape")
    window.push("Statistics")
    window.push("Matches")
    assert "Wins: 0. Draws: 1. Losses: 0" in said(window)


def said(window):
    return "\n".join(widget.describe() for widget in window.scene.widgets)


def narrow(window, label, value):
    window.push("Change")
    window.pick(label, value)
    window.push("Show the figures")


def test_a_hand_and_its_match_export_without_the_hand_in_play(window):
    match = Setup(rules=RULE_SETS["home"], players=TWO_PEOPLE, target=300)
    game = stored(window, "turn", Resign(0), setup=match, seed="one")
    game.next_hand("two")
    game.push(Resign(1))
    game.next_hand("secret")
    window.push("History")
    window.key("return")
    window.key("return")
    assert [hand.seed for hand in exported(window, "Export hand").hands] == ["one"]
    record = exported(window, "Export match")
    assert record.setup == match
    assert [(hand.seed, len(hand.log)) for hand in record.hands] == [("one", 2), ("two", 1)]


@pytest.mark.parametrize("label", ["Replay", "Review"])
def test_replay_and_review_from_the_result_and_the_history(window, label):
    window.sit()
    window.table.request(Resign(0))
    window.read("Play Again")
    result = window.scene
    window.push(label)
    window.until(lambda: window.scene is not result, limit=10)
    assert isinstance(getattr(window.scene, "panel", window.scene), Replay | ReviewScreen)
    window.app.go_home()
    window.push("History")
    window.key("return")
    window.push(label)
    assert isinstance(getattr(window.scene, "panel", window.scene), Replay | ReviewScreen)


@pytest.mark.parametrize("screen", [None, "History"])
@pytest.mark.parametrize("by_key", [False, True])
def test_a_record_is_pasted(window, screen, by_key):
    if screen:
        window.push(screen)
    pygame.scrap.put_text(RECORD)
    window.key("v", pygame.KMOD_CTRL) if by_key else window.push("Paste a record")
    in_replay(window)


@pytest.mark.parametrize("screen", [None, "Quick Play", "Settings"])
def test_a_file_is_dropped_on_any_screen(window, tmp_path, screen):
    if screen:
        window.push(screen)
    below = window.scene
    (tmp_path / "sent é.txt").write_text(RECORD, encoding="utf-8")
    window.post(pygame.DROPFILE, file=str(tmp_path / "sent é.txt"))
    in_replay(window)
    window.key("escape")
    assert window.scene is below


def test_the_statistics_show_all_hands_first_and_can_be_narrowed(window):
    home = Setup(rules=RULE_SETS["home"], players=(Player(), HARD))
    stored(window, Resign(1))
    stored(window, Resign(0), setup=home)
    stored(window, Resign(1), setup=home)
    stored(window, ASSIST, Resign(1))
    stored(window, Resign(0), setup=Setup(players=TWO_PEOPLE), seed="a:b:c", origin=Origin.FRESH)
    window.push("Statistics")
    assert "4 hands. Wins: 3" in said(window) and "1 assisted, 0 for practice" in window.text
    narrow(window, "Hands", "Unassisted")
    assert "3 hands. Wins: 2. Draws: 0. Losses: 1. 67% won" in said(window)
    assert "Now: 1. Best ever: 1. From the latest back: Won, Lost, Won" in said(window)
    assert "100% at first, 67% now" in said(window)
    narrow(window, "Against", "Bruno")
    assert "2 hands. Wins: 1" in said(window)
    assert "Points scored: 91" in said(window)
    narrow(window, "Rules", "Modern rules")
    assert "No finished hand is of this kind" in window.text
    narrow(window, "Against", "Anyone")
    narrow(window, "Hands", "Assisted")
    assert "1 hand. Wins: 1" in said(window)
    narrow(window, "Hands", "Unassisted")
    narrow(window, "Player", "Ann")
    assert "1 hand. Wins: 0. Draws: 0. Losses: 1" in said(window)
    narrow(window, "Player", "Everybody")
    assert "3 hands. Wins: 2" in said(window)


def test_it_all_fits_with_the_largest_text(open_window):
    def fits():
        pen, scene = window.app.pen, window.scene
        for widget in scene.widgets:
            window.move(widget.area.center)
            cut = {words for words, fitted in pen.written if not fitted.whole}
            assert not [words for words in cut if not any(name in words for name in names)]
        assert all(pen.window.contains(widget.area) for widget in scene.widgets)
        assert not any(a.area.colliderect(b.area) for a, b in combinations(scene.widgets, 2))

    window = open_window(text_size=140, **QUICK)
    names = ["Marie-Madeleine Roux", "Wolfgang Maximilian", "João da Conceição"]
    people, rules = tuple(map(Player, names)), RuleSet(name="Grand-mère’s Sunday rules")
    challenge = window.store.challenges.game(daily.today() - daily.DAY, daily.today())
    for action in (ASSIST, Resign(0)):
        challenge.push(action)
    window.store.games.save(challenge)
    game = stored(window, setup=Setup(rules=rules, players=people, target=9999), seed="x")
    for _ in range(8):
        game.push(Resign(0))
        game.next_hand("w" * 9000)
    game.push(ASSIST)
    game.push(Resign(0))
    for path in (
        ["Statistics", "Change"],
        ["Play a given deal"],
        ["Daily challenge", "Earlier"],
        ["History", 0, 0, "Fair deal"],
    ):
        window.app.go_home()
        fits()
        for label in path:
            window.key("return") if label == 0 else window.push(label)
            fits()
    window.app.go_home()
    window.push("Daily challenge")
    window.scene.move_focus(window.widget("Calendar"))
    window.key("left")
    fits()
    window.push("Show the hand")
    fits()
