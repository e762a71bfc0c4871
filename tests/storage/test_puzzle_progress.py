def solve(store, puzzle):
    store.puzzles.solve(puzzle)


def test_it_outlasts_the_run_even_for_somebody_nameless(launch):
    solve(store := launch(), "a")
    store.flush()
    assert launch().puzzles.progress().solved == {"a"}


def test_each_person_has_their_own(launch):
    store = launch()
    ann = store.people.rename(store.profile, "Ann")
    solve(store, "a")
    store.switch_profile(store.people.add("Bob"))
    solve(store, "b")
    assert store.puzzles.progress().solved == {"b"}
    store.switch_profile(ann)
    assert store.puzzles.progress().solved == {"a"}


def test_two_who_turn_out_to_be_one_keep_it_all(launch):
    store = launch()
    solve(store, "a")
    store.switch_profile(ann := store.people.add("Ann"))
    assert store.puzzles.progress().solved == {"a"}
    store.switch_profile(bob := store.people.add("Bob"))
    solve(store, "b")
    store.people.remove(ann)
    store.people.rename(bob, "Ann")
    assert store.puzzles.progress().solved == {"a", "b"}
