"""Family rules and match terms at a real server, and clients and servers that lack them."""

import json

import pytest

from crapette.ai import Level
from crapette.engine import RULE_SETS, Resign, RuleSet
from crapette.online.client.updates import Dealt, Refused
from crapette.online.errors import Code
from tests.online.rig import finish, impostor, sit, until

NO_FEATURES = {"features": []}
NEWER_TERMS = [
    {"rules": "french"},
    {"rules": "streit"},
    {"rules": {"reserve_size": 0}},
    {"rules": {"waste_top": "after_reserve"}},
    {"rules": {"bonus": 0}},
    {"hands": 4},
    {"alternate": True},
    {"strict": False},
]


def test_a_match_of_three_hands_takes_turns_to_start_across_a_restart(server, player):
    ada, bo = player(server, "Ada"), player(server, "Bo")
    rules = RuleSet(name="Ours", open_reserve=True, bonus=10, reserve_points=3)
    sit(ada, bo, rules=rules, hands=3, alternate=True)
    for number in (1, 2, 3):
        until(lambda n=number: len(ada.got(Dealt)) == len(bo.got(Dealt)) == n, ada, bo)
        if number == 2:
            server.stop()
            server.start()
        ada.act(Resign(0))
        verdicts = [end.verdict for end in finish(ada, bo, hands=number, playing=False)]
        assert [(one.flaw, one.game.over) for one in verdicts] == [(None, number == 3)] * 2
        if number < 3:
            ada.ready()
            bo.ready()
    first, *later = (dealt.game.hand.start.mover for dealt in bo.got(Dealt))
    assert later == [1 - first, first]
    assert verdicts[0].game.match.totals == [0, 3 * (10 + 35 + 3 * 13)]


def test_a_client_without_features_is_seated_only_where_it_can_follow(server, wire):
    host, old = wire(server, "Host"), wire(server, "Old", **NO_FEATURES)
    for terms in NEWER_TERMS:
        assert host.ask("create", **terms) == "ok"
        table = host.last("table")["table"]
        assert old.ask("join", table=table) == "version", terms
        assert host.ask("leave", table=table) == "ok"
    assert "newer Crapette" in old.last("error")["text"]
    assert host.ask("create", rules={"houses": 5, "waste_top": "anywhere"}) == "ok"
    assert old.ask("join", table=host.last("table")["table"]) == "ok"


def test_a_seat_is_not_handed_back_to_a_client_that_knows_less(server, wire):
    host = wire(server, "Host")
    assert host.ask("create", rules="streit") == "ok"
    older = wire(server, hello=False)
    older.send(type="hello", protocol=1, token=host.token, name="Host", features=["match_terms"])
    assert older.next("welcome", "error")["code"] == "version"
    assert wire(server, "Bot").ask("join", table=host.last("table")["table"]) == "ok"
    host.sync()


def test_a_client_that_lists_nothing_sits_at_any_table_but_a_drawn_one(server, wire):
    host, bot = (
        wire(server, "Host", features=["touch", "drawn"]),
        wire(server, user_agent_header=None),
    )
    assert bot.ask("create", drawn=True) == "version"
    assert host.ask("create", drawn=True) == "ok"
    assert bot.ask("join", table=host.last("table")["table"]) == "version"
    assert host.ask("leave", table=host.last("table")["table"]) == "ok"
    assert host.ask("create", strict=False, players=3) == "ok"
    assert host.ask("computer", level="master") == "ok"
    assert bot.ask("join", table=host.last("table")["table"]) == "ok"
    assert bot.last("table")["seats"][1]["level"] == "master"


def test_a_match_has_one_length(server, wire):
    assert wire(server).ask("create", hands=4, target=300) == "malformed"


@pytest.mark.parametrize(
    ("rules", "terms", "lacking"),
    [
        ("french", {}, ["family_rules"]),
        ("home", {"hands": 4}, ["match_terms"]),
        ("home", {"strict": False, "turn_seconds": 0}, ["no_clock", "touch"]),
    ],
)
def test_a_server_of_the_first_release_is_asked_only_for_what_it_knows(
    player, rules, terms, lacking
):
    asked = []

    def first_release(socket):
        socket.recv()
        standing = {"name": "Ada", "rating": 1200, "hands": 0, "wins": 0}
        socket.send(json.dumps({"type": "welcome", "protocol": 1, "table": None, **standing}))
        for text in socket:
            asked.append(json.loads(text))

    with impostor(first_release) as address:
        ada = player(address, "Ada")
        ada.create(RULE_SETS[rules], **terms)
        ada.say("Hello")
        ada.add_computer(Level.MASTER)
        ada.create(RULE_SETS["zank"])
        until(lambda: asked and len(ada.got(Refused)) == 3, ada)
        ada.close(5)
    errors = [(refused.error.code, refused.error.lacking) for refused in ada.got(Refused)]
    assert errors == [(Code.VERSION, needs) for needs in (lacking, ["chat"], ["master"])]
    assert [request["rules"] for request in asked] == ["zank"]
