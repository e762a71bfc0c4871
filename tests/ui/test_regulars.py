"""The regulars' page, the player's rating and the rivalry on a result."""

import pytest

from crapette.ai import Level, ratings
from crapette.coach.review.timeline import timeline
from crapette.engine import RULE_SETS, Resign
from crapette.play.club.self_play import play_out
from crapette.play.game import Game
from crapette.play.rating import Outcome, Rating
from crapette.play.setup import Player, Setup
from crapette.storage.rivalries import Rivalry
from crapette.ui.app import routes
from crapette.ui.text import rivalry_words
from tests.ui.driver import EASY, MEDIUM, QUICK, TWO_PEOPLE
from tests.ui.tour_regulars import finish, resign_at_the_table

RITA = Player(level=Level.KEEN)


@pytest.fixture
def window(open_window):
    return open_window(**QUICK)


def my_rating(window):
    return window.store.ratings.of(window.app.profile.id)


def save(window, game, loser):
    game.push(Resign(loser))
    window.store.games.save(game)
    return game


def test_a_result_says_where_we_stand_and_what_rita_remembers(window):
    finish(window.store, [True, False, False])
    finish(window.store, [True, True], against=Level.EASY)
    resign_at_the_table(window, 1)
    for said in (window.text, window.scene.spoken()):
        assert "Hands won in all: You 2, Rita 2" in said
        assert "Rita: “There goes my winning streak!”" in said


@pytest.mark.parametrize(
    ("wins", "said"),
    [
        ("WW", ""),
        ("LW", ""),
        ("LWWW", "You have won 3 in a row"),
        ("LLLL", "I have won 4 in a row"),
        ("LLW", "you have had your revenge"),
        ("WWL", "I owed you that one"),
        ("WWLL", ""),
    ],
)
def test_what_a_regular_remembers(wins, said):
    memory = rivalry_words.memory(Level.HARD, Rivalry(tuple(one == "W" for one in wins)))
    assert said in memory and bool(said) == bool(memory)


def test_two_people_have_a_rivalry_whoever_sits_first_and_no_rating(window):
    ann, bob = TWO_PEOPLE
    save(window, Game(Setup(players=(bob, ann))), 0)
    save(window, Game(Setup(players=(ann, Player("Cy")))), 1)
    resign_at_the_table(window, 1, players=(ann, bob))
    assert "Hands won in all: Ann 2, Bob 0" in window.text
    assert "rating" not in window.text


def test_at_a_table_of_three_a_hand_counts_only_for_its_winner(window):
    game = save(window, Game(Setup(players=(Player(), EASY, MEDIUM)), "three"), 0)
    winner, me = game.hand.result.winner, window.app.profile.id
    for seat in (1, 2):
        rivalry = window.store.rivalries.between(me, game.setup.players[seat])
        assert (rivalry.mine, rivalry.theirs) == (0, seat == winner)


def test_only_fresh_unassisted_hands_against_one_regular_are_rated(window):
    save(window, Game(Setup(), "a deal that was typed in"), 1)
    save(window, Game(Setup(players=(Player(), EASY, MEDIUM))), 1)
    for _hand in range(3):
        helped = Game(Setup())
        helped.hand.assisted = True
        save(window, helped, 1)
    assert my_rating(window) == Rating()
    assert window.store.ratings.even_opponent(window.app.profile.id) in (Level.HARD, Level.MASTER)
    finish(window.store, [True])
    assert my_rating(window) == Rating().after(Outcome(Level.KEEN, 1))


@pytest.mark.usefixtures("finding_luck")
def test_the_luck_of_stored_hands_is_worked_out_after_the_launch(window):
    game = Game(Setup(rules=RULE_SETS["home"], players=(EASY, Player())))
    seed, computers = game.hand.seed, Setup(rules=game.setup.rules, players=(EASY, RITA))
    for action in play_out(computers, seed).log:
        game.push(action)
    window.store.games.save(game)
    window.until(lambda: window.app.rater.news, limit=60)
    luck = timeline(game.setup.deal(seed), game.hand.log).luck[1]
    share = game.hand.result.winner == 1
    assert my_rating(window).value == pytest.approx(
        Rating().after(Outcome(Level.EASY, share, luck)).value
    )


@pytest.mark.usefixtures("finding_luck")
def test_the_result_gives_the_new_rating_and_no_button_moves_when_it_comes(window):
    finish(window.store, [True, False, True])
    window.until(lambda: not window.store.ratings.awaiting_luck(window.app.profile.id), limit=20)
    before = my_rating(window).points
    resign_at_the_table(window, 0)
    sheet = window.scene.sheet
    window.read("(−")
    after = my_rating(window).points
    assert f"Your rating: {after} (−{before - after})" in window.text
    assert window.scene.sheet == sheet


def test_the_menu_suggests_an_even_opponent_who_is_one_click_away(window):
    assert "Even game" not in window.text
    finish(window.store, [False] * 5, against=Level.BEGINNER)
    window.app.go_home()
    window.step()
    assert "Even game: Pia" in window.text
    window.push("Try Pia")
    assert "Pia (Beginner)" in window.text and "Try Pia" not in window.text
    window.key("return")
    assert window.game.setup.players[1].level is Level.BEGINNER


def test_the_regulars_are_met_and_played_by_keys(window):
    finish(window.store, [True, False, True, False])
    window.app.go(routes.Place.REGULARS)
    window.step()
    assert "Rita would give you an even game." in window.scene.spoken()
    assert "You 2, Rita 2" in window.scene.focus.describe()
    window.key("left")
    window.key("left")
    assert f"{ratings.rating(Level.CASUAL)}\nGustav is a gardener" in window.scene.focus.describe()
    for key in ("tab", "tab", "return"):
        window.key(key)
    assert window.game.setup.players[1].level is Level.CASUAL


def test_my_rating_leads_to_the_even_opponent(window):
    finish(window.store, [True, False, True, False])
    window.app.go(routes.Place.REGULARS)
    window.step()
    window.push("My rating")
    assert f"Your rating: {my_rating(window).points}" in window.scene.focus.describe()
    window.push("Play Rita")
    assert window.game.setup.players[1] == RITA
