import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from crapette.engine import position_to_json
from crapette.protocol import serve
from crapette.protocol.reading import MAX_LINE
from tests.positions import build

DEAL = {"op": "deal", "rules": "home", "players": 2, "seed": "x"}
SERVE = (
    "import sys; from crapette.protocol import serve;"
    "status = serve(sys.stdin.buffer, sys.stdout.buffer);"
    "sys.exit(status + ('pygame' in sys.modules))"
)


def line(request):
    return request if isinstance(request, bytes) else json.dumps(request).encode()


def replies_to(data):
    sink = io.BytesIO()
    assert serve(io.BytesIO(data), sink) == 0
    return [json.loads(reply) for reply in sink.getvalue().splitlines()]


def talk(*requests):
    return replies_to(b"".join(line(request) + b"\n" for request in requests))


def act(action):
    return {"op": "act", "action": action}


def load(options=None, **piles):
    return {"op": "load", "position": position_to_json(build(**piles)), "options": options or {}}


def engine_process(**streams):
    root = Path(__file__).parent.parent
    return subprocess.Popen([sys.executable, "-c", SERVE], cwd=root, **streams)


def test_a_deal_shows_every_card_and_loads_again():
    (dealt,) = talk(DEAL)
    assert (dealt["ok"], dealt["phase"], dealt["result"]) == (True, "play", None)
    assert set(dealt["position"]) == {"rules", "to_move", "turned", "foundations", "seats"}
    seat = dealt["position"]["seats"][1]
    assert [len(seat[pile]) for pile in ("reserve", "hand", "waste", "houses")] == [13, 35, 0, 4]
    assert talk({"op": "load", "position": dealt["position"]}) == [dealt]


def test_a_deal_is_modern_for_two_unless_told_otherwise():
    assert talk({"op": "deal", "seed": "x"}) == talk(DEAL | {"rules": "modern"})


def test_a_custom_rule_set_is_dealt_and_comes_back_whole():
    (dealt,) = talk(DEAL | {"rules": {"name": "Gran's", "houses": 5}, "players": 3})
    assert [len(seat["houses"]) for seat in dealt["position"]["seats"]] == [5, 5, 5]
    assert talk({"op": "load", "position": dealt["position"]}) == [dealt]


def test_skips_are_legal_unless_strict():
    loose, strict, refused = talk(load(H1="AH"), load({"strict": True}, H1="AH"), act("turn"))
    assert (loose["legal"], loose["required"]) == (["H1-F", "turn"], ["H1-F"])
    assert (strict["legal"], strict["required"]) == (["H1-F"], ["H1-F"])
    assert (refused["ok"], refused["reason"]) == (False, "foundation_first")


def test_a_proof_shows_the_frozen_table_and_the_computer_proves_it():
    choose = {"op": "choose", "level": "hard", "seed": 1}
    start, _, _, proof, chosen, proved = talk(
        load(H1="AH"), act("turn"), act("end"), act("touch 2"), choose, act("H1-F")
    )
    assert (proof["phase"], proof["legal"]) == ("proof", ["H1-F"])
    assert proof["position"] == start["position"]
    assert chosen == {"ok": True, "action": "H1-F"}
    assert proved["position"] == start["position"] | {"to_move": 2}


def test_a_touch_that_fails_at_once_is_ok():
    start, failed = talk(load(), act("touch 2"))
    assert failed == start


def test_the_end_of_a_hand():
    _, over, *refused = talk(
        load(R1="AH", hand1="", R2="5C 9C", hand2="5D"),
        act("R1-F"),
        act("turn"),
        {"op": "choose", "level": "easy"},
    )
    assert over["result"] == {"winner": 1, "points": 35, "stalemate": False}
    assert (over["phase"], over["ending"], over["legal"]) == ("over", "out", [])
    assert [reply["reason"] for reply in refused] == ["hand_over"] * 2


def test_a_drawn_stalemate_has_no_winner():
    over = talk(DEAL, act("agree 1"), act("agree 2"))[-1]
    assert over["result"] == {"winner": None, "points": 0, "stalemate": True}


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("seed", [0, -3, 2**256])
def test_choose_is_legal_repeatable_and_not_applied(level, seed):
    choose = {"op": "choose", "level": level, "seed": seed}
    dealt, first, second, after = talk(DEAL, choose, choose, act("touch 1"))
    assert first == second
    assert first["action"] in dealt["legal"]
    assert after == talk(DEAL, act("touch 1"))[-1]


@pytest.mark.parametrize("request_", [act("turn"), {"op": "choose", "level": "easy"}])
def test_nothing_is_played_before_a_deal(request_):
    assert "deal or load first" in talk(request_)[0]["error"]


def test_levels_needs_no_hand_and_lists_all_that_choose_takes():
    levels = talk({"op": "levels"})[0]["levels"]
    assert len(levels) == 8
    assert {"level": "easy", "rating": 1200} in levels
    assert levels == sorted(levels, key=lambda one: one["rating"])
    dealt, *chosen = talk(DEAL, *({"op": "choose", "level": one["level"]} for one in levels))
    assert all(reply["action"] in dealt["legal"] for reply in chosen)


def in_match(match):
    return {"op": "choose", "level": "hard", "match": match}


def test_choose_plays_for_the_points_when_it_is_told_of_a_match():
    start = load(R1="8H", hand1="", H1="9S", H2="KC 4S", R2="3C 3S")
    _, single, scored = talk(start, in_match(None), in_match({"totals": [0, 0], "target": 300}))
    assert (single["action"], scored["action"]) == ("R1-H1", "H2-R2")


def short_of_a_card():
    request = load()
    request["position"]["seats"][0]["hand"].pop()
    return request


WRONG = [
    (b"{op: deal}", "bad JSON at character 2"),
    (b'{"op": "deal"} {"op": "deal"}', "one object on each line"),
    (b'{"op": "\xff"}', "not UTF-8 at byte 9"),
    (json.dumps(DEAL).encode("utf-16"), "UTF-16"),
    (b"[" * 100_000, "nested"),
    (b'{"op": ' + b"[" * 50 + b"]" * 50 + b"}", "nested"),
    (b'{"op": ' + b"9" * 5000 + b"}", "digits"),
    (b'{"op": NaN}', "NaN"),
    (b'{"op": "act", "op": "deal"}', "twice"),
    (b"x" * (3 * MAX_LINE), "longer than"),
    (b"x" * (MAX_LINE + 1), "longer than"),
    ([DEAL], "JSON object"),
    ({}, '"op"'),
    ({"op": ["deal"]}, "unknown op"),
    ({"op": "deal"}, '"seed"'),
    ({"op": "deal", "seed": "x", "player": 3}, '"players"'),
    (DEAL | {"strict": True}, 'inside "options"'),
    (DEAL | {"seed": 1}, "seed must be text"),
    (DEAL | {"seed": "\ud800"}, "Unicode"),
    (DEAL | {"seed": "x" * 10_001}, "at most 10000"),
    (DEAL | {"rules": "bridge"}, "modern, home, zank, boussac"),
    (DEAL | {"rules": {"houses": 99}}, "houses must be from"),
    (DEAL | {"rules": {"building": []}}, "building must be one of"),
    (DEAL | {"rules": "zank", "players": 3}, "for 2 players"),
    (DEAL | {"players": "2"}, "2 or 3 players"),
    (DEAL | {"players": 1e300}, "2 or 3 players"),
    (DEAL | {"options": {"strict": "no"}}, "true or false"),
    (DEAL | {"options": {"strikt": True}}, "unknown option"),
    (DEAL | {"options": []}, "options must be an object"),
    ({"op": "load", "position": 3}, "must be an object"),
    (short_of_a_card(), "missing"),
    (act(7), "not an action"),
    (act("R1-H99"), "no such pile"),
    (act("resign 3"), "no such seat"),
    (act("timeout"), "no Touch"),
    ({"op": "choose", "level": {}}, "choose from beginner, casual"),
    ({"op": "choose", "level": "easy", "seed": True}, "whole number"),
    (in_match([0, 0]), 'a match has "totals"'),
    (in_match({"totals": [0, 0], "target": 9, "hands_left": 1}), '"target" or "hands_left"'),
    (in_match({"totals": [0], "target": 300}), "must list 2 numbers"),
    (in_match({"totals": [0, True], "target": 300}), "a total must be a whole number"),
    (in_match({"totals": [0, 300], "target": 300}), "target must be a whole number from 301"),
    (in_match({"totals": [0, 0], "hands_left": 0}), "hands_left must be a whole number from 1"),
]


@pytest.mark.parametrize(("request_", "cause"), WRONG, ids=[cause for _, cause in WRONG])
def test_a_wrong_request_names_its_cause_and_changes_nothing(request_, cause):
    _, refused, after = talk(load(), request_, act("turn"))
    assert refused["ok"] is False
    assert cause in refused["error"]
    assert len(refused["error"]) < 200
    assert after == talk(load(), act("turn"))[-1]


def test_files_from_any_editor_read_alike():
    first, second = line(DEAL | {"id": 7}), line(act(" Turn "))
    data = b"\xef\xbb\xbf" + first + b"\r\n\r\n \t\n\xef\xbb\xbf" + second
    assert replies_to(data) == talk(DEAL, act("turn"))


def test_a_line_may_be_as_long_as_the_limit():
    assert replies_to(line(DEAL).rjust(MAX_LINE) + b"\r\n") == talk(DEAL)


def test_each_reply_is_flushed_and_pygame_stays_out():
    with engine_process(stdin=subprocess.PIPE, stdout=subprocess.PIPE) as engine:
        engine.stdin.write(line(DEAL) + b"\n")
        engine.stdin.flush()
        assert json.loads(engine.stdout.readline())["ok"]
    assert engine.returncode == 0


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    engine = engine_process(stdin=subprocess.PIPE, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    _, errors = engine.communicate(line(DEAL) + b"\n", timeout=60)
    assert (engine.returncode, errors) == (0, b"")
