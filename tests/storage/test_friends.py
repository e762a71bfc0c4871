"""Friends, and the secrets for meeting them again."""

import json
import shutil
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from crapette.online.tunnel import Pairing
from crapette.storage.friends import Friend
from crapette.storage.store import Store

SAMPLE = Path(__file__).with_name("fixtures") / "friends-1.json"
RELEASED = Path(__file__).parents[1] / "released" / "2204d4d" / "crapette.db"
BOB = Friend(id="1", secret="ab" * 32, profile="ann", visits=True, name="Bob", computer="b")


def test_a_friend_of_version_1_is_still_found_at_the_same_place(tmp_path):
    sample = json.loads(SAMPLE.read_text(encoding="utf-8"))
    shutil.copy(RELEASED, tmp_path)
    with closing(Store(tmp_path)) as store:
        (friend,) = store.friends.with_ids([sample["stored"]["id"]])
    pairing = Pairing(friend.secret)
    assert [pairing.code(0), pairing.code(1)] == sample["codes"] and pairing.guest == friend.id


def test_a_new_code_replaces_a_friend_but_a_namesake_is_another(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.friends.met(BOB)
        store.friends.met(replace(BOB, name="Robert"))
        store.friends.met(replace(BOB, id="2", computer="c"))
        store.friends.met(replace(BOB, id="3", name="ROBERT"))
        store.friends.met(replace(BOB, id="4", profile="cy"))
    with closing(Store(tmp_path)) as store:
        robert, namesake = store.friends.of("ann")
        assert (robert.id, robert.names, namesake.id) == ("3", ("robert", "bob"), "2")
        store.friends.forget(robert)
    with closing(Store(tmp_path)) as store:
        assert [one.id for one in store.friends.with_ids("1234")] == ["2", "4"]
