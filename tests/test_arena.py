"""`crapette arena`, with real worker processes and outside programs."""

import re
import shlex
import sys

import pytest

from crapette.arena.bouts import Bout, Terms, play_deal, play_match
from crapette.arena.contestants import BUILT_IN
from crapette.arena.report import win_rate
from crapette.cli import main
from crapette.engine import RULE_SETS, Hand, Options

GREEDY_BOT = """
import json, sys
from crapette.arena.yardsticks import YARDSTICKS
from crapette.protocol.responder import Responder
responder = Responder()
for line in sys.stdin.buffer:
    reply = responder.answer(line) if b"choose" not in line else {"ok": True, "action": CHOICE}
    print(json.dumps(reply), flush=True)
"""


def program(code):
    return shlex.join([sys.executable, "-c", code])


def bot(choice='str(YARDSTICKS["greedy"](responder._hand.view()))'):
    return program(GREEDY_BOT.replace("CHOICE", choice))


def arena(capsys, *arguments):
    status = main(["arena", *arguments])
    return status, capsys.readouterr().out


def without_times(report):
    return re.sub(r"median.*", "", report)


def test_the_report_is_the_same_on_any_number_of_cores(capsys):
    arguments = ("Medium", "greedy", "--rules", "home", "--hands", "4")
    status, report = arena(capsys, *arguments, "--jobs", "2")
    assert status == 0
    assert "4 hands on 2 deals" in report
    assert sum(map(int, re.findall(r"(\d+) wins,", report))) == 4
    assert re.search(r"Medium wins [\d.]+% \(95% interval", report)
    assert without_times(arena(capsys, *arguments, "--jobs", "1")[1]) == without_times(report)


@pytest.mark.parametrize("players", [2, 3])
def test_a_deal_is_played_from_every_seat(players):
    hand = Hand.deal("home", "s-7", players, Options(strict=True))
    while not hand.result:
        hand.push(BUILT_IN["easy"](hand.view()))
    bouts = play_deal(Terms(("easy", "easy"), RULE_SETS["home"], players, "s", 1), 7)
    assert [bout.winner for bout in bouts] == [int(s != hand.result.winner) for s in range(players)]
    assert {bout.points for bout in bouts} == {hand.result.points}


def test_an_outside_program_plays_like_the_same_player_built_in(capsys):
    arguments = ("easy", "--rules", "zank", "--hands", "2")
    status, report = arena(capsys, bot(), *arguments)
    assert status == 0
    built_in = arena(capsys, "greedy", *arguments)[1]
    assert without_times(report.replace(bot(), "greedy")) == without_times(built_in)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (bot('"H9-F"'), "it chose H9-F, which is not legal there"),
        (bot('"resign 2"'), "which is not legal there"),
        (bot("7"), "it chose 7, which is not an action"),
        (program("print('hello'); input()"), "it answered deal with"),
        (program("pass"), "it stopped without an answer"),
        (program("import time; time.sleep(60)"), "it gave no answer within 1 s"),
    ],
)
def test_a_program_that_goes_wrong_forfeits_and_is_told_why(capsys, command, cause):
    patience = "1" if "sleep" in command else "60"
    status, report = arena(capsys, "easy", command, "--hands", "2", "--timeout", patience)
    assert status == 1
    assert "easy wins 100.0%" in report
    assert "forfeited 2 hands" in report
    assert cause in report


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hrad", "easy"], "neither a player"),
        (["easy", "'open"], "cannot read the command"),
        (["easy", "easy", "--rules", "zank", "--players", "3"], "for 2 players"),
        (["easy", "easy", "--seed", "\udcff"], "valid Unicode"),
    ],
)
def test_bad_terms_are_named(capsys, arguments, cause):
    assert main(["arena", *arguments]) == 2
    assert cause in capsys.readouterr().err


def deals(*winners):
    return [[Bout(w, 0, False, ([], []), (0, 0), None) for w in deal] for deal in winners]


def test_independent_hands_get_wilsons_interval():
    # These pairs vary as much as independent hands do.
    rate, low, high = win_rate(deals(*[(0, 0)] * 49, *[(0, 1)] * 42, *[(1, 1)] * 9))
    assert rate == pytest.approx(0.7)
    assert (low, high) == pytest.approx((0.633, 0.759), abs=0.002)


def test_a_clean_sweep_is_no_certainty_and_a_tie_is_half():
    assert win_rate(deals(*[(0, 0)] * 10))[1] == pytest.approx(0.722, abs=0.001)
    assert win_rate(deals((None, None)))[0] == 0.5


def test_a_match_is_played_from_each_seat_to_its_target(capsys):
    terms = Terms(("easy", "greedy"), RULE_SETS["zank"], 2, "s", 1, target=100)
    for match in play_match(terms, 1):
        totals = [sum(b.points for b in match.hands if b.winner == side) for side in range(2)]
        assert totals[match.winner] - match.hands[-1].points < 100 <= totals[match.winner]
        assert totals[1 - match.winner] < 100
    status, report = arena(capsys, "easy", "greedy", "--matches", "2", "--to", "5", "--jobs", "1")
    assert status == 0
    assert "2 matches to 5, " in report


def test_an_outside_program_is_told_how_the_match_stands():
    choice = 'str(YARDSTICKS["greedy"](responder._hand.view())) if not SCORED else str(SCORED)'
    scored = 'sum(json.loads(line)["match"]["totals"])'
    names = "easy", bot(choice.replace("SCORED", scored))
    terms = Terms(names, RULE_SETS["zank"], 2, "s", 60, target=150)
    first, second, *_ = play_match(terms, 1)[0].hands
    assert not first.forfeit
    assert second.forfeit[1].startswith(f"it chose '{first.points}', which is not an action")
