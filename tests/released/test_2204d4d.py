"""What the release at commit 2204d4d stored must open whole.

That commit's own code wrote the samples and gave the values here. Never regenerate them.
"""

import shutil
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from crapette.ai import Level
from crapette.engine import RULE_SETS, Phase
from crapette.online.client.guest_key import GuestKey
from crapette.online.links import Address
from crapette.play.setup import Player, Setup
from crapette.records import verify_record
from crapette.records.rule_text import read_rules
from crapette.storage.placement import Placement, read_placement
from crapette.storage.scores import Standing
from crapette.storage.statistics import Scope
from crapette.storage.store import Store
from tests.online.rig import QUICK, Server, Wire
from tests.storage.games import tally, troubles

SAMPLES = Path(__file__).parent / "2204d4d"
MAMIE = replace(
    RULE_SETS["french"],
    name="Chez Mamie",
    must_load=True,
    open_reserve=True,
    dig=1,
    bonus=50,
    reserve_points=3,
)
OPA = replace(RULE_SETS["streit"], name="Опа", dig=2)
ZOE, JEANNE = "c1a4249e18fa4f1d99ac886eb0e9cb92", "bcdaeb0e53c358ab960298f875fac66c"
NEW_YEAR = date(2027, 1, 1)


@pytest.fixture
def store(tmp_path):
    for name in ("settings.toml", "crapette.db", "guest-key.txt"):
        shutil.copy(SAMPLES / name, tmp_path)
    with closing(Store(tmp_path)) as store:
        yield store
        assert troubles(store) == []


def test_settings(store):
    changed = {
        "language": "fr",
        "text_size": 120,
        "table": "burgundy",
        "card_back": 2,
        "large_index": True,
        "magnifier": False,
        "auto_required": True,
        "one_click": True,
        "end_on_hand": False,
        "volume": 45,
        "tutorial_offered": True,
    }
    assert {key: getattr(store.settings, key) for key in changed} == changed


def test_people(store):
    assert [(p.id, p.name, p.picture) for p in store.people.present()] == [
        (ZOE, "Zoé", 7),
        (JEANNE, "Жанна", 2),
    ]
    assert store.profile.id == ZOE
    store.switch_profile(store.people.named("Жанна"))
    assert (store.settings.text_size, store.settings.speed) == (140, "slow")
    store.switch_profile(store.people.add("Tom"))
    assert (store.profile.picture, store.settings.table) == (11, "blue")


def test_family_rules_and_what_the_screens_remember(store):
    assert store.family_rules.all() == [MAMIE, OPA]
    master = (Player("Zoé"), Player(level=Level.MASTER))
    assert store.setups.usual() == Setup(rules=MAMIE, players=master, target=300, slips=True)
    friend = store.setups.last("friend")
    assert (friend.rules, friend.hands, friend.alternate) == (MAMIE, 3, True)
    (table,) = store.online_tables.going(store.profile.id)
    assert (table.server, table.code) == ("ws://127.0.0.1:18765/", "sxkwfimwu5vnrnhb459x7bazgk")
    assert store.online.get("mailbox") == "wss://mailbox.example.org/v1"


def test_unfinished_games(store):
    games = [store.games.load(saved.id) for saved in store.games.unfinished()]
    assert [(g.id, g.hand_number, g.match.totals, len(g.hand.log)) for g in games] == [
        ("jeannes", 1, [0, 0], 17),
        ("long-match", 2, [89, 0], 13),
        (f"daily-2027-01-01+{ZOE}", 1, [0, 0], 12),
        ("before-the-rename", 1, [0, 0], 21),
    ]
    assert (games[1].hand.phase, games[1].proof_left) == (Phase.PROOF, 41.5)
    assert [player.name for player in games[1].setup.players] == ["Tom", "Zoé"]
    assert games[3].setup.players[0].name == "Zoé"


def test_history(store):
    hands = store.history.latest(99)
    assert [
        (
            h.game_id,
            h.hand_number,
            len(h.actions),
            h.result.ending,
            h.result.winner,
            h.result.points,
        )
        for h in hands
    ] == [
        (f"daily-2026-12-31+{JEANNE}", 1, 6, "resigned", 1, 91),
        ("toms", 1, 11, "resigned", 0, 93),
        ("online-2", 1, 14, "resigned", 0, 89),
        ("online-1", 1, 12, "resigned", 0, 89),
        ("two-windows/e70c65583665295d", 2, 9, "resigned", 1, 85),
        ("two-windows", 2, 7, "resigned", 0, 92),
        ("two-windows", 1, 5, "resigned", 0, 91),
        ("practice", 1, 8, "resigned", 1, 89),
        ("assisted", 1, 8, "resigned", 0, 77),
        ("three-seats", 1, 15, "resigned", 0, 158),
        ("unnamed-seat", 1, 9, "resigned", 0, 91),
        ("long-match", 1, 21, "resigned", 0, 89),
        ("three-hands", 3, 16, "resigned", 1, 121),
        ("three-hands", 2, 5, "agreed", None, 0),
        ("three-hands", 1, 391, "out", 0, 55),
        (f"daily-2026-12-31+{ZOE}", 1, 585, "no_progress", 0, 9),
        ("on-the-count", 1, 477, "no_progress", 1, 32),
        (f"daily-2026-12-30+{ZOE}", 1, 724, "no_progress", 1, 29),
        ("daily-2026-12-29", 1, 566, "no_progress", 1, 38),
        ("nameless", 1, 10, "resigned", 0, 89),
    ]
    assert [len(store.history.whole_match(hand.game_id)) for hand in hands[4:6]] == [2, 2]


def test_statistics(store):
    """The release gave these sums. It called the four hands won or lost on the count stalemates."""
    fair = tally(store, "Zoé", Standing.FAIR)
    assert fair.sums == (740, 332, 0, 0, 1, 0)
    assert list(fair.outcomes) == [1, 0, 0, 0, 1, 0, 2, 1, 0, 1, 1, 1, 1, 1, 0]
    assert tally(store, "Zoé", Standing.ASSISTED).sums.points == 77
    assert tally(store, "Zoé", Standing.PRACTICE).sums.conceded == 174
    assert tally(store, "Жанна").sums == (55, 212, 1, 0, 0, 0)
    assert tally(store, "Tom").hands == 3
    rivals = store.statistics.head_to_head(Scope(ZOE))
    assert rivals[Player("Tom")] == (1, 0, 1, 158, 89)
    matches = [store.statistics.matches(Scope(ZOE, one)) for one in Standing]
    totals = [[match.totals for match in found] for found in matches]
    assert totals == [[(121, 55), (183, 0)], [], [(91, 85)]]


def test_whoever_has_the_online_seat_gets_the_guest_key(store):
    assert store.profile.key == (SAMPLES / "guest-key.txt").read_text().split()[-1]
    assert store.people.get(JEANNE).key != store.profile.key


def test_daily_challenges(store):
    assert store.challenges.par(date(2026, 12, 30)).points == 13
    assert store.challenges.streak(NEW_YEAR) == (3, 3)
    attempts = store.challenges.attempts(date(2026, 12, 1))
    assert {day.day: one.aided for day, one in attempts.items()} == {29: False, 30: True, 31: False}


def test_friends(store):
    (joao,), (yun,) = store.friends.of(ZOE), store.friends.of(JEANNE)
    assert (joao.name, joao.secret, joao.visits) == ("João", bytes(range(32)).hex(), True)
    assert (yun.name, yun.picture, yun.computer, yun.visits) == ("运", 9, "f" * 32, False)


def test_reviews_and_puzzles(store):
    mistakes = store.reviews.mistakes_of(ZOE, 99)
    assert [(one.hand.game_id, one.kept.done) for one in mistakes] == [
        *(("three-hands", done) for done in (303, 353, 126, 198, 152)),
        *(("on-the-count", done) for done in (389, 64, 12, 122)),
    ]
    progress = store.puzzles.progress()
    assert progress.stars == {"159e0faa": 1, "716ac165": 1, "8a5132dc": 1}
    assert (progress.grade, progress.shared_houses) == (2, True)


def test_the_windows_place(tmp_path):
    shutil.copy(SAMPLES / "window.json", tmp_path)
    assert read_placement(tmp_path) == Placement((40, 60, 1280, 720), maximised=True)


def test_the_guest_key(tmp_path):
    shutil.copy(SAMPLES / "guest-key.txt", tmp_path)
    shutil.copy(SAMPLES / "crapette.db", tmp_path)
    with closing(Store(tmp_path)) as store:
        token = GuestKey.of(store.profile.key).token(Address("example.org", 443, True))
    assert token == "68359a2739e318a491bde7b3224084c8e3847efccdf81c3bf9f7a8824fbc16c8"


def test_the_records_and_the_rules_text():
    assert verify_record((SAMPLES / "record-match.txt").read_bytes()).splitlines()[3:] == [
        "hand 1: player 1 scores 55, out (actions: 391)",
        "hand 2: nobody scores, agreed (actions: 5)",
        "hand 3: player 2 scores 121, resigned (actions: 16)",
        "match of 3 hands: player 2 wins, 55 - 121",
    ]
    assert verify_record((SAMPLES / "record-streit.txt").read_bytes()).splitlines() == [
        "rules: Опа (custom)",
        "player 1: Zoé (person)",
        "player 2: computer, easy",
        "hand 1: player 1 scores 77, resigned (actions: 8, assisted)",
    ]
    assert read_rules((SAMPLES / "rules.txt").read_bytes()) == MAMIE


@pytest.fixture
def guest_of(tmp_path):
    """Starts a server on a sample, and connects the guest whose token repeats one digit."""
    server = Server(tmp_path, **QUICK)
    with ExitStack() as stack:
        stack.callback(server.stop)

        def guest_of(sample, name, digit):
            server.stop()
            shutil.copy(SAMPLES / sample, server.database)
            # Or the server would one day forget them for staying away.
            server.rows("UPDATE guests SET seen = strftime('%s')")
            server.start()
            wire = Wire(server, name, digit * 32)
            stack.callback(wire.socket.close)
            wire.sync()
            return wire

        yield guest_of
    assert server.errors == ""


def test_the_hosted_table_goes_on_in_mid_hand(guest_of):
    joao = guest_of("hosted.sqlite", "João", "4")
    table, log = joao.last("table"), joao.last("hand")["log"]
    assert (table["table"], table["stage"]) == ("sxkwfimwu5vnrnhb459x7bazgk", "playing")
    assert [seat["name"] for seat in table["seats"]] == ["Zoé", "João"]
    assert (len(log), log[-1]["action"]) == (14, "R2-H4")
    assert joao.act("resign 2", 14) == "ok"


def test_the_servers_ratings_and_its_match_in_mid_hand(guest_of):
    ada = guest_of("server.sqlite", "Ada", "0")
    leaders = ada.last("leaderboard")["leaders"]
    assert [(one["name"], one["rating"]) for one in leaders] == [("Di", 1216), ("Cy", 1184)]
    table, hand = ada.last("table"), ada.last("hand")
    assert (table["stage"], table["rules"]["name"]) == ("playing", "Chez Mamie")
    assert [result["ending"] for result in hand["earlier"]] == ["agreed"]
    assert [entry["action"] for entry in hand["log"]] == ["turn", "end"]
    assert ada.last("said")["text"] == "Grüß dich"
    assert ada.act("resign 1", 2) == "ok"
