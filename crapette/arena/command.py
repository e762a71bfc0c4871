"""Runs the arena on every core."""

import multiprocessing
import signal
from contextlib import suppress
from functools import partial

from tqdm import tqdm

from crapette.arena.bouts import Bout, Terms, play_deal
from crapette.arena.contestants import BUILT_IN, command_of
from crapette.arena.report import report
from crapette.engine.shuffle import check_seed


def run_arena(terms: Terms, hands: int, jobs: int) -> int:
    """Print the report, even if interrupted. The exit status is 1 if anybody forfeited."""
    terms.rules.check_players(terms.players)
    check_seed(f"{terms.seed}-{hands}")
    for name in terms.names:
        if name.strip().lower() not in BUILT_IN:
            command_of(name)
    wanted = -(-hands // terms.players)
    deals: list[list[Bout]] = []
    # The workers ignore Ctrl+C, so that this process can answer it.
    deaf = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    with (
        multiprocessing.get_context("spawn").Pool(min(jobs, wanted), deaf) as pool,
        tqdm(total=wanted * terms.players, unit="hand", disable=None, leave=False) as bar,
        suppress(KeyboardInterrupt),
    ):
        for deal in pool.imap(partial(play_deal, terms), range(1, wanted + 1)):
            deals.append(deal)
            bar.update(len(deal))
    if deals:
        print(report(terms, deals))
    if len(deals) < wanted:
        return 130
    return int(any(bout.forfeit for deal in deals for bout in deal))
