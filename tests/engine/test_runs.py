from dataclasses import replace

import pytest

from crapette.engine import RULE_SETS, Reason, parse_action
from crapette.engine.duties import owed
from crapette.engine.runs import Run, carry, first_run, last_gesture, plan_run
from tests.engine.helpers import faces, start
from tests.positions import build

RUN = ["QS", "JH", "TS", "9H", "8S", "7H", "6S", "5H", "4S"]


@pytest.mark.parametrize("free", range(4))
@pytest.mark.parametrize("length", range(1, 10))
@pytest.mark.parametrize("target", ["KH", ""])
def test_each_free_house_doubles_the_run_that_can_move(free, length, target):
    run = " ".join(RUN[:length])
    hand = start(H1=f"3C {run}", H2=target, **{f"H{3 + n}": "" for n in range(free)})
    plan = plan_run(hand.position, parse_action("H1-H2"), length)
    if length > 2**free:
        assert plan.reason is Reason.RUN_NEEDS_HOUSES
        return
    for move in plan:
        hand.push(move)
    houses = [faces(house) for house in hand.position.houses[: 2 + free]]
    assert houses == ["3C", f"{target} {run}".strip(), *[""] * free]


@pytest.mark.parametrize(
    ("rules", "table", "move", "length", "reason"),
    [
        ("home", {"H1": "QS 9H"}, "H1-H2", 2, Reason.RUN_BROKEN),
        ("home", {}, "H1-H2", 0, Reason.RUN_BROKEN),
        ("home", {}, "H1-H2", 3, Reason.RUN_BROKEN),
        ("home", {}, "H1-W2", 2, Reason.RUN_BROKEN),
        ("home", {}, "H1-H1", 2, Reason.SAME_PILE),
        ("home", {}, "H1-H9", 2, Reason.NO_SUCH_PILE),
        ("home", {"H2": "KS"}, "H1-H2", 2, Reason.HOUSE_NEEDS),
        ("modern", {"to_move": 2}, "H1-H2", 2, Reason.NOT_YOUR_HOUSE),
        # A card parked on an opponent's house could not be picked up again.
        ("modern", {"H3": "3C", "H5": ""}, "H1-H2", 2, Reason.RUN_NEEDS_HOUSES),
        ("boussac", {"H1": "QH JH"}, "H1-H2", 2, Reason.RUN_NEEDS_HOUSES),
        ("boussac", {"H1": "QH JH"}, "H1-H3", 2, Reason.EMPTY_HOUSE_NEEDS_RESERVE),
    ],
)
def test_a_run_that_cannot_move_says_why(rules, table, move, length, reason):
    hand = start(rules, **{"H1": "QS JH", "H2": "KH", "H3": ""} | table)
    assert plan_run(hand.position, parse_action(move), length).reason is reason


LONG = {"H1": "KC 5S 4H 3S 2H", "H2": "6D", "H3": "", "H4": "", "R1": ""}
WHOLE = Run(parse_action("H1-H2"), 4)


def test_a_run_stops_for_a_foundation_play_but_not_in_a_proof_or_for_a_later_duty():
    position = build(F="3H", **LONG)
    assert carry(position, WHOLE) == (plan_run(position, *WHOLE)[:2], "foundation")
    assert carry(position, WHOLE, proving=True) == (plan_run(position, *WHOLE), None)
    loading = build(replace(RULE_SETS["home"], must_load=True), R2="3H", **LONG)
    assert owed(loading) and carry(loading, WHOLE) == (plan_run(loading, *WHOLE), None)


def test_a_run_is_found_again_among_other_moves():
    position = build(**LONG | {"H5": "9C", "H6": "8D"})
    moves, other = plan_run(position, *WHOLE), parse_action("H6-H5")
    assert first_run(position, [*moves, other]) == (position.houses[0][1:], len(moves))
    assert first_run(position, [other, *moves]) == ((), 1)
    assert last_gesture(position, [other, *moves]) == len(moves)
    assert last_gesture(position, [*moves, other]) == 1
