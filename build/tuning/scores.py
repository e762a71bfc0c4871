"""Teaches the shipped networks to predict the winner's score, from stored hands of self-play.

Their other weights stay as they are, so each plays a single hand exactly as before.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from crapette.ai.network.facts import FactReader
from crapette.ai.network.network import UNIT, Network, network_for
from crapette.ai.network.score import FULL_BONUS, INPUTS, POINT, ScoreWeights
from crapette.ai.network.stage import TurnStage, stage_of
from crapette.ai.network.weights import WEIGHTS, StoredNetwork, read_index
from crapette.engine import END, Hand, Move
from crapette.engine.unseen import masked

from .learner import Array
from .self_play import choices
from .tables import TrainingTable
from .workers import Mapper, write_whole

_EFFORT = 160
_LAMBDA = 0.9
"""The λ of TD(λ). The predictions lean on each other, so one hand's luck counts for less."""
_CAUTION = 30
"""A hidden sum's weight is pulled towards 0 as if by this many tables that it says nothing of."""
_HELD_OUT = 5
"""One hand in this many is left out of a first fit, to measure the error."""


class _ReplayedHand(NamedTuple):
    """The arrays go by table, and then by seat."""

    inputs: Array
    places: Array
    chances: Array
    won: Array
    """By seat: 1 for the winner, and otherwise 0."""
    parts: Array
    """The winner's score: `FULL_BONUS` or 0 for going out, and the points for the counts."""


def store_hands(folder: Path, table: TrainingTable, hands: int, mapper: Mapper = map) -> None:
    """Master's network plays those of the table's first hands that the folder does not have."""
    (logs := folder / f"{table.kind}-{table.players}").mkdir(parents=True, exist_ok=True)
    missing = [number for number in range(hands) if not (logs / f"{number}.txt").exists()]
    playing = mapper(partial(_store_hand, logs, table), missing)
    list(tqdm(playing, logs.name, len(missing), False, unit="hand", disable=None))


def _deal(table: TrainingTable, number: int) -> Hand:
    return table.deal(f"score {number}")


def _store_hand(logs: Path, table: TrainingTable, number: int) -> None:
    hand = _deal(table, number)
    list(choices(hand, network_for(hand.position.rules, table.players, "master"), _EFFORT))
    write_whole(logs / f"{number}.txt", " ".join(map(str, hand.log)).encode())


def teach_scores(
    folder: Path, table: TrainingTable, hands: int, command: str, weights: Path = WEIGHTS
) -> Iterator[str]:
    """Fits each network that plays at this table, and says how well it then predicts."""
    played = []
    for number in range(hands):
        played.append(hand := _deal(table, number))
        for action in (folder / f"{table.kind}-{table.players}/{number}.txt").read_text().split():
            hand.push(action)
    levels = read_index(weights).values()
    files = (tables.get(str(table.players), {}).get(table.kind) for tables in levels)
    for name in dict.fromkeys(filter(None, files)):
        stored = StoredNetwork.read(weights / name)
        network = Network(stored, table.players)
        replayed = [_replay(hand, network) for hand in played]
        usual = np.mean([hand.parts for hand in replayed], axis=0)
        bonus, counts = np.rint(_fit(replayed) * POINT).astype(int).transpose(2, 0, 1).tolist()
        source = f"{hands:,} hands of {table.kind} for {table.players}"
        score = ScoreWeights(source, command, INPUTS, bonus, counts, (*map(round, usual),))
        write_whole(weights / name, stored._replace(score=score).to_bytes())

        trial = _fit([hand for number, hand in enumerate(replayed) if number % _HELD_OUT])
        points = np.array([table.built_in.bonus / FULL_BONUS, 1])
        errors = [
            [(_predict(hand, trial)[:, hand.won.argmax()] - hand.parts) @ points, usual_error]
            for hand in replayed[::_HELD_OUT]
            if hand.won.any()
            for usual_error in [np.full(len(hand.inputs), (usual - hand.parts) @ points)]
        ]
        off, mean_off = np.sqrt(np.mean(np.square(np.concatenate(errors, axis=1)), axis=1))
        yield f"{name}: the score is off by {off:.1f}, and the mean score by {mean_off:.1f}"


def _replay(hand: Hand, network: Network) -> _ReplayedHand:
    """Takes the tables at which a search stops: as a turn starts, and before a card is seen."""
    assert hand.result
    seats, inputs, places, standings = range(hand.position.players), [], [], []
    for before, play, revealed in hand.played:
        position, progress = masked(before.position, before.seen), before.progress
        if play is END:
            position, progress = position.after(END), progress.after_turn()
        elif not revealed:
            continue
        elif isinstance(play, Move):
            progress = progress.after_move(position := position.after(play), play)
        stage = TurnStage.STARTING if play is END else stage_of(position)
        facts = FactReader(position).read(position, stage, progress.idle_turns)
        by_place, numbers = network.standings_and_score_inputs(facts)
        places.append([(seat - position.mover) % len(seats) for seat in seats])
        inputs.append([numbers[place] for place in places[-1]])
        standings.append([by_place[place] - max(by_place) for place in places[-1]])
    odds, result = np.exp(np.array(standings) / UNIT), hand.result
    went_out = not result.stalemate
    return _ReplayedHand(
        np.array(inputs, np.float32) / POINT,
        np.array(places),
        odds / odds.sum(axis=1, keepdims=True),
        np.array([float(seat == result.winner) for seat in seats]),
        np.array([FULL_BONUS * went_out, result.points - result.bonus * went_out], float),
    )


def _predict(hand: _ReplayedHand, weights: Array) -> Array:
    """By table and seat, the two parts of the score."""
    by_place = hand.inputs @ weights[:, None]
    tables, seats = np.indices(hand.places.shape)
    predicted: Array = by_place[hand.places, tables, seats]
    return predicted


def _fit(hands: list[_ReplayedHand]) -> Array:
    """By place and input, the weights for the two parts of the score.

    A seat's score counts only where it wins. So each table is weighted by the seat's later chances,
    and its target is the later predictions, each weighted likewise, which end in the real score.
    """
    seats, size = hands[0].inputs.shape[1:]
    caution = [1.0] * len(INPUTS) + [_CAUTION] * (size - len(INPUTS))
    slopes, products = np.diag(np.tile(caution, seats)), np.zeros((seats * size, 2))
    for hand in hands:
        # With a column for each place and input, all of the weights are one least-squares problem.
        by_place = np.eye(seats)[hand.places][..., None] * hand.inputs[:, :, None]
        inputs = by_place.reshape(len(by_place), seats, -1)
        wins = _blended(np.vstack([hand.chances[1:], hand.won]))[..., None]
        later = _blended(np.concatenate([(hand.chances[..., None] * inputs)[1:], 0 * inputs[:1]]))
        scored = np.zeros((len(inputs), seats, 2))
        scored[-1] = np.outer(hand.won, hand.parts)
        slopes += np.tensordot(inputs, wins * inputs - later, ((0, 1), (0, 1)))
        products += np.tensordot(inputs, _blended(scored), ((0, 1), (0, 1)))
    return np.linalg.solve(slopes, products).reshape(seats, size, 2)


def _blended(later: Array) -> Array:
    """For each table, a mean of all that follows it, in which the nearer counts for more."""
    blended = later.copy()
    for table in reversed(range(len(later) - 1)):
        blended[table] += _LAMBDA * (blended[table + 1] - later[table])
    return blended
