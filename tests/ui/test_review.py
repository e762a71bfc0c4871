"""The review in the window, and the coach's page of the statistics."""

from concurrent.futures import Future

import pytest

from crapette.ai import Level, choose
from crapette.coach.reasons import Aim
from crapette.coach.review.kept import KeptMistake, KeptReview
from crapette.engine import ASSIST, END, RULE_SETS, TURN, Resign
from crapette.play.game import Game
from crapette.play.seeds import Origin
from crapette.play.setup import Setup
from crapette.records import Record, RecordedHand
from crapette.storage.hands import FinishedHand
from crapette.ui.app import routes
from crapette.ui.home.menu import Menu
from crapette.ui.replay.opening import open_replay
from crapette.ui.replay.playback import Replay
from crapette.ui.review import review_words
from crapette.ui.text import habits
from tests.ui.test_fit import PEOPLE, assert_fits
from tests.ui.tour_review import too_eager

HOME = Setup(rules=RULE_SETS["home"])
pytestmark = pytest.mark.usefixtures("unpainted", "little_checking")


@pytest.fixture
def little_checking(monkeypatch):
    monkeypatch.setattr("crapette.coach.review.report._CHECKING", 5000)


def careless(setup=HOME, seed="careless", actions=120):
    """The first seat skips once, and otherwise plays nothing that it does not have to."""
    hand = RecordedHand(seed, ()).deal(setup)
    skipped = False
    while len(hand.log) < actions and not hand.result:
        idle = [play for play in (TURN, END) if not hand.refusal(play)]
        if hand.position.mover == 0 and idle and not (hand.required and skipped):
            skipped |= bool(hand.required)
            hand.push(idle[0])
        else:
            hand.push(choose(hand.view(), Level.EASY))
    return Record(setup, (RecordedHand(seed, tuple(hand.log)),))


def lost_game(actions=80):
    game = Game(HOME, "careless", origin=Origin.FRESH)
    for action in (*careless(actions=actions).hands[0].log, Resign(0)):
        game.push(action)
    return game


def reviewed(window, record):
    open_replay(window.app, record, review=True)
    review = window.scene
    window.until(lambda: review.finished)
    window.step()
    return review


def open_mistake(window, review, skip):
    tile = next(t for t in review.tiles if t.moment.mistake and t.moment.mistake.is_skip == skip)
    review.move_focus(tile)
    window.key("return")
    window.wait(1)
    return tile.moment.mistake, window.scene.panel


def play(window, plays):
    for one in plays:
        if one is END:
            window.push("End turn")
        else:
            window.perform(one)
        window.wait(1)


def test_a_lost_hand_invites_and_its_review_shows_why(window):
    window.app.go(routes.Table(lost_game()))
    window.read("Play Again")
    window.push("Why did I lose?")
    window.read("Learn from the mistakes")
    review = window.scene
    mine, theirs = review.review.accuracy
    assert mine < theirs
    assert "You resigned" in window.text
    assert "our costliest mistake came in turn" in window.text
    window.push("Figures")
    assert f"{round(100 * mine)}%" in window.text
    window.key("escape")
    review.move_focus(review.first_focus())
    assert "A compulsory play was missed" in [tile.label for tile in review.tiles]
    assert len(review.graph.badges) == len(review.tiles)
    assert review.focus.label == "Learn from the mistakes"
    window.key("return")
    for _ in review.mistakes:
        window.push("Show the answer")
        assert review_words.answer(window.scene.panel.mistake) in window.text
        window.key("return")
    assert window.scene is review
    assert review_words.answer(review.mistakes[0].mistake) in window.text


def test_a_mistake_is_tried_again_before_its_answer_is_seen(window):
    record = careless()
    review = reviewed(window, record)
    mistake, panel = open_mistake(window, review, skip=False)
    reason, board = review_words.answer(mistake), window.scene.board
    assert board.position == mistake.decision.position
    play(window, mistake.decision.played)
    assert "That is no better than in the game" in window.text
    assert reason not in window.text
    window.push("Try again")
    play(window, mistake.better[:1])
    window.push("Undo" if window.scene.source.trying else "Try again")
    assert board.position == mistake.decision.position
    window.wait(1)
    play(window, mistake.better)
    assert "Well found!" in window.text
    assert reason in window.text
    assert board.position.face_down == mistake.decision.position.face_down
    window.push("Show the answer")
    found = mistake.consequence
    for button, steps in ((panel.played, found.played), (panel.better, found.better)):
        assert review_words.consequence(found, steps) in window.text
        window.click(button.area.center)
        window.until(lambda: not window.scene.busy)
        before, last, _revealed = steps[-1]
        assert board.position == (before.position if last is END else before.position.after(last))
    window.push("Take over")
    assert window.hand.position == mistake.decision.position
    assert window.hand.log == [*record.hands[0].log[: mistake.decision.done], ASSIST]


def test_a_skip_is_flagged_only_in_the_answer(window):
    skip, panel = open_mistake(window, reviewed(window, careless(actions=60)), skip=True)
    assert "Can you find it?" in window.text
    assert not panel.still.spotlight
    play(window, skip.decision.played)
    assert "That misses a compulsory play." in window.text
    window.push("Show the answer")
    window.until(lambda: not window.scene.busy)
    assert panel.still.spotlight == (skip.reason.card,)
    assert any(skip.reason.card in cards for cards in window.scene.board.position.foundations)


def test_the_story_comes_before_the_checking_which_stops_when_it_is_left(window, monkeypatch):
    monkeypatch.setattr("crapette.ui.app.reviewer._SLICE_WHILE_WATCHED", 0.02)
    open_replay(window.app, careless(), review=True)
    job = window.scene.job
    window.read("still checking the play")
    assert 0 < job.progress < 1
    assert window.scene.tiles
    assert not window.scene.mistakes
    window.key("escape")
    asked = []
    window.app.thinker.think = lambda work: asked.append(work) or Future()
    window.wait(1)
    assert isinstance(window.scene, Menu)
    assert not asked


def test_a_hand_with_nothing_to_find(window):
    reviewed(window, Record(HOME, (RecordedHand("x", (Resign(0),)),)))
    assert "You resigned while your chance to win was still" in window.text
    assert "The coach found no clear mistake." in window.text
    assert "Figures" not in window.text
    window.push("Replay")
    assert "The deal" in window.text


def test_every_moment_is_played_out_on_the_table(window):
    review = reviewed(window, careless())
    window.click((review.graph.badges[0], review.graph.area.centery))
    for number, tile in enumerate(review.tiles, start=1):
        window.until(lambda: not window.scene.panel.busy, frame=0.4)
        moment = tile.moment
        assert f"{number} / {len(review.tiles)}" in window.text
        if not moment.mistake:
            assert tile.label in window.text
            moves = [step for step in moment.steps if step.play is not END]
            assert window.scene.board.position == moves[-1].before.position.after(moves[-1].play)
        window.key("page down")
    assert {bool(tile.moment.mistake) for tile in review.tiles} == {True, False}
    window.key("escape")
    assert window.scene is review


def test_the_review_points_to_the_lesson_that_its_mistakes_call_for(window):
    review = reviewed(window, too_eager())
    assert habits.title(review.habit) in window.text
    window.push("Take the lesson")
    assert window.scene is not review
    assert review in window.app.scenes


def test_many_skips_make_eight_moments_and_the_replay_keeps_its_review(window):
    open_replay(window.app, Record(HOME, (RecordedHand("careless", (TURN, END) * 30),)))
    window.step()
    window.push("Review")
    review = window.scene
    window.until(lambda: review.finished)
    assert len(review.tiles) == 8 < len(review.review.mistakes)
    assert all(tile.area for tile in review.tiles)
    window.push("Replay")
    assert isinstance(window.scene.panel, Replay)
    window.push("Review")
    assert window.scene.review is review.review


@pytest.mark.parametrize(("rules", "players"), [("boussac", PEOPLE[:2]), ("home", PEOPLE)])
def test_large_text_fits(open_window, rules, players):
    window = open_window(text_size=140)
    review = reviewed(window, careless(Setup(rules=RULE_SETS[rules], players=players), actions=70))
    assert_fits(window)
    window.push("Learn from the mistakes")
    for _ in review.mistakes:
        assert_fits(window)
        window.push("Show the answer")
        assert_fits(window)
        window.key("page down")


@pytest.mark.usefixtures("reviewing_every_hand")
def test_a_finished_hand_is_reviewed_unasked_and_kept_for_the_next_run(open_window):
    window = open_window()
    window.app.go(routes.Table(lost_game()))
    window.read("Play Again")
    window.push("Main menu")
    window.until(lambda: not window.app.reviewer.waiting)
    window = open_window()
    window.app.go(routes.Place.STATISTICS)
    window.step()
    window.push("Coach")
    assert not window.app.reviewer.waiting
    assert "Accuracy, lately" in window.text
    own = window.store.reviews.mistakes_of(window.app.profile.id, 20)
    assert Aim.SKIPPED in [one.restored().reason.aim for one in own]


@pytest.mark.usefixtures("reviewing_every_hand")
def test_the_statistics_catch_up_on_hands_that_were_never_reviewed(window):
    window.store.games.save(lost_game(50))
    window.app.go(routes.Place.STATISTICS)
    window.step()
    assert not window.app.reviewer.waiting
    window.push("Coach")
    window.read("Accuracy, lately")
    assert not window.scene.busy


def keep_hands(store, accuracy, loser):
    """Three hands against Medium, who is 90% accurate."""
    for _ in range(3):
        game = Game(Setup())
        game.push(Resign(loser))
        store.games.save(game)
        aims = (Aim.LOAD_WASTE, Aim.UNCOVER, Aim.LOAD_RESERVE, Aim.BLOCK_SPACE)
        mistakes = tuple(KeptMistake(0, 0, aim, 0.1, (END,), (END,)) for aim in aims)
        store.reviews.keep(FinishedHand.of(game), KeptReview((accuracy, 0.9), mistakes))


def test_the_commonest_mistake(window):
    keep_hands(window.store, 0.92, 0)
    window.app.go(routes.Place.STATISTICS)
    window.step()
    window.push("Coach")
    assert "Accuracy, lately 92%" in window.text
    assert window.widget("Commonest mistakes").kinds[0] == ("A chance to load was missed", 6)


def test_a_card_that_should_have_stayed_is_shown_and_called_that(window):
    review = reviewed(window, too_eager())
    (tile,) = [tile for tile in review.tiles if tile.label == "A card was moved too soon"]
    review.move_focus(tile)
    window.key("return")
    window.read("Not every move that fits is worth making.")
    window.push("Show the answer")
    window.read("Turn a card first: the King of clubs can wait.")
    # What the line played allows is shown first, and then the coach's line.
    panel = window.scene.panel
    assert "Your opponent can then get rid of" in window.text
    assert panel.played.marked
    window.until(lambda: not panel.busy, frame=0.4)
    assert panel.better.marked
