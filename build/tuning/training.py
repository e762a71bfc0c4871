"""A training run: rounds of self-play, each followed by learning from the hands stored so far.

All of a run is in its folder, and each round depends only on what the last one left there. So a
run that was stopped and resumed gives the same network as one that was not.
"""

import io
import math
import time
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec
import numpy as np
from tqdm import tqdm

from crapette.ai.network.network import load_network
from crapette.ai.network.weights import StoredNetwork
from crapette.engine import Hand

from .learner import BATCH, Examples, Learner, empty_network
from .self_play import play_for_examples
from .tables import TrainingTable
from .workers import Mapper, write_whole

SETTINGS, CHECKPOINT, NETWORK = "settings.json", "checkpoint.npz", "network.bin"
_REMEMBERED_HANDS = 2000
"""Batches are drawn from the examples of about this many of the latest hands."""
_REPLAYS = 4
"""How many times an example is learnt from, on average."""
_TEACHING_PACE = 5
"""A teacher's targets have no luck in them, so they allow longer steps than those of self-play."""
_RATE_DECAY = 3.2
"""Over the teaching, and again over the self-play, the log of the rate falls by this much."""


class RunSettings(msgspec.Struct, frozen=True, kw_only=True):
    version: Literal[1] = 1
    level: Literal["hard", "master"]
    tables: list[TrainingTable]
    teach: int
    """How many hands the shipped networks play, to teach the new one."""
    hands: int
    """How many hands the new network then plays against itself."""
    round_size: int
    effort: int
    rate: float
    seed: str
    trained_from: str
    command: str

    def teachers(self) -> list[Path]:
        """The shipped network for each table."""
        return [table.shipped(self.level) for table in self.tables]

    def shape(self) -> StoredNetwork:
        empty = empty_network(self.level, max(table.players for table in self.tables))
        return empty._replace(trained_from=self.trained_from, command=self.command)

    def deal(self, number: int) -> Hand:
        """The tables take turns."""
        table = self.tables[number % len(self.tables)]
        return table.deal(f"training {self.seed} {number}")

    def rounds(self) -> list[range]:
        """The numbers of each round's hands. No round mixes teaching and self-play."""
        return [
            part[first : first + self.round_size]
            for part in (range(self.teach), range(self.teach, self.teach + self.hands))
            for first in range(0, len(part), self.round_size)
        ]


class RoundReport(NamedTuple):
    hands: int
    """How many hands the run has played so far."""
    teaching: bool
    error: float
    """The error on the round's hands, measured before anything was learnt from them."""
    hands_an_hour: float


def read_settings(folder: Path) -> RunSettings:
    return msgspec.json.decode((folder / SETTINGS).read_bytes(), type=RunSettings)


def checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def begin_run(folder: Path, settings: RunSettings) -> None:
    """The new network starts from the weights of the teacher for the most seats."""
    teachers = settings.teachers()
    start = max(map(StoredNetwork.read, teachers), key=lambda stored: stored.seats)
    origin = ", ".join(
        f"{path.name} (CRC-32 {checksum(path.read_bytes())})" for path in dict.fromkeys(teachers)
    )
    settings = msgspec.structs.replace(settings, trained_from=origin)
    folder.mkdir(parents=True, exist_ok=True)
    # The copies keep the run the same, even if another network is shipped meanwhile.
    for number, path in enumerate(teachers):
        write_whole(folder / f"teacher-{number}.bin", path.read_bytes())
    _save(folder / CHECKPOINT, rounds=0, **Learner.new(settings.shape(), start).arrays())
    write_whole(folder / SETTINGS, msgspec.json.format(msgspec.json.encode(settings)))


def train(folder: Path, mapper: Mapper = map) -> Iterator[RoundReport]:
    """Plays the rounds that are left, and reports each once it is safely stored."""
    settings, saved = read_settings(folder), _load(folder / CHECKPOINT)
    done, shape, rounds = int(saved.pop("rounds")), settings.shape(), settings.rounds()
    learner = Learner(**saved)
    for number, hands in list(enumerate(rounds))[done:]:
        started, teaching = time.monotonic(), hands.start < settings.teach
        # Each round's network has a name of its own, because the workers cache networks by name.
        playing = folder / f"playing-{number}.bin"
        write_whole(playing, learner.stored(shape).to_bytes())
        played = mapper(partial(_play, settings, playing), hands)
        bar = tqdm(played, f"round {number + 1} of {len(rounds)}", len(hands), False, disable=None)
        fresh = Examples.joined(list(bar))
        _save(folder / f"examples-{number}.npz", **fresh._asdict())
        error = learner.error(fresh)

        remembered = [
            folder / f"examples-{earlier}.npz"
            for earlier, other in enumerate(rounds[: number + 1])
            if hands.start - other.start < _REMEMBERED_HANDS
        ]
        steps = math.ceil(_REPLAYS * len(fresh.rows) / BATCH)
        _replay(learner, remembered, steps, _rate(settings, hands.start), seed=number)

        so_far = f"{shape.trained_from}, and {hands.stop:,} hands"
        write_whole(
            folder / NETWORK, learner.stored(shape)._replace(trained_from=so_far).to_bytes()
        )
        _save(folder / CHECKPOINT, rounds=number + 1, **learner.arrays())
        for path in {playing, *folder.glob("examples-*.npz")} - {*remembered}:
            path.unlink()
        speed = 3600 * len(hands) / (time.monotonic() - started)
        yield RoundReport(hands.stop, teaching, error, speed)


def _replay(learner: Learner, stored: list[Path], steps: int, rate: float, seed: int) -> None:
    examples = Examples.joined([Examples(**_load(path)) for path in stored])
    dice = np.random.default_rng(seed)
    for _ in range(steps):
        learner.learn(examples.pick(dice.integers(len(examples.rows), size=BATCH)), rate)


def _rate(settings: RunSettings, hand: int) -> float:
    if hand < settings.teach:
        return _TEACHING_PACE * settings.rate * math.exp(-_RATE_DECAY * hand / settings.teach)
    return settings.rate * math.exp(-_RATE_DECAY * (hand - settings.teach) / settings.hands)


def _play(settings: RunSettings, playing: Path, number: int) -> Examples:
    hand, teaching = settings.deal(number), number < settings.teach
    teacher = playing.with_name(f"teacher-{number % len(settings.tables)}.bin")
    network = load_network(teacher if teaching else playing, hand.position.players)
    return play_for_examples(hand, network, settings.effort, settings.shape(), teaching)


def _save(path: Path, **arrays: Any) -> None:
    np.savez(buffer := io.BytesIO(), **arrays)
    write_whole(path, buffer.getvalue())


def _load(path: Path) -> dict[str, Any]:
    with np.load(path) as arrays:
        return dict(arrays)
