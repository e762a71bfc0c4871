import pytest

from crapette.engine import Resign
from crapette.online.client.updates import Leaderboard
from crapette.online.messages import TableKind
from crapette.online.server.guests import key_of, rated
from tests.online.rig import deal_to, finish, until


def ranked(*wires):
    for one in wires:
        assert one.ask("seek", kind="ranked") == "ok"
    deal_to(*wires)


def ratings(server):
    return server.rows("SELECT name, rating, hands, wins FROM guests ORDER BY name")


@pytest.mark.parametrize(
    ("before", "winner", "after"),
    [
        ((1200, 1200), 0, (1216, 1184)),
        ((1200, 1200), None, (1200, 1200)),
        ((1400, 1200), 0, (1408, 1192)),
        ((1400, 1200), 1, (1376, 1224)),
        ((1400, 1200), None, (1392, 1208)),
    ],
)
def test_elo(before, winner, after):
    assert rated(*before, winner) == after


def test_a_ranked_hand_shows_in_the_leaderboard(server, player):
    ada, bo = player(server, "Ada"), player(server, "Bo")
    ada.seek(TableKind.RANKED)
    until(lambda: ada.queue, ada)
    bo.seek(TableKind.RANKED)
    until(lambda: ada.game, ada, bo)
    ada.act(Resign(0))
    assert finish(ada, bo, playing=False)[1].ratings == ((1200, 1184), (1200, 1216))
    ada.ask_leaderboard()
    until(lambda: ada.got(Leaderboard), ada)
    rows = [(s.rank, s.name, s.rating, s.wins, s.you) for s in ada.got(Leaderboard)[0].leaders]
    assert rows == [(1, "Bo", 1216, 1, False), (2, "Ada", 1184, 0, True)]
    assert (ada.me.rank, bo.me.rating) == (2, 1216)


def test_a_hand_is_rated_once_whatever_is_resent_or_restarted(server, wire):
    ada, bo = wire(server, "Ada"), wire(server, "Bo")
    ranked(ada, bo)
    assert ada.act("resign 1") == "ok"
    server.kill()
    server.start()
    ada, bo = wire(server, "Ada", ada.token), wire(server, "Bo", bo.token)
    assert ada.next("over")["ratings"] == bo.next("over")["ratings"] == [[1200, 1184], [1200, 1216]]
    assert [ada.act("resign 1"), bo.act("resign 2")] == ["ok", "illegal"]
    assert ada.ask("ready", deal=ada.last("hand")["deal"]) == "not_allowed"
    assert ada.ask("leave", table=ada.last("table")["table"]) == "ok"
    assert ratings(server) == [("Ada", 1184, 1, 0), ("Bo", 1216, 1, 1)]


def test_a_failure_between_the_two_ratings_stores_none_of_the_ending(server, wire):
    ada, bo = wire(server, "Ada"), wire(server, "Bo")
    ranked(ada, bo)
    server.rows("""CREATE TRIGGER failing BEFORE INSERT ON guests WHEN new.wins
        BEGIN SELECT raise(FAIL, 'disk full'); END""")
    ada.send(type="act", deal=ada.last("hand")["deal"], seen=0, action="resign 1")
    assert server.process.wait(30) == 1
    assert list(ada.socket) == []
    assert "disk full" in server.errors
    assert ratings(server) == [("Ada", 1200, 0, 0), ("Bo", 1200, 0, 0)]
    server.kill()
    server.rows("DROP TRIGGER failing")
    (server.home / "errors.txt").unlink()
    server.start()
    ada = wire(server, "Ada", ada.token)
    assert ada.next("hand")["log"] == []
    assert ada.act("resign 1") == "ok"
    assert ratings(server) == [("Ada", 1184, 1, 0), ("Bo", 1216, 1, 1)]


def test_ranked_pairs_within_200_points_and_never_with_quick_match(server, wire):
    wires = {}
    for rating in (1401, 1200, 1201, 1000):
        token = f"{rating}" * 8
        server.rows("INSERT INTO guests VALUES (?, 'x', ?, 1, 0, 4e9)", key_of(token), rating)
        wires[rating] = wire(server, str(rating), token)
    assert wire(server).ask("seek", kind="quick") == "ok"
    for one in wires.values():
        assert one.ask("seek", kind="ranked") == "ok"
    tables = [[seat["rating"] for seat in wires[r].last("table")["seats"]] for r in (1201, 1000)]
    assert tables == [[1401, 1201], [1200, 1000]]


def test_a_token_is_never_paired_with_itself_nor_ranked_against_a_computer(server, wire):
    first = wire(server)
    assert first.ask("seek", kind="ranked") == first.ask("seek", kind="ranked") == "ok"
    second = wire(server, token=first.token)
    assert first.next("error")["code"] == "replaced"
    assert second.ask("seek", kind="ranked") == "ok"
    assert second.ask("computer", level="easy") == "not_seated"
    assert server.rows("SELECT * FROM tables") == []


def test_the_clock_and_leaving_lose_and_an_even_stalemate_is_a_draw(server, wire):
    ada, bo = wire(server, "Ada"), wire(server, "Bo")
    ranked(ada, bo)
    assert ada.act("agree 1") == bo.act("agree 2") == "ok"
    assert ratings(server) == [("Ada", 1200, 1, 0), ("Bo", 1200, 1, 0)]
    ranked(ada, bo)
    ada.ask("leave", table=ada.last("table")["table"])
    assert ratings(server) == [("Ada", 1184, 2, 0), ("Bo", 1216, 2, 1)]
    ranked(ada, bo)
    server.skip(120)
    mover, over = ada.last("hand")["opening"]["to_move"], ada.next("over")
    before, after = over["ratings"][mover - 1]
    assert (over["forfeit"], after < before) == ("clock", True)


def test_quick_match_is_unrated_and_a_no_show_costs_nothing(serve, wire):
    server = serve(deal_seconds=1000)
    ada, bo = wire(server, "Ada"), wire(server, "Bo")
    assert ada.ask("seek", kind="ranked") == bo.ask("seek", kind="ranked") == "ok"
    server.skip(1000)
    assert ada.next("unseated")["why"] == "abandoned"
    assert ada.ask("seek", kind="quick") == bo.ask("seek", kind="quick") == "ok"
    deal_to(ada, bo)
    assert ada.act("resign 1") == "ok"
    assert ratings(server) == [("Ada", 1200, 0, 0), ("Bo", 1200, 0, 0)]
