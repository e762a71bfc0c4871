"""Less work and less waiting at the table."""

from datetime import date

import pytest

from crapette.ai import Level, choose
from crapette.engine import RULE_SETS, Hand, Resign, Touch
from crapette.engine.events import CardMoved
from crapette.engine.runs import first_run
from crapette.online.messages import TableKind
from crapette.play.computer_plays import next_plays
from crapette.play.game import Call
from crapette.storage.settings import Settings
from crapette.ui.app import routes
from crapette.ui.game.result import ResultScreen
from crapette.ui.table.source import Offer
from crapette.ui.widgets import timing
from tests.play.test_aids import KINGS
from tests.positions import build
from tests.ui.driver import HARD, MEDIUM, QUICK, TWO_PEOPLE, pile
from tests.ui.puppet import Puppet, person
from tests.ui.test_blocked import STUCK

pytestmark = pytest.mark.usefixtures("unpainted")

BRISK = {"auto_required": True, "auto_turn": True, "auto_end": True}
# The reserve's card has a place to go, so that a turn always holds a choice.
CHOICE = KINGS | {"H8": "6H"}
RUN = KINGS | {"H1": "KC 9S 8H 7S", "H2": "TD", "H3": "", "H4": "", "R1": ""}


def test_the_style_is_switched_at_the_table_and_makes_the_required_plays(window):
    window.sit(build(**CHOICE | {"H1": "KC 2H AH"}))
    window.wait(3)
    assert window.log == []
    window.push("Classic")
    assert "when you have no choice" in window.text
    window.wait(3)
    assert window.log == ["H1-F", "H1-F"]
    assert window.table.view.my_move
    window.key("t")
    assert window.widget("Classic") and not window.app.settings.auto_turn


def test_a_dead_turn_shows_its_card_and_ends(open_window):
    window = open_window()
    window.sit(build(**KINGS, hand1="9D 9H", hand2="9S 6H", R2="9C"))
    window.key("t")
    window.until(lambda: window.log)
    assert "Nothing to play, so the turn ends." in window.text
    assert window.until(lambda: len(window.log) > 1) >= timing.OWN_CARD - 0.01
    assert window.log[:2] == ["turn", "end"]


def test_a_play_that_is_undone_does_not_make_itself_again(open_window):
    window = open_window(**BRISK)
    window.sit(build(**CHOICE | {"H1": "KC 2H AH"}))
    window.wait(3)
    window.key("u")
    window.key("u")
    window.wait(5)
    assert window.top("H1") == "AH"
    window.play("H1-F")
    window.wait(2)
    assert window.top("H1") == "KC"


@pytest.mark.parametrize("rules", ["modern", "home"])
def test_a_whole_brisk_hand(open_window, rules):
    window = open_window(**BRISK | QUICK)
    window.sit(seed="brisk", rules=RULE_SETS[rules])
    window.play_well()
    assert window.hand.result and window.game.calls == []


@pytest.mark.parametrize(("kind", "made"), [(TableKind.RANKED, "None"), (TableKind.QUICK, "F")])
def test_ranked_leaves_the_required_plays_to_the_player(open_window, kind, made):
    window = open_window(**BRISK, show_required=True)
    puppet = Puppet(window)
    puppet.deal(person("Ann"), person("Bob"), seat=0, kind=kind)
    assert window.hand.required and window.game.actor == 0
    window.wait(2)
    assert str(puppet.game.pending).split("-")[-1] == made
    assert window.table.view.flagged == ()


@pytest.mark.parametrize("aided", [False, True])
def test_a_daily_result_notes_an_aid_that_found_a_required_play(open_window, aided):
    window, day = open_window(auto_required=aided, auto_turn=True, **QUICK), date(2026, 3, 1)
    window.app.go(routes.Table(window.store.challenges.game(day, day)))
    window.play_well(25)
    assert any(window.hand.position.foundations)
    window.table.request(Resign(0))
    window = open_window()
    assert window.store.challenges.attempts(day)[day].aided is aided


def test_one_click_plays_a_card_with_one_place_and_picks_up_any_other(open_window):
    window = open_window(one_click=True)
    window.sit(build(**KINGS | {"H1": "KC 2H AH", "H2": "6H", "H3": "6D", "H4": "KS QH"}))
    window.click("H1")
    window.click("H1")
    assert window.log == ["H1-F"], "a double click must not play the next card too"
    window.click("H1")
    window.click("R1")
    assert window.log == ["H1-F", "H1-F"] and window.table.drag.picked.pile == pile("R1")
    window.click("H3")
    assert window.log[2:] == ["R1-H3"]


@pytest.mark.parametrize("clicks", [2, 3, 4])
def test_the_hand_ends_the_turn_but_not_by_a_double_click(window, clicks):
    window.sit(build(**KINGS, hand1="9D 9H"), players=TWO_PEOPLE)
    for _ in range(clicks):
        window.click("hand1")
    assert window.log == ["turn"] and window.text.count("End turn") == 1
    window.wait(1)
    assert window.text.count("End turn") == 2
    window.click("hand1")
    assert window.log == ["turn", "end"]


def computers_turn(window, **piles):
    window.sit(build(to_move=2, **KINGS | {"hand2": "9D 9H", "R2": "5S"} | piles))
    window.until(lambda: window.log, frame=0.02)


def test_what_was_meant_for_the_computers_turn_plays_no_card_of_mine(window):
    computers_turn(window)
    while not window.table.view.my_move:
        window.click("hand1")
    window.click("hand1")
    assert window.log == ["turn", "end"]
    window.wait(1)
    window.click("hand1")
    assert window.log == ["turn", "end", "turn"]


def test_space_only_turns_a_card(window):
    computers_turn(window, H1="KC 2H AH")
    window.key("space")
    assert window.table.view.speed == 1
    window.table.request(Resign(0))
    window.until(lambda: isinstance(window.scene, ResultScreen))
    window.key("space")
    assert isinstance(window.scene, ResultScreen)


def test_two_people_take_back_end_turn_when_both_agree(open_window):
    window = open_window()
    window.sit(seed="flow", players=TWO_PEOPLE)
    mover = window.game.actor
    window.play("turn", "end")
    window.key("u")
    window.key("return")
    assert window.game.actor != mover, "playing on is the default"
    window.push("Undo")
    window.push("We agree")
    window.key("u")
    assert "Undo stops at the last revealed card" in window.text
    window = open_window()
    window.push("Continue")
    assert (window.game.actor, window.hand.position.turned) == (mover, True)


def test_a_run_moves_and_is_undone_as_one(window):
    window.sit(build(**RUN))
    before = window.hand.position
    window.click(window.at("H1", 3))
    window.click("H2")
    after = window.hand.position
    assert (window.top("H1"), window.top("H2"), len(window.log)) == ("KC", "7S", 5)
    window.key("u")
    assert window.hand.position == before
    window.key("r")
    assert window.hand.position == after


def test_the_computer_sweeps_a_run_across_without_changing_its_choices(open_window):
    window = open_window(speed="fastest")
    window.sit(seed="sweep", rules=RULE_SETS["home"], players=(HARD, MEDIUM))
    sweeps = 0
    while sweeps < 2:
        before, done = window.hand.position, len(window.log)
        window.until(lambda done=done: len(window.log) > done)
        if len(window.log) > done + 1:
            sweeps += 1
            assert first_run(before, window.hand.log[done:])[1] == len(window.log) - done
    again = Hand.deal("home", "sweep")
    for action in window.hand.log:
        assert action == choose(again.view(), window.game.level(again.position.mover))
        again.push(action)


def test_a_load_on_me_is_slow_and_announced_and_a_dead_turn_is_a_flick(window):
    computers_turn(window, R2="JS 6C")
    assert "Clara loads the 6 of clubs on your reserve." in window.text
    assert isinstance(window.table.view.trail[-1], CardMoved) and window.table.view.speed < 0.5
    assert window.until(lambda: len(window.log) > 1, frame=0.02) > 1
    assert window.until(lambda: window.log[-1] == "end", frame=0.02) < 0.3


def test_touch_is_red_only_where_a_call_can_succeed_and_offers_slips_elsewhere(open_window):
    window = open_window()
    window.sit(seed="flow")
    window.until(lambda: window.table.view.my_move)
    window.play_well(1)
    while window.game.actor == 0:
        window.play_well(1)
    window.until(lambda: not window.game.between_turns)
    assert window.widget("Touch!").tone == "plain"
    window.push("Touch!")
    window.push("Allow slips")
    assert window.widget("Touch!").tone == "alarm" and window.game.calls == []
    assert window.hand.options.lose_next_turn
    window.play_well(1)
    window = open_window()
    (saved,) = window.store.games.unfinished()
    assert saved.setup.slips and saved.setup.lose_next_turn


def test_the_daily_challenge_cannot_be_given_slips(window):
    day = date(2026, 12, 1)
    window.app.go(routes.Table(window.store.challenges.game(day, day)))
    while window.table.view.my_move:
        window.play_well(1)
    window.key("q")
    assert "never slips in the daily challenge" in window.text


@pytest.mark.parametrize("strict", [False, True])
def test_that_the_reserve_goes_first_is_explained(window, strict):
    window.sit(
        build(**KINGS | {"H1": "KC AH", "R1": "QD AS"}),
        strict=strict,
        players=(TWO_PEOPLE[0], HARD),
    )
    window.play("H1-F")
    window.read("reserve goes to a foundation")
    if not strict:
        window.read("A proof only shows the card, so it goes back.")


def test_a_run_is_undone_as_one_after_continue(open_window):
    window = open_window(**QUICK)
    window.sit(seed="sweep", rules=RULE_SETS["home"], players=TWO_PEOPLE)
    while True:
        before, plays = window.hand.position, next_plays(window.hand.view(), Level.HARD)
        cards, _moves = first_run(before, plays)
        if cards:
            break
        window.table.request(plays[0])
    window.settle()
    window.drag(window.at(plays[0].source, len(cards)), plays[-1].target)
    after = window.hand.position
    assert after.cards(plays[-1].target)[-len(cards) :] == cards
    window = open_window()
    window.push("Continue")
    window.key("u")
    assert window.hand.position == before
    window.key("r")
    assert window.hand.position == after


def test_a_run_that_a_required_play_has_split_is_undone_as_one(window):
    window.sit(build(F="3H", **RUN | {"H1": "KC 5S 4H 3S 2H", "H2": "6D"}))
    before = window.hand.position
    window.drag(window.at("H1", 4), "H2")
    assert len(window.log) == 2 and "The run stops here" in window.text
    window.key("u")
    assert window.hand.position == before


def test_a_run_is_undone_as_one_online(open_window):
    puppet = Puppet(window := open_window(), strict=False)
    hand = Hand.deal("home", "sweep")
    while not first_run(hand.position, plays := next_plays(hand.view(), Level.HARD))[0]:
        hand.push(plays[0])
    seat, log = hand.position.mover, [*hand.log, *plays]
    puppet.deal(person("Ann"), person("Bob"), seed="sweep", seat=seat, log=log)
    window.key("u")
    for _play in plays:
        window.step()
        assert str(puppet.confirm()) == "undo"
    assert puppet.game.pending is None and window.hand.position.houses == hand.position.houses


def test_touch_is_not_red_once_every_play_has_been_ruled_on(window):
    window.sit(build(**CHOICE | {"H1": "KC AH"}), players=TWO_PEOPLE, lose_next_turn=True)
    call = Touch(1)
    assert window.table.view.offers[call] is Offer.PLAIN
    window.play("turn")
    assert window.table.view.offers[call] is Offer.LIT
    window.key("p")
    window.settle()
    window.play("H1-F")
    window.wait(4)
    assert window.game.actor == 1 and window.table.view.offers[call] is Offer.PLAIN
    window.key("p")
    assert "no new play" in window.text and window.game.calls == [Call(1, 0, proved=True)]
    assert not window.game.penalised


def test_a_new_persons_dead_turn_is_one_click_though_a_house_card_could_go_to_and_fro(open_window):
    window = open_window(auto_end=Settings().auto_end)
    window.sit(build(**KINGS | {"H1": "9S 8H", "H2": "9C"}, hand1="2S 2D"))
    window.wait(2)
    assert window.log == [] and window.widget("Classic")
    window.click("hand1")
    window.wait(0.8)
    assert window.log[:2] == ["turn", "end"]


@pytest.mark.parametrize("piles", [{"hand1": "2S QH"}, {"H1": "8H", "H2": "9C", "hand1": "2S 2D"}])
def test_a_turn_does_not_end_by_itself_while_a_card_fits_or_a_house_can_be_freed(
    open_window, piles
):
    window = open_window(auto_end=True)
    window.sit(build(**KINGS | piles))
    window.click("hand1")
    window.wait(3)
    assert window.log == ["turn"]


def test_brisk_makes_no_required_play_at_a_shared_screen(open_window):
    window = open_window()
    window.sit(build(to_move=2, **CHOICE | {"H1": "KC 2H AH"}), players=TWO_PEOPLE)
    window.key("t")
    window.read("finding the compulsory plays is left to each")
    window.wait(3)
    assert window.log == []


def test_the_reminder_about_foundations_stands_on_the_first_turn_only(window):
    window.sit(build(**STUCK))
    assert "Foundations first" in window.text
    window.play("turn", "end")
    window.await_person()
    assert "Foundations first" not in window.text and "Play what you can" in window.text
