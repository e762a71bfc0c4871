"""Runs the arena on every core."""

import multiprocessing
import signal
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from tqdm import tqdm

from crapette.arena.bouts import Bout, MatchBout, Terms, play_deal, play_match
from crapette.arena.contestants import BUILT_IN, command_of
from crapette.arena.report import hands_of, report
from crapette.engine.shuffle import check_seed


def _play(terms: Terms, number: int) -> Sequence[Bout | MatchBout]:
    return play_match(terms, number) if terms.target else play_deal(terms, number)


def run_arena(terms: Terms, bouts: int, jobs: int) -> int:
    """Play so many hands or matches, and print the report, even if interrupted.

    The exit status is 1 if anybody forfeited.
    """
    terms.rules.check_players(terms.players)
    check_seed(f"{terms.seed}-{bouts}")
    for name in terms.names:
        if name.strip().lower() not in BUILT_IN:
            command_of(name)
    wanted = -(-bouts // terms.players)
    unit = "match" if terms.target else "hand"
    deals: list[Sequence[Bout | MatchBout]] = []
    # The workers ignore Ctrl+C, so that this process can answer it.
    deaf = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    with (
        multiprocessing.get_context("spawn").Pool(min(jobs, wanted), deaf) as pool,
        tqdm(total=wanted * terms.players, unit=unit, disable=None, leave=False) as bar,
        suppress(KeyboardInterrupt),
    ):
        for deal in pool.imap(partial(_play, terms), range(1, wanted + 1)):
            deals.append(deal)
            bar.update(len(deal))
    if deals:
        print(report(terms, deals))
    if len(deals) < wanted:
        return 130
    return int(any(bout.forfeit for bout in hands_of(deals)))
