"""Pause, Restart and the result of a hand."""

import re
from dataclasses import replace

import pytest

from build import translations
from build.translations import forms
from crapette.ai import Level, choose
from crapette.engine import RULE_SETS, Agree, Ending, Resign, Result
from crapette.engine.scoring import Holding
from crapette.play import daily
from crapette.play.game import Game
from crapette.play.seeds import Origin
from crapette.play.setup import Player, Setup
from crapette.records import Record, RecordedHand, write_record
from crapette.storage.hands import FinishedHand
from crapette.ui.app import routes
from crapette.ui.game.counting import terms
from crapette.ui.game.result import ResultScreen
from tests.ui.driver import HARD, MEDIUM, QUICK, TWO_PEOPLE
from tests.ui.tour import JARGON, PEOPLE

pytestmark = pytest.mark.usefixtures("unpainted")


def under_way(window, game=None, **setup):
    game = game or Game(Setup(**setup), "under way", origin=Origin.FRESH)
    for _play in range(40):
        game.push(choose(game.hand.view(), Level.EASY))
    window.app.go(routes.Table(game))
    window.step()
    return game


def ended(window, *actions):
    for action in actions:
        window.table.request(action)
    window.until(lambda: isinstance(window.scene, ResultScreen))
    window.step()
    return window.scene


def restart(window):
    window.key("escape")
    window.push("Restart")


@pytest.mark.parametrize("language", translations.PLURALS)
def test_no_text_in_any_language_speaks_of_seeds_or_hashes(language):
    """Those that the tour never shows too. It looks for the figures, in test_languages."""
    catalog = translations.updated(language, translations.source_messages())
    found = [
        message.id
        for message in translations.entries(catalog)
        if JARGON.search(" ".join((*forms(message.id), *forms(message.string))))
    ]
    assert found == ["Its SHA-256, which must equal the seal"]


@pytest.mark.parametrize("tag", ["Seed", "Commitment"])
@pytest.mark.parametrize("damage", ["", r"\g<0>\g<0>", '[\\1 "00"]\n'])
def test_nor_does_a_complaint_about_a_record(window, tag, damage):
    text = write_record(Record(Setup(), (RecordedHand("x", (Resign(0),)),)))
    window.app.go(routes.Import(re.sub(rf"\[({tag}) .*\n", damage, text)))
    window.step()
    assert "cannot be opened" in window.text
    assert not JARGON.search(window.text)


@pytest.mark.parametrize(
    ("ending", "winner", "points", "held", "written"),
    [
        (Ending.OUT, 0, 51, [(0, 0, 0), (8, 3, 5)], "30 + 8 + 3 + 10"),
        (Ending.OUT, 1, 55, [(1, 1, 1), (0, 0, 0), (8, 3, 5)], "30 + 4 + 21"),
        (Ending.AGREED, 0, 17, [(1, 1, 1), (8, 3, 5)], "4 left 21 left"),
        (Ending.AGREED, 2, 18, [(8, 3, 5), (5, 0, 0), (1, 1, 1)], "4 left 5 left 21 left"),
        (Ending.AGREED, None, 0, [(2, 0, 1), (1, 1, 1)], "4 left 4 left"),
    ],
)
def test_the_terms_add_up_to_the_score(ending, winner, points, held, written):
    result = Result(ending, winner, points, tuple(Holding(*one) for one in held))
    found = terms(Setup(players=PEOPLE[: len(held)]), result)
    assert " ".join(f"{term.sign} {term.figure}" for term in found).split() == written.split()
    assert sum(term.points for term in found) == points


@pytest.mark.parametrize(
    ("changes", "written"),
    [
        ({"bonus": 50, "reserve_points": 3}, "50 + 35 + 39 = 124"),
        ({"reserve_size": 0}, "30 + 48 = 78"),
    ],
)
def test_the_count_follows_the_rules_in_play(window, changes, written):
    rules = replace(RULE_SETS["home"], name="ours", **changes)
    window.app.go(routes.Table(Game(Setup(rules=rules, players=TWO_PEOPLE))))
    result = ended(window, Resign(0))
    counting = result.outcome.counting
    counting.finish()
    assert f"{' + '.join(term.figure for term in counting.terms)} = {counting.points}" == written
    assert written in result.spoken()


def test_the_points_are_counted_up_until_a_click_and_then_the_window_rests(window):
    window.sit()
    ended(window, Resign(0))
    assert "26" not in window.text.splitlines()
    window.read("30\nWin")
    assert "26" not in window.text.splitlines()
    window.click(window.scene.sheet.move(30, 30).topleft)
    assert window.text.splitlines().count("26") == 2, "in the sum, and on the reserve"
    assert "91" in window.text.splitlines() and not window.scene.busy


@pytest.mark.parametrize("text_size", [100, 140])
@pytest.mark.parametrize(
    ("rules", "players"),
    [
        ("modern", (Player(), HARD)),
        ("boussac", TWO_PEOPLE),
        ("streit", TWO_PEOPLE),
        ("home", (Player(), MEDIUM, HARD)),
    ],
)
@pytest.mark.parametrize("stalemate", [False, True])
def test_the_sheet_keeps_off_the_piles_that_are_counted(
    open_window, rules, players, text_size, stalemate
):
    window = open_window(text_size=text_size, **QUICK)
    under_way(window, rules=RULE_SETS[rules], players=players, target=300)
    result = ended(window, *(map(Agree, range(len(players))) if stalemate else [Resign(0)]))
    piles = [pile for term in result.outcome.counting.terms for pile in term.piles]
    assert piles and result.sheet.collidelist([*map(window.table.board.card_area, piles)]) < 0
    assert [w.label for w in result.widgets if w.tone == "primary"] == ["Next hand"]
    assert re.search("wins? the hand", window.text)
    window.push("See the table")
    assert "First to" not in window.text
    window.key("return")
    assert "First to 300" in window.text


def test_confetti_keeps_clear_of_the_sheet_and_lasts_longer_for_a_match(window, monkeypatch):
    lasted = []
    for target in (0, 50):
        window.sit(target=target)
        result, sparks = ended(window, Resign(1)), []

        def centred(picture, at, alpha=255, sparks=sparks):
            sparks.extend([picture.get_rect(center=at)] * (0 < alpha < 255))

        monkeypatch.setattr(window.app.pen, "centred", centred)
        lasted.append(window.until(lambda: not window.scene.busy))
        assert len(sparks) > 100 and result.sheet.collidelist(sparks) < 0
    assert lasted[0] + 1 < lasted[1]
    assert "You win the match!" in window.text


@pytest.mark.parametrize(
    ("losers", "headline", "confetti"),
    [
        ((1, 1, 0), "You win the match!", True),
        ((0, 0, 1), "wins the match", False),
        ((0, 1), "The match is drawn", False),
    ],
)
def test_a_set_number_of_hands_is_won_on_the_totals(window, losers, headline, confetti):
    game = Game(Setup(hands=len(losers)))
    for seat in losers[:-1]:
        game.push(Resign(seat))
        game.next_hand()
    window.app.go(routes.Table(game))
    result = ended(window, Resign(losers[-1]))
    result.outcome.counting.finish()
    assert headline in window.text and f"Most points in {len(losers)} hands" in window.text
    assert result.busy == confetti


def test_the_deal_code_from_a_result_deals_the_same_cards(window):
    window.app.go(routes.Table(Game(Setup())))
    start = window.hand.start
    ended(window, Resign(0))
    window.push("Copy the deal code")
    window.app.go_home()
    window.app.go(routes.Place.SEED)
    window.push("Paste")
    window.push("Deal")
    assert window.hand.start == start


@pytest.mark.parametrize("choice", ["This deal again", "A new deal"])
def test_a_restart_keeps_the_loss_and_says_so_first(window, choice):
    game = under_way(window)
    restart(window)
    warning = window.text
    window.key("return")
    assert window.scene is window.table and not game.hand.result
    restart(window)
    window.push(choice)
    (lost,) = window.store.history.latest(9)
    assert (lost.result.ending, lost.result.winner) == (Ending.RESIGNED, 1)
    assert "counts as resigned" in warning and f"scores {lost.result.points}." in warning
    same = choice == "This deal again"
    assert (window.hand.start == game.hand.start, window.game.origin is Origin.KNOWN) == (
        same,
        same,
    )
    assert [saved.id for saved in window.store.games.unfinished()] == [window.game.id]


def test_a_hand_not_yet_begun_is_put_aside(window):
    window.app.go(routes.Table(Game(Setup(target=300))))
    restart(window)
    window.push("A new deal")
    assert window.store.history.latest(9) == [] and window.game.setup.target == 300
    assert [saved.id for saved in window.store.games.unfinished()] == [window.game.id]


@pytest.mark.parametrize("choice", ["This deal again", "A new deal"])
def test_a_restart_keeps_a_matchs_earlier_hands(window, choice):
    game = Game(Setup(target=1000))
    game.push(Resign(1))
    game.next_hand()
    window.app.go(routes.Table(game))
    window.key("escape")
    assert "Hand 1\n91\n–" in window.text
    window.push("Restart")
    window.push(choice)
    assert window.store.games.load(game.id).match.totals == [91, 91]
    assert game.id in [saved.id for saved in window.store.games.unfinished()]
    assert (window.game is game) == (choice == "A new deal")


def test_a_restart_that_would_lose_the_match_warns_of_it(window):
    under_way(window, target=50)
    restart(window)
    assert "That ends the match." in window.text
    window.push("A new deal")
    assert (window.game.hand_number, window.game.setup.target) == (1, 50)


def test_people_who_restart_score_the_cards_as_they_stand(window):
    game = under_way(window, players=TWO_PEOPLE)
    restart(window)
    window.push("A new deal")
    assert game.hand.result.ending is Ending.AGREED


def test_a_daily_challenge_cannot_be_tried_twice_by_restarting(window):
    today = daily.today()
    window.app.go(routes.Table(window.store.challenges.game(today, today)))
    restart(window)
    assert "your result for this daily challenge" in window.text
    window.push("This deal again")
    assert window.game.origin is Origin.KNOWN
    assert window.store.challenges.attempts(today)[today].hand.result.ending is Ending.RESIGNED


def test_two_players_hear_nothing_of_the_lowest_count_on_resigning(window):
    window.sit()
    window.key("escape")
    window.push("Resign")
    asked = window.text
    window.push("Resign")
    ended(window)
    assert "lowest count" not in asked + window.text + window.scene.spoken()


@pytest.mark.parametrize(("looking", "headline"), [("Ann", "You win"), ("Bob", "Ann wins")])
def test_only_my_own_past_hand_calls_its_winner_you(window, looking, headline):
    game = Game(Setup(players=(Player("Ann"), MEDIUM)), "past")
    game.push(Resign(1))
    window.app.switch_profile(window.store.people.add(looking))
    window.app.go(routes.PastHand(FinishedHand.of(game)))
    window.read(f"{headline} the hand")
