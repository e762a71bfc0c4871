"""The daily challenge by the local date, and under a person's usual rules."""

import time
from datetime import UTC, date, datetime, timedelta

import pygame
import pytest

from crapette import cli
from crapette.engine import ASSIST, RULE_SETS, Agree, Hand
from crapette.play import daily
from crapette.play.seeds import Origin
from crapette.play.setup import Setup
from crapette.ui import launch
from crapette.ui.app import routes
from tests.ui.driver import QUICK

pytestmark = pytest.mark.usefixtures("unpainted")
MONDAY = date(2026, 3, 2)
HOME = RULE_SETS["home"]


@pytest.fixture
def window(open_window):
    return open_window(**QUICK)


@pytest.fixture
def set_day(monkeypatch):
    return lambda day: monkeypatch.setattr(daily, "today", lambda: day)


@pytest.fixture
def zone(monkeypatch):
    def move(hours):
        monkeypatch.setenv("TZ", f"LOC{-hours:+d}")
        time.tzset()

    if not hasattr(time, "tzset"):
        pytest.skip("this system cannot change its time zone")
    yield move
    monkeypatch.undo()
    time.tzset()


def count(game):
    game.push(Agree(0))
    game.push(Agree(1))


@pytest.mark.parametrize("hours", [-12, 14])
def test_today_is_the_local_date(zone, monkeypatch, hours):
    monkeypatch.setattr(daily, "datetime", datetime)
    zone(hours)
    dates = [(datetime.now(UTC) + timedelta(hours=hours)).date(), daily.today()]
    dates.append((datetime.now(UTC) + timedelta(hours=hours)).date())
    assert dates[1] in (dates[0], dates[2])


@pytest.mark.parametrize(
    ("hours", "played", "streaks"),
    [
        # Hours after local midnight on Monday, and the streak on Tuesday and each day after.
        (-8, [17, 41], [2, 2, 2, 0]),
        (-8, [15, 41], [2, 2, 2, 0]),
        (10, [8, 32], [2, 2, 0, 0]),
        (0, [12, 36], [2, 2, 0, 0]),
    ],
)
def test_a_streak_stored_by_the_utc_date_survives(
    window, monkeypatch, zone, hours, played, streaks
):
    zone(hours)
    for hour in played:
        moment = datetime(2026, 3, 2, tzinfo=UTC) + timedelta(hours=hour - hours)
        game = window.store.challenges.game(moment.date(), moment.date())
        count(game)
        with monkeypatch.context() as clock:
            clock.setattr(time, "time_ns", lambda at=moment: int(at.timestamp()) * 10**9)
            window.store.games.save(game)
    days = [MONDAY + daily.DAY * ahead for ahead in (1, 2, 3, 4)]
    assert [window.store.challenges.streak(day).current for day in days] == streaks


def test_a_day_between_two_challenges_is_bridged_only_if_one_was_finished_on_it():
    tuesday, wednesday = MONDAY + daily.DAY, MONDAY + 2 * daily.DAY
    assert daily.streak({MONDAY: tuesday, wednesday: wednesday}, wednesday) == (2, 2)
    assert daily.streak({MONDAY: MONDAY, wednesday: wednesday}, wednesday) == (1, 1)


def test_an_idle_window_rolls_over_at_midnight(window, set_day):
    set_day(MONDAY)
    game = window.store.challenges.game(MONDAY, MONDAY)
    count(game)
    window.store.games.save(game)
    window.app.go_home()
    window.step()
    window.wait(30, frame=5)
    assert "Streak: 1 day" in window.text
    set_day(MONDAY + 2 * daily.DAY)
    window.step()
    assert "Streak" not in window.text
    window.push("Daily challenge")
    window.step()
    window.wait(30, frame=5)
    assert "Wednesday 4 March" in window.text
    set_day(MONDAY + 3 * daily.DAY)
    window.step()
    assert "Thursday 5 March" in window.text
    window.key("return")
    assert (window.hand.seed, window.game.origin) == ("daily-2026-03-05", Origin.DAILY)


def test_the_usual_rules_have_their_own_par_and_count_for_the_day(window, set_day):
    set_day(MONDAY)
    window.app.store.setups.remember_usual(Setup(rules=HOME, target=300))
    window.step()
    window.push("Daily challenge")
    window.step()
    assert window.scene.par == daily.par(MONDAY, HOME) != daily.par(MONDAY)
    window.push("Play")
    assert window.hand.start == Hand.deal(HOME, "daily-2026-03-02").position
    assert not window.game.setup.is_match
    count(window.game)
    window.app.go_home()
    window.push("Daily challenge")
    window.push("Copy result")
    assert pygame.scrap.get_text().endswith("Home rules")
    window.pick("Rules", "Modern rules")
    window.step()
    assert window.scene.par == daily.par(MONDAY)
    assert "Streak: 1 day" in window.text and "this is practice" in window.text
    window.push("Play")
    assert (window.game.setup.rules, window.game.origin) == (daily.STANDARD, Origin.KNOWN)


def test_an_unfinished_attempt_goes_on_by_its_own_rules(window):
    window.app.store.setups.remember_usual(Setup(rules=HOME))
    window.push("Daily challenge")
    window.pick("Rules", "Modern rules")
    window.push("Play")
    window.app.go_home()
    window.push("Daily challenge")
    assert not window.widget("Rules").enabled
    window.push("Continue")
    assert (window.game.setup.rules, window.game.origin) == (daily.STANDARD, Origin.DAILY)


@pytest.mark.parametrize("language", ["en", "fr", "de", "pt"])
def test_the_choice_of_rules_fits_with_the_largest_text(open_window, set_day, language):
    set_day(MONDAY)
    window = open_window(language=language, text_size=140)
    window.app.store.setups.remember_usual(Setup(rules=RULE_SETS["french"]))
    game = window.store.challenges.game(MONDAY - daily.DAY, MONDAY, HOME)
    game.push(ASSIST)
    count(game)
    window.store.games.save(game)
    window.app.go(routes.Place.DAILY)
    screen = window.scene
    for day in (MONDAY, MONDAY - daily.DAY):
        window.click(screen.month.cells[day].center)
        assert [words for words, fitted in window.app.pen.written if not fitted.whole] == []


@pytest.mark.parametrize(("more", "rules"), [([], "modern"), (["--rules", "home"], "home")])
def test_the_command_goes_straight_into_the_challenge(monkeypatch, tmp_path, set_day, more, rules):
    set_day(MONDAY)
    gone = []
    monkeypatch.setenv("CRAPETTE_HOME", str(tmp_path))
    monkeypatch.setattr("crapette.ui.navigation.go", lambda app, route: gone.append(route))
    monkeypatch.setattr(launch, "run_guarded", lambda app: None)
    monkeypatch.setattr(pygame, "quit", lambda: None)
    assert cli.main(["--daily", *more]) == 0
    [table] = gone
    assert isinstance(table, routes.Table) and table.game.origin is Origin.DAILY
    assert table.game.hand.start == Hand.deal(rules, "daily-2026-03-02").position


@pytest.mark.parametrize("more", [["--seed", "x"], ["--vs", "hard"], ["record.txt"]])
def test_the_command_takes_no_other_deal_or_opponent(capsys, more):
    with pytest.raises(SystemExit):
        cli.main(["--daily", *more])
    assert "--daily has its own deal" in capsys.readouterr().err
