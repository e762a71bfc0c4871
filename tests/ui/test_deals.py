"""The daily challenge and fair deals, through the window."""

import hashlib
from concurrent.futures import Future
from datetime import UTC, date, datetime, timedelta, timezone

import pygame
import pytest

from crapette.engine import ASSIST, RULE_SETS, Ending, Hand, Result
from crapette.play import daily
from crapette.play.seeds import Origin
from crapette.play.setup import Player
from tests.ui.driver import EASY, HARD, QUICK

pytestmark = pytest.mark.usefixtures("unpainted")
SEED = "ead6d1cfd1575a09480a6fa2eb00cb63"


@pytest.fixture
def window(open_window):
    return open_window(**QUICK)


@pytest.fixture
def clock(monkeypatch):
    """Late on 2 March in New York, which is 3 March by UTC."""

    class Clock(datetime):
        moment = datetime(2026, 3, 2, 22, tzinfo=timezone(timedelta(hours=-5)))

        @classmethod
        def now(cls, tz=None):
            return cls.moment.astimezone(tz) if tz else cls.moment.replace(tzinfo=None)

    monkeypatch.setattr(daily, "datetime", Clock)
    return Clock


def resign(window, label="Resign"):
    window.key("escape")
    window.push(label)
    window.push("Resign")
    window.read("A resignation is scored")


def paste(window, text):
    pygame.scrap.put_text(text)
    window.key("v", pygame.KMOD_CTRL)


def calendar(window):
    window.app.go_home()
    window.push("Daily challenge")


def test_the_commitment_comes_before_play_and_the_seed_after(window):
    window.push("Quick Play")
    seed = window.hand.seed
    window.key("escape")
    assert seed not in window.text
    window.push("Sealed deal")
    assert seed not in window.text
    window.push("Copy")
    promised = pygame.scrap.get_text()
    assert promised == hashlib.sha256(seed.encode()).hexdigest()
    assert promised in "".join(window.text.split())
    window.key("escape")
    window.key("escape")
    resign(window)
    assert seed not in window.text
    window.push("Fair deal")
    assert "the deal was fair" in window.text and seed in window.text
    paste(window, f"{promised.upper()}\r\n")
    assert "matches your own copy" in window.text
    paste(window, promised[::-1])
    assert "does NOT match your copy" in window.text
    paste(window, "hello")
    assert "12 to 64" in window.text
    window.push("Copy")
    assert pygame.scrap.get_text() == seed


def test_a_deal_swapped_after_its_commitment_fails_the_check_even_after_a_restart(open_window):
    window = open_window(**QUICK)
    window.push("Quick Play")
    game = window.game
    swapped = type(game)(game.setup, "stacked", origin=Origin.FRESH)
    swapped.commitment = game.commitment
    window.store.games.save(swapped)
    window = open_window(**QUICK)
    window.push("Continue")
    resign(window)
    assert "Fair deal" not in window.text
    window.push("Check failed")
    assert "does NOT match the seal" in window.text


def test_the_same_deal_again_is_practice(window):
    window.push("Quick Play")
    start = window.hand.start
    resign(window)
    assert "practice" not in window.text
    window.push("Play This Deal Again")
    assert window.hand.start == start
    resign(window)
    assert "counts as practice" in window.text
    window.push("Play Again")
    assert (window.game.origin, window.hand.start == start) == (Origin.FRESH, False)


def test_an_assisted_hand_is_not_also_called_practice(window):
    window.sit(players=(Player("Ann"), EASY))
    window.await_person()
    assert "practice" in window.text
    window.push("Hint")
    window.push("Hint")
    assert "assisted" in window.text
    assert "practice" not in window.text
    resign(window)
    assert "This hand was assisted." in window.text
    assert "practice" not in window.text


@pytest.mark.parametrize("rules", ["modern", "home"])
def test_the_other_seat_has_the_other_cards_and_can_be_played(window, rules):
    window.sit(rules=RULE_SETS[rules], players=(Player("Ann"), HARD), target=300)
    theirs, match = window.hand.start.reserves[1], window.game
    resign(window)
    window.push("Play the other seat")
    [seat] = window.game.setup.people
    assert window.hand.start.reserves[seat] == theirs
    assert window.game.setup.players == (HARD, Player("Ann"))
    window.play_well(4)
    assert match.id in [saved.id for saved in window.store.games.unfinished()]


def test_nameless_people_change_seats_too_and_three_move_round(window):
    window.sit(players=(Player(), Player(), EASY))
    resign(window, "Player 1 resigns")
    window.push("Play the next seat")
    assert window.game.setup.players == (EASY, Player("Player 1"), Player("Player 2"))


def test_a_pasted_seed_deals_its_cards_from_the_chosen_seat(window):
    window.push("Play a given deal")
    window.push("Deal")
    assert "Type or paste a deal code first" in window.text
    paste(window, f" “{SEED[:9]}\r\n{SEED[9:]}”\n")
    paste(window, "x" * 10**6)
    assert "too long" in window.text
    window.pick("Rules", "Home rules")
    window.pick("Your cards", "Seat 2")
    window.push("Deal")
    assert window.hand.start == Hand.deal("home", SEED).position
    assert (window.game.setup.people, window.game.origin) == ([1], Origin.KNOWN)


def test_a_typed_seed_says_how_it_is_read_and_enter_deals(window):
    window.push("Play a given deal")
    window.type("a" * 64)
    assert "looks like a deal’s seal" in window.text
    window.key("a", pygame.KMOD_CTRL)
    window.type('"Mamie" ')
    assert "read as “Mamie”" in window.text
    window.key("return")
    assert window.hand.seed == "Mamie"


def test_the_first_attempt_continues_then_counts_and_a_repeat_does_not(open_window, clock):
    window = open_window(**QUICK)
    calendar(window)
    window.key("return")
    assert window.hand.seed == "daily-2026-03-02"
    window.play_well(2)
    log = window.log
    window = open_window(**QUICK)
    assert "Daily challenge, 2 March 2026" in window.text
    calendar(window)
    assert window.widget("Calendar").describe() == "2 March 2026: Unfinished"
    window.push("Continue")
    assert window.log[: len(log)] == log
    window.table.request(ASSIST)
    resign(window)
    window.push("Copy result")
    assert pygame.scrap.get_text() == "Crapette daily, 2 March 2026: Resigned · assisted"
    calendar(window)
    window.push("Repeat for practice")
    window.table.request("resign 2")
    window.read("A repeat of a daily challenge")
    assert "Copy result" not in window.text
    calendar(window)
    assert window.widget("Calendar").describe() == "2 March 2026: Resigned, assisted"
    assert "Streak: 0 days" in window.text


def test_a_streak_over_midnight_and_a_past_day_by_keyboard(window, clock):
    def play_out():
        window.key("return")
        for action in ("agree 1", "agree 2"):
            window.table.request(action)
        window.read("It was agreed to count")
        window.push("Copy result")
        calendar(window)
        return pygame.scrap.get_text()

    calendar(window)
    play_out()
    clock.moment = datetime(2026, 3, 3, 0, 0, 1, tzinfo=UTC)
    window.step()
    window.reach("Calendar")
    assert "Tuesday 3 March" in window.text
    assert play_out().endswith(" · 2-day streak")
    month = window.widget("Calendar")
    window.click(month.cells[date(2026, 3, 20)].center)
    assert month.day == date(2026, 3, 3)
    window.click(month.cells[date(2026, 3, 1)].center)
    margin = daily.margin(daily.par(date(2026, 3, 1)))
    compared = f"{abs(margin)} points {'short of' if margin > 0 else 'better than'} par"
    shared = f"Crapette daily, 1 March 2026: Drawn · {compared} · played later"
    assert play_out() == shared
    assert "Streak: 2 days" in window.text
    window.push("Earlier")
    assert "February 2026" in window.text


def test_playing_as_the_computer_would_is_level_with_par(open_window, clock, monkeypatch):
    window = open_window(**QUICK)
    window.store.people.rename(window.app.profile, "Zoé")
    calendar(window)
    window.key("return")
    assert window.game.setup.players[0].name == "Zoé"
    window.play_well()
    window.read("Level with par")
    assert window.hand.result == window.store.challenges.par(date(2026, 3, 2))
    window = open_window(**QUICK)
    monkeypatch.delattr(daily, "par")
    calendar(window)
    assert "Level with par" in window.text
    window.key("return")
    assert pygame.scrap.get_text().endswith(" · Level with par")


def test_browsing_works_out_one_par_at_a_time_and_never_waits(window, clock):
    asked = []
    window.app.thinker.think = lambda problem: asked.append((problem, Future())) or asked[-1][1]
    calendar(window)
    window.scene.move_focus(window.widget("Calendar"))
    for _day in range(5):
        window.key("left")
    assert ("Playing it now…" in window.text, len(asked)) == (True, 1)
    for number, points in enumerate((40, 50)):
        asked[number][1].set_result(Result(Ending.OUT, 0, points, ()))
        window.step()
    assert [problem.args[0] for problem, _ in asked] == [date(2026, 3, 2), date(2026, 2, 25)]
    assert ("Won by 50 points" in window.text, window.scene.busy) == (True, False)
    window.key("home")
    assert "Won by 40 points" in window.text
