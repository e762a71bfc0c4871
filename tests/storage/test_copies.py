"""Save a copy of everything, and Bring in a copy."""

import random
import shutil
import sqlite3
import zipfile
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from crapette import copies
from crapette.copies import CopyError, CopyFault, bring_in, bring_in_folder, save_copy
from crapette.engine import RuleSet
from crapette.play.game import Game
from crapette.play.setup import Player, Setup
from tests.storage.games import MATCH, alter, essence, finish, play, resume, start, tally, troubles

RELEASED = Path(__file__).parents[1] / "released"
SAMPLE = Path(__file__).with_name("fixtures") / "copy-1.crapette"
DAY = date(2027, 1, 1)
NOTHING = (0, 0, 0, 0, [])


@pytest.fixture
def old(tmp_path, launch):
    """The computer that is left behind."""
    return launch(shutil.copytree(RELEASED / "2204d4d", tmp_path / "old"))


@pytest.fixture
def copy(tmp_path, old):
    return save_copy(old, tmp_path / "stick", DAY)


def dump(store):
    return sorted(store.database.snapshot().iterdump())


def hosted(store, query="SELECT * FROM tables JOIN actions USING (code)"):
    with closing(sqlite3.connect(store.home / "hosted.sqlite")) as db:
        return sorted(db.execute(query))


def carry(source, target):
    return bring_in(target, save_copy(source, source.home / "stick", DAY))


def test_a_new_computer_gets_every_row_and_file(old, copy, launch):
    new = launch()
    assert bring_in(new, copy) == (2, 21, 2, 2, [])
    assert (new.profile.name, new.settings.text_size) == ("Zoé", 120)
    new.close()
    new = launch()
    assert (dump(new), hosted(new), troubles(new)) == (dump(old), hosted(old), [])
    assert len(hosted(new)) == 14


def test_the_sample_of_format_1_opens(launch):
    new = launch()
    assert bring_in(new, SAMPLE) == (2, 21, 2, 2, [])
    assert (tally(new, "Zoé").sums.points, len(hosted(new))) == (817, 14)


def test_a_second_time_adds_nothing_nor_does_ones_own_copy(old, copy, launch):
    bring_in(new := launch(), copy)
    for store in (new, old):
        before = dump(store), hosted(store)
        assert bring_in(store, copy) == NOTHING
        assert (dump(store), hosted(store)) == before


def test_somebody_who_has_only_given_their_name_gets_what_they_had(old, copy, launch):
    new = launch()
    new.people.rename(new.profile, "zoé")
    new.setups.remember_usual(Setup())
    assert bring_in(new, copy).people == 1
    assert (new.profile.picture, new.profile.key) == (7, old.profile.key)
    assert (new.settings.table, new.setups.usual().rules.name) == ("burgundy", "Chez Mamie")
    assert (tally(new).hands, new.challenges.streak(DAY)) == (tally(old).hands, (3, 3))
    assert [friend.name for friend in new.friends.of(new.profile.id)] == ["João"]
    assert new.puzzles.progress() == old.puzzles.progress()


def test_what_is_here_stays(old, copy, launch):
    new, ours = launch(), RuleSet(name="Chez Mamie", houses=5)
    zoe = new.people.rename(new.profile, "Zoé")
    new.family_rules.save(ours)
    finish(start(new, Setup(players=(Player("Zoé"), Player("Ada")), online_seat=0)))
    game = play(start(new), 5)
    assert bring_in(new, copy).two_identities == ["Zoé"]
    assert (new.profile, new.settings.table) == (zoe, "green")
    assert essence(new.games.load(game.id)) == essence(game)
    assert tally(new).hands == tally(old).hands + 1
    names = [rules.name for rules in new.family_rules.all()]
    assert (new.family_rules.all()[0], names) == (ours, ["Chez Mamie", "Chez Mamie 2", "Опа"])
    assert bring_in(new, copy).rules == 0


def test_a_game_played_further_on_one_computer_goes_on_on_both(tmp_path, launch):
    one, two = launch(tmp_path / "one"), launch(tmp_path / "two")
    game = play(start(one), 5)
    carry(one, two)
    further = finish(resume(two, game.id))
    further.next_hand()
    assert (carry(one, two).games, carry(two, one).games) == (0, 1)
    assert [saved.id for saved in one.games.unfinished()] == [game.id]
    assert essence(one.games.load(game.id)) == essence(further)
    assert tally(one, "Zoé").hands == 1


def test_a_match_that_went_two_ways_is_kept_both_ways_and_counted_once(tmp_path, launch):
    one, two = launch(tmp_path / "one"), launch(tmp_path / "two")
    ours = finish(start(one, replace(MATCH, hands=3)))
    ours.next_hand()
    carry(one, two)
    theirs = finish(resume(two, ours.id), 1)
    finish(ours, 0)
    assert carry(two, one).games == 1
    theirs.next_hand()
    finish(theirs)
    assert (carry(two, one).games, carry(one, two).games, carry(two, one).games) == (1, 1, 0)
    for store in (one, two):
        matches = [store.history.whole_match(game_id) for game_id in store.history.game_ids()]
        winners = [[hand.result.winner for hand in hands] for hands in matches]
        assert (winners, tally(store, "Zoé").hands) == ([[1, 0, 1], [1, 1]], 4)


def test_old_hands_take_their_place_in_the_history(tmp_path, launch):
    one, two = launch(tmp_path / "one"), launch(tmp_path / "two")
    for store, seed in ((two, "first"), (one, "second"), (two, "third"), (one, "fourth")):
        store.games.save(finish(Game(MATCH, seed)))
    carry(two, one)
    assert [hand.seed for hand in one.history.latest(9)] == ["fourth", "third", "second", "first"]


def test_hosted_tables_join_those_that_are_here(old, copy, home, launch):
    home.mkdir()
    shutil.copy(RELEASED / "2204d4d" / "server.sqlite", home / "hosted.sqlite")
    before = hosted(new := launch())
    bring_in(new, copy)
    assert hosted(new) == sorted(before + hosted(old))


def test_a_folder_of_the_first_release_can_be_brought_in(tmp_path, old):
    added = bring_in_folder(old, shutil.copytree(RELEASED / "482c204", tmp_path / "first"))
    assert (added.people, added.games, old.history.count()) == (2, 9, 27)


def test_a_copy_never_replaces_another(old, copy):
    assert save_copy(old, copy.parent, DAY).name == "crapette-copy-2027-01-01-2.crapette"
    assert len(list(copy.parent.iterdir())) == 2


def with_part(name, change):
    def repack(path):
        with zipfile.ZipFile(path) as archive:
            parts = {one: archive.read(one) for one in archive.namelist()}
        parts[name] = change(parts.get(name), path)
        with zipfile.ZipFile(path, "w") as archive:
            for one, data in parts.items():
                archive.writestr(one, data)

    return repack


def newer(data, path):
    (db := path.with_suffix(".db")).write_bytes(data)
    alter(db, "PRAGMA user_version = 99")
    return db.read_bytes()


def other_zip(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("holiday.jpg", "sand")


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda path: path.write_bytes(b""), CopyFault.NOT_A_COPY),
        (lambda path: path.write_text("Dear diary"), CopyFault.NOT_A_COPY),
        (other_zip, CopyFault.NOT_A_COPY),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), CopyFault.DAMAGED),
        (with_part("crapette.db", lambda data, _: data[:9000]), CopyFault.DAMAGED),
        (with_part("hosted.sqlite", lambda *_: b"Dear diary" * 99), CopyFault.DAMAGED),
        (with_part("../elsewhere", lambda *_: b"x"), CopyFault.DAMAGED),
        (with_part("crapette-copy.txt", lambda *_: b"Crapette copy 2\n"), CopyFault.NEWER_VERSION),
        (with_part("crapette.db", newer), CopyFault.NEWER_VERSION),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(copy, launch, spoil, fault):
    before = dump(new := launch()), sorted(new.home.iterdir())
    spoil(copy)
    with pytest.raises(CopyError) as refusal:
        bring_in(new, copy)
    assert (refusal.value.fault, (dump(new), sorted(new.home.iterdir()))) == (fault, before)


def test_a_copy_over_the_limit_is_not_unpacked(copy, launch, monkeypatch):
    monkeypatch.setattr(copies, "MAX_BYTES", 100_000)
    with pytest.raises(CopyError, match="TOO_LARGE"):
        bring_in(launch(), copy)


def test_a_changed_byte_is_refused_or_harmless(old, copy):
    sound, chance, before = copy.read_bytes(), random.Random(0), dump(old)
    ends = [*range(90), *range(len(sound) - 300, len(sound))]
    for place in chance.sample(ends, 25) + chance.sample(range(len(sound)), 10):
        copy.write_bytes(sound[:place] + chance.randbytes(1) + sound[place + 1 :])
        with suppress(CopyError):
            bring_in(old, copy)
    assert dump(old) == before
