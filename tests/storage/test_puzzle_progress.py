from datetime import date

DAY, NEXT_DAY = date(2027, 3, 1), date(2027, 3, 2)


def solve(store, puzzle):
    store.puzzles.solve(puzzle, DAY, 3)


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


def test_the_best_stars_stay_and_a_daily_puzzle_has_those_of_its_day(launch):
    puzzles = launch().puzzles
    puzzles.solve("a", DAY, 3)
    puzzles.solve("a", NEXT_DAY, 2, daily=True)
    puzzles.solve("a", NEXT_DAY, 1, daily=True)
    assert puzzles.progress().stars == {"a": 3}
    assert [puzzles.stars_of_daily(day) for day in (DAY, NEXT_DAY)] == [0, 2]
