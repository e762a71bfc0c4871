"""What the release at commit 482c204 stored must open whole.

That commit's own code wrote the samples and gave the values here. Never regenerate them.
"""

import shutil
from contextlib import ExitStack, closing
from datetime import UTC, date, datetime
from pathlib import Path

import pytest

from crapette.ai import Level
from crapette.engine import Phase, RuleSet
from crapette.online.client.guest_key import GuestKey
from crapette.online.links import Address
from crapette.play.seeds import Origin, commitment
from crapette.play.setup import Player, Setup
from crapette.records import read_record, verify_record
from crapette.storage.scores import Standing
from crapette.storage.settings import Settings
from crapette.storage.store import Store
from tests.online.rig import QUICK, Server, Wire
from tests.storage.games import finish, play, resume, tally, troubles

SAMPLES = Path(__file__).parent / "482c204"
MAMIE_FIELDS = {
    "name": "Mamie Zoé",
    "packs_shuffled_together": True,
    "reserve_size": 11,
    "houses": 5,
    "building": "same_suit",
    "empty_house_needs_reserve": True,
    "take_from_every_house": False,
    "foundation_own_pack": True,
    "waste_top": "anywhere",
    "reserve_first": False,
    "load_reserve": False,
    "reserve_becomes_hand": True,
    "houses_break_tie": False,
    "target": 500,
    "max_players": 2,
}
MAMIE = RuleSet.from_json(MAMIE_FIELDS)
OPA = RuleSet(name="Опа", reserve_size=7)
PAIR = (Player("Жанна"), Player("Zoé"))
MATCH = Setup(rules=MAMIE, players=PAIR, target=500, lose_next_turn=True, proof_seconds=30)
PROOF = Setup(rules=RuleSet.from_json("home"), players=PAIR, proof_seconds=45)
THREE = Setup(
    rules=OPA, players=(Player("运"), Player(level=Level.HARD), Player("שרה")), slips=True
)
ONLINE_SEED = f"{'a' * 32}:{'b' * 32}:{'c' * 32}"


@pytest.fixture
def store(tmp_path):
    for name in ("settings.toml", "crapette.db"):
        shutil.copy(SAMPLES / name, tmp_path)
    with closing(Store(tmp_path)) as store:
        yield store
    assert troubles(store) == []


def test_settings(store):
    assert store.settings == Settings(
        language="pt",
        text_size=130,
        table="slate",
        card_back=3,
        large_index=True,
        four_colour=True,
        show_targets=False,
        show_required=True,
        speed="fastest",
        reduced_motion=True,
        volume=35,
        mute=True,
        speech=True,
        full_screen=True,
        tutorial_offered=True,
    )


def test_family_rules_and_what_the_screens_remember(store):
    assert store.family_rules.all() == [MAMIE, OPA]
    assert (store.setups.last("computer"), store.setups.last("friend")) == (THREE, MATCH)
    assert (store.online.get("name"), store.online.get("server")) == ("Zoé", "wss://example.org")


def test_every_name_becomes_a_person(store):
    assert store.setups.usual() == Setup(
        rules=OPA, players=(Player("Zoé"), Player(level=Level.HARD)), slips=True
    )
    assert [profile.name for profile in store.people.present()] == ["Zoé", "Жанна", "שרה", "运"]
    assert store.profile.name == "Zoé"
    before = store.settings
    store.switch_profile(store.people.named("Жанна"))
    assert store.settings == before
    assert tally(store).sums.conceded == 33


def test_unfinished_games(store):
    assert [(s.id, s.setup, s.hand_number, s.totals) for s in store.games.unfinished()] == [
        ("family-match", MATCH, 3, [0, 33]),
        ("in-proof", PROOF, 1, [0, 0]),
        ("three", THREE, 1, [0, 0, 0]),
    ]
    games = [store.games.load(saved.id) for saved in store.games.unfinished()]
    assert [
        (len(g.hand.log), g.actor, [str(pile[-1]) for pile in g.hand.position.reserves])
        for g in games
    ] == [(29, 1, ["4Sa", "9Da"]), (89, 1, ["2Da", "5Hb"]), (40, 2, ["6Ca", "QDc", "TSc"])]
    proof = games[1]
    assert (proof.hand.phase, proof.proof_left) == (Phase.PROOF, 12.5)
    assert proof.calls == [(1, 0, False)]


@pytest.mark.parametrize("game_id", ["family-match", "in-proof", "three"])
def test_an_unfinished_game_goes_on_as_the_same_game(store, game_id):
    game = play(resume(store, game_id), 3)
    store.flush()
    assert (game.id, game.origin) == (game_id, Origin.FRESH)
    assert [len(store.games.unfinished()), store.games.unfinished()[0].id] == [3, game_id]
    assert store.games.load(game_id).hand.log == game.hand.log


def test_history(store):
    hands = store.history.latest(99)
    assert [(h.game_id, h.hand_number, h.seed, h.origin, h.assisted) for h in hands] == [
        ("family-match", 2, "family-2", "fresh", False),
        ("family-match", 1, "Mamie № 1", "fresh", False),
        ("online", 1, ONLINE_SEED, "fresh", False),
        ("practice", 1, "Grüße an 运", "known", False),
        ("assisted", 1, "assisted", "fresh", True),
        ("daily-2026-12-24", 1, "daily-2026-12-24", "daily", False),
        ("daily-2026-12-23", 1, "daily-2026-12-23", "daily", False),
    ]
    assert [(len(h.actions), h.result.ending, h.result.winner, h.result.points) for h in hands] == [
        (32, "agreed", None, 0),
        (337, "out", 1, 33),
        (415, "out", 1, 35),
        (7, "resigned", 1, 87),
        (11, "resigned", 0, 83),
        (400, "out", 1, 31),
        (572, "no_progress", 0, 28),
    ]
    assert all(hand.commitment == commitment(hand.seed) for hand in hands)
    assert hands[0].finished_at == datetime(2026, 12, 25, 17, 2, 16, 317030, UTC)
    assert hands[2].setup == Setup(
        players=(Player("João"), Player("Zoé")), strict=True, online_seat=1
    )
    assert store.history.whole_match("family-match") == [hands[1], hands[0]]
    for hand in hands[2:]:
        assert store.games.load(hand.game_id).hand.result == hand.result


def test_statistics(store):
    statistics = store.statistics
    assert {store.people.get(one).name for one in statistics.players()} == {"Zoé", "Жанна"}
    ((mamie, name),) = statistics.family_rules().items()
    assert name == "Mamie Zoé"
    # The hands that she played before giving her name are hers too.
    assert tally(store, "zoé", Standing.FAIR).sums == (68 + 28, 31, 2, 0, 2, 2)
    assert tally(store, "zoé", Standing.FAIR).streaks == (0, 2)
    assert tally(store, "жанна", rules=mamie).sums == (0, 33, 2, 2, 2, 0)
    assert tally(store, "zoé", level="medium").sums == (28, 31, 0, 0, 0, 0)
    assert tally(store, "zoé", Standing.ASSISTED, rules="boussac", level="easy").sums.points == 83
    assert tally(store, "zoé", Standing.PRACTICE, rules="zank", level="hard").sums.conceded == 87


def test_a_new_hand_is_counted_with_the_stored_ones(store):
    finish(resume(store, "family-match"))
    statistics = store.statistics
    (mamie,) = statistics.family_rules()
    assert list(tally(store, "zoé", rules=mamie).outcomes) == [1, 2, 1]
    assert [hand.hand_number for hand in store.history.latest(3)] == [3, 2, 1]


def test_daily_challenges(store):
    today = date(2026, 12, 25)
    points = {
        day.day: attempt.hand.result.points
        for day, attempt in store.challenges.attempts(today).items()
    }
    assert (points, store.challenges.streak(today)) == ({23: 28, 24: 31}, (2, 2))


def test_the_record_of_a_match(store):
    record = read_record((SAMPLES / "record-match.txt").read_bytes())
    assert (record.setup, record.date) == (MATCH, date(2026, 12, 24))
    assert [hand.seed for hand in record.hands] == ["Mamie № 1", "family-2", "family-3"]
    assert [h.log for h in record.hands[:2]] == [
        hand.actions for hand in store.history.whole_match("family-match")
    ]
    assert verify_record((SAMPLES / "record-match.txt").read_bytes()).splitlines() == [
        "rules: Mamie Zoé (custom)",
        "player 1: Жанна (person)",
        "player 2: Zoé (person)",
        "hand 1: player 2 scores 33, out (actions: 337)",
        "hand 2: nobody scores, agreed (actions: 32)",
        "hand 3: unfinished (actions: 29)",
        "match to 500: unfinished, 0 - 33",
    ]


def test_the_record_of_three_players(store):
    record = read_record((SAMPLES / "record-three.txt").read_bytes())
    (hand,) = record.hands
    assert (record.setup, hand.seed, len(hand.log)) == (THREE, "three", 40)
    assert list(hand.log) == list(store.games.load("three").hand.log)


def test_the_guest_key(tmp_path):
    shutil.copy(SAMPLES / "guest-key.txt", tmp_path)
    shutil.copy(SAMPLES / "crapette.db", tmp_path)
    with closing(Store(tmp_path)) as store:
        token = GuestKey.of(store.profile.key).token(Address("example.org", 443, True))
    assert token == "60e118d59b4222444fbb7b069bb1e14a822764c88250a7505b7df4e90ff78494"


@pytest.fixture
def guest(tmp_path):
    """Connects a guest to a server on the sample. Each one's token repeats one digit."""
    digits = {"Ada": 0, "Zoé": 1, "Жанна": 2, "运": 3, "João": 4, "Bo": 5, "Cy": 6, "Di": 7}
    server = Server(tmp_path, **QUICK, deal_seconds=600)
    server.stop()
    shutil.copy(SAMPLES / "server.sqlite", server.database)
    # Or the server would one day forget them for staying away.
    server.rows("UPDATE guests SET seen = strftime('%s')")
    server.start()
    with ExitStack() as stack:
        stack.callback(server.stop)

        def guest(name):
            wire = Wire(server, name, str(digits[name]) * 32)
            stack.callback(wire.socket.close)
            wire.sync()
            return wire

        yield guest
    assert server.errors == ""


def fields(message, *names):
    return tuple(message[name] for name in names)


def test_the_servers_ratings_and_tables_in_every_stage(guest):
    ada = guest("Ada")
    leaders = ada.last("leaderboard")["leaders"]
    assert [fields(leader, "name", "rating", "hands", "wins") for leader in leaders] == [
        ("Ada", 1216, 1, 1),
        ("Zoé", 1184, 1, 0),
    ]
    assert fields(ada.last("table"), "kind", "stage") == ("ranked", "ended")
    assert ada.last("over")["ratings"] == [[1200, 1216], [1200, 1184]]
    assert len(ada.last("hand")["log"]) == 7

    waiting = guest("João").last("table")
    assert fields(waiting, "table", "stage") == ("dmk4sw63ew8aunbjrcgg552qhu", "waiting")
    seats = [seat and fields(seat, "name", "level") for seat in waiting["seats"]]
    assert seats == [("João", None), None, ("", "hard")]

    cy = guest("Cy")
    assert fields(cy.last("table"), "stage", "rules", "target") == ("dealing", "zank", 300)
    cy.contribute()
    assert cy.act("resign 2") == "ok"
    assert cy.last("over")["seed"].split(":")[:2] == [
        "774478c7041f6d0342db69a7f51d9495888cde86a9fc2354842510347367623e",
        "45498030394dbe26a290397d42e22643",
    ]

    jeanne = guest("Жанна")
    playing, hand = jeanne.last("table"), jeanne.last("hand")
    assert fields(playing, "stage", "target", "turn_seconds") == ("playing", 500, 900)
    assert playing["rules"].items() >= MAMIE_FIELDS.items()
    assert [seat["name"] for seat in playing["seats"]] == ["Жанна", "运"]
    assert [fields(result, "winner", "points") for result in hand["earlier"]] == [(1, 88)]
    assert (len(hand["log"]), hand["log"][-1]["action"]) == (15, "W2-H3")
    assert jeanne.act("resign 1", 15) == "ok"

    # The release did not keep the seed of a hand that somebody left. It must not hold Di's seat.
    assert guest("Di").ask("seek", kind="quick") == "ok"
