"""Plays computer seats at a pace that a person can follow, thinking in other processes."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
import zlib
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import TypeVar

from crapette.engine import END, TIMEOUT, TURN, Action, Agree, Touch
from crapette.engine.events import TouchFailed, TouchProved, TurnLost
from crapette.online.rules import awaited
from crapette.online.server.table import ServerTable
from crapette.play import pace, stalling
from crapette.play.computer_plays import next_plays
from crapette.play.computer_touch import catcher
from crapette.play.setup import Player, Setup

_T = TypeVar("_T")
_log = logging.getLogger(__name__)
_RULINGS: dict[type, float] = {
    TouchProved: pace.SHOW_MISSED + pace.SHOW_PROOF,
    TouchFailed: pace.REWIND,
    TurnLost: pace.SHOW_PROOF,
}
"""How long a window shows each."""


class Workers:
    """Each starts when it is first needed. A table stays with one, which may remember a plan."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._pools: dict[int, ProcessPoolExecutor] = {}

    async def run(self, table: str, job: Callable[[], _T]) -> _T:
        number = zlib.crc32(table.encode()) % self._count
        try:
            return await self._run_in(number, job)
        except BrokenProcessPool:
            return await self._run_in(number, job)

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)

    async def _run_in(self, number: int, job: Callable[[], _T]) -> _T:
        if number not in self._pools:
            spawning = multiprocessing.get_context("spawn")
            self._pools[number] = ProcessPoolExecutor(1, spawning, _prepare_worker)
        pool = self._pools[number]
        try:
            return await asyncio.wrap_future(pool.submit(job))
        except BrokenProcessPool:
            if self._pools.get(number) is pool:
                del self._pools[number]
            raise


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    """A killed server has no chance to stop its workers."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


class Computers:
    """The computers of one hand."""

    def __init__(
        self,
        table: ServerTable,
        workers: Workers,
        step_seconds: float,
        act: Callable[[Action], None],
    ) -> None:
        assert table.referee
        self._table, self._referee, self._hand = table, table.referee, table.referee.hand
        self._workers, self._slowness, self._act = workers, step_seconds / pace.STEP, act
        players = tuple(Player(level=seat.level) for seat in table.seats)
        self._setup = Setup(rules=table.rules, players=players)
        self._people, self._seats = self._setup.people, self._setup.computers
        self._swept = False
        self._changed = asyncio.Event()
        # A restart may have come between a person's offer and the answer.
        self._asked = bool(self._hand.state.agreed.difference(self._seats))
        self._offered = False
        self._weighed_in_turn = -1
        self._task = asyncio.create_task(self._play())

    def wake(self) -> None:
        self._changed.set()

    def ask_for_stalemate(self) -> None:
        self._asked = True
        self.wake()

    def call_touch(self) -> None:
        """If one of them has noticed a skip."""
        if not self._table.drawing and (seat := catcher(self._hand, self._setup)) is not None:
            self._act(Touch(seat))

    def stop(self) -> None:
        self._task.cancel()

    async def _play(self) -> None:
        hand = self._hand
        while not hand.result:
            self._changed.clear()
            if self._table.drawing:
                await self._changed.wait()
            elif catcher(hand, self._setup) is not None:
                await asyncio.sleep(pace.BEFORE_CATCH * self._slowness)
                self.call_touch()
            elif not hand.state.proof and self._stalemate_is_due():
                await self._weigh_stalemate()
            elif awaited(hand) in self._seats:
                await self._move()
            else:
                await self._changed.wait()

    async def _move(self) -> None:
        hand = self._hand
        level = self._table.seats[awaited(hand)].level
        assert level
        loop = asyncio.get_running_loop()
        began, pause, seen = loop.time(), self._pause(), len(hand.log)
        plays: list[Action] = []
        try:
            job = partial(next_plays, hand.view(self._table.earlier.score), level)
            plays = await self._workers.run(self._table.code, job)
        except Exception:
            _log.exception("a computer could not choose")
        if plays == [END] and pause == pace.TURNED and hand.log[-1] is TURN:
            pause = pace.DEAD_TURN
        await asyncio.sleep(began + pause * self._slowness - loop.time())
        if not self._table.strict and any(isinstance(one, Touch) for one in hand.log[seen:]):
            # The call may have begun a proof, or cost somebody a turn.
            return
        if not hand.result and (not plays or hand.refusal(plays[0])):
            # The last legal play is a required one, `turn` or `end`, so the hand always goes on.
            plays = [TIMEOUT if hand.state.proof else hand.legal[-1]]
        self._swept = len(plays) > 1
        for play in plays:
            if hand.result or self._table.drawing or hand.refusal(play):
                break
            self._act(play)

    def _pause(self) -> float:
        if not self._hand.log:
            return pace.DEAL
        if self._hand.state.proof:
            return pace.SHOW_MISSED
        last, events = self._hand.log[-1], self._referee.events
        usual = pace.pause_after(last, events, self._people, sweep=self._swept)
        if self._table.strict:
            return usual
        ended = self._hand.state.ended_turn
        # A computer skips nothing, so only one person can catch another.
        open_to_a_call = bool(ended and ended.seat in self._people and len(self._people) > 1)
        rulings = (_RULINGS.get(type(event), 0) for event in events)
        return max(usual, pace.CHANCE_TO_CALL * open_to_a_call, *rulings)

    def _stalemate_is_due(self) -> bool:
        """When asked; otherwise once a turn in a stall, to take up an offer or to make one."""
        state = self._hand.state
        if not stalling.is_stalling(self._hand):
            self._offered = False
            return self._asked
        if self._asked or self._weighed_in_turn == state.turn.number:
            return self._asked
        may_offer = not self._offered and state.position.mover not in self._seats
        return may_offer or bool(state.agreed.difference(self._seats))

    async def _weigh_stalemate(self) -> None:
        hand = self._hand
        asked, self._asked = self._asked, False
        position, self._weighed_in_turn = hand.position, hand.state.turn.number
        try:
            weigh = stalling.objectors if asked or hand.state.agreed else stalling.against_offering
            job = partial(weigh, hand.view(), self._seats)
            objectors = await self._workers.run(self._table.code, job)
        except Exception:
            _log.exception("a computer could not weigh a stalemate")
            objectors = self._seats
        if hand.position != position or hand.state.proof or self._table.drawing:
            self._asked |= asked and bool(hand.state.agreed)
        elif not objectors:
            self._offered = True
            for seat in self._seats:
                if not hand.result and seat not in hand.state.agreed:
                    self._act(Agree(seat))
        elif asked:
            self._table.tell({"type": "declined", "seat": objectors[0] + 1})
