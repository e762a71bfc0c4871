"""The people of a household."""

import pytest

from crapette.ai import Level
from crapette.engine import RULE_SETS, RuleSet
from crapette.play.game import Game
from crapette.play.setup import Player, Setup
from crapette.storage.people import NameTakenError
from tests.storage.games import finish, start, tally, watched

HARD = Player(level=Level.HARD)


def names(store):
    return [profile.name for profile in store.people.present()]


def play_a_hand(store):
    finish(watched(store, Game(store.setups.usual())))


@pytest.fixture
def ann(launch):
    store = launch()
    store.people.rename(store.profile, "Ann")
    return store


def again(launch, store):
    store.close()
    return launch()


def test_a_stored_setting_that_is_not_valid_falls_back_alone(ann):
    bob = ann.people.add("Bob")
    stored = '{"text_size":900,"speed":"fast","warp":1}'
    ann.database.write("UPDATE people SET settings = ? WHERE id = ?", stored, bob.id)
    ann.switch_profile(bob)
    assert (ann.settings.text_size, ann.settings.speed) == (100, "fast")


def test_at_first_somebody_nameless_plays_modern_against_medium(launch):
    store = launch()
    assert (names(store), store.setups.usual()) == ([""], Setup())


def test_each_person_keeps_their_own_settings_and_shares_the_rest(launch, ann):
    ann.change_settings(text_size=140, auto_turn=True, language="fr")
    ann.switch_profile(ann.people.add("Bob"))
    store = again(launch, ann)
    assert (store.profile.name, store.settings.language) == ("Bob", "fr")
    assert (store.settings.text_size, store.settings.auto_turn) == (100, False)
    store.switch_profile(store.people.named("Ann"))
    assert (store.settings.text_size, store.settings.auto_turn) == (140, True)


def test_hands_follow_a_person_and_leave_the_old_name_free(launch):
    store = launch()
    for name in ("Ann", "Anen", "Anne"):
        play_a_hand(store)
        store.people.rename(store.profile, name)
    store = again(launch, store)
    with pytest.raises(NameTakenError):
        store.people.add(" ANNE ")
    store.people.add("Ann")
    assert (tally(store, "Anne").hands, tally(store, "Ann").hands) == (3, 0)
    assert {hand.setup.players[0].name for hand in store.history.latest(9)} == {"Anne"}


def test_a_new_name_shows_in_the_unfinished_game_and_the_last_set_up(launch, ann):
    bob, setup = ann.people.add("Bob"), Setup(players=(Player("Bob"), Player("Ann")))
    game = start(ann, setup)
    ann.setups.remember("friend", setup)
    ann.people.rename(ann.profile, "Annie")
    ann.people.rename(bob, "Ann")
    store = again(launch, ann)
    shown = store.games.unfinished()[0].setup, store.games.load(game.id).setup
    assert {*shown, store.setups.last("friend")} == {
        Setup(players=(Player("Ann"), Player("Annie")))
    }


def test_a_guest_who_is_added_later_finds_their_hands(ann):
    finish(start(ann, Setup(players=(Player("Ann"), Player("Bob")))))
    assert names(ann) == ["Ann"]
    ann.switch_profile(ann.people.add("bob"))
    assert tally(ann).hands == 1


@pytest.mark.parametrize("name", ["", "  ", "x" * 21, "bob"])
def test_a_bad_name_changes_nothing(launch, ann, name):
    ann.people.add("Bob")
    for change in (ann.people.add, lambda name: ann.people.rename(ann.profile, name)):
        with pytest.raises(ValueError, match="name"):
            change(name)
    assert names(again(launch, ann)) == ["Ann", "Bob"]


def test_somebody_removed_comes_back_with_their_picture(launch, ann):
    ann.people.remove(ann.people.change_picture(ann.people.add("Bob"), 9))
    with pytest.raises(ValueError, match="somebody else"):
        ann.people.remove(ann.profile)
    store = again(launch, ann)
    assert names(store) == ["Ann"]
    assert store.people.add("bob").picture == 9


def test_twelve_people_get_twelve_pictures(ann):
    for number in range(11):
        ann.people.add(f"Guest {number}")
    assert len({profile.picture for profile in ann.people.present()}) == 12


def test_somebody_nameless_who_takes_a_name_brings_their_hands_and_rules(launch):
    store = launch()
    store.setups.remember_usual(Setup(rules=RULE_SETS["zank"]))
    play_a_hand(store)
    store.switch_profile(store.people.add("Bob"))
    store = again(launch, store)
    assert (names(store), tally(store).hands) == (["Bob"], 1)
    assert store.setups.usual().rules.name == "zank"


def test_a_game_with_a_friend_changes_the_usual_rules_and_not_the_opponent(ann):
    ann.setups.remember_usual(Setup(players=(HARD, Player("Ann"))))
    ann.setups.remember_usual(
        Setup(rules=RULE_SETS["home"], players=(Player("Ann"), Player("Bob")))
    )
    assert ann.setups.usual() == Setup(rules=RULE_SETS["home"], players=(Player("Ann"), HARD))


def test_the_usual_rules_follow_an_edit_of_the_familys(ann):
    ann.setups.remember_usual(Setup(rules=RuleSet(name="Ours", reserve_size=7)))
    ann.family_rules.save(RuleSet(name="Ours", reserve_size=9))
    assert ann.setups.usual().rules.reserve_size == 9


@pytest.mark.parametrize(
    ("players", "mine"),
    [
        ((Player("ann"), HARD), True),
        ((Player(), HARD), True),
        ((Player("Bob"), HARD), False),
        ((Player("Bob"), Player("Ann")), True),
        ((Player("Bob"), Player("A guest")), True),
    ],
)
def test_whose_game_it_is(ann, players, mine):
    ann.people.add("Bob")
    start(ann, Setup(players=players))
    assert ann.games.is_mine(ann.games.unfinished()[0]) is mine
