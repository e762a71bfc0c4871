from pathlib import Path

import pytest

from crapette.coach.puzzles.puzzle import Grade
from crapette.storage.puzzle_progress import PuzzleProgress

SAMPLE = (Path(__file__).parent / "fixtures" / "puzzles-1.json").read_text().strip()


def solve(store, *ids):
    store.keep_puzzle_progress(store.puzzle_progress().with_solved(*ids))


def test_the_first_version_opens():
    progress = PuzzleProgress.read(SAMPLE)
    assert progress.solved == {"0badcafe", "5eed5eed"}
    assert (progress.grade, progress.shared_houses) == (Grade.MEDIUM, True)
    assert progress.text() == SAMPLE


def test_it_outlasts_the_run_even_for_somebody_nameless(launch):
    solve(store := launch(), "a")
    store.flush()
    assert launch().puzzle_progress().solved == {"a"}


def test_each_person_has_their_own(launch):
    store = launch()
    ann = store.rename_profile(store.profile, "Ann")
    solve(store, "a")
    store.switch_profile(store.add_profile("Bob"))
    solve(store, "b")
    assert store.puzzle_progress().solved == {"b"}
    store.switch_profile(ann)
    assert store.puzzle_progress().solved == {"a"}


def test_two_who_turn_out_to_be_one_keep_it_all(launch):
    store = launch()
    solve(store, "a")
    store.switch_profile(ann := store.add_profile("Ann"))
    assert store.puzzle_progress().solved == {"a"}
    store.switch_profile(bob := store.add_profile("Bob"))
    solve(store, "b")
    store.remove_profile(ann)
    store.rename_profile(bob, "Ann")
    assert store.puzzle_progress().solved == {"a", "b"}


def test_two_windows_add_to_the_same(launch):
    solve(one := launch(), "a")
    one.flush()
    solve(other := launch(), "b")
    other.flush()
    solve(one, "c")
    assert one.puzzle_progress().solved == {"a", "b", "c"}


@pytest.mark.parametrize(
    ("text", "kept"), [('{"version":2,"solved":{"a":3}}', True), ("{", False), ("[]", False)]
)
def test_a_later_version_is_left_alone_and_nonsense_is_replaced(launch, text, kept):
    store = launch()
    store._choose("puzzles", store.profile.id, text)
    assert store.puzzle_progress() == PuzzleProgress()
    solve(store, "b")
    assert (store._choices("puzzles")[store.profile.id] == text) is kept
