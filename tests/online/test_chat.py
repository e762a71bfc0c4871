"""Ready phrases and typed chat, at a real server."""

from crapette.engine import RULE_SETS
from crapette.online.chat import KEPT_LINES, MAX_TEXT, Phrase
from crapette.online.client.updates import Refused, Said
from crapette.online.errors import Code
from crapette.online.server.limits import CHAT_AT_ONCE
from tests.online.relay import Relay
from tests.online.rig import private_table, sit, until
from tests.online.test_features import NO_FEATURES


def said(wire):
    wire.sync()
    lines = (message for message in wire.heard if message["type"] == "said")
    return [(line["seat"], line["phrase"] or line["text"]) for line in lines]


def test_text_stays_text_in_any_script(server, wire):
    ada, bo = wire(server), wire(server)
    private_table(ada, bo)
    texts = ["<b>{name}</b> %s '; --", "שלום 你好 🂡", "😀" * MAX_TEXT]
    for text in [*texts, " a\n\u202eb\x00\ud800 "]:
        assert ada.ask("say", text=text) == "ok"
    assert bo.ask("say", phrase="thanks") == "ok"
    assert said(ada) == said(bo) == [*((1, text) for text in texts), (1, "a b"), (2, "thanks")]


def test_what_is_refused_reaches_nobody(server, wire):
    ada, bo = wire(server), wire(server)
    assert ada.ask("say", phrase="hello") == "not_seated"
    assert ada.ask("create") == "ok"
    assert ada.ask("say", phrase="hello") == "not_allowed"
    assert bo.ask("join", table=ada.last("table")["table"]) == "ok"
    wrong = [{}, {"text": " "}, {"text": "x" * (MAX_TEXT + 1)}, {"phrase": "boo"}, {"text": 3}]
    for fields in [*wrong, {"phrase": "hello", "text": "x"}]:
        assert ada.ask("say", **fields) == "malformed", fields
    assert said(bo) == []


def test_strangers_have_only_the_phrases(server, wire):
    ada, bo = wire(server), wire(server)
    assert ada.ask("seek", kind="ranked") == bo.ask("seek", kind="ranked") == "ok"
    assert [ada.ask("say", text="hi"), ada.ask("say", phrase="hello")] == ["not_allowed", "ok"]
    assert said(bo) == [(1, "hello")]


def test_a_flood_is_cut_short_and_holds_up_no_move(server, player):
    ada, bo = player(server, "Ada"), player(server, "Bo")
    sit(ada, bo, rules=RULE_SETS["home"])
    for _time in range(KEPT_LINES):
        ada.say(Phrase.OOPS)
    until(lambda: len(ada.got((Said, Refused))) == KEPT_LINES, ada)
    until(lambda: len(bo.game.steps) > 3, ada, bo, playing=True)
    assert CHAT_AT_ONCE <= len(bo.chat) < KEPT_LINES
    assert {refused.error.code for refused in ada.got(Refused)} == {Code.CHAT_LIMIT}


def test_a_line_waits_for_whoever_is_away_and_is_new_only_once(server, player):
    ada, bo = player(server, "Ada"), player(server, "Bo")
    sit(ada, bo, rules=RULE_SETS["home"], turn_seconds=0)
    ada.say(Phrase.HELLO)
    until(lambda: bo.chat, ada, bo)
    bo.close(5)
    until(lambda: not ada.table.seats[1].connected, ada)
    ada.say("hello")
    until(lambda: len(ada.chat) == 2, ada)
    server.kill()
    server.start()
    bo = player(server, "Bo")
    bo.connect()
    until(lambda: len(bo.chat) == 2, bo)
    assert [(type(line.words), line.old) for line in bo.chat] == [(Phrase, True), (str, False)]


def test_a_line_whose_answer_is_lost_is_said_once(server, player):
    relay = Relay(server)
    try:
        ada, bo = player(relay, "Ada"), player(server, "Bo")
        sit(ada, bo, rules=RULE_SETS["home"])
        ada.say("zero")
        until(lambda: ada.chat, ada)
        ada.ask_leaderboard()
        until(lambda: ada.me.you and not ada._connection._requests, ada)
        relay.deaf = True
        ada.say("one")
        until(lambda: len(bo.chat) == 2, bo)
        relay.cut()
        ada.say("two")
        until(lambda: len(ada.chat) >= 3 <= len(bo.chat), ada, bo)
        assert [*ada.chat] == [*bo.chat] == [Said(0, text) for text in ("zero", "one", "two")]
    finally:
        relay.close()


def test_a_window_of_the_first_release_is_sent_none_and_the_others_know(server, wire):
    ada, old = wire(server), wire(server, **NO_FEATURES)
    private_table(ada, old, turn_seconds=0)
    assert ada.ask("say", phrase="hello") == "ok"
    assert (said(old), [seat["chat"] for seat in ada.last("table")["seats"]]) == ([], [True, False])
