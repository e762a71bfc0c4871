"""Plays a run's network against the shipped one on paired deals, and ships it where it wins."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
from tqdm import tqdm

from crapette.ai.best_first.plan import Strength
from crapette.ai.network.network import Network, load_network
from crapette.ai.network.weights import INDEX, WEIGHTS, read_index
from crapette.ai.player import HARD, MASTER, choose_with
from crapette.arena.bouts import Bout, Terms, play_hand
from crapette.arena.contestants import Contestant
from crapette.arena.report import report, win_rate
from crapette.engine import RuleSet

from .tables import TrainingTable
from .training import NETWORK, checksum, read_settings
from .workers import Mapper, write_whole

STRENGTHS = {"hard": HARD, "master": MASTER}


class PairedMatch(NamedTuple):
    table: TrainingTable
    strength: Strength
    """Both sides search with this, each with its own network."""
    new: Path
    last: Path

    def play_deal(self, folder: Path, number: int) -> list[Bout]:
        """The new network takes each seat in turn. A deal that is in the folder is only read."""
        path = folder / f"{number}.json"
        if not path.exists():
            players = [
                Contestant(partial(choose_with, skill=self.strength._replace(network=network)))
                for network in (partial(_network_in, self.new), partial(_network_in, self.last))
            ]
            bouts = [
                play_hand(self.table.deal(f"{folder.name} {number}"), players, seat)
                for seat in range(self.table.players)
            ]
            write_whole(path, msgspec.json.encode(bouts))
        return msgspec.json.decode(path.read_bytes(), type=list[Bout])


def _network_in(path: Path, rules: RuleSet, players: int) -> Network:
    return load_network(path, players)


def try_to_ship(
    run: Path, deals: int, margin: float, mapper: Mapper = map, weights: Path = WEIGHTS
) -> Iterator[tuple[str, bool]]:
    """For each of the run's tables, its match's report and whether the network now plays there.

    It is shipped where the whole 95% interval of its wins lies above an even share less the margin.
    """
    settings = read_settings(run)
    # A copy under its shipping name, since the run may still be training.
    data = (run / NETWORK).read_bytes()
    write_whole(new := run / f"{settings.level}-{checksum(data)}.bin", data)
    for table in settings.tables:
        last = table.shipped(settings.level, weights)
        if last.name == new.name:
            yield f"{table.kind}, {table.players} players: it is the shipped network", True
            continue
        match = PairedMatch(table, STRENGTHS[settings.level], new, last)
        pair = checksum(data + last.read_bytes())
        folder = run / f"match-{table.kind}-{table.players}-{pair}"
        folder.mkdir(exist_ok=True)
        playing = mapper(partial(match.play_deal, folder), range(deals))
        played = list(tqdm(playing, folder.name, deals, False, unit="deal", disable=None))
        _, lowest, _ = win_rate(played)
        if wins := lowest > 1 / table.players - margin:
            _ship(new, settings.level, table, weights)
        rules = replace(table.built_in, name=table.kind)
        terms = Terms((new.name, last.name), rules, table.players, folder.name, 0)
        yield report(terms, played), wins


def _ship(network: Path, level: str, table: TrainingTable, weights: Path) -> None:
    """Also deletes the network that it replaces, unless another table or level still uses that."""
    index = read_index(weights)
    files = index[level].setdefault(str(table.players), {})
    replaced, files[table.kind] = files.get(table.kind), network.name
    write_whole(weights / network.name, network.read_bytes())
    write_whole(weights / INDEX, json.dumps(index, indent=2).encode() + b"\n")
    in_use = (names.values() for tables in index.values() for names in tables.values())
    if replaced and not any(replaced in names for names in in_use):
        (weights / replaced).unlink()
