"""The trainer in build/tuning/, on runs of a few hands with a very small search."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from crapette.ai.network.facts import FactReader
from crapette.ai.network.network import UNIT, Network, network_for
from crapette.ai.network.stage import stage_of
from crapette.ai.network.weights import INDEX, WEIGHTS, StoredNetwork, kind_of, shipped_path
from crapette.engine import RULE_SETS, Hand
from tests.ai.test_whole_hands import lesser

BUILD = Path(__file__).parents[2] / "build"
sys.path.append(str(BUILD))
import tune  # noqa: E402
from tuning import scores, shipping, training  # noqa: E402
from tuning.learner import BATCH, Examples, Learner, empty_network  # noqa: E402
from tuning.self_play import outcomes_of, play_for_examples, rows_of  # noqa: E402
from tuning.tables import TrainingTable  # noqa: E402

HOME = RULE_SETS["home"]
TINY = "--level hard --rules home --teach 2 --hands 3 --round-size 2 --effort 8".split()  # noqa: SIM905
SHAPE = empty_network("hard", 2)


def examples_of(seeds, teaching, shape=SHAPE, players=2):
    table, network = TrainingTable("home", players), network_for(HOME, players)
    hands = (table.deal(f"test {seed}") for seed in seeds)
    return Examples.joined([play_for_examples(one, network, 8, shape, teaching) for one in hands])


def study(learner, examples, steps, rate):
    dice = np.random.default_rng(1)
    for _ in range(steps):
        learner.learn(examples.pick(dice.integers(len(examples.rows), size=BATCH)), rate)


def softmax(standings):
    odds = np.exp((np.array(standings) - max(standings)) / UNIT)
    return odds / odds.sum()


@pytest.fixture(scope="module")
def finished_run(tmp_path_factory):
    run = tmp_path_factory.mktemp("runs") / "unbroken"
    assert tune.main(["train", str(run), *TINY, "--jobs", "1"]) == 0
    return run


@pytest.mark.parametrize(("level", "players"), [("hard", 2), ("master", 2), ("master", 3)])
def test_the_learner_values_a_table_as_the_game_does_once_it_is_stored(level, players):
    shape = empty_network(level, seats=3)
    learner = Learner.new(shape, StoredNetwork.read(WEIGHTS / "modern-3.bin"))
    network = Network(learner.stored(shape), players)
    positions = [Hand.deal("modern", str(n), players).view().position for n in range(8)]
    tables = [FactReader(one).read(one, stage_of(one), 0) for one in positions]
    chances = [[*softmax(network.standings(table)), 0][:3] for table in tables]
    columns = [players] * 8, chances
    assert learner.error(Examples(rows_of(tables, shape), *map(np.array, columns))) < 0.001


def test_a_new_network_starts_as_a_copy_of_the_last():
    examples, last = examples_of([0], teaching=True), StoredNetwork.read(WEIGHTS / "home-2.bin")
    assert Learner.new(SHAPE, last).error(examples) < 1e-5
    assert Learner.new(SHAPE).error(examples) > 0.1


def test_the_gradient_is_the_slope_of_the_loss():
    shape = empty_network("hard", 3)
    batch = Examples.joined([examples_of([0], False, shape, n).pick(slice(20)) for n in (2, 3)])
    learner, dice = Learner.new(shape), np.random.default_rng(2)
    learner.weights = learner.weights.astype(float)
    gradient, before = learner.gradient(batch), learner.loss(batch)
    learner.weights += (nudge := dice.normal(0, 1e-8, gradient.shape))
    assert learner.loss(batch) - before == pytest.approx(np.sum(gradient * nudge), rel=0.001)


def test_a_blank_network_comes_to_agree_with_its_teacher_on_hands_that_it_has_not_seen():
    lessons, unseen = examples_of(range(12), True), examples_of(range(12, 16), True)
    learner = Learner.new(SHAPE)
    before = learner.error(unseen)
    study(learner, lessons, steps=100, rate=0.001)
    assert learner.error(unseen) < 0.6 * before


def test_the_loss_falls_on_self_play():
    examples = examples_of(range(6), teaching=False)
    learner = Learner.new(SHAPE, StoredNetwork.read(WEIGHTS / "home-2.bin"))
    loss, error = learner.loss(examples), learner.error(examples)
    study(learner, examples, steps=60, rate=0.0005)
    assert learner.loss(examples) < loss
    assert learner.error(examples) < error


def test_a_hands_last_tables_are_learnt_as_won_by_its_winner():
    hand = TrainingTable("home", 3).deal("test 0")
    examples = play_for_examples(hand, network_for(HOME, 3), 8, empty_network("hard", 3), False)
    # The winner made the last choices, and a table's places begin with its mover.
    assert examples.chances[-1].argmax() == 0
    assert examples.chances.sum(axis=1) == pytest.approx(1)


def test_a_target_blends_the_later_chances_and_the_result():
    outcomes = outcomes_of(np.array([[0.5], [0.2], [0.8]]), np.array([1.0]))
    second = 0.45 * 0.8 + 0.55 * 1
    assert outcomes[:, 0] == pytest.approx([0.45 * 0.2 + 0.55 * second, second, 1])


def test_a_table_deals_only_rules_of_its_kind():
    built_in, family = (
        {TrainingTable(kind, 3).deal(str(n)).position.rules for n in range(30)}
        for kind in ("french", "like-french")
    )
    assert built_in == {RULE_SETS["french"]}
    assert len(family) > 20
    assert {kind_of(one) for one in family} == {"like-french"}


def test_a_run_that_is_stopped_and_resumed_on_two_cores_equals_an_unbroken_one(
    finished_run, tmp_path, monkeypatch, capsys
):
    save = training._save

    def stopping(path, **arrays):
        """The second round has been played and learnt from, but is not yet safe."""
        if arrays.get("rounds") == 2:
            raise KeyboardInterrupt
        save(path, **arrays)

    monkeypatch.setattr(training, "_save", stopping)
    with pytest.raises(SystemExit, match="130"):
        tune.main(["train", str(tmp_path), *TINY, "--jobs", "1"])
    assert f"resume {tmp_path}" in capsys.readouterr().err
    command = [sys.executable, "-c", RUN_TUNE, "resume", tmp_path, "--jobs", "2"]
    said = subprocess.check_output(command, text=True, cwd=BUILD.parent).splitlines()
    assert [line.split(":")[0] for line in said[:2]] == [
        f"{n} of 5 hands, self-play" for n in (4, 5)
    ]
    resumed, unbroken = (
        StoredNetwork.read(run / "network.bin") for run in (tmp_path, finished_run)
    )
    assert resumed == unbroken
    assert (
        resumed.weights
        != Learner.new(SHAPE, StoredNetwork.read(WEIGHTS / "home-2.bin")).stored(SHAPE).weights
    )


RUN_TUNE = "import sys; sys.path.append('build'); import tune; sys.exit(tune.main(sys.argv[1:]))"


def test_a_network_records_its_teacher_and_its_command(finished_run):
    stored = StoredNetwork.read(finished_run / "network.bin")
    assert stored.command == f"python build/tune.py train RUN {' '.join(TINY)} --jobs 1"
    assert stored.trained_from.startswith("home-2.bin (CRC-32 ")
    assert stored.trained_from.endswith("and 5 hands")
    assert stored.score is None


@pytest.mark.parametrize("loser", ["new", "last"])
def test_a_network_ships_only_if_it_beats_the_last(finished_run, tmp_path, monkeypatch, loser):
    monkeypatch.setitem(shipping.STRENGTHS, "hard", lesser(shipping.STRENGTHS["hard"]))
    run = shutil.copytree(finished_run, tmp_path / "run")
    weights = shutil.copytree(WEIGHTS, tmp_path / "weights")
    # With its seats' weights swapped, a network plays to lose.
    path = run / "network.bin" if loser == "new" else weights / "home-2.bin"
    stored = StoredNetwork.read(path)
    swapped = np.frombuffer(stored.weights, "<i2").reshape(-1, 2, 17)[:, ::-1]
    path.write_bytes(stored._replace(weights=swapped.tobytes()).to_bytes())

    ((report, shipped),) = shipping.try_to_ship(run, 5, 0.0, weights=weights)
    assert "10 hands on 5 deals" in report
    assert shipped == (loser == "last")
    if shipped:
        in_use = shipped_path("hard", HOME, 2, weights)
        assert in_use.read_bytes() == (run / "network.bin").read_bytes()
        assert not path.exists()
    else:
        assert (weights / INDEX).read_bytes() == (WEIGHTS / INDEX).read_bytes()
        # The deals are stored, so the report comes again with the same times.
        assert [*shipping.try_to_ship(run, 5, 0.0, weights=weights)] == [(report, False)]


def test_a_network_learns_the_score_and_keeps_its_other_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(scores, "_EFFORT", 8)
    weights, table = shutil.copytree(WEIGHTS, tmp_path / "weights"), TrainingTable("zank", 2)
    scores.store_hands(tmp_path, table, 25)
    (report,) = scores.teach_scores(tmp_path, table, 25, "the command", weights)
    off, mean_off = map(float, re.findall(r"by ([\d.]+)", report))
    assert off < mean_off
    taught, before = (StoredNetwork.read(folder / "zank-2.bin") for folder in (weights, WEIGHTS))
    assert taught._replace(score=None) == before._replace(score=None)
    assert (taught.score.trained_from, taught.score.command) == (
        "25 hands of zank for 2",
        "the command",
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("train NEW --rules zank --players 3", "none of those rules"),
        ("train NEW --teach 0 --hands 0", "nothing to learn"),
        ("train NEW --rate 2", "from 0 to 1"),
        ("train NEW --round-size 0", "at least 1"),
        ("train OLD", "already holds a run"),
        ("resume NEW", "holds no run"),
        ("ship NEW", "holds no run"),
    ],
)
def test_a_bad_command_is_refused_with_its_cause(finished_run, tmp_path, capsys, words, cause):
    folders = {"NEW": str(tmp_path / "new"), "OLD": str(finished_run)}
    with pytest.raises(SystemExit, match="2"):
        tune.main([folders.get(word, word) for word in words.split()])
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "new").exists()
