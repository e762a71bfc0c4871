"""A client that knows the earlier family rules, but not this one, is told so at the door."""

from crapette.online.features import FEATURES, MUST_FILL


def test_only_a_client_that_knows_the_rule_is_seated(server, wire):
    host, older = wire(server, "Host"), wire(server, hello=False)
    known = [feature for feature in FEATURES if feature != MUST_FILL]
    older.send(type="hello", protocol=1, token=older.token, name="Old", features=known)
    older.next("welcome")
    assert host.ask("create", rules={"must_fill": True}) == "ok"
    table = host.last("table")["table"]
    assert older.ask("join", table=table) == "version"
    assert wire(server, "Bot").ask("join", table=table) == "ok"
